/* Lists and filters the reasons of a snapshot. */
#include "config.h"

#include "ui/widgets/run/lab-journal.h"

#include "ui/widgets/output/lab-export.h"
#include "ui/widgets/toolkit/lab-helpers.h"
#include "ui/widgets/toolkit/lab-item-list.h"
#include "ui/widgets/toolkit/lab-paragraph.h"
#include "ui/widgets/toolkit/lab-workarounds.h"

#include <glib/gi18n.h>

#define NARROWEST_TEXT 100

struct _LabJournal
{
  LabRunView parent_instance;
  GtkScrolledWindow *scroller;
  GtkListView *view;
  GtkLabel *hint;
  GtkEditable *xact, *block, *entity;
  LabItemList *reasons;
};

G_DEFINE_FINAL_TYPE (LabJournal, lab_journal, LAB_TYPE_RUN_VIEW)

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *clock = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0F, "yalign", 0.0F, "width-chars", 8, NULL);

  gtk_widget_add_css_class (clock, "numeric");
  gtk_widget_add_css_class (clock, "dim-label");
  gtk_box_append (GTK_BOX (row), clock);
  gtk_box_append (GTK_BOX (row), lab_paragraph_new (NARROWEST_TEXT));
  gtk_list_item_set_child (item, row);
}

static void
fill_row (GtkListItemFactory *factory, GtkListItem *item)
{
  const GpssReason *reason = lab_item_get_data (gtk_list_item_get_item (item));
  GtkWidget *row = gtk_list_item_get_child (item);
  g_autofree char *clock = gpss_format_time (reason->clock);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (row)), clock);
  lab_paragraph_set_text (LAB_PARAGRAPH (gtk_widget_get_last_child (row)), reason->text);
  lab_set_css_class (gtk_widget_get_last_child (row), "accent", reason->phase == GPSS_PHASE_CLOCK_UPDATE);
}

static void
on_activated (LabJournal *self, guint position)
{
  g_autoptr (LabItem) item = g_list_model_get_item (G_LIST_MODEL (self->reasons), position);

  lab_runner_seek (lab_run_view_get_runner (self), ((const GpssReason *) lab_item_get_data (item))->step);
}

/* What names nothing is marked, and matches nothing. */
static guint32
check_number (GtkEditable *entry, guint32 number)
{
  gboolean is_wrong = number == 0 && *gtk_editable_get_text (entry) != '\0';

  lab_set_css_class (entry, "error", is_wrong);
  return is_wrong ? G_MAXUINT32 : number;
}

static GPtrArray *
choose_reasons (LabJournal *self, const GpssSnapshot *snapshot)
{
  g_autofree char *entity = g_strstrip (gpss_name_fold (gtk_editable_get_text (self->entity)));
  GpssReasonFilter filter = {
    check_number (self->xact, lab_run_view_read_xact (gtk_editable_get_text (self->xact))),
    check_number (self->block, lab_run_view_read_block (snapshot->model, gtk_editable_get_text (self->block))),
    *entity == '\0' ? NULL : entity,
  };
  GPtrArray *chosen = g_ptr_array_new ();

  for (guint i = 0; i < snapshot->reasons->len; i++)
    if (gpss_reason_matches (snapshot->reasons->pdata[i], &filter))
      g_ptr_array_add (chosen, snapshot->reasons->pdata[i]);
  return chosen;
}

static const char *
get_hint (const GpssSnapshot *snapshot)
{
  if (snapshot == NULL)
    return _ ("The reason for each step appears here. Double-click one to go back to it.");
  if (snapshot->reasons->len == 0)
    return gpss_snapshot_get_caption (snapshot);
  return _ ("None of the latest steps matches.");
}

static void
show (LabRunView *view, LabRunner *runner)
{
  LabJournal *self = LAB_JOURNAL (view);
  const GpssSnapshot *snapshot = lab_runner_get_snapshot (runner);
  g_autoptr (GPtrArray) chosen = snapshot == NULL ? NULL : choose_reasons (self, snapshot);

  if (lab_item_list_set (self->reasons, chosen))
    lab_scroll_to_end (self->scroller);
  gtk_label_set_text (self->hint, get_hint (snapshot));
  gtk_widget_set_visible (GTK_WIDGET (self->hint), chosen == NULL || chosen->len == 0);
}

static void
on_filter_changed (LabJournal *self)
{
  show (LAB_RUN_VIEW (self), lab_run_view_get_runner (self));
}

static void
on_export (LabJournal *self, GVariant *parameter, GAction *action)
{
  const GpssSnapshot *snapshot = lab_runner_get_snapshot (lab_run_view_get_runner (self));
  g_autoptr (GPtrArray) chosen = choose_reasons (self, snapshot);
  g_autoptr (GpssGrid) grid = gpss_journal_to_grid (chosen, snapshot->first_narrated_step == 0);
  g_autoptr (LabPaper) paper = lab_paper_new_for_grid (grid);

  if (g_str_equal (g_action_get_name (action), "copy-journal"))
    lab_export_copy (GTK_WIDGET (self), paper);
  else if (g_str_equal (g_action_get_name (action), "add-journal"))
    lab_export_add (GTK_WIDGET (self), paper, NULL);
  else
    /* Translators: the name of a file. */
    lab_export_ask (GTK_WIDGET (self), paper, _ ("journal"));
}

static void
set_up (LabRunView *view, LabRunner *runner)
{
  GActionMap *actions = G_ACTION_MAP (lab_runner_get_actions (runner));

  for (const char *const *name = (const char *[]){ "copy-journal", "export-journal", "add-journal", NULL };
       *name != NULL; name++)
    g_signal_connect_object (g_action_map_lookup_action (actions, *name), "activate", G_CALLBACK (on_export), view,
                             G_CONNECT_SWAPPED);
}

static void
lab_journal_class_init (LabJournalClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LAB_RUN_VIEW_CLASS (klass)->set_up = set_up;
  LAB_RUN_VIEW_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-journal.ui");
  gtk_widget_class_bind_template_child (widget_class, LabJournal, scroller);
  gtk_widget_class_bind_template_child (widget_class, LabJournal, view);
  gtk_widget_class_bind_template_child (widget_class, LabJournal, hint);
  gtk_widget_class_bind_template_child (widget_class, LabJournal, xact);
  gtk_widget_class_bind_template_child (widget_class, LabJournal, block);
  gtk_widget_class_bind_template_child (widget_class, LabJournal, entity);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
}

static void
lab_journal_init (LabJournal *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->reasons = lab_item_list_new ((GBoxedCopyFunc) gpss_reason_ref, (GDestroyNotify) gpss_reason_unref);

  g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (G_LIST_MODEL (self->reasons));
  g_autoptr (GObject) factory = G_OBJECT (gtk_signal_list_item_factory_new ());

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (fill_row), NULL);
  gtk_list_view_set_factory (self->view, GTK_LIST_ITEM_FACTORY (factory));
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
}
