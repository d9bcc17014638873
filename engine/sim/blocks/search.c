/* COUNT and SELECT, which look through a range of entities. */
#include "engine/sim/blocks/data.h"
#include "engine/sim/blocks/flow.h"
#include "engine/sim/blocks/storage.h"

typedef struct
{
  const GpssAction *action;
  gint64 first, last;
  GpssCondition condition;
  GpssValue standard;              /* operand D */
  const GpssEntityCache *contents; /* of the entities, if what is counted is their content; else NULL */
} Search;

G_GNUC_NO_INLINE static GpssValue
read_any (GpssSim *sim, const GpssAction *action, gint64 number, const GpssXact *xact)
{
  GpssEntity *entity = gpss_entity_obtain (sim, action->counted->entity, action->counted_width, (double) number);

  if (entity == NULL || !gpss_storage_check_defined (sim, entity))
    return 0;

  const GpssValue value = gpss_read_attribute (sim, action->counted->sna, entity, xact);
  return sim->whole_numbers && action->counted_width != GPSS_WIDTH_FLOAT
             ? gpss_truncate (gpss_value_to_number (sim, value))
             : value;
}

GPSS_HOT GpssValue
read_counted (GpssSim *sim, const Search *search, gint64 number, const GpssXact *xact)
{
  const GpssEntity *entity = search->contents != NULL ? *gpss_entity_cache_place (search->contents, number) : NULL;

  if (GPSS_LIKELY (entity != NULL && entity->key == number
                   && (entity->id.kind != GPSS_ENTITY_STORAGE || entity->definition != NULL)))
    return (double) entity->level.content;
  return read_any (sim, search->action, number, xact);
}

GPSS_HOT gboolean
passes (GpssSim *sim, const Search *search, gint64 number, const GpssXact *xact)
{
  const GpssCondition condition = search->condition;

  if (search->action->counted != NULL)
    return gpss_values_relate (sim, condition, read_counted (sim, search, number, xact), search->standard);

  const GpssEntity *entity =
      gpss_entity_obtain (sim, gpss_condition_spec (condition)->entity, GPSS_WIDTH_DEFAULT, (double) number);
  return entity != NULL && gpss_storage_check_defined (sim, entity) && gpss_entity_meets (sim, entity, condition, xact);
}

static gint64
count_passing (GpssSim *sim, const Search *search, const GpssXact *xact)
{
  gint64 count = 0;

  for (gint64 number = search->first; number <= search->last && sim->failure == NULL; number++)
    count += passes (sim, search, number, xact);
  return count;
}

static gint64
find_first (GpssSim *sim, const Search *search, const GpssXact *xact)
{
  for (gint64 number = search->first; number <= search->last && sim->failure == NULL; number++)
    if (passes (sim, search, number, xact))
      return number;
  return 0;
}

/* For MIN and MAX. Of equals, the first. */
GPSS_HOT gint64
find_best (GpssSim *sim, const Search *search, const GpssXact *xact)
{
  const guint32 better =
      gpss_relation_accepts (search->action->condition == GPSS_CONDITION_MIN ? GPSS_CONDITION_L : GPSS_CONDITION_G);
  GpssValue best = read_counted (sim, search, search->first, xact);
  gint64 found = search->first;

  for (gint64 number = found + 1; number <= search->last && sim->failure == NULL; number++)
    {
      const GpssValue value = read_counted (sim, search, number, xact);

      if (gpss_values_accepted (sim, better, value, best))
        {
          best = value;
          found = number;
        }
    }
  return found;
}

static gint64
count_best (GpssSim *sim, const Search *search, const GpssXact *xact)
{
  const GpssValue best = read_counted (sim, search, find_best (sim, search, xact), xact);

  return count_passing (
      sim, &(Search){ search->action, search->first, search->last, GPSS_CONDITION_E, best, search->contents }, xact);
}

GpssAttempt
gpss_handle_search (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  const GpssEntity *parameter = gpss_block_entity (sim, block, xact);
  const gint64 first = gpss_block_read_integer (sim, block, B, xact);
  const gint64 last = gpss_block_read_integer (sim, block, C, xact);
  const Search search = { action,
                          first,
                          last,
                          action->condition,
                          action->operands[D] != NULL ? gpss_block_read (sim, block, D, xact, GPSS_MODE_ANY) : 0,
                          action->counted != NULL && gpss_attribute_is_content (action->counted->sna)
                              ? &sim->caches.entities[action->counted->entity][action->counted_width]
                              : NULL };

  if (!gpss_entity_check_range (sim, first, last))
    return GPSS_ATTEMPT_FAILED;

  const gboolean extreme = action->condition == GPSS_CONDITION_MIN || action->condition == GPSS_CONDITION_MAX;
  const gint64 result = block->verb == GPSS_VERB_COUNT ? (extreme ? count_best : count_passing) (sim, &search, xact)
                        : extreme                      ? find_best (sim, &search, xact)
                                                       : find_first (sim, &search, xact);
  /* GPSS World leaves the parameter alone for one that takes the exit. */
  if (result != 0 || action->operands[F] == NULL || sim->scans)
    gpss_store_parameter (sim, parameter, xact, (double) result);
  return gpss_xact_exit (sim, result == 0 ? action->operands[F] : NULL, xact);
}
