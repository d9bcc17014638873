/* Private: places the nodes of a graph in ranks from left to right, by Sugiyama's method. An edge has a lane in each
 * rank that it passes, so it never runs through a node, and edges to the same node share their lanes. A label has a
 * slot of its own, so nothing runs through it either.
 *
 * A *run* is a row of slots that one line joins, such as a queue and its server, or the lanes to one node. It is always
 * level, and wholly above or below any other run. */
#pragma once

#include <glib.h>

typedef struct
{
  guint rank;
  double y;
  double above, below; /* the room that it needs */
  guint run;           /* counted from the top */
} LabSlot;

typedef struct
{
  guint from, to;    /* nodes */
  gboolean is_weak;  /* it matters less that it is straight */
  guint label;       /* 0 for none. Weak edges from one node may share one, and then share their lanes */
  double label_room; /* its height */
  /* Filled in. The slots from `from` to `to`, both included; the second is the label's. One that leads back turns into
   * a lane of the same rank at each end. */
  gboolean leads_back;
  GArray *path;
} LabEdge;

/* A step of one or more edges. */
typedef struct
{
  guint first, second; /* slots; the first is on the left or, in a turn, is the lane */
  int side;            /* of the first's rank, on which it lies: -1 or 1 */
  gboolean is_weak;
} LabTie;

typedef struct
{
  GArray *slots; /* of LabSlot: the nodes, and then the lanes and labels */
  guint node_count, rank_count, run_count;
  GArray *ties; /* of LabTie */
} LabLayers;

/* `nodes` are of LabSlot, with their room. Other things being equal, the first are on top. */
LabLayers lab_layers_arrange (const GArray *nodes, LabEdge *edges, guint edge_count);
void lab_layers_clear (LabLayers *layers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabLayers, lab_layers_clear)

/* order.c. Renumbers the runs for few crossings, and returns how many are left. One of a weak edge counts for less. */
double lab_layers_order (const LabLayers *layers);
/* spacing.c. Gives the slots their heights. It may be called again when their room has changed. */
void lab_layers_space (const LabLayers *layers);

static inline LabSlot *
lab_layers_get_slot (const LabLayers *layers, guint slot)
{
  return &g_array_index (layers->slots, LabSlot, slot);
}

static inline const LabTie *
lab_layers_get_tie (const LabLayers *layers, guint tie)
{
  return &g_array_index (layers->ties, LabTie, tie);
}

static inline gboolean
lab_layers_is_turn (const LabLayers *layers, const LabTie *tie)
{
  return lab_layers_get_slot (layers, tie->first)->rank == lab_layers_get_slot (layers, tie->second)->rank;
}
