/* Compiles PLUS procedures. */
#include "engine/model/compiler.h"

static gboolean
is_call (const GpssNode *node)
{
  return node->kind == GPSS_NODE_CALL
         || (node->kind == GPSS_NODE_BUILTIN && node->builtin->builtin == GPSS_BUILTIN_DO_COMMAND);
}

static gboolean
contains_call (const GpssNode *node)
{
  for (guint index = 0; index < node->count; index++)
    if (contains_call (node->children[index]))
      return TRUE;
  return is_call (node);
}

static void emit_evaluation (GpssAssembler *assembler, const GpssNode *target, const GpssNode *value, GpssSpan span);

/* Works out the children in order, each into a local of its own, if any of them calls a procedure. */
static const GpssNode *
lift_children (GpssAssembler *assembler, const GpssNode *node, GpssSpan span)
{
  gboolean calls = FALSE;

  for (guint index = 0; index < node->count; index++)
    calls |= contains_call (node->children[index]);
  if (!calls)
    return node;

  GpssNode *copy = gpss_node_new (assembler->compiler, node->kind, node->count);
  *copy = *node;
  for (guint index = 0; index < node->count; index++)
    {
      const GpssNode *child = node->children[index];

      if (child->kind == GPSS_NODE_REFERENCE)
        copy->children[index] = lift_children (assembler, child, span);
      else
        emit_evaluation (assembler, copy->children[index] = gpss_assembler_new_local (assembler), child, span);
    }
  return copy;
}

static void
emit_evaluation (GpssAssembler *assembler, const GpssNode *target, const GpssNode *value, GpssSpan span)
{
  const GpssNode *lifted = lift_children (assembler, value, span);

  gpss_assembler_emit (
      assembler,
      (GpssInstruction){ is_call (value) ? GPSS_INSTRUCTION_CALL : GPSS_INSTRUCTION_EVALUATE, span, target, lifted });
}

/* An expression with no call left in it. */
static const GpssNode *
lift (GpssAssembler *assembler, const GpssExpression *expression, GpssSpan span)
{
  const GpssNode *node = gpss_compile_value (assembler->compiler, expression);

  if (!is_call (node))
    return lift_children (assembler, node, span);

  const GpssNode *result = gpss_assembler_new_local (assembler);
  emit_evaluation (assembler, result, node, span);
  return result;
}

static void
declare (GpssAssembler *assembler, const GpssExpression *name)
{
  GpssCompiler *compiler = assembler->compiler;

  if (!g_hash_table_contains (compiler->locals, name->text))
    g_hash_table_insert (compiler->locals, (gpointer) name->text, GUINT_TO_POINTER (++assembler->local_count));
  else if (name->kind == GPSS_EXPRESSION_ELEMENT || g_hash_table_contains (compiler->local_matrices, name->text))
    gpss_compiler_error (compiler, "duplicate", name->span, _ ("%s is already declared in this procedure."),
                         name->text);
  if (name->kind == GPSS_EXPRESSION_ELEMENT)
    g_hash_table_add (compiler->local_matrices, (gpointer) name->text);
}

static void
declare_temporaries (GpssAssembler *assembler, const GpssPlus *plus)
{
  if (plus->kind == GPSS_PLUS_TEMPORARY)
    declare (assembler, plus->target);
  for (guint index = 0; index < plus->child_count; index++)
    declare_temporaries (assembler, plus->children[index]);
}

static void compile_statement (GpssAssembler *assembler, const GpssPlus *plus);

static void
compile_conditional (GpssAssembler *assembler, const GpssPlus *plus)
{
  const guint top = assembler->code->len;
  const GpssNode *condition = lift (assembler, plus->value, plus->span);
  guint skip = gpss_assembler_emit (assembler,
                                    (GpssInstruction){ GPSS_INSTRUCTION_JUMP_UNLESS, plus->span, .value = condition });

  compile_statement (assembler, plus->children[0]);
  if (plus->kind == GPSS_PLUS_WHILE)
    gpss_assembler_emit (assembler, (GpssInstruction){ GPSS_INSTRUCTION_JUMP, plus->span, .jump = top });
  else if (plus->child_count > 1)
    {
      const guint over = gpss_assembler_emit (assembler, (GpssInstruction){ GPSS_INSTRUCTION_JUMP, plus->span });

      gpss_assembler_land (assembler, skip);
      compile_statement (assembler, plus->children[1]);
      skip = over;
    }
  gpss_assembler_land (assembler, skip);
}

static void
compile_assignment (GpssAssembler *assembler, const GpssPlus *plus)
{
  const GpssNode *value = lift (assembler, plus->value, plus->span);

  emit_evaluation (assembler,
                   lift_children (assembler, gpss_compile_target (assembler->compiler, plus->target), plus->span),
                   value, plus->span);
}

static void
compile_statement (GpssAssembler *assembler, const GpssPlus *plus)
{
  switch (plus->kind)
    {
    case GPSS_PLUS_LABEL:
      gpss_assembler_label (assembler, plus->target->text, plus->target->span);
      G_GNUC_FALLTHROUGH;
    case GPSS_PLUS_BLOCK:
      for (guint index = 0; index < plus->child_count; index++)
        compile_statement (assembler, plus->children[index]);
      break;
    case GPSS_PLUS_TEMPORARY:
      if (plus->target->kind == GPSS_EXPRESSION_ELEMENT)
        gpss_assembler_emit (assembler, (GpssInstruction){ GPSS_INSTRUCTION_MAKE_MATRIX, plus->span,
                                                           lift (assembler, plus->target, plus->span) });
      break;
    case GPSS_PLUS_ASSIGN:
      compile_assignment (assembler, plus);
      break;
    case GPSS_PLUS_CALL:
      emit_evaluation (assembler, NULL, gpss_compile_value (assembler->compiler, plus->value), plus->span);
      break;
    case GPSS_PLUS_GOTO:
      gpss_assembler_aim (assembler, plus->target->text);
      gpss_assembler_emit (assembler, (GpssInstruction){ GPSS_INSTRUCTION_JUMP, plus->span });
      break;
    case GPSS_PLUS_RETURN:
      gpss_assembler_emit (
          assembler,
          (GpssInstruction){ GPSS_INSTRUCTION_RETURN, plus->span,
                             .value = plus->value != NULL ? lift (assembler, plus->value, plus->span) : NULL });
      break;
    default:
      compile_conditional (assembler, plus);
    }
}

void
gpss_compile_procedure (GpssCompiler *compiler, const GpssStatement *statement)
{
  g_autoptr (GHashTable) locals = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) matrices = g_hash_table_new (g_str_hash, g_str_equal);
  GpssAssembler assembler;

  gpss_assembler_init (&assembler, compiler);
  compiler->locals = locals;
  compiler->local_matrices = matrices;
  for (guint index = 0; index < statement->head->child_count; index++)
    g_hash_table_insert (locals, (gpointer) statement->head->children[index]->text,
                         GUINT_TO_POINTER (++assembler.local_count));
  declare_temporaries (&assembler, statement->body);
  compile_statement (&assembler, statement->body);
  gpss_assembler_finish (&assembler, gpss_model_find_symbol (compiler->model, statement->label)->routine);
  compiler->locals = compiler->local_matrices = NULL;
}
