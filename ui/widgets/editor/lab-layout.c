#include "config.h"

#include "ui/widgets/editor/lab-layout.h"

/* Scrolled windows and text views ask for a resize while they are being allocated. That is harmless only if all their
 * ancestors are being allocated too: gtk_widget_allocate() forgets the request on its way out, and leaves it standing
 * on an ancestor that it passed over. A GtkPaned whose handle moves has only itself allocated. */
void
lab_layout_watch_paned (GtkPaned *paned)
{
  g_signal_connect (paned, "notify::position", G_CALLBACK (gtk_widget_queue_resize), NULL);
}

static void
on_mark_set (GtkWidget *view, const GtkTextIter *place, GtkTextMark *mark, GtkTextBuffer *buffer)
{
  if (mark == gtk_text_buffer_get_insert (buffer) || mark == gtk_text_buffer_get_selection_bound (buffer))
    gtk_widget_queue_resize (view);
}

/* A text view lays out its lines and scrolls in an idle, which a frame overtakes when pointer events are waiting. It
 * then does so while it is being painted, too late for its scroll bars, unless it was allocated in that frame. */
void
lab_layout_watch_text_view (GtkTextView *view)
{
  static const char *const changes[] = { "changed", "apply-tag", "remove-tag" };
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);

  for (gsize index = 0; index < G_N_ELEMENTS (changes); index++)
    g_signal_connect_object (buffer, changes[index], G_CALLBACK (gtk_widget_queue_resize), view, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "mark-set", G_CALLBACK (on_mark_set), view, G_CONNECT_SWAPPED);
}
