/* Readings from curves, and charts of the points that a deck stores. */
#include "tests/results/results.h"
#include "ui/figures/charts/plot.h"
#include "ui/figures/charts/readings.h"
#include "ui/figures/charts/topics.h"

/* Every 10 the deck stores the clock and a power of the sample's number. */
#define SAMPLES(power)                                                                                                 \
  "Tall MATRIX ,6,2\nWide MATRIX ,1,4\nNext GENERATE 10\n ASSIGN 1,N$Next\n MSAVEVALUE Tall,P1,1,AC1\n"                \
  " MSAVEVALUE Tall,P1,2,(P1^" power ")\n MSAVEVALUE Wide,1,P1,(5-P1)\n SAVEVALUE P1,(P1^" power ")\n"                 \
  " SAVEVALUE Len10,1\n SAVEVALUE Len9,2\n SAVEVALUE Len8,3\n SAVEVALUE Lone1,3\n TERMINATE 1\n START 4\n"

static LabRun *
make_run (const char *name, const char *deck)
{
  g_autoptr (GpssReport) report = run_deck (deck);

  return lab_run_new (name, report, NULL, NULL);
}

static LabChart *
draw (const LabRun *const *runs, guint count, const char *key)
{
  g_autoptr (GPtrArray) topics = lab_topics_list (runs[0]);
  const LabTopic *topic = lab_topics_find (topics, key);

  return topic != NULL ? lab_topics_draw (&topic, 1, runs, count) : NULL;
}

static GpssGrid *
read_deck (const char *deck, const char *key, LabQuestion question)
{
  g_autoptr (LabRun) run = make_run ("A", deck);
  g_autoptr (LabChart) chart = draw ((const LabRun *[]){ run }, 1, key);

  return lab_chart_read (chart, &question);
}

#define assert_reading(grid, row, key, value, within)                                                                  \
  g_assert_cmpfloat_with_epsilon (gpss_grid_get (grid, row, key).number, value, within)
#define assert_no_reading(grid, row, key) g_assert_true (isnan (gpss_grid_get (grid, row, key).number))

static void
test_steps (void)
{
  g_autoptr (GpssGrid) grid = read_deck (" GENERATE 10\n QUEUE Line\n TERMINATE 1\n START 10\n", "line",
                                         (LabQuestion){ 20, 70, 5, { 4, 4.5, 1, 9 }, 4 });

  assert_reading (grid, 0, "first", 2, 1e-9);
  assert_reading (grid, 0, "last", 7, 1e-9);
  assert_reading (grid, 0, "mean", 4, 1e-9);
  assert_reading (grid, 0, "rate", 0.1, 1e-9);
  assert_reading (grid, 0, "reaches_4", 40, 1e-9);
  assert_reading (grid, 0, "reaches_4.5", 50, 1e-9);
  assert_no_reading (grid, 0, "reaches_1");
  assert_no_reading (grid, 0, "reaches_9");
  assert_no_reading (grid, 0, "settled");
}

/* A queue that is full from the start loses one a time unit, and then stays empty as long again. */
static void
test_clearing (gconstpointer data)
{
  double size = GPOINTER_TO_UINT (data), within = size > 8192 ? size / 1000 : 1e-9;
  g_autofree char *deck = g_strdup_printf (" GENERATE ,,,%.0f\n QUEUE Line\n SEIZE Lane\n ADVANCE 1\n DEPART Line\n"
                                           " RELEASE Lane\n TERMINATE\n GENERATE %.0f\n TERMINATE 1\n START 1\n",
                                           size, 2 * size);
  g_autoptr (GpssGrid) grid = read_deck (deck, "line", (LabQuestion){ -INFINITY, INFINITY, 5, { size / 2, 0 }, 2 });

  g_assert_cmpfloat_with_epsilon (gpss_grid_get_cell (grid, 0, grid->columns->len - 2).number, size / 2, within);
  assert_reading (grid, 0, "reaches_0", size, within);
  assert_reading (grid, 0, "settled", 0.95 * size, within);
  g_assert_cmpint (grid->note != NULL, ==, size > 8192);
}

static void
test_interpolation (void)
{
  g_autoptr (GpssGrid) grid = read_deck (SAMPLES ("2"), "pairs:tall", (LabQuestion){ 15, INFINITY, 5, { 6.5 }, 1 });
  g_autoptr (GpssGrid) none = read_deck (SAMPLES ("2"), "pairs:tall", (LabQuestion){ 41, INFINITY });

  assert_reading (grid, 0, "first", 2.5, 1e-9);
  assert_reading (grid, 0, "to", 40, 1e-9);
  assert_reading (grid, 0, "rate", 13.5 / 25, 1e-9);
  assert_reading (grid, 0, "reaches_6.5", 25, 1e-9);
  g_assert_cmpuint (gpss_grid_count_rows (none), ==, 0);
}

static void
assert_points (const LabRun *const *runs, const char *key, const char *expected)
{
  g_autoptr (LabChart) chart = draw (runs, 2, key);
  g_autoptr (GString) text = g_string_new (NULL);
  const GArray *points = ((const LabSeries *) chart->series->pdata[chart->series->len - 1])->points;

  for (guint i = 0; i < points->len; i++)
    g_string_append_printf (text, " %g:%g", g_array_index (points, LabChartPoint, i).x,
                            g_array_index (points, LabChartPoint, i).y);
  g_assert_cmpstr (text->str + 1, ==, expected);
}

static void
test_stored (void)
{
  g_autoptr (LabRun) squares = make_run ("Squares", SAMPLES ("2"));
  g_autoptr (LabRun) cubes = make_run ("Cubes", SAMPLES ("3"));
  g_autoptr (LabRun) other = make_run ("Other", " GENERATE 1\n TERMINATE 1\n START 1\n");
  const LabRun *runs[] = { squares, cubes, other };
  g_autoptr (LabChart) chart = draw (runs, 3, "pairs:tall");
  LabPlot plot = lab_plot_new (chart, 600, 300, NULL, FALSE);
  g_autofree char *text = lab_plot_describe (&plot, lab_scale_place (&plot.x, 15), 100);

  assert_points (runs, "pairs:tall", "10:1 20:8 30:27 40:64");
  assert_points (runs, "matrix:tall", "1:1 2:8 3:27 4:64 5:0 6:0");
  assert_points (runs, "wide", "1:4 2:3 3:2 4:1");
  assert_points (runs, "savevalues:#", "1:1 2:8 3:27 4:64");
  assert_points (runs, "savevalues:len#", "8:3 9:2 10:1");
  g_assert_null (draw (runs, 1, "savevalues:lone#"));
  assert_contains (text, ": 2.500\nCubes at ");
}

/* The class up to 3 has no lower limit, and the one over 13 no upper. */
static void
test_class_limits (void)
{
  g_autoptr (LabRun) run = make_run ("A", "T TABLE AC1,3,5,4\n GENERATE 1\n TABULATE T\n TERMINATE 1\n START 20\n");
  g_autoptr (LabChart) chart = draw ((const LabRun *[]){ run }, 1, "t");
  LabPlot plot = lab_plot_new (chart, 600, 300, NULL, FALSE);

  g_assert_cmpfloat (plot.x.tick, ==, 5);
  g_assert_cmpfloat (plot.x.origin, ==, 3);
  g_assert_cmpfloat (chart->x.last_limit, ==, 13);

  g_autoptr (LabChart) compared = draw ((const LabRun *[]){ run, run }, 2, "t");
  const LabSeries *shares = compared->series->pdata[0];
  g_assert_cmpfloat (g_array_index (shares->points, LabChartPoint, 0).x, ==, 3);
  g_assert_cmpfloat (g_array_index (shares->points, LabChartPoint, 0).y, ==, 15);
}

static void
test_typed_question (void)
{
  static const char *const wrong[][LAB_QUESTION_PART_COUNT] = {
    { "x" }, { "1 2" }, { "nan" }, { "5", "4" }, { "", "", "1 2 3 4 5 6 7" }, { "", "", "1,2,3" }, { "", "", "", "-1" },
  };
  LabQuestion question = LAB_USUAL_QUESTION;

  g_assert_true (lab_question_set (&question, LAB_QUESTION_LEVELS, " 8,1; 81, -1e3", NULL));
  g_assert_cmpmem (question.levels, question.level_count * sizeof (double), ((double[]){ 8.1, 81, -1000 }),
                   3 * sizeof (double));
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      gboolean taken = TRUE;

      question = LAB_USUAL_QUESTION;
      for (LabQuestionPart part = 0; part < LAB_QUESTION_PART_COUNT; part++)
        taken &= lab_question_set (&question, part, wrong[i][part], NULL);
      g_assert_false (taken);
    }
}

void
add_curve_tests (void)
{
  g_test_add_func ("/readings/steps", test_steps);
  g_test_add_data_func ("/readings/clearing/exact", GUINT_TO_POINTER (100), test_clearing);
  g_test_add_data_func ("/readings/clearing/merged", GUINT_TO_POINTER (20000), test_clearing);
  g_test_add_func ("/readings/interpolation", test_interpolation);
  g_test_add_func ("/readings/typed-question", test_typed_question);
  g_test_add_func ("/chart/class-limits", test_class_limits);
  g_test_add_func ("/chart/stored", test_stored);
}
