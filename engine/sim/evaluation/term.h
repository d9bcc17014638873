/* Terms: the operands of a busy block, tied to one simulation.
 *
 * The model's nodes are shared, so evaluating one means finding its entities again each time. A term has them found
 * already, and has the expression of a variable in place of its name. It starts from the value in a cell, and puts that
 * through a line of transforms: `FN$Route+1`, where Route goes by P1, is the cell of P1, the function and the addition.
 * Each transform ends by jumping to the next, so most need no stack. Whatever is out of the ordinary, a term leaves to
 * its node. Terms are only a cache: a copy of the simulation drops them, and an observed run never has any. */
#pragma once

#include "engine/sim/core/caches.h"
#include "engine/sim/evaluation/evaluate.h"

typedef enum
{
  GPSS_TERM_HAS_MOVER = 1 << 0,
  GPSS_TERM_NOTES_READS = 1 << 1, /* for a block that can refuse, which a waiter watches through what it reads */
} GpssTermFlags;

/* The simulation owns the term. */
const GpssTerm *gpss_term_new (GpssSim *sim, const GpssNode *node, GpssTermFlags flags);
/* The value of a node that keeps it until an EQU, after which terms are made afresh; else a NaN. */
double gpss_node_read_steady (const GpssSim *sim, const GpssNode *node);
GpssEntity *gpss_block_bind (GpssSim *sim, GpssBlock *block, const GpssXact *xact);
GpssValue gpss_block_read_node (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact);
/* For a term whose cell holds something that is not a number. */
GPSS_COLD GpssValue gpss_term_read_source (GpssSim *sim, const GpssTerm *term);

/* Each rule's own file says how a transform applies it. The transform has its entity, stream and terms already. */
GpssTransformFunc gpss_transform_choose_operation (const GpssTransform *transform);
GpssTransformFunc gpss_transform_choose_attribute (const GpssTransform *transform);
GpssTransformFunc gpss_transform_choose_function (const GpssSim *sim, const GpssTransform *transform);
GpssTransformFunc gpss_transform_choose_matrix (const GpssTransform *transform);
GpssValue gpss_transform_truncate (GpssSim *sim, const GpssTransform *transform, GpssValue value);
GpssValue gpss_transform_calculate (GpssSim *sim, const GpssTransform *transform, GpssValue argument);
GpssValue gpss_transform_exponential (GpssSim *sim, const GpssTransform *transform, GpssValue scale);
GpssValue gpss_transform_sample (GpssSim *sim, const GpssTransform *transform, GpssValue unused);
/* A call in an operand, and one that is an instruction of a procedure. */
GpssValue gpss_transform_call (GpssSim *sim, const GpssTransform *transform, GpssValue first);
GpssValue gpss_transform_call_within (GpssSim *sim, const GpssTransform *transform, GpssValue first);

static inline gboolean
gpss_node_draws_from (const GpssNode *node, GpssDistribution distribution)
{
  return node->kind == GPSS_NODE_BUILTIN && node->builtin->builtin == GPSS_BUILTIN_DISTRIBUTION
         && node->builtin->distribution == distribution;
}

static inline const GpssXact *
gpss_transform_xact (const GpssSim *sim, const GpssTransform *transform)
{
  return transform->has_mover ? gpss_sim_xact (sim, sim->mover) : NULL;
}

GPSS_HOT GpssValue
gpss_transform_pass_on (GpssSim *sim, const GpssTransform *transform, GpssValue value)
{
  return transform->next != NULL ? transform->next->apply (sim, transform->next, value) : value;
}

GPSS_HOT GpssValue
gpss_term_read (GpssSim *sim, const GpssTerm *term)
{
  GpssValue value = *gpss_cell_find (sim, &term->cell);

  if (GPSS_UNLIKELY (isnan (value)))
    value = gpss_term_read_source (sim, term);
  return term->first != NULL ? term->first->apply (sim, term->first, value) : value;
}

GPSS_HOT double
gpss_term_read_number (GpssSim *sim, const GpssTerm *term)
{
  return gpss_value_to_number (sim, gpss_term_read (sim, term));
}

/* One of operands A to D, which must be there. `xact` is the mover, or NULL in a GENERATE. */
GPSS_HOT GpssValue
gpss_block_read (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, block->terms[operand] != NULL);
  if (mode != GPSS_MODE_ANY || GPSS_LIKELY (block->terms[operand] != NULL))
    return gpss_term_read (sim, block->terms[operand]);
  return gpss_block_read_node (sim, block, operand, xact);
}

GPSS_HOT double
gpss_block_read_number (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact)
{
  if (GPSS_LIKELY (block->terms[operand] != NULL))
    return gpss_term_read_number (sim, block->terms[operand]);
  return gpss_value_to_number (sim, gpss_block_read_node (sim, block, operand, xact));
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
  GPSS_FAST_PATH_ENSURES (mode, block->units >= 0);
  if (mode != GPSS_MODE_ANY || block->units >= 0)
    return (guint32) block->units;
  return gpss_block_read_integer (sim, block, operand, xact);
}

/* The entity of a block's operand A, for the mover. */
GPSS_HOT GpssEntity *
gpss_block_entity (GpssSim *sim, GpssBlock *block, const GpssXact *xact)
{
  if (GPSS_LIKELY (block->entity != NULL))
    return block->entity;

  const gint64 number = gpss_whole (*gpss_cell_find (sim, &block->index));
  GpssEntity *entity = *gpss_entity_cache_place (block->cache, number);
  return GPSS_LIKELY (entity->key == number) ? entity : gpss_block_bind (sim, block, xact);
}
