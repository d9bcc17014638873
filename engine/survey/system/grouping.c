/* Gathers places into groups: first by what their blocks do, and then by rules that merge neighbours. */
#include "engine/survey/system/grouping.h"

#include "engine/survey/variate.h"

#define LONGEST_LINE 24
/* Each round undoes one level of nested branches. What is left after these is drawn as it is. */
#define MOST_ROUNDS 24
#define MANY G_MAXUINT32

guint32
gpss_grouping_find (const GpssGrouping *grouping, guint32 place)
{
  GpssGroup *groups = grouping->groups;

  while (groups[place].parent != place)
    place = groups[place].parent = groups[groups[place].parent].parent;
  return place;
}

gboolean
gpss_grouping_join (GpssGrouping *grouping, guint32 place, guint32 into)
{
  GpssGroup *part = gpss_grouping_get_group (grouping, place), *whole = gpss_grouping_get_group (grouping, into);

  if (part == whole)
    return FALSE;
  part->parent = whole->parent;
  whole->is_named |= part->is_named;
  whole->is_opaque |= part->is_opaque;
  return TRUE;
}

/* Seeds */

static gboolean
is_opaque (const GpssSurvey *survey, guint block)
{
  guint count;
  const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);

  for (guint index = 0; index < count; index++)
    if (exits[index].target == 0 && exits[index].kind != GPSS_EXIT_OTHERS)
      return TRUE;
  return FALSE;
}

static GpssStageKind
classify (const GpssGrouping *grouping, guint block)
{
  static const struct
  {
    GpssEffects effects;
    GpssStageKind kind;
  } kinds[] = { { GPSS_CREATES, GPSS_STAGE_SOURCE }, { GPSS_DESTROYS, GPSS_STAGE_EXIT },
                { GPSS_LINKS, GPSS_STAGE_LINE },     { GPSS_TAKES_SERVER, GPSS_STAGE_SERVER },
                { GPSS_SPLITS, GPSS_STAGE_SPLIT },   { GPSS_AWAITS_KIN, GPSS_STAGE_JOIN } };
  const GpssSurvey *survey = grouping->survey;

  if (grouping->is_room[block])
    return GPSS_STAGE_LINE;
  for (guint index = 0; index < G_N_ELEMENTS (kinds); index++)
    if (gpss_survey_does (survey, block, kinds[index].effects))
      return kinds[index].kind;
  if (gpss_survey_takes_time (survey, block))
    return GPSS_STAGE_DELAY;
  return gpss_survey_count_ways (survey, block) > 1 || is_opaque (survey, block) ? GPSS_STAGE_CHOICE : GPSS_STAGE_PLAIN;
}

static gboolean
is_for_customers (const GpssGrouping *grouping, guint32 place)
{
  return !gpss_stage_kind_is_control (gpss_grouping_get_group (grouping, place)->kind);
}

static void
seed_block (GpssGrouping *grouping, guint block)
{
  GpssGroup *inside = &grouping->groups[gpss_place_inside (block)];

  inside->kind = classify (grouping, block);
  inside->is_named = inside->kind == GPSS_STAGE_LINE;
  inside->is_opaque = is_opaque (grouping->survey, block);
  if (grouping->waits[block])
    grouping->groups[gpss_place_door (block)].kind = GPSS_STAGE_LINE;
  else
    gpss_grouping_join (grouping, gpss_place_door (block), gpss_place_inside (block));
}

/* Whether the block before that QUEUE turns away those who find it too long. */
static gboolean
is_limited (const GpssGrouping *grouping, guint queue)
{
  const GpssSurvey *survey = grouping->survey;
  const GpssStatement *test = gpss_survey_block (survey, queue - 1);

  return gpss_survey_does (survey, queue - 1, GPSS_TESTS) && gpss_survey_count_ways (survey, queue - 1) == 2
         && gpss_survey_neighbour (survey, GPSS_BACKWARD, queue) == queue - 1
         && gpss_survey_block (survey, queue)->label == NULL
         && (test->condition == GPSS_CONDITION_L || test->condition == GPSS_CONDITION_LE)
         && gpss_is_attribute (test->fields[GPSS_A].expression, GPSS_SNA_Q)
         && gpss_survey_find_read (survey, test->fields[GPSS_A].expression) == survey->subjects[queue]
         && !isnan (gpss_survey_constant (survey, queue - 1, GPSS_B, NAN));
}

/* A QUEUE is part of the line that it leads straight to. One that leads to none only measures a time. */
static void
seed_queue (GpssGrouping *grouping, guint queue)
{
  const GpssSurvey *survey = grouping->survey;
  guint end = queue;

  for (guint walked = 0; gpss_grouping_get_group (grouping, gpss_place_door (end))->kind != GPSS_STAGE_LINE; walked++)
    {
      if (walked == LONGEST_LINE || gpss_grouping_get_group (grouping, gpss_place_door (end))->kind != GPSS_STAGE_PLAIN
          || gpss_survey_does (survey, end, GPSS_GIVES))
        return;
      end = gpss_survey_neighbour (survey, GPSS_FORWARD, end);
      if (end == 0)
        return;
    }
  for (guint block = queue; block != end; block = gpss_survey_neighbour (survey, GPSS_FORWARD, block))
    gpss_grouping_join (grouping, gpss_place_door (block), gpss_place_door (end));
  if (is_limited (grouping, queue))
    gpss_grouping_join (grouping, gpss_place_inside (queue - 1), gpss_place_door (end));
  gpss_grouping_get_group (grouping, gpss_place_door (end))->is_named = TRUE;
}

/* Parts that can be edited */

/* Those who have waited at the door of its first block do not wait again at another. */
static void
join_part (GpssGrouping *grouping, const GpssPart *part, guint32 into)
{
  for (guint block = part->first; block <= part->last; block++)
    {
      gpss_grouping_join (grouping, gpss_place_inside (block), into);
      if (block > part->first && (!grouping->waits[block] || grouping->waits[part->first]))
        gpss_grouping_join (grouping, gpss_place_door (block), into);
    }
}

static guint
find_block_of_kind (const GpssGrouping *grouping, const GpssPart *part, GpssStageKind kind)
{
  for (guint block = part->first; block <= part->last; block++)
    if (gpss_grouping_get_group (grouping, gpss_place_inside (block))->kind == kind)
      return block;
  return 0;
}

/* A queue is a line even while it leads to no server. */
static void
seed_line (GpssGrouping *grouping, const GpssPart *queue)
{
  const GpssPart *next = gpss_part_get_way (queue, 0)->target;
  const guint line = find_block_of_kind (grouping, queue, GPSS_STAGE_LINE);
  const guint32 place = gpss_place_inside (line != 0 ? line : queue->last);

  gpss_grouping_get_group (grouping, place)->kind = GPSS_STAGE_LINE;
  gpss_grouping_get_group (grouping, place)->is_named = TRUE;
  join_part (grouping, queue, place);
  if (gpss_part_is_server (next) && grouping->waits[next->first])
    gpss_grouping_join (grouping, gpss_place_door (next->first), place);
}

static gboolean
has_few_parts (const GpssSketch *sketch)
{
  guint count = 0;

  for (guint index = 0; index < sketch->parts->len; index++)
    count += gpss_palette_has (((const GpssPart *) sketch->parts->pdata[index])->kind);
  return count <= GPSS_MOST_UNFOLDED_STAGES;
}

/* Whoever drops a part expects to see it, and by itself. */
static void
seed_parts (GpssGrouping *grouping)
{
  const gboolean keeps_apart = has_few_parts (grouping->sketch);

  for (guint index = 0; index < grouping->sketch->parts->len; index++)
    {
      const GpssPart *part = grouping->sketch->parts->pdata[index];
      GpssGroup *last = gpss_grouping_get_group (grouping, gpss_place_inside (part->last));

      /* All its ways may lead to one place. */
      if (part->kind == GPSS_PART_CHANCE && last->kind == GPSS_STAGE_PLAIN && part->first == part->last)
        last->kind = GPSS_STAGE_CHOICE;

      const guint block =
          find_block_of_kind (grouping, part, gpss_part_is_choice (part) ? GPSS_STAGE_CHOICE : GPSS_STAGE_DELAY);

      if (part->kind == GPSS_PART_QUEUE && is_for_customers (grouping, gpss_place_inside (part->first)))
        seed_line (grouping, part);
      if (block == 0 || !(gpss_part_is_choice (part) || part->kind == GPSS_PART_DELAY))
        continue;
      join_part (grouping, part, gpss_place_inside (block));
      gpss_grouping_get_group (grouping, gpss_place_inside (block))->is_kept =
          keeps_apart && gpss_part_get_name (part)[0] != '\0';
    }
}

/* Servers */

/* Waiting for a condition while a server is held is part of the service. Waiting for another server is not. */
static gboolean
can_be_service (const GpssGrouping *grouping, guint32 place)
{
  const GpssGroup *group = gpss_grouping_get_group (grouping, place);

  if (group->kind == GPSS_STAGE_LINE)
    return !group->is_named && gpss_survey_does (grouping->survey, group->block, GPSS_TESTS);
  return group->kind == GPSS_STAGE_PLAIN || group->kind == GPSS_STAGE_DELAY
         || (group->kind == GPSS_STAGE_CHOICE && !group->is_opaque && !grouping->waits[group->block]);
}

static void
disclaim (const GpssGrouping *grouping, guint *takers, guint32 start, GArray *pending)
{
  const guint taker = takers[start];

  takers[start] = 0;
  g_array_append_val (pending, start);
  while (pending->len > 0)
    {
      const guint32 place = g_array_index (pending, guint32, pending->len - 1);

      g_array_set_size (pending, pending->len - 1);
      for (guint index = grouping->first_ways[place]; index < grouping->first_ways[place + 1]; index++)
        {
          const guint32 next = gpss_grouping_get_way (grouping, index)->to;

          if (takers[next] == taker && next != gpss_place_inside (taker))
            {
              takers[next] = 0;
              g_array_append_val (pending, next);
            }
        }
    }
}

/* A server has the places that a transaction comes to only from it, and while it holds it. */
static void
gather_servers (GpssGrouping *grouping)
{
  g_autofree guint *takers = g_new0 (guint, grouping->end_place);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 place = grouping->first_place; place < grouping->end_place; place++)
    if (place == gpss_grouping_find (grouping, place) && grouping->groups[place].kind == GPSS_STAGE_SERVER)
      takers[place] = gpss_place_get_block (place);
    else if (can_be_service (grouping, place))
      takers[place] = gpss_grouping_find_taker (grouping, gpss_place_get_block (place));
  for (guint index = 0; index < grouping->ways->len; index++)
    {
      const GpssPlaceWay *way = gpss_grouping_get_way (grouping, index);
      const guint taker = takers[way->to];

      if (taker != 0 && takers[way->from] != taker && way->to != gpss_place_inside (taker)
          && way->kind != GPSS_ROUTE_PREEMPTED)
        disclaim (grouping, takers, way->to, pending);
    }
  for (guint32 place = grouping->first_place; place < grouping->end_place; place++)
    if (takers[place] != 0)
      gpss_grouping_join (grouping, place, gpss_place_inside (takers[place]));
}

/* Merging neighbours */

/* The groups next to one group: 0 for none, the root of the only one, or MANY. */
typedef struct
{
  guint32 before, after;
  gboolean is_on_branch; /* some way into it is one of several from its place */
} Neighbours;

typedef struct
{
  GpssGrouping *grouping;
  Neighbours *neighbours; /* for each root */
  guint8 *has_banner;     /* for each block */
} Merger;

static void
note_neighbour (guint32 *known, guint32 root)
{
  *known = *known == 0 || *known == root ? root : MANY;
}

static void
find_neighbours (const Merger *merger)
{
  const GpssGrouping *grouping = merger->grouping;

  memset (merger->neighbours, 0, grouping->end_place * sizeof (Neighbours));
  for (guint index = 0; index < grouping->ways->len; index++)
    {
      const GpssPlaceWay *way = gpss_grouping_get_way (grouping, index);
      const guint32 from = gpss_grouping_find (grouping, way->from), to = gpss_grouping_find (grouping, way->to);

      if (from == to)
        continue;
      note_neighbour (&merger->neighbours[to].before, from);
      merger->neighbours[to].is_on_branch |= way->is_branch || way->kind == GPSS_ROUTE_PREEMPTED;
      note_neighbour (&merger->neighbours[from].after, to);
    }
}

static gboolean
is_one (guint32 neighbour)
{
  return neighbour != 0 && neighbour != MANY;
}

/* Each rule is given a root, and says whether it changed anything. */
typedef gboolean (*Rule) (const Merger *merger, GpssGroup *group, Neighbours neighbours);

static gboolean
dissolve_choice (const Merger *merger, GpssGroup *group, Neighbours neighbours)
{
  if (group->kind != GPSS_STAGE_CHOICE || group->is_opaque || group->is_kept || !is_one (neighbours.after))
    return FALSE;
  group->kind = GPSS_STAGE_PLAIN;
  return TRUE;
}

static gboolean
merge_plain_backward (const Merger *merger, GpssGroup *group, Neighbours neighbours)
{
  return group->kind == GPSS_STAGE_PLAIN && is_one (neighbours.before)
         && (!neighbours.is_on_branch || is_one (merger->neighbours[neighbours.before].after))
         && gpss_grouping_join (merger->grouping, group->parent, neighbours.before);
}

static gboolean
merge_plain_forward (const Merger *merger, GpssGroup *group, Neighbours neighbours)
{
  return group->kind == GPSS_STAGE_PLAIN && is_one (neighbours.after)
         && gpss_grouping_join (merger->grouping, group->parent, neighbours.after);
}

static gboolean
merge_run (const Merger *merger, GpssGroup *group, Neighbours neighbours)
{
  if (!is_one (neighbours.before) || gpss_grouping_get_group (merger->grouping, neighbours.before)->kind != group->kind)
    return FALSE;

  const gboolean is_straight = is_one (merger->neighbours[neighbours.before].after);
  const gboolean are_kept = group->is_kept && gpss_grouping_get_group (merger->grouping, neighbours.before)->is_kept;
  const gboolean is_run =
      group->kind == GPSS_STAGE_LINE ? is_straight && !group->is_named
      : group->kind == GPSS_STAGE_DELAY || group->kind == GPSS_STAGE_CHOICE
          ? !merger->has_banner[group->block] && !are_kept && (is_straight || group->kind == GPSS_STAGE_CHOICE)
          : FALSE;

  return is_run && gpss_grouping_join (merger->grouping, group->parent, neighbours.before);
}

static gboolean
apply_rule (const Merger *merger, Rule rule)
{
  GpssGrouping *grouping = merger->grouping;
  gboolean has_changed = FALSE;

  for (guint32 place = grouping->first_place; place < grouping->end_place; place++)
    if (grouping->groups[place].parent == place)
      has_changed |= rule (merger, &grouping->groups[place], merger->neighbours[place]);
  if (has_changed)
    find_neighbours (merger);
  return has_changed;
}

static void
merge_neighbours (const Merger *merger)
{
  static const Rule rules[] = { merge_plain_backward, merge_plain_forward, dissolve_choice };
  gboolean has_changed = TRUE;

  find_neighbours (merger);
  for (guint round = 0; round < MOST_ROUNDS && has_changed; round++)
    {
      has_changed = FALSE;
      for (guint index = 0; index < G_N_ELEMENTS (rules); index++)
        has_changed |= apply_rule (merger, rules[index]);
      has_changed = has_changed || apply_rule (merger, merge_run);
    }
}

/* Like servers */

/* What the server does, without its name: the same for like ones. Its line, if it has one to itself, is `line`. */
static char *
describe_server (const Merger *merger, guint32 root, guint32 *line)
{
  const GpssGrouping *grouping = merger->grouping;
  const Neighbours own = merger->neighbours[root];
  const gboolean has_line = is_one (own.before) && grouping->groups[own.before].kind == GPSS_STAGE_LINE
                            && merger->neighbours[own.before].after == root;
  const guint32 before = has_line ? merger->neighbours[own.before].before : own.before;
  GString *words = NULL;

  *line = has_line ? own.before : 0;
  if (!is_one (before) || !is_one (own.after))
    return NULL;
  words = g_string_new (NULL);
  g_string_printf (words, "%u %u %d", before, own.after, has_line);
  for (guint block = grouping->groups[root].block;
       block <= grouping->survey->count && gpss_grouping_find (grouping, gpss_place_inside (block)) == root; block++)
    {
      const GpssStatement *statement = gpss_survey_block (grouping->survey, block);

      if (gpss_survey_does (grouping->survey, block, GPSS_TAKES_SERVER | GPSS_TESTS))
        g_string_append_printf (words, " %d", statement->verb);
      if (gpss_survey_takes_time (grouping->survey, block))
        g_string_append_printf (words, " %s,%s", statement->fields[GPSS_A].text, statement->fields[GPSS_B].text);
    }
  return g_string_free (words, FALSE);
}

static void
fold (GpssGrouping *grouping, guint32 place, guint32 into)
{
  if (place != 0 && gpss_grouping_join (grouping, place, into))
    gpss_grouping_get_group (grouping, into)->folded++;
}

/* Those that stand side by side between the same two stages, and take the same time. */
static void
fold_like_servers (const Merger *merger)
{
  GpssGrouping *grouping = merger->grouping;
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint32 *lines = g_new0 (guint32, grouping->end_place);

  for (guint32 root = grouping->first_place; root < grouping->end_place; root++)
    {
      const gboolean is_server =
          grouping->groups[root].parent == root && grouping->groups[root].kind == GPSS_STAGE_SERVER;
      g_autofree char *words = is_server ? describe_server (merger, root, &lines[root]) : NULL;
      const guint32 first = words != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (firsts, words)) : 0;

      if (first != 0)
        {
          fold (grouping, root, first);
          fold (grouping, lines[root], lines[first]);
        }
      else if (words != NULL)
        g_hash_table_insert (firsts, g_steal_pointer (&words), GUINT_TO_POINTER (root));
    }
}

static guint
count_groups (const GpssGrouping *grouping)
{
  guint count = 0;

  for (guint32 place = grouping->first_place; place < grouping->end_place; place++)
    count += grouping->groups[place].parent == place;
  return count;
}

void
gpss_grouping_gather (GpssGrouping *grouping)
{
  const GpssSurvey *survey = grouping->survey;
  g_autofree Neighbours *neighbours = g_new (Neighbours, grouping->end_place);
  g_autofree guint8 *has_banner = gpss_survey_new_marks (survey);
  const Merger merger = { grouping, neighbours, has_banner };
  guint section_count;
  const GpssSegment *sections = gpss_flow_get_sections (survey->flow, &section_count);

  for (guint index = 0; index < section_count; index++)
    has_banner[sections[index].first] = TRUE;
  gpss_grouping_gather_controls (grouping);
  for (guint block = 1; block <= survey->count; block++)
    if (is_for_customers (grouping, gpss_place_inside (block)))
      seed_block (grouping, block);
  for (guint block = 1; block <= survey->count; block++)
    if (gpss_survey_does (survey, block, GPSS_JOINS_QUEUE))
      seed_queue (grouping, block);
  seed_parts (grouping);
  gather_servers (grouping);
  merge_neighbours (&merger);
  if (count_groups (grouping) > GPSS_MOST_UNFOLDED_STAGES)
    fold_like_servers (&merger);
}
