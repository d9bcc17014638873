/* Wrapped text for the rows of a list. GTK keeps 200 rows, and a GtkLabel that wraps lays its text out several times to
 * find a width; this takes the width that it is given, and lays a long text out only when it is in sight. */
#pragma once

#include <gtk/gtk.h>

#define LAB_TYPE_PARAGRAPH (lab_paragraph_get_type ())
G_DECLARE_FINAL_TYPE (LabParagraph, lab_paragraph, LAB, PARAGRAPH, GtkWidget)

/* Gives a new text, and may set `attributes` to new ones. */
typedef char *(*LabWriteFunc) (LabParagraph *paragraph, PangoAttrList **attributes, gpointer user_data);

GtkWidget *lab_paragraph_new (int least_width);
void lab_paragraph_set_text (LabParagraph *self, const char *text);
/* For a text of about that many characters. A long one is written only as it comes into sight. */
void lab_paragraph_set_writer (LabParagraph *self, int characters, LabWriteFunc write, gpointer user_data);
