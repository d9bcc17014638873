/* The blocks that make, delay and destroy transactions, and the exits that any block can take. */
#pragma once

#include "engine/sim/blocks/facility.h"
#include "engine/sim/core/future.h"

/* The clock stays well short of infinity, so that areas under it are finite. */
#define GPSS_LATEST_TIME 1e200

GPSS_COLD double gpss_flow_fail_time (GpssSim *sim, double time);
double gpss_flow_work_out_time (GpssSim *sim, GpssBlock *block, const GpssXact *xact);
GPSS_COLD guint32 gpss_flow_fail_block (GpssSim *sim, double number);
/* Schedules the first transaction of a GENERATE. */
void gpss_flow_prime (GpssSim *sim, GpssBlock *block);

GpssAttempt gpss_flow_hold_interrupted (GpssSim *sim, GpssBlock *block, GpssXact *xact, double time);
/* Ends every tie of a transaction that is about to be destroyed. */
void gpss_flow_cut_ties (GpssSim *sim, GpssXact *xact);
/* The termination count has reached the next snap, or zero. */
void gpss_flow_count_reached (GpssSim *sim, const GpssBlock *block);
GpssAttempt gpss_handle_priority (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssAttempt gpss_handle_buffer (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssAttempt gpss_handle_displace (GpssSim *sim, GpssBlock *block, GpssXact *xact);

/* The number of a block, or 0 after a failure. */
GPSS_HOT guint32
gpss_check_block (GpssSim *sim, double number)
{
  return GPSS_LIKELY (number >= 1 && number <= sim->block_count) ? (guint32) number
                                                                 : gpss_flow_fail_block (sim, number);
}

GPSS_HOT guint32
gpss_evaluate_block (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  return gpss_check_block (sim, gpss_evaluate_number (sim, node, xact));
}

GPSS_HOT GpssAttempt
gpss_xact_jump (GpssXact *xact, guint32 block)
{
  if (GPSS_UNLIKELY (block == 0))
    return GPSS_ATTEMPT_FAILED;
  xact->next_block = block;
  return GPSS_ATTEMPT_JUMPED;
}

/* Takes the exit that an operand names; one that is left out leads to the next block. */
GPSS_HOT GpssAttempt
gpss_xact_exit (GpssSim *sim, const GpssNode *exit, GpssXact *xact)
{
  return exit != NULL ? gpss_xact_jump (xact, gpss_evaluate_block (sim, exit, xact)) : gpss_sim_go_on (sim);
}

/* The block that operand B or C names, or the next if it is left out; 0 after a failure. */
GPSS_HOT guint32
gpss_block_find_exit (GpssSim *sim, const GpssBlock *block, guint which, const GpssXact *xact)
{
  return GPSS_LIKELY (block->exits[which] != 0)
             ? block->exits[which]
             : gpss_check_block (sim, gpss_block_read_number (sim, block, B + which, xact));
}

/* Takes the first or the second of a block's exits. */
GPSS_HOT GpssAttempt
gpss_block_exit (GpssSim *sim, GpssBlock *block, guint which, GpssXact *xact, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, block->exits[which] != 0);
  /* Under EXECUTE the jump is not this block's own. */
  if (mode == GPSS_MODE_ANY)
    return block->exits[which] != 0 ? gpss_xact_jump (xact, block->exits[which])
                                    : gpss_xact_exit (sim, block->action->operands[B + which], xact);
  xact->next_block = block->exits[which];
  block->jumps[which]++;
  return GPSS_ATTEMPT_EXITED;
}

/* Gives 0 after a failure. */
GPSS_HOT double
gpss_check_time (GpssSim *sim, double time, GpssMode mode)
{
  if (GPSS_UNLIKELY (!(time >= 0 && time < GPSS_LATEST_TIME) || sim->failure != NULL))
    return gpss_flow_fail_time (sim, time);
  return gpss_sim_counts_whole (sim, mode) ? gpss_truncate (time) : time;
}

/* `width` is twice the spread. */
GPSS_HOT double
gpss_draw_spread (GpssSim *sim, double least, double width, GpssMode mode)
{
  /* GPSS World draws even for a spread of 0. */
  if (!gpss_sim_scans (sim, mode))
    {
      const double uniform = gpss_random_world_uniform (&sim->first_stream.random);

      gpss_random_world_foresee_after (&sim->first_stream.random, GPSS_SITE_OF_BLOCKS);
      return least + width * uniform;
    }
  if (mode == GPSS_MODE_ANY && width == 0)
    return least;
  if (mode == GPSS_MODE_ANY && gpss_sim_counts_whole (sim, mode) && fabs (width) < 0x1p53)
    return least + gpss_random_h_whole (&sim->first_stream.random, width + 1);
  return least + width * gpss_random_h_uniform (&sim->first_stream.random);
}

/* Operands A and B of GENERATE and ADVANCE. Gives 0 after a failure. */
GPSS_HOT double
gpss_draw_time (GpssSim *sim, GpssBlock *block, const GpssXact *xact, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, block->draws_used >= block->action->draw_count);
  if (mode != GPSS_MODE_SCAN && GPSS_LIKELY (block->time_rule == GPSS_TIME_PLAIN_EXPONENTIAL))
    return block->width * gpss_random_world_exponential (&sim->first_stream.random);
  if (mode != GPSS_MODE_HANDOVER && GPSS_LIKELY (block->time_rule == GPSS_TIME_WHOLE_SPREAD))
    return block->least + gpss_random_h_few (&sim->first_stream.random, block->choices);
  if (GPSS_LIKELY (block->time_rule == GPSS_TIME_SPREAD))
    return gpss_draw_spread (sim, block->least, block->width, mode);
  if (mode != GPSS_MODE_SCAN && block->time_rule == GPSS_TIME_EXPONENTIAL)
    return block->least + block->width * gpss_random_world_exponential (block->stream);
  if (block->time_rule == GPSS_TIME_TERM)
    return gpss_check_time (sim, gpss_term_read_number (sim, block->terms[A]), mode);
  if (block->time_rule == GPSS_TIME_PRODUCT)
    {
      const double mean = gpss_term_read_number (sim, block->terms[A]);

      return gpss_check_time (sim, mean * gpss_term_read_number (sim, block->terms[B]), mode);
    }
  return block->time_rule == GPSS_TIME_FIXED ? block->least : gpss_flow_work_out_time (sim, block, xact);
}

/* For `time` in `block`, after which it will be bound for `next`. */
GPSS_HOT void
gpss_xact_delay (GpssSim *sim, GpssXact *xact, guint32 block, guint32 next, double time, GpssMode mode)
{
  const guint32 slot = mode != GPSS_MODE_ANY ? sim->mover : gpss_sim_slot (sim, xact);

  gpss_future_insert (sim, xact, gpss_due_new (sim->clock + time, slot, next));
  GPSS_TELL_IN (mode, sim, DELAYED, xact, .block = block, .value = xact->time);
}

/* Makes the next transaction of a GENERATE, due after `time`. May move every transaction in memory. */
GPSS_HOT void
gpss_flow_schedule (GpssSim *sim, GpssBlock *block, double time, GpssMode mode)
{
  const gint32 priority = mode != GPSS_MODE_ANY || block->units >= 0
                              ? (gint32) block->units
                              : gpss_number_to_priority (gpss_evaluate_number (sim, block->action->operands[E], NULL));
  GpssXact *xact = GPSS_LIKELY (sim->failure == NULL) ? gpss_xact_new (sim, priority, mode) : NULL;

  if (GPSS_UNLIKELY (xact == NULL))
    return;
  if (mode == GPSS_MODE_ANY)
    block->generated++;
  xact->next_block = block->number;
  xact->mark = sim->clock + time;
  if (GPSS_LIKELY (time > 0))
    gpss_future_insert (sim, xact, gpss_due_new (xact->mark, gpss_sim_slot (sim, xact), block->number));
  else
    gpss_ready_add (sim, xact, mode);
  GPSS_TELL_IN (mode, sim, SCHEDULED, xact, .other = gpss_sim_mover_number (sim), .block = block->number,
                .next = block->number, .value = xact->mark);
}

GPSS_HOT gboolean
gpss_flow_may_generate (GpssSim *sim, const GpssBlock *block)
{
  const GpssNode *limit = block->action->operands[D];

  return limit == NULL || (double) block->generated + 1 <= gpss_evaluate_number (sim, limit, NULL);
}

/* The scan draws one more interval after the last arrival that a limit allows. */
GPSS_HOT void
gpss_flow_schedule_next (GpssSim *sim, GpssBlock *block, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, block->units >= 0 && block->action->operands[D] == NULL);

  const gboolean wanted = mode != GPSS_MODE_ANY || gpss_flow_may_generate (sim, block);
  const double time = wanted || gpss_sim_scans (sim, mode) ? gpss_draw_time (sim, block, NULL, mode) : 0;

  if (wanted)
    gpss_flow_schedule (sim, block, time, mode);
}

/* GPSS World schedules the successor as a transaction enters. The scan does so as it leaves, which is the same moment
 * unless the next block can refuse. */
GPSS_HOT GpssAttempt
gpss_handle_generate (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  if (GPSS_UNLIKELY (xact->block != 0))
    return gpss_sim_fail (sim, "enters-generate",
                          _ ("Transaction %u has run into a GENERATE, which only makes transactions. Is a TERMINATE or "
                             "a TRANSFER missing?"),
                          xact->number);
  if (mode == GPSS_MODE_ANY && block->action->operands[D] != NULL)
    block->is_spent = (double) block->generated + 1 > gpss_node_read_steady (sim, block->action->operands[D]);
  if (gpss_sim_scans (sim, mode) && GPSS_UNLIKELY (block[1].action->may_refuse))
    {
      xact->flags |= GPSS_XACT_OWES_SUCCESSOR;
      gpss_sim_break_loop (sim);
    }
  else
    gpss_flow_schedule_next (sim, block, mode);
  return GPSS_ATTEMPT_NEXT;
}

GPSS_HOT GpssAttempt
gpss_handle_advance (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  const double time = gpss_draw_time (sim, block, xact, mode);

  if (GPSS_UNLIKELY (time <= 0))
    return gpss_sim_go_on (sim);
  if (GPSS_UNLIKELY (xact->flags & GPSS_XACT_INTERRUPTED))
    return gpss_flow_hold_interrupted (sim, block, xact, time);
  if (gpss_sim_scans (sim, mode))
    xact->flags &= ~GPSS_XACT_DELAYED;
  /* Under EXECUTE it goes on from that block. */
  gpss_xact_delay (sim, xact, block->number, mode != GPSS_MODE_ANY ? block->following : xact->next_block + 1, time,
                   mode);
  return GPSS_ATTEMPT_STOPPED;
}

GPSS_HOT GpssAttempt
gpss_xact_destroy (GpssSim *sim, GpssXact *xact)
{
  if (GPSS_UNLIKELY (xact->owned != 0) && !gpss_facility_abandon (sim, xact))
    return GPSS_ATTEMPT_FAILED;
  if (GPSS_UNLIKELY (xact->notes != 0))
    gpss_flow_cut_ties (sim, xact);
  gpss_xact_free (sim, xact);
  return GPSS_ATTEMPT_GONE;
}

GPSS_HOT GpssAttempt
gpss_handle_terminate (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  const gint64 count = gpss_block_units (sim, block, A, xact, mode);

  if (GPSS_UNLIKELY (count < 0))
    return gpss_sim_fail (sim, "negative-count",
                          _ ("TERMINATE cannot raise the termination count, and its operand is %g."), (double) count);
  block->transit += sim->clock - xact->mark;
  if ((mode == GPSS_MODE_ANY && sim->failure != NULL) || gpss_xact_destroy (sim, xact) == GPSS_ATTEMPT_FAILED)
    return GPSS_ATTEMPT_FAILED;
  sim->control.termination_count -= count;
  GPSS_TELL_IN (mode, sim, TERMINATED, xact, .block = block->number, .value = (double) sim->control.termination_count);
  if (GPSS_UNLIKELY (sim->control.termination_count <= sim->control.next_snap))
    gpss_flow_count_reached (sim, block);
  return GPSS_ATTEMPT_GONE;
}
