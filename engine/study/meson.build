engine_sources += files(
  'error.c',
  'levels.c',
  'plan.c',
  'replication.c',
)
