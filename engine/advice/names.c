/* look-alike, attribute-as-name and name-meets-number. */
#include "engine/advice/checks.h"
#include "engine/advice/fix.h"
#include "engine/model/program.h"
#include "engine/survey/values.h"

/* Above any number that a parameter is likely to hold for an entity. */
#define SPARE_NUMBERS 100

typedef struct
{
  GpssFix *fix;
  const GpssStatement *statement;
  const char *old_text, *new_text;
  const GpssExpression *attribute; /* that is being renamed, or NULL for a name */
  GpssEntityKind kind;             /* of the only operands in which it is, or GPSS_ENTITY_NONE for all */
} Renaming;

static void
rename_name (const GpssExpression *expression, gpointer data)
{
  Renaming *renaming = data;

  if (expression->text == NULL || expression->kind == GPSS_EXPRESSION_STRING
      || !g_str_equal (expression->text, renaming->old_text))
    return;
  renaming->fix->unsafe |= expression->kind != GPSS_EXPRESSION_NAME;
  gpss_fix_replace_word (renaming->fix, renaming->statement, expression->span, renaming->new_text);
}

static void
rename_everywhere (Renaming *renaming, GpssExpressionFunc rename_use)
{
  const GPtrArray *statements = renaming->fix->survey->deck->statements;

  for (guint index = 0; index < statements->len; index++)
    {
      const GpssStatement *statement = renaming->statement = statements->pdata[index];

      if (g_strcmp0 (statement->label, renaming->old_text) == 0)
        gpss_fix_replace (renaming->fix, statement, statement->label_span, renaming->new_text);
      gpss_statement_walk (statement, rename_use, renaming);
    }
}

static void
offer_renaming (GpssSurvey *survey, GpssDiagnostic *warning, const GpssName *name, const GpssName *meant)
{
  GpssFix fix = gpss_fix_begin (survey);
  Renaming renaming = { &fix, NULL, name->text, meant->spelling };

  fix.unsafe = name->definition != NULL && meant->definition != NULL;
  rename_everywhere (&renaming, rename_name);
  gpss_fix_offer (&fix, warning, _ ("Spell It as on Line %u"), meant->first_use.line);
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
                                        ? _ ("%s only looks like the name on line %u: letter %u is Latin here and "
                                             "Cyrillic there, so they name different things.")
                                        : _ ("%s only looks like the name on line %u: letter %u is Cyrillic here and "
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

/* Q1 or C1, which could be taken for a name, or Q$LINE where the queue LINE itself is wanted. */
static gboolean
looks_like_name (const GpssField *field, GpssEntityKind kind)
{
  const GpssExpression *expression = field->expression;

  if (expression->kind != GPSS_EXPRESSION_ATTRIBUTE || !g_ascii_isalpha (field->text[0]) || expression->child_count > 1
      || strchr (field->text, '*') != NULL)
    return FALSE;
  return expression->child_count == 0 || expression->children[0]->kind == GPSS_EXPRESSION_NUMBER
         || (expression->children[0]->kind == GPSS_EXPRESSION_NAME && expression->attribute->entity == kind);
}

/* A bit for each kind of entity that may be given values in ways that the text does not show. ASSIGN P1,5 is the very
 * mistake that is looked for, and does not count. */
static guint
find_hidden_writes (const GpssSurvey *survey)
{
  guint kinds = survey->present[GPSS_VERB_INDEX] ? 1U << GPSS_ENTITY_PARAMETER : 0;

  if ((survey->effects & GPSS_ASSIGNS) || survey->present[GPSS_VERB_BGETLIST])
    return G_MAXUINT;
  for (guint index = 0; index < survey->uses->len; index++)
    {
      const GpssUse *use = survey->uses->pdata[index];

      if (use->in_range
          || (use->computed
              && (use->which->kind != GPSS_EXPRESSION_ATTRIBUTE || use->which->attribute->entity != use->kind)))
        kinds |= 1U << use->kind;
    }
  return kinds;
}

/* Whether the attribute's value is a sensible way to choose an entity of that kind. */
static gboolean
is_indirect_address (const GpssSurvey *survey, const GpssField *field, GpssEntityKind kind, guint hidden_writes)
{
  const GpssExpression *attribute = field->expression;
  const GpssUse *read = gpss_survey_find_read (survey, attribute);

  switch (attribute->attribute->sna)
    {
    case GPSS_SNA_P:
    case GPSS_SNA_X:
      return (hidden_writes & (1U << attribute->attribute->entity))
             || (read != NULL && (read->blocks->len > 0 || read->kind != kind));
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
      return (survey->effects & GPSS_SPLITS) && kind != GPSS_ENTITY_FACILITY && kind != GPSS_ENTITY_QUEUE;
    case GPSS_SNA_C1:
      return kind == GPSS_ENTITY_SAVEVALUE && field->sign == 0;
    default:
      /* Savevalues numbered by a queue's length make a histogram. */
      return kind == GPSS_ENTITY_SAVEVALUE && read != NULL;
    }
}

static gboolean
is_same_attribute (const GpssExpression *first, const GpssExpression *second)
{
  return first->kind == GPSS_EXPRESSION_ATTRIBUTE && first->attribute == second->attribute
         && (first->child_count == 0
             || (first->children[0]->kind == second->children[0]->kind
                 && first->children[0]->number == second->children[0]->number
                 && g_strcmp0 (first->children[0]->text, second->children[0]->text) == 0));
}

static GpssEntityKind
find_named_kind (const GpssStatement *statement, const GpssExpression *expression)
{
  for (guint operand = 0; operand < statement->field_count; operand++)
    if (statement->fields[operand].expression == expression)
      return gpss_statement_get_operand_entity (statement, operand);
  return GPSS_ENTITY_NONE;
}

gboolean
gpss_expression_names_entity (const GpssStatement *statement, const GpssExpression *expression)
{
  return find_named_kind (statement, expression) != GPSS_ENTITY_NONE;
}

static void
rename_attribute (const GpssExpression *expression, gpointer data)
{
  Renaming *renaming = data;
  const GpssEntityKind kind = find_named_kind (renaming->statement, expression);
  const gboolean fits = renaming->kind != GPSS_ENTITY_NONE ? kind == renaming->kind : kind != GPSS_ENTITY_NONE;

  if (expression->kind == GPSS_EXPRESSION_NAME ? g_str_equal (expression->text, renaming->old_text)
                                               : fits && is_same_attribute (expression, renaming->attribute))
    gpss_fix_replace_word (renaming->fix, renaming->statement, expression->span, renaming->new_text);
}

/* QUEUE Q1 becomes QUEUE 1, so that a Q1 elsewhere reads the right queue. Where the deck has Q$Q1, or the attribute is
 * of another kind, it takes a new name. NULL if there is none to give. */
static char *
dup_replacement (const GpssFix *fix, const GpssExpression *attribute, const char *old_text, GpssEntityKind kind)
{
  static const char *const stems[GPSS_ENTITY_KIND_COUNT] = {
    [GPSS_ENTITY_FACILITY] = "FAC", [GPSS_ENTITY_QUEUE] = "QUE",         [GPSS_ENTITY_USER_CHAIN] = "CHN",
    [GPSS_ENTITY_SWITCH] = "KEY",   [GPSS_ENTITY_SAVEVALUE] = "SAV",     [GPSS_ENTITY_PARAMETER] = "PAR",
    [GPSS_ENTITY_GROUP] = "GRP",    [GPSS_ENTITY_NUMERIC_GROUP] = "GRP", [GPSS_ENTITY_STORAGE] = "STO",
    [GPSS_ENTITY_TABLE] = "TAB",
  };
  g_autofree char *stem = g_strconcat (stems[kind], old_text + strcspn (old_text, "0123456789"), NULL);

  if (attribute->attribute->entity != kind || gpss_model_find_name (fix->survey->model, old_text) != NULL)
    return stem != NULL ? gpss_fix_dup_new_name (fix, stem) : NULL;

  const GpssExpression *which = attribute->children[0];
  return which->kind == GPSS_EXPRESSION_NAME ? g_strdup (gpss_model_spell (fix->survey->model, which->text))
                                             : gpss_format_number (which->number);
}

/* The compiler's error about a label with that name, if it is in the list. The model shares its diagnostics, so the one
 * that is returned is a copy, which has taken its place. */
static GpssDiagnostic *
take_over_error (GpssSurvey *survey, const char *capitals)
{
  for (guint index = 0; index < survey->diagnostics->len; index++)
    {
      const GpssDiagnostic *error = survey->diagnostics->pdata[index];
      g_autofree char *label =
          g_str_equal (error->code, "reserved-name") ? gpss_deck_dup_text (survey->deck, error->span) : NULL;

      if (gpss_texts_match (label, capitals))
        {
          GpssDiagnostic *copy = gpss_diagnostics_add (survey->diagnostics, error->severity, error->code, error->span,
                                                       "%s", error->message);

          g_ptr_array_remove_index_fast (survey->diagnostics, index);
          return copy;
        }
    }
  return NULL;
}

/* If it is a label too, the compiler has refused that, and its error gets the fix. */
static void
warn_of_attribute (GpssSurvey *survey, const GpssField *field, GpssEntityKind kind, gboolean has_value)
{
  g_autofree char *text = g_strndup (field->text, strcspn (field->text, "+-"));
  g_autofree char *capitals = gpss_name_fold (text), *suffixed = g_strconcat (text, "_", NULL);
  GpssDiagnostic *error = take_over_error (survey, capitals);
  GpssDiagnostic *warning =
      error != NULL ? error
      : has_value   ? gpss_survey_warn (
              survey, "attribute-as-name", field->span,
              _ ("%s is the value of a parameter, so the block changes another one, whose number is that value. Name the "
                   "parameter without its P."),
              text)
                  : gpss_survey_warn (survey, "attribute-as-name", field->span,
                                      _ ("%s is not a name but a system attribute: “%s”. The block takes its value, "
                                         "most likely 0, as the number of "
                                         "the entity to use."),
                                      text, _ (field->expression->attribute->help));
  GpssFix fix = gpss_fix_begin (survey);
  g_autofree char *name = error != NULL ? gpss_fix_dup_new_name (&fix, suffixed)
                                        : dup_replacement (&fix, field->expression, capitals, kind);
  const gboolean is_own_kind =
      field->expression->attribute->entity == kind && gpss_model_find_name (survey->model, capitals) == NULL;
  Renaming renaming = { &fix, NULL, capitals, name, field->expression, is_own_kind ? kind : GPSS_ENTITY_NONE };

  if (name != NULL)
    rename_everywhere (&renaming, rename_attribute);
  gpss_fix_offer (&fix, warning, _ ("Change to %s"), name);
}

typedef struct
{
  const GpssSurvey *survey;
  gboolean found;
} ReadSearch;

static void
note_unset_read (const GpssExpression *expression, gpointer data)
{
  ReadSearch *search = data;
  const GpssUse *use = gpss_survey_find_read (search->survey, expression);

  search->found |= gpss_is_attribute (expression, GPSS_SNA_P) && (use == NULL || use->computed);
}

/* Whether the deck reads a parameter that no block sets by its name or number. */
static gboolean
reads_unset_parameter (const GpssSurvey *survey)
{
  ReadSearch search = { survey };

  for (guint index = 0; index < survey->deck->statements->len; index++)
    gpss_statement_walk (survey->deck->statements->pdata[index], note_unset_read, &search);
  return search.found;
}

/* LOOP P1 or ASSIGN P1-,1, where parameter 1 is set, and its values are the numbers of no other that the deck sets.
 * ASSIGN P1 before LOOP P1 does set a counter. */
static gboolean
points_nowhere (const GpssSurvey *survey, const GpssUse *use)
{
  const guint block = gpss_use_block (use, 0);
  const gboolean loops = gpss_survey_verb (survey, block) == GPSS_VERB_LOOP;

  if (use->kind != GPSS_ENTITY_PARAMETER || !gpss_is_attribute (use->which, GPSS_SNA_P)
      || !(loops || gpss_survey_does (survey, block, GPSS_STORES)))
    return FALSE;

  for (guint index = 1; index < use->blocks->len && !loops; index++)
    if (gpss_survey_verb (survey, gpss_use_block (use, index)) == GPSS_VERB_LOOP)
      return FALSE;

  const GpssPossibleValues values = gpss_values_of (survey, use->which);
  for (guint index = 0; index < values.count; index++)
    {
      const GpssUse *target = gpss_survey_find_use (
          survey, use->kind, &(GpssExpression){ GPSS_EXPRESSION_NUMBER, .number = values.values[index] });

      if (target != NULL && target != gpss_survey_find_read (survey, use->which))
        return FALSE;
    }
  /* With no known value, only a LOOP is surely wrong, since nothing else has set its counter. */
  return values.count > 0 || loops;
}

/* The compiler refuses a label such as M1. A jump to it is where a new name can be offered. */
static void
check_jumps (GpssSurvey *survey, guint block, guint8 *told)
{
  const GpssStatement *statement = gpss_survey_block (survey, block);

  for (guint operand = 0; operand < statement->field_count && !statement->broken && survey->room > 0; operand++)
    {
      const GpssField *field = &statement->fields[operand];
      const gboolean suspect = field->expression != NULL && looks_like_name (field, GPSS_ENTITY_BLOCK)
                               && gpss_statement_get_operand_entity (statement, operand) == GPSS_ENTITY_BLOCK;
      const GpssName *label = suspect ? gpss_model_find_name (survey->model, field->text) : NULL;

      if (label != NULL && label->block != 0 && !told[label->block])
        {
          told[label->block] = TRUE;
          warn_of_attribute (survey, field, GPSS_ENTITY_BLOCK, FALSE);
        }
    }
}

void
gpss_check_attribute_names (GpssSurvey *survey)
{
  const guint hidden_writes = find_hidden_writes (survey);
  const gboolean may_point = (hidden_writes & 1U << GPSS_ENTITY_PARAMETER) || reads_unset_parameter (survey);
  g_autofree guint8 *told = gpss_survey_new_marks (survey);

  for (guint block = 1; block <= survey->count; block++)
    check_jumps (survey, block, told);
  for (guint index = 0; index < survey->uses->len && survey->room > 0; index++)
    {
      const GpssUse *use = survey->uses->pdata[index];
      const GpssStatement *statement =
          use->computed && use->blocks->len > 0 ? gpss_survey_block (survey, gpss_use_block (use, 0)) : NULL;

      for (guint operand = 0; statement != NULL && !statement->broken && operand < statement->field_count; operand++)
        {
          const GpssField *field = &statement->fields[operand];

          if (field->expression != use->which || !looks_like_name (field, use->kind))
            continue;
          if (!is_indirect_address (survey, field, use->kind, hidden_writes))
            warn_of_attribute (survey, field, use->kind, FALSE);
          else if (!may_point && points_nowhere (survey, use))
            warn_of_attribute (survey, field, use->kind, TRUE);
        }
    }
}

static void
warn_of_meeting (GpssSurvey *survey, const GpssUse *named, const GpssUse *computed, double number)
{
  static const char *const letters[GPSS_ENTITY_KIND_COUNT] = {
    [GPSS_ENTITY_FACILITY] = "F",   [GPSS_ENTITY_QUEUE] = "Q",      [GPSS_ENTITY_STORAGE] = "S",
    [GPSS_ENTITY_SAVEVALUE] = "XF", [GPSS_ENTITY_USER_CHAIN] = "C", [GPSS_ENTITY_SWITCH] = "L",
    [GPSS_ENTITY_GROUP] = "G",
  };
  const char *name = gpss_model_spell (survey->model, named->which->text);
  GpssDiagnostic *warning =
      gpss_survey_warn (survey, "name-meets-number", gpss_survey_span (survey, gpss_use_block (named, 0)),
                        _ ("In this dialect names are numbered from 1, and %s has the number %g. On line %u, %s can be "
                           "%g too, so the two "
                           "are one entity. An EQU gives the name a number of its own."),
                        name, number, gpss_survey_line (survey, gpss_use_block (computed, 0)), computed->name, number);
  const guint top = gpss_survey_block (survey, 1)->span.start;
  g_autofree char *operands =
      g_strdup_printf ("%g,%s", SPARE_NUMBERS + number, letters[named->kind] != NULL ? letters[named->kind] : "");
  g_autoptr (GString) line = g_string_new (NULL);
  GpssFix fix = gpss_fix_begin (survey);

  gpss_format_line (line, survey->columns, survey->deck->dialect, (GpssLineParts){ name, "EQU", operands, "" });
  if (letters[named->kind] != NULL && !gpss_survey_block (survey, gpss_use_block (named, 0))->expanded)
    gpss_fix_replace (&fix, gpss_survey_block (survey, 1), (GpssSpan){ top, top }, g_string_append_c (line, '\n')->str);
  gpss_fix_offer (&fix, warning, _ ("Add “%s EQU %s”"), name, operands);
}

/* The entity that blocks like that of `computed` name, and that has got the number by its turn, or NULL. */
static const GpssUse *
find_numbered (const GpssSurvey *survey, const GpssUse *computed, double number)
{
  const GpssName *name = number >= 1 && number <= G_MAXINT32
                             ? gpss_model_find_entity_name (survey->model, computed->kind, (gint32) number)
                             : NULL;
  const GpssUse *use =
      name != NULL && name->definition == NULL
          ? gpss_survey_find_use (survey, computed->kind, &(GpssExpression){ GPSS_EXPRESSION_NAME, .text = name->text })
          : NULL;

  return use != NULL && use->blocks->len > 0
                 && gpss_survey_verb (survey, gpss_use_block (use, 0))
                        == gpss_survey_verb (survey, gpss_use_block (computed, 0))
             ? use
             : NULL;
}

void
gpss_check_numbered_names (GpssSurvey *survey)
{
  g_autofree guint8 *told = gpss_survey_new_marks (survey);

  for (guint index = 0; gpss_dialect_spec (survey->deck->dialect)->assembled && index < survey->uses->len; index++)
    {
      const GpssUse *use = survey->uses->pdata[index];
      const GpssPossibleValues values = use->computed && use->blocks->len > 0 && use->kind != GPSS_ENTITY_PARAMETER
                                            ? gpss_values_of (survey, use->which)
                                            : (GpssPossibleValues){ 0 };

      for (guint value = 0; value < values.count && survey->room > 0; value++)
        {
          const GpssUse *named = find_numbered (survey, use, values.values[value]);

          if (named == NULL || told[named->index])
            continue;
          told[named->index] = TRUE;
          warn_of_meeting (survey, named, use, values.values[value]);
        }
    }
}
