/* One window: the start page, a model, or a report to read. What is opened from a window that is in use gets another.
 */
#pragma once

#include "ui/widgets/window/lab-workspace.h"

#include <adwaita.h>

#define LAB_TYPE_WINDOW (lab_window_get_type ())
G_DECLARE_FINAL_TYPE (LabWindow, lab_window, LAB, WINDOW, AdwApplicationWindow)

/* It appears once it is given something to show. */
LabWindow *lab_window_new (GtkApplication *application);
void lab_window_show_start (LabWindow *self);
void lab_window_open (LabWindow *self, GFile *file);
void lab_window_warn (LabWindow *self, const char *text);
/* Opens a window on a model that has no file. */
LabWorkspace *lab_window_open_text (const char *name, const char *text);
/* Opens a window on the draft at that path. */
void lab_window_recover (GtkApplication *application, const char *draft);
