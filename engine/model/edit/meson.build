engine_sources += files(
  'placement.c',
  'wording.c',
)
