/* never-changes and never-used: entities that the deck reads or defines, and that no block works on. */
#include "engine/advice/checks.h"
#include "engine/advice/fix.h"
#include "engine/model/program.h"

/* Only blocks change the state of these. */
#define CHANGING_KINDS                                                                                                 \
  (1U << GPSS_ENTITY_FACILITY | 1U << GPSS_ENTITY_STORAGE | 1U << GPSS_ENTITY_QUEUE | 1U << GPSS_ENTITY_USER_CHAIN     \
   | VALUE_KINDS)
/* And these can be given a value by a command too. */
#define VALUE_KINDS (1U << GPSS_ENTITY_SWITCH | 1U << GPSS_ENTITY_SAVEVALUE)

typedef struct
{
  GpssSurvey *survey;
  guint hidden_kinds; /* a bit for each kind whose entities may be changed without being named */
  GHashTable *seen;
  const GpssStatement *statement;
} Reader;

static gboolean
is_changed (const GpssSurvey *survey, const GpssUse *use)
{
  if (use == NULL)
    return FALSE;
  for (guint member = 0; member < use->blocks->len; member++)
    if (!gpss_survey_does (survey, gpss_use_block (use, member), GPSS_TESTS_STATE))
      return TRUE;
  return use->initial_count > 0 && (VALUE_KINDS & 1U << use->kind);
}

static void
find_hidden_kinds (Reader *reader)
{
  const GpssSurvey *survey = reader->survey;
  const gboolean assembled = gpss_dialect_spec (survey->deck->dialect)->assembled;

  reader->hidden_kinds = survey->computed_kinds;
  if (survey->effects & (GPSS_ASSIGNS | GPSS_GETS | GPSS_DEFINES_ROUTINE))
    reader->hidden_kinds |= VALUE_KINDS | 1U << GPSS_ENTITY_TABLE;
  for (guint index = 0; index < survey->uses->len; index++)
    {
      const GpssUse *use = survey->uses->pdata[index];

      /* Where names are numbered from 1, a number may stand for one. The compiler has checked the names there. */
      if (use->in_range || (assembled && use->which->kind == GPSS_EXPRESSION_NAME))
        reader->hidden_kinds |= 1U << use->kind;
    }
}

/* The entity of that kind which blocks do change, and whose name is nearly the same; or NULL. */
static const char *
find_meant (const GpssSurvey *survey, GpssEntityKind kind, const char *name)
{
  guint least = G_MAXUINT;
  const char *meant = NULL;

  for (guint index = 0; index < survey->uses->len; index++)
    {
      const GpssUse *use = survey->uses->pdata[index];

      if (use->kind == kind && use->which->kind == GPSS_EXPRESSION_NAME && is_changed (survey, use)
          && gpss_name_is_nearer (name, use->which->text, &least))
        meant = gpss_model_spell (survey->model, use->which->text);
    }
  return meant;
}

/* Another kind of entity that has the same name, and that blocks do change. */
static GpssEntityKind
find_namesake (const GpssSurvey *survey, const GpssExpression *which)
{
  for (GpssEntityKind kind = 0; kind < GPSS_ENTITY_KIND_COUNT && which->kind == GPSS_EXPRESSION_NAME; kind++)
    if (is_changed (survey, gpss_survey_find_use (survey, kind, which)))
      return kind;
  return GPSS_ENTITY_NONE;
}

static char *
add_hint (const char *sentence, const char *meant, GpssEntityKind namesake)
{
  if (meant != NULL)
    return g_strdup_printf (_ ("%s Did you mean %s?"), sentence, meant);
  if (namesake != GPSS_ENTITY_NONE)
    return g_strdup_printf (_ ("%s Elsewhere that name is of another kind of entity (%s)."), sentence,
                            gpss_entity_kind_title (namesake));
  return g_strdup (sentence);
}

static void
warn_of_read (const Reader *reader, GpssEntityKind kind, const GpssExpression *which, const char *name)
{
  GpssSurvey *survey = reader->survey;
  const GpssEntityKind namesake = find_namesake (survey, which);
  const char *meant = namesake == GPSS_ENTITY_NONE && which->kind == GPSS_EXPRESSION_NAME
                          ? find_meant (survey, kind, which->text)
                          : NULL;
  g_autofree char *sentence =
      g_strdup_printf (_ ("No block changes %s (%s), so this always finds it as it was at the start."), name,
                       gpss_entity_kind_title (kind));
  g_autofree char *message = add_hint (sentence, meant, namesake);
  GpssFix fix = gpss_fix_begin (survey);
  GpssDiagnostic *warning = gpss_survey_warn (survey, "never-changes", which->span, "%s", message);

  if (meant != NULL)
    gpss_fix_replace_word (&fix, reader->statement, which->span, meant);
  gpss_fix_offer (&fix, warning, _ ("Change to %s"), meant);
}

static void
check_read (Reader *reader, GpssEntityKind kind, const GpssExpression *which)
{
  const GpssSurvey *survey = reader->survey;
  const GpssName *name = which->kind == GPSS_EXPRESSION_NAME ? gpss_model_find_name (survey->model, which->text) : NULL;
  double number = 0;

  if (survey->room == 0 || !(CHANGING_KINDS & ~reader->hidden_kinds & 1U << kind)
      || ((name == NULL || name->is_variable) && !gpss_model_fold (survey->model, which, &number))
      || number >= GPSS_FIRST_NAME_NUMBER)
    return;

  g_autofree char *text = name != NULL ? g_strdup (name->spelling) : gpss_format_number (number);
  if (g_hash_table_add (reader->seen, g_strdup_printf ("%d:%s", kind, text))
      && !is_changed (survey, gpss_survey_find_use (survey, kind, which)))
    warn_of_read (reader, kind, which, text);
}

/* One that stands where an entity should is left to attribute-as-name. */
static void
check_attribute (const GpssExpression *expression, gpointer data)
{
  Reader *reader = data;

  if (expression->kind == GPSS_EXPRESSION_ATTRIBUTE && expression->child_count == 1
      && !gpss_expression_names_entity (reader->statement, expression))
    check_read (reader, expression->attribute->entity, expression->children[0]);
}

/* The STORAGE of a name that only SEIZE takes, or a TABLE that nothing enters a value in. */
static void
check_definition (const Reader *reader)
{
  GpssSurvey *survey = reader->survey;
  const GpssStatement *statement = reader->statement;
  const GpssEntityKind kind = gpss_verb_spec (statement->verb)->defines;
  const GpssExpression label = gpss_statement_get_label (statement);

  if ((reader->hidden_kinds & 1U << kind) || is_changed (survey, gpss_survey_find_defined (survey, statement)))
    return;
  if (kind == GPSS_ENTITY_TABLE && gpss_statement_get_operand_entity (statement, GPSS_A) == GPSS_ENTITY_NONE)
    gpss_survey_warn (survey, "never-used", statement->label_span,
                      _ ("No TABULATE enters a value in this table, so it will stay empty."));
  else if (kind == GPSS_ENTITY_STORAGE && find_namesake (survey, &label) == GPSS_ENTITY_FACILITY)
    gpss_survey_warn (
        survey, "never-used", statement->label_span,
        _ ("No ENTER uses this storage. SEIZE takes a facility of the same name, which serves one at a time: "
           "write ENTER and LEAVE for SEIZE and RELEASE."));
}

void
gpss_check_unused (GpssSurvey *survey)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = { survey, .seen = seen };

  find_hidden_kinds (&reader);
  for (guint index = 0; index < survey->deck->statements->len && survey->count > 0; index++)
    {
      const GpssStatement *statement = reader.statement = survey->deck->statements->pdata[index];
      const GpssVerbSpec *spec = gpss_verb_spec (statement->verb);
      const GpssExpression *subject = statement->fields[GPSS_A].expression;

      gpss_statement_walk (statement, check_attribute, &reader);
      if (subject != NULL && ((spec->does & GPSS_TESTS_STATE) || spec->defines == GPSS_ENTITY_TABLE))
        check_read (&reader, gpss_statement_get_operand_entity (statement, GPSS_A), subject);
      if (statement->label != NULL && spec->defines != GPSS_ENTITY_NONE)
        check_definition (&reader);
    }
}
