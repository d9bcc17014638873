#include "tests/run/support.h"

#include <string.h>

typedef struct
{
  const char *file;
  double clock;
  const char *sentences[6]; /* that are told at that time, in this order */
} Lesson;

/* clang-format off */
static const Lesson lessons[] = {
  { "01-two-chains.gps", 44, {
      "Transaction 4 goes before 3: same time and priority, scheduled earlier.",
      "transaction 1, from the top of the passive buffer",
      "SEIZE (block 3) refused transaction 4. Joe is busy with transaction 3.",
      "Transaction 3 released Joe and set the flag",
      "Transaction 4 was blocked, and tried again. Transaction 4 seized Joe" } },
  { "02-restart-after-release.gps", 12, {
      "The scan passed over the blocked transactions",
      "Transaction 1 released Joe",
      "restarts at the front",
      "Transaction 2 was blocked, and tried again. Transaction 2 seized Joe" } },
  { "03-priorities.gps", 12, { "Transaction 1 released Clerk", "Transaction 2 seized Clerk" } },
  { "04-tie-arrival-first.gps", 20, {
      "Transaction 2 goes before 1: same time, higher priority.",
      "so transaction 2 turns off to TERMINATE (block 8)",
      "Transaction 1 released Phone" } },
  { "05-tie-completion-first.gps", 20, {
      "Transaction 1 goes before 2: same time, higher priority.",
      "Transaction 1 released Phone",
      "Transaction 2 passed GATE (block 2)" } },
  { "06-handover.gps", 12, { "Transaction 1 released Joe.", "Transaction 2 was waiting for Joe and got it at once" } },
};
/* clang-format on */

static GpssSnapshot *
narrate_all (const GpssModel *model)
{
  g_autoptr (GpssPlayer) player = start (model);

  g_assert_cmpint (reach (player, (GpssGoal){ GPSS_GOAL_END }, TRUE), ==, GPSS_REST_FINISHED);
  return gpss_player_take_snapshot (player);
}

static void
test_lesson (gconstpointer data)
{
  const Lesson *lesson = data;
  g_autoptr (GpssModel) model = compile_lesson (lesson->file);
  g_autoptr (GpssSnapshot) snapshot = narrate_all (model);
  g_autoptr (GString) told = g_string_new (NULL);

  for (guint i = 0; i < snapshot->reasons->len; i++)
    {
      const GpssReason *reason = snapshot->reasons->pdata[i];

      g_test_message ("%g: %s", reason->clock, reason->text);
      g_assert_cmpstr (reason->text, !=, "");
      if (reason->clock == lesson->clock)
        g_string_append_printf (told, "%s\n", reason->text);
    }

  const char *rest = told->str;

  for (const char *const *sentence = lesson->sentences; *sentence != NULL; sentence++)
    if ((rest = strstr (rest, *sentence)) == NULL)
      g_error ("“%s” is missing from:\n%s", *sentence, told->str);
}

static guint
count_matches (const GpssSnapshot *snapshot, GpssReasonFilter filter)
{
  guint count = 0;

  for (guint i = 0; i < snapshot->reasons->len; i++)
    count += gpss_reason_matches (snapshot->reasons->pdata[i], &filter);
  return count;
}

static void
test_filter (void)
{
  g_autoptr (GpssModel) model = compile_lesson ("02-restart-after-release.gps");
  g_autoptr (GpssSnapshot) snapshot = narrate_all (model);

  g_assert_cmpuint (count_matches (snapshot, (GpssReasonFilter){ .block = 6 }), ==, 3);
  g_assert_cmpuint (count_matches (snapshot, (GpssReasonFilter){ 1, 0, "JO" }), ==, 2);
  g_assert_cmpuint (count_matches (snapshot, (GpssReasonFilter){ .entity = "ANN" }), ==, 0);
}

static void
test_crowd_is_told_briefly (void)
{
  g_autoptr (GpssModel) model = compile ("GENERATE ,,,1\nSPLIT 500,Wait\nWait ADVANCE 5\nTERMINATE 1\nSTART 2\n");
  g_autoptr (GpssSnapshot) snapshot = narrate_all (model);
  guint found = 0;

  for (guint i = 0; i < snapshot->reasons->len; i++)
    {
      const GpssReason *reason = snapshot->reasons->pdata[i];

      g_assert_cmpuint (strlen (reason->text), <, 400);
      found += strstr (reason->text, "497 more transactions") != NULL;
      found += strstr (reason->text, "the 501 transactions due then") != NULL;
    }
  g_assert_cmpuint (found, ==, 2);
}

void
add_reason_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (lessons); i++)
    {
      g_autofree char *name = g_strconcat ("/reasons/", lessons[i].file, NULL);

      g_test_add_data_func (name, &lessons[i], test_lesson);
    }
  g_test_add_func ("/reasons/filter", test_filter);
  g_test_add_func ("/reasons/crowd", test_crowd_is_told_briefly);
}
