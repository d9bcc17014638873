/* Relatives that wait for one another at a block. */
#pragma once

#include "engine/sim/core/xact.h"

void gpss_meetings_init (GpssMeetings *meetings);
void gpss_meetings_clear (GpssMeetings *meetings);
void gpss_meetings_copy (GpssMeetings *copy, const GpssMeetings *meetings);
void gpss_meetings_grow (GpssMeetings *meetings);
/* Its relatives in that block, or with 0 in the whole model. */
guint32 gpss_family_count_others (GpssSim *sim, guint32 block, const GpssXact *xact);

GPSS_HOT guint32 *
gpss_meetings_bucket (const GpssMeetings *meetings, guint32 block, guint32 family)
{
  return &meetings->buckets[(family * 0x9E3779B1U + block * 0x85EBCA6BU) >> (32 - meetings->bits)];
}

/* What leads to the meeting of its family at that block. It holds 0 if none of them waits there. */
GPSS_HOT guint32 *
gpss_meeting_find (const GpssSim *sim, guint32 block, const GpssXact *xact)
{
  const guint32 family = gpss_xact_get_family (sim, xact);
  guint32 *link = gpss_meetings_bucket (&sim->meetings, block, family);

  while (*link != 0
         && GPSS_UNLIKELY (sim->meetings.all[*link].family != family || sim->meetings.all[*link].block != block))
    link = &sim->meetings.all[*link].next;
  return link;
}

/* May move the others in memory, and what leads to them. */
GPSS_HOT GpssMeeting *
gpss_meeting_open (GpssSim *sim, guint32 block, const GpssXact *xact, gint64 missing)
{
  GpssMeetings *meetings = &sim->meetings;

  if (GPSS_UNLIKELY (meetings->free == 0))
    gpss_meetings_grow (meetings);

  const guint32 index = meetings->free, family = gpss_xact_get_family (sim, xact);
  guint32 *bucket = gpss_meetings_bucket (meetings, block, family);
  GpssMeeting *meeting = &meetings->all[index];
  meetings->free = meeting->next;
  *meeting = (GpssMeeting){ block, family, *bucket, .missing = missing };
  *bucket = index;
  return meeting;
}

/* Ends the meeting if nobody is left in it. */
GPSS_HOT void
gpss_meeting_leave (GpssSim *sim, guint32 *link, const GpssXact *xact)
{
  const guint32 index = *link;
  GpssMeeting *meeting = &sim->meetings.all[index];

  gpss_chain_remove (sim, &meeting->chain, xact);
  sim->blocks[meeting->block].meeting--;
  if (meeting->chain.head != 0)
    return;
  *link = meeting->next;
  meeting->next = sim->meetings.free;
  sim->meetings.free = index;
}
