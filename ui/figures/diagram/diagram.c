/* Measures the grid, and answers what is where. */
#include "ui/figures/diagram/layout.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 10
#define ROW_GAP 22
#define EMPTY_ROW_HEIGHT 72
#define NEW_COLUMN_WIDTH 300
/* A column that is only a gap between segments placed by hand. */
#define EMPTY_COLUMN_WIDTH 0

static void
gather_sizes (LabDiagram *diagram)
{
  for (const LabShape *shape = diagram->shapes + 1; shape <= diagram->shapes + diagram->block_count; shape++)
    {
      LabColumn *column = &diagram->columns[shape->block.column];
      LabRow *row = &diagram->rows[shape->block.row];

      column->left = MAX (column->left, shape->left);
      column->right = MAX (column->right, shape->right);
      column->comment_width = MAX (column->comment_width, shape->comment_width);
      row->above = MAX (row->above, -shape->block.box.y);
      row->below = MAX (row->below, shape->block.box.y + shape->block.box.height);
      row->under = MAX (row->under, shape->under);
    }
}

static void
add_captions (LabDiagram *diagram, LabLettering *lettering)
{
  guint count;
  const GpssSegment *segments = gpss_flow_get_segments (diagram->flow, &count);

  diagram->captions = g_new0 (const char *, count);
  for (guint index = 0; index < count; index++)
    {
      LabDiagramSegment *segment = &diagram->segments[index];
      LabColumn *column = &diagram->columns[segment->column];
      const gboolean written = segments[index].caption != NULL && !(diagram->flags & LAB_DIAGRAM_NO_COMMENTS);
      g_autofree char *numbered = written ? NULL : g_strdup_printf (_ ("Segment %u"), index + 1);

      diagram->captions[index] = lab_diagram_keep_text (diagram, written ? segments[index].caption : numbered);
      segment->caption.width = lab_lettering_measure (lettering, LAB_FACE_CAPTION, diagram->captions[index]);
      /* It steps aside for an arrow that comes down into the first block. */
      segment->caption.x = diagram->shapes[segments[index].first].jumps_in > 0
                               ? MARGIN
                               : -MIN (segment->caption.width / 2, column->left);
      column->right = MAX (column->right, segment->caption.x + segment->caption.width);
      diagram->rows[segment->row].has_caption = TRUE;
    }
}

/* Lines fall on whole pixels, so that they are sharp at 100%. */
static void
measure_columns (LabDiagram *diagram)
{
  for (LabColumn *column = diagram->columns; column < diagram->columns + diagram->column_count; column++)
    {
      column->axis = ceil (column->start + MARGIN + column->left);
      column->lanes_start = ceil (column->axis + column->right + MARGIN);
      column->comments_start = column->lanes_start + column->lane_count * LAB_WIRE_SPACING;
      column[1].start = column->right > 0 ? ceil (column->comments_start + column->comment_width + MARGIN)
                                          : column->start + EMPTY_COLUMN_WIDTH;
    }
}

static void
measure_rows (LabDiagram *diagram)
{
  for (LabRow *row = diagram->rows; row < diagram->rows + diagram->row_count; row++)
    {
      const double gap = row == diagram->rows && row->track_count == 0 ? MARGIN : ROW_GAP - 6;

      row->axis =
          row->start + row->track_count * LAB_WIRE_SPACING + gap + row->has_caption * LAB_CAPTION_HEIGHT + row->above;
      row[1].start = row->above > 0 ? row->axis + row->below + row->under + 6 : row->start + EMPTY_ROW_HEIGHT;
    }
  diagram->rows[diagram->row_count].start += 2 * MARGIN;
}

static void
move_rect (LabRect *rect, LabPoint by)
{
  rect->x += by.x;
  rect->y += by.y;
}

static void
move_blocks (LabDiagram *diagram)
{
  for (guint number = 1; number <= diagram->block_count; number++)
    {
      LabDiagramBlock *block = &diagram->shapes[number].block;

      block->centre = lab_diagram_get_cell_centre (diagram, block->column, block->row);
      block->side = (LabPoint){ block->side.x + block->centre.x, block->side.y + block->centre.y };
      move_rect (&block->body, block->centre);
      move_rect (&block->box, block->centre);
      move_rect (&block->waiting, block->centre);
      move_rect (&block->note, block->centre);
    }
}

static void
bound_segments (LabDiagram *diagram)
{
  guint count;
  const GpssSegment *segments = gpss_flow_get_segments (diagram->flow, &count);

  for (guint index = 0; index < count; index++)
    {
      LabDiagramSegment *segment = &diagram->segments[index];
      const LabRow *row = &diagram->rows[segment->row];

      segment->caption =
          (LabRect){ segment->caption.x + diagram->columns[segment->column].axis,
                     row->axis - row->above - LAB_CAPTION_HEIGHT, segment->caption.width, LAB_CAPTION_HEIGHT - 4 };
      segment->bounds = segment->caption;
      for (guint block = segments[index].first; block <= segments[index].last; block++)
        segment->bounds = lab_rect_union (segment->bounds, diagram->shapes[block].block.box);
    }
}

static int
compare_cells (gconstpointer first, gconstpointer second, gpointer shapes)
{
  const LabDiagramBlock *left = &((const LabShape *) shapes)[*(const guint *) first].block;
  const LabDiagramBlock *right = &((const LabShape *) shapes)[*(const guint *) second].block;

  return left->column != right->column ? (int) left->column - (int) right->column : (int) left->row - (int) right->row;
}

static void
index_cells (LabDiagram *diagram)
{
  diagram->cells = g_new (guint, diagram->block_count + 1);
  for (guint block = 1; block <= diagram->block_count; block++)
    {
      diagram->cells[block - 1] = block;
      diagram->columns[diagram->shapes[block].block.column + 1].first_cell++;
    }
  g_qsort_with_data (diagram->cells, (int) diagram->block_count, sizeof (guint), compare_cells, diagram->shapes);
  for (guint column = 1; column <= diagram->column_count; column++)
    diagram->columns[column].first_cell += diagram->columns[column - 1].first_cell;
}

LabDiagram *
lab_diagram_new (const GpssFlow *flow, LabDiagramFlags flags)
{
  LabDiagram *diagram = g_atomic_rc_box_new0 (LabDiagram);
  const guint count = gpss_model_count_blocks (gpss_flow_get_model (flow));
  g_autoptr (LabLettering) lettering = lab_lettering_new ();

  *diagram = (LabDiagram){ gpss_flow_ref (flow),
                           flags,
                           count,
                           .shapes = g_new0 (LabShape, count + 2),
                           .arrows = g_array_sized_new (FALSE, FALSE, sizeof (LabArrow), count + 1),
                           .routes = g_array_sized_new (FALSE, FALSE, sizeof (LabRoute), count + 1),
                           .jumps = g_array_new (FALSE, FALSE, sizeof (guint)),
                           .words = g_array_sized_new (FALSE, FALSE, sizeof (LabWords), 4 * count),
                           .texts = g_string_chunk_new (4096) };
  lab_diagram_fill_grid (diagram);
  diagram->columns = g_new0 (LabColumn, diagram->column_count + 1);
  diagram->rows = g_new0 (LabRow, diagram->row_count + 1);
  lab_diagram_choose_routes (diagram);
  for (guint block = 1; block <= count; block++)
    lab_diagram_shape_block (diagram, block, lettering);
  gather_sizes (diagram);
  add_captions (diagram, lettering);
  measure_columns (diagram);
  measure_rows (diagram);
  move_blocks (diagram);
  bound_segments (diagram);
  index_cells (diagram);
  lab_diagram_trace_routes (diagram);
  return diagram;
}

LabDiagram *
lab_diagram_ref (const LabDiagram *diagram)
{
  return g_atomic_rc_box_acquire ((LabDiagram *) diagram);
}

static void
clear_diagram (gpointer data)
{
  LabDiagram *diagram = data;

  gpss_flow_unref (diagram->flow);
  g_free (diagram->shapes);
  g_free (diagram->segments);
  g_free (diagram->captions);
  g_free (diagram->columns);
  g_free (diagram->rows);
  g_free (diagram->cells);
  g_array_unref (diagram->arrows);
  g_array_unref (diagram->routes);
  g_array_unref (diagram->jumps);
  g_array_unref (diagram->words);
  g_string_chunk_free (diagram->texts);
}

void
lab_diagram_unref (LabDiagram *diagram)
{
  g_atomic_rc_box_release_full (diagram, clear_diagram);
}

const GpssFlow *
lab_diagram_get_flow (const LabDiagram *diagram)
{
  return diagram->flow;
}

LabRect
lab_diagram_get_bounds (const LabDiagram *diagram)
{
  return (LabRect){ 0, 0, diagram->columns[diagram->column_count].start, diagram->rows[diagram->row_count].start };
}

const LabDiagramBlock *
lab_diagram_get_block (const LabDiagram *diagram, guint block)
{
  g_return_val_if_fail (block >= 1 && block <= diagram->block_count, &diagram->shapes[0].block);
  return &diagram->shapes[block].block;
}

const LabArrow *
lab_diagram_get_arrows (const LabDiagram *diagram, guint block, guint *count)
{
  *count = diagram->shapes[block + 1].first_arrow - diagram->shapes[block].first_arrow;
  return &g_array_index (diagram->arrows, LabArrow, diagram->shapes[block].first_arrow);
}

const LabArrow *
lab_diagram_find_arrow (const LabDiagram *diagram, guint from, guint to)
{
  guint count = 0;
  const LabArrow *arrows = from <= diagram->block_count ? lab_diagram_get_arrows (diagram, from, &count) : NULL;

  for (guint index = 0; index < count; index++)
    if (arrows[index].to == to)
      return &arrows[index];
  return NULL;
}

const LabDiagramSegment *
lab_diagram_get_segments (const LabDiagram *diagram, guint *count)
{
  *count = diagram->segment_count;
  return diagram->segments;
}

/* The last of the rows or columns that starts at or before `place`; `count` if it lies beyond them all. Both
 * structures begin with their start. */
static guint
find_band (gconstpointer bands, gsize size, guint count, double place)
{
  guint low = 0, high = count + 1;

  while (low + 1 < high)
    if (G_STRUCT_MEMBER (double, bands, (low + high) / 2 * size) <= place)
      low = (low + high) / 2;
    else
      high = (low + high) / 2;
  return low;
}

void
lab_diagram_find_cell (const LabDiagram *diagram, LabPoint point, guint *column, guint *row)
{
  const double beyond = point.y - diagram->rows[diagram->row_count].start;

  *column = find_band (diagram->columns, sizeof (LabColumn), diagram->column_count, point.x);
  *row = find_band (diagram->rows, sizeof (LabRow), diagram->row_count, point.y)
         + (guint) CLAMP (beyond / EMPTY_ROW_HEIGHT, 0, G_MAXUINT16);
}

LabPoint
lab_diagram_get_cell_centre (const LabDiagram *diagram, guint column, guint row)
{
  const LabRect bounds = lab_diagram_get_bounds (diagram);

  return (LabPoint){
    column < diagram->column_count ? diagram->columns[column].axis : bounds.width + NEW_COLUMN_WIDTH / 2.0,
    row < diagram->row_count ? diagram->rows[row].axis
                             : bounds.height + (row - diagram->row_count + 0.5) * EMPTY_ROW_HEIGHT,
  };
}

/* The column's first cell in that row or below it. */
static guint
find_cell_from (const LabDiagram *diagram, guint column, guint row)
{
  guint low = diagram->columns[column].first_cell, high = diagram->columns[column + 1].first_cell;

  while (low < high)
    if (diagram->shapes[diagram->cells[(low + high) / 2]].block.row < row)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

GArray *
lab_diagram_list_blocks (const LabDiagram *diagram, LabRect area)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (guint));
  guint left, top, right, bottom;

  lab_diagram_find_cell (diagram, (LabPoint){ area.x, area.y }, &left, &top);
  lab_diagram_find_cell (diagram, (LabPoint){ area.x + area.width, area.y + area.height }, &right, &bottom);
  for (guint column = left; column <= right && column < diagram->column_count; column++)
    {
      const guint first = find_cell_from (diagram, column, MAX (top, 1) - 1);

      g_array_append_vals (blocks, diagram->cells + first, find_cell_from (diagram, column, bottom + 1) - first);
    }
  return blocks;
}

guint
lab_diagram_find_nearest (const LabDiagram *diagram, LabPoint point)
{
  guint column, row, nearest = 0;
  double least = INFINITY;

  lab_diagram_find_cell (diagram, point, &column, &row);
  if (column == diagram->column_count)
    return 0;

  const guint first = diagram->columns[column].first_cell, after = find_cell_from (diagram, column, row);
  for (guint cell = MAX (after, first + 1) - 1; cell < MIN (after + 2, diagram->columns[column + 1].first_cell); cell++)
    if (fabs (diagram->shapes[diagram->cells[cell]].block.centre.y - point.y) < least)
      {
        nearest = diagram->cells[cell];
        least = fabs (diagram->shapes[nearest].block.centre.y - point.y);
      }
  return nearest;
}

guint
lab_diagram_find_block (const LabDiagram *diagram, LabPoint point)
{
  const guint block = lab_diagram_find_nearest (diagram, point);

  return block != 0 && lab_rect_contains (diagram->shapes[block].block.box, point) ? block : 0;
}
