engine_sources += files(
  'alias.c',
  'anova.c',
  'distribution.c',
  'law.c',
  'logarithm.c',
  'random.c',
  'special.c',
)
