/* Parameters, savevalues, switches and matrices, and the blocks that change or search them. */
#pragma once

#include "engine/sim/waiting.h"

typedef struct
{
  guint dimensions;
  guint32 sizes[GPSS_MAX_DIMENSIONS];
  gsize count;
  GpssValue cells[]; /* the last subscript changes fastest */
} GpssMatrix;

/* The value as a cell of that width holds it. */
GpssValue gpss_fit_width (GpssSim *sim, const GpssEntity *entity, GpssValue value);

GpssValue gpss_multiply_by_function (GpssSim *sim, GpssValue value, const GpssNode *function, const GpssXact *xact);
void gpss_store_savevalue (GpssSim *sim, GpssEntity *savevalue, GpssValue value);
void gpss_store_switch (GpssSim *sim, GpssEntity *logic_switch, gboolean set);
/* Assigns to whatever `target` names. */
void gpss_store (GpssSim *sim, const GpssNode *target, GpssXact *xact, GpssValue value);

/* matrix.c. The cell that a node names, or NULL after a failure; `matrix` is set unless it is a temporary one. */
GpssValue *gpss_find_cell (GpssSim *sim, const GpssNode *node, const GpssXact *xact, GpssEntity **matrix);
GpssValue *gpss_matrix_find_cell (GpssSim *sim, GpssEntity *matrix, const GpssNode *const *subscripts, guint count,
                                  const GpssXact *xact);
/* Works out a matrix's sizes, and returns the number of cells, or 0 after a failure. */
double gpss_matrix_measure (GpssSim *sim, const GpssNode *const *sizes, guint count, const GpssXact *xact,
                            GpssMatrix *shape);
void gpss_matrix_define (GpssSim *sim, GpssEntity *matrix, const GpssAction *definition, const GpssNode *const *sizes,
                         guint count);
void gpss_matrix_fill (GpssEntity *matrix, GpssValue value);
/* analysis.c: PLUS's ANOVA. */
double gpss_matrix_analyse (GpssSim *sim, const GpssValue *arguments);

GpssOutcome gpss_run_savevalue (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_msavevalue (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_logic (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_mark (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_index (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_plus (GpssSim *sim, GpssBlock *block, GpssXact *xact);
/* COUNT and SELECT. */
GpssOutcome gpss_run_search (GpssSim *sim, GpssBlock *block, GpssXact *xact);

/* What a cell holds after an assignment whose operand A has that sign. */
GPSS_HOT GpssValue
gpss_combine (GpssSim *sim, GpssValue old, char sign, GpssValue value)
{
  if (sign == 0)
    return value;

  const double before = G_LIKELY (!isnan (old))           ? old
                        : gpss_value_is_unspecified (old) ? 0
                                                          : gpss_value_convert (sim, old);
  const double change = gpss_value_to_number (sim, value);
  return gpss_evaluate_check_finite (sim, sign == '+' ? before + change : before - change);
}

/* Does nothing if `parameter` is NULL, or after a failure. */
GPSS_HOT void
gpss_store_parameter (GpssSim *sim, const GpssEntity *parameter, const GpssXact *xact, GpssValue value)
{
  if (G_LIKELY (parameter != NULL && sim->failure == NULL))
    gpss_xact_parameters (sim, xact)[parameter->column] = sim->scans ? gpss_fit_width (sim, parameter, value) : value;
}

GPSS_HOT GpssOutcome
gpss_run_assign (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssMode mode)
{
  const GpssAction *action = block->action;
  const GpssEntity *parameter = gpss_block_entity (sim, block, xact);
  GpssValue value = gpss_evaluate (sim, action->operands[B], xact);

  if (G_UNLIKELY (parameter == NULL))
    return GPSS_OUTCOME_FAILED;
  if (G_UNLIKELY (action->operands[C] != NULL))
    value = gpss_multiply_by_function (sim, value, action->operands[C], xact);
  if (action->sign != 0)
    value = gpss_combine (sim, gpss_xact_parameters (sim, xact)[parameter->column], action->sign, value);
  gpss_store_parameter (sim, parameter, xact, value);
  return gpss_sim_go_on (sim);
}
