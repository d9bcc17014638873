engine_sources += files(
  'columns.c',
  'comparison.c',
  'definitions.c',
  'grid.c',
  'printout-scan.c',
  'printout-world.c',
  'printout.c',
  'recording.c',
  'report.c',
  'sections.c',
  'text.c',
  'watch.c',
)
