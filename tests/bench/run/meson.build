benchmark(
  'playback',
  executable('playback', 'playback.c', dependencies: figures, build_by_default: false),
  args: [gpss_program, files('../decks/mm1.gps', '../decks/crowd.gps')],
  env: test_environment,
  suite: 'run',
)
