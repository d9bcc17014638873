/* The blocks that choose a transaction's way: TEST, GATE, LOOP and the modes of TRANSFER. */
#pragma once

#include "engine/sim/blocks/flow.h"

GpssAttempt gpss_handle_transfer (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssAttempt gpss_handle_loop (GpssSim *sim, GpssBlock *block, GpssXact *xact);
/* Counts the mover into a block that it must try again. */
void gpss_flow_wait_inside (GpssSim *sim, GpssBlock *block, GpssXact *xact);
void gpss_flow_note_diversion (GpssSim *sim, GpssBlock *block, const GpssXact *xact);
/* For a TEST that has refused without reading an entity. FALSE after a failure. */
gboolean gpss_test_await_clock (GpssSim *sim, GpssBlock *block);
/* Makes the mover wait for the condition of a GATE. */
GpssAttempt gpss_gate_refuse (GpssSim *sim, const GpssBlock *block, GpssXact *xact, GpssEntity *entity);

/* The whole thousandths in a share. The allowance is for one that rounding has left a hair short of them. */
static inline guint32
gpss_share_to_threshold (double share)
{
  return (guint32) (1000 * share + 1e-9);
}

/* GPSS World draws one of a thousand values. One of them is split, if the share has a part of a thousandth. */
GPSS_HOT gboolean
gpss_draw_chance (GpssSim *sim, double share, guint32 threshold, GpssMode mode)
{
  if (gpss_sim_scans (sim, mode))
    return gpss_random_h_uniform (&sim->first_stream.random) < share;

  const guint32 draw = gpss_random_world_below (&sim->first_stream.random, 1000);
  gpss_random_world_foresee_after (&sim->first_stream.random, GPSS_SITE_OF_BLOCKS);
  if (GPSS_UNLIKELY (draw == threshold))
    return gpss_random_aside (&sim->first_stream.random) < 1000 * share - threshold - 1e-9;
  return draw < threshold;
}

GPSS_HOT GpssAttempt
gpss_handle_jump (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  return gpss_block_exit (sim, block, 0, xact, mode);
}

/* TRANSFER with a constant share. */
GPSS_HOT GpssAttempt
gpss_handle_chance (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, block->action->share >= 0);
  return gpss_block_exit (sim, block, gpss_draw_chance (sim, block->action->share, block->threshold, mode), xact, mode);
}

static inline gboolean
gpss_transfer_is_jump (const GpssAction *transfer)
{
  return transfer->operands[A] == NULL && transfer->words[A] == GPSS_WORD_NONE;
}

GPSS_HOT gboolean
gpss_test_holds (GpssSim *sim, const GpssBlock *test, const GpssXact *xact, GpssMode mode)
{
  const GpssValue left = gpss_block_read (sim, test, A, xact, mode);
  const GpssValue right = gpss_block_read (sim, test, B, xact, mode);

  return gpss_values_accepted (sim, test->accepted, left, right);
}

GPSS_HOT GpssAttempt
gpss_handle_test (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  GPSS_ASSERT (block->action->operands[C] != NULL);
  if (gpss_test_holds (sim, block, xact, mode) || GPSS_UNLIKELY (sim->failure != NULL))
    return gpss_sim_go_on (sim);
  if (GPSS_UNLIKELY (block->action->tests_fullness))
    gpss_flow_note_diversion (sim, block, xact);
  return gpss_block_exit (sim, block, 1, xact, mode);
}

GPSS_HOT void
gpss_sim_start_recording (GpssSim *sim)
{
  sim->evaluation.reads->len = 0;
  sim->evaluation.recording = TRUE;
}

GPSS_HOT GpssAttempt
gpss_handle_test_or_wait (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  gpss_sim_start_recording (sim);
  const gboolean holds = gpss_test_holds (sim, block, xact, mode);
  sim->evaluation.recording = FALSE;
  if (holds)
    gpss_xact_admit (sim, xact);
  if (holds || sim->failure != NULL
      || (GPSS_UNLIKELY (sim->evaluation.reads->len == 0) && !gpss_sim_scans (sim, mode)
          && !gpss_test_await_clock (sim, block)))
    return gpss_sim_go_on (sim);
  return gpss_xact_retry (sim, block, xact);
}

GPSS_HOT GpssAttempt
gpss_handle_gate (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  const GpssAction *action = block->action;
  GpssEntity *entity = gpss_block_entity (sim, block, xact);

  if (entity == NULL
      || (entity->id.kind == GPSS_ENTITY_STORAGE && !gpss_sim_scans (sim, mode)
          && !gpss_entity_check_defined (sim, entity)))
    return GPSS_ATTEMPT_FAILED;
  if (gpss_entity_meets (sim, entity, action->condition, xact))
    {
      gpss_xact_admit (sim, xact);
      return GPSS_ATTEMPT_NEXT;
    }
  if (action->operands[B] != NULL)
    {
      if (action->condition == GPSS_CONDITION_NU || action->condition == GPSS_CONDITION_SNF
          || action->condition == GPSS_CONDITION_SE)
        gpss_entity_turn_away (sim, entity, block, xact);
      return gpss_block_exit (sim, block, 0, xact, mode);
    }
  return gpss_gate_refuse (sim, block, xact, entity);
}
