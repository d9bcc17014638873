/* Turns the parts of a paper into blocks. */
#include "ui/export/pages/setting.h"

#include <glib/gi18n.h>
#include <string.h>

/* So many lines of a listing stay on one page. */
#define LINES_KEPT_TOGETHER 12U
#define SMALLEST_LISTING 8.0
#define SMALLEST_PRINTOUT 6.0
#define FEWEST_WIDE_LINES 3
#define ROOM_ABOVE_LISTING 150.0 /* for the heading of an appendix, a sentence and the caption */
#define LISTING_LETTER 0.6       /* in ems */
/* What a figure leaves free on a page for a heading and its caption. */
#define ROOM_BESIDE_FIGURE 72.0

LabBlock *
lab_setting_add_block (LabSetting *setting, LabRole role, const LabPart *part)
{
  const guint count = setting->blocks->len;
  const LabBlock block = { LAB_BLOCK_TEXT, role, setting->sheet.styles[role], part,
                           .first_words = setting->words->len };

  g_array_append_val (setting->blocks, block);
  return lab_setting_get_block (setting, count);
}

static void
add_words (LabSetting *setting, LabWords words)
{
  if (words.text[0] == '\0')
    return;
  words.text = g_string_chunk_insert (setting->strings, words.text);
  g_array_append_val (setting->words, words);
  lab_setting_get_block (setting, setting->blocks->len - 1)->word_count++;
}

void
lab_setting_add_words (LabSetting *setting, LabSpanKind kind, const char *text)
{
  add_words (setting, (LabWords){ kind, text });
}

static void
add_plain (LabSetting *setting, const char *text)
{
  lab_setting_add_words (setting, LAB_SPAN_TEXT, text);
}

/* GOST has the names of structural elements in capitals. */
static void
add_element_name (LabSetting *setting, const char *name)
{
  g_autofree char *capitals = g_utf8_strup (name, -1);

  add_plain (setting, setting->sheet.is_gost ? capitals : name);
}

static void
add_own_number (LabSetting *setting, const LabPart *part, gboolean is_source)
{
  add_words (setting, (LabWords){ LAB_SPAN_REFERENCE, part->number, part, is_source });
}

static void
add_spans (LabSetting *setting, const LabPart *part)
{
  add_plain (setting, part->text);
  for (guint i = 0; part->spans != NULL && i < part->spans->len; i++)
    {
      const LabSpan *span = &g_array_index (part->spans, LabSpan, i);

      if (span->kind != LAB_SPAN_REFERENCE)
        lab_setting_add_words (setting, span->kind, span->text);
      else
        add_words (setting, (LabWords){ span->kind, lab_paper_show_reference (setting->paper, span->text),
                                        lab_paper_find_label (setting->paper, span->text) });
    }
}

static void
add_heading_words (LabSetting *setting, LabBlock *block, gboolean is_entry)
{
  const LabPart *part = block->part;
  const char *number = lab_paper_show_number (setting->paper, part);
  const gboolean is_appendix = part->kind == LAB_PART_APPENDIX;

  if (number != NULL && is_appendix)
    {
      add_element_name (setting, lab_part_get_noun (part->kind));
      add_plain (setting, " ");
    }
  if (number != NULL && !is_entry && lab_heading_is_counted (part))
    block->marker = number;
  else if (number != NULL)
    {
      add_words (setting, (LabWords){ is_entry ? LAB_SPAN_TEXT : LAB_SPAN_REFERENCE, number, part, !is_entry });
      add_plain (setting, !is_appendix ? " " : !setting->sheet.is_gost ? ". " : is_entry ? " " : "\n");
    }
  if (part->kind == LAB_PART_UNNUMBERED_HEADING)
    add_element_name (setting, part->text);
  else
    add_plain (setting, part->text);
}

static void
add_heading (LabSetting *setting, const LabPart *part)
{
  const gboolean is_element = part->kind == LAB_PART_UNNUMBERED_HEADING || part->kind == LAB_PART_APPENDIX;
  const gboolean is_abstract =
      part == lab_paper_get_part (setting->paper, 0) && lab_paper_count_front_parts (setting->paper) > 0;
  /* Word lists no heading of the contents' own style when it renews them. */
  LabBlock *block = lab_setting_add_block (setting,
                                           is_abstract  ? LAB_ROLE_CONTENTS_HEADING
                                           : is_element ? LAB_ROLE_UNNUMBERED_HEADING
                                                        : LAB_ROLE_HEADING + lab_part_get_level (part->kind) - 1,
                                           part);

  block->style.begins_page |= part->kind == LAB_PART_APPENDIX;
  add_heading_words (setting, block, FALSE);
}

void
lab_setting_add_contents (LabSetting *setting)
{
  const LabPaper *paper = setting->paper;
  const guint before = setting->blocks->len;

  for (guint i = lab_paper_count_front_parts (paper); i < paper->parts->len; i++)
    {
      const LabPart *part = lab_paper_get_part (paper, i);

      if (!lab_part_is_heading (part->kind))
        continue;
      if (setting->blocks->len == before)
        {
          lab_setting_add_block (setting, LAB_ROLE_CONTENTS_HEADING, NULL);
          add_element_name (setting, C_ ("of a document", "Contents"));
        }
      add_heading_words (
          setting, lab_setting_add_block (setting, LAB_ROLE_ENTRY + lab_part_get_level (part->kind) - 1, part), TRUE);
    }
}

static void
add_count (LabSetting *setting, const char *pattern, guint count)
{
  g_autofree char *number = g_strdup_printf ("%u", count);
  g_autoptr (GString) words = g_string_new (pattern);

  g_string_replace (words, "%s", number, 1);
  if (count > 0)
    add_plain (setting, g_string_prepend (words, ", ")->str);
}

/* The sheets of one figure count as one. */
static guint
count_parts (const LabPaper *paper, LabPartKind kind)
{
  guint count = 0;

  for (guint i = 0; i < paper->parts->len; i++)
    count += lab_paper_get_part (paper, i)->kind == kind && lab_paper_get_part (paper, i)->sheet <= 1;
  return count;
}

void
lab_setting_add_extent (LabSetting *setting)
{
  const LabPaper *paper = setting->paper;
  guint sources = 0;
  gboolean lists_sources = FALSE;

  for (guint i = 0; i < paper->parts->len; i++)
    {
      const LabPart *part = lab_paper_get_part (paper, i);

      if (lab_part_get_level (part->kind) == 1)
        lists_sources = g_strcmp0 (part->label, LAB_REFERENCES_LABEL) == 0;
      sources += lists_sources && lab_part_is_prose (part->kind);
    }
  lab_setting_add_block (setting, LAB_ROLE_BODY, NULL);
  /* Translators: this and the next five make one line: "The work has 24 pp., 8 fig., 5 tab., 3 ref., 2 app." */
  add_plain (setting, C_ ("extent", "The work has "));
  /* It is measured before the pages are counted, so this is as wide as their number can be. */
  add_words (setting, (LabWords){ LAB_SPAN_TEXT, "0000", .is_page_count = TRUE });
  add_plain (setting, C_ ("extent", " pp."));
  add_count (setting, C_ ("extent", "%s fig."), count_parts (paper, LAB_PART_FIGURE));
  add_count (setting, C_ ("extent", "%s tab."), count_parts (paper, LAB_PART_GRID));
  add_count (setting, C_ ("extent", "%s ref."), sources);
  add_count (setting, C_ ("extent", "%s app."), count_parts (paper, LAB_PART_APPENDIX));
}

/* The words that lead up to a list, a formula, a table or a listing stay on its page. */
static void
keep_lead (LabSetting *setting)
{
  if (setting->blocks->len > 0 && lab_setting_get_block (setting, setting->blocks->len - 1)->role == LAB_ROLE_BODY)
    lab_setting_get_block (setting, setting->blocks->len - 1)->style.keeps_with_next = TRUE;
}

static void
add_item (LabSetting *setting, const LabPart *part)
{
  const gboolean is_numbered = part->kind == LAB_PART_NUMBERED_ITEM;
  g_autofree char *marker = is_numbered ? g_strconcat (part->number, ".", NULL) : NULL;

  keep_lead (setting);
  lab_setting_add_block (setting, is_numbered ? LAB_ROLE_NUMBERED_ITEM : LAB_ROLE_BULLETED_ITEM, part)->marker =
      is_numbered ? g_string_chunk_insert (setting->strings, marker) : lab_sheet_get_bullet (&setting->sheet);
  add_spans (setting, part);
}

static void
add_formula (LabSetting *setting, const LabPart *part)
{
  keep_lead (setting);

  LabBlock *block = lab_setting_add_block (setting, LAB_ROLE_FORMULA, part);

  block->kind = LAB_BLOCK_FORMULA;
  block->style.keeps_with_next = part->sheet < part->sheets;
  block->style.before *= part->sheet <= 1;
  block->style.after /= part->sheet < part->sheets ? 2 : 1;
  lab_setting_add_words (setting, LAB_SPAN_FORMULA, part->text[0] != '\0' ? part->text : " ");
  if (lab_paper_show_number (setting->paper, part) == NULL)
    return;
  add_plain (setting, "(");
  add_own_number (setting, part, TRUE);
  add_plain (setting, ")");
}

/* Small enough, within reason, for no line to be broken and for a listing of about a page to keep to one. A printout
 * whose columns are as wide as a line printer's may be smaller still. */
static double
fit_listing (const LabSheet *sheet, const char *const *lines)
{
  const LabParagraphStyle *style = &sheet->styles[LAB_ROLE_LISTING];
  const double width = lab_sheet_get_text_width (sheet) / LISTING_LETTER;
  double longest = 1, count = 0, long_count = 0;

  for (const char *const *line = lines; *line != NULL; line++)
    {
      const double length = (double) g_utf8_strlen (*line, -1) + 1;
      const gboolean is_long = length > width / SMALLEST_LISTING;

      longest = fmax (longest, length);
      long_count += is_long && length <= width / SMALLEST_PRINTOUT && strstr (*line, "   ") != NULL
                    && strchr (*line, ';') == NULL;
      count++;
    }

  const double for_page =
      style->size * (lab_sheet_get_text_height (sheet) - ROOM_ABOVE_LISTING) / (count * lab_style_get_line (style));
  const double size =
      fmin (fmax (width / longest, long_count >= FEWEST_WIDE_LINES ? SMALLEST_PRINTOUT : SMALLEST_LISTING),
            for_page >= SMALLEST_LISTING ? for_page : INFINITY);

  return fmin (style->size, floor (2 * size) / 2);
}

/* The first lines are one paragraph, since LibreOffice gives up on a long chain of paragraphs that keep together. */
static void
add_listing (LabSetting *setting, const LabPart *part)
{
  g_auto (GStrv) lines = g_strsplit (part->text, "\n", -1);
  const double size = fit_listing (&setting->sheet, (const char *const *) lines);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      if (i == 0 || i >= LINES_KEPT_TOGETHER)
        lab_setting_add_block (setting, LAB_ROLE_LISTING, part)->style.size = size;
      else
        add_plain (setting, "\n");
      add_plain (setting, lines[i]);
    }
}

static LabBlock *
add_caption (LabSetting *setting, const LabPart *part)
{
  g_autofree char *end = lab_paper_end_caption (setting->paper, part);
  LabBlock *block = lab_setting_add_block (setting, LAB_ROLE_CAPTION, part);

  block->style.first = 0;
  if (lab_paper_show_number (setting->paper, part) != NULL)
    {
      add_plain (setting, lab_part_get_noun (part->kind));
      add_plain (setting, " ");
      add_own_number (setting, part, TRUE);
    }
  add_plain (setting, end);
  return block;
}

/* The caption of a table or a listing. */
static LabBlock *
put_above (LabBlock *caption)
{
  caption->style.first = 0;
  caption->style.alignment = LAB_ALIGN_LEFT;
  caption->style.keeps_with_next = TRUE;
  return caption;
}

static void
add_listing_caption (LabSetting *setting, const LabPart *part)
{
  keep_lead (setting);
  put_above (add_caption (setting, part));
}

/* It may be empty, and is still needed: Word joins two tables that have no paragraph between them. */
LabBlock *
lab_setting_add_continuation (LabSetting *setting, const LabPart *part)
{
  LabBlock *block = put_above (lab_setting_add_block (setting, LAB_ROLE_CAPTION, part));

  if (lab_paper_show_number (setting->paper, part) != NULL)
    {
      /* Translators: the number follows. */
      add_plain (setting, part->kind == LAB_PART_GRID ? _ ("Continuation of Table") : _ ("Continuation of Listing"));
      add_plain (setting, " ");
      add_own_number (setting, part, FALSE);
    }
  return block;
}

static void
add_grid (LabSetting *setting, const LabPart *part, LabMeasures *measures)
{
  const GPtrArray *tables = lab_measures_get_tables (measures, &setting->sheet, part->grid);

  keep_lead (setting);
  for (guint i = 0; i < tables->len; i++)
    {
      put_above (i == 0 ? add_caption (setting, part) : lab_setting_add_continuation (setting, part));

      LabBlock *block = lab_setting_add_block (setting, LAB_ROLE_CELL, part);

      block->kind = LAB_BLOCK_TABLE;
      block->style.before = block->style.after = 0;
      block->table = g_atomic_rc_box_acquire (tables->pdata[i]);
    }
}

static void
add_figure (LabSetting *setting, const LabPart *part, gboolean has_remark)
{
  const LabSheet *sheet = &setting->sheet;
  LabBlock *block = lab_setting_add_block (setting, LAB_ROLE_FIGURE, part);

  block->kind = LAB_BLOCK_FIGURE;
  block->figure = part->figure;
  block->scale = LAB_POINTS_PER_PIXEL
                 * lab_figure_fit (part->figure, lab_sheet_get_text_width (sheet) / LAB_POINTS_PER_PIXEL,
                                   (lab_sheet_get_text_height (sheet) - ROOM_BESIDE_FIGURE) / LAB_POINTS_PER_PIXEL);
  /* A short sheet is no larger in scale than the one before it, whose caption stands between them. */
  if (part->sheet > 1 && setting->blocks->len > 2 && block[-2].kind == LAB_BLOCK_FIGURE)
    block->scale = fmin (block->scale, block[-2].scale);
  block = add_caption (setting, part);
  block->style.alignment = LAB_ALIGN_CENTRE;
  block->style.keeps_with_next = has_remark;
  block->style.before = fmin (block->style.before, block->style.after);
  block->style.after *= has_remark ? 1 : 2;
}

/* Each line is a paragraph, and has its indent. GOST heads those under a table or a figure, and numbers several. */
static void
add_remark (LabSetting *setting, const LabPart *part, gboolean is_note)
{
  g_auto (GStrv) lines = g_strsplit (part->text, "\n", -1);
  const gboolean has_several = g_strv_length (lines) > 1;

  if (is_note && has_several)
    {
      lab_setting_add_block (setting, LAB_ROLE_REMARK, part)->style.keeps_with_next = TRUE;
      add_plain (setting, C_ ("under a table", "Notes"));
    }
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *head =
          has_several ? g_strdup_printf ("%u\u00A0", i + 1) : g_strconcat (C_ ("under a table", "Note"), " — ", NULL);

      lab_setting_add_block (setting, LAB_ROLE_REMARK, part);
      if (is_note)
        add_plain (setting, head);
      add_plain (setting, lines[i]);
    }
}

/* As "where …" does. */
static gboolean
goes_on_with_sentence (const LabPart *part)
{
  const LabSpan *first = part->text[0] == '\0' && part->spans != NULL ? (const LabSpan *) part->spans->data : NULL;

  return g_unichar_islower (g_utf8_get_char (first != NULL && first->kind == LAB_SPAN_TEXT ? first->text : part->text));
}

void
lab_setting_add_part (LabSetting *setting, guint index, LabMeasures *measures)
{
  const LabPart *part = lab_paper_get_part (setting->paper, index);
  const guint first = setting->blocks->len;

  if (lab_part_is_heading (part->kind))
    add_heading (setting, part);
  else if (part->kind == LAB_PART_BULLETED_ITEM || part->kind == LAB_PART_NUMBERED_ITEM)
    add_item (setting, part);
  else if (part->kind == LAB_PART_FORMULA)
    add_formula (setting, part);
  else if (part->kind == LAB_PART_LISTING)
    add_listing (setting, part);
  else if (part->kind == LAB_PART_LISTING_CAPTION)
    add_listing_caption (setting, part);
  else if (part->kind == LAB_PART_REMARK && part->spans == NULL)
    add_remark (setting, part, setting->sheet.is_gost && index > 0 && lab_part_has_caption (part[-1].kind));
  else if (part->kind == LAB_PART_GRID)
    add_grid (setting, part, measures);
  else if (part->kind == LAB_PART_FIGURE)
    add_figure (setting, part, index + 1 < setting->paper->parts->len && part[1].kind == LAB_PART_REMARK);
  else if (part->kind != LAB_PART_PAGE_BREAK)
    {
      LabBlock *block =
          lab_setting_add_block (setting, part->kind == LAB_PART_REMARK ? LAB_ROLE_REMARK : LAB_ROLE_BODY, part);

      if (index > 0 && part[-1].kind == LAB_PART_FORMULA && goes_on_with_sentence (part))
        block->style.first = 0;
      block->style.keeps_with_next |= part->spans == NULL && g_str_has_suffix (part->text, ":");
      add_spans (setting, part);
    }
  if (index > 0 && part[-1].kind == LAB_PART_PAGE_BREAK && first < setting->blocks->len)
    lab_setting_get_block (setting, first)->style.begins_page = TRUE;
}
