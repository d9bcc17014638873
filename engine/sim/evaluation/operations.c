/* Arithmetic and comparisons at run time, for nodes and for terms. */
#include "engine/sim/evaluation/term.h"

G_GNUC_NO_INLINE GPSS_COLD static double
operate_carefully (GpssSim *sim, GpssOperation operation, GpssValue left, GpssValue right)
{
  const gboolean divides = operation == GPSS_OPERATION_DIVIDE || operation == GPSS_OPERATION_QUOTIENT
                           || operation == GPSS_OPERATION_REMAINDER;

  if (gpss_operation_compares (operation))
    return gpss_operate (operation, gpss_compare (sim, left, right), 0);
  left = gpss_value_to_number (sim, left);
  right = gpss_value_to_number (sim, right);
  if (!divides || (operation == GPSS_OPERATION_REMAINDER ? gpss_truncate (right) : right) != 0)
    return gpss_evaluate_check_finite (sim, gpss_operate (operation, left, right));
  /* The IBM dialects define the result as 0. */
  if (!sim->scans || sim->evaluation.probing)
    gpss_sim_fail (sim, "division-by-zero", _ ("Division by zero."));
  return 0;
}

/* Whether plain arithmetic gave the right result. A comparison or a logical operation always gives a number, and the
 * others but the power pass on any value that is not one. */
GPSS_HOT gboolean
is_plain (GpssOperation operation, GpssValue left, GpssValue right, double result)
{
  const gboolean is_logical = gpss_operation_compares (operation) || operation == GPSS_OPERATION_AND
                              || operation == GPSS_OPERATION_OR || operation == GPSS_OPERATION_NOT;
  const gboolean passes_on = !is_logical && operation != GPSS_OPERATION_POWER && operation != GPSS_OPERATION_NEGATE;

  return GPSS_LIKELY ((passes_on || !isunordered (left, right)) && (is_logical || isfinite (result)));
}

GPSS_HOT GpssValue
operate (GpssSim *sim, GpssOperation operation, GpssValue left, GpssValue right)
{
  const double result = gpss_operate (operation, left, right);

  return is_plain (operation, left, right, result) ? result : operate_carefully (sim, operation, left, right);
}

GpssValue
gpss_evaluate_operation (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  const GpssValue left = gpss_evaluate (sim, node->children[0], xact);

  return operate (sim, node->operation, left, gpss_evaluate (sim, node->children[1], xact));
}

GPSS_HOT GpssValue
operate_with_term (GpssSim *sim, const GpssTransform *transform, GpssValue left, GpssOperation operation)
{
  return gpss_transform_pass_on (sim, transform,
                                 operate (sim, operation, left, gpss_term_read (sim, &transform->right)));
}

G_GNUC_NO_INLINE GPSS_COLD static GpssValue
start_again (GpssSim *sim, const GpssTransform *transform, GpssValue left)
{
  return operate_with_term (sim, transform, left, transform->node->operation);
}

/* Reading a cell changes nothing, so it can be read again. */
GPSS_HOT GpssValue
operate_with_cell (GpssSim *sim, const GpssTransform *transform, GpssValue left, GpssValue right,
                   GpssOperation operation)
{
  if (operation == GPSS_OPERATION_REMAINDER && GPSS_UNLIKELY (!gpss_remainder_is_short (left, right)))
    return start_again (sim, transform, left);

  const double result = gpss_operate (operation, left, right);
  return operation == GPSS_OPERATION_REMAINDER || is_plain (operation, left, right, result)
             ? gpss_transform_pass_on (sim, transform, result)
             : start_again (sim, transform, left);
}

/* clang-format off */
#define OPERATIONS(X) \
  X (NEGATE) X (NOT) X (POWER) X (MULTIPLY) X (DIVIDE) X (QUOTIENT) X (REMAINDER) X (ADD) X (SUBTRACT) \
  X (EQUAL) X (UNEQUAL) X (GREATER) X (AT_LEAST) X (LESS) X (AT_MOST) X (AND) X (OR)
/* clang-format on */

/* By the second operand: one that has transforms, a parameter, or a cell in a fixed place. */
#define DEFINE(name)                                                                                                   \
  static GpssValue term_##name (GpssSim *sim, const GpssTransform *transform, GpssValue left)                          \
  {                                                                                                                    \
    return operate_with_term (sim, transform, left, GPSS_OPERATION_##name);                                            \
  }                                                                                                                    \
  static GpssValue parameter_##name (GpssSim *sim, const GpssTransform *transform, GpssValue left)                     \
  {                                                                                                                    \
    return operate_with_cell (sim, transform, left, *gpss_cell_find (sim, &transform->right.cell),                     \
                              GPSS_OPERATION_##name);                                                                  \
  }                                                                                                                    \
  static GpssValue fixed_##name (GpssSim *sim, const GpssTransform *transform, GpssValue left)                         \
  {                                                                                                                    \
    return operate_with_cell (sim, transform, left, *transform->right.cell.place, GPSS_OPERATION_##name);              \
  }
OPERATIONS (DEFINE)
#undef DEFINE

GpssTransformFunc
gpss_transform_choose_operation (const GpssTransform *transform)
{
#define ROW(name) [GPSS_OPERATION_##name] = { term_##name, parameter_##name, fixed_##name },
  static const GpssTransformFunc functions[][3] = { OPERATIONS (ROW) };
#undef ROW

  return functions[transform->node->operation][transform->right.first != NULL       ? 0
                                               : transform->right.parameter != NULL ? 1
                                                                                    : 2];
}

G_GNUC_NO_INLINE GPSS_COLD static GpssValue
truncate_carefully (GpssSim *sim, const GpssTransform *transform, GpssValue value)
{
  return gpss_transform_pass_on (sim, transform, gpss_truncate (gpss_value_to_number (sim, value)));
}

GpssValue
gpss_transform_truncate (GpssSim *sim, const GpssTransform *transform, GpssValue value)
{
  return GPSS_LIKELY (gpss_whole (value) != G_MININT64) ? gpss_transform_pass_on (sim, transform, gpss_truncate (value))
                                                        : truncate_carefully (sim, transform, value);
}
