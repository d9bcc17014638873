#include "config.h"

#include "ui/widgets/run/lab-run-view.h"

#include "ui/widgets/editor/lab-look.h"

static void
load_style (GdkDisplay *display)
{
  if (g_object_get_data (G_OBJECT (display), "lab-run-style") != NULL)
    return;

  GtkCssProvider *style = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (style, LAB_RESOURCE_PATH "/run.css");
  gtk_style_context_add_provider_for_display (display, GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_object_set_data_full (G_OBJECT (display), "lab-run-style", style, g_object_unref);
}

void
lab_run_view_bind (GtkWidget *view, LabRunner *runner)
{
  load_style (gtk_widget_get_display (view));
  g_object_set_data_full (G_OBJECT (view), "lab-runner", g_object_ref (runner), g_object_unref);
}

LabRunner *
lab_run_view_get_runner (gpointer view)
{
  return g_object_get_data (view, "lab-runner");
}

static void
update_if_mapped (GtkWidget *view)
{
  const LabRunViewFunc *update = g_object_get_data (G_OBJECT (view), "lab-update");

  if (gtk_widget_get_mapped (view))
    (*update) (view, lab_run_view_get_runner (view));
}

void
lab_run_view_follow (GtkWidget *view, LabRunner *runner, const char *signal, LabRunViewFunc update)
{
  lab_run_view_bind (view, runner);
  g_object_set_data_full (G_OBJECT (view), "lab-update", g_memdup2 (&update, sizeof update), g_free);
  g_signal_connect_object (runner, signal, G_CALLBACK (update_if_mapped), view, G_CONNECT_SWAPPED);
  g_signal_connect_after (view, "map", G_CALLBACK (update_if_mapped), NULL);
  update (view, runner);
}

/* A list learns its length only as it lays out the rows at its end, so this goes on until the end holds still. */
static gboolean
approach_end (GtkWidget *scroller, GdkFrameClock *clock, gpointer user_data)
{
  GtkAdjustment *place = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  double end = gtk_adjustment_get_upper (place) - gtk_adjustment_get_page_size (place);
  guint *frames_left = user_data;

  gtk_adjustment_set_value (place, end);
  if (--*frames_left > 0)
    return G_SOURCE_CONTINUE;
  g_object_set_data (G_OBJECT (scroller), "lab-frames-left", NULL);
  return G_SOURCE_REMOVE;
}

void
lab_run_view_scroll_to_end (GtkScrolledWindow *scroller)
{
  guint *frames_left = g_object_get_data (G_OBJECT (scroller), "lab-frames-left");

  if (frames_left == NULL)
    {
      frames_left = g_new (guint, 1);
      g_object_set_data (G_OBJECT (scroller), "lab-frames-left", frames_left);
      gtk_widget_add_tick_callback (GTK_WIDGET (scroller), approach_end, frames_left, g_free);
    }
  *frames_left = 4;
}

void
lab_run_view_set_text (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

void
lab_run_view_set_class (gpointer widget, const char *class, gboolean has_it)
{
  if (has_it)
    gtk_widget_add_css_class (widget, class);
  else
    gtk_widget_remove_css_class (widget, class);
}

guint
lab_run_view_read_block (const GpssModel *model, const char *text)
{
  g_autofree char *word = g_strstrip (g_strdup (text));
  const GpssName *name = gpss_model_find_name (model, word);
  guint64 number;

  if (g_ascii_string_to_unsigned (word, 10, 0, gpss_model_count_blocks (model), &number, NULL))
    return (guint) number;
  return name == NULL ? 0 : name->block;
}

guint32
lab_run_view_read_xact (const char *text)
{
  g_autofree char *word = g_strstrip (g_strdup (text));
  guint64 number;

  return g_ascii_string_to_unsigned (word, 10, 0, G_MAXUINT32, &number, NULL) ? (guint32) number : 0;
}

static void
redraw (double progress, gpointer widget)
{
  gtk_widget_queue_draw (widget);
}

AdwAnimation *
lab_run_view_new_glide (GtkWidget *widget)
{
  AdwAnimation *glide =
      adw_timed_animation_new (widget, 0, 1, 0, adw_callback_animation_target_new (redraw, widget, NULL));

  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (glide), ADW_EASE_IN_OUT_SINE);
  return glide;
}

void
lab_run_view_start_glide (AdwAnimation *glide, LabRunner *runner)
{
  guint milliseconds = (guint) (1000 * lab_runner_get_glide_time (runner));

  adw_animation_reset (glide);
  if (milliseconds == 0)
    {
      adw_animation_skip (glide);
      return;
    }
  adw_timed_animation_set_duration (ADW_TIMED_ANIMATION (glide), milliseconds);
  adw_animation_play (glide);
}

LabBrush
lab_run_view_make_brush (cairo_t *cairo, LabPen *pen, LabRunner *runner, AdwAnimation *glide)
{
  return (LabBrush){
    cairo,
    pen,
    lab_look_get_theme (),
    lab_runner_get_selected (runner),
    lab_runner_is_practising (runner),
    adw_animation_get_state (glide) == ADW_ANIMATION_PLAYING ? adw_animation_get_value (glide) : 1,
  };
}
