/* Matrices: those that MATRIX defines, ampervariable arrays, and the temporary ones of procedures. */
#include "engine/sim/evaluation/matrix.h"

#include "engine/sim/core/entity.h"
#include "engine/sim/evaluation/term.h"

double
gpss_matrix_measure (GpssSim *sim, const GpssNode *const *sizes, guint count, const GpssXact *xact, GpssMatrix *shape)
{
  double cells = 1;

  for (shape->dimensions = 0; shape->dimensions < count && sizes[shape->dimensions] != NULL; shape->dimensions++)
    {
      const gint64 size = gpss_evaluate_integer (sim, sizes[shape->dimensions], xact);

      if (size < 1)
        gpss_sim_fail (sim, "bad-matrix", _ ("Each size of a matrix must be at least 1."));
      shape->sizes[shape->dimensions] = (guint32) CLAMP (size, 1, G_MAXINT32);
      cells *= (double) size;
    }
  return sim->failure == NULL ? cells : 0;
}

void
gpss_matrix_define (GpssSim *sim, GpssEntity *matrix, const GpssAction *definition, const GpssNode *const *sizes,
                    guint count)
{
  GpssMatrix shape = { 0 };
  const double cells = gpss_matrix_measure (sim, sizes, count, NULL, &shape);
  GpssMatrix *data = cells > 0 ? gpss_entity_allocate (sim, matrix, sizeof shape + cells * sizeof (GpssValue)) : NULL;

  if (data == NULL)
    return;
  *data = shape;
  data->count = (gsize) cells;
  matrix->definition = definition;
}

void
gpss_matrix_fill (GpssEntity *matrix, GpssValue value)
{
  GpssMatrix *data = matrix->data;

  for (gsize index = 0; data != NULL && index < data->count; index++)
    data->cells[index] = value;
}

GPSS_COLD static void
fail_subscript (GpssSim *sim, guint dimension, guint32 size, double subscript, const GpssEntity *matrix,
                const char *name)
{
  gpss_sim_fail (sim, "out-of-range", _ ("Subscript %u of %s is %g, and it must be from 1 to %g."), dimension + 1,
                 matrix != NULL ? gpss_entity_label (sim, matrix) : name, (double) gpss_number_to_integer (subscript),
                 (double) size);
}

/* A cell's place, as far as one more subscript settles it, or -1 after a failure. `name` is that of a temporary matrix,
 * which has no entity. */
GPSS_HOT gint64
descend (GpssSim *sim, gint64 place, guint dimension, guint32 size, double subscript, const GpssEntity *matrix,
         const char *name)
{
  const guint64 offset = (guint64) gpss_whole (subscript) - 1;

  if (GPSS_LIKELY (offset < size))
    return (gint64) ((guint64) place * size + offset);
  fail_subscript (sim, dimension, size, subscript, matrix, name);
  return -1;
}

/* The place of a cell, or -1 after a failure. Subscripts that are left out count as 1. */
static gint64
locate (GpssSim *sim, const GpssMatrix *shape, const GpssNode *const *subscripts, guint count, const GpssXact *xact,
        const GpssEntity *matrix, const char *name)
{
  gint64 place = 0;

  for (guint dimension = 0; dimension < MAX (count, shape->dimensions) && place >= 0; dimension++)
    place = descend (sim, place, dimension, dimension < shape->dimensions ? shape->sizes[dimension] : 1,
                     dimension < count ? gpss_evaluate_number (sim, subscripts[dimension], xact) : 1, matrix, name);
  return place;
}

G_GNUC_NO_INLINE static GpssValue
read_by_term (GpssSim *sim, const GpssTransform *transform, GpssValue row)
{
  const GpssValue *cell = gpss_matrix_find_flat_cell (sim, transform->entity, row, &transform->right);

  gpss_sim_note_read (sim, transform->entity);
  return gpss_transform_pass_on (sim, transform, GPSS_LIKELY (cell != NULL) ? *cell : 0);
}

/* A column that lies ready needs no call. */
static GpssValue
read_by_cell (GpssSim *sim, const GpssTransform *transform, GpssValue row)
{
  const GpssValue *cell = gpss_matrix_peek (transform->entity, row, *gpss_cell_find (sim, &transform->right.cell));

  return GPSS_LIKELY (cell != NULL && !sim->evaluation.recording) ? gpss_transform_pass_on (sim, transform, *cell)
                                                                  : read_by_term (sim, transform, row);
}

GpssTransformFunc
gpss_transform_choose_matrix (const GpssTransform *transform)
{
  return transform->right.first == NULL ? read_by_cell : read_by_term;
}

GpssValue *
gpss_matrix_find_flat_cell (GpssSim *sim, const GpssEntity *matrix, GpssValue row, const GpssTerm *column)
{
  GpssMatrix *data = matrix->data;
  gint64 place = descend (sim, 0, 0, data->sizes[0], gpss_value_to_number (sim, row), matrix, NULL);

  if (GPSS_LIKELY (place >= 0))
    place = descend (sim, place, 1, data->sizes[1], gpss_term_read_number (sim, column), matrix, NULL);
  return GPSS_LIKELY (place >= 0) ? &data->cells[place] : NULL;
}

GpssValue *
gpss_matrix_find_cell (GpssSim *sim, GpssEntity *matrix, const GpssNode *const *subscripts, guint count,
                       const GpssXact *xact)
{
  GpssMatrix *data = matrix->data;
  const gint64 place =
      gpss_entity_check_defined (sim, matrix) ? locate (sim, data, subscripts, count, xact, matrix, NULL) : -1;

  return place >= 0 ? &data->cells[place] : NULL;
}

/* A temporary matrix's local holds where it begins on the stack of locals: its number of dimensions, its sizes, its
 * cells. */
static GpssValue *
find_temporary_cell (GpssSim *sim, const GpssNode *node, const GpssXact *xact)
{
  const GpssValue start = *gpss_routine_local (sim, node->index);

  if (isnan (start))
    {
      gpss_sim_fail (sim, "undefined", _ ("%s is used before its TEMPORARY MATRIX statement."), node->text);
      return NULL;
    }

  GpssMatrix shape = { (guint) *gpss_routine_stacked (sim, (guint) start) };
  for (guint dimension = 0; dimension < shape.dimensions; dimension++)
    shape.sizes[dimension] = (guint32) *gpss_routine_stacked (sim, (guint) start + 1 + dimension);

  const gint64 place = locate (sim, &shape, node->children, node->count, xact, NULL, node->text);
  return place >= 0 ? gpss_routine_stacked (sim, (guint) start + 1 + shape.dimensions + (guint) place) : NULL;
}

GpssValue *
gpss_find_cell (GpssSim *sim, const GpssNode *node, const GpssXact *xact, GpssEntity **matrix)
{
  if (node->kind == GPSS_NODE_LOCAL_CELL)
    return find_temporary_cell (sim, node, xact);
  *matrix = gpss_entity_resolve (sim, node->children[0], xact);
  return *matrix != NULL ? gpss_matrix_find_cell (sim, *matrix, node->children + 1, node->count - 1, xact) : NULL;
}
