#include "engine/sim/data.h"

#include "engine/sim/flow.h"
#include "engine/sim/routine.h"

/* The largest number that a width is held to. A fullword is exact far beyond its 32 bits, and so is a parameter whose
 * type the deck leaves unsaid: the true value serves better than an error there. */
static double
largest_in (const GpssSim *sim, GpssEntityId id)
{
  if (id.width == GPSS_WIDTH_HALFWORD
      && (id.kind != GPSS_ENTITY_PARAMETER || gpss_model_get_parameter_width (sim->model) == id.width))
    return G_MAXINT16;
  return id.width == GPSS_WIDTH_BYTE ? G_MAXINT8 : G_MAXDOUBLE;
}

GpssValue
gpss_fit_width (GpssSim *sim, const GpssEntity *entity, GpssValue value)
{
  if (entity->id.width == GPSS_WIDTH_DEFAULT || entity->id.width == GPSS_WIDTH_FLOAT)
    return value;
  value = gpss_truncate (gpss_value_to_number (sim, value));
  if (fabs (value) <= G_MAXINT8 || MAX (value, -value - 1) <= largest_in (sim, entity->id))
    return value;
  gpss_sim_fail (sim, "overflow", _ ("%g does not fit in %s (%s), whose type holds at most %g. Use a wider type."),
                 value, gpss_entity_label (sim, entity), gpss_entity_kind_title (entity->id.kind),
                 largest_in (sim, entity->id));
  return 0;
}

GpssValue
gpss_multiply_by_function (GpssSim *sim, GpssValue value, const GpssNode *function, const GpssXact *xact)
{
  GpssEntity *entity = gpss_entity_resolve (sim, function, xact);
  const double factor = entity != NULL ? gpss_value_to_number (sim, gpss_evaluate_function (sim, entity, xact)) : 0;

  return gpss_evaluate_check_finite (sim, gpss_value_to_number (sim, value) * factor);
}

void
gpss_store_savevalue (GpssSim *sim, GpssEntity *savevalue, GpssValue value)
{
  if (savevalue == NULL || sim->failure != NULL)
    return;
  savevalue->value = gpss_fit_width (sim, savevalue, value);
  savevalue->assigned = TRUE;
  gpss_entity_changed (sim, savevalue);
}

void
gpss_store_switch (GpssSim *sim, GpssEntity *logic_switch, gboolean set)
{
  logic_switch->value = set;
  gpss_entity_changed (sim, logic_switch);
}

static void
store_cell (GpssSim *sim, GpssEntity *matrix, GpssValue *cell, GpssValue value)
{
  if (cell == NULL || sim->failure != NULL)
    return;
  *cell = matrix != NULL ? gpss_fit_width (sim, matrix, value) : value;
  if (matrix != NULL)
    gpss_entity_changed (sim, matrix);
}

void
gpss_store (GpssSim *sim, const GpssNode *target, GpssXact *xact, GpssValue value)
{
  GpssEntity *matrix = NULL;

  if (target->whole)
    value = gpss_truncate (gpss_value_to_number (sim, value));
  if (target->kind == GPSS_NODE_LOCAL)
    *gpss_routine_local (sim, target->index) = value;
  else if (sim->probing && target->kind != GPSS_NODE_LOCAL_CELL)
    gpss_sim_fail (sim, "side-effect", _ ("A watched value cannot change anything."));
  else if (target->kind == GPSS_NODE_NAME)
    g_array_index (sim->names, GpssValue, target->index) = value;
  else if (target->kind == GPSS_NODE_SAVEVALUE)
    gpss_store_savevalue (sim, gpss_entity_resolve (sim, target->children[0], xact), value);
  else if (target->kind == GPSS_NODE_CELL || target->kind == GPSS_NODE_LOCAL_CELL)
    {
      GpssValue *cell = gpss_find_cell (sim, target, xact, &matrix);

      store_cell (sim, matrix, cell, value);
    }
  else if (xact == NULL)
    gpss_evaluate_fail_no_xact (sim);
  else if (target->kind == GPSS_NODE_PARAMETER)
    gpss_store_parameter (sim, gpss_entity_resolve (sim, target->children[0], xact), xact, value);
  else
    {
      gpss_xact_set_priority (sim, xact, gpss_number_to_priority (value));
      sim->flag = sim->scans;
    }
}

GpssOutcome
gpss_run_savevalue (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  GpssEntity *savevalue = gpss_block_entity (sim, block, xact);
  const GpssValue value = gpss_evaluate (sim, block->action->operands[B], xact);

  if (savevalue != NULL)
    gpss_store_savevalue (sim, savevalue, gpss_combine (sim, savevalue->value, block->action->sign, value));
  return gpss_sim_go_on (sim);
}

GpssOutcome
gpss_run_msavevalue (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  GpssEntity *matrix = gpss_block_entity (sim, block, xact);
  GpssValue *cell = matrix != NULL ? gpss_matrix_find_cell (sim, matrix, &action->operands[B], 2, xact) : NULL;
  const GpssValue value = gpss_evaluate (sim, action->operands[D], xact);

  if (cell != NULL)
    store_cell (sim, matrix, cell, gpss_combine (sim, *cell, action->sign, value));
  return gpss_sim_go_on (sim);
}

GpssOutcome
gpss_run_logic (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  GpssEntity *logic_switch = gpss_block_entity (sim, block, xact);
  const GpssCondition condition = block->action->condition;

  if (logic_switch == NULL)
    return GPSS_OUTCOME_FAILED;
  gpss_sim_set_flag (sim, block, xact, GPSS_MODE_ANY);
  gpss_store_switch (sim, logic_switch,
                     condition == GPSS_CONDITION_INVERT ? logic_switch->value == 0 : condition == GPSS_CONDITION_SET);
  return GPSS_OUTCOME_NEXT;
}

GpssOutcome
gpss_run_mark (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  if (block->action->operands[A] == NULL)
    xact->mark = sim->clock;
  else
    gpss_store_parameter (sim, gpss_block_entity (sim, block, xact), xact, sim->clock);
  return gpss_sim_go_on (sim);
}

GpssOutcome
gpss_run_index (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssEntity *source = gpss_block_entity (sim, block, xact);
  const GpssValue base = source != NULL ? gpss_evaluate_parameter (sim, source, xact) : 0;
  const GpssValue sum = gpss_combine (sim, base, '+', gpss_evaluate (sim, block->action->operands[B], xact));

  gpss_store_parameter (sim, gpss_entity_resolve (sim, block->action->operands[C], xact), xact, sum);
  return gpss_sim_go_on (sim);
}

GpssOutcome
gpss_run_plus (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssValue result = gpss_evaluate (sim, block->action->operands[A], xact);

  if (block->action->operands[B] != NULL)
    gpss_store_parameter (sim, gpss_entity_resolve (sim, block->action->operands[B], xact), xact, result);
  return gpss_sim_go_on (sim);
}

typedef struct
{
  const GpssAction *action;
  GpssValue standard; /* operand D, or the best value so far */
  gboolean has_best;
} Search;

static GpssValue
read_counted (GpssSim *sim, const GpssAction *action, gint64 number, const GpssXact *xact)
{
  GpssEntity *entity = gpss_entity_obtain (sim, action->counted->entity, action->counted_width, (double) number);
  const GpssValue value = entity != NULL ? gpss_read_attribute (sim, action->counted->sna, entity, xact) : 0;

  return sim->dialect == GPSS_DIALECT_CLASSIC && action->counted_width != GPSS_WIDTH_FLOAT
             ? gpss_truncate (gpss_value_to_number (sim, value))
             : value;
}

/* For MIN and MAX, whether it is the best so far. */
static gboolean
passes (GpssSim *sim, Search *search, gint64 number, const GpssXact *xact)
{
  const GpssCondition condition = search->action->condition;

  if (search->action->counted == NULL)
    {
      const GpssEntity *entity =
          gpss_entity_obtain (sim, gpss_condition_spec (condition)->entity, GPSS_WIDTH_DEFAULT, (double) number);

      return entity != NULL && gpss_entity_meets (sim, entity, condition, xact);
    }

  const GpssValue value = read_counted (sim, search->action, number, xact);
  if (condition != GPSS_CONDITION_MIN && condition != GPSS_CONDITION_MAX)
    return gpss_values_relate (sim, condition, value, search->standard);
  if (search->has_best
      && !gpss_values_relate (sim, condition == GPSS_CONDITION_MIN ? GPSS_CONDITION_L : GPSS_CONDITION_G, value,
                              search->standard))
    return FALSE;
  search->standard = value;
  search->has_best = TRUE;
  return TRUE;
}

GpssOutcome
gpss_run_search (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  const GpssEntity *parameter = gpss_block_entity (sim, block, xact);
  const gint64 first = gpss_evaluate_integer (sim, action->operands[B], xact);
  const gint64 last = gpss_evaluate_integer (sim, action->operands[C], xact);
  const gboolean counts = block->verb == GPSS_VERB_COUNT;
  const gboolean takes_first =
      !counts && action->condition != GPSS_CONDITION_MIN && action->condition != GPSS_CONDITION_MAX;
  Search search = { action, action->operands[D] != NULL ? gpss_evaluate (sim, action->operands[D], xact) : 0 };
  gint64 result = 0;

  if (last < first)
    return gpss_sim_fail (sim, "bad-range", _ ("The range of entities runs backwards, from %g to %g."), (double) first,
                          (double) last);
  for (gint64 number = first; number <= last && sim->failure == NULL && !(takes_first && result != 0); number++)
    if (passes (sim, &search, number, xact))
      result = counts ? result + 1 : number;
  gpss_store_parameter (sim, parameter, xact, (double) result);
  return gpss_xact_exit (sim, result == 0 ? action->operands[F] : NULL, xact);
}
