#include "ui/export/study/charts.h"

#include <glib/gi18n.h>

#define MAX_LINES 8
#define MAX_MAP_ROWS 100
#define MAX_REPLICATIONS 2000

typedef struct
{
  const GpssSummary *summary;
  guint measure;
  const GpssAxis *axis;
  LabChart *chart;
  const double *places; /* for each cell, if the axis's levels are not to place it */
} Drawing;

guint
lab_study_choose_axis (const GpssStudy *study)
{
  g_autoptr (GPtrArray) axes = gpss_study_list_varied_axes (study);
  guint best = 0, most = 0;

  for (guint index = 0; index < axes->len; index++)
    {
      const GpssAxis *axis = g_ptr_array_index (axes, index);

      if (axis->levels != NULL && axis->count > most)
        {
          most = axis->count;
          best = index;
        }
    }
  return best;
}

static guint
count_lines (const Drawing *drawing)
{
  return drawing->summary->study->cell_count / drawing->axis->count;
}

/* A line is a combination of the other axes' levels. */
static guint
find_cell (const Drawing *drawing, guint line, guint level)
{
  const GpssAxis *axis = drawing->axis;

  return (line / axis->stride * axis->count + level) * axis->stride + line % axis->stride;
}

static char *
describe_line (const Drawing *drawing, guint line)
{
  const GpssStudy *study = drawing->summary->study;
  g_autoptr (GPtrArray) axes = gpss_study_list_varied_axes (study);
  g_auto (GStrv) parts = g_new0 (char *, axes->len);

  g_ptr_array_remove (axes, (gpointer) drawing->axis);
  for (guint index = 0; index < axes->len; index++)
    parts[index] = gpss_study_describe_level (study, axes->pdata[index],
                                              gpss_axis_get_level (axes->pdata[index], find_cell (drawing, line, 0)));
  return g_strjoinv (", ", parts);
}

static void
label_levels (const Drawing *drawing)
{
  const GpssAxis *axis = drawing->axis;

  for (guint level = 0; level < axis->count; level++)
    {
      g_autofree char *label = axis->levels != NULL ? gpss_format_number (axis->levels[level])
                                                    : gpss_study_describe_level (drawing->summary->study, axis, level);

      lab_axis_add_label (&drawing->chart->x, label);
    }
}

static double
find_place (const Drawing *drawing, guint cell)
{
  const guint level = gpss_axis_get_level (drawing->axis, cell);

  return drawing->places != NULL ? drawing->places[cell] : drawing->axis->levels ? drawing->axis->levels[level] : level;
}

/* A later design at the same place differs in something else, as D/D/1 does from M/D/1, so it stands off the line. */
static gboolean
is_place_taken (const Drawing *drawing, guint line, guint level)
{
  for (guint earlier = 0; drawing->places != NULL && earlier < level; earlier++)
    if (drawing->places[find_cell (drawing, line, earlier)] == drawing->places[find_cell (drawing, line, level)])
      return TRUE;
  return FALSE;
}

static void
add_point (const Drawing *drawing, LabSeries *series, guint cell)
{
  const GpssFigure *figure = gpss_summary_get_figure (drawing->summary, cell, drawing->measure);
  const double y = series->is_guide ? figure->theory : figure->estimate.mean;
  const double reach = series->is_guide ? NAN : figure->estimate.half_width;

  lab_series_add (series, find_place (drawing, cell), y, y - reach, y + reach);
}

static void
add_line (const Drawing *drawing, guint line, const char *name, gboolean is_theory)
{
  LabSeries *series = lab_chart_add_series (drawing->chart, name, LAB_STYLE_POINTS);

  series->shade = line;
  series->is_guide = is_theory;
  for (guint level = 0; level < drawing->axis->count; level++)
    if (!is_place_taken (drawing, line, level))
      add_point (drawing, series, find_cell (drawing, line, level));
  lab_series_sort (series);
  for (guint level = 0; level < drawing->axis->count; level++)
    if (is_place_taken (drawing, line, level))
      {
        LabSeries *lone = lab_chart_add_series (drawing->chart, NULL, LAB_STYLE_POINTS);

        lone->shade = line;
        lone->is_guide = is_theory;
        add_point (drawing, lone, find_cell (drawing, line, level));
      }
}

static gboolean
has_theory (const Drawing *drawing, guint line)
{
  for (guint level = 0; level < drawing->axis->count; level++)
    if (!isnan (gpss_summary_get_figure (drawing->summary, find_cell (drawing, line, level), drawing->measure)->theory))
      return TRUE;
  return FALSE;
}

static void
add_lines (const Drawing *drawing, guint line)
{
  g_autofree char *name = describe_line (drawing, line);
  g_autofree char *theory_name = g_strdup_printf (_ ("%s, theory"), name);

  add_line (drawing, line, *name != '\0' ? name : _ ("Simulation"), FALSE);
  if (has_theory (drawing, line))
    add_line (drawing, line, *name != '\0' ? theory_name : _ ("Theory"), TRUE);
}

static gboolean
has_whole_levels (const GpssAxis *axis)
{
  for (guint level = 0; axis->levels != NULL && level < axis->count; level++)
    if (axis->levels[level] != floor (axis->levels[level]))
      return FALSE;
  return TRUE;
}

static LabChart *
plot_replications (const GpssSummary *summary, guint measure)
{
  const GpssRuns *runs = summary->runs;
  LabChart *chart =
      lab_chart_new (summary->titles[measure], _ ("Replication"), summary->study->measures->pdata[measure]);
  LabSeries *values = lab_chart_add_series (chart, _ ("Each replication"), LAB_STYLE_POINTS);
  LabSeries *means = lab_chart_add_series (chart, _ ("Mean so far"), LAB_STYLE_CURVE);
  double mean = 0;

  chart->x.whole = TRUE;
  means->is_guide = TRUE;
  for (guint run = 0; run < MIN (runs->replications, MAX_REPLICATIONS); run++)
    {
      const double value = gpss_runs_get_values (runs, run)[measure];

      if (isnan (value))
        continue;
      lab_series_add (values, run + 1, value, NAN, NAN);
      mean += (value - mean) / values->points->len;
      lab_series_add (means, run + 1, mean, NAN, NAN);
    }
  if (runs->replications > MAX_REPLICATIONS)
    chart->note = g_strdup_printf (_ ("Shown: the first %u of %u."), MAX_REPLICATIONS, runs->replications);
  return chart;
}

static void
add_all_lines (const Drawing *drawing)
{
  const guint lines = count_lines (drawing);

  for (guint line = 0; line < MIN (lines, MAX_LINES); line++)
    add_lines (drawing, line);
  drawing->chart->note =
      lines > MAX_LINES ? g_strdup_printf (_ ("Bars are 95%% confidence intervals. Lines shown: the first %u of %u."),
                                           MAX_LINES, lines)
                        /* xgettext:no-c-format */
                        : g_strdup (_ ("Bars are 95% confidence intervals."));
}

LabChart *
lab_study_plot (const GpssSummary *summary, guint measure, guint axis)
{
  g_autoptr (GPtrArray) axes = gpss_study_list_varied_axes (summary->study);

  if (axes->len == 0)
    return plot_replications (summary, measure);

  const GpssAxis *across = g_ptr_array_index (axes, axis);
  g_autofree char *title = g_strdup_printf (_ ("%1$s against %2$s"), summary->titles[measure], across->name);
  const Drawing drawing = { summary, measure, across,
                            lab_chart_new (title, across->name, summary->study->measures->pdata[measure]) };

  drawing.chart->x.whole = has_whole_levels (across);
  if (across->levels == NULL)
    label_levels (&drawing);
  add_all_lines (&drawing);
  return drawing.chart;
}

static void
note_places (const Drawing *drawing)
{
  GString *note = g_string_new (drawing->chart->note);

  for (guint level = 0; level < drawing->axis->count; level++)
    {
      const guint cell = find_cell (drawing, 0, level);

      g_string_append_c (note, ' ');
      g_string_append_printf (
          note, is_place_taken (drawing, 0, level) ? _ ("%1$s is at %2$.2f, off the line.") : _ ("%1$s is at %2$.2f."),
          gpss_study_get_design (drawing->summary->study, cell)->name, drawing->places[cell]);
    }
  g_free (drawing->chart->note);
  drawing->chart->note = g_string_free (note, FALSE);
}

LabChart *
lab_study_plot_spread (const GpssSummary *summary, guint measure)
{
  g_autofree char *title = g_strdup_printf (_ ("%1$s against the spread of service time at %2$s"),
                                            summary->titles[measure], summary->spread_station);
  const Drawing drawing = { summary, measure, &g_array_index (summary->study->axes, GpssAxis, 0),
                            lab_chart_new (title, _ ("Standard deviation of the service time over its mean"),
                                           summary->study->measures->pdata[measure]),
                            summary->spreads };

  add_all_lines (&drawing);
  note_places (&drawing);
  return drawing.chart;
}

LabChart *
lab_study_map (const GpssSummary *summary, guint measure, guint axis)
{
  g_autoptr (GPtrArray) axes = gpss_study_list_varied_axes (summary->study);
  const GpssAxis *across = g_ptr_array_index (axes, axis);
  const Drawing drawing = { summary, measure, across, lab_chart_new (summary->titles[measure], across->name, "") };
  LabSeries *cells = lab_chart_add_series (drawing.chart, NULL, LAB_STYLE_CELLS);
  const guint lines = count_lines (&drawing);

  label_levels (&drawing);
  for (guint line = 0; line < MIN (lines, MAX_MAP_ROWS); line++)
    {
      g_autofree char *name = describe_line (&drawing, line);

      lab_axis_add_label (&drawing.chart->y, name);
      for (guint level = 0; level < across->count; level++)
        lab_series_add (cells, level, line,
                        gpss_summary_get_figure (summary, find_cell (&drawing, line, level), measure)->estimate.mean,
                        NAN);
    }
  if (lines > MAX_MAP_ROWS)
    drawing.chart->note = g_strdup_printf (_ ("Shown: the first %u of %u."), MAX_MAP_ROWS, lines);
  return drawing.chart;
}
