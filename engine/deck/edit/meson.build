engine_sources += files(
  'directive.c',
  'format.c',
  'lines.c',
  'parts.c',
)
