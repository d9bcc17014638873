/* How fast experiments run. */
#include "tests/study/support.h"

#include <gsl/gsl_statistics_double.h>
#include <stdio.h>

#define TRIES 9

/* Schriber's barber shop. */
#define BARBER_SHOP                                                                                                    \
  "GENERATE 18,6\nQUEUE Line\nSEIZE Joe\nDEPART Line\nADVANCE 16,4\nRELEASE Joe\nTERMINATE\n"                          \
  "GENERATE 480\nTERMINATE 1\nSTART 1\n"

static double
measure_seconds (const char *deck, const char *plan, guint threads)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GpssRuns) runs = run_study (deck, plan, (GpssRunnerOptions){ .threads = threads });

  g_assert_cmpuint (gpss_runs_count (runs, GPSS_RUN_DONE), ==, gpss_runs_get_total (runs));
  return g_timer_elapsed (timer, NULL);
}

int
main (void)
{
  const char *sweep = "vary Bank=1..4\nreplications 1000";
  double barber[TRIES], gains[TRIES];

  /* In pairs, since a shared machine's speed drifts. */
  for (guint try = 0; try < TRIES; try++)
    {
      barber[try] = measure_seconds (BARBER_SHOP, "replications 10000", 0);
      gains[try] = measure_seconds (CHANNELS_DECK, sweep, 1) / measure_seconds (CHANNELS_DECK, sweep, 2);
    }
  printf ("10,000 replications of the barber shop\t%g\ts\t<= 1\n", gsl_stats_median (barber, 1, TRIES));
  printf ("An experiment on two threads against one\t%g\ttimes\t>= 1.8\n", gsl_stats_median (gains, 1, TRIES));
  return 0;
}
