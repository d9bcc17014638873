/* Drives a simulation through its phases, and takes commands and readings from outside. */
#include "engine/sim/blocks/table.h"
#include "engine/sim/commands/routine.h"
#include "engine/sim/core/caches.h"
#include "engine/sim/core/files.h"
#include "engine/sim/evaluation/evaluate.h"
#include "engine/sim/inspection/invariants.h"
#include "engine/sim/progress.h"
#include "engine/sim/scheduling/scheduler.h"

/* Progress is checked at multiples of this many steps, so that the check does not depend on how a run is sliced. */
#define PROGRESS_INTERVAL ((guint64) 1 << 20)
#define LEAST_RENEWAL_GAP 4096

void
gpss_sim_set_host (GpssSim *sim, const GpssHost *host)
{
  sim->host = host != NULL ? *host : (GpssHost){ NULL };
}

void
gpss_sim_set_observer (GpssSim *sim, GpssObserverFunc observer, gpointer user_data)
{
  sim->observer = observer;
  sim->observer_data = user_data;
  sim->loop.careful = observer != NULL || sim->control.stops->len > 0 || sim->control.entries_to_stop > 0;
  sim->evaluation.block_entity = NULL;
  if (observer != NULL)
    gpss_caches_drop (sim, GPSS_CACHE_FAST_PATHS);
}

static void
deliver_report (GpssSim *sim)
{
  if (!sim->control.report_due)
    return;
  sim->control.report_due = FALSE;
  for (guint index = 1; sim->scans && index < sim->entities.all->len; index++)
    if (gpss_sim_entity (sim, index)->id.kind == GPSS_ENTITY_TABLE)
      gpss_table_catch_up (sim, gpss_sim_entity (sim, index));
  if (sim->host.report != NULL && sim->failure == NULL)
    sim->host.report (sim, sim->control.report_cause, sim->control.prints_chains, sim->host.user_data);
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

  if (sim->control.suspended_phase != GPSS_PHASE_INPUT)
    {
      if (!sim->control.halt_announced)
        {
          sim->control.halt_announced = TRUE;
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

/* The next step at which terms are made afresh, if they lack entities that have appeared since. The gaps double, so
 * that it is soon in a short run and seldom in a long one. */
static guint64
find_renewal (guint64 step)
{
  const guint64 gap =
      (guint64) 1 << g_bit_storage ((gulong) CLAMP (step, LEAST_RENEWAL_GAP - 1, PROGRESS_INTERVAL - 1));

  return step - step % gap + gap;
}

/* Returns the steps taken. */
static guint64
run_slice (GpssSim *sim, guint64 steps, double until)
{
  const guint64 interval = MIN (PROGRESS_INTERVAL, sim->options.max_idle_steps);
  const guint64 renewal = find_renewal (sim->steps);
  const gint64 allowed = (gint64) MIN (MIN (steps, renewal - sim->steps), interval - sim->steps % interval);
  const guint64 taken = sim->phase == GPSS_PHASE_INPUT ? (guint64) gpss_routine_step (sim)
                                                       : (guint64) (allowed - gpss_schedule (sim, allowed, until));

  sim->steps += taken;
  gpss_sim_check_invariants (sim);
  deliver_report (sim);
  if (taken > 0 && sim->steps % interval == 0)
    gpss_progress_check (sim);
  if (sim->steps == renewal && sim->caches.has_late_bindings)
    gpss_caches_drop (sim, GPSS_CACHE_FAST_PATHS);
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
gpss_sim_run_ticking (GpssSim *sim, guint64 steps, double until, GpssTickFunc tick, gpointer user_data)
{
  sim->tick = tick;
  sim->tick_data = user_data;
  for (guint64 taken = 1; steps > 0 && taken > 0 && sim->phase != GPSS_PHASE_INPUT; steps -= taken)
    taken = run_slice (sim, steps, until);
  sim->tick = NULL;
}

void
gpss_sim_idle_until (GpssSim *sim, double clock)
{
  if (sim->phase == GPSS_PHASE_CLOCK_UPDATE
      || (sim->failure != NULL && sim->control.suspended_phase == GPSS_PHASE_CLOCK_UPDATE))
    gpss_clock_idle (sim, clock);
}

/* What a failure disturbs, for the reading or the typed command whose failure must not stop the run. */
typedef struct
{
  GpssDiagnostic *failure;
  GpssPhase phase, suspended_phase;
  guint32 failed_xact;
} SavedFailure;

static SavedFailure
set_failure_aside (GpssSim *sim)
{
  return (SavedFailure){ g_steal_pointer (&sim->failure), sim->phase, sim->control.suspended_phase, sim->failed_xact };
}

static gboolean
restore_failure (GpssSim *sim, const SavedFailure *saved, GError **error)
{
  g_autoptr (GpssDiagnostic) failure = sim->failure;

  sim->failure = saved->failure;
  if (failure == NULL)
    return TRUE;
  sim->phase = saved->phase;
  sim->control.suspended_phase = saved->suspended_phase;
  sim->failed_xact = saved->failed_xact;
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
      g_ptr_array_add (sim->routines.commands, (gpointer) routine);
      return TRUE;
    }

  const SavedFailure saved = set_failure_aside (sim);
  const gboolean abandoning = sim->routines.abandoning;
  sim->routines.abandoning = FALSE;
  gpss_routine_run_now (sim, routine);
  sim->routines.abandoning |= abandoning;
  if (sim->phase == GPSS_PHASE_CLOCK_UPDATE && sim->chains.ready.head != 0 && (sim->chains.flag || !sim->scans))
    sim->phase = GPSS_PHASE_SCAN;
  deliver_report (sim);
  return restore_failure (sim, &saved, error);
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
  const SavedFailure saved = set_failure_aside (sim);
  const guint32 mover = gpss_schedule_peek (sim);

  sim->evaluation.probing = TRUE;
  *value = gpss_evaluate_number (sim, probe->expression, mover != 0 ? gpss_sim_xact (sim, mover) : NULL);
  sim->evaluation.probing = FALSE;
  return restore_failure (sim, &saved, error);
}
