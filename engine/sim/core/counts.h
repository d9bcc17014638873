/* How many transactions are in each block. While nobody asks, it costs less to count them all once than at every move,
 * so the counts are then deferred until they are next read. */
#pragma once

#include "engine/sim/core/state.h"

/* Between slices. Defers the counts if keeping them has by now cost more than taking them afresh would. */
void gpss_counts_consider_deferring (GpssSim *sim);
void gpss_counts_take (GpssSim *sim);

/* Makes each block's `current` true. That changes nothing which the simulation stands for, so a view may ask for it. */
static inline void
gpss_counts_catch_up (const GpssSim *sim)
{
  if (GPSS_UNLIKELY (sim->loop.defers_counts))
    gpss_counts_take ((GpssSim *) sim);
}

GPSS_HOT void
gpss_counts_add (GpssSim *sim, guint32 block, int change)
{
  if (GPSS_UNLIKELY (!sim->loop.defers_counts))
    sim->blocks[block].current += (guint32) change;
}

static inline guint32
gpss_counts_read (const GpssSim *sim, guint32 block)
{
  gpss_counts_catch_up (sim);
  return sim->blocks[block].current + (sim->mover != 0 && sim->pool.xacts[sim->mover].block == block);
}
