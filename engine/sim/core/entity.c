/* Finds and creates entities. */
#include "engine/sim/core/entity.h"

#include "engine/sim/core/requests.h"
#include "engine/sim/core/value.h"
#include "engine/sim/core/xact.h"

#define LONGEST_RANGE 100000
#define H_STREAM_SPACING 100000

static guint
hash_id (gconstpointer key)
{
  const GpssEntityId *id = key;

  return (guint) id->number + 61 * id->kind + 509 * id->width;
}

static gboolean
equal_ids (gconstpointer first, gconstpointer second)
{
  const GpssEntityId *left = first, *right = second;

  return left->number == right->number && left->kind == right->kind && left->width == right->width;
}

GHashTable *
gpss_entity_table_new (void)
{
  return g_hash_table_new (hash_id, equal_ids);
}

GpssEntity *
gpss_entity_find (const GpssSim *sim, GpssEntityId id)
{
  return g_hash_table_lookup (sim->entities.by_id, &id);
}

gpointer
gpss_entity_allocate (GpssSim *sim, GpssEntity *entity, double bytes)
{
  if (!gpss_sim_claim_memory (sim, bytes))
    return NULL;
  sim->memory -= entity->data_bytes;
  g_free (entity->data);
  entity->data_bytes = (gsize) bytes;
  entity->data = g_malloc0 (entity->data_bytes);
  return entity->data;
}

void
gpss_stream_seed (GpssEntity *stream, GpssDialect dialect, guint64 seed)
{
  GpssStream *data = stream->data;

  gpss_random_seed (&data->random, gpss_dialect_spec (dialect)->world_random ? GPSS_GENERATOR_WORLD : GPSS_GENERATOR_H,
                    seed);
  data->first_position = seed;
  data->is_seeded = TRUE;
}

guint
gpss_entity_spend_number (GpssSim *sim, guint name)
{
  if (gpss_sim_claim_memory (sim, sizeof name))
    g_array_append_val (sim->values.numbered, name);
  return GPSS_FIRST_NAME_NUMBER + sim->values.numbered->len - 1;
}

static void
start_stream (GpssSim *sim, GpssEntity *entity)
{
  const guint number = (guint) entity->id.number;
  GpssStream *stream = entity->data = number == 1 ? &sim->first_stream : g_new0 (GpssStream, 1);
  guint lap;
  const guint lane = gpss_model_rank_stream (sim->model, entity->id.number, &lap);

  entity->data_bytes = number == 1 ? 0 : sizeof *stream;
  gpss_stream_seed (entity, sim->dialect,
                    !gpss_dialect_spec (sim->dialect)->world_random ? (guint64) number * H_STREAM_SPACING
                    : sim->options.scatters_seeds                   ? gpss_random_scatter (number)
                                                                    : number);
  stream->is_seeded = FALSE;
  if (sim->options.stream_length == 0)
    return;
  stream->first_position =
      sim->options.stream_origin + lane * sim->options.stream_length + (lap > 0 ? gpss_random_scatter (lap + 1) : 0);
  gpss_random_place (&stream->random, stream->random.generator, stream->first_position);
}

static void
describe (const GpssSim *sim, GpssEntity *entity, GpssEntityId id)
{
  const guint rank = (guint) id.number - GPSS_FIRST_NAME_NUMBER;
  const guint index = rank < sim->values.numbered->len ? g_array_index (sim->values.numbered, guint, rank) : G_MAXUINT;
  const GpssName *numbered = index != G_MAXUINT ? gpss_model_get_name (sim->model, index) : NULL;

  *entity = (GpssEntity){ .level.changed_at = sim->clock, .key = id.number, .id = id, .turned_at = -1 };
  entity->name = numbered != NULL && !numbered->is_variable
                     ? numbered
                     : gpss_model_find_entity_name (sim->model, id.kind, id.number);
  if (id.kind == GPSS_ENTITY_FACILITY)
    entity->capacity = 1;
  else if (id.kind == GPSS_ENTITY_STORAGE && sim->scans)
    entity->capacity = GPSS_UNDECLARED_CAPACITY;
}

static GpssEntity *
create (GpssSim *sim, GpssEntityId id)
{
  if (sim->evaluation.probing)
    {
      describe (sim, &sim->entities.scratch, id);
      return &sim->entities.scratch;
    }

  const guint32 column = id.kind == GPSS_ENTITY_PARAMETER ? gpss_xact_add_parameter (sim) : 0;
  if (sim->failure != NULL
      || !gpss_sim_claim_memory (sim, sizeof (GpssEntity) + (id.kind == GPSS_ENTITY_STREAM ? sizeof (GpssStream) : 0)))
    return NULL;

  GpssEntity *entity = g_new (GpssEntity, 1);
  describe (sim, entity, id);
  entity->index = sim->entities.all->len;
  entity->older = sim->entities.newest[id.kind];
  sim->entities.newest[id.kind] = entity->index;
  entity->column = column;
  if (id.kind == GPSS_ENTITY_STREAM)
    start_stream (sim, entity);
  sim->caches.entities[id.kind][id.width].count++;
  g_ptr_array_add (sim->entities.all, entity);
  g_hash_table_insert (sim->entities.by_id, &entity->id, entity);
  return entity;
}

static GpssEntity *
obtain (GpssSim *sim, GpssEntityId id)
{
  GpssEntity *entity = gpss_entity_find (sim, id);

  if (entity == NULL)
    entity = create (sim, id);
  if (entity != NULL && entity != &sim->entities.scratch && id.number > 0)
    gpss_entity_cache_add (&sim->caches.entities[id.kind][id.width], entity);
  return entity;
}

static GpssEntity *
refuse_number (GpssSim *sim, GpssEntityKind kind, double number)
{
  if (kind == GPSS_ENTITY_BLOCK)
    gpss_sim_fail (sim, "no-such-block", _ ("There is no block number %g."), number);
  else
    gpss_sim_fail (sim, "bad-entity", _ ("The number of an entity (%s) works out as %g, and it must be from 1 to %d."),
                   gpss_entity_kind_title (kind), number, G_MAXINT32);
  return NULL;
}

GpssEntity *
gpss_entity_obtain_uncached (GpssSim *sim, GpssEntityKind kind, GpssWidth width, double number)
{
  if (GPSS_UNLIKELY (number < 1 || number > (kind == GPSS_ENTITY_BLOCK ? sim->block_count : G_MAXINT32)))
    return refuse_number (sim, kind, number);
  return obtain (sim, (GpssEntityId){ kind, width, (gint32) number });
}

gboolean
gpss_entity_check_range (GpssSim *sim, gint64 first, gint64 last)
{
  if (last < first)
    gpss_sim_fail (sim, "bad-range", _ ("The range of entities runs backwards, from %g to %g."), (double) first,
                   (double) last);
  else if (last - first >= LONGEST_RANGE)
    gpss_sim_fail (sim, "limit", _ ("The range from %.0f to %.0f has more than %d entities, which is the limit."),
                   (double) first, (double) last, LONGEST_RANGE);
  return sim->failure == NULL;
}

GpssValue
gpss_sim_name_value (GpssSim *sim, const GpssName *name, gboolean as_entity)
{
  GpssValue *value = &g_array_index (sim->values.names, GpssValue, name->index);

  if (!gpss_value_is_unspecified (*value))
    return *value;
  if (name->is_variable || !(as_entity || gpss_model_may_number (sim->model, name)))
    {
      gpss_sim_fail (sim, "no-value", _ ("%s has no value: it is not a label, and no EQU has defined it so far."),
                     name->spelling);
      return 0;
    }
  if (sim->evaluation.probing)
    return G_MAXINT32;
  *value = gpss_entity_spend_number (sim, name->index);
  return *value;
}

GpssEntity *
gpss_entity_bind_named (GpssSim *sim, const GpssNode *reference)
{
  const GpssNode *which = reference->children[0];
  const double number = which->kind == GPSS_NODE_NAME
                            ? gpss_value_to_number (sim, gpss_sim_name_value (sim, which->name, TRUE))
                            : which->number;
  /* Ampervariable arrays have negative numbers. */
  GpssEntity *entity =
      reference->index != 0
          ? obtain (sim, (GpssEntityId){ reference->entity, reference->width, -(gint32) reference->index })
          : gpss_entity_obtain (sim, reference->entity, reference->width, number);

  if (entity == NULL || (sim->evaluation.probing && entity != &sim->entities.scratch))
    return entity;
  if (entity->name == NULL)
    entity->name = reference->name;
  if (reference->binding == 0 || sim->evaluation.probing)
    return entity;
  sim->caches.bindings[reference->binding] = entity;
  sim->caches.has_late_bindings = sim->caches.has_fast_paths;
  return entity;
}

GpssEntity *
gpss_entity_copy (const GpssEntity *entity)
{
  GpssEntity *copy = g_memdup2 (entity, sizeof *entity);
  GHashTableIter iterator;
  gpointer number;

  copy->data = g_memdup2 (entity->data, entity->data_bytes);
  copy->requests = NULL;
  if (entity->numbers == NULL)
    return copy;
  copy->numbers = g_hash_table_new_full (g_double_hash, g_double_equal, g_free, NULL);
  for (g_hash_table_iter_init (&iterator, entity->numbers); g_hash_table_iter_next (&iterator, &number, NULL);)
    g_hash_table_add (copy->numbers, g_memdup2 (number, sizeof (double)));
  return copy;
}

void
gpss_entity_free (GpssEntity *entity)
{
  if (entity == NULL)
    return;
  g_clear_pointer (&entity->numbers, g_hash_table_unref);
  g_clear_pointer (&entity->requests, gpss_requests_free);
  if (entity->data_bytes > 0)
    g_free (entity->data);
  g_free (entity);
}

const char *
gpss_entity_label (GpssSim *sim, const GpssEntity *entity)
{
  g_autofree char *number = g_strdup_printf ("%d", entity->id.number);
  const char *text =
      entity->name != NULL ? entity->name->spelling : gpss_value_get_string (sim, gpss_value_from_string (sim, number));

  return text != NULL ? text : "?";
}

gboolean
gpss_entity_fail_undefined (GpssSim *sim, const GpssEntity *entity)
{
  gpss_sim_fail (sim, "undefined", _ ("%s (%s) is used, but no statement above this START has defined it."),
                 gpss_entity_label (sim, entity), gpss_entity_kind_title (entity->id.kind));
  return FALSE;
}
