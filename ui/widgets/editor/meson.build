widget_sources += files(
  'lab-analysis.c',
  'lab-document.c',
)
