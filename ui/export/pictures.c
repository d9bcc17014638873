/* SVG, PNG and PDF, by way of Cairo's surfaces. */
#include "ui/export/writers.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#define GAP 24.0
#define PNG_SCALE 2.0 /* 192 dots to the inch, which prints well */
#define MAX_PNG_SIDE 32000.0
#define MAX_PNG_PIXELS 6e7

static cairo_status_t
collect (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Frees both. */
static GBytes *
finish (cairo_t *cairo, cairo_status_t status, GByteArray *bytes, GError **error)
{
  cairo_surface_t *surface = cairo_get_target (cairo);

  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_status (cairo);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_destroy (cairo);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (bytes);
  g_byte_array_unref (bytes);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be drawn: %s"),
               cairo_status_to_string (status));
  return NULL;
}

static cairo_t *
begin (cairo_surface_t *surface)
{
  cairo_t *cairo = cairo_create (surface);

  cairo_surface_destroy (surface);
  return cairo;
}

static void
paint_white (cairo_t *cairo, double width, double height)
{
  lab_color_set_source (cairo, lab_theme_get (FALSE)->paper);
  cairo_rectangle (cairo, 0, 0, ceil (width), ceil (height));
  cairo_fill (cairo);
}

/* Sets the figures in rows, about as wide as they are high. With `cairo` NULL it only measures. */
static LabRange
arrange (const GPtrArray *figures, cairo_t *cairo, double scale)
{
  guint in_row = (guint) ceil (sqrt (figures->len * 1.5));
  double x = 0, y = 0, width = 1, height = 1;

  for (guint i = 0; i < figures->len; i++)
    {
      const LabFigure *figure = figures->pdata[i];

      if (i > 0 && i % in_row == 0)
        {
          x = 0;
          y = height + GAP;
        }
      if (cairo != NULL)
        lab_figure_paint (figure, cairo, lab_theme_get (FALSE), x * scale, y * scale, scale);
      width = fmax (width, x + figure->width);
      height = fmax (height, y + figure->height);
      x += figure->width + GAP;
    }
  return (LabRange){ width, height };
}

GBytes *
lab_write_pictures (const GPtrArray *figures, LabFileFormat format, GError **error)
{
  GByteArray *bytes = g_byte_array_new ();
  LabRange size = arrange (figures, NULL, 1);
  gboolean png = format == LAB_FILE_PNG;
  double most = fmin (MAX_PNG_SIDE / fmax (size.from, size.to), sqrt (MAX_PNG_PIXELS / (size.from * size.to)));
  double scale = png ? fmin (PNG_SCALE, most) : LAB_POINTS_PER_PIXEL;
  double width = ceil (size.from * scale), height = ceil (size.to * scale);
  cairo_t *cairo = begin (png ? cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) width, (int) height)
                              : cairo_svg_surface_create_for_stream (collect, bytes, width, height));

  if (!png)
    cairo_svg_surface_set_document_unit (cairo_get_target (cairo), CAIRO_SVG_UNIT_PT);
  paint_white (cairo, width, height);
  arrange (figures, cairo, scale);
  return finish (
      cairo, png ? cairo_surface_write_to_png_stream (cairo_get_target (cairo), collect, bytes) : CAIRO_STATUS_SUCCESS,
      bytes, error);
}

GBytes *
lab_write_picture (const LabFigure *figure, LabFileFormat format, GError **error)
{
  g_autoptr (GPtrArray) figures = g_ptr_array_new ();

  g_ptr_array_add (figures, (gpointer) figure);
  return lab_write_pictures (figures, format, error);
}

GBytes *
lab_write_pdf (const GPtrArray *figures, double scale, const char *title, GError **error)
{
  GByteArray *bytes = g_byte_array_new ();
  cairo_t *cairo = begin (cairo_pdf_surface_create_for_stream (collect, bytes, LAB_PAGE_WIDTH, LAB_PAGE_HEIGHT));

  cairo_pdf_surface_set_metadata (cairo_get_target (cairo), CAIRO_PDF_METADATA_TITLE, title);
  for (guint i = 0; i < figures->len; i++)
    {
      const LabFigure *figure = figures->pdata[i];

      cairo_pdf_surface_set_size (cairo_get_target (cairo), figure->width * scale, figure->height * scale);
      paint_white (cairo, figure->width * scale, figure->height * scale);
      lab_figure_paint (figure, cairo, lab_theme_get (FALSE), 0, 0, scale);
      cairo_show_page (cairo);
    }
  return finish (cairo, CAIRO_STATUS_SUCCESS, bytes, error);
}
