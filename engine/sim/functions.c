/* The five types of FUNCTION. */
#include "engine/sim/evaluate.h"

/* A random function whose probabilities leave out more than this gives the rest to its end point. The alias table
 * absorbs a smaller gap by itself. */
#define ABSORBED_GAP 0.011

/* GPSS World does not search a random function's points: it draws a cell of an alias table. */
void
gpss_function_define (GpssSim *sim, GpssEntity *function)
{
  const GpssFunction *points = function->definition->function;
  const guint last = points->count - 1;

  if (points->stream == NULL || sim->scans
      || gpss_entity_allocate (sim, function, (double) points->count * sizeof (GpssAliasCell)) == NULL)
    return;

  g_autofree double *shares = g_new0 (double, points->count);
  for (guint cell = 0; cell <= last; cell++)
    if (points->type == 'C')
      shares[cell] = (cell < last ? points->x[cell + 1] : 1) - points->x[cell];
    else
      shares[cell] = points->x[cell] - (cell > 0 ? points->x[cell - 1] : 0);

  const double gap = points->type == 'C' ? points->x[0] : 1 - points->x[last];
  if (gap > ABSORBED_GAP)
    shares[points->type == 'C' ? 0 : last] += gap;
  gpss_alias_build (shares, points->count, function->data);
}

/* `share` of the way from the point `index` to the next. */
static double
interpolate (GpssSim *sim, const GpssFunction *points, guint index, double share, const GpssXact *xact)
{
  const double low = gpss_evaluate_number (sim, points->y[index], xact);

  if (index + 1 == points->count)
    return low;
  return gpss_evaluate_check_finite (sim, low + (gpss_evaluate_number (sim, points->y[index + 1], xact) - low) * share);
}

static GpssValue
sample_by_alias (GpssSim *sim, const GpssFunction *points, const GpssAliasCell *cells, GpssRandom *random,
                 const GpssXact *xact)
{
  const double uniform = gpss_random_uniform (random);
  const guint drawn = points->count > 1 ? gpss_random_world_below (random, points->count) : 0;
  const guint cell = uniform >= cells[drawn].keep ? cells[drawn].alias : drawn;

  return points->type == 'C' ? interpolate (sim, points, cell, gpss_random_uniform (random), xact)
                             : gpss_evaluate (sim, points->y[cell], xact);
}

static GpssValue
look_up (GpssSim *sim, const GpssFunction *points, double argument, const GpssXact *xact)
{
  const double *x = points->x;
  guint index = 0;

  /* The first point at or above the argument, or the last. */
  for (guint span = points->count; span > 1; span -= span / 2)
    index += x[index + span / 2 - 1] < argument ? span / 2 : 0;
  if (points->type != 'C' || index == 0 || argument >= x[index])
    return gpss_evaluate (sim, points->y[index], xact);
  return interpolate (sim, points, index - 1, (argument - x[index - 1]) / (x[index] - x[index - 1]), xact);
}

GPSS_HOT GpssValue
apply (GpssSim *sim, const GpssEntity *function, const GpssXact *xact)
{
  const GpssFunction *points = function->definition->function;

  if (points->stream != NULL)
    {
      GpssRandom *random = gpss_evaluate_stream (sim, points->stream, xact);

      if (random == NULL)
        return 0;
      return sim->scans ? look_up (sim, points, gpss_random_h_uniform (random), xact)
                        : sample_by_alias (sim, points, function->data, random, xact);
    }

  const double argument = gpss_evaluate_number (sim, points->argument, xact);
  if (points->type != 'L' && points->type != 'M')
    return look_up (sim, points, argument, xact);
  if (G_LIKELY (argument >= 1 && argument < points->count + 1))
    return gpss_evaluate (sim, points->y[(guint) argument - 1], xact);
  gpss_sim_fail (sim, "out-of-range", _ ("The list function %s has the points 1 to %u, and its argument is %g."),
                 gpss_entity_label (sim, function), points->count, argument);
  return 0;
}

GpssValue
gpss_evaluate_function (GpssSim *sim, GpssEntity *function, const GpssXact *xact)
{
  if (!gpss_entity_check_defined (sim, function))
    return 0;

  if (!function->definition->nests)
    return apply (sim, function, xact);

  const guint levels = function->definition->depth;
  if (!gpss_evaluate_descend (sim, levels))
    return 0;

  const GpssValue value = apply (sim, function, xact);
  sim->depth -= levels;
  return value;
}
