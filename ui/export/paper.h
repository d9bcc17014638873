/* Whatever is exported, copied or printed: a list of headings, paragraphs, tables and figures, which each format
 * renders as best it can. A lone table or chart is a paper too. */
#pragma once

#include "engine/deck/files/folder.h"
#include "ui/figures/charts/plot.h"

#include <gio/gio.h>

typedef enum
{
  LAB_FILE_DOCX,
  LAB_FILE_PDF,
  LAB_FILE_HTML,
  LAB_FILE_MARKDOWN,
  LAB_FILE_XLSX,
  LAB_FILE_TEXT,
  LAB_FILE_CSV,
  LAB_FILE_JSON,
  LAB_FILE_LATEX,
  LAB_FILE_PNG,
  LAB_FILE_SVG,
  LAB_FILE_DECK,
  LAB_FILE_FORMAT_COUNT,
} LabFileFormat;

/* Sets of formats, with a bit for each. */
#define LAB_FORMATS_DOCUMENT (1U << LAB_FILE_DOCX | 1U << LAB_FILE_PDF | 1U << LAB_FILE_HTML | 1U << LAB_FILE_MARKDOWN)
#define LAB_FORMATS_SLIDES (1U << LAB_FILE_PDF | 1U << LAB_FILE_MARKDOWN)
#define LAB_FORMATS_DATA (1U << LAB_FILE_XLSX | 1U << LAB_FILE_CSV | 1U << LAB_FILE_JSON)
#define LAB_FORMATS_TABLES (LAB_FORMATS_DOCUMENT | LAB_FORMATS_DATA | 1U << LAB_FILE_TEXT | 1U << LAB_FILE_LATEX)
#define LAB_FORMATS_FIGURES (LAB_FORMATS_DOCUMENT | 1U << LAB_FILE_PNG | 1U << LAB_FILE_SVG)
#define LAB_FORMATS_DECK (1U << LAB_FILE_DECK | 1U << LAB_FILE_TEXT)

/* Without the dot. */
const char *lab_format_ending (LabFileFormat format);
/* Translated: "Word document". */
const char *lab_format_title (LabFileFormat format);
/* By the file's ending; LAB_FILE_FORMAT_COUNT if that is none of ours. */
LabFileFormat lab_format_of_file (GFile *file);
/* Fails, and lists the endings, unless the file has that of a format in the set. */
gboolean lab_formats_check (guint allowed, GFile *file, GError **error);

typedef enum
{
  LAB_PAPER_PLAIN,
  LAB_PAPER_GOST, /* GOST 7.32 */
  LAB_PAPER_STYLE_COUNT,
} LabPaperStyle;

/* For the command line and for storage, and translated for people. */
const char *lab_paper_style_key (LabPaperStyle style);
const char *lab_paper_style_title (LabPaperStyle style);
/* GOST in Russian, and plain in other languages. */
LabPaperStyle lab_paper_style_get_usual (void);

/* What a title page says besides the title. A field may have several lines. */
typedef enum
{
  LAB_COVER_UNIVERSITY,
  LAB_COVER_DEPARTMENT,
  LAB_COVER_WORK, /* its kind: "Coursework" */
  LAB_COVER_COURSE,
  LAB_COVER_VARIANT,
  LAB_COVER_AUTHOR,
  LAB_COVER_GROUP,
  LAB_COVER_SUPERVISOR,
  LAB_COVER_CITY,
  LAB_COVER_YEAR,
  LAB_COVER_FIELD_COUNT,
} LabCoverField;

/* For storage, and in braces for the blanks of a department's file: "group". The title is translated. */
const char *lab_cover_field_key (LabCoverField field);
const char *lab_cover_field_title (LabCoverField field);

/* A department's Word file, which supplies a title page and styles. Reference counted and immutable. */
typedef struct _LabTemplate LabTemplate;

/* Fails unless the bytes are a DOCX file. */
LabTemplate *lab_template_new (GBytes *docx, GError **error);
LabTemplate *lab_template_ref (const LabTemplate *template);
void lab_template_unref (LabTemplate *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabTemplate, lab_template_unref)

typedef enum
{
  LAB_PART_HEADING,
  LAB_PART_UNNUMBERED_HEADING, /* of an introduction, a conclusion or the references */
  LAB_PART_APPENDIX,           /* its heading. What it holds is numbered A.1, A.2, … */
  LAB_PART_SUBHEADING,
  LAB_PART_SUBSUBHEADING,
  LAB_PART_PARAGRAPH,
  LAB_PART_BULLETED_ITEM,
  LAB_PART_NUMBERED_ITEM, /* those that follow one another are one list */
  LAB_PART_FORMULA,       /* on a line of its own, with a number; its text is as formula/formula.h describes */
  LAB_PART_REMARK,        /* in small type */
  LAB_PART_PROMPT,        /* says what the author should write here */
  LAB_PART_LISTING,
  LAB_PART_LISTING_CAPTION, /* of the listing that is the next part */
  LAB_PART_GRID,
  LAB_PART_FIGURE,
  LAB_PART_PAGE_BREAK, /* its text is "" */
} LabPartKind;

/* From 1 to 3, or 0 if it is no heading. */
static inline guint
lab_part_get_level (LabPartKind kind)
{
  if (kind == LAB_PART_HEADING || kind == LAB_PART_UNNUMBERED_HEADING || kind == LAB_PART_APPENDIX)
    return 1;
  return kind == LAB_PART_SUBHEADING ? 2 : kind == LAB_PART_SUBSUBHEADING ? 3 : 0;
}

static inline gboolean
lab_part_is_heading (LabPartKind kind)
{
  return lab_part_get_level (kind) > 0;
}

static inline gboolean
lab_part_is_prose (LabPartKind kind)
{
  return kind == LAB_PART_PARAGRAPH || kind == LAB_PART_BULLETED_ITEM || kind == LAB_PART_NUMBERED_ITEM;
}

static inline gboolean
lab_part_has_caption (LabPartKind kind)
{
  return kind == LAB_PART_LISTING_CAPTION || kind == LAB_PART_GRID || kind == LAB_PART_FIGURE;
}

/* The labels of two sections. An abstract that begins the paper stands before the contents, and is not in them. */
#define LAB_ABSTRACT_LABEL "abstract"
#define LAB_REFERENCES_LABEL "references"

typedef enum
{
  LAB_SPAN_TEXT,
  LAB_SPAN_BOLD,
  LAB_SPAN_ITALIC,
  LAB_SPAN_FORMULA,
  /* Its text is a label, and it shows that part's number alone, since the word before it may need declining. A heading
   * with no number shows its title, and a label that no part has shows "?". */
  LAB_SPAN_REFERENCE,
} LabSpanKind;

typedef struct
{
  LabSpanKind kind;
  char *text;
} LabSpan;

/* All its text is free of control characters. */
typedef struct
{
  LabPartKind kind;
  char *text;          /* of a table or a figure, its title */
  GArray *spans;       /* of LabSpan: what follows `text` in the same paragraph; or NULL */
  char *number;        /* "2", "2.1", "A.1"; or NULL */
  char *label;         /* or NULL */
  guint sheet, sheets; /* of a figure that has several, or a formula of several lines, from 1; else 0 */
  GpssGrid *grid;      /* of a figure, its data or NULL */
  LabFigure *figure;   /* or NULL */
  guint tag;           /* the paper's, when the part was added */
  const char *lead;    /* a static sentence for lab_paper_mention_all(), with {} for "in Figure 2"; or NULL */
} LabPart;

/* How far the numbering has come. */
typedef struct
{
  guint sections, appendices, subsections, subsubsections, grids, figures, listings, formulas, items;
  LabPartKind chapter; /* the kind of the last heading of the first level */
} LabCounters;

/* Reference counted. Once filled, it is not changed, and may be rendered in another thread. */
typedef struct
{
  char *title;
  GArray *parts;         /* of LabPart */
  guint formats;         /* those that suit it; LAB_FORMATS_TABLES at first */
  LabPaperStyle style;   /* plain at first */
  GStrv cover;           /* for each LabCoverField; NULL if there is no title page */
  LabTemplate *template; /* a reference, or NULL */
  gboolean has_contents;
  gboolean sections_begin_pages;
  gboolean is_black_and_white;
  gboolean bare;        /* only figures: in PDF each is a page of its own size, with no caption */
  gboolean is_handouts; /* each heading of the first level begins a page, and nothing has a number */
  gboolean is_slides;   /* each heading begins a low page */
  guint tag;            /* for whoever fills the paper, to know its parts again */
  /* The paper's own text for a format, used in place of the general rendering. */
  char *forms[LAB_FILE_FORMAT_COUNT];
  GBytes *files[LAB_FILE_FORMAT_COUNT]; /* the same for a file alone, where that is not text in UTF-8 */
  char *remarks;                        /* for the user, and no part of the paper; or NULL */
  LabCounters counters;                 /* private, as is the last */
  GHashTable *labels;
} LabPaper;

LabPaper *lab_paper_new (const char *title);
/* `figures` is a list of LabFigure. */
LabPaper *lab_paper_new_for_figures (const char *title, const GPtrArray *figures);
LabPaper *lab_paper_new_for_chart (const LabChart *chart, const LabRange *zoom);
LabPaper *lab_paper_new_for_grid (const GpssGrid *grid);
LabPaper *lab_paper_ref (const LabPaper *paper);
void lab_paper_unref (LabPaper *paper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabPaper, lab_paper_unref)

/* Gives the paper a title page, if it has none. */
void lab_paper_set_cover (LabPaper *paper, LabCoverField field, const char *text);

/* Nothing is added if `text` is NULL. */
void lab_paper_add_text (LabPaper *paper, LabPartKind kind, const char *text);
/* Goes on with the last part, which is a paragraph, an item or a remark. */
void lab_paper_add_span (LabPaper *paper, LabSpanKind kind, const char *text);
/* Tables and figures get numbered captions, and their notes follow them. */
void lab_paper_add_grid (LabPaper *paper, const GpssGrid *grid);
void lab_paper_add_grids (LabPaper *paper, const GPtrArray *grids);
void lab_paper_add_chart (LabPaper *paper, const LabChart *chart);
void lab_paper_add_figure (LabPaper *paper, const char *title, const LabFigure *figure);
/* The sheets of one figure. */
void lab_paper_add_figures (LabPaper *paper, const char *title, const GPtrArray *figures);
/* Adds a part of another paper, with the number that it has here. Its table or figure is shared. */
void lab_paper_add_part (LabPaper *paper, const LabPart *part);
/* All its parts in that way. They get this paper's tag. */
void lab_paper_append (LabPaper *paper, const LabPaper *other);
/* References, earlier or later, find the part at that index by this label. */
void lab_paper_set_label (LabPaper *paper, guint index, const char *label);
/* Takes away the last part, which is a heading that nothing came to follow. */
void lab_paper_drop_heading (LabPaper *paper);
/* GOST wants all that has a caption mentioned before it comes. This, called last, puts a sentence before those that no
 * earlier reference names: their lead, unless that has been used. */
void lab_paper_mention_all (LabPaper *paper);

/* A picture of the user's. Fails unless the bytes are a PNG or a JPEG file. */
LabFigure *lab_figure_new_for_picture (GBytes *bytes, GError **error);

/* Always on white. `cancellable` may be NULL. */
GBytes *lab_paper_render (const LabPaper *paper, LabFileFormat format, GCancellable *cancellable, GError **error);

/* The model that a paper is about, as gpss_guard_check_export() takes it. */
typedef struct
{
  GpssFolder *folder;
  const char *text;
} LabSource;

/* In the format that the file's ending names, and never in place of a model or of a file that the source reads. */
gboolean lab_paper_save (const LabPaper *paper, GFile *file, LabSource source, GCancellable *cancellable,
                         GError **error);

/* Remembers the sizes of paragraphs by their text, and of tables by their address, from one pagination to the next.
 * For one thread at a time. */
typedef struct _LabMeasures LabMeasures;

LabMeasures *lab_measures_new (void);
void lab_measures_free (LabMeasures *measures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabMeasures, lab_measures_free)

/* A LabFigure for each page, measured in points. A page is drawn only when it is painted, which any thread may do, and
 * it ignores the theme that it is given. `measures` and `cancellable` may be NULL. */
GPtrArray *lab_paper_paginate (const LabPaper *paper, LabMeasures *measures, GCancellable *cancellable);
/* The part at that height on a page, or the nearest; NULL on the title page and in the contents. */
const LabPart *lab_page_find_part (const LabFigure *page, double y);
/* Where the first part with that tag begins. Returns whether there is one. */
gboolean lab_pages_find_tag (const GPtrArray *pages, guint tag, guint *page, double *y);
