/* The streams and sampling rules that make runs agree with GPSS World and GPSS/H to the last digit. */
#include "engine/stats/distribution.h"

#include <math.h>

static GpssRandom
open_world_stream (guint number)
{
  GpssRandom random;

  gpss_random_seed (&random, GPSS_GENERATOR_WORLD, number);
  return random;
}

static void
assert_draws (guint stream, guint32 limit, const guint32 expected[10])
{
  GpssRandom random = open_world_stream (stream);

  for (guint index = 0; index < 10; index++)
    g_assert_cmpuint (gpss_random_below (&random, limit), ==, expected[index]);
}

static void
test_world_states (void)
{
  const guint32 states[] = { 397204094, 2083249653, 858616159, 557054349 };
  GpssRandom random;

  for (guint index = 0; index < G_N_ELEMENTS (states); index++)
    {
      gpss_random_place (&random, GPSS_GENERATOR_WORLD, index + 1);
      g_assert_cmpuint (random.state, ==, states[index]);
    }
  assert_draws (1, 256, (guint32[]){ 0x7E, 0xDA, 0xAC, 0xF5, 0xDD, 0x2B, 0x5F, 0x71, 0x2D, 0x8D });
}

static void
test_world_draws (void)
{
  assert_draws (1, 1000000,
                (guint32[]){ 842366, 777717, 880991, 260493, 463553, 83898, 22383, 948592, 344245, 929906 });
  assert_draws (2, 1000000,
                (guint32[]){ 636156, 506859, 713406, 520986, 927107, 167797, 44767, 848609, 688490, 973985 });
  assert_draws (1, 1000, (guint32[]){ 638, 428, 989, 351, 301, 705, 759, 327, 879, 128 });
  assert_draws (2, 1000, (guint32[]){ 252, 857, 955, 702, 602, 387, 494, 655, 735, 256 });
}

static void
test_world_mixed_widths (void)
{
  const guint32 limits[] = { 1000000, 1000, 3, 1000000, 2, 24, 1000000, 1000, 5, 1000000 };
  const guint32 expected[] = { 842366, 501, 1, 625965, 1, 1, 718610, 327, 0, 948592 };
  GpssRandom random = open_world_stream (1);

  for (guint index = 0; index < G_N_ELEMENTS (limits); index++)
    g_assert_cmpuint (gpss_random_below (&random, limits[index]), ==, expected[index]);
}

static void
test_world_long_run (void)
{
  GpssRandom random = open_world_stream (1);
  double sum = 0;
  guint count = 0;

  for (; count < 1000004; count++)
    sum += gpss_random_uniform (&random);
  g_assert_cmpfloat_with_epsilon (sum, 499763.8234, 5e-5);
  for (; count < 3948537; count++)
    g_assert_true (gpss_random_uniform (&random) > 0);

  GpssRandom copy = random;

  g_assert_cmpfloat (gpss_random_uniform (&copy), ==, 0);
  g_assert_cmpfloat (gpss_random_positive (&random), >, 0);
}

static void
assert_samples (GpssDistribution distribution, const double *parameters, const double expected[5])
{
  GpssRandom random = open_world_stream (1);
  GpssSpare spare = { 0 };

  for (guint index = 0; index < 5; index++)
    {
      const double value = gpss_distribution_sample (distribution, parameters, &random, &spare);

      g_assert_cmpfloat_with_epsilon (value, expected[index], 5.1e-7);
    }
}

static void
test_world_samples (void)
{
  assert_samples (GPSS_DISTRIBUTION_EXPONENTIAL, (double[]){ 0, 1 },
                  (double[]){ 0.171541, 0.251393, 0.126708, 1.345179, 0.768835 });
  assert_samples (GPSS_DISTRIBUTION_NORMAL, (double[]){ 0, 1 },
                  (double[]){ 0.551176, 0.447097, 0.549493, -0.345434, -0.074011 });
  assert_samples (GPSS_DISTRIBUTION_POISSON, (double[]){ 10 }, (double[]){ 8, 14, 11, 4, 8 });
  assert_samples (GPSS_DISTRIBUTION_GAMMA, (double[]){ 0, 2, 2 },
                  (double[]){ 12.705844, 3.676547, 2.757241, 8.537724, 6.263421 });
  assert_samples (GPSS_DISTRIBUTION_UNIFORM, (double[]){ 2, 12 },
                  (double[]){ 10.42366, 9.77717, 10.80991, 4.60493, 6.63553 });
}

static void
assert_alias_table (const double *probabilities, guint count, const GpssAliasCell *expected)
{
  g_autofree GpssAliasCell *cells = g_new (GpssAliasCell, count);

  gpss_alias_build (probabilities, count, cells);
  for (guint cell = 0; cell < count; cell++)
    {
      g_assert_cmpfloat_with_epsilon (cells[cell].keep, expected[cell].keep, 1e-12);
      g_assert_cmpuint (cells[cell].alias, ==, expected[cell].alias);
    }
}

static void
test_alias_tables (void)
{
  assert_alias_table ((double[]){ .1, .1, .3, .3, .199, .001 }, 6,
                      (GpssAliasCell[]){ { .6, 2 }, { .6, 2 }, { .006, 3 }, { .806, 4 }, { 1, 4 }, { .006, 2 } });
  assert_alias_table ((double[]){ .5, .3, .2 }, 3, (GpssAliasCell[]){ { 1, 0 }, { .9, 0 }, { .6, 0 } });
}

/* The 24-point table of the exponential distribution, whose first five draws are known. */
static void
test_alias_draws (void)
{
  const double x[] = { 0,   .1,  .2,  .3,  .4,  .5,  .6,  .7,   .75,  .8,   .84,   .88, .9,
                       .92, .94, .95, .96, .97, .98, .99, .995, .998, .999, .9998, 1 };
  const double y[] = { 0,    .104, .222, .335, .509, .69, .915, 1.2, 1.38, 1.6, 1.85, 2.12, 2.3,
                       2.52, 2.81, 2.99, 3.2,  3.5,  3.9, 4.6,  5.3, 6.2,  7,   8,    8 };
  const double expected[] = { 0.913711, 0.415658, 2.996900, 0.928233, 0.415455 };
  GpssRandom random = open_world_stream (1);
  double probabilities[24];
  GpssAliasCell cells[24];

  for (guint cell = 0; cell < 24; cell++)
    probabilities[cell] = x[cell + 1] - x[cell];
  gpss_alias_build (probabilities, 24, cells);
  for (guint index = 0; index < G_N_ELEMENTS (expected); index++)
    {
      const double uniform = gpss_random_uniform (&random);
      const guint drawn = gpss_random_below (&random, 24);
      const guint cell = uniform < cells[drawn].keep ? drawn : cells[drawn].alias;
      const double value = y[cell] + (y[cell + 1] - y[cell]) * gpss_random_uniform (&random);

      g_assert_cmpfloat_with_epsilon (value, expected[index], 5.1e-7);
    }
}

static void
assert_h_stream (guint64 number, guint32 state, const double expected[10])
{
  GpssRandom random;

  gpss_random_seed (&random, GPSS_GENERATOR_H, 100000 * number);
  g_assert_cmpuint (random.state, ==, (guint64) state * GPSS_RANDOM_H_MULTIPLIER % GPSS_RANDOM_MODULUS);
  for (guint index = 0; index < 10; index++)
    {
      const double value = gpss_random_uniform (&random);

      g_assert_cmpfloat_with_epsilon (value, expected[index], 5.1e-9);
    }
  g_assert_cmpuint (gpss_random_count_used (&random), ==, 10);
}

static void
test_h_streams (void)
{
  assert_h_stream (1, 1556067535,
                   (double[]){ .27029546, .49935398, .73977085, .20409260, .12066708, .76843463, .44039434, .85945801,
                               .79236637, .09253939 });
  assert_h_stream (2, 684242500,
                   (double[]){ .98517026, .44558277, .67511603, .45470581, .83415469, .55941457, .63452778, .61750634,
                               .96007820, .25584786 });
}

static void
test_world_choices (void)
{
  GpssRandom quick, plain;

  gpss_random_seed (&quick, GPSS_GENERATOR_WORLD, 7);
  plain = quick;
  for (guint32 draw = 0; draw < 300000; draw++)
    {
      const guint32 limit = 2 + draw % 300;
      const GpssRandomRange range = gpss_random_range_new (limit);

      g_assert_cmpuint (gpss_random_world_choose (&quick, &range), ==, gpss_random_world_below (&plain, limit));
      g_assert_true (quick.position == plain.position && quick.state == plain.state);
    }
}

/* The quick forms against the plain ones: at both ends of the range, and all through it. */
static void
test_arithmetic (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint32 draw = 0; draw < GPSS_RANDOM_WORLD_VALUES; draw++)
    {
      const guint32 any = (guint32) g_rand_int_range (random, 1, GPSS_RANDOM_MODULUS);
      const guint32 states[] = { draw + 1, GPSS_RANDOM_MODULUS - 1 - draw, any };

      g_assert_cmpfloat (gpss_random_world_scale (draw), ==, draw / 1e6);
      for (guint index = 0; index < G_N_ELEMENTS (states) * G_N_ELEMENTS (states); index++)
        {
          const guint32 state = states[index % G_N_ELEMENTS (states)],
                        multiplier = states[index / G_N_ELEMENTS (states)];

          g_assert_cmpuint (gpss_random_multiply (state, multiplier), ==,
                            (guint64) state * multiplier % GPSS_RANDOM_MODULUS);
          g_assert_cmpfloat (gpss_random_h_scale (state), ==, state / (double) GPSS_RANDOM_MODULUS);
        }
    }
}

static void
test_logarithms (void)
{
  for (guint32 draw = 0; draw < 1000000; draw++)
    {
      const double expected = log (MAX (draw, 0.5) / 1e6);

      g_assert_cmpfloat_with_epsilon (gpss_logarithm_of_draw (draw), expected, 2 * DBL_EPSILON * MAX (-expected, 1));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random/world/states", test_world_states);
  g_test_add_func ("/random/world/draws", test_world_draws);
  g_test_add_func ("/random/world/choices", test_world_choices);
  g_test_add_func ("/random/world/mixed-widths", test_world_mixed_widths);
  g_test_add_func ("/random/world/long-run", test_world_long_run);
  g_test_add_func ("/random/world/samples", test_world_samples);
  g_test_add_func ("/random/alias/tables", test_alias_tables);
  g_test_add_func ("/random/alias/draws", test_alias_draws);
  g_test_add_func ("/random/h/streams", test_h_streams);
  g_test_add_func ("/random/arithmetic", test_arithmetic);
  g_test_add_func ("/random/logarithms", test_logarithms);
  return g_test_run ();
}
