/* Makes stages of the groups of places, and routes of the ways between them. */
#include "engine/survey/system/grouping.h"
#include "engine/survey/variate.h"

/* The blocks looked at for the DEPART that names a line, and for the shares of one stage's routes. */
#define LONGEST_WALK 16
#define MOST_STEPS_IN_A_STAGE 400

const char *
gpss_stage_kind_name (GpssStageKind kind)
{
  static const char *const names[GPSS_STAGE_KIND_COUNT] = { "source",    "queue",   "server", "delay",
                                                            "choice",    "split",   "join",   "exit",
                                                            "breakdown", "control", "timer",  "other" };

  return names[kind];
}

GpssStageKind
gpss_part_get_stage_kind (GpssPartKind kind)
{
  static const GpssStageKind kinds[] = {
    [GPSS_PART_SOURCE] = GPSS_STAGE_SOURCE,     [GPSS_PART_QUEUE] = GPSS_STAGE_LINE,
    [GPSS_PART_SERVER] = GPSS_STAGE_SERVER,     [GPSS_PART_GROUP] = GPSS_STAGE_SERVER,
    [GPSS_PART_DELAY] = GPSS_STAGE_DELAY,       [GPSS_PART_CHANCE] = GPSS_STAGE_CHOICE,
    [GPSS_PART_FIRST_FREE] = GPSS_STAGE_CHOICE, [GPSS_PART_SHORTEST] = GPSS_STAGE_CHOICE,
    [GPSS_PART_CONDITION] = GPSS_STAGE_CHOICE,  [GPSS_PART_SPLIT] = GPSS_STAGE_SPLIT,
    [GPSS_PART_JOIN] = GPSS_STAGE_JOIN,         [GPSS_PART_BREAKDOWN] = GPSS_STAGE_BREAKDOWN,
    [GPSS_PART_EXIT] = GPSS_STAGE_EXIT,         [GPSS_PART_TIMER] = GPSS_STAGE_TIMER,
  };

  return kind < G_N_ELEMENTS (kinds) ? kinds[kind] : GPSS_STAGE_OTHER;
}

/* Stages */

static GpssStage *
edit_stage (const GpssSystem *system, guint index)
{
  return &g_array_index (system->stages, GpssStage, index);
}

static void
add_stages (GpssSystem *system, const GpssGrouping *grouping)
{
  g_autofree guint *numbers = g_new0 (guint, grouping->end_place);

  for (guint32 place = grouping->first_place; place < grouping->end_place; place++)
    {
      const guint32 root = gpss_grouping_find (grouping, place);
      const GpssGroup *group = &grouping->groups[root];

      if (numbers[root] == 0)
        numbers[root] =
            g_array_append_vals (
                system->stages, &(GpssStage){ group->kind, group->block, place, .capacity = NAN, group->folded, -1 }, 1)
                ->len;
      system->stage_at[place] = numbers[root] - 1;
      edit_stage (system, numbers[root] - 1)->block_count += place == gpss_place_inside (gpss_place_get_block (place));
    }
  /* For those that run off the end. */
  system->stage_at[grouping->end_place] = system->stage_at[grouping->end_place - 1];
}

static void
list_blocks (GpssSystem *system, const GpssSurvey *survey)
{
  for (guint index = 0; index < system->stages->len; index++)
    {
      GpssStage *stage = edit_stage (system, index);

      stage->blocks = g_new (guint, stage->block_count);
      stage->block_count = 0;
    }
  for (guint block = 1; block <= survey->count; block++)
    {
      GpssStage *stage = edit_stage (system, gpss_system_find_stage (system, block));

      if (stage->block_count == 0)
        stage->place = gpss_place_inside (block);
      stage->blocks[stage->block_count++] = block;
    }
}

static guint
find_block (const GpssStage *stage, const GpssSurvey *survey, GpssEffects effects)
{
  for (guint index = 0; index < stage->block_count; index++)
    if (gpss_survey_does (survey, stage->blocks[index], effects))
      return stage->blocks[index];
  return 0;
}

/* The DEPART that comes as soon as the wait at that block is over, or 0. */
static guint
find_departure (const GpssGrouping *grouping, guint block)
{
  const GpssSurvey *survey = grouping->survey;

  for (guint walked = 0; walked < LONGEST_WALK && block != 0; walked++)
    {
      if (gpss_survey_does (survey, block, GPSS_LEAVES_QUEUE))
        return block;
      if (gpss_survey_does (survey, block, GPSS_DELAYS | GPSS_JOINS_LINE) || (walked > 0 && grouping->waits[block]))
        return 0;
      block = gpss_survey_neighbour (survey, GPSS_FORWARD, block);
    }
  return 0;
}

/* Of the queues that a line joins, the one that is left next, or else the last. A line that joins none may still end
 * one that was joined before a choice. */
static guint
find_queue (const GpssStage *stage, const GpssGrouping *grouping)
{
  const GpssSurvey *survey = grouping->survey;
  const guint departure = find_departure (grouping, stage->block);
  guint joined = 0;

  for (const guint *block = stage->blocks; block < stage->blocks + stage->block_count; block++)
    if (gpss_survey_does (survey, *block, GPSS_JOINS_QUEUE)
        && (joined == 0 || survey->subjects[joined] != survey->subjects[departure]))
      joined = *block;
  return joined != 0 ? joined : departure;
}

/* A spare may be put out of work before any time has passed. */
static guint
find_interruption (const GpssStage *stage, const GpssSurvey *survey)
{
  const guint delay = find_block (stage, survey, GPSS_DELAYS);

  for (guint index = 0; index < stage->block_count; index++)
    if (stage->blocks[index] > delay && gpss_survey_does (survey, stage->blocks[index], GPSS_INTERRUPTS))
      return stage->blocks[index];
  return find_block (stage, survey, GPSS_INTERRUPTS | GPSS_TAKES_SERVER);
}

static guint
find_entity_block (const GpssStage *stage, const GpssGrouping *grouping)
{
  const GpssSurvey *survey = grouping->survey;
  guint block = 0;

  if (stage->kind == GPSS_STAGE_SERVER)
    return stage->block;
  if (stage->kind == GPSS_STAGE_BREAKDOWN)
    return find_interruption (stage, survey);
  if (stage->kind != GPSS_STAGE_LINE)
    return 0;
  block = find_queue (stage, grouping);
  return block != 0 ? block : find_block (stage, survey, GPSS_LINKS | GPSS_TAKES_SERVER);
}

static double
find_capacity (const GpssSurvey *survey, guint taker)
{
  const GpssUse *use = survey->subjects[taker];

  return use == NULL ? NAN : use->kind == GPSS_ENTITY_STORAGE ? gpss_survey_capacity (survey, use) : 1;
}

static void
find_room (GpssStage *line, const GpssSurvey *survey)
{
  const guint test = find_block (line, survey, GPSS_JOINS_QUEUE) - 1;

  line->room_block = find_block (line, survey, GPSS_TAKES_SERVER);
  if (line->room_block != 0)
    line->capacity = find_capacity (survey, line->room_block);
  else if (line->block_count > 0 && test == find_block (line, survey, GPSS_TESTS)
           && gpss_survey_count_ways (survey, test) == 2)
    {
      line->room_block = test;
      line->capacity = gpss_survey_constant (survey, test, GPSS_B, NAN)
                       + (gpss_survey_block (survey, test)->condition == GPSS_CONDITION_LE);
    }
}

static GpssPartKind
find_rule (const GpssStage *stage, const GpssGrouping *grouping)
{
  const GpssPart *part = gpss_sketch_find_part (grouping->sketch, stage->block);

  for (const guint *block = stage->blocks; block < stage->blocks + stage->block_count; block++)
    if (gpss_survey_count_ways (grouping->survey, *block) > 1 && (*block < part->first || *block > part->last))
      return GPSS_PART_PLAIN;
  return stage->kind == GPSS_STAGE_CHOICE ? part->kind : GPSS_PART_PLAIN;
}

static void
describe_stage (const GpssSystem *system, const GpssGrouping *grouping, guint index)
{
  const GpssSurvey *survey = grouping->survey;
  GpssStage *stage = edit_stage (system, index);
  const guint named = find_entity_block (stage, grouping), taker = gpss_grouping_find_taker (grouping, stage->block);

  if (named != 0 && survey->subjects[named] != NULL)
    {
      stage->entity = survey->subjects[named]->kind;
      stage->entity_block = named;
      stage->name = gpss_survey_dup_entity_name (survey, named);
      stage->computed = stage->name == NULL;
      if (stage->computed)
        stage->name = g_strdup (gpss_survey_block (survey, named)->fields[GPSS_A].text);
    }
  for (guint place = 0; stage->label == NULL && place < stage->block_count; place++)
    stage->label = gpss_survey_block (survey, stage->blocks[place])->label;
  stage->rule = find_rule (stage, grouping);
  stage->is_open =
      stage->kind == GPSS_STAGE_EXIT && gpss_statement_is_open_end (gpss_survey_block (survey, stage->block));
  if (stage->kind == GPSS_STAGE_LINE)
    find_room (stage, survey);
  if (stage->kind == GPSS_STAGE_SERVER)
    stage->capacity = find_capacity (survey, stage->block);
  stage->capacity *= stage->folded;
  if (taker != 0 && !grouping->is_mixed[stage->block] && gpss_system_find_stage (system, taker) != index)
    stage->holder = (int) gpss_system_find_stage (system, taker);
}

static void
describe_stages (const GpssSystem *system, const GpssGrouping *grouping)
{
  const GpssSurvey *survey = grouping->survey;
  g_autofree guint *users = g_new0 (guint, survey->uses->len + 1);
  guint section_count;
  const GpssSegment *sections = gpss_flow_get_sections (survey->flow, &section_count);

  for (guint index = 0; index < system->stages->len; index++)
    {
      const GpssStage *stage = edit_stage (system, index);

      describe_stage (system, grouping, index);
      if (stage->name != NULL && stage->kind != GPSS_STAGE_BREAKDOWN)
        users[survey->subjects[stage->entity_block]->index]++;
    }
  for (guint index = 0; index < system->stages->len; index++)
    {
      GpssStage *stage = edit_stage (system, index);

      stage->is_shared = stage->name != NULL && users[survey->subjects[stage->entity_block]->index] > 1;
    }
  for (const GpssSegment *section = sections; section < sections + section_count; section++)
    {
      GpssStage *stage = edit_stage (system, gpss_system_find_stage (system, section->first));

      if (stage->blocks[0] == section->first)
        stage->caption = section->caption;
    }
}

/* A line without a name goes by that of what it waits for. */
static char *
dup_key_stem (const GpssStage *stage, const GpssSurvey *survey)
{
  g_autofree char *awaited = stage->kind == GPSS_STAGE_LINE ? gpss_survey_dup_entity_name (survey, stage->block) : NULL;
  const gboolean has_own_label =
      stage->kind == GPSS_STAGE_BREAKDOWN && gpss_survey_block (survey, stage->block)->label != NULL;
  const char *name = stage->name != NULL && !stage->computed && !has_own_label ? stage->name
                     : awaited != NULL                                         ? awaited
                                                                               : stage->label;
  const GpssName *known = name != NULL ? gpss_model_find_name (survey->model, name) : NULL;

  return g_strjoin (":", gpss_stage_kind_name (stage->kind), known != NULL ? known->spelling : name, NULL);
}

static void
make_keys (const GpssSystem *system, const GpssSurvey *survey)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint index = 0; index < system->stages->len; index++)
    {
      GpssStage *stage = edit_stage (system, index);
      char *stem = dup_key_stem (stage, survey);
      const guint number = GPOINTER_TO_UINT (g_hash_table_lookup (counts, stem)) + 1;

      stage->key = number > 1 ? g_strdup_printf ("%s#%u", stem, number) : g_strdup (stem);
      g_hash_table_insert (counts, stem, GUINT_TO_POINTER (number));
    }
}

/* Routes */

int
gpss_system_find_route (const GpssSystem *system, guint from, guint to)
{
  guint low = 0;

  for (guint high = system->routes->len; low < high;)
    if (gpss_system_get_route (system, (low + high) / 2)->from < from)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (; low < system->routes->len && gpss_system_get_route (system, low)->from == from; low++)
    if (gpss_system_get_route (system, low)->to == to)
      return (int) low;
  return -1;
}

static int
compare_routes (gconstpointer first, gconstpointer second)
{
  const guint left = ((const GpssRoute *) first)->from, right = ((const GpssRoute *) second)->from;

  return (left > right) - (left < right);
}

static void
list_way (const GpssSystem *system, const GpssPlaceWay *way, GArray *list)
{
  const GpssRoute route = {
    system->stage_at[way->from], system->stage_at[way->to], way->kind, 0, way->block, way->exit, 1
  };

  if (route.from != route.to)
    g_array_append_val (list, route);
}

/* Only a jump that the text does not tell, or another transaction, sends one where the survey has no way. */
static GpssPlaceWay
explain_move (const GpssGrouping *grouping, GpssPassage move)
{
  const guint block = gpss_place_get_block (move.from);
  const gboolean is_sent = move.from == gpss_place_door (block) || gpss_survey_takes_time (grouping->survey, block);

  return (GpssPlaceWay){ move.from,
                         move.to,
                         is_sent ? GPSS_ROUTE_PREEMPTED : GPSS_ROUTE_PLAIN,
                         0,
                         { GPSS_EXIT_COMPUTED, gpss_place_get_block (move.to), -1, NAN } };
}

static void
add_routes (GpssSystem *system, const GpssGrouping *grouping, const GpssCensus *census)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (GpssRoute));

  for (guint index = 0; index < grouping->ways->len; index++)
    list_way (system, gpss_grouping_get_way (grouping, index), list);
  for (guint index = 0; census != NULL && index < census->moves->len; index++)
    {
      const GpssPlaceWay way = explain_move (grouping, g_array_index (census->moves, GpssPassage, index));
      const guint count = list->len;

      list_way (system, &way, list);
      if (list->len > count)
        g_array_index (list, GpssRoute, count).way_count = 0;
    }
  g_array_sort (list, compare_routes);
  for (guint index = 0; index < list->len; index++)
    {
      const GpssRoute *route = &g_array_index (list, GpssRoute, index);
      const int known = gpss_system_find_route (system, route->from, route->to);

      if (known < 0)
        g_array_append_val (system->routes, *route);
      else
        g_array_index (system->routes, GpssRoute, known).way_count += route->way_count;
    }
}

/* Follows each path through a stage. FALSE if there are too many, as there are in a loop. */
static gboolean
share_out (const GpssSystem *system, const GpssGrouping *grouping, guint32 place, double share, int *budget)
{
  for (guint index = grouping->first_ways[place]; index < grouping->first_ways[place + 1]; index++)
    {
      const GpssPlaceWay *way = gpss_grouping_get_way (grouping, index);
      const double part = share * (way->exit.kind == GPSS_EXIT_CHANCE ? way->exit.share : way->is_branch ? NAN : 1);
      const int route = gpss_system_find_route (system, system->stage_at[place], system->stage_at[way->to]);

      if (route >= 0)
        g_array_index (system->routes, GpssRoute, route).share += way->kind == GPSS_ROUTE_PREEMPTED ? NAN : part;
      else if (--*budget < 0 || !share_out (system, grouping, way->to, part, budget))
        return FALSE;
    }
  return TRUE;
}

static void
find_shares (const GpssSystem *system, const GpssGrouping *grouping)
{
  g_autofree guint8 *is_known = g_new0 (guint8, system->stages->len + 1);

  for (guint index = 0; index < system->stages->len; index++)
    {
      const GpssStage *stage = gpss_system_get_stage (system, index);
      const guint block = stage->room_block != 0 ? stage->room_block : stage->block;
      const guint32 start =
          gpss_system_find_stage (system, block) == index ? gpss_place_inside (block) : gpss_place_door (block);

      is_known[index] = share_out (system, grouping, start, 1, &(int){ MOST_STEPS_IN_A_STAGE }) != FALSE;
    }
  for (guint index = 0; index < system->routes->len; index++)
    {
      GpssRoute *route = &g_array_index (system->routes, GpssRoute, index);

      if (!is_known[route->from] || route->share == 0)
        route->share = NAN;
    }
}

/* The whole */

static void
clear_stage (gpointer stage)
{
  g_free (((GpssStage *) stage)->blocks);
  g_free (((GpssStage *) stage)->name);
  g_free (((GpssStage *) stage)->key);
}

GpssSystem *
gpss_system_new (const GpssSurvey *survey, const GpssCensus *census)
{
  g_auto (GpssGrouping) grouping = gpss_grouping_new (survey, census);
  GpssSystem *system = g_atomic_rc_box_new (GpssSystem);

  *system = (GpssSystem){ gpss_flow_ref (survey->flow), gpss_array_new (sizeof (GpssStage), clear_stage),
                          g_array_new (FALSE, FALSE, sizeof (GpssRoute)),
                          g_array_new (FALSE, FALSE, sizeof (GpssInfluence)), g_new0 (guint, grouping.end_place + 1) };
  gpss_grouping_gather (&grouping);
  add_stages (system, &grouping);
  list_blocks (system, survey);
  describe_stages (system, &grouping);
  make_keys (system, survey);
  add_routes (system, &grouping, census);
  find_shares (system, &grouping);
  gpss_system_find_influences (system, survey, grouping.dependants);
  return system;
}

GpssSystem *
gpss_system_new_for_model (const GpssModel *model, const GpssCensus *census)
{
  g_autoptr (GpssFlow) flow = gpss_flow_new (model);
  g_autoptr (GpssSurvey) survey = gpss_survey_new (flow, NULL);

  return gpss_system_new (survey, census);
}

GpssSystem *
gpss_system_ref (const GpssSystem *system)
{
  return g_atomic_rc_box_acquire ((GpssSystem *) system);
}

static void
clear_system (gpointer data)
{
  GpssSystem *system = data;

  g_array_unref (system->stages);
  g_array_unref (system->routes);
  g_array_unref (system->influences);
  g_free (system->stage_at);
  gpss_flow_unref (system->flow);
}

void
gpss_system_unref (GpssSystem *system)
{
  g_atomic_rc_box_release_full (system, clear_system);
}
