#include "engine/stats/distribution.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define DRAWS 20000
#define CHECKPOINTS 50

typedef struct
{
  const char *name;
  GpssDistribution distribution;
  double parameters[4];
} Case;

#define CASE(name, ...)                                                                                                \
  {                                                                                                                    \
#name "(" #__VA_ARGS__ ")", GPSS_DISTRIBUTION_##name, { __VA_ARGS__ }                                              \
  }

static const Case cases[] = {
  CASE (BETA, 2, 5, 2, 3),
  CASE (BETA, 0, 1, 0.6, 0.8),
  CASE (BINOMIAL, 12, 0.3),
  CASE (BINOMIAL, 50000, 0.4),
  CASE (DUNIFORM, -2, 7),
  CASE (EXPONENTIAL, 1, 4),
  CASE (EXTVALA, 3, 2),
  CASE (EXTVALB, 3, 2),
  CASE (GAMMA, 1, 2, 0.4),
  CASE (GAMMA, 1, 2, 1),
  CASE (GAMMA, 1, 2, 3.5),
  CASE (GEOMETRIC, 0.2),
  CASE (INVGAUSS, 1, 2, 5),
  CASE (INVWEIBULL, 1, 2, 9),
  CASE (LAPLACE, 3, 2),
  CASE (LOGISTIC, 3, 2),
  CASE (LOGLAPLACE, 1, 2, 9),
  CASE (LOGLOGIS, 1, 2, 9),
  CASE (LOGNORMAL, 1, 0.5, 0.4),
  CASE (NEGBINOM, 4, 0.3),
  CASE (NEGBINOM, 2000, 0.95),
  CASE (NORMAL, 10, 3),
  CASE (PARETO, 2, 12),
  CASE (PEARSON5, 1, 2, 12),
  CASE (PEARSON6, 1, 2, 3, 12),
  CASE (POISSON, 4.5),
  CASE (POISSON, 5000),
  CASE (TRIANGULAR, 1, 9, 3),
  CASE (UNIFORM, 2, 6),
  CASE (WEIBULL, 1, 2, 1.5),
  CASE (RVEXPO, 4),
  CASE (RVNORM, 10, 3),
  CASE (RVTRI, 1, 3, 9),
};

static double
get_triangle_cumulative (double x, double minimum, double mode, double maximum)
{
  if (x < mode)
    return pow (x - minimum, 2) / (maximum - minimum) / (mode - minimum);
  return 1 - pow (maximum - x, 2) / (maximum - minimum) / (maximum - mode);
}

/* GSL's distribution function, or one made from it by a change of variable. */
static double
get_reference (const Case *sample, double x)
{
  const double a = sample->parameters[0], b = sample->parameters[1], c = sample->parameters[2];
  const double d = sample->parameters[3], shifted = x - a;

  switch (sample->distribution)
    {
    case GPSS_DISTRIBUTION_BETA:
      return gsl_cdf_beta_P (shifted / (b - a), c, d);
    case GPSS_DISTRIBUTION_BINOMIAL:
      return gsl_cdf_binomial_P ((guint) x, b, (guint) a);
    case GPSS_DISTRIBUTION_DUNIFORM:
      return gsl_cdf_flat_P (x + 1, a, b + 1);
    case GPSS_DISTRIBUTION_EXPONENTIAL:
      return gsl_cdf_exponential_P (shifted, b);
    case GPSS_DISTRIBUTION_EXTVALA:
      return gsl_cdf_gumbel1_Q (-shifted, 1 / b, 1);
    case GPSS_DISTRIBUTION_EXTVALB:
      return gsl_cdf_gumbel1_P (shifted, 1 / b, 1);
    case GPSS_DISTRIBUTION_GAMMA:
      return gsl_cdf_gamma_P (shifted, c, b);
    case GPSS_DISTRIBUTION_GEOMETRIC:
      return gsl_cdf_geometric_P ((guint) x + 1, a);
    case GPSS_DISTRIBUTION_INVGAUSS:
      return gsl_cdf_ugaussian_P (sqrt (c / shifted) * (shifted / b - 1))
             + exp (2 * c / b) * gsl_cdf_ugaussian_Q (sqrt (c / shifted) * (shifted / b + 1));
    case GPSS_DISTRIBUTION_INVWEIBULL:
      return gsl_cdf_weibull_Q (1 / shifted, 1 / b, c);
    case GPSS_DISTRIBUTION_LAPLACE:
      return gsl_cdf_laplace_P (shifted, b);
    case GPSS_DISTRIBUTION_LOGISTIC:
      return gsl_cdf_logistic_P (shifted, b);
    case GPSS_DISTRIBUTION_LOGLAPLACE:
      return gsl_cdf_laplace_P (log (shifted / b), 1 / c);
    case GPSS_DISTRIBUTION_LOGLOGIS:
      return gsl_cdf_logistic_P (log (shifted / b), 1 / c);
    case GPSS_DISTRIBUTION_LOGNORMAL:
      return gsl_cdf_lognormal_P (shifted, b, c);
    case GPSS_DISTRIBUTION_NEGBINOM:
      return gsl_cdf_negative_binomial_P ((guint) x, b, a);
    case GPSS_DISTRIBUTION_NORMAL:
    case GPSS_DISTRIBUTION_RVNORM:
      return gsl_cdf_gaussian_P (shifted, b);
    case GPSS_DISTRIBUTION_PARETO:
      return gsl_cdf_pareto_P (x, b, a);
    case GPSS_DISTRIBUTION_PEARSON5:
      return gsl_cdf_gamma_Q (1 / shifted, c, 1 / b);
    case GPSS_DISTRIBUTION_PEARSON6:
      return gsl_cdf_fdist_P (shifted / b * d / c, 2 * c, 2 * d);
    case GPSS_DISTRIBUTION_POISSON:
      return gsl_cdf_poisson_P ((guint) x, a);
    case GPSS_DISTRIBUTION_TRIANGULAR:
      return get_triangle_cumulative (x, a, c, b);
    case GPSS_DISTRIBUTION_UNIFORM:
      return gsl_cdf_flat_P (x, a, b);
    case GPSS_DISTRIBUTION_WEIBULL:
      return gsl_cdf_weibull_P (shifted, b, c);
    case GPSS_DISTRIBUTION_RVEXPO:
      return gsl_cdf_exponential_P (x, a);
    default:
      return get_triangle_cumulative (x, a, b, c);
    }
}

static void
check_point (const Case *sample, const double *draws, double x)
{
  const double step = 1e-6 * fabs (x - sample->parameters[0]);
  const double expected = get_reference (sample, x);
  const double density = gpss_distribution_density (sample->distribution, sample->parameters, x);
  guint below = 0, equal = 0;

  for (guint index = 0; index < DRAWS; index++)
    {
      below += draws[index] <= x;
      equal += draws[index] == x;
    }
  /* Kolmogorov's bound at a level of one in a thousand. */
  g_assert_cmpfloat_with_epsilon ((double) below / DRAWS, expected, 1.95 / sqrt (DRAWS));
  g_assert_cmpfloat_with_epsilon (gpss_distribution_cumulative (sample->distribution, sample->parameters, x), expected,
                                  1e-9);
  if (gpss_distribution_is_discrete (sample->distribution))
    g_assert_cmpfloat_with_epsilon ((double) equal / DRAWS, density, 5 * sqrt (density / DRAWS));
  else
    g_assert_cmpfloat_with_epsilon ((get_reference (sample, x + step) - expected) / step, density, 1e-2 * density);
}

static void
test_distribution (gconstpointer data)
{
  const Case *sample = data;
  g_autofree double *draws = g_new (double, DRAWS);
  GpssSpare spare = { 0 };
  GpssRandom random;
  double mean, variance;

  gpss_random_seed (&random, sample->distribution >= GPSS_DISTRIBUTION_RVEXPO ? GPSS_GENERATOR_H : GPSS_GENERATOR_WORLD,
                    12345);
  g_assert_null (gpss_distribution_check (sample->distribution, sample->parameters));
  for (guint index = 0; index < DRAWS; index++)
    draws[index] = gpss_distribution_sample (sample->distribution, sample->parameters, &random, &spare);
  for (guint index = 0; index < CHECKPOINTS; index++)
    check_point (sample, draws, draws[index]);
  g_assert_true (gpss_distribution_moments (sample->distribution, sample->parameters, &mean, &variance));
  g_assert_cmpfloat_with_epsilon (gsl_stats_mean (draws, 1, DRAWS), mean, 4 * sqrt (variance / DRAWS));
  g_assert_cmpfloat_with_epsilon (gsl_stats_variance (draws, 1, DRAWS), variance, 0.1 * variance);
}

/* Whatever passes the check gives a finite draw, at once. */
static void
test_extreme_parameters (void)
{
  const double values[] = { -1e300, 0, 5e-324, 1e-9, 0.5, 1, 701, 1e10, 1e18, 1e300 };
  g_autoptr (GRand) choice = g_rand_new_with_seed (1);
  GpssSpare spare = { 0 };
  GpssRandom random;

  gpss_random_seed (&random, GPSS_GENERATOR_WORLD, 1);
  for (guint round = 0; round < 40000; round++)
    {
      const GpssDistribution distribution = round % (GPSS_DISTRIBUTION_RVTRI + 1);
      double parameters[4], mean, variance;

      for (guint index = 0; index < 4; index++)
        parameters[index] = values[g_rand_int_range (choice, 0, G_N_ELEMENTS (values))];
      if (gpss_distribution_check (distribution, parameters) != NULL)
        continue;

      const double value = gpss_distribution_sample (distribution, parameters, &random, &spare);

      g_assert_true (isfinite (value));
      g_assert_false (gpss_distribution_cumulative (distribution, parameters, -G_MAXDOUBLE) > 1e-9);
      g_assert_false (gpss_distribution_moments (distribution, parameters, &mean, &variance) && variance < 0);
    }
}

static void
test_unsound_parameters (void)
{
  const Case faults[] = {
    CASE (EXPONENTIAL, 5, 0), CASE (NORMAL, 0, -1),    CASE (UNIFORM, 3, 2), CASE (TRIANGULAR, 1, 3, 9),
    CASE (RVTRI, 1, 9, 3),    CASE (BINOMIAL, 5, 1.5), CASE (GEOMETRIC, 0),  CASE (NEGBINOM, 0, 0.5),
    CASE (PARETO, 0, 1),      CASE (GAMMA, 0, 1, 0),   CASE (POISSON, -1),   CASE (POISSON, NAN),
    CASE (BETA, 0, 1, 1, 0),  CASE (RVEXPO, INFINITY),
  };
  double mean, variance;

  for (guint index = 0; index < G_N_ELEMENTS (faults); index++)
    g_assert_nonnull (gpss_distribution_check (faults[index].distribution, faults[index].parameters));
  g_assert_false (gpss_distribution_moments (GPSS_DISTRIBUTION_PARETO, (double[]){ 1, 2 }, &mean, &variance));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint index = 0; index < G_N_ELEMENTS (cases); index++)
    {
      g_autofree char *path = g_strconcat ("/distributions/", cases[index].name, NULL);

      g_test_add_data_func (path, &cases[index], test_distribution);
    }
  g_test_add_func ("/distributions/extreme-parameters", test_extreme_parameters);
  g_test_add_func ("/distributions/unsound-parameters", test_unsound_parameters);
  return g_test_run ();
}
