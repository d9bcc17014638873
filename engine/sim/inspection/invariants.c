/* Asserts the invariants of a simulation. */
#include "engine/sim/inspection/invariants.h"

#include "engine/sim/core/counts.h"
#include "engine/sim/core/future.h"

/* A test may stop at every step. */
#define MOST_CHECKED_MEMBERS 200

/* Each member is where the chain says, and links back to the one before. */
static void
check_chain (const GpssSim *sim, const GpssChain *chain, guint place)
{
  guint32 length = 0, previous = 0;

  for (guint32 slot = chain->head; slot != 0; previous = slot, slot = sim->pool.xacts[slot].next, length++)
    {
      g_assert (sim->pool.xacts[slot].place == place && sim->pool.xacts[slot].previous == previous);
      /* The CEC is in order of priority. */
      g_assert (place != GPSS_PLACE_READY || previous == 0
                || sim->pool.xacts[previous].priority >= sim->pool.xacts[slot].priority);
    }
  g_assert (chain->tail == previous && chain->length == length);
}

/* Every live transaction is in one block and one place, only the mover moves, and nothing is due in the past. */
static void
check_transactions (const GpssSim *sim)
{
  g_autofree guint32 *in_block = g_new0 (guint32, sim->block_count + 1);
  guint32 in_place[GPSS_PLACE_LIST + GPSS_LIST_COUNT] = { 0 };

  for (guint32 slot = 1; slot < sim->pool.used; slot++)
    {
      const GpssXact *xact = gpss_sim_xact (sim, slot);

      in_place[xact->place]++;
      in_block[xact->block] += xact->place != GPSS_PLACE_FREE;
      g_assert ((xact->place == GPSS_PLACE_MOVING) == (slot == sim->mover));
      g_assert (xact->place != GPSS_PLACE_FUTURE || xact->time >= sim->clock);
    }
  for (guint32 number = 1; number <= sim->block_count; number++)
    g_assert (in_block[number] == gpss_counts_read (sim, number));
  g_assert (in_place[GPSS_PLACE_FREE] + sim->pool.live + 1 == sim->pool.used);
  g_assert (in_place[GPSS_PLACE_READY] == sim->chains.ready.length);
  g_assert (in_place[GPSS_PLACE_FUTURE] == gpss_future_count (&sim->chains.future));
  g_assert (in_place[GPSS_PLACE_FOLLOWER] == sim->chains.followers);
}

/* A near event knows where its transaction is bound. */
static void
check_events (const GpssSim *sim)
{
  for (const GpssDue *due = sim->chains.future.next; due != sim->chains.future.near; due--)
    g_assert (gpss_due_block (*due) == sim->pool.xacts[gpss_due_slot (*due)].next_block);
}

static void
check_entity (const GpssSim *sim, const GpssEntity *entity)
{
  g_assert (entity->level.content >= 0 && entity->level.content <= entity->level.maximum);
  g_assert (entity->id.kind != GPSS_ENTITY_FACILITY || entity->owner == 0 || entity->level.content == 1);
  for (guint list = 0; list < GPSS_LIST_COUNT; list++)
    check_chain (sim, &entity->lists[list], GPSS_PLACE_LIST + list);
}

void
gpss_sim_check_invariants (const GpssSim *sim)
{
  if (!GPSS_CHECKED || sim->failure != NULL || sim->pool.used + sim->entities.all->len > MOST_CHECKED_MEMBERS)
    return;
  check_transactions (sim);
  check_events (sim);
  check_chain (sim, &sim->chains.ready, GPSS_PLACE_READY);
  for (guint index = 1; index < sim->entities.all->len; index++)
    check_entity (sim, gpss_sim_entity (sim, index));
}
