/* A jump leaves its block to the right, runs up or down a lane beside that column, and along a track above the target's
 * row to the target. */
#include "ui/figures/diagram/layout.h"

/* A wire looks no farther than this for a free place, which bounds the work. */
#define PLACES_SEARCHED 256
#define OPEN_END_LENGTH 18
#define TRACK_INSET 8

/* A stretch of a channel, in half cells: 2n is the gap above row n or the axis of column n, and 2n + 1 is what follows.
 */
typedef struct
{
  guint channel, net;
  guint start, end;
  guint arrow;
  guint place;
} Wire;

static LabRouteKind
classify (const LabShape *shape, const GpssExit *exit, gboolean known, gboolean *dropped)
{
  const gboolean falls = exit->operand < 0 && exit->kind != GPSS_EXIT_COMPUTED && shape->below == 0;

  if (!*dropped && ((known && exit->target == shape->below) || (falls && exit->target != 0)))
    {
      *dropped = TRUE;
      return !known ? LAB_ROUTE_OPEN_FALL : falls ? LAB_ROUTE_FALL : LAB_ROUTE_DROP;
    }
  return known ? LAB_ROUTE_SIDE : LAB_ROUTE_OPEN_SIDE;
}

static void
add_arrows (LabDiagram *diagram, guint block)
{
  guint count;
  const GpssExit *exits = gpss_flow_get_exits (diagram->flow, block, &count);
  gboolean dropped = FALSE;

  for (const GpssExit *exit = exits; exit < exits + count; exit++)
    {
      const LabArrow arrow = { block, exit->target <= diagram->block_count ? exit->target : 0 };
      const LabRoute route = { classify (&diagram->shapes[block], exit, arrow.to != 0, &dropped), 2 * arrow.to };

      if (lab_route_is_wired (&route))
        {
          g_array_append_val (diagram->jumps, diagram->arrows->len);
          diagram->shapes[arrow.to].jumps_in++;
        }
      g_array_append_val (diagram->arrows, arrow);
      g_array_append_val (diagram->routes, route);
    }
  diagram->shapes[block + 1].first_arrow = diagram->arrows->len;
}

/* The jumps from one block to several that have no other jump share their wires, as a comb. */
static void
join_comb (LabDiagram *diagram, guint block)
{
  LabRoute *first_tooth = NULL;

  for (guint index = diagram->shapes[block].first_arrow; index < diagram->shapes[block + 1].first_arrow; index++)
    {
      LabRoute *route = &g_array_index (diagram->routes, LabRoute, index);
      const LabShape *target = &diagram->shapes[g_array_index (diagram->arrows, LabArrow, index).to];

      if (route->kind != LAB_ROUTE_SIDE || target->jumps_in > 1 || target->dropped_into)
        continue;
      if (first_tooth == NULL)
        first_tooth = route;
      else
        route->net = first_tooth->net = 2 * block + 1;
    }
}

static int
compare_numbers (guint left, guint right)
{
  return (left > right) - (left < right);
}

static int
compare_nets (gconstpointer first, gconstpointer second)
{
  const Wire *left = first, *right = second;

  return left->channel != right->channel ? compare_numbers (left->channel, right->channel)
                                         : compare_numbers (left->net, right->net);
}

/* A wire that lies inside another comes first, and so gets the inner place. */
static int
compare_ends (gconstpointer first, gconstpointer second)
{
  const Wire *left = first, *right = second;

  if (left->channel != right->channel || (left->end == right->end && left->start == right->start))
    return compare_nets (left, right);
  return left->end != right->end ? compare_numbers (left->end, right->end)
                                 : compare_numbers (right->start, left->start);
}

static void
merge_nets (GArray *wires)
{
  Wire *all = (Wire *) wires->data;

  g_array_sort (wires, compare_nets);
  for (guint first = 0, next; first < wires->len; first = next)
    {
      for (next = first + 1; next < wires->len && compare_nets (&all[first], &all[next]) == 0; next++)
        {
          all[first].start = MIN (all[first].start, all[next].start);
          all[first].end = MAX (all[first].end, all[next].end);
        }
      for (guint index = first + 1; index < next; index++)
        {
          all[index].start = all[first].start;
          all[index].end = all[first].end;
        }
    }
}

static guint
take_place (GArray *ends, const Wire *wire)
{
  for (guint place = 0; place < MIN (ends->len, PLACES_SEARCHED); place++)
    if (g_array_index (ends, guint, place) < wire->start)
      {
        g_array_index (ends, guint, place) = wire->end;
        return place;
      }
  return g_array_append_val (ends, wire->end)->len - 1;
}

/* Gives each wire a place across its channel that no other net has along that stretch. */
static void
assign_places (GArray *wires)
{
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (guint));

  merge_nets (wires);
  g_array_sort (wires, compare_ends);
  for (guint index = 0; index < wires->len; index++)
    {
      Wire *wire = &g_array_index (wires, Wire, index);

      if (index > 0 && wire[-1].channel != wire->channel)
        g_array_set_size (ends, 0);
      wire->place = index > 0 && compare_nets (wire - 1, wire) == 0 ? wire[-1].place : take_place (ends, wire);
    }
}

static void
add_wire (GArray *wires, guint channel, guint net, guint from, guint to, guint arrow)
{
  const Wire wire = { channel, net, MIN (from, to), MAX (from, to), arrow };

  g_array_append_val (wires, wire);
}

void
lab_diagram_choose_routes (LabDiagram *diagram)
{
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (Wire));
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (Wire));

  for (guint block = 1; block <= diagram->block_count; block++)
    add_arrows (diagram, block);
  for (guint block = 1; block <= diagram->block_count; block++)
    join_comb (diagram, block);
  for (guint jump = 0; jump < diagram->jumps->len; jump++)
    {
      const guint index = g_array_index (diagram->jumps, guint, jump);
      const LabArrow *arrow = &g_array_index (diagram->arrows, LabArrow, index);
      const LabDiagramBlock *from = &diagram->shapes[arrow->from].block, *to = &diagram->shapes[arrow->to].block;
      const guint net = g_array_index (diagram->routes, LabRoute, index).net;

      add_wire (lanes, from->column, net, 2 * from->row + 1, 2 * to->row, index);
      add_wire (tracks, to->row, net, 2 * from->column + 1, 2 * to->column, index);
    }
  assign_places (lanes);
  assign_places (tracks);
  for (guint jump = 0; jump < diagram->jumps->len; jump++)
    {
      const Wire *lane = &g_array_index (lanes, Wire, jump), *track = &g_array_index (tracks, Wire, jump);

      g_array_index (diagram->routes, LabRoute, lane->arrow).lane = lane->place;
      g_array_index (diagram->routes, LabRoute, track->arrow).track = track->place;
      diagram->columns[lane->channel].lane_count = MAX (diagram->columns[lane->channel].lane_count, lane->place + 1);
      diagram->rows[track->channel].track_count = MAX (diagram->rows[track->channel].track_count, track->place + 1);
    }
}

static void
go_to (LabArrow *arrow, double x, double y)
{
  arrow->points[arrow->point_count++] = (LabPoint){ x, y };
}

static void
follow_wires (const LabDiagram *diagram, LabArrow *arrow, const LabRoute *route)
{
  const LabDiagramBlock *from = &diagram->shapes[arrow->from].block, *to = &diagram->shapes[arrow->to].block;
  const LabRow *row = &diagram->rows[to->row];
  const double lane = diagram->columns[from->column].lanes_start + route->lane * LAB_WIRE_SPACING;
  const double track = row->start + TRACK_INSET + (row->track_count - 1 - route->track) * LAB_WIRE_SPACING;

  go_to (arrow, lane, arrow->points[arrow->point_count - 1].y);
  go_to (arrow, lane, track);
  go_to (arrow, to->centre.x, track);
}

static void
trace_route (const LabDiagram *diagram, LabArrow *arrow, const LabRoute *route)
{
  const LabDiagramBlock *from = &diagram->shapes[arrow->from].block, *to = &diagram->shapes[arrow->to].block;
  const double bottom = from->box.y + from->box.height;

  if (route->kind == LAB_ROUTE_SIDE || route->kind == LAB_ROUTE_OPEN_SIDE)
    go_to (arrow, from->side.x, from->side.y);
  else
    go_to (arrow, from->centre.x, bottom);

  if (route->kind == LAB_ROUTE_OPEN_SIDE)
    go_to (arrow, from->box.x + from->box.width + 2 * OPEN_END_LENGTH, from->side.y);
  else if (route->kind == LAB_ROUTE_OPEN_FALL)
    go_to (arrow, from->centre.x, bottom + OPEN_END_LENGTH);
  else if (route->kind == LAB_ROUTE_FALL)
    go_to (arrow, from->centre.x, diagram->rows[from->row + 1].start - 2);
  if (lab_route_is_wired (route))
    follow_wires (diagram, arrow, route);
  if (arrow->to != 0)
    go_to (arrow, to->centre.x, to->box.y);
}

void
lab_diagram_trace_routes (LabDiagram *diagram)
{
  for (guint index = 0; index < diagram->arrows->len; index++)
    trace_route (diagram, &g_array_index (diagram->arrows, LabArrow, index),
                 &g_array_index (diagram->routes, LabRoute, index));
}
