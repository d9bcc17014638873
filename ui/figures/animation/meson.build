figure_sources += files(
  'board-paint.c',
  'board.c',
  'film.c',
  'pen.c',
  'scene-paint.c',
  'scene.c',
)
