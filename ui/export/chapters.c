/* The document that a student hands in, chapter by chapter. */
#include "ui/export/papers.h"

#include "engine/advice/advice.h"
#include "engine/advice/review.h"
#include "engine/deck/edit/format.h"
#include "engine/report/definitions.h"
#include "ui/figures/charts/scheme.h"

#include <glib/gi18n.h>

/* Of histograms, and again of values over time. */
#define MAX_CHARTS 8

typedef struct
{
  LabPaper *paper;
  const GpssModel *model;
  const GPtrArray *runs;
  const LabRun *run; /* or NULL */
  const LabOrder *order;
} Writer;

static void
write_aim (const Writer *writer)
{
  lab_paper_add_text (writer->paper, LAB_PART_PROMPT, _ ("State the aim of the work and the problem here."));
}

static void
write_definitions (const Writer *writer)
{
  g_autoptr (GpssFlow) flow = gpss_flow_new (writer->model);
  g_autoptr (GpssGrid) grid = gpss_definitions_list (flow, writer->order->time_unit);

  lab_paper_add_grid (writer->paper, grid);
}

static void
write_scheme (const Writer *writer)
{
  const GpssReport *report = writer->run != NULL ? writer->run->report : NULL;
  g_autoptr (GPtrArray) pages = lab_scheme_draw (writer->model, report, LAB_FIGURE_WIDTH, LAB_FIGURE_HEIGHT);

  lab_paper_add_figures (writer->paper, _ ("Sources, queues, servers and exits"), pages);
  if (pages->len > 0 && report != NULL)
    lab_paper_add_text (
        writer->paper, LAB_PART_REMARK,
        _ ("Lengths, waits and service times are the run’s averages. A server is shaded as far as its load."));
}

static void
write_diagram (const Writer *writer)
{
  g_autoptr (GPtrArray) pages = lab_draw_diagram_pages (writer->model);

  lab_paper_add_figures (writer->paper, _ ("Block diagram"), pages);
}

static void
write_listing (const Writer *writer)
{
  g_autofree char *text = gpss_deck_format (gpss_model_get_deck (writer->model), TRUE);

  lab_paper_add_text (writer->paper, LAB_PART_LISTING, g_strchomp (text));
}

static void
explain_columns (LabPaper *paper, const GpssGrid *grid)
{
  for (guint i = 0; i < grid->columns->len; i++)
    {
      const GpssColumn *column = gpss_grid_get_column (grid, i);
      /* Translators: a column's title, and a sentence that explains it. */
      g_autofree char *line =
          column->help != NULL ? g_strdup_printf (_ ("%1$s: %2$s"), column->title, column->help) : NULL;

      lab_paper_add_text (paper, LAB_PART_REMARK, line);
    }
}

static void
write_results (const Writer *writer)
{
  g_autoptr (GpssGrid) summary = gpss_report_summarize (writer->run->report);
  g_autoptr (GPtrArray) grids = gpss_report_list_grids (writer->run->report);
  g_autoptr (GHashTable) explained = g_hash_table_new (g_str_hash, g_str_equal);

  lab_paper_add_grid (writer->paper, summary);
  for (guint i = 0; i < grids->len; i++)
    {
      const GpssGrid *grid = grids->pdata[i];

      lab_paper_add_grid (writer->paper, grid);
      if (writer->order->chapters & (1U << LAB_CHAPTER_EXPLANATIONS)
          && g_hash_table_add (explained, (gpointer) grid->key))
        explain_columns (writer->paper, grid);
    }
}

static void
write_printout (const Writer *writer)
{
  g_autofree char *text = gpss_report_to_text (writer->run->report, writer->paper->title);

  lab_paper_add_text (writer->paper, LAB_PART_LISTING, g_strchomp (text));
}

static void
write_theory (const Writer *writer)
{
  g_autoptr (GPtrArray) grids = lab_list_theory_grids (writer->run->report);

  lab_paper_add_grids (writer->paper, grids);
}

static void
write_warnings (const Writer *writer)
{
  g_autoptr (GpssFlow) flow = gpss_flow_new (writer->model);
  g_autoptr (GPtrArray) diagnostics = gpss_diagnostics_new ();

  gpss_diagnostics_extend (diagnostics, gpss_model_get_diagnostics (writer->model));
  gpss_advice_check (flow, diagnostics);
  if (writer->run != NULL)
    gpss_diagnostics_merge (diagnostics, writer->run->diagnostics);
  gpss_diagnostics_sort (diagnostics);
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const GpssDiagnostic *diagnostic = diagnostics->pdata[i];
      g_autofree char *text = g_strdup_printf (_ ("Line %1$u: %2$s"), diagnostic->span.line, diagnostic->message);

      if (diagnostic->severity != GPSS_SEVERITY_HINT || g_str_equal (diagnostic->code, "offered-load"))
        lab_paper_add_text (writer->paper, LAB_PART_PARAGRAPH, diagnostic->span.line > 0 ? text : diagnostic->message);
    }
}

/* The Gantt chart already shows when each facility was busy. Among runs, neither adds to the table of figures. */
static void
add_charts (const Writer *writer, const LabRun *const *runs, guint run_count)
{
  g_autoptr (GPtrArray) topics = lab_topics_list (writer->run);
  guint counts[LAB_TOPIC_GANTT + 1] = { 0 };

  for (guint i = 0; i < topics->len; i++)
    {
      const LabTopic *topic = topics->pdata[i];
      gboolean repeats = topic->entity == GPSS_ENTITY_FACILITY && (topic->kind == LAB_TOPIC_OVER_TIME || run_count > 1);
      g_autoptr (LabChart) chart =
          !repeats && ++counts[topic->kind] <= MAX_CHARTS ? lab_topics_draw (&topic, 1, runs, run_count) : NULL;

      if (chart != NULL)
        lab_paper_add_chart (writer->paper, chart);
    }
  if (MAX (counts[LAB_TOPIC_HISTOGRAM], counts[LAB_TOPIC_OVER_TIME]) > MAX_CHARTS)
    lab_paper_add_text (writer->paper, LAB_PART_REMARK, _ ("Only the first charts of each kind are included."));
}

static void
write_charts (const Writer *writer)
{
  add_charts (writer, &writer->run, 1);
}

static void
write_comparison (const Writer *writer)
{
  g_autoptr (GPtrArray) grids = writer->runs->len > 1 ? lab_list_comparison_grids (writer->runs, FALSE) : NULL;

  if (grids == NULL)
    return;
  lab_paper_add_grids (writer->paper, grids);
  if (writer->order->chapters & (1U << LAB_CHAPTER_CHARTS))
    add_charts (writer, (const LabRun *const *) writer->runs->pdata, writer->runs->len);
}

static void
write_conclusions (const Writer *writer)
{
  lab_paper_add_text (writer->paper, LAB_PART_PROMPT, _ ("Say here what the results show."));
}

static const struct
{
  const char *key, *title;
  void (*write) (const Writer *writer);
  gboolean needs_run;
} chapters[LAB_CHAPTER_COUNT] = {
  [LAB_CHAPTER_TITLE] = { "title", N_ ("Title Page") },
  [LAB_CHAPTER_AIM] = { "aim", N_ ("Aim"), write_aim },
  [LAB_CHAPTER_DEFINITIONS] = { "definitions", N_ ("Table of Definitions"), write_definitions },
  [LAB_CHAPTER_SCHEME] = { "scheme", N_ ("Queueing Scheme"), write_scheme },
  [LAB_CHAPTER_DIAGRAM] = { "diagram", N_ ("Block Diagram"), write_diagram },
  [LAB_CHAPTER_LISTING] = { "listing", N_ ("Listing"), write_listing },
  [LAB_CHAPTER_RESULTS] = { "results", N_ ("Results"), write_results, TRUE },
  [LAB_CHAPTER_EXPLANATIONS] = { "explanations", N_ ("Explanations of Columns") },
  [LAB_CHAPTER_PRINTOUT] = { "printout", N_ ("Text Report"), write_printout, TRUE },
  [LAB_CHAPTER_THEORY] = { "theory", N_ ("Theory"), write_theory, TRUE },
  [LAB_CHAPTER_WARNINGS] = { "warnings", N_ ("Warnings"), write_warnings },
  [LAB_CHAPTER_CHARTS] = { "charts", N_ ("Charts"), write_charts, TRUE },
  [LAB_CHAPTER_COMPARISON] = { "comparison", N_ ("Comparison of Runs"), write_comparison, TRUE },
  [LAB_CHAPTER_CONCLUSIONS] = { "conclusions", N_ ("Conclusions"), write_conclusions },
};

const char *
lab_chapter_key (LabChapter chapter)
{
  return chapters[chapter].key;
}

const char *
lab_chapter_title (LabChapter chapter)
{
  return _ (chapters[chapter].title);
}

static void
write_chapter (const Writer *writer, LabChapter chapter)
{
  guint before = writer->paper->parts->len;

  if (chapters[chapter].write == NULL || (chapters[chapter].needs_run && writer->run == NULL))
    return;
  lab_paper_add_text (writer->paper, LAB_PART_HEADING, lab_chapter_title (chapter));
  chapters[chapter].write (writer);
  if (writer->paper->parts->len == before + 1)
    g_array_set_size (writer->paper->parts, before);
}

LabPaper *
lab_paper_new_for_document (const LabOrder *order)
{
  const LabRun *run = order->run;
  Writer writer = { lab_paper_new (order->title), run != NULL ? run->report->model : order->model, order->runs, run,
                    order };

  writer.paper->formats = LAB_FORMATS_DOCUMENT;
  if (order->chapters & (1U << LAB_CHAPTER_TITLE))
    writer.paper->byline = gpss_text_printable (order->byline != NULL ? order->byline : "");
  for (LabChapter chapter = 0; chapter < LAB_CHAPTER_COUNT; chapter++)
    if (order->chapters & (1U << chapter))
      write_chapter (&writer, chapter);
  return writer.paper;
}
