/* Names that GPSS World refuses, and the spellings that it would take. */
#include "engine/port/check.h"
#include "engine/port/tokens.h"

#define LONGEST_NAME 200

/* The keywords that are not verbs, attributes, conditions or library procedures. */
static const char *const keywords[] = { "ALL", "AND",  "BACK", "BEGIN",     "BOTH",        "BU",    "CO",
                                        "DO",  "ELSE", "FIFO", "GOTO",      "IF",          "LIFO",  "NOT",
                                        "NOW", "NP",   "OFF",  "ON",        "OR",          "PICK",  "RE",
                                        "SBR", "SIM",  "THEN", "TEMPORARY", "UNSPECIFIED", "WHILE", NULL };

typedef struct
{
  char *spelling; /* as first written */
  GpssSpan first;
  GArray *places; /* of GpssToken */
} Misfit;

typedef struct
{
  GpssPortCheck *check;
  const GpssStatement *statement;
  GHashTable *words;  /* every name, in capitals, with its Misfit if it is one */
  GPtrArray *misfits; /* in the order of the text */
  GHashTable *beyond; /* the names that an included file or a macro uses */
} Search;

static void
free_misfit (gpointer data)
{
  Misfit *misfit = data;

  g_free (misfit->spelling);
  g_array_unref (misfit->places);
  g_free (misfit);
}

static gboolean
is_condition (const char *capitals)
{
  const GpssCondition condition = gpss_condition_find (capitals, ~GPSS_CONDITIONS_OPTIONAL);

  return condition != GPSS_CONDITION_NONE && gpss_port_has_condition (condition)
         && g_str_equal (gpss_condition_spec (condition)->name, capitals);
}

/* Only library procedures have anything but letters in them. */
static gboolean
is_reserved (const char *capitals)
{
  if (gpss_builtin_find (capitals, GPSS_DIALECT_WORLD) != NULL)
    return TRUE;
  return strpbrk (capitals, "0123456789_") == NULL
         && (gpss_verb_find (capitals, GPSS_DIALECT_WORLD) != GPSS_VERB_UNKNOWN
             || gpss_attribute_find (capitals, GPSS_DIALECT_WORLD) != NULL || g_strv_contains (keywords, capitals)
             || is_condition (capitals));
}

/* Why the name will not do, as a format that takes it, or NULL. */
static const char *
find_fault (const GpssDeck *deck, const char *capitals)
{
  if (!g_str_is_ascii (capitals))
    return _ ("Other GPSS programs accept only Latin letters in names, and would refuse %s.");
  if (gpss_dialect_spec (deck->dialect)->cards)
    return NULL;
  if (strlen (capitals) > LONGEST_NAME)
    return _ ("This name is too long for GPSS World: %s.");
  return is_reserved (capitals) ? _ ("%s is a word of GPSS World’s own, so it would refuse it as a name.") : NULL;
}

static char *
dup_in_latin (const char *name)
{
  g_autofree char *capitals = gpss_name_fold (name);
  g_autofree char *twin = gpss_name_to_latin (capitals);
  g_autofree char *composed = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  gboolean has_latin = FALSE;
  GString *text = g_string_new (NULL);

  for (const char *at = composed; *at != '\0'; at = g_utf8_next_char (at))
    {
      has_latin |= g_ascii_isalpha (*at);
      gpss_append_latin (text, g_utf8_get_char (at));
    }
  /* A Latin name with a stray Cyrillic letter keeps its looks. */
  if (has_latin && g_str_is_ascii (twin) && !g_str_is_ascii (name))
    g_string_assign (text, twin);
  else if (g_str_equal (composed, capitals))
    for (char *at = text->str; *at != '\0'; at++)
      *at = g_ascii_toupper (*at);
  if (!g_ascii_isalpha (text->str[0]))
    g_string_prepend (text, "Name");
  return g_string_free (g_string_truncate (text, LONGEST_NAME / 2), FALSE);
}

/* No keyword or attribute ends in an underscore. */
static char *
take_new_name (Search *search, const char *name)
{
  const GpssDialect dialect = search->check->deck->dialect;
  g_autofree char *stem = dup_in_latin (name);

  for (guint number = 0;; number++)
    {
      g_autofree char *text = number == 0   ? g_strdup (stem)
                              : number == 1 ? g_strconcat (stem, "_", NULL)
                                            : g_strdup_printf ("%s_%u", stem, number);
      g_autofree char *capitals = gpss_name_fold (text);

      if (!is_reserved (capitals) && gpss_is_valid_name (text, dialect)
          && !g_hash_table_contains (search->words, capitals) && !g_hash_table_contains (search->beyond, capitals))
        {
          g_hash_table_insert (search->words, g_steal_pointer (&capitals), NULL);
          return g_steal_pointer (&text);
        }
    }
}

/* A word that is not `certain` to be a name counts only if the deck has such a name. */
static void
note_word (Search *search, GpssSpan base, GpssToken token, gboolean certain)
{
  GpssPortCheck *check = search->check;
  g_autofree char *capitals = gpss_token_dup_word (check->deck->text, token);
  Misfit *misfit = g_hash_table_lookup (search->words, capitals);

  if (token.kind != GPSS_TOKEN_WORD || g_ascii_isdigit (capitals[0]) || (!certain && misfit == NULL)
      || !g_hash_table_add (check->names, GUINT_TO_POINTER (token.start)))
    return;
  if (!g_hash_table_contains (search->words, capitals))
    {
      if (find_fault (check->deck, capitals) != NULL)
        {
          misfit = g_new (Misfit, 1);
          *misfit = (Misfit){ gpss_deck_dup_text (check->deck, (GpssSpan){ token.start, token.end }),
                              gpss_port_locate (check, base, token.start, token.end),
                              g_array_new (FALSE, FALSE, sizeof (GpssToken)) };
          g_ptr_array_add (search->misfits, misfit);
        }
      g_hash_table_insert (search->words, g_steal_pointer (&capitals), misfit);
    }
  if (misfit != NULL)
    g_array_append_val (misfit->places, token);
}

static void
note_name_in (Search *search, GpssSpan span)
{
  const GpssDeck *deck = search->check->deck;
  const guint start = span.start + (guint) strspn (deck->text + span.start, "(& \t");

  note_word (search, span, gpss_token_read (deck->text, start, (guint) deck->length), TRUE);
}

/* For a command in a string, or a directive. A keyword there is a name only after a $ or as the label of a verb; in a
 * directive, which has no verbs, it is one unless it is an attribute or a call. */
static void
note_words (Search *search, GpssSpan span, gboolean has_verbs)
{
  const char *text = search->check->deck->text;

  for (guint offset = span.start; offset < span.end;)
    {
      const GpssToken token = gpss_token_read (text, offset, span.end);
      g_autofree char *word = gpss_token_dup_word (text, token);
      g_autofree char *next = gpss_token_dup_word (text, gpss_token_read_past_space (text, token.end, span.end));

      if (token.kind == GPSS_TOKEN_WORD && text[token.end] != '$'
          && (!is_reserved (word) || text[token.start - 1] == '$'
              || (has_verbs ? gpss_verb_find (next, GPSS_DIALECT_WORLD) != GPSS_VERB_UNKNOWN : *next != '(')))
        note_word (search, span, token, FALSE);
      offset = token.kind == GPSS_TOKEN_STRING ? (guint) (g_utf8_next_char (text + offset) - text) : token.end;
    }
}

/* One of the deck's own may bear the name of one in the library. */
static gboolean
calls_own_procedure (const Search *search, const GpssExpression *call)
{
  const GpssName *name = call->builtin != NULL ? gpss_model_find_name (search->check->model, call->text) : NULL;

  return call->builtin == NULL || (name != NULL && name->definition != NULL && name->definition->body != NULL);
}

static void
visit_name (const GpssExpression *node, gpointer data)
{
  Search *search = data;
  const GpssStatement *statement = search->statement;
  const gboolean is_name =
      node->kind == GPSS_EXPRESSION_NAME || node->kind == GPSS_EXPRESSION_ELEMENT
      || (node->kind == GPSS_EXPRESSION_CALL && calls_own_procedure (search, node) && node->text[0] != '\0');

  if (!is_name || (statement->verb == GPSS_VERB_INITIAL && g_str_equal (node->text, "UNSPECIFIED")))
    return;
  if (statement->expanded)
    g_hash_table_add (search->beyond, (gpointer) node->text);
  else
    note_name_in (search, node->span);
}

static void
visit_command_text (const GpssExpression *node, gpointer search)
{
  if (node->kind == GPSS_EXPRESSION_STRING)
    note_words (search, node->span, TRUE);
}

static void
visit_command (const GpssExpression *node, gpointer search)
{
  if (node->builtin != NULL && node->builtin->builtin == GPSS_BUILTIN_DO_COMMAND)
    gpss_expression_walk (node, visit_command_text, search);
}

static void
search_deck (Search *search)
{
  const GpssDeck *deck = search->check->deck;

  for (guint index = 0; index < deck->statements->len; index++)
    {
      const GpssStatement *statement = search->statement = deck->statements->pdata[index];

      if (statement->label != NULL && statement->expanded)
        g_hash_table_add (search->beyond, (gpointer) statement->label);
      else if (statement->label != NULL)
        note_name_in (search, statement->label_span);
      gpss_statement_walk (statement, visit_name, search);
    }
  for (guint index = 0; search->misfits->len > 0 && index < deck->statements->len; index++)
    if (!((const GpssStatement *) deck->statements->pdata[index])->expanded)
      gpss_statement_walk (deck->statements->pdata[index], visit_command, search);
  for (guint index = 0; search->misfits->len > 0 && index < deck->directives->len; index++)
    {
      const GpssDirective *directive = &g_array_index (deck->directives, GpssDirective, index);
      GpssSpan span = directive->value_span;

      span.start += g_str_equal (directive->key, "experiment") ? (guint) strcspn (directive->value, " \t") : 0;
      note_words (search, span, FALSE);
    }
}

static void
report_misfit (Search *search, const Misfit *misfit)
{
  GpssPortCheck *check = search->check;
  g_autofree char *capitals = gpss_name_fold (misfit->spelling);
  g_autoptr (GString) message = g_string_new (find_fault (check->deck, capitals));

  g_string_replace (message, "%s", misfit->spelling, 1);

  GpssDiagnostic *hint = gpss_port_add (check, GPSS_SEVERITY_HINT, "not-portable", misfit->first, message->str);
  /* Card decks have names in pictures, options and macros too, which only Rename finds. */
  if (hint == NULL || g_hash_table_contains (search->beyond, capitals)
      || gpss_dialect_spec (check->deck->dialect)->cards)
    return;

  g_autofree char *name = take_new_name (search, misfit->spelling);
  hint->fix_title = g_strdup_printf (_ ("Rename to %s"), name);
  hint->fix = gpss_replacements_new ();
  for (guint index = 0; index < misfit->places->len; index++)
    gpss_replacements_add (hint->fix, g_array_index (misfit->places, GpssToken, index).start,
                           g_array_index (misfit->places, GpssToken, index).end, name);
  gpss_replacements_sort (hint->fix);
}

void
gpss_port_check_names (GpssPortCheck *check)
{
  g_autoptr (GHashTable) words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) beyond = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) misfits = g_ptr_array_new_with_free_func (free_misfit);
  Search search = { check, NULL, words, misfits, beyond };

  search_deck (&search);
  for (guint index = 0; index < misfits->len; index++)
    report_misfit (&search, misfits->pdata[index]);
}
