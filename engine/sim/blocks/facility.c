/* Preempts facilities and makes them unavailable. */
#include "engine/sim/blocks/facility.h"

#include "engine/sim/blocks/data.h"
#include "engine/sim/blocks/flow.h"
#include "engine/sim/chains/admission.h"
#include "engine/sim/chains/convoy.h"
#include "engine/sim/core/entity.h"

static gboolean
has_claims (const GpssSim *sim, const GpssXact *xact)
{
  for (guint32 index = xact->notes; index != 0; index = gpss_sim_note (sim, index)->sibling)
    if (gpss_sim_note (sim, index)->kind == GPSS_NOTE_MEMBER
        && gpss_sim_entity (sim, gpss_sim_note (sim, index)->entity)->id.kind == GPSS_ENTITY_FACILITY)
      return TRUE;
  return FALSE;
}

/* Once its last claim has ended, an interrupted transaction takes up its wait where it left off. */
static void
end_claim (GpssSim *sim, const GpssEntity *facility, GpssNote *claim)
{
  GpssXact *xact = gpss_sim_xact (sim, claim->xact);

  gpss_note_remove (sim, claim);
  if (has_claims (sim, xact))
    return;
  xact->flags &= ~GPSS_XACT_INTERRUPTED;
  if (xact->place == GPSS_PLACE_INTERRUPTED && xact->time < 0)
    gpss_xact_send (sim, xact, xact->next_block, GPSS_CHAIN_INTERRUPT, facility, GPSS_MODE_ANY);
  else if (xact->place == GPSS_PLACE_INTERRUPTED)
    gpss_xact_delay (sim, xact, xact->block, xact->next_block, xact->time, GPSS_MODE_ANY);
}

/* The one displaced last; under the scan scheduler, the last of the highest priority. */
static GpssNote *
best_claim (const GpssSim *sim, const GpssEntity *facility)
{
  GpssNote *best = NULL;

  for (guint32 index = facility->members.head; index != 0; index = gpss_sim_note (sim, index)->next)
    {
      GpssNote *claim = gpss_sim_note (sim, index);
      const GpssXact *xact = gpss_sim_xact (sim, claim->xact);

      if (gpss_facility_is_open_to (sim, facility, xact)
          && (best == NULL || !sim->scans || xact->priority >= sim->pool.xacts[best->xact].priority))
        best = claim;
    }
  return best;
}

/* GPSS World looks at the interrupted before the delayed, even at one that could preempt them. */
static void
note_overtaking (GpssSim *sim, const GpssEntity *facility, const GpssXact *resumed)
{
  const guint32 slot = facility->lists[GPSS_LIST_DELAY].head;
  GpssBlock *block = slot != 0 && !sim->scans ? &sim->blocks[sim->pool.xacts[slot].next_block] : NULL;

  if (block != NULL && gpss_facility_list_for (block->action) == GPSS_LIST_BY_PRIORITY
      && sim->pool.xacts[slot].priority > resumed->priority)
    block->ties++;
}

static gboolean
resume (GpssSim *sim, GpssEntity *facility)
{
  GpssNote *claim = best_claim (sim, facility);

  if (claim == NULL)
    return FALSE;

  GpssXact *xact = gpss_sim_xact (sim, claim->xact);
  note_overtaking (sim, facility, xact);
  gpss_facility_take (sim, facility, xact, claim->xact);
  facility->level.entries--;
  facility->preempted = claim->value != 0;
  GPSS_TELL (sim, RESUMED, xact, .other = gpss_sim_mover_number (sim), .block = xact->block, .entity = facility->id);
  end_claim (sim, facility, claim);
  return TRUE;
}

GPSS_HOT gboolean
hand_over (GpssSim *sim, GpssEntity *facility, guint list)
{
  GpssXact *winner = sim->scans ? NULL : gpss_facility_first_able (sim, facility, list);

  if (winner != NULL)
    gpss_facility_hand_over (sim, facility, &facility->lists[list], winner, GPSS_MODE_ANY);
  return winner != NULL;
}

void
gpss_facility_offer (GpssSim *sim, GpssEntity *facility)
{
  if (facility->level.content == 0 && !hand_over (sim, facility, GPSS_LIST_PENDING) && !resume (sim, facility))
    hand_over (sim, facility, GPSS_LIST_DELAY);
  gpss_entity_notify (sim, facility);
}

GPSS_HOT gboolean
check_not_held (GpssSim *sim, const GpssEntity *facility, const GpssXact *xact)
{
  if (facility->owner == gpss_sim_slot (sim, xact))
    gpss_sim_fail (sim, "seize-own",
                   _ ("Transaction %u already holds %s, and has come to take it again without releasing it."),
                   xact->number, gpss_entity_label (sim, facility));
  else if (gpss_note_find (sim, xact, GPSS_NOTE_MEMBER, facility) != NULL && (sim->scans || !facility->unavailable))
    gpss_sim_fail (
        sim, "seize-own",
        _ ("Transaction %u was preempted from %s and still has a claim on it, so it cannot ask for it again."),
        xact->number, gpss_entity_label (sim, facility));
  return sim->failure == NULL;
}

GpssAttempt
gpss_facility_seize_carefully (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssEntity *facility)
{
  if (!check_not_held (sim, facility, xact))
    return GPSS_ATTEMPT_FAILED;
  if (!gpss_facility_admits (sim, facility, xact, GPSS_LIST_DELAY))
    return gpss_xact_wait (sim, block, xact, facility, GPSS_LIST_DELAY, GPSS_MODE_ANY);
  gpss_facility_take (sim, facility, xact, sim->mover);
  gpss_sim_set_flag (sim, block, xact, GPSS_MODE_ANY);
  gpss_entity_changed (sim, facility);
  return GPSS_ATTEMPT_NEXT;
}

GpssAttempt
gpss_facility_give_up_claim (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssEntity *facility)
{
  GpssNote *claim = gpss_note_find (sim, xact, GPSS_NOTE_MEMBER, facility);

  if (claim == NULL && facility->level.content == 0)
    return gpss_sim_fail (sim, "release-idle", _ ("Nobody holds %s, so it cannot be released."),
                          gpss_entity_label (sim, facility));
  if (claim == NULL)
    return gpss_sim_fail (sim, "release-unowned", _ ("Transaction %u cannot release %s: transaction %u holds it."),
                          xact->number, gpss_entity_label (sim, facility), sim->pool.xacts[facility->owner].number);
  end_claim (sim, facility, claim);
  gpss_sim_set_flag (sim, block, xact, GPSS_MODE_ANY);
  gpss_entity_changed (sim, facility);
  return GPSS_ATTEMPT_NEXT;
}

/* GPSS World calls this an error. The IBM dialects leave the facility busy for good. */
gboolean
gpss_facility_abandon (GpssSim *sim, GpssXact *xact)
{
  for (guint index = 1; index < sim->entities.all->len; index++)
    {
      GpssEntity *facility = gpss_sim_entity (sim, index);

      if (facility->id.kind != GPSS_ENTITY_FACILITY || facility->owner != gpss_sim_slot (sim, xact))
        continue;
      if (sim->scans)
        facility->owner = 0;
      else if (gpss_note_find (sim, xact, GPSS_NOTE_REMOVED, facility) != NULL)
        {
          gpss_facility_vacate (sim, facility, xact);
          gpss_facility_offer (sim, facility);
        }
      else
        {
          gpss_sim_fail (sim, "terminate-owner", _ ("Transaction %u is leaving the model, but it still holds %s."),
                         xact->number, gpss_entity_label (sim, facility));
          return FALSE;
        }
    }
  return TRUE;
}

/* What PREEMPT and FUNAVAIL do with the owner. */
typedef struct
{
  guint32 destination; /* 0 if it stays where it is */
  GpssEntity *parameter;
  gboolean loses_claim;
} Eviction;

GPSS_HOT gboolean
read_eviction (GpssSim *sim, const GpssAction *action, const GpssXact *xact, GpssWord removal, Eviction *eviction)
{
  *eviction = (Eviction){ .loses_claim = removal == GPSS_WORD_RE };
  if (action->operands[C] != NULL)
    eviction->destination = gpss_evaluate_block (sim, action->operands[C], xact);
  if (action->operands[D] != NULL)
    eviction->parameter = gpss_entity_resolve (sim, action->operands[D], xact);
  return sim->failure == NULL;
}

static void
evict (GpssSim *sim, GpssEntity *facility, const Eviction *eviction)
{
  GpssXact *owner = gpss_sim_xact (sim, facility->owner);

  if (owner->place == GPSS_PLACE_FUTURE)
    {
      owner->time = gpss_xact_detach (sim, owner);
      owner->place = GPSS_PLACE_INTERRUPTED;
    }

  const double left = owner->place == GPSS_PLACE_INTERRUPTED ? MAX (owner->time, 0) : 0;
  if (!eviction->loses_claim)
    {
      gpss_note_add (sim, owner, GPSS_NOTE_MEMBER, facility, facility->preempted);
      owner->flags |= GPSS_XACT_INTERRUPTED;
      facility->watched = TRUE;
    }
  gpss_facility_vacate (sim, facility, owner);
  gpss_store_time_left (sim, eviction->parameter, owner);
  GPSS_TELL (sim, PREEMPTED, owner, .other = gpss_sim_mover_number (sim), .block = owner->block, .entity = facility->id,
             .value = left);
  if (eviction->destination != 0 && owner->place != GPSS_PLACE_MOVING)
    gpss_xact_redirect (sim, owner, eviction->destination, facility);
}

GpssAttempt
gpss_handle_preempt (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  GpssEntity *facility = gpss_block_entity (sim, block, xact);
  const guint list = gpss_facility_list_for (block->action);
  Eviction eviction;

  if (facility == NULL || !check_not_held (sim, facility, xact))
    return GPSS_ATTEMPT_FAILED;
  if (!gpss_facility_admits (sim, facility, xact, list))
    {
      const gboolean is_delayed = !sim->scans && (list == GPSS_LIST_BY_PRIORITY || facility->unavailable);

      sim->chains.contested |= list == GPSS_LIST_BY_PRIORITY;
      return gpss_xact_wait (sim, block, xact, facility, is_delayed ? GPSS_LIST_DELAY : list, GPSS_MODE_ANY);
    }
  if (facility->owner != 0)
    {
      if (!read_eviction (sim, block->action, xact, block->action->words[E], &eviction))
        return GPSS_ATTEMPT_FAILED;
      evict (sim, facility, &eviction);
    }
  gpss_facility_take (sim, facility, xact, sim->mover);
  facility->preempted = TRUE;
  gpss_sim_set_flag (sim, block, xact, GPSS_MODE_ANY);
  gpss_entity_changed (sim, facility);
  return GPSS_ATTEMPT_NEXT;
}

static void
withdraw_permits (GpssSim *sim, GpssEntity *facility)
{
  for (guint32 slot = 1; facility->has_permits && slot < sim->pool.used; slot++)
    {
      GpssNote *permit = gpss_note_find (sim, &sim->pool.xacts[slot], GPSS_NOTE_CONTINUES, facility);

      if (permit != NULL)
        gpss_note_remove (sim, permit);
    }
  facility->has_permits = FALSE;
}

GpssAttempt
gpss_handle_favail (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  GpssEntity *facility = gpss_block_entity (sim, block, xact);

  if (facility == NULL || !facility->unavailable)
    return gpss_sim_go_on (sim);
  withdraw_permits (sim, facility);
  facility->unavailable = FALSE;
  gpss_sim_set_flag (sim, block, xact, GPSS_MODE_ANY);
  gpss_facility_offer (sim, facility);
  return GPSS_ATTEMPT_NEXT;
}

static void
permit (GpssSim *sim, GpssEntity *facility, GpssXact *xact)
{
  gpss_convoy_part (sim, xact);
  gpss_note_add (sim, xact, GPSS_NOTE_CONTINUES, facility, 0);
  facility->has_permits = TRUE;
}

static void
dispose_of_interrupted (GpssSim *sim, GpssEntity *facility, GpssWord word, guint32 destination)
{
  for (guint32 index = facility->members.head, next; index != 0; index = next)
    {
      GpssXact *xact = gpss_sim_xact (sim, gpss_sim_note (sim, index)->xact);

      next = gpss_sim_note (sim, index)->next;
      if (destination != 0 && xact->place != GPSS_PLACE_MOVING)
        gpss_xact_redirect (sim, xact, destination, facility);
      if (word == GPSS_WORD_RE)
        end_claim (sim, facility, gpss_sim_note (sim, index));
      else if (word == GPSS_WORD_CO)
        permit (sim, facility, xact);
    }
}

static void
dispose_of_waiting (GpssSim *sim, GpssEntity *facility, GpssWord word, guint32 destination)
{
  for (guint list = GPSS_LIST_DELAY; list < GPSS_LIST_GATES; list++)
    for (guint32 slot = facility->lists[list].head, next; slot != 0 && word != GPSS_WORD_NONE; slot = next)
      {
        next = sim->pool.xacts[slot].next;
        if (word == GPSS_WORD_RE)
          gpss_xact_redirect (sim, &sim->pool.xacts[slot], destination, facility);
        else
          permit (sim, facility, &sim->pool.xacts[slot]);
      }
}

GpssAttempt
gpss_handle_funavail (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  GpssEntity *facility = gpss_block_entity (sim, block, xact);
  const guint32 for_interrupted =
      action->operands[F] != NULL ? gpss_evaluate_block (sim, action->operands[F], xact) : 0;
  const guint32 for_waiting = action->operands[H] != NULL ? gpss_evaluate_block (sim, action->operands[H], xact) : 0;
  Eviction eviction;

  if (facility == NULL || !read_eviction (sim, action, xact, action->words[B], &eviction) || facility->unavailable)
    return gpss_sim_go_on (sim);

  GpssXact *owner = facility->owner != 0 ? gpss_sim_xact (sim, facility->owner) : NULL;
  /* Whatever its manual says, GPSS World leaves the owner its claim after RE, as published reports show. */
  if (owner != NULL && eviction.loses_claim && !sim->scans)
    {
      eviction.loses_claim = FALSE;
      if (gpss_note_find (sim, owner, GPSS_NOTE_REMOVED, facility) == NULL)
        gpss_note_add (sim, owner, GPSS_NOTE_REMOVED, facility, 0);
    }
  facility->unavailable = facility->watched = TRUE;
  dispose_of_interrupted (sim, facility, action->words[E], for_interrupted);
  dispose_of_waiting (sim, facility, action->words[G], for_waiting);
  if (owner != NULL && action->words[B] != GPSS_WORD_CO)
    evict (sim, facility, &eviction);
  else if (owner != NULL && owner != xact && eviction.destination != 0)
    {
      gpss_store_time_left (sim, eviction.parameter, owner);
      gpss_xact_redirect (sim, owner, eviction.destination, facility);
    }
  gpss_sim_set_flag (sim, block, xact, GPSS_MODE_ANY);
  gpss_facility_offer (sim, facility);
  return owner == xact && eviction.destination != 0 ? gpss_xact_jump (xact, eviction.destination) : GPSS_ATTEMPT_NEXT;
}
