/* The commands that control a run. */
#include "engine/sim/blocks/data.h"
#include "engine/sim/blocks/flow.h"
#include "engine/sim/chains/convoy.h"
#include "engine/sim/commands/handlers.h"
#include "engine/sim/commands/routine.h"
#include "engine/sim/commands/transput.h"
#include "engine/sim/core/entity.h"
#include "engine/sim/core/jumps.h"

static void
seed_stream (GpssSim *sim, guint index, guint64 seed)
{
  GpssEntity *stream = gpss_entity_obtain (sim, GPSS_ENTITY_STREAM, GPSS_WIDTH_DEFAULT, index + 1);

  sim->control.later_seeds[index] = sim->control.owes_priming ? seed : 0;
  if (stream != NULL && !sim->control.owes_priming)
    gpss_stream_seed (stream, sim->dialect, seed);
}

/* GPSS World's CLEAR primes at once, before the commands after it can give the values that a GENERATE reads. Here that
 * is put off until the next run or CLEAR, and so are any new seeds, which leaves every draw where GPSS World has it. */
static void
prime_blocks (GpssSim *sim, guint last)
{
  const GpssSpan *site = sim->routines.site;

  for (guint number = 1; number <= last && sim->failure == NULL; number++)
    if (sim->blocks[number].verb == GPSS_VERB_GENERATE && !sim->blocks[number].primed)
      {
        sim->routines.site = &sim->blocks[number].action->statement->verb_span;
        gpss_flow_prime (sim, &sim->blocks[number]);
      }
  sim->routines.site = site;
  sim->control.owes_priming = FALSE;
  for (guint index = 0; index < GPSS_MAX_OPERANDS; index++)
    if (sim->control.later_seeds[index] != 0)
      seed_stream (sim, index, sim->control.later_seeds[index]);
}

static void
clear (GpssSim *sim, const GpssAction *action)
{
  if (sim->control.owes_priming)
    prime_blocks (sim, sim->block_count);
  gpss_sim_clear (sim, action);
  sim->control.owes_priming = !sim->scans;
  sim->control.passes_stop = FALSE;
}

/* The classic input phase has read only the cards above the START; the other dialects load every block first. */
static void
begin_run (GpssSim *sim, const GpssAction *command)
{
  const gboolean has_read_part = gpss_dialect_spec (sim->dialect)->reads_to_start && command->block > 0;

  prime_blocks (sim, has_read_part ? command->block : sim->block_count);
  sim->chains.passed = 0;
  sim->chains.flag = FALSE;
  sim->progress.count = -1;
  sim->control.suspended_phase =
      sim->mover != 0 || sim->chains.ready.head != 0 ? GPSS_PHASE_SCAN : GPSS_PHASE_CLOCK_UPDATE;
  gpss_sim_resume (sim);
}

static gint64
optional_integer (GpssSim *sim, const GpssAction *action, guint operand)
{
  return action->operands[operand] != NULL ? gpss_evaluate_integer (sim, action->operands[operand], NULL) : 0;
}

static void
start (GpssSim *sim, const GpssAction *action)
{
  const gint64 count = action->statement != NULL ? optional_integer (sim, action, A) : sim->options.start_count;
  const gint64 snap = sim->scans ? optional_integer (sim, action, C) : 0;

  if (action->statement == NULL && (count <= 0 || sim->block_count == 0))
    return;
  if (count <= 0)
    {
      gpss_sim_fail (sim, "bad-start", _ ("START needs a termination count of at least 1, and here it is %g."),
                     (double) count);
      return;
    }
  sim->control.termination_count = count;
  sim->control.snap_interval = snap > 0 ? snap : count;
  sim->control.next_snap = MAX (count - sim->control.snap_interval, 0);
  sim->control.prints_report = action->words[B] == GPSS_WORD_NONE;
  sim->control.prints_chains = optional_integer (sim, action, D) != 0;
  if (!sim->scans && sim->clock == 0 && sim->control.runs_started > 0)
    gpss_sim_reset (sim, NULL);
  sim->control.runs_started++;
  sim->control.ending_block = 0;
  begin_run (sim, action);
  GPSS_TELL (sim, STARTED, NULL, .value = (double) count);
}

/* With no run under way, STEP begins one that has no count to run out. */
static void
step (GpssSim *sim, const GpssAction *action)
{
  const gint64 entries = optional_integer (sim, action, A);

  if (sim->control.termination_count <= 0)
    {
      sim->control.termination_count = sim->control.snap_interval = G_MAXINT32;
      sim->control.next_snap = 0;
    }
  if (sim->control.suspended_phase != GPSS_PHASE_INPUT)
    gpss_sim_resume (sim);
  else
    begin_run (sim, action);
  sim->control.entries_to_stop = MAX (entries, 1);
  gpss_sim_take_care (sim);
}

static void
set_stop (GpssSim *sim, const GpssAction *action)
{
  const GpssEntity *block = action->operands[B] != NULL ? gpss_entity_resolve (sim, action->operands[B], NULL) : NULL;
  const GpssStopPoint stop = { (guint32) optional_integer (sim, action, A),
                               block != NULL ? (guint32) block->id.number : 0 };
  const gboolean off = action->words[C] == GPSS_WORD_OFF;

  for (guint index = sim->control.stops->len; index-- > 0;)
    {
      const GpssStopPoint *old = &g_array_index (sim->control.stops, GpssStopPoint, index);

      if ((stop.xact == old->xact || (off && stop.xact == 0)) && (stop.block == old->block || (off && stop.block == 0)))
        g_array_remove_index (sim->control.stops, index);
    }
  if (!off)
    g_array_append_val (sim->control.stops, stop);
  gpss_sim_take_care (sim);
}

static void
halt (GpssSim *sim)
{
  gpss_sim_suspend (sim);

  const GpssPhase suspended = sim->control.suspended_phase;
  gpss_sim_abandon (sim);
  sim->control.suspended_phase = suspended;
}

static void
take_seed (GpssSim *sim, guint index, gint64 seed)
{
  if (seed < 0 && gpss_dialect_spec (sim->dialect)->antithetic_seeds)
    gpss_sim_fail (sim, "unsupported", _ ("A negative seed asks for antithetic draws, which are not available."));
  else if (seed <= 0)
    gpss_sim_fail (sim, "bad-seed", _ ("A seed must be a whole number above 0."));
  /* A replication keeps the streams that it was given. */
  else if (sim->options.stream_length == 0)
    seed_stream (sim, index, (guint64) seed);
}

/* To GPSS World a seed that is left out before another is a new name, whose number it takes. In the reports that show
 * this a later seed cannot be read, and of several such commands only the first has acted. */
static void
reseed (GpssSim *sim, const GpssAction *action, const GpssXact *xact)
{
  const gboolean fills_gaps = !sim->scans && !(action->loses_seed && sim->control.has_lost_seed);

  sim->control.has_lost_seed |= action->loses_seed;
  for (guint index = 0; index < action->statement->field_count; index++)
    if (action->operands[index] != NULL)
      take_seed (sim, index, gpss_evaluate_integer (sim, action->operands[index], xact));
    else if (fills_gaps && action->statement->fields[index].expression == NULL)
      take_seed (sim, index, gpss_entity_spend_number (sim, G_MAXUINT));
}

static void
show (GpssSim *sim, const GpssAction *action)
{
  g_autofree char *text = gpss_value_dup_text (sim, gpss_evaluate (sim, action->operands[A], NULL));

  if (sim->failure == NULL)
    gpss_sim_print (sim, text);
}

static void
request_report (GpssSim *sim)
{
  sim->control.report_due = TRUE;
  gpss_sim_break_loop (sim);
  sim->control.report_cause = GPSS_REPORT_REQUESTED;
}

/* After a run that has ended, there is only its report to give again. */
static void
go_on (GpssSim *sim)
{
  if (sim->control.suspended_phase != GPSS_PHASE_INPUT)
    gpss_sim_resume (sim);
  else if (sim->phase == GPSS_PHASE_INPUT && sim->control.prints_report)
    request_report (sim);
}

/* A block that was typed, or given to DoCommand. The compiler has seen to it that it needs no transaction. */
static void
obey_block (GpssSim *sim, const GpssAction *action)
{
  GpssBlock block = { .verb = action->verb, .action = action };

  gpss_block_decode (sim, &block);
  gpss_handlers[action->verb](sim, &block, NULL);
}

/* A replaced GENERATE loses the arrival that it had scheduled, and is primed afresh. */
static void
replace_block (GpssSim *sim, const GpssAction *action)
{
  GpssBlock *block = &sim->blocks[action->block];

  gpss_convoy_disband_all (sim);
  for (guint32 slot = 1; slot < sim->pool.used; slot++)
    {
      GpssXact *xact = gpss_sim_xact (sim, slot);

      if (xact->block == block->number)
        xact->flags &= ~GPSS_XACT_OWES_SUCCESSOR;
      if (xact->place == GPSS_PLACE_FREE || xact->place == GPSS_PLACE_MOVING || xact->next_block != block->number)
        continue;
      gpss_xact_admit (sim, xact);
      if (xact->block == 0)
        {
          gpss_xact_detach (sim, xact);
          gpss_xact_destroy (sim, xact);
        }
      else if (gpss_xact_get_chain (sim, xact) == GPSS_CHAIN_CURRENT && xact->place != GPSS_PLACE_READY)
        gpss_xact_redirect (sim, xact, block->number, NULL);
    }
  gpss_caches_drop (sim, GPSS_CACHE_FAST_PATHS);
  gpss_jumps_put_by (sim, block);
  *block = (GpssBlock){ .verb = action->verb,
                        .number = block->number,
                        .entries = block->entries,
                        .action = action,
                        .current = block->current,
                        .meeting = block->meeting };
  gpss_block_decode (sim, block);
}

static gboolean
perform (GpssSim *sim, const GpssAction *action, GpssXact *xact)
{
  switch (action->verb)
    {
    case GPSS_VERB_START:
      start (sim, action);
      break;
    case GPSS_VERB_STEP:
      step (sim, action);
      break;
    case GPSS_VERB_STOP:
      set_stop (sim, action);
      break;
    case GPSS_VERB_HALT:
      halt (sim);
      break;
    case GPSS_VERB_CONTINUE:
      go_on (sim);
      break;
    case GPSS_VERB_CLEAR:
      clear (sim, action);
      break;
    case GPSS_VERB_SHOW:
      show (sim, action);
      break;
    case GPSS_VERB_FILEDEF:
      gpss_transput_define (sim, action);
      break;
    case GPSS_VERB_CLOSE_FILE:
      gpss_transput_close (sim, action);
      break;
    case GPSS_VERB_RESET:
    case GPSS_VERB_BRESET:
      gpss_sim_reset (sim, action);
      break;
    case GPSS_VERB_RMULT:
    case GPSS_VERB_BRMULT:
      reseed (sim, action, xact);
      break;
    case GPSS_VERB_REPORT:
    case GPSS_VERB_PRINT:
      request_report (sim);
      break;
    case GPSS_VERB_LET:
    case GPSS_VERB_BLET:
      gpss_store (sim, action->operands[A], xact, gpss_evaluate (sim, action->operands[B], xact));
      break;
    case GPSS_VERB_PUTPIC:
    case GPSS_VERB_BPUTPIC:
    case GPSS_VERB_PUTSTRING:
    case GPSS_VERB_BPUTSTRING:
      gpss_transput_put (sim, action, xact);
      break;
    case GPSS_VERB_GETLIST:
    case GPSS_VERB_BGETLIST:
      return gpss_transput_get (sim, action, xact) || sim->failure != NULL;
    default:
      gpss_command_define (sim, action, xact);
    }
  return TRUE;
}

gboolean
gpss_command_obey (GpssSim *sim, const GpssAction *action)
{
  if (action->statement != NULL)
    GPSS_TELL (sim, COMMAND, NULL, .line = sim->routines.site != NULL ? sim->routines.site->line : 0);
  if (!gpss_verb_is_block (action->verb))
    return perform (sim, action, NULL);
  action->block != 0 ? replace_block (sim, action) : obey_block (sim, action);
  return TRUE;
}

GpssAttempt
gpss_handle_command_block (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  return gpss_xact_exit (sim, perform (sim, block->action, xact) ? NULL : block->action->operands[B], xact);
}
