/* The compiler's messages about names, with the name that was probably meant. */
#include "engine/deck/columns.h"
#include "engine/deck/decimals.h"
#include "engine/model/compiler.h"

#define MAX_DIAGNOSTICS 1000
/* Looking for a near name reads every name, so only the first errors get that. */
#define MAX_SUGGESTIONS 100

gpointer
gpss_compiler_allocate (GpssCompiler *compiler, gsize bytes)
{
  gpointer memory = g_malloc0 (bytes);

  g_ptr_array_add (compiler->model->memory, memory);
  return memory;
}

/* May return NULL. */
GpssDiagnostic *
gpss_compiler_error (GpssCompiler *compiler, const char *code, GpssSpan span, const char *format, ...)
{
  va_list arguments;

  if (compiler->diagnostics->len >= MAX_DIAGNOSTICS)
    return NULL;
  va_start (arguments, format);
  g_autofree char *message = gpss_say_valist (format, arguments);
  va_end (arguments);
  return gpss_diagnostics_add (compiler->diagnostics, GPSS_SEVERITY_ERROR, code, span, "%s", message);
}

static gboolean
can_be (const GpssSymbol *symbol, GpssEntityKind kind)
{
  if (kind == GPSS_ENTITY_BLOCK)
    return symbol->name.block != 0;
  return kind == GPSS_ENTITY_NONE ? symbol->name.is_variable : (symbol->defined_kinds & GPSS_KIND_BIT (kind)) != 0;
}

static const char *
find_near_name (const GpssCompiler *compiler, const GpssSymbol *wanted, GpssEntityKind kind)
{
  guint least = G_MAXUINT;
  const char *nearest = NULL;

  for (guint index = 0; compiler->diagnostics->len < MAX_SUGGESTIONS && index < compiler->model->symbols->len; index++)
    {
      const GpssSymbol *symbol = compiler->model->symbols->pdata[index];

      if (can_be (symbol, kind) && gpss_name_is_nearer (wanted->name.text, symbol->name.text, &least))
        nearest = symbol->name.spelling;
    }
  return nearest;
}

/* GPSS World looks a name up only when the run needs it. So a deck whose run may never need this one is `runnable`:
 * it gets a warning now, and an error if the time comes. */
static GpssDiagnostic *
report_undefined (GpssCompiler *compiler, const GpssSymbol *symbol, GpssSpan span, const char *sentence,
                  const char *meant, gboolean runnable)
{
  GpssDiagnostic *error =
      meant == NULL ? gpss_compiler_error (compiler, "undefined", span, "%s", sentence)
                    : gpss_compiler_error (compiler, "undefined", span, _ ("%s Did you mean %s?"), sentence, meant);

  if (error != NULL && runnable && !gpss_dialect_spec (compiler->dialect)->assembled && !compiler->late
      && compiler->diagnostics->len < MAX_DIAGNOSTICS / 2)
    error->severity = GPSS_SEVERITY_WARNING;
  if (error == NULL || meant == NULL || compiler->late || span.end - span.start != strlen (symbol->name.text))
    return error;

  g_autofree char *title = g_strdup_printf (_ ("Change to %s"), meant);
  gpss_replacements_add (gpss_diagnostic_offer (error, title), span.start, span.end, meant);
  return error;
}

/* Textbooks give an exponential time by its mean alone. */
static gboolean
lacks_location (const GpssBuiltinSpec *builtin, const GpssExpression *call)
{
  return builtin->builtin == GPSS_BUILTIN_DISTRIBUTION && builtin->distribution == GPSS_DISTRIBUTION_EXPONENTIAL
         && call->child_count == 2
         && !(call->children[0]->kind == GPSS_EXPRESSION_NUMBER && call->children[0]->number < 1);
}

/* A distribution whose name begins with the word, as EXPONENTIAL does with EXP, or else one that is spelt nearly so. */
static const GpssBuiltinSpec *
find_near_builtin (const GpssCompiler *compiler, const GpssExpression *call)
{
  g_autofree char *latin = gpss_name_to_latin (call->text);
  guint count, least = call->builtin != NULL ? 0 : G_MAXUINT;
  const GpssBuiltinSpec *builtins = gpss_builtin_specs (&count), *nearest = NULL;

  for (const GpssBuiltinSpec *other = builtins;
       compiler->diagnostics->len < MAX_SUGGESTIONS && other < builtins + count; other++)
    {
      if (!(other->dialects & (1U << compiler->dialect)) || other == call->builtin)
        continue;
      if (other->builtin == GPSS_BUILTIN_DISTRIBUTION && strlen (latin) > 2 && g_str_has_prefix (other->name, latin)
          && (other->argument_count == (int) call->child_count || lacks_location (other, call)))
        return other;
      if (gpss_name_is_nearer (call->text, other->name, &least))
        nearest = other;
    }
  return nearest;
}

static void
offer_builtin (const GpssCompiler *compiler, GpssDiagnostic *error, const GpssExpression *call,
               const GpssBuiltinSpec *meant)
{
  const gboolean shifts = lacks_location (meant, call);

  if (error == NULL || compiler->late || call->span.end - call->span.start != strlen (call->text)
      || (shifts && (call->children[0]->child_count > 0 || call->children[0]->parenthesised)))
    return;

  g_autofree char *title =
      meant == call->builtin ? g_strdup (_ ("Add a Location of 0")) : g_strdup_printf (_ ("Change to %s"), meant->name);
  GArray *fix = gpss_diagnostic_offer (error, title);
  if (meant != call->builtin)
    gpss_replacements_add (fix, call->span.start, call->span.end, meant->name);
  if (shifts)
    gpss_replacements_add (fix, call->children[0]->span.end, call->children[0]->span.end, ",0");
}

static GpssDiagnostic *
report_call (GpssCompiler *compiler, const char *code, const GpssExpression *call, const char *sentence)
{
  const GpssBuiltinSpec *meant = find_near_builtin (compiler, call);

  if (meant == NULL)
    return gpss_compiler_error (compiler, code, call->span, "%s", sentence);

  GpssDiagnostic *error =
      gpss_compiler_error (compiler, code, call->span, _ ("%s Did you mean %s?"), sentence, meant->name);
  offer_builtin (compiler, error, call, meant);
  return error;
}

void
gpss_compiler_report_unknown_call (GpssCompiler *compiler, const GpssExpression *call)
{
  g_autofree char *sentence =
      g_strdup_printf (_ ("Neither the deck nor the library of the dialect %s has a procedure %s."),
                       gpss_dialect_title (compiler->dialect), call->text);

  report_call (compiler, "undefined", call, sentence);
}

void
gpss_compiler_report_bad_call (GpssCompiler *compiler, const GpssExpression *call)
{
  const GpssBuiltinSpec *builtin = call->builtin;
  g_autofree char *sentence =
      g_strdup_printf (ngettext ("%s takes %d argument: %s.", "%s takes %d arguments: %s.", builtin->argument_count),
                       builtin->name, builtin->argument_count, _ (builtin->arguments));
  GpssDiagnostic *error = report_call (compiler, "bad-call", call, sentence);

  if (lacks_location (builtin, call))
    offer_builtin (compiler, error, call, builtin);
}

/* The most units that one block asks of the storage. */
static double
find_largest_request (const GpssDeck *deck, const char *name)
{
  double largest = 1;

  for (guint index = 0; index < deck->statements->len; index++)
    {
      const GpssStatement *statement = deck->statements->pdata[index];
      const GpssExpression *storage = statement->fields[0].expression, *units = statement->fields[1].expression;

      if (gpss_verb_does (statement->verb, GPSS_TAKES_SERVER) && storage != NULL && units != NULL
          && g_strcmp0 (storage->text, name) == 0)
        largest = MAX (largest, units->number);
    }
  return largest;
}

/* The definition goes above the first statement, where it is in time for every START. */
static void
offer_storage (const GpssDeck *deck, const GpssName *name, GpssDiagnostic *error)
{
  const GpssStatement *first = g_ptr_array_index (deck->statements, 0);
  g_autofree char *capacity = gpss_format_number (find_largest_request (deck, name->text));
  g_autofree char *title = g_strdup_printf (_ ("Add “%s STORAGE %s”"), name->spelling, capacity);
  g_autoptr (GString) line = g_string_new (NULL);

  gpss_format_line (line, gpss_deck_guess_columns (deck), deck->dialect,
                    (GpssLineParts){ name->spelling, "STORAGE", capacity, "" });
  gpss_replacements_add (gpss_diagnostic_offer (error, title), first->span.start, first->span.start,
                         g_string_append_c (line, '\n')->str);
}

void
gpss_compiler_check_entity (GpssCompiler *compiler, GpssEntityKind kind, const GpssExpression *which)
{
  const GpssSymbol *symbol = gpss_compiler_intern (compiler, which->text, which->span);
  const GpssVerb verb = gpss_verb_find_definer (kind);
  const gboolean needs_definition =
      verb != GPSS_VERB_UNKNOWN
      && !(kind == GPSS_ENTITY_STORAGE && gpss_dialect_spec (compiler->dialect)->default_storages);
  g_autofree char *sentence = NULL;

  if (can_be (symbol, kind) || symbol->name.is_variable)
    return;
  if (kind == GPSS_ENTITY_BLOCK)
    sentence = g_strdup_printf (_ ("No block has the label %s."), symbol->name.spelling);
  else if (needs_definition && !compiler->model->open_ended && !compiler->late)
    sentence = g_strdup_printf (_ ("%s is not defined: the deck has no line “%s %s”."), symbol->name.spelling,
                                symbol->name.spelling, gpss_verb_spec (verb)->name);
  else if (!(symbol->name.kinds & GPSS_KIND_BIT (kind)) && !compiler->model->open_ended
           && (compiler->reading || gpss_dialect_spec (compiler->dialect)->assembled))
    sentence = g_strdup_printf (_ ("The deck does not use %s in this way."), symbol->name.spelling);
  if (sentence == NULL)
    return;

  const guint other_kinds = symbol->name.kinds & ~GPSS_KIND_BIT (kind);
  g_autofree char *whole = other_kinds != 0 && kind != GPSS_ENTITY_BLOCK
                               ? g_strdup_printf (_ ("%s Elsewhere that name is of another kind of entity (%s)."),
                                                  sentence, gpss_entity_kind_title (g_bit_nth_lsf (other_kinds, -1)))
                               : g_strdup (sentence);
  GpssDiagnostic *error = report_undefined (compiler, symbol, which->span, whole,
                                            find_near_name (compiler, symbol, kind), compiler->side_exit);

  if (error != NULL && error->fix == NULL && needs_definition && kind == GPSS_ENTITY_STORAGE
      && symbol->name.definition == NULL && !(other_kinds & GPSS_KIND_BIT (GPSS_ENTITY_FACILITY)) && !compiler->late
      && compiler->diagnostics->len < MAX_SUGGESTIONS)
    offer_storage (compiler->model->deck, &symbol->name, error);
}

void
gpss_compiler_check_value (GpssCompiler *compiler, const GpssSymbol *symbol, GpssSpan span)
{
  const GpssName *name = &symbol->name;

  if (name->is_variable || name->block != 0 || name->kinds != 0 || symbol->in_function
      || (!compiler->reading && name->text[0] != '&' && (compiler->late || compiler->model->open_ended)))
    return;

  g_autofree char *latin = gpss_name_to_latin (name->text);
  g_autofree char *sentence = g_strdup_printf (name->text[0] == '&' ? _ ("%s is not declared by INTEGER, REAL or CHAR.")
                                                                    : _ ("%s has no value: no EQU defines it."),
                                               name->spelling);
  const gboolean disguised = !g_str_equal (latin, name->text) && !gpss_is_valid_name (latin, compiler->dialect);
  report_undefined (compiler, symbol, span, sentence,
                    disguised ? latin : find_near_name (compiler, symbol, GPSS_ENTITY_NONE), !disguised);
}

static gboolean
has_free_exit (const GpssStatement *statement)
{
  for (guint index = statement->field_count; index < gpss_verb_operand_count (statement->verb); index++)
    if (gpss_verb_spec (statement->verb)->operands[index].kind == GPSS_OPERAND_EXIT)
      return TRUE;
  return FALSE;
}

/* `TRANSFER .2 Good Bad` would read as a share and a comment, were its words not labels. */
void
gpss_compiler_check_comment (GpssCompiler *compiler, const GpssStatement *statement)
{
  const guint quantities = GPSS_KIND_BIT (GPSS_ENTITY_PARAMETER) | GPSS_KIND_BIT (GPSS_ENTITY_SAVEVALUE)
                           | GPSS_KIND_BIT (GPSS_ENTITY_VARIABLE) | GPSS_KIND_BIT (GPSS_ENTITY_FUNCTION);
  const GpssStray *stray = &statement->stray;
  const GpssName *name = stray->name != NULL ? gpss_model_find_name (compiler->model, stray->name) : NULL;

  if (name == NULL || name->definition == statement || compiler->late
      || !(name->is_variable
           || (stray->joined ? stray->alone && (name->kinds & quantities) != 0
                             : name->block != 0 && has_free_exit (statement))))
    return;

  GpssDiagnostic *error = gpss_compiler_error (
      compiler, "ambiguous", statement->comment_span,
      stray->joined
          ? _ ("A blank has ended the operands before %s. If it is a part of them, take the blanks out; if it "
               "begins a comment, put ; before it.")
          : _ ("A blank has ended the operands. If %s is another operand, put a comma before it; if it "
               "begins a comment, put ; before it."),
      name->spelling);
  if (error != NULL)
    error->severity = stray->severity;
  if (error != NULL && stray->attached != NULL)
    gpss_replacements_add (
        gpss_diagnostic_offer (error, stray->joined ? _ ("Join the Expression") : _ ("Make It an Operand")),
        statement->operands_span.end, stray->end, stray->attached);
}

static gboolean
reads_as_attribute (const char *label, GpssDialect dialect)
{
  const gsize letters = strcspn (label, "0123456789");
  g_autofree char *prefix = g_strndup (label, letters);
  const GpssAttributeSpec *whole = gpss_attribute_find (label, dialect),
                          *family = gpss_attribute_find (prefix, dialect);

  if (whole != NULL)
    return whole->entity == GPSS_ENTITY_NONE;
  return family != NULL && family->entity != GPSS_ENTITY_NONE
         && label[letters + strspn (label + letters, "0123456789")] == '\0';
}

void
gpss_compiler_check_label (GpssCompiler *compiler, const GpssStatement *statement)
{
  const GpssVerb verb = statement->verb;
  const gboolean needs_label = gpss_verb_does (verb, GPSS_EQUATES) || verb == GPSS_VERB_INTEGRATE
                               || verb == GPSS_VERB_FILEDEF || gpss_verb_spec (verb)->defines != GPSS_ENTITY_NONE;

  if (statement->label == NULL && needs_label && !(verb == GPSS_VERB_STORAGE && statement->pair_count > 0))
    gpss_compiler_error (compiler, "missing-label", statement->verb_span,
                         _ ("%s needs a name before it, for what it defines."), gpss_verb_spec (verb)->name);
  if (statement->label == NULL || gpss_verb_does (verb, GPSS_NAMES_MACRO))
    return;
  if (reads_as_attribute (statement->label, compiler->dialect))
    gpss_compiler_error (compiler, "reserved-name", statement->label_span,
                         _ ("%s is a system attribute, so it cannot be a label. Use another name, such as %s_."),
                         statement->label, statement->label);
}
