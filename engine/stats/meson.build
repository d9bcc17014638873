engine_sources += files(
  'random.c',
)
