/* One loop serves both schedulers. They differ in where a refused transaction waits (waiting.h), in whether a freed
 * entity is handed over (facility.h, storage.c), and in what may interrupt the mover: the scan finishes a move and then
 * obeys the status change flag, while under handover a higher priority takes over after any block. */
#include "engine/sim/scheduling/scheduler.h"

#include "engine/sim/blocks/data.h"
#include "engine/sim/blocks/family.h"
#include "engine/sim/blocks/flow.h"
#include "engine/sim/blocks/queue.h"
#include "engine/sim/blocks/routing.h"
#include "engine/sim/blocks/storage.h"
#include "engine/sim/blocks/user-chain.h"
#include "engine/sim/commands/handlers.h"
#include "engine/sim/core/jumps.h"

/* The loop counts its steps only after a block. Between two come at most the end of a scan and a clock update. */
#define STEPS_UNCHECKED 3

static gboolean
meets_stop (GpssSim *sim, const GpssBlock *block, const GpssXact *xact)
{
  for (guint index = 0; index < sim->control.stops->len; index++)
    {
      const GpssStopPoint *stop = &g_array_index (sim->control.stops, GpssStopPoint, index);

      if ((stop->xact == 0 || stop->xact == xact->number) && (stop->block == 0 || stop->block == block->number))
        return TRUE;
    }
  return FALSE;
}

static void
announce_entry (GpssSim *sim, const GpssBlock *block, const GpssXact *xact, guint32 from)
{
  const GpssEntity *entity = block->entity != NULL ? block->entity : sim->evaluation.block_entity;

  GPSS_TELL (sim, ENTERED, xact, .block = block->number, .from = from, .next = xact->next_block,
             .entity = entity != NULL ? entity->id : (GpssEntityId){ 0 });
  gpss_block_changed (sim, from);
  gpss_block_changed (sim, block->number);
  if (sim->phase == GPSS_PHASE_INPUT && sim->control.termination_count <= 0)
    GPSS_TELL (sim, RUN_ENDED, xact, .block = block->number);
  else if (sim->control.entries_to_stop > 0 && --sim->control.entries_to_stop == 0)
    gpss_sim_suspend (sim);
}

/* The mover goes back to the CEC, ahead of its equals, if someone of a higher priority has come to be ready. */
static void
yield_to_higher (GpssSim *sim)
{
  GpssXact *mover = gpss_sim_xact (sim, sim->mover);
  const GpssXact *front = gpss_sim_xact (sim, sim->chains.ready.head);

  if (sim->chains.ready.head == 0 || front->priority <= mover->priority)
    return;
  gpss_counts_add (sim, mover->block, 1);
  sim->mover = 0;
  mover->ticket = -++sim->chains.tickets;
  gpss_ready_insert (sim, mover);
  GPSS_TELL (sim, YIELDED, mover, .other = front->number, .block = mover->block);
}

GPSS_HOT gboolean
has_entered (GpssAttempt attempt)
{
  return attempt != GPSS_ATTEMPT_REFUSED && attempt != GPSS_ATTEMPT_FAILED;
}

GPSS_HOT gboolean
ends_move (GpssAttempt attempt)
{
  return attempt == GPSS_ATTEMPT_STOPPED || attempt == GPSS_ATTEMPT_GONE || attempt == GPSS_ATTEMPT_REFUSED;
}

/* Counts the transaction into the block if it entered. */
GPSS_HOT void
settle (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssAttempt attempt)
{
  if (has_entered (attempt))
    {
      block->entries++;
      if (attempt == GPSS_ATTEMPT_JUMPED)
        gpss_block_count_jump (sim, block, xact->next_block);
      if (attempt == GPSS_ATTEMPT_JUMPED || attempt == GPSS_ATTEMPT_EXITED)
        xact->block = block->number;
      else
        gpss_xact_pass (xact, block);
    }
}

/* Counts one whose move has ended among those that wait in its block, unless it is gone. */
GPSS_HOT void
count_at_rest (GpssSim *sim, const GpssXact *xact)
{
  gpss_counts_add (sim, xact->block, xact->place != GPSS_PLACE_FREE);
}

/* Settles an attempt with everything that only some need. */
G_GNUC_NO_INLINE static void
settle_carefully (GpssSim *sim, GpssBlock *block, GpssAttempt attempt)
{
  GpssXact *xact = gpss_sim_xact (sim, sim->mover);
  const guint32 from = xact->block;
  /* Entering its GENERATE is what has just made it owe a successor. */
  const guint flags = from != 0 ? xact->flags : xact->flags & ~GPSS_XACT_OWES_SUCCESSOR;
  const gboolean entered = has_entered (attempt);

  settle (sim, block, xact, attempt);
  if (ends_move (attempt))
    {
      count_at_rest (sim, xact);
      sim->mover = 0;
    }
  xact->flags ^= flags & (entered ? GPSS_XACT_HERALD | GPSS_XACT_OWES_SUCCESSOR : GPSS_XACT_HERALD);
  if (flags & GPSS_XACT_HERALD)
    gpss_scan_wake (sim, gpss_sim_entity (sim, sim->chains.heralded));
  if (entered && (flags & GPSS_XACT_TRACED))
    gpss_xact_print_trace (sim, block, xact);
  if (entered)
    announce_entry (sim, block, xact, from);
  if (sim->mover == 0 && sim->chains.flag && sim->phase == GPSS_PHASE_SCAN)
    GPSS_TELL (sim, RESCAN, xact, .block = xact->block);
  sim->evaluation.block_entity = NULL;
  if (entered && (flags & GPSS_XACT_OWES_SUCCESSOR))
    gpss_flow_schedule_next (sim, &sim->blocks[from], GPSS_MODE_ANY);
  if (sim->mover != 0 && !sim->scans && sim->failure == NULL)
    yield_to_higher (sim);
}

GPSS_HOT guint32
next_in_scan (const GpssSim *sim)
{
  return sim->chains.passed != 0 && !sim->chains.flag ? sim->pool.xacts[sim->chains.passed].next
                                                      : sim->chains.ready.head;
}

guint32
gpss_schedule_peek (const GpssSim *sim)
{
  return sim->mover != 0 ? sim->mover : next_in_scan (sim);
}

GPSS_HOT GpssXact *
make_mover (GpssSim *sim, gsize slot)
{
  GpssXact *xact = &sim->pool.xacts[slot];

  sim->mover = (guint32) slot;
  xact->place = GPSS_PLACE_MOVING;
  return xact;
}

/* NULL at the end of the scan. */
GPSS_HOT GpssXact *
select_mover (GpssSim *sim, GpssMode mode)
{
  guint32 slot = sim->chains.ready.head;

  if (gpss_sim_scans (sim, mode))
    {
      if (GPSS_UNLIKELY (sim->chains.passed != 0))
        {
          slot = next_in_scan (sim);
          sim->chains.passed = sim->chains.flag || slot == 0 ? 0 : sim->chains.passed;
        }
      sim->chains.flag = FALSE;
    }
  if (slot == 0)
    return NULL;
  if (GPSS_LIKELY (sim->chains.ready.length == 1))
    sim->chains.ready = (GpssChain){ 0 };
  else
    gpss_chain_remove (sim, &sim->chains.ready, gpss_sim_xact (sim, slot));
  return make_mover (sim, slot);
}

/* Ends scans and updates the clock until there is a mover, or the run must pause. Returns the steps left. */
static gint64
find_mover (GpssSim *sim, gint64 steps, double until)
{
  while (steps > 0 && sim->mover == 0)
    {
      if (sim->phase != GPSS_PHASE_SCAN)
        {
          if (!gpss_clock_update (sim, until))
            break;
          steps--;
        }
      else if (select_mover (sim, GPSS_MODE_ANY) != NULL)
        gpss_counts_add (sim, sim->pool.xacts[sim->mover].block, -1);
      else
        {
          sim->phase = GPSS_PHASE_CLOCK_UPDATE;
          GPSS_TELL (sim, SCAN_ENDED, NULL, .block = 0);
          steps--;
        }
    }
  return steps;
}

/* The mover tries its next block, with everything that any attempt can need. */
static void
step_carefully (GpssSim *sim)
{
  GpssXact *xact = gpss_sim_xact (sim, sim->mover);
  GpssBlock *block = &sim->blocks[xact->next_block];

  sim->control.passes_stop = !sim->control.passes_stop && meets_stop (sim, block, xact);
  if (sim->control.passes_stop)
    {
      gpss_sim_suspend (sim);
      return;
    }
  sim->chains.heralded = xact->holder;
  settle_carefully (sim, block, gpss_block_attempt (sim, block, xact));
}

/* Where the loop stands. */
typedef struct
{
  GpssXact *xact;
  GpssBlock *block; /* to try next */
  gint64 steps;     /* that it may still take */
} Move;

typedef enum
{
  MOVE_GOES_ON,
  MOVE_ENDED,
  MOVE_NEEDS_CARE,
} MoveState;

/* Each fast path has its own copy, from which the compiler drops the results that it cannot have. */
GPSS_HOT MoveState
conclude (GpssSim *sim, Move *move, GpssAttempt attempt)
{
  if (GPSS_UNLIKELY (--move->steps < sim->loop.fewest_steps))
    {
      settle_carefully (sim, move->block, attempt);
      return MOVE_NEEDS_CARE;
    }
  if (attempt == GPSS_ATTEMPT_NEXT)
    {
      settle (sim, move->block++, move->xact, GPSS_ATTEMPT_NEXT);
      return MOVE_GOES_ON;
    }
  settle (sim, move->block, move->xact, attempt);
  if (attempt != GPSS_ATTEMPT_JUMPED && attempt != GPSS_ATTEMPT_EXITED)
    return MOVE_ENDED;
  move->block = &sim->blocks[move->xact->next_block];
  return MOVE_GOES_ON;
}

GPSS_HOT gboolean
is_lone_event (const GpssSim *sim, GpssMode mode)
{
  const GpssDue *due = sim->chains.future.next;

  return (!gpss_sim_scans (sim, mode) || sim->chains.ready.head == 0) && due->key <= sim->loop.alarm.key
         && due[-1].key > due->key;
}

/* With the CEC empty and one transaction due alone, the scan's end and the clock update come to very little. */
GPSS_HOT void
take_lone_event (GpssSim *sim, Move *move, GpssMode mode)
{
  const GpssDue due = *sim->chains.future.next--;

  sim->clock = due.time;
  move->steps -= 2;
  move->block = &sim->blocks[gpss_due_block (due)];
  move->xact = make_mover (sim, gpss_due_slot (due));
  if (gpss_sim_scans (sim, mode))
    move->xact->ticket = ++sim->chains.tickets;
}

/* Ends the scan and puts the next events on the CEC. FALSE if the clock update takes more care. */
G_GNUC_NO_INLINE static gboolean
take_events (GpssSim *sim)
{
  const double time = gpss_future_peek (sim);

  sim->mover = 0;
  if (time > sim->loop.alarm.time)
    {
      sim->phase = GPSS_PHASE_CLOCK_UPDATE;
      return FALSE;
    }
  sim->clock = time;
  gpss_clock_take_due (sim);
  return TRUE;
}

/* Finds the next mover and its block. FALSE if the clock update takes care. */
GPSS_HOT gboolean
take_next (GpssSim *sim, Move *move, GpssMode mode)
{
  move->xact = select_mover (sim, mode);
  if (move->xact == NULL)
    {
      if (GPSS_LIKELY (is_lone_event (sim, mode)) || (gpss_future_refill (sim) && is_lone_event (sim, mode)))
        {
          take_lone_event (sim, move, mode);
          return TRUE;
        }
      move->steps--;
      if (!take_events (sim))
        return FALSE;
      move->steps--;
      move->xact = select_mover (sim, mode);
    }
  move->block = &sim->blocks[move->xact->next_block];
  return TRUE;
}

GPSS_HOT gboolean
needs_care (const GpssSim *sim, const GpssXact *mover)
{
  return GPSS_UNLIKELY (mover->flags & GPSS_XACT_NEEDS_CARE) || gpss_block_is_watched (sim, mover->block);
}

/* Goes from a move that has ended to the next. FALSE if that takes care. */
GPSS_HOT gboolean
begin_next (GpssSim *sim, Move *move, GpssMode mode)
{
  const GpssXact *last = move->xact;

  if (GPSS_UNLIKELY (!take_next (sim, move, mode)))
    {
      count_at_rest (sim, last);
      return FALSE;
    }
  if (GPSS_LIKELY (sim->loop.defers_counts))
    return !needs_care (sim, move->xact);
  count_at_rest (sim, last);
  gpss_counts_add (sim, move->xact->block, -1);
  return !needs_care (sim, move->xact);
}

GPSS_HOT GpssAttempt
attempt_in_general (GpssSim *sim, const Move *move)
{
  if (GPSS_UNLIKELY (move->block->watched))
    gpss_sim_break_loop (sim);
  return gpss_handlers[move->block->verb](sim, move->block, move->xact);
}

#define HURRY hurry_handover
#define MODE GPSS_MODE_HANDOVER
#include "engine/sim/scheduling/hurry.h"

#define HURRY hurry_scan
#define MODE GPSS_MODE_SCAN
#include "engine/sim/scheduling/hurry.h"

static gint64
hurry (GpssSim *sim, gint64 steps)
{
  return sim->scans ? hurry_scan (sim, steps) : hurry_handover (sim, steps);
}

void
gpss_schedule_init (GpssSim *sim)
{
  hurry (sim, 0);
}

/* Takes at least one step, and returns how many are left. There must be a mover. */
static gint64
move_on (GpssSim *sim, gint64 steps)
{
  if (sim->loop.careful || steps <= STEPS_UNCHECKED || needs_care (sim, gpss_sim_xact (sim, sim->mover)))
    {
      step_carefully (sim);
      return steps - 1;
    }
  sim->loop.fewest_steps = STEPS_UNCHECKED;
  return hurry (sim, steps);
}

/* The end of the future events chain is later than any alarm. */
static double
choose_alarm (const GpssSim *sim, double until)
{
  if (sim->integrals->len > 0 || sim->tick != NULL || sim->chains.awaits_clock)
    return GPSS_ALWAYS_ALARMED;
  until = MIN (until, G_MAXDOUBLE);
  return sim->options.warm_up > 0 && !sim->control.warmed_up ? MIN (until, nextafter (sim->options.warm_up, 0)) : until;
}

gint64
gpss_schedule (GpssSim *sim, gint64 steps, double until)
{
  sim->loop.alarm.time = choose_alarm (sim, until);
  gpss_counts_consider_deferring (sim);
  while ((steps = find_mover (sim, steps, until)) > 0 && sim->mover != 0)
    {
      steps = move_on (sim, steps);
      if (sim->phase == GPSS_PHASE_INPUT || sim->control.report_due)
        break;
    }
  /* Several threads may look at a run that has ended. */
  if (sim->phase == GPSS_PHASE_INPUT)
    gpss_counts_catch_up (sim);
  return steps;
}
