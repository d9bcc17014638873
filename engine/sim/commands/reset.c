/* RESET and CLEAR. */
#include "engine/sim/blocks/decode.h"
#include "engine/sim/blocks/group.h"
#include "engine/sim/blocks/table.h"
#include "engine/sim/commands/routine.h"
#include "engine/sim/core/entity.h"
#include "engine/sim/core/future.h"
#include "engine/sim/core/jumps.h"
#include "engine/sim/core/meeting.h"
#include "engine/sim/core/requests.h"
#include "engine/sim/evaluation/evaluate.h"
#include "engine/sim/evaluation/matrix.h"

static GHashTable *
list_spared (GpssSim *sim, const GpssAction *command)
{
  GHashTable *spared = g_hash_table_new (NULL, NULL);

  for (guint item = 0; command != NULL && item < command->item_count; item++)
    {
      const GpssEntity *first = gpss_entity_resolve (sim, command->items[item].target, NULL);
      const GpssEntity *last = gpss_entity_resolve (sim, command->items[item].last, NULL);

      for (guint index = 1; first != NULL && last != NULL && index < sim->entities.all->len; index++)
        {
          GpssEntity *entity = gpss_sim_entity (sim, index);

          if (entity->id.kind == first->id.kind && entity->id.width == first->id.width
              && entity->id.number >= first->id.number && entity->id.number <= last->id.number)
            g_hash_table_add (spared, entity);
        }
    }
  return spared;
}

static void
reset_entity (const GpssSim *sim, GpssEntity *entity)
{
  const gint64 content = entity->level.content;

  entity->before_reset.area += gpss_level_area (&entity->level, sim->clock);
  entity->before_reset.minimum = MIN (entity->before_reset.minimum, entity->level.minimum);
  entity->before_reset.maximum = MAX (entity->before_reset.maximum, entity->level.maximum);
  entity->spared_time = 0;
  entity->level = (GpssLevel){ content, 0, sim->clock, (guint64) content, content, content };
  entity->earlier_minimum = entity->earlier_maximum = content;
  if (entity->id.kind == GPSS_ENTITY_QUEUE)
    entity->zero_entries = 0;
  else if (entity->id.kind == GPSS_ENTITY_TABLE)
    gpss_table_reset (sim, entity);
}

static void
reset_blocks (GpssSim *sim)
{
  for (guint32 number = 1; number <= sim->block_count; number++)
    {
      GpssBlock *block = &sim->blocks[number];

      block->entries = gpss_counts_read (sim, number);
      block->ties = 0;
      if (block->verb == GPSS_VERB_TERMINATE)
        block->transit = 0;
    }
}

void
gpss_sim_reset (GpssSim *sim, const GpssAction *command)
{
  g_autoptr (GHashTable) spared = list_spared (sim, command);

  for (guint index = 1; index < sim->entities.all->len; index++)
    if (g_hash_table_contains (spared, gpss_sim_entity (sim, index)))
      gpss_sim_entity (sim, index)->spared_time += sim->clock - sim->control.start_time;
    else
      reset_entity (sim, gpss_sim_entity (sim, index));
  reset_blocks (sim);
  gpss_jumps_reset (sim);
  sim->control.start_time = sim->clock;
}

static void
empty_entity (GpssSim *sim, GpssEntity *entity)
{
  memset (entity->lists, 0, sizeof entity->lists);
  g_clear_pointer (&entity->requests, gpss_requests_free);
  entity->retry = entity->members = (GpssChain){ 0 };
  entity->level.content = 0;
  entity->watched = entity->unavailable = FALSE;
  entity->turned_at = -1;
  entity->zero_entries = 0;
  if (entity->numbers != NULL)
    gpss_group_remove_numbers (sim, entity);
  if (entity->id.kind == GPSS_ENTITY_FACILITY)
    entity->owner = 0;
  if (entity->id.kind != GPSS_ENTITY_SAVEVALUE)
    entity->preempted = FALSE;
  reset_entity (sim, entity);
  entity->before_reset = entity->level;
}

/* Ampervariable arrays, which have negative numbers, survive. */
static void
zero_data (GpssEntity *entity)
{
  entity->value = 0;
  if (entity->id.kind == GPSS_ENTITY_SAVEVALUE)
    entity->assigned = FALSE;
  if (entity->id.kind == GPSS_ENTITY_MATRIX && entity->id.number > 0)
    gpss_matrix_fill (entity, 0);
}

static void
remove_transactions (GpssSim *sim)
{
  sim->mover = sim->chains.passed = sim->pool.free = sim->pool.live = sim->pool.last_number = sim->pool.free_note = 0;
  sim->chains.followers = 0;
  sim->pool.used = 1;
  sim->chains.ready = (GpssChain){ 0 };
  sim->memory -= (sim->pool.notes->len - 1) * sizeof (GpssNote);
  g_array_set_size (sim->pool.notes, 1);
  gpss_meetings_clear (&sim->meetings);
  gpss_meetings_init (&sim->meetings);
  gpss_caches_drop (sim, GPSS_CACHE_INDEXES | GPSS_CACHE_FAST_PATHS);
  gpss_future_clear (&sim->chains.future);
  gpss_future_init (&sim->chains.future);
  for (guint32 number = 0; number <= sim->block_count; number++)
    {
      GpssBlock *block = &sim->blocks[number];

      *block = (GpssBlock){
        .verb = block->verb, .number = number, .action = block->action, .draws_used = block->draws_used
      };
      gpss_block_decode (sim, block);
    }
}

void
gpss_sim_clear (GpssSim *sim, const GpssAction *command)
{
  g_autoptr (GHashTable) spared = list_spared (sim, command);

  sim->clock = sim->control.start_time = 0;
  sim->control.termination_count = 0;
  sim->control.suspended_phase = GPSS_PHASE_INPUT;
  sim->control.warmed_up = FALSE;
  remove_transactions (sim);
  gpss_jumps_reset (sim);
  for (guint index = 1; index < sim->entities.all->len; index++)
    {
      GpssEntity *entity = gpss_sim_entity (sim, index);

      empty_entity (sim, entity);
      if (command->words[A] != GPSS_WORD_OFF && !g_hash_table_contains (spared, entity))
        zero_data (entity);
    }
}
