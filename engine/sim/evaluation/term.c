/* Makes terms from nodes. */
#include "engine/sim/evaluation/term.h"

#include "engine/sim/core/entity.h"
#include "engine/sim/evaluation/matrix.h"

/* For one operand. It also ends the descent into a variable that depends on itself. */
#define MOST_TERMS 64
/* Procedures that are called from further down than this keep to their nodes. */
#define DEEPEST_CALL 8

typedef struct
{
  GpssSim *sim;
  GpssTermFlags flags;
  guint room;
  guint calls;              /* that this operand lies within */
  GpssProcedure *procedure; /* the innermost of those, or NULL */
  gboolean has_gaps;        /* some part is left to its node */
} Binder;

static void bind (Binder *binder, GpssTerm *term, const GpssNode *node);

/* Only a term that has a mover has a parameter's cell. */
GpssValue
gpss_term_read_source (GpssSim *sim, const GpssTerm *term)
{
  return gpss_evaluators[term->source->kind](sim, term->source, gpss_sim_xact (sim, sim->mover));
}

static GpssValue
evaluate_node (GpssSim *sim, const GpssTransform *transform, GpssValue unused)
{
  const GpssNode *node = transform->node;

  return gpss_transform_pass_on (sim, transform,
                                 gpss_evaluators[node->kind](sim, node, gpss_transform_xact (sim, transform)));
}

GpssValue
gpss_block_read_node (GpssSim *sim, const GpssBlock *block, guint operand, const GpssXact *xact)
{
  return gpss_evaluate (sim, block->action->operands[operand], xact);
}

double
gpss_node_read_steady (const GpssSim *sim, const GpssNode *node)
{
  if (node->kind == GPSS_NODE_NAME && gpss_model_is_steady (sim->model, node->name))
    return g_array_index (sim->values.names, GpssValue, node->index);
  return node->kind == GPSS_NODE_CONSTANT ? node->number : NAN;
}

static gpointer
allocate (const Binder *binder, gsize bytes)
{
  gpointer memory = g_malloc0 (bytes);

  g_ptr_array_add (binder->sim->caches.term_memory, memory);
  return memory;
}

static GpssTransform *
append (const Binder *binder, GpssTerm *term, const GpssNode *node, GpssTransformFunc apply)
{
  GpssTransform **end = &term->first;

  while (*end != NULL)
    end = &(*end)->next;
  *end = allocate (binder, sizeof **end);
  **end = (GpssTransform){ apply, .node = node, .site = 1U << binder->sim->caches.term_memory->len % 31,
                           .has_mover = (binder->flags & GPSS_TERM_HAS_MOVER) != 0 };
  return *end;
}

/* For a term whose first transform needs no value. */
static void
blank (GpssTerm *term)
{
  static const GpssValue nothing = 0;

  *term = (GpssTerm){ { &nothing } };
}

static GpssEntity *
find_bound (const Binder *binder, const GpssNode *reference)
{
  return binder->sim->caches.bindings[reference->binding];
}

static GpssRandom *
find_stream (const Binder *binder, const GpssNode *reference)
{
  const GpssEntity *stream = find_bound (binder, reference);

  return stream != NULL ? &((GpssStream *) stream->data)->random : NULL;
}

/* A definition with gaps could nest without end, and only nodes count how deep they go. */
static gboolean
bind_definition (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  const gboolean had_gaps = binder->has_gaps;

  binder->has_gaps = FALSE;
  bind (binder, term, node);

  const gboolean whole = !binder->has_gaps;
  binder->has_gaps = had_gaps;
  return whole;
}

static gboolean
bind_variable (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  const GpssEntity *variable = find_bound (binder, node);

  return variable != NULL && variable->definition != NULL
         && bind_definition (binder, term, variable->definition->operands[A]);
}

static gboolean
bind_function (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  GpssEntity *function = find_bound (binder, node);
  const GpssFunction *points = function != NULL && function->definition != NULL ? function->definition->function : NULL;

  if (points == NULL || (points->values == NULL && points->count > binder->room)
      || (points->stream == NULL && !bind_definition (binder, term, points->argument)))
    return FALSE;

  GpssTerm *values = points->values == NULL ? allocate (binder, points->count * sizeof *values) : NULL;
  for (guint index = 0; values != NULL && index < points->count; index++)
    if (!bind_definition (binder, &values[index], points->y[index]))
      return FALSE;

  GpssTransform *transform = append (binder, term, node, NULL);
  transform->entity = function;
  transform->points = points;
  transform->arguments = values;
  transform->stream = points->stream != NULL ? find_stream (binder, points->stream) : NULL;
  transform->apply = gpss_transform_choose_function (binder->sim, transform);
  return points->stream == NULL || transform->stream != NULL;
}

static gboolean
bind_cell (GpssTerm *term, const GpssNode *node, const GpssValue *place)
{
  *term = (GpssTerm){ { place }, NULL, node };
  return TRUE;
}

/* FALSE unless the attribute lies ready somewhere. */
static gboolean
bind_attribute_cell (Binder *binder, GpssTerm *term, const GpssNode *node, GpssEntity *entity)
{
  if (entity != NULL && node->kind == GPSS_NODE_PARAMETER)
    {
      *term = (GpssTerm){ gpss_cell_of_parameter (binder->sim, entity), NULL, node, entity };
      g_ptr_array_add (binder->sim->caches.parameter_terms, term);
      return TRUE;
    }
  if (entity != NULL && node->kind == GPSS_NODE_SAVEVALUE && !(binder->flags & GPSS_TERM_NOTES_READS))
    return bind_cell (term, node, &entity->value);
  return node->sna == GPSS_SNA_AC1 && bind_cell (term, node, &binder->sim->clock);
}

static gboolean
bind_attribute (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  const GpssNode *reference = node->count > 0 ? node->children[0] : NULL;
  const gboolean draws = node->sna == GPSS_SNA_RN || node->sna == GPSS_SNA_FRN;
  const gboolean is_numbered = !draws && reference != NULL && reference->binding == 0 && reference->name == NULL;
  GpssEntity *entity = reference != NULL ? find_bound (binder, reference) : NULL;

  if ((!(binder->flags & GPSS_TERM_HAS_MOVER) && gpss_sna_is_of_xact (node->sna))
      || (reference != NULL && entity == NULL && !is_numbered))
    return FALSE;
  if (bind_attribute_cell (binder, term, node, entity))
    return TRUE;
  if (is_numbered)
    bind (binder, term, reference->children[0]);

  GpssTransform *transform = append (binder, term, node, NULL);
  transform->entity = entity;
  transform->stream = draws ? find_stream (binder, reference) : NULL;
  transform->cache = is_numbered ? &binder->sim->caches.entities[reference->entity][reference->width] : NULL;
  transform->apply = gpss_transform_choose_attribute (transform);
  return TRUE;
}

/* The first gives the value, and the second is the transform's own. */
static GpssTransform *
bind_pair (Binder *binder, GpssTerm *term, const GpssNode *node, const GpssNode *first, const GpssNode *second)
{
  bind (binder, term, first);

  GpssTransform *transform = append (binder, term, node, NULL);
  bind (binder, &transform->right, second);
  return transform;
}

static gboolean
bind_operation (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  /* An operation costs less if its second operand is a cell. */
  const gboolean swaps = node->children[0]->kind == GPSS_NODE_CONSTANT
                         && (node->operation == GPSS_OPERATION_ADD || node->operation == GPSS_OPERATION_MULTIPLY);
  GpssTransform *transform = bind_pair (binder, term, node, node->children[swaps], node->children[!swaps]);

  transform->apply = gpss_transform_choose_operation (transform);
  return TRUE;
}

static gboolean
bind_matrix (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  GpssEntity *matrix = find_bound (binder, node->children[0]);

  if (matrix == NULL || !gpss_matrix_is_flat (matrix) || node->count != 3)
    return FALSE;

  GpssTransform *transform = bind_pair (binder, term, node, node->children[1], node->children[2]);
  transform->entity = matrix;
  transform->apply = gpss_transform_choose_matrix (transform);
  return TRUE;
}

static gboolean
bind_calculation (Binder *binder, GpssTerm *term, const GpssNode *call)
{
  bind (binder, term, call->children[0]);
  append (binder, term, call, gpss_transform_calculate);
  return TRUE;
}

static gboolean
bind_truncation (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  bind (binder, term, node->children[0]);

  const GpssTransform *last = term->first;
  while (last != NULL && last->next != NULL)
    last = last->next;
  if (last == NULL || last->points == NULL || !last->points->is_whole)
    append (binder, term, node, gpss_transform_truncate);
  return TRUE;
}

static const GpssTerm *
bind_arguments (Binder *binder, const GpssNode *const *nodes, guint count)
{
  GpssTerm *arguments = allocate (binder, count * sizeof *arguments);

  for (guint index = 0; index < count; index++)
    bind (binder, &arguments[index], nodes[index]);
  return arguments;
}

/* The commonest distribution, and the one whose mean most often varies, takes that as its value. Steady parameters of
 * another need checking only once. The check refuses a NaN. */
static gboolean
bind_distribution (Binder *binder, GpssTerm *term, const GpssNode *call)
{
  const gboolean takes_scale =
      gpss_node_draws_from (call, GPSS_DISTRIBUTION_EXPONENTIAL) && !binder->sim->scans
      && fabs (gpss_node_read_steady (binder->sim, call->children[1])) <= GPSS_DISTRIBUTION_MAX_PARAMETER;

  if (takes_scale)
    bind (binder, term, call->children[2]);

  GpssTransform *transform =
      append (binder, term, call, takes_scale ? gpss_transform_exponential : gpss_transform_sample);
  for (guint index = 1; index < call->count; index++)
    transform->parameters[index - 1] = gpss_node_read_steady (binder->sim, call->children[index]);
  if (!takes_scale && gpss_distribution_check (call->builtin->distribution, transform->parameters) != NULL)
    transform->arguments = bind_arguments (binder, call->children + 1, call->count - 1);
  transform->stream = find_stream (binder, call->children[0]);
  return transform->stream != NULL;
}

static const GpssBoundInstruction *
find_way_on (const GpssProcedure *procedure, const GpssRoutine *routine, guint position)
{
  while (position < routine->length && routine->code[position].kind == GPSS_INSTRUCTION_JUMP
         && routine->code[position].jump > position)
    position = routine->code[position].jump;
  return &procedure->code[position];
}

static void
bind_instruction (Binder *binder, const GpssRoutine *routine, guint position)
{
  const GpssInstruction *source = &routine->code[position];
  GpssBoundInstruction *instruction = &binder->procedure->code[position];

  *instruction = (GpssBoundInstruction){ .source = source,
                                         .kind = source->kind,
                                         .next = find_way_on (binder->procedure, routine, position + 1),
                                         .jump = find_way_on (binder->procedure, routine, source->jump) };
  if (source->kind != GPSS_INSTRUCTION_MAKE_MATRIX && gpss_node_is_plain_local (source->target))
    instruction->local = &binder->procedure->locals[source->target->index];
  if (source->value != NULL)
    bind (binder, &instruction->value, source->value);
  else
    blank (&instruction->value);
}

/* A procedure's terms are made once, and are known before they are finished, since it may call itself. */
static GpssProcedure *
bind_procedure (const Binder *caller, const GpssRoutine *routine)
{
  GHashTable **known = &caller->sim->caches.procedures[caller->flags];

  if (*known == NULL)
    *known = g_hash_table_new (NULL, NULL);

  GpssProcedure *procedure = g_hash_table_lookup (*known, routine);
  if (procedure != NULL || caller->calls == DEEPEST_CALL || routine->local_count > GPSS_MOST_FIXED_LOCALS
      || routine->late)
    return procedure;
  procedure = allocate (caller, sizeof *procedure + routine->length * sizeof *procedure->code);
  g_hash_table_insert (*known, (gpointer) routine, procedure);
  for (guint index = 0; index < routine->length; index++)
    bind_instruction (&(Binder){ caller->sim, caller->flags, MOST_TERMS, caller->calls + 1, procedure }, routine,
                      index);
  return procedure;
}

/* It counts as a gap, for it can nest without end. */
static gboolean
bind_call (Binder *binder, GpssTerm *term, const GpssNode *call)
{
  const guint count = call->routine->argument_count;

  if (count > 0)
    bind (binder, term, call->children[0]);

  GpssTransform *transform =
      append (binder, term, call, binder->procedure != NULL ? gpss_transform_call_within : gpss_transform_call);
  transform->arguments = count > 1 ? bind_arguments (binder, call->children + 1, count - 1) : NULL;
  transform->procedure = bind_procedure (binder, call->routine);
  binder->has_gaps = TRUE;
  return transform->procedure != NULL;
}

static gboolean
bind_by_kind (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  switch (node->kind)
    {
    case GPSS_NODE_CONSTANT:
      return bind_cell (term, node, &node->number);
    case GPSS_NODE_NAME:
      return bind_cell (term, node, &g_array_index (binder->sim->values.names, GpssValue, node->index));
    case GPSS_NODE_LOCAL:
      return bind_cell (term, node, &binder->procedure->locals[node->index]);
    case GPSS_NODE_CALL:
      return bind_call (binder, term, node);
    case GPSS_NODE_PARAMETER:
    case GPSS_NODE_SAVEVALUE:
    case GPSS_NODE_ATTRIBUTE:
      return bind_attribute (binder, term, node);
    case GPSS_NODE_OPERATION:
      return bind_operation (binder, term, node);
    case GPSS_NODE_TRUNCATE:
      return bind_truncation (binder, term, node);
    case GPSS_NODE_VARIABLE:
      return bind_variable (binder, term, node);
    case GPSS_NODE_FUNCTION:
      return bind_function (binder, term, node);
    case GPSS_NODE_CELL:
      return bind_matrix (binder, term, node);
    case GPSS_NODE_BUILTIN:
      if (node->builtin->builtin == GPSS_BUILTIN_DISTRIBUTION)
        return bind_distribution (binder, term, node);
      return node->builtin->effect == GPSS_CALL_CALCULATES && bind_calculation (binder, term, node);
    default:
      return FALSE;
    }
}

static void
bind (Binder *binder, GpssTerm *term, const GpssNode *node)
{
  const gboolean fits = binder->room > 0;

  binder->room -= fits;
  blank (term);
  if (fits && bind_by_kind (binder, term, node))
    return;
  blank (term);
  append (binder, term, node, evaluate_node);
  binder->has_gaps = TRUE;
}

const GpssTerm *
gpss_term_new (GpssSim *sim, const GpssNode *node, GpssTermFlags flags)
{
  return bind_arguments (&(Binder){ sim, flags, MOST_TERMS }, &node, 1);
}

GpssEntity *
gpss_block_bind (GpssSim *sim, GpssBlock *block, const GpssXact *xact)
{
  const GpssNode *reference = block->action->operands[A];

  if (block->terms[A] != NULL)
    return gpss_entity_obtain (sim, reference->entity, reference->width, gpss_term_read_number (sim, block->terms[A]));

  GpssEntity *entity = gpss_entity_resolve (sim, reference, xact);
  if (reference->binding != 0)
    block->entity = entity;
  sim->evaluation.block_entity = entity;
  return entity;
}
