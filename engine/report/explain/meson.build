engine_sources += files(
  'chain-table.c',
  'chains.c',
  'moves.c',
  'narrator.c',
  'practice.c',
  'reason.c',
  'sentences.c',
  'waits.c',
)
