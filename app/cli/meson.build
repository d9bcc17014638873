cli_sources += files(
  'batch.c',
  'call.c',
  'check.c',
  'deck.c',
  'experiment.c',
  'findings.c',
  'main.c',
  'merge.c',
  'run.c',
  'session.c',
  'terminal.c',
  'trace.c',
)
