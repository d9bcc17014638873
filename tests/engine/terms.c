/* A busy block reads its operands through terms, and an observed run never does. So on random decks, the two kinds of
 * run must end with the very same report, or the same failure. */
#include "engine/report/report.h"
#include "tests/engine/engine-tests.h"

#define DECKS 600

typedef struct
{
  GRand *random;
  gboolean world;
  gboolean has_mover;
  GString *deck;
  guint labels;
} Maker;

#define PICK(maker, choices) ((choices)[g_rand_int_range ((maker)->random, 0, G_N_ELEMENTS (choices))])

static gboolean
one_in (Maker *maker, int count)
{
  return g_rand_int_range (maker->random, 0, count) == 0;
}

static const char *
pick_leaf (Maker *maker)
{
  static const char *const shared[] = { "1",   "2",  "3",   "7",        "X1",     "X2",  "Q1",  "F2",
                                        "S1",  "R1", "AC1", "C1",       "RN2",    "FN1", "FN2", "V1",
                                        "QA1", "N2", "TB1", "MX1(1,2)", "STEADY", "LS1" };
  static const char *const own[] = { "P1",  "P2",  "P3",  "PR",  "M1", "MP2", "X*1",
                                     "Q*1", "P*1", "FN3", "FN4", "V2", "XN1", "MX1(P1,1)" };
  static const char *const drawn[] = { "0.25",
                                       "Exponential(1,0,X2)",
                                       "Exponential(1,1,STEADY)",
                                       "Uniform(3,1,STEADY)",
                                       "Normal(1,4,1)",
                                       "Halve(X1+9)",
                                       "Tally(3,Q1)",
                                       "Uniform(3,X1,X1+X2)",
                                       "DUniform(1,Q1,5)",
                                       "Int(AC1/3)",
                                       "Sqr(Abs(X1))",
                                       "Swap(Q1,Swap(X2,3,1),2)",
                                       "Odd(X1@7)",
                                       "Fresh()" };
  static const char *const faulty[] = { "P9", "FN9", "X*2", "MX1(P2,1)", "V3", "FN5" };

  if (one_in (maker, 150))
    return PICK (maker, faulty);
  if (maker->world && one_in (maker, 8))
    return PICK (maker, drawn);
  return maker->has_mover && one_in (maker, 2) ? PICK (maker, own) : PICK (maker, shared);
}

static void
add_expression (Maker *maker, int depth)
{
  static const char *const world[] = { "+", "+", "#", "-", "'L'", "'GE'", "'E'", "'AND'", "'OR'" };
  static const char *const others[] = { "+", "+", "*", "-", "/", "@" };

  if (depth == 0 || one_in (maker, 2))
    {
      g_string_append (maker->deck, pick_leaf (maker));
      return;
    }
  g_string_append_c (maker->deck, '(');
  add_expression (maker, depth - 1);
  g_string_append (maker->deck, maker->world ? PICK (maker, world) : PICK (maker, others));
  add_expression (maker, depth - 1);
  g_string_append_c (maker->deck, ')');
}

/* In the pattern, ? stands for any value, ! for a whole one from 1 to 3, and ~ for a new label. */
static void
add_lines (Maker *maker, const char *pattern)
{
  maker->labels++;
  for (; *pattern != '\0'; pattern++)
    if (*pattern == '?' || *pattern == '!')
      {
        g_string_append (maker->deck, *pattern == '!' ? "((" : "(");
        add_expression (maker, 2);
        g_string_append (maker->deck, *pattern == '!' ? "@3+3)@3+1)" : ")");
      }
    else if (*pattern == '~')
      g_string_append_printf (maker->deck, "ON%u", maker->labels);
    else
      g_string_append_c (maker->deck, *pattern);
  g_string_append_c (maker->deck, '\n');
}

static void
add_definitions (Maker *maker)
{
  maker->has_mover = TRUE;
  add_lines (maker, maker->world ? "AA EQU 1\nBB EQU 2\nCC EQU 3\nDD EQU 4\nEE EQU 5"
                                 : "AA EQU 1,Z,V,S,T\nMM EQU 1,M\nBB EQU 2,Z,V\nCC EQU 3,Z,V\nDD EQU 4,Z\nEE EQU 5,Z");
  if (maker->world)
    add_lines (maker, "PROCEDURE Halve(Rest) BEGIN IF (Rest<2) THEN RETURN V1; RETURN 1+Halve(Rest/2); END;\n"
                      "PROCEDURE Tally(Turns,Sum) BEGIN TEMPORARY MATRIX Kept[3]; WHILE (Turns>0) DO BEGIN\n"
                      "Kept[Turns]=Halve(Turns)+Exponential(1,0,Turns); Sum=Sum+Kept[Turns]+X2; Turns=Turns-1; END;\n"
                      "IF (Sum>40) THEN Sum=P1; RETURN Sum; END;\n"
                      "PROCEDURE Swap(First,Second,Turns) BEGIN IF (Turns<1) THEN RETURN First;\n"
                      "RETURN Swap(Second,First,Turns-1)+2#Second+Length(String(Turns)); END;\n"
                      "PROCEDURE Odd(Rest) BEGIN IF (Rest<1) THEN RETURN 0; RETURN Even(Rest-1)+Rest; END;\n"
                      "PROCEDURE Even(Rest) BEGIN IF (Rest<1) THEN RETURN 1; RETURN Odd(Rest-1)-Rest; END;\n"
                      "PROCEDURE Fresh() BEGIN TEMPORARY Unset; IF (RN2<995) THEN Unset=2; RETURN Unset+1; END;");
  add_lines (maker, maker->world ? "AA MATRIX ,3,2" : "MM MATRIX X,3,2");
  add_lines (maker, "STEADY EQU 4\nAA STORAGE 4\nAA TABLE M1,2,2,9\n INITIAL X2,2\n"
                    "AA FUNCTION RN1,D3\n.2,1/.7,2/1,4\nBB FUNCTION X1,C3\n0,1/5,3/20,2\n"
                    "CC FUNCTION P1,L3\n1,2/2,3/3,1\nDD FUNCTION P2,E2\n2,X2/4,Q1\nEE FUNCTION V2,L2\n1,5/2,6\n"
                    "AA VARIABLE X1+FN2\nBB VARIABLE P1+V1\nCC VARIABLE V3+1");
}

static void
add_segment (Maker *maker)
{
  static const char *const arrivals[] = { " GENERATE 9,4", " GENERATE 8,FN1", " GENERATE (!+6),,,,1",
                                          " GENERATE 7,,,30" };
  static const char *const steps[] = {
    " ASSIGN 1,!",
    " ASSIGN 2+,!",
    " ASSIGN (!+1),?",
    " ASSIGN (N2/4+4),1",
    " SAVEVALUE 1,(?@50)",
    " SAVEVALUE P1+,!",
    " MSAVEVALUE 1,!,2,(?@9)",
    " ADVANCE !",
    " ADVANCE 3,!",
    " ADVANCE P1,FN1",
    " PRIORITY !",
    " TABULATE 1,!",
    " LOGIC I 1",
    " MARK 2",
    " TEST G ?,?,~\n ADVANCE 1\n~ ADVANCE 0",
    " TEST LE !,2\n ADVANCE 1",
    " TRANSFER .3,,~\n ADVANCE 2,1\n~ ADVANCE 0",
    " ASSIGN 3,!\n~ ADVANCE 1\n LOOP 3,~",
    " QUEUE P1\n SEIZE P1\n DEPART P1\n ADVANCE !\n RELEASE P1",
    " QUEUE FN3\n SEIZE FN3\n DEPART FN3\n ADVANCE 2,2\n RELEASE FN3",
    " SAVEVALUE 3,!\n TRANSFER BOTH,,~\n GATE NU X3\n TERMINATE\n~ TEST L X3,2",
    " ENTER 1,P1\n ADVANCE !\n LEAVE 1,P1",
    " ENTER 1\n ADVANCE 4,3\n LEAVE 1",
    " TEST L W$~,2\n~ ADVANCE !",
    " TEST E W$~,0\n QUEUE 1\n~ SEIZE 1\n DEPART 1\n ADVANCE !\n RELEASE 1",
    " TEST E (N$~@2+W$~),0\n~ QUEUE 2\n ENTER 1,3\n DEPART 2\n ADVANCE !\n LEAVE 1,3",
    " TEST GE M1,2",
    " SELECT MIN 1,1,3,,Q",
    " COUNT E 3,1,3,!,X",
    " SPLIT 2,~\n~ ADVANCE !\n ASSEMBLE 3",
  };

  maker->has_mover = FALSE;
  add_lines (maker, PICK (maker, arrivals));
  maker->has_mover = TRUE;
  add_lines (maker, " ASSIGN 1,FN1\n ASSIGN 1,(P1@3+1)\n ASSIGN 2,2\n ASSIGN 3,1");
  for (int count = g_rand_int_range (maker->random, 2, 8); count > 0; count--)
    add_lines (maker, PICK (maker, steps));
  add_lines (maker, " TERMINATE");
}

/* Between two runs, something that the terms took as fixed changes. */
static char *
make_deck (GRand *random, guint number)
{
  static const char *const dialects[] = { "world", "classic", "world", "h" };
  static const char *const changes[] = { "STEADY EQU 6",      "AA VARIABLE X2+2",      "CC FUNCTION P1,L3\n1,3/2,1/3,2",
                                         "AA TABLE P1,1,1,5", " CLEAR\n INITIAL X2,3", " RESET",
                                         " RMULT 77,5" };
  Maker maker = { random, number % 2 == 0, FALSE, g_string_new (NULL) };

  g_string_append_printf (maker.deck, "* dialect: %s\n", dialects[number % G_N_ELEMENTS (dialects)]);
  add_definitions (&maker);
  add_segment (&maker);
  add_segment (&maker);
  add_lines (&maker, " GENERATE 150\n TERMINATE 1\n START 1");
  add_lines (&maker, PICK (&maker, changes));
  add_lines (&maker, " START 1");
  return g_string_free (maker.deck, FALSE);
}

static char *
describe_end (GpssSim *sim)
{
  const GpssDiagnostic *failure = gpss_sim_get_failure (sim);
  g_autoptr (GpssReport) report = gpss_report_new (sim, GPSS_STOP_REQUESTED, TRUE);
  GString *text = g_string_new (failure != NULL ? failure->message : "");

  g_string_append_printf (text, "\n%" G_GUINT64_FORMAT " steps\n", gpss_sim_view (sim).steps);
  if (failure == NULL)
    gpss_report_append_csv (report, "", 1, text);
  return g_string_free (text, FALSE);
}

static void
test_same_results (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1961);
  guint finished = 0;

  for (guint number = 0; number < DECKS && !g_test_failed (); number++)
    {
      g_autofree char *deck = make_deck (random, number);
      g_autoptr (GpssSim) observed = start_deck (deck, NULL);
      g_autoptr (GpssSim) quick = gpss_sim_copy (observed);

      gpss_sim_set_observer (observed, ignore_event, NULL);
      finished += gpss_sim_run (observed, G_MAXUINT64, INFINITY) == GPSS_SIM_FINISHED;
      while (gpss_sim_run (quick, g_rand_int_range (random, 1, 40), INFINITY) == GPSS_SIM_PAUSED)
        continue;

      g_autofree char *expected = describe_end (observed);
      g_autofree char *found = describe_end (quick);
      if (!g_str_equal (expected, found))
        g_test_fail_printf ("%s\nobserved: %s\nunobserved: %s", deck, expected, found);
    }
  g_test_message ("%u of %d decks ran to their end", finished, DECKS);
  if (g_test_failed ())
    return;
  g_assert_cmpuint (finished, >, DECKS / 2);
  g_assert_cmpuint (finished, <, DECKS);
}

/* A long slice does not count the transactions in blocks as it goes, so each reader must have that done. */
static void
test_deferred_counts (void)
{
  static const char *const readers[][2] = {
    { "world", " SAVEVALUE 1+,(W$WAIT+100#W$WORK)" },
    { "world", " TEST E W$WORK,0\n SAVEVALUE 1+,AC1" },
    { "world", " SPLIT 1,TWIN\n ADVANCE 1\n SAVEVALUE 1+,MB$TWIN\n TERMINATE\nTWIN ADVANCE 5" },
    { "h\n SIMULATE", " BRESET\n SAVEVALUE 1+,N$WAIT" },
  };

  for (guint index = 0; index < G_N_ELEMENTS (readers); index++)
    {
      g_autofree char *deck = g_strdup_printf ("* dialect: %s\n GENERATE 10,9\nWAIT QUEUE 1\n SEIZE 1\n DEPART 1\nWORK "
                                               "ADVANCE 9,8\n RELEASE 1\n TERMINATE 1\n"
                                               " GENERATE 30011\n%s\n TERMINATE\n START 20000\n",
                                               readers[index][0], readers[index][1]);
      g_autoptr (GpssSim) observed = start_deck (deck, NULL);
      g_autoptr (GpssSim) quick = gpss_sim_copy (observed);

      gpss_sim_set_observer (observed, ignore_event, NULL);
      g_assert_cmpint (gpss_sim_run (observed, G_MAXUINT64, INFINITY), ==, GPSS_SIM_FINISHED);
      while (gpss_sim_run (quick, 5000, INFINITY) == GPSS_SIM_PAUSED)
        continue;

      g_autofree char *expected = describe_end (observed);
      g_autofree char *found = describe_end (quick);
      g_assert_cmpstr (found, ==, expected);
    }
}

/* The counts stay deferred from one slice to the next, and in a copy, until a view reads them. */
static void
test_counts_between_slices (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1961);
  g_autoptr (GpssSim) observed = start_deck ("* dialect: world\n GENERATE 10,9\n SPLIT 1,WAIT\nWAIT SEIZE 1\n ADVANCE "
                                             "5,4\n RELEASE 1\n ASSEMBLE 2\n TERMINATE 1\n START 1000000\n",
                                             NULL);
  g_autoptr (GpssSim) quick = gpss_sim_copy (observed);

  gpss_sim_set_observer (observed, ignore_event, NULL);
  for (guint slice = 1; slice <= 300; slice++)
    {
      const guint64 steps = (guint64) g_rand_int_range (random, 1, 2000);

      gpss_sim_run (observed, steps, INFINITY);
      g_assert_cmpint (gpss_sim_run (quick, steps, INFINITY), ==, GPSS_SIM_PAUSED);

      g_autoptr (GpssSim) copy = gpss_sim_copy (quick);
      for (guint block = 1; block <= 7; block++)
        g_assert_cmpuint (gpss_sim_view_block (slice % 10 == 0 ? quick : copy, block).current, ==,
                          gpss_sim_view_block (observed, block).current);
    }
}

void
add_term_tests (void)
{
  g_test_add_func ("/terms/same-results-as-nodes", test_same_results);
  g_test_add_func ("/terms/deferred-counts", test_deferred_counts);
  g_test_add_func ("/terms/counts-between-slices", test_counts_between_slices);
}
