/* What a simulation keeps only to save time. Dropping it changes no figure, and a copy starts without it. Whatever
 * makes a cache untrue says so here, and nowhere else is one emptied. */
#pragma once

#include "engine/sim/core/state.h"

typedef struct _GpssTransform GpssTransform;
typedef struct _GpssProcedure GpssProcedure;

/* Gives the value of the whole term: it works on `value`, and passes the result on to the next transform. */
typedef GpssValue (*GpssTransformFunc) (GpssSim *sim, const GpssTransform *transform, GpssValue value);

/* The value in a cell, put through a line of transforms. See evaluation/term.h. */
struct _GpssTerm
{
  GpssCell cell;
  GpssTransform *first;        /* or NULL */
  const GpssNode *source;      /* that the cell stands for */
  const GpssEntity *parameter; /* whose cell it is, or NULL */
};

struct _GpssTransform
{
  GpssTransformFunc apply;
  GpssTransform *next; /* or NULL */
  GpssTerm right;      /* the second operand, or a matrix's column */
  GpssEntity *entity;
  const GpssEntityCache *cache; /* of the entities that the value is the number of */
  GpssRandom *stream;
  const GpssFunction *points;
  const GpssNode *node;
  const GpssTerm *arguments; /* of a call, after the first; of a distribution; or the values of a function */
  GpssProcedure *procedure;
  guint32 site;                                         /* for gpss_random_world_foresee_after() */
  gboolean has_mover;                                   /* FALSE in a GENERATE */
  double parameters[GPSS_DISTRIBUTION_MOST_PARAMETERS]; /* those of a distribution that are steady */
};

#define GPSS_MOST_FIXED_LOCALS 24

typedef struct _GpssBoundInstruction GpssBoundInstruction;

/* Its ways on lead past any plain jumps forward. */
struct _GpssBoundInstruction
{
  GpssTerm value;
  const GpssInstruction *source;
  GpssInstructionKind kind;
  GpssValue *local; /* that takes the value, if that is all which the instruction does; else NULL */
  const GpssBoundInstruction *next, *jump;
};

/* The innermost call has its locals here, so that they can be cells. */
struct _GpssProcedure
{
  GpssValue locals[GPSS_MOST_FIXED_LOCALS];
  GpssBoundInstruction code[];
};

typedef enum
{
  GPSS_CACHE_FAST_PATHS = 1 << 0, /* with the terms; after a change to a definition, a block or the array of names */
  GPSS_CACHE_BINDINGS = 1 << 1,   /* and all that was made from them; after a name has changed its value */
  GPSS_CACHE_INDEXES = 1 << 2,    /* of transactions; after they have all been removed */
} GpssCacheKinds;

/* The site of the draws that blocks make themselves. Transforms share the other bits. */
#define GPSS_SITE_OF_BLOCKS (1U << 31)

/* Makes them empty, over whatever was there. */
void gpss_caches_init (GpssSim *sim);
void gpss_caches_clear (GpssSim *sim);
/* Not during an evaluation. */
void gpss_caches_drop (GpssSim *sim, GpssCacheKinds kinds);
/* Points cells at the parameters again, after those have moved in memory. */
void gpss_caches_follow_parameters (GpssSim *sim);
void gpss_block_drop_caches (GpssSim *sim, GpssBlock *block);
void gpss_block_follow_parameters (const GpssSim *sim, GpssBlock *block);
void gpss_entity_cache_add (GpssEntityCache *cache, GpssEntity *entity);

/* The one place where the entity with that number can be. */
GPSS_HOT GpssEntity **
gpss_entity_cache_place (const GpssEntityCache *cache, gint64 number)
{
  return &cache->entities[(guint32) number & cache->mask];
}

static inline GpssCell
gpss_cell_of_parameter (const GpssSim *sim, const GpssEntity *parameter)
{
  return (GpssCell){ sim->pool.parameters + parameter->column, sim->pool.parameter_columns };
}

GPSS_HOT const GpssValue *
gpss_cell_find (const GpssSim *sim, const GpssCell *cell)
{
  return cell->place + sim->mover * cell->stride;
}
