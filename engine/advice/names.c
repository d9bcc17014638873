/* look-alike and attribute-as-name. */
#include "engine/advice/checks.h"
#include "engine/advice/fix.h"

typedef struct
{
  GpssFix *fix;
  const GpssStatement *statement;
  const char *old_text, *new_text;
  const GpssExpression *attribute; /* that is being renamed, or NULL for a name */
} Renaming;

/* An expression's span takes in its parentheses. */
static void
replace_word (Renaming *renaming, GpssSpan span, const char *text)
{
  const char *deck = renaming->fix->survey->deck->text;

  while (span.start < span.end && deck[span.start] == '(' && deck[span.end - 1] == ')')
    span = (GpssSpan){ span.start + 1, span.end - 1 };
  gpss_fix_replace (renaming->fix, renaming->statement, span, text);
}

static void
rename_name (const GpssExpression *expression, gpointer data)
{
  Renaming *renaming = data;

  if (expression->text == NULL || expression->kind == GPSS_EXPRESSION_STRING
      || !g_str_equal (expression->text, renaming->old_text))
    return;
  renaming->fix->unsafe |= expression->kind != GPSS_EXPRESSION_NAME;
  replace_word (renaming, expression->span, renaming->new_text);
}

static void
offer_renaming (GpssSurvey *survey, GpssDiagnostic *warning, const GpssName *name, const GpssName *meant)
{
  GpssFix fix = gpss_fix_begin (survey);
  Renaming renaming = { &fix, NULL, name->text, meant->spelling };

  fix.unsafe = name->definition != NULL && meant->definition != NULL;
  for (guint index = 0; index < survey->deck->statements->len; index++)
    {
      const GpssStatement *statement = renaming.statement = survey->deck->statements->pdata[index];

      if (g_strcmp0 (statement->label, name->text) == 0)
        gpss_fix_replace (&fix, statement, statement->label_span, meant->spelling);
      gpss_statement_walk (statement, rename_name, &renaming);
    }
  gpss_fix_offer (&fix, warning, _("Spell It as on Line %u"), meant->first_use.line);
}

static gboolean
mixes_alphabets (const char *name)
{
  return !g_str_is_ascii (name) && strpbrk (name, G_CSET_A_2_Z) != NULL;
}

static void
warn_of_twin (GpssSurvey *survey, const GpssName *name, const GpssName *meant)
{
  const char *here = name->text, *there = meant->text;

  for (; g_utf8_get_char (here) == g_utf8_get_char (there); there = g_utf8_next_char (there))
    here = g_utf8_next_char (here);

  const guint place = (guint) g_utf8_pointer_to_offset (name->text, here) + 1;
  offer_renaming (survey,
                  gpss_survey_warn (survey, "look-alike", name->first_use,
                                    g_ascii_isalpha (*here)
                                        ? _("%s only looks like the name on line %u: letter %u is Latin here and "
                                            "Cyrillic there, so they name different things.")
                                        : _("%s only looks like the name on line %u: letter %u is Cyrillic here and "
                                            "Latin there, so they name different things."),
                                    name->spelling, meant->first_use.line, place),
                  name, meant);
}

void
gpss_check_look_alikes (GpssSurvey *survey)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint index = 0; index < gpss_model_count_names (survey->model) && survey->room > 0; index++)
    {
      const GpssName *name = gpss_model_get_name (survey->model, index);

      if (g_str_is_ascii (name->text))
        continue;

      char *latin = gpss_name_to_latin (name->text);
      const GpssName *twin =
          g_str_is_ascii (latin) ? gpss_model_find_name (survey->model, latin) : g_hash_table_lookup (seen, latin);
      if (twin == NULL)
        twin = g_hash_table_lookup (seen, latin);
      g_hash_table_insert (seen, latin, (gpointer) (twin != NULL ? twin : name));
      if (twin != NULL && !mixes_alphabets (name->text) && (mixes_alphabets (twin->text) || twin->index > name->index))
        warn_of_twin (survey, twin, name);
      else if (twin != NULL)
        warn_of_twin (survey, name, twin);
    }
}

/* Q1 or C1, which could be taken for a name, as opposed to Q$LINE or Q*1. */
static gboolean
looks_like_name (const GpssField *field)
{
  const GpssExpression *expression = field->expression;

  return expression != NULL && expression->kind == GPSS_EXPRESSION_ATTRIBUTE && g_ascii_isalpha (field->text[0])
         && strpbrk (field->text, "$*(") == NULL
         && (expression->child_count == 0 || expression->children[0]->kind == GPSS_EXPRESSION_NUMBER);
}

static gboolean
is_set_by_number (const GpssSurvey *survey, const GpssExpression *attribute)
{
  const GpssEntityKind kind = attribute->attribute->entity;

  if (gpss_survey_find_read (survey, attribute) != NULL
      || (kind == GPSS_ENTITY_PARAMETER && survey->present[GPSS_VERB_INDEX])
      || survey->present[GPSS_VERB_BLET] || survey->present[GPSS_VERB_BGETLIST])
    return TRUE;
  /* ASSIGN P1,5 is this very mistake, and no proof that parameter 1 is ever set. */
  for (guint index = 0; (survey->computed_kinds & (1U << kind)) && index < survey->uses->len; index++)
    {
      const GpssUse *use = survey->uses->pdata[index];

      if (use->kind == kind && (use->initial_count > 0 || (use->computed && !gpss_is_attribute (use->which, attribute->attribute->sna))))
        return TRUE;
    }
  return FALSE;
}

/* Whether the attribute's value is a sensible way to choose an entity of that kind. */
static gboolean
is_indirect_address (const GpssSurvey *survey, const GpssField *field, GpssEntityKind kind)
{
  const GpssExpression *attribute = field->expression;

  switch (attribute->attribute->sna)
    {
    case GPSS_SNA_P:
    case GPSS_SNA_X:
      return is_set_by_number (survey, attribute);
    case GPSS_SNA_FN:
    case GPSS_SNA_V:
    case GPSS_SNA_BV:
      return gpss_model_find_definition (survey->model, attribute->attribute->entity, attribute->children[0]) != NULL;
    case GPSS_SNA_PR:
    case GPSS_SNA_XN1:
    case GPSS_SNA_AC1:
    case GPSS_SNA_TG1:
    case GPSS_SNA_RN:
      return TRUE;
    case GPSS_SNA_A1:
      return survey->present[GPSS_VERB_SPLIT] && kind != GPSS_ENTITY_FACILITY && kind != GPSS_ENTITY_QUEUE;
    case GPSS_SNA_C1:
      return kind == GPSS_ENTITY_SAVEVALUE && field->sign == 0;
    default:
      /* Savevalues numbered by a queue's length make a histogram. */
      return kind == GPSS_ENTITY_SAVEVALUE && gpss_survey_find_read (survey, attribute) != NULL;
    }
}

static gboolean
is_same_attribute (const GpssExpression *first, const GpssExpression *second)
{
  return first != NULL && first->kind == GPSS_EXPRESSION_ATTRIBUTE && first->attribute == second->attribute
         && (first->child_count == 0
             || (first->children[0]->kind == GPSS_EXPRESSION_NUMBER
                 && first->children[0]->number == second->children[0]->number));
}

static gboolean
names_entity (const GpssStatement *statement, const GpssExpression *expression)
{
  for (guint operand = 0; operand < statement->field_count; operand++)
    if (statement->fields[operand].expression == expression)
      return gpss_statement_get_operand_entity (statement, operand) != GPSS_ENTITY_NONE;
  return FALSE;
}

/* Where Q1 names the entity it becomes QUE1, and where it reads the entity, Q$QUE1. */
static void
rename_attribute (const GpssExpression *expression, gpointer data)
{
  Renaming *renaming = data;

  if (expression->kind == GPSS_EXPRESSION_NAME && g_str_equal (expression->text, renaming->old_text))
    replace_word (renaming, expression->span, renaming->new_text);
  if (!is_same_attribute (expression, renaming->attribute))
    return;

  const char *before = renaming->fix->survey->deck->text + expression->span.start - 1;
  if (names_entity (renaming->statement, expression) || (expression->span.start > 0 && *before == '$'))
    replace_word (renaming, expression->span, renaming->new_text);
}

static void
offer_new_name (GpssSurvey *survey, GpssDiagnostic *warning, const GpssField *field, GpssEntityKind kind)
{
  static const char *const stems[GPSS_ENTITY_KIND_COUNT] = {
    [GPSS_ENTITY_FACILITY] = "FAC", [GPSS_ENTITY_QUEUE] = "QUE",     [GPSS_ENTITY_USER_CHAIN] = "CHN",
    [GPSS_ENTITY_SWITCH] = "KEY",   [GPSS_ENTITY_SAVEVALUE] = "SAV", [GPSS_ENTITY_PARAMETER] = "PAR",
    [GPSS_ENTITY_GROUP] = "GRP",    [GPSS_ENTITY_NUMERIC_GROUP] = "GRP",
  };
  const GpssExpression *attribute = field->expression;
  g_autofree char *old_text = gpss_name_fold (field->text);
  g_autofree char *stem = g_strconcat (stems[kind] != NULL ? stems[kind] : "", old_text + strcspn (old_text, "0123456789"), NULL);
  GpssFix fix = gpss_fix_begin (survey);
  /* If X1 is read elsewhere, the number alone keeps that reading right. */
  const gboolean by_number = attribute->attribute->entity == kind && gpss_model_find_name (survey->model, old_text) == NULL;
  g_autofree char *name = by_number ? gpss_format_number (attribute->children[0]->number)
                                    : gpss_fix_dup_new_name (&fix, g_strdelimit (stem, "+-", '\0'));
  Renaming renaming = { &fix, NULL, g_strdelimit (old_text, "+-", '\0'), name, attribute };

  fix.unsafe = !by_number && stems[kind] == NULL;
  for (guint index = 0; index < survey->deck->statements->len; index++)
    gpss_statement_walk (renaming.statement = survey->deck->statements->pdata[index], rename_attribute, &renaming);
  gpss_fix_offer (&fix, warning, _("Change to %s"), name);
}

static void
check_use (GpssSurvey *survey, const GpssUse *use)
{
  const GpssStatement *statement = gpss_survey_block (survey, gpss_use_block (use, 0));

  for (const GpssField *field = statement->fields; field < statement->fields + statement->field_count; field++)
    if (field->expression == use->which && looks_like_name (field) && !is_indirect_address (survey, field, use->kind))
      {
        g_autofree char *text = g_strndup (field->text, strcspn (field->text, "+-"));

        offer_new_name (survey,
                        gpss_survey_warn (survey, "attribute-as-name", field->span,
                                          _("%s is not a name but a system attribute (%s). This block takes its "
                                            "value, most likely 0, as the number of the entity."),
                                          text, _(use->which->attribute->help)),
                        field, use->kind);
      }
}

void
gpss_check_attribute_names (GpssSurvey *survey)
{
  for (guint index = 0; index < survey->uses->len && survey->room > 0; index++)
    {
      const GpssUse *use = survey->uses->pdata[index];

      if (use->computed && use->blocks->len > 0)
        check_use (survey, use);
    }
}
