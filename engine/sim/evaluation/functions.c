/* The five types of FUNCTION. */
#include "engine/sim/core/entity.h"
#include "engine/sim/evaluation/term.h"

/* Comparisons with this many overlap, while each step of a binary search must wait for the last. */
#define FEW_POINTS 8

typedef struct
{
  GpssRandomRange range;
  struct
  {
    guint32 kept_draws; /* a draw below this keeps the cell */
    guint32 alias;
  } cells[];
} AliasTable;

static guint32
count_draws_below (double share)
{
  guint32 draw = (guint32) CLAMP (share * GPSS_RANDOM_WORLD_VALUES - 1, 0, GPSS_RANDOM_WORLD_VALUES);

  while (draw < GPSS_RANDOM_WORLD_VALUES && gpss_random_world_scale (draw) < share)
    draw++;
  return draw;
}

static void
fill_alias_table (AliasTable *table, const double *shares, guint count)
{
  g_autofree GpssAliasCell *cells = g_new (GpssAliasCell, count);

  gpss_alias_build (shares, count, cells);
  table->range = gpss_random_range_new (count);
  for (guint cell = 0; cell < count; cell++)
    {
      table->cells[cell].kept_draws = count_draws_below (cells[cell].keep);
      table->cells[cell].alias = cells[cell].alias;
    }
}

/* GPSS World does not search a random function's points: it draws a cell of an alias table. What the probabilities
 * leave out belongs to the nearest point, so a continuous function that starts above 0 has one more cell, for its
 * first. */
void
gpss_function_define (GpssSim *sim, GpssEntity *function)
{
  const GpssFunction *points = function->definition->function;
  const guint last = points->count - 1;
  const guint count = points->count + (points->type == 'C' && points->x[0] > 0);

  if (points->stream == NULL || sim->scans
      || gpss_entity_allocate (sim, function,
                               sizeof (AliasTable) + (double) count * sizeof *((AliasTable *) NULL)->cells)
             == NULL)
    return;

  g_autofree double *shares = g_new0 (double, points->count + 1);
  for (guint cell = 0; cell <= last; cell++)
    if (points->type == 'C')
      shares[cell] = (cell < last ? points->x[cell + 1] : 1) - points->x[cell];
    else
      shares[cell] = (cell < last ? points->x[cell] : 1) - (cell > 0 ? points->x[cell - 1] : 0);
  shares[points->count] = points->x[0];
  fill_alias_table (function->data, shares, count);
}

/* How the points' values are found: among its constants, or else by their terms, or else by their nodes. */
typedef struct
{
  const GpssFunction *points;
  gboolean constant;
  const GpssTerm *terms;
  const GpssXact *xact;
} Curve;

GPSS_HOT GpssValue
value_at (GpssSim *sim, Curve curve, gsize index)
{
  if (curve.constant)
    return curve.points->values[index];
  return curve.terms != NULL ? gpss_term_read (sim, &curve.terms[index])
                             : gpss_evaluate (sim, curve.points->y[index], curve.xact);
}

GPSS_HOT double
number_at (GpssSim *sim, Curve curve, gsize index)
{
  return curve.constant ? value_at (sim, curve, index) : gpss_value_to_number (sim, value_at (sim, curve, index));
}

/* `share` of the way from the point `index` to the next. */
GPSS_HOT double
interpolate (GpssSim *sim, Curve curve, gsize index, double share)
{
  const double low = number_at (sim, curve, index);

  if (index + 1 == curve.points->count)
    return low;
  return gpss_evaluate_check_finite (sim, low + (number_at (sim, curve, index + 1) - low) * share);
}

GPSS_HOT GpssValue
sample_by_alias (GpssSim *sim, Curve curve, const GpssEntity *function, GpssRandom *random)
{
  const AliasTable *table = function->data;
  const guint32 draw = gpss_random_world_below (random, GPSS_RANDOM_WORLD_VALUES);
  const guint drawn = GPSS_LIKELY (table->range.limit > 1) ? gpss_random_world_choose (random, &table->range) : 0;
  /* Chosen by arithmetic: a branch here would be guessed wrong half the time. */
  const guint cell = drawn ^ ((table->cells[drawn].alias ^ drawn) & -(guint) (draw >= table->cells[drawn].kept_draws));

  if (curve.points->type != 'C')
    return value_at (sim, curve, cell);

  const double share = gpss_random_world_uniform (random);
  return GPSS_LIKELY (cell < curve.points->count) ? interpolate (sim, curve, cell, share) : number_at (sim, curve, 0);
}

GPSS_HOT GpssValue
look_up (GpssSim *sim, Curve curve, double argument)
{
  const double *x = curve.points->x;
  gsize first = 0, span = curve.points->count;

  /* The first point at or above the argument, or the last. */
  for (; span > FEW_POINTS; span -= span / 2)
    first += (span / 2) & -(gsize) (x[first + span / 2 - 1] < argument);

  gsize index = first;
  for (const double *point = x + first; point < x + first + span - 1; point++)
    index += *point < argument;
  if (curve.points->type != 'C' || index == 0 || argument >= x[index])
    return value_at (sim, curve, index);
  return interpolate (sim, curve, index - 1, (argument - x[index - 1]) / (x[index] - x[index - 1]));
}

GPSS_HOT GpssValue
sample (GpssSim *sim, Curve curve, const GpssEntity *function, GpssRandom *random, GpssMode mode)
{
  return gpss_sim_scans (sim, mode) ? look_up (sim, curve, gpss_random_h_uniform (random))
                                    : sample_by_alias (sim, curve, function, random);
}

static gboolean
is_list (const GpssFunction *points)
{
  return points->type == 'L' || points->type == 'M';
}

GPSS_HOT gboolean
is_on_list (const GpssFunction *points, GpssValue argument)
{
  return GPSS_LIKELY ((guint64) gpss_whole (argument) - 1 < points->count);
}

GPSS_HOT GpssValue
pick_from_list (GpssSim *sim, Curve curve, const GpssEntity *function, double argument)
{
  if (is_on_list (curve.points, argument))
    return value_at (sim, curve, (gsize) gpss_whole (argument) - 1);
  gpss_sim_fail (sim, "out-of-range", _ ("The list function %s has the points 1 to %u, and its argument is %g."),
                 gpss_entity_label (sim, function), curve.points->count, argument);
  return 0;
}

GPSS_HOT GpssValue
read_at (GpssSim *sim, Curve curve, const GpssEntity *function, double argument)
{
  return is_list (curve.points) ? pick_from_list (sim, curve, function, argument) : look_up (sim, curve, argument);
}

static GpssValue
apply (GpssSim *sim, const GpssEntity *function, const GpssXact *xact)
{
  const Curve curve = { function->definition->function, .xact = xact };

  if (curve.points->stream != NULL)
    {
      GpssRandom *random = gpss_evaluate_stream (sim, curve.points->stream, xact);

      return random != NULL ? sample (sim, curve, function, random, GPSS_MODE_ANY) : 0;
    }
  return read_at (sim, curve, function, gpss_evaluate_number (sim, curve.points->argument, xact));
}

GpssValue
gpss_evaluate_function (GpssSim *sim, GpssEntity *function, const GpssXact *xact)
{
  if (!gpss_entity_check_defined (sim, function))
    return 0;

  const guint levels = function->definition->depth;
  if (!gpss_evaluate_descend (sim, levels))
    return 0;

  const GpssValue value = apply (sim, function, xact);
  sim->evaluation.depth -= levels;
  return value;
}

static GpssValue
draw_by_alias (GpssSim *sim, const GpssTransform *transform, GpssValue unused)
{
  const GpssValue value =
      sample (sim, (Curve){ transform->points, TRUE }, transform->entity, transform->stream, GPSS_MODE_HANDOVER);

  gpss_random_world_foresee_after (transform->stream, transform->site);
  return gpss_transform_pass_on (sim, transform, value);
}

static GpssValue
draw_by_inverse (GpssSim *sim, const GpssTransform *transform, GpssValue unused)
{
  return gpss_transform_pass_on (
      sim, transform,
      sample (sim, (Curve){ transform->points, TRUE }, transform->entity, transform->stream, GPSS_MODE_SCAN));
}

G_GNUC_NO_INLINE GPSS_COLD static GpssValue
read_carefully (GpssSim *sim, const GpssTransform *transform, GpssValue argument)
{
  return gpss_transform_pass_on (
      sim, transform,
      read_at (sim, (Curve){ transform->points, TRUE }, transform->entity, gpss_value_to_number (sim, argument)));
}

static GpssValue
read_by_search (GpssSim *sim, const GpssTransform *transform, GpssValue argument)
{
  return GPSS_LIKELY (!isnan (argument))
             ? gpss_transform_pass_on (sim, transform, look_up (sim, (Curve){ transform->points, TRUE }, argument))
             : read_carefully (sim, transform, argument);
}

static GpssValue
read_from_list (GpssSim *sim, const GpssTransform *transform, GpssValue argument)
{
  return is_on_list (transform->points, argument) ? gpss_transform_pass_on (
             sim, transform, pick_from_list (sim, (Curve){ transform->points, TRUE }, NULL, argument))
                                                  : read_carefully (sim, transform, argument);
}

static GpssValue
apply_with_terms (GpssSim *sim, const GpssTransform *transform, GpssValue argument)
{
  const Curve curve = { transform->points, .terms = transform->arguments };

  return gpss_transform_pass_on (sim, transform,
                                 transform->stream != NULL
                                     ? sample (sim, curve, transform->entity, transform->stream, GPSS_MODE_ANY)
                                     : read_at (sim, curve, transform->entity, gpss_value_to_number (sim, argument)));
}

GpssTransformFunc
gpss_transform_choose_function (const GpssSim *sim, const GpssTransform *transform)
{
  if (transform->points->values == NULL)
    return apply_with_terms;
  if (transform->points->stream != NULL)
    return sim->scans ? draw_by_inverse : draw_by_alias;
  return is_list (transform->points) ? read_from_list : read_by_search;
}
