/* Makes a piece, and cuts it down to what the user saw. */
#include "ui/export/outline/piece.h"

#include <glib/gi18n.h>

const LabPieceSpec *
lab_piece_find (const char *key)
{
  for (const LabPieceSpec *spec = lab_pieces_get (); spec->key != NULL; spec++)
    if (g_str_equal (spec->key, key))
      return spec;
  return NULL;
}

const char *
lab_detail_get_text (const json_t *details, const char *key, const char *fallback)
{
  const char *text = json_string_value (json_object_get (details, key));

  return text != NULL ? text : fallback;
}

gboolean
lab_detail_is_on (const json_t *details, const char *key)
{
  const json_t *value = json_object_get (details, key);

  return json_is_true (value);
}

guint
lab_detail_get_index (const json_t *details, const char *key, guint count)
{
  const json_int_t index = json_integer_value (json_object_get (details, key));

  return index >= 0 && index < count ? (guint) index : 0;
}

/* Tables */

static GPtrArray *
list_tables (const LabPaper *paper, const char *key)
{
  GPtrArray *tables = g_ptr_array_new ();

  for (guint i = 0; i < paper->parts->len; i++)
    {
      const LabPart *part = &g_array_index (paper->parts, LabPart, i);

      if (part->kind == LAB_PART_GRID && g_strcmp0 (part->grid->key, key) == 0)
        g_ptr_array_add (tables, part->grid);
    }
  return tables;
}

static gboolean
has_title (gconstpointer grid, gconstpointer title)
{
  return g_strcmp0 (((const GpssGrid *) grid)->title, title) == 0;
}

json_t *
lab_piece_choose_table (const LabPaper *whole, const GpssGrid *grid)
{
  g_autoptr (GPtrArray) tables = list_tables (whole, grid->key);
  guint place = 0;

  if (!g_ptr_array_find_with_equal_func (tables, grid->title, has_title, &place))
    return NULL;
  return json_pack ("{sssosisi}", "key", grid->key, "title", gpss_text_to_json (grid->title), "place", place, "count",
                    tables->len);
}

/* Several tables share a key, such as the classes of each TABLE, and their titles tell them apart. In another
 * language, or after a renaming, only their place does. */
static const GpssGrid *
find_table (const LabPaper *whole, const json_t *choice)
{
  g_autoptr (GPtrArray) tables = list_tables (whole, lab_detail_get_text (choice, "key", ""));
  guint place = 0;

  if (g_ptr_array_find_with_equal_func (tables, lab_detail_get_text (choice, "title", NULL), has_title, &place))
    return tables->pdata[place];
  if (tables->len == 0 || tables->len != json_integer_value (json_object_get (choice, "count")))
    return NULL;
  return tables->pdata[lab_detail_get_index (choice, "place", tables->len)];
}

static void
add_table (LabPaper *paper, const GpssGrid *grid, const json_t *order)
{
  g_autoptr (GpssGrid) shown = gpss_grid_abridge (grid);
  const char *key = json_string_value (json_array_get (order, 0));
  g_autoptr (GpssGrid) sorted = gpss_grid_sort (shown, key, json_is_true (json_array_get (order, 1)));

  lab_paper_add_grid (paper, sorted);
}

/* Charts */

static void
add_chart (LabPaper *paper, const LabChart *chart, const json_t *zoom)
{
  const LabRange extent = lab_chart_get_extent (chart);
  const LabRange range = { fmax (json_number_value (json_array_get (zoom, 0)), extent.from),
                           fmin (json_number_value (json_array_get (zoom, 1)), extent.to) };
  g_autoptr (LabFigure) figure =
      lab_chart_to_figure (chart, zoom != NULL && range.from < range.to ? &range : NULL, FALSE);

  lab_paper_add_figure (paper, chart->title, figure);
}

static void
give_leads (LabPaper *paper, const char *lead, const char *figure_lead)
{
  for (guint i = 0; i < paper->parts->len; i++)
    {
      LabPart *part = &g_array_index (paper->parts, LabPart, i);
      const char *own = part->kind == LAB_PART_FIGURE ? figure_lead : lead;

      if (part->lead == NULL && own != NULL && lab_part_has_caption (part->kind))
        part->lead = _ (own);
    }
}

LabPaper *
lab_piece_make_whole (const LabPieceSpec *spec, const LabMaterial *material)
{
  LabPaper *paper = lab_paper_new (NULL);

  if ((spec->need == LAB_NEEDS_RUN && material->run == NULL)
      || (spec->need == LAB_NEEDS_EXPERIMENT && material->experiment == NULL))
    return paper;

  g_autoptr (LabChart) chart = spec->plot != NULL ? spec->plot (material) : NULL;
  g_autoptr (GPtrArray) sheets = spec->draw != NULL ? spec->draw (material) : NULL;
  const gboolean is_variant = spec->variant.key != NULL && lab_detail_is_on (material->details, spec->variant.key);

  if (chart != NULL)
    add_chart (paper, chart, json_object_get (material->details, "zoom"));
  else if (sheets != NULL)
    lab_paper_add_figures (paper, _ (is_variant ? spec->variant.title : spec->title), sheets);
  else if (spec->write != NULL)
    spec->write (paper, material);
  give_leads (paper, spec->lead, is_variant ? spec->variant.figure_lead : spec->figure_lead);
  return paper;
}

LabPaper *
lab_piece_make (const LabPieceSpec *spec, const LabMaterial *material)
{
  const json_t *choice = json_object_get (material->details, "table");

  if (choice == NULL)
    return lab_piece_make_whole (spec, material);

  g_autoptr (LabPaper) whole = lab_piece_make_whole (spec, material);
  const GpssGrid *table = find_table (whole, choice);
  LabPaper *paper = lab_paper_new (NULL);

  if (table != NULL)
    add_table (paper, table, json_object_get (material->details, "order"));
  give_leads (paper, spec->lead, NULL);
  return paper;
}
