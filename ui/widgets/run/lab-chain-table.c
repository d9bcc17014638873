/* Shows the rows of the chain table in a column view. */
#include "config.h"

#include "ui/widgets/run/lab-chain-table.h"

#include "ui/widgets/output/lab-export.h"
#include "ui/widgets/toolkit/lab-item-list.h"
#include "ui/widgets/toolkit/lab-paragraph.h"
#include "ui/widgets/toolkit/lab-workarounds.h"

#include <glib/gi18n.h>
#include <string.h>

#define NARROWEST_CHAIN 210
/* About what a transaction takes to write. */
#define MEMBER_CHARACTERS 20

typedef enum
{
  COLUMN_ROW,
  COLUMN_CLOCK,
  COLUMN_MOMENT,
  COLUMN_CEC,
  COLUMN_FEC,
  COLUMN_OTHERS,
  COLUMN_COUNT,
} Column;

struct _LabChainTable
{
  LabRunView parent_instance;
  GtkScrolledWindow *scroller;
  GtkColumnView *view;
  GtkWidget *hint;
  GtkColumnViewColumn *columns[COLUMN_COUNT];
  LabItemList *rows;
};

G_DEFINE_FINAL_TYPE (LabChainTable, lab_chain_table, LAB_TYPE_RUN_VIEW)

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  const Column column = GPOINTER_TO_INT (data);
  GtkWidget *label = column >= COLUMN_CEC ? lab_paragraph_new (NARROWEST_CHAIN)
                                          : g_object_new (GTK_TYPE_LABEL, "xalign",
                                                          column <= COLUMN_CLOCK ? 1.0F : 0.0F, "yalign", 0.0F, NULL);

  gtk_widget_add_css_class (label, "numeric");
  g_object_set_data (G_OBJECT (label), "column", data);
  gtk_list_item_set_child (item, label);
}

static const GpssChainRow *
get_row (GtkListItem *item)
{
  return lab_item_get_data (gtk_list_item_get_item (item));
}

static char *
format_cell (GtkListItem *item, Column column)
{
  const GpssChainRow *row = get_row (item);

  switch (column)
    {
    case COLUMN_ROW:
      return g_strdup_printf ("%u", gtk_list_item_get_position (item) + 1);
    case COLUMN_CLOCK:
      return gpss_format_time (row->clock);
    case COLUMN_MOMENT:
      return g_strdup (gpss_moment_title (row->moment));
    case COLUMN_CEC:
      return gpss_chain_format (row->chains->pdata[GPSS_LISTED_CEC], FALSE);
    case COLUMN_FEC:
      return gpss_chain_format (row->chains->pdata[GPSS_LISTED_FEC], FALSE);
    default:
      return gpss_chain_row_format_others (row, FALSE);
    }
}

/* A line may break between transactions, but not after a comma within one. */
static PangoAttrList *
keep_members_whole (const char *text)
{
  PangoAttrList *attributes = pango_attr_list_new ();

  for (const char *start = strchr (text, '['); start != NULL; start = strchr (start + 1, '['))
    {
      PangoAttribute *whole = pango_attr_allow_breaks_new (FALSE);

      whole->start_index = (guint) (start - text);
      whole->end_index = whole->start_index + (guint) strcspn (start, "]") + 1;
      pango_attr_list_insert (attributes, whole);
    }
  return attributes;
}

static char *
write_chains (LabParagraph *cell, PangoAttrList **attributes, gpointer item)
{
  char *text = format_cell (item, GPOINTER_TO_INT (g_object_get_data (G_OBJECT (cell), "column")));

  *attributes = keep_members_whole (text);
  return text;
}

static int
count_members (const GpssChainRow *row, Column column)
{
  const guint first = column == COLUMN_CEC   ? GPSS_LISTED_CEC
                      : column == COLUMN_FEC ? GPSS_LISTED_FEC
                                             : GPSS_LISTED_OTHERS;
  guint count = 0;

  for (guint index = first; index < (column == COLUMN_OTHERS ? row->chains->len : first + 1); index++)
    count += ((const GpssChainView *) row->chains->pdata[index])->members->len;
  return (int) count;
}

static void
fill_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  const Column column = GPOINTER_TO_INT (data);
  GtkWidget *cell = gtk_list_item_get_child (item);
  g_autofree char *text = column < COLUMN_CEC ? format_cell (item, column) : NULL;

  if (text != NULL)
    gtk_label_set_text (GTK_LABEL (cell), text);
  else
    lab_paragraph_set_writer (LAB_PARAGRAPH (cell), MEMBER_CHARACTERS * count_members (get_row (item), column),
                              write_chains, item);
}

static void
on_activated (LabChainTable *self, guint position)
{
  g_autoptr (LabItem) item = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  lab_runner_seek (lab_run_view_get_runner (self), ((const GpssChainRow *) lab_item_get_data (item))->step);
}

static gboolean
has_other_chains (const GPtrArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    if (((const GpssChainRow *) rows->pdata[i])->chains->len > GPSS_LISTED_OTHERS)
      return TRUE;
  return FALSE;
}

static void
show (LabRunView *view, LabRunner *runner)
{
  LabChainTable *self = LAB_CHAIN_TABLE (view);
  const GpssSnapshot *snapshot = lab_runner_get_snapshot (runner);

  gtk_column_view_column_set_visible (self->columns[COLUMN_ROW],
                                      snapshot == NULL || snapshot->first_narrated_step == 0);
  gtk_column_view_column_set_visible (self->columns[COLUMN_OTHERS],
                                      snapshot != NULL && has_other_chains (snapshot->rows));
  if (lab_item_list_set (self->rows, snapshot == NULL ? NULL : snapshot->rows))
    lab_scroll_to_end (self->scroller);
  gtk_widget_set_visible (self->hint, snapshot == NULL);
}

static LabPaper *
make_paper (LabRunner *runner)
{
  g_autoptr (GpssGrid) grid = gpss_chain_rows_to_grid (lab_runner_get_snapshot (runner)->rows);

  return lab_paper_new_for_grid (grid);
}

void
lab_chain_table_copy (LabRunner *runner, GtkWidget *widget)
{
  g_autoptr (LabPaper) paper = make_paper (runner);

  lab_export_copy (widget, paper);
}

void
lab_chain_table_add (LabRunner *runner, GtkWidget *widget)
{
  g_autoptr (LabPaper) paper = make_paper (runner);

  lab_export_add (widget, paper, NULL);
}

void
lab_chain_table_export (LabRunner *runner, GtkWidget *widget)
{
  g_autoptr (LabPaper) paper = make_paper (runner);

  /* Translators: the name of a file. */
  lab_export_ask (widget, paper, _ ("chains"));
}

static void
lab_chain_table_class_init (LabChainTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LAB_RUN_VIEW_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-chain-table.ui");
  gtk_widget_class_bind_template_child (widget_class, LabChainTable, scroller);
  gtk_widget_class_bind_template_child (widget_class, LabChainTable, view);
  gtk_widget_class_bind_template_child (widget_class, LabChainTable, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
lab_chain_table_init (LabChainTable *self)
{
  g_autoptr (GPtrArray) no_rows = g_ptr_array_new ();
  g_autoptr (GpssGrid) headings = gpss_chain_rows_to_grid (no_rows);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = lab_item_list_new ((GBoxedCopyFunc) gpss_chain_row_ref, (GDestroyNotify) gpss_chain_row_unref);

  g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (G_LIST_MODEL (self->rows));

  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
  for (Column column = 0; column < COLUMN_COUNT; column++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

      g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), GINT_TO_POINTER (column));
      g_signal_connect (factory, "bind", G_CALLBACK (fill_cell), GINT_TO_POINTER (column));
      self->columns[column] = gtk_column_view_column_new (gpss_grid_get_column (headings, column)->title, factory);
      gtk_column_view_column_set_expand (self->columns[column], column >= COLUMN_CEC);
      gtk_column_view_append_column (self->view, self->columns[column]);
      g_object_unref (self->columns[column]);
    }
}
