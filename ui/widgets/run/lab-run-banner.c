#include "config.h"

#include "ui/widgets/run/lab-run-banner.h"

#include "ui/widgets/run/lab-run-view.h"

struct _LabRunBanner
{
  AdwBin parent_instance;
  GtkLabel *label;
  GtkWidget *bar, *count, *start, *refuse, *consent, *restart, *problems, *own_seeds, *dismiss;
  LabRunNotice notice;
};

G_DEFINE_FINAL_TYPE (LabRunBanner, lab_run_banner, ADW_TYPE_BIN)

static void
on_start (LabRunBanner *self)
{
  gtk_spin_button_update (GTK_SPIN_BUTTON (self->count));
  gtk_widget_activate_action (GTK_WIDGET (self), "run.start", "x",
                              (gint64) gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->count)));
}

static void
update (LabRunBanner *self, LabRunner *runner)
{
  g_autofree char *text = NULL;
  LabRunNotice notice = lab_runner_get_notice (runner, &text);
  gboolean has_problem = notice == LAB_RUN_NOTICE_CANNOT_RUN || notice == LAB_RUN_NOTICE_FAILED;
  gboolean asks_count = notice == LAB_RUN_NOTICE_NEEDS_COUNT;

  if (text != NULL)
    lab_run_view_set_text (self->label, text);
  if (notice == self->notice)
    return;

  self->notice = notice;
  gtk_widget_set_visible (GTK_WIDGET (self), notice != LAB_RUN_NOTICE_NONE);
  lab_run_view_set_class (self->bar, "urgent", has_problem || notice == LAB_RUN_NOTICE_CONSENT);
  gtk_widget_set_visible (self->count, asks_count);
  gtk_widget_set_visible (self->start, asks_count);
  gtk_widget_set_visible (self->refuse, notice == LAB_RUN_NOTICE_CONSENT);
  gtk_widget_set_visible (self->consent, notice == LAB_RUN_NOTICE_CONSENT);
  gtk_widget_set_visible (self->restart, notice == LAB_RUN_NOTICE_STALE);
  gtk_widget_set_visible (self->problems, has_problem);
  gtk_widget_set_visible (self->own_seeds, notice == LAB_RUN_NOTICE_REPLICATION);
  gtk_widget_set_visible (self->dismiss, asks_count || notice == LAB_RUN_NOTICE_CANNOT_RUN);
  if (asks_count)
    gtk_widget_grab_focus (self->count);
}

static void
lab_run_banner_class_init (LabRunBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-run-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, bar);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, label);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, count);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, start);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, refuse);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, consent);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, restart);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, problems);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, own_seeds);
  gtk_widget_class_bind_template_child (widget_class, LabRunBanner, dismiss);
  gtk_widget_class_bind_template_callback (widget_class, on_start);
}

static void
lab_run_banner_init (LabRunBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
lab_run_banner_new (LabRunner *runner)
{
  LabRunBanner *self = g_object_new (LAB_TYPE_RUN_BANNER, NULL);

  lab_run_view_bind (GTK_WIDGET (self), runner);
  g_signal_connect_object (runner, "state-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  /* A spin button has no signal of its own for Enter before GTK 4.14. */
  g_signal_connect_object (gtk_editable_get_delegate (GTK_EDITABLE (self->count)), "activate", G_CALLBACK (on_start),
                           self, G_CONNECT_SWAPPED);
  update (self, runner);
  return GTK_WIDGET (self);
}
