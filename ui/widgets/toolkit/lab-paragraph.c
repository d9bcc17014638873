/* Measures and draws one Pango layout. */
#include "ui/widgets/toolkit/lab-paragraph.h"

#include "ui/widgets/toolkit/lab-helpers.h"

/* In characters. The height of a longer text is only guessed until it comes into sight. */
#define SHORT_TEXT 160

struct _LabParagraph
{
  GtkWidget parent_instance;
  PangoLayout *layout; /* it follows the widget's font by itself */
  int characters;
  gboolean is_guessed;
  LabWriteFunc write; /* or NULL once it has its text */
  gpointer write_data;
};

G_DEFINE_FINAL_TYPE (LabParagraph, lab_paragraph, GTK_TYPE_WIDGET)

static GtkSizeRequestMode
lab_paragraph_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static int
guess_height (PangoLayout *layout, int characters, int width)
{
  PangoFontMetrics *metrics = pango_context_get_metrics (pango_layout_get_context (layout), NULL, NULL);
  const int in_a_line = MAX (width * PANGO_SCALE / MAX (pango_font_metrics_get_approximate_char_width (metrics), 1), 1);
  const int line_height = PANGO_PIXELS (pango_font_metrics_get_height (metrics));

  pango_font_metrics_unref (metrics);
  return (characters / in_a_line + 1) * line_height;
}

/* It has no width of its own, and no height until it is given a width. */
static void
lab_paragraph_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                       int *minimum_baseline, int *natural_baseline)
{
  LabParagraph *self = LAB_PARAGRAPH (widget);

  *minimum = *natural = 0;
  if (orientation != GTK_ORIENTATION_VERTICAL || for_size < 0)
    return;
  pango_layout_set_width (self->layout, for_size * PANGO_SCALE);
  if (self->is_guessed)
    *minimum = guess_height (self->layout, self->characters, for_size);
  else
    pango_layout_get_pixel_size (self->layout, NULL, minimum);
  *natural = *minimum;
}

static gboolean
measure_again (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  gtk_widget_queue_resize (widget);
  return G_SOURCE_REMOVE;
}

static void
take_text (LabParagraph *self, const char *text, PangoAttrList *attributes)
{
  self->write = NULL;
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_attributes (self->layout, attributes);
  lab_set_accessible_name (self, text);
}

static void
write_text (LabParagraph *self)
{
  g_autoptr (PangoAttrList) attributes = NULL;
  g_autofree char *text = self->write (self, &attributes, self->write_data);

  take_text (self, text, attributes);
}

static void
lab_paragraph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LabParagraph *self = LAB_PARAGRAPH (widget);

  if (self->write != NULL)
    write_text (self);
  pango_layout_set_width (self->layout, gtk_widget_get_width (widget) * PANGO_SCALE);
  gtk_snapshot_render_layout (snapshot, gtk_widget_get_style_context (widget), 0, 0, self->layout);
  /* No size may change during painting. */
  if (self->is_guessed)
    gtk_widget_add_tick_callback (widget, measure_again, NULL, NULL);
  self->is_guessed = FALSE;
}

static void
set_length (LabParagraph *self, int characters)
{
  self->characters = characters;
  self->is_guessed = characters > SHORT_TEXT;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
lab_paragraph_set_text (LabParagraph *self, const char *text)
{
  g_return_if_fail (LAB_IS_PARAGRAPH (self));

  take_text (self, text, NULL);
  set_length (self, pango_layout_get_character_count (self->layout));
}

void
lab_paragraph_set_writer (LabParagraph *self, int characters, LabWriteFunc write, gpointer user_data)
{
  g_return_if_fail (LAB_IS_PARAGRAPH (self));

  self->write = write;
  self->write_data = user_data;
  set_length (self, characters);
  if (self->is_guessed)
    gtk_accessible_reset_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL);
  else
    write_text (self);
}

static void
lab_paragraph_finalize (GObject *object)
{
  g_object_unref (LAB_PARAGRAPH (object)->layout);
  G_OBJECT_CLASS (lab_paragraph_parent_class)->finalize (object);
}

static void
lab_paragraph_class_init (LabParagraphClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lab_paragraph_finalize;
  widget_class->get_request_mode = lab_paragraph_get_request_mode;
  widget_class->measure = lab_paragraph_measure;
  widget_class->snapshot = lab_paragraph_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
lab_paragraph_init (LabParagraph *self)
{
  self->layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  pango_layout_set_wrap (self->layout, PANGO_WRAP_WORD_CHAR);
}

GtkWidget *
lab_paragraph_new (int least_width)
{
  return g_object_new (LAB_TYPE_PARAGRAPH, "width-request", least_width, "hexpand", TRUE, NULL);
}
