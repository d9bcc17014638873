/* The decks that edits write, what they leave alone, what they refuse, and how the models that they make behave. */
#include "tests/sketch/builder.h"

#include "engine/run/run.h"
#include "engine/study/replication.h"

#include <gsl/gsl_statistics_double.h>

#define REPLICATIONS 40
#define MOST_MEASURES 4
/* In standard errors of the difference between two means. */
#define TOLERANCE 4

static const char *const dialects[] = { "world", "h", "classic" };

static void
build (Builder *builder, const char *script)
{
  if (!builder_run (builder, script))
    g_error ("%s\n%s", builder->refusal, builder_get_text (builder));
}

static void
assert_edit (const char *before, const char *script, const char *after)
{
  g_auto (Builder) builder = builder_init (before);

  build (&builder, script);
  g_assert_cmpstr (builder_get_text (&builder), ==, after);
}

static void
assert_refused (const char *deck, const char *script, const char *words)
{
  g_auto (Builder) builder = builder_init (deck);

  g_assert_false (builder_run (&builder, script));
  if (strstr (builder.refusal, words) == NULL)
    g_error ("“%s” lacks “%s”", builder.refusal, words);
}

/* Text */

static void
test_new_deck (void)
{
  assert_edit (
      "",
      "add Source Come\nadd Group Tellers after Come\nadd Exit Served after Tellers\nadd Queue Hall after Come\n"
      "set Hall|How much room|5\nadd Exit Lost after Hall\nset Tellers|How many|2\nset Come|How often|6 +- 2,5",
      "Tellers STORAGE    2                    ; how many servers\n"
      "\n"
      "Come    GENERATE   6,2.5                ; they arrive\n"
      "        TEST L     Q$Hall,5,Lost        ; is there room?\n"
      "        QUEUE      Hall                 ; join the queue\n"
      "        ENTER      Tellers              ; take one of the servers\n"
      "        DEPART     Hall                 ; leave the queue\n"
      "        ADVANCE    24,8                 ; be served\n"
      "        LEAVE      Tellers              ; free the server\n"
      "Served  TERMINATE                       ; they leave\n"
      "\n"
      "Lost    TERMINATE                       ; they leave\n"
      "\n"
      "        GENERATE   480                  ; the length of the run\n"
      "        TERMINATE  1                    ; end the run\n"
      "\n"
      "        START      1\n");
}

#define TYPED_HEAD "* Shop\nT TABLE M1,5,5,9\n* Customers\n GENERATE 9,3 ; mine\n QUEUE All\n"
#define TYPED_STATION                                                                                                  \
  " QUEUE Line\n SEIZE Joe\n DEPART Line\n ADVANCE 7,2 ; a haircut\n SAVEVALUE Cuts+,1\n RELEASE Joe\n"
#define TYPED_TAIL "* Leaving\n DEPART All\n TABULATE T\n TERMINATE 1\n START 100\n"
#define TYPED TYPED_HEAD TYPED_STATION TYPED_TAIL

static void
test_typed_deck (void)
{
  assert_edit (
      TYPED, "set Joe|How long|8",
      TYPED_HEAD
      " QUEUE Line\n SEIZE Joe\n DEPART Line\n ADVANCE 8   ; a haircut\n SAVEVALUE Cuts+,1\n RELEASE Joe\n" TYPED_TAIL);
  assert_edit (TYPED, "remove Line",
               TYPED_HEAD " SEIZE Joe\n ADVANCE 7,2 ; a haircut\n SAVEVALUE Cuts+,1\n RELEASE Joe\n" TYPED_TAIL);
  assert_edit (TYPED, "remove Line\nremove Joe", TYPED_HEAD " SAVEVALUE Cuts+,1\n" TYPED_TAIL);

  /* The new server comes before the blocks that measure the whole stay, and leaves no trace when it goes. */
  g_auto (Builder) builder = builder_init (TYPED);
  build (&builder, "add Server Till after Joe");
  g_assert_true (g_str_has_prefix (builder_get_text (&builder), TYPED_HEAD TYPED_STATION " SEIZE "));
  g_assert_true (g_str_has_suffix (builder_get_text (&builder), "; free the server\n" TYPED_TAIL));
  build (&builder, "remove Till");
  g_assert_cmpstr (builder_get_text (&builder), ==, TYPED);
}

/* Without the TRANSFER it would look, and be warned of, as if one had been forgotten. */
static void
test_branch_into_branch (void)
{
  g_auto (Builder) builder = builder_init ("");

  build (&builder,
         "add Source Come\nadd FirstFree Desk after Come\nadd Server One after Desk\n"
         "add Server Two after Desk\nadd Exit Out after Two\njoin One Two\nset One|How long|4\nset Two|How long|4");

  g_autofree char *warnings = builder_dup_warnings (&builder);
  g_assert_cmpstr (warnings, ==, "");
  g_assert_true (g_regex_match_simple ("TRANSFER +,(\\w+)\\s+\\1 +SEIZE +Two", builder_get_text (&builder), 0, 0));
}

static void
test_changes_undo_each_other (void)
{
  static const char *const scripts[] = {
    "set Line|How much room|3\nset Line|How much room|",
    "set Line|How much room|3\nset Line|When it is full|They wait where they are\nset Line|How much room|",
    "set Line|Which order|The last first\nset Line|Which order|By priority, then as they came",
    "set Joe|Name|Josephine\nset Josephine|Name|Joe",
    "add Breakdown Cut after Joe\nset Cut|The one being served|Line\nremove Cut",
    "set run|The run ends|At a set time\nset run|The run ends|When enough have left",
  };
  g_auto (Builder) start = builder_init ("");

  build (&start, "add Source Come\nadd Queue Line after Come\nadd Server Joe after Line\nadd Exit Out after Joe\n"
                 "set run|The run ends|When enough have left");
  for (guint index = 0; index < G_N_ELEMENTS (scripts); index++)
    assert_edit (builder_get_text (&start), scripts[index], builder_get_text (&start));
}

static void
test_block_numbers_are_followed (void)
{
  assert_edit ("* dialect: h\n GENERATE 5\n TRANSFER .2,,*+4\n SEIZE Joe\n ADVANCE 3\n RELEASE Joe\n TEST E N6,0,7\n "
               "TERMINATE 1\n START 9\n",
               "remove Joe",
               "* dialect: h\n GENERATE 5\n TRANSFER .2,,CHECK\nCHECK TEST E N3,0,4\n TERMINATE 1\n START 9\n");
}

static void
test_room_of_a_storage (void)
{
  assert_edit ("Room STORAGE 4\n GENERATE 5\n GATE SNF Room,Lost\n ENTER Room\n SEIZE Desk\n LEAVE Room\n ADVANCE 4\n"
               " RELEASE Desk\nLost TERMINATE 1\n START 9\n",
               "set Room|How much room|7\nset Desk|How long|3",
               "Room STORAGE 7\n GENERATE 5\n GATE SNF Room,Lost\n ENTER Room\n SEIZE Desk\n LEAVE Room\n ADVANCE 3\n"
               " RELEASE Desk\nLost TERMINATE 1\n START 9\n");
}

static void
test_steps_of_a_service (void)
{
  assert_edit (" GENERATE 9\n SEIZE Arm\n ADVANCE 2\n ADVANCE 3\n RELEASE Arm\n TERMINATE\n",
               "set Arm|How long step 2 takes|5 1",
               " GENERATE 9\n SEIZE Arm\n ADVANCE 2\n ADVANCE 5,1\n RELEASE Arm\n TERMINATE\n");
}

static void
test_order_of_servers (void)
{
  const char *const servers =
      "\nOne SEIZE Ann\n ADVANCE 2\n RELEASE Ann\n TERMINATE\nTwo SEIZE Bob\n ADVANCE 2\n RELEASE Bob\n TERMINATE\n";
  g_autofree char *deck =
      g_strconcat ("* look: server:Bob at=5,9\n GENERATE 9\nDesk TRANSFER BOTH,One,Two", servers, NULL);
  g_auto (Builder) builder = builder_init (deck);

  build (&builder, "set Desk|Way 1|Bob\nset Bob|Name|Robert");
  g_assert_true (
      g_str_has_prefix (builder_get_text (&builder),
                        "* look: server:Robert at=5,9\n GENERATE 9\nDesk TRANSFER BOTH,,One\nTwo SEIZE Robert\n"));
}

static void
test_a_law_keeps_its_kind (void)
{
  assert_edit (" GENERATE (Exponential(2,0,5))\nHold ADVANCE 3,FN$Odds\n TERMINATE\n",
               "set 1|How often|7,5\nset Hold|How long|4",
               " GENERATE (Exponential(2,0,7.5))\nHold ADVANCE 4,FN$Odds\n TERMINATE\n");
}

static void
test_refusals (void)
{
  assert_refused (TYPED, "join Line 11", "wait for a server");
  assert_refused (TYPED, "add Queue Other\njoin Other Joe", "already has a queue");
  assert_refused (TYPED, "join Joe 1", "a source");
  assert_refused (TYPED, "set Line|How much room|2\njoin Line Line 1", "for ever");
  assert_refused (TYPED, "set Line|How much room|0", "from 1");
  assert_refused (TYPED, "set Joe|How long|3 ± 4", "spread");
  assert_refused (TYPED, "set Joe|How long|FN$Missing", "error in the deck");
  assert_refused (TYPED, "set Joe|Name|Line", "already uses");
  assert_refused (TYPED, "add ByChance Luck after Joe\nset Luck|Way 1, per cent|100", "add up to 100");
  assert_refused (TYPED, "add Shortest Pick\njoin Pick 11", "to a queue");
  assert_refused ("* dialect: classic\n" TYPED, "set Joe|How long|2.5", "whole numbers");
  assert_refused (" GENERATE 4\n TRANSFER ALL,One,Two,4\nOne SEIZE A\n ADVANCE 7\n RELEASE A\n TERMINATE 1\n"
                  "Two SEIZE B\n ADVANCE 7\n RELEASE B\n TERMINATE 1\n START 9\n",
                  "add Delay Rest after A\njoin A Rest", "counts the blocks");
}

/* Behaviour */

static void
replicate (const GpssModel *model, const char *const *measures, guint first, double values[][REPLICATIONS])
{
  for (guint number = 0; number < REPLICATIONS; number++)
    {
      GpssRunSetup setup = { model, .replication = first + number, .purpose = GPSS_RUN_FOR_STATE };

      gpss_replication_prepare (&setup);

      g_autoptr (GpssRun) run = gpss_run_new (&setup);
      g_assert_cmpint (gpss_run_complete (run), ==, GPSS_STOP_END_OF_RUN);
      for (guint index = 0; index < MOST_MEASURES && measures[index] != NULL; index++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (GpssProbe) probe = gpss_probe_new (model, measures[index], &error);

          g_assert_no_error (error);
          g_assert_true (
              gpss_probe_read (probe, gpss_cursor_get_sim (gpss_run_get_head (run)), &values[index][number], NULL));
        }
    }
}

typedef struct
{
  const char *name, *script;
  const char *typed; /* the same system, written in another way */
  const char *measures[MOST_MEASURES];
} Task;

static const Task tasks[] = {
  { "information-centre",
    "add Source Clients\nadd FirstFree Desk after Clients\nadd Server Oper1 after Desk\nadd Server Oper2 after Desk\n"
    "add Server Oper3 after Desk\nadd Exit Lost after Desk\nadd Queue Line1 after Oper1\nadd Server Comp1 after Line1\n"
    "add Exit Done after Comp1\njoin Oper2 Comp1\nadd Server Comp2 after Oper3\njoin Comp2 Done\n"
    "set Clients|How often|10±2\nset Oper1|How long|20 5\nset Oper2|How long|40, 10\nset Oper3|How long|40+/-20\n"
    "set Comp1|How long|15\nset Comp2|How long|30\nset run|The run ends|When enough have left\nset run|How many|300",
    " GENERATE 10,2\n GATE NU Oper1,Two\n SEIZE Oper1\n ADVANCE 20,5\n RELEASE Oper1\n TRANSFER ,Feed\n"
    "Two GATE NU Oper2,Three\n SEIZE Oper2\n ADVANCE 40,10\n RELEASE Oper2\n"
    "Feed QUEUE Line1\n SEIZE Comp1\n DEPART Line1\n ADVANCE 15\n RELEASE Comp1\n TERMINATE 1\n"
    "Three GATE NU Oper3,Lost\n SEIZE Oper3\n ADVANCE 40,20\n RELEASE Oper3\n SEIZE Comp2\n ADVANCE 30\n RELEASE "
    "Comp2\n"
    " TERMINATE 1\nLost TERMINATE 1\n START 300\n",
    { "N$Lost", "FR$Oper3", "QC$Line1", "FR$Comp2" } },
  { "adjustment-shop",
    "add Source Units\nadd FirstFree Desk after Units\nadd Server First after Desk\nadd Queue Between after First\n"
    "add Server Second after Between\nadd Exit Done after Second\nadd Split Halve after Desk\nadd Queue Store after "
    "Halve\n"
    "add Server Full after Store\njoin Full Done\nset run|How long|6000\nset Units|How often|30±25\n"
    "set First|How long|30±25\nset Second|How long|30±25\nset Full|How long|100±50",
    " GENERATE 30,25\n GATE NU First,Busy\n SEIZE First\n ADVANCE 30,25\n RELEASE First\n QUEUE Between\n SEIZE "
    "Second\n"
    " DEPART Between\n ADVANCE 30,25\n RELEASE Second\n TERMINATE\nBusy SPLIT 1,Half\nHalf QUEUE Store\n SEIZE Full\n"
    " DEPART Store\n ADVANCE 100,50\n RELEASE Full\n TERMINATE\n GENERATE 6000\n TERMINATE 1\n START 1\n",
    { "QM$Store", "QC$Store", "FR$Second", "FC$Full" } },
  { "trunk-line",
    "add Source Calls\nadd Queue Store after Calls\nadd FirstFree Route after Store\nadd Server Main after Route\n"
    "add Server Backup after Route\nadd Exit Sent after Main\njoin Backup Sent\nadd Breakdown Fails after Main\n"
    "join Fails Store\nset Fails|Spare|Backup\nset Fails|The spare starts after|2\nset Fails|How long it works|200±35\n"
    "set Fails|How long the repair takes|23±7\nset Calls|How often|9±4\nset Main|How long|7±3\nset Backup|How "
    "long|7±3\n"
    "set run|How long|3600",
    "Ready VARIABLE 2-F$Main-F$Main+X$Down-F$Backup\n GENERATE 9,4\nAgain QUEUE Store\n TEST G V$Ready,0\n GATE NU "
    "Main,Other\n SEIZE Main\n DEPART Store\n ADVANCE 7,3\n RELEASE Main\n"
    "Sent TERMINATE\nOther SEIZE Backup\n DEPART Store\n ADVANCE 7,3\n RELEASE Backup\n TRANSFER ,Sent\n"
    " GENERATE ,,,1,5\nWorks ADVANCE 200,35\n PREEMPT Main,PR,Again,,RE\n ADVANCE 2\n SAVEVALUE Down,1\n ADVANCE 21,7\n"
    " SAVEVALUE Down,0\n RETURN Main\n TRANSFER ,Works\n GENERATE 3600\n TERMINATE 1\n START 1\n",
    { "QC$Store-N$Sent", "FC$Backup", "FR$Main", "QZ$Store" } },
  { "waiting-for-any-of-three",
    "add Source Come\nadd Queue Line after Come\nadd FirstFree Desk after Line\nadd Server One after Desk\n"
    "add Server Two after Desk\nadd Server Three after Desk\nadd Exit Out after One\njoin Two Out\njoin Three Out\n"
    "set Come|How often|30±29\nset One|How long|80±60\nset Two|How long|80±60\nset Three|How long|80±60\nset run|How "
    "long|9000",
    "Crew STORAGE 3\n GENERATE 30,29\n QUEUE Line\n ENTER Crew\n DEPART Line\n ADVANCE 80,60\n LEAVE Crew\nOut "
    "TERMINATE\n"
    " GENERATE 9000\n TERMINATE 1\n START 1\n",
    { "QT$Line", "QZ$Line", "N$Out" } },
  { "shortest-of-three",
    "add Source Come\nadd Shortest Look after Come\nadd Queue Line1 after Look\nadd Queue Line2 after Look\n"
    "add Queue Line3 after Look\nadd Server One after Line1\nadd Server Two after Line2\nadd Server Three after Line3\n"
    "add Exit Out after One\njoin Two Out\njoin Three Out\nset One|How long|25±20\nset Two|How long|25±20\n"
    "set Three|How long|25±20\nset run|How long|3000",
    "Wait1 VARIABLE Q$Line1+F$One\nWait2 VARIABLE Q$Line2+F$Two\nWait3 VARIABLE Q$Line3+F$Three\n GENERATE 10,5\n"
    " TEST L V$Wait3,V$Wait1,Rest\n TEST GE V$Wait3,V$Wait2,Third\nRest TEST LE V$Wait1,V$Wait2,Second\n"
    " QUEUE Line1\n SEIZE One\n DEPART Line1\n ADVANCE 25,20\n RELEASE One\n TERMINATE\n"
    "Second QUEUE Line2\n SEIZE Two\n DEPART Line2\n ADVANCE 25,20\n RELEASE Two\n TERMINATE\n"
    "Third QUEUE Line3\n SEIZE Three\n DEPART Line3\n ADVANCE 25,20\n RELEASE Three\n TERMINATE\n"
    " GENERATE 3000\n TERMINATE 1\n START 1\n",
    { "FC$One", "FC$Two", "FC$Three", "QZ$Line3" } },
  { "three-shares",
    "add Source Come\nadd ByChance Luck after Come\nadd Exit Good after Luck\nadd Exit Fair after Luck\n"
    "add Exit Poor after Luck\nset Luck|Way 1, per cent|70\nset Luck|Way 2, per cent|20 %\nset run|How long|3000",
    " GENERATE 10,5\n TRANSFER .300,,Rest\nGood TERMINATE\nRest TRANSFER .333,,Poor\nFair TERMINATE\nPoor TERMINATE\n"
    " GENERATE 3000\n TERMINATE 1\n START 1\n",
    { "N$Good", "N$Fair", "N$Poor" } },
  { "blocking",
    "add Source Come\nadd Server One after Come\nadd Queue Tray after One\nadd Server Two after Tray\nadd Exit Out "
    "after Two\n"
    "set Tray|How much room|1\nset Tray|When it is full|They wait where they are\nset Two|How long|9±8\nset run|How "
    "long|3000",
    "Tray STORAGE 1\n GENERATE 10,5\n QUEUE Door\n SEIZE One\n DEPART Door\n ADVANCE 8,4\n ENTER Tray\n RELEASE One\n "
    "SEIZE Two\n LEAVE Tray\n"
    " ADVANCE 9,8\n RELEASE Two\nOut TERMINATE\n GENERATE 3000\n TERMINATE 1\n START 1\n",
    { "FR$One", "FT$One", "N$Out" } },
};

static void
assert_agreement (const Task *task, const char *dialect)
{
  g_autofree char *head = g_strdup_printf ("* dialect: %s\n", dialect), *text = g_strconcat (head, task->typed, NULL);
  g_auto (Builder) built = builder_init (head);
  g_auto (Builder) typed = builder_init (text);
  double ours[MOST_MEASURES][REPLICATIONS], theirs[MOST_MEASURES][REPLICATIONS];

  build (&built, task->script);
  g_assert_null (gpss_model_find_error (typed.sketch->model));
  replicate (built.sketch->model, task->measures, 1, ours);
  replicate (typed.sketch->model, task->measures, 1 + REPLICATIONS, theirs);
  for (guint index = 0; index < MOST_MEASURES && task->measures[index] != NULL; index++)
    {
      const double mean = gsl_stats_mean (ours[index], 1, REPLICATIONS),
                   other = gsl_stats_mean (theirs[index], 1, REPLICATIONS);
      const double variance =
          gsl_stats_variance (ours[index], 1, REPLICATIONS) + gsl_stats_variance (theirs[index], 1, REPLICATIONS);

      g_test_message ("%s, %s: %g built, %g typed", dialect, task->measures[index], mean, other);
      g_assert_cmpfloat (mean, >, 0);
      g_assert_cmpfloat (fabs (mean - other), <=, TOLERANCE * sqrt (variance / REPLICATIONS));
    }
}

static void
test_task (gconstpointer task)
{
  for (guint index = 0; index < G_N_ELEMENTS (dialects); index++)
    assert_agreement (task, dialects[index]);
}

void
add_case_tests (void)
{
  g_test_add_func ("/text/new-deck", test_new_deck);
  g_test_add_func ("/text/typed-deck", test_typed_deck);
  g_test_add_func ("/text/branch-into-branch", test_branch_into_branch);
  g_test_add_func ("/text/changes-undo-each-other", test_changes_undo_each_other);
  g_test_add_func ("/text/block-numbers", test_block_numbers_are_followed);
  g_test_add_func ("/text/room-of-a-storage", test_room_of_a_storage);
  g_test_add_func ("/text/steps", test_steps_of_a_service);
  g_test_add_func ("/text/order-of-servers", test_order_of_servers);
  g_test_add_func ("/text/law", test_a_law_keeps_its_kind);
  g_test_add_func ("/text/refusals", test_refusals);
  for (guint index = 0; index < G_N_ELEMENTS (tasks); index++)
    {
      g_autofree char *path = g_strconcat ("/agreement/", tasks[index].name, NULL);

      g_test_add_data_func (path, &tasks[index], test_task);
    }
}
