/* Small things that GTK has no single call for. */
#pragma once

#include <gtk/gtk.h>

void lab_set_accessible_name (gpointer widget, const char *name);
void lab_set_css_class (gpointer widget, const char *class, gboolean has_it);
/* The label is hidden while its text is NULL or empty. */
void lab_set_remark (GtkLabel *label, const char *text);
/* GTK would let a tooltip grow as wide as the screen. `text` may be NULL. */
char *lab_wrap_tooltip (const char *text);
void lab_tooltip_set_text (GtkTooltip *tooltip, const char *text);
void lab_set_tooltip (gpointer widget, const char *text);
/* For one of many widgets, once. Setting a tooltip's text asks the display where the pointer is, and this does not. */
void lab_offer_tooltip (gpointer widget, const char *text);
void lab_empty_box (GtkBox *box);
/* Leaves the first `count` rows. */
void lab_truncate_list (GtkListBox *list, guint count);

/* Does nothing if there is no such action. */
void lab_enable_action (gpointer actions, const char *name, gboolean enabled);
/* For an owner that goes while the window may still hold its group. */
void lab_remove_actions (GSimpleActionGroup *actions);

/* A row of a table of keys. A row with no accelerator ends the table. */
typedef struct
{
  const char *action;      /* a detailed name, or NULL for a key that a widget handles itself */
  const char *accelerator; /* several are parted by blanks */
  const char *title;       /* to be translated */
  gboolean local;          /* a widget installs it, and not the application */
} LabShortcut;

GtkShortcutController *lab_add_shortcut_controller (gpointer widget, GtkPropagationPhase phase);
void lab_add_shortcut (GtkShortcutController *controller, const LabShortcut *shortcut);
