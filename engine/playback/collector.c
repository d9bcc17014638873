#include "engine/playback/collector.h"

#include "engine/advice/review.h"

#include <glib/gi18n.h>

/* A deck can report and print without end. Past these, the last report stands for the rest, and lines are dropped. */
#define MOST_REPORTS 500
#define MOST_LINES 20000
#define MOST_RECORDED_REPORTS 50

struct _GpssCollector
{
  GpssOutcome *all; /* every report and line so far, and what was found at the end */
  GpssRecorder *recorder;
  GpssReviewer *reviewer;
  gboolean has_reviewed;
  guint replication;
  GpssSetting *settings;
  guint setting_count;
  GStringChunk *setting_names;
};

GpssCollector *
gpss_collector_new (const GpssModel *model, const GpssSimOptions *options, guint replication)
{
  GpssCollector *collector = g_new0 (GpssCollector, 1);

  collector->all = gpss_outcome_new (model);
  collector->recorder = gpss_recorder_new (model);
  collector->reviewer = gpss_reviewer_new (model, options);
  collector->replication = replication;
  collector->setting_count = options->setting_count;
  collector->settings = g_memdup2 (options->settings, options->setting_count * sizeof (GpssSetting));
  collector->setting_names = g_string_chunk_new (64);
  for (guint i = 0; i < options->setting_count; i++)
    collector->settings[i].name = g_string_chunk_insert (collector->setting_names, options->settings[i].name);
  return collector;
}

void
gpss_collector_free (GpssCollector *collector)
{
  gpss_reviewer_free (collector->reviewer);
  gpss_recorder_free (collector->recorder);
  gpss_outcome_unref (collector->all);
  g_free (collector->settings);
  g_string_chunk_free (collector->setting_names);
  g_free (collector);
}

GpssSimStatus
gpss_collector_run (GpssCollector *collector, GpssSim *head, guint64 steps, double until)
{
  return gpss_recorder_run (collector->recorder, head, steps, until);
}

static GpssReport *
make_report (const GpssCollector *collector, GpssSim *sim, GpssStop stop, gboolean with_chains)
{
  GpssReport *report = gpss_report_new (sim, stop, with_chains);

  gpss_report_set_origin (report, collector->replication, collector->settings, collector->setting_count);
  return report;
}

void
gpss_collector_add_report (GpssCollector *collector, GpssSim *head, GpssReportCause cause, gboolean with_chains)
{
  GPtrArray *reports = collector->all->reports;
  GpssReport *report = make_report (collector, head, (GpssStop) cause, with_chains);

  if (cause == GPSS_REPORT_END_OF_RUN)
    {
      gpss_reviewer_look (collector->reviewer, head, report->diagnostics);
      collector->has_reviewed = TRUE;
      if (reports->len < MOST_RECORDED_REPORTS)
        report->recording = gpss_recorder_snapshot (collector->recorder, head);
    }
  if (reports->len == MOST_REPORTS)
    g_ptr_array_set_size (reports, MOST_REPORTS - 1);
  g_ptr_array_add (reports, report);
}

void
gpss_collector_add_line (GpssCollector *collector, const char *line)
{
  GPtrArray *lines = collector->all->lines;

  if (lines->len <= MOST_LINES)
    g_ptr_array_add (lines, g_ref_string_new (lines->len < MOST_LINES ? line : _ ("The rest is too long to show.")));
}

void
gpss_collector_conclude (GpssCollector *collector, GpssSim *head, GpssSim *earlier, const GError *file_error)
{
  GPtrArray *diagnostics = collector->all->diagnostics;

  g_ptr_array_set_size (diagnostics, 0);
  if (earlier != NULL)
    g_ptr_array_add (diagnostics, gpss_reviewer_explain_failure (collector->reviewer, head, earlier));
  if (earlier != NULL || !collector->has_reviewed)
    gpss_reviewer_look (collector->reviewer, head, diagnostics);
  if (file_error != NULL)
    gpss_diagnostics_add (diagnostics, GPSS_SEVERITY_ERROR, "file", (GpssSpan){ 0 }, "%s", file_error->message);
}

void
gpss_collector_forget_after (GpssCollector *collector, GpssMarks marks)
{
  g_ptr_array_set_size (collector->all->reports, (int) MIN (collector->all->reports->len, marks.reports));
  g_ptr_array_set_size (collector->all->lines, (int) MIN (collector->all->lines->len, marks.lines));
}

static GpssStop
find_stop (GpssSimStatus status)
{
  if (status == GPSS_SIM_FAILED)
    return GPSS_STOP_FAILED;
  if (status == GPSS_SIM_FINISHED)
    return GPSS_STOP_END_OF_RUN;
  return status == GPSS_SIM_HALTED ? GPSS_STOP_HALTED : GPSS_STOP_RUNNING;
}

GpssOutcome *
gpss_collector_take_outcome (GpssCollector *collector, GpssSim *head, GpssSim *sim, GpssSimStatus status,
                             GpssMarks marks)
{
  const GpssOutcome *all = collector->all;
  GpssOutcome *outcome = gpss_outcome_new (all->model);

  outcome->recording = gpss_recorder_snapshot (collector->recorder, head);
  outcome->live = make_report (collector, sim, find_stop (status), FALSE);
  outcome->live->recording = gpss_recording_ref (outcome->recording);
  if (status == GPSS_SIM_FINISHED || status == GPSS_SIM_FAILED)
    gpss_diagnostics_extend (outcome->diagnostics, all->diagnostics);
  for (guint i = 0; i < MIN (all->reports->len, marks.reports); i++)
    {
      const GpssReport *report = all->reports->pdata[i];

      g_ptr_array_add (outcome->reports, gpss_report_ref (report));
      gpss_diagnostics_merge (outcome->diagnostics, report->diagnostics);
    }
  for (guint i = 0; i < MIN (all->lines->len, marks.lines); i++)
    g_ptr_array_add (outcome->lines, g_ref_string_acquire (all->lines->pdata[i]));
  outcome->finished = status == GPSS_SIM_FINISHED && !gpss_diagnostics_have_error (outcome->diagnostics);
  return outcome;
}
