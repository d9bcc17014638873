/* Works out an experiment's statistics and remarks. */
#include "engine/study/summary.h"

#include "engine/deck/decimals.h"
#include "engine/report/grid.h"
#include "engine/study/choices.h"
#include "engine/study/formula.h"
#include "engine/study/replication.h"
#include "engine/study/spread.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_REMARKS_OF_A_KIND 5
#define MAX_CELLS_TO_NAME 3
#define MAX_TITLE_LENGTH 32

static const GpssSpan nowhere = { 0 };

/* Cells of which the same is to be said. */
typedef struct
{
  char *subject;
  GArray *cells;
  double load; /* the greatest, if the subject is a station */
} Likeness;

static char *
make_title (const GpssPlan *plan, const GArray *choices, const char *text)
{
  char *title = gpss_choices_dup_title (choices, text);

  if (title != NULL)
    return title;
  if (g_strcmp0 (text, plan->goal) == 0 && strpbrk (text, "+-#*") != NULL)
    return g_strdup (plan->maximize ? _ ("Profit") : _ ("Cost"));
  return g_strdup (text);
}

GStrv
gpss_study_list_titles (const GpssStudy *study)
{
  g_autoptr (GArray) choices = gpss_choices_list_measures (gpss_study_get_design (study, 0)->model);
  GStrv titles = g_new0 (char *, study->measures->len + 1);

  for (guint index = 0; index < study->measures->len; index++)
    titles[index] = make_title (study->plan, choices, study->measures->pdata[index]);
  return titles;
}

char *
gpss_summary_name_cells (const GpssSummary *summary, const GArray *cells)
{
  GString *names = g_string_new (NULL);

  for (guint index = 0; index < MIN (cells->len, MAX_CELLS_TO_NAME); index++)
    {
      g_autofree char *name = gpss_study_describe_cell (summary->study, g_array_index (cells, guint, index));

      g_string_append_printf (names, "%s%s", index > 0 ? "; " : "", name);
    }
  if (cells->len > MAX_CELLS_TO_NAME)
    g_string_append_printf (g_string_append_c (names, ' '), _ ("and %u more"), cells->len - MAX_CELLS_TO_NAME);
  return g_string_free (names, FALSE);
}

static void
clear_likeness (gpointer data)
{
  g_free (((Likeness *) data)->subject);
  g_array_unref (((Likeness *) data)->cells);
}

static void
add_likeness (GArray *likenesses, const char *subject, guint cell, double load)
{
  guint index = 0;

  while (index < likenesses->len && !g_str_equal (g_array_index (likenesses, Likeness, index).subject, subject))
    index++;
  if (index == MAX_REMARKS_OF_A_KIND)
    return;
  if (index == likenesses->len)
    g_array_append_vals (likenesses, &(Likeness){ g_strdup (subject), g_array_new (FALSE, FALSE, sizeof (guint)) }, 1);

  Likeness *likeness = &g_array_index (likenesses, Likeness, index);

  g_array_append_val (likeness->cells, cell);
  likeness->load = fmax (likeness->load, load);
}

static void
note_overloads (GpssSummary *summary, guint cell, const GpssTheory *theory, GArray *overloads)
{
  for (guint index = 0; index < theory->stations->len; index++)
    {
      const GpssStation *station = &g_array_index (theory->stations, GpssStation, index);

      if (!gpss_station_is_overloaded (station))
        continue;
      summary->is_overloaded[cell] = TRUE;
      add_likeness (overloads, station->name, cell, station->load);
    }
}

static double
get_value (const GpssAxis *axis, guint level)
{
  return axis->levels != NULL ? axis->levels[level] : level;
}

/* Adds the bounds within which those cells lie on the axis, unless it has nothing beyond them. Returns the number of
 * levels that the words allow. */
static guint
append_bounds (GString *text, const GpssStudy *study, const GpssAxis *axis, const GArray *cells)
{
  double least = INFINITY, most = -INFINITY;
  guint below = 0, above = 0;

  for (guint index = 0; index < cells->len; index++)
    {
      const double value = get_value (axis, gpss_axis_get_level (axis, g_array_index (cells, guint, index)));

      least = fmin (least, value);
      most = fmax (most, value);
    }
  for (guint level = 0; level < axis->count; level++)
    {
      below += get_value (axis, level) < least;
      above += get_value (axis, level) > most;
    }
  if (least < most && (axis->levels == NULL || below + above == 0))
    return axis->count;

  g_autofree char *low = gpss_localize_number (gpss_format_number (least));
  g_autofree char *high = gpss_localize_number (gpss_format_number (most));
  g_autofree char *words =
      least == most
          ? gpss_study_describe_level (study, axis, gpss_axis_get_level (axis, g_array_index (cells, guint, 0)))
      : below == 0 ? g_strdup_printf ("%s ≤ %s", axis->name, high)
      : above == 0 ? g_strdup_printf ("%s ≥ %s", axis->name, low)
                   : g_strdup_printf ("%s ≤ %s ≤ %s", low, axis->name, high);

  g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", words);
  return axis->count - below - above;
}

/* The bounds of those cells' levels, if every cell within them is among those. Else NULL. */
static char *
describe_shared_levels (const GpssStudy *study, const GArray *cells)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint size = study->cell_count;

  for (guint index = 0; index < study->axes->len; index++)
    {
      const GpssAxis *axis = &g_array_index (study->axes, GpssAxis, index);

      size = size / axis->count * append_bounds (text, study, axis, cells);
    }
  if (size != cells->len)
    return NULL;
  return g_strdup (text->len > 0 ? text->str : size > 1 ? _ ("In every cell") : NULL);
}

static void
remark_on_cells (GpssSummary *summary, GpssSeverity severity, const char *code, const GArray *cells,
                 const char *message)
{
  g_autofree char *shared = describe_shared_levels (summary->study, cells);
  g_autofree char *names = gpss_summary_name_cells (summary, cells);

  gpss_diagnostics_add (summary->remarks, severity, code, nowhere, "%s: %s", shared != NULL ? shared : names, message);
}

static void
remark_on_overload (GpssSummary *summary, const Likeness *overload)
{
  g_autofree char *load = gpss_localize_number (gpss_format_number (round (100 * overload->load) / 100));
  g_autofree char *message = g_strdup_printf (
      overload->cells->len == 1
          ? _ ("%1$s is overloaded (load %2$s), so its queue grows for as long as the run lasts.")
          : _ ("%1$s is overloaded (load up to %2$s), so its queue grows for as long as the run lasts."),
      overload->subject, load);

  remark_on_cells (summary, GPSS_SEVERITY_WARNING, "overload", overload->cells, message);
}

static void
work_out_cell (GpssSummary *summary, guint cell, GpssSpreads *spreads, GArray *overloads)
{
  const GpssStudy *study = summary->study;
  const GpssSetting *settings = gpss_study_get_settings (study, cell);
  const guint count = study->plan->factors->len;
  const GpssDesign *design = gpss_study_get_design (study, cell);
  g_autoptr (GpssModel) model = gpss_study_dup_model (study, cell, NULL);
  g_autoptr (GpssFlow) flow = gpss_flow_new (model != NULL ? model : design->model);
  g_autoptr (GpssTheory) theory = gpss_theory_new (flow);

  for (guint measure = 0; measure < study->measures->len; measure++)
    summary->figures[(gsize) cell * study->measures->len + measure] = (GpssFigure){
      gpss_runs_estimate (summary->runs, cell, measure),
      theory->predictions->len > 0
          ? gpss_formula_evaluate (design->expressions->pdata[measure], settings, count, theory)
          : NAN,
    };
  gpss_spreads_add (spreads, cell, theory);
  note_overloads (summary, cell, theory, overloads);
}

static void
work_out_figures (GpssSummary *summary)
{
  const GpssStudy *study = summary->study;
  g_autoptr (GpssSpreads) spreads = gpss_spreads_new (study->designs->len, study->cell_count);
  g_autoptr (GArray) overloads = gpss_array_new (sizeof (Likeness), clear_likeness);

  for (guint cell = 0; cell < study->cell_count; cell++)
    work_out_cell (summary, cell, spreads, overloads);
  for (guint index = 0; index < overloads->len; index++)
    remark_on_overload (summary, &g_array_index (overloads, Likeness, index));
  summary->spreads = gpss_spreads_choose (spreads, &summary->spread_station);
}

static void
remark_on_failures (GpssSummary *summary)
{
  const GpssRuns *runs = summary->runs;
  const guint failed = gpss_runs_count (runs, GPSS_RUN_FAILED);
  g_autoptr (GArray) faults = gpss_array_new (sizeof (Likeness), clear_likeness);

  if (failed > 0)
    gpss_diagnostics_add (summary->remarks, GPSS_SEVERITY_ERROR, "failed-runs", nowhere,
                          _ ("Runs that failed: %u of %u. What they did not give is left out of the figures."), failed,
                          gpss_runs_get_total (runs));
  for (guint cell = 0; cell < runs->study->cell_count; cell++)
    if (runs->faults[cell].replication != 0)
      {
        g_autofree char *message = g_strdup_printf (_ ("replication %u failed. %s"), runs->faults[cell].replication,
                                                    runs->faults[cell].message);

        add_likeness (faults, message, cell, 0);
      }
  for (guint index = 0; index < faults->len; index++)
    remark_on_cells (summary, GPSS_SEVERITY_ERROR, "failed-run", g_array_index (faults, Likeness, index).cells,
                     g_array_index (faults, Likeness, index).subject);
}

/* The most replications whose streams would all stay apart, or 0 if not even one fits. */
static guint
count_independent (const GpssRuns *runs)
{
  const guint seeds = gpss_study_get_seed (runs->study, runs->study->cell_count - 1, 1); /* of one replication */
  guint count = runs->replications * seeds;

  for (guint index = 0; index < runs->study->designs->len; index++)
    while (count > 0 && gpss_replication_get_room (runs->study->stream_length, count) < runs->most_states[index])
      count = count > 1 ? 1U << (g_bit_storage (count - 1) - 1) : 0;
  return count / seeds;
}

static void
remark_on_size (GpssSummary *summary)
{
  const GpssRuns *runs = summary->runs;
  const guint waiting = gpss_runs_count (runs, GPSS_RUN_WAITING), total = gpss_runs_get_total (runs);

  if (waiting > 0)
    gpss_diagnostics_add (summary->remarks, GPSS_SEVERITY_ERROR, "cancelled", nowhere,
                          _ ("The experiment was stopped early. Runs made: %u of %u."), total - waiting, total);
  else if (runs->study->plan->precision > 0 && gpss_runs_get_shortfall (runs) > 1)
    gpss_diagnostics_add (summary->remarks, GPSS_SEVERITY_WARNING, "precision", nowhere,
                          _ ("The precision was not reached within the limit on replications, which is %u."),
                          runs->replications);
  if (runs->replications == 1)
    gpss_diagnostics_add (summary->remarks, GPSS_SEVERITY_HINT, "one-replication", nowhere, "%s",
                          _ ("One replication gives no confidence interval. For one long run, finding the warm-up "
                             "gives intervals by batch means."));
  if (count_independent (runs) < runs->replications)
    gpss_diagnostics_add (summary->remarks, GPSS_SEVERITY_WARNING, "streams-overlap", nowhere,
                          _ ("The runs need more random numbers than the generator has, so replications overlap and "
                             "the intervals may be too narrow. Replications of this length that fit: %u."),
                          count_independent (runs));
}

static void
remark_on_engine (GpssSummary *summary)
{
  if (!gpss_study_is_repeatable (summary->study))
    gpss_diagnostics_add (summary->remarks, GPSS_SEVERITY_HINT, "other-version", nowhere,
                          _ ("These runs were made by version %s of the program. If they are repeated with this one, "
                             "the figures may differ."),
                          summary->study->engine);
}

GpssSummary *
gpss_summary_new (GpssRuns *runs)
{
  const GpssStudy *study = runs->study;
  GpssSummary *summary = g_atomic_rc_box_new0 (GpssSummary);

  *summary = (GpssSummary){ .runs = runs,
                            .study = study,
                            .figures = g_new (GpssFigure, (gsize) study->cell_count * study->measures->len),
                            .titles = gpss_study_list_titles (study),
                            .is_overloaded = g_new0 (gboolean, study->cell_count),
                            .remarks = gpss_diagnostics_new (),
                            .best = gpss_runs_find_best (runs, 0, study->cell_count) };
  remark_on_engine (summary);
  remark_on_size (summary);
  remark_on_failures (summary);
  work_out_figures (summary);
  return summary;
}

GpssSummary *
gpss_summary_ref (const GpssSummary *summary)
{
  return g_atomic_rc_box_acquire ((GpssSummary *) summary);
}

static void
clear_summary (gpointer data)
{
  GpssSummary *summary = data;

  gpss_runs_free (summary->runs);
  g_free (summary->figures);
  g_free (summary->is_overloaded);
  g_free (summary->spreads);
  g_free (summary->spread_station);
  g_strfreev (summary->titles);
  g_ptr_array_unref (summary->remarks);
}

void
gpss_summary_unref (GpssSummary *summary)
{
  g_atomic_rc_box_release_full (summary, clear_summary);
}

char *
gpss_summary_describe (const GpssSummary *summary, guint number)
{
  g_autofree char *factors = gpss_study_describe_effect (summary->study, G_MAXUINT);
  g_autofree char *shortened = gpss_text_shorten (factors, MAX_TITLE_LENGTH);

  if (*factors == '\0')
    return g_strdup_printf (_ ("Experiment %u: no factors"), number);
  return g_strdup_printf (_ ("Experiment %1$u: %2$s"), number, shortened);
}
