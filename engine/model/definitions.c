/* Compiles what is particular to definitions: their subject, a function's points, lists of items. */
#include "engine/model/compiler.h"

#include <math.h>

/* Textbooks end a table at .999 as often as at 1. */
#define NEARLY_CERTAIN 0.99

gboolean
gpss_expression_is_range (const GpssExpression *expression)
{
  return expression != NULL && expression->kind == GPSS_EXPRESSION_OPERATION
         && expression->operation == GPSS_OPERATION_SUBTRACT && !expression->parenthesised;
}

GpssWidth
gpss_width_from_word (const char *word)
{
  switch (*word != '\0' ? g_ascii_toupper (word[strlen (word) - 1]) : 0)
    {
    case 'F':
    case 'X':
      return GPSS_WIDTH_FULLWORD;
    case 'H':
      return GPSS_WIDTH_HALFWORD;
    case 'B':
      return GPSS_WIDTH_BYTE;
    case 'L':
      return GPSS_WIDTH_FLOAT;
    default:
      return GPSS_WIDTH_DEFAULT;
    }
}

static void
compile_subject (GpssCompiler *compiler, GpssAction *action)
{
  const GpssStatement *statement = action->statement;
  const GpssEntityKind kind = gpss_verb_spec (action->verb)->defines;
  const GpssExpression label = gpss_statement_get_label (statement);

  if (kind != GPSS_ENTITY_NONE)
    action->subject = gpss_compile_reference (compiler, kind, gpss_width_from_word (statement->fields[0].text), &label);
  else if (gpss_verb_does (action->verb, GPSS_EQUATES) || action->verb == GPSS_VERB_INTEGRATE)
    {
      GpssNode *name = gpss_node_new (compiler, GPSS_NODE_NAME, 0);

      name->name = &gpss_compiler_intern (compiler, statement->label, statement->label_span)->name;
      name->index = name->name->index;
      name->text = name->name->spelling;
      action->subject = name;
      if (name->name->block != 0 && !gpss_dialect_spec (compiler->dialect)->cards)
        gpss_compiler_error (compiler, "duplicate", statement->label_span,
                             _ ("%s is the label of a block, so it cannot be given another value."), name->text);
    }
}

static gboolean
read_function_type (GpssCompiler *compiler, const GpssStatement *statement, GpssFunction *function)
{
  const GpssField *field = &statement->fields[1];
  g_autofree char *capitals = gpss_name_fold (field->text);
  g_autofree char *type = gpss_name_to_latin (capitals);
  guint64 count = 0;

  if (*type == '\0')
    return FALSE;
  if (strchr ("CDELMS", type[0]) == NULL || !g_ascii_string_to_unsigned (type + 1, 10, 1, G_MAXINT, &count, NULL))
    gpss_compiler_error (compiler, "bad-function", field->span,
                         _ ("The type is one of the letters C, D, E, L and M, with the number of points, as in D3."));
  else if (count != statement->pair_count)
    gpss_compiler_error (compiler, "bad-function", field->span,
                         ngettext ("The type says %s, but %u point follows.", "The type says %s, but %u points follow.",
                                   statement->pair_count),
                         type, statement->pair_count);
  else
    {
      function->type = type[0] == 'S' ? 'E' : type[0];
      function->count = statement->pair_count;
    }
  return function->count > 0;
}

static void
check_point (GpssCompiler *compiler, const GpssFunction *function, guint index, GpssSpan span)
{
  const double x = function->x[index];

  if (function->type == 'L' || function->type == 'M')
    {
      if (x != index + 1)
        gpss_compiler_error (compiler, "bad-function", span,
                             _ ("The points of a list function are numbered 1, 2, 3 and so on."));
    }
  else if (index > 0 && x < function->x[index - 1])
    gpss_compiler_error (
        compiler, "bad-function", span,
        function->stream != NULL
            ? _ ("Probabilities in a function are cumulative: each is the sum of all so far, so they must rise.")
            : _ ("The x values of a function must rise."));
  else if (function->stream != NULL && (x < 0 || x > 1))
    gpss_compiler_error (compiler, "bad-function", span,
                         _ ("With a random argument, x is a cumulative probability from 0 to 1."));
}

/* Probabilities that add up to 1 are each point's own, where GPSS wants the sums so far. */
static void
check_cumulative (GpssCompiler *compiler, const GpssStatement *statement, const GpssFunction *function)
{
  g_autoptr (GArray) fix = gpss_replacements_new ();
  gboolean rises = TRUE;
  double sum = 0;

  for (guint index = 0; index < function->count; index++)
    {
      const GpssExpression *left = statement->pairs[index].left;
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      if (left == NULL || function->x[index] <= 0 || function->x[index] >= 1)
        return;
      rises &= index == 0 || function->x[index] >= function->x[index - 1];
      sum += function->x[index];
      gpss_replacements_add (fix, left->span.start, left->span.end, g_ascii_formatd (text, sizeof text, "%.9g", sum));
    }
  if (fabs (sum - 1) > 1e-9 || function->x[function->count - 1] > NEARLY_CERTAIN || statement->expanded)
    return;

  GpssSeverity severity = rises ? GPSS_SEVERITY_WARNING : GPSS_SEVERITY_ERROR;
  for (guint index = 0; index < function->count; index++)
    {
      const GpssSpan span = statement->pairs[index].left->span;
      const GpssSeverity withdrawn = gpss_compiler_withdraw (compiler, span.start, span.end);

      severity = MIN (severity, withdrawn);
    }

  GpssDiagnostic *diagnostic =
      gpss_diagnostics_add (compiler->diagnostics, severity, "not-cumulative", statement->operands_span,
                            _ ("These probabilities add up to 1, so they seem to be each value’s own. A function takes "
                               "them cumulative: each is the sum of all so far, and the last is 1."));
  diagnostic->fix_title = g_strdup (_ ("Add Them Up"));
  diagnostic->fix = g_steal_pointer (&fix);
}

static void
compile_points (GpssCompiler *compiler, const GpssStatement *statement, GpssFunction *function)
{
  double *x = gpss_compiler_allocate (compiler, function->count * sizeof *x);
  double *values = gpss_compiler_allocate (compiler, function->count * sizeof *values);

  function->x = x;
  function->values = values;
  function->y = gpss_compiler_allocate (compiler, function->count * sizeof (GpssNode *));
  function->is_whole = function->type != 'C';
  compiler->fractions = TRUE;
  for (guint index = 0; index < function->count; index++)
    {
      const GpssPair *point = &statement->pairs[index];

      x[index] = index + 1;
      if (point->left != NULL && !gpss_model_fold (compiler->model, point->left, &x[index]))
        gpss_compiler_error (compiler, "bad-function", point->left->span, _ ("The x of a point must be a number."));
      else
        check_point (compiler, function, index, (point->left != NULL ? point->left : point->right)->span);
      function->y[index] = gpss_compile_value (compiler, point->right);
      values[index] = function->y[index]->number;
      if (function->y[index]->kind != GPSS_NODE_CONSTANT)
        function->values = NULL;
      function->is_whole &=
          function->values != NULL && values[index] == trunc (values[index]) && !signbit (values[index]);
    }
  compiler->fractions = FALSE;
  if (function->stream != NULL && function->type != 'C')
    check_cumulative (compiler, statement, function);
}

static void
compile_function (GpssCompiler *compiler, GpssAction *action)
{
  GpssFunction *function = gpss_compiler_allocate (compiler, sizeof *function);
  const GpssNode *argument = action->operands[0];

  if (argument == NULL || !read_function_type (compiler, action->statement, function))
    return;
  function->argument = argument;
  if (argument->kind == GPSS_NODE_ATTRIBUTE && (argument->sna == GPSS_SNA_RN || argument->sna == GPSS_SNA_FRN))
    function->stream = argument->children[0];
  if (function->stream != NULL && (function->type == 'L' || function->type == 'M'))
    gpss_compiler_error (compiler, "bad-function", action->statement->fields[0].span,
                         _ ("A list function cannot have a random argument. Use type D or E."));
  compile_points (compiler, action->statement, function);
  action->function = function;
}

static gboolean
is_item_target (GpssVerb verb, const GpssExpression *target)
{
  if (gpss_verb_does (verb, GPSS_DECLARES))
    return target->text != NULL && target->text[0] == '&' && target->kind != GPSS_EXPRESSION_STRING;
  if (target->kind != GPSS_EXPRESSION_ATTRIBUTE)
    return verb == GPSS_VERB_INITIAL && target->kind == GPSS_EXPRESSION_NAME;

  const GpssSna sna = target->attribute->sna;
  return verb == GPSS_VERB_INITIAL ? sna == GPSS_SNA_X || sna == GPSS_SNA_MX || sna == GPSS_SNA_LS || sna == GPSS_SNA_LR
                                   : sna == GPSS_SNA_S;
}

static const char *
describe_items (GpssVerb verb)
{
  if (verb == GPSS_VERB_INITIAL)
    return _ ("INITIAL sets a savevalue (X$Name), a cell (MX$Name(1,2)), a switch (LS$Name) or a whole matrix.");
  if (gpss_verb_does (verb, GPSS_DECLARES))
    return _ ("The name of a variable begins with &.");
  return _ ("Write the storage's name before STORAGE, or list capacities after it, as in S$Name,3.");
}

static void
compile_item (GpssCompiler *compiler, GpssVerb verb, const GpssPair *pair, GpssItem *item)
{
  const GpssExpression *right = pair->right;

  if (!is_item_target (verb, pair->left)
      || (pair->last != NULL
          && (pair->left->child_count != 1 || pair->last->attribute != pair->left->attribute
              || pair->last->kind != GPSS_EXPRESSION_ATTRIBUTE))
      || (right == NULL && gpss_is_attribute (pair->left, GPSS_SNA_S)))
    {
      gpss_compiler_error (compiler, "bad-operand", pair->left->span, "%s", describe_items (verb));
      return;
    }
  compiler->fractions = TRUE;
  if (verb == GPSS_VERB_INITIAL && pair->left->kind == GPSS_EXPRESSION_NAME)
    item->target = gpss_compile_reference (compiler, GPSS_ENTITY_MATRIX, GPSS_WIDTH_DEFAULT, pair->left);
  else if (pair->left->kind == GPSS_EXPRESSION_ATTRIBUTE)
    item->target = gpss_compile_value (compiler, pair->left);
  else
    item->target = gpss_compile_target (compiler, pair->left);
  if (pair->last != NULL)
    item->last = gpss_compile_value (compiler, pair->last)->children[0];
  if (right == NULL)
    item->value = gpss_node_new_constant (compiler, 1);
  else if (right->kind != GPSS_EXPRESSION_NAME || !g_str_equal (right->text, "UNSPECIFIED"))
    item->value = gpss_compile_value (compiler, right);
  compiler->fractions = FALSE;
}

static void
compile_items (GpssCompiler *compiler, GpssAction *action)
{
  const GpssStatement *statement = action->statement;
  GpssItem *items = gpss_compiler_allocate (compiler, statement->pair_count * sizeof *items);

  for (guint index = 0; index < statement->pair_count; index++)
    compile_item (compiler, action->verb, &statement->pairs[index], &items[index]);
  action->items = items;
  action->item_count = statement->pair_count;
}

static gboolean
is_entity_attribute (const GpssExpression *expression)
{
  return expression->kind == GPSS_EXPRESSION_ATTRIBUTE && expression->child_count > 0;
}

static const GpssNode *
compile_entity_of (GpssCompiler *compiler, const GpssExpression *attribute)
{
  return gpss_compile_reference (compiler, attribute->attribute->entity, attribute->attribute->width,
                                 attribute->children[0]);
}

/* RESET and CLEAR list the entities to leave alone, written as attributes: one, or a range such as X1-X4. */
static void
compile_spared (GpssCompiler *compiler, GpssAction *action)
{
  GpssItem *items = gpss_compiler_allocate (compiler, GPSS_MAX_OPERANDS * sizeof *items);

  action->items = items;
  for (guint index = 0; index < GPSS_MAX_OPERANDS; index++)
    {
      const GpssExpression *spared = action->statement->fields[index].expression;

      if (spared == NULL)
        continue;

      const GpssExpression *first = gpss_expression_is_range (spared) ? spared->children[0] : spared;
      const GpssExpression *last = gpss_expression_is_range (spared) ? spared->children[1] : spared;
      if (is_entity_attribute (first) && is_entity_attribute (last) && first->attribute == last->attribute)
        items[action->item_count++] =
            (GpssItem){ compile_entity_of (compiler, first), .last = compile_entity_of (compiler, last) };
      else
        gpss_compiler_error (compiler, "bad-operand", spared->span,
                             _ ("An entity to leave alone is written as an attribute, such as X$Total or Q1."));
    }
}

void
gpss_compile_definition (GpssCompiler *compiler, GpssAction *action)
{
  const GpssStatement *statement = action->statement;

  if (statement->label != NULL && !gpss_verb_is_block (action->verb))
    compile_subject (compiler, action);
  if (gpss_verb_defines (action->verb, GPSS_ENTITY_FUNCTION))
    compile_function (compiler, action);
  else if (statement->pair_count > 0)
    compile_items (compiler, action);
  else if (gpss_verb_find_operand (action->verb, GPSS_IS_SPARED) < GPSS_MAX_OPERANDS)
    compile_spared (compiler, action);
  else if (action->verb == GPSS_VERB_FVARIABLE && gpss_dialect_spec (compiler->dialect)->whole_numbers
           && action->operands[0] != NULL)
    action->operands[0] = gpss_node_truncate (compiler, action->operands[0]);
  else if (action->verb == GPSS_VERB_BVARIABLE && action->operands[0] != NULL)
    action->operands[0] = gpss_node_new_operation (compiler, GPSS_OPERATION_UNEQUAL, action->operands[0],
                                                   gpss_node_new_constant (compiler, 0));
}
