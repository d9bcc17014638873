#include "ui/export/study/paper.h"

#include "engine/report/text.h"
#include "engine/study/grids.h"
#include "engine/study/json.h"
#include "ui/export/study/charts.h"

#include <glib/gi18n.h>

static void
take_grid (LabPaper *paper, GpssGrid *owned)
{
  g_autoptr (GpssGrid) grid = owned;

  if (grid != NULL)
    lab_paper_add_grid (paper, grid);
}

static void
take_chart (LabPaper *paper, LabChart *owned)
{
  g_autoptr (LabChart) chart = owned;

  lab_paper_add_chart (paper, chart);
}

static void
add_plan (LabPaper *paper, const GpssSummary *summary)
{
  const GpssStudy *study = summary->study;
  g_autoptr (GString) listing = g_string_new (NULL);
  g_autofree char *size =
      g_strdup_printf (_ ("Dialect: %s. Cells: %u. Replications of each: %u."),
                       gpss_dialect_title (gpss_model_get_dialect (gpss_study_get_design (study, 0)->model)),
                       study->cell_count, summary->runs->replications);

  for (guint index = 0; index < study->plan->lines->len; index++)
    g_string_append_printf (listing, "%s%s", index > 0 ? "\n" : "", (const char *) study->plan->lines->pdata[index]);
  lab_paper_add_text (paper, LAB_PART_PARAGRAPH, size);
  lab_paper_add_text (paper, LAB_PART_LISTING, listing->len > 0 ? listing->str : NULL);
  for (guint index = 0; index < summary->remarks->len; index++)
    lab_paper_add_text (paper, LAB_PART_PARAGRAPH, ((const GpssDiagnostic *) summary->remarks->pdata[index])->message);
}

static void
add_charts (LabPaper *paper, const GpssSummary *summary)
{
  g_autoptr (GPtrArray) axes = gpss_study_list_varied_axes (summary->study);
  const guint axis = lab_study_choose_axis (summary->study);

  for (guint measure = 0; measure < summary->study->measures->len; measure++)
    {
      take_chart (paper, lab_study_plot (summary, measure, axis));
      if (axes->len > 1)
        take_chart (paper, lab_study_map (summary, measure, axis));
    }
}

static void
add_parts (LabPaper *paper, const GpssSummary *summary, LabStudyPaperOptions options)
{
  const GpssStudy *study = summary->study;

  add_plan (paper, summary);
  take_grid (paper, gpss_summary_tabulate_means (summary));
  if (study->cell_count > 1 || study->plan->requirements->len > 0)
    take_grid (paper, gpss_summary_tabulate_cells (summary));
  if (options.format != LAB_FILE_TEXT)
    add_charts (paper, summary);
  if (study->cell_count > 1)
    take_grid (paper, gpss_summary_tabulate_differences (summary, options.baseline));
  for (guint measure = 0; measure < study->measures->len; measure++)
    take_grid (paper, gpss_summary_tabulate_anova (summary, measure, NULL));
  if (options.with_runs)
    take_grid (paper, gpss_summary_tabulate_runs (summary, G_MAXUINT));
}

static char *
write_json (const GpssSummary *summary, LabStudyPaperOptions options)
{
  g_autoptr (JsonObject) object = gpss_summary_to_json (summary, options.baseline, options.with_runs);

  return gpss_json_to_text (object);
}

/* One table, so that any program can read it. */
static char *
write_csv (const GpssSummary *summary, LabStudyPaperOptions options)
{
  g_autoptr (GpssGrid) grid =
      options.with_runs ? gpss_summary_tabulate_runs (summary, G_MAXUINT) : gpss_summary_tabulate_means (summary);
  GString *text = g_string_new (NULL);

  gpss_grid_append_csv (grid, text);
  return g_string_free (text, FALSE);
}

LabPaper *
lab_study_paper_new (const GpssSummary *summary, LabStudyPaperOptions options)
{
  g_autofree char *title = g_strdup_printf (_ ("Experiment on %s"), gpss_study_get_design (summary->study, 0)->name);
  LabPaper *paper = lab_paper_new (title);

  if (options.format == LAB_FILE_JSON || options.format == LAB_FILE_FORMAT_COUNT)
    paper->forms[LAB_FILE_JSON] = write_json (summary, options);
  if (options.format == LAB_FILE_CSV || options.format == LAB_FILE_FORMAT_COUNT)
    paper->forms[LAB_FILE_CSV] = write_csv (summary, options);
  if (options.format != LAB_FILE_JSON && options.format != LAB_FILE_CSV)
    add_parts (paper, summary, options);
  return paper;
}
