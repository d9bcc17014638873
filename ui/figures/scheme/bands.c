/* Gives the ranks of a part their widths, folds them into bands, and lays wires through them. */
#include "ui/figures/scheme/bands.h"

#include <math.h>

#define LEAST_GAP 22.0
#define GAP_AT_LABELS 12.0
/* From a rank to the first upright of the turns beside it, and from one to the next. */
#define FIRST_TRACK 12.0
#define TRACK_STEP 11.0
/* Rather than turn more than two wires, a band may be this much wider. */
#define DEAREST_FOLD 5
#define STRETCH 1.5
/* Nor is a last short band worth a fold. */
#define SLACK 1.15
/* As shares of the band before. */
#define SHORT_TAIL 0.28
#define LONG_TAIL 0.6
#define LONGEST_TAIL 800.0 /* in pixels */

static LabSlot *
get_slot (const LabSchemePart *part, guint slot)
{
  return lab_layers_get_slot (&part->layers, slot);
}

static LabRank *
get_rank (const LabSchemePart *part, guint slot)
{
  return &part->ranks[get_slot (part, slot)->rank];
}

/* Ranks */

/* The turns on one side of a lane, which share an upright. It spans those runs. */
typedef struct
{
  guint lane, rank;
  int side;
  guint top, bottom;
} Turn;

static guint *
get_track (const LabSchemePart *part, guint lane, int side)
{
  return &part->tracks[2 * lane + (side > 0)];
}

static GArray *
list_turns (const LabSchemePart *part)
{
  GArray *turns = g_array_new (FALSE, FALSE, sizeof (Turn));
  g_autofree guint *numbers = g_new0 (guint, 2 * part->layers.slots->len);

  for (guint index = 0; index < part->layers.ties->len; index++)
    {
      const LabTie *tie = lab_layers_get_tie (&part->layers, index);
      const LabSlot *lane = get_slot (part, tie->first);
      guint *number = &numbers[2 * tie->first + (tie->side > 0)];

      if (!lab_layers_is_turn (&part->layers, tie))
        continue;
      if (*number == 0)
        *number =
            g_array_append_vals (turns, &(Turn){ tie->first, lane->rank, tie->side, lane->run, lane->run }, 1)->len;

      Turn *turn = &g_array_index (turns, Turn, *number - 1);
      turn->top = MIN (turn->top, get_slot (part, tie->second)->run);
      turn->bottom = MAX (turn->bottom, get_slot (part, tie->second)->run);
    }
  return turns;
}

static int
compare_spans (gconstpointer first, gconstpointer second)
{
  const Turn *one = first, *other = second;

  return (int) (one->bottom - one->top) - (int) (other->bottom - other->top);
}

/* A turn lies outside the shorter ones that it would meet. */
static void
choose_tracks (const LabSchemePart *part)
{
  g_autoptr (GArray) turns = list_turns (part);

  g_array_sort (turns, compare_spans);
  for (guint index = 0; index < turns->len; index++)
    {
      const Turn turn = g_array_index (turns, Turn, index);
      guint *track = get_track (part, turn.lane, turn.side);
      double *room = &part->ranks[turn.rank].turns[turn.side > 0];

      for (const Turn *inner = (Turn *) turns->data; inner < (Turn *) turns->data + index; inner++)
        if (inner->rank == turn.rank && inner->side == turn.side && inner->top <= turn.bottom
            && turn.top <= inner->bottom)
          *track = MAX (*track, *get_track (part, inner->lane, inner->side) + 1);
      *room = fmax (*room, FIRST_TRACK + *track * TRACK_STEP);
    }
}

/* A gap is wider where wires climb far. A fold is dearer before labels, and through a way back, which then winds. */
static void
measure_gaps (const LabSchemePart *part)
{
  g_autofree guint8 *has_nodes = g_new0 (guint8, part->layers.rank_count + 1);
  g_autofree guint8 *leads_back = g_new0 (guint8, part->layers.run_count);

  for (guint index = 0; index < part->layers.ties->len; index++)
    if (lab_layers_is_turn (&part->layers, lab_layers_get_tie (&part->layers, index)))
      leads_back[get_slot (part, lab_layers_get_tie (&part->layers, index)->first)->run] = TRUE;
  for (guint node = 0; node < part->layers.node_count; node++)
    has_nodes[get_slot (part, node)->rank] = TRUE;
  for (guint index = 0; index < part->layers.ties->len; index++)
    {
      const LabTie *tie = lab_layers_get_tie (&part->layers, index);
      const LabSlot *from = get_slot (part, tie->first), *to = get_slot (part, tie->second);
      LabRank *rank = &part->ranks[from->rank];

      if (from->rank == to->rank)
        continue;

      const double least = has_nodes[from->rank] && has_nodes[to->rank] ? LEAST_GAP : GAP_AT_LABELS;
      const double climb = fabs (to->y - from->y);
      rank->cost += (has_nodes[to->rank] ? 2 : 3) + 2 * leads_back[from->run];
      const double level = rank->turns[1] > 0 || rank[1].turns[0] > 0 ? GAP_AT_LABELS : least;
      rank->gap = fmax (rank->gap, climb > 0 ? LEAST_GAP + fmin (climb / 5, 60) : level);
    }
}

void
lab_scheme_part_measure (const LabSchemePart *part)
{
  choose_tracks (part);
  measure_gaps (part);
}

static double
measure_rank (const LabRank *rank)
{
  return rank->turns[0] + rank->width + rank->turns[1];
}

/* Bands */

/* The first rank that does not fit. */
static guint
fill_band (const LabSchemePart *part, guint first, double width)
{
  guint end = first;

  for (double x = 0;
       end < part->layers.rank_count && (end < first + 2 || x + measure_rank (&part->ranks[end]) <= width); end++)
    x += measure_rank (&part->ranks[end]) + part->ranks[end].gap;
  return end;
}

/* In the last third of the band. */
static guint
find_cheapest_fold (const LabSchemePart *part, guint first, guint end)
{
  guint best = end;

  for (guint other = end - 1; end < part->layers.rank_count && 3 * (other - first) >= 2 * (end - first); other--)
    if (part->ranks[other - 1].cost < part->ranks[best - 1].cost)
      best = other;
  return best;
}

static double
measure_ranks (const LabSchemePart *part, guint first, guint end)
{
  double length = 0;

  for (guint rank = first; rank < end; rank++)
    length += measure_rank (&part->ranks[rank]) + part->ranks[rank].gap;
  return length;
}

/* A screen can be panned, so there a short tail is not folded, nor a longer one that would turn many wires. */
static gboolean
is_worth_folding (const LabSchemePart *part, guint first, guint fold)
{
  const double tail = part->ranks[fold - 1].cost > DEAREST_FOLD ? LONG_TAIL : SHORT_TAIL;

  return fold + 1 < part->layers.rank_count
         && (!part->is_on_screen
             || measure_ranks (part, fold, part->layers.rank_count)
                    > fmin (tail * measure_ranks (part, first, fold), LONGEST_TAIL));
}

/* The first rank of the next band. */
static guint
choose_fold (const LabSchemePart *part, guint first, double width)
{
  guint fold = find_cheapest_fold (part, first, fill_band (part, first, width));

  if (fill_band (part, first, SLACK * width) == part->layers.rank_count)
    return part->layers.rank_count;
  if (part->ranks[fold - 1].cost > DEAREST_FOLD)
    fold = find_cheapest_fold (part, first, fill_band (part, first, STRETCH * width));
  return is_worth_folding (part, first, fold) ? fold : part->layers.rank_count;
}

static void
measure_bands (LabSchemePart *part)
{
  g_array_set_size (part->bands, 0);
  while (part->bands->len <= part->ranks[part->layers.rank_count - 1].band)
    g_array_append_vals (part->bands, &(LabBand){ INFINITY, -INFINITY }, 1);
  for (guint slot = 0; slot < part->layers.slots->len; slot++)
    {
      const LabSlot *own = get_slot (part, slot);
      LabBand *band = &g_array_index (part->bands, LabBand, part->ranks[own->rank].band);

      band->top = fmin (band->top, own->y - own->above);
      band->bottom = fmax (band->bottom, own->y + own->below);
    }
  part->height = 0;
  for (LabBand *band = (LabBand *) part->bands->data; band < (LabBand *) part->bands->data + part->bands->len; band++)
    {
      band->y = part->height;
      part->height += band->bottom - band->top + LAB_BAND_GAP;
    }
}

void
lab_scheme_part_fold (LabSchemePart *part, double width)
{
  part->width = 0;
  for (guint first = 0, end, band = 0; first < part->layers.rank_count; first = end, band++)
    {
      double x = 0;

      end = choose_fold (part, first, width);
      for (LabRank *rank = part->ranks + first; rank < part->ranks + end; x += measure_rank (rank) + rank->gap, rank++)
        {
          rank->band = band;
          rank->x = x + rank->turns[0] + rank->width / 2;
          part->width = fmax (part->width, x + measure_rank (rank));
        }
    }
  measure_bands (part);
}

/* A band that runs back is upside down, but its words are not. So it is spaced again, with the room on the other side.
 */
void
lab_scheme_part_turn_back_bands (LabSchemePart *part)
{
  for (guint node = 0; node < part->layers.node_count; node++)
    if (lab_scheme_part_get_direction (part, node) < 0)
      {
        LabSlot *slot = get_slot (part, node);

        *slot = (LabSlot){ slot->rank, 0, slot->below, slot->above, slot->run };
      }
  lab_layers_space (&part->layers);
  measure_bands (part);
}

/* Wires */

int
lab_scheme_part_get_direction (const LabSchemePart *part, guint slot)
{
  return get_rank (part, slot)->band % 2 == 0 ? 1 : -1;
}

/* A band that runs back is upside down, so that no wires cross in the fold. */
LabPoint
lab_scheme_part_locate (const LabSchemePart *part, guint slot, double along)
{
  const LabSlot *own = get_slot (part, slot);
  const LabRank *rank = get_rank (part, slot);
  const LabBand *band = &g_array_index (part->bands, LabBand, rank->band);
  const gboolean is_back = lab_scheme_part_get_direction (part, slot) < 0;

  return (LabPoint){ part->origin.x + (is_back ? part->width - rank->x - along : rank->x + along),
                     part->origin.y + band->y + (is_back ? band->bottom - own->y : own->y - band->top) };
}

/* Where a wire passes that side of the slot, outward; beyond the turns there, if it is to go on to another rank. */
static LabPort
get_port (const LabSchemePart *part, guint slot, int side, gboolean goes_on)
{
  const LabRank *rank = get_rank (part, slot);

  return (
      LabPort){ lab_scheme_part_locate (part, slot, side * (rank->width / 2 + (goes_on ? rank->turns[side > 0] : 0))),
                side * lab_scheme_part_get_direction (part, slot) };
}

/* A fold lies beyond the whole part. Wires to one slot of the lower band share an upright, and those to the slots
 * nearest to the upper band are innermost. */
static double
locate_fold (const LabSchemePart *part, guint lower)
{
  const int outward = -lab_scheme_part_get_direction (part, lower);
  double reach = FIRST_TRACK;

  for (guint slot = 0; slot < part->layers.slots->len; slot++)
    if (get_slot (part, slot)->rank == get_slot (part, lower)->rank
        && outward * (get_slot (part, slot)->y - get_slot (part, lower)->y) > 0)
      reach += TRACK_STEP;
  return part->origin.x + (outward > 0 ? part->width + reach : -reach);
}

/* `height` is where it comes to `to`. */
static void
lay_step (const LabSchemePart *part, guint from, guint to, gboolean is_last, double height, LabWire *wire)
{
  const int step = (int) get_slot (part, to)->rank - (int) get_slot (part, from)->rank;
  const int side = step < 0 || (step == 0 && is_last) ? -1 : 1;
  const LabPort start = get_port (part, from, side, step != 0);
  const LabPoint end = { get_port (part, to, step != 0 ? -side : side, step != 0).point.x, height };
  const guint track = *get_track (part, is_last ? from : to, side);

  if (step == 0)
    lab_wire_turn (wire, start, end, start.point.x + start.direction * (FIRST_TRACK + track * TRACK_STEP));
  else if (lab_scheme_part_get_direction (part, from) != lab_scheme_part_get_direction (part, to))
    lab_wire_turn (wire, start, end, locate_fold (part, step > 0 ? to : from));
  else
    lab_wire_join (wire, start, (LabPort){ end, start.direction });
}

void
lab_scheme_part_lay_wire (const LabSchemePart *part, const LabEdge *edge, double height, LabWire *wire)
{
  const guint *path = (const guint *) edge->path->data, last = edge->path->len - 1;

  for (guint step = 1; step <= last; step++)
    lay_step (part, path[step - 1], path[step], step == last,
              step == last ? height : lab_scheme_part_locate (part, path[step], 0).y, wire);
}
