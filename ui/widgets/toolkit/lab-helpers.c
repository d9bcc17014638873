/* Helpers for widgets of any kind. */
#include "ui/widgets/toolkit/lab-helpers.h"

void
lab_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
lab_set_css_class (gpointer widget, const char *class, gboolean has_it)
{
  (has_it ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, class);
}

void
lab_set_remark (GtkLabel *label, const char *text)
{
  gtk_label_set_label (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && text[0] != '\0');
}

char *
lab_wrap_tooltip (const char *text)
{
  g_autoptr (GRegex) long_line = g_regex_new ("(?=.{61})(.{1,60}) ", 0, 0, NULL);

  return text != NULL ? g_regex_replace (long_line, text, -1, 0, "\\1\n", 0, NULL) : NULL;
}

void
lab_tooltip_set_text (GtkTooltip *tooltip, const char *text)
{
  g_autofree char *wrapped = lab_wrap_tooltip (text);

  gtk_tooltip_set_text (tooltip, wrapped);
}

void
lab_set_tooltip (gpointer widget, const char *text)
{
  g_autofree char *wrapped = lab_wrap_tooltip (text);

  if (g_strcmp0 (wrapped, gtk_widget_get_tooltip_text (widget)) != 0)
    gtk_widget_set_tooltip_text (widget, wrapped);
}

static gboolean
on_query_tooltip (GObject *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip, gpointer unused)
{
  lab_tooltip_set_text (tooltip, g_object_get_data (widget, "lab-tooltip"));
  return TRUE;
}

void
lab_offer_tooltip (gpointer widget, const char *text)
{
  g_object_set_data_full (widget, "lab-tooltip", g_strdup (text), g_free);
  gtk_widget_set_has_tooltip (widget, TRUE);
  g_signal_connect (widget, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}

void
lab_empty_box (GtkBox *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL;)
    gtk_box_remove (box, child);
}

void
lab_truncate_list (GtkListBox *list, guint count)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, (int) count)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

void
lab_enable_action (gpointer actions, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action (actions, name);

  if (action != NULL)
    g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}

void
lab_remove_actions (GSimpleActionGroup *actions)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (actions));

  for (GStrv name = names; *name != NULL; name++)
    g_action_map_remove_action (G_ACTION_MAP (actions), *name);
}

GtkShortcutController *
lab_add_shortcut_controller (gpointer widget, GtkPropagationPhase phase)
{
  GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller), phase);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (controller));
  return controller;
}

void
lab_add_shortcut (GtkShortcutController *controller, const LabShortcut *shortcut)
{
  g_autofree char *triggers = g_strdelimit (g_strdup (shortcut->accelerator), " ", '|');
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (shortcut->action, &name, &target, NULL);

  GtkShortcut *made = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (triggers), gtk_named_action_new (name));
  gtk_shortcut_set_arguments (made, target);
  gtk_shortcut_controller_add_shortcut (controller, made);
}
