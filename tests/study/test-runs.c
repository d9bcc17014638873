/* Running experiments, whole and in shards, and the statistics of their runs. */
#include "engine/deck/decimals.h"
#include "engine/study/analysis.h"
#include "engine/study/grids.h"
#include "engine/study/replication.h"
#include "engine/study/shard.h"
#include "tests/study/support.h"

#include <gsl/gsl_statistics_double.h>

#define SWEEP "vary Bank=1..3\nvary Load=.5,.8\nmeasure QA$Line\nmeasure AC1\nreplications 7"
/* The clock ends as the sum of 20 exponential gaps, and X$Other is a draw from another stream. */
#define SUM_DECK "Mean EQU 3\nGENERATE (Exponential(1,0,Mean))\nSAVEVALUE Other,RN2\nTERMINATE 1\nSTART 20\n"

static const GpssRunnerOptions all_cores = { 0 };

static void
assert_same_runs (const GpssRuns *first, const GpssRuns *second)
{
  const gsize size = sizeof (double) * first->study->measures->len;

  g_assert_cmpmem (first->states, gpss_runs_get_total (first), second->states, gpss_runs_get_total (second));
  g_assert_cmpmem (first->values, size * gpss_runs_get_total (first), second->values,
                   size * gpss_runs_get_total (second));
  g_assert_cmpuint (first->most_states[0], ==, second->most_states[0]);
}

/* 600 experiments of 10 replications each, cut from one long one. Three standard errors of the count are 16. */
static void
test_coverage (void)
{
  g_autoptr (GpssRuns) all = run_study (SUM_DECK, "measure AC1\nreplications 6000", all_cores);
  guint covered = 0;

  for (guint experiment = 0; experiment < 600; experiment++)
    {
      const GpssRuns part = { all->study, 10, .values = gpss_runs_get_values (all, 10 * experiment) };
      const GpssEstimate estimate = gpss_runs_estimate (&part, 0, 0);

      covered += fabs (estimate.mean - 60) <= estimate.half_width;
    }
  g_test_message ("%u of 600 intervals hold the true mean", covered);
  g_assert_cmpfloat_with_epsilon (covered, 570, 16);
}

/* Four standard errors of a correlation of 2048 pairs are 0.09. */
static void
test_independence (gconstpointer deck)
{
  g_autoptr (GpssRuns) runs = run_study (deck, "measure AC1\nmeasure X$Other\nreplications 4096", all_cores);

  for (gsize lag = 1; lag <= 2048; lag *= 2)
    g_assert_cmpfloat (fabs (gsl_stats_correlation (runs->values, 2, runs->values + 2 * lag, 2, 2048)), <, 0.09);
  g_assert_cmpfloat (fabs (gsl_stats_correlation (runs->values, 2, runs->values + 1, 2, 2048)), <, 0.09);
}

static int
compare_origins (gconstpointer first, gconstpointer second)
{
  return (*(const guint64 *) first > *(const guint64 *) second)
         - (*(const guint64 *) first < *(const guint64 *) second);
}

static void
test_stretches_are_apart (void)
{
  g_autoptr (GpssModel) model = gpss_model_new_from_text (CHANNELS_DECK, NULL);
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (guint count = 1; count <= 300; count++)
    {
      GpssSimOptions options = { 0 };

      gpss_replication_place (gpss_replication_get_lane (model), count, &options);
      g_array_append_vals (origins, (guint64[]){ options.stream_origin, options.stream_origin + options.stream_length },
                           2);
      g_array_sort (origins, compare_origins);
      for (guint index = 1; index < origins->len; index++)
        g_assert_cmpuint (g_array_index (origins, guint64, index) - g_array_index (origins, guint64, index - 1), >=,
                          gpss_replication_get_room (gpss_replication_get_lane (model), count));
    }
}

static void
test_common_random_numbers (void)
{
  g_autoptr (GpssRuns) runs = run_study (SUM_DECK, "vary Mean=3,6\nmeasure AC1\nmeasure X$Other", all_cores);
  const GpssEstimate first = gpss_runs_estimate (runs, 0, 0), difference = gpss_runs_compare (runs, 1, 0, 0);

  g_assert_cmpfloat_with_epsilon (difference.mean, first.mean, 1e-9);
  g_assert_cmpfloat_with_epsilon (difference.half_width, first.half_width, 1e-9);
  g_assert_true (gpss_estimate_excludes_zero (difference));
  g_assert_false (gpss_estimate_excludes_zero (gpss_runs_compare (runs, 1, 0, 1)));
}

static void
test_steps (void)
{
  g_autoptr (GpssSummary) summary = gpss_summary_new (run_study (SUM_DECK, "vary Mean=10,9,3\nmeasure AC1", all_cores));
  g_autoptr (GpssGrid) steps = gpss_summary_tabulate_steps (summary);

  g_assert_cmpfloat_with_epsilon (gpss_grid_get (steps, 0, "percent").number, -10, 1e-9);
  g_assert_cmpfloat_with_epsilon (gpss_grid_get (steps, 1, "percent").number, -200.0 / 3, 1e-9);
}

static void
test_one_replication_alone (void)
{
  const char *deck = CHANNELS_DECK "* experiment: warm-up 50\n";
  g_autoptr (GpssRuns) runs = run_study (deck, SWEEP, all_cores);
  g_autoptr (GpssModel) original = gpss_model_new_from_text (deck, NULL);
  g_autoptr (GpssModel) model =
      gpss_model_apply_settings (original, (GpssSetting[]){ { "Bank", 2 }, { "Load", 0.8 } }, 2, NULL);
  const double value = measure_alone (model, "QA$Line", 6, (GpssSimOptions){ 0 });

  g_assert_cmpfloat (value, ==, gpss_runs_get_values (runs, gpss_runs_locate (runs, 3, 6))[0]);
}

static GBytes *
make_shard (const char *plan, guint number, guint count, GCancellable *cancellable)
{
  const GpssRunnerOptions options = { .shard = { number, count }, .cancellable = cancellable };
  g_autoptr (GpssRuns) runs = run_study (CHANNELS_DECK, plan, options);
  char *text = gpss_shard_write (runs, options.shard);

  return g_bytes_new_take (text, strlen (text));
}

static void
test_threads_and_shards (void)
{
  g_autoptr (GpssRuns) one = run_study (CHANNELS_DECK, SWEEP, (GpssRunnerOptions){ .threads = 1 });
  g_autoptr (GpssRuns) two = run_study (CHANNELS_DECK, SWEEP, (GpssRunnerOptions){ .threads = 2 });
  g_autoptr (GpssMerge) merge = gpss_merge_new ();

  for (guint number = 5; number > 0; number--)
    {
      g_autoptr (GBytes) shard = make_shard (SWEEP, number, 5, NULL);

      g_assert_true (gpss_merge_add (merge, shard, NULL));
    }

  g_autoptr (GpssRuns) merged = gpss_merge_finish (merge, NULL);

  g_assert_cmpuint (gpss_runs_count (one, GPSS_RUN_DONE), ==, 42);
  assert_same_runs (one, two);
  assert_same_runs (one, merged);
}

static void
assert_shard_refused (GpssMerge *merge, GBytes *taken, const char *cause)
{
  g_autoptr (GBytes) shard = taken;
  g_autoptr (GError) error = NULL;

  g_assert_false (gpss_merge_add (merge, shard, &error));
  assert_says (error, cause);
}

static void
test_shard_refusals (void)
{
  g_autoptr (GpssMerge) merge = gpss_merge_new ();
  g_autoptr (GBytes) first = make_shard (SWEEP, 1, 3, NULL);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancelled);
  g_assert_true (gpss_merge_add (merge, first, NULL));
  assert_shard_refused (merge, g_bytes_ref (first), "twice");
  assert_shard_refused (merge, make_shard (SWEEP, 2, 4, NULL), "another experiment");
  assert_shard_refused (merge, make_shard (SWEEP "\nwarm-up 1", 2, 3, NULL), "another experiment");
  assert_shard_refused (merge, make_shard (SWEEP, 2, 3, cancelled), "interrupted");
  assert_shard_refused (merge, g_bytes_new_from_bytes (first, 0, g_bytes_get_size (first) - 9), "cut short");
  assert_shard_refused (merge, g_bytes_new (NULL, 0), "not the output");
  g_assert_null (gpss_merge_finish (merge, &error));
  assert_says (error, "2/3, 3/3");
}

/* The precision has added replications, and the second experiment was stopped before it made a run. */
static void
test_stored_experiments (void)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (cancelled);
  for (guint turn = 0; turn < 2; turn++)
    {
      g_autoptr (GpssRuns) runs = run_study (SUM_DECK, "vary Mean=3,6\nmeasure AC1\nprecision 8%",
                                             (GpssRunnerOptions){ .cancellable = turn > 0 ? cancelled : NULL });
      g_autoptr (GBytes) stored = gpss_runs_store (runs);
      g_autoptr (GpssRuns) restored = gpss_runs_restore (stored, NULL);

      g_assert_cmpint (runs->replications > GPSS_DEFAULT_REPLICATIONS, ==, turn == 0);
      assert_same_runs (runs, restored);
      g_assert_true (gpss_study_is_repeatable (restored->study));
    }
}

/* As if an earlier release had understood the verb DAWDLE. */
static void
test_runs_of_a_deck_that_no_longer_compiles (void)
{
  const char *deck = "* experiment: vary Mean=3,6\n* experiment: measure AC1\nMean EQU 3\nGENERATE Mean\nDAWDLE 2\n"
                     "TERMINATE 1\nSTART 1\n";
  g_autoptr (GpssStudy) study =
      gpss_study_restore ("0.0.1", "old.gps", deck, GPSS_DIALECT_WORLD, gpss_plan_new (), gpss_inputs_new (NULL), NULL);
  g_autoptr (GpssRuns) runs = gpss_runs_new (study);

  for (guint run = 0; run < gpss_runs_get_total (runs); run++)
    {
      runs->states[run] = GPSS_RUN_DONE;
      runs->values[run] = run % 2 == 0 ? 5 : 8;
    }

  g_autoptr (GBytes) stored = gpss_runs_store (runs);
  g_autoptr (GpssSummary) summary = gpss_summary_new (gpss_runs_restore (stored, NULL));

  g_assert_false (gpss_model_can_run (gpss_study_get_design (summary->study, 0)->model));
  g_assert_false (gpss_study_is_repeatable (summary->study));
  g_assert_cmpfloat (gpss_summary_get_figure (summary, 1, 0)->estimate.mean, ==, 8);
}

static void
test_precision (void)
{
  const char *plan = "vary Mean=3,6\nmeasure AC1\nprecision 2%";
  g_autoptr (GpssRuns) one = run_study (SUM_DECK, plan, (GpssRunnerOptions){ .threads = 1 });
  g_autoptr (GpssRuns) three = run_study (SUM_DECK, plan, (GpssRunnerOptions){ .threads = 3 });
  const GpssEstimate estimate = gpss_runs_estimate (one, 1, 0);

  /* Theory asks for (1.96 / 0.02)^2 / 20 = 480. */
  g_assert_cmpfloat (estimate.half_width, <=, 0.02 * estimate.mean);
  g_assert_cmpfloat_with_epsilon (estimate.count, 520, 130);
  g_assert_cmpfloat_with_epsilon (gpss_estimate_count_needed (estimate, one->study->plan), 480, 100);
  assert_same_runs (one, three);
}

static void
test_failures_are_contained (void)
{
  g_autoptr (GpssRuns) runs =
      run_study (SUM_DECK, "vary Mean=-1,3,4\nmeasure AC1\nmeasure 1/(Mean-4)\nreplications 4", all_cores);
  g_autoptr (GpssRuns) short_runs = run_study (SUM_DECK, "measure AC1\nwarm-up 5000", all_cores);

  g_assert_cmpuint (gpss_runs_count (runs, GPSS_RUN_FAILED), ==, 8);
  g_assert_cmpuint (runs->faults[0].replication, ==, 1);
  g_assert_nonnull (strstr (runs->faults[0].message, "Line 2"));
  g_assert_cmpuint (gpss_runs_estimate (runs, 0, 0).count, ==, 0);
  g_assert_cmpfloat (gpss_runs_estimate (runs, 1, 1).mean, ==, -1);
  g_assert_cmpuint (gpss_runs_estimate (runs, 2, 0).count, ==, 4);
  g_assert_cmpuint (gpss_runs_estimate (runs, 2, 1).count, ==, 0);
  g_assert_nonnull (strstr (short_runs->faults[0].message, "warm-up"));
}

static void
cancel_after_first_run (GpssProgress progress, gpointer cancellable)
{
  if (progress.done > 0)
    g_cancellable_cancel (cancellable);
}

static void
test_cancel_keeps_finished_runs (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GpssRuns) runs = run_study (
      "Span EQU 1\nGENERATE 1\nTERMINATE\nGENERATE Span\nTERMINATE 1\nSTART 1\n", "vary Span=5,1e12\nmeasure AC1",
      (GpssRunnerOptions){ 1, { 0 }, cancellable, cancel_after_first_run, cancellable });

  g_assert_cmpuint (gpss_runs_count (runs, GPSS_RUN_WAITING), ==, 19);
  g_assert_cmpfloat (gpss_runs_estimate (runs, 0, 0).mean, ==, 5);
}

static void
keep_interim (GpssRuns *runs, gpointer copies)
{
  g_ptr_array_add (copies, runs);
}

static void
test_interim_runs (void)
{
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func ((GDestroyNotify) gpss_runs_free);
  g_autoptr (GpssRuns) runs = run_study (SUM_DECK, "measure AC1\nprecision 2%",
                                         (GpssRunnerOptions){ .user_data = copies, .take_interim = keep_interim });
  const GpssRuns *first = copies->pdata[0];

  g_assert_cmpuint (gpss_runs_count (first, GPSS_RUN_DONE), <, gpss_runs_count (runs, GPSS_RUN_DONE));
  for (guint run = 0; run < gpss_runs_get_total (first); run++)
    g_assert_true (first->states[run] == GPSS_RUN_DONE ? first->values[run] == runs->values[run]
                                                       : isnan (first->values[run]));
  assert_same_runs (copies->pdata[copies->len - 1], runs);
}

static void
test_warm_up_and_until (void)
{
  g_autoptr (GpssRuns) runs =
      run_study ("GENERATE 1\nTERMINATE\n", "measure N1\nmeasure C1\nwarm-up 10.5\nuntil 100.5", all_cores);

  g_assert_cmpfloat (gpss_runs_estimate (runs, 0, 0).mean, ==, 90);
  g_assert_cmpfloat (gpss_runs_estimate (runs, 0, 1).mean, ==, 90);
}

/* The waits are about 1, 0.07 and 0.006 at a load of 0.5. */
static void
test_best_cell (void)
{
  g_autoptr (GpssRuns) smallest =
      run_study (CHANNELS_DECK, "vary Bank=3,2,1\nrequire QT$Line < 0.3\nminimize Bank", all_cores);
  g_autoptr (GpssRuns) cheapest = run_study (CHANNELS_DECK, "vary Bank=1..3\nminimize Bank+5#QT$Line", all_cores);
  g_autoptr (GpssRuns) none = run_study (CHANNELS_DECK, "vary Bank=1,2\nrequire Bank > 2\nminimize AC1", all_cores);

  g_assert_cmpint (gpss_runs_find_best (smallest, 0, 3), ==, 1);
  g_assert_cmpint (gpss_runs_judge (smallest, 2, NULL), ==, GPSS_VERDICT_FAILS);
  g_assert_false (gpss_runs_is_rival (smallest, 0, 1));
  g_assert_cmpint (gpss_runs_find_best (cheapest, 0, 3), ==, 1);
  g_assert_cmpint (gpss_runs_find_best (none, 0, 2), ==, -1);
}

static void
test_watch_as_goal (void)
{
  g_autoptr (GpssRuns) runs =
      run_study (SUM_DECK "* watch: Net profit = 10-(Mean-4)^2\n", "vary Mean=3..5\nmaximize NET PROFIT", all_cores);

  g_assert_cmpint (gpss_runs_find_best (runs, 0, 3), ==, 1);
  g_assert_cmpfloat (gpss_runs_estimate (runs, 1, 0).mean, ==, 10);
}

static void
test_designs (void)
{
  GpssInputs *inputs = gpss_inputs_new (NULL);

  gpss_inputs_add (inputs, "slow.gps", "Mean EQU 3\nGENERATE (Exponential(1,9,Mean))\nTERMINATE 1\nSTART 20\n");

  g_autoptr (GpssStudy) study = make_study (SUM_DECK, "compare slow.gps\nvary Mean=3,4\nmeasure AC1", inputs, NULL);
  g_autoptr (GpssRuns) runs = gpss_study_run (study, &all_cores);
  g_autoptr (GpssAnova) anova = gpss_runs_analyse (runs, 0, NULL);
  g_autofree char *cell = gpss_study_describe_cell (study, 3);
  g_autofree char *effect = gpss_study_describe_effect (study, 3);

  g_assert_cmpstr (cell, ==, "slow.gps, Mean = 4");
  g_assert_cmpstr (effect, ==, "Design × Mean");
  g_assert_cmpfloat_with_epsilon (gpss_runs_compare (runs, 2, 0, 0).mean, 180, 20);
  g_assert_cmpfloat (g_array_index (anova->effects, GpssAnovaEffect, 0).p, <, 1e-6);
}

static void
test_decimal_comma (void)
{
  g_autoptr (GpssStudy) study = make_study (SUM_DECK, "vary Mean=2.5,3\nmeasure AC1", NULL, NULL);
  G_GNUC_UNUSED g_auto (GpssDecimals) decimals = gpss_decimals_begin (TRUE);
  g_autofree char *cell = gpss_study_describe_cell (study, 0);

  g_assert_cmpstr (cell, ==, "Mean = 2,5");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runs/coverage", test_coverage);
  g_test_add_data_func ("/runs/independence/world", SUM_DECK, test_independence);
  g_test_add_data_func ("/runs/independence/h",
                        " SIMULATE\n GENERATE RVEXPO(1,3)\n SAVEVALUE OTHER,RN2\n TERMINATE 1\n START 20\n END\n",
                        test_independence);
  g_test_add_func ("/runs/stretches-are-apart", test_stretches_are_apart);
  g_test_add_func ("/runs/common-random-numbers", test_common_random_numbers);
  g_test_add_func ("/runs/steps", test_steps);
  g_test_add_func ("/runs/one-replication-alone", test_one_replication_alone);
  g_test_add_func ("/runs/threads-and-shards", test_threads_and_shards);
  g_test_add_func ("/runs/shard-refusals", test_shard_refusals);
  g_test_add_func ("/runs/stored-experiments", test_stored_experiments);
  g_test_add_func ("/runs/deck-that-no-longer-compiles", test_runs_of_a_deck_that_no_longer_compiles);
  g_test_add_func ("/runs/precision", test_precision);
  g_test_add_func ("/runs/failures-are-contained", test_failures_are_contained);
  g_test_add_func ("/runs/cancel-keeps-finished-runs", test_cancel_keeps_finished_runs);
  g_test_add_func ("/runs/interim", test_interim_runs);
  g_test_add_func ("/runs/warm-up-and-until", test_warm_up_and_until);
  g_test_add_func ("/runs/best-cell", test_best_cell);
  g_test_add_func ("/runs/watch-as-goal", test_watch_as_goal);
  g_test_add_func ("/runs/designs", test_designs);
  g_test_add_func ("/runs/decimal-comma", test_decimal_comma);
  return g_test_run ();
}
