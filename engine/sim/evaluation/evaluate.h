/* Working out operands. After a failure every function here gives 0, and the caller finds `sim->failure` set. */
#pragma once

#include "engine/sim/core/value.h"
#include "engine/sim/core/xact.h"

/* Levels of expression, summed over the variables and functions that are being worked out. It bounds the C stack. */
#define GPSS_MAX_EVALUATION_DEPTH 2000

/* `xact` is NULL where no transaction is active. */
typedef GpssValue (*GpssEvaluator) (GpssSim *sim, const GpssNode *node, const GpssXact *xact);

/* By kind of node. */
extern const GpssEvaluator gpss_evaluators[];

GpssValue gpss_evaluate_parameter_carefully (GpssSim *sim, const GpssEntity *parameter, const GpssXact *xact);
/* -1, 0 or 1. Two strings compare as text, anything else as numbers. */
int gpss_compare (GpssSim *sim, GpssValue left, GpssValue right);
GPSS_COLD gboolean gpss_evaluate_fail_depth (GpssSim *sim);
GPSS_COLD double gpss_evaluate_fail_finite (GpssSim *sim, double number);
GPSS_COLD double gpss_evaluate_fail_no_xact (GpssSim *sim);
GpssEntity *gpss_entity_bind (GpssSim *sim, const GpssNode *reference, const GpssXact *xact);
/* The stream that a reference names, or NULL after a failure. */
GpssRandom *gpss_evaluate_stream (GpssSim *sim, const GpssNode *reference, const GpssXact *xact);

/* attributes.c. `entity` is NULL for an attribute that has none. */
GpssValue gpss_read_attribute (GpssSim *sim, GpssSna sna, GpssEntity *entity, const GpssXact *xact);
/* RN or FRN. */
double gpss_read_random (GpssSna sna, GpssRandom *random);
/* The entity that a reference names. Returns NULL after a failure. */
GPSS_HOT GpssEntity *
gpss_entity_resolve (GpssSim *sim, const GpssNode *reference, const GpssXact *xact)
{
  GpssEntity *entity = sim->caches.bindings[reference->binding];

  return GPSS_LIKELY (entity != NULL) ? entity : gpss_entity_bind (sim, reference, xact);
}

/* Whether the attribute is just what its entity holds now. */
static inline gboolean
gpss_attribute_is_content (GpssSna sna)
{
  return sna == GPSS_SNA_F || sna == GPSS_SNA_S || sna == GPSS_SNA_Q || sna == GPSS_SNA_CH;
}

/* A count or an average of a facility, a storage, a queue or a user chain. */
double gpss_read_level (const GpssSim *sim, GpssSna sna, const GpssEntity *entity);
/* One of the conditions of GATE. */
gboolean gpss_entity_meets (GpssSim *sim, const GpssEntity *entity, GpssCondition condition, const GpssXact *xact);

/* functions.c */
GpssValue gpss_evaluate_function (GpssSim *sim, GpssEntity *function, const GpssXact *xact);
void gpss_function_define (GpssSim *sim, GpssEntity *function);

/* PLUS can do what commands do, so these lie in commands/. With gpss_transform_call() and
 * gpss_transform_call_within() they are the only calls from a part to a later one. */
GpssValue gpss_routine_call (GpssSim *sim, const GpssNode *call, const GpssXact *xact);
double gpss_matrix_analyse (GpssSim *sim, const GpssValue *arguments);
double gpss_matrix_find_effects (GpssSim *sim, const GpssValue *arguments);
double gpss_matrix_fit_surface (GpssSim *sim, const GpssValue *arguments);

/* operations.c */
GpssValue gpss_evaluate_operation (GpssSim *sim, const GpssNode *node, const GpssXact *xact);

/* library.c */
GpssValue gpss_evaluate_builtin (GpssSim *sim, const GpssNode *call, const GpssXact *xact);
/* strings.c */
GpssValue gpss_evaluate_string_builtin (GpssSim *sim, GpssBuiltin builtin, const GpssValue *arguments, guint count);

/* Goes into a variable, a function or a call; the caller takes `levels` off the depth again. Fails and returns FALSE
 * if they go too deep or on too long. */
GPSS_HOT gboolean
gpss_evaluate_descend (GpssSim *sim, guint levels)
{
  sim->evaluation.work = sim->evaluation.depth == 0 ? 0 : sim->evaluation.work + 1;
  if (GPSS_UNLIKELY (sim->evaluation.depth + levels > GPSS_MAX_EVALUATION_DEPTH
                     || sim->evaluation.work > sim->options.max_idle_steps || sim->failure != NULL))
    return gpss_evaluate_fail_depth (sim);
  sim->evaluation.depth += levels;
  return TRUE;
}

GPSS_HOT double
gpss_evaluate_check_finite (GpssSim *sim, double number)
{
  return GPSS_LIKELY (isfinite (number)) ? number : gpss_evaluate_fail_finite (sim, number);
}

/* Where a transaction keeps the parameter that the node reads, or NULL if that takes more than a look. */
GPSS_HOT const GpssValue *
gpss_find_parameter (const GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  const GpssEntity *parameter =
      node->kind == GPSS_NODE_PARAMETER && xact != NULL ? sim->caches.bindings[node->binding] : NULL;

  return GPSS_LIKELY (parameter != NULL) ? &gpss_xact_parameters (sim, xact)[parameter->column] : NULL;
}

GPSS_HOT GpssValue
gpss_evaluate_parameter (GpssSim *sim, const GpssEntity *parameter, const GpssXact *xact)
{
  const GpssValue value =
      xact != NULL && parameter != &sim->entities.scratch ? gpss_xact_parameters (sim, xact)[parameter->column] : NAN;

  return GPSS_LIKELY (!isnan (value)) ? value : gpss_evaluate_parameter_carefully (sim, parameter, xact);
}

GPSS_HOT GpssValue
gpss_evaluate (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  if (node->kind == GPSS_NODE_CONSTANT)
    return node->number;

  const GpssValue *parameter = gpss_find_parameter (sim, node, xact);
  return parameter != NULL && GPSS_LIKELY (!isnan (*parameter)) ? *parameter
                                                                : gpss_evaluators[node->kind](sim, node, xact);
}

GPSS_HOT double
gpss_evaluate_number (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  return node->kind == GPSS_NODE_CONSTANT ? node->number : gpss_value_to_number (sim, gpss_evaluate (sim, node, xact));
}

GPSS_HOT gint64
gpss_evaluate_integer (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  return gpss_number_to_integer (gpss_evaluate_number (sim, node, xact));
}

GPSS_HOT gint32
gpss_number_to_priority (double number)
{
  return (gint32) CLAMP (number, G_MININT32, G_MAXINT32);
}

/* A bit each for "less", "equal" and "greater". */
static inline guint32
gpss_relation_accepts (GpssCondition relation)
{
  static const guint8 accepted[] = {
    [GPSS_CONDITION_NONE] = 2, [GPSS_CONDITION_E] = 2, [GPSS_CONDITION_NE] = 5, [GPSS_CONDITION_G] = 4,
    [GPSS_CONDITION_GE] = 6,   [GPSS_CONDITION_L] = 1, [GPSS_CONDITION_LE] = 3
  };

  return accepted[relation];
}

GPSS_HOT gboolean
gpss_values_accepted (GpssSim *sim, guint32 accepted, GpssValue left, GpssValue right)
{
  const int order = GPSS_LIKELY (!isunordered (left, right)) ? isgreater (left, right) + isgreaterequal (left, right)
                                                             : gpss_compare (sim, left, right) + 1;

  return (accepted >> order) & 1;
}

GPSS_HOT gboolean
gpss_values_relate (GpssSim *sim, GpssCondition relation, GpssValue left, GpssValue right)
{
  return gpss_values_accepted (sim, gpss_relation_accepts (relation), left, right);
}

/* While a TEST is being recorded, notes an entity that it would have to wait for. */
GPSS_HOT void
gpss_sim_note_read (GpssSim *sim, GpssEntity *entity)
{
  if (GPSS_LIKELY (!sim->evaluation.recording))
    return;
  /* The array has this much room from the start. */
  if (sim->evaluation.reads->len < GPSS_USUAL_READS)
    sim->evaluation.reads->pdata[sim->evaluation.reads->len++] = entity;
  else
    g_ptr_array_add (sim->evaluation.reads, entity);
}

/* Whether the target of an assignment, which may be NULL, is a local that takes any value as it is. */
static inline gboolean
gpss_node_is_plain_local (const GpssNode *target)
{
  return target != NULL && target->kind == GPSS_NODE_LOCAL && !target->whole;
}

static inline GpssValue *
gpss_routine_stacked (const GpssSim *sim, guint position)
{
  return &g_array_index (sim->routines.locals, GpssValue, position);
}

static inline GpssValue *
gpss_routine_local (const GpssSim *sim, guint index)
{
  return sim->routines.fixed_locals != NULL ? &sim->routines.fixed_locals[index]
                                            : gpss_routine_stacked (sim, sim->routines.base + index);
}
