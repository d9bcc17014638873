/* Views of chains and of the transactions on them. */
#include "engine/sim/chains/convoy.h"
#include "engine/sim/chains/waiting.h"
#include "engine/sim/core/entity.h"
#include "engine/sim/core/future.h"
#include "engine/sim/core/value.h"
#include "engine/sim/inspection/views.h"
#include "engine/sim/scheduling/scheduler.h"

static GpssEntityId
awaited_by (const GpssSim *sim, const GpssXact *xact)
{
  const GpssNote *claim =
      xact->place == GPSS_PLACE_INTERRUPTED ? gpss_note_find (sim, xact, GPSS_NOTE_MEMBER, NULL) : NULL;

  if (xact->place == GPSS_PLACE_MATCH)
    return (GpssEntityId){ GPSS_ENTITY_BLOCK, .number = (gint32) xact->holder };
  if (claim != NULL)
    return gpss_sim_entity (sim, claim->entity)->id;
  if (xact->holder != 0 && (gpss_xact_is_listed (xact) || (xact->flags & (GPSS_XACT_HERALD | GPSS_XACT_RETRYING))))
    return gpss_sim_entity (sim, xact->holder)->id;
  return (GpssEntityId){ GPSS_ENTITY_NONE };
}

static GpssXactView
view_xact (const GpssSim *sim, guint32 slot)
{
  const GpssXact *xact = gpss_sim_xact (sim, slot);
  const GpssChainKind chain = gpss_xact_get_chain (sim, xact);
  const guint32 family = gpss_xact_get_family (sim, xact);

  return (GpssXactView){
    .number = xact->number,
    .family = family > G_MAXINT32 && sim->scans ? family - G_MAXINT32 : family,
    .slot = slot,
    .priority = xact->priority,
    .block = xact->block,
    .next_block = xact->next_block,
    .move_time = chain == GPSS_CHAIN_FUTURE || (chain == GPSS_CHAIN_INTERRUPT && xact->time >= 0) ? xact->time : NAN,
    .mark_time = xact->mark,
    .chain = chain,
    .blocked = (gpss_xact_is_listed (xact) && chain != GPSS_CHAIN_USER)
               || (xact->flags & (GPSS_XACT_HERALD | GPSS_XACT_RETRYING)) != 0,
    .waits_for = awaited_by (sim, xact->place == GPSS_PLACE_FOLLOWER ? gpss_convoy_leader (sim, xact) : xact),
  };
}

/* Each of these adds slots, at least the first `limit` of the chain's, and returns its whole length. */
static guint
add_chain (const GpssSim *sim, const GpssChain *chain, guint limit, GArray *slots)
{
  guint32 slot = chain->head;

  for (guint count = 0; count < limit && slot != 0; count++, slot = sim->pool.xacts[slot].next)
    g_array_append_val (slots, slot);
  return chain->length;
}

static guint
add_with_followers (const GpssSim *sim, guint32 slot, guint limit, GArray *slots)
{
  const GpssChain *followers = gpss_convoy_of (sim, gpss_sim_xact (sim, slot));

  g_array_append_val (slots, slot);
  return 1 + (followers != NULL ? add_chain (sim, followers, limit, slots) : 0);
}

static void
add_notes (const GpssSim *sim, const GpssChain *chain, guint limit, GArray *slots)
{
  for (guint32 index = chain->head, count = 0; count < limit && index != 0;
       index = gpss_sim_note (sim, index)->next, count++)
    {
      const GpssNote *note = gpss_sim_note (sim, index);

      add_with_followers (sim, note->xact, note->kind == GPSS_NOTE_RETRY ? limit : 0, slots);
    }
}

static guint
add_ready (const GpssSim *sim, guint limit, GArray *slots)
{
  guint total = 0;

  if (sim->chains.followers == 0)
    return add_chain (sim, &sim->chains.ready, limit, slots);
  for (guint32 slot = sim->chains.ready.head; slot != 0; slot = sim->pool.xacts[slot].next)
    total += add_with_followers (sim, slot, limit, slots);
  return total;
}

static guint
add_lists (const GpssSim *sim, const GpssEntity *entity, guint first, guint end, guint limit, GArray *slots)
{
  guint total = 0;

  for (guint list = first; list < end; list++)
    total += add_chain (sim, &entity->lists[list], limit, slots);
  return total;
}

static int
compare_slots (gconstpointer first, gconstpointer second, gpointer data)
{
  const GpssSim *sim = data;
  const GpssXact *left = gpss_sim_xact (sim, *(const guint32 *) first),
                 *right = gpss_sim_xact (sim, *(const guint32 *) second);

  return gpss_xact_precedes (right, left) - gpss_xact_precedes (left, right);
}

/* Under the scan scheduler the CEC is the merger of the ready list and of every entity's waiters. */
static guint
add_current (const GpssSim *sim, guint limit, GArray *slots)
{
  guint total = sim->mover != 0 ? add_with_followers (sim, sim->mover, limit, slots) : 0;

  total += add_ready (sim, limit, slots);
  if (!sim->scans)
    {
      gpss_convoy_interleave (sim, GPSS_CHAIN_CURRENT, (guint32 *) slots->data, slots->len);
      return total;
    }
  for (guint index = 1; index < sim->entities.all->len; index++)
    if (gpss_sim_entity (sim, index)->id.kind != GPSS_ENTITY_USER_CHAIN)
      total += add_lists (sim, gpss_sim_entity (sim, index), 0, GPSS_LIST_COUNT, limit, slots);
  g_array_sort_with_data (slots, compare_slots, (gpointer) sim);
  return total;
}

static guint
add_future (const GpssSim *sim, guint limit, GArray *slots)
{
  g_autoptr (GArray) events = gpss_future_list (sim, limit);

  for (guint index = 0; index < events->len; index++)
    g_array_append_vals (slots, &(guint32){ gpss_due_slot (g_array_index (events, GpssDue, index)) }, 1);
  return gpss_future_count (&sim->chains.future);
}

static guint
add_meeting (const GpssSim *sim, guint32 block, guint limit, GArray *slots)
{
  const guint total = block <= sim->block_count ? sim->blocks[block].meeting : 0;

  for (guint32 slot = 1; slots->len < MIN (limit, total) && slot < sim->pool.used; slot++)
    if (sim->pool.xacts[slot].place == GPSS_PLACE_MATCH && sim->pool.xacts[slot].holder == block)
      g_array_append_val (slots, slot);
  return total;
}

static guint
add_owned (const GpssSim *sim, GpssChainKind chain, const GpssEntity *owner, guint limit, GArray *slots)
{
  if (owner == NULL
      || (chain == GPSS_CHAIN_USER) != (owner->id.kind == GPSS_ENTITY_USER_CHAIN && chain != GPSS_CHAIN_RETRY))
    return 0;
  if (chain == GPSS_CHAIN_INTERRUPT || chain == GPSS_CHAIN_RETRY)
    add_notes (sim, chain == GPSS_CHAIN_RETRY ? &owner->retry : &owner->members, limit, slots);
  if (chain == GPSS_CHAIN_INTERRUPT)
    return owner->members.length;
  gpss_convoy_interleave (sim, chain, (guint32 *) slots->data, slots->len);
  if (chain == GPSS_CHAIN_RETRY)
    return gpss_convoy_count_retrying (sim, owner)
           + add_lists (sim, owner, GPSS_LIST_GATES, GPSS_LIST_COUNT, limit, slots);
  if (chain == GPSS_CHAIN_PENDING)
    return add_chain (sim, &owner->lists[GPSS_LIST_PENDING], limit, slots);

  const guint total = add_chain (sim, &owner->lists[GPSS_LIST_DELAY], limit, slots);
  return total + add_chain (sim, &owner->lists[GPSS_LIST_BY_PRIORITY], limit, slots);
}

/* The stack of freed numbers, and under it those never used. */
static guint
list_passive (const GpssSim *sim, guint limit, GArray *views)
{
  const guint total =
      gpss_dialect_spec (sim->dialect)->passive_buffer ? sim->options.max_transactions - sim->pool.live : 0;
  guint32 freed = sim->pool.free, fresh = sim->pool.used;

  while (views->len < MIN (limit, total))
    {
      const GpssXactView view = { .number = freed != 0 ? freed : fresh++,
                                  .move_time = NAN,
                                  .chain = GPSS_CHAIN_PASSIVE };

      g_array_append_val (views, view);
      freed = freed != 0 ? sim->pool.xacts[freed].next : 0;
    }
  return total;
}

GArray *
gpss_sim_list_chain (const GpssSim *sim, GpssChainKind chain, GpssEntityId owner, guint limit, guint *total)
{
  GArray *views = g_array_new (FALSE, FALSE, sizeof (GpssXactView));
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (guint32));
  const guint length = chain == GPSS_CHAIN_CURRENT   ? add_current (sim, limit, slots)
                       : chain == GPSS_CHAIN_FUTURE  ? add_future (sim, limit, slots)
                       : chain == GPSS_CHAIN_PASSIVE ? list_passive (sim, limit, views)
                       : chain == GPSS_CHAIN_MATCH
                           ? add_meeting (sim, (guint32) owner.number, limit, slots)
                           : add_owned (sim, chain, gpss_entity_find (sim, owner), limit, slots);

  for (guint index = 0; index < MIN (limit, slots->len); index++)
    {
      const GpssXactView view = view_xact (sim, g_array_index (slots, guint32, index));

      g_array_append_val (views, view);
    }
  if (total != NULL)
    *total = length;
  return views;
}

gboolean
gpss_sim_view_xact (const GpssSim *sim, guint32 number, GpssXactView *view)
{
  const guint32 mover = gpss_schedule_peek (sim);
  const GpssXact *xact = mover != 0 && gpss_sim_xact (sim, mover)->number == number ? gpss_sim_xact (sim, mover)
                                                                                    : gpss_xact_search (sim, number);

  if (xact != NULL)
    *view = view_xact (sim, gpss_sim_slot (sim, xact));
  return xact != NULL;
}

GArray *
gpss_sim_list_parameters (const GpssSim *sim, const GpssXactView *xact)
{
  GArray *views = g_array_new (FALSE, FALSE, sizeof (GpssParameterView));

  if (xact->slot == 0)
    return views;
  for (const GpssEntity *parameter = gpss_sim_newest (sim, GPSS_ENTITY_PARAMETER); parameter != NULL;
       parameter = gpss_sim_older (sim, parameter))
    {
      const GpssValue value = gpss_xact_parameters (sim, gpss_sim_xact (sim, xact->slot))[parameter->column];
      const GpssParameterView view = { parameter->id, parameter->name, gpss_sim_to_datum (sim, value) };
      if (sim->scans ? value != 0 : !gpss_value_is_unspecified (value))
        g_array_append_val (views, view);
    }
  g_array_sort (views, gpss_compare_entity_ids);
  return views;
}
