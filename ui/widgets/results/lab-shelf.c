#include "ui/widgets/results/lab-shelf.h"

#include "engine/report/prose.h"

#include <glib/gi18n.h>

#define MAX_RUNS 200
/* A deck that loops can end thousands of runs between two calls. */
#define MAX_RUNS_AT_ONCE 50
#define USUAL_TICKS 3

struct _LabShelf
{
  GObject parent_instance;
  GPtrArray *runs;
  GArray *ticks;         /* a gboolean for each run */
  GpssReport *last_seen; /* the last of the deck's own reports */
  guint last_number;
};

G_DEFINE_FINAL_TYPE (LabShelf, lab_shelf, G_TYPE_OBJECT)

static gboolean
are_same (const GpssReport *first, const GpssReport *second)
{
  g_autoptr (GString) first_figures = g_string_new (first->settings);
  g_autoptr (GString) second_figures = g_string_new (second->settings);

  if (first == second)
    return TRUE;
  if (first->view.steps != second->view.steps || first->view.clock != second->view.clock
      || first->replication != second->replication
      || !gpss_decks_equal_but_for_prose (gpss_model_get_deck (first->model)->text,
                                          gpss_model_get_deck (second->model)->text))
    return FALSE;
  /* Commands typed during a run can still make them differ. */
  gpss_report_append_csv (first, "", 0, first_figures);
  gpss_report_append_csv (second, "", 0, second_figures);
  return g_string_equal (first_figures, second_figures);
}

static const LabRun *
find_run (LabShelf *self, const GpssReport *report)
{
  for (guint i = self->runs->len; i-- > 0;)
    if (are_same (((const LabRun *) self->runs->pdata[i])->report, report))
      return self->runs->pdata[i];
  return NULL;
}

static void
remove_run (LabShelf *self, guint index)
{
  g_ptr_array_remove_index (self->runs, index);
  g_array_remove_index (self->ticks, index);
}

/* A new run takes the tick of the oldest, once a few have one. */
static void
tick_last (LabShelf *self)
{
  guint count = 0, oldest = 0;

  for (guint i = self->ticks->len; i-- > 0;)
    if (lab_shelf_is_ticked (self, i))
      {
        count++;
        oldest = i;
      }
  if (count >= USUAL_TICKS)
    g_array_index (self->ticks, gboolean, oldest) = FALSE;
  g_array_append_vals (self->ticks, &(gboolean){ TRUE }, 1);
}

static gboolean
keep (LabShelf *self, const GpssReport *report, const GpssOutcome *outcome)
{
  g_autofree char *name = NULL;

  if (find_run (self, report) != NULL)
    return FALSE;
  name = g_strdup_printf (_ ("Run %u"), ++self->last_number);
  if (self->runs->len == MAX_RUNS)
    remove_run (self, 0);
  g_ptr_array_add (self->runs,
                   lab_run_new (name, report, NULL, report->diagnostics->len > 0 ? NULL : outcome->diagnostics));
  tick_last (self);
  return TRUE;
}

static gboolean
keep_new_reports (LabShelf *self, const GpssOutcome *outcome)
{
  const GPtrArray *reports = outcome->reports;
  guint first = reports->len;
  gboolean changed = FALSE;

  while (first > 0 && reports->pdata[first - 1] != self->last_seen && reports->len - first < MAX_RUNS_AT_ONCE)
    first--;
  for (guint i = first; i < reports->len; i++)
    {
      const GpssReport *report = reports->pdata[i];

      if (report->stop == GPSS_STOP_END_OF_RUN)
        changed |= keep (self, report, outcome);
      g_clear_pointer (&self->last_seen, gpss_report_unref);
      self->last_seen = gpss_report_ref (report);
    }
  return changed;
}

/* The deck's last report, unless the clock has gone on since: a final START may print nothing. */
static const GpssReport *
choose_final_report (const GpssOutcome *outcome)
{
  const GpssReport *last = outcome->reports->len > 0 ? outcome->reports->pdata[outcome->reports->len - 1] : NULL;

  return last != NULL && last->recording != NULL && last->view.clock >= outcome->live->view.clock ? last
                                                                                                  : outcome->live;
}

LabRun *
lab_shelf_take_outcome (LabShelf *self, const GpssOutcome *outcome)
{
  gboolean changed = keep_new_reports (self, outcome);
  const GpssReport *report = outcome->finished ? choose_final_report (outcome) : outcome->live;
  const LabRun *kept = NULL;

  if (outcome->finished && report == outcome->live && report->view.runs_started > 0
      && (self->last_seen == NULL || self->last_seen->model != report->model
          || self->last_seen->stop != GPSS_STOP_END_OF_RUN || self->last_seen->view.clock != report->view.clock))
    changed |= keep (self, report, outcome);
  if (changed)
    g_signal_emit_by_name (self, "changed");
  kept = outcome->finished ? find_run (self, report) : NULL;
  return lab_run_new (kept != NULL ? kept->name : _ ("Current Run"), report, NULL, outcome->diagnostics);
}

const GPtrArray *
lab_shelf_get_runs (LabShelf *self)
{
  return self->runs;
}

gboolean
lab_shelf_is_ticked (LabShelf *self, guint index)
{
  return g_array_index (self->ticks, gboolean, index);
}

GPtrArray *
lab_shelf_list_ticked (LabShelf *self)
{
  GPtrArray *runs = lab_runs_new ();

  for (guint i = 0; i < self->runs->len; i++)
    if (lab_shelf_is_ticked (self, i))
      g_ptr_array_add (runs, lab_run_ref (self->runs->pdata[i]));
  return runs;
}

void
lab_shelf_tick (LabShelf *self, guint index, gboolean ticked)
{
  g_return_if_fail (index < self->runs->len);

  g_array_index (self->ticks, gboolean, index) = ticked;
  g_signal_emit_by_name (self, "ticks-changed");
}

void
lab_shelf_rename (LabShelf *self, guint index, const char *name)
{
  g_return_if_fail (index < self->runs->len);

  g_autoptr (LabRun) old = self->runs->pdata[index];

  self->runs->pdata[index] = lab_run_new (name, old->report, old->recording, old->diagnostics);
  g_signal_emit_by_name (self, "changed");
}

static void
lab_shelf_finalize (GObject *object)
{
  LabShelf *self = LAB_SHELF (object);

  g_ptr_array_unref (self->runs);
  g_array_unref (self->ticks);
  g_clear_pointer (&self->last_seen, gpss_report_unref);
  G_OBJECT_CLASS (lab_shelf_parent_class)->finalize (object);
}

static void
lab_shelf_class_init (LabShelfClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_shelf_finalize;
  g_signal_new ("changed", LAB_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("ticks-changed", LAB_TYPE_SHELF, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lab_shelf_init (LabShelf *self)
{
  self->runs = lab_runs_new ();
  self->ticks = g_array_new (FALSE, FALSE, sizeof (gboolean));
}

LabShelf *
lab_shelf_new (void)
{
  return g_object_new (LAB_TYPE_SHELF, NULL);
}
