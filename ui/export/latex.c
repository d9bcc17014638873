/* Tables to \input into a LaTeX document. They need no package; a long one is cut into pieces that fit a page. */
#include "ui/export/writers.h"

#include <string.h>

#define ROWS_ON_PAGE 40
#define TITLE_LINE 12

static void
append_escaped (GString *out, const char *text)
{
  static const char *const commands[128] = {
    ['\\'] = "\\textbackslash{}",
    ['~'] = "\\textasciitilde{}",
    ['^'] = "\\textasciicircum{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['['] = "{[}",
    ['*'] = "{*}",  /* after \\, these two would be read as its options */
    ['"'] = "{''}", /* active in Russian */
    ['\n'] = " ",
  };
  g_autofree char *printable = gpss_text_printable (text);

  for (const char *at = printable; *at != '\0'; at++)
    if ((guchar) *at < G_N_ELEMENTS (commands) && commands[(guchar) *at] != NULL)
      g_string_append (out, commands[(guchar) *at]);
    else
      g_string_append_printf (out, strchr ("#$%&_{}", *at) != NULL ? "\\%c" : "%c", *at);
}

/* A long title is stacked, so that the table stays narrow. */
static void
append_title (GString *out, const GpssColumn *column)
{
  g_auto (GStrv) words = g_strsplit (column->title, " ", -1);
  glong line = 0;

  g_string_append_printf (out, "\\shortstack[%c]{\\strut ", column->has_numbers ? 'r' : 'l');
  for (guint i = 0; words[i] != NULL; i++)
    {
      gboolean full = i > 0 && line + g_utf8_strlen (words[i], -1) >= TITLE_LINE;

      g_string_append (out, full ? "\\\\" : i > 0 ? " " : "");
      line = (full ? 0 : line + 1) + g_utf8_strlen (words[i], -1);
      append_escaped (out, words[i]);
    }
  g_string_append_c (out, '}');
}

static void
append_row (GString *out, const GpssGrid *grid, int row)
{
  for (guint column = 0; column < grid->columns->len; column++)
    {
      g_autofree char *text = row >= 0 ? gpss_grid_format_cell (grid, (guint) row, column) : NULL;

      if (text != NULL)
        append_escaped (out, text);
      else
        append_title (out, gpss_grid_get_column (grid, column));
      g_string_append (out, column + 1 < grid->columns->len ? " & " : " \\\\\n");
    }
}

static void
append_table (GString *out, const GpssGrid *grid, guint first)
{
  g_string_append (out, "\\begin{table}[htbp]\n\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\n\\caption{");
  append_escaped (out, grid->title != NULL ? grid->title : "");
  g_string_append (out, "}\n\\begin{tabular}{");
  for (guint column = 0; column < grid->columns->len; column++)
    g_string_append_c (out, gpss_grid_get_column (grid, column)->has_numbers ? 'r' : 'l');
  g_string_append (out, "}\n\\hline\n");
  append_row (out, grid, -1);
  g_string_append (out, "\\hline\n");
  for (guint row = first; row < MIN (first + ROWS_ON_PAGE, gpss_grid_count_rows (grid)); row++)
    append_row (out, grid, (int) row);
  g_string_append (out, "\\hline\n\\end{tabular}\n\\end{table}\n\n");
}

static void
append_text (GString *out, const LabPart *part)
{
  gboolean is_heading = part->kind <= LAB_PART_SUBHEADING;

  if (is_heading)
    g_string_append (out, part->kind == LAB_PART_HEADING ? "\\subsection*{" : "\\subsubsection*{");
  append_escaped (out, part->text);
  g_string_append (out, is_heading ? "}\n\n" : "\n\n");
}

/* Not as verbatim, which a comment in the deck could end. */
static void
append_listing (GString *out, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  g_string_append (out, "\\begin{flushleft}\\ttfamily\\footnotesize\n");
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autoptr (GString) line = g_string_new (NULL);

      append_escaped (line, lines[i]);
      g_string_replace (line, " ", "\\ ", 0);
      g_string_append_printf (out, "\\mbox{}%s%s\n", line->str, lines[i + 1] != NULL ? "\\\\" : "");
    }
  g_string_append (out, "\\end{flushleft}\n\n");
}

char *
lab_write_latex (const LabPaper *paper)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < paper->parts->len; i++)
    {
      const LabPart *part = lab_paper_get_part (paper, i);
      g_autoptr (GPtrArray) pieces = part->kind == LAB_PART_GRID ? lab_table_split (part->grid) : NULL;

      for (guint piece = 0; pieces != NULL && piece < pieces->len; piece++)
        for (guint first = 0; first < gpss_grid_count_rows (part->grid); first += ROWS_ON_PAGE)
          append_table (out, pieces->pdata[piece], first);
      if (part->kind == LAB_PART_LISTING)
        append_listing (out, part->text);
      else if (part->kind <= LAB_PART_REMARK)
        append_text (out, part);
    }
  return g_string_free (out, FALSE);
}
