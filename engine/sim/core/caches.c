/* Keeps and drops a simulation's caches. */
#include "engine/sim/core/caches.h"

#define CACHE_SLACK 16

/* Stands in the empty places of a cache. No value is rounded to its key, and nothing writes to either. */
static const GpssEntity nobody = { .key = G_MAXINT64 };
static const GpssEntity *const empty_cache[] = { &nobody };

void
gpss_caches_init (GpssSim *sim)
{
  sim->caches.bindings = g_new0 (GpssEntity *, gpss_model_count_bindings (sim->model));
  sim->caches.term_memory = g_ptr_array_new_with_free_func (g_free);
  sim->caches.parameter_terms = g_ptr_array_new ();
  sim->caches.slots_by_number = sim->caches.landmarks = NULL;
  memset (sim->caches.procedures, 0, sizeof sim->caches.procedures);
  for (guint kind = 0; kind < GPSS_ENTITY_KIND_COUNT; kind++)
    for (guint width = 0; width < GPSS_WIDTH_COUNT; width++)
      sim->caches.entities[kind][width] =
          (GpssEntityCache){ (GpssEntity **) empty_cache, 0, sim->caches.entities[kind][width].count };
}

static void
drop_terms (GpssSim *sim)
{
  g_ptr_array_set_size (sim->caches.term_memory, 0);
  g_ptr_array_set_size (sim->caches.parameter_terms, 0);
  for (guint index = 0; index < G_N_ELEMENTS (sim->caches.procedures); index++)
    g_clear_pointer (&sim->caches.procedures[index], g_hash_table_unref);
}

void
gpss_caches_clear (GpssSim *sim)
{
  gpss_caches_drop (sim, GPSS_CACHE_INDEXES);
  drop_terms (sim);
  g_free (sim->caches.bindings);
  g_ptr_array_unref (sim->caches.term_memory);
  g_ptr_array_unref (sim->caches.parameter_terms);
  for (guint kind = 0; kind < GPSS_ENTITY_KIND_COUNT; kind++)
    for (guint width = 0; width < GPSS_WIDTH_COUNT; width++)
      if (sim->caches.entities[kind][width].mask != 0)
        g_free (sim->caches.entities[kind][width].entities);
}

void
gpss_block_drop_caches (GpssSim *sim, GpssBlock *block)
{
  static const GpssValue no_number = 0;

  block->entity = NULL;
  block->path = sim->loop.paths[GPSS_PATH_UNTRIED];
  block->tries = 0;
  memset (block->terms, 0, sizeof block->terms);
  block->index = (GpssCell){ &no_number };
  block->cache = &sim->caches.entities[GPSS_ENTITY_NONE][GPSS_WIDTH_DEFAULT];
  block->time_rule = GPSS_TIME_GENERAL;
}

void
gpss_caches_drop (GpssSim *sim, GpssCacheKinds kinds)
{
  if (kinds & GPSS_CACHE_INDEXES)
    {
      g_clear_pointer (&sim->caches.landmarks, g_hash_table_unref);
      g_clear_pointer (&sim->caches.slots_by_number, g_hash_table_unref);
    }
  if (kinds & GPSS_CACHE_BINDINGS)
    memset (sim->caches.bindings, 0, gpss_model_count_bindings (sim->model) * sizeof (GpssEntity *));
  else if (!(kinds & GPSS_CACHE_FAST_PATHS) || !sim->caches.has_fast_paths)
    return;
  for (guint number = 1; number <= sim->block_count; number++)
    gpss_block_drop_caches (sim, &sim->blocks[number]);
  drop_terms (sim);
  sim->caches.has_fast_paths = sim->caches.has_late_bindings = FALSE;
}

void
gpss_block_follow_parameters (const GpssSim *sim, GpssBlock *block)
{
  if (block->index.stride != 0)
    block->index = block->terms[A]->cell;
  if (block->path == sim->loop.paths[GPSS_PATH_ASSIGN])
    block->target = gpss_cell_of_parameter (sim, block->entity);
}

void
gpss_caches_follow_parameters (GpssSim *sim)
{
  for (guint index = 0; index < sim->caches.parameter_terms->len; index++)
    {
      GpssTerm *term = sim->caches.parameter_terms->pdata[index];

      if (term->parameter != NULL)
        term->cell = gpss_cell_of_parameter (sim, term->parameter);
    }
  for (guint number = 1; sim->caches.has_fast_paths && number <= sim->block_count; number++)
    gpss_block_follow_parameters (sim, &sim->blocks[number]);
}

/* A cache grows when two entities want one place, until it is far larger than their count. */
void
gpss_entity_cache_add (GpssEntityCache *cache, GpssEntity *entity)
{
  const GpssEntity *rival = *gpss_entity_cache_place (cache, entity->key);

  if (cache->mask == 0 || (rival != &nobody && rival != entity && cache->mask / CACHE_SLACK < cache->count))
    {
      const guint32 size = MAX (2 * (cache->mask + 1), CACHE_SLACK);

      cache->entities = g_renew (GpssEntity *, cache->mask != 0 ? cache->entities : NULL, size);
      cache->mask = size - 1;
      for (guint32 index = 0; index < size; index++)
        cache->entities[index] = (GpssEntity *) &nobody;
    }
  *gpss_entity_cache_place (cache, entity->key) = entity;
}
