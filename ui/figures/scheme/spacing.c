/* Gives each run a height, so that the ties climb as little as they can and no slots overlap.
 *
 * Each tie pulls its two runs together with a constant force, and runs that touch push each other apart. A run with
 * force to spare moves down, with all that it pushes or drags, until another takes the force up. That is the method of
 * shortest paths for the flow of least cost, and the heights are its potentials. */
#include "ui/figures/scheme/layers.h"

#include <math.h>

/* The runs are apart at every step, so a huge graph may be left before its ties are as level as they can be. */
#define MOST_WORK 4000000
/* A smaller step in a wire looks like a fault. */
#define LEAST_PLAY 40.0
#define UNLIMITED (G_MAXINT / 2)

/* The run `to` lies at least `length` below the one that it leads from, while it can pass on more force. Its opposite,
 * which takes force back, is the arc beside it. */
typedef struct
{
  guint to, next; /* the next from the same run, or 0 */
  double length;
  int room;
} Arc;

typedef struct
{
  double y;
  int force; /* downward */
  guint first_arc;
  guint nodes, ties;
  /* For a search. */
  double distance;
  guint came_by;
} Run;

typedef struct
{
  const LabLayers *layers;
  Run *runs;
  GArray *arcs;
  GArray *reached; /* of guint: the runs that a search has come to */
  guint work;
} Spacer;

static Arc *
get_arc (const Spacer *spacer, guint arc)
{
  return &g_array_index (spacer->arcs, Arc, arc);
}

static guint
find_run (const Spacer *spacer, guint slot)
{
  return lab_layers_get_slot (spacer->layers, slot)->run;
}

static void
add_arcs (const Spacer *spacer, guint from, guint to, double length, int room, int room_back)
{
  const Arc arcs[] = { { to, spacer->runs[from].first_arc, length, room },
                       { from, spacer->runs[to].first_arc, -length, room_back } };

  spacer->runs[from].first_arc = spacer->arcs->len;
  spacer->runs[to].first_arc = spacer->arcs->len + 1;
  g_array_append_vals (spacer->arcs, arcs, 2);
}

static void
pass_force (const Spacer *spacer, guint arc, int force)
{
  get_arc (spacer, arc)->room -= force;
  get_arc (spacer, arc ^ 1)->room += force;
  spacer->runs[get_arc (spacer, arc)->to].force += force;
  spacer->runs[get_arc (spacer, arc ^ 1)->to].force -= force;
}

static double
measure_slack (const Spacer *spacer, guint arc)
{
  return spacer->runs[get_arc (spacer, arc)->to].y - spacer->runs[get_arc (spacer, arc ^ 1)->to].y
         - get_arc (spacer, arc)->length;
}

static int
compare_runs (gconstpointer first, gconstpointer second)
{
  return (int) (*(const LabSlot *const *) first)->run - (int) (*(const LabSlot *const *) second)->run;
}

/* Each run begins as high as it can. Lengths are whole, so that the sums are exact. */
static void
stack_runs (const Spacer *spacer)
{
  const LabLayers *layers = spacer->layers;
  g_autoptr (GPtrArray) slots = g_ptr_array_new ();
  g_autofree const LabSlot **lowest = g_new0 (const LabSlot *, layers->rank_count);

  for (guint slot = 0; slot < layers->slots->len; slot++)
    {
      g_ptr_array_add (slots, lab_layers_get_slot (layers, slot));
      spacer->runs[find_run (spacer, slot)].nodes += slot < layers->node_count;
    }
  g_ptr_array_sort (slots, compare_runs);
  for (guint index = 0; index < slots->len; index++)
    {
      const LabSlot *slot = slots->pdata[index], *upper = lowest[slot->rank];

      lowest[slot->rank] = slot;
      if (upper == NULL)
        continue;
      add_arcs (spacer, upper->run, slot->run, ceil (upper->below + slot->above), UNLIMITED, 0);
      spacer->runs[slot->run].y =
          fmax (spacer->runs[slot->run].y, spacer->runs[upper->run].y + ceil (upper->below + slot->above));
    }
}

/* The main line is kept straight rather than the way to a dead end, and either rather than a bypass. */
static int
weigh_tie (const Spacer *spacer, const LabTie *tie)
{
  const Run *left = &spacer->runs[find_run (spacer, tie->first)],
            *right = &spacer->runs[find_run (spacer, tie->second)];

  if (tie->is_weak || lab_layers_is_turn (spacer->layers, tie))
    return 1;
  if (left->nodes == 0 || right->nodes == 0)
    return 3;
  return (left->nodes == 1 && left->ties == 1) || (right->nodes == 1 && right->ties == 1) ? 6 : 8;
}

static void
add_ties (const Spacer *spacer)
{
  const LabLayers *layers = spacer->layers;

  for (int pass = 0; pass < 2; pass++)
    for (guint index = 0; index < layers->ties->len; index++)
      {
        const LabTie *tie = lab_layers_get_tie (layers, index);
        const guint first = find_run (spacer, tie->first), second = find_run (spacer, tie->second);
        const int weight = weigh_tie (spacer, tie);

        if (first != second && pass == 0)
          {
            spacer->runs[first].ties += !tie->is_weak;
            spacer->runs[second].ties += !tie->is_weak;
          }
        else if (first != second)
          {
            add_arcs (spacer, first, second, 0, weight, weight);
            if (spacer->runs[first].y != spacer->runs[second].y)
              pass_force (spacer, spacer->arcs->len - 2 + (spacer->runs[first].y < spacer->runs[second].y), weight);
          }
      }
}

static guint *
get_reached (const Spacer *spacer, guint index)
{
  return &g_array_index (spacer->reached, guint, index);
}

static void
reach (const Spacer *spacer, guint run, double distance, guint arc)
{
  if (distance >= spacer->runs[run].distance)
    return;
  if (isinf (spacer->runs[run].distance))
    g_array_append_val (spacer->reached, run);
  spacer->runs[run].distance = distance;
  spacer->runs[run].came_by = arc;
}

/* By Dijkstra's method, the nearest run that is pulled upward. There is one, since the forces add up to nothing. */
static guint
find_taker (Spacer *spacer, guint start)
{
  reach (spacer, start, 0, 0);
  for (guint next = 0;; next++)
    {
      guint nearest = next;

      for (guint index = next; index < spacer->reached->len; index++, spacer->work++)
        if (spacer->runs[*get_reached (spacer, index)].distance < spacer->runs[*get_reached (spacer, nearest)].distance)
          nearest = index;

      const guint run = *get_reached (spacer, nearest);
      *get_reached (spacer, nearest) = *get_reached (spacer, next);
      *get_reached (spacer, next) = run;
      if (spacer->runs[run].force < 0)
        return run;
      for (guint arc = spacer->runs[run].first_arc; arc != 0; arc = get_arc (spacer, arc)->next, spacer->work++)
        if (get_arc (spacer, arc)->room > 0)
          reach (spacer, get_arc (spacer, arc)->to, spacer->runs[run].distance + measure_slack (spacer, arc), arc);
    }
}

static void
lower_run (Spacer *spacer, guint start)
{
  Run *runs = spacer->runs;
  const guint taker = find_taker (spacer, start);
  const double distance = runs[taker].distance;
  int force = MIN (runs[start].force, -runs[taker].force);

  for (guint run = taker; run != start; run = get_arc (spacer, runs[run].came_by ^ 1)->to)
    force = MIN (force, get_arc (spacer, runs[run].came_by)->room);
  for (guint run = taker; run != start; run = get_arc (spacer, runs[run].came_by ^ 1)->to)
    pass_force (spacer, runs[run].came_by, force);
  for (guint index = 0; index < spacer->reached->len; index++)
    {
      Run *run = &runs[*get_reached (spacer, index)];

      run->y += fmax (distance - run->distance, 0);
      run->distance = INFINITY;
    }
  g_array_set_size (spacer->reached, 0);
}

/* How far the run can go that way, 1 being down, at no cost and without pushing another. */
static double
measure_play (const Spacer *spacer, guint run, int way)
{
  double play = INFINITY;
  int pull = 0;

  for (guint arc = spacer->runs[run].first_arc; arc != 0; arc = get_arc (spacer, arc)->next)
    {
      const int strength = get_arc (spacer, arc)->room + get_arc (spacer, arc ^ 1)->room;
      const double ahead = way * measure_slack (spacer, arc);

      if (strength == UNLIMITED && way * get_arc (spacer, arc)->length > 0)
        play = fmin (play, ahead);
      else if (strength != UNLIMITED)
        {
          pull += ahead > 0 ? strength : -strength;
          play = ahead > 0 ? fmin (play, ahead) : play;
        }
    }
  return pull >= 0 && isfinite (play) ? play : 0;
}

/* A stage between two like branches may lie anywhere between them, and looks best in the middle. */
static void
centre_runs (const Spacer *spacer)
{
  for (guint run = 0; run < spacer->layers->run_count; run++)
    {
      const double down = measure_play (spacer, run, 1), up = measure_play (spacer, run, -1);

      if (spacer->runs[run].nodes > 0 && spacer->runs[run].ties > 1 && down + up >= LEAST_PLAY)
        spacer->runs[run].y += (down - up) / 2;
    }
}

void
lab_layers_space (const LabLayers *layers)
{
  g_autofree Run *runs = g_new (Run, layers->run_count);
  g_autoptr (GArray) arcs = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Arc)), 2);
  g_autoptr (GArray) reached = g_array_new (FALSE, FALSE, sizeof (guint));
  Spacer spacer = { layers, runs, arcs, reached };

  for (guint run = 0; run < layers->run_count; run++)
    runs[run] = (Run){ .distance = INFINITY };
  stack_runs (&spacer);
  add_ties (&spacer);
  for (guint run = 0; run < layers->run_count; run++)
    while (runs[run].force > 0 && spacer.work < MOST_WORK)
      lower_run (&spacer, run);
  centre_runs (&spacer);
  for (guint slot = 0; slot < layers->slots->len; slot++)
    lab_layers_get_slot (layers, slot)->y = runs[find_run (&spacer, slot)].y;
}
