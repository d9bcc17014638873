/* Shares blocks out among pages by Word's rules, so that the contents have the numbers that Word would give them. It
 * also does what a careful typist would: it makes figures smaller or lets text pass them sooner than leave a gap, and
 * heads the rest of a table or a listing. No break is forced, so none is left behind when the text is edited. */
#include "ui/export/pages/setting.h"

/* Of a paragraph, a table or a listing, neither the first line nor the last stands alone on a page. */
#define FEWEST_LINES 2U
/* So many rows stay with a table's titles, and so many lines with the words over the rest of a listing. */
#define ROWS_KEPT_TOGETHER 3U
/* A figure shrinks no further than to this scale, at which its type has 7 points. */
#define SMALLEST_SCALE (7.0 / 12)
/* It shrinks that far only to close a gap of this share of the page or more, and less for a smaller one. */
#define WIDE_GAP 0.25
/* Left free at the foot of a page, since a word processor's lines are not quite ours. */
#define SAFETY 16.0
#define SPACE_AFTER_TABLE 10.0

typedef struct
{
  LabSetting *setting; /* has the blocks that are placed */
  LabMeasures *measures;
  GArray *waiting; /* of LabBlock: the others, with the next one last */
  guint page;
  guint first_slice; /* of that page */
  double y, foot;
  double row_top, row_foot; /* of paragraphs that stand side by side */
} Setter;

/* The waiting block at that distance from the next, or NULL. */
static LabBlock *
peek (const Setter *setter, guint distance)
{
  return distance < setter->waiting->len
             ? &g_array_index (setter->waiting, LabBlock, setter->waiting->len - 1 - distance)
             : NULL;
}

static const LabBlock *
get_previous (const Setter *setter)
{
  const guint count = setter->setting->blocks->len;

  return count > 0 ? lab_setting_get_block (setter->setting, count - 1) : NULL;
}

static gboolean
is_page_empty (const Setter *setter)
{
  return setter->first_slice == setter->setting->slices->len;
}

static void
turn_page (Setter *setter)
{
  setter->page++;
  setter->y = setter->setting->sheet.top;
  setter->first_slice = setter->setting->slices->len;
}

static double
measure_gap (const LabBlock *previous, const LabBlock *block)
{
  if (previous == NULL || block->begins_cell || block->follows_row)
    return block->style.before;
  return block->style.is_tight && previous->role == block->role ? 0 : fmax (previous->style.after, block->style.before);
}

/* Wide spacing adds its room under each line, and that of a page's last may lie in the margin. */
static double
measure_overhang (const LabBlock *block)
{
  return block->kind == LAB_BLOCK_TEXT ? fmax (0, block->style.spacing - 1) * lab_style_get_line (&block->style) : 0;
}

guint
lab_block_count_opening (const LabBlock *block)
{
  const guint count = block->heights->len;
  const guint fewest = block->kind == LAB_BLOCK_TABLE ? ROWS_KEPT_TOGETHER + 1 : FEWEST_LINES;

  return block->style.keeps_lines || count < fewest + FEWEST_LINES ? count : fewest;
}

/* The height of a waiting block's opening and of all that must stay with it. `figure`, if it is not NULL, gets the
 * distance of the first figure among them. */
static double
measure_chain (const Setter *setter, guint distance, guint *figure)
{
  double height = 0;

  for (; height < setter->setting->sheet.height; distance++)
    {
      const LabBlock *block = peek (setter, distance), *next = peek (setter, distance + 1);
      const guint opening = lab_block_count_opening (block);

      height += lab_block_sum_heights (block, 0, opening);
      if (block->kind == LAB_BLOCK_FIGURE && figure != NULL)
        *figure = MIN (*figure, distance);
      if (!block->style.keeps_with_next || opening < block->heights->len || next == NULL || next->style.begins_page)
        return height - measure_overhang (block);
      height += measure_gap (block, next);
    }
  return height;
}

/* Figures */

static gboolean
is_later_sheet (const LabBlock *block)
{
  return block != NULL && block->kind == LAB_BLOCK_FIGURE && block->part->sheet > 1;
}

/* How much lower a figure may become. */
static double
measure_slack (const LabBlock *figure)
{
  return lab_block_sum_heights (figure, 0, 1) * fmax (0, 1 - SMALLEST_SCALE / figure->scale);
}

static void
show_figure (LabBlock *block, const LabFigure *figure, double scale)
{
  block->figure = figure;
  block->scale = scale;
  g_array_index (block->heights, double, 0) = figure->height * scale;
}

static void
shrink_figure (LabBlock *block, double share)
{
  show_figure (block, block->figure, block->scale * share);
}

/* Takes that share of their slack from the page's figures of one sheet. Returns all that they had. */
static double
squeeze_page (Setter *setter, double share)
{
  double freed = 0, slack = 0;

  for (guint i = setter->first_slice; i < setter->setting->slices->len; i++)
    {
      LabSlice *slice = &g_array_index (setter->setting->slices, LabSlice, i);
      LabBlock *block = lab_setting_get_block (setter->setting, slice->block);

      slice->top -= freed;
      if (block->kind == LAB_BLOCK_FIGURE && block->part->sheets == 0)
        {
          const double own = measure_slack (block);

          shrink_figure (block, 1 - share * own / lab_block_sum_heights (block, 0, 1));
          slack += own;
          freed += share * own;
        }
      slice->bottom -= freed;
    }
  setter->y -= freed;
  return slack;
}

/* Returns whether the next block can begin here, if need be with smaller figures. */
static gboolean
make_room (Setter *setter, double gap)
{
  guint distance = G_MAXUINT;
  const double excess = setter->y + gap + measure_chain (setter, 0, &distance) - setter->foot;
  LabBlock *figure = peek (setter, distance);

  if (figure == NULL || is_later_sheet (figure) || excess <= -SAFETY / 2)
    return excess <= 0;

  const double share = (excess + SAFETY) / (measure_slack (figure) + squeeze_page (setter, 0));
  const double scale = 1 - share * measure_slack (figure) / lab_block_sum_heights (figure, 0, 1);

  if (share > fmin (1, (setter->foot - setter->y) / (WIDE_GAP * lab_sheet_get_text_height (&setter->setting->sheet))))
    return excess <= 0;
  squeeze_page (setter, share);
  /* All its sheets have one scale. Each is followed by its caption. */
  do
    shrink_figure (peek (setter, distance), scale);
  while (is_later_sheet (peek (setter, distance += 2)));
  return TRUE;
}

/* Puts the figure that stays with the next block in its lower form, if it has one and that makes room. */
static gboolean
lower_figure (Setter *setter, double gap)
{
  guint distance = G_MAXUINT;

  measure_chain (setter, 0, &distance);

  LabBlock *block = peek (setter, distance);

  if (block == NULL || block->figure->lower == NULL)
    return FALSE;

  const LabFigure *tall = block->figure;
  const double scale = block->scale;

  show_figure (block, tall->lower,
               fmin (scale, lab_sheet_get_text_width (&setter->setting->sheet) / tall->lower->width));
  if (make_room (setter, gap))
    return TRUE;
  show_figure (block, tall, scale);
  return FALSE;
}

/* The distance of what follows the next block, which is a figure, with its sheets, captions and remarks. */
static guint
find_figure_end (const Setter *setter)
{
  guint end = 2;

  while (is_later_sheet (peek (setter, end)))
    end += 2;
  while (peek (setter, end) != NULL && peek (setter, end)->role == LAB_ROLE_REMARK)
    end++;
  return end;
}

static gboolean
can_pass (const LabBlock *block)
{
  return block != NULL && block->kind != LAB_BLOCK_FIGURE && !block->style.begins_page
         && !lab_part_is_heading (block->part->kind);
}

/* A passage is a paragraph with the list, the formulas or the tables that it leads up to. Returns its end. */
static guint
measure_passage (const Setter *setter, guint first, double *height)
{
  guint end = first;

  for (const LabBlock *previous = get_previous (setter), *block; can_pass (block = peek (setter, end)); end++)
    {
      if (end > first && block->role == LAB_ROLE_BODY && block->style.first > 0 && !previous->style.keeps_with_next)
        break;
      *height += measure_gap (previous, block) + lab_block_sum_heights (block, 0, G_MAXUINT);
      previous = block;
    }
  return end;
}

/* GOST lets a figure stand on the page after the one that mentions it. So a passage of the same section goes first, if
 * it fits here, or begins here and leaves the figure room on the next page. Returns whether one does. */
static gboolean
let_passage_by (Setter *setter)
{
  const LabSheet *sheet = &setter->setting->sheet;

  if (!sheet->is_gost || peek (setter, 0)->kind != LAB_BLOCK_FIGURE || is_later_sheet (peek (setter, 0)))
    return FALSE;

  double height = SAFETY;
  const guint first = find_figure_end (setter), end = measure_passage (setter, first, &height);
  const double room = setter->foot - setter->y;
  const double spare = lab_sheet_get_text_height (sheet) - measure_chain (setter, 0, NULL); /* on the next page */
  const gboolean leads_to_figure = peek (setter, end) != NULL && peek (setter, end)->kind == LAB_BLOCK_FIGURE;

  if (end == first || (height > room && (measure_chain (setter, first, NULL) + 2 * SAFETY > room || height > spare)))
    return FALSE;
  /* That one would come two pages after its mention. */
  if (leads_to_figure && measure_chain (setter, end, NULL) > spare)
    return FALSE;

  g_autofree LabBlock *passage = g_memdup2 (peek (setter, end - 1), (end - first) * sizeof (LabBlock));

  g_array_remove_range (setter->waiting, setter->waiting->len - end, end - first);
  g_array_append_vals (setter->waiting, passage, end - first);
  return TRUE;
}

/* Tables and listings that run on */

/* The end of the lines or rows from `first` on that go between `top` and `foot`. There is always one. */
static guint
find_end (const LabBlock *block, guint first, double top, double foot)
{
  const guint count = block->heights->len;
  guint end = first;

  while (end < count && (top += g_array_index (block->heights, double, end)) <= foot + measure_overhang (block) + 0.01)
    end++;
  if (block->kind == LAB_BLOCK_TEXT && end + 1 == count && end > first + 1)
    end--;
  return MAX (end, first + 1);
}

/* Makes "Continuation of Table 2" the next block. With what it keeps with, it is taller than the room that is left. */
static void
head_rest (Setter *setter, const LabPart *captioned)
{
  GArray *placed = setter->setting->blocks;
  LabBlock *heading = lab_setting_add_continuation (setter->setting, captioned);

  lab_measures_measure (setter->measures, setter->setting, heading);
  g_array_append_vals (setter->waiting, heading, 1);
  heading->heights = NULL;
  g_array_set_size (placed, placed->len - 1);
}

/* The titles, and the rows from `first` up to `end`. */
static GArray *
copy_heights (const GArray *heights, guint first, guint end)
{
  GArray *copy = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), heights->data, 1);

  return g_array_append_vals (copy, &g_array_index (heights, double, first), end - first);
}

/* Word cannot put words over the rest of a table, so that becomes a table of its own. `block` is the last placed. */
static void
cut_table (Setter *setter, LabBlock *block)
{
  const guint count = block->heights->len;

  if (lab_block_count_opening (block) == count
      || setter->y + lab_block_sum_heights (block, 0, count) <= setter->foot - SAFETY / 2)
    return;

  g_autoptr (GArray) heights = block->heights;
  const guint fitting = find_end (block, 0, setter->y, setter->foot - SAFETY);
  const guint end = CLAMP (fitting, lab_block_count_opening (block), count - FEWEST_LINES);
  LabBlock rest = *block;

  rest.table = g_atomic_rc_box_acquire (block->table);
  rest.rows_before += end - 1;
  rest.heights = copy_heights (heights, end, count);
  block->heights = copy_heights (heights, 1, end);
  g_array_append_val (setter->waiting, rest);
  head_rest (setter, rest.part);
}

static gboolean
is_line_of (const LabBlock *block, const LabPart *listing)
{
  return block != NULL && block->part == listing;
}

/* Called after each line, to head the rest if the next lines have no room. */
static void
cut_listing (Setter *setter, const LabPart *listing)
{
  const gboolean ends_soon = !is_line_of (peek (setter, FEWEST_LINES), listing);
  double height = 0;

  if (listing == lab_paper_get_part (setter->setting->paper, 0) || listing[-1].kind != LAB_PART_LISTING_CAPTION
      || !is_line_of (peek (setter, FEWEST_LINES - 1), listing))
    return;
  for (guint i = 0; i < (ends_soon ? FEWEST_LINES : 1); i++)
    height += lab_block_sum_heights (peek (setter, i), 0, G_MAXUINT);
  if (setter->y + height <= setter->foot - SAFETY)
    return;
  for (guint i = 0; i < ROWS_KEPT_TOGETHER && is_line_of (peek (setter, i + 1), listing); i++)
    peek (setter, i)->style.keeps_with_next = TRUE;
  head_rest (setter, listing - 1);
}

/* Placing */

static void
add_slices (Setter *setter, guint index, double foot)
{
  const LabBlock *block = lab_setting_get_block (setter->setting, index);

  for (guint first = 0; first < block->heights->len;)
    {
      if (first > 0)
        turn_page (setter);

      const double titles = block->kind == LAB_BLOCK_TABLE && first > 0 ? lab_block_sum_heights (block, 0, 1) : 0;
      const guint end = find_end (block, first, setter->y + titles, foot);
      const double bottom = setter->y + titles + lab_block_sum_heights (block, first, end);
      const LabSlice slice = { index,        first,     end,
                               setter->page, setter->y, bottom - (bottom > foot ? measure_overhang (block) : 0) };

      g_array_append_val (setter->setting->slices, slice);
      setter->y = bottom;
      first = end;
    }
  /* Each row has counted only the rule above it. */
  setter->y += block->kind == LAB_BLOCK_TABLE ? LAB_RULE_WIDTH : 0;
}

/* Puts the next block at that distance below the last. */
static void
put_block (Setter *setter, double gap)
{
  LabSetting *setting = setter->setting;
  const guint index = setting->blocks->len;
  LabBlock *block = &g_array_index (g_array_append_vals (setting->blocks, peek (setter, 0), 1), LabBlock, index);
  const LabPart *listing = block->role == LAB_ROLE_LISTING ? block->part : NULL;

  g_array_set_size (setter->waiting, setter->waiting->len - 1);
  setter->y += gap;
  block->page = setter->page;
  if (setting->sheet.is_gost && block->kind == LAB_BLOCK_TABLE
      && lab_paper_show_number (setting->paper, block->part) != NULL)
    cut_table (setter, block);
  add_slices (setter, index, index < setting->cover_end ? INFINITY : setter->foot);
  if (setting->sheet.is_gost && listing != NULL)
    cut_listing (setter, listing);
}

static void
follow_cells (Setter *setter, const LabBlock *block)
{
  setter->row_foot = fmax (setter->row_foot, setter->y);
  if (block->begins_row || block->follows_row)
    setter->row_top = setter->row_foot;
  if (block->begins_cell || block->follows_row)
    setter->y = setter->row_top;
}

/* Whether the block before has been placed with this one in view, in a chain that is too long for a page. */
static gboolean
is_kept_here (const Setter *setter, double gap)
{
  const LabBlock *block = peek (setter, 0);

  return get_previous (setter)->style.keeps_with_next
         && setter->y + gap + lab_block_sum_heights (block, 0, lab_block_count_opening (block))
                <= setter->foot + measure_overhang (block);
}

/* Or else brings another block forward. */
static void
place_next (Setter *setter)
{
  LabBlock *block = peek (setter, 0);
  const LabBlock *previous = get_previous (setter);
  const gboolean is_cover = setter->setting->blocks->len < setter->setting->cover_end;

  if (is_cover)
    follow_cells (setter, block);
  if (block->style.begins_page && !is_page_empty (setter))
    turn_page (setter);
  /* In Word a table has no space of its own after it. */
  if (previous != NULL && previous->kind == LAB_BLOCK_TABLE && !block->style.begins_page)
    block->style.before = fmax (block->style.before, SPACE_AFTER_TABLE / (block->role == LAB_ROLE_REMARK ? 2 : 1));

  const double gap = measure_gap (is_page_empty (setter) ? NULL : previous, block);

  if (is_cover || make_room (setter, gap) || is_page_empty (setter) || is_kept_here (setter, gap)
      || lower_figure (setter, gap))
    put_block (setter, gap);
  else if (!let_passage_by (setter))
    {
      turn_page (setter);
      make_room (setter, 0);
      put_block (setter, 0);
    }
}

void
lab_setting_break_pages (LabSetting *setting, LabMeasures *measures)
{
  gsize count = 0;
  g_autofree LabBlock *blocks = g_array_steal (setting->blocks, &count);
  g_autoptr (GArray) waiting = g_array_sized_new (FALSE, FALSE, sizeof (LabBlock), (guint) count);
  Setter setter = { setting, measures, waiting, .y = setting->sheet.top,
                    .foot = setting->sheet.height - setting->sheet.bottom };

  while (count > 0)
    {
      LabBlock *block = &blocks[--count];

      /* Word processors differ in how much of a long paragraph they would keep with the next. */
      block->style.keeps_with_next &= lab_block_count_opening (block) == block->heights->len;
      g_array_append_vals (waiting, block, 1);
    }
  while (waiting->len > 0)
    place_next (&setter);
  setting->page_count = setter.page + 1;
}
