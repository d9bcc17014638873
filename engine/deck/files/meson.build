engine_sources += files(
  'folder.c',
  'rtf.c',
  'source.c',
)
