#include "app/cli/session.h"

#define SLICE 100000
/* A checkpoint is taken only after this many steps, and this many for each of its bytes, so it costs a run nothing. */
#define CHECKPOINT_STEPS 8000000
#define CHECKPOINT_STEPS_PER_BYTE 8
/* What is kept until the end must not grow without bound. */
#define MAX_KEPT_CELLS 5000000
#define MAX_KEPT_TEXT ((gsize) 256 * 1000 * 1000)
#define MAX_RECORDED_REPORTS 50

typedef struct
{
  LabSession *session;
  LabDeck *deck;
  const LabCall *call;
  LabSessionFlags flags;
  GpssSimOptions options;
  double until;
  GpssSim *sim;
  GpssSim *checkpoints[2]; /* the older first, so that a replay always has some length */
  GpssRecorder *recorder;
  gsize kept_cells, kept_text;
  gboolean reviewed;
} Run;

static gboolean
is_full (const Run *run)
{
  return run->kept_cells > MAX_KEPT_CELLS || run->kept_text > MAX_KEPT_TEXT;
}

static void
echo_report (const Run *run, const GpssReport *report)
{
  g_autofree char *text = gpss_report_to_text (report, run->deck->name);
  const GpssTheory *theory = gpss_reviewer_get_theory (run->session->reviewer);
  g_autoptr (GpssGrid) stations = gpss_theory_list_stations (theory);
  g_autoptr (GpssGrid) comparison = gpss_theory_compare (theory, report);
  const GpssGrid *grids[] = { stations, comparison };

  lab_print (text);
  for (guint index = 0; index < G_N_ELEMENTS (grids); index++)
    if (gpss_grid_count_rows (grids[index]) > 0 && report->stop != GPSS_STOP_SNAP && report->stop != GPSS_STOP_FAILED)
      {
        lab_print_grid (grids[index], LAB_FORMAT_TEXT);
        lab_print ("\n");
      }
}

static void
take_report (Run *run, GpssStop stop, gboolean with_chains)
{
  GpssReport *report = gpss_report_new (run->sim, stop, with_chains);
  GPtrArray *reports = run->session->reports;

  gpss_report_set_origin (report, run->call->seed, run->options.settings, run->options.setting_count);
  if (run->recorder != NULL && reports->len < MAX_RECORDED_REPORTS)
    report->recording = gpss_recorder_snapshot (run->recorder, run->sim);
  if (stop != GPSS_STOP_SNAP && stop != GPSS_STOP_REQUESTED)
    {
      gpss_reviewer_look (run->session->reviewer, run->sim, report->diagnostics);
      gpss_diagnostics_merge (run->deck->diagnostics, report->diagnostics);
      run->reviewed = TRUE;
    }
  if (run->flags & LAB_SESSION_ECHO)
    echo_report (run, report);
  if (run->flags & (LAB_SESSION_ECHO | LAB_SESSION_LAST_ONLY))
    g_ptr_array_set_size (reports, 0);
  else
    for (GpssSection section = 0; section < GPSS_SECTION_COUNT; section++)
      run->kept_cells += report->sections[section]->cells->len + report->sections[section]->columns->len;
  g_ptr_array_add (reports, report);
}

static void
on_report (GpssSim *sim, GpssReportCause cause, gboolean with_chains, gpointer run)
{
  if (!is_full (run))
    take_report (run, (GpssStop) cause, with_chains);
}

static void
on_print (const char *line, gpointer data)
{
  Run *run = data;

  if (run->flags & LAB_SESSION_ECHO)
    {
      g_autofree char *text = gpss_text_printable (line);

      lab_print (text);
      lab_print ("\n");
    }
  else if (!(run->flags & LAB_SESSION_LAST_ONLY) && !is_full (run))
    {
      g_ptr_array_add (run->session->lines, g_strdup (line));
      run->kept_text += strlen (line) + 64;
    }
}

static void
offer_checkpoint (Run *run)
{
  const GpssSimView view = gpss_sim_view (run->sim);
  const GpssSim *latest = run->checkpoints[run->checkpoints[1] != NULL];

  if (view.steps - gpss_sim_view (latest).steps
      < MAX (CHECKPOINT_STEPS, CHECKPOINT_STEPS_PER_BYTE * (guint64) view.bytes))
    return;
  if (run->checkpoints[1] != NULL)
    {
      gpss_sim_free (run->checkpoints[0]);
      run->checkpoints[0] = run->checkpoints[1];
    }
  run->checkpoints[1] = gpss_sim_copy (run->sim);
}

static gboolean
pretend_to_write (const char *name, const char *text, gpointer user_data, GError **error)
{
  return TRUE;
}

static void
explain_failure (Run *run)
{
  gpss_sim_set_host (
      run->checkpoints[0],
      &(GpssHost){ .read_file = gpss_folder_read, .write_file = pretend_to_write, .file_data = run->deck->folder });
  take_report (run, GPSS_STOP_FAILED, FALSE);
  g_ptr_array_add (run->deck->diagnostics,
                   gpss_reviewer_explain_failure (run->session->reviewer, run->sim, run->checkpoints[0]));
  run->deck->status = LAB_EXIT_FAULT;
}

/* Says why, if the run must not go on. */
static gboolean
must_give_up (Run *run, gint64 began)
{
  const double limit = run->call->time_limit;

  if (!lab_is_interrupted () && !is_full (run)
      && !(limit > 0 && (double) (g_get_monotonic_time () - began) > limit * G_USEC_PER_SEC))
    return FALSE;

  g_autofree char *clock = gpss_format_figure (gpss_sim_view (run->sim).clock);
  if (lab_is_interrupted ())
    lab_deck_fail (run->deck, LAB_EXIT_FAULT, "interrupted", _ ("The run was interrupted at time %s."), clock);
  else if (is_full (run))
    lab_deck_fail (run->deck, LAB_EXIT_FAULT, "too-much-output",
                   _ ("By time %s the deck had printed more than can be kept. With --format text there is no limit."),
                   clock);
  else
    lab_deck_fail (run->deck, LAB_EXIT_FAULT, "time-limit",
                   _ ("The run had reached time %s and not ended after %g s. --time-limit allows longer."), clock,
                   limit);
  return TRUE;
}

static GpssSimStatus
advance (Run *run)
{
  const gint64 began = g_get_monotonic_time ();

  for (;;)
    {
      const GpssSimStatus status = run->recorder != NULL
                                       ? gpss_recorder_run (run->recorder, run->sim, SLICE, run->until)
                                       : gpss_sim_run (run->sim, SLICE, run->until);

      if (status != GPSS_SIM_PAUSED)
        return status == GPSS_SIM_FINISHED && is_full (run) && must_give_up (run, began) ? GPSS_SIM_PAUSED : status;
      if (must_give_up (run, began))
        return status;
      offer_checkpoint (run);
    }
}

static void
finish (Run *run, GpssSimStatus status)
{
  g_autoptr (GError) error = NULL;
  const gboolean quiet = status == GPSS_SIM_FAILED && isfinite (run->until)
                         && g_str_equal (gpss_sim_get_failure (run->sim)->code, "no-events");

  if (status == GPSS_SIM_AT_CLOCK || quiet)
    {
      gpss_sim_idle_until (run->sim, run->until);
      take_report (run, GPSS_STOP_CLOCK_LIMIT, FALSE);
    }
  else if (status == GPSS_SIM_FAILED)
    explain_failure (run);
  else if (status != GPSS_SIM_FINISHED)
    take_report (run, status == GPSS_SIM_HALTED ? GPSS_STOP_HALTED : GPSS_STOP_INTERRUPTED, FALSE);
  else if (!run->reviewed)
    gpss_reviewer_look (run->session->reviewer, run->sim, run->deck->diagnostics);
  if (!gpss_sim_flush (run->sim, &error)
      && !(status == GPSS_SIM_FAILED && g_str_equal (gpss_sim_get_failure (run->sim)->code, "file")))
    lab_deck_fail (run->deck, LAB_EXIT_FAULT, "file", "%s", error->message);
  if (g_atomic_int_get (&run->deck->was_refused))
    gpss_diagnostics_add (run->deck->diagnostics, GPSS_SEVERITY_HINT, "file", (GpssSpan){ 0 },
                          _ ("--allow-overwrite lets the deck change files that exist."));
}

static void
conduct (Run *run)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GpssSim) sim = run->sim = gpss_sim_new (run->deck->model, &run->options, &error);
  g_autoptr (GpssRecorder) recorder = NULL;

  if (sim == NULL)
    {
      lab_deck_fail (run->deck, LAB_EXIT_WRONG_CALL, "bad-setting", "%s", error->message);
      return;
    }
  if (run->flags & LAB_SESSION_RECORD)
    recorder = run->recorder = gpss_recorder_new (run->deck->model);
  run->session->reviewer = gpss_reviewer_new (run->deck->model, &run->options);
  run->checkpoints[0] = gpss_sim_copy (sim);
  gpss_sim_set_host (sim,
                     &(GpssHost){ on_report, on_print, run, gpss_folder_read, gpss_folder_write, run->deck->folder });
  lab_catch_interrupt ();
  lab_deck_tell (run->deck);
  finish (run, advance (run));
  gpss_sim_free (run->checkpoints[0]);
  g_clear_pointer (&run->checkpoints[1], gpss_sim_free);
}

LabSession *
lab_session_run (LabDeck *deck, const LabCall *call, LabSessionFlags flags)
{
  LabSession *session = g_new (LabSession, 1);
  Run run = { session, deck, call, flags };

  *session = (LabSession){ g_ptr_array_new_with_free_func ((GDestroyNotify) gpss_report_unref),
                           g_ptr_array_new_with_free_func (g_free) };
  if (lab_deck_prepare_run (deck, call, &run.options, &run.until))
    conduct (&run);
  lab_deck_tell (deck);
  return session;
}

void
lab_session_free (LabSession *session)
{
  g_ptr_array_unref (session->reports);
  g_ptr_array_unref (session->lines);
  g_clear_pointer (&session->reviewer, gpss_reviewer_free);
  g_free (session);
}
