/* The decks in decks/, which state their own expectations. Each begins at a line `=== title`. A comment names the
 * warnings that its line must draw, and no others may appear. A line `* fixed: A | B` gives lines that the first fix on
 * offer must produce, blanks aside; without it no fix may be on offer. */
#include "tests/advice/support.h"

#include "engine/advice/advice.h"

static int
compare_texts (gconstpointer first, gconstpointer second)
{
  return strcmp (*(char *const *) first, *(char *const *) second);
}

static char *
join_sorted (GPtrArray *texts)
{
  g_ptr_array_sort (texts, compare_texts);
  g_ptr_array_add (texts, NULL);
  return g_strjoinv (", ", (char **) texts->pdata);
}

static char *
dup_expected (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GPtrArray) points = g_ptr_array_new_with_free_func (g_free);

  for (guint line = 0; lines[line] != NULL; line++)
    {
      const char *comment = strstr (lines[line], "; ");
      g_auto (GStrv) codes = g_strsplit (comment != NULL ? comment + 2 : "", ", ", -1);

      for (char **code = codes; *code != NULL; code++)
        g_ptr_array_add (points, g_strdup_printf ("%u %s", line + 1, *code));
    }
  return join_sorted (points);
}

static char *
dup_found (const GPtrArray *diagnostics)
{
  g_autoptr (GPtrArray) points = g_ptr_array_new_with_free_func (g_free);

  for (guint index = 0; index < diagnostics->len; index++)
    {
      const GpssDiagnostic *found = diagnostics->pdata[index];

      g_ptr_array_add (points, g_strdup_printf ("%u %s%s", found->span.line,
                                                found->severity == GPSS_SEVERITY_HINT ? "hint " : "", found->code));
    }
  return join_sorted (points);
}

static gboolean
has_warning (const GPtrArray *diagnostics)
{
  for (guint index = 0; index < diagnostics->len; index++)
    if (((GpssDiagnostic *) diagnostics->pdata[index])->severity == GPSS_SEVERITY_WARNING)
      return TRUE;
  return FALSE;
}

/* A deck that the checks find nothing wrong with must also run to its end. */
static GPtrArray *
advise (const char *text)
{
  g_autoptr (GpssFlow) flow = advice_compile (text);
  GPtrArray *diagnostics = gpss_diagnostics_new ();
  GpssSimStatus status;

  gpss_advice_check (flow, diagnostics);
  /* These have tests of their own, in ../port. */
  for (guint index = diagnostics->len; index-- > 0;)
    if (g_str_equal (((GpssDiagnostic *) diagnostics->pdata[index])->code, "not-portable"))
      g_ptr_array_remove_index (diagnostics, index);
  if (has_warning (diagnostics))
    return diagnostics;

  g_autoptr (GpssSim) sim = advice_run (flow, NULL, &status);
  g_autoptr (GpssReviewer) reviewer = gpss_reviewer_new (gpss_flow_get_model (flow));
  g_autoptr (GPtrArray) more = gpss_diagnostics_new ();
  if (status != GPSS_SIM_FINISHED)
    g_test_fail_printf ("%s", status == GPSS_SIM_FAILED ? gpss_sim_get_failure (sim)->message : "endless");
  gpss_reviewer_look (reviewer, sim, more);
  gpss_diagnostics_merge (diagnostics, more);
  return diagnostics;
}

static char *
replace_pattern (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, replacement, 0, NULL);
}

static void
check_fix (const char *text, const GpssDiagnostic *warning, const char *wanted)
{
  g_autofree char *fixed = advice_apply (warning, text);
  g_autofree char *bare = replace_pattern (fixed, "\\* fixed.*| *;.*", "");
  g_autofree char *joined = replace_pattern (bare, " *\n *", " | "), *flat = replace_pattern (joined, " +", " ");
  g_autoptr (GPtrArray) after = advise (fixed);

  if (strstr (flat, wanted) == NULL)
    g_test_fail_printf ("the fix gave %s", flat);
  for (guint index = 0; index < after->len; index++)
    g_assert_cmpstr (((GpssDiagnostic *) after->pdata[index])->code, !=, warning->code);
}

static void
test_deck (gconstpointer text)
{
  g_autoptr (GPtrArray) diagnostics = advise (text);
  g_autofree char *expected = dup_expected (text), *found = dup_found (diagnostics);
  const char *mark = strstr (text, "* fixed: ");
  g_autofree char *wanted =
      mark != NULL ? g_strndup (strchr (mark, ':') + 2, strcspn (strchr (mark, ':') + 2, "\n")) : NULL;
  const GpssDiagnostic *fixable = NULL;

  g_assert_cmpstr (found, ==, expected);
  gpss_diagnostics_sort (diagnostics);
  for (guint index = diagnostics->len; index-- > 0;)
    if (((GpssDiagnostic *) diagnostics->pdata[index])->fix != NULL)
      fixable = diagnostics->pdata[index];
  g_assert_cmpint (fixable != NULL, ==, wanted != NULL);
  if (fixable != NULL && wanted != NULL)
    check_fix (text, fixable, wanted);
}

static void
add_file (const char *group)
{
  g_autofree char *name = g_strconcat (group, ".txt", NULL), *contents = NULL;
  g_autofree char *file = g_test_build_filename (G_TEST_DIST, "advice", "decks", name, NULL);

  g_assert_true (g_file_get_contents (file, &contents, NULL, NULL));

  g_auto (GStrv) decks = g_strsplit (contents, "=== ", -1);
  for (char **deck = decks + 1; *deck != NULL; deck++)
    {
      const int length = (int) strcspn (*deck, "\n");
      g_autofree char *path = g_strdelimit (g_strdup_printf ("/advice/%s/%.*s", group, length, *deck), " ,", '-');

      g_test_add_data_func_full (path, g_strdup (*deck + length + 1), test_deck, g_free);
    }
}

/* Each of these shapes would take quadratic time, or draw thousands of warnings, if a check were careless. */
static void
test_long_decks (void)
{
  static const char *const patterns[] = { " SEIZE Unit#\n", " QUEUE Line#\n TRANSFER .5,,Out\n DEPART Line#\n",
                                          " SEIZE Q#\n", "Step# TEST L Q$Line,#,Step#\n",
                                          " TERMINATE\n ADVANCE 1,#\n" };

  for (guint index = 0; index < G_N_ELEMENTS (patterns); index++)
    {
      g_autoptr (GString) text = g_string_new (" GENERATE 5\n");
      g_autoptr (GPtrArray) diagnostics = gpss_diagnostics_new ();

      for (guint number = 1; number <= 1000; number++)
        {
          g_autoptr (GString) piece = g_string_new (patterns[index]);
          g_autofree char *digits = g_strdup_printf ("%u", number);

          g_string_replace (piece, "#", digits, 0);
          g_string_append (text, piece->str);
        }

      g_autoptr (GpssFlow) flow = advice_compile (g_string_append (text, "Out TERMINATE 1\n")->str);
      gpss_advice_check (flow, diagnostics);
      g_assert_cmpuint (diagnostics->len, <=, 60);
    }
}

/* Decks made by shuffling lines are mostly nonsense; the checks must survive them and every fix must still parse. */
static void
test_shuffled_decks (void)
{
  static const char *const lines[] = {
    " GENERATE 5,2",
    " GENERATE ,,,2",
    " TERMINATE 1",
    " TERMINATE",
    " QUEUE Line",
    " DEPART Line",
    " DEPART Lines",
    " SEIZE Desk",
    " RELEASE Desk",
    " ENTER Room,2",
    " LEAVE Room",
    " ADVANCE 3,5",
    " TRANSFER .5,La,Lb",
    " TRANSFER BOTH,,Lb",
    " TRANSFER ,La",
    " SPLIT 1,Lb",
    " ASSEMBLE 2",
    " LINK Bench,FIFO",
    " UNLINK Bench,La,1",
    " GATE NU Desk,Lb",
    " SEIZE Q1",
    " ASSIGN P1,2",
    " TRANSFER P,1,1",
    " TEST L Q$Line,2,La",
    " ADVANCE (NORMAL(1,2,3))",
    " GATE SNF Room,La",
    " RELEASE Dеsk",
    " PREEMPT Desk,,La",
    " GENERATE (POISSON(1,3))",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (guint round = 0; round < 600; round++)
    {
      const int length = g_rand_int_range (random, 2, 14), first = g_rand_int_range (random, 0, length);
      const int second = (first + g_rand_int_range (random, 1, length)) % length;
      g_autoptr (GString) text = g_string_new ("Room STORAGE 3");
      g_autoptr (GPtrArray) diagnostics = gpss_diagnostics_new ();

      for (int line = 0; line < length; line++)
        g_string_append_printf (
            text, "\n%s%s",
            line == first    ? "La"
            : line == second ? "Lb"
                             : "",
            lines[line == 0 && round % 8 != 0 ? 0 : g_rand_int_range (random, 0, G_N_ELEMENTS (lines))]);

      g_autoptr (GpssFlow) flow = advice_compile (text->str);
      gpss_advice_check (flow, diagnostics);
      for (guint index = 0; index < diagnostics->len; index++)
        if (((GpssDiagnostic *) diagnostics->pdata[index])->fix != NULL)
          {
            g_autofree char *fixed = advice_apply (diagnostics->pdata[index], text->str);

            g_assert_cmpstr (fixed, !=, text->str);
            gpss_flow_unref (advice_compile (fixed));
          }
    }
}

/* These decks have an error, which the warning's fix must mend. */
static void
test_reserved_labels (void)
{
  static const char *const texts[][2] = {
    { "S1 STORAGE 2\n GENERATE 5\n ENTER S1\n LEAVE S1\n TERMINATE 1\n",
      "S1_ STORAGE 2\n GENERATE 5\n ENTER S1_\n LEAVE S1_\n TERMINATE 1\n" },
    { " GENERATE 5\n TEST L M1,3,M1\nM1 TERMINATE 1\n", " GENERATE 5\n TEST L M1,3,M1_\nM1_ TERMINATE 1\n" },
    { " GENERATE 5\n TRANSFER ,St1\nSt1 TERMINATE 1\n", " GENERATE 5\n TRANSFER ,St1_\nSt1_ TERMINATE 1\n" },
  };

  for (guint index = 0; index < G_N_ELEMENTS (texts); index++)
    {
      g_autoptr (GpssModel) model = gpss_model_new_from_text (texts[index][0], NULL);
      g_autoptr (GpssFlow) flow = gpss_flow_new (model);
      g_autoptr (GPtrArray) diagnostics = gpss_diagnostics_new ();

      gpss_diagnostics_extend (diagnostics, gpss_model_get_diagnostics (model));
      gpss_advice_check (flow, diagnostics);
      g_assert_cmpuint (diagnostics->len, ==, 1);
      g_assert_true (gpss_diagnostics_have_code (diagnostics, "reserved-name"));

      g_autofree char *fixed = diagnostics->len > 0 ? advice_apply (diagnostics->pdata[0], texts[index][0]) : NULL;
      g_assert_cmpstr (fixed, ==, texts[index][1]);
    }
}

void
advice_add_deck_tests (void)
{
  static const char *const groups[] = { "stopping", "paths", "branches", "pairs", "names", "times", "waits", "runs" };

  for (guint index = 0; index < G_N_ELEMENTS (groups); index++)
    add_file (groups[index]);
  g_test_add_func ("/advice/reserved-labels", test_reserved_labels);
  g_test_add_func ("/advice/long-decks", test_long_decks);
  g_test_add_func ("/advice/shuffled-decks", test_shuffled_decks);
}
