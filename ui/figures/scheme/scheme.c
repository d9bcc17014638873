/* Measures the stages and the words, lays each connected part of a system out, and stacks the parts. */
#include "ui/figures/scheme/bands.h"

#include <math.h>
#include <string.h>

/* From the edge of a placed symbol to the middle of what keeps beside it. */
#define OPEN_END_STEP 40.0
#define LINE_STEP 64.0
#define MARGIN 12.0
#define LONE_GAP 22.0
/* On the screen a system no wider than this is not folded, and a larger one is folded to about this shape. */
#define WIDEST_UNFOLDED 1150.0
#define SCREEN_SHAPE 1.6
/* About, of a letter of a title, and what a capital, a digit or a sign has more, as has a Cyrillic one. Longer words
 * are cut short. */
#define LETTER_WIDTH 7.3
#define WIDER_LETTER 1.3
#define PLAIN_LETTER 0.85 /* beside a title's */
#define WIDEST_STAGE 196.0
#define WIDEST_LABEL 130.0
#define WIDTH_OF_A_COUNT 32.0
/* The straight end of a wire, for its arrowhead. */
#define LEAD 9.0

typedef struct
{
  double width, height; /* of the symbol */
  double across, above, below;
} Measures;

/* Of its widest line. Measuring with the font would take longer than the whole layout. */
static double
estimate_width (const char *text)
{
  double widest = 0, width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      const gunichar letter = g_utf8_get_char (text);
      const gboolean is_small = g_unichar_islower (letter) || strchr (" .,;:()_", *text) != NULL;

      width = letter == '\n' ? 0 : width + LETTER_WIDTH + WIDER_LETTER * (!is_small + (letter > 127));
      widest = fmax (widest, width);
    }
  return widest;
}

static Measures
measure_stage (const LabScheme *scheme, guint index)
{
  static const Measures usual[GPSS_STAGE_KIND_COUNT] = {
    [GPSS_STAGE_SOURCE] = { 40, 30, 104, 42, 54 },    [GPSS_STAGE_LINE] = { 64, 24, 92, 44, 68 },
    [GPSS_STAGE_SERVER] = { 44, 44, 96, 44, 68 },     [GPSS_STAGE_DELAY] = { 56, 24, 96, 44, 68 },
    [GPSS_STAGE_CHOICE] = { 28, 28, 62, 38, 34 },     [GPSS_STAGE_SPLIT] = { 26, 32, 68, 40, 50 },
    [GPSS_STAGE_JOIN] = { 26, 32, 68, 40, 62 },       [GPSS_STAGE_EXIT] = { 40, 30, 76, 40, 40 },
    [GPSS_STAGE_BREAKDOWN] = { 34, 34, 104, 42, 56 }, [GPSS_STAGE_CONTROL] = { 34, 34, 104, 42, 52 },
    [GPSS_STAGE_TIMER] = { 26, 26, 104, 36, 34 },     [GPSS_STAGE_OTHER] = { 44, 28, 88, 40, 36 },
  };
  const GpssStage *stage = gpss_system_get_stage (scheme->system, index);
  const GpssLook *look = scheme->shapes[index].look;
  const double words = fmax (estimate_width (scheme->captions.titles[index]),
                             PLAIN_LETTER * estimate_width (scheme->captions.settings[index]));
  Measures measures = stage->is_open ? (Measures){ 10, 10, 30, 20, 20 } : usual[stage->kind];

  if (stage->kind == GPSS_STAGE_LINE && stage->name == NULL && look->caption == NULL)
    measures = (Measures){ 64, 24, 76, measures.above, measures.below };
  measures.across = fmax (measures.across, fmin (words - 10, WIDEST_STAGE));
  if (look->icon != NULL || look->picture != NULL)
    measures.above = fmax (measures.above, 42) + LAB_ICON_ROOM;
  return measures;
}

/* About the origin, until it is placed. */
static void
shape_stage (const LabScheme *scheme, guint index)
{
  const Measures measures = measure_stage (scheme, index);
  LabStageShape *shape = &scheme->shapes[index];

  shape->symbol = (LabRect){ -measures.width / 2, -measures.height / 2, measures.width, measures.height };
  shape->room = (LabRect){ -measures.across / 2, -measures.above, measures.across, measures.above + measures.below };
}

/* A route's has a line for its count. */
static LabRect
measure_label (const LabScheme *scheme, guint wire)
{
  const char *reason = scheme->captions.reasons[wire];

  if (reason == NULL)
    return (LabRect){ 0 };

  const gboolean has_two_lines = wire < scheme->route_count ? reason[0] != '\0' : strchr (reason, '\n') != NULL;
  return (LabRect){ .width = CLAMP (PLAIN_LETTER * estimate_width (reason) + 6, WIDTH_OF_A_COUNT, WIDEST_LABEL),
                    (1 + has_two_lines) * LAB_SCHEME_LINE_HEIGHT + 2 };
}

static LabEdge *
get_edge (const LabSchemePart *part, guint index)
{
  return &g_array_index (part->edges, LabEdge, index);
}

/* Parts */

static void
free_part (gpointer data)
{
  LabSchemePart *part = data;

  for (guint index = 0; index < part->edges->len; index++)
    g_array_unref (get_edge (part, index)->path);
  lab_layers_clear (&part->layers);
  g_array_unref (part->stages);
  g_array_unref (part->edges);
  g_array_unref (part->wires);
  g_array_unref (part->bands);
  g_free (part->ranks);
  g_free (part->tracks);
  g_free (part);
}

static LabSchemePart *
add_part (GPtrArray *parts)
{
  const LabSchemePart part = { g_array_new (FALSE, FALSE, sizeof (guint)), g_array_new (FALSE, FALSE, sizeof (LabEdge)),
                               g_array_new (FALSE, FALSE, sizeof (guint)),
                               .bands = g_array_new (FALSE, FALSE, sizeof (LabBand)) };

  g_ptr_array_add (parts, g_memdup2 (&part, sizeof part));
  return parts->pdata[parts->len - 1];
}

/* Influences from one stage that have the same words share them. */
static guint
number_label (const LabScheme *scheme, guint wire)
{
  char *const *reasons = scheme->captions.reasons;
  guint first = wire;

  for (guint other = wire; other-- > scheme->route_count
                           && lab_scheme_get_ends (scheme, other).from == lab_scheme_get_ends (scheme, wire).from;)
    first = g_str_equal (reasons[other], reasons[wire]) ? other : first;
  return reasons[wire] != NULL ? first + 1 : 0;
}

static guint
find_root (const guint *parents, guint stage)
{
  while (parents[stage] != stage)
    stage = parents[stage];
  return stage;
}

/* Parts with a source come first, and timers last. */
static int
find_turn (GpssStageKind kind)
{
  return kind == GPSS_STAGE_SOURCE ? 0 : kind == GPSS_STAGE_TIMER ? 2 : 1;
}

static GPtrArray *
find_parts (const LabScheme *scheme)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func (free_part);
  g_autofree guint *parents = g_new (guint, scheme->stage_count), *nodes = g_new (guint, scheme->stage_count);
  g_autofree LabSchemePart **owners = g_new0 (LabSchemePart *, scheme->stage_count);

  for (guint stage = 0; stage < scheme->stage_count; stage++)
    parents[stage] = stage;
  for (guint wire = 0; wire < scheme->route_count + scheme->influence_count; wire++)
    parents[find_root (parents, lab_scheme_get_ends (scheme, wire).to)] =
        find_root (parents, lab_scheme_get_ends (scheme, wire).from);
  for (int turn = 0; turn <= 2; turn++)
    for (guint stage = 0; stage < scheme->stage_count; stage++)
      if (find_turn (gpss_system_get_stage (scheme->system, stage)->kind) == turn)
        {
          LabSchemePart **owner = &owners[find_root (parents, stage)];

          *owner = *owner != NULL ? *owner : add_part (parts);
          nodes[stage] = g_array_append_val ((*owner)->stages, stage)->len - 1;
        }
  for (guint wire = 0; wire < scheme->route_count + scheme->influence_count; wire++)
    {
      const LabEdge ends = lab_scheme_get_ends (scheme, wire);
      const LabSchemePart *part = owners[find_root (parents, ends.from)];

      g_array_append_vals (part->edges,
                           &(LabEdge){ nodes[ends.from], nodes[ends.to], ends.is_weak, number_label (scheme, wire),
                                       scheme->wires[wire].label.height },
                           1);
      g_array_append_val (part->wires, wire);
    }
  return parts;
}

static void
arrange_part (const LabScheme *scheme, LabSchemePart *part)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (LabSlot));

  for (guint node = 0; node < part->stages->len; node++)
    {
      const LabRect room = scheme->shapes[g_array_index (part->stages, guint, node)].room;

      g_array_append_vals (nodes, &(LabSlot){ 0, 0, -room.y, room.y + room.height }, 1);
    }
  part->layers = lab_layers_arrange (nodes, (LabEdge *) part->edges->data, part->edges->len);
  part->ranks = g_new0 (LabRank, part->layers.rank_count);
  part->tracks = g_new0 (guint, 2 * part->layers.slots->len);
}

static LabRank *
widen_rank (const LabSchemePart *part, guint slot, double width)
{
  LabRank *rank = &part->ranks[lab_layers_get_slot (&part->layers, slot)->rank];

  rank->width = fmax (rank->width, width);
  return rank;
}

/* A fold should not part a line from its server. */
static void
measure_part (const LabScheme *scheme, const LabSchemePart *part)
{
  for (guint node = 0; node < part->stages->len; node++)
    {
      const guint stage = g_array_index (part->stages, guint, node);

      widen_rank (part, node, scheme->shapes[stage].room.width)->cost +=
          gpss_system_get_stage (scheme->system, stage)->kind == GPSS_STAGE_LINE;
    }
  for (guint index = 0; index < part->edges->len; index++)
    widen_rank (part, g_array_index (get_edge (part, index)->path, guint, 1),
                scheme->wires[g_array_index (part->wires, guint, index)].label.width);
  lab_scheme_part_measure (part);
}

/* It also marks the parts as being for the screen. */
static double
choose_screen_width (const GPtrArray *parts)
{
  double area = 0, widest = 0;

  for (guint index = 0; index < parts->len; index++)
    {
      LabSchemePart *part = parts->pdata[index];

      part->is_on_screen = TRUE;
      lab_scheme_part_fold (part, INFINITY);
      area += part->width * part->height;
      widest = fmax (widest, part->width);
    }
  if (widest <= WIDEST_UNFOLDED)
    return WIDEST_UNFOLDED;
  return widest / fmax (round (widest / fmax (sqrt (SCREEN_SHAPE * area), 0.7 * WIDEST_UNFOLDED)), 1) + 150;
}

/* Placing */

static void
place_stage (LabScheme *scheme, guint stage, LabPoint centre, int direction)
{
  LabStageShape *shape = &scheme->shapes[stage];
  const LabPoint place = shape->look->is_placed ? (LabPoint){ shape->look->x, shape->look->y } : centre;
  const LabPoint step = { place.x - shape->centre.x, place.y - shape->centre.y };

  *shape = (LabStageShape){ place, direction, lab_rect_move (shape->symbol, step), lab_rect_move (shape->room, step),
                            shape->look };
}

/* `side` is 1 for where transactions leave it, and -1 for where they come in. */
static LabPort
get_port (const LabStageShape *shape, int side, double reach)
{
  return (LabPort){ { shape->centre.x + side * shape->direction * (shape->symbol.width / 2 + reach), shape->centre.y },
                    shape->direction };
}

/* An influence meets its stage above or below the way in, on the side of the height that it comes from. */
static LabPort
get_way_in (const LabStageShape *to, gboolean is_influence, double height, double reach)
{
  LabPort port =
      get_port (to, -1, reach - (is_influence && to->symbol.width == to->symbol.height ? 0.14 * to->symbol.width : 0));

  port.point.y += is_influence ? copysign (0.36 * to->symbol.height, height - to->centre.y) : 0;
  return port;
}

/* Whether the user has moved an end of it, so that it leaves the lanes. */
static gboolean
is_free (const LabScheme *scheme, guint wire)
{
  return scheme->shapes[lab_scheme_get_ends (scheme, wire).from].look->is_placed
         || scheme->shapes[lab_scheme_get_ends (scheme, wire).to].look->is_placed;
}

static void
place_wire (const LabScheme *scheme, const LabSchemePart *part, guint index)
{
  const LabEdge *edge = get_edge (part, index);
  const guint number = g_array_index (part->wires, guint, index), *path = (const guint *) edge->path->data;
  const LabStageShape *from = &scheme->shapes[lab_scheme_get_ends (scheme, number).from];
  const LabStageShape *to = &scheme->shapes[lab_scheme_get_ends (scheme, number).to];
  const double height =
      is_free (scheme, number) ? from->centre.y : lab_scheme_part_locate (part, path[edge->path->len - 2], 0).y;
  const LabPoint end = get_way_in (to, edge->is_weak, height, 0).point;
  LabWire *wire = &scheme->wires[number];

  wire->points = g_array_new (FALSE, FALSE, sizeof (LabPoint));
  lab_wire_add_point (wire, get_port (from, 1, 0).point);
  if (is_free (scheme, number))
    lab_wire_join (wire, get_port (from, 1, LEAD), get_way_in (to, edge->is_weak, height, LEAD));
  else
    lab_scheme_part_lay_wire (part, edge, end.y, wire);
  lab_wire_add_point (wire, end);
  lab_wire_centre_label (wire, lab_scheme_part_locate (part, path[1], 0));
}

static void
place_wires (const LabScheme *scheme, const GPtrArray *parts)
{
  for (guint index = 0; index < parts->len; index++)
    for (guint edge = 0; edge < ((LabSchemePart *) parts->pdata[index])->edges->len; edge++)
      place_wire (scheme, parts->pdata[index], edge);
  for (guint wire = 0; wire < scheme->route_count + scheme->influence_count; wire++)
    if (is_free (scheme, wire) && scheme->captions.reasons[wire] != NULL)
      lab_wire_find_label (&scheme->wires[wire], scheme);
}

static void
place_part (LabScheme *scheme, const LabSchemePart *part)
{
  for (guint node = 0; node < part->stages->len; node++)
    place_stage (scheme, g_array_index (part->stages, guint, node), lab_scheme_part_locate (part, node, 0),
                 lab_scheme_part_get_direction (part, node));
  for (guint band = part->origin.x > 0 || part->origin.y == 0; band < part->bands->len; band++)
    g_array_append_vals (
        scheme->cuts, &(double){ part->origin.y + g_array_index (part->bands, LabBand, band).y - LAB_BAND_GAP / 2 }, 1);
}

/* Lone stages stand side by side. */
static void
place_parts (LabScheme *scheme, const GPtrArray *parts, double width)
{
  LabPoint next = { 0 };
  double bottom = 0;

  for (guint index = 0; index < parts->len; index++)
    {
      LabSchemePart *part = parts->pdata[index];

      lab_scheme_part_fold (part, width);
      if (part->bands->len > 1)
        lab_scheme_part_turn_back_bands (part);
      if (part->stages->len > 1 || next.x == 0 || next.x + part->width > width)
        next = (LabPoint){ 0, bottom };
      part->origin = next;
      place_part (scheme, part);
      bottom = fmax (bottom, next.y + part->height);
      next.x = part->stages->len == 1 ? next.x + part->width + LONE_GAP : 0;
    }
}

/* An open end keeps beside the placed stage whose way it ends, and a line without a queue before the placed stage that
 * it waits for. Gives each such its leader, and every other stage itself. */
static guint *
find_leaders (const LabScheme *scheme)
{
  guint *leaders = g_new (guint, scheme->stage_count);

  for (guint stage = 0; stage < scheme->stage_count; stage++)
    leaders[stage] = stage;
  for (guint route = 0; route < scheme->route_count; route++)
    {
      const LabEdge ends = lab_scheme_get_ends (scheme, route);
      const gboolean is_from_placed = scheme->shapes[ends.from].look->is_placed,
                     is_to_placed = scheme->shapes[ends.to].look->is_placed;

      if (is_from_placed && !is_to_placed && gpss_system_get_stage (scheme->system, ends.to)->is_open)
        leaders[ends.to] = ends.from;
      else if (is_to_placed && !is_from_placed && gpss_system_get_stage (scheme->system, ends.from)->block_count == 0)
        leaders[ends.from] = ends.to;
    }
  return leaders;
}

static void
place_beside (LabScheme *scheme, guint stage, guint leader, LabPoint step)
{
  const LabStageShape *shape = &scheme->shapes[leader];
  GpssLook *look = gpss_looks_obtain (scheme->looks, gpss_system_get_stage (scheme->system, stage)->key);

  look->is_placed = TRUE;
  look->x = shape->centre.x + shape->direction * (copysign (shape->symbol.width / 2, step.x) + step.x);
  look->y = shape->centre.y + step.y;
  scheme->shapes[stage].look = look;
  place_stage (scheme, stage, shape->centre, shape->direction);
}

/* Open ends fan out below the ways that are joined. */
static void
place_followers (LabScheme *scheme, const guint *leaders)
{
  g_autofree guint *rows = g_new0 (guint, scheme->stage_count);

  for (guint route = 0; route < scheme->route_count; route++)
    rows[lab_scheme_get_ends (scheme, route).from] |=
        !gpss_system_get_stage (scheme->system, lab_scheme_get_ends (scheme, route).to)->is_open;
  for (guint stage = 0; stage < scheme->stage_count; stage++)
    if (leaders[stage] != stage && gpss_system_get_stage (scheme->system, stage)->is_open)
      place_beside (scheme, stage, leaders[stage], (LabPoint){ OPEN_END_STEP, OPEN_END_STEP * rows[leaders[stage]]++ });
    else if (leaders[stage] != stage)
      place_beside (scheme, stage, leaders[stage], (LabPoint){ -LINE_STEP, 0 });
}

/* A stage that the user has placed faces the way that its transactions go. */
static void
turn_placed_stages (LabScheme *scheme, const guint *leaders)
{
  g_autofree double *drifts = g_new0 (double, scheme->stage_count);

  for (guint route = 0; route < scheme->route_count; route++)
    {
      const LabEdge ends = lab_scheme_get_ends (scheme, route);
      const guint from = leaders[ends.from], to = leaders[ends.to];
      const double drift = from == to ? 0 : scheme->shapes[to].centre.x > scheme->shapes[from].centre.x ? 1.01 : -1;

      drifts[from] += drift;
      drifts[to] += drift;
    }
  for (guint stage = 0; stage < scheme->stage_count; stage++)
    if (scheme->shapes[stage].look->is_placed)
      scheme->shapes[stage].direction = drifts[stage] < 0 ? -1 : 1;
}

static LabRect
find_bounds (const LabScheme *scheme)
{
  LabRect bounds = scheme->stage_count > 0 ? scheme->shapes[0].room : (LabRect){ 0 };

  for (guint stage = 0; stage < scheme->stage_count; stage++)
    bounds = lab_rect_union (bounds, scheme->shapes[stage].room);
  for (const LabWire *wire = scheme->wires; wire < scheme->wires + scheme->route_count + scheme->influence_count;
       wire++)
    for (guint index = 0; index < wire->points->len; index++)
      {
        const LabPoint point = g_array_index (wire->points, LabPoint, index);

        bounds = lab_rect_union (bounds, lab_rect_grow ((LabRect){ point.x, point.y }, MARGIN));
      }
  return lab_rect_grow (bounds, MARGIN);
}

static LabScheme *
begin_scheme (const GpssSystem *system)
{
  LabScheme *scheme = g_atomic_rc_box_new0 (LabScheme);

  scheme->system = gpss_system_ref (system);
  scheme->looks = gpss_looks_read (gpss_model_get_deck (gpss_system_get_model (system)));
  if (system->stages->len <= LAB_MOST_STAGES && system->routes->len + system->influences->len <= LAB_MOST_ROUTES)
    {
      scheme->stage_count = system->stages->len;
      scheme->route_count = system->routes->len;
      scheme->influence_count = system->influences->len;
      scheme->captions = lab_captions_new (system, scheme->looks);
    }
  scheme->shapes = g_new0 (LabStageShape, scheme->stage_count);
  scheme->wires = g_new0 (LabWire, scheme->route_count + scheme->influence_count);
  scheme->cuts = g_array_new (FALSE, FALSE, sizeof (double));
  return scheme;
}

static LabScheme *
finish_scheme (LabScheme *scheme, double width)
{
  gboolean is_arranged = gpss_looks_find (scheme->looks, GPSS_FLOOR_KEY)->picture != NULL;

  for (guint stage = 0; stage < scheme->stage_count; stage++)
    {
      scheme->shapes[stage].look = gpss_looks_find (scheme->looks, gpss_system_get_stage (scheme->system, stage)->key);
      is_arranged |= scheme->shapes[stage].look->is_placed;
      shape_stage (scheme, stage);
    }
  for (guint wire = 0; wire < scheme->route_count + scheme->influence_count; wire++)
    scheme->wires[wire].label = measure_label (scheme, wire);

  g_autoptr (GPtrArray) parts = find_parts (scheme);
  for (guint index = 0; index < parts->len; index++)
    {
      arrange_part (scheme, parts->pdata[index]);
      measure_part (scheme, parts->pdata[index]);
    }
  place_parts (scheme, parts, is_arranged || width == LAB_SCHEME_ON_SCREEN ? choose_screen_width (parts) : width);

  g_autofree guint *leaders = find_leaders (scheme);
  turn_placed_stages (scheme, leaders);
  place_followers (scheme, leaders);
  place_wires (scheme, parts);
  if (is_arranged)
    g_array_set_size (scheme->cuts, 0);
  scheme->bounds = find_bounds (scheme);
  return scheme;
}

LabScheme *
lab_scheme_new (const GpssSystem *system, double width)
{
  return finish_scheme (begin_scheme (system), width);
}

LabScheme *
lab_scheme_new_moved (const GpssSystem *system, guint stage, LabPoint centre)
{
  LabScheme *scheme = begin_scheme (system);
  GpssLook *look = gpss_looks_obtain (scheme->looks, gpss_system_get_stage (system, stage)->key);

  look->is_placed = TRUE;
  look->x = centre.x;
  look->y = centre.y;
  return finish_scheme (scheme, LAB_SCHEME_ON_SCREEN);
}

LabScheme *
lab_scheme_ref (const LabScheme *scheme)
{
  return g_atomic_rc_box_acquire ((LabScheme *) scheme);
}

static void
clear_scheme (gpointer data)
{
  LabScheme *scheme = data;

  for (guint wire = 0; wire < scheme->route_count + scheme->influence_count; wire++)
    g_array_unref (scheme->wires[wire].points);
  g_free (scheme->wires);
  g_free (scheme->shapes);
  g_array_unref (scheme->cuts);
  lab_captions_clear (&scheme->captions);
  g_hash_table_unref (scheme->looks);
  gpss_system_unref (scheme->system);
}

void
lab_scheme_unref (LabScheme *scheme)
{
  g_atomic_rc_box_release_full (scheme, clear_scheme);
}

/* The symbol, or the words and the icon straight above it. */
int
lab_scheme_find_stage (const LabScheme *scheme, LabPoint point)
{
  for (guint stage = scheme->stage_count; stage-- > 0;)
    {
      const LabStageShape *shape = &scheme->shapes[stage];
      const LabRect symbol = lab_rect_grow (shape->symbol, 5);

      if (lab_rect_contains (lab_rect_union (symbol, (LabRect){ symbol.x, shape->room.y + 4, symbol.width, 0 }), point))
        return (int) stage;
    }
  return -1;
}

int
lab_scheme_find_route (const LabScheme *scheme, LabPoint point, double reach)
{
  int nearest = -1;

  for (guint route = 0; route < scheme->route_count; route++)
    {
      const double distance = lab_wire_find_distance (&scheme->wires[route], point);

      nearest = distance < reach ? (int) route : nearest;
      reach = fmin (reach, distance);
    }
  return nearest;
}
