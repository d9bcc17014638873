/* A button in the gallery: an example's diagram, its title and what to look for. */
#pragma once

#include <gtk/gtk.h>

#define LAB_TYPE_EXAMPLE_CARD (lab_example_card_get_type ())
G_DECLARE_FINAL_TYPE (LabExampleCard, lab_example_card, LAB, EXAMPLE_CARD, GtkButton)

GtkWidget *lab_example_card_new (const char *name);
