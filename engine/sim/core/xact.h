/* Transactions: their pool, their notes, their parameters, and the chains that link them. */
#pragma once

#include "engine/sim/core/counts.h"

#define GPSS_NEAR_AN_END 12

/* For the transactions alone. Those in use are kept, unless `allocation` is NULL. */
void gpss_pool_make_room (GpssPool *pool, guint32 capacity);
gboolean gpss_xact_reserve (GpssSim *sim);
void gpss_xact_drop_notes (GpssSim *sim, GpssXact *xact);
/* Adds a column for one more parameter, and returns its index. */
guint32 gpss_xact_add_parameter (GpssSim *sim);
/* A transaction that exists, or NULL. The first keeps an index; the second changes nothing, and looks at them all. */
GpssXact *gpss_xact_find (GpssSim *sim, gint64 number);
GpssXact *gpss_xact_search (const GpssSim *sim, gint64 number);
void gpss_xact_index (GpssSim *sim, const GpssXact *xact);

GPSS_HOT GpssValue *
gpss_xact_parameters (const GpssSim *sim, const GpssXact *xact)
{
  return sim->pool.parameters + (gsize) gpss_sim_slot (sim, xact) * sim->pool.parameter_columns;
}

/* May move every transaction in memory. Returns NULL after a failure.
 *
 * Free slots form a stack, which is exactly the classic passive buffer: there a transaction's number is its slot. */
GPSS_HOT GpssXact *
gpss_xact_new (GpssSim *sim, gint32 priority, GpssMode mode)
{
  if (GPSS_UNLIKELY (sim->pool.free == 0) && !gpss_xact_reserve (sim))
    return NULL;

  const guint32 slot = sim->pool.free;
  GpssXact *xact = gpss_sim_xact (sim, slot);
  sim->pool.free = xact->next;
  sim->pool.live++;
  /* The caller sets its mark and its next block. The rest mean nothing until it joins a chain or a queue. */
  xact->number = gpss_sim_counts_whole (sim, mode) ? slot : ++sim->pool.last_number;
  xact->priority = priority;
  xact->place = GPSS_PLACE_FREE;
  xact->block = xact->queue = xact->holder = xact->notes = xact->flags = xact->owned = 0;
  for (guint32 column = 0; column < sim->pool.parameter_columns; column++)
    gpss_xact_parameters (sim, xact)[column] = sim->pool.blank_parameter;
  if (GPSS_UNLIKELY (sim->caches.slots_by_number != NULL))
    gpss_xact_index (sim, xact);
  return xact;
}

/* It must be on no chain. Its fields can be read until the next transaction is made. */
GPSS_HOT void
gpss_xact_free (GpssSim *sim, GpssXact *xact)
{
  xact->place = GPSS_PLACE_FREE;
  xact->next = sim->pool.free;
  sim->pool.free = gpss_sim_slot (sim, xact);
  sim->pool.live--;
}

/* Whether it is on one of the lists of the entity `holder`. */
static inline gboolean
gpss_xact_is_listed (const GpssXact *xact)
{
  return xact->place >= GPSS_PLACE_LIST;
}

static inline GpssChain *
gpss_xact_get_list (const GpssSim *sim, const GpssXact *xact)
{
  GPSS_ASSERT (gpss_xact_is_listed (xact));
  return &gpss_sim_entity (sim, xact->holder)->lists[xact->place - GPSS_PLACE_LIST];
}

/* It is in the block, and bound for the next. Both numbers are copied at once. */
GPSS_HOT void
gpss_xact_pass (GpssXact *xact, const GpssBlock *block)
{
  xact->course = block->course;
}

static inline GpssNote *
gpss_sim_note (const GpssSim *sim, guint32 index)
{
  return &g_array_index (sim->pool.notes, GpssNote, index);
}

static inline guint32
gpss_sim_note_index (const GpssSim *sim, const GpssNote *note)
{
  return (guint32) (note - gpss_sim_note (sim, 0));
}

void gpss_note_reserve (GpssSim *sim);
void gpss_note_give (GpssSim *sim, GpssNote *note, GpssXact *xact);
void gpss_note_remove (GpssSim *sim, const GpssNote *note);

/* The entity's chain for notes of that kind, or NULL if they are on none. */
GPSS_HOT GpssChain *
gpss_note_chain (GpssEntity *entity, GpssNoteKind kind)
{
  return kind == GPSS_NOTE_RETRY ? &entity->retry : kind == GPSS_NOTE_MEMBER ? &entity->members : NULL;
}

/* It goes after `previous` on its chain, or with 0 last. `entity` may be NULL for a kind that has no chain. Adding a
 * note may move the others in memory. */
GPSS_HOT void
gpss_note_add_after (GpssSim *sim, GpssXact *xact, GpssNoteKind kind, GpssEntity *entity, double value,
                     guint32 previous)
{
  if (GPSS_UNLIKELY (sim->pool.free_note == 0))
    gpss_note_reserve (sim);

  const guint32 index = sim->pool.free_note;
  GpssNote *notes = gpss_sim_note (sim, 0), *note = &notes[index];
  GpssChain *chain = gpss_note_chain (entity, kind);
  sim->pool.free_note = note->sibling;
  *note =
      (GpssNote){ kind, gpss_sim_slot (sim, xact), entity != NULL ? entity->index : 0, xact->notes, .value = value };
  xact->notes = index;
  if (chain == NULL)
    return;
  note->previous = previous != 0 ? previous : chain->tail;

  guint32 *before = note->previous != 0 ? &notes[note->previous].next : &chain->head;
  note->next = previous != 0 ? *before : 0;
  *(note->next != 0 ? &notes[note->next].previous : &chain->tail) = index;
  *before = index;
  chain->length++;
}

GPSS_HOT void
gpss_note_add (GpssSim *sim, GpssXact *xact, GpssNoteKind kind, GpssEntity *entity, double value)
{
  gpss_note_add_after (sim, xact, kind, entity, value, 0);
}

/* With `entity` NULL, the first note of that kind. */
GPSS_HOT GpssNote *
gpss_note_find (const GpssSim *sim, const GpssXact *xact, GpssNoteKind kind, const GpssEntity *entity)
{
  for (guint32 index = xact->notes; index != 0; index = gpss_sim_note (sim, index)->sibling)
    if (gpss_sim_note (sim, index)->kind == kind
        && (entity == NULL || gpss_sim_note (sim, index)->entity == entity->index))
      return gpss_sim_note (sim, index);
  return NULL;
}

/* Removes the note of that kind which `link`, in a transaction or in one of its notes, leads to. */
GPSS_HOT void
gpss_note_unlink (GpssSim *sim, guint32 *link, GpssNoteKind kind)
{
  const guint32 index = *link;
  GpssNote *notes = gpss_sim_note (sim, 0), *note = &notes[index];
  GpssChain *chain = gpss_note_chain (gpss_sim_entity (sim, note->entity), kind);

  *link = note->sibling;
  note->sibling = sim->pool.free_note;
  sim->pool.free_note = index;
  if (chain == NULL)
    return;
  *(note->previous != 0 ? &notes[note->previous].next : &chain->head) = note->next;
  *(note->next != 0 ? &notes[note->next].previous : &chain->tail) = note->previous;
  chain->length--;
}

GPSS_HOT void
gpss_note_remove_all (GpssSim *sim, GpssXact *xact, GpssNoteKind kind)
{
  for (guint32 *link = &xact->notes; *link != 0;)
    if (gpss_sim_note (sim, *link)->kind == kind)
      gpss_note_unlink (sim, link, kind);
    else
      link = &gpss_sim_note (sim, *link)->sibling;
}

/* Its assembly set. */
static inline guint32
gpss_xact_get_family (const GpssSim *sim, const GpssXact *xact)
{
  return xact->flags & GPSS_XACT_IN_FAMILY ? sim->pool.families[gpss_sim_slot (sim, xact)] : xact->number;
}

static inline void
gpss_xact_set_family (GpssSim *sim, GpssXact *xact, guint32 family)
{
  if (GPSS_UNLIKELY (sim->pool.families == NULL))
    sim->pool.families = g_new (guint32, sim->pool.capacity);
  sim->pool.families[gpss_sim_slot (sim, xact)] = family;
  xact->flags |= GPSS_XACT_IN_FAMILY;
}

/* `previous` is 0 for the front. */
GPSS_HOT void
gpss_chain_insert_after (GpssSim *sim, GpssChain *chain, guint32 previous, GpssXact *xact)
{
  const guint32 slot = gpss_sim_slot (sim, xact);
  guint32 *before = previous != 0 ? &sim->pool.xacts[previous].next : &chain->head;

  xact->previous = previous;
  xact->next = *before;
  *(xact->next != 0 ? &sim->pool.xacts[xact->next].previous : &chain->tail) = slot;
  *before = slot;
  chain->length++;
}

GPSS_HOT void
gpss_chain_append (GpssSim *sim, GpssChain *chain, GpssXact *xact, guint32 slot)
{
  xact->previous = chain->tail;
  xact->next = 0;
  if (chain->tail != 0)
    sim->pool.xacts[chain->tail].next = slot;
  else
    chain->head = slot;
  chain->tail = slot;
  chain->length++;
}

/* Whether it was also the last cannot be guessed, so there is no branch on it: slot 0 takes the store that is not
 * needed. */
GPSS_HOT void
gpss_chain_remove_first (GpssSim *sim, GpssChain *chain, const GpssXact *first)
{
  chain->head = first->next;
  sim->pool.xacts[chain->head].previous = 0;
  chain->tail &= -(guint32) (--chain->length != 0);
}

GPSS_HOT void
gpss_chain_remove (GpssSim *sim, GpssChain *chain, const GpssXact *xact)
{
  if (GPSS_LIKELY (xact->previous == 0))
    {
      gpss_chain_remove_first (sim, chain, xact);
      return;
    }
  sim->pool.xacts[xact->previous].next = xact->next;
  *(xact->next != 0 ? &sim->pool.xacts[xact->next].previous : &chain->tail) = xact->previous;
  chain->length--;
}

/* The order of the CEC and of delay chains. */
GPSS_HOT gboolean
gpss_xact_precedes (const GpssXact *first, const GpssXact *second)
{
  return first->priority > second->priority || (first->priority == second->priority && first->ticket < second->ticket);
}

typedef gboolean (*GpssOrderFunc) (const GpssXact *first, const GpssXact *second);

/* ordering.c */
guint32 gpss_chain_search_far (GpssSim *sim, const GpssChain *chain, const GpssXact *xact, GpssOrderFunc precedes);
void gpss_chain_insert_by_priority (GpssSim *sim, GpssChain *chain, GpssXact *xact);

/* The member that `xact` should follow: the last that it does not precede, which is usually near one end. Its place
 * and holder must already be those of the chain's members. */
GPSS_HOT guint32
gpss_chain_search (GpssSim *sim, const GpssChain *chain, const GpssXact *xact, GpssOrderFunc precedes)
{
  guint32 front = chain->head, back = chain->tail;

  for (guint step = 0; step < GPSS_NEAR_AN_END;
       step++, front = sim->pool.xacts[front].next, back = sim->pool.xacts[back].previous)
    {
      if (back == 0 || !precedes (xact, &sim->pool.xacts[back]))
        return back;
      if (precedes (xact, &sim->pool.xacts[front]))
        return sim->pool.xacts[front].previous;
    }
  return gpss_chain_search_far (sim, chain, xact, precedes);
}

/* `newest` says that no member has a later ticket. */
GPSS_HOT void
gpss_chain_insert (GpssSim *sim, GpssChain *chain, GpssXact *xact, guint32 slot, gboolean newest)
{
  const GpssXact *last = gpss_sim_xact (sim, chain->tail);

  if (GPSS_LIKELY (chain->tail == 0 || (newest ? last->priority >= xact->priority : gpss_xact_precedes (last, xact))))
    gpss_chain_append (sim, chain, xact, slot);
  else
    gpss_chain_insert_by_priority (sim, chain, xact);
}
