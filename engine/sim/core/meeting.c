/* Keeps track of the relatives that wait at each block. */
#include "engine/sim/core/meeting.h"

#define FIRST_BITS 8
/* So many that a bucket seldom has a stranger in it, which the processor would not foresee. */
#define BUCKETS_PER_MEETING 8

static guint32
count_places (const GpssMeetings *meetings)
{
  return (guint32) (((guint64) 1 << meetings->bits) / BUCKETS_PER_MEETING);
}

/* The places before `kept` stay as they are. */
static void
resize (GpssMeetings *meetings, guint32 bits, guint32 kept)
{
  meetings->bits = bits;
  meetings->all = g_renew (GpssMeeting, meetings->all, count_places (meetings));
  g_free (meetings->buckets);
  meetings->buckets = g_new0 (guint32, (gsize) 1 << bits);
  for (guint32 index = count_places (meetings) - 1; index > 0; index--)
    {
      GpssMeeting *meeting = &meetings->all[index];
      guint32 *list = index < kept ? gpss_meetings_bucket (meetings, meeting->block, meeting->family) : &meetings->free;

      meeting->next = *list;
      *list = index;
    }
}

void
gpss_meetings_init (GpssMeetings *meetings)
{
  *meetings = (GpssMeetings){ NULL };
  resize (meetings, FIRST_BITS, 0);
}

void
gpss_meetings_clear (GpssMeetings *meetings)
{
  g_free (meetings->all);
  g_free (meetings->buckets);
}

void
gpss_meetings_copy (GpssMeetings *copy, const GpssMeetings *meetings)
{
  *copy = *meetings;
  copy->all = g_memdup2 (meetings->all, count_places (meetings) * sizeof (GpssMeeting));
  copy->buckets = g_memdup2 (meetings->buckets, sizeof (guint32) << meetings->bits);
}

/* Every place must be in use. */
void
gpss_meetings_grow (GpssMeetings *meetings)
{
  resize (meetings, meetings->bits + 1, count_places (meetings));
}

guint32
gpss_family_count_others (GpssSim *sim, guint32 block, const GpssXact *xact)
{
  guint32 count = 0;

  gpss_counts_catch_up (sim);
  if (sim->pool.families == NULL || (block != 0 && sim->blocks[block].current == 0))
    return 0;
  if (block != 0 && sim->blocks[block].current == sim->blocks[block].meeting)
    {
      const guint32 meeting = *gpss_meeting_find (sim, block, xact);

      return meeting != 0 ? sim->meetings.all[meeting].chain.length : 0;
    }
  for (const GpssXact *other = sim->pool.xacts + 1; other < sim->pool.xacts + sim->pool.used; other++)
    count += other != xact && other->place != GPSS_PLACE_FREE && (block == 0 || other->block == block)
             && gpss_xact_get_family (sim, other) == gpss_xact_get_family (sim, xact);
  return count;
}
