/* Making, copying and freeing a simulation. */
#include "engine/sim/blocks/decode.h"
#include "engine/sim/commands/routine.h"
#include "engine/sim/core/entity.h"
#include "engine/sim/core/files.h"
#include "engine/sim/core/future.h"
#include "engine/sim/core/meeting.h"
#include "engine/sim/core/value.h"
#include "engine/sim/scheduling/scheduler.h"

/* Transactions are linked by 32-bit slots. */
#define MOST_TRANSACTIONS (1U << 30)
/* The locals are an array with a 32-bit length. */
#define MOST_MEMORY ((guint64) 16 << 30)

static void
release_string (gpointer string)
{
  if (string != NULL)
    g_ref_string_release (string);
}

/* The parts that start empty in a copy too. */
static void
make_containers (GpssSim *sim)
{
  sim->entities.all = g_ptr_array_new_with_free_func ((GDestroyNotify) gpss_entity_free);
  sim->entities.by_id = gpss_entity_table_new ();
  sim->evaluation.reads = g_ptr_array_sized_new (GPSS_USUAL_READS);
  sim->files = g_ptr_array_new_with_free_func ((GDestroyNotify) gpss_file_free);
  sim->values.strings = g_ptr_array_new_with_free_func (release_string);
  sim->values.string_indexes = g_hash_table_new (g_str_hash, g_str_equal);
  g_ptr_array_add (sim->entities.all, NULL);
  g_ptr_array_add (sim->values.strings, NULL);
  gpss_caches_init (sim);
}

static GpssBlock *
allocate_blocks (const GpssSim *sim)
{
  return g_aligned_alloc (sim->block_count + 2, sizeof (GpssBlock), _Alignof(GpssBlock));
}

static void
make_blocks (GpssSim *sim)
{
  static const GpssAction nothing = { GPSS_VERB_UNKNOWN };

  sim->block_count = gpss_model_count_blocks (sim->model);
  sim->blocks = allocate_blocks (sim);
  for (guint32 number = 0; number <= sim->block_count + 1; number++)
    {
      const GpssAction *action =
          number >= 1 && number <= sim->block_count ? gpss_model_get_action (sim->model, number) : &nothing;

      sim->blocks[number] = (GpssBlock){ .verb = action->verb, .number = number, .action = action };
      gpss_block_decode (sim, &sim->blocks[number]);
    }
}

static void
make_arrays (GpssSim *sim)
{
  gpss_pool_make_room (&sim->pool, 1);
  sim->pool.xacts[sim->pool.used++] = (GpssXact){ 0 };
  sim->pool.notes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (GpssNote)), 1);
  sim->values.names = g_array_new (FALSE, FALSE, sizeof (GpssValue));
  sim->values.numbered = g_array_new (FALSE, FALSE, sizeof (guint));
  sim->integrals = g_array_new (FALSE, FALSE, sizeof (GpssIntegral));
  sim->routines.frames = g_array_new (FALSE, FALSE, sizeof (GpssFrame));
  sim->routines.locals = g_array_new (FALSE, FALSE, sizeof (GpssValue));
  sim->control.stops = g_array_new (FALSE, FALSE, sizeof (GpssStopPoint));
  sim->routines.commands = g_ptr_array_new ();
  gpss_future_init (&sim->chains.future);
  gpss_meetings_init (&sim->meetings);
}

static GpssSimOptions
with_defaults (const GpssSimOptions *given)
{
  GpssSimOptions options = given != NULL ? *given : (GpssSimOptions){ 0 };

  options.max_transactions =
      options.max_transactions != 0 ? MIN (options.max_transactions, MOST_TRANSACTIONS) : GPSS_DEFAULT_MAX_TRANSACTIONS;
  options.max_memory =
      options.max_memory != 0 ? CLAMP (options.max_memory, 4096, MOST_MEMORY) : GPSS_DEFAULT_MAX_MEMORY;
  options.max_idle_steps = options.max_idle_steps != 0 ? options.max_idle_steps : GPSS_DEFAULT_MAX_IDLE_STEPS;
  return options;
}

static void
attach_first_stream (GpssSim *sim)
{
  gpss_entity_obtain (sim, GPSS_ENTITY_STREAM, GPSS_WIDTH_DEFAULT, 1)->data = &sim->first_stream;
}

GpssSim *
gpss_sim_new (const GpssModel *model, const GpssSimOptions *options)
{
  g_return_val_if_fail (gpss_model_can_run (model), NULL);

  GpssSim *sim = g_new0 (GpssSim, 1);
  sim->model = gpss_model_ref (model);
  sim->dialect = gpss_model_get_dialect (model);
  sim->scans = gpss_dialect_spec (sim->dialect)->scans;
  sim->whole_numbers = gpss_dialect_spec (sim->dialect)->whole_numbers;
  sim->pool.blank_parameter = sim->scans ? 0 : gpss_value_unspecified ();
  sim->options = with_defaults (options);
  gpss_schedule_init (sim);
  make_containers (sim);
  make_arrays (sim);
  make_blocks (sim);
  gpss_routine_add_names (sim);
  attach_first_stream (sim);
  g_ptr_array_add (sim->routines.commands, (gpointer) gpss_model_get_commands (model));
  return sim;
}

static void
copy_members (GpssSim *copy, const GpssSim *sim)
{
  for (guint index = 1; index < sim->entities.all->len; index++)
    {
      GpssEntity *entity = gpss_entity_copy (gpss_sim_entity (sim, index));

      g_ptr_array_add (copy->entities.all, entity);
      g_hash_table_insert (copy->entities.by_id, &entity->id, entity);
    }
  for (guint index = 1; index < sim->values.strings->len; index++)
    {
      g_ptr_array_add (copy->values.strings, g_ref_string_acquire (sim->values.strings->pdata[index]));
      g_hash_table_insert (copy->values.string_indexes, sim->values.strings->pdata[index], GUINT_TO_POINTER (index));
    }
  for (guint index = 0; index < sim->files->len; index++)
    g_ptr_array_add (copy->files, gpss_file_copy (sim->files->pdata[index]));
  gpss_meetings_copy (&copy->meetings, &sim->meetings);
}

/* The pool keeps its capacity, which is counted against the limit, but only the part in use is touched. */
static void
copy_transactions (GpssSim *copy, const GpssSim *sim)
{
  copy->pool.allocation = NULL;
  gpss_pool_make_room (&copy->pool, sim->pool.capacity);
  memcpy (copy->pool.xacts, sim->pool.xacts, sim->pool.used * sizeof (GpssXact));
  copy->pool.parameters = g_new (GpssValue, (gsize) sim->pool.capacity * sim->pool.parameter_columns);
  if (sim->pool.parameter_columns > 0)
    memcpy (copy->pool.parameters, sim->pool.parameters,
            (gsize) sim->pool.used * sim->pool.parameter_columns * sizeof (GpssValue));
  copy->pool.families = g_memdup2 (sim->pool.families, sim->pool.capacity * sizeof (guint32));
  copy->caches.prefetches = g_new0 (guint32, sim->pool.capacity);
  gpss_future_copy (&copy->chains.future, &sim->chains.future);
}

GpssSim *
gpss_sim_copy (const GpssSim *sim)
{
  GpssSim *copy = g_memdup2 (sim, sizeof *sim);
  GArray **const arrays[] = { &copy->pool.notes,      &copy->values.names,    &copy->values.numbered, &copy->integrals,
                              &copy->routines.frames, &copy->routines.locals, &copy->control.stops };

  gpss_model_ref (sim->model);
  if (sim->failure != NULL)
    gpss_diagnostic_ref (sim->failure);
  for (guint index = 0; index < G_N_ELEMENTS (arrays); index++)
    *arrays[index] = g_array_copy (*arrays[index]);
  copy->routines.commands = g_ptr_array_copy (sim->routines.commands, NULL, NULL);
  copy->blocks = memcpy (allocate_blocks (sim), sim->blocks, (sim->block_count + 2) * sizeof (GpssBlock));
  copy->jumps.moves = g_memdup2 (sim->jumps.moves, sim->jumps.size * sizeof (GpssPassage));
  make_containers (copy);
  copy_members (copy, sim);
  copy_transactions (copy, sim);

  gpss_caches_drop (copy, GPSS_CACHE_BINDINGS);
  attach_first_stream (copy);
  copy->tick = NULL;
  gpss_sim_set_observer (copy, NULL, NULL);
  return copy;
}

void
gpss_sim_free (GpssSim *sim)
{
  GArray *const arrays[] = { sim->pool.notes,      sim->values.names,    sim->values.numbered, sim->integrals,
                             sim->routines.frames, sim->routines.locals, sim->control.stops };
  GPtrArray *const lists[] = { sim->entities.all, sim->evaluation.reads, sim->files, sim->values.strings,
                               sim->routines.commands };

  for (guint index = 0; index < G_N_ELEMENTS (arrays); index++)
    g_array_unref (arrays[index]);
  for (guint index = 0; index < G_N_ELEMENTS (lists); index++)
    g_ptr_array_unref (lists[index]);
  g_hash_table_unref (sim->entities.by_id);
  gpss_meetings_clear (&sim->meetings);
  g_hash_table_unref (sim->values.string_indexes);
  gpss_future_clear (&sim->chains.future);
  g_clear_pointer (&sim->failure, gpss_diagnostic_unref);
  g_free (sim->pool.allocation);
  g_free (sim->jumps.moves);
  g_free (sim->pool.families);
  g_free (sim->caches.prefetches);
  g_free (sim->pool.parameters);
  gpss_caches_clear (sim);
  g_aligned_free (sim->blocks);
  gpss_model_unref (sim->model);
  g_free (sim);
}
