/* The next few events are in a sorted array, which is all that most models ever need. When insertions grow long, the
 * later events go into a calendar: a ring of unsorted buckets, one for each slice of time. Work that a better slice
 * would have saved is added up, and the calendar is rebuilt once that has cost as much as rebuilding does. */
#include "engine/sim/core/future.h"

#define LEAST_ROOM 128
G_STATIC_ASSERT (LEAST_ROOM > GPSS_FUTURE_SHORT_MOVE + 1);
#define FEW_EVENTS 48
#define TIMES_PER_SLICE 3
#define EFFORT_PER_EVENT 8
/* With this many events for each bucket, the calendar is rebuilt without waiting for the effort to add up. */
#define OUTGROWN 4

static void
mark_handful (GpssFuture *future)
{
  future->handful = future->near + (future->buckets == NULL ? GPSS_FUTURE_HANDFUL + 1 : 0);
}

/* Gives the chain a new array, with the near entries in its middle and at least `room` free on either side. */
static void
move_to_new_array (GpssFuture *future, gsize room)
{
  const gsize count = (gsize) (future->next - future->near);

  room = MAX (room, LEAST_ROOM);
  future->array = g_new (GpssDue, room + count + 1 + room);
  future->near = memcpy (future->array + room, future->near, (count + 1) * sizeof (GpssDue));
  future->next = future->near + count;
  future->last = future->next + room;
  mark_handful (future);
}

void
gpss_future_init (GpssFuture *future)
{
  GpssDue never = { { INFINITY } };

  *future = (GpssFuture){ .near = &never, .next = &never };
  move_to_new_array (future, 0);
}

void
gpss_future_clear (GpssFuture *future)
{
  g_clear_pointer (&future->array, g_free);
  g_clear_pointer (&future->buckets, g_free);
}

void
gpss_future_copy (GpssFuture *copy, const GpssFuture *future)
{
  *copy = *future;
  move_to_new_array (copy, 0);
  copy->buckets = g_memdup2 (future->buckets, ((gsize) future->mask + 1) * sizeof (guint32));
}

/* For one more entry at the far end, and for `count` at the other. */
static void
make_room (GpssFuture *future, gsize count)
{
  if (GPSS_LIKELY (future->near > future->array && (gsize) (future->last - future->next) >= count))
    return;

  GpssDue *old = future->array;
  move_to_new_array (future, count + (gsize) (future->next - future->near) / 2);
  g_free (old);
}

static int
compare_times (gconstpointer first, gconstpointer second, gpointer unused)
{
  const double left = ((const GpssDue *) first)->time, right = ((const GpssDue *) second)->time;

  return (left > right) - (left < right);
}

static GpssDue
recall (const GpssSim *sim, guint32 slot)
{
  return gpss_due_new (sim->pool.xacts[slot].time, slot, sim->pool.xacts[slot].next_block);
}

/* Adds the events of a bucket, or only those of one slice, oldest first: a bucket has its newest at the front. */
static void
list_bucket (const GpssSim *sim, gint64 slice, gboolean whole, GArray *events)
{
  const GpssFuture *future = &sim->chains.future;
  guint low = events->len;

  for (guint32 slot = future->buckets[slice & future->mask]; slot != 0; slot = sim->pool.xacts[slot].next)
    if (whole || gpss_future_slice (future, sim->pool.xacts[slot].time) == slice)
      g_array_append_vals (events, (GpssDue[]){ recall (sim, slot) }, 1);
  for (guint high = events->len; low + 1 < high; low++, high--)
    {
      const GpssDue kept = g_array_index (events, GpssDue, low);

      g_array_index (events, GpssDue, low) = g_array_index (events, GpssDue, high - 1);
      g_array_index (events, GpssDue, high - 1) = kept;
    }
}

GArray *
gpss_future_list (const GpssSim *sim, guint limit)
{
  const GpssFuture *future = &sim->chains.future;
  const guint near_count = MIN (limit, (guint) (future->next - future->near));
  GArray *events = g_array_new (FALSE, FALSE, sizeof (GpssDue));

  for (guint index = 0; index < near_count; index++)
    g_array_append_vals (events, future->next - index, 1);
  if (future->far_count == 0)
    return events;
  for (guint turn = 0; limit < gpss_future_count (future) && events->len < limit && turn <= future->mask; turn++)
    list_bucket (sim, future->slice + 1 + turn, FALSE, events);
  if (events->len < limit)
    {
      g_array_set_size (events, near_count);
      for (guint bucket = 0; bucket <= future->mask; bucket++)
        list_bucket (sim, bucket, TRUE, events);
    }
  g_array_sort_with_data (events, compare_times, NULL);
  return events;
}

/* Slices per unit of time, judged by the nearer half of the events; 0 if no calendar would help. */
static double
choose_scale (const GpssDue *events, guint count)
{
  guint distinct = 0, last = 1;

  for (; last < count && (last <= count / 2 || distinct == 0); last++)
    distinct += events[last].time != events[last - 1].time;
  if (count <= FEW_EVENTS || distinct == 0)
    return 0;
  return MIN ((double) distinct / MIN (distinct, TIMES_PER_SLICE) / (events[last - 1].time - events[0].time),
              G_MAXFLOAT);
}

static void
rebuild (GpssSim *sim)
{
  GpssFuture *future = &sim->chains.future;
  g_autoptr (GArray) listed = gpss_future_list (sim, G_MAXUINT);
  const GpssDue *events = (const GpssDue *) listed->data;

  gpss_future_clear (future);
  gpss_future_init (future);
  future->scale = choose_scale (events, listed->len);
  if (future->scale > 0)
    {
      future->origin = events[0].time;
      future->mask = (1U << g_bit_storage (listed->len)) - 1;
      future->buckets = g_new0 (guint32, (gsize) future->mask + 1);
      mark_handful (future);
    }
  for (guint index = 0; index < listed->len; index++)
    gpss_future_insert (sim, gpss_sim_xact (sim, gpss_due_slot (events[index])), events[index]);
}

static void
charge (GpssSim *sim, gint64 effort)
{
  GpssFuture *future = &sim->chains.future;

  future->effort = MAX (future->effort + effort, 0);
  if (future->effort > (gint64) EFFORT_PER_EVENT * (gpss_future_count (future) + 2 * LEAST_ROOM))
    rebuild (sim);
}

/* Moves the entries that are due later, with the one that is never due, and returns how many there were. */
static gsize
insert_from_far_end (GpssFuture *future, GpssDue event)
{
  GpssDue *place = --future->near;

  mark_handful (future);
  for (; place[1].key > event.key; place++)
    gpss_due_copy (place, place + 1);
  gpss_due_copy (place, &event);
  return (gsize) (place - future->near);
}

/* From the nearer end, so that it costs nothing to be the last of a crowd that is due at one time. */
void
gpss_future_insert_among_many (GpssSim *sim, GpssDue event)
{
  GpssFuture *future = &sim->chains.future;

  make_room (future, 1);

  const GpssDue *middle = future->near + (future->next - future->near) / 2;
  const gsize moved =
      middle->key <= event.key ? insert_from_far_end (future, event) : gpss_future_insert_by_search (future, event);
  if (GPSS_UNLIKELY (moved > GPSS_FUTURE_SHORT_MOVE))
    charge (sim, (gint64) moved);
}

static int
compare_latest_first (gconstpointer first, gconstpointer second, gpointer unused)
{
  return compare_times (second, first, NULL);
}

/* The near array is empty, and `slot` begins a list of `count` events, oldest first. */
static void
fill_and_sort (GpssSim *sim, guint32 slot, guint32 count)
{
  GpssFuture *future = &sim->chains.future;

  make_room (future, count);
  future->next += count;
  for (GpssDue *due = future->next; slot != 0; slot = sim->pool.xacts[slot].next)
    *due-- = recall (sim, slot);
  g_qsort_with_data (future->near + 1, (int) (future->next - future->near), sizeof (GpssDue), compare_latest_first,
                     NULL);
}

/* The events of a large calendar have long since left the processor's cache, and a bucket's can only be fetched one
 * after another. So a scout walks down each of the coming buckets, a link at a time. A stray one does no harm. */
static void
send_ahead (GpssSim *sim)
{
  GpssFuture *future = &sim->chains.future;

#pragma GCC unroll 16
  for (guint index = 0; index < GPSS_FUTURE_SCOUTS; index++)
    {
      future->scouts[index] = sim->pool.xacts[future->scouts[index]].next;
      __builtin_prefetch (&sim->pool.xacts[future->scouts[index]]);
    }

  const guint32 head = future->buckets[(future->slice + GPSS_FUTURE_SCOUTS) & future->mask];
  future->scouts[(guint64) future->slice % GPSS_FUTURE_SCOUTS] = head;
  __builtin_prefetch (&sim->pool.xacts[head]);
}

/* Moves the next slice to the empty near array, and returns the effort beyond what its events are worth. */
static gint64
take_slice (GpssSim *sim)
{
  GpssFuture *future = &sim->chains.future;
  const gint64 slice = ++future->slice;
  guint32 *link = &future->buckets[slice & future->mask];
  guint32 oldest = 0, taken = 0;
  gint64 effort = 1;

  for (guint32 slot = *link; slot != 0; slot = *link)
    {
      GpssXact *xact = gpss_sim_xact (sim, slot);

      if (gpss_future_slice (future, xact->time) == slice)
        {
          *link = xact->next;
          xact->next = oldest;
          oldest = slot;
          taken++;
        }
      else /* It is due on a later turn of the ring. */
        {
          link = &xact->next;
          effort++;
        }
    }
  send_ahead (sim);
  future->far_count -= taken;
  if (taken > GPSS_FUTURE_SHORT_MOVE)
    {
      fill_and_sort (sim, oldest, taken);
      return effort + taken;
    }
  for (; oldest != 0; oldest = sim->pool.xacts[oldest].next)
    gpss_future_insert_by_sweep (future, recall (sim, oldest));
  return effort - 2 * (gint64) taken;
}

void
gpss_future_take_slices (GpssSim *sim)
{
  GpssFuture *future = &sim->chains.future;

  if (future->far_count / OUTGROWN > future->mask)
    rebuild (sim);
  while (future->next == future->near && future->far_count > 0)
    charge (sim, take_slice (sim));
}

static gboolean
is_far (const GpssFuture *future, const GpssXact *xact)
{
  return xact->place == GPSS_PLACE_FUTURE && future->buckets != NULL
         && gpss_future_slice (future, xact->time) > future->slice;
}

/* Buckets are linked one way, which is quicker. There `previous` is only a hint. */
static gboolean
knows_previous (const GpssSim *sim, guint32 slot)
{
  const GpssXact *previous = gpss_sim_xact (sim, sim->pool.xacts[slot].previous);

  return previous->next == slot && is_far (&sim->chains.future, previous);
}

/* A walk leaves hints as far as there are none, so a crowd that is due at one time is not walked again and again. */
static void
remove_from_bucket (GpssSim *sim, const GpssXact *xact)
{
  GpssFuture *future = &sim->chains.future;
  guint32 *head = &future->buckets[gpss_future_slice (future, xact->time) & future->mask];
  const guint32 slot = gpss_sim_slot (sim, xact);

  if (*head != slot && !knows_previous (sim, slot))
    for (guint32 member = *head, next; (next = sim->pool.xacts[member].next) != 0; member = next)
      {
        if (knows_previous (sim, slot) && knows_previous (sim, next))
          break;
        sim->pool.xacts[next].previous = member;
      }
  *(*head == slot ? head : &sim->pool.xacts[xact->previous].next) = xact->next;
  if (xact->next != 0)
    sim->pool.xacts[xact->next].previous = xact->previous;
  future->far_count--;
}

void
gpss_future_remove (GpssSim *sim, const GpssXact *xact)
{
  GpssFuture *future = &sim->chains.future;
  const guint32 slot = gpss_sim_slot (sim, xact);

  if (is_far (future, xact))
    {
      remove_from_bucket (sim, xact);
      return;
    }

  GpssDue *due = future->next;
  while (gpss_due_slot (*due) != slot)
    due--;
  for (; due != future->next; due++)
    gpss_due_copy (due, due + 1);
  future->next--;
  if (future->next - future->near > FEW_EVENTS)
    charge (sim, future->next - future->near);
}
