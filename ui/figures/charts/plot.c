/* Scales, axes and the legend. */
#include "engine/deck/decimals.h"
#include "ui/figures/charts/marks.h"

#include <glib/gi18n.h>

#define LINE_HEIGHT 18.0
#define KEY_WIDTH 28.0
#define MAX_LABEL_WIDTH 170.0
#define MAX_LEGEND_LINES 4
#define LOWER_FIGURE_HEIGHT 190
#define X_TICK_ROOM 70.0
#define Y_TICK_ROOM 36.0
/* Far enough outside any surface, and within Cairo's fixed-point range. */
#define FARTHEST_PLACE 20000.0

double
lab_scale_place (const LabScale *scale, double value)
{
  double share = (value - scale->values.from) / (scale->values.to - scale->values.from);
  double place = scale->places.from + share * (scale->places.to - scale->places.from);

  return CLAMP (place, -FARTHEST_PLACE, FARTHEST_PLACE);
}

double
lab_scale_value (const LabScale *scale, double place)
{
  double share = (place - scale->places.from) / (scale->places.to - scale->places.from);

  return scale->values.from + share * (scale->values.to - scale->values.from);
}

static void
include (LabRange *range, double value)
{
  range->from = fmin (range->from, value);
  range->to = fmax (range->to, value);
}

/* Gives a width to a range that has next to none, and keeps its arithmetic finite. */
static LabRange
settle (LabRange range)
{
  double margin = fmax (fabs (range.from) / 10, 1);

  if (isnan (range.from) || (range.from == 0 && range.to < 1e-300))
    return (LabRange){ 0, 1 };
  if (range.to - range.from <= fabs (range.from) * 1e-12)
    range = (LabRange){ range.from - margin, range.to + margin };
  return (LabRange){ CLAMP (range.from, -1e300, 1e299), CLAMP (range.to, -1e299, 1e300) };
}

LabRange
lab_chart_get_extent (const LabChart *chart)
{
  LabRange range = { chart->x.reach, chart->x.reach };
  double margin = 0;

  if (chart->x.labels->len > 0)
    return (LabRange){ -0.5, chart->x.labels->len - 0.5 };
  for (guint s = 0; s < chart->series->len; s++)
    {
      const LabSeries *series = chart->series->pdata[s];
      gboolean spans = series->style == LAB_STYLE_BARS || series->style == LAB_STYLE_HOLDS;

      for (guint i = 0; i < series->points->len; i++)
        {
          const LabChartPoint *point = &g_array_index (series->points, LabChartPoint, i);

          include (&range, spans ? point->low : series->style == LAB_STYLE_SHARES ? 0 : point->x);
          include (&range, spans ? point->high : point->x);
        }
      if (series->style == LAB_STYLE_POINTS && !series->on_right)
        margin = 0.04;
    }
  range = settle (range);
  margin *= range.to - range.from;
  return (LabRange){ range.from - margin, range.to + margin };
}

static void
include_visible (LabRange *range, const LabSeries *series, LabRange visible)
{
  guint last = MIN (lab_series_find (series, visible.to) + (series->style == LAB_STYLE_BARS), series->points->len - 1);

  for (guint i = lab_series_find (series, visible.from); i <= last; i++)
    {
      const LabChartPoint *point = &g_array_index (series->points, LabChartPoint, i);

      include (range, point->y);
      if (series->style != LAB_STYLE_BARS)
        {
          include (range, point->low);
          include (range, point->high);
        }
    }
}

double
lab_choose_tick (LabRange range, double length, double room, gboolean whole)
{
  double least = (range.to - range.from) / fmax (length / room, 2);
  double power = pow (10, floor (log10 (least)));
  double tick = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);

  return whole ? fmax (tick, 1) : tick;
}

static void
fit_y (LabPlot *plot)
{
  const LabChart *chart = plot->chart;
  LabRange range = { chart->y.reach, chart->y.reach };
  double length = plot->y.places.from - plot->y.places.to;

  if (chart->y.labels->len > 0)
    {
      plot->y.values = (LabRange){ chart->y.labels->len - 0.5, -0.5 };
      plot->y.tick = ceil (chart->y.labels->len * (LAB_CHART_FONT_SIZE + 2) / length);
      return;
    }
  for (guint s = 0; s < chart->series->len; s++)
    {
      const LabSeries *series = chart->series->pdata[s];

      if (!series->on_right && series->points->len > 0)
        include_visible (&range, series, plot->x.values);
    }
  range.to = MIN (chart->ceiling, range.to);
  range = settle (range);
  plot->y.tick = lab_choose_tick (range, length, Y_TICK_ROOM, chart->y.whole);
  plot->y.values =
      (LabRange){ floor (range.from / plot->y.tick) * plot->y.tick, ceil (range.to / plot->y.tick) * plot->y.tick };
}

static guint
count_ticks (const LabScale *scale, double *first)
{
  double low = fmin (scale->values.from, scale->values.to), high = fmax (scale->values.from, scale->values.to);

  *first = ceil ((low - scale->origin) / scale->tick - 1e-9);
  return (guint) CLAMP (floor ((high - scale->origin) / scale->tick + 1e-9) - *first + 1, 0, 200);
}

static char *
format_tick (const LabAxis *axis, const LabScale *scale, double value)
{
  char format[16], digits[G_ASCII_DTOSTR_BUF_SIZE];
  int decimals = (int) fmax (0, -floor (log10 (scale->tick) + 1e-9));

  if (axis != NULL && axis->labels->len > 0)
    return lab_axis_format (axis, value);
  if (axis != NULL && axis->class_width > 0)
    return gpss_localize_number (
        g_strdup (g_ascii_formatd (digits, sizeof digits, "%.10g", fabs (value) < scale->tick * 1e-9 ? 0 : value)));
  g_snprintf (format, sizeof format, "%%.%df", decimals);
  return gpss_localize_number (g_strdup (
      g_ascii_formatd (digits, sizeof digits, decimals > 7 || fabs (value) >= 1e12 ? "%.10g" : format, value + 0.0)));
}

static double
measure_ticks (const LabAxis *axis, const LabScale *scale, PangoLayout *label)
{
  double first = 0, width = 0;
  guint count = count_ticks (scale, &first);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *text = format_tick (axis, scale, scale->origin + (first + i) * scale->tick);

      width = fmax (width, lab_label_set (label, text, 0));
    }
  return fmin (width, MAX_LABEL_WIDTH);
}

static guint
count_named_series (const LabChart *chart)
{
  guint count = 0;

  for (guint s = 0; s < chart->series->len; s++)
    count += ((const LabSeries *) chart->series->pdata[s])->name != NULL;
  return count;
}

/* Returns the number of lines. With `cairo` NULL it only measures. */
static guint
flow_legend (const LabPlot *plot, PangoLayout *label, cairo_t *cairo, const LabTheme *theme)
{
  double left = 8, x = left, top = plot->with_title ? LINE_HEIGHT + 10 : 4;
  guint line = 0;

  if (count_named_series (plot->chart) < 2)
    return 0;
  for (guint s = 0; s < plot->chart->series->len; s++)
    {
      const LabSeries *series = plot->chart->series->pdata[s];
      double width = series->name != NULL ? KEY_WIDTH + 6 + lab_label_set (label, series->name, plot->width - 60) : 0;

      if (width == 0)
        continue;
      if (x > left && x + width > plot->width - 4)
        {
          x = left;
          if (++line == MAX_LEGEND_LINES)
            return line;
        }
      if (cairo != NULL)
        {
          double y = top + (line + 0.5) * LINE_HEIGHT;

          lab_marks_paint_key (series, cairo, theme, x, y, KEY_WIDTH);
          lab_color_set_source (cairo, theme->ink);
          lab_label_show (label, cairo, x + KEY_WIDTH + 6, y, 0, 0.5);
        }
      x += width + 16;
    }
  return line + 1;
}

static void
fit_x (LabPlot *plot, PangoLayout *label)
{
  const LabChart *chart = plot->chart;
  double left = measure_ticks (&chart->y, &plot->y, label) + 12 + (chart->y.title[0] != '\0' ? LINE_HEIGHT + 4 : 0);
  double right = plot->width - (chart->right_title != NULL ? 58 : 18), length = fmax (right - left, 10);
  gboolean whole = chart->x.whole || chart->x.labels->len > 0;

  plot->x.places = (LabRange){ round (left), round (left + length) };
  plot->x.tick = lab_choose_tick (plot->x.values, length, chart->x.labels->len > 0 ? 30 : X_TICK_ROOM, whole);
  if (chart->x.labels->len == 0)
    plot->x.tick =
        lab_choose_tick (plot->x.values, length, fmax (measure_ticks (&chart->x, &plot->x, label) + 22, 48), whole);
  if (chart->x.class_width > 0)
    {
      plot->x.origin = chart->x.first_limit;
      plot->x.tick =
          chart->x.class_width
          * lab_choose_tick ((LabRange){ 0, (plot->x.values.to - plot->x.values.from) / chart->x.class_width }, length,
                             fmax (measure_ticks (&chart->x, &plot->x, label) + 22, 36), TRUE);
    }
}

LabPlot
lab_plot_new (const LabChart *chart, double width, double height, const LabRange *zoom, gboolean with_title)
{
  g_autoptr (PangoLayout) label = lab_label_new ("Sans", LAB_CHART_FONT_SIZE);
  LabPlot plot = { chart, width, height, with_title };
  double top = 14 + (with_title ? LINE_HEIGHT + 6 : 0) + flow_legend (&plot, label, NULL, NULL) * LINE_HEIGHT;
  double bottom = fmax (height - 2 * LINE_HEIGHT - 10, top + 10);

  /* A few rows do not stretch to fill a tall window. */
  if (chart->y.labels->len > 0)
    bottom = fmin (bottom, top + chart->y.labels->len * 64);
  plot.x.values = zoom != NULL ? settle (*zoom) : lab_chart_get_extent (chart);
  plot.y.places = (LabRange){ round (bottom), round (top) };
  plot.right = (LabScale){ { 0, 100 }, plot.y.places, bottom - top > 150 ? 20 : 50 };
  fit_y (&plot);
  fit_x (&plot, label);
  return plot;
}

static void
stroke_rule (cairo_t *cairo, LabColor color, double x1, double y1, double x2, double y2)
{
  lab_color_set_source (cairo, color);
  cairo_move_to (cairo, floor (x1) + 0.5, floor (y1) + 0.5);
  cairo_line_to (cairo, floor (x2) + 0.5, floor (y2) + 0.5);
  cairo_stroke (cairo);
}

static gboolean
is_beyond_classes (const LabAxis *axis, double value)
{
  return axis->class_width > 0
         && (value < axis->first_limit - axis->class_width / 2 || value > axis->last_limit + axis->class_width / 2);
}

static void
paint_x_axis (const LabPlot *plot, PangoLayout *label, cairo_t *cairo, const LabTheme *theme)
{
  const LabScale *scale = &plot->x;
  double first = 0, bottom = plot->y.places.from;
  double room = lab_scale_place (scale, scale->values.from + scale->tick) - scale->places.from - 4;
  guint count = count_ticks (scale, &first);

  for (guint i = 0; i < count; i++)
    {
      double value = scale->origin + (first + i) * scale->tick;
      g_autofree char *text = format_tick (&plot->chart->x, scale, value);
      double x = lab_scale_place (scale, value), width = lab_label_set (label, text, room);

      if (is_beyond_classes (&plot->chart->x, value))
        continue;
      if (plot->chart->x.labels->len == 0)
        stroke_rule (cairo, theme->grid, x, plot->y.places.to, x, bottom);
      stroke_rule (cairo, theme->faint_ink, x, bottom, x, bottom + 4);
      lab_label_show (label, cairo, fmin (x, plot->width - width / 2 - 1), bottom + 6, 0.5, 0);
    }
  lab_color_set_source (cairo, theme->ink);
  lab_label_set (label, plot->chart->x.title, plot->width - 20);
  lab_label_show (label, cairo, (scale->places.from + scale->places.to) / 2, bottom + LINE_HEIGHT + 7, 0.5, 0);
}

static void
paint_upright_axis (const LabPlot *plot, gboolean on_right, PangoLayout *label, cairo_t *cairo, const LabTheme *theme)
{
  const LabScale *scale = on_right ? &plot->right : &plot->y;
  double first = 0, edge = on_right ? plot->x.places.to : plot->x.places.from, outward = on_right ? 1 : -1;
  guint count = count_ticks (scale, &first);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *text = format_tick (on_right ? NULL : &plot->chart->y, scale, (first + i) * scale->tick);
      double y = lab_scale_place (scale, (first + i) * scale->tick);

      if (!on_right && plot->chart->y.labels->len == 0)
        stroke_rule (cairo, theme->grid, edge, y, plot->x.places.to, y);
      stroke_rule (cairo, theme->faint_ink, edge, y, edge + 4 * outward, y);
      lab_label_set (label, text, MAX_LABEL_WIDTH + 1);
      lab_label_show (label, cairo, edge + 7 * outward, y, on_right ? 0 : 1, 0.5);
    }
  stroke_rule (cairo, theme->faint_ink, edge, scale->places.from, edge, scale->places.to);
  cairo_save (cairo);
  cairo_translate (cairo, on_right ? plot->width - 12 : 12, (scale->places.from + scale->places.to) / 2);
  cairo_rotate (cairo, -G_PI / 2);
  lab_color_set_source (cairo, theme->ink);
  lab_label_set (label, on_right ? plot->chart->right_title : plot->chart->y.title, plot->height - 20);
  lab_label_show (label, cairo, 0, 0, 0.5, 0.5);
  cairo_restore (cairo);
}

static void
paint_reset (const LabPlot *plot, guint index, PangoLayout *label, cairo_t *cairo, const LabTheme *theme)
{
  double x = lab_scale_place (&plot->x, g_array_index (plot->chart->resets, double, index));
  gboolean on_left = x + lab_label_set (label, _ ("Statistics reset"), 0) + 8 > plot->x.places.to;
  gboolean is_last = index + 1 == plot->chart->resets->len;

  stroke_rule (cairo, is_last ? theme->ink : theme->faint_ink, x, plot->y.places.from, x, plot->y.places.to);
  if (is_last)
    lab_label_show (label, cairo, x + (on_left ? -4 : 4), plot->y.places.to + 2, on_left, 0);
}

static void
paint_title (const LabPlot *plot, cairo_t *cairo, const LabTheme *theme)
{
  g_autoptr (PangoLayout) label = lab_label_new ("Sans Bold", LAB_CHART_FONT_SIZE + 1);

  lab_color_set_source (cairo, theme->ink);
  lab_label_set (label, plot->chart->title, plot->width - 16);
  lab_label_show (label, cairo, 8, 6, 0, 0);
}

void
lab_plot_paint (const LabPlot *plot, cairo_t *cairo, const LabTheme *theme)
{
  g_autoptr (PangoLayout) label = lab_label_new ("Sans", LAB_CHART_FONT_SIZE);
  const LabRange *across = &plot->x.places, *up = &plot->y.places;

  cairo_save (cairo);
  cairo_set_line_width (cairo, 1);
  if (plot->with_title)
    paint_title (plot, cairo, theme);
  flow_legend (plot, label, cairo, theme);
  paint_x_axis (plot, label, cairo, theme);
  paint_upright_axis (plot, FALSE, label, cairo, theme);
  if (plot->chart->right_title != NULL)
    paint_upright_axis (plot, TRUE, label, cairo, theme);
  stroke_rule (cairo, theme->faint_ink, across->from, up->from, across->to, up->from);

  cairo_rectangle (cairo, across->from, up->to - 5, across->to - across->from + 4, up->from - up->to + 10);
  cairo_clip (cairo);
  for (guint s = 0; s < plot->chart->series->len; s++)
    lab_marks_paint (plot, plot->chart->series->pdata[s], cairo, theme);
  for (guint i = 0; i < plot->chart->resets->len; i++)
    paint_reset (plot, i, label, cairo, theme);
  cairo_restore (cairo);
}

static void
paint_figure (const LabFigure *figure, cairo_t *cairo, const LabTheme *theme)
{
  lab_plot_paint (figure->data, cairo, theme);
}

static void
free_plot (gpointer data)
{
  lab_chart_unref ((LabChart *) ((LabPlot *) data)->chart);
  g_free (data);
}

static LabFigure *
make_figure (const LabChart *chart, double height, const LabRange *zoom, gboolean with_title)
{
  LabPlot plot =
      lab_plot_new (lab_chart_ref (chart), LAB_FIGURE_WIDTH, height + (with_title ? 24 : 0), zoom, with_title);

  return lab_figure_new (
      (LabFigure){ plot.width, plot.height, paint_figure, g_memdup2 (&plot, sizeof plot), free_plot });
}

/* The title of an upright axis, which may be NULL, must not be cut short. */
static gboolean
fits_lower_figure (const char *title)
{
  g_autoptr (PangoLayout) label = lab_label_new ("Sans", LAB_CHART_FONT_SIZE);

  return title == NULL || lab_label_set (label, title, 0) <= LOWER_FIGURE_HEIGHT - 2 * LINE_HEIGHT;
}

LabFigure *
lab_chart_to_figure (const LabChart *chart, const LabRange *zoom, gboolean with_title)
{
  const guint rows = chart->y.labels->len;
  LabFigure *figure =
      make_figure (chart, rows > 0 ? fmin (84 + rows * (rows > 8 ? 20 : 32), 800) : 280, zoom, with_title);

  /* A scale can be shortened with no loss to the type, and rows cannot. */
  if (rows == 0 && fits_lower_figure (chart->y.title) && fits_lower_figure (chart->right_title))
    figure->lower = make_figure (chart, LOWER_FIGURE_HEIGHT, zoom, with_title);
  return figure;
}
