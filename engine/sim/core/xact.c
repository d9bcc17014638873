/* The pool of transactions, with their notes and parameters. */
#include "engine/sim/core/xact.h"

#include "engine/sim/core/caches.h"

#define FIRST_CAPACITY 32

G_STATIC_ASSERT (sizeof (GpssXact) == 64);

/* By reallocation, which for a large pool neither copies it nor touches new pages. */
void
gpss_pool_make_room (GpssPool *pool, guint32 capacity)
{
  const gsize offset = pool->allocation != NULL ? (gsize) ((char *) pool->xacts - pool->allocation) : 0;
  const gsize kept = pool->allocation != NULL ? pool->used : 0;

  pool->allocation = g_realloc_n (pool->allocation, (gsize) capacity + 1, sizeof (GpssXact));
  pool->xacts = (GpssXact *) (pool->allocation + -(guintptr) pool->allocation % sizeof (GpssXact));
  if ((char *) pool->xacts != pool->allocation + offset)
    memmove (pool->xacts, pool->allocation + offset, kept * sizeof (GpssXact));
  pool->capacity = capacity;
}

static gboolean
grow_pool (GpssSim *sim)
{
  const guint32 capacity = MIN (MAX (2 * sim->pool.capacity, FIRST_CAPACITY), sim->options.max_transactions + 1);

  if (!gpss_sim_claim_memory (sim, (double) (capacity - sim->pool.capacity) * sim->pool.parameter_columns
                                       * sizeof (GpssValue)))
    return FALSE;
  gpss_pool_make_room (&sim->pool, capacity);
  sim->pool.parameters = g_renew (GpssValue, sim->pool.parameters, (gsize) capacity * sim->pool.parameter_columns);
  if (sim->pool.families != NULL)
    sim->pool.families = g_renew (guint32, sim->pool.families, capacity);
  g_free (sim->caches.prefetches);
  sim->caches.prefetches = g_new0 (guint32, capacity);
  gpss_caches_follow_parameters (sim);
  /* The fast path has the mover's old address. */
  gpss_sim_break_loop (sim);
  return TRUE;
}

/* Puts one unused slot on the empty stack of free ones. */
gboolean
gpss_xact_reserve (GpssSim *sim)
{
  if (sim->pool.live >= sim->options.max_transactions)
    {
      gpss_sim_fail (sim, "too-many-transactions",
                     _ ("The number of transactions in the model has reached the limit, %u. They are being made faster "
                        "than they leave."),
                     sim->pool.live);
      return FALSE;
    }
  if (sim->pool.used == sim->pool.capacity && !grow_pool (sim))
    return FALSE;
  sim->pool.free = sim->pool.used++;
  sim->pool.xacts[sim->pool.free] = (GpssXact){ .place = GPSS_PLACE_FREE };
  return TRUE;
}

guint32
gpss_xact_add_parameter (GpssSim *sim)
{
  const guint32 old = sim->pool.parameter_columns;
  /* Exact while there are few, since every transaction pays for every column. */
  const guint32 columns = old < 16 ? old + 1 : old + old / 2;

  if (sim->pool.parameters_used < old)
    return sim->pool.parameters_used++;
  if (!gpss_sim_claim_memory (sim, (double) sim->pool.capacity * (columns - old) * sizeof (GpssValue)))
    return 0;

  GpssValue *parameters = g_new (GpssValue, (gsize) sim->pool.capacity * columns);
  for (gsize slot = 0; slot < sim->pool.used; slot++)
    for (guint32 column = 0; column < columns; column++)
      parameters[slot * columns + column] =
          column < old ? sim->pool.parameters[slot * old + column] : sim->pool.blank_parameter;
  g_free (sim->pool.parameters);
  sim->pool.parameters = parameters;
  sim->pool.parameter_columns = columns;
  gpss_caches_follow_parameters (sim);
  return sim->pool.parameters_used++;
}

GpssXact *
gpss_xact_search (const GpssSim *sim, gint64 number)
{
  for (guint32 slot = 1; slot < sim->pool.used; slot++)
    if (sim->pool.xacts[slot].number == number && sim->pool.xacts[slot].place != GPSS_PLACE_FREE)
      return &sim->pool.xacts[slot];
  return NULL;
}

/* Nothing is ever taken out of the index: it is dropped once most of it is out of date. */
void
gpss_xact_index (GpssSim *sim, const GpssXact *xact)
{
  if (g_hash_table_size (sim->caches.slots_by_number) > 4 * (gsize) sim->pool.used)
    g_clear_pointer (&sim->caches.slots_by_number, g_hash_table_unref);
  else
    g_hash_table_insert (sim->caches.slots_by_number, GUINT_TO_POINTER (xact->number),
                         GUINT_TO_POINTER (gpss_sim_slot (sim, xact)));
}

GpssXact *
gpss_xact_find (GpssSim *sim, gint64 number)
{
  if (sim->pool.used <= FIRST_CAPACITY)
    return gpss_xact_search (sim, number);
  if (sim->caches.slots_by_number == NULL)
    {
      sim->caches.slots_by_number = g_hash_table_new (NULL, NULL);
      for (guint32 slot = 1; slot < sim->pool.used; slot++)
        gpss_xact_index (sim, &sim->pool.xacts[slot]);
    }

  GpssXact *xact = gpss_sim_xact (
      sim, GPOINTER_TO_UINT (g_hash_table_lookup (sim->caches.slots_by_number, GUINT_TO_POINTER ((guint32) number))));
  return xact->number == number && xact->place != GPSS_PLACE_FREE ? xact : NULL;
}

/* A failure here stops the run after this block, so the note is still made. */
void
gpss_note_reserve (GpssSim *sim)
{
  gpss_sim_claim_memory (sim, sizeof (GpssNote));
  sim->pool.free_note = sim->pool.notes->len;
  g_array_set_size (sim->pool.notes, sim->pool.notes->len + 1);
  gpss_sim_note (sim, sim->pool.free_note)->sibling = 0;
}

static guint32 *
find_link (const GpssSim *sim, const GpssNote *note)
{
  guint32 *link = &sim->pool.xacts[note->xact].notes;

  while (gpss_sim_note (sim, *link) != note)
    link = &gpss_sim_note (sim, *link)->sibling;
  return link;
}

void
gpss_note_give (GpssSim *sim, GpssNote *note, GpssXact *xact)
{
  *find_link (sim, note) = note->sibling;
  note->xact = gpss_sim_slot (sim, xact);
  note->sibling = xact->notes;
  xact->notes = gpss_sim_note_index (sim, note);
}

void
gpss_note_remove (GpssSim *sim, const GpssNote *note)
{
  gpss_note_unlink (sim, find_link (sim, note), note->kind);
}

void
gpss_xact_drop_notes (GpssSim *sim, GpssXact *xact)
{
  while (xact->notes != 0)
    gpss_note_remove (sim, gpss_sim_note (sim, xact->notes));
}
