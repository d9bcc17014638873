/* Defers the counts of transactions in blocks, and takes them afresh. */
#include "engine/sim/core/counts.h"

/* Deferring the counts over this many steps pays for looking at one transaction or block. */
#define STEPS_PER_COUNT 16

void
gpss_counts_consider_deferring (GpssSim *sim)
{
  if (sim->loop.careful || sim->loop.watches_blocks || sim->tick != NULL)
    gpss_counts_catch_up (sim);
  else if ((sim->steps - sim->loop.counted_at) / STEPS_PER_COUNT > (guint64) sim->pool.used + sim->block_count)
    sim->loop.defers_counts = TRUE;
}

void
gpss_counts_take (GpssSim *sim)
{
  sim->loop.defers_counts = FALSE;
  sim->loop.counted_at = sim->steps;
  for (guint32 number = 0; number <= sim->block_count; number++)
    sim->blocks[number].current = 0;
  for (guint32 slot = 1; slot < sim->pool.used; slot++)
    sim->blocks[sim->pool.xacts[slot].block].current +=
        sim->pool.xacts[slot].place != GPSS_PLACE_FREE && slot != sim->mover;
}
