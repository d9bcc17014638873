engine_sources += files(
  'blocks.c',
  'copying.c',
  'naming.c',
  'pieces.c',
  'placement.c',
  'rework.c',
  'settings.c',
  'wording.c',
)
