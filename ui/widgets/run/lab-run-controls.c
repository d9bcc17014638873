#include "config.h"

#include "ui/widgets/run/lab-run-controls.h"

#include "ui/widgets/editor/lab-look.h"
#include "ui/widgets/run/lab-run-view.h"

#include <glib/gi18n.h>

struct _LabRunControls
{
  AdwBin parent_instance;
  GtkWidget *run_button, *speed_scale;
  GtkStack *run_faces;
  GtkAdjustment *speed;
  gboolean shows_pause;
};

G_DEFINE_FINAL_TYPE (LabRunControls, lab_run_controls, ADW_TYPE_BIN)

static void
on_speed_chosen (LabRunControls *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "run.speed", "d", gtk_adjustment_get_value (self->speed));
}

static char *
describe_rate (double rate)
{
  if (isinf (rate))
    return g_strdup (_ ("Full speed"));

  guint count = (guint) round (rate < 1 ? 60 * rate : rate);

  if (rate < 1)
    return g_strdup_printf (ngettext ("Speed: %u step a minute", "Speed: %u steps a minute", count), count);
  return g_strdup_printf (ngettext ("Speed: %u step a second", "Speed: %u steps a second", count), count);
}

static void
update (LabRunControls *self, LabRunner *runner)
{
  gboolean is_moving = lab_runner_is_moving (runner);
  g_autoptr (GVariant) speed = g_action_group_get_action_state (lab_runner_get_actions (runner), "speed");

  if (is_moving != self->shows_pause)
    {
      self->shows_pause = is_moving;
      gtk_stack_set_visible_child_name (self->run_faces, is_moving ? "pause" : "run");
      lab_look_set_name (self->run_button, is_moving ? _ ("Pause") : _ ("Run"));
    }

  g_autofree char *rate = describe_rate (lab_runner_get_rate (runner));

  if (g_strcmp0 (rate, gtk_widget_get_tooltip_text (self->speed_scale)) != 0)
    gtk_widget_set_tooltip_text (self->speed_scale, rate);
  gtk_adjustment_set_value (self->speed, g_variant_get_double (speed));
}

static gboolean
lab_run_controls_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (LAB_RUN_CONTROLS (widget)->run_button);
}

static void
lab_run_controls_class_init (LabRunControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = lab_run_controls_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-run-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, LabRunControls, run_button);
  gtk_widget_class_bind_template_child (widget_class, LabRunControls, run_faces);
  gtk_widget_class_bind_template_child (widget_class, LabRunControls, speed_scale);
  gtk_widget_class_bind_template_child (widget_class, LabRunControls, speed);
  gtk_widget_class_bind_template_callback (widget_class, on_speed_chosen);
}

static void
lab_run_controls_init (LabRunControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
lab_run_controls_new (LabRunner *runner)
{
  LabRunControls *self = g_object_new (LAB_TYPE_RUN_CONTROLS, NULL);

  lab_run_view_follow (GTK_WIDGET (self), runner, "state-changed", (LabRunViewFunc) update);
  return GTK_WIDGET (self);
}
