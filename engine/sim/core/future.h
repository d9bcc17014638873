/* The future events chain: transactions in order of time, and at equal times in the order of scheduling. */
#pragma once

#include "engine/sim/core/state.h"

/* An insertion that moves more entries than this counts towards rebuilding the calendar. */
#define GPSS_FUTURE_SHORT_MOVE 32
/* Up to this many entries, going through them all costs less than a wrong guess at where a search stops. */
#define GPSS_FUTURE_HANDFUL 8

void gpss_future_init (GpssFuture *future);
void gpss_future_clear (GpssFuture *future);
void gpss_future_copy (GpssFuture *copy, const GpssFuture *future);
void gpss_future_insert_among_many (GpssSim *sim, GpssDue event);
void gpss_future_take_slices (GpssSim *sim);
void gpss_future_remove (GpssSim *sim, const GpssXact *xact);
/* GpssDue for the first `limit` or more of them, in order. */
GArray *gpss_future_list (const GpssSim *sim, guint limit);

/* The block is the transaction's next. With it at hand, a move begins without waiting to read the transaction. */
GPSS_HOT GpssDue
gpss_due_new (double time, guint32 slot, guint32 block)
{
  return (GpssDue){ { time }, (guint64) slot << 32 | block };
}

GPSS_HOT guint32
gpss_due_slot (GpssDue due)
{
  return (guint32) (due.whose >> 32);
}

GPSS_HOT guint32
gpss_due_block (GpssDue due)
{
  return (guint32) due.whose;
}

static inline guint32
gpss_future_count (const GpssFuture *future)
{
  return (guint32) (future->next - future->near) + future->far_count;
}

/* Brings the next events from the calendar. FALSE if there was no need, as some near one is left. */
GPSS_HOT gboolean
gpss_future_refill (GpssSim *sim)
{
  if (sim->chains.future.next != sim->chains.future.near)
    return FALSE;
  gpss_future_take_slices (sim);
  return TRUE;
}

/* The time of the next event, which is infinite if there is none. */
static inline double
gpss_future_peek (GpssSim *sim)
{
  gpss_future_refill (sim);
  return sim->chains.future.next->time;
}

GPSS_HOT gint64
gpss_future_slice (const GpssFuture *future, double time)
{
  const double slice = (time - future->origin) * future->scale;

  return (gint64) CLAMP (slice, -1, 0x1p62);
}

/* Field by field, as they were stored: one wide load would have to wait for both stores. */
GPSS_HOT void
gpss_due_copy (GpssDue *to, const GpssDue *from)
{
  to->key = from->key;
  to->whose = from->whose;
}

/* Returns how many entries it had to move. */
GPSS_HOT gsize
gpss_future_insert_by_search (GpssFuture *future, GpssDue event)
{
  GpssDue *const next = future->next++;
  GpssDue *place = next;

  for (; place->key <= event.key; place--)
    gpss_due_copy (place + 1, place);
  gpss_due_copy (place + 1, &event);
  return (gsize) (next - place);
}

/* Moves each entry that is due sooner, with no branch on which those are, but for the soonest. Most often that one
 * stays the soonest, and a processor that has guessed so can begin its move before the new time is known. */
GPSS_HOT void
gpss_future_insert_by_sweep (GpssFuture *future, GpssDue event)
{
  const GpssDue *const never = future->near;
  const guint64 later = (guint64) event.key + 1;
  GpssDue *due = future->next++, *place = due;

  if (event.key < due->key)
    {
      gpss_due_copy (due + 1, &event);
      return;
    }
  gpss_due_copy (due + 1, due);
  for (due--; due != never; due--)
    {
      const gssize sooner = -(gssize) ((guint64) due->key < later) & -(gssize) sizeof *due;

      gpss_due_copy (due + 1, (GpssDue *) ((char *) (due + 1) + sooner));
      place = (GpssDue *) ((char *) place + sooner);
    }
  gpss_due_copy (place, &event);
}

GPSS_HOT void
gpss_future_insert (GpssSim *sim, GpssXact *xact, GpssDue event)
{
  GpssFuture *future = &sim->chains.future;
  const double time = event.time;

  xact->time = time;
  xact->place = GPSS_PLACE_FUTURE;
  if (GPSS_LIKELY (future->next < future->handful))
    gpss_future_insert_by_sweep (future, event);
  else if (future->buckets != NULL && gpss_future_slice (future, time) > future->slice)
    {
      guint32 *bucket = &future->buckets[gpss_future_slice (future, time) & future->mask];

      xact->next = *bucket;
      *bucket = gpss_due_slot (event);
      future->far_count++;
    }
  else if (GPSS_LIKELY (future->next <= future->near + GPSS_FUTURE_SHORT_MOVE))
    gpss_future_insert_by_search (future, event);
  else
    gpss_future_insert_among_many (sim, event);
}
