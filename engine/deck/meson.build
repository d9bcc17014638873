engine_sources += files(
  'diagnostic.c',
  'dialect.c',
)

subdir('edit')
subdir('files')
