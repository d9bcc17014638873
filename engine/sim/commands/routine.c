/* Obeys a routine's instructions, one frame upon another. */
#include "engine/sim/commands/routine.h"

#include "engine/sim/blocks/data.h"
#include "engine/sim/evaluation/matrix.h"

/* What compiling one more command costs, beyond its text. */
#define COMMAND_OVERHEAD 4096
#define BYTES_PER_CHARACTER 128
/* Instructions within operands, about 5 ms, between questions to the host on whether to go on. */
#define PATIENCE (1 << 18)
/* A procedure's expressions may be as deep as any, but only one of them is being worked out at a time. */
#define CALL_LEVELS (GPSS_MAX_NESTING / 4)

static GpssFrame *
top_frame (const GpssSim *sim)
{
  return gpss_sim_frame (sim, sim->routines.depth - 1);
}

/* Their memory has been claimed. All but the first `given` have no value. */
static void
grow_locals (GpssSim *sim, guint count, guint given)
{
  const guint first = sim->routines.local_count, end = first + count;

  sim->routines.local_count = end;
  if (GPSS_UNLIKELY (end > sim->routines.locals->len))
    g_array_set_size (sim->routines.locals, end);
  for (guint index = first + given; index < end; index++)
    g_array_index (sim->routines.locals, GpssValue, index) = gpss_value_unspecified ();
}

GPSS_HOT void
shrink_locals (GpssSim *sim, guint length)
{
  sim->memory -= (sim->routines.local_count - length) * sizeof (GpssValue);
  sim->routines.local_count = length;
}

GPSS_HOT gboolean
may_call (GpssSim *sim)
{
  if (GPSS_UNLIKELY (sim->routines.depth + sim->routines.nested_calls > GPSS_MAX_CALL_DEPTH))
    gpss_sim_fail (sim, "call-depth",
                   _ ("Procedures have called one another more than %d deep. Does the recursion never end?"),
                   GPSS_MAX_CALL_DEPTH);
  return GPSS_LIKELY (sim->failure == NULL);
}

/* Makes the locals of a call after the last, and returns FALSE after a failure. `call` gives the arguments, and is NULL
 * for a list of commands. */
static gboolean
open_locals (GpssSim *sim, const GpssRoutine *routine, const GpssNode *call, const GpssXact *xact)
{
  const guint base = sim->routines.local_count;

  if (!may_call (sim) || !gpss_sim_claim_bytes (sim, routine->local_count * sizeof (GpssValue)))
    return FALSE;
  grow_locals (sim, routine->local_count, call != NULL ? routine->argument_count : 0);
  for (guint index = 0; call != NULL && index < routine->argument_count; index++)
    {
      const GpssValue value = gpss_evaluate (sim, call->children[index], xact);

      *gpss_routine_stacked (sim, base + index) = value;
    }
  sim->routines.base = base;
  sim->routines.fixed_locals = NULL;
  return TRUE;
}

static void
push (GpssSim *sim, const GpssRoutine *routine, const GpssNode *call)
{
  if (!open_locals (sim, routine, call, NULL))
    return;
  if (sim->routines.depth == sim->routines.frames->len)
    g_array_set_size (sim->routines.frames, sim->routines.depth + 1);
  *gpss_sim_frame (sim, sim->routines.depth++) = (GpssFrame){ routine, 0, sim->routines.base };
}

static void
unwind (GpssSim *sim, guint depth)
{
  if (sim->routines.depth <= depth)
    return;
  shrink_locals (sim, gpss_sim_frame (sim, depth)->base);
  sim->routines.depth = depth;
  sim->routines.base = depth > 0 ? top_frame (sim)->base : 0;
}

void
gpss_routine_add_names (GpssSim *sim)
{
  for (guint index = sim->values.names->len; index < gpss_model_count_names (sim->model); index++)
    {
      const GpssName *name = gpss_model_get_name (sim->model, index);
      const double preset = gpss_model_get_preset (sim->model, name);
      const GpssValue value = !isnan (preset)        ? preset
                              : name->block != 0     ? name->block
                              : name->text[0] == '&' ? 0
                                                     : gpss_value_unspecified ();

      g_array_append_val (sim->values.names, value);
    }
}

const GpssRoutine *
gpss_routine_compile (GpssSim *sim, const char *text, GError **error)
{
  const GpssRoutine *routine = gpss_model_add_command (&sim->model, text, error);

  if (gpss_model_count_names (sim->model) > sim->values.names->len)
    gpss_caches_drop (sim, GPSS_CACHE_FAST_PATHS);
  gpss_routine_add_names (sim);
  return routine;
}

static void
do_command (GpssSim *sim, const GpssNode *call)
{
  const guint known = sim->values.strings->len;
  g_autofree char *text = gpss_value_dup_text (sim, gpss_evaluate (sim, call->children[0], NULL));
  g_autofree char *key = g_strconcat ("\n", text, NULL);
  g_autoptr (GError) error = NULL;

  /* The model keeps each different command, so each is counted once. */
  gpss_value_from_string (sim, key);
  if (sim->values.strings->len > known)
    gpss_sim_claim_memory (sim, COMMAND_OVERHEAD + (double) strlen (text) * BYTES_PER_CHARACTER);
  if (sim->failure != NULL)
    return;

  const GpssRoutine *routine = gpss_routine_compile (sim, text, &error);
  if (routine != NULL)
    push (sim, routine, NULL);
  else
    gpss_sim_fail (sim, "bad-command", _ ("DoCommand cannot obey “%s”. %s"), text, error->message);
}

static void
make_matrix (GpssSim *sim, const GpssNode *matrix, const GpssXact *xact)
{
  GpssMatrix shape = { 0 };
  const double cells = gpss_matrix_measure (sim, matrix->children, matrix->count, xact, &shape);
  const guint start = sim->routines.local_count;

  if (cells == 0 || !gpss_sim_claim_memory (sim, (1 + shape.dimensions + cells) * sizeof (GpssValue)))
    return;
  grow_locals (sim, 1 + shape.dimensions + (guint) cells, 0);
  *gpss_routine_local (sim, matrix->index) = start;
  *gpss_routine_stacked (sim, start) = shape.dimensions;
  for (guint dimension = 0; dimension < shape.dimensions; dimension++)
    *gpss_routine_stacked (sim, start + 1 + dimension) = shape.sizes[dimension];
}

GPSS_HOT void
assign (GpssSim *sim, const GpssNode *target, GpssValue value)
{
  if (gpss_node_is_plain_local (target))
    *gpss_routine_local (sim, target->index) = value;
  else if (target != NULL)
    gpss_store (sim, target, NULL, value);
}

/* The lines of a command that came after the deck are not the deck's, so its faults are laid at its caller. */
static const GpssSpan *
find_site (const GpssSim *sim)
{
  for (guint depth = sim->routines.depth; depth > 0; depth--)
    {
      const GpssFrame *frame = gpss_sim_frame (sim, depth - 1);

      if (!frame->routine->late)
        return &frame->routine->code[MAX (frame->position, 1) - 1].span;
    }
  return NULL;
}

G_GNUC_NO_INLINE static void
check_patience (GpssSim *sim)
{
  sim->routines.nested_instructions = 0;
  if (sim->evaluation.work > sim->options.max_idle_steps)
    gpss_evaluate_fail_depth (sim);
  else if (sim->host.interrupts != NULL && sim->host.interrupts (sim->host.user_data))
    gpss_sim_fail (sim, "interrupted", _ ("The run was interrupted inside this procedure."));
}

/* Counts instructions that an operand has had obeyed, and fails if they go on too long or the host asks for it. */
GPSS_HOT void
charge (GpssSim *sim, guint instructions)
{
  sim->evaluation.work += instructions;
  sim->routines.nested_instructions += instructions;
  if (GPSS_UNLIKELY (sim->evaluation.work > sim->options.max_idle_steps
                     || sim->routines.nested_instructions > PATIENCE))
    check_patience (sim);
}

GPSS_HOT gboolean
is_false (GpssSim *sim, GpssValue value)
{
  return !islessgreater (value, 0) && gpss_value_to_number (sim, value) == 0;
}

/* Obeys any instruction but a return, once it has its value. Returns the position of the next. */
GPSS_HOT guint
obey (GpssSim *sim, const GpssInstruction *instruction, guint next, GpssValue value, const GpssXact *xact)
{
  if (instruction->kind == GPSS_INSTRUCTION_JUMP_UNLESS)
    return is_false (sim, value) ? instruction->jump : next;
  if (instruction->kind == GPSS_INSTRUCTION_JUMP)
    return instruction->jump;
  if (GPSS_LIKELY (instruction->kind == GPSS_INSTRUCTION_EVALUATE || instruction->kind == GPSS_INSTRUCTION_CALL))
    assign (sim, instruction->target, value);
  else if (instruction->kind == GPSS_INSTRUCTION_MAKE_MATRIX)
    make_matrix (sim, instruction->target, xact);
  else if (!gpss_command_obey (sim, instruction->action))
    return instruction->jump;
  return next;
}

static GpssValue call_by_nodes (GpssSim *sim, const GpssRoutine *routine, const GpssNode *call, const GpssXact *xact);

/* Within an operand, DoCommand is left to the library, which refuses it. */
static GpssValue
read_value (GpssSim *sim, const GpssInstruction *instruction, const GpssXact *xact)
{
  const GpssNode *value = instruction->value;

  if (instruction->kind == GPSS_INSTRUCTION_CALL && value->kind == GPSS_NODE_CALL)
    return call_by_nodes (sim, value->routine, value, xact);
  return value != NULL ? gpss_evaluate (sim, value, xact) : 0;
}

GPSS_HOT gboolean
goes_on (const GpssSim *sim)
{
  return GPSS_LIKELY (sim->failure == NULL && !sim->routines.abandoning);
}

/* Obeys a routine whose locals are open up to its RETURN, and gives the value of that. */
static GpssValue
obey_by_nodes (GpssSim *sim, const GpssRoutine *routine, const GpssXact *xact)
{
  for (guint position = 0; goes_on (sim);)
    {
      const GpssInstruction *instruction = &routine->code[position];

      if (!routine->late)
        sim->routines.site = &instruction->span;

      const GpssValue value = read_value (sim, instruction, xact);
      if (instruction->kind == GPSS_INSTRUCTION_RETURN)
        return value;

      const guint next = obey (sim, instruction, position + 1, value, xact);
      if (next <= position)
        charge (sim, position + 1 - next);
      position = next;
    }
  return 0;
}

/* Returns whether it jumps. */
G_GNUC_NO_INLINE static gboolean
obey_source (GpssSim *sim, const GpssTransform *call, const GpssInstruction *source, GpssValue value)
{
  return obey (sim, source, G_MAXUINT, value, gpss_transform_xact (sim, call)) != G_MAXUINT;
}

GPSS_HOT GpssValue
obey_by_terms (GpssSim *sim, const GpssTransform *call)
{
  for (const GpssBoundInstruction *instruction = call->procedure->code; goes_on (sim);)
    {
      sim->routines.site = &instruction->source->span;

      const GpssValue value = gpss_term_read (sim, &instruction->value);
      if (instruction->local != NULL)
        *instruction->local = value;
      else if (instruction->kind == GPSS_INSTRUCTION_RETURN)
        return value;
      else if (instruction->kind == GPSS_INSTRUCTION_JUMP_UNLESS
                   ? is_false (sim, value)
                   : instruction->kind == GPSS_INSTRUCTION_JUMP || obey_source (sim, call, instruction->source, value))
        {
          if (instruction->jump <= instruction)
            charge (sim, (guint) (instruction + 1 - instruction->jump));
          instruction = instruction->jump;
          continue;
        }
      instruction = instruction->next;
    }
  return 0;
}

/* A call within an operand cannot start a run, so it needs no frame. `by_terms` is NULL if it goes by its nodes. */
GPSS_HOT GpssValue
obey_all (GpssSim *sim, const GpssRoutine *routine, const GpssTransform *by_terms, const GpssXact *xact)
{
  const GpssSpan *site = sim->routines.site;

  sim->routines.nested_calls++;
  charge (sim, routine->length);

  const GpssValue result = by_terms != NULL ? obey_by_terms (sim, by_terms) : obey_by_nodes (sim, routine, xact);
  sim->routines.nested_calls--;
  sim->routines.site = site;
  return GPSS_LIKELY (sim->failure == NULL) ? result : 0;
}

static GpssValue
call_by_nodes (GpssSim *sim, const GpssRoutine *routine, const GpssNode *call, const GpssXact *xact)
{
  const guint base = sim->routines.base, stacked = sim->routines.local_count;
  GpssValue *const fixed = sim->routines.fixed_locals;
  const GpssValue result = open_locals (sim, routine, call, xact) ? obey_all (sim, routine, NULL, xact) : 0;

  shrink_locals (sim, stacked);
  sim->routines.base = base;
  sim->routines.fixed_locals = fixed;
  return result;
}

/* The call has its first argument, if it takes any. A procedure that is called from within another may be running
 * already, so what is in its locals is put by until it returns. */
GPSS_HOT GpssValue
call_by_terms (GpssSim *sim, const GpssTransform *call, GpssValue first)
{
  if (!may_call (sim))
    return 0;

  const GpssRoutine *routine = call->node->routine;
  const guint stacked = sim->routines.local_count;
  GpssValue *const outer = sim->routines.fixed_locals, *const locals = call->procedure->locals;
  GpssValue aside[GPSS_MOST_FIXED_LOCALS];

  for (guint index = 1; index < routine->argument_count; index++)
    aside[index] = gpss_term_read (sim, &call->arguments[index - 1]);
  for (guint index = 1; index < routine->local_count; index++)
    {
      const GpssValue value = index < routine->argument_count ? aside[index] : gpss_value_unspecified ();

      aside[index] = locals[index];
      locals[index] = value;
    }
  aside[0] = locals[0];
  locals[0] = routine->argument_count > 0 ? first : gpss_value_unspecified ();
  sim->routines.fixed_locals = locals;

  const GpssValue result = obey_all (sim, routine, call, NULL);
  if (outer != NULL)
    memcpy (locals, aside, routine->local_count * sizeof *locals);
  sim->routines.fixed_locals = outer;
  if (GPSS_UNLIKELY (sim->routines.local_count != stacked))
    shrink_locals (sim, stacked);
  return result;
}

GpssValue
gpss_transform_call_within (GpssSim *sim, const GpssTransform *transform, GpssValue first)
{
  return gpss_transform_pass_on (sim, transform, call_by_terms (sim, transform, first));
}

static GpssValue
descend (GpssSim *sim, const GpssRoutine *routine, const GpssNode *call, const GpssXact *xact)
{
  if (!gpss_evaluate_descend (sim, CALL_LEVELS))
    return 0;

  const GpssValue result = call_by_nodes (sim, routine, call, xact);
  sim->evaluation.depth -= CALL_LEVELS;
  return result;
}

GpssValue
gpss_routine_call (GpssSim *sim, const GpssNode *call, const GpssXact *xact)
{
  return descend (sim, call->routine, call, xact);
}

GpssValue
gpss_transform_call (GpssSim *sim, const GpssTransform *transform, GpssValue first)
{
  if (!gpss_evaluate_descend (sim, CALL_LEVELS))
    return gpss_transform_pass_on (sim, transform, 0);

  const GpssValue result = call_by_terms (sim, transform, first);
  sim->evaluation.depth -= CALL_LEVELS;
  return gpss_transform_pass_on (sim, transform, result);
}

void
gpss_routine_run_now (GpssSim *sim, const GpssRoutine *routine)
{
  descend (sim, routine, NULL, NULL);
}

/* The result goes to the target of the caller's instruction. */
static void
finish_call (GpssSim *sim, GpssValue result)
{
  unwind (sim, sim->routines.depth - 1);
  if (sim->routines.depth > 0)
    assign (sim, top_frame (sim)->routine->code[top_frame (sim)->position - 1].target, result);
}

/* One instruction of the top frame. */
static void
obey_next (GpssSim *sim)
{
  GpssFrame *frame = top_frame (sim);
  const GpssInstruction *instruction = &frame->routine->code[frame->position++];
  const GpssNode *value = instruction->value;

  sim->routines.site = find_site (sim);
  if (instruction->kind == GPSS_INSTRUCTION_CALL)
    value->kind == GPSS_NODE_CALL ? push (sim, value->routine, value) : do_command (sim, value);
  else if (instruction->kind == GPSS_INSTRUCTION_RETURN)
    finish_call (sim, read_value (sim, instruction, NULL));
  else
    frame->position = obey (sim, instruction, frame->position, read_value (sim, instruction, NULL), NULL);
}

gboolean
gpss_routine_has_commands (const GpssSim *sim)
{
  return (sim->routines.depth > 0 && !sim->routines.abandoning) || sim->routines.commands->len > 0;
}

gboolean
gpss_routine_step (GpssSim *sim)
{
  if (sim->routines.abandoning)
    unwind (sim, 0);
  sim->routines.abandoning = FALSE;
  if (sim->routines.depth == 0 && sim->routines.commands->len > 0)
    push (sim, g_ptr_array_remove_index (sim->routines.commands, 0), NULL);
  if (sim->routines.depth == 0)
    return FALSE;
  obey_next (sim);
  sim->routines.site = NULL;
  return TRUE;
}
