figure_sources += files(
  'chart.c',
  'figure.c',
  'layers.c',
  'marks.c',
  'plot.c',
  'reading.c',
  'scheme.c',
  'stations.c',
  'topics.c',
)
