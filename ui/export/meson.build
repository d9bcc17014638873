figure_sources += files(
  'docx.c',
  'fitting.c',
  'formats.c',
  'html.c',
  'latex.c',
  'pages.c',
  'paper.c',
  'pictures.c',
  'xlsx.c',
)
subdir('study')
