#include "config.h"

#include "ui/widgets/run/lab-journal.h"

#include "ui/widgets/results/lab-export.h"
#include "ui/widgets/run/lab-moments.h"
#include "ui/widgets/run/lab-run-view.h"

#include <glib/gi18n.h>

struct _LabJournal
{
  AdwBin parent_instance;
  GtkScrolledWindow *scroller;
  GtkListView *view;
  GtkLabel *hint;
  GtkEditable *xact, *block, *entity;
  LabMoments *reasons;
};

G_DEFINE_FINAL_TYPE (LabJournal, lab_journal, ADW_TYPE_BIN)

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *clock = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0F, "yalign", 0.0F, "width-chars", 8, NULL);

  gtk_widget_add_css_class (clock, "numeric");
  gtk_widget_add_css_class (clock, "dim-label");
  gtk_box_append (GTK_BOX (row), clock);
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL));
  gtk_list_item_set_child (item, row);
}

static void
fill_row (GtkListItemFactory *factory, GtkListItem *item)
{
  const GpssReason *reason = lab_moment_get_data (gtk_list_item_get_item (item));
  GtkWidget *row = gtk_list_item_get_child (item);
  g_autofree char *clock = gpss_format_time (reason->clock);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (row)), clock);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (row)), reason->text);
  lab_run_view_set_class (gtk_widget_get_last_child (row), "accent", reason->phase == GPSS_PHASE_CLOCK_UPDATE);
}

static void
on_activated (LabJournal *self, guint position)
{
  g_autoptr (LabMoment) moment = g_list_model_get_item (G_LIST_MODEL (self->reasons), position);

  lab_runner_seek (lab_run_view_get_runner (self), ((const GpssReason *) lab_moment_get_data (moment))->step);
}

/* What names nothing is marked, and matches nothing. */
static guint32
check_number (GtkEditable *entry, guint32 number)
{
  gboolean is_wrong = number == 0 && *gtk_editable_get_text (entry) != '\0';

  lab_run_view_set_class (entry, "error", is_wrong);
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
update (LabJournal *self, LabRunner *runner)
{
  const GpssSnapshot *snapshot = lab_runner_get_snapshot (runner);
  g_autoptr (GPtrArray) chosen = snapshot == NULL ? NULL : choose_reasons (self, snapshot);

  if (lab_moments_set (self->reasons, chosen))
    lab_run_view_scroll_to_end (self->scroller);
  lab_run_view_set_text (self->hint, get_hint (snapshot));
  gtk_widget_set_visible (GTK_WIDGET (self->hint), chosen == NULL || chosen->len == 0);
}

static void
on_filter_changed (LabJournal *self)
{
  update (self, lab_run_view_get_runner (self));
}

static void
on_export (LabJournal *self, GVariant *parameter, GAction *action)
{
  const GpssSnapshot *snapshot = lab_runner_get_snapshot (lab_run_view_get_runner (self));
  g_autoptr (GPtrArray) chosen = choose_reasons (self, snapshot);
  g_autoptr (GpssGrid) grid = gpss_reasons_to_grid (chosen, snapshot->first_narrated_step == 0);
  g_autoptr (LabPaper) paper = lab_paper_new_for_grid (grid);

  if (g_str_equal (g_action_get_name (action), "copy-journal"))
    lab_export_copy (GTK_WIDGET (self), paper);
  else
    /* Translators: the name of a file. */
    lab_export_ask (GTK_WIDGET (self), paper, _ ("journal"));
}

static void
lab_journal_class_init (LabJournalClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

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
  self->reasons = lab_moments_new ((GBoxedCopyFunc) gpss_reason_ref, (GDestroyNotify) gpss_reason_unref);

  g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (G_LIST_MODEL (self->reasons));
  g_autoptr (GObject) factory = G_OBJECT (gtk_signal_list_item_factory_new ());

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (fill_row), NULL);
  gtk_list_view_set_factory (self->view, GTK_LIST_ITEM_FACTORY (factory));
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
}

GtkWidget *
lab_journal_new (LabRunner *runner)
{
  GtkWidget *self = g_object_new (LAB_TYPE_JOURNAL, NULL);
  GActionMap *actions = G_ACTION_MAP (lab_runner_get_actions (runner));

  lab_run_view_follow (self, runner, "snapshot-changed", (LabRunViewFunc) update);
  g_signal_connect_object (g_action_map_lookup_action (actions, "copy-journal"), "activate", G_CALLBACK (on_export),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (g_action_map_lookup_action (actions, "export-journal"), "activate", G_CALLBACK (on_export),
                           self, G_CONNECT_SWAPPED);
  return self;
}
