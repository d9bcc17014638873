benchmark(
  'results',
  executable('bench-results', 'results.c', dependencies: figures, build_by_default: false),
  env: test_environment,
  suite: 'results',
  timeout: 300,
)
