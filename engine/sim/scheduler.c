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
run_return (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  return gpss_run_release (sim, block, xact, GPSS_MODE_ANY);
}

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
  xact->flags = block->verb == GPSS_VERB_TRACE ? xact->flags | GPSS_XACT_TRACED : xact->flags & ~GPSS_XACT_TRACED;
  sim->attention = TRUE;
  return GPSS_OUTCOME_NEXT;
}

/* The blocks that are not built into the loop. */
static const GpssHandler handlers[GPSS_VERB_STORAGE] = {
  [GPSS_VERB_UNKNOWN] = run_off_the_end,
  [GPSS_VERB_RETURN] = run_return,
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

/* The blocks that are built into the loop, each with its handler. */
#define BUILT_IN_BLOCKS(X)                                                                                             \
  X (GENERATE, gpss_run_generate (sim, block, xact, mode))                                                             \
  X (TERMINATE, gpss_run_terminate (sim, block, xact, mode))                                                           \
  X (ADVANCE, gpss_run_advance (sim, block, xact, mode))                                                               \
  X (TRANSFER, gpss_run_transfer (sim, block, xact, mode))                                                             \
  X (TEST, gpss_run_test (sim, block, xact))                                                                           \
  X (SEIZE, gpss_run_seize (sim, block, xact, mode))                                                                   \
  X (RELEASE, gpss_run_release (sim, block, xact, mode))                                                               \
  X (QUEUE, gpss_run_queue (sim, block, xact))                                                                         \
  X (DEPART, gpss_run_depart (sim, block, xact))                                                                       \
  X (ENTER, gpss_run_enter (sim, block, xact, mode))                                                                   \
  X (LEAVE, gpss_run_leave (sim, block, xact, mode))                                                                   \
  X (ASSIGN, gpss_run_assign (sim, block, xact, mode))

static GpssOutcome
attempt (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssMode mode = GPSS_MODE_ANY;

#define RUN(verb, handler)                                                                                             \
  case GPSS_VERB_##verb:                                                                                               \
    return handler;
  switch (block->verb)
    {
      BUILT_IN_BLOCKS (RUN)
    default:
      return handlers[block->verb](sim, block, xact);
    }
#undef RUN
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
  return attempt (sim, other, xact);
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

/* Counts the transaction into the block if it entered, and ends its move if it stopped. */
GPSS_HOT void
settle (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssOutcome outcome)
{
  if (outcome <= GPSS_OUTCOME_GONE)
    {
      block->entries++;
      xact->block = block->number;
      if (outcome != GPSS_OUTCOME_JUMPED)
        xact->next_block = block->following;
    }
  if (outcome == GPSS_OUTCOME_STOPPED)
    block->current++;
  else if (outcome == GPSS_OUTCOME_REFUSED)
    sim->blocks[xact->block].current++;
  if (outcome >= GPSS_OUTCOME_STOPPED && outcome != GPSS_OUTCOME_FAILED)
    sim->mover = 0;
}

/* Settles an attempt with everything that only some need. */
G_GNUC_NO_INLINE static void
attend (GpssSim *sim, GpssBlock *block, GpssOutcome outcome)
{
  GpssXact *xact = gpss_sim_xact (sim, sim->mover);
  const guint32 from = xact->block;
  /* Entering its GENERATE is what has just made it owe a successor. */
  const guint flags = from != 0 ? xact->flags : xact->flags & ~GPSS_XACT_OWES_SUCCESSOR;
  const gboolean entered = outcome <= GPSS_OUTCOME_GONE;

  settle (sim, block, xact, outcome);
  xact->flags ^=
      flags & (entered ? GPSS_XACT_HERALD | GPSS_XACT_RETRYING | GPSS_XACT_OWES_SUCCESSOR : GPSS_XACT_HERALD);
  if (flags & GPSS_XACT_HERALD)
    gpss_scan_wake (sim, gpss_sim_entity (sim, sim->heralded));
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
    gpss_flow_schedule_next (sim, &sim->blocks[from], GPSS_MODE_ANY);
  if (sim->mover != 0 && !sim->scans && sim->failure == NULL)
    yield_to_higher (sim);
}

/* Where a move stands. */
typedef struct
{
  GpssXact *xact;
  GpssBlock *block; /* to try next */
  gint64 steps;     /* left */
} Move;

/* Returns whether the move goes straight on. A block that makes transactions may have moved them all in memory. */
GPSS_HOT gboolean
conclude (GpssSim *sim, Move *move, GpssOutcome outcome, gboolean makes_xacts)
{
  move->steps--;
  if (G_UNLIKELY (sim->attention))
    {
      attend (sim, move->block, outcome);
      return FALSE;
    }
  if (makes_xacts)
    move->xact = gpss_sim_xact (sim, sim->mover);
  if (G_LIKELY (outcome == GPSS_OUTCOME_NEXT))
    settle (sim, move->block++, move->xact, GPSS_OUTCOME_NEXT);
  else if (outcome == GPSS_OUTCOME_JUMPED)
    {
      settle (sim, move->block, move->xact, GPSS_OUTCOME_JUMPED);
      move->block = &sim->blocks[move->xact->next_block];
    }
  else
    {
      settle (sim, move->block, move->xact, outcome);
      return FALSE;
    }
  return G_LIKELY (move->steps != 0);
}

/* Moves the mover until it stops, needs attention or the steps run out. Returns the steps left. Each block has its own
 * copy of the conclusion, from which the compiler drops the outcomes that it cannot have. */
GPSS_HOT gint64
run_move (GpssSim *sim, gint64 steps, GpssMode mode)
{
  Move move = { gpss_sim_xact (sim, sim->mover), NULL, steps };

  move.block = &sim->blocks[move.xact->next_block];
  sim->attention = sim->careful | (move.xact->flags & GPSS_XACT_NEEDS_ATTENTION);
  if (gpss_sim_scans (sim, mode))
    sim->heralded = move.xact->holder;
  for (;;)
    {
      GpssBlock *const block = move.block;
      GpssXact *const xact = move.xact;

#define RUN(verb, handler)                                                                                             \
  case GPSS_VERB_##verb:                                                                                               \
    if (conclude (sim, &move, mode == GPSS_MODE_ANY ? attempt (sim, block, xact) : (handler),                          \
                  GPSS_VERB_##verb == GPSS_VERB_GENERATE))                                                             \
      continue;                                                                                                        \
    return move.steps;
      switch (block->verb)
        {
          BUILT_IN_BLOCKS (RUN)
        default:
          if (!conclude (sim, &move, handlers[block->verb](sim, block, xact), TRUE))
            return move.steps;
        }
#undef RUN
    }
}

GPSS_HOT guint32
next_in_scan (const GpssSim *sim)
{
  return sim->passed != 0 && !sim->flag ? sim->xacts[sim->passed].next : sim->ready.head;
}

guint32
gpss_schedule_peek (const GpssSim *sim)
{
  return sim->mover != 0 ? sim->mover : next_in_scan (sim);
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
select_mover (GpssSim *sim, GpssMode mode)
{
  const guint32 slot = gpss_sim_scans (sim, mode) ? next_in_scan (sim) : sim->ready.head;

  if (gpss_sim_scans (sim, mode) && (sim->flag || slot == 0))
    {
      sim->passed = 0;
      sim->flag = FALSE;
    }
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

GPSS_HOT gint64
schedule (GpssSim *sim, gint64 steps, double until, GpssMode mode)
{
  while (steps > 0)
    {
      if (sim->mover == 0 && (sim->phase != GPSS_PHASE_SCAN || !select_mover (sim, mode)))
        {
          if (sim->phase == GPSS_PHASE_SCAN)
            {
              sim->phase = GPSS_PHASE_CLOCK_UPDATE;
              GPSS_TELL_IN (mode, sim, SCAN_ENDED, NULL, .block = 0);
              if (G_UNLIKELY (--steps == 0))
                break;
            }
          if (G_UNLIKELY (!update_clock (sim, until)) || G_UNLIKELY (--steps == 0))
            break;
          if (G_UNLIKELY (sim->mover == 0))
            continue;
        }
      steps = run_move (sim, steps, mode);
      if (G_UNLIKELY (sim->attention) && (sim->phase != GPSS_PHASE_SCAN || sim->report_due))
        break;
    }
  return steps;
}

G_GNUC_NO_INLINE static gint64
schedule_handover (GpssSim *sim, gint64 steps, double until)
{
  return schedule (sim, steps, until, GPSS_MODE_HANDOVER);
}

G_GNUC_NO_INLINE static gint64
schedule_scan (GpssSim *sim, gint64 steps, double until)
{
  return schedule (sim, steps, until, GPSS_MODE_SCAN);
}

static double
choose_alarm (const GpssSim *sim, double until)
{
  if (sim->observer != NULL || sim->integrals->len > 0)
    return -1;
  return sim->options.warm_up > 0 && !sim->warmed_up ? MIN (until, nextafter (sim->options.warm_up, 0)) : until;
}

gint64
gpss_schedule (GpssSim *sim, gint64 steps, double until)
{
  sim->alarm = choose_alarm (sim, until);
  if (sim->observer != NULL)
    return schedule (sim, steps, until, GPSS_MODE_ANY);
  return sim->scans ? schedule_scan (sim, steps, until) : schedule_handover (sim, steps, until);
}
