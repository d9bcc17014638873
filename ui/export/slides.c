/* Turns a document into slides: one for each figure, and as many as it takes for each table, listing and text. */
#include "ui/export/papers.h"
#include "ui/export/writers.h"

#define ROWS_ON_SLIDE 10
#define LINES_ON_SLIDE 24
#define LETTERS_ON_SLIDE 700

typedef struct
{
  LabPaper *slides;
  const char *chapter, *section; /* the headings in force; `section` may be NULL */
  glong letters;                 /* of running text on this slide; 0 if it has something else */
} Slicer;

static void
begin_slide (Slicer *slicer, const char *own_title)
{
  g_autofree char *title = g_strjoin (" · ", own_title != NULL ? own_title : slicer->chapter, slicer->section, NULL);

  lab_paper_add_text (slicer->slides, LAB_PART_HEADING, title);
  slicer->letters = 0;
}

static void
add_table (Slicer *slicer, const GpssGrid *grid)
{
  for (guint first = 0; first < gpss_grid_count_rows (grid); first += ROWS_ON_SLIDE)
    {
      GpssGrid *piece = gpss_grid_new (grid->key, grid->title);

      for (guint column = 0; column < grid->columns->len; column++)
        gpss_grid_add_column_like (piece, gpss_grid_get_column (grid, column));
      for (guint row = first; row < MIN (first + ROWS_ON_SLIDE, gpss_grid_count_rows (grid)); row++)
        for (guint column = 0; column < grid->columns->len; column++)
          gpss_grid_add_datum (piece, gpss_grid_get_cell (grid, row, column));
      begin_slide (slicer, grid->title);
      lab_paper_take_part (slicer->slides, LAB_PART_GRID, "", piece, NULL);
    }
}

static void
add_listing (Slicer *slicer, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) piece = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_string_append_printf (piece, "%s%s", i % LINES_ON_SLIDE > 0 ? "\n" : "", lines[i]);
      if (lines[i + 1] != NULL && (i + 1) % LINES_ON_SLIDE > 0)
        continue;
      begin_slide (slicer, NULL);
      lab_paper_add_text (slicer->slides, LAB_PART_LISTING, piece->str);
      g_string_truncate (piece, 0);
    }
}

static void
add_text (Slicer *slicer, const LabPart *part)
{
  glong letters = g_utf8_strlen (part->text, -1);

  if (slicer->letters == 0 || slicer->letters + letters > LETTERS_ON_SLIDE)
    begin_slide (slicer, NULL);
  lab_paper_add_text (slicer->slides, part->kind, part->text);
  slicer->letters += letters;
}

/* Remarks are small print, and stay behind. */
static void
add_part (Slicer *slicer, const LabPart *part)
{
  g_autoptr (GPtrArray) pieces = part->kind == LAB_PART_GRID ? lab_table_split (part->grid) : NULL;

  for (guint i = 0; pieces != NULL && i < pieces->len; i++)
    add_table (slicer, pieces->pdata[i]);
  if (part->kind <= LAB_PART_SUBHEADING)
    *slicer = part->kind == LAB_PART_HEADING ? (Slicer){ slicer->slides, part->text }
                                             : (Slicer){ slicer->slides, slicer->chapter, part->text };
  else if (part->kind == LAB_PART_LISTING)
    add_listing (slicer, part->text);
  else if (part->kind == LAB_PART_PARAGRAPH || part->kind == LAB_PART_PROMPT)
    add_text (slicer, part);
  else if (part->kind == LAB_PART_FIGURE)
    {
      begin_slide (slicer, NULL);
      lab_paper_take_part (slicer->slides, LAB_PART_FIGURE, part->text, NULL, lab_figure_ref (part->figure));
    }
}

LabPaper *
lab_paper_new_for_slides (const LabPaper *document)
{
  Slicer slicer = { lab_paper_new (document->title), "" };

  slicer.slides->byline = g_strdup (document->byline);
  slicer.slides->formats = LAB_FORMATS_SLIDES;
  slicer.slides->is_slides = TRUE;
  for (guint i = 0; i < document->parts->len; i++)
    add_part (&slicer, lab_paper_get_part (document, i));
  return slicer.slides;
}
