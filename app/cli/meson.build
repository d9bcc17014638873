cli_sources += files(
  'batch.c',
  'call.c',
  'check.c',
  'deck.c',
  'main.c',
  'run.c',
  'session.c',
  'terminal.c',
)
