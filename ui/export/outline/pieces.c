/* Every kind of piece, and those that are short enough to stand beside the table. */
#include "ui/export/outline/piece.h"

#include "engine/advice/advice.h"
#include "engine/advice/review.h"
#include "ui/export/mathematics.h"
#include "ui/export/outline/chart-pieces.h"
#include "ui/export/outline/meanings.h"
#include "ui/export/outline/quotes.h"
#include "ui/export/outline/typed-table.h"
#include "ui/export/papers.h"
#include "ui/export/staleness.h"
#include "ui/export/study/pieces.h"
#include "ui/figures/drawings/drawings.h"
#include "ui/figures/scheme/pages.h"

#include <glib/gi18n.h>
#include <string.h>

/* Nobody reads more on paper. These are the limits of a matrix and of a section of the report, unless it is in full. */
#define MOST_MATRIX_ROWS 100U
#define MOST_MATRIX_COLUMNS 30U
#define MOST_LINES 500U

/* `text` may be NULL or empty. */
static void
add_captioned_listing (LabPaper *paper, const char *caption, const char *text)
{
  if (text == NULL || text[0] == '\0')
    return;
  lab_paper_add_text (paper, LAB_PART_LISTING_CAPTION, caption);
  lab_paper_add_text (paper, LAB_PART_LISTING, text);
}

/* The model */

static GPtrArray *
draw_diagram (const LabMaterial *material)
{
  return lab_draw_diagram_pages (material->model);
}

static GPtrArray *
draw_scheme (const LabMaterial *material)
{
  const gboolean has_results = material->run != NULL && !lab_detail_is_on (material->details, "without-results");
  const gboolean is_one_sheet = lab_detail_is_on (material->details, "one-sheet");

  return lab_scheme_draw (material->model, has_results ? material->run->report : NULL,
                          is_one_sheet ? INFINITY : LAB_FIGURE_WIDTH, is_one_sheet ? INFINITY : LAB_FIGURE_HEIGHT);
}

static GPtrArray *
draw_q_scheme (const LabMaterial *material)
{
  return lab_draw_q_scheme (material->model);
}

static GPtrArray *
draw_flowchart (const LabMaterial *material)
{
  return lab_draw_flowchart (material->model, material->time_unit, lab_detail_is_on (material->details, "in-outline"));
}

static void
write_mathematics (LabPaper *paper, const LabMaterial *material)
{
  lab_paper_add_mathematics (paper, material->model, material->run != NULL ? material->run->report : NULL,
                             material->time_unit);
}

static void
write_listing (LabPaper *paper, const LabMaterial *material)
{
  g_autofree char *text = lab_dup_listing (material->model);

  add_captioned_listing (paper, _ ("The model in GPSS"), text);
}

static void
write_definitions (LabPaper *paper, const LabMaterial *material)
{
  g_autoptr (GpssGrid) grid =
      lab_tabulate_meanings (material->model, material->time_unit, json_object_get (material->details, "meanings"));

  if (gpss_grid_count_rows (grid) > 0)
    lab_paper_add_grid (paper, grid);
}

/* Other hints are about the deck's wording, and these about whether the figures can be trusted. */
static gboolean
bears_on_results (const GpssDiagnostic *diagnostic, gboolean in_full)
{
  return diagnostic->severity != GPSS_SEVERITY_HINT
         || (in_full
             && (g_str_equal (diagnostic->code, "offered-load") || g_str_equal (diagnostic->code, "related-streams")));
}

static void
write_warnings (LabPaper *paper, const LabMaterial *material)
{
  g_autoptr (GpssFlow) flow = gpss_flow_new (material->model);
  g_autoptr (GPtrArray) diagnostics = gpss_diagnostics_new ();

  gpss_diagnostics_extend (diagnostics, gpss_model_get_diagnostics (material->model));
  gpss_advice_check (flow, diagnostics);
  if (material->run != NULL)
    gpss_diagnostics_merge (diagnostics, material->run->diagnostics);
  gpss_diagnostics_sort (diagnostics);
  for (guint i = 0; i < diagnostics->len; i++)
    if (bears_on_results (diagnostics->pdata[i], lab_detail_is_on (material->details, "in-full")))
      lab_paper_add_diagnostic (paper, material->model, diagnostics->pdata[i]);
}

/* A run */

static GPtrArray *
draw_timing (const LabMaterial *material)
{
  g_autoptr (GpssFolder) folder = gpss_folder_new (material->file, NULL, NULL);
  const gboolean has_data = lab_report_has_current_data (material->run->report, material->file);
  LabQuestion times = LAB_USUAL_QUESTION;
  GpssTimeline *timeline = NULL;

  if (lab_question_set (&times, LAB_QUESTION_FROM, lab_detail_get_text (material->details, "from", NULL),
                        material->error)
      && lab_question_set (&times, LAB_QUESTION_TO, lab_detail_get_text (material->details, "to", NULL),
                           material->error))
    timeline = gpss_timeline_new (
        material->run->report,
        (GpssStretch){ times.from, isinf (times.to) ? NAN : times.to, has_data ? gpss_folder_read : NULL, folder },
        material->error);
  return timeline != NULL ? lab_draw_timing (timeline, material->time_unit) : lab_figures_new ();
}

static void
write_highlights (LabPaper *paper, const LabMaterial *material)
{
  g_autoptr (GpssGrid) whole = lab_tabulate_highlights (material->run->report);
  g_autoptr (GpssGrid) grid = gpss_grid_abridge (whole);
  g_autofree char *unit = g_strdup_printf (_ ("Unit of time: %s."), material->time_unit);

  gpss_grid_set_note (grid, material->time_unit[0] != '\0' ? unit : NULL);
  lab_paper_add_grid (paper, grid);
}

/* A column is explained under the first table that has it. */
static void
explain_columns (LabPaper *paper, const GpssGrid *grid, GHashTable *explained)
{
  for (guint i = 0; i < grid->columns->len; i++)
    {
      const GpssColumn *column = gpss_grid_get_column (grid, i);
      /* Translators: a column's title, and a sentence that explains it. */
      char *line = column->help != NULL ? g_strdup_printf (_ ("%1$s: %2$s"), column->title, column->help) : NULL;

      if (line != NULL && g_hash_table_add (explained, line))
        lab_paper_add_text (paper, LAB_PART_REMARK, line);
    }
}

static void
write_theory (LabPaper *paper, const LabMaterial *material)
{
  g_autoptr (GPtrArray) grids = lab_list_theory_grids (material->run->report, FALSE);

  if (lab_detail_is_on (material->details, "formulas"))
    lab_paper_add_formulas_of_theory (paper, material->model);
  lab_paper_add_grids (paper, grids);
}

/* Its first column has the numbers of the rows. */
static GpssGrid *
cut_matrix (const GpssGrid *cells)
{
  const guint rows = MIN (gpss_grid_count_rows (cells), MOST_MATRIX_ROWS);
  const guint columns = MIN (cells->columns->len, MOST_MATRIX_COLUMNS + 1);

  if (rows == gpss_grid_count_rows (cells) && columns == cells->columns->len)
    return gpss_grid_ref (cells);

  GpssGrid *corner = gpss_grid_new (cells->key, cells->title);

  for (guint column = 0; column < columns; column++)
    gpss_grid_add_column_like (corner, gpss_grid_get_column (cells, column));
  for (guint cell = 0; cell < rows * columns; cell++)
    gpss_grid_add_datum (corner, gpss_grid_get_cell (cells, cell / columns, cell % columns));
  gpss_grid_set_note (corner, _ ("Only the first rows and columns of the matrix are shown."));
  return corner;
}

/* On the Results page "Tables" is a fine heading, but "Table 5 — Tables" is no caption. */
static void
add_statistics (LabPaper *paper, const GpssGrid *grid)
{
  static const char *const captions[][2] = { { "facilities", N_ ("Statistics of the facilities") },
                                             { "queues", N_ ("Statistics of the queues") },
                                             { "storages", N_ ("Statistics of the storages") },
                                             { "savevalues", N_ ("Savevalues at the end of the run") },
                                             { "tables", N_ ("Statistics of the tabulated values") } };
  const char *caption = grid->title;

  for (guint i = 0; i < G_N_ELEMENTS (captions); i++)
    caption = g_str_equal (grid->key, captions[i][0]) ? _ (captions[i][1]) : caption;
  lab_paper_add_part (paper, &(LabPart){ LAB_PART_GRID, (char *) caption, .grid = (GpssGrid *) grid });
  lab_paper_add_text (paper, LAB_PART_REMARK, grid->note);
}

/* One table is chosen from all that the Results page shows. */
static void
write_results (LabPaper *paper, const LabMaterial *material)
{
  const gboolean is_chosen = json_object_get (material->details, "table") != NULL;
  const gboolean in_full = is_chosen || lab_detail_is_on (material->details, "in-full");
  g_autoptr (GPtrArray) grids = gpss_report_list_grids (material->run->report);
  g_autoptr (GHashTable) explained = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (in_full)
    g_ptr_array_insert (grids, 0, gpss_report_summarize (material->run->report));
  for (guint i = 0; i < grids->len; i++)
    {
      const GpssGrid *grid = grids->pdata[i];

      if (!in_full && g_strv_contains ((const char *[]){ "blocks", "classes", "switches", NULL }, grid->key))
        continue;

      g_autoptr (GpssGrid) corner = !in_full && g_str_equal (grid->key, "cells") ? cut_matrix (grid) : NULL;

      add_statistics (paper, corner != NULL ? corner : grid);
      if (lab_detail_is_on (material->details, "explanations"))
        explain_columns (paper, grid, explained);
    }
  if (is_chosen)
    write_theory (paper, material);
}

/* Sections are parted by empty lines. */
static char *
cut_sections (const char *text)
{
  GString *brief = g_string_new (NULL);
  guint count = 0;

  for (const char *line = text, *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    {
      count = end > line ? count + 1 : 0;
      if (count <= MOST_LINES)
        g_string_append_len (brief, line, end + 1 - line);
      else if (end[1] == '\n' || end[1] == '\0')
        {
          g_string_append_printf (brief, _ ("Shown: the first %u of %u."), MOST_LINES, count);
          g_string_append_c (brief, '\n');
        }
    }
  return g_string_free (brief, FALSE);
}

static void
write_printout (LabPaper *paper, const LabMaterial *material)
{
  g_autofree char *text = gpss_report_to_text (material->run->report, material->name);
  g_autofree char *brief = lab_detail_is_on (material->details, "in-full") ? NULL : cut_sections (text);

  add_captioned_listing (paper, _ ("Standard report"), g_strchomp (brief != NULL ? brief : text));
}

static void
write_output (LabPaper *paper, const LabMaterial *material)
{
  add_captioned_listing (paper, _ ("Printed by the deck"), material->output);
}

static void
write_comparison (LabPaper *paper, const LabMaterial *material)
{
  if (material->runs->len < 2)
    return;

  g_autoptr (GPtrArray) grids =
      lab_list_comparison_grids (material->runs, lab_detail_is_on (material->details, "only-differences"));

  lab_paper_add_grids (paper, grids);
  if (lab_detail_is_on (material->details, "charts"))
    lab_write_overlaid_charts (paper, material);
}

static void
write_table (LabPaper *paper, const LabMaterial *material)
{
  g_autoptr (GpssGrid) grid = lab_read_typed_table (lab_detail_get_text (material->details, "cells", ""));

  if (grid != NULL)
    lab_paper_add_grid (paper, grid);
}

#define SWITCH(key, title)                                                                                             \
  {                                                                                                                    \
    key, title, LAB_FIELD_SWITCH                                                                                       \
  }
#define IN_FULL SWITCH ("in-full", N_ ("In Full"))
#define EVERY_RUN SWITCH ("every-run", N_ ("For Each START"))
#define CHART_LEAD .figure_lead = N_ ("The results of the run are charted {}.")
#define EXPERIMENT_CHART_LEAD .figure_lead = N_ ("How the response changes from one variant to another can be seen {}.")

const LabPieceSpec *
lab_pieces_get (void)
{
  static const LabPieceSpec specs[] = {
    { "table", N_ ("Table"), LAB_NEEDS_NOTHING, write_table,
      .fields = { { "cells", N_ ("A line for each row, with | between its cells"), LAB_FIELD_TEXT } } },
    { "scheme", N_ ("Sources, queues, servers and exits"), LAB_NEEDS_MODEL, .draw = draw_scheme, .is_offered = TRUE,
      .fields = { SWITCH ("without-results", N_ ("Without Results")) },
      /* Translators: in these sentences {} stands for words such as "in Figure 2" or "in Tables 3–5". */
      .figure_lead = N_ ("The structure of the system is shown {}. Its arrows are the ways that requests take.") },
    { "q-scheme", N_ ("Q-scheme"), LAB_NEEDS_MODEL, .draw = draw_q_scheme, .is_offered = TRUE,
      .figure_lead = N_ ("In the symbols of Q-schemes the system takes the form that it has {}.") },
    { "timing", N_ ("Timing diagram"), LAB_NEEDS_RUN, .draw = draw_timing, .is_offered = TRUE,
      .fields = { { "from", N_ ("From Time"), LAB_FIELD_LINE }, { "to", N_ ("To Time"), LAB_FIELD_LINE } },
      .figure_lead = N_ ("The timing diagram {} follows the requests through the system. They are numbered in the "
                         "order of their arrival.") },
    { "flowchart", N_ ("Flowchart of the model’s logic"), LAB_NEEDS_MODEL, .draw = draw_flowchart, .is_offered = TRUE,
      .fields = { SWITCH ("in-outline", N_ ("In Outline")) },
      .figure_lead = N_ ("What happens to a single request is set out step by step {}."),
      .variant = { "in-outline", N_ ("Flowchart of the model’s logic, in outline"),
                   N_ ("The modelling algorithm is outlined {}. The clock jumps from one event to the next, and "
                       "the statistics are gathered until the run is over.") } },
    { "mathematics", N_ ("Mathematical model"), LAB_NEEDS_MODEL, write_mathematics, .is_offered = TRUE },
    { "diagram", N_ ("Block diagram"), LAB_NEEDS_MODEL, .draw = draw_diagram, .is_offered = TRUE,
      .figure_lead = N_ ("The block diagram {} has a symbol for each block of the GPSS model.") },
    { "definitions", N_ ("Table of definitions"), LAB_NEEDS_MODEL, write_definitions, .is_offered = TRUE,
      .lead = N_ ("What the elements of the model stand for in the real system is explained {}.") },
    { "listing", N_ ("Listing"), LAB_NEEDS_MODEL, write_listing, .is_offered = TRUE,
      .lead = N_ ("The whole text of the model is given {}.") },
    { "warnings", N_ ("Warnings"), LAB_NEEDS_MODEL, write_warnings, .is_offered = TRUE, .fields = { IN_FULL } },
    { "highlights", N_ ("Main results"), LAB_NEEDS_RUN, write_highlights, .is_offered = TRUE, .is_per_run = TRUE,
      .lead = N_ ("The run gave the measures of the whole system that are listed {}.") },
    { "results", N_ ("Tables of results"), LAB_NEEDS_RUN, write_results, .is_offered = TRUE, .is_per_run = TRUE,
      .fields = { IN_FULL, SWITCH ("explanations", N_ ("Explain the Columns")), EVERY_RUN },
      .lead = N_ ("The statistics of the model’s separate elements are gathered {}.") },
    { "key-charts", N_ ("Main charts"), LAB_NEEDS_RUN, lab_write_key_charts, .is_offered = TRUE, CHART_LEAD },
    { "charts", N_ ("All charts"), LAB_NEEDS_RUN, lab_write_charts, .is_offered = TRUE, CHART_LEAD },
    { "chart", N_ ("Chart"), LAB_NEEDS_RUN, .plot = lab_plot_topics, CHART_LEAD },
    { "readings", N_ ("Readings from curves"), LAB_NEEDS_RUN, lab_write_readings, CHART_LEAD },
    { "theory", N_ ("Theory and simulation"), LAB_NEEDS_RUN, write_theory, .is_offered = TRUE, .is_per_run = TRUE,
      .fields = { SWITCH ("formulas", N_ ("With Formulas")) },
      .lead = N_ ("What queueing theory gives for this model is shown {}.") },
    { "printout", N_ ("Standard report"), LAB_NEEDS_RUN, write_printout, .is_offered = TRUE, .is_per_run = TRUE,
      .fields = { IN_FULL }, .lead = N_ ("The report that the run ended with is reproduced {}.") },
    { "output", N_ ("Printed by the deck"), LAB_NEEDS_RUN, write_output, .is_offered = TRUE,
      .lead = N_ ("What the model printed during the run is reproduced {}.") },
    { "comparison", N_ ("Comparison of the deck’s runs"), LAB_NEEDS_RUN, write_comparison, .is_offered = TRUE,
      .fields = { SWITCH ("only-differences", N_ ("Only Differences")) }, .lead = N_ ("The runs are compared {}."),
      CHART_LEAD },
    { "experiment", N_ ("Experiments"), LAB_NEEDS_EXPERIMENT, lab_write_experiment, .is_offered = TRUE,
      .fields = { IN_FULL, SWITCH ("printout", N_ ("With a Report for Each Cell")) },
      .lead = N_ ("The results of the experiment are listed {}."), EXPERIMENT_CHART_LEAD },
    { "finding", N_ ("Finding"), LAB_NEEDS_NOTHING, lab_write_finding },
    { "experiment-chart", N_ ("Chart of an experiment"), LAB_NEEDS_EXPERIMENT, .plot = lab_plot_experiment,
      EXPERIMENT_CHART_LEAD },
    { NULL },
  };

  return specs;
}
