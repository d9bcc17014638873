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
  const double uniform = gpss_random_world_uniform (random);
  const guint drawn = points->count > 1 ? gpss_random_world_below (random, points->count) : 0;
  /* Chosen by arithmetic: a branch here would be guessed wrong half the time. */
  const guint cell = drawn + (cells[drawn].alias - drawn) * (uniform >= cells[drawn].keep);

  return points->type == 'C' ? interpolate (sim, points, cell, gpss_random_world_uniform (random), xact)
                             : gpss_evaluate (sim, points->y[cell], xact);
}

G_GNUC_NO_INLINE static GpssValue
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

G_GNUC_NO_INLINE static GpssValue
sample (GpssSim *sim, const GpssEntity *function, const GpssXact *xact)
{
  const GpssFunction *points = function->definition->function;
  GpssRandom *random = gpss_evaluate_stream (sim, points->stream, xact);

  if (random == NULL)
    return 0;
  return sim->scans ? look_up (sim, points, gpss_random_h_uniform (random), xact)
                    : sample_by_alias (sim, points, function->data, random, xact);
}

G_GNUC_NO_INLINE static GpssValue
refuse_argument (GpssSim *sim, const GpssEntity *function, double argument)
{
  gpss_sim_fail (sim, "out-of-range", _ ("The list function %s has the points 1 to %u, and its argument is %g."),
                 gpss_entity_label (sim, function), function->definition->function->count, argument);
  return 0;
}

GPSS_HOT GpssValue
apply_to (GpssSim *sim, const GpssEntity *function, double argument, const GpssXact *xact)
{
  const GpssFunction *points = function->definition->function;

  if (points->type != 'L' && points->type != 'M')
    return look_up (sim, points, argument, xact);
  if (G_UNLIKELY (argument < 1 || argument >= (gint32) points->count + 1))
    return refuse_argument (sim, function, argument);

  const GpssNode *value = points->y[(gint32) argument - 1];
  return value->kind == GPSS_NODE_CONSTANT ? value->number : gpss_evaluators[value->kind](sim, value, xact);
}

GpssValue
gpss_evaluate_function (GpssSim *sim, GpssEntity *function, const GpssXact *xact)
{
  if (!gpss_entity_check_defined (sim, function))
    return 0;

  const GpssAction *definition = function->definition;
  if (!gpss_evaluate_descend (sim, definition->depth))
    return 0;

  const GpssValue value =
      definition->function->stream != NULL
          ? sample (sim, function, xact)
          : apply_to (sim, function, gpss_evaluate_number (sim, definition->function->argument, xact), xact);
  sim->depth -= definition->depth;
  return value;
}

G_GNUC_NO_INLINE static GpssValue
resolve_and_evaluate (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  GpssEntity *function = gpss_entity_resolve (sim, node->children[0], xact);

  return function != NULL ? gpss_evaluate_function (sim, function, xact) : 0;
}

/* A plain table of a parameter, the commonest kind, cannot nest, and is read without any call. */
GpssValue
gpss_evaluate_function_node (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  GpssEntity *function = sim->bindings[node->binding];

  if (G_UNLIKELY (function == NULL || function->definition == NULL))
    return resolve_and_evaluate (sim, node, xact);

  const GpssValue *argument =
      function->definition->nests ? NULL : gpss_find_parameter (sim, function->definition->function->argument, xact);
  return argument != NULL && !isnan (*argument) ? apply_to (sim, function, *argument, xact)
                                                : gpss_evaluate_function (sim, function, xact);
}
