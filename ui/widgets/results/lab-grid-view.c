/* Shows a grid's rows in a column view, and sorts them. */
#include "config.h"

#include "ui/widgets/results/lab-grid-view.h"

#include "ui/widgets/output/lab-export.h"
#include "ui/widgets/toolkit/lab-helpers.h"
#include "ui/widgets/toolkit/lab-item-list.h"

#include <glib/gi18n.h>

#define MAX_COLUMNS 24
#define LONG_TITLE 11
/* So few are shown whole. More always have a scroll bar, since one that comes and goes is given no room of its own. */
#define FEW_ROWS 14
/* GTK makes widgets for 200 rows, however few are in sight. They are let in over several frames, a viewful first, and
 * let out likewise. */
#define ROWS_WITH_WIDGETS 210
#define ROWS_IN_SIGHT 20
#define CELLS_IN_A_FRAME 240
#define CELLS_OUT_IN_A_FRAME 800

typedef struct
{
  LabGridView *view;
  guint index;
} Column;

struct _LabGridView
{
  AdwBin parent_instance;
  GtkLabel *title, *note, *legend;
  GtkWidget *explain;
  GtkColumnView *table;
  LabItemList *rows; /* each row's place in the grid */
  GListModel *sorted;
  GtkSliceListModel *admitted; /* the first of those, which the table has */
  guint admitting;             /* the tick callback that adds to them */
  Column columns[MAX_COLUMNS];
  GHashTable *cells; /* the Column of each GtkListItem that is bound */
  GpssGrid *grid;
  GpssGrid *coming; /* in its place, once its rows have been let out */
  guint dismissing; /* the tick callback that does that */
};

G_DEFINE_FINAL_TYPE (LabGridView, lab_grid_view, ADW_TYPE_BIN)

static guint
row_of (gconstpointer item)
{
  return GPOINTER_TO_UINT (lab_item_get_data (item));
}

static gboolean
has_cell (LabGridView *self, guint row, guint column)
{
  return self->grid != NULL && row < gpss_grid_count_rows (self->grid) && column < self->grid->columns->len;
}

static void
fill_cell (gpointer key, gpointer value, gpointer view)
{
  LabGridView *self = view;
  GtkListItem *item = key;
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  guint row = row_of (gtk_list_item_get_item (item)), column = ((const Column *) value)->index;
  g_autofree char *text = has_cell (self, row, column) ? gpss_grid_format_cell (self->grid, row, column) : NULL;
  gboolean is_long = text != NULL && g_utf8_strlen (text, -1) > 24;

  if (text == NULL)
    return;
  gtk_label_set_label (label, text);
  gtk_label_set_xalign (label, gpss_grid_get_column (self->grid, column)->has_numbers ? 1 : 0);
  gtk_label_set_ellipsize (label, is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars (label, is_long ? 22 : -1);
}

static gboolean
query_tooltip (GtkLabel *label, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip, const Column *column)
{
  LabGridView *self = column->view;
  const char *text = has_cell (self, 0, column->index) ? gpss_grid_get_column (self->grid, column->index)->help : NULL;

  if (pango_layout_is_ellipsized (gtk_label_get_layout (label)))
    text = gtk_label_get_text (label);
  lab_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
set_up_cell (Column *column, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "has-tooltip", TRUE, "max-width-chars", 70, NULL);

  g_signal_connect (label, "query-tooltip", G_CALLBACK (query_tooltip), column);
  gtk_list_item_set_child (item, label);
}

static void
bind_cell (Column *column, GtkListItem *item)
{
  g_hash_table_insert (column->view->cells, g_object_ref (item), column);
  fill_cell (item, column, column->view);
}

static void
unbind_cell (LabGridView *self, GtkListItem *item)
{
  g_hash_table_remove (self->cells, item);
}

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer data)
{
  const Column *key = data;

  if (!has_cell (key->view, MAX (row_of (first), row_of (second)), key->index))
    return 0;
  return gpss_cells_compare (gpss_grid_get_cell (key->view->grid, row_of (first), key->index),
                             gpss_grid_get_cell (key->view->grid, row_of (second), key->index));
}

/* A header cannot wrap, so a long title is broken at the blank nearest to its middle. */
static char *
break_title (const char *title)
{
  char *broken = g_strdup (title != NULL ? title : ""), *best = NULL;
  const char *middle = broken + strlen (broken) / 2;

  for (char *at = strchr (broken, ' '); at != NULL; at = strchr (at + 1, ' '))
    if (best == NULL || ABS (at - middle) < ABS (best - middle))
      best = at;
  if (best != NULL && g_utf8_strlen (broken, -1) >= LONG_TITLE
      && MIN (g_utf8_strlen (broken, best - broken), g_utf8_strlen (best + 1, -1)) > 3)
    *best = '\n';
  return broken;
}

static void
add_column (LabGridView *self, guint index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autofree char *title = break_title (gpss_grid_get_column (self->grid, index)->title);
  g_autoptr (GtkColumnViewColumn) column = NULL;
  Column *own = &self->columns[index];
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (compare_rows, own, NULL));

  *own = (Column){ self, index };
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_cell), own);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cell), own);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cell), self, G_CONNECT_SWAPPED);
  column = gtk_column_view_column_new (title, factory);
  gtk_column_view_column_set_sorter (column, sorter);
  gtk_column_view_column_set_expand (column, TRUE);
  gtk_column_view_append_column (self->table, column);
}

/* TRUE for the first view of a window that asks in each frame. A page may have a dozen. */
static gboolean
claim_frame (GdkFrameClock *clock)
{
  gpointer frame = GSIZE_TO_POINTER (gdk_frame_clock_get_frame_counter (clock));
  const gboolean is_free = g_object_get_data (G_OBJECT (clock), "lab-admitted-in") != frame;

  g_object_set_data (G_OBJECT (clock), "lab-admitted-in", frame);
  return is_free;
}

static gboolean
admit_rows (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabGridView *self = LAB_GRID_VIEW (widget);
  const guint size = gtk_slice_list_model_get_size (self->admitted);

  if (size < MIN (g_list_model_get_n_items (self->sorted), ROWS_WITH_WIDGETS))
    {
      if (claim_frame (clock))
        gtk_slice_list_model_set_size (self->admitted,
                                       size + CELLS_IN_A_FRAME / CLAMP (self->grid->columns->len, 1, MAX_COLUMNS));
      return G_SOURCE_CONTINUE;
    }
  gtk_slice_list_model_set_size (self->admitted, MAX (size, g_list_model_get_n_items (self->sorted)));
  self->admitting = 0;
  return G_SOURCE_REMOVE;
}

static void
set_row_count (LabGridView *self, guint count)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_sized_new (count);

  for (guint row = 0; row < count; row++)
    g_ptr_array_add (rows, GUINT_TO_POINTER (row));
  lab_item_list_set (self->rows, rows);
  if (count <= gtk_slice_list_model_get_size (self->admitted))
    gtk_slice_list_model_set_size (self->admitted, MAX (count, ROWS_IN_SIGHT));
  else if (self->admitting == 0)
    self->admitting = gtk_widget_add_tick_callback (GTK_WIDGET (self), admit_rows, NULL, NULL);
}

static void
explain_columns (LabGridView *self)
{
  g_autoptr (GString) legend = g_string_new (NULL);

  for (guint i = 0; self->grid != NULL && i < self->grid->columns->len; i++)
    {
      const GpssColumn *column = gpss_grid_get_column (self->grid, i);
      g_autofree char *line =
          column->help != NULL ? g_markup_printf_escaped ("<b>%s</b>  %s", column->title, column->help) : NULL;

      if (line != NULL)
        g_string_append_printf (legend, "%s%s", legend->len > 0 ? "\n" : "", line);
    }
  gtk_label_set_markup (self->legend, legend->str);
  gtk_widget_set_visible (self->explain, legend->len > 0);
}

static void
rebuild_columns (LabGridView *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->table);

  set_row_count (self, 0);
  gtk_column_view_sort_by_column (self->table, NULL, GTK_SORT_ASCENDING);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->table, column);
    }
  for (guint i = 0; self->grid != NULL && i < MIN (self->grid->columns->len, MAX_COLUMNS); i++)
    add_column (self, i);
  explain_columns (self);
}

/* GTK has no call to set a title flush right over its figures. */
static void
align_titles (LabGridView *self)
{
  GtkWidget *title = gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (self->table)));

  for (guint i = 0; title != NULL && has_cell (self, 0, i); i++, title = gtk_widget_get_next_sibling (title))
    {
      const GpssColumn *column = gpss_grid_get_column (self->grid, i);
      GtkWidget *box = gtk_widget_get_first_child (title);
      GtkWidget *label = box != NULL ? gtk_widget_get_first_child (box) : NULL;

      lab_set_tooltip (title, column->help);
      if (!GTK_IS_LABEL (label))
        continue;
      /* That also puts the room for the sorting arrow on the far side. */
      gtk_widget_set_direction (box, column->has_numbers ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR);
      gtk_widget_set_halign (box, GTK_ALIGN_START);
      gtk_label_set_justify (GTK_LABEL (label), column->has_numbers ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
    }
}

static gboolean
have_same_columns (const GpssGrid *first, const GpssGrid *second)
{
  if (first == NULL || second == NULL || first->columns->len != second->columns->len)
    return FALSE;
  for (guint i = 0; i < first->columns->len; i++)
    if (g_strcmp0 (gpss_grid_get_column (first, i)->title, gpss_grid_get_column (second, i)->title) != 0)
      return FALSE;
  return TRUE;
}

static void
show_words (LabGridView *self)
{
  const char *title = self->grid != NULL && self->grid->title != NULL ? self->grid->title : "";
  const char *note = self->grid != NULL ? self->grid->note : NULL;

  if (self->grid != NULL && self->grid->columns->len > MAX_COLUMNS)
    note = _ ("Only the first columns are shown here. Copy or save the table to have them all.");
  gtk_label_set_label (self->title, title);
  lab_set_accessible_name (self->table, title);
  lab_set_remark (self->note, note);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->table)),
                          note == NULL || gpss_grid_count_rows (self->grid) > 0);
}

static guint
count_rows (const GpssGrid *grid)
{
  return grid != NULL ? gpss_grid_count_rows (grid) : 0;
}

static void
show_coming (LabGridView *self)
{
  g_autoptr (GpssGrid) old = self->grid;

  self->grid = g_steal_pointer (&self->coming);
  if (!have_same_columns (old, self->grid))
    rebuild_columns (self);
  set_row_count (self, count_rows (self->grid));
  if (gtk_sorter_get_order (gtk_column_view_get_sorter (self->table)) != GTK_SORTER_ORDER_NONE)
    gtk_sorter_changed (gtk_column_view_get_sorter (self->table), GTK_SORTER_CHANGE_DIFFERENT);
  g_hash_table_foreach (self->cells, fill_cell, self);
  gtk_scrolled_window_set_policy (GTK_SCROLLED_WINDOW (gtk_widget_get_parent (GTK_WIDGET (self->table))),
                                  GTK_POLICY_AUTOMATIC,
                                  has_cell (self, FEW_ROWS, 0) ? GTK_POLICY_ALWAYS : GTK_POLICY_EXTERNAL);
  align_titles (self);
  show_words (self);
}

/* Lets out a frame's worth of the rows that the coming grid has no use for, or shows that grid if no more are left. */
static gboolean
dismiss_rows (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabGridView *self = LAB_GRID_VIEW (widget);
  const guint rows = MIN (g_list_model_get_n_items (G_LIST_MODEL (self->admitted)), ROWS_WITH_WIDGETS);
  const guint kept = have_same_columns (self->grid, self->coming) ? count_rows (self->coming) : 0;
  const guint step =
      CELLS_OUT_IN_A_FRAME / MAX (g_list_model_get_n_items (gtk_column_view_get_columns (self->table)), 1);

  if (rows <= kept + step || !gtk_widget_get_realized (widget))
    {
      self->dismissing = 0;
      show_coming (self);
      return G_SOURCE_REMOVE;
    }
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->table)), 0);
  gtk_slice_list_model_set_size (self->admitted, rows - step);
  return G_SOURCE_CONTINUE;
}

static void
remove_tick_callback (LabGridView *self, guint *id)
{
  if (*id != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), *id);
  *id = 0;
}

void
lab_grid_view_set_grid (LabGridView *self, const GpssGrid *grid)
{
  g_return_if_fail (LAB_IS_GRID_VIEW (self));

  GpssGrid *abridged = grid != NULL ? gpss_grid_abridge (grid) : NULL;

  g_clear_pointer (&self->coming, gpss_grid_unref);
  self->coming = abridged;
  remove_tick_callback (self, &self->admitting);
  remove_tick_callback (self, &self->dismissing);
  if (dismiss_rows (GTK_WIDGET (self), NULL, NULL) == G_SOURCE_CONTINUE)
    self->dismissing = gtk_widget_add_tick_callback (GTK_WIDGET (self), dismiss_rows, NULL, NULL);
}

const GpssGrid *
lab_grid_view_get_grid (LabGridView *self)
{
  return self->dismissing != 0 ? self->coming : self->grid;
}

/* The table in the order in which it is shown. */
static LabPaper *
dup_paper (LabGridView *self)
{
  GListModel *rows = self->sorted;
  g_autoptr (GpssGrid) sorted = gpss_grid_new (self->grid->key, self->grid->title);

  for (guint i = 0; i < self->grid->columns->len; i++)
    gpss_grid_add_column_like (sorted, gpss_grid_get_column (self->grid, i));
  for (guint place = 0; place < g_list_model_get_n_items (rows); place++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (rows, place);

      for (guint i = 0; i < self->grid->columns->len; i++)
        gpss_grid_add_datum (sorted, gpss_grid_get_cell (self->grid, row_of (item), i));
    }
  gpss_grid_set_note (sorted, self->grid->note);
  return lab_paper_new_for_grid (sorted);
}

static void
export_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LabGridView *self = LAB_GRID_VIEW (widget);
  g_autoptr (LabPaper) paper = self->grid != NULL ? dup_paper (self) : NULL;

  if (paper != NULL && g_str_equal (action, "table.copy"))
    lab_export_copy (widget, paper);
  else if (paper != NULL)
    lab_export_ask (widget, paper, gtk_label_get_text (self->title));
}

static gboolean
is_sorted_so (LabGridView *self, const char *key, gboolean descending)
{
  GListModel *rows = self->sorted;

  for (guint place = 1; place < g_list_model_get_n_items (rows); place++)
    {
      g_autoptr (GObject) upper = g_list_model_get_item (rows, place - 1), lower = g_list_model_get_item (rows, place);
      const int order = key != NULL ? gpss_cells_compare (gpss_grid_get (self->grid, row_of (upper), key),
                                                          gpss_grid_get (self->grid, row_of (lower), key))
                                    : (int) row_of (upper) - (int) row_of (lower);

      if (descending ? order < 0 : order > 0)
        return FALSE;
    }
  return TRUE;
}

/* GTK 4.8 does not tell which column it sorts by, so this takes the first that gives the same order. */
static json_t *
describe_order (LabGridView *self)
{
  for (guint i = 0; i < 2 * self->grid->columns->len && (i > 0 || !is_sorted_so (self, NULL, FALSE)); i++)
    if (is_sorted_so (self, gpss_grid_get_column (self->grid, i / 2)->key, i % 2))
      return json_pack ("{s[sb]}", "order", gpss_grid_get_column (self->grid, i / 2)->key, i % 2);
  return NULL;
}

static void
add_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LabGridView *self = LAB_GRID_VIEW (widget);
  g_autoptr (LabPaper) paper = self->grid != NULL ? dup_paper (self) : NULL;

  if (paper != NULL)
    lab_export_add (widget, paper, describe_order (self));
}

static void
on_activate (LabGridView *self, guint place)
{
  g_autoptr (GObject) item = g_list_model_get_item (self->sorted, place);

  g_signal_emit_by_name (self, "row-activated", row_of (item));
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window leaves out of its height a scroll bar that it may turn out to need. */
static int
measure_scroll_bar (LabGridView *self, int width)
{
  GtkWidget *scroller = gtk_widget_get_parent (GTK_WIDGET (self->table));
  int wanted, height;

  gtk_widget_measure (GTK_WIDGET (self->table), GTK_ORIENTATION_HORIZONTAL, -1, &wanted, NULL, NULL, NULL);
  gtk_widget_measure (gtk_scrolled_window_get_hscrollbar (GTK_SCROLLED_WINDOW (scroller)), GTK_ORIENTATION_VERTICAL, -1,
                      &height, NULL, NULL, NULL);
  return width >= 0 && wanted > width ? height : 0;
}

/* In a page that scrolls, a table that could shrink would be squeezed to one row. */
static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural, int *minimum_baseline,
         int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation,
                      orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural += measure_scroll_bar (LAB_GRID_VIEW (widget), for_size);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (widget)), width, height, baseline, NULL);
}

static void
lab_grid_view_finalize (GObject *object)
{
  LabGridView *self = LAB_GRID_VIEW (object);

  g_clear_pointer (&self->grid, gpss_grid_unref);
  g_clear_pointer (&self->coming, gpss_grid_unref);
  g_hash_table_unref (self->cells);
  G_OBJECT_CLASS (lab_grid_view_parent_class)->finalize (object);
}

static void
lab_grid_view_class_init (LabGridViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lab_grid_view_finalize;
  g_signal_new ("row-activated", LAB_TYPE_GRID_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-grid-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LabGridView, title);
  gtk_widget_class_bind_template_child (widget_class, LabGridView, note);
  gtk_widget_class_bind_template_child (widget_class, LabGridView, legend);
  gtk_widget_class_bind_template_child (widget_class, LabGridView, explain);
  gtk_widget_class_bind_template_child (widget_class, LabGridView, table);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_install_action (widget_class, "table.copy", NULL, export_table);
  gtk_widget_class_install_action (widget_class, "table.save", NULL, export_table);
  gtk_widget_class_install_action (widget_class, "table.add", NULL, add_table);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "table.add", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_x, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "table.save", NULL);
}

static void
lab_grid_view_init (LabGridView *self)
{
  g_autoptr (GtkNoSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self), gtk_custom_layout_new (get_request_mode, measure, allocate));
  self->cells = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  self->rows = lab_item_list_new (NULL, NULL);
  self->sorted = G_LIST_MODEL (
      gtk_sort_list_model_new (G_LIST_MODEL (self->rows), g_object_ref (gtk_column_view_get_sorter (self->table))));
  self->admitted = gtk_slice_list_model_new (self->sorted, 0, ROWS_IN_SIGHT);
  selection = gtk_no_selection_new (G_LIST_MODEL (self->admitted));
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (selection));
}

GtkWidget *
lab_grid_view_new (void)
{
  return g_object_new (LAB_TYPE_GRID_VIEW, NULL);
}
