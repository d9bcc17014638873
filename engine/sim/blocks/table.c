/* Defines tables, and counts values in them. */
#include "engine/sim/blocks/table.h"

/* How far rounding can carry a value, as a share of the numbers involved. */
#define ROUNDING 1e-12

/* In classes of `width`. A time is a difference of two clocks, and has their rounding. */
static double
find_slack (const GpssSim *sim, double magnitude, double width)
{
  return MIN (ROUNDING * (magnitude + sim->clock) / width, GPSS_TABLE_MOST_ROUNDING);
}

gint64
gpss_table_find_class_carefully (const GpssSim *sim, const GpssTable *table, double value)
{
  const double position = MIN ((value - table->first_limit) / table->class_width, table->last_class);
  const double below = floor (position);

  return (gint64) below
         + (position - below > find_slack (sim, fabs (value) + fabs (table->first_limit), table->class_width));
}

static GpssTable
make_empty (const GpssSim *sim, double first_limit, double width, guint count, double interval)
{
  return (GpssTable){ first_limit,           width, count, count - 1, nextafter (1 / width, 0), .interval = interval,
                      .previous = sim->clock };
}

static void
attach_to_queue (GpssSim *sim, GpssEntity *table, GpssEntity *queue)
{
  for (guint index = 1; table->definition != NULL && index < sim->entities.all->len; index++)
    {
      GpssEntity *link = gpss_sim_entity (sim, index);

      if ((link->id.kind == GPSS_ENTITY_QUEUE || link->id.kind == GPSS_ENTITY_TABLE)
          && link->next_table == table->index)
        link->next_table = table->next_table;
    }
  table->next_table = queue != NULL ? queue->next_table : 0;
  if (queue != NULL)
    queue->next_table = table->index;
}

void
gpss_table_define (GpssSim *sim, GpssEntity *table, const GpssAction *definition)
{
  GpssEntity *queue =
      definition->verb == GPSS_VERB_QTABLE ? gpss_entity_resolve (sim, definition->operands[A], NULL) : NULL;
  const double first_limit = gpss_evaluate_number (sim, definition->operands[B], NULL);
  const double width = gpss_evaluate_number (sim, definition->operands[C], NULL);
  const gint64 count = gpss_evaluate_integer (sim, definition->operands[D], NULL);
  const double interval =
      definition->operands[E] != NULL ? gpss_evaluate_number (sim, definition->operands[E], NULL) : 0;

  if (width <= 0 || count < 1 || count > G_MAXINT32 || !isfinite (first_limit + width * (double) count))
    gpss_sim_fail (sim, "bad-table", _ ("A table needs a class width above 0 and at least one class."));
  else if (definition->words[A] == GPSS_WORD_RT && interval <= 0)
    gpss_sim_fail (sim, "bad-table", _ ("A table of rates needs an interval above 0 as operand E."));

  GpssTable *data = sim->failure == NULL
                        ? gpss_entity_allocate (sim, table, sizeof (GpssTable) + (double) count * sizeof (double))
                        : NULL;
  if (data == NULL)
    return;
  *data = make_empty (sim, first_limit, width, (guint) count, interval);
  attach_to_queue (sim, table, queue);
  table->definition = definition;
}

void
gpss_table_reset (const GpssSim *sim, GpssEntity *table)
{
  GpssTable *data = table->data;

  if (data == NULL)
    return;
  *data = make_empty (sim, data->first_limit, data->class_width, data->class_count, data->interval);
  memset (data->frequencies, 0, data->class_count * sizeof (double));
}

static void
add (GpssSim *sim, GpssEntity *table, double value, double times, double weight)
{
  gpss_table_add (sim, table, value, times, weight);
}

void
gpss_table_fill (GpssSim *sim, GpssEntity *table, const double *values, guint count)
{
  gpss_table_reset (sim, table);
  for (guint index = 0; index < count; index++)
    add (sim, table, values[index], 1, 1);
}

void
gpss_table_add_wait (GpssSim *sim, const GpssEntity *queue, double wait, gint64 weight)
{
  for (guint32 index = queue->next_table; index != 0; index = gpss_sim_entity (sim, index)->next_table)
    gpss_table_add (sim, gpss_sim_entity (sim, index), wait, 1, (double) weight);
}

void
gpss_table_catch_up (GpssSim *sim, GpssEntity *table)
{
  GpssTable *data = table->data;

  if (data == NULL || table->definition->words[A] != GPSS_WORD_RT)
    return;

  const double passed = floor ((sim->clock - data->previous) / data->interval + find_slack (sim, 0, data->interval));
  if (passed < 1)
    return;
  add (sim, table, data->arrivals, 1, 1);
  add (sim, table, 0, passed - 1, 1);
  data->arrivals = 0;
  data->previous += passed * data->interval;
}

static void
add_difference (GpssSim *sim, GpssEntity *table, double value, double weight)
{
  GpssTable *data = table->data;

  if (data->has_previous)
    add (sim, table, gpss_evaluate_check_finite (sim, value - data->previous), 1, weight);
  data->has_previous = TRUE;
  data->previous = value;
}

GpssAttempt
gpss_handle_tabulate (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  GpssEntity *table = gpss_block_entity (sim, block, xact);
  const double weight = gpss_block_read_number (sim, block, B, xact);

  if (table == NULL || !gpss_entity_check_defined (sim, table))
    return GPSS_ATTEMPT_FAILED;

  const GpssAction *definition = table->definition;
  if (definition->verb == GPSS_VERB_QTABLE)
    return gpss_sim_fail (sim, "bad-table", _ ("%s is a QTABLE, which DEPART fills by itself. TABULATE needs a TABLE."),
                          gpss_entity_label (sim, table));
  if (definition->operands[A] == NULL && definition->words[A] == GPSS_WORD_NONE)
    return gpss_sim_fail (sim, "bad-table", _ ("The table %s has no operand A, so there is nothing to tabulate."),
                          gpss_entity_label (sim, table));
  if (weight < 0)
    return gpss_sim_fail (sim, "negative-count", _ ("A weight cannot be negative, and here it is %g."), weight);

  const double value = block->terms[C] != NULL           ? gpss_term_read_number (sim, block->terms[C])
                       : definition->operands[A] != NULL ? gpss_evaluate_number (sim, definition->operands[A], xact)
                                                         : sim->clock;
  if (definition->words[A] == GPSS_WORD_RT)
    {
      gpss_table_catch_up (sim, table);
      ((GpssTable *) table->data)->arrivals =
          gpss_evaluate_check_finite (sim, ((GpssTable *) table->data)->arrivals + weight);
    }
  else if (!gpss_table_is_plain (table))
    add_difference (sim, table, value, weight);
  else
    add (sim, table, value, 1, weight);
  return gpss_sim_go_on (sim);
}
