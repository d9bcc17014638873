/* The modes of TRANSFER, LOOP, and how a TEST or a GATE makes a transaction wait. */
#include "engine/sim/blocks/routing.h"

#include "engine/sim/blocks/data.h"
#include "engine/sim/chains/admission.h"
#include "engine/sim/core/entity.h"
#include "engine/sim/evaluation/reads.h"

/* A TEST that has read no entity is on no retry chain. If it goes by the time it waits on its own block's, which the
 * clock wakes. Otherwise nothing would ever try it again, and GPSS World stops the run. */
gboolean
gpss_test_await_clock (GpssSim *sim, GpssBlock *block)
{
  if (!gpss_test_reads_clock (sim, block->action))
    {
      gpss_sim_fail (sim, "never-retried",
                     _ ("This TEST would never be tried again: only a change in an entity or in the clock wakes a "
                        "transaction, and not one in a named value, a parameter or TG1. Keep the value in a savevalue, "
                        "or give the TEST an exit."));
      return FALSE;
    }

  GpssEntity *own = gpss_entity_obtain (sim, GPSS_ENTITY_BLOCK, GPSS_WIDTH_DEFAULT, block->number);
  if (own != NULL)
    g_ptr_array_add (sim->evaluation.reads, own);
  sim->chains.awaits_clock = block->awaits_clock = TRUE;
  sim->loop.alarm.time = GPSS_ALWAYS_ALARMED;
  return own != NULL;
}

/* A TEST of how full something is turns transactions away from it, just as a GATE does. */
void
gpss_flow_note_diversion (GpssSim *sim, GpssBlock *block, const GpssXact *xact)
{
  for (guint operand = A; operand <= B; operand++)
    {
      const GpssNode *node = block->action->operands[operand];
      GpssEntity *entity = gpss_node_reads_fullness (node) ? sim->caches.bindings[node->children[0]->binding] : NULL;

      if (entity != NULL)
        gpss_entity_turn_away (sim, entity, block, xact);
    }
}

GpssAttempt
gpss_gate_refuse (GpssSim *sim, const GpssBlock *block, GpssXact *xact, GpssEntity *entity)
{
  const guint list = sim->scans ? gpss_gate_find_list (entity, block->action->condition) : 0;

  if (list != 0)
    return gpss_xact_wait (sim, block, xact, entity, list, GPSS_MODE_ANY);
  gpss_sim_start_recording (sim);
  gpss_sim_note_read (sim, entity);
  sim->evaluation.recording = FALSE;
  return gpss_xact_retry (sim, block, xact);
}

/* Whether a block would take the transaction now. What the answer depends on is recorded. */
GPSS_HOT gboolean
admits (GpssSim *sim, GpssBlock *block, const GpssXact *xact)
{
  const GpssAction *action = block->action;

  if (!action->may_refuse || block->verb == GPSS_VERB_EXECUTE)
    return TRUE;
  if (block->verb == GPSS_VERB_TEST)
    return gpss_test_holds (sim, block, xact, GPSS_MODE_ANY);

  GpssEntity *entity = gpss_block_entity (sim, block, xact);
  if (entity == NULL)
    return TRUE;
  gpss_sim_note_read (sim, entity);
  if (block->verb == GPSS_VERB_GATE)
    return gpss_entity_meets (sim, entity, action->condition, xact);
  if (entity->id.kind == GPSS_ENTITY_STORAGE)
    return gpss_storage_admits (entity, gpss_block_units (sim, block, B, xact, GPSS_MODE_ANY));
  return gpss_facility_admits (sim, entity, xact, gpss_facility_list_for (action));
}

/* The first of the exits of BOTH or ALL that would take the transaction, or 0. */
static guint32
find_open_exit (GpssSim *sim, const GpssBlock *block, const GpssXact *xact, gint64 *first)
{
  *first = gpss_block_find_exit (sim, block, 0, xact);

  const gboolean both = block->action->words[A] == GPSS_WORD_BOTH;
  const gint64 last = both || block->action->operands[C] != NULL ? gpss_block_find_exit (sim, block, 1, xact) : *first;
  const gint64 step = both ? last - *first : gpss_block_units (sim, block, D, xact, GPSS_MODE_ANY);
  if (!both && (step < 1 || last < *first))
    gpss_sim_fail (sim, "bad-transfer",
                   _ ("TRANSFER ALL needs a step of at least 1, and its last exit may not come before its first."));

  for (gint64 exit = *first; sim->failure == NULL; exit += step)
    {
      if (admits (sim, &sim->blocks[exit], xact))
        return (guint32) exit;
      if (both ? exit == last : exit + step > last)
        break;
    }
  return 0;
}

void
gpss_flow_wait_inside (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const guint32 from = xact->block;

  block->entries++;
  xact->block = block->number;
  xact->flags |= GPSS_XACT_IN_TRANSFER;
  GPSS_TELL (sim, ENTERED, xact, .block = block->number, .from = from, .next = block->number);
  gpss_block_changed (sim, from);
  gpss_block_changed (sim, block->number);
}

/* If no exit is open, the transaction waits inside the TRANSFER, and is not counted in again when it next tries. */
static GpssAttempt
transfer_where_admitted (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const gboolean inside = (xact->flags & GPSS_XACT_IN_TRANSFER) != 0;
  gint64 first;

  gpss_sim_start_recording (sim);
  const guint32 exit = find_open_exit (sim, block, xact, &first);
  sim->evaluation.recording = FALSE;
  if (sim->failure != NULL)
    return GPSS_ATTEMPT_FAILED;
  if (exit == 0)
    {
      if (!inside)
        gpss_flow_wait_inside (sim, block, xact);
      return gpss_xact_retry (sim, block, xact);
    }
  gpss_xact_end_wait_inside (block, xact);
  gpss_xact_admit (sim, xact);
  if (exit != first && sim->evaluation.reads->len > 0 && !sim->blocks[exit].action->may_refuse)
    gpss_entity_turn_away (sim, sim->evaluation.reads->pdata[0], block, xact);
  return gpss_xact_jump (xact, exit);
}

static GpssAttempt
transfer_at_random (GpssSim *sim, const GpssBlock *block, GpssXact *xact)
{
  const guint32 first = gpss_block_find_exit (sim, block, 0, xact), last = gpss_block_find_exit (sim, block, 1, xact);

  if (sim->failure != NULL || last < first)
    return gpss_sim_fail (sim, "bad-transfer", _ ("The last exit of TRANSFER PICK may not come before its first."));
  return gpss_xact_jump (xact,
                         first + (last > first ? gpss_random_below (&sim->first_stream.random, last - first + 1) : 0));
}

static GpssAttempt
transfer_computed (GpssSim *sim, const GpssAction *action, GpssXact *xact)
{
  GpssEntity *entity = gpss_entity_resolve (sim, action->operands[B], xact);

  if (entity == NULL)
    return GPSS_ATTEMPT_FAILED;

  const double base = gpss_value_to_number (
      sim, gpss_read_attribute (sim, action->words[A] == GPSS_WORD_FN ? GPSS_SNA_FN : GPSS_SNA_P, entity, xact));
  const double offset = action->operands[C] != NULL ? gpss_evaluate_number (sim, action->operands[C], xact) : 0;
  return gpss_xact_jump (xact, gpss_check_block (sim, gpss_truncate (base) + gpss_truncate (offset)));
}

static GpssAttempt
transfer_by_share (GpssSim *sim, const GpssAction *action, GpssXact *xact)
{
  const double value = gpss_evaluate_number (sim, action->operands[A], xact);
  const double share = gpss_transfer_read_share (action->statement, value);

  if (isnan (share))
    return gpss_sim_fail (
        sim, "bad-transfer",
        _ ("The share works out as %g. It must be a fraction from 0 to 1, or parts per thousand up to 1000."), value);
  return gpss_xact_exit (
      sim, action->operands[B + gpss_draw_chance (sim, share, gpss_share_to_threshold (share), GPSS_MODE_ANY)], xact);
}

GpssAttempt
gpss_handle_transfer (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  const gboolean delayed = (xact->flags & GPSS_XACT_DELAYED) != 0;

  if (action->share >= 0)
    return gpss_handle_chance (sim, block, xact, GPSS_MODE_ANY);
  if (gpss_transfer_is_jump (action))
    return gpss_handle_jump (sim, block, xact, GPSS_MODE_ANY);
  switch (action->words[A])
    {
    case GPSS_WORD_BOTH:
    case GPSS_WORD_ALL:
      return transfer_where_admitted (sim, block, xact);
    case GPSS_WORD_PICK:
      return transfer_at_random (sim, block, xact);
    case GPSS_WORD_FN:
    case GPSS_WORD_P:
      return transfer_computed (sim, action, xact);
    case GPSS_WORD_SBR:
      gpss_store_parameter (sim, gpss_entity_resolve (sim, action->operands[C], xact), xact, block->number);
      return gpss_xact_exit (sim, action->operands[B], xact);
    case GPSS_WORD_SIM:
      xact->flags &= ~GPSS_XACT_DELAYED;
      return gpss_xact_exit (sim, action->operands[delayed ? C : B], xact);
    default:
      return transfer_by_share (sim, action, xact);
    }
}

GpssAttempt
gpss_handle_loop (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssEntity *counter = gpss_block_entity (sim, block, xact);
  const double left =
      counter != NULL ? gpss_value_to_number (sim, gpss_evaluate_parameter (sim, counter, xact)) - 1 : 0;

  if (left < 0 && sim->scans && counter != NULL)
    return gpss_sim_fail (sim, "negative-count", _ ("LOOP needs a count of at least 1, and here it is %g."), left + 1);
  gpss_store_parameter (sim, counter, xact, left);
  return left > 0 && sim->failure == NULL ? gpss_block_exit (sim, block, 0, xact, GPSS_MODE_ANY) : gpss_sim_go_on (sim);
}
