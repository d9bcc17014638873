figure_sources += files(
  'diagram.c',
  'grid.c',
  'lettering.c',
  'pages.c',
  'paint.c',
  'route.c',
  'shape.c',
  'symbol.c',
)
