/* Follows the drag of a palette's button. */
#include "ui/widgets/diagram/lab-tool-drag.h"

#include "ui/widgets/toolkit/lab-helpers.h"

typedef struct
{
  GtkWidget *source;
  GtkGesture *gesture;
  const LabToolKind *kind;
  gpointer tool;
  GtkEventController *keys; /* of the window, while the tool is being dragged; otherwise NULL */
  GtkWidget *canvas;        /* over which it is held, or NULL */
} Drag;

static void
set_canvas (Drag *drag, GtkWidget *canvas)
{
  if (drag->canvas != NULL && drag->canvas != canvas)
    drag->kind->leave (drag->canvas, drag->tool);
  g_set_object (&drag->canvas, canvas);
}

static void
finish (Drag *drag)
{
  GtkEventController *keys = g_steal_pointer (&drag->keys);

  set_canvas (drag, NULL);
  gtk_widget_set_cursor (drag->source, NULL);
  if (keys != NULL)
    gtk_widget_remove_controller (gtk_event_controller_get_widget (keys), keys);
}

/* No key may edit the model under the tool. */
static gboolean
on_key_pressed (Drag *drag, guint key)
{
  if (key == GDK_KEY_Escape)
    gtk_event_controller_reset (GTK_EVENT_CONTROLLER (drag->gesture));
  return GDK_EVENT_STOP;
}

static void
begin (Drag *drag)
{
  gtk_gesture_set_state (drag->gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  drag->keys = g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  g_signal_connect_swapped (drag->keys, "key-pressed", G_CALLBACK (on_key_pressed), drag);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (drag->source)), drag->keys);
}

static LabPoint
locate_pointer (const Drag *drag, GtkWidget *widget)
{
  LabPoint point = { 0 };

  gtk_gesture_get_point (drag->gesture, gtk_gesture_get_last_updated_sequence (drag->gesture), &point.x, &point.y);
  gtk_widget_translate_coordinates (drag->source, widget, point.x, point.y, &point.x, &point.y);
  return point;
}

static void
on_update (Drag *drag, double x, double y)
{
  if (drag->keys == NULL && !gtk_drag_check_threshold (drag->source, 0, 0, (int) x, (int) y))
    return;
  if (drag->keys == NULL)
    begin (drag);

  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (drag->source));
  const LabPoint pointer = locate_pointer (drag, window);
  GtkWidget *below = gtk_widget_pick (window, pointer.x, pointer.y, GTK_PICK_DEFAULT);
  const gboolean taken = below != NULL && drag->kind->hold (below, drag->tool, locate_pointer (drag, below));

  set_canvas (drag, taken ? below : NULL);
  gtk_widget_set_cursor_from_name (drag->source, "grabbing");
}

/* A gesture that is cancelled also ends, but by then it has no canvas. */
static void
on_end (Drag *drag)
{
  if (drag->canvas != NULL)
    drag->kind->drop (drag->canvas, drag->tool);
  finish (drag);
}

static void
free_drag (gpointer drag)
{
  g_free (((Drag *) drag)->tool);
  g_free (drag);
}

static void
attach_drag (GtkWidget *source, const LabToolKind *kind, gpointer tool)
{
  Drag *drag = g_new (Drag, 1);

  *drag =
      (Drag){ source, g_object_new (GTK_TYPE_GESTURE_DRAG, "propagation-phase", GTK_PHASE_CAPTURE, NULL), kind, tool };
  g_object_set_data_full (G_OBJECT (drag->gesture), "drag", drag, free_drag);
  g_object_connect (drag->gesture, "swapped-signal::drag-update", on_update, drag, "swapped-signal::drag-end", on_end,
                    drag, "swapped-signal::cancel", finish, drag, NULL);
  gtk_widget_add_controller (source, GTK_EVENT_CONTROLLER (drag->gesture));
}

/* People who are used to lists of files click twice, and mean one. */
static void
swallow_second_click (GtkGesture *gesture, int count)
{
  if (count > 1)
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

GtkWidget *
lab_tool_button_new (GtkWidget *child, const char *title, const char *help, const LabToolKind *kind, gpointer tool)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, "focus-on-click", FALSE, NULL);
  GtkEventController *clicks = g_object_new (GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help, -1);
  lab_offer_tooltip (button, help);
  attach_drag (button, kind, tool);
  g_signal_connect (clicks, "released", G_CALLBACK (swallow_second_click), NULL);
  gtk_widget_add_controller (button, clicks);
  return button;
}
