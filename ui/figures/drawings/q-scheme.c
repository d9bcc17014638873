/* Lays the elements of a Q-scheme out in ranks, with square wires. One that is too wide goes on in a band below,
 * through lettered connectors. */
#include "ui/figures/drawings/drawings.h"
#include "ui/figures/drawings/elements.h"
#include "ui/figures/drawings/ink.h"
#include "ui/figures/scheme/layers.h"

#include <math.h>

#define MOST_ELEMENTS 700U
#define WIDEST (LAB_FIGURE_WIDTH / 0.82)
#define WIDEST_WORDS 100.0
#define LEAD 9.0
#define TRACK_STEP 7.0
#define CONTROL_OFFSET 9.0 /* below the wire of requests, where a link of control comes in */
#define CONNECTOR 7.0
#define EDGE (2 * CONNECTOR + 4)
#define BAND_GAP 14.0
#define LEGEND_HEIGHT 36.0

/* The half width and the half height of each symbol. */
static const LabPoint halves[LAB_ELEMENT_KIND_COUNT] = { { 18, 18 }, { 26, 13 }, { 18, 18 }, { 6, 7 },
                                                         { 0, 0 },   { 13, 13 }, { 0, 8 } };

/* Where a wire changes its height, in the gap before a rank. */
typedef struct
{
  guint gap, track;
  double from, to;
  guint bundle; /* bends of one bundle share their track */
  guint first_slot, second_slot;
  gboolean is_control;
} Bend;

typedef struct
{
  guint first, end; /* its ranks */
  double top, bottom;
  guint sheet;
  double y;              /* of its top on the sheet */
  guint first_connector; /* of those on its left */
} Band;

typedef struct
{
  LabElements parts;
  GArray *slots, *bends, *bands; /* the bends are in the order of the edges and their steps */
  guint rank_count;
  double *lefts, *rights; /* of each rank; the first has one more, for the end */
  char *legend;
} Scheme;

static LabSlot *
get_slot (const Scheme *scheme, guint index)
{
  return &g_array_index (scheme->slots, LabSlot, index);
}

static const LabElement *
get_element (const Scheme *scheme, guint index)
{
  return &g_array_index (scheme->parts.elements, LabElement, index);
}

static LabEdge *
get_edge (const Scheme *scheme, guint index)
{
  return &g_array_index (scheme->parts.edges, LabEdge, index);
}

static Bend *
get_bend (const Scheme *scheme, guint index)
{
  return &g_array_index (scheme->bends, Bend, index);
}

static void
clear_scheme (gpointer data)
{
  Scheme *scheme = data;

  for (guint i = 0; i < scheme->parts.edges->len; i++)
    g_clear_pointer (&get_edge (scheme, i)->path, g_array_unref);
  g_array_unref (scheme->parts.elements);
  g_array_unref (scheme->parts.edges);
  g_array_unref (scheme->slots);
  g_array_unref (scheme->bends);
  g_array_unref (scheme->bands);
  g_free (scheme->lefts);
  g_free (scheme->rights);
  g_free (scheme->legend);
}

static void
release_scheme (gpointer scheme)
{
  g_atomic_rc_box_release_full (scheme, clear_scheme);
}

/* Layout */

static void
add_bends (const Scheme *scheme, const LabEdge *edge)
{
  for (guint step = 1; step < edge->path->len; step++)
    {
      const guint first = g_array_index (edge->path, guint, step - 1), second = g_array_index (edge->path, guint, step);
      const LabSlot *from = get_slot (scheme, first), *to = get_slot (scheme, second);
      const gboolean is_offset =
          edge->is_weak && step + 1 == edge->path->len && halves[get_element (scheme, second)->kind].y > CONTROL_OFFSET;
      const Bend bend = { MAX (from->rank, to->rank) + (from->rank == to->rank && step == 1),
                          0,
                          from->y,
                          to->y + (is_offset ? copysign (CONTROL_OFFSET, from->y - to->y) : 0),
                          0,
                          first,
                          second,
                          edge->is_weak };

      g_array_append_val (scheme->bends, bend);
    }
}

/* Wires from one slot share a track, and otherwise those to one slot do. */
static void
bundle_bends (const Scheme *scheme)
{
  for (Bend *bend = get_bend (scheme, 0); bend < get_bend (scheme, scheme->bends->len); bend++)
    {
      gboolean fans_out = FALSE;

      for (const Bend *other = get_bend (scheme, 0); other < get_bend (scheme, scheme->bends->len); other++)
        fans_out |=
            other->first_slot == bend->first_slot && other->second_slot != bend->second_slot && other->gap == bend->gap;
      bend->bundle =
          4 * (fans_out ? bend->first_slot : bend->second_slot) + 2 * (guint) fans_out + (guint) bend->is_control;
    }
}

/* Like stairs, so that no wire leaves along the line on which another arrives. */
static int
compare_bends (gconstpointer first, gconstpointer second)
{
  const Bend *one = *(const Bend *const *) first, *other = *(const Bend *const *) second;
  const double keys[] = { copysign (1, one->from - one->to) * one->from,
                          copysign (1, other->from - other->to) * other->from };

  return one->gap != other->gap ? (int) one->gap - (int) other->gap : (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

static gboolean
do_bends_meet (const Bend *one, const Bend *other)
{
  return one->gap == other->gap && one->bundle != other->bundle && one->from != one->to && other->from != other->to
         && fmin (one->from, one->to) < fmax (other->from, other->to) + 4
         && fmin (other->from, other->to) < fmax (one->from, one->to) + 4;
}

/* Gives the count of tracks in each gap. */
static void
choose_tracks (const Scheme *scheme, guint *counts)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();

  for (guint i = 0; i < scheme->bends->len; i++)
    g_ptr_array_add (order, get_bend (scheme, i));
  g_ptr_array_sort (order, compare_bends);
  for (guint i = 0, start = 0, end = 0; i < order->len; i++)
    {
      Bend **bends = (Bend **) order->pdata;
      guint track = 1;

      for (start = i == end ? i : start; end < order->len && bends[end]->gap == bends[start]->gap;)
        end++;
      for (guint own = i; own < end && bends[i]->track == 0; own++)
        for (guint other = start; other < end && bends[own]->bundle == bends[i]->bundle; other++)
          if (do_bends_meet (bends[own], bends[other]))
            track = MAX (track, bends[other]->track + 1);
      for (guint own = end; own-- > i && bends[i]->track == 0;)
        if (bends[own]->bundle == bends[i]->bundle)
          bends[own]->track = track;
      if (bends[i]->from != bends[i]->to)
        counts[bends[i]->gap] = MAX (counts[bends[i]->gap], bends[i]->track);
    }
}

static double
measure_element (const LabElement *element, PangoLayout *label)
{
  if (element->kind == LAB_ELEMENT_EXIT)
    return lab_label_set (label, element->sign, 0) + 6;
  return fmax (2 * halves[element->kind].x, lab_label_set (label, element->words, WIDEST_WORDS) - 2 * LEAD);
}

static void
place_ranks (Scheme *scheme, PangoLayout *label)
{
  g_autofree guint *tracks = g_new0 (guint, scheme->rank_count + 1);
  g_autofree double *widths = g_new0 (double, scheme->rank_count + 1);
  double x = 0;

  for (guint i = 0; i < scheme->parts.edges->len; i++)
    add_bends (scheme, get_edge (scheme, i));
  bundle_bends (scheme);
  choose_tracks (scheme, tracks);
  for (guint i = 0; i < scheme->parts.elements->len; i++)
    widths[get_slot (scheme, i)->rank] =
        fmax (widths[get_slot (scheme, i)->rank], measure_element (get_element (scheme, i), label));
  scheme->lefts = g_new (double, scheme->rank_count + 1);
  scheme->rights = g_new (double, scheme->rank_count + 1);
  for (guint rank = 0; rank <= scheme->rank_count; rank++)
    {
      scheme->lefts[rank] = x += 2 * LEAD + tracks[rank] * TRACK_STEP;
      scheme->rights[rank] = x += widths[rank];
    }
}

static gboolean
is_entered (const Scheme *scheme, guint rank, guint slot)
{
  for (const Bend *bend = get_bend (scheme, 0); bend < get_bend (scheme, scheme->bends->len); bend++)
    if (bend->gap == rank && get_slot (scheme, slot)->rank == rank
        && (bend->first_slot == slot || bend->second_slot == slot))
      return TRUE;
  return FALSE;
}

static guint
count_crossings (const Scheme *scheme, guint rank)
{
  guint count = 0;

  for (guint slot = 0; slot < scheme->slots->len; slot++)
    count += get_slot (scheme, slot)->rank == rank && is_entered (scheme, rank, slot);
  return count;
}

static gboolean
parts_valve (const Scheme *scheme, guint rank)
{
  for (guint i = 0; i < scheme->parts.elements->len; i++)
    if (get_element (scheme, i)->controller >= 0
        && get_slot (scheme, (guint) get_element (scheme, i)->controller)->rank == rank)
      return TRUE;
  return FALSE;
}

/* Near its share of the width, where few wires cross and no valve is parted from what opens it. */
static guint
choose_cut (const Scheme *scheme, guint first)
{
  const double left = scheme->lefts[first], rest = scheme->lefts[scheme->rank_count] - left;
  const double share = rest / ceil (rest / (WIDEST - 4 * EDGE));
  double least = INFINITY;
  guint best = scheme->rank_count;

  for (guint rank = first + 1; rank < scheme->rank_count && rest > WIDEST - 2 * EDGE; rank++)
    {
      const double width = scheme->lefts[rank] - left;

      if (width > WIDEST - 2 * EDGE && rank > first + 1)
        break;

      const double cost = fabs (width - share) / 60 + count_crossings (scheme, rank) + 2 * parts_valve (scheme, rank);

      best = cost < least ? rank : best;
      least = fmin (least, cost);
    }
  return best;
}

static void
cut_bands (Scheme *scheme)
{
  for (Band band = { .first_connector = 1 }; band.first < scheme->rank_count; band.first = band.end)
    {
      const double y = band.y + band.bottom - band.top + (band.first > 0 ? BAND_GAP : 0);

      band.end = choose_cut (scheme, band.first);
      band.top = INFINITY;
      band.bottom = -INFINITY;
      for (const LabSlot *slot = get_slot (scheme, 0); slot < get_slot (scheme, scheme->slots->len); slot++)
        if (slot->rank >= band.first && slot->rank <= band.end)
          {
            band.top = fmin (band.top, slot->y - slot->above - 4);
            band.bottom = fmax (band.bottom, slot->y + slot->below + 4);
          }

      const gboolean overflows = y > 0 && y + band.bottom - band.top > LAB_FIGURE_HEIGHT;

      band.sheet += overflows;
      band.y = overflows ? 0 : y;
      g_array_append_val (scheme->bands, band);
      band.first_connector += band.first > 0 ? count_crossings (scheme, band.first) : 0;
    }
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const LabSlot *one = *(const LabSlot *const *) first, *other = *(const LabSlot *const *) second;

  return one->rank != other->rank ? (int) one->rank - (int) other->rank : (one->y > other->y) - (one->y < other->y);
}

/* From left to right, and from the top down. */
static void
number_elements (const Scheme *scheme)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  guint counts[LAB_ELEMENT_KIND_COUNT] = { 0 };

  for (guint i = 0; i < scheme->parts.elements->len; i++)
    if (lab_element_is_lettered (get_element (scheme, i)->kind))
      g_ptr_array_add (order, get_slot (scheme, i));
  g_ptr_array_sort (order, compare_places);
  for (guint i = 0; i < order->len; i++)
    {
      LabElement *element =
          &g_array_index (scheme->parts.elements, LabElement, (LabSlot *) order->pdata[i] - get_slot (scheme, 0));
      g_autofree char *letter = element->sign;

      element->sign = g_strdup_printf ("%s%u", letter, ++counts[element->kind]);
    }
}

static void
lay_out (Scheme *scheme)
{
  g_autoptr (PangoLayout) label = lab_ink_new_label (12);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (LabSlot));

  for (guint i = 0; i < scheme->parts.elements->len; i++)
    {
      const LabElement *element = get_element (scheme, i);
      const double words = element->words[0] != '\0' ? lab_ink_wrap (label, element->words, WIDEST_WORDS) : 0;

      const LabSlot slot = { 0, 0, 32, fmax (36, halves[element->kind].y + words + 4) };

      g_array_append_vals (nodes, element->kind == LAB_ELEMENT_EXIT ? &(LabSlot){ 0, 0, 14, 14 } : &slot, 1);
    }

  g_auto (LabLayers) layers =
      lab_layers_arrange (nodes, (LabEdge *) scheme->parts.edges->data, scheme->parts.edges->len);
  g_array_append_vals (scheme->slots, layers.slots->data, layers.slots->len);
  scheme->rank_count = layers.rank_count;
  number_elements (scheme);
  place_ranks (scheme, label);
  cut_bands (scheme);
}

/* Painting */

static LabPoint
locate (const Scheme *scheme, guint index)
{
  const LabSlot *slot = get_slot (scheme, index);
  const gboolean is_exit = get_element (scheme, index)->kind == LAB_ELEMENT_EXIT;

  return (LabPoint){ is_exit ? scheme->lefts[slot->rank] : (scheme->lefts[slot->rank] + scheme->rights[slot->rank]) / 2,
                     slot->y };
}

static double
locate_track (const Scheme *scheme, const Bend *bend)
{
  return (bend->gap > 0 ? scheme->rights[bend->gap - 1] : 0) + LEAD / 2 + bend->track * TRACK_STEP;
}

/* Returns the bend after its last. */
static const Bend *
paint_wire (const Scheme *scheme, const LabEdge *edge, const Bend *bend, cairo_t *cairo)
{
  const LabElementKind kind = get_element (scheme, edge->to)->kind;
  const Bend *end = bend + edge->path->len - 1;
  const LabPoint start = locate (scheme, edge->from), middle = locate (scheme, edge->to);
  const double off = fabs (end[-1].to - middle.y), half = halves[kind].x;
  const LabPoint tip = { middle.x - (kind == LAB_ELEMENT_CHANNEL ? sqrt (half * half - off * off) : half), end[-1].to };

  cairo_move_to (cairo, start.x, start.y);
  for (; bend < end; bend++)
    {
      const double x = locate_track (scheme, bend);

      cairo_line_to (cairo, x, bend->from);
      cairo_line_to (cairo, x, bend->to);
    }
  cairo_line_to (cairo, tip.x, tip.y);
  lab_ink_set_dashes (cairo, edge->is_weak ? 3 : 0);
  cairo_stroke (cairo);
  lab_ink_set_dashes (cairo, 0);
  if (kind != LAB_ELEMENT_FORK && kind != LAB_ELEMENT_VALVE)
    lab_ink_draw_head (cairo, (LabPoint){ tip.x - 1, tip.y }, tip);
  if (edge->leads_back)
    lab_ink_draw_head (cairo, (LabPoint){ middle.x + 1, end[-1].from }, (LabPoint){ middle.x, end[-1].from });
  return end;
}

/* A dot marks where wires meet, as opposed to where they cross. */
static void
paint_junctions (const Scheme *scheme, cairo_t *cairo)
{
  const Bend *end = get_bend (scheme, scheme->bends->len);

  for (const Bend *bend = get_bend (scheme, 0); bend < end; bend++)
    for (const Bend *other = bend + 1; other < end; other++)
      if (other->gap == bend->gap && other->bundle == bend->bundle
          && (other->from != bend->from || other->to != bend->to))
        {
          const double third = other->from != bend->from ? other->from : other->to;

          cairo_new_sub_path (cairo);
          cairo_arc (cairo, locate_track (scheme, bend),
                     CLAMP (third, fmin (bend->from, bend->to), fmax (bend->from, bend->to)), 2.2, 0, 2 * G_PI);
        }
  cairo_fill (cairo);
}

static void
paint_control (const Scheme *scheme, guint valve, cairo_t *cairo)
{
  const guint controller = (guint) get_element (scheme, valve)->controller;
  const LabPoint from = locate (scheme, controller), to = locate (scheme, valve);
  const double top = from.y - halves[get_element (scheme, controller)->kind].y;

  if (get_slot (scheme, controller)->rank != get_slot (scheme, valve)->rank + 1 || fabs (from.y - to.y) > 4)
    return;
  lab_ink_set_dashes (cairo, 3);
  lab_ink_draw_arrow (cairo,
                      LAB_POINTS ({ from.x, top }, { from.x, from.y - 28 }, { to.x, from.y - 28 }, { to.x, to.y - 4 }));
  lab_ink_set_dashes (cairo, 0);
}

static void
trace_symbol (LabElementKind kind, cairo_t *cairo)
{
  const LabPoint half = halves[kind];

  if (kind == LAB_ELEMENT_VALVE)
    lab_ink_trace (cairo, LAB_POINTS ({ -half.x, -half.y }, { half.x, 0 }, { -half.x, half.y }));
  else if (kind == LAB_ELEMENT_BUFFER || kind == LAB_ELEMENT_BOX)
    cairo_rectangle (cairo, -half.x, -half.y, 2 * half.x, 2 * half.y);
  else if (kind == LAB_ELEMENT_SOURCE || kind == LAB_ELEMENT_CHANNEL)
    cairo_arc (cairo, 0, 0, half.x, 0, 2 * G_PI);
  cairo_close_path (cairo);
  for (int slat = 1; slat <= 3 && kind == LAB_ELEMENT_BUFFER; slat++)
    lab_ink_trace (cairo, LAB_POINTS ({ half.x - 6 * slat, -half.y }, { half.x - 6 * slat, half.y }));
}

static void
paint_element (const Scheme *scheme, guint index, PangoLayout *label, cairo_t *cairo, const LabTheme *theme)
{
  const LabElement *element = get_element (scheme, index);
  const LabElementKind kind = element->kind;
  const LabPoint at = locate (scheme, index);
  const gboolean has_words = element->words[0] != '\0';
  const LabPoint sign = { kind == LAB_ELEMENT_BUFFER ? -9
                          : kind == LAB_ELEMENT_EXIT ? 4
                                                     : 0,
                          kind != LAB_ELEMENT_VALVE ? 0
                          : has_words               ? -15
                                                    : 15 };

  cairo_save (cairo);
  cairo_translate (cairo, at.x, at.y);
  trace_symbol (kind, cairo);
  lab_ink_outline (cairo, theme->paper, theme->ink);
  lab_ink_write (label, cairo, element->sign, sign, kind == LAB_ELEMENT_EXIT ? 0 : 0.5, 0.5);
  lab_ink_wrap (label, element->words, WIDEST_WORDS);
  lab_label_show (label, cairo, 0, halves[kind].y + 2, 0.5, 0);
  cairo_restore (cairo);
  if (element->controller >= 0)
    paint_control (scheme, index, cairo);
}

/* `side` is -1 on the left of a band, and 1 on its right. */
static void
paint_connectors (const Scheme *scheme, const Band *band, int side, cairo_t *cairo, const LabTheme *theme)
{
  g_autoptr (PangoLayout) label = lab_ink_new_label (10);
  const guint rank = side < 0 ? band->first : band->end;
  guint number = side < 0 ? band->first_connector : band[1].first_connector;

  for (guint slot = 0; slot < scheme->slots->len; slot++)
    if (get_slot (scheme, slot)->rank == rank && is_entered (scheme, rank, slot))
      {
        const LabPoint at = { scheme->lefts[rank] - LEAD + side * CONNECTOR, get_slot (scheme, slot)->y };
        g_autofree char *name = lab_ink_name_connector (number++);

        cairo_arc (cairo, at.x, at.y, CONNECTOR, 0, 2 * G_PI);
        lab_ink_outline (cairo, theme->paper, theme->ink);
        lab_ink_write (label, cairo, name, at, 0.5, 0.5);
      }
}

static LabRect
find_area (const Scheme *scheme, const Band *band)
{
  const double left = band->first > 0 ? scheme->lefts[band->first] - LEAD : 0;

  return (LabRect){ left, band->top, scheme->lefts[band->end] - LEAD - left, band->bottom - band->top };
}

static void
paint_band (const Scheme *scheme, const Band *band, PangoLayout *label, cairo_t *cairo, const LabTheme *theme)
{
  const LabRect area = find_area (scheme, band);
  const Bend *bend = get_bend (scheme, 0);

  cairo_save (cairo);
  cairo_rectangle (cairo, area.x, area.y, area.width, area.height);
  cairo_clip (cairo);
  for (guint i = 0; i < scheme->parts.edges->len; i++)
    bend = paint_wire (scheme, get_edge (scheme, i), bend, cairo);
  paint_junctions (scheme, cairo);
  cairo_restore (cairo);
  for (guint i = 0; i < scheme->parts.elements->len; i++)
    if (get_slot (scheme, i)->rank >= band->first && get_slot (scheme, i)->rank < band->end)
      paint_element (scheme, i, label, cairo, theme);
  if (band->first > 0)
    paint_connectors (scheme, band, -1, cairo, theme);
  if (band->end < scheme->rank_count)
    paint_connectors (scheme, band, 1, cairo, theme);
}

static const Band *
get_band (const Scheme *scheme, guint index)
{
  return &g_array_index (scheme->bands, Band, index);
}

static void
paint_sheet (const LabFigure *figure, cairo_t *cairo, const LabTheme *theme)
{
  const Scheme *scheme = figure->data;
  g_autoptr (PangoLayout) label = lab_ink_new_label (12);

  cairo_set_line_width (cairo, 1.1);
  lab_color_set_source (cairo, theme->ink);
  for (const Band *band = get_band (scheme, 0); band < get_band (scheme, scheme->bands->len); band++)
    if (band->sheet == figure->page)
      {
        const LabRect area = find_area (scheme, band);

        cairo_save (cairo);
        cairo_translate (cairo, (scheme->bands->len > 1 ? EDGE : (figure->width - area.width) / 2) - area.x,
                         band->y - area.y);
        paint_band (scheme, band, label, cairo, theme);
        cairo_restore (cairo);
      }
  lab_ink_wrap (label, scheme->legend, figure->width - 8);
  lab_label_show (label, cairo, figure->width / 2, figure->height - LEGEND_HEIGHT / 2, 0.5, 0.5);
}

GPtrArray *
lab_draw_q_scheme (const GpssModel *model)
{
  Scheme *scheme = g_atomic_rc_box_new0 (Scheme);

  *scheme = (Scheme){ lab_elements_list (model), g_array_new (FALSE, FALSE, sizeof (LabSlot)),
                      g_array_new (FALSE, FALSE, sizeof (Bend)), g_array_new (FALSE, FALSE, sizeof (Band)) };
  scheme->legend = lab_elements_explain (&scheme->parts);

  const gboolean is_too_large = scheme->parts.elements->len > MOST_ELEMENTS;
  GPtrArray *sheets = is_too_large ? lab_ink_apologize () : lab_figures_new ();
  double width = 0.75 * LAB_FIGURE_WIDTH;

  if (scheme->parts.edges->len > 0 && !is_too_large)
    lay_out (scheme);
  for (guint i = 0; i < scheme->bands->len; i++)
    width = fmax (width, find_area (scheme, get_band (scheme, i)).width + (scheme->bands->len > 1 ? 2 * EDGE : 0));
  for (guint i = 0; i < scheme->bands->len; i++)
    {
      const Band *band = get_band (scheme, i);

      if (i + 1 == scheme->bands->len || band[1].sheet != band->sheet)
        g_ptr_array_add (
            sheets, lab_figure_new ((LabFigure){ width, band->y + band->bottom - band->top + LEGEND_HEIGHT, paint_sheet,
                                                 g_atomic_rc_box_acquire (scheme), release_scheme, band->sheet }));
    }
  release_scheme (scheme);
  return sheets;
}
