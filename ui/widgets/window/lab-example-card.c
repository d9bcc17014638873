#include "config.h"

#include "ui/widgets/window/lab-example-card.h"

#include "ui/widgets/window/lab-examples.h"

struct _LabExampleCard
{
  GtkButton parent_instance;
  GtkDrawingArea *picture;
  GtkLabel *title, *description;
};

G_DEFINE_FINAL_TYPE (LabExampleCard, lab_example_card, GTK_TYPE_BUTTON)

static void
lab_example_card_class_init (LabExampleCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-example-card.ui");
  gtk_widget_class_bind_template_child (widget_class, LabExampleCard, picture);
  gtk_widget_class_bind_template_child (widget_class, LabExampleCard, title);
  gtk_widget_class_bind_template_child (widget_class, LabExampleCard, description);
}

static void
lab_example_card_init (LabExampleCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
lab_example_card_new (const char *name)
{
  g_autoptr (LabExample) example = lab_example_load (name);
  LabExampleCard *self = g_object_new (LAB_TYPE_EXAMPLE_CARD, "tooltip-text", example->description, NULL);

  gtk_label_set_text (self->title, example->title);
  gtk_label_set_text (self->description, example->description);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, example->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, example->description, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.open-example");
  return GTK_WIDGET (self);
}
