figure_sources += files(
  'chart.c',
  'figure.c',
  'layers.c',
  'marks.c',
  'plot.c',
  'reading.c',
  'scheme.c',
  'station-words.c',
  'stations.c',
  'topics.c',
)
