/* Entities: finding and creating them, and the statistics that they share. */
#pragma once

#include "engine/sim/xact.h"

#define GPSS_UNDECLARED_CAPACITY G_MAXINT32

/* NULL if it does not exist yet. */
GpssEntity *gpss_entity_find (const GpssSim *sim, GpssEntityId id);
GpssEntity *gpss_entity_obtain_uncached (GpssSim *sim, GpssEntityKind kind, GpssWidth width, double number);
GpssEntity *gpss_entity_bind (GpssSim *sim, const GpssNode *reference, const GpssXact *xact);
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

/* Creates it on first use. Returns NULL after a failure. */
GPSS_HOT GpssEntity *
gpss_entity_obtain (GpssSim *sim, GpssEntityKind kind, GpssWidth width, double number)
{
  if (G_LIKELY (number >= 1 && number <= G_MAXINT32))
    {
      const guint64 key = gpss_entity_make_key (kind, width, (gint64) number);
      GpssEntity *cached = sim->entity_cache[key & sim->entity_cache_mask];

      if (G_LIKELY (cached != NULL && cached->key == key))
        return cached;
    }
  return gpss_entity_obtain_uncached (sim, kind, width, number);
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

  const GpssNode *reference = block->action->operands[A];
  GpssEntity *entity = gpss_entity_bind (sim, reference, xact);
  if (G_UNLIKELY (reference->binding != 0))
    block->entity = entity;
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
