/* Entities: finding and creating them, and the statistics that they share. */
#pragma once

#include "engine/sim/xact.h"

#define GPSS_UNDECLARED_CAPACITY G_MAXINT32

/* NULL if it does not exist yet. */
GpssEntity *gpss_entity_find (const GpssSim *sim, GpssEntityId id);
GpssEntity *gpss_entity_obtain_uncached (GpssSim *sim, GpssEntityKind kind, GpssWidth width, double number);
GpssEntity *gpss_entity_bind (GpssSim *sim, const GpssNode *reference, const GpssXact *xact);
GpssEntity *gpss_block_bind (GpssSim *sim, GpssBlock *block, const GpssXact *xact);
/* Gives the simulation an empty cache that suits its number of entities. */
void gpss_entity_renew_cache (GpssSim *sim);
/* After a name has changed its value. */
void gpss_entity_forget_bindings (GpssSim *sim);
/* Gives the entity zeroed data in place of any that it had. Returns NULL after a failure. */
gpointer gpss_entity_allocate (GpssSim *sim, GpssEntity *entity, double bytes);
GpssEntity *gpss_entity_copy (const GpssEntity *entity);
void gpss_entity_free (GpssEntity *entity);
GHashTable *gpss_entity_table_new (void);
/* For messages; the text lasts as long as the simulation. */
const char *gpss_entity_label (GpssSim *sim, const GpssEntity *entity);
gboolean gpss_entity_fail_undefined (GpssSim *sim, const GpssEntity *entity);
/* The value of a name; a name that only stands for entities is numbered when first needed. */
GpssValue gpss_sim_name_value (GpssSim *sim, const GpssName *name, gboolean as_entity);
void gpss_stream_seed (GpssEntity *stream, GpssDialect dialect, guint64 seed);

typedef struct
{
  GpssRandom random;
  guint64 first_position;
} GpssStream;

/* The odd factor spreads the kinds over the cache, whose place is the key's low bits. */
GPSS_HOT guint64
gpss_entity_make_key (GpssEntityKind kind, GpssWidth width, gint64 number)
{
  return (guint64) (kind * GPSS_WIDTH_COUNT + width) * G_GUINT64_CONSTANT (0x21e3779b1) + (guint32) number;
}

/* The entity with that number after `first_key`, if it is in the cache. `number` may be any value. */
GPSS_HOT GpssEntity *
gpss_entity_recall (const GpssSim *sim, guint64 first_key, GpssValue number)
{
  if (G_UNLIKELY (!(number >= 1 && number <= G_MAXINT32)))
    return NULL;

  const guint64 key = first_key + (guint64) (gint64) number;
  GpssEntity *cached = sim->entity_cache[key & sim->entity_cache_mask];
  return G_LIKELY (cached != NULL && cached->key == key) ? cached : NULL;
}

/* Creates it on first use. Returns NULL after a failure. */
GPSS_HOT GpssEntity *
gpss_entity_obtain (GpssSim *sim, GpssEntityKind kind, GpssWidth width, double number)
{
  GpssEntity *entity = gpss_entity_recall (sim, gpss_entity_make_key (kind, width, 0), number);

  return G_LIKELY (entity != NULL) ? entity : gpss_entity_obtain_uncached (sim, kind, width, number);
}

/* Fails and returns FALSE unless a statement has defined it. */
GPSS_HOT gboolean
gpss_entity_check_defined (GpssSim *sim, const GpssEntity *entity)
{
  return G_LIKELY (entity->definition != NULL) || gpss_entity_fail_undefined (sim, entity);
}

/* The entity that a reference names. Returns NULL after a failure. */
GPSS_HOT GpssEntity *
gpss_entity_resolve (GpssSim *sim, const GpssNode *reference, const GpssXact *xact)
{
  GpssEntity *entity = sim->bindings[reference->binding];

  return G_LIKELY (entity != NULL) ? entity : gpss_entity_bind (sim, reference, xact);
}

/* The entity of a block's operand A. */
GPSS_HOT GpssEntity *
gpss_block_entity (GpssSim *sim, GpssBlock *block, const GpssXact *xact)
{
  if (G_LIKELY (block->entity != NULL))
    return block->entity;

  GpssEntity *entity =
      block->index != NULL
          ? gpss_entity_recall (sim, block->first_key, gpss_xact_parameters (sim, xact)[block->index->column])
          : NULL;
  if (G_UNLIKELY (entity == NULL))
    entity = gpss_block_bind (sim, block, xact);
  sim->block_entity = entity;
  return entity;
}

GPSS_HOT double
gpss_level_area (const GpssLevel *level, double clock)
{
  return level->area + (double) level->content * (clock - level->changed_at);
}

GPSS_HOT void
gpss_level_raise (GpssLevel *level, double clock, gint64 units)
{
  level->area = gpss_level_area (level, clock);
  level->changed_at = clock;
  level->content += units;
  level->entries += (guint64) units;
  level->maximum = MAX (level->maximum, level->content);
}

GPSS_HOT void
gpss_level_lower (GpssLevel *level, double clock, gint64 units)
{
  level->area = gpss_level_area (level, clock);
  level->changed_at = clock;
  level->content -= units;
  level->minimum = MIN (level->minimum, level->content);
}

static inline double
gpss_ratio (double dividend, double divisor)
{
  return divisor != 0 ? dividend / divisor : 0;
}
