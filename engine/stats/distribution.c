/* Sampling. Where GPSS World's method is not known from its reports, it is the one in Law and Kelton's Simulation
 * Modeling and Analysis, which the known ones follow. */
#include "engine/stats/distribution.h"

#include <glib/gi18n.h>
#include <math.h>

/* The methods that take a draw for each trial or event give way, above this count, to ones that halve the job.
 * A Poisson product much longer than this would underflow. */
#define MAX_DIRECT_COUNT 700
/* Above this, Cheng's test drowns in rounding, and the gamma distribution is normal to within a draw's resolution. */
#define MAX_CHENG_SHAPE 1e11

typedef struct
{
  GpssRandom *random;
  GpssSpare *spare;
} Source;

/* A character for each parameter: a dot for any number, else a kind that check_parameter() knows. */
static const char *
get_signature (GpssDistribution distribution)
{
  switch (distribution)
    {
    case GPSS_DISTRIBUTION_BETA:
      return "..hh";
    case GPSS_DISTRIBUTION_BINOMIAL:
    case GPSS_DISTRIBUTION_NEGBINOM:
      return "cp";
    case GPSS_DISTRIBUTION_DUNIFORM:
    case GPSS_DISTRIBUTION_UNIFORM:
      return "..";
    case GPSS_DISTRIBUTION_EXPONENTIAL:
    case GPSS_DISTRIBUTION_EXTVALA:
    case GPSS_DISTRIBUTION_EXTVALB:
    case GPSS_DISTRIBUTION_LAPLACE:
    case GPSS_DISTRIBUTION_LOGISTIC:
    case GPSS_DISTRIBUTION_PARETO:
      return ".s";
    case GPSS_DISTRIBUTION_GEOMETRIC:
      return "p";
    case GPSS_DISTRIBUTION_LOGNORMAL:
      return "..h";
    case GPSS_DISTRIBUTION_NORMAL:
    case GPSS_DISTRIBUTION_RVNORM:
      return ".d";
    case GPSS_DISTRIBUTION_PEARSON6:
      return ".shh";
    case GPSS_DISTRIBUTION_POISSON:
    case GPSS_DISTRIBUTION_RVEXPO:
      return "m";
    case GPSS_DISTRIBUTION_TRIANGULAR:
    case GPSS_DISTRIBUTION_RVTRI:
      return "...";
    default:
      return ".sh";
    }
}

static const char *
check_parameter (char kind, double value)
{
  if (!(fabs (value) <= GPSS_DISTRIBUTION_MAX_PARAMETER))
    return _ ("An argument of the distribution is too large.");
  if (kind == 's' && value <= 0)
    return _ ("The scale must be above zero.");
  if (kind == 'h' && value <= 0)
    return _ ("The shape must be above zero.");
  if (kind == 'd' && value <= 0)
    return _ ("The standard deviation must be above zero.");
  if (kind == 'm' && value < 0)
    return _ ("The mean must not be negative.");
  if (kind == 'p' && (value < 0 || value > 1))
    return _ ("The probability must be from 0 to 1.");
  if (kind == 'c' && value < 1)
    return _ ("The count must be at least 1.");
  return NULL;
}

static const char *
check_order (double minimum, double mode, double maximum)
{
  if (minimum > maximum)
    return _ ("The minimum must not be above the maximum.");
  return mode < minimum || mode > maximum ? _ ("The mode must lie between the minimum and the maximum.") : NULL;
}

static const char *
check_relations (GpssDistribution distribution, const double *parameters)
{
  switch (distribution)
    {
    case GPSS_DISTRIBUTION_BETA:
    case GPSS_DISTRIBUTION_DUNIFORM:
    case GPSS_DISTRIBUTION_UNIFORM:
      return check_order (parameters[0], parameters[0], parameters[1]);
    case GPSS_DISTRIBUTION_TRIANGULAR:
      return check_order (parameters[0], parameters[2], parameters[1]);
    case GPSS_DISTRIBUTION_RVTRI:
      return check_order (parameters[0], parameters[1], parameters[2]);
    case GPSS_DISTRIBUTION_GEOMETRIC:
    case GPSS_DISTRIBUTION_NEGBINOM:
      return parameters[distribution == GPSS_DISTRIBUTION_NEGBINOM] > 0 ? NULL
                                                                        : _ ("The probability must be above zero.");
    case GPSS_DISTRIBUTION_PARETO:
      return parameters[0] > 0 ? NULL : _ ("The location must be above zero.");
    default:
      return NULL;
    }
}

const char *
gpss_distribution_check (GpssDistribution distribution, const double *parameters)
{
  const char *signature = get_signature (distribution);

  for (guint index = 0; signature[index] != '\0'; index++)
    {
      const char *complaint = check_parameter (signature[index], parameters[index]);

      if (complaint != NULL)
        return complaint;
    }
  return check_relations (distribution, parameters);
}

static double
limit (double value)
{
  return CLAMP (value, -G_MAXDOUBLE, G_MAXDOUBLE);
}

static double
draw_exponential (Source source)
{
  if (source.random->generator == GPSS_GENERATOR_WORLD)
    return gpss_random_world_exponential (source.random);
  return gpss_random_h_exponential (source.random);
}

/* The polar method. */
static double
draw_normal (Source source)
{
  double first, second, square;

  source.spare->has_normal = !source.spare->has_normal;
  if (!source.spare->has_normal)
    return source.spare->normal;
  do
    {
      first = 2 * gpss_random_uniform (source.random) - 1;
      second = 2 * gpss_random_uniform (source.random) - 1;
      square = first * first + second * second;
    }
  while (square > 1 || square == 0);

  const double stretch = sqrt (-2 * log (square) / square);

  source.spare->normal = second * stretch;
  return first * stretch;
}

static double
draw_logistic (Source source)
{
  const double uniform = gpss_random_positive (source.random);

  return log (uniform / (1 - uniform));
}

static double
draw_laplace (Source source)
{
  const double uniform = gpss_random_positive (source.random);

  return uniform < 0.5 ? log (2 * uniform) : -log (2 * (1 - uniform));
}

/* Ahrens and Dieter's method for a shape below 1. */
static double
draw_small_gamma (Source source, double shape)
{
  const double bound = (G_E + shape) / G_E;

  for (;;)
    {
      const double place = bound * gpss_random_positive (source.random);
      const double value = place <= 1 ? pow (place, 1 / shape) : -log ((bound - place) / shape);

      if (gpss_random_uniform (source.random) <= (place <= 1 ? exp (-value) : pow (value, shape - 1)))
        return value;
    }
}

/* Cheng's method for a shape above 1. */
static double
draw_large_gamma (Source source, double shape)
{
  const double spread = 1 / sqrt (2 * shape - 1);

  for (;;)
    {
      const double first = gpss_random_positive (source.random);
      const double second = gpss_random_positive (source.random);
      const double exponent = spread * log (first / (1 - first));
      const double value = shape * exp (exponent);
      const double product = first * first * second;
      const double bound = shape - log (4) + (shape + 1 / spread) * exponent - value;

      if (bound + (1 + log (4.5)) - 4.5 * product >= 0 || bound >= log (product))
        return value;
    }
}

static double
draw_gamma (Source source, double shape)
{
  if (shape > MAX_CHENG_SHAPE)
    return shape + sqrt (shape) * draw_normal (source);
  if (shape == 1)
    return draw_exponential (source);
  return shape < 1 ? draw_small_gamma (source, shape) : draw_large_gamma (source, shape);
}

/* The quotient of two gamma variates. Tiny shapes can make both underflow; one of them is then far the greater. */
static double
draw_gamma_ratio (Source source, double first_shape, double second_shape)
{
  const double first = draw_gamma (source, first_shape);
  const double second = draw_gamma (source, second_shape);

  if (first == 0 && second == 0)
    return gpss_random_uniform (source.random) < first_shape / (first_shape + second_shape) ? G_MAXDOUBLE : 0;
  return limit (first / second);
}

static double
draw_beta (Source source, double first_shape, double second_shape)
{
  const double ratio = draw_gamma_ratio (source, first_shape, second_shape);

  return ratio / (1 + ratio);
}

/* Michael, Schucany and Haas, for a mean of 1. The smaller root is taken in a form that does not cancel. */
static double
draw_inverse_gaussian (Source source, double variance)
{
  const double normal = draw_normal (source);
  const double half = limit (variance) * (normal * normal / 2);
  const double root = 1 / (1 + half + sqrt (half * (half + 2)));

  return gpss_random_uniform (source.random) <= 1 / (1 + root) ? root : 1 / root;
}

static double
draw_triangular (Source source, double minimum, double mode, double maximum)
{
  const double uniform = gpss_random_uniform (source.random);
  const double width = maximum - minimum;
  const double peak = width > 0 ? (mode - minimum) / width : 0;

  return minimum + width * (uniform <= peak ? sqrt (peak * uniform) : 1 - sqrt ((1 - peak) * (1 - uniform)));
}

static double
draw_integer (Source source, double minimum, double maximum)
{
  const double count = maximum - minimum + 1;

  if (count <= G_MAXUINT32)
    return minimum + gpss_random_below (source.random, (guint32) count);
  return minimum + floor (count * gpss_random_uniform (source.random));
}

/* Of many trials' uniform draws, the middle one in order is a beta variate, and it settles half of them at once. */
static double
draw_binomial (Source source, double trials, double probability)
{
  double successes = 0;

  while (trials > MAX_DIRECT_COUNT && probability > 0)
    {
      const double rank = floor (trials / 2) + 1;
      const double middle = draw_beta (source, rank, trials + 1 - rank);

      successes += middle < probability ? rank : 0;
      trials = middle < probability ? trials - rank : rank - 1;
      probability = middle < probability ? (probability - middle) / (1 - middle) : probability / middle;
    }
  for (guint trial = 0; trial < trials && probability > 0; trial++)
    successes += gpss_random_uniform (source.random) < probability;
  return successes;
}

/* Of many events, the time of one well along is a gamma variate, and it settles all those before it. */
static double
draw_poisson (Source source, double mean)
{
  double events = 0;

  while (mean > MAX_DIRECT_COUNT)
    {
      const double rank = floor (mean * 0.875);
      const double time = draw_gamma (source, rank);

      if (time >= mean)
        return events + draw_binomial (source, rank - 1, mean / time);
      events += rank;
      mean -= time;
    }

  const double threshold = exp (-mean);
  double product = gpss_random_uniform (source.random);
  guint factors = 1;

  for (; product >= threshold; factors++)
    product *= gpss_random_uniform (source.random);
  return events + (factors - 1);
}

/* The failures before that many successes. */
static double
draw_failures (Source source, double successes, double probability)
{
  double failures = 0;

  if (successes > MAX_DIRECT_COUNT)
    return draw_poisson (source, limit (draw_gamma (source, successes) * (1 - probability) / probability));
  for (guint success = 0; success < successes; success++)
    failures += floor (draw_exponential (source) / -log1p (-probability));
  return failures;
}

/* For the distributions whose first two parameters are a location and a scale: a draw with those at 0 and 1. */
static double
draw_standard (Source source, GpssDistribution distribution, const double *parameters)
{
  switch (distribution)
    {
    case GPSS_DISTRIBUTION_EXPONENTIAL:
      return draw_exponential (source);
    case GPSS_DISTRIBUTION_EXTVALA:
      return log (draw_exponential (source));
    case GPSS_DISTRIBUTION_EXTVALB:
      return -log (draw_exponential (source));
    case GPSS_DISTRIBUTION_GAMMA:
      return draw_gamma (source, parameters[2]);
    case GPSS_DISTRIBUTION_INVGAUSS:
      return draw_inverse_gaussian (source, parameters[1] / parameters[2]);
    case GPSS_DISTRIBUTION_INVWEIBULL:
      return pow (draw_exponential (source), -1 / parameters[2]);
    case GPSS_DISTRIBUTION_LAPLACE:
      return draw_laplace (source);
    case GPSS_DISTRIBUTION_LOGISTIC:
      return draw_logistic (source);
    case GPSS_DISTRIBUTION_LOGLAPLACE:
      return exp (draw_laplace (source) / parameters[2]);
    case GPSS_DISTRIBUTION_LOGLOGIS:
      return exp (draw_logistic (source) / parameters[2]);
    case GPSS_DISTRIBUTION_PEARSON5:
      return 1 / draw_gamma (source, parameters[2]);
    case GPSS_DISTRIBUTION_PEARSON6:
      return draw_gamma_ratio (source, parameters[2], parameters[3]);
    case GPSS_DISTRIBUTION_WEIBULL:
      return pow (draw_exponential (source), 1 / parameters[2]);
    default:
      return draw_normal (source);
    }
}

static double
draw (Source source, GpssDistribution distribution, const double *parameters)
{
  const double first = parameters[0];

  switch (distribution)
    {
    case GPSS_DISTRIBUTION_BETA:
      return first + (parameters[1] - first) * draw_beta (source, parameters[2], parameters[3]);
    case GPSS_DISTRIBUTION_BINOMIAL:
      return draw_binomial (source, trunc (first), parameters[1]);
    case GPSS_DISTRIBUTION_DUNIFORM:
      return draw_integer (source, trunc (first), trunc (parameters[1]));
    case GPSS_DISTRIBUTION_GEOMETRIC:
      return draw_failures (source, 1, first);
    case GPSS_DISTRIBUTION_LOGNORMAL:
      return first + exp (parameters[1] + parameters[2] * draw_normal (source));
    case GPSS_DISTRIBUTION_NEGBINOM:
      return draw_failures (source, trunc (first), parameters[1]);
    case GPSS_DISTRIBUTION_PARETO:
      return first * exp (draw_exponential (source) / parameters[1]);
    case GPSS_DISTRIBUTION_POISSON:
      return draw_poisson (source, first);
    case GPSS_DISTRIBUTION_TRIANGULAR:
      return draw_triangular (source, first, parameters[2], parameters[1]);
    case GPSS_DISTRIBUTION_UNIFORM:
      return first + (parameters[1] - first) * gpss_random_uniform (source.random);
    case GPSS_DISTRIBUTION_RVEXPO:
      return first * draw_exponential (source);
    case GPSS_DISTRIBUTION_RVTRI:
      return draw_triangular (source, first, parameters[1], parameters[2]);
    default:
      return first + parameters[1] * draw_standard (source, distribution, parameters);
    }
}

double
gpss_distribution_sample (GpssDistribution distribution, const double *parameters, GpssRandom *random, GpssSpare *spare)
{
  return limit (draw ((Source){ random, spare }, distribution, parameters));
}
