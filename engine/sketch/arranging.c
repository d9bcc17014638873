/* Puts the parts of a draft in an order in which most ways lead straight into the next block. Only what a changed way
 * leads to is moved. */
#include "engine/sketch/draft.h"

#include "engine/edit/lines.h"

GpssSpan
gpss_sketch_find_gap (const GpssSketch *sketch, guint block, gboolean *is_blank)
{
  const GpssDeck *deck = gpss_model_get_deck (sketch->model);
  const guint end = gpss_model_get_block (sketch->model, block)->span.start;
  const guint start =
      block > 1 ? MIN (gpss_deck_next_line (deck, gpss_model_get_block (sketch->model, block - 1)->span.end), end)
                : end;

  *is_blank = start + strspn (deck->text + start, " \t\n") >= end;
  return (GpssSpan){ start, end };
}

/* The way that would rather have its target next, or NULL. */
static GpssWay *
find_fall (const GpssPart *part)
{
  for (guint index = 0; index < part->ways->len; index++)
    {
      GpssWay *way = gpss_part_get_way (part, index);

      if (way->operand == GPSS_WAY_FALLS || way->may_fall || part->kind == GPSS_PART_JUMP
          || (part->kind == GPSS_PART_QUEUE && index == 0))
        return way;
    }
  return NULL;
}

gboolean
gpss_part_falls_into (const GpssPart *part, const GpssPart *next)
{
  return part != NULL && next != NULL && find_fall (part) != NULL && find_fall (part)->target == next;
}

static guint
find_place (const GpssSketch *sketch, const GpssPart *part)
{
  guint place = 0;

  g_ptr_array_find (sketch->parts, part, &place);
  return place;
}

/* The parts that some way is fixed on. */
static GHashTable *
list_pinned (const GpssSketch *sketch)
{
  GHashTable *pinned = g_hash_table_new (NULL, NULL);

  for (guint index = 0; index < sketch->parts->len; index++)
    for (guint way = 0; way < gpss_sketch_get_part (sketch, index)->ways->len; way++)
      if (gpss_part_get_way (gpss_sketch_get_part (sketch, index), way)->operand == GPSS_WAY_FIXED)
        g_hash_table_add (pinned, gpss_part_get_way (gpss_sketch_get_part (sketch, index), way)->target);
  return pinned;
}

/* Comment lines and definitions would be left behind. */
static gboolean
can_move (const GpssSketch *sketch, const GpssPart *part, GHashTable *pinned)
{
  gboolean can = !g_hash_table_contains (pinned, part);

  for (guint block = part->first; can && block != 0 && block <= part->last; block++)
    {
      gpss_sketch_find_gap (sketch, block, &can);
      can &= !gpss_model_get_block (sketch->model, block)->expanded;
    }
  return can;
}

/* Brings `target` below `part` with all that it falls into, unless something else falls into it. */
static void
pull (GpssSketch *sketch, const GpssPart *part, GpssPart *target, GHashTable *pinned)
{
  const guint first = find_place (sketch, target);
  g_autoptr (GPtrArray) run = g_ptr_array_new ();

  if (first > 0 && gpss_part_falls_into (gpss_sketch_get_part (sketch, first - 1), target))
    return;
  for (GpssPart *member = target; member != NULL;)
    {
      GpssPart *next = gpss_sketch_get_part (sketch, first + run->len + 1);

      if (member == part || !can_move (sketch, member, pinned))
        return;
      g_ptr_array_add (run, member);
      member = gpss_part_falls_into (member, next) ? next : NULL;
    }
  g_ptr_array_remove_range (sketch->parts, first, run->len);
  for (guint index = 0, place = find_place (sketch, part) + 1; index < run->len; index++)
    {
      ((GpssPart *) run->pdata[index])->moved = TRUE;
      g_ptr_array_insert (sketch->parts, (int) (place + index), run->pdata[index]);
    }
}

/* Jumps and open ends that nothing leads to any more. */
static void
remove_leftovers (GpssDraft *draft)
{
  for (gboolean again = TRUE; again;)
    {
      again = FALSE;
      for (guint index = draft->sketch->parts->len; index-- > 0;)
        {
          GpssPart *part = gpss_sketch_get_part (draft->sketch, index);

          if ((part->kind != GPSS_PART_JUMP && part->kind != GPSS_PART_OPEN_END) || part->entrances > 0
              || (part->first != 0 && !part->was_entered))
            continue;
          gpss_draft_remove_part (draft, part);
          again = TRUE;
        }
    }
}

static gboolean
were_neighbours (const GpssSketch *sketch, const GpssPart *part, const GpssPart *next)
{
  return part->first != 0 && next == gpss_sketch_find_part (sketch, part->last + 1);
}

static void
remove_idle_jumps (GpssDraft *draft, GHashTable *pinned)
{
  for (guint index = draft->sketch->parts->len; index-- > 0;)
    {
      GpssPart *jump = gpss_sketch_get_part (draft->sketch, index),
               *next = gpss_sketch_get_part (draft->sketch, index + 1);

      if (jump->kind != GPSS_PART_JUMP || !gpss_part_falls_into (jump, next) || g_hash_table_contains (pinned, jump)
          || (were_neighbours (draft->sketch, jump, next) && !gpss_part_is_touched (jump)))
        continue;

      g_autoptr (GPtrArray) entrances = gpss_sketch_list_entrances (draft->sketch, jump);
      for (guint way = 0; way < entrances->len; way++)
        gpss_way_aim (entrances->pdata[way], next);
      gpss_draft_remove_part (draft, jump);
    }
}

/* What must stand below a part that falls, since its target does not. */
static GpssPart *
make_sequel (GpssDraft *draft, const GpssWay *way)
{
  if (way->target == NULL)
    {
      GpssPart *end = gpss_draft_add_open_end (draft);

      g_ptr_array_remove (draft->sketch->parts, end);
      return end;
    }

  GpssPart *jump = gpss_part_new (draft->sketch, GPSS_PART_JUMP);
  GpssPartLine *line = gpss_line_new (draft->sketch, (GpssPartLine){ .role = GPSS_LINE_MAIN, GPSS_VERB_TRANSFER });
  gpss_way_aim (gpss_part_add_way (draft->sketch, jump, gpss_part_append_line (jump, line), B), way->target);
  return jump;
}

static void
add_sequel (GpssDraft *draft, guint place, GpssWay *way)
{
  gpss_way_aim (way, make_sequel (draft, way));
  g_ptr_array_insert (draft->sketch->parts, (int) place + 1, way->target);
}

static void
add_jumps (GpssDraft *draft)
{
  for (guint index = 0; index < draft->sketch->parts->len; index++)
    {
      const GpssPart *part = gpss_sketch_get_part (draft->sketch, index);
      const GpssPart *next = gpss_sketch_get_part (draft->sketch, index + 1);
      GpssWay *way = find_fall (part);

      if (way == NULL || (way->operand != GPSS_WAY_FALLS && way->target != NULL) || part->kind == GPSS_PART_JUMP
          || (way->target != NULL ? way->target == next : were_neighbours (draft->sketch, part, next)))
        continue;
      add_sequel (draft, index, way);
    }
}

static gboolean
begins_service (const GpssPart *part)
{
  return gpss_part_is_server (part) || (part != NULL && part->kind == GPSS_PART_QUEUE);
}

static const GpssWay *
find_way_to (const GpssPart *choice, const GpssPart *part)
{
  for (guint index = 0; index < choice->ways->len; index++)
    if (gpss_way_follow (gpss_part_get_way (choice, index)) == part)
      return gpss_part_get_way (choice, index);
  return NULL;
}

/* A branch that runs on into another of the same choice looks as if its TRANSFER had been forgotten, so it gets one. */
static void
spell_out_crossing (GpssDraft *draft, const GpssPart *choice, const GpssWay *branch)
{
  const GpssPart *part = gpss_way_follow (branch);
  gboolean is_new = branch->touched;

  if (!begins_service (part))
    return;
  for (guint place = find_place (draft->sketch, part); part != NULL; place++)
    {
      const GpssPart *next = gpss_sketch_get_part (draft->sketch, place + 1);

      if (!gpss_part_falls_into (part, next) || part->kind == GPSS_PART_JUMP || gpss_part_is_choice (part))
        return;
      is_new |= find_fall (part)->touched || !were_neighbours (draft->sketch, part, next);

      const GpssWay *other = find_way_to (choice, next);
      if (other != NULL && (is_new || other->touched) && begins_service (next))
        add_sequel (draft, place, find_fall (part));
      part = other == NULL ? next : NULL;
    }
}

static void
spell_out_crossings (GpssDraft *draft)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_copy (draft->sketch->parts, NULL, NULL);

  for (guint index = 0; index < parts->len; index++)
    {
      const GpssPart *choice = parts->pdata[index];

      for (guint way = 0; gpss_part_is_choice (choice) && way < choice->ways->len; way++)
        spell_out_crossing (draft, choice, gpss_part_get_way (choice, way));
    }
}

void
gpss_draft_arrange (GpssDraft *draft)
{
  g_autoptr (GHashTable) pinned = list_pinned (draft->sketch);

  remove_leftovers (draft);

  g_autoptr (GPtrArray) parts = g_ptr_array_copy (draft->sketch->parts, NULL, NULL);
  for (guint index = 0; index < parts->len; index++)
    {
      const GpssWay *way = find_fall (parts->pdata[index]);

      if (way != NULL && way->touched && way->target != NULL)
        pull (draft->sketch, parts->pdata[index], way->target, pinned);
    }
  remove_idle_jumps (draft, pinned);
  add_jumps (draft);
  spell_out_crossings (draft);
}
