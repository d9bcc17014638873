engine_sources += files(
  'attention.c',
  'checkpoints.c',
  'collector.c',
  'edition.c',
  'history.c',
  'outcome.c',
  'path.c',
  'player.c',
  'snapshot.c',
  'transfers.c',
  'worker.c',
)
