/* Entities: finding and creating them, and the statistics that they share. */
#pragma once

#include "engine/sim/core/caches.h"

#define GPSS_UNDECLARED_CAPACITY G_MAXINT32

/* NULL if it does not exist yet. */
GpssEntity *gpss_entity_find (const GpssSim *sim, GpssEntityId id);
GpssEntity *gpss_entity_obtain_uncached (GpssSim *sim, GpssEntityKind kind, GpssWidth width, double number);
/* FALSE after a failure. Going through a range makes each entity in it, so its length has a limit. */
gboolean gpss_entity_check_range (GpssSim *sim, gint64 first, gint64 last);
/* After a name has changed its value. */
/* The next number from 10000, for the name with that index. */
guint gpss_entity_spend_number (GpssSim *sim, guint name);
/* For a reference that has a binding or a name. NULL after a failure. */
GpssEntity *gpss_entity_bind_named (GpssSim *sim, const GpssNode *reference);
/* Gives the entity zeroed data in place of any that it had. Returns NULL after a failure. */
gpointer gpss_entity_allocate (GpssSim *sim, GpssEntity *entity, double bytes);
GpssEntity *gpss_entity_copy (const GpssEntity *entity);
void gpss_entity_free (GpssEntity *entity);
GHashTable *gpss_entity_table_new (void);
/* For messages; the text lasts as long as the simulation. */
const char *gpss_entity_label (GpssSim *sim, const GpssEntity *entity);
GPSS_COLD gboolean gpss_entity_fail_undefined (GpssSim *sim, const GpssEntity *entity);
/* The value of a name; a name that only stands for entities is numbered when first needed. */
GpssValue gpss_sim_name_value (GpssSim *sim, const GpssName *name, gboolean as_entity);
void gpss_stream_seed (GpssEntity *stream, GpssDialect dialect, guint64 seed);

/* Creates it on first use. Returns NULL after a failure. */
GPSS_HOT GpssEntity *
gpss_entity_obtain (GpssSim *sim, GpssEntityKind kind, GpssWidth width, double number)
{
  GpssEntity *entity = *gpss_entity_cache_place (&sim->caches.entities[kind][width], gpss_whole (number));

  return GPSS_LIKELY (entity->key == gpss_whole (number)) ? entity
                                                          : gpss_entity_obtain_uncached (sim, kind, width, number);
}

/* Fails and returns FALSE unless a statement has defined it. */
GPSS_HOT gboolean
gpss_entity_check_defined (GpssSim *sim, const GpssEntity *entity)
{
  return GPSS_LIKELY (entity->definition != NULL) || gpss_entity_fail_undefined (sim, entity);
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
  if (GPSS_UNLIKELY (level->content > level->maximum))
    level->maximum = level->content;
}

GPSS_HOT void
gpss_level_lower (GpssLevel *level, double clock, gint64 units)
{
  level->area = gpss_level_area (level, clock);
  level->changed_at = clock;
  level->content -= units;
  if (GPSS_UNLIKELY (level->content < level->minimum))
    level->minimum = level->content;
}

static inline double
gpss_ratio (double dividend, double divisor)
{
  return divisor != 0 ? dividend / divisor : 0;
}
