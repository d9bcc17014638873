/* Facilities: SEIZE and RELEASE here; preemption and unavailability in facility.c. */
#pragma once

#include "engine/sim/chains/waiting.h"
#include "engine/sim/evaluation/term.h"

/* Passes a free facility on to whoever is next, and tells those that watch it. */
void gpss_facility_offer (GpssSim *sim, GpssEntity *facility);
GpssAttempt gpss_facility_seize_carefully (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssEntity *facility);
GpssAttempt gpss_facility_give_up_claim (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssEntity *facility);
/* For a transaction that is about to be destroyed while it owns facilities. FALSE after a failure. */
gboolean gpss_facility_abandon (GpssSim *sim, GpssXact *xact);

GpssAttempt gpss_handle_preempt (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssAttempt gpss_handle_favail (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssAttempt gpss_handle_funavail (GpssSim *sim, GpssBlock *block, GpssXact *xact);

GPSS_HOT void
gpss_facility_take (GpssSim *sim, GpssEntity *facility, GpssXact *xact, guint32 slot)
{
  /* A level that is only ever 0 or 1 needs less arithmetic. */
  facility->level.changed_at = sim->clock;
  facility->level.content = facility->level.maximum = 1;
  facility->level.entries++;
  facility->owner = slot;
  if (GPSS_UNLIKELY (++xact->owned == G_MAXUINT16))
    gpss_sim_fail (sim, "limit", _ ("One transaction can hold at most %d facilities."), G_MAXUINT16 - 1);
}

GPSS_HOT void
gpss_facility_vacate (GpssSim *sim, GpssEntity *facility, GpssXact *owner)
{
  facility->level.area += sim->clock - facility->level.changed_at;
  facility->level.content = facility->level.minimum = 0;
  facility->owner = 0;
  facility->preempted = FALSE;
  owner->owned--;
}

GPSS_HOT void
gpss_facility_hand_over (GpssSim *sim, GpssEntity *facility, GpssChain *list, GpssXact *winner, GpssMode mode)
{
  gpss_facility_take (sim, facility, winner, gpss_sim_slot (sim, winner));
  facility->preempted = sim->blocks[winner->next_block].verb == GPSS_VERB_PREEMPT;
  gpss_xact_hand_over (sim, facility, list, winner, mode);
}

GPSS_HOT GpssAttempt
gpss_handle_seize (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  GpssEntity *facility = gpss_block_entity (sim, block, xact);

  if (GPSS_UNLIKELY (facility == NULL))
    return GPSS_ATTEMPT_FAILED;
  if (GPSS_UNLIKELY (facility->watched || facility->owner == sim->mover))
    return gpss_facility_seize_carefully (sim, block, xact, facility);
  if (facility->level.content != 0)
    return gpss_xact_wait (sim, block, xact, facility, GPSS_LIST_DELAY, mode);
  gpss_facility_take (sim, facility, xact, sim->mover);
  gpss_sim_set_flag (sim, block, xact, mode);
  return GPSS_ATTEMPT_NEXT;
}

/* Also RETURN. */
GPSS_HOT GpssAttempt
gpss_handle_release (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  GpssEntity *facility = gpss_block_entity (sim, block, xact);

  if (GPSS_UNLIKELY (facility == NULL))
    return GPSS_ATTEMPT_FAILED;
  if (GPSS_UNLIKELY (facility->owner != sim->mover))
    return gpss_facility_give_up_claim (sim, block, xact, facility);

  GpssChain *line = &facility->lists[GPSS_LIST_DELAY];
  if (!gpss_sim_scans (sim, mode) && line->head != 0 && GPSS_LIKELY (!facility->watched))
    {
      /* With no branch between the two, the compiler drops what the second overwrites. */
      gpss_facility_vacate (sim, facility, xact);
      gpss_facility_hand_over (sim, facility, line, gpss_sim_xact (sim, line->head), mode);
      return GPSS_ATTEMPT_NEXT;
    }
  gpss_facility_vacate (sim, facility, xact);
  gpss_sim_set_flag (sim, block, xact, mode);
  if (GPSS_UNLIKELY (facility->watched))
    gpss_facility_offer (sim, facility);
  else if (line->head != 0)
    gpss_scan_unblock (sim, line, gpss_sim_xact (sim, line->head));
  return GPSS_ATTEMPT_NEXT;
}
