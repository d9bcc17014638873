/* CPU time of the checks that run at every keystroke, and of a whole `gpss run` on a small deck. */
#include "engine/advice/advice.h"
#include "tests/bench/cpu.h"

#include <stdio.h>

#define ROUNDS 20

/* `pattern` has five blocks, and # stands for a serial number. */
static void
time_checks (const char *name, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (" GENERATE (EXPONENTIAL(1,0,10))\n");

  for (guint number = 1; number <= 1000; number++)
    {
      g_autoptr (GString) piece = g_string_new (pattern);
      g_autofree char *digits = g_strdup_printf ("%u", number);

      g_string_replace (piece, "#", digits, 0);
      g_string_append (text, piece->str);
    }

  g_autoptr (GpssModel) model = gpss_model_new_from_text (g_string_append (text, "Out TERMINATE 1\n")->str, NULL);
  g_autoptr (GpssFlow) flow = gpss_flow_new (model);
  const double before = measure_cpu (RUSAGE_SELF);
  g_assert_true (gpss_model_can_run (model));
  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (GPtrArray) diagnostics = gpss_diagnostics_new ();

      gpss_advice_check (flow, diagnostics);
    }
  printf ("checks on 5,000 blocks, %s\t%.1f\tms\t<= 30\n", name, (measure_cpu (RUSAGE_SELF) - before) / ROUNDS);
}

static void
time_process (void)
{
  g_autofree char *deck =
      g_build_filename (g_getenv ("G_TEST_SRCDIR"), "advice", "mistakes", "sound-one-server.gps", NULL);
  const char *words[] = { g_getenv ("GPSS"), "run", deck, NULL };

  for (guint round = 0; round < ROUNDS; round++)
    g_assert_true (
        g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL, NULL));
  printf ("gpss run on the barber shop\t%.1f\tms\t<= 30\n", measure_cpu (RUSAGE_CHILDREN) / ROUNDS);
}

int
main (void)
{
  time_checks ("sound", " QUEUE Line#\n SEIZE Desk#\n DEPART Line#\n ADVANCE 5,2\n RELEASE Desk#\n");
  time_checks ("misspelt", " QUEUE Line#\n SEIZE Desk#\n DEPART Lnie#\n ADVANCE 5,2\n RELEASE Dsk#\n");
  time_checks ("with loops",
               "Back# SEIZE Desk#\n ADVANCE 1\n TEST L Q$Line,#,Out\n RELEASE Desk#\n TRANSFER .9,,Back#\n");
  time_checks ("with feedback", "Back# SEIZE Desk#\n ADVANCE 1\n MARK\n RELEASE Desk#\n TRANSFER .01,,Back1\n");
  time_process ();
  return 0;
}
