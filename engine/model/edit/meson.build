engine_sources += files(
  'blocks.c',
  'completion.c',
  'copying.c',
  'naming.c',
  'pieces.c',
  'placement.c',
  'rework.c',
  'settings.c',
  'timing.c',
  'wording.c',
)
