/* Defines tables, and counts values in them. */
#pragma once

#include "engine/sim/chains/waiting.h"
#include "engine/sim/core/moments.h"
#include "engine/sim/evaluation/term.h"

/* How far rounding can carry a value past a limit that it should meet: as a share of the numbers involved, and at most
 * as a share of a class. */
#define GPSS_TABLE_ROUNDING 1e-12
#define GPSS_TABLE_MOST_ROUNDING 1e-5

void gpss_table_define (GpssSim *sim, GpssEntity *table, const GpssAction *definition);
void gpss_table_reset (const GpssSim *sim, GpssEntity *table);
/* Empties it, and then tabulates the values. */
void gpss_table_fill (GpssSim *sim, GpssEntity *table, const double *values, guint count);
void gpss_table_add_wait (GpssSim *sim, const GpssEntity *queue, double wait, gint64 weight);
/* Closes the intervals of a rate table that have passed. */
void gpss_table_catch_up (GpssSim *sim, GpssEntity *table);
GpssAttempt gpss_handle_tabulate (GpssSim *sim, GpssBlock *block, GpssXact *xact);

GPSS_HOT void
gpss_moments_add (GpssMoments *moments, double offset, double weight)
{
  moments->count += weight;
  moments->sum += weight * offset;
  moments->squares += weight * offset * offset;
}

/* In classes of `width`. A time is a difference of two clocks, and has their rounding. */
GPSS_HOT double
gpss_table_find_slack (const GpssSim *sim, double magnitude, double width)
{
  return MIN (GPSS_TABLE_ROUNDING * (magnitude + sim->clock) / width, GPSS_TABLE_MOST_ROUNDING);
}

/* `times` observations of the same value, each with the weight. */
GPSS_HOT void
gpss_table_add (GpssSim *sim, GpssEntity *table, double value, double times, double weight)
{
  GpssTable *data = table->data;
  const double position =
      gpss_clamp ((value - data->first_limit) / data->class_width, 0, (gint32) data->class_count - 1);
  const gint32 below = (gint32) position;
  GpssMoments plain = data->plain, weighted = data->weighted;

  if (GPSS_UNLIKELY (plain.count == 0))
    data->origin = value;
  gpss_moments_add (&plain, value - data->origin, times);
  gpss_moments_add (&weighted, value - data->origin, times * weight);
  gpss_evaluate_check_finite (sim, plain.squares + weighted.squares + weighted.count * data->origin);
  if (GPSS_UNLIKELY (sim->failure != NULL))
    return;
  data->plain = plain;
  data->weighted = weighted;

  /* Whether a value is on a limit cannot be guessed, but it is seldom just past one. */
  const double rest = position - below;
  gboolean beyond = rest > 0;
  if (GPSS_UNLIKELY (beyond > (rest > GPSS_TABLE_MOST_ROUNDING)))
    beyond = rest > gpss_table_find_slack (sim, fabs (value) + fabs (data->first_limit), data->class_width);
  data->frequencies[below + beyond] += times * weight;
  gpss_entity_changed (sim, table);
}

/* Whether a TABLE counts its argument as it is, and not differences or rates. */
static inline gboolean
gpss_table_is_plain (const GpssEntity *table)
{
  return table->definition->words[A] == GPSS_WORD_NONE && table->definition->sign != '-';
}

/* TABULATE into such a table, with a weight of 1. */
GPSS_HOT GpssAttempt
gpss_handle_observe (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  GPSS_ASSERT (gpss_table_is_plain (block->entity) && block->terms[C] != NULL);
  gpss_table_add (sim, block->entity, gpss_term_read_number (sim, block->terms[C]), 1, 1);
  return gpss_sim_go_on (sim);
}
