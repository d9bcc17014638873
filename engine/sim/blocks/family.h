/* Assembly sets: making copies of a transaction, and bringing relatives together again. */
#pragma once

#include "engine/sim/blocks/data.h"
#include "engine/sim/blocks/flow.h"
#include "engine/sim/core/jumps.h"
#include "engine/sim/core/meeting.h"

/* Classic numbers are reused while relatives live on, so its families are numbered apart, above any transaction. */
#define GPSS_FIRST_CLASSIC_FAMILY (1U << 31)

GpssAttempt gpss_handle_gather (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssAttempt gpss_handle_adopt (GpssSim *sim, GpssBlock *block, GpssXact *xact);

GPSS_HOT GpssAttempt
gpss_family_wait (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMeeting *meeting, GpssMode mode)
{
  gpss_chain_append (sim, &meeting->chain, xact, sim->mover);
  block->meeting++;
  xact->place = GPSS_PLACE_MATCH;
  xact->holder = block->number;
  GPSS_TELL_IN (mode, sim, HELD, xact, .block = block->number, .chain = GPSS_CHAIN_MATCH,
                .value = (double) meeting->missing);
  return GPSS_ATTEMPT_STOPPED;
}

/* A preempted transaction stays in the block where it met its relatives until its last claim has ended. */
GPSS_HOT gboolean
gpss_family_hold_if_interrupted (GpssSim *sim, GpssXact *xact, guint32 block, GpssMode mode)
{
  if (GPSS_LIKELY (!(xact->flags & GPSS_XACT_INTERRUPTED)))
    return FALSE;
  xact->place = GPSS_PLACE_INTERRUPTED;
  xact->holder = 0;
  xact->time = -1;
  GPSS_TELL_IN (mode, sim, HELD, xact, .block = block, .chain = GPSS_CHAIN_INTERRUPT);
  return TRUE;
}

GPSS_HOT void
gpss_family_release_first (GpssSim *sim, guint32 *link, GpssMode mode)
{
  GpssXact *waiter = gpss_sim_xact (sim, sim->meetings.all[*link].chain.head);
  const guint32 block = waiter->holder;

  gpss_meeting_leave (sim, link, waiter);
  waiter->holder = 0;
  if (!gpss_family_hold_if_interrupted (sim, waiter, waiter->block, mode))
    gpss_xact_send (sim, waiter, waiter->next_block, GPSS_CHAIN_MATCH, NULL, mode);
  gpss_block_changed (sim, block);
}

/* The first of a family opens the meeting, unless it is all that is needed. */
GPSS_HOT GpssAttempt
gpss_family_open_meeting (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  const gint64 count = gpss_block_units (sim, block, A, xact, mode);

  if (count < 1)
    return gpss_sim_fail (sim, "bad-count",
                          _ ("The number of relatives to wait for must be at least 1, and here it is %g."),
                          (double) count);
  return count > 1 ? gpss_family_wait (sim, block, xact, gpss_meeting_open (sim, block->number, xact, count - 1), mode)
                   : GPSS_ATTEMPT_NEXT;
}

GPSS_HOT GpssAttempt
gpss_handle_assemble (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  guint32 *link = gpss_meeting_find (sim, block->number, xact);
  GpssMeeting *meeting = &sim->meetings.all[*link];

  if (*link == 0)
    return gpss_family_open_meeting (sim, block, xact, mode);
  if (gpss_xact_destroy (sim, xact) == GPSS_ATTEMPT_FAILED)
    return GPSS_ATTEMPT_FAILED;
  GPSS_TELL_IN (mode, sim, TERMINATED, xact, .block = block->number, .value = (double) sim->control.termination_count);
  if (--meeting->missing == 0)
    {
      gpss_family_release_first (sim, link, mode);
      gpss_sim_set_flag (sim, block, xact, mode);
    }
  return GPSS_ATTEMPT_GONE;
}

GPSS_HOT GpssAttempt
gpss_handle_match (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, block->entity != NULL && sim->blocks[block->entity->id.number].verb == GPSS_VERB_MATCH);

  const GpssEntity *other = mode != GPSS_MODE_ANY ? block->entity : gpss_block_entity (sim, block, xact);
  if (mode == GPSS_MODE_ANY && other == NULL)
    return GPSS_ATTEMPT_FAILED;
  if (mode == GPSS_MODE_ANY && sim->blocks[other->id.number].verb != GPSS_VERB_MATCH)
    return gpss_sim_fail (sim, "bad-match", _ ("MATCH must name another MATCH block, and block %d is not one."),
                          other->id.number);

  guint32 *link = gpss_meeting_find (sim, (guint32) other->id.number, xact);
  if (*link == 0)
    {
      const guint32 own = *gpss_meeting_find (sim, block->number, xact);

      return gpss_family_wait (
          sim, block, xact, own != 0 ? &sim->meetings.all[own] : gpss_meeting_open (sim, block->number, xact, 1), mode);
    }
  gpss_family_release_first (sim, link, mode);
  gpss_sim_set_flag (sim, block, xact, mode);
  return gpss_family_hold_if_interrupted (sim, xact, block->number, mode) ? GPSS_ATTEMPT_STOPPED : GPSS_ATTEMPT_NEXT;
}

GPSS_HOT void
gpss_family_make_copy (GpssSim *sim, GpssBlock *block, const GpssEntity *serial, double number, GpssMode mode)
{
  GpssXact *copy = gpss_xact_new (sim, sim->pool.xacts[sim->mover].priority, mode);

  if (GPSS_UNLIKELY (copy == NULL))
    return;

  const GpssXact *parent = gpss_sim_xact (sim, sim->mover);
  const GpssNode *exit = block->action->operands[B];
  for (guint32 column = 0; column < sim->pool.parameter_columns; column++)
    gpss_xact_parameters (sim, copy)[column] = gpss_xact_parameters (sim, parent)[column];
  gpss_xact_set_family (sim, copy, gpss_xact_get_family (sim, parent));
  copy->mark = parent->mark;
  copy->flags |= parent->flags & GPSS_XACT_TRACED;
  copy->block = block->number;
  gpss_counts_add (sim, block->number, 1);
  /* The IBM dialects count the copies as entries; GPSS World counts only the parent. */
  block->entries += gpss_sim_scans (sim, mode) != FALSE;
  if (serial != NULL)
    gpss_store_parameter (sim, serial, copy, number);
  copy->next_block =
      mode != GPSS_MODE_ANY || block->exits[0] != 0 ? block->exits[0] : gpss_evaluate_block (sim, exit, copy);
  if (copy->next_block != 0)
    gpss_block_count_jump (sim, block, copy->next_block);
  gpss_ready_add (sim, copy, mode);
  GPSS_TELL_IN (mode, sim, COPIED, copy, .other = parent->number, .block = block->number, .next = copy->next_block);
}

/* May move every transaction in memory. */
GPSS_HOT GpssAttempt
gpss_handle_split (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, block->exits[0] != 0 && block->action->operands[C] == NULL);

  const GpssAction *action = block->action;
  const gint64 count = gpss_block_units (sim, block, A, xact, mode);
  const GpssEntity *serial = mode == GPSS_MODE_ANY && action->operands[C] != NULL
                                 ? gpss_entity_resolve (sim, action->operands[C], xact)
                                 : NULL;
  const double number =
      serial != NULL ? gpss_combine (sim, gpss_xact_parameters (sim, xact)[serial->column], '+', 1) : 0;

  if (count < 0)
    return gpss_sim_fail (sim, "negative-count", _ ("The number of copies cannot be negative, and here it is %g."),
                          (double) count);
  if (gpss_sim_scans (sim, mode) && gpss_dialect_spec (sim->dialect)->passive_buffer
      && !(xact->flags & GPSS_XACT_IN_FAMILY))
    gpss_xact_set_family (sim, xact, GPSS_FIRST_CLASSIC_FAMILY | sim->pool.classic_families++);
  gpss_store_parameter (sim, serial, xact, number);
  for (gint64 made = 1; made <= count && sim->failure == NULL; made++)
    gpss_family_make_copy (sim, block, serial, number + (double) made, mode);
  return gpss_sim_go_on (sim);
}
