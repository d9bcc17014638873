/* A model as people draw it: the stages where transactions arrive, wait, are served, part and leave, and the routes
 * between them.
 *
 * Each place of the model (see census.h) is in exactly one stage, so a run's counts balance at every stage. A stage is
 * a place on the way, not an entity: a facility that two blocks seize is two stages. */
#pragma once

#include "engine/model/census.h"
#include "engine/sketch/sketch.h"
#include "engine/survey/survey.h"

/* A system of more stages has its like servers folded into one. */
#define GPSS_MOST_UNFOLDED_STAGES 40

typedef enum
{
  GPSS_STAGE_SOURCE,
  GPSS_STAGE_LINE,   /* wherever transactions can wait: with QUEUE, LINK, a storage for room, or none of them */
  GPSS_STAGE_SERVER, /* from SEIZE, PREEMPT or ENTER to its partner, or as far as the next line or server */
  GPSS_STAGE_DELAY,  /* ADVANCEs that are not part of a server */
  GPSS_STAGE_CHOICE, /* blocks that send a transaction one of several ways */
  GPSS_STAGE_SPLIT,
  GPSS_STAGE_JOIN, /* ASSEMBLE, GATHER or MATCH */
  GPSS_STAGE_EXIT,
  GPSS_STAGE_BREAKDOWN, /* takes a server out of work */
  GPSS_STAGE_CONTROL,   /* only acts on other stages, or takes notes */
  GPSS_STAGE_TIMER,     /* ends the run */
  GPSS_STAGE_OTHER,     /* blocks that lead nowhere */
  GPSS_STAGE_KIND_COUNT,
} GpssStageKind;

/* Blocks that only compute, count or jump belong to the stage before them or, on a branch, to the one after. A run of
 * choices or of delays is one stage, unless a comment line above a block parts it or, in a small model, a label. */
typedef struct
{
  GpssStageKind kind;
  guint block;   /* that gives it its kind; of a line, the first that its transactions wait for, or its LINK */
  guint32 place; /* the first of its places. That is a door only in a line that has no block of its own */
  guint *blocks; /* those whose insides it has, in order */
  guint block_count;
  /* Its entity: a server's; a line's queue, else its user chain or its room; the one that a control acts on. */
  GpssEntityKind entity;
  guint entity_block; /* which has it in operand A, or 0 */
  char *name;         /* as the report has it, or the operand that computes it, or NULL */
  gboolean computed;
  gboolean is_shared; /* another stage has the same entity */
  guint room_block;   /* of a line: the ENTER of the storage or the TEST that limits it, or 0 */
  double capacity;    /* a server's units, or a line's room; NAN if not known or not limited */
  guint folded;       /* how many like servers, or lines before them, it stands for; at least 1 */
  int holder;         /* the server that a transaction took last and still holds here, if it is another stage; or -1 */
  GpssPartKind rule;  /* of a choice: the part that makes it, or GPSS_PART_PLAIN if several do */
  gboolean is_open;   /* an exit that stands for a way that is not joined yet */
  const char *label;  /* of the first of its blocks that has one, or NULL */
  /* What the deck's `* look:` lines call it: "server:Joe", "source#2". It outlasts most edits, and no two are alike. */
  char *key;
  const char *caption; /* the comment line above its first block, or NULL */
} GpssStage;

typedef enum
{
  GPSS_ROUTE_PLAIN,
  GPSS_ROUTE_COPIES,
  GPSS_ROUTE_PREEMPTED, /* or otherwise sent away by another transaction */
} GpssRouteKind;

/* All the ways from one stage to another. */
typedef struct
{
  guint from, to;
  GpssRouteKind kind;
  double share; /* of those that leave `from`, or NAN */
  /* The first of those ways. The preempted take an exit of the block that preempts them. `block` is 0 for the way from
   * a line into the block that it waits for, and for one that only a run has shown. */
  guint block;
  GpssExit exit;
  guint way_count;
} GpssRoute;

/* The gravest first. */
typedef enum
{
  GPSS_INFLUENCE_STOPS,   /* a server */
  GPSS_INFLUENCE_STARTS,  /* one that has been stopped */
  GPSS_INFLUENCE_TAKES,   /* units of a storage, as when a stock is filled */
  GPSS_INFLUENCE_FREES,   /* a server that another kind of transaction took */
  GPSS_INFLUENCE_UNLINKS, /* those on a user chain */
  GPSS_INFLUENCE_SETS,    /* a switch or a value that is tested there, or that gives a time or a way */
  GPSS_INFLUENCE_KIND_COUNT,
} GpssInfluenceKind;

/* One stage acts on another, and no transaction goes between them. */
typedef struct
{
  guint from, to;
  GpssInfluenceKind kind;
  guint block;           /* that acts */
  GpssEntityKind entity; /* in its operand A */
} GpssInfluence;

/* Reference counted and immutable. */
typedef struct
{
  GpssFlow *flow;
  GArray *stages;     /* of GpssStage, in the order of their first places */
  GArray *routes;     /* of GpssRoute, in the order of `from`, and then of the blocks and their exits */
  GArray *influences; /* of GpssInfluence, in the order of `from` */
  guint *stage_at;    /* for each place from the door of block 1 on */
} GpssSystem;

/* `census`, which may be NULL, adds the routes and the lines that a run has shown and the text does not tell of. */
GpssSystem *gpss_system_new (const GpssSurvey *survey, const GpssCensus *census);
GpssSystem *gpss_system_new_for_model (const GpssModel *model, const GpssCensus *census);
GpssSystem *gpss_system_ref (const GpssSystem *system);
void gpss_system_unref (GpssSystem *system);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpssSystem, gpss_system_unref)

/* For JSON: "source". */
const char *gpss_stage_kind_name (GpssStageKind kind);
/* What a part from the palette is drawn as. */
GpssStageKind gpss_part_get_stage_kind (GpssPartKind kind);
/* Its index, or -1. */
int gpss_system_find_route (const GpssSystem *system, guint from, guint to);

/* Whether the block enters a storage that is left again before any time is spent in it. */
gboolean gpss_survey_is_waiting_room (const GpssSurvey *survey, guint block);
/* Whether the block is a GENERATE whose transactions go straight to their end, as a timer's do. */
gboolean gpss_survey_is_idle_source (const GpssSurvey *survey, guint block);

/* Whether it is a whole segment that serves nobody. */
static inline gboolean
gpss_stage_kind_is_control (GpssStageKind kind)
{
  return kind == GPSS_STAGE_BREAKDOWN || kind == GPSS_STAGE_CONTROL || kind == GPSS_STAGE_TIMER;
}

static inline const GpssStage *
gpss_system_get_stage (const GpssSystem *system, guint index)
{
  return &g_array_index (system->stages, GpssStage, index);
}

static inline const GpssRoute *
gpss_system_get_route (const GpssSystem *system, guint index)
{
  return &g_array_index (system->routes, GpssRoute, index);
}

static inline const GpssInfluence *
gpss_system_get_influence (const GpssSystem *system, guint index)
{
  return &g_array_index (system->influences, GpssInfluence, index);
}

static inline gboolean
gpss_system_acts_on_others (const GpssSystem *system, guint stage)
{
  for (guint index = 0; index < system->influences->len; index++)
    if (gpss_system_get_influence (system, index)->from == stage)
      return TRUE;
  return FALSE;
}

static inline guint
gpss_system_find_stage (const GpssSystem *system, guint block)
{
  return system->stage_at[gpss_place_inside (block)];
}

static inline const GpssModel *
gpss_system_get_model (const GpssSystem *system)
{
  return gpss_flow_get_model (system->flow);
}

/* Counts */

/* came + made + carried = went + ended + now */
typedef struct
{
  guint64 came, made, carried, went, ended, now;
  guint64 refused; /* those of `now` that a block has turned away, or that have been preempted */
} GpssStageCount;

typedef struct
{
  GpssStageCount *stages;
  guint64 *routes;
  gboolean is_whole; /* if not, a system made with this census would have more routes or lines */
} GpssCounts;

GpssCounts gpss_system_count (const GpssSystem *system, const GpssCensus *census);
void gpss_counts_clear (GpssCounts *counts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GpssCounts, gpss_counts_clear)
