/* Private: the graph of a model's places, and their gathering into the groups that become stages. */
#pragma once

#include "engine/sketch/sketch.h"
#include "engine/survey/system.h"

/* A group that has no kind of its own yet. */
#define GPSS_STAGE_PLAIN GPSS_STAGE_OTHER

typedef struct
{
  guint32 from, to; /* places */
  GpssRouteKind kind;
  guint block; /* whose exit it is, or 0 */
  GpssExit exit;
  gboolean is_branch; /* a transaction can leave `from` another way by itself */
} GpssPlaceWay;

/* Only the root of a group has a meaning in the fields after `parent`. */
typedef struct
{
  guint32 parent;
  GpssStageKind kind;
  guint block;
  guint folded;
  gboolean is_named;  /* a line that has a queue, a user chain or a room */
  gboolean is_opaque; /* a choice whose ways the text does not tell */
  gboolean is_kept;   /* a choice or a delay that has a name: two such stay two stages */
} GpssGroup;

/* The servers that a transaction holds, the last taken first. */
typedef struct
{
  guint taker;
  guint outer, depth; /* `outer` is an index of another, where 0 holds nothing */
} GpssHeld;

typedef struct
{
  const GpssSurvey *survey;
  guint32 first_place, end_place;
  GArray *ways;      /* of GpssPlaceWay, in the order of `from` */
  guint *first_ways; /* for each place, and one more */
  guint8 *is_room;   /* for each block */
  guint8 *waits;     /* for each block: whether a line can form at its door */
  guint *held_at;    /* for each node of the survey: the index in `held` of what is held on first coming to it */
  guint8 *is_mixed;  /* for each node: others come to it with another server */
  GArray *held;      /* of GpssHeld */
  GpssGroup *groups; /* for each place */
  GpssSketch *sketch;
  GPtrArray *dependants;
} GpssGrouping;

/* ways.c. Each place is a group by itself. */
GpssGrouping gpss_grouping_new (const GpssSurvey *survey, const GpssCensus *census);
void gpss_grouping_clear (GpssGrouping *grouping);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GpssGrouping, gpss_grouping_clear)
/* The block that took the last server still held at `block`, or 0. */
guint gpss_grouping_find_taker (const GpssGrouping *grouping, guint block);

/* grouping.c */
guint32 gpss_grouping_find (const GpssGrouping *grouping, guint32 place);
/* The group of `place` becomes part of that of `into`. FALSE if it already was. */
gboolean gpss_grouping_join (GpssGrouping *grouping, guint32 place, guint32 into);
void gpss_grouping_gather (GpssGrouping *grouping);

/* controls.c. Makes one group of each segment that serves nobody. It comes before any other gathering. */
void gpss_grouping_gather_controls (GpssGrouping *grouping);

/* influences.c. The entity that the block changes for others to see, or NULL. */
const GpssUse *gpss_survey_find_changed (const GpssSurvey *survey, guint block);
/* For each use, a GArray of the first blocks that take it, wait on it, test it, or read it for a time or a way. */
GPtrArray *gpss_survey_list_dependants (const GpssSurvey *survey);
void gpss_system_find_influences (GpssSystem *system, const GpssSurvey *survey, const GPtrArray *dependants);

static inline const GpssPlaceWay *
gpss_grouping_get_way (const GpssGrouping *grouping, guint index)
{
  return &g_array_index (grouping->ways, GpssPlaceWay, index);
}

static inline GpssGroup *
gpss_grouping_get_group (const GpssGrouping *grouping, guint32 place)
{
  return &grouping->groups[gpss_grouping_find (grouping, place)];
}

/* An ADVANCE without operands takes no time. */
static inline gboolean
gpss_survey_takes_time (const GpssSurvey *survey, guint block)
{
  return gpss_survey_does (survey, block, GPSS_DELAYS) && gpss_survey_block (survey, block)->field_count > 0;
}
