#include "engine/stats/anova.h"

#include <gio/gio.h>
#include <math.h>

/* Battery life for three materials at three temperatures: Montgomery, Design and Analysis of Experiments, example 5.1.
 */
static const double battery_life[] = {
  130, 155, 74,  180, 34,  40,  80,  75,  20, 70,  82, 58, /* */
  150, 188, 159, 126, 136, 122, 106, 115, 25, 70,  58, 45, /* */
  138, 110, 168, 160, 174, 120, 150, 139, 96, 104, 82, 60,
};
static const guint battery_levels[] = { 3, 3 };

static void
assert_effect (const GpssAnova *anova, guint index, GpssAnovaEffect expected)
{
  const GpssAnovaEffect *effect = &g_array_index (anova->effects, GpssAnovaEffect, index);

  g_assert_cmpuint (effect->factors, ==, expected.factors);
  g_assert_cmpfloat_with_epsilon (effect->sum_of_squares, expected.sum_of_squares, 0.005);
  g_assert_cmpuint (effect->degrees_of_freedom, ==, expected.degrees_of_freedom);
  g_assert_cmpfloat_with_epsilon (effect->mean_square, expected.mean_square, 0.005);
  g_assert_cmpfloat_with_epsilon (effect->f, expected.f, 0.005);
  g_assert_cmpfloat_with_epsilon (effect->critical_f, expected.critical_f, 0.005);
  g_assert_cmpfloat_with_epsilon (effect->p, expected.p, 0.00005);
}

static void
test_published_example (void)
{
  g_autoptr (GpssAnova) anova = gpss_anova_new (battery_life, battery_levels, 2, 4, 2, NULL);

  g_assert_cmpuint (anova->effects->len, ==, 3);
  assert_effect (anova, 0, (GpssAnovaEffect){ 1, 10683.72, 2, 5341.86, 7.91, 3.35, 0.0020 });
  assert_effect (anova, 1, (GpssAnovaEffect){ 2, 39118.72, 2, 19559.36, 28.97, 3.35, 0 });
  assert_effect (anova, 2, (GpssAnovaEffect){ 3, 9613.78, 4, 2403.44, 3.56, 2.73, 0.0186 });
  g_assert_cmpfloat_with_epsilon (anova->error.sum_of_squares, 18230.75, 0.005);
  g_assert_cmpuint (anova->error.degrees_of_freedom, ==, 27);
  g_assert_cmpfloat_with_epsilon (anova->total.sum_of_squares, 77646.97, 0.005);
  g_assert_cmpuint (anova->total.degrees_of_freedom, ==, 35);
  g_assert_cmpfloat_with_epsilon (anova->grand_mean, 3799.0 / 36, 1e-9);
}

static void
test_pooled_interaction (void)
{
  g_autoptr (GpssAnova) anova = gpss_anova_new (battery_life, battery_levels, 2, 4, 1, NULL);

  g_assert_cmpuint (anova->effects->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (anova->error.sum_of_squares, 18230.75 + 9613.78, 0.005);
  g_assert_cmpuint (anova->error.degrees_of_freedom, ==, 31);
}

/* With two cells, blocks make the F test the square of the paired t test. The differences here are 1, 2, 3 and 6. */
static void
test_blocks (void)
{
  g_autoptr (GpssAnova) anova =
      gpss_anova_new_blocked ((double[]){ 10, 50, 20, 90, 11, 52, 23, 96 }, (guint[]){ 2 }, 1, 4, 1, NULL);

  g_assert_cmpuint (anova->blocks.degrees_of_freedom, ==, 3);
  g_assert_cmpuint (anova->error.degrees_of_freedom, ==, 3);
  g_assert_cmpfloat_with_epsilon (g_array_index (anova->effects, GpssAnovaEffect, 0).f, 9 / (14.0 / 3 / 4), 1e-9);
}

static void
test_many_observations (void)
{
  const guint replicates = 200000;
  g_autofree double *values = g_new (double, (gsize) 2 * replicates);

  for (guint index = 0; index < 2 * replicates; index++)
    values[index] = 1e9 + index % 2;

  g_autoptr (GpssAnova) anova = gpss_anova_new (values, (guint[]){ 2 }, 1, replicates, 1, NULL);

  g_assert_cmpfloat_with_epsilon (anova->error.mean_square, 0.25, 1e-5);
  g_assert_cmpfloat_with_epsilon (g_array_index (anova->effects, GpssAnovaEffect, 0).critical_f, 3.8415, 1e-3);
}

static void
assert_refused (const double *values, guint replicates)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (gpss_anova_new (values, (guint[]){ 2 }, 1, replicates, 1, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
}

static void
test_refusals (void)
{
  assert_refused ((double[]){ 1, 2 }, 1);
  assert_refused ((double[]){ 0.1, 0.1, 0.1, 0.7, 0.7, 0.7 }, 3);
  assert_refused ((double[]){ 1, 2, 3, NAN }, 2);
}

static void
test_half_width (void)
{
  g_assert_cmpfloat_with_epsilon (gpss_confidence_half_width (1, 1), 12.706, 5e-4);
  g_assert_cmpfloat_with_epsilon (gpss_confidence_half_width (2, 19), 2 * 2.093, 1e-3);
  g_assert_cmpfloat_with_epsilon (gpss_confidence_half_width (1, 5000000), 1.960, 5e-4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/anova/published-example", test_published_example);
  g_test_add_func ("/anova/pooled-interaction", test_pooled_interaction);
  g_test_add_func ("/anova/blocks", test_blocks);
  g_test_add_func ("/anova/many-observations", test_many_observations);
  g_test_add_func ("/anova/refusals", test_refusals);
  g_test_add_func ("/anova/half-width", test_half_width);
  return g_test_run ();
}
