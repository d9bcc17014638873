/* Drives a simulation through its phases, and speaks for it to the outside. */
#include "engine/sim/evaluate.h"
#include "engine/sim/files.h"
#include "engine/sim/routine.h"
#include "engine/sim/scheduler.h"
#include "engine/sim/table.h"

/* Progress is checked at multiples of this many steps, so that the check does not depend on how a run is sliced. */
#define PROGRESS_INTERVAL ((guint64) 1 << 20)

static GpssSpan
failure_span (const GpssSim *sim)
{
  const GpssXact *mover = gpss_sim_xact (sim, sim->mover);
  const GpssStatement *next = sim->blocks[mover->next_block].action->statement,
                      *current = sim->blocks[mover->block].action->statement;

  if (sim->site != NULL)
    return *sim->site;
  return next != NULL ? next->verb_span : current != NULL ? current->verb_span : (GpssSpan){ 0 };
}

static char *
add_circumstances (const GpssSim *sim, const char *cause)
{
  const GpssXact *mover = gpss_sim_xact (sim, sim->mover);
  g_autofree char *clock = gpss_value_dup_text (sim, sim->clock);

  if (sim->probing || (sim->mover == 0 && (sim->runs_started == 0 || sim->phase == GPSS_PHASE_CLOCK_UPDATE)))
    return g_strdup (cause);
  if (sim->mover == 0)
    return g_strdup_printf (_ ("%s (Time %s.)"), cause, clock);
  return g_strdup_printf (_ ("%s (Transaction %u, block %u, time %s.)"), cause, mover->number,
                          MIN (mover->next_block, sim->block_count), clock);
}

GpssOutcome
gpss_sim_fail (GpssSim *sim, const char *code, const char *format, ...)
{
  va_list arguments;

  if (sim->failure != NULL)
    return GPSS_OUTCOME_FAILED;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *message = add_circumstances (sim, cause);
  g_autoptr (GPtrArray) diagnostics = gpss_diagnostics_new ();
  sim->failure = gpss_diagnostic_ref (
      gpss_diagnostics_add (diagnostics, GPSS_SEVERITY_ERROR, code, failure_span (sim), "%s", message));
  sim->failed_xact = gpss_sim_mover_number (sim);
  sim->suspended_phase = sim->phase;
  sim->phase = GPSS_PHASE_INPUT;
  gpss_sim_call_attention (sim);
  return GPSS_OUTCOME_FAILED;
}

gboolean
gpss_sim_claim_memory (GpssSim *sim, double bytes)
{
  if ((double) sim->memory + bytes <= (double) sim->options.max_memory)
    {
      sim->memory += (guint64) bytes;
      return TRUE;
    }

  g_autofree char *limit = g_format_size_full (sim->options.max_memory, G_FORMAT_SIZE_IEC_UNITS);
  gpss_sim_fail (
      sim, "memory-limit",
      _ ("The model's matrices, entities, parameters, strings and data streams would take more than the limit of %s."),
      limit);
  return FALSE;
}

void
gpss_sim_print (GpssSim *sim, const char *line)
{
  if (sim->host.print != NULL)
    sim->host.print (line, sim->host.user_data);
}

void
gpss_sim_tell (GpssSim *sim, const GpssXact *xact, GpssEvent event)
{
  event.clock = sim->clock;
  event.xact = xact != NULL ? xact->number : 0;
  event.priority = xact != NULL ? xact->priority : 0;
  sim->observer (&event, sim->observer_data);
}

void
gpss_sim_set_host (GpssSim *sim, const GpssHost *host)
{
  sim->host = host != NULL ? *host : (GpssHost){ NULL };
}

static gboolean
needs_care (const GpssSim *sim)
{
  gboolean needed = sim->observer != NULL || sim->stops->len > 0 || sim->entries_to_stop > 0;

  for (guint number = 1; !needed && number <= sim->block_count; number++)
    needed = sim->blocks[number].watched;
  return needed;
}

void
gpss_sim_set_observer (GpssSim *sim, GpssObserverFunc observer, gpointer user_data)
{
  sim->observer = observer;
  sim->observer_data = user_data;
  sim->careful = needs_care (sim);
  sim->block_entity = NULL;
  if (observer != NULL)
    gpss_sim_drop_forms (sim);
}

static void
deliver_report (GpssSim *sim)
{
  if (!sim->report_due)
    return;
  sim->report_due = FALSE;
  for (guint index = 1; sim->scans && index < sim->entities->len; index++)
    if (gpss_sim_entity (sim, index)->id.kind == GPSS_ENTITY_TABLE)
      gpss_table_catch_up (sim, gpss_sim_entity (sim, index));
  if (sim->host.report != NULL && sim->failure == NULL)
    sim->host.report (sim, sim->report_cause, sim->prints_chains, sim->host.user_data);
}

static void
check_progress (GpssSim *sim)
{
  if (sim->clock != sim->progress_clock || sim->termination_count != sim->progress_count)
    {
      sim->progress_step = sim->steps;
      sim->progress_clock = sim->clock;
      sim->progress_count = sim->termination_count;
    }
  else if (sim->steps - sim->progress_step >= sim->options.max_idle_steps && sim->failure == NULL)
    gpss_stall_report_loop (sim);
}

gboolean
gpss_sim_flush (GpssSim *sim, GError **error)
{
  for (guint index = 0; index < sim->files->len; index++)
    if (!gpss_file_save (sim, sim->files->pdata[index], error))
      return FALSE;
  return TRUE;
}

/* With no command left. GPSS_SIM_PAUSED means that an interrupted run goes on. */
static GpssSimStatus
finish_input (GpssSim *sim)
{
  g_autoptr (GError) error = NULL;

  if (sim->suspended_phase != GPSS_PHASE_INPUT)
    {
      if (!sim->halt_announced)
        {
          sim->halt_announced = TRUE;
          return GPSS_SIM_HALTED;
        }
      gpss_sim_resume (sim);
      return GPSS_SIM_PAUSED;
    }
  if (gpss_sim_flush (sim, &error))
    return GPSS_SIM_FINISHED;
  gpss_sim_fail (sim, "file", "%s", error->message);
  return GPSS_SIM_FAILED;
}

/* Returns the steps taken. */
static guint64
run_slice (GpssSim *sim, guint64 steps, double until)
{
  const guint64 interval = MIN (PROGRESS_INTERVAL, sim->options.max_idle_steps);
  const gint64 allowed = (gint64) MIN (steps, interval - sim->steps % interval);
  const guint64 taken = sim->phase == GPSS_PHASE_INPUT ? (guint64) gpss_routine_step (sim)
                                                       : (guint64) (allowed - gpss_schedule (sim, allowed, until));

  sim->steps += taken;
  deliver_report (sim);
  if (taken > 0 && sim->steps % interval == 0)
    check_progress (sim);
  return taken;
}

GpssSimStatus
gpss_sim_run (GpssSim *sim, guint64 steps, double until)
{
  while (sim->failure == NULL)
    {
      const GpssSimStatus status =
          sim->phase == GPSS_PHASE_INPUT && !gpss_routine_has_commands (sim) ? finish_input (sim) : GPSS_SIM_PAUSED;

      if (status != GPSS_SIM_PAUSED || steps == 0)
        return status;

      const guint64 taken = run_slice (sim, steps, until);
      if (taken == 0 && sim->phase == GPSS_PHASE_CLOCK_UPDATE)
        return GPSS_SIM_AT_CLOCK;
      steps -= taken;
    }
  return GPSS_SIM_FAILED;
}

void
gpss_sim_idle_until (GpssSim *sim, double clock)
{
  if (sim->phase == GPSS_PHASE_CLOCK_UPDATE
      || (sim->failure != NULL && sim->suspended_phase == GPSS_PHASE_CLOCK_UPDATE))
    gpss_clock_idle (sim, clock);
}

/* What a failure disturbs, for the reading or the typed command whose failure must not stop the run. */
typedef struct
{
  GpssDiagnostic *failure;
  GpssPhase phase, suspended_phase;
  guint32 failed_xact;
} Shelter;

static Shelter
take_shelter (GpssSim *sim)
{
  return (Shelter){ g_steal_pointer (&sim->failure), sim->phase, sim->suspended_phase, sim->failed_xact };
}

static gboolean
leave_shelter (GpssSim *sim, const Shelter *shelter, GError **error)
{
  g_autoptr (GpssDiagnostic) failure = sim->failure;

  sim->failure = shelter->failure;
  if (failure == NULL)
    return TRUE;
  sim->phase = shelter->phase;
  sim->suspended_phase = shelter->suspended_phase;
  sim->failed_xact = shelter->failed_xact;
  g_set_error_literal (error, GPSS_MODEL_ERROR, GPSS_MODEL_ERROR_FAILED, failure->message);
  return FALSE;
}

static gboolean
acts_at_once (const GpssRoutine *routine)
{
  for (guint index = 0; index + 1 < routine->length; index++)
    {
      const GpssVerb verb = routine->code[index].action != NULL ? routine->code[index].action->verb : GPSS_VERB_UNKNOWN;

      if (verb == GPSS_VERB_UNKNOWN || verb == GPSS_VERB_START || verb == GPSS_VERB_CLEAR || verb == GPSS_VERB_STEP
          || verb == GPSS_VERB_CONTINUE)
        return FALSE;
    }
  return TRUE;
}

gboolean
gpss_sim_command (GpssSim *sim, const char *text, GError **error)
{
  const GpssRoutine *routine = gpss_routine_compile (sim, text, error);

  if (routine == NULL)
    return FALSE;

  const GpssVerb verb = routine->code[0].action != NULL ? routine->code[0].action->verb : GPSS_VERB_UNKNOWN;
  const gboolean only_looks = routine->length == 2 && (verb == GPSS_VERB_SHOW || verb == GPSS_VERB_REPORT);
  if (sim->failure != NULL && !only_looks)
    {
      g_set_error_literal (error, GPSS_MODEL_ERROR, GPSS_MODEL_ERROR_FAILED,
                           _ ("The run has failed, so only SHOW and REPORT can be used. Restart it first."));
      return FALSE;
    }
  /* Before the run, a command must not overtake the deck's own definitions. */
  if (!acts_at_once (routine)
      || (!only_looks && verb != GPSS_VERB_HALT && sim->phase == GPSS_PHASE_INPUT && gpss_routine_has_commands (sim)))
    {
      g_ptr_array_add (sim->commands, (gpointer) routine);
      return TRUE;
    }

  const Shelter shelter = take_shelter (sim);
  const gboolean abandoning = sim->abandoning;
  sim->abandoning = FALSE;
  gpss_routine_run_now (sim, routine);
  sim->abandoning |= abandoning;
  if (sim->phase == GPSS_PHASE_CLOCK_UPDATE && sim->ready.head != 0 && (sim->flag || !sim->scans))
    sim->phase = GPSS_PHASE_SCAN;
  deliver_report (sim);
  return leave_shelter (sim, &shelter, error);
}

struct _GpssProbe
{
  GpssModel *owner;
  const GpssNode *expression;
};

GpssProbe *
gpss_probe_new (const GpssModel *model, const char *expression, GError **error)
{
  GpssProbe probe = { NULL };

  probe.expression = gpss_model_compile_reading (model, expression, &probe.owner, error);
  return probe.expression != NULL ? g_memdup2 (&probe, sizeof probe) : NULL;
}

void
gpss_probe_free (GpssProbe *probe)
{
  gpss_model_unref (probe->owner);
  g_free (probe);
}

gboolean
gpss_probe_read (const GpssProbe *probe, GpssSim *sim, double *value, GError **error)
{
  const Shelter shelter = take_shelter (sim);
  const guint32 mover = gpss_schedule_peek (sim);

  sim->probing = TRUE;
  *value = gpss_evaluate_number (sim, probe->expression, mover != 0 ? gpss_sim_xact (sim, mover) : NULL);
  sim->probing = FALSE;
  return leave_shelter (sim, &shelter, error);
}
