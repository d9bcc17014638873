#include "engine/study/trial.h"

#include "engine/sim/inspect.h"
#include "engine/study/replication.h"

#include <glib/gi18n.h>

/* Stands for the count of START when only the clock is to end the run. */
#define ENDLESS_COUNT ((gint64) 1 << 53)
#define STEPS_BETWEEN_CHECKS 500000

typedef struct
{
  GpssInputs *inputs;
  GHashTable *written; /* from a name in folded case to its text */
} Files;

static char *
read_file (const char *name, gpointer data, GError **error)
{
  const Files *files = data;
  g_autofree char *key = g_utf8_casefold (name, -1);
  const char *text = g_hash_table_lookup (files->written, key);

  return text != NULL ? g_strdup (text) : gpss_inputs_read (name, files->inputs, error);
}

static gboolean
write_file (const char *name, const char *text, gpointer data, GError **error)
{
  g_hash_table_insert (((Files *) data)->written, g_utf8_casefold (name, -1), g_strdup (text));
  return TRUE;
}

/* GPSS_SIM_PAUSED if it was cancelled. Nobody is there to continue after a STOP, so it is passed over. */
static GpssSimStatus
run_to_end (GpssSim *sim, double until, GCancellable *cancellable)
{
  while (!g_cancellable_is_cancelled (cancellable))
    {
      const GpssSimStatus status = gpss_sim_run (sim, STEPS_BETWEEN_CHECKS, until);

      if (status == GPSS_SIM_AT_CLOCK)
        gpss_sim_idle_until (sim, until);
      if (status != GPSS_SIM_PAUSED && status != GPSS_SIM_HALTED)
        return status;
    }
  return GPSS_SIM_PAUSED;
}

static char *
read_measures (const GpssStudy *study, const GpssDesign *design, GpssSim *sim, double *values)
{
  char *fault = NULL;

  for (guint index = 0; index < design->probes->len; index++)
    {
      g_autoptr (GError) error = NULL;
      double value;

      if (gpss_probe_read (g_ptr_array_index (design->probes, index), sim, &value, &error))
        values[index] = value;
      else if (fault == NULL)
        fault = g_strdup_printf ("%s: %s", (const char *) g_ptr_array_index (study->measures, index), error->message);
    }
  return fault;
}

static char *
describe_failure (const GpssDiagnostic *failure)
{
  return failure->span.line > 0 ? g_strdup_printf (_ ("Line %u: %s"), failure->span.line, failure->message)
                                : g_strdup (failure->message);
}

static GpssSimOptions
get_options (const GpssStudy *study, guint cell, guint replication, GpssSimOptions limits)
{
  GpssSimOptions options = limits;

  options.start_count = study->plan->start_count > 0 ? study->plan->start_count : ENDLESS_COUNT;
  options.settings = gpss_study_get_settings (study, cell);
  options.setting_count = study->plan->factors->len;
  options.warm_up = study->plan->warm_up;
  gpss_replication_place (study->stream_length, replication, &options);
  return options;
}

/* `files` must outlive the simulation. */
static GpssSim *
begin (const GpssStudy *study, guint cell, const GpssSimOptions *options, Files *files, GError **error)
{
  GpssSim *sim = gpss_sim_new (gpss_study_get_design (study, cell)->model, options, error);

  if (sim != NULL)
    gpss_sim_set_host (sim, &(GpssHost){ .read_file = read_file, .write_file = write_file, .file_data = files });
  return sim;
}

GpssTrial
gpss_trial_run (const GpssStudy *study, guint cell, guint replication, double *values, const GpssRunnerOptions *runner)
{
  const GpssDesign *design = gpss_study_get_design (study, cell);
  const GpssSimOptions options = get_options (study, cell, replication, runner->limits);
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Files files = { study->inputs, written };
  g_autoptr (GpssSim) sim = begin (study, cell, &options, &files, &error);

  if (sim == NULL)
    return (GpssTrial){ .fault = g_strdup (error->message) };

  const GpssSimStatus status = run_to_end (sim, study->plan->until, runner->cancellable);
  const GpssSimView view = gpss_sim_view (sim);

  if (status == GPSS_SIM_PAUSED)
    return (GpssTrial){ .cancelled = TRUE };
  if (status == GPSS_SIM_FAILED)
    return (GpssTrial){ .fault = describe_failure (gpss_sim_get_failure (sim)) };
  if (options.warm_up > 0 && view.clock <= options.warm_up)
    return (GpssTrial){ .fault = g_strdup (_ ("The run ended before its warm-up did.")) };
  return (GpssTrial){ .fault = read_measures (study, design, sim, values), .most_states = view.most_states_used };
}

GpssReport *
gpss_trial_report (const GpssStudy *study, guint cell, guint replication)
{
  const GpssSimOptions options = get_options (study, cell, replication, (GpssSimOptions){ 0 });
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Files files = { study->inputs, written };
  g_autoptr (GpssSim) sim = begin (study, cell, &options, &files, NULL);

  if (sim == NULL)
    return NULL;

  const GpssSimStatus status = run_to_end (sim, study->plan->until, NULL);
  const GpssStop stop = status == GPSS_SIM_FAILED     ? GPSS_STOP_FAILED
                        : status == GPSS_SIM_AT_CLOCK ? GPSS_STOP_CLOCK_LIMIT
                                                      : GPSS_STOP_END_OF_RUN;
  GpssReport *report = gpss_report_new (sim, stop, FALSE);

  gpss_report_set_origin (report, replication, options.settings, options.setting_count);
  return report;
}
