/* Views of the simulation as a whole, its blocks and its entities. */
#include "engine/sim/chains/convoy.h"
#include "engine/sim/core/entity.h"
#include "engine/sim/core/moments.h"
#include "engine/sim/evaluation/evaluate.h"
#include "engine/sim/evaluation/matrix.h"
#include "engine/sim/inspection/views.h"
#include "engine/sim/scheduling/scheduler.h"

static guint64
most_states_used (const GpssSim *sim)
{
  guint64 most = 0;

  for (const GpssEntity *stream = gpss_sim_newest (sim, GPSS_ENTITY_STREAM); stream != NULL;
       stream = gpss_sim_older (sim, stream))
    most = MAX (most, gpss_random_count_used (&((const GpssStream *) stream->data)->random));
  return most;
}

GpssSimView
gpss_sim_view (const GpssSim *sim)
{
  const GpssPhase phase = sim->failure != NULL ? sim->control.suspended_phase : sim->phase;

  return (GpssSimView){
    .dialect = sim->dialect,
    .phase = phase,
    .steps = sim->steps,
    .effort = sim->steps + sim->routines.nested_instructions,
    .clock = sim->clock,
    .start_time = sim->control.start_time,
    .termination_count = sim->control.termination_count,
    .runs_started = sim->control.runs_started,
    .ending_block = sim->control.ending_block,
    .flag = sim->chains.flag,
    .mover = phase == GPSS_PHASE_SCAN ? sim->pool.xacts[gpss_schedule_peek (sim)].number : 0,
    .live_transactions = sim->pool.live,
    .most_states_used = most_states_used (sim),
    .bytes = sizeof *sim + sim->memory + sim->pool.used * sizeof (GpssXact)
             + (sim->pool.families != NULL ? sim->pool.capacity * sizeof (guint32) : 0)
             + sim->block_count * sizeof (GpssBlock)
             + (gsize) (sim->chains.future.next - sim->chains.future.near) * sizeof (GpssDue)
             + sim->chains.future.mask * sizeof (guint32),
  };
}

GpssSimPosition
gpss_sim_get_position (const GpssSim *sim)
{
  return (GpssSimPosition){ sim->steps, sim->clock, sim->control.start_time };
}

const GpssModel *
gpss_sim_get_model (const GpssSim *sim)
{
  return sim->model;
}

GpssDiagnostic *
gpss_sim_get_failure (const GpssSim *sim)
{
  return sim->failure;
}

guint32
gpss_sim_get_failed_xact (const GpssSim *sim)
{
  return sim->failed_xact;
}

GpssBlockView
gpss_sim_view_block (const GpssSim *sim, guint number)
{
  const GpssBlock *block = &sim->blocks[number];
  const GpssEntity *entity =
      block->watched ? gpss_entity_find (sim, (GpssEntityId){ GPSS_ENTITY_BLOCK, .number = (gint32) number }) : NULL;

  return (GpssBlockView){ block->entries,
                          gpss_counts_read (sim, number),
                          entity != NULL ? gpss_convoy_count_retrying (sim, entity) : 0,
                          block->jumps[0] + block->jumps[1],
                          block->ties,
                          block->tie_block,
                          block->is_spent,
                          block->action->statement,
                          block->verb == GPSS_VERB_TERMINATE ? block->transit / (double) block->entries : NAN };
}

GpssDatum
gpss_sim_to_datum (const GpssSim *sim, GpssValue value)
{
  return (GpssDatum){ isnan (value) ? NAN : value + 0.0, gpss_value_get_string (sim, value) };
}

static void
view_level (const GpssSim *sim, const GpssEntity *entity, GpssEntityView *view)
{
  const GpssLevel *level = &entity->level;

  view->content = level->content;
  view->recent_minimum = MIN (level->minimum, entity->before_reset.minimum);
  view->recent_maximum = MAX (level->maximum, entity->before_reset.maximum);
  view->minimum = MIN (level->minimum, entity->earlier_minimum);
  view->maximum = MAX (level->maximum, entity->earlier_maximum);
  view->capacity = entity->capacity;
  view->entries = level->entries;
  view->area = entity->before_reset.area + gpss_level_area (level, sim->clock);
  view->average_content = gpss_read_level (sim, GPSS_SNA_QA, entity);
  view->average_time = gpss_read_level (sim, GPSS_SNA_QT, entity);
  view->utilization = gpss_ratio (view->average_content, (double) entity->capacity);
  view->available = !entity->unavailable;
  if (entity->id.kind == GPSS_ENTITY_QUEUE)
    {
      view->zero_entries = entity->zero_entries;
      view->average_time_without_zeros = gpss_read_level (sim, GPSS_SNA_QX, entity);
    }
  else if (entity->id.kind != GPSS_ENTITY_USER_CHAIN)
    view->delayed = entity->lists[GPSS_LIST_DELAY].length + entity->lists[GPSS_LIST_BY_PRIORITY].length;
  if (entity->id.kind != GPSS_ENTITY_FACILITY)
    return;
  view->owner = sim->pool.xacts[entity->owner].number;
  view->preempted = entity->preempted;
  view->pending = entity->lists[GPSS_LIST_PENDING].length;
  view->interrupted = entity->members.length;
}

static void
view_table (const GpssTable *table, GpssEntityView *view)
{
  view->entries = (guint64) gpss_number_to_integer (table->weighted.count);
  view->mean = gpss_table_mean (table, &table->weighted);
  view->deviation = gpss_table_deviation (&table->weighted);
  view->sum = table->weighted.sum + table->origin * table->weighted.count;
  view->first_limit = table->first_limit;
  view->class_width = table->class_width;
  view->class_count = table->class_count;
}

static GpssEntityView
view_entity (const GpssSim *sim, const GpssEntity *entity)
{
  const GpssEntityKind kind = entity->id.kind;
  GpssEntityView view = { entity->id, entity->name, gpss_convoy_count_retrying (sim, entity),
                          .value = gpss_sim_to_datum (sim, entity->value) };

  for (guint list = GPSS_LIST_GATES; list < GPSS_LIST_COUNT; list++)
    view.retry += entity->lists[list].length;
  if (kind == GPSS_ENTITY_FACILITY || kind == GPSS_ENTITY_QUEUE || kind == GPSS_ENTITY_STORAGE
      || kind == GPSS_ENTITY_USER_CHAIN)
    view_level (sim, entity, &view);
  else if (kind == GPSS_ENTITY_TABLE && entity->data != NULL)
    view_table (entity->data, &view);
  else if (kind == GPSS_ENTITY_GROUP || kind == GPSS_ENTITY_NUMERIC_GROUP)
    view.content = entity->numbers != NULL ? g_hash_table_size (entity->numbers) : entity->members.length;
  else if (kind == GPSS_ENTITY_SAVEVALUE)
    view.never_assigned = !entity->assigned;
  else if (kind == GPSS_ENTITY_MATRIX && entity->data != NULL)
    {
      view.rows = ((const GpssMatrix *) entity->data)->sizes[0];
      view.columns = (guint) (((const GpssMatrix *) entity->data)->count / view.rows);
    }
  else if (kind == GPSS_ENTITY_STREAM)
    {
      view.is_seeded = ((const GpssStream *) entity->data)->is_seeded;
      view.first_position = ((const GpssStream *) entity->data)->first_position;
      view.states_used = gpss_random_count_used (&((const GpssStream *) entity->data)->random);
    }
  return view;
}

/* For views of any kind that begin with an id. */
int
gpss_compare_entity_ids (gconstpointer first, gconstpointer second)
{
  const GpssEntityId *left = first, *right = second;

  return left->width != right->width ? (int) left->width - (int) right->width
                                     : (left->number > right->number) - (left->number < right->number);
}

GArray *
gpss_sim_list_entities (const GpssSim *sim, GpssEntityKind kind)
{
  GArray *views = g_array_new (FALSE, FALSE, sizeof (GpssEntityView));

  for (const GpssEntity *entity = gpss_sim_newest (sim, kind); entity != NULL; entity = gpss_sim_older (sim, entity))
    {
      const gboolean needs_data = kind == GPSS_ENTITY_TABLE || kind == GPSS_ENTITY_MATRIX;

      if (entity->id.number > 0 && (entity->data != NULL || !needs_data))
        {
          const GpssEntityView view = view_entity (sim, entity);

          g_array_append_val (views, view);
        }
    }
  g_array_sort (views, gpss_compare_entity_ids);
  return views;
}

gboolean
gpss_sim_view_entity (const GpssSim *sim, GpssEntityId id, GpssEntityView *view)
{
  const GpssEntity *entity = gpss_entity_find (sim, id);

  if (entity != NULL)
    *view = view_entity (sim, entity);
  return entity != NULL;
}

gboolean
gpss_sim_find_block_entity (const GpssSim *sim, guint block, GpssEntityId *id)
{
  const GpssNode *reference = sim->blocks[block].action->operands[A];

  if (reference == NULL || reference->kind != GPSS_NODE_REFERENCE || reference->binding == 0)
    return FALSE;

  const GpssNode *which = reference->children[0];
  const double number =
      which->kind == GPSS_NODE_NAME ? g_array_index (sim->values.names, GpssValue, which->index) : which->number;
  if (!(number >= 1 && number <= G_MAXINT32))
    return FALSE;
  *id = (GpssEntityId){ reference->entity, reference->width, (gint32) number };
  return gpss_entity_find (sim, *id) != NULL;
}

char *
gpss_sim_dup_entity_name (const GpssSim *sim, GpssEntityId id)
{
  const GpssEntity *entity = gpss_entity_find (sim, id);

  return entity != NULL && entity->name != NULL ? g_strdup (entity->name->spelling) : g_strdup_printf ("%d", id.number);
}

double
gpss_sim_get_table_frequency (const GpssSim *sim, GpssEntityId table, guint class_index)
{
  return ((const GpssTable *) gpss_entity_find (sim, table)->data)->frequencies[class_index];
}

GpssDatum
gpss_sim_get_matrix_cell (const GpssSim *sim, GpssEntityId matrix, guint row, guint column)
{
  const GpssMatrix *data = gpss_entity_find (sim, matrix)->data;

  return gpss_sim_to_datum (sim, data->cells[row * (data->count / data->sizes[0]) + column]);
}

GpssDatum
gpss_sim_get_name_value (const GpssSim *sim, const GpssName *name)
{
  return gpss_sim_to_datum (sim, g_array_index (sim->values.names, GpssValue, name->index));
}

void
gpss_sim_restart_extremes (GpssSim *sim)
{
  static const GpssEntityKind kinds[] = { GPSS_ENTITY_FACILITY, GPSS_ENTITY_STORAGE, GPSS_ENTITY_QUEUE,
                                          GPSS_ENTITY_USER_CHAIN };

  for (guint index = 0; index < G_N_ELEMENTS (kinds); index++)
    for (GpssEntity *entity = gpss_sim_newest (sim, kinds[index]); entity != NULL;
         entity = gpss_sim_older (sim, entity))
      {
        entity->earlier_minimum = MIN (entity->earlier_minimum, entity->level.minimum);
        entity->earlier_maximum = MAX (entity->earlier_maximum, entity->level.maximum);
        entity->level.minimum = entity->level.maximum = entity->level.content;
        entity->before_reset.minimum = entity->before_reset.maximum = entity->level.content;
      }
}
