engine_tests = executable(
  'test-engine',
  files('convoys.c', 'events.c', 'main.c', 'messages.c', 'plain-walk.c', 'random-decks.c', 'requests.c', 'rules.c', 'syntax.c', 'tables.c', 'terms.c'),
  dependencies: engine,
)
test('engine', engine_tests, env: test_environment, suite: 'engine', timeout: 300)

test('cases', python, args: files('test_cases.py'), depends: gpss_program, env: test_environment, suite: 'engine', timeout: 300)
# Not under the sanitizers, which need more address space than the cap allows.
test('limits', python, args: files('test_limits.py'), depends: gpss_program, env: test_environment, suite: 'project', timeout: 300)
