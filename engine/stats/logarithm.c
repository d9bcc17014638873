#include "engine/stats/logarithm.h"

#include <math.h>

GpssLogarithmCell gpss_logarithm_cells[1 << GPSS_LOGARITHM_BITS];

static gpointer
fill_cells (gpointer unused)
{
  for (guint index = 0; index < G_N_ELEMENTS (gpss_logarithm_cells); index++)
    {
      const double inverse = (float) (1 / (1 + (index + 0.5) / (1 << GPSS_LOGARITHM_BITS)));

      gpss_logarithm_cells[index] = (GpssLogarithmCell){ inverse, log (0x1p19 / (inverse * 1e6)) };
    }
  return NULL;
}

void
gpss_logarithm_prepare (void)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, fill_cells, NULL);
}
