/* Defines tables, and counts values in them. */
#pragma once

#include "engine/sim/chains/waiting.h"
#include "engine/sim/core/moments.h"
#include "engine/sim/evaluation/term.h"

/* The most, as a share of a class, by which rounding is taken to carry a value past a limit that it should meet. */
#define GPSS_TABLE_MOST_ROUNDING 1e-5

void gpss_table_define (GpssSim *sim, GpssEntity *table, const GpssAction *definition);
void gpss_table_reset (const GpssSim *sim, GpssEntity *table);
/* Empties it, and then tabulates the values. */
void gpss_table_fill (GpssSim *sim, GpssEntity *table, const double *values, guint count);
void gpss_table_add_wait (GpssSim *sim, const GpssEntity *queue, double wait, gint64 weight);
GPSS_COLD gint64 gpss_table_find_class_carefully (const GpssSim *sim, const GpssTable *table, double value);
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

/* A value on a limit belongs to the class that ends there. Whether it is on one cannot be guessed, but it is seldom
 * just past one, and only then does it take a division. */
GPSS_HOT gint64
gpss_table_find_class (const GpssSim *sim, const GpssTable *table, double value)
{
  const double position = gpss_clamp ((value - table->first_limit) * table->classes_per_unit, 0, table->last_class);
  const gint64 below = gpss_whole (position);
  const guint64 rest = (GpssValueBox){ position - (double) below }.bits;

  if (GPSS_UNLIKELY (rest - 1 < (GpssValueBox){ GPSS_TABLE_MOST_ROUNDING }.bits))
    return gpss_table_find_class_carefully (sim, table, value);
  return below + (rest != 0);
}

/* `times` observations of the same value, each with the weight. */
GPSS_HOT void
gpss_table_add (GpssSim *sim, GpssEntity *table, double value, double times, double weight)
{
  GpssTable *data = table->data;
  const gint64 class = gpss_table_find_class (sim, data, value);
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
  data->frequencies[class] += times * weight;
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
