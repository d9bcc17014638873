/* The current events chain, and how refused transactions wait and are woken under either scheduler. */
#pragma once

#include "engine/sim/core/entity.h"
#include "engine/sim/core/xact.h"

#define GPSS_LONG_LINE 4096

/* Lets those that wait for an entity know that it has changed. */
void gpss_entity_notify (GpssSim *sim, GpssEntity *entity);
/* From now on, entering the block and leaving it take care. */
void gpss_block_watch (GpssSim *sim, GpssBlock *block);
/* Wakes those whose TEST reads a block's counts. */
void gpss_block_notify (GpssSim *sim, guint32 number);
/* Under the scan scheduler: wakes the first of each list that could now go on. */
void gpss_scan_wake (GpssSim *sim, GpssEntity *entity);
/* The list on which a GATE waits under that scheduler, or 0 if it is tried on every scan. */
guint gpss_gate_find_list (const GpssEntity *entity, GpssCondition condition);
/* Refuses until something in `sim->evaluation.reads` changes; under the scan scheduler, until the next pass. */
GpssAttempt gpss_xact_retry (GpssSim *sim, const GpssBlock *block, GpssXact *xact);
void gpss_xact_end_retries (GpssSim *sim, GpssXact *xact);
/* Remembers that a transaction went elsewhere because of the entity, to count a tie if it is freed at this instant. */
void gpss_entity_turn_away (GpssSim *sim, GpssEntity *entity, const GpssBlock *block, const GpssXact *xact);
/* Takes a transaction other than the mover off its chain. Returns the time that it had left to wait, or 0. */
double gpss_xact_detach (GpssSim *sim, GpssXact *xact);
/* Detaches it and sends it to a block. Under GPSS World's rules, one that is on the CEC keeps its place there. */
void gpss_xact_redirect (GpssSim *sim, GpssXact *xact, guint32 block, const GpssEntity *entity);
void gpss_xact_set_priority (GpssSim *sim, GpssXact *xact, gint32 priority);
GpssChainKind gpss_xact_get_chain (const GpssSim *sim, const GpssXact *xact);
void gpss_xact_print_trace (GpssSim *sim, const GpssBlock *block, const GpssXact *xact);
void gpss_xact_finish_handover (GpssSim *sim, const GpssEntity *entity, GpssXact *winner, guint32 from);

GPSS_HOT void
gpss_entity_changed (GpssSim *sim, GpssEntity *entity)
{
  if (GPSS_UNLIKELY (entity->watched))
    gpss_entity_notify (sim, entity);
}

/* None is while the counts are deferred, which is quicker to see. */
GPSS_HOT gboolean
gpss_block_is_watched (const GpssSim *sim, guint32 number)
{
  return GPSS_UNLIKELY (!sim->loop.defers_counts) && GPSS_UNLIKELY (sim->blocks[number].watched);
}

GPSS_HOT void
gpss_block_changed (GpssSim *sim, guint32 number)
{
  if (gpss_block_is_watched (sim, number))
    gpss_block_notify (sim, number);
}

GPSS_HOT void
gpss_ready_join (GpssSim *sim, GpssXact *xact, gboolean newest, GpssMode mode)
{
  xact->place = GPSS_PLACE_READY;
  gpss_chain_insert (sim, &sim->chains.ready, xact, gpss_sim_slot (sim, xact), newest);
  if (!gpss_sim_scans (sim, mode) && GPSS_UNLIKELY (xact->priority > sim->pool.xacts[sim->mover].priority))
    gpss_sim_break_loop (sim);
}

/* In the place that its priority and ticket give it. */
GPSS_HOT void
gpss_ready_insert (GpssSim *sim, GpssXact *xact)
{
  gpss_ready_join (sim, xact, FALSE, GPSS_MODE_ANY);
}

/* Behind its equals. */
GPSS_HOT void
gpss_ready_add (GpssSim *sim, GpssXact *xact, GpssMode mode)
{
  xact->ticket = ++sim->chains.tickets;
  gpss_ready_join (sim, xact, TRUE, mode);
}

static inline void
gpss_ready_remove (GpssSim *sim, const GpssXact *xact)
{
  if (sim->chains.passed == gpss_sim_slot (sim, xact))
    sim->chains.passed = xact->previous;
  gpss_chain_remove (sim, &sim->chains.ready, xact);
}

GPSS_HOT void
gpss_xact_aim (GpssSim *sim, GpssXact *xact, guint32 block, GpssChainKind from, const GpssEntity *entity, GpssMode mode)
{
  xact->next_block = block;
  GPSS_TELL_IN (mode, sim, WOKEN, xact, .other = gpss_sim_mover_number (sim), .block = xact->block, .next = block,
                .chain = from, .entity = entity != NULL ? entity->id : (GpssEntityId){ 0 });
}

/* Puts a detached transaction on the CEC, bound for a block. */
GPSS_HOT void
gpss_xact_send (GpssSim *sim, GpssXact *xact, guint32 block, GpssChainKind from, const GpssEntity *entity,
                GpssMode mode)
{
  gpss_ready_add (sim, xact, mode);
  gpss_xact_aim (sim, xact, block, from, entity, mode);
}

/* For a block that may call gpss_xact_retry(), when it lets the mover in. */
GPSS_HOT void
gpss_xact_admit (GpssSim *sim, GpssXact *xact)
{
  if (xact->flags & GPSS_XACT_RETRYING)
    gpss_xact_end_retries (sim, xact);
}

/* Makes up for the entry that is about to be counted a second time, if it has waited inside the block. */
static inline void
gpss_xact_end_wait_inside (GpssBlock *block, GpssXact *xact)
{
  block->entries -= (xact->flags & GPSS_XACT_IN_TRANSFER) && block->entries > 0;
  xact->flags &= ~GPSS_XACT_IN_TRANSFER;
}

GPSS_HOT void
gpss_user_chain_remove (GpssSim *sim, GpssEntity *chain, GpssXact *member)
{
  gpss_chain_remove (sim, &chain->lists[GPSS_LIST_DELAY], member);
  gpss_level_lower (&chain->level, sim->clock, 1);
  gpss_entity_changed (sim, chain);
  member->holder = 0;
}

/* Those at the front of a long line have long since left the processor's cache. So each member notes who joined a few
 * places behind it, and that one is sent for as it leaves. This only saves time: a wrong hint does no harm. */
GPSS_HOT void
gpss_line_note_arrival (GpssSim *sim, GpssEntity *entity, const GpssChain *line, const GpssXact *xact)
{
  if (GPSS_LIKELY (line->length < GPSS_LONG_LINE))
    return;

  guint32 *earlier = &entity->last_arrivals[entity->arrivals++ % G_N_ELEMENTS (entity->last_arrivals)];
  sim->caches.prefetches[*earlier] = gpss_sim_slot (sim, xact);
  *earlier = gpss_sim_slot (sim, xact);
}

GPSS_HOT void
gpss_line_remove (GpssSim *sim, GpssChain *line, const GpssXact *waiter)
{
  if (GPSS_UNLIKELY (line->length >= GPSS_LONG_LINE))
    {
      const guint32 behind = sim->caches.prefetches[gpss_sim_slot (sim, waiter)];

      __builtin_prefetch (&sim->pool.xacts[behind], 1);
      __builtin_prefetch (&sim->caches.prefetches[behind]);
    }
  gpss_chain_remove (sim, line, waiter);
}

/* Refuses, and puts the mover on one of the entity's lists. Under the scan scheduler it keeps its ticket, and
 * with it its place on the CEC. */
GPSS_HOT GpssAttempt
gpss_xact_wait (GpssSim *sim, const GpssBlock *block, GpssXact *xact, GpssEntity *entity, guint list, GpssMode mode)
{
  GpssChain *chain = &entity->lists[list];

  if (!gpss_sim_scans (sim, mode))
    xact->ticket = ++sim->chains.tickets;
  xact->place = GPSS_PLACE_LIST + list;
  xact->holder = entity->index;
  xact->flags |= GPSS_XACT_DELAYED;
  if (list == GPSS_LIST_PENDING && !gpss_sim_scans (sim, mode))
    gpss_chain_append (sim, chain, xact, sim->mover);
  else
    gpss_chain_insert (sim, chain, xact, sim->mover, !gpss_sim_scans (sim, mode));
  gpss_line_note_arrival (sim, entity, chain, xact);
  if (list != GPSS_LIST_DELAY)
    entity->watched = TRUE;
  GPSS_TELL_IN (mode, sim, REFUSED, xact, .block = block->number, .from = xact->block, .entity = entity->id,
                .chain = gpss_xact_get_chain (sim, xact));
  return GPSS_ATTEMPT_REFUSED;
}

/* Under the scan scheduler: lets the scan try a waiting transaction again. */
GPSS_HOT void
gpss_scan_unblock (GpssSim *sim, GpssChain *list, GpssXact *waiter)
{
  gpss_line_remove (sim, list, waiter);
  /* After such a SEIZE has been tried the facility is busy either way, so there is nobody more to wake. */
  if (GPSS_UNLIKELY (!sim->blocks[waiter->next_block].seizes_one || sim->chains.moves_waiters))
    waiter->flags |= GPSS_XACT_HERALD;
  gpss_ready_join (sim, waiter, FALSE, GPSS_MODE_SCAN);
}

/* Under the handover scheduler: counts a waiting transaction into the block that refused it, and makes it ready. */
GPSS_HOT void
gpss_xact_hand_over (GpssSim *sim, GpssEntity *entity, GpssChain *list, GpssXact *winner, GpssMode mode)
{
  const guint32 from = winner->block;
  GpssBlock *block = &sim->blocks[winner->next_block];

  gpss_line_remove (sim, list, winner);
  block->entries++;
  /* Not read from the block: its move is about to wait for this. */
  winner->block = winner->next_block++;
  winner->ticket = ++sim->chains.tickets;
  gpss_ready_join (sim, winner, TRUE, GPSS_MODE_HANDOVER);
  if (GPSS_LIKELY (sim->loop.defers_counts && !(winner->flags & GPSS_XACT_TRACED)
                   && !(mode == GPSS_MODE_ANY && sim->loop.careful)))
    return;
  gpss_counts_add (sim, from, -1);
  gpss_counts_add (sim, winner->block, 1);
  if (GPSS_UNLIKELY (sim->loop.careful || (winner->flags & GPSS_XACT_TRACED)) || gpss_block_is_watched (sim, from)
      || gpss_block_is_watched (sim, winner->block))
    gpss_xact_finish_handover (sim, entity, winner, from);
}
