/* Tells the segments that only run the model from those of its customers. */
#include "engine/survey/system/grouping.h"
#include "engine/survey/variate.h"

/* Of the blocks that name one entity, so that the work does not grow as their square. */
#define MOST_USES_SEEN 64

/* Places that ways connect. */
typedef struct
{
  guint source, sources;
  gboolean ends, counts; /* it has a TERMINATE; one that lowers the termination count */
  gboolean queues, is_opaque, is_random, takes_time;
  gboolean is_drawn; /* its source has a name, as one from the palette has */
  gboolean has_drawn_exit;
  gboolean serves;     /* its transactions wait or are served for their own sake */
  gboolean interrupts; /* another's server */
  gboolean signals;
} Part;

typedef struct
{
  GpssGrouping *grouping;
  guint32 *part_at; /* for each block */
  Part *parts;
  guint segments, counters, idlers; /* the parts with a source; those that count; those that go straight to their end */
  gboolean has_customers;
} Reader;

static Part *
get_part (const Reader *reader, guint block)
{
  return &reader->parts[reader->part_at[block]];
}

/* The groups are borrowed for this, and given back as they were. */
static void
find_parts (const Reader *reader)
{
  GpssGrouping *grouping = reader->grouping;

  for (guint index = 0; index < grouping->ways->len; index++)
    gpss_grouping_join (grouping, gpss_grouping_get_way (grouping, index)->to,
                        gpss_grouping_get_way (grouping, index)->from);
  for (guint block = 1; block <= grouping->survey->count; block++)
    reader->part_at[block] = gpss_grouping_find (grouping, gpss_place_inside (block));
  for (guint32 place = 0; place < grouping->end_place; place++)
    grouping->groups[place].parent = place;
}

static void
read_block (const Reader *reader, guint block)
{
  const GpssSurvey *survey = reader->grouping->survey;
  Part *part = get_part (reader, block);
  guint count;
  const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);

  if (gpss_survey_does (survey, block, GPSS_CREATES) && part->sources++ == 0)
    {
      const GpssPart *drawn = gpss_sketch_find_part (reader->grouping->sketch, block);

      part->source = block;
      part->is_drawn = drawn->kind == GPSS_PART_SOURCE && gpss_part_get_name (drawn)[0] != '\0';
    }
  if (gpss_survey_does (survey, block, GPSS_DESTROYS))
    {
      part->ends = TRUE;
      part->has_drawn_exit |= gpss_survey_block (survey, block)->label != NULL;
      part->counts |= gpss_survey_lowers_count (survey, block);
    }
  if (gpss_survey_does (survey, block, GPSS_TIMES))
    {
      part->is_random |= gpss_variate_of_time (survey, block).variance > 0;
      part->takes_time |=
          gpss_survey_constant (survey, block, GPSS_A, 0) != 0 || gpss_survey_constant (survey, block, GPSS_C, 0) != 0;
    }
  part->queues |= gpss_survey_does (survey, block, GPSS_JOINS_QUEUE);
  for (guint index = 0; index < count; index++)
    part->is_opaque |= exits[index].target == 0;
}

static gboolean
is_single (const Reader *reader, const Part *part)
{
  return part->sources == 1 && gpss_survey_constant (reader->grouping->survey, part->source, GPSS_D, 0) == 1;
}

/* One transaction that goes round for ever. */
static gboolean
is_lone (const Reader *reader, const Part *part)
{
  return is_single (reader, part) && !part->ends;
}

/* One transaction that is gone before any time has passed, such as the one that fills a stock. */
static gboolean
only_prepares (const Reader *reader, const Part *part)
{
  return is_single (reader, part) && part->ends && !part->takes_time && !part->counts && !part->queues
         && !part->is_drawn;
}

/* Whether the block takes a server only to keep it from the customers of another part. */
static gboolean
takes_from_others (const Reader *reader, guint block)
{
  const GpssSurvey *survey = reader->grouping->survey;
  const GpssUse *use = survey->subjects[block];
  const Part *part = get_part (reader, block);
  const gboolean is_alone = is_lone (reader, part);

  if (use == NULL || part->queues || part->counts || !(is_alone || gpss_survey_does (survey, block, GPSS_INTERRUPTS)))
    return FALSE;
  for (guint index = 0; index < MIN (use->blocks->len, MOST_USES_SEEN); index++)
    {
      const guint other = gpss_use_block (use, index);

      if (gpss_survey_takes_server (survey, other) && get_part (reader, other) != part
          && !is_lone (reader, get_part (reader, other))
          && (is_alone || !gpss_survey_does (survey, other, GPSS_INTERRUPTS)))
        return TRUE;
    }
  return FALSE;
}

/* Whether the block takes from a stock that its own part has tested, and that another part fills. Its transactions are
 * then a demand, which may wait or be refused. */
static gboolean
draws_on_stock (const Reader *reader, const GpssUse *changed, guint block)
{
  const GpssSurvey *survey = reader->grouping->survey;
  const GArray *dependants = reader->grouping->dependants->pdata[changed->index];
  const Part *part = get_part (reader, block);
  gboolean is_tested = FALSE, is_filled = FALSE;

  if (!part->ends
      || !(gpss_survey_does (survey, block, GPSS_FREES_SERVER)
           || gpss_survey_block (survey, block)->fields[GPSS_A].sign == '-'))
    return FALSE;
  for (guint index = 0; index < dependants->len; index++)
    is_tested |= get_part (reader, g_array_index (dependants, guint, index)) == part
                 && gpss_survey_does (survey, g_array_index (dependants, guint, index), GPSS_TESTS);
  for (guint index = 0; index < MIN (changed->blocks->len, MOST_USES_SEEN); index++)
    is_filled |= get_part (reader, gpss_use_block (changed, index)) != part;
  return is_tested && is_filled;
}

static void
judge_block (const Reader *reader, guint block)
{
  const GpssSurvey *survey = reader->grouping->survey;
  const GpssUse *changed = gpss_survey_find_changed (survey, block);
  const GArray *others = changed != NULL ? reader->grouping->dependants->pdata[changed->index] : NULL;
  Part *part = get_part (reader, block);
  const gboolean takes = gpss_survey_takes_server (survey, block) && !only_prepares (reader, part);

  if (gpss_survey_does (survey, block, GPSS_LINKS) || (takes && !takes_from_others (reader, block))
      || (changed != NULL && !takes && !part->interrupts && draws_on_stock (reader, changed, block)))
    part->serves = TRUE;
  else if (takes || gpss_survey_does (survey, block, GPSS_INTERRUPTS))
    part->interrupts = TRUE;
  for (guint index = 0; others != NULL && index < others->len; index++)
    part->signals |= get_part (reader, g_array_index (others, guint, index)) != part;
}

static gboolean
is_idle (const Reader *reader, const Part *part)
{
  return gpss_survey_is_idle_source (reader->grouping->survey, part->source);
}

/* Its transactions do something on their way straight to their end, while others do more. */
static gboolean
only_notes (const Reader *reader, const Part *part)
{
  return is_idle (reader, part) && reader->idlers < reader->segments
         && !gpss_survey_does (reader->grouping->survey, part->source + 1, GPSS_DESTROYS | GPSS_ROUTES);
}

/* One that could be a flow of customers, having a name or coming at random, must be all that ends the run.
 * With both, and a name for its exit, it is what the palette draws. */
static gboolean
is_timer (const Reader *reader, const Part *part)
{
  if (!part->counts || !part->takes_time || part->sources != 1 || reader->segments < 2)
    return FALSE;
  if (part->is_drawn && part->has_drawn_exit && part->is_random)
    return FALSE;
  if (part->is_drawn || part->is_random)
    return reader->counters == 1 && reader->has_customers
           && (part->is_random ? only_notes (reader, part) : is_idle (reader, part));
  return reader->has_customers || is_idle (reader, part);
}

static GpssStageKind
judge_part (const Reader *reader, const Part *part)
{
  const GpssPart *drawn = gpss_sketch_find_part (reader->grouping->sketch, part->source);

  if (drawn->kind == GPSS_PART_BREAKDOWN && gpss_part_get_name (drawn)[0] != '\0')
    return GPSS_STAGE_BREAKDOWN;
  if (part->serves || part->is_opaque)
    return GPSS_STAGE_PLAIN;
  if (part->interrupts)
    return GPSS_STAGE_BREAKDOWN;
  if (is_timer (reader, part))
    return GPSS_STAGE_TIMER;
  if (only_notes (reader, part) && (part->signals || !(part->counts || part->is_drawn)))
    return GPSS_STAGE_CONTROL;
  return reader->has_customers && (part->signals || (is_lone (reader, part) && !part->is_drawn)) ? GPSS_STAGE_CONTROL
                                                                                                 : GPSS_STAGE_PLAIN;
}

static void
count_part (Reader *reader, const Part *part)
{
  reader->segments++;
  reader->counters += part->counts;
  reader->idlers += is_idle (reader, part);
  reader->has_customers |= part->serves;
}

void
gpss_grouping_gather_controls (GpssGrouping *grouping)
{
  const GpssSurvey *survey = grouping->survey;
  g_autofree guint32 *part_at = g_new0 (guint32, survey->count + 1);
  g_autofree Part *parts = g_new0 (Part, grouping->end_place);
  Reader reader = { grouping, part_at, parts };

  find_parts (&reader);
  for (guint block = 1; block <= survey->count; block++)
    read_block (&reader, block);
  for (guint block = 1; block <= survey->count; block++)
    judge_block (&reader, block);
  for (guint block = 1; block <= survey->count; block++)
    if (get_part (&reader, block)->source == block)
      count_part (&reader, get_part (&reader, block));
  for (guint block = 1; block <= survey->count; block++)
    if (get_part (&reader, block)->source == block)
      grouping->groups[gpss_place_inside (block)].kind = judge_part (&reader, get_part (&reader, block));
  for (guint32 place = grouping->first_place; place < grouping->end_place; place++)
    {
      const guint32 source = gpss_place_inside (get_part (&reader, gpss_place_get_block (place))->source);

      if (gpss_stage_kind_is_control (grouping->groups[source].kind))
        gpss_grouping_join (grouping, place, source);
    }
}
