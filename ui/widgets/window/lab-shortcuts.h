/* The keys of every command, and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void lab_shortcuts_install (GtkApplication *application);
void lab_shortcuts_present (GtkWindow *parent);
