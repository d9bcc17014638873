baseline = executable('baseline', 'baseline.c', dependencies: compiler.find_library('m'), build_by_default: false)

benchmark(
  'engine',
  python,
  args: [files('engine.py'), baseline],
  depends: gpss_program,
  env: test_environment,
  suite: 'engine',
)
