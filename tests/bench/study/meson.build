benchmark(
  'experiments',
  executable('bench-study', 'bench-study.c', dependencies: engine, build_by_default: false),
  suite: 'study',
  env: test_environment,
)
