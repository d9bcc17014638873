/* The logarithm of one of GPSS World's million uniform values. Such a draw has only 20 bits and no special cases, so a
 * small table gives it to within rounding with no call, branch or division. log() took a third of a simple run. */
#pragma once

#include <glib.h>
#include <string.h>

#define GPSS_LOGARITHM_BITS 8

/* For the mantissas that begin with the same bits. */
typedef struct
{
  double inverse;   /* of their middle, short enough that its product with a draw is exact */
  double logarithm; /* of the value whose draw has that middle and the highest exponent */
} GpssLogarithmCell;

extern GpssLogarithmCell gpss_logarithm_cells[1 << GPSS_LOGARITHM_BITS];

/* Fills the table. Any thread may call it, any number of times. */
void gpss_logarithm_prepare (void);

/* Of draw / 1,000,000. A draw of exactly 0 stands for the middle of the lowest step. */
static inline double
gpss_logarithm_of_draw (guint32 draw)
{
  const double doubled = (gint32) MAX (2 * draw, 1);
  guint64 bits;
  double mantissa;

  memcpy (&bits, &doubled, sizeof bits);

  const GpssLogarithmCell *cell =
      &gpss_logarithm_cells[(bits >> (52 - GPSS_LOGARITHM_BITS)) % G_N_ELEMENTS (gpss_logarithm_cells)];
  const gint32 exponent = (gint32) (bits >> 52) - G_IEEE754_DOUBLE_BIAS - 20;
  bits = (bits & (G_MAXUINT64 >> 12)) | (guint64) G_IEEE754_DOUBLE_BIAS << 52;
  memcpy (&mantissa, &bits, sizeof mantissa);

  const double rest = mantissa * cell->inverse - 1, square = rest * rest;
  return (exponent * G_LN2 + cell->logarithm + rest)
         + square * ((rest * (1. / 3) - 1. / 2) + square * (rest * (1. / 5) - 1. / 4));
}
