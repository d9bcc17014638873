/* The scan must behave as a walk of the whole CEC without costing one. So a transaction that is blocked on an entity
 * waits on a list of that entity, with its ticket. When the entity changes, only the first waiter that could go on is
 * put back: the herald. Once the herald has tried its block, the next that could go on is put back, and so on. Every
 * change restarts the scan, and the lists are in the CEC's order, so each waiter is tried where the walk would have
 * found it able to move. */
#include "engine/sim/chains/waiting.h"

#include "engine/sim/chains/admission.h"
#include "engine/sim/chains/convoy.h"
#include "engine/sim/core/entity.h"
#include "engine/sim/core/future.h"
#include "engine/sim/core/jumps.h"
#include "engine/sim/core/meeting.h"
#include "engine/sim/evaluation/evaluate.h"

/* What those on each of an entity's lists of gates wait for. */
static const GpssCondition gates[GPSS_ENTITY_KIND_COUNT][GPSS_LIST_COUNT] = {
  [GPSS_ENTITY_FACILITY] = { [GPSS_LIST_GATES] = GPSS_CONDITION_U,
                             GPSS_CONDITION_NU,
                             GPSS_CONDITION_I,
                             GPSS_CONDITION_NI,
                             GPSS_CONDITION_FV,
                             GPSS_CONDITION_FNV },
  [GPSS_ENTITY_STORAGE] = { [GPSS_LIST_GATES] = GPSS_CONDITION_SE,
                            GPSS_CONDITION_SNE,
                            GPSS_CONDITION_SF,
                            GPSS_CONDITION_SNF,
                            GPSS_CONDITION_SV,
                            GPSS_CONDITION_SNV },
  [GPSS_ENTITY_SWITCH] = { [GPSS_LIST_GATES] = GPSS_CONDITION_LS, GPSS_CONDITION_LR },
};

guint
gpss_gate_find_list (const GpssEntity *entity, GpssCondition condition)
{
  for (guint list = GPSS_LIST_GATES; list < GPSS_LIST_COUNT; list++)
    if (gates[entity->id.kind][list] == condition)
      return list;
  return 0;
}

static GpssXact *
first_able (GpssSim *sim, GpssEntity *entity, guint list)
{
  GpssXact *first = gpss_sim_xact (sim, entity->lists[list].head);

  if (list >= GPSS_LIST_GATES)
    return gpss_entity_meets (sim, entity, gates[entity->id.kind][list], first) ? first : NULL;
  if (entity->id.kind == GPSS_ENTITY_STORAGE)
    return gpss_storage_first_fit (sim, entity);
  return gpss_facility_first_able (sim, entity, list);
}

void
gpss_scan_wake (GpssSim *sim, GpssEntity *entity)
{
  if (entity->id.kind == GPSS_ENTITY_USER_CHAIN)
    return;
  for (guint list = 0; list < (entity->watched ? GPSS_LIST_COUNT : 1); list++)
    {
      GpssXact *waiter = entity->lists[list].head != 0 ? first_able (sim, entity, list) : NULL;

      if (waiter != NULL)
        gpss_scan_unblock (sim, &entity->lists[list], waiter);
    }
}

/* They stay on the retry chain until one of their attempts succeeds. Those that an earlier change has put on the CEC go
 * to its back again, as published reports show. All get the same ticket, by which a follower knows them. */
GPSS_HOT void
wake_retry_chain (GpssSim *sim, const GpssEntity *entity, GpssMode mode)
{
  const gint64 ticket = ++sim->chains.tickets;

  for (guint32 index = entity->retry.head; index != 0; index = gpss_sim_note (sim, index)->next)
    {
      GpssXact *waiter = gpss_sim_xact (sim, gpss_sim_note (sim, index)->xact);

      if (waiter->place == GPSS_PLACE_READY)
        gpss_chain_remove (sim, &sim->chains.ready, waiter);
      else if (waiter->place != GPSS_PLACE_RETRY)
        continue;
      waiter->ticket = ticket;
      gpss_ready_join (sim, waiter, TRUE, mode);
      gpss_xact_aim (sim, waiter, waiter->next_block, GPSS_CHAIN_RETRY, entity, mode);
      if (mode == GPSS_MODE_ANY && GPSS_UNLIKELY (sim->chains.followers > 0))
        gpss_convoy_wake (sim, waiter, entity);
    }
}

static void
count_tie (GpssSim *sim, GpssEntity *entity)
{
  const GpssXact *mover = gpss_sim_xact (sim, sim->mover);
  const GpssVerb verb = sim->blocks[mover->next_block].verb;

  if (entity->turned_at != sim->clock)
    entity->turned_at = -1;
  else if (gpss_verb_does (verb, GPSS_GIVES) && mover->priority == entity->turned_priority)
    {
      sim->blocks[entity->turned_block].ties++;
      sim->blocks[entity->turned_block].tie_block = mover->next_block;
      entity->turned_at = -1;
    }
}

GPSS_HOT gboolean
is_watched (const GpssSim *sim, const GpssEntity *entity)
{
  guint32 waiting = entity->retry.head | entity->members.head | entity->lists[GPSS_LIST_PENDING].head;

  for (guint list = GPSS_LIST_BY_PRIORITY; sim->scans && list < GPSS_LIST_COUNT; list++)
    waiting |= entity->lists[list].head;
  return (waiting != 0) | (entity->turned_at >= 0) | (entity->unavailable != FALSE);
}

G_GNUC_NO_INLINE static void
notify_carefully (GpssSim *sim, GpssEntity *entity)
{
  if (entity->turned_at >= 0)
    count_tie (sim, entity);
  if (!sim->scans)
    wake_retry_chain (sim, entity, GPSS_MODE_ANY);
  else
    gpss_scan_wake (sim, entity);
  entity->watched = is_watched (sim, entity);
}

/* Whether the retry chains can be worked in GPSS_MODE_HANDOVER. */
GPSS_HOT gboolean
retries_plainly (const GpssSim *sim)
{
  return GPSS_LIKELY (!sim->scans && sim->observer == NULL && sim->chains.followers == 0);
}

/* Most often it has a few on its retry chain, and so it stays watched. */
void
gpss_entity_notify (GpssSim *sim, GpssEntity *entity)
{
  if (entity->retry.head != 0 && GPSS_LIKELY (entity->turned_at < 0) && retries_plainly (sim))
    wake_retry_chain (sim, entity, GPSS_MODE_HANDOVER);
  else
    notify_carefully (sim, entity);
}

void
gpss_block_notify (GpssSim *sim, guint32 number)
{
  const GpssEntity *entity =
      *gpss_entity_cache_place (&sim->caches.entities[GPSS_ENTITY_BLOCK][GPSS_WIDTH_DEFAULT], number);

  if (entity->key != number)
    entity = gpss_entity_find (sim, (GpssEntityId){ GPSS_ENTITY_BLOCK, .number = (gint32) number });
  if (entity != NULL)
    wake_retry_chain (sim, entity, GPSS_MODE_ANY);
}

void
gpss_block_watch (GpssSim *sim, GpssBlock *block)
{
  gpss_counts_catch_up (sim);
  gpss_sim_break_loop (sim);
  sim->loop.watches_blocks = block->watched = TRUE;
  if (block->path != sim->loop.paths[GPSS_PATH_UNTRIED])
    block->path = sim->loop.paths[GPSS_PATH_GENERAL];
}

void
gpss_entity_turn_away (GpssSim *sim, GpssEntity *entity, const GpssBlock *block, const GpssXact *xact)
{
  entity->watched = TRUE;
  entity->turned_at = sim->clock;
  entity->turned_block = block->number;
  entity->turned_priority = xact->priority;
}

GPSS_HOT void
join_retry_chains (GpssSim *sim, GpssXact *xact)
{
  const GPtrArray *reads = sim->evaluation.reads;
  const gint64 turn = ++sim->chains.tickets;

  xact->place = GPSS_PLACE_RETRY;
  for (guint index = 0; index < reads->len; index++)
    {
      GpssEntity *entity = reads->pdata[index];

      if (gpss_note_find (sim, xact, GPSS_NOTE_RETRY, entity) != NULL)
        continue;
      gpss_note_add (sim, xact, GPSS_NOTE_RETRY, entity, (double) turn);
      entity->watched = TRUE;
      if (GPSS_UNLIKELY (entity->id.kind == GPSS_ENTITY_BLOCK))
        gpss_block_watch (sim, &sim->blocks[entity->id.number]);
    }
}

static void
stay_in_scan (GpssSim *sim, GpssXact *xact)
{
  if (sim->chains.flag)
    {
      gpss_ready_insert (sim, xact);
      return;
    }
  xact->place = GPSS_PLACE_READY;
  gpss_chain_insert_after (sim, &sim->chains.ready, sim->chains.passed, xact);
  sim->chains.passed = gpss_sim_slot (sim, xact);
}

GPSS_HOT GpssAttempt
retry (GpssSim *sim, const GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  const GpssEntity *first = sim->evaluation.reads->len > 0 ? sim->evaluation.reads->pdata[0] : NULL;
  const gboolean is_new = !(xact->flags & GPSS_XACT_RETRYING);

  xact->flags |= GPSS_XACT_RETRYING | GPSS_XACT_DELAYED;
  xact->holder = first != NULL ? first->index : 0;
  if (mode == GPSS_MODE_ANY && sim->chains.followers > 0)
    gpss_convoy_check (sim, block, xact);
  gpss_sim_scans (sim, mode) ? stay_in_scan (sim, xact) : join_retry_chains (sim, xact);

  const guint32 line = gpss_sim_scans (sim, mode) ? sim->chains.ready.length : first != NULL ? first->retry.length : 0;
  if (GPSS_UNLIKELY (line + sim->chains.followers > GPSS_SINGLE_WAITERS) && !block->reads_waiter)
    gpss_convoy_join (sim, block, xact, line, is_new);
  GPSS_TELL_IN (mode, sim, REFUSED, xact, .block = block->number, .from = xact->block,
                .entity = first != NULL ? first->id : (GpssEntityId){ 0 }, .chain = gpss_xact_get_chain (sim, xact));
  return GPSS_ATTEMPT_REFUSED;
}

G_GNUC_NO_INLINE static GpssAttempt
retry_carefully (GpssSim *sim, const GpssBlock *block, GpssXact *xact)
{
  return retry (sim, block, xact, GPSS_MODE_ANY);
}

GpssAttempt
gpss_xact_retry (GpssSim *sim, const GpssBlock *block, GpssXact *xact)
{
  return retries_plainly (sim) ? retry (sim, block, xact, GPSS_MODE_HANDOVER) : retry_carefully (sim, block, xact);
}

void
gpss_xact_end_retries (GpssSim *sim, GpssXact *xact)
{
  xact->flags &= ~GPSS_XACT_RETRYING;
  if (GPSS_UNLIKELY (sim->chains.followers > 0))
    gpss_convoy_pass_on (sim, xact);
  gpss_note_remove_all (sim, xact, GPSS_NOTE_RETRY);
}

GpssChainKind
gpss_xact_get_chain (const GpssSim *sim, const GpssXact *xact)
{
  static const GpssChainKind chains[] = {
    [GPSS_PLACE_FREE] = GPSS_CHAIN_PASSIVE,          [GPSS_PLACE_MOVING] = GPSS_CHAIN_CURRENT,
    [GPSS_PLACE_READY] = GPSS_CHAIN_CURRENT,         [GPSS_PLACE_FUTURE] = GPSS_CHAIN_FUTURE,
    [GPSS_PLACE_INTERRUPTED] = GPSS_CHAIN_INTERRUPT, [GPSS_PLACE_RETRY] = GPSS_CHAIN_RETRY,
    [GPSS_PLACE_MATCH] = GPSS_CHAIN_MATCH,
  };

  if (xact->place == GPSS_PLACE_FOLLOWER)
    return chains[gpss_convoy_leader (sim, xact)->place];
  if (!gpss_xact_is_listed (xact))
    return chains[xact->place];
  if (gpss_sim_entity (sim, xact->holder)->id.kind == GPSS_ENTITY_USER_CHAIN)
    return GPSS_CHAIN_USER;
  if (sim->scans)
    return GPSS_CHAIN_CURRENT;
  return xact->place == GPSS_PLACE_LIST + GPSS_LIST_PENDING ? GPSS_CHAIN_PENDING : GPSS_CHAIN_DELAY;
}

static void
leave_list (GpssSim *sim, GpssXact *xact)
{
  GpssEntity *holder = gpss_sim_entity (sim, xact->holder);

  if (holder->id.kind == GPSS_ENTITY_USER_CHAIN)
    gpss_user_chain_remove (sim, holder, xact);
  else
    gpss_chain_remove (sim, gpss_xact_get_list (sim, xact), xact);
}

static void
end_waiting (GpssSim *sim, GpssXact *xact)
{
  if (xact->notes != 0)
    {
      gpss_note_remove_all (sim, xact, GPSS_NOTE_RETRY);
      gpss_note_remove_all (sim, xact, GPSS_NOTE_DEMAND);
    }
  xact->holder = 0;
  xact->flags &= ~(GPSS_XACT_HERALD | GPSS_XACT_RETRYING | GPSS_XACT_IN_TRANSFER);
}

double
gpss_xact_detach (GpssSim *sim, GpssXact *xact)
{
  if (GPSS_UNLIKELY (sim->chains.followers > 0))
    gpss_convoy_leave (sim, xact);

  /* If it was woken for an entity, its turn passes to the next. Waking one too many does no harm. */
  const gboolean was_woken = sim->scans && xact->place == GPSS_PLACE_READY && xact->holder != 0;
  double left = 0;

  if (xact->place == GPSS_PLACE_FUTURE)
    {
      left = xact->time - sim->clock;
      gpss_future_remove (sim, xact);
    }
  else if (xact->place == GPSS_PLACE_INTERRUPTED)
    left = MAX (xact->time, 0);
  else if (xact->place == GPSS_PLACE_READY)
    gpss_ready_remove (sim, xact);
  else if (xact->place == GPSS_PLACE_MATCH) /* under EXECUTE, `holder` is not the block that it is in */
    gpss_meeting_leave (sim, gpss_meeting_find (sim, xact->holder, xact), xact);
  else if (gpss_xact_is_listed (xact))
    leave_list (sim, xact);
  if (was_woken)
    gpss_scan_wake (sim, gpss_sim_entity (sim, xact->holder));
  end_waiting (sim, xact);
  return left;
}

void
gpss_xact_redirect (GpssSim *sim, GpssXact *xact, guint32 block, const GpssEntity *entity)
{
  const GpssChainKind from = gpss_xact_get_chain (sim, xact);
  const guint32 place =
      xact->flags & GPSS_XACT_IN_TRANSFER ? gpss_place_inside (xact->block) : gpss_xact_get_place (sim, xact);

  if (block != 0)
    gpss_jumps_add (sim, place, gpss_place_door (block), 1);
  if (sim->scans || from != GPSS_CHAIN_CURRENT)
    {
      gpss_xact_detach (sim, xact);
      gpss_xact_send (sim, xact, block, from, entity, GPSS_MODE_ANY);
      return;
    }
  gpss_convoy_part (sim, xact);
  end_waiting (sim, xact);
  gpss_xact_aim (sim, xact, block, from, entity, GPSS_MODE_ANY);
}

/* For any transaction. One that is waiting in order of priority goes last in its new class. */
void
gpss_xact_set_priority (GpssSim *sim, GpssXact *xact, gint32 priority)
{
  const GpssChainKind kind = gpss_xact_get_chain (sim, xact);

  if (GPSS_UNLIKELY (sim->chains.followers > 0))
    gpss_convoy_part (sim, xact);
  xact->priority = priority;
  if (xact->place == GPSS_PLACE_MOVING)
    {
      xact->ticket = ++sim->chains.tickets;
      if (sim->chains.ready.head != 0 && sim->pool.xacts[sim->chains.ready.head].priority > priority && !sim->scans)
        gpss_sim_break_loop (sim);
    }
  else if (xact->place == GPSS_PLACE_READY)
    {
      gpss_ready_remove (sim, xact);
      gpss_ready_add (sim, xact, GPSS_MODE_ANY);
    }
  else if (kind == GPSS_CHAIN_CURRENT || kind == GPSS_CHAIN_DELAY)
    {
      GpssEntity *holder = gpss_sim_entity (sim, xact->holder);

      gpss_chain_remove (sim, gpss_xact_get_list (sim, xact), xact);
      xact->ticket = ++sim->chains.tickets;
      gpss_chain_insert_by_priority (sim, gpss_xact_get_list (sim, xact), xact);
      if (holder->requests != NULL && xact->place == GPSS_PLACE_LIST + GPSS_LIST_DELAY)
        gpss_requests_add (sim, holder, xact);
      if (sim->scans)
        gpss_scan_wake (sim, holder);
    }
  /* Who may preempt this owner has changed. */
  if (sim->scans && sim->chains.contested && xact->owned > 0)
    for (GpssEntity *facility = gpss_sim_newest (sim, GPSS_ENTITY_FACILITY); facility != NULL;
         facility = gpss_sim_older (sim, facility))
      if (facility->lists[GPSS_LIST_BY_PRIORITY].head != 0)
        gpss_scan_wake (sim, facility);
}

void
gpss_xact_print_trace (GpssSim *sim, const GpssBlock *block, const GpssXact *xact)
{
  g_autofree char *clock = gpss_value_dup_text (sim, sim->clock);
  g_autofree char *line =
      g_strdup_printf (_ ("Time %s: transaction %u entered block %u, %s, on line %u."), clock, xact->number,
                       block->number, gpss_verb_spec (block->verb)->name, block->action->statement->span.line);

  gpss_sim_print (sim, line);
}

void
gpss_xact_finish_handover (GpssSim *sim, const GpssEntity *entity, GpssXact *winner, guint32 from)
{
  gpss_xact_end_wait_inside (&sim->blocks[winner->block], winner);
  GPSS_TELL (sim, HANDED, winner, .other = gpss_sim_mover_number (sim), .block = winner->block, .from = from,
             .next = winner->next_block, .entity = entity->id);
  if (winner->flags & GPSS_XACT_TRACED)
    gpss_xact_print_trace (sim, &sim->blocks[winner->block], winner);
  gpss_block_changed (sim, from);
  gpss_block_changed (sim, winner->block);
}
