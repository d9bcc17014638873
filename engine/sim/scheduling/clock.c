/* The clock update phase in full: ties, integration, the warm-up and the limit on the clock. */
#include "engine/sim/blocks/integration.h"
#include "engine/sim/chains/waiting.h"
#include "engine/sim/commands/routine.h"
#include "engine/sim/core/future.h"
#include "engine/sim/scheduling/scheduler.h"

/* Up to this many ties, closing the gap after each draw is quicker than a tree. */
#define FEW_TIES 64

GPSS_HOT void
make_due (GpssSim *sim, guint32 slot, guint32 *previous)
{
  GpssXact *xact = gpss_sim_xact (sim, slot);

  gpss_ready_add (sim, xact, GPSS_MODE_ANY);
  GPSS_TELL (sim, DUE, xact, .other = *previous, .block = xact->block, .next = xact->next_block);
  *previous = xact->number;
}

GPSS_HOT guint
draw_position (GpssSim *sim, guint remaining)
{
  if (remaining == 1)
    return 0;

  const GpssRandomRange range = gpss_random_range_new (remaining);
  return gpss_random_world_choose (&sim->first_stream.random, &range);
}

/* `ties` is the first of them, and the others lie before it. */
static void
shuffle_few (GpssSim *sim, GpssDue *ties, guint count)
{
  guint32 previous = 0;

  for (; count > 0; count--, ties--)
    {
      const guint position = draw_position (sim, count);
      const GpssDue drawn = *(ties - position);

      if (position > 0)
        memmove (ties - position, ties - position + 1, position * sizeof *ties);
      make_due (sim, gpss_due_slot (drawn), &previous);
    }
}

/* The same draws, with a Fenwick tree to find the n-th of those that remain. */
static void
shuffle_many (GpssSim *sim, const GpssDue *ties, guint count)
{
  g_autofree guint *remaining = g_new (guint, count + 1);
  guint32 previous = 0;

  for (guint node = 0; node <= count; node++)
    remaining[node] = node & -node;
  for (guint left = count; left > 0; left--)
    {
      guint position = draw_position (sim, left), found = 0;

      for (guint span = 1U << (g_bit_storage (count) - 1); span > 0; span /= 2)
        if (found + span <= count && remaining[found + span] <= position)
          position -= remaining[found += span];
        else if (found + span <= count)
          remaining[found + span]--;
      make_due (sim, gpss_due_slot (*(ties - found)), &previous);
    }
}

/* The scan takes ties in the order in which they were scheduled; GPSS World draws them one by one. */
void
gpss_clock_take_due (GpssSim *sim)
{
  GpssFuture *future = &sim->chains.future;
  GpssDue *ties = future->next;
  guint32 previous = 0;

  for (; future->next->time <= sim->clock; future->next--)
    if (sim->scans)
      make_due (sim, gpss_due_slot (*future->next), &previous);

  const guint count = (guint) (ties - future->next);
  if (!sim->scans)
    count <= FEW_TIES ? shuffle_few (sim, ties, count) : shuffle_many (sim, ties, count);
}

/* FALSE if the clock would pass `until`. With integration it may stop short of `time`, at a threshold. */
static gboolean
advance (GpssSim *sim, double time, double until)
{
  if (sim->integrals->len > 0)
    return gpss_integration_advance (sim, time, until);
  if (isfinite (time) && time <= until)
    sim->clock = time;
  return isinf (time) || time <= until;
}

static gboolean
warms_up_by (const GpssSim *sim, double time)
{
  return sim->options.warm_up > 0 && !sim->control.warmed_up && time >= sim->options.warm_up;
}

static void
end_warm_up (GpssSim *sim)
{
  sim->control.warmed_up = TRUE;
  gpss_sim_reset (sim, NULL);
}

static void
wake_clock_watchers (GpssSim *sim)
{
  for (guint32 number = 1; number <= sim->block_count; number++)
    if (sim->blocks[number].awaits_clock)
      gpss_block_changed (sim, number);
}

/* FALSE if it took no step: after a failure, or because of `until`. */
gboolean
gpss_clock_update (GpssSim *sim, double until)
{
  const double before = sim->clock, due = gpss_future_peek (sim);
  const gboolean warms = isfinite (due) && warms_up_by (sim, due);

  /* Without integration the warm-up ends on the way to the next event, so that where a run pauses changes nothing. */
  if (warms && sim->integrals->len == 0 && due > until)
    return FALSE;
  if (!advance (sim, warms ? MAX (sim->options.warm_up, before) : due, until) || sim->failure != NULL)
    return FALSE;
  if (warms && warms_up_by (sim, sim->clock))
    {
      end_warm_up (sim);
      if (sim->integrals->len == 0)
        sim->clock = due;
    }
  if (isinf (gpss_future_peek (sim)))
    {
      gpss_stall_report_no_events (sim);
      return FALSE;
    }
  sim->phase = GPSS_PHASE_SCAN;
  GPSS_TELL (sim, CLOCK, NULL, .value = before);
  gpss_clock_take_due (sim);
  if (sim->chains.awaits_clock)
    wake_clock_watchers (sim);
  if (sim->tick != NULL)
    sim->tick (sim, sim->tick_data);
  return TRUE;
}

void
gpss_clock_idle (GpssSim *sim, double time)
{
  const double target = MIN (time, gpss_future_peek (sim));

  if (target > sim->clock && warms_up_by (sim, target) && advance (sim, MAX (sim->options.warm_up, sim->clock), target))
    end_warm_up (sim);
  if (target > sim->clock && isfinite (target))
    advance (sim, target, target);
}
