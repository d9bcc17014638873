/* One loop serves both schedulers. They differ in where a refused transaction waits (waiting.h), in whether a freed
 * entity is handed over (facility.h, storage.c), and in what may interrupt the mover: the scan finishes a move and then
 * obeys the status change flag, while under handover a higher priority takes over after any block. */
#include "engine/sim/scheduler.h"

#include "engine/sim/data.h"
#include "engine/sim/family.h"
#include "engine/sim/files.h"
#include "engine/sim/flow.h"
#include "engine/sim/integration.h"
#include "engine/sim/queue.h"
#include "engine/sim/routine.h"
#include "engine/sim/sets.h"
#include "engine/sim/storage.h"

static GpssOutcome run_execute (GpssSim *sim, GpssBlock *block, GpssXact *xact);

static GpssOutcome
run_off_the_end (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  return gpss_sim_fail (sim, "enters-generate",
                        _ ("Transaction %u has run past the last block. Is a TERMINATE or a TRANSFER missing?"),
                        xact->number);
}

static GpssOutcome
run_trace (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  xact->flags =
      (guint8) (block->verb == GPSS_VERB_TRACE ? xact->flags | GPSS_XACT_TRACED : xact->flags & ~GPSS_XACT_TRACED);
  sim->attention = TRUE;
  return GPSS_OUTCOME_NEXT;
}

/* The blocks that attempt() does not build in. */
static const GpssHandler handlers[GPSS_VERB_STORAGE] = {
  [GPSS_VERB_UNKNOWN] = run_off_the_end,
  [GPSS_VERB_GATE] = gpss_run_gate,
  [GPSS_VERB_SAVEVALUE] = gpss_run_savevalue,
  [GPSS_VERB_PRIORITY] = gpss_run_priority,
  [GPSS_VERB_MARK] = gpss_run_mark,
  [GPSS_VERB_TABULATE] = gpss_run_tabulate,
  [GPSS_VERB_LOOP] = gpss_run_loop,
  [GPSS_VERB_PREEMPT] = gpss_run_preempt,
  [GPSS_VERB_FAVAIL] = gpss_run_favail,
  [GPSS_VERB_FUNAVAIL] = gpss_run_funavail,
  [GPSS_VERB_SAVAIL] = gpss_run_storage_availability,
  [GPSS_VERB_SUNAVAIL] = gpss_run_storage_availability,
  [GPSS_VERB_LOGIC] = gpss_run_logic,
  [GPSS_VERB_MSAVEVALUE] = gpss_run_msavevalue,
  [GPSS_VERB_INDEX] = gpss_run_index,
  [GPSS_VERB_COUNT] = gpss_run_search,
  [GPSS_VERB_SELECT] = gpss_run_search,
  [GPSS_VERB_PLUS] = gpss_run_plus,
  [GPSS_VERB_SPLIT] = gpss_run_split,
  [GPSS_VERB_ASSEMBLE] = gpss_run_assemble,
  [GPSS_VERB_GATHER] = gpss_run_gather,
  [GPSS_VERB_MATCH] = gpss_run_match,
  [GPSS_VERB_ADOPT] = gpss_run_adopt,
  [GPSS_VERB_LINK] = gpss_run_link,
  [GPSS_VERB_UNLINK] = gpss_run_unlink,
  [GPSS_VERB_BUFFER] = gpss_run_buffer,
  [GPSS_VERB_DISPLACE] = gpss_run_displace,
  [GPSS_VERB_EXECUTE] = run_execute,
  [GPSS_VERB_JOIN] = gpss_run_join,
  [GPSS_VERB_REMOVE] = gpss_run_remove,
  [GPSS_VERB_EXAMINE] = gpss_run_examine,
  [GPSS_VERB_SCAN] = gpss_run_scan,
  [GPSS_VERB_ALTER] = gpss_run_alter,
  [GPSS_VERB_OPEN] = gpss_run_file_block,
  [GPSS_VERB_CLOSE] = gpss_run_file_block,
  [GPSS_VERB_READ] = gpss_run_file_block,
  [GPSS_VERB_WRITE] = gpss_run_file_block,
  [GPSS_VERB_SEEK] = gpss_run_file_block,
  [GPSS_VERB_INTEGRATION] = gpss_run_integration,
  [GPSS_VERB_TRACE] = run_trace,
  [GPSS_VERB_UNTRACE] = run_trace,
  [GPSS_VERB_PRINT] = gpss_run_command_block,
  [GPSS_VERB_BLET] = gpss_run_command_block,
  [GPSS_VERB_BPUTPIC] = gpss_run_command_block,
  [GPSS_VERB_BPUTSTRING] = gpss_run_command_block,
  [GPSS_VERB_BGETLIST] = gpss_run_command_block,
  [GPSS_VERB_BSTORAGE] = gpss_run_command_block,
  [GPSS_VERB_BRMULT] = gpss_run_command_block,
  [GPSS_VERB_BRESET] = gpss_run_command_block,
};

/* `xact` is found again wherever the block may have moved the transactions in memory. */
GPSS_HOT GpssOutcome
attempt (GpssSim *sim, GpssBlock *block, GpssXact **xact)
{
  GpssOutcome outcome;

  switch (block->verb)
    {
    case GPSS_VERB_TERMINATE:
      return gpss_run_terminate (sim, block, *xact);
    case GPSS_VERB_ADVANCE:
      return gpss_run_advance (sim, block, *xact);
    case GPSS_VERB_TRANSFER:
      return gpss_run_transfer (sim, block, *xact);
    case GPSS_VERB_TEST:
      return gpss_run_test (sim, block, *xact);
    case GPSS_VERB_SEIZE:
      return gpss_run_seize (sim, block, *xact);
    case GPSS_VERB_RELEASE:
    case GPSS_VERB_RETURN:
      return gpss_run_release (sim, block, *xact);
    case GPSS_VERB_QUEUE:
      return gpss_run_queue (sim, block, *xact);
    case GPSS_VERB_DEPART:
      return gpss_run_depart (sim, block, *xact);
    case GPSS_VERB_ENTER:
      return gpss_run_enter (sim, block, *xact);
    case GPSS_VERB_LEAVE:
      return gpss_run_leave (sim, block, *xact);
    case GPSS_VERB_ASSIGN:
      return gpss_run_assign (sim, block, *xact);
    case GPSS_VERB_GENERATE:
      outcome = gpss_run_generate (sim, block, *xact);
      *xact = gpss_sim_xact (sim, sim->mover);
      return outcome;
    default:
      outcome = handlers[block->verb](sim, block, *xact);
      *xact = gpss_sim_xact (sim, sim->mover);
      return outcome;
    }
}

static GpssOutcome
run_execute (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssEntity *named = gpss_block_entity (sim, block, xact);

  if (named == NULL)
    return GPSS_OUTCOME_FAILED;

  GpssBlock *other = &sim->blocks[named->id.number];
  if (other->verb == GPSS_VERB_EXECUTE || other->verb == GPSS_VERB_GENERATE)
    return gpss_sim_fail (sim, "bad-execute", _ ("EXECUTE cannot do the work of a GENERATE or of another EXECUTE."));
  return attempt (sim, other, &xact);
}

static void
print_trace (GpssSim *sim, const GpssBlock *block, const GpssXact *xact)
{
  g_autofree char *clock = gpss_value_dup_text (sim, sim->clock);
  g_autofree char *line =
      g_strdup_printf (_ ("Time %s: transaction %u entered block %u, %s, on line %u."), clock, xact->number,
                       block->number, gpss_verb_spec (block->verb)->name, block->action->statement->span.line);

  gpss_sim_print (sim, line);
}

static gboolean
meets_stop (GpssSim *sim, const GpssBlock *block, const GpssXact *xact)
{
  for (guint index = 0; index < sim->stops->len; index++)
    {
      const GpssStop *stop = &g_array_index (sim->stops, GpssStop, index);

      if ((stop->xact == 0 || stop->xact == xact->number) && (stop->block == 0 || stop->block == block->number))
        return TRUE;
    }
  return sim->entries_to_stop > 0 && --sim->entries_to_stop == 0;
}

static void
announce_entry (GpssSim *sim, const GpssBlock *block, const GpssXact *xact, guint32 from)
{
  const GpssEntity *entity = block->entity != NULL ? block->entity : sim->block_entity;

  GPSS_TELL (sim, ENTERED, xact, .block = block->number, .from = from, .next = xact->next_block,
             .entity = entity != NULL ? entity->id : (GpssEntityId){ 0 });
  gpss_block_changed (sim, from);
  gpss_block_changed (sim, block->number);
  if (sim->phase == GPSS_PHASE_INPUT && sim->termination_count <= 0)
    GPSS_TELL (sim, RUN_ENDED, xact, .block = block->number);
  else if (meets_stop (sim, block, xact))
    gpss_sim_suspend (sim);
}

/* The mover goes back to the CEC, ahead of its equals, if someone of a higher priority has come to be ready. */
static void
yield_to_higher (GpssSim *sim)
{
  GpssXact *mover = gpss_sim_xact (sim, sim->mover);
  const GpssXact *front = gpss_sim_xact (sim, sim->ready.head);

  if (sim->ready.head == 0 || front->priority <= mover->priority)
    return;
  sim->blocks[mover->block].current++;
  sim->mover = 0;
  mover->ticket = -++sim->tickets;
  gpss_ready_insert (sim, mover);
  GPSS_TELL (sim, YIELDED, mover, .other = front->number, .block = mover->block);
}

/* Everything that follows only some attempts. `holder` is the entity that the transaction was waiting for. */
G_GNUC_NO_INLINE static void
attend (GpssSim *sim, const GpssBlock *block, GpssXact *xact, GpssOutcome outcome, guint32 from, guint32 holder)
{
  /* Entering its GENERATE is what has just made it owe a successor. */
  const guint8 flags = from != 0 ? xact->flags : xact->flags & ~GPSS_XACT_OWES_SUCCESSOR;
  const gboolean entered = outcome <= GPSS_OUTCOME_GONE;

  xact->flags ^=
      flags & (entered ? GPSS_XACT_HERALD | GPSS_XACT_RETRYING | GPSS_XACT_OWES_SUCCESSOR : GPSS_XACT_HERALD);
  if (flags & GPSS_XACT_HERALD)
    gpss_scan_wake (sim, gpss_sim_entity (sim, holder));
  if (entered && (flags & GPSS_XACT_RETRYING) && xact->notes != 0)
    gpss_note_remove_all (sim, xact, GPSS_NOTE_RETRY);
  if (entered && (flags & GPSS_XACT_TRACED))
    print_trace (sim, block, xact);
  if (entered && sim->careful)
    announce_entry (sim, block, xact, from);
  if (sim->mover == 0 && sim->flag && sim->phase == GPSS_PHASE_SCAN)
    GPSS_TELL (sim, RESCAN, xact, .block = xact->block);
  sim->block_entity = NULL;
  if (entered && (flags & GPSS_XACT_OWES_SUCCESSOR))
    gpss_flow_schedule_next (sim, &sim->blocks[from]);
  if (sim->mover != 0 && !sim->scans && sim->failure == NULL)
    yield_to_higher (sim);
}

/* Moves the mover until it stops, needs attention or the steps run out. Returns the steps left. */
GPSS_HOT gint64
move (GpssSim *sim, gint64 steps)
{
  GpssXact *xact = gpss_sim_xact (sim, sim->mover);
  GpssBlock *block = &sim->blocks[xact->next_block];
  const guint32 holder = xact->holder;

  sim->attention = sim->careful | (xact->flags & GPSS_XACT_NEEDS_ATTENTION);
  for (;;)
    {
      const GpssOutcome outcome = attempt (sim, block, &xact);
      const guint32 from = xact->block;

      steps--;
      if (outcome <= GPSS_OUTCOME_GONE)
        {
          block->entries++;
          xact->block = block->number;
          if (outcome != GPSS_OUTCOME_JUMPED)
            xact->next_block = block->number + 1;
        }
      if (outcome >= GPSS_OUTCOME_STOPPED && outcome != GPSS_OUTCOME_FAILED)
        {
          sim->blocks[xact->block].current += outcome != GPSS_OUTCOME_GONE;
          sim->mover = 0;
        }
      if (G_UNLIKELY (sim->attention))
        {
          attend (sim, block, xact, outcome, from, holder);
          return steps;
        }
      if (outcome >= GPSS_OUTCOME_STOPPED || G_UNLIKELY (steps == 0))
        return steps;
      block = outcome == GPSS_OUTCOME_NEXT ? block + 1 : &sim->blocks[xact->next_block];
    }
}

guint32
gpss_schedule_peek (const GpssSim *sim)
{
  if (sim->mover != 0)
    return sim->mover;
  return sim->passed != 0 && !sim->flag ? sim->xacts[sim->passed].next : sim->ready.head;
}

GPSS_HOT void
make_mover (GpssSim *sim, guint32 slot)
{
  GpssXact *xact = gpss_sim_xact (sim, slot);

  sim->mover = slot;
  sim->blocks[xact->block].current--;
  xact->place = GPSS_PLACE_MOVING;
}

/* FALSE at the end of the scan. */
GPSS_HOT gboolean
select_mover (GpssSim *sim)
{
  const guint32 slot = gpss_schedule_peek (sim);

  if (sim->flag || slot == 0)
    sim->passed = 0;
  sim->flag = FALSE;
  if (slot == 0)
    return FALSE;
  gpss_chain_remove (sim, &sim->ready, gpss_sim_xact (sim, slot));
  make_mover (sim, slot);
  return TRUE;
}

/* One transaction due alone, with nobody else on the CEC to try, becomes the mover without being listed. */
GPSS_HOT gboolean
update_clock (GpssSim *sim, double until)
{
  GpssFuture *future = &sim->future;

  if (G_UNLIKELY (future->first == future->end) && !gpss_future_refill (sim))
    return gpss_clock_update (sim, until);

  const GpssDue *due = &future->near[future->first];
  if (G_UNLIKELY (due->time > sim->alarm || sim->ready.head != 0
                  || (future->first + 1 != future->end && due[1].time <= due->time)))
    return gpss_clock_update (sim, until);
  future->first++;
  sim->clock = due->time;
  sim->phase = GPSS_PHASE_SCAN;
  sim->xacts[due->xact].ticket = ++sim->tickets;
  make_mover (sim, due->xact);
  return TRUE;
}

gint64
gpss_schedule (GpssSim *sim, gint64 steps, double until)
{
  sim->alarm = sim->observer != NULL || sim->integrals->len > 0 ? -1
               : sim->options.warm_up > 0 && !sim->warmed_up    ? MIN (until, nextafter (sim->options.warm_up, 0))
                                                                : until;
  while (steps > 0)
    {
      if (sim->mover == 0 && (sim->phase != GPSS_PHASE_SCAN || !select_mover (sim)))
        {
          if (sim->phase == GPSS_PHASE_SCAN)
            {
              sim->phase = GPSS_PHASE_CLOCK_UPDATE;
              GPSS_TELL (sim, SCAN_ENDED, NULL, .block = 0);
              if (G_UNLIKELY (--steps == 0))
                break;
            }
          if (G_UNLIKELY (!update_clock (sim, until)) || G_UNLIKELY (--steps == 0))
            break;
          if (G_UNLIKELY (sim->mover == 0))
            continue;
        }
      steps = move (sim, steps);
      if (G_UNLIKELY (sim->attention) && (sim->phase != GPSS_PHASE_SCAN || sim->report_due))
        break;
    }
  return steps;
}
