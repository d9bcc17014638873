/* Matrices and their cells. */
#pragma once

#include "engine/sim/evaluation/term.h"

typedef struct
{
  guint dimensions;
  guint32 sizes[GPSS_MAX_DIMENSIONS];
  gsize count;
  GpssValue cells[]; /* the last subscript changes fastest */
} GpssMatrix;

/* The cell that a node names, or NULL after a failure; `matrix` is set unless it is a temporary one. */
GpssValue *gpss_find_cell (GpssSim *sim, const GpssNode *node, const GpssXact *xact, GpssEntity **matrix);
GpssValue *gpss_matrix_find_cell (GpssSim *sim, GpssEntity *matrix, const GpssNode *const *subscripts, guint count,
                                  const GpssXact *xact);
GpssValue *gpss_matrix_find_flat_cell (GpssSim *sim, const GpssEntity *matrix, GpssValue row, const GpssTerm *column);
/* Works out a matrix's sizes, and returns the number of cells, or 0 after a failure. */
double gpss_matrix_measure (GpssSim *sim, const GpssNode *const *sizes, guint count, const GpssXact *xact,
                            GpssMatrix *shape);
void gpss_matrix_define (GpssSim *sim, GpssEntity *matrix, const GpssAction *definition, const GpssNode *const *sizes,
                         guint count);
void gpss_matrix_fill (GpssEntity *matrix, GpssValue value);

/* Whether it is defined, with rows and columns only. */
static inline gboolean
gpss_matrix_is_flat (const GpssEntity *matrix)
{
  return matrix->definition != NULL && ((const GpssMatrix *) matrix->data)->dimensions == 2;
}

/* Of a flat matrix; NULL unless both subscripts are numbers within its sizes. */
GPSS_HOT GpssValue *
gpss_matrix_peek (const GpssEntity *matrix, GpssValue row, GpssValue column)
{
  GpssMatrix *data = matrix->data;
  const guint64 down = (guint64) gpss_whole (row) - 1, across = (guint64) gpss_whole (column) - 1;

  return GPSS_LIKELY (down < data->sizes[0] && across < data->sizes[1]) ? &data->cells[down * data->sizes[1] + across]
                                                                        : NULL;
}

/* The cell of a flat matrix, or NULL after a failure. */
GPSS_HOT GpssValue *
gpss_matrix_find_cell_by_terms (GpssSim *sim, const GpssEntity *matrix, const GpssTerm *row, const GpssTerm *column)
{
  const GpssValue down = gpss_term_read (sim, row);
  GpssValue *cell = GPSS_LIKELY (column->first == NULL)
                        ? gpss_matrix_peek (matrix, down, *gpss_cell_find (sim, &column->cell))
                        : NULL;

  return GPSS_LIKELY (cell != NULL) ? cell : gpss_matrix_find_flat_cell (sim, matrix, down, column);
}
