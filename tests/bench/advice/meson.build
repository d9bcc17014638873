benchmark(
  'advice',
  executable('bench-advice', 'checks.c', dependencies: engine, build_by_default: false),
  depends: gpss_program,
  env: test_environment,
  suite: 'advice',
)
