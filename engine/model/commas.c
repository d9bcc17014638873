/* Decimal commas. A comma between digits is called one only when the statement bears that out: it has an error that a
 * point would mend, or its operands make no sense as they stand. */
#include "engine/model/compiler.h"

/* Every choice among a line's commas is compiled. */
#define MAX_COMMAS 6
#define MAX_NUMBERS_SHOWN 3
#define MAX_STATEMENTS_TRIED 10
#define LONGEST_STATEMENT 1000
#define DIGITS "0123456789"

typedef struct
{
  const GpssStatement *statement;
  guint count;
  guint offsets[MAX_COMMAS]; /* in the deck */
} Commas;

static gboolean
is_word_character (char character)
{
  return g_ascii_isalnum (character) || strchr ("._$", character) != NULL || (guchar) character >= 0x80;
}

/* Whether it has a whole number on each side, and the second is not 0. */
static gboolean
may_be_decimal (const char *text, guint offset)
{
  const char *fraction = text + offset + 1, *end = fraction + strspn (fraction, DIGITS);
  guint start = offset;

  while (start > 0 && g_ascii_isdigit (text[start - 1]))
    start--;
  return text[offset] == ',' && start > 0 && start < offset && !is_word_character (text[start - 1])
         && fraction + strspn (fraction, "0") < end && (*end == '\0' || !is_word_character (*end));
}

static Commas
list_commas (const GpssDeck *deck, const GpssStatement *statement)
{
  Commas commas = { statement };

  for (guint offset = statement->operands_span.start; offset < statement->span.end; offset++)
    if (deck->text[offset] == ';' || offset == statement->comment_span.start)
      offset += (guint) strcspn (deck->text + offset, "\n");
    else if (may_be_decimal (deck->text, offset) && commas.count < MAX_COMMAS)
      commas.offsets[commas.count++] = offset;
  return commas;
}

/* The 5 of SAVEVALUE Rate,2,5 stands where only a keyword can. */
static gboolean
ends_in_misplaced_number (const GpssStatement *statement)
{
  const guint last = MAX (statement->field_count, 1) - 1;

  return gpss_verb_spec (statement->verb)->operands[last].kind == GPSS_OPERAND_WORD
         && g_ascii_isdigit (statement->fields[last].text[0]);
}

/* A fault that has a fix of its own is better explained by that. */
static gboolean
has_fault_of_form (const GPtrArray *diagnostics, const GpssStatement *statement)
{
  static const char *const codes[] = { "syntax", "too-many-operands", "bad-call", "bad-function", NULL };

  for (guint index = 0; index < diagnostics->len; index++)
    {
      const GpssDiagnostic *diagnostic = diagnostics->pdata[index];

      if (diagnostic->span.start >= statement->span.start && diagnostic->span.start <= statement->span.end
          && diagnostic->fix == NULL && g_strv_contains (codes, diagnostic->code))
        return TRUE;
    }
  return ends_in_misplaced_number (statement);
}

/* A reading is an array of guint: the offsets of the commas that become points. */
static GArray *
new_reading (const Commas *commas, guint choice)
{
  GArray *reading = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint index = 0; index < commas->count; index++)
    if (choice & 1U << index)
      g_array_append_val (reading, commas->offsets[index]);
  return reading;
}

/* The statement is compiled alone, so its names are undefined. */
static gboolean
mends (const GpssDeck *deck, const GpssStatement *statement, const GArray *reading)
{
  g_autofree char *text = gpss_deck_dup_text (deck, statement->span);

  for (guint index = 0; index < reading->len; index++)
    text[g_array_index (reading, guint, index) - statement->span.start] = '.';

  g_autoptr (GpssDeck) trial = gpss_deck_parse (text, &(GpssParseOptions){ deck->dialect });
  g_autoptr (GPtrArray) diagnostics = gpss_deck_list_symptoms (trial);
  for (guint index = 0; index < diagnostics->len; index++)
    {
      const GpssDiagnostic *diagnostic = diagnostics->pdata[index];

      if (diagnostic->severity == GPSS_SEVERITY_ERROR && !g_str_equal (diagnostic->code, "undefined"))
        return FALSE;
    }
  return TRUE;
}

/* The first numbers that the reading makes, as in "1.5; 0.5". */
static char *
dup_numbers (const GpssDeck *deck, const GArray *reading)
{
  GString *numbers = g_string_new (NULL);

  for (guint index = 0; index < MIN (reading->len, MAX_NUMBERS_SHOWN); index++)
    {
      const char *comma = deck->text + g_array_index (reading, guint, index), *start = comma;

      while (g_ascii_isdigit (start[-1]))
        start--;
      g_string_append_printf (numbers, "%s%.*s.%.*s", index > 0 ? "; " : "", (int) (comma - start), start,
                              (int) strspn (comma + 1, DIGITS), comma + 1);
    }
  return g_string_free (g_string_append (numbers, reading->len > MAX_NUMBERS_SHOWN ? "…" : ""), FALSE);
}

static void
offer_points (const GpssDeck *deck, const GArray *reading, char **title, GArray **fix)
{
  g_autofree char *numbers = dup_numbers (deck, reading);

  *title = g_strdup_printf (_ ("Change to %s"), numbers);
  *fix = gpss_replacements_new ();
  for (guint index = 0; index < reading->len; index++)
    gpss_replacements_add (*fix, g_array_index (reading, guint, index), g_array_index (reading, guint, index) + 1, ".");
}

/* `other` is a second reading, or NULL. */
static void
report_commas (GpssCompiler *compiler, const GpssStatement *statement, const GArray *reading, const GArray *other,
               GpssSeverity severity)
{
  const GpssDeck *deck = compiler->model->deck;
  g_autofree char *numbers = dup_numbers (deck, reading);
  const GpssSeverity withdrawn = gpss_compiler_withdraw (compiler, statement->operands_span.start, statement->span.end);

  GpssDiagnostic *diagnostic = gpss_diagnostics_add (
      compiler->diagnostics, MIN (severity, withdrawn), "decimal-comma", statement->operands_span,
      _ ("A comma separates operands, so a decimal comma splits a number in two. Did you mean %s, with a point?"),
      numbers);
  offer_points (deck, reading, &diagnostic->fix_title, &diagnostic->fix);
  if (other != NULL)
    offer_points (deck, other, &diagnostic->other_fix_title, &diagnostic->other_fix);
}

/* Whether the reading makes a number that begins with 0, where no call has a location of 0. */
static gboolean
is_plain_fraction (const GpssDeck *deck, const GpssStatement *statement, const GArray *reading)
{
  g_autofree char *numbers = dup_numbers (deck, reading);
  g_autofree char *operands = gpss_deck_dup_text (deck, statement->operands_span);

  return numbers[0] == '0' && strchr (operands, '(') == NULL;
}

/* Of the readings that mend it, those with the fewest points; of those, a plain fraction, or else the last, since a
 * stream or a parameter's number comes first. */
static void
try_readings (GpssCompiler *compiler, const Commas *commas)
{
  const GpssDeck *deck = compiler->model->deck;
  const GpssStatement *statement = commas->statement;
  g_autoptr (GPtrArray) sound = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (int points = 1; points <= (int) commas->count && sound->len == 0; points++)
    for (guint choice = 1; choice < 1U << commas->count; choice++)
      {
        if (__builtin_popcount (choice) != points)
          continue;

        g_autoptr (GArray) reading = new_reading (commas, choice);
        if (mends (deck, statement, reading))
          g_ptr_array_insert (sound, 0, g_steal_pointer (&reading));
      }
  if (sound->len == 0)
    return;

  const GArray *last = sound->pdata[0], *other = sound->len > 1 ? sound->pdata[1] : NULL;
  const gboolean prefers_other =
      other != NULL && is_plain_fraction (deck, statement, other) && !is_plain_fraction (deck, statement, last);
  report_commas (compiler, statement, prefers_other ? other : last, prefers_other ? last : other, GPSS_SEVERITY_ERROR);
}

/* A function's table has too many commas to try them all, but each point must come to two numbers. Where only one of
 * them has a fraction, it is x if that begins with 0, unless a continuous function starts there. */
static GArray *
read_table (const GpssDeck *deck, const GpssStatement *function)
{
  g_autoptr (GRegex) pattern = g_regex_new (
      ";.*|(?<![\\w.,$])-?(?<x>\\d+)(?:,(?<fraction>\\d+))?,-?\\d+(?:,(?<y>\\d+))?(?![\\w.,])", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GArray *reading = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean starts_curve = g_ascii_toupper (function->fields[1].text[0]) == 'C';

  g_regex_match_full (pattern, deck->text, function->span.end, (int) function->fields[1].span.end, 0, &match, NULL);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      int x = -1, fraction = -1, fraction_end = -1, y = -1;

      g_match_info_fetch_named_pos (match, "x", &x, NULL);
      g_match_info_fetch_named_pos (match, "fraction", &fraction, &fraction_end);
      g_match_info_fetch_named_pos (match, "y", &y, NULL);
      if (fraction >= 0 && y < 0 && deck->text[fraction_end + 1] != '-' && (starts_curve || deck->text[x] != '0'))
        fraction = fraction_end + 1;
      if (fraction >= 0)
        g_array_append_vals (reading, &(guint){ (guint) fraction - 1 }, 1);
      if (y >= 0)
        g_array_append_vals (reading, &(guint){ (guint) y - 1 }, 1);
      starts_curve &= x < 0;
    }
  return reading;
}

static void
find_reading (GpssCompiler *compiler, const Commas *commas)
{
  const GpssDeck *deck = compiler->model->deck;
  const GpssStatement *statement = commas->statement;
  g_autoptr (GArray) table =
      gpss_verb_spec (statement->verb)->defines == GPSS_ENTITY_FUNCTION && statement->field_count > 1
          ? read_table (deck, statement)
          : NULL;

  if (table != NULL && table->len > 0 && mends (deck, statement, table))
    report_commas (compiler, statement, table, NULL, GPSS_SEVERITY_ERROR);
  else
    try_readings (compiler, commas);
}

/* Nobody writes 05, a time of 0 ± 5, a jump to block 4 after a share of 0, or a function 5 that is not there. */
static gboolean
is_senseless (const GpssModel *model, const GpssStatement *statement, guint operand)
{
  const GpssOperandSpec *next = &gpss_verb_spec (statement->verb)->operands[operand + 1];

  if (next->entity == GPSS_ENTITY_FUNCTION && statement->fields[operand + 1].expression != NULL)
    return gpss_model_find_definition (model, next->entity, statement->fields[operand + 1].expression) == NULL;
  return statement->fields[operand + 1].text[0] == '0'
         || (g_str_equal (statement->fields[operand].text, "0") && operand == 0
             && (next->kind == GPSS_OPERAND_EXIT ? gpss_verb_does (statement->verb, GPSS_ROUTES)
                                                 : gpss_verb_does (statement->verb, GPSS_TIMES)));
}

static guint
choose_senseless (const GpssModel *model, const Commas *commas)
{
  const GpssStatement *statement = commas->statement;

  for (guint index = 0; index < commas->count; index++)
    for (guint operand = 0; operand + 1 < statement->field_count; operand++)
      if (statement->fields[operand].span.end == commas->offsets[index] && is_senseless (model, statement, operand)
          && gpss_verb_spec (statement->verb)->operands[operand].kind == GPSS_OPERAND_VALUE)
        return 1U << index;
  return 0;
}

void
gpss_compiler_find_decimal_commas (GpssCompiler *compiler)
{
  const GpssDeck *deck = compiler->model->deck;

  for (guint index = 0, tried = 0; index < deck->statements->len && tried < MAX_STATEMENTS_TRIED; index++)
    {
      const GpssStatement *statement = deck->statements->pdata[index];

      if (statement->expanded || statement->span.end - statement->span.start > LONGEST_STATEMENT)
        continue;

      const Commas commas = list_commas (deck, statement);
      const gboolean faulty = commas.count > 0 && has_fault_of_form (compiler->diagnostics, statement);
      const guint senseless = faulty ? 0 : choose_senseless (compiler->model, &commas);
      tried += faulty || senseless != 0;
      if (faulty)
        find_reading (compiler, &commas);
      else if (senseless != 0)
        {
          g_autoptr (GArray) reading = new_reading (&commas, senseless);

          report_commas (compiler, statement, reading, NULL, GPSS_SEVERITY_WARNING);
        }
    }
}
