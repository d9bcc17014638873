/* What the views of a run have in common. */
#pragma once

#include "ui/figures/animation/pen.h"
#include "ui/widgets/run/lab-runner.h"

#include <adwaita.h>

typedef void (*LabRunViewFunc) (gpointer view, LabRunner *runner);

/* Ties the view to the runner, which it keeps alive, and loads the views' style sheet. */
void lab_run_view_bind (GtkWidget *view, LabRunner *runner);
LabRunner *lab_run_view_get_runner (gpointer view);
/* The same, and calls `update` whenever the view comes on screen, and at the runner's signal while it is there. A
 * hidden view costs a run nothing. */
void lab_run_view_follow (GtkWidget *view, LabRunner *runner, const char *signal, LabRunViewFunc update);

/* Also if the rows at the end have not been laid out yet. */
void lab_run_view_scroll_to_end (GtkScrolledWindow *scroller);
/* Leaves a label alone if its text would not change, as a change makes the window lay itself out again. */
void lab_run_view_set_text (GtkLabel *label, const char *text);
void lab_run_view_set_class (gpointer widget, const char *class, gboolean has_it);

/* What the user typed: a block's number or label, and a transaction's number. 0 if it is none. */
guint lab_run_view_read_block (const GpssModel *model, const char *text);
guint32 lab_run_view_read_xact (const char *text);

/* Goes from 0 to 1 and redraws `widget` meanwhile. It jumps if the desktop's animations are turned off. */
AdwAnimation *lab_run_view_new_glide (GtkWidget *widget);
void lab_run_view_start_glide (AdwAnimation *glide, LabRunner *runner);
/* A brush for painting what the runner shows, in the window's theme. */
LabBrush lab_run_view_make_brush (cairo_t *cairo, LabPen *pen, LabRunner *runner, AdwAnimation *glide);
