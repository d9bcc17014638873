#include "ui/widgets/study/lab-study-shelf.h"

#include "config.h"

#include <glib/gi18n.h>

struct _LabStudyShelf
{
  AdwBin parent_instance;
  GtkDropDown *choice;
  GPtrArray *summaries; /* oldest first */
  GHashTable *kept;
  GPtrArray *reported;
  GSimpleAction *keep_action;
};

G_DEFINE_FINAL_TYPE (LabStudyShelf, lab_study_shelf, ADW_TYPE_BIN)

const GpssSummary *
lab_study_shelf_get_shown (LabStudyShelf *self)
{
  const guint index = gtk_drop_down_get_selected (self->choice);

  return index < self->summaries->len ? g_ptr_array_index (self->summaries, index) : NULL;
}

static void
list_reported (LabStudyShelf *self)
{
  g_ptr_array_set_size (self->reported, 0);
  for (guint index = 0; index < self->summaries->len; index++)
    if (index + 1 == self->summaries->len || g_hash_table_contains (self->kept, self->summaries->pdata[index]))
      g_ptr_array_add (self->reported, gpss_summary_ref (self->summaries->pdata[index]));
}

static void
on_selected (LabStudyShelf *self)
{
  const GpssSummary *shown = lab_study_shelf_get_shown (self);

  if (shown == NULL)
    return;
  g_simple_action_set_enabled (self->keep_action, TRUE);
  g_simple_action_set_state (self->keep_action, g_variant_new_boolean (g_hash_table_contains (self->kept, shown)));
  g_signal_emit_by_name (self, "changed");
}

static void
change_keep (GSimpleAction *action, GVariant *state, gpointer data)
{
  LabStudyShelf *self = data;
  gpointer shown = (gpointer) lab_study_shelf_get_shown (self);

  if (g_variant_get_boolean (state))
    g_hash_table_add (self->kept, shown);
  else
    g_hash_table_remove (self->kept, shown);
  g_simple_action_set_state (action, state);
  list_reported (self);
}

void
lab_study_shelf_add (LabStudyShelf *self, const GpssSummary *summary)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  for (guint index = self->summaries->len; index-- > 0;)
    if (!g_hash_table_contains (self->kept, self->summaries->pdata[index]))
      g_ptr_array_remove_index (self->summaries, index);
  g_ptr_array_add (self->summaries, gpss_summary_ref (summary));
  for (guint index = 0; index < self->summaries->len; index++)
    gtk_string_list_take (titles, gpss_summary_describe (self->summaries->pdata[index], index + 1));
  list_reported (self);
  g_signal_handlers_block_by_func (self->choice, on_selected, self);
  gtk_drop_down_set_model (self->choice, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->choice, self->summaries->len - 1);
  g_signal_handlers_unblock_by_func (self->choice, on_selected, self);
  on_selected (self);
}

GPtrArray *
lab_study_shelf_get_reported (LabStudyShelf *self)
{
  return self->reported;
}

GAction *
lab_study_shelf_get_keep_action (LabStudyShelf *self)
{
  return G_ACTION (self->keep_action);
}

static void
lab_study_shelf_finalize (GObject *object)
{
  LabStudyShelf *self = LAB_STUDY_SHELF (object);

  g_ptr_array_unref (self->summaries);
  g_ptr_array_unref (self->reported);
  g_hash_table_unref (self->kept);
  g_object_unref (self->keep_action);
  G_OBJECT_CLASS (lab_study_shelf_parent_class)->finalize (object);
}

static void
lab_study_shelf_class_init (LabStudyShelfClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lab_study_shelf_finalize;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-study-shelf.ui");
  gtk_widget_class_bind_template_child (widget_class, LabStudyShelf, choice);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
lab_study_shelf_init (LabStudyShelf *self)
{
  self->summaries = g_ptr_array_new_with_free_func ((GDestroyNotify) gpss_summary_unref);
  self->reported = g_ptr_array_new_with_free_func ((GDestroyNotify) gpss_summary_unref);
  self->kept = g_hash_table_new (NULL, NULL);
  self->keep_action = g_simple_action_new_stateful ("keep", NULL, g_variant_new_boolean (FALSE));
  g_simple_action_set_enabled (self->keep_action, FALSE);
  g_signal_connect_object (self->keep_action, "change-state", G_CALLBACK (change_keep), self, 0);
  gtk_widget_init_template (GTK_WIDGET (self));
}
