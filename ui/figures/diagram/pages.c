/* A diagram on several pages, with connectors where its arrows cross their edges. */
#include "ui/figures/diagram/layout.h"

#include <math.h>

#define CONNECTOR_RADIUS 11

static guint
end_of_strip (const LabDiagram *diagram, guint first, double width)
{
  guint end = first + 1;

  while (end < diagram->column_count && diagram->columns[end + 1].start - diagram->columns[first].start <= width)
    end++;
  return end;
}

/* The first row from `row` on in which one of the columns has a block, and the one after the last up to `end`. */
static void
trim_rows (const LabDiagram *diagram, const GArray *blocks, guint *row, guint *end)
{
  guint first = *end, last = *row;

  for (guint index = 0; index < blocks->len; index++)
    {
      const guint used = diagram->shapes[g_array_index (blocks, guint, index)].block.row;

      if (used >= *row && used < *end)
        {
          first = MIN (first, used);
          last = MAX (last, used + 1);
        }
    }
  *row = first;
  *end = last;
}

static void
split_strip (const LabDiagram *diagram, guint first, guint after, double height, GArray *areas)
{
  const double left = diagram->columns[first].start, width = diagram->columns[after].start - left;

  for (guint next = 0; width > 0 && next < diagram->row_count;)
    {
      guint row = next++;

      while (next < diagram->row_count && diagram->rows[next + 1].start - diagram->rows[row].start <= height)
        next++;

      guint end = next;
      const double top = diagram->rows[row].start;
      g_autoptr (GArray) blocks =
          lab_diagram_list_blocks (diagram, (LabRect){ left + 1, top, width - 2, diagram->rows[end].start - top });
      trim_rows (diagram, blocks, &row, &end);
      if (row < end)
        g_array_append_vals (
            areas,
            &(LabRect){ left, diagram->rows[row].start, width, diagram->rows[end].start - diagram->rows[row].start },
            1);
    }
}

GArray *
lab_diagram_split (const LabDiagram *diagram, double width, double height)
{
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (LabRect));

  for (guint first = 0, after; first < diagram->column_count; first = after)
    {
      after = end_of_strip (diagram, first, width - 2 * LAB_DIAGRAM_PAGE_MARGIN);
      split_strip (diagram, first, after, height - 2 * LAB_DIAGRAM_PAGE_MARGIN, areas);
    }
  return areas;
}

typedef struct
{
  cairo_t *cairo;
  const LabTheme *theme;
  LabLettering *lettering;
  LabRect area;
} Page;

/* Neighbouring wires end at two distances in turn, so that their circles keep apart. */
static void
paint_connector (const Page *page, LabPoint edge, LabPoint outwards, guint number)
{
  const gboolean far = (gint64) floor ((outwards.x != 0 ? edge.y : edge.x) / LAB_WIRE_SPACING) % 2 != 0;
  const double distance = CONNECTOR_RADIUS + 2 + far * 2 * CONNECTOR_RADIUS;
  const LabPoint centre = { edge.x + outwards.x * distance, edge.y + outwards.y * distance };
  g_autofree char *text = g_strdup_printf ("%u", number);

  lab_color_set_source (page->cairo, page->theme->faint_ink);
  cairo_move_to (page->cairo, edge.x, edge.y);
  cairo_line_to (page->cairo, centre.x, centre.y);
  cairo_stroke (page->cairo);
  cairo_arc (page->cairo, centre.x, centre.y, CONNECTOR_RADIUS, 0, 2 * G_PI);
  cairo_stroke_preserve (page->cairo);
  lab_color_set_source (page->cairo, page->theme->paper);
  cairo_fill (page->cairo);
  lab_color_set_source (page->cairo, page->theme->ink);
  lab_lettering_draw (page->lettering, page->cairo, LAB_FACE_SMALL, text, centre);
}

static void
connect_segment (const Page *page, const LabPoint *ends, guint number)
{
  const LabRect area = page->area;

  if (!lab_rect_overlaps (lab_rect_between (ends[0], ends[1]), area))
    return;
  for (const LabPoint *end = ends; end < ends + 2; end++)
    {
      const LabPoint edge = { CLAMP (end->x, area.x, area.x + area.width),
                              CLAMP (end->y, area.y, area.y + area.height) };

      if (!lab_rect_contains (area, *end))
        paint_connector (page, edge,
                         (LabPoint){ (end->x > edge.x) - (end->x < edge.x), (end->y > edge.y) - (end->y < edge.y) },
                         number);
    }
}

static void
connect_arrow (const Page *page, const LabDiagram *diagram, guint index)
{
  const LabArrow *arrow = &g_array_index (diagram->arrows, LabArrow, index);

  for (guint point = 0; arrow->to != 0 && point + 1 < arrow->point_count; point++)
    connect_segment (page, &arrow->points[point], g_array_index (diagram->routes, LabRoute, index).net / 2);
}

void
lab_diagram_paint_page (const LabDiagram *diagram, LabRect area, cairo_t *cairo, const LabTheme *theme)
{
  g_autoptr (LabLettering) lettering = lab_lettering_new ();
  const Page page = { cairo, theme, lettering, area };

  cairo_save (cairo);
  cairo_translate (cairo, LAB_DIAGRAM_PAGE_MARGIN - area.x, LAB_DIAGRAM_PAGE_MARGIN - area.y);
  cairo_set_line_width (cairo, 1.5);
  cairo_new_path (cairo);
  for (guint index = 0; index < diagram->arrows->len; index++)
    connect_arrow (&page, diagram, index);
  cairo_rectangle (cairo, area.x, area.y, area.width, area.height);
  cairo_clip (cairo);
  lab_diagram_paint (diagram, cairo, theme);
  cairo_restore (cairo);
}
