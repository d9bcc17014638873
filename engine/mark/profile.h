/* What a model does, told without its names, its labels or the order of its blocks: its elements, and the quantities
 * that each replication gave for them. */
#pragma once

#include "engine/run/setup.h"
#include "engine/survey/survey.h"

typedef enum
{
  GPSS_ELEMENT_WHOLE,
  GPSS_ELEMENT_SOURCE,
  GPSS_ELEMENT_HOLDER, /* a facility or a storage, be it a server or only room */
  GPSS_ELEMENT_QUEUE,
} GpssElementKind;

/* Work is time spent in blocks that delay; all other time is waiting. Each spread follows its mean. */
typedef enum
{
  GPSS_QUANTITY_DURATION, /* of the run */
  GPSS_QUANTITY_TIME, /* between arrivals; the work done while holding it; of the whole, all of a departure's work */
  GPSS_QUANTITY_TIME_SPREAD,
  GPSS_QUANTITY_TRAVEL, /* the work done after it with no server */
  GPSS_QUANTITY_TRAVEL_SPREAD,
  GPSS_QUANTITY_LEAVING,   /* the share that leave the model before any further service */
  GPSS_QUANTITY_MAIN_EXIT, /* the share of those that take the busiest exit */
  GPSS_QUANTITY_ENTRIES,   /* arrivals; of an entity, its entries for each arrival */
  GPSS_QUANTITY_BEFORE,    /* the work done before coming to it */
  GPSS_QUANTITY_WAIT,
  GPSS_QUANTITY_WAIT_SPREAD,
  GPSS_QUANTITY_LOAD,
  GPSS_N_QUANTITIES,
} GpssQuantity;

/* How a transaction was seen to end its stay in a queue. */
typedef enum
{
  GPSS_QUEUE_END_AS_LINE,   /* it left once it had a server, and was then served */
  GPSS_QUEUE_END_SERVED,    /* it left after being served */
  GPSS_QUEUE_END_INSTANT,   /* it left before it came to anything that could hold it up */
  GPSS_QUEUE_END_ABANDONED, /* it went on to work, and ended without leaving */
  GPSS_N_QUEUE_ENDS,
} GpssQueueEnd;

/* Blocks at which an element was seen at work, or 0. */
typedef struct
{
  guint entry, delay, give, travel, branch, limit;
  guint stays[GPSS_N_QUEUE_ENDS];
} GpssPlaces;

typedef struct
{
  GpssElementKind kind;
  char *name; /* of an entity */
  GpssPlaces places;
  gboolean serves;    /* it was the last thing that some transaction took before working */
  gboolean irregular; /* its time is not always one pass through `places.delay` */
  double capacity;    /* INFINITY if it is only there to be large enough */
  guint exit_count;
  /* What the text settles, or NAN: the time and its spread; and how many may be in a queue or a room before the next is
   * dealt with otherwise. */
  double stated[2], limit;
  double least_units; /* that a block takes of it */
  GArray *runs;       /* of double[GPSS_N_QUANTITIES]; NAN where a run tells nothing */
} GpssElement;

typedef enum
{
  GPSS_NUMBER_DELAY,
  GPSS_NUMBER_GAP, /* of a GENERATE that keeps making transactions, be they traffic or breakdowns */
  GPSS_NUMBER_CHANCE,
  GPSS_N_NUMBER_KINDS,
} GpssNumberKind;

/* A time or a chance as the text gives it; NAN if the text does not settle it. */
typedef struct
{
  guint block;
  double value, spread;
  const char *exits[2]; /* of a chance and of the rest, if both are exits with words for labels; else NULL */
  double passes;        /* in one run */
} GpssNumber;

typedef struct _GpssProfile GpssProfile;

struct _GpssProfile
{
  /* These six are NULL in a profile that was read from a file. */
  GpssFlow *flow;
  GpssSurvey *survey;
  guint8 *is_staged; /* for each block, whether it is the way into a stage of the system */
  guint8 *goes_on;   /* for each block, whether more than the way out lies ahead */
  double *passes;    /* for each block, its entries in all runs */
  GHashTable *elements_by_key;

  GPtrArray *elements;                  /* of GpssElement; the whole comes first */
  GArray *numbers[GPSS_N_NUMBER_KINDS]; /* of GpssNumber */
  GpssDialect dialect;
  gboolean has_tables;
  gboolean disables, preempts; /* whether any of its blocks does */
  gboolean preempts_to_stop;   /* its PREEMPTs stand for the other model's FUNAVAILs, and are no service */
  guint idle_exit_count;       /* of exits that nobody took */
  guint run_count, skipped_count;
  guint64 effort; /* of all its runs */
  gint64 start_count;
  double work, delay_count, departures; /* totals */
  /* The same runs with `preempts_to_stop`, if the other model is not known yet and may call for that; else NULL. */
  GpssProfile *stopping;
};

/* With no `model`, it has no elements either. */
GpssProfile *gpss_profile_new (const GpssModel *model);
void gpss_profile_free (GpssProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpssProfile, gpss_profile_free)

/* Finds or makes it. `name` is NULL for a source, which `block` tells apart. */
GpssElement *gpss_profile_ensure (GpssProfile *profile, GpssElementKind kind, GpssEntityKind entity, const char *name,
                                  guint block);
/* Adds a run of which nothing is known yet. */
void gpss_profile_begin_run (GpssProfile *profile);
/* Adds one of which nothing ever will be, since it failed. */
void gpss_profile_skip_run (GpssProfile *profile);
/* Reads from the text what need not be measured, at the places that the runs have shown. Call it before comparing. */
void gpss_profile_settle (GpssProfile *profile);
/* 0 if the block is 0 or the profile has no deck. */
guint gpss_profile_get_line (const GpssProfile *profile, guint block);

static inline double *
gpss_element_get_run (const GpssElement *element, guint run)
{
  return &g_array_index (element->runs, double, (gsize) run *GPSS_N_QUANTITIES);
}

/* 0 if nothing is ever delayed. */
static inline double
gpss_profile_get_mean_delay (const GpssProfile *profile)
{
  return profile->delay_count > 0 ? profile->work / profile->delay_count : 0;
}

/* Over the runs that tell; NAN if none does. */
double gpss_element_mean (const GpssElement *element, GpssQuantity quantity);
/* Whether every run that tells gave the same. */
gboolean gpss_element_is_steady (const GpssElement *element, GpssQuantity quantity);
