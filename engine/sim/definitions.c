/* The commands that define entities and give first values, and the settings that override them. */
#include "engine/sim/data.h"
#include "engine/sim/integration.h"
#include "engine/sim/routine.h"
#include "engine/sim/storage.h"
#include "engine/sim/table.h"

static gboolean
is_initialised (const GpssModel *model, double number)
{
  const GPtrArray *statements = gpss_model_get_deck (model)->statements;

  for (guint index = 0; index < statements->len; index++)
    {
      const GpssStatement *statement = statements->pdata[index];

      for (guint pair = 0; statement->verb == GPSS_VERB_INITIAL && pair < statement->pair_count; pair++)
        {
          const GpssExpression *target = statement->pairs[pair].left;

          if (target->kind == GPSS_EXPRESSION_ATTRIBUTE && target->attribute->sna == GPSS_SNA_X
              && target->children[0]->number == number)
            return TRUE;
        }
    }
  return FALSE;
}

/* A setting names its subject by a bare name, or as X$NAME, X1, S$NAME or S1. */
static gboolean
read_override (const GpssModel *model, const GpssExpression *subject, GpssOverride *override)
{
  const gboolean addressed = subject->kind == GPSS_EXPRESSION_ATTRIBUTE
                             && (subject->attribute->sna == GPSS_SNA_X || subject->attribute->sna == GPSS_SNA_S);
  const GpssExpression *which = addressed ? subject->children[0] : subject;

  override->name = which->kind == GPSS_EXPRESSION_NAME ? gpss_model_find_name (model, which->text) : NULL;
  override->what = override->name != NULL ? gpss_model_get_settable (model, override->name) : GPSS_SETTABLE_NOTHING;
  /* A deck may leave a name's value to a command typed before START. */
  if (!addressed)
    return override->what != GPSS_SETTABLE_NOTHING
           || (override->name != NULL && override->name->kinds == 0 && override->name->definition == NULL);

  const GpssSettable wanted = subject->attribute->sna == GPSS_SNA_X ? GPSS_SETTABLE_SAVEVALUE : GPSS_SETTABLE_CAPACITY;
  const gboolean numbered = which->kind == GPSS_EXPRESSION_NUMBER && which->number >= 1 && which->number <= G_MAXINT32;
  const gboolean found = wanted == GPSS_SETTABLE_CAPACITY
                             ? gpss_model_find_definition (model, GPSS_ENTITY_STORAGE, which) != NULL
                         : numbered ? is_initialised (model, which->number)
                                    : override->what >= wanted;
  override->what = wanted;
  override->number = numbered ? (gint32) which->number : 0;
  return found;
}

gboolean
gpss_sim_add_override (GpssSim *sim, const GpssSetting *setting, GError **error)
{
  g_autoptr (GpssDeck) deck = gpss_deck_parse_expression (setting->name, sim->dialect);
  const GpssStatement *statement = deck->statements->pdata[0];
  GpssOverride override = { .value = setting->value };

  if (statement->broken || !read_override (sim->model, statement->fields[0].expression, &override))
    g_set_error (error, GPSS_MODEL_ERROR, GPSS_MODEL_ERROR_INVALID,
                 _ ("%s cannot be set: the deck has no EQU, INITIAL or STORAGE for it."), setting->name);
  else if (!isfinite (setting->value))
    g_set_error (error, GPSS_MODEL_ERROR, GPSS_MODEL_ERROR_INVALID, _ ("The value for %s must be a finite number."),
                 setting->name);
  else
    {
      g_array_append_val (sim->overrides, override);
      if (override.what == GPSS_SETTABLE_NOTHING)
        g_array_index (sim->names, GpssValue, override.name->index) = override.value;
      return TRUE;
    }
  return FALSE;
}

/* A command given later than the deck has its own way. */
static GpssValue
apply_overrides (const GpssSim *sim, GpssSettable what, const GpssName *name, gint32 number, GpssValue value)
{
  const gboolean in_deck = sim->frames->len == 1 && !g_array_index (sim->frames, GpssFrame, 0).routine->late
                           && sim->phase == GPSS_PHASE_INPUT;

  for (guint index = 0; in_deck && index < sim->overrides->len; index++)
    {
      const GpssOverride *override = &g_array_index (sim->overrides, GpssOverride, index);

      if (override->what == what && (override->name != NULL ? override->name == name : override->number == number))
        value = override->value;
    }
  return value;
}

static void
set_capacity (GpssSim *sim, const GpssAction *action, GpssEntity *storage, const GpssName *name, GpssValue value)
{
  const double capacity =
      gpss_value_to_number (sim, apply_overrides (sim, GPSS_SETTABLE_CAPACITY, name, storage->id.number, value));

  if (capacity < (sim->scans ? 0 : 1) || capacity > G_MAXINT32)
    gpss_sim_fail (sim, "bad-capacity", _ ("The capacity of %s must be from 1 to %d, and here it is %g."),
                   gpss_entity_label (sim, storage), G_MAXINT32, capacity);
  if (sim->failure != NULL)
    return;
  storage->capacity = (gint64) capacity;
  storage->definition = action;
  sim->flag = sim->scans;
  gpss_storage_offer (sim, storage);
}

static void
set_item (GpssSim *sim, const GpssAction *action, const GpssNode *target, GpssEntity *entity, GpssValue value)
{
  const GpssName *name = target->children[0]->name;

  if (target->sna == GPSS_SNA_X)
    gpss_store_savevalue (sim, entity, apply_overrides (sim, GPSS_SETTABLE_SAVEVALUE, name, entity->id.number, value));
  else if (target->sna == GPSS_SNA_S)
    set_capacity (sim, action, entity, name, value);
  else
    gpss_store_switch (sim, entity, target->sna == GPSS_SNA_LS && gpss_value_to_number (sim, value) != 0);
}

static void
initialise (GpssSim *sim, const GpssAction *action, const GpssItem *item, GpssXact *xact)
{
  const GpssNode *target = item->target;
  const GpssValue value = item->value != NULL ? gpss_evaluate (sim, item->value, xact) : gpss_value_unspecified ();

  if (target->kind == GPSS_NODE_CELL)
    {
      gpss_store (sim, target, xact, value);
      return;
    }

  GpssEntity *first =
      gpss_entity_resolve (sim, target->kind == GPSS_NODE_REFERENCE ? target : target->children[0], xact);
  const GpssEntity *last = item->last != NULL ? gpss_entity_resolve (sim, item->last, xact) : first;
  if (first == NULL || last == NULL)
    return;
  if (target->kind == GPSS_NODE_REFERENCE && gpss_entity_check_defined (sim, first))
    gpss_matrix_fill (first, gpss_fit_width (sim, first, value));
  for (gint64 number = first->id.number;
       target->kind != GPSS_NODE_REFERENCE && number <= last->id.number && sim->failure == NULL; number++)
    {
      GpssEntity *entity = gpss_entity_obtain (sim, first->id.kind, first->id.width, (double) number);

      if (entity != NULL)
        set_item (sim, action, target, entity, value);
    }
}

static void
declare (GpssSim *sim, const GpssAction *action, const GpssNode *variable)
{
  const GpssValue blank = action->verb == GPSS_VERB_CHAR ? gpss_value_from_string (sim, "") : 0;
  GpssEntity *array = variable->kind == GPSS_NODE_CELL ? gpss_entity_resolve (sim, variable->children[0], NULL) : NULL;

  if (variable->kind == GPSS_NODE_NAME)
    gpss_store (sim, variable, NULL, blank);
  if (array == NULL)
    return;
  gpss_matrix_define (sim, array, action, variable->children + 1, variable->count - 1);
  gpss_matrix_fill (array, blank);
}

static void
equate (GpssSim *sim, const GpssAction *action)
{
  const GpssValue value = gpss_evaluate (sim, action->operands[A], NULL);
  GpssValue *stored = &g_array_index (sim->names, GpssValue, action->subject->index);
  const gboolean had_value = !gpss_value_is_unspecified (*stored);

  *stored = apply_overrides (sim, GPSS_SETTABLE_VALUE, action->subject->name, 0, value);
  /* GPSS World spends a number on the name before it gives it the value. */
  if (had_value)
    gpss_entity_forget_bindings (sim);
  else
    g_array_append_vals (sim->numbered, &action->subject->index, 1);
}

static void
define_entity (GpssSim *sim, const GpssAction *action, GpssEntity *entity)
{
  if (entity->definition != NULL && action->verb != GPSS_VERB_STORAGE)
    gpss_sim_drop_forms (sim);
  if (action->verb == GPSS_VERB_STORAGE)
    set_capacity (sim, action, entity, action->subject->name, gpss_evaluate (sim, action->operands[A], NULL));
  else if (entity->id.kind == GPSS_ENTITY_TABLE)
    gpss_table_define (sim, entity, action);
  else if (action->verb == GPSS_VERB_MATRIX)
    gpss_matrix_define (sim, entity, action, &action->operands[B], GPSS_MAX_DIMENSIONS);
  else
    entity->definition = action;
  if (action->verb == GPSS_VERB_FUNCTION)
    gpss_function_define (sim, entity);
}

void
gpss_command_define (GpssSim *sim, const GpssAction *action, GpssXact *xact)
{
  const GpssVerb verb = action->verb;

  if (verb == GPSS_VERB_EQU || verb == GPSS_VERB_SYN)
    equate (sim, action);
  else if (verb == GPSS_VERB_INTEGRATE)
    gpss_integration_define (sim, action);
  else if (action->subject != NULL)
    {
      GpssEntity *entity = gpss_entity_resolve (sim, action->subject, NULL);

      if (entity != NULL)
        define_entity (sim, action, entity);
    }
  for (guint index = 0; index < action->item_count; index++)
    if (verb == GPSS_VERB_INTEGER || verb == GPSS_VERB_REAL || verb == GPSS_VERB_CHAR)
      declare (sim, action, action->items[index].target);
    else
      initialise (sim, action, &action->items[index], xact);
}
