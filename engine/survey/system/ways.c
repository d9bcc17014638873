/* Finds the ways between places, where a line can form, and what a transaction holds at each block. */
#include "engine/survey/system/grouping.h"

#include "engine/survey/variate.h"

#include <math.h>

/* These bound the work at one block, so that the whole grows with the deck. */
#define LONGEST_WALK 48
#define MOST_HELD 16
#define MOST_SIDE_WAYS 32

/* Rooms and lines */

typedef struct
{
  const GpssUse *storage;
  guint taker;
  int budget;
  gboolean has_left, can_wait;
} Stay;

/* A user chain may hold those of several rooms, who part again after it, so the ways beyond it may go astray. */
static gboolean
leaves_at_once (const GpssSurvey *survey, guint node, Stay *stay)
{
  gboolean do_all = gpss_survey_count_ways (survey, node) > 0;

  if (gpss_survey_does (survey, node, GPSS_FREES_SERVER) && survey->subjects[node] == stay->storage)
    return stay->has_left = TRUE;
  if (--stay->budget < 0 || gpss_survey_does (survey, node, GPSS_DELAYS))
    return FALSE;
  if (node != stay->taker && gpss_survey_does (survey, node, GPSS_REFUSES | GPSS_LINKS))
    stay->can_wait = TRUE;
  for (const GpssEdge *edge = gpss_survey_edges (survey, GPSS_FORWARD, node); edge->node != 0 && do_all; edge++)
    do_all = edge->exit.kind == GPSS_EXIT_COPIES || leaves_at_once (survey, edge->node, stay);
  return do_all || node > survey->count;
}

gboolean
gpss_survey_is_waiting_room (const GpssSurvey *survey, guint block)
{
  Stay stay = { gpss_survey_takes_server (survey, block) ? survey->subjects[block] : NULL, block, LONGEST_WALK };

  return stay.storage != NULL && stay.storage->kind == GPSS_ENTITY_STORAGE && leaves_at_once (survey, block, &stay)
         && stay.has_left && stay.can_wait;
}

gboolean
gpss_survey_is_idle_source (const GpssSurvey *survey, guint block)
{
  if (!gpss_survey_does (survey, block, GPSS_CREATES))
    return FALSE;
  for (; block <= survey->count && !gpss_survey_does (survey, block, GPSS_DESTROYS); block++)
    {
      guint count;
      const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);

      if (gpss_survey_does (survey, block, GPSS_TAKES | GPSS_DELAYS) || count != 1 || exits->kind != GPSS_EXIT_NEXT)
        return FALSE;
    }
  return TRUE;
}

static gboolean
can_refuse (const GpssSurvey *survey, guint block)
{
  guint count;

  if (!gpss_survey_does (survey, block, GPSS_REFUSES))
    return FALSE;

  const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);
  for (guint index = 0; index < count; index++)
    if (exits[index].kind == GPSS_EXIT_OTHERWISE)
      return FALSE;
  return TRUE;
}

/* TRANSFER BOTH or ALL, if each of its exits can refuse. */
static gboolean
can_find_all_closed (const GpssSurvey *survey, guint block)
{
  const GpssEdge *edges = gpss_survey_edges (survey, GPSS_FORWARD, block);

  for (const GpssEdge *edge = edges; edge->node != 0; edge++)
    if (edge->exit.kind != GPSS_EXIT_IF_ADMITTED || !can_refuse (survey, edge->node))
      return FALSE;
  return edges->node != 0;
}

/* TEST G R$Hall,0 or TEST GE R$Hall,1, before the ENTER of one unit. */
static gboolean
tests_free_unit (const GpssSurvey *survey, guint block, guint taker)
{
  const GpssStatement *test = gpss_survey_block (survey, block);

  return gpss_is_attribute (test->fields[GPSS_A].expression, GPSS_SNA_R) && survey->subjects[taker] != NULL
         && gpss_survey_find_read (survey, test->fields[GPSS_A].expression) == survey->subjects[taker]
         && gpss_survey_constant (survey, taker, GPSS_B, 1) == 1
         && (test->condition == GPSS_CONDITION_G || test->condition == GPSS_CONDITION_GE)
         && gpss_survey_constant (survey, block, GPSS_B, NAN) >= (test->condition == GPSS_CONDITION_GE);
}

/* Whether those who come by `edge`, which leads backward, have just found room in what `taker` takes. */
static gboolean
finds_room (const GpssGrouping *grouping, const GpssEdge *edge, guint taker)
{
  const GpssSurvey *survey = grouping->survey;
  const GpssCondition condition = gpss_survey_block (survey, edge->node)->condition;

  if (edge->exit.kind == GPSS_EXIT_NEXT && tests_free_unit (survey, edge->node, taker))
    return TRUE;
  if (survey->subjects[edge->node] != survey->subjects[taker] || survey->subjects[taker] == NULL)
    return grouping->is_room[taker] && survey->subjects[edge->node] == NULL;
  return edge->exit.kind == GPSS_EXIT_NEXT ? condition == GPSS_CONDITION_NU || condition == GPSS_CONDITION_SNF
                                           : condition == GPSS_CONDITION_U || condition == GPSS_CONDITION_SF;
}

static gboolean
is_admitted (const GpssGrouping *grouping, const GpssEdge *edge, guint block)
{
  const GpssSurvey *survey = grouping->survey;

  if (edge->exit.kind == GPSS_EXIT_IF_ADMITTED)
    return TRUE;
  for (guint walked = 0; walked < LONGEST_WALK && gpss_survey_does (survey, edge->node, GPSS_PASSES)
                         && gpss_survey_neighbour (survey, GPSS_BACKWARD, edge->node) != 0;
       walked++)
    edge = gpss_survey_edges (survey, GPSS_BACKWARD, edge->node);
  return gpss_survey_takes_server (survey, block) && gpss_survey_does (survey, edge->node, GPSS_TESTS)
         && finds_room (grouping, edge, block);
}

/* Also if nobody can come to it at all. */
static gboolean
is_guarded (const GpssGrouping *grouping, guint block)
{
  const GpssEdge *edges = gpss_survey_edges (grouping->survey, GPSS_BACKWARD, block);

  for (const GpssEdge *edge = edges; edge->node != 0; edge++)
    if (!is_admitted (grouping, edge, block))
      return FALSE;
  return edges->node != 0 || !grouping->survey->reachable[block];
}

static void
find_lines (GpssGrouping *grouping, const GpssCensus *census)
{
  const GpssSurvey *survey = grouping->survey;

  for (guint block = 1; block <= survey->count; block++)
    {
      grouping->is_room[block] = gpss_survey_is_waiting_room (survey, block) != FALSE;
      grouping->waits[block] = (can_refuse (survey, block) && !is_guarded (grouping, block))
                               || can_find_all_closed (survey, block)
                               || (census != NULL && census->heads[gpss_place_door (block)].refused > 0);
    }
}

/* What is held */

static GpssHeld
get_held (const GpssGrouping *grouping, guint index)
{
  return g_array_index (grouping->held, GpssHeld, index);
}

static guint
hold (GpssGrouping *grouping, guint outer, guint taker)
{
  const guint depth = get_held (grouping, outer).depth;

  g_array_append_vals (grouping->held, &(GpssHeld){ taker, depth < MOST_HELD ? outer : 0, depth % MOST_HELD + 1 }, 1);
  return grouping->held->len - 1;
}

static gboolean
may_be_same (const GpssUse *first, const GpssUse *second)
{
  return first != NULL && second != NULL
         && (first == second || (first->kind == second->kind && (first->computed || second->computed)));
}

/* The index of the hold that may be of that entity, or 0. One that is written the same way comes first. */
static guint
find_hold (const GpssGrouping *grouping, guint index, const GpssUse *use)
{
  guint likely = 0;

  for (; index != 0; index = get_held (grouping, index).outer)
    {
      const GpssUse *taken = grouping->survey->subjects[get_held (grouping, index).taker];

      if (taken == use)
        return index;
      if (likely == 0 && may_be_same (taken, use))
        likely = index;
    }
  return likely;
}

static guint
let_go (GpssGrouping *grouping, guint index, guint freed)
{
  const GpssHeld held = get_held (grouping, index);

  return index == freed ? held.outer : hold (grouping, let_go (grouping, held.outer, freed), held.taker);
}

static guint
hold_after (GpssGrouping *grouping, guint node)
{
  const GpssSurvey *survey = grouping->survey;
  const guint before = grouping->held_at[node];
  const guint freed =
      gpss_survey_does (survey, node, GPSS_FREES_SERVER) ? find_hold (grouping, before, survey->subjects[node]) : 0;

  if (gpss_survey_takes_server (survey, node) && !grouping->is_room[node])
    return hold (grouping, before, node);
  return freed != 0 ? let_go (grouping, before, freed) : before;
}

/* Some come to `node` with another server than the first did, and that goes on until they take or free one. */
static void
doubt_held (GpssGrouping *grouping, guint node)
{
  for (guint walked = 0; walked < LONGEST_WALK && node != 0 && !grouping->is_mixed[node]; walked++)
    {
      grouping->is_mixed[node] = TRUE;
      if (gpss_survey_does (grouping->survey, node, GPSS_TAKES_SERVER | GPSS_FREES_SERVER))
        return;
      node = gpss_survey_neighbour (grouping->survey, GPSS_FORWARD, node);
    }
}

static const GpssUse *
get_last_held (const GpssGrouping *grouping, guint index)
{
  return grouping->survey->subjects[get_held (grouping, index).taker];
}

static void
spread_held (GpssGrouping *grouping, guint start, guint8 *seen, GArray *pending)
{
  g_array_set_size (pending, 0);
  g_array_append_val (pending, start);
  seen[start] = TRUE;
  for (guint next = 0; next < pending->len; next++)
    {
      const guint node = g_array_index (pending, guint, next), held = hold_after (grouping, node);

      for (const GpssEdge *edge = gpss_survey_edges (grouping->survey, GPSS_FORWARD, node); edge->node != 0; edge++)
        if (!seen[edge->node])
          {
            seen[edge->node] = TRUE;
            grouping->held_at[edge->node] = edge->exit.kind != GPSS_EXIT_COPIES ? held : 0;
            g_array_append_val (pending, edge->node);
          }
        else if (held != 0 && get_last_held (grouping, held) != get_last_held (grouping, grouping->held_at[edge->node]))
          doubt_held (grouping, edge->node);
    }
}

/* From the sources first, and then from whatever they do not lead to. */
static void
find_held (GpssGrouping *grouping)
{
  g_autofree guint8 *seen = gpss_survey_new_marks (grouping->survey);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint block = 1; block <= grouping->survey->count; block++)
    if (gpss_survey_does (grouping->survey, block, GPSS_CREATES))
      spread_held (grouping, block, seen, pending);
  for (guint block = 1; block <= grouping->survey->count; block++)
    if (!seen[block])
      spread_held (grouping, block, seen, pending);
}

guint
gpss_grouping_find_taker (const GpssGrouping *grouping, guint block)
{
  return get_held (grouping, grouping->held_at[block]).taker;
}

/* Ways */

static void
add_way (GpssGrouping *grouping, GpssPlaceWay way)
{
  g_array_append_val (grouping->ways, way);
}

static void
add_own_ways (GpssGrouping *grouping, guint block)
{
  const GpssSurvey *survey = grouping->survey;
  const gboolean is_branch = gpss_survey_count_ways (survey, block) > 1;

  for (const GpssEdge *edge = gpss_survey_edges (survey, GPSS_FORWARD, block); edge->node != 0; edge++)
    if (edge->node <= survey->count)
      add_way (grouping, (GpssPlaceWay){ gpss_place_inside (block), gpss_place_door (edge->node),
                                         edge->exit.kind == GPSS_EXIT_COPIES ? GPSS_ROUTE_COPIES : GPSS_ROUTE_PLAIN,
                                         block, edge->exit, is_branch });
    else
      for (guint index = 0; index < MIN (gpss_survey_count_ways (survey, edge->node), MOST_SIDE_WAYS); index++)
        {
          const GpssEdge *onward = gpss_survey_edges (survey, GPSS_FORWARD, edge->node) + index;

          add_way (grouping, (GpssPlaceWay){ gpss_place_inside (block), gpss_place_door (onward->node),
                                             GPSS_ROUTE_PLAIN, block, onward->exit, TRUE });
        }
}

/* The exits by which blocks send away the owners of facilities, as ways that have no start yet. */
static GArray *
list_evictions (const GpssSurvey *survey)
{
  GArray *evictions = g_array_new (FALSE, FALSE, sizeof (GpssPlaceWay));

  for (guint block = 1; block <= survey->count && evictions->len < MOST_SIDE_WAYS; block++)
    {
      guint count;
      const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);

      for (const GpssExit *exit = exits; exit < exits + count; exit++)
        if (gpss_survey_does (survey, block, GPSS_INTERRUPTS) && exit->kind == GPSS_EXIT_OTHERS
            && exit->operand == GPSS_C && exit->target >= 1 && exit->target <= survey->count)
          g_array_append_vals (
              evictions, &(GpssPlaceWay){ 0, gpss_place_door (exit->target), GPSS_ROUTE_PREEMPTED, block, *exit }, 1);
    }
  return evictions;
}

/* A block is not taken to preempt those who came by it, unless it goes by priority. */
static void
add_evictions (GpssGrouping *grouping, guint block, const GArray *evictions)
{
  const GpssSurvey *survey = grouping->survey;

  for (guint index = 0; index < evictions->len; index++)
    {
      GpssPlaceWay way = g_array_index (evictions, GpssPlaceWay, index);
      const guint held = find_hold (grouping, grouping->held_at[block], survey->subjects[way.block]);

      way.from = gpss_place_inside (block);
      if (held != 0
          && (get_held (grouping, held).taker != way.block
              || (gpss_survey_block (survey, way.block)->fields[GPSS_B].text[0] != '\0'
                  && survey->subjects[way.block]->blocks->len <= 2)))
        add_way (grouping, way);
    }
}

static void
find_ways (GpssGrouping *grouping)
{
  const GpssSurvey *survey = grouping->survey;
  g_autoptr (GArray) evictions = list_evictions (survey);

  for (guint block = 1; block <= survey->count; block++)
    {
      if (!gpss_survey_does (survey, block, GPSS_CREATES))
        add_way (grouping, (GpssPlaceWay){ gpss_place_door (block), gpss_place_inside (block), .exit.share = NAN });
      grouping->first_ways[gpss_place_inside (block)] = grouping->ways->len;
      add_own_ways (grouping, block);
      if (gpss_survey_takes_time (survey, block)
          && gpss_sketch_find_part (grouping->sketch, block)->kind != GPSS_PART_BREAKDOWN)
        add_evictions (grouping, block, evictions);
      grouping->first_ways[gpss_place_door (block + 1)] = grouping->ways->len;
    }
}

GpssGrouping
gpss_grouping_new (const GpssSurvey *survey, const GpssCensus *census)
{
  const guint32 end = gpss_place_door (survey->count + 1);
  GpssGrouping grouping = { survey,
                            gpss_place_door (1),
                            end,
                            g_array_new (FALSE, FALSE, sizeof (GpssPlaceWay)),
                            g_new0 (guint, end + 1),
                            gpss_survey_new_marks (survey),
                            gpss_survey_new_marks (survey),
                            g_new0 (guint, survey->node_count),
                            gpss_survey_new_marks (survey),
                            g_array_set_size (g_array_new (FALSE, TRUE, sizeof (GpssHeld)), 1),
                            g_new (GpssGroup, end),
                            gpss_sketch_read (survey->flow),
                            gpss_survey_list_dependants (survey) };

  for (guint32 place = 0; place < end; place++)
    grouping.groups[place] = (GpssGroup){ place, GPSS_STAGE_PLAIN, gpss_place_get_block (place), 1 };
  find_lines (&grouping, census);
  find_held (&grouping);
  find_ways (&grouping);
  return grouping;
}

void
gpss_grouping_clear (GpssGrouping *grouping)
{
  g_array_unref (grouping->ways);
  g_free (grouping->first_ways);
  g_free (grouping->is_room);
  g_free (grouping->waits);
  g_free (grouping->held_at);
  g_free (grouping->is_mixed);
  g_array_unref (grouping->held);
  g_free (grouping->groups);
  gpss_sketch_free (grouping->sketch);
  g_ptr_array_unref (grouping->dependants);
}
