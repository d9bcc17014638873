/* Terms: the operands of a busy block, tied to one simulation.
 *
 * The model's nodes are shared, so evaluating one means finding its entities again each time. A term has them found
 * already, and has the expression of a variable in place of its name. Whatever is out of the ordinary, it leaves to its
 * node. Terms are only a cache: a copy of the simulation drops them, and an observed run never has any. */
#pragma once

#include "engine/sim/evaluate.h"

typedef GpssValue (*GpssTermFunc) (GpssSim *sim, const GpssTerm *term);

struct _GpssTerm
{
  GpssTermFunc work_out; /* NULL if the value lies ready in `cell` */
  GpssCell cell;
  const GpssTerm *left, *right;
  GpssEntity *entity;
  const GpssEntityCache *cache; /* of the entities whose number `left` gives */
  GpssRandom *stream;
  const GpssFunction *points;
  const GpssNode *node;
  gboolean has_mover; /* FALSE in a GENERATE */
  double parameters[GPSS_DISTRIBUTION_MOST_PARAMETERS];
};

typedef enum
{
  GPSS_TERM_HAS_MOVER = 1 << 0,
  GPSS_TERM_NOTES_READS = 1 << 1, /* for a block that can refuse, which a waiter watches through what it reads */
} GpssTermFlags;

/* The simulation owns the term. */
const GpssTerm *gpss_term_new (GpssSim *sim, const GpssNode *node, GpssTermFlags flags);
/* The value of a node that keeps it until an EQU, after which terms are made afresh; else a NaN. */
double gpss_node_read_steady (const GpssSim *sim, const GpssNode *node);
/* Points cells at the parameters again, after those have moved in memory. */
void gpss_terms_follow_parameters (GpssSim *sim);
GpssValue gpss_term_evaluate_node (GpssSim *sim, const GpssTerm *term);

/* Each rule's own file says how a term applies it. The term has its entity, stream and children already. */
GpssTermFunc gpss_term_choose_operation (const GpssTerm *term);
GpssTermFunc gpss_term_choose_attribute (const GpssTerm *term);
GpssTermFunc gpss_term_choose_function (const GpssSim *sim, const GpssTerm *term);
GpssValue gpss_term_work_out_truncated (GpssSim *sim, const GpssTerm *term);
GpssValue gpss_term_work_out_matrix (GpssSim *sim, const GpssTerm *term);
GpssValue gpss_term_work_out_exponential (GpssSim *sim, const GpssTerm *term);
double gpss_term_draw_exponential_carefully (GpssSim *sim, const GpssTerm *term, GpssValue scale);
GpssValue gpss_term_work_out_distribution (GpssSim *sim, const GpssTerm *term);

static inline gboolean
gpss_node_draws_from (const GpssNode *node, GpssDistribution distribution)
{
  return node->kind == GPSS_NODE_BUILTIN && node->builtin->builtin == GPSS_BUILTIN_DISTRIBUTION
         && node->builtin->distribution == distribution;
}

static inline const GpssXact *
gpss_term_xact (const GpssSim *sim, const GpssTerm *term)
{
  return term->has_mover ? gpss_sim_xact (sim, sim->mover) : NULL;
}

GPSS_HOT GpssValue
gpss_term_read (GpssSim *sim, const GpssTerm *term)
{
  if (term->work_out != NULL)
    return term->work_out (sim, term);

  const GpssValue value = *gpss_cell_find (sim, &term->cell);
  return GPSS_LIKELY (!isnan (value)) ? value : gpss_term_evaluate_node (sim, term);
}

GPSS_HOT double
gpss_term_read_number (GpssSim *sim, const GpssTerm *term)
{
  return gpss_value_to_number (sim, gpss_term_read (sim, term));
}

/* The commonest distribution, and the one whose mean most often varies. */
GPSS_HOT double
gpss_term_draw_exponential (GpssSim *sim, const GpssTerm *term)
{
  const GpssValue scale = gpss_term_read (sim, term->right);

  if (GPSS_LIKELY (scale > 0 && scale <= GPSS_DISTRIBUTION_MAX_PARAMETER))
    return term->parameters[0] + scale * gpss_random_world_exponential (term->stream);
  return gpss_term_draw_exponential_carefully (sim, term, scale);
}

/* One of operands A to D, which must be there. `xact` is the mover, or NULL in a GENERATE. */
GPSS_HOT GpssValue
gpss_block_read (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact, GpssMode mode)
{
  if (mode != GPSS_MODE_ANY || GPSS_LIKELY (block->terms[operand] != NULL))
    return gpss_term_read (sim, block->terms[operand]);
  return gpss_evaluate (sim, block->action->operands[operand], xact);
}

GPSS_HOT double
gpss_block_read_number (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact)
{
  return gpss_value_to_number (sim, gpss_block_read (sim, block, operand, xact, GPSS_MODE_ANY));
}

GPSS_HOT gint64
gpss_block_read_integer (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact)
{
  return gpss_number_to_integer (gpss_block_read_number (sim, block, operand, xact));
}

/* The operand that is a block's count of units. */
GPSS_HOT gint64
gpss_block_units (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact, GpssMode mode)
{
  if (mode != GPSS_MODE_ANY || block->units >= 0)
    return (guint32) block->units;
  return gpss_block_read_integer (sim, block, operand, xact);
}
