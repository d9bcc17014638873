test(
  'results',
  executable('test-results', 'main.c', 'reports.c', 'recordings.c', 'figures.c', dependencies: figures),
  env: test_environment,
  suite: 'engine',
  timeout: 120,
)

test('exports', python, args: files('test_exports.py'), depends: programs, env: test_environment, suite: 'project', timeout: 300)
