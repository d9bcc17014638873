/* One mistake gives one message. This looks over what the parser and the compiler have said, and puts the cause in
 * place of its symptoms. */
#include "engine/model/compiler.h"

/* Each is looked for in the whole text. */
#define MAX_SPLIT_NAMES 20

GpssSeverity
gpss_compiler_withdraw (GpssCompiler *compiler, guint start, guint end)
{
  GpssSeverity gravest = GPSS_SEVERITY_HINT;

  for (guint index = compiler->diagnostics->len; index-- > 0;)
    {
      const GpssDiagnostic *told = compiler->diagnostics->pdata[index];

      if (told->span.line == 0 || told->span.start > end || told->span.end < start)
        continue;
      gravest = MIN (gravest, told->severity);
      g_ptr_array_remove_index (compiler->diagnostics, index);
    }
  return gravest;
}

/* Names that a hyphen or a point splits, such as Main-line. */

static gboolean
is_in_name (const char *at)
{
  return *at == '_' || g_unichar_isalnum (g_utf8_get_char (at));
}

/* The length of the split name at `start`, or 0. */
static gsize
measure_split_name (const char *start)
{
  const char *end = start;
  gboolean is_split = FALSE;

  for (; is_in_name (end) || ((*end == '-' || *end == '.') && is_in_name (end + 1)); end = g_utf8_next_char (end))
    is_split |= !is_in_name (end);
  return is_split && g_unichar_isalpha (g_utf8_get_char (start)) ? (gsize) (end - start) : 0;
}

static gboolean
is_split_label (const GpssDeck *deck, const char *start)
{
  const gsize length = measure_split_name (start);
  const char *next = start + length + strspn (start + length, ": \t");
  g_autofree char *verb = g_ascii_strup (next, (gssize) strspn (next, G_CSET_A_2_Z G_CSET_a_2_z));

  return length > 0 && gpss_verb_find (verb, deck->dialect) != GPSS_VERB_UNKNOWN;
}

/* Last-1 may well be a subtraction, if Last has a value. */
static gboolean
is_split_operand (const GpssCompiler *compiler, const GpssStatement *statement, guint operand)
{
  const char *text = statement->fields[operand].text;
  const gsize length = measure_split_name (text);

  if (length == 0 || text[length + strspn (text + length, "+-")] != '\0'
      || gpss_statement_get_operand_entity (statement, operand) == GPSS_ENTITY_NONE)
    return FALSE;

  g_autofree char *first = g_strndup (text, strcspn (text, "-."));
  const GpssName *name = gpss_model_find_name (compiler->model, first);
  if (name == NULL)
    return gpss_is_valid_name (first, compiler->dialect);
  return !name->is_variable && name->block == 0 && (name->kinds == 0 || !gpss_dialect_spec (compiler->dialect)->cards);
}

static void
respell_in (GpssCompiler *compiler, GpssSpan span, const char *capitals, const char *meant, GArray *fix)
{
  const char *text = compiler->model->deck->text;

  for (const char *at = text + span.start; at < text + span.end; at = g_utf8_next_char (at))
    {
      const gsize length = at == text || !is_in_name (g_utf8_prev_char (at)) ? measure_split_name (at) : 0;
      g_autofree char *word = length > 0 ? g_strndup (at, length) : NULL;

      if (gpss_texts_match (word, capitals))
        {
          gpss_replacements_add (fix, (guint) (at - text), (guint) (at + length - text), meant);
          gpss_compiler_withdraw (compiler, (guint) (at - text), (guint) (at + length - text));
        }
      if (length > 0)
        at = g_utf8_prev_char (at + length);
    }
}

static void
report_split_name (GpssCompiler *compiler, GpssSpan span, GHashTable *told)
{
  const GpssDeck *deck = compiler->model->deck;
  g_autofree char *name = g_strndup (deck->text + span.start, measure_split_name (deck->text + span.start));
  char *capitals = gpss_name_fold (name);

  if (!g_hash_table_add (told, capitals))
    return;

  g_auto (GStrv) parts = g_strsplit_set (name, "-.", -1);
  g_autofree char *meant = g_strjoinv (gpss_dialect_spec (compiler->dialect)->cards ? "" : "_", parts);
  g_autoptr (GArray) fix = gpss_replacements_new ();
  for (guint index = 0; index < deck->statements->len; index++)
    {
      const GpssStatement *statement = deck->statements->pdata[index];

      if (!statement->expanded)
        respell_in (compiler, statement->span, capitals, meant, fix);
    }
  span.end = span.start + (guint) strlen (name);

  GpssDiagnostic *error =
      gpss_diagnostics_add (compiler->diagnostics, GPSS_SEVERITY_ERROR, "bad-name", span,
                            strchr (name, '-') != NULL ? _ ("A name cannot hold a hyphen: %s would be a subtraction.")
                                                       : _ ("A name cannot hold a point, as %s does."),
                            name);
  error->fix_title = g_strdup_printf (_ ("Change to %s"), meant);
  error->fix = g_steal_pointer (&fix);
}

static void
find_split_names (GpssCompiler *compiler)
{
  const GpssDeck *deck = compiler->model->deck;
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint index = 0; index < deck->statements->len && g_hash_table_size (told) < MAX_SPLIT_NAMES; index++)
    {
      const GpssStatement *statement = deck->statements->pdata[index];

      if (statement->expanded)
        continue;
      if (statement->label == NULL && is_split_label (deck, deck->text + statement->verb_span.start))
        report_split_name (compiler, statement->verb_span, told);
      for (guint operand = 0; operand < statement->field_count; operand++)
        if (is_split_operand (compiler, statement, operand))
          report_split_name (compiler, statement->fields[operand].span, told);
    }
}

/* STORAGE Crew,2 for Crew STORAGE 2. */

static gboolean
has_name_after_verb (const GpssStatement *statement)
{
  const GpssExpression *first = statement->fields[0].expression;

  return statement->label == NULL && !statement->expanded && first != NULL && first->kind == GPSS_EXPRESSION_NAME
         && (gpss_verb_spec (statement->verb)->defines != GPSS_ENTITY_NONE
             || gpss_verb_does (statement->verb, GPSS_EQUATES))
         && (gpss_verb_operand_count (statement->verb) == 1 || gpss_verb_does (statement->verb, GPSS_EQUATES)
             || statement->broken);
}

static void
find_late_labels (GpssCompiler *compiler)
{
  const GpssDeck *deck = compiler->model->deck;

  for (guint index = 0, told = 0; index < deck->statements->len && told < MAX_SPLIT_NAMES; index++)
    {
      const GpssStatement *statement = deck->statements->pdata[index];
      const GpssField *name = &statement->fields[0];
      const guint rest = name->span.end + (guint) strspn (deck->text + name->span.end, " \t,");

      if (!has_name_after_verb (statement) || strchr (";\n", deck->text[rest]) != NULL)
        continue;
      told++;
      gpss_compiler_withdraw (compiler, statement->span.start, statement->span.end);

      const char *verb = gpss_verb_spec (statement->verb)->name;
      g_autofree char *head = g_strdup_printf ("%s %s ", name->text, verb);
      GpssDiagnostic *error = gpss_diagnostics_add (compiler->diagnostics, GPSS_SEVERITY_ERROR, "missing-label",
                                                    name->span, _ ("The name goes before %s, as its label."), verb);
      gpss_replacements_add (gpss_diagnostic_offer (error, _ ("Put the Name First")), statement->span.start, rest,
                             head);
    }
}

/* Messages that follow from others. */

/* The names that a line which could not be read may have been meant to define. */
static GHashTable *
list_lost_names (const GpssDeck *deck)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint index = 0; index < deck->statements->len; index++)
    {
      const GpssStatement *statement = deck->statements->pdata[index];
      g_autofree char *word =
          statement->verb == GPSS_VERB_UNKNOWN ? gpss_deck_dup_text (deck, statement->verb_span) : NULL;

      if (has_name_after_verb (statement))
        g_hash_table_add (names, g_strdup (statement->fields[0].expression->text));
      if (word != NULL)
        g_hash_table_add (names, gpss_name_fold (statement->label != NULL ? statement->label : word));
    }
  return names;
}

/* The first message about a name stands for them all, and its fix respells every place. */
static gboolean
is_repeated (const GpssDiagnostic *diagnostic, GHashTable *firsts)
{
  GpssDiagnostic *first = g_hash_table_lookup (firsts, diagnostic->message);

  if (first == NULL)
    {
      g_hash_table_insert (firsts, diagnostic->message, (gpointer) diagnostic);
      return FALSE;
    }
  first->severity = MIN (first->severity, diagnostic->severity);

  const GpssReplacement *piece = diagnostic->fix != NULL ? &g_array_index (diagnostic->fix, GpssReplacement, 0) : NULL;
  if (piece != NULL && first->fix != NULL && piece->start < piece->end
      && piece->start >= g_array_index (first->fix, GpssReplacement, first->fix->len - 1).end)
    gpss_replacements_add (first->fix, piece->start, piece->end, piece->text);
  return TRUE;
}

static gboolean
has_cut_operand (const GPtrArray *diagnostics, guint line)
{
  for (guint index = 0; index < diagnostics->len; index++)
    {
      const GpssDiagnostic *diagnostic = diagnostics->pdata[index];

      if (diagnostic->span.line == line && diagnostic->severity == GPSS_SEVERITY_ERROR
          && g_str_equal (diagnostic->code, "ambiguous"))
        return TRUE;
    }
  return FALSE;
}

static void
drop_consequences (GpssCompiler *compiler)
{
  const GpssDeck *deck = compiler->model->deck;
  g_autoptr (GHashTable) lost = list_lost_names (deck), firsts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) faulty_lines = g_hash_table_new (NULL, NULL);

  gpss_diagnostics_sort (compiler->diagnostics);
  for (guint index = 0; index < compiler->diagnostics->len; index++)
    {
      const GpssDiagnostic *diagnostic = compiler->diagnostics->pdata[index];
      const gboolean is_unknown_name =
          g_str_equal (diagnostic->code, "undefined") && !g_ptr_array_find (deck->diagnostics, diagnostic, NULL);
      g_autofree char *text = is_unknown_name ? gpss_deck_dup_text (deck, diagnostic->span) : NULL;
      g_autofree char *name = is_unknown_name ? gpss_name_fold (text) : NULL;

      if (is_unknown_name ? g_hash_table_contains (lost, name) || is_repeated (diagnostic, firsts)
                          : g_str_equal (diagnostic->code, "missing-operand")
                                && has_cut_operand (compiler->diagnostics, diagnostic->span.line))
        g_ptr_array_remove_index (compiler->diagnostics, index--);
      else if (diagnostic->severity == GPSS_SEVERITY_ERROR)
        g_hash_table_add (faulty_lines, GUINT_TO_POINTER (diagnostic->span.line));
    }
  for (guint index = compiler->diagnostics->len; index-- > 0;)
    {
      const GpssDiagnostic *diagnostic = compiler->diagnostics->pdata[index];

      if (diagnostic->severity == GPSS_SEVERITY_HINT
          && g_hash_table_contains (faulty_lines, GUINT_TO_POINTER (diagnostic->span.line)))
        g_ptr_array_remove_index (compiler->diagnostics, index);
    }
}

void
gpss_compiler_find_causes (GpssCompiler *compiler)
{
  find_split_names (compiler);
  find_late_labels (compiler);
  gpss_compiler_find_decimal_commas (compiler);
  drop_consequences (compiler);
}
