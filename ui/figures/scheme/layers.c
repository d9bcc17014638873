/* Opens the loops, ranks the nodes, lays the lanes, and gathers the slots into runs. */
#include "ui/figures/scheme/layers.h"

#include <string.h>

#define LANE_ROOM 7.0
#define MOST_LANES 6000
/* A graph of more edges has its loops opened in only one way. */
#define MOST_EDGES_TRIED_AGAIN 160
/* Two layouts are compared in lanes, and a crossing and a rank are as bad as so many. */
#define LANES_OF_A_CROSSING 8
#define LANES_OF_A_RANK 6
/* The first way keeps the sources on the left, so the second must be clearly better. */
#define WORTH_ANOTHER_ORDER 1.2
#define NONE G_MAXUINT

typedef struct
{
  LabLayers layers;
  LabEdge *edges;
  guint edge_count;
  GPtrArray *onward; /* for each node, a GArray of those that it leads on to */
  double cost;
} Graph;

/* Gives each node a number that rises along most edges. */
typedef guint *(*Depths) (const Graph *graph);

static LabSlot *
get_slot (const Graph *graph, guint slot)
{
  return lab_layers_get_slot (&graph->layers, slot);
}

/* Loops */

/* Depth first along the edges that lead onward. Returns whether it came to `goal`. `finished` may be NULL. */
static gboolean
visit (const Graph *graph, guint node, guint goal, guint8 *seen, GArray *finished)
{
  const GArray *onward = graph->onward->pdata[node];

  if (seen[node] || node == goal)
    return node == goal;
  seen[node] = TRUE;
  for (guint index = onward->len; index-- > 0;)
    if (visit (graph, g_array_index (onward, guint, index), goal, seen, finished))
      return TRUE;
  if (finished != NULL)
    g_array_append_val (finished, node);
  return FALSE;
}

/* Breadth first from all the nodes that nothing leads to, and then from any that is left. */
static guint *
find_depths (const Graph *graph)
{
  guint *depths = g_new (guint, graph->layers.node_count);
  g_autofree guint *pending = g_new (guint, graph->layers.node_count);
  guint length = 0, unreached = 0;

  for (guint node = 0; node < graph->layers.node_count; node++)
    depths[node] = 1;
  for (const LabEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    depths[edge->to] = 0;
  for (guint node = 0; node < graph->layers.node_count; node++)
    if (depths[node] != 0)
      pending[length++] = node;
  for (guint next = 0; next < graph->layers.node_count; next++)
    {
      for (; next == length; unreached++)
        if (depths[unreached] == 0)
          depths[pending[length++] = unreached] = 1;
      for (const LabEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        if (edge->from == pending[next] && depths[edge->to] == 0 && !edge->is_weak)
          depths[pending[length++] = edge->to] = depths[edge->from] + 1;
    }
  return depths;
}

/* People write a model in the order of its flow. */
static guint *
number_nodes (const Graph *graph)
{
  guint *depths = g_new (guint, graph->layers.node_count);

  for (guint node = 0; node < graph->layers.node_count; node++)
    depths[node] = node;
  return depths;
}

static int
compare_descents (gconstpointer first, gconstpointer second, gpointer data)
{
  const LabEdge *left = *(LabEdge *const *) first, *right = *(LabEdge *const *) second;
  const int *depths = data;

  if (left->is_weak != right->is_weak)
    return left->is_weak - right->is_weak;
  return (depths[right->to] - depths[right->from]) - (depths[left->to] - depths[left->from]);
}

/* A loop is opened at the edge that goes furthest back towards the sources. */
static void
open_loops (const Graph *graph, Depths find)
{
  g_autofree guint *depths = find (graph);
  g_autofree guint8 *seen = g_new (guint8, graph->layers.node_count);
  g_autoptr (GPtrArray) edges = g_ptr_array_new ();

  for (guint index = 0; index < graph->edge_count; index++)
    g_ptr_array_add (edges, &graph->edges[index]);
  g_ptr_array_sort_with_data (edges, compare_descents, depths);
  for (guint index = 0; index < edges->len; index++)
    {
      LabEdge *edge = edges->pdata[index];

      edge->leads_back = visit (graph, edge->to, edge->from, memset (seen, FALSE, graph->layers.node_count), NULL);
      if (!edge->leads_back)
        g_array_append_val ((GArray *) graph->onward->pdata[edge->from], edge->to);
    }
}

/* Ranks */

/* The label of a weak edge stands among the nodes of a rank between its ends. */
static guint
get_span (const LabEdge *edge)
{
  return edge->is_weak && edge->label != 0 ? 2 : 1;
}

/* A node with more edges onward than edges in moves up to those that it leads to. */
static void
pull_onward (const Graph *graph, guint node)
{
  guint latest = NONE;
  int pull = 0;

  for (const LabEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (!edge->leads_back && edge->from == node)
      {
        latest = MIN (latest, get_slot (graph, edge->to)->rank - get_span (edge));
        pull += edge->is_weak ? 1 : 4;
      }
    else if (!edge->leads_back && edge->to == node)
      pull -= edge->is_weak ? 1 : 4;
  if (pull >= 0 && latest != NONE)
    get_slot (graph, node)->rank = latest;
}

/* One that could not take the node before it along goes back to it, as a server to its queue. */
static void
pull_back (const Graph *graph, guint node)
{
  guint earliest = 0, ways_in = 0, before = NONE;

  for (const LabEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (!edge->leads_back && edge->to == node)
      {
        earliest = MAX (earliest, get_slot (graph, edge->from)->rank + get_span (edge));
        ways_in += !edge->is_weak;
        before = edge->is_weak ? before : edge->from;
      }
  if (ways_in == 1 && ((GArray *) graph->onward->pdata[before])->len == 1)
    get_slot (graph, node)->rank = earliest;
}

static void
assign_ranks (const Graph *graph)
{
  g_autofree guint8 *seen = g_new0 (guint8, graph->layers.node_count);
  g_autoptr (GArray) finished = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint node = graph->layers.node_count; node-- > 0;)
    visit (graph, node, NONE, seen, finished);
  for (guint place = finished->len; place-- > 0;)
    for (const LabEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
      if (edge->from == g_array_index (finished, guint, place) && !edge->leads_back)
        get_slot (graph, edge->to)->rank =
            MAX (get_slot (graph, edge->to)->rank, get_slot (graph, edge->from)->rank + get_span (edge));
  for (guint place = 0; place < finished->len; place++)
    pull_onward (graph, g_array_index (finished, guint, place));
  for (guint place = finished->len; place-- > 0;)
    pull_back (graph, g_array_index (finished, guint, place));
}

/* The labels of other edges have a narrow rank to themselves, after the one that they leave. */
static void
insert_ranks (const Graph *graph)
{
  const guint count = 2 * graph->layers.node_count;
  g_autofree guint *shifts = g_new0 (guint, count + 1);

  for (const LabEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    shifts[get_slot (graph, edge->from)->rank + 1] |= edge->label != 0 && !edge->is_weak;
  for (guint rank = 1; rank < count; rank++)
    shifts[rank] += shifts[rank - 1];
  for (guint node = 0; node < graph->layers.node_count; node++)
    get_slot (graph, node)->rank += shifts[get_slot (graph, node)->rank];
}

/* Lanes */

typedef struct
{
  Graph *graph;
  GHashTable *lanes; /* slots by their bundles and ranks */
  GHashTable *tied;
  guint *followers; /* for each slot: one more than the next in its run, or 0 */
} Layer;

/* Edges share lanes if they lead to one node or, being weak, from one node or label. */
static guint
find_bundle (const Graph *graph, const LabEdge *edge)
{
  const guint end = !edge->is_weak ? edge->to : edge->label != 0 ? graph->layers.node_count + edge->label : edge->from;

  return 4 * end + 2 * (edge->is_weak != FALSE) + (edge->leads_back != FALSE);
}

static guint
obtain_slot (const Layer *layer, guint bundle, guint rank, double room)
{
  GArray *slots = layer->graph->layers.slots;
  gpointer key = GUINT_TO_POINTER (bundle * (4 * layer->graph->layers.node_count) + rank);

  if (!g_hash_table_contains (layer->lanes, key))
    g_hash_table_insert (layer->lanes, key,
                         GUINT_TO_POINTER (g_array_append_vals (slots, &(LabSlot){ rank, 0, room, room }, 1)->len - 1));
  return GPOINTER_TO_UINT (g_hash_table_lookup (layer->lanes, key));
}

/* It is also the first lane of a weak edge. */
static guint
obtain_label (const Layer *layer, const LabEdge *edge)
{
  const LabEdge onward = { .is_weak = TRUE, .label = edge->label };

  return obtain_slot (layer, find_bundle (layer->graph, &onward), get_slot (layer->graph, edge->from)->rank + 1,
                      edge->label_room / 2);
}

/* `is_last` tells a turn into a node from one into the lanes. */
static void
add_tie (const Layer *layer, guint from, guint to, gboolean is_weak, gboolean is_last)
{
  const int step = (int) get_slot (layer->graph, to)->rank - (int) get_slot (layer->graph, from)->rank;
  const gboolean is_in_order = step > 0 || (step == 0 && is_last);
  const LabTie tie = { is_in_order ? from : to, is_in_order ? to : from, step == 0 && is_last ? -1 : 1, is_weak };

  if (ABS (step) <= 1 && g_hash_table_add (layer->tied, GUINT_TO_POINTER (tie.first << 16 | tie.second)))
    g_array_append_val (layer->graph->layers.ties, tie);
}

static void
lay_edge (const Layer *layer, LabEdge *edge)
{
  const Graph *graph = layer->graph;
  const guint start = edge->label != 0 ? obtain_label (layer, edge) : edge->from;
  const int from = (int) get_slot (graph, start)->rank, to = (int) get_slot (graph, edge->to)->rank;
  const int count = edge->leads_back ? from - to + 1 : to - from - 1;
  const gboolean has_room = graph->layers.slots->len + (guint) count <= graph->layers.node_count + MOST_LANES;

  edge->path = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &edge->from, 1);
  g_array_append_vals (edge->path, &start, start != edge->from);
  for (int step = 0; step < count && has_room; step++)
    {
      const guint lane = obtain_slot (layer, find_bundle (graph, edge),
                                      (guint) (edge->leads_back ? from - step : from + 1 + step), LANE_ROOM);
      const guint before = g_array_index (edge->path, guint, edge->path->len - 1);

      if (step > 0)
        layer->followers[edge->leads_back ? lane : before] = (edge->leads_back ? before : lane) + 1;
      g_array_append_val (edge->path, lane);
    }
  g_array_append_val (edge->path, edge->to);
  for (guint step = 1; step < edge->path->len; step++)
    add_tie (layer, g_array_index (edge->path, guint, step - 1), g_array_index (edge->path, guint, step), edge->is_weak,
             step + 1 == edge->path->len);
}

/* Runs */

/* A tie joins a run if it is the only one in its gap at both its ends. Weak ties do not count beside others, and never
 * join the node that they lead to. */
static void
join_runs (const Layer *layer)
{
  const LabLayers *layers = &layer->graph->layers;
  g_autofree guint *outs = g_new0 (guint, layers->slots->len), *ins = g_new0 (guint, layers->slots->len);

  for (int pass = 0; pass < 2; pass++)
    for (guint index = 0; index < layers->ties->len; index++)
      {
        const LabTie *tie = lab_layers_get_tie (layers, index);
        const guint weight = tie->is_weak ? 1 : layers->ties->len + 1;

        if (lab_layers_is_turn (layers, tie))
          continue;
        if (pass == 0)
          {
            outs[tie->first] += weight;
            ins[tie->second] += weight;
          }
        else if (outs[tie->first] < 2 * weight && ins[tie->second] < 2 * weight
                 && !(tie->is_weak && tie->second < layers->node_count))
          layer->followers[tie->first] = tie->second + 1;
      }
}

static void
number_run (Graph *graph, const guint *followers, const guint *heads, guint slot)
{
  if (get_slot (graph, slot)->run != NONE)
    return;
  for (guint member = heads[slot] + 1; member != 0; member = followers[member - 1])
    get_slot (graph, member - 1)->run = graph->layers.run_count;
  graph->layers.run_count++;
}

/* Depth first, so that a tree has no crossings. */
static void
number_onward (Graph *graph, const guint *followers, const guint *heads, guint node, guint8 *seen)
{
  if (seen[node])
    return;
  seen[node] = TRUE;
  number_run (graph, followers, heads, node);
  for (const LabEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (edge->from == node && !edge->leads_back && !edge->is_weak)
      {
        for (guint step = 1; step < edge->path->len; step++)
          number_run (graph, followers, heads, g_array_index (edge->path, guint, step));
        number_onward (graph, followers, heads, edge->to, seen);
      }
}

/* The ways back begin below all else. */
static void
number_runs (Graph *graph, const guint *followers)
{
  const guint count = graph->layers.slots->len;
  g_autofree guint *heads = g_new (guint, count);
  g_autofree guint8 *is_follower = g_new0 (guint8, count + 1), *seen = g_new0 (guint8, count);

  for (guint slot = 0; slot < count; slot++)
    {
      is_follower[followers[slot]] = TRUE;
      get_slot (graph, slot)->run = NONE;
      graph->layers.rank_count = MAX (graph->layers.rank_count, get_slot (graph, slot)->rank + 1);
    }
  for (guint head = 0; head < count; head++)
    for (guint member = is_follower[head + 1] ? 0 : head + 1; member != 0; member = followers[member - 1])
      heads[member - 1] = head;
  for (guint node = 0; node < graph->layers.node_count; node++)
    number_onward (graph, followers, heads, node, seen);
  for (guint slot = 0; slot < count; slot++)
    number_run (graph, followers, heads, slot);
}

/* The whole */

static Graph
begin_graph (const GArray *slots, const LabEdge *edges, guint edge_count, Depths find)
{
  const Graph graph = { { g_array_copy ((GArray *) slots), slots->len,
                          .ties = g_array_new (FALSE, FALSE, sizeof (LabTie)) },
                        g_memdup2 (edges, edge_count * sizeof *edges),
                        edge_count,
                        g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };

  while (graph.onward->len < slots->len)
    g_ptr_array_add (graph.onward, g_array_new (FALSE, FALSE, sizeof (guint)));
  for (guint index = 0; index < edge_count; index++)
    graph.edges[index].path = NULL;
  open_loops (&graph, find);
  return graph;
}

static void
finish_graph (Graph *graph)
{
  g_autoptr (GHashTable) lanes = g_hash_table_new (NULL, NULL), tied = g_hash_table_new (NULL, NULL);
  g_autofree guint *followers = g_new0 (guint, graph->layers.node_count + graph->edge_count + MOST_LANES);
  const Layer layer = { graph, lanes, tied, followers };

  assign_ranks (graph);
  insert_ranks (graph);
  for (guint index = 0; index < graph->edge_count; index++)
    lay_edge (&layer, &graph->edges[index]);
  join_runs (&layer);
  number_runs (graph, followers);
  graph->cost = LANES_OF_A_CROSSING * lab_layers_order (&graph->layers) + LANES_OF_A_RANK * graph->layers.rank_count
                + graph->layers.slots->len;
}

static void
clear_graph (Graph *graph)
{
  for (guint index = 0; index < graph->edge_count; index++)
    g_clear_pointer (&graph->edges[index].path, g_array_unref);
  lab_layers_clear (&graph->layers);
  g_free (graph->edges);
  g_ptr_array_unref (graph->onward);
}

static gboolean
have_same_loops (const Graph *first, const Graph *second)
{
  for (guint index = 0; index < first->edge_count; index++)
    if (first->edges[index].leads_back != second->edges[index].leads_back)
      return FALSE;
  return TRUE;
}

LabLayers
lab_layers_arrange (const GArray *nodes, LabEdge *edges, guint edge_count)
{
  Graph graphs[] = { begin_graph (nodes, edges, edge_count, find_depths),
                     begin_graph (nodes, edges, edge_count, number_nodes) };
  const gboolean tries_both = edge_count <= MOST_EDGES_TRIED_AGAIN && !have_same_loops (&graphs[0], &graphs[1]);

  finish_graph (&graphs[0]);
  if (tries_both)
    finish_graph (&graphs[1]);

  Graph *best = &graphs[tries_both && WORTH_ANOTHER_ORDER * graphs[1].cost < graphs[0].cost];
  const LabLayers layers = best->layers;
  for (guint index = 0; index < edge_count; index++)
    {
      edges[index] = best->edges[index];
      best->edges[index].path = NULL;
    }
  best->layers = (LabLayers){ NULL };
  clear_graph (&graphs[0]);
  clear_graph (&graphs[1]);
  lab_layers_space (&layers);
  return layers;
}

void
lab_layers_clear (LabLayers *layers)
{
  g_clear_pointer (&layers->slots, g_array_unref);
  g_clear_pointer (&layers->ties, g_array_unref);
}
