/* The logarithm of one of GPSS World's million uniform values. Such a draw has only 20 bits and no special cases, so a
 * small table gives it to within rounding with no call, branch or division. log() took a third of a simple run. */
#pragma once

#include "engine/stats/hints.h"

#include <string.h>

#define GPSS_LOGARITHM_BITS 8

/* Twice a draw is below 2 to this power. */
#define GPSS_LOGARITHM_OCTAVES 21

/* For the doubled draws that have the same exponent and begin with the same bits. */
typedef struct
{
  double inverse;   /* of their middle, short enough that its product with a draw is exact */
  double logarithm; /* of the value whose doubled draw is that middle */
} GpssLogarithmCell;

extern GpssLogarithmCell gpss_logarithm_cells[GPSS_LOGARITHM_OCTAVES << GPSS_LOGARITHM_BITS];

/* Of draw / 1,000,000. A draw of exactly 0 stands for the middle of the lowest step. */
GPSS_HOT double
gpss_logarithm_of_draw (guint32 draw)
{
  const guint32 doubled = GPSS_LIKELY (draw != 0) ? 2 * draw : 1;
  const guint octave = 31 ^ (guint) __builtin_clz (doubled);
  const GpssLogarithmCell *cell = &gpss_logarithm_cells[(gsize) (((octave - 1) << GPSS_LOGARITHM_BITS)
                                                                 + (doubled << GPSS_LOGARITHM_BITS >> octave))];
  const double rest = (gint32) doubled * cell->inverse - 1, square = rest * rest;
  return (cell->logarithm + rest) + square * ((rest * (1. / 3) - 1. / 2) + square * (rest * (1. / 5) - 1. / 4));
}
