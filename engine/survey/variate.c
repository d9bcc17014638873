/* Works out the moments of expressions that draw random numbers. */
#include "engine/survey/variate.h"

#include "engine/stats/distribution.h"
#include "engine/stats/special.h"

#define RARE_ARRIVALS 10

/* Bounds the work, however variables refer to one another. */
#define READING_BUDGET 300
#define MAX_FUNCTION_POINTS 200
#define MAX_CARRY 16
/* In the distribution function and in the deviation. The textbook's table of 24 points is good to 2%. */
#define EXPONENTIAL_TOLERANCE 0.03
#define JUST_BELOW 1e-9

typedef struct
{
  const GpssSurvey *survey;
  int budget;
  gboolean cuts; /* every value on the way is cut to a whole number */
} Reader;

static const GpssVariate unknown = { NAN, NAN };

static GpssVariate read_variate (Reader *reader, const GpssStatement *statement, const GpssExpression *expression);

static GpssVariate
constant (double value)
{
  return (GpssVariate){ value, isnan (value) ? NAN : 0, .whole = value == trunc (value) };
}

static double
value_of (GpssVariate variate)
{
  return variate.variance == 0 ? variate.mean : NAN;
}

static GpssVariate
transform (GpssVariate variate, double scale, double shift)
{
  if (variate.whole && (scale != trunc (scale) || shift != trunc (shift)))
    variate = (GpssVariate){ variate.mean, variate.variance }; /* It is no longer a plain multiple of its draw. */
  variate.mean = variate.mean * scale + shift;
  variate.variance *= scale * scale;
  variate.exponential &= shift == 0 && scale > 0;
  variate.shift = variate.shift * scale + shift;
  variate.scale *= scale;
  return variate;
}

/* Two draws are independent. */
static GpssVariate
add (GpssVariate left, GpssVariate right)
{
  if (left.variance == 0 || right.variance == 0)
    return left.variance == 0 ? transform (right, 1, left.mean) : transform (left, 1, right.mean);
  return (GpssVariate){ left.mean + right.mean, left.variance + right.variance, .whole = left.whole && right.whole };
}

static GpssVariate
multiply (GpssVariate left, GpssVariate right)
{
  if (left.variance == 0 || right.variance == 0)
    return left.variance == 0 ? transform (right, left.mean, 0) : transform (left, right.mean, 0);
  return (GpssVariate){ left.mean * right.mean,
                        left.variance * right.variance + left.variance * right.mean * right.mean
                            + right.variance * left.mean * left.mean,
                        .whole = left.whole && right.whole };
}

static GpssVariate
read_operation (Reader *reader, const GpssStatement *statement, const GpssExpression *expression)
{
  const GpssVariate left = read_variate (reader, statement, expression->children[0]);
  const GpssVariate right =
      expression->child_count > 1 ? read_variate (reader, statement, expression->children[1]) : unknown;
  const gboolean whole =
      gpss_dialect_spec (reader->survey->deck->dialect)->typed && statement->verb != GPSS_VERB_FVARIABLE;

  switch (expression->operation)
    {
    case GPSS_OPERATION_NEGATE:
      return transform (left, -1, 0);
    case GPSS_OPERATION_ADD:
      return add (left, right);
    case GPSS_OPERATION_SUBTRACT:
      return add (left, transform (right, -1, 0));
    case GPSS_OPERATION_MULTIPLY:
      return multiply (left, right);
    case GPSS_OPERATION_DIVIDE:
      /* Whether the card dialects drop the remainder depends on the operands' types. */
      if (right.variance != 0 || right.mean == 0 || (whole && fmod (value_of (left), right.mean) != 0))
        return unknown;
      return transform (left, 1 / right.mean, 0);
    default:
      return unknown;
    }
}

static GpssVariate
read_distribution (Reader *reader, const GpssStatement *statement, const GpssExpression *call)
{
  const GpssDistribution distribution = call->builtin->distribution;
  GpssVariate variate = { .call = call, .statement = statement, .scale = 1 };
  const gboolean known = gpss_model_fold_arguments (reader->survey->model, call, 1, variate.parameters);

  gpss_special_prepare ();
  if (!known || gpss_distribution_check (distribution, variate.parameters) != NULL
      || !gpss_distribution_moments (distribution, variate.parameters, &variate.mean, &variate.variance))
    variate.mean = variate.variance = NAN;
  variate.exponential = distribution == GPSS_DISTRIBUTION_RVEXPO
                        || (distribution == GPSS_DISTRIBUTION_EXPONENTIAL && variate.parameters[0] == 0);
  return variate;
}

static GpssVariate
absolute (const GpssSurvey *survey, GpssVariate variate)
{
  const GpssDistribution distribution =
      variate.call != NULL ? variate.call->builtin->distribution : GPSS_DISTRIBUTION_BETA;
  const double square = variate.variance + variate.mean * variate.mean,
               ratio = variate.mean / sqrt (2 * variate.variance);

  if (variate.variance == 0)
    return constant (fabs (variate.mean));
  if (distribution != GPSS_DISTRIBUTION_NORMAL && distribution != GPSS_DISTRIBUTION_RVNORM)
    return variate.call != NULL && gpss_variate_chance_below_zero (survey, &variate) == 0 ? variate : unknown;

  const double mean = sqrt (2 * variate.variance / G_PI) * exp (-ratio * ratio) + variate.mean * erf (ratio);
  return (GpssVariate){ mean, square - mean * mean };
}

static gboolean
is_continuous (const GpssStatement *function)
{
  return strchr ("DdEe", function->fields[GPSS_B].text[0]) == NULL;
}

typedef struct
{
  double chance, low, high;
} Piece;

/* Between two points a random function is uniform from `low` to `high`. */
static Piece
read_piece (const GpssSurvey *survey, const GpssStatement *function, guint index)
{
  double x[] = { 0, NAN }, y[] = { NAN, NAN };

  for (guint end = index > 0 ? 0 : 1; end < 2; end++)
    {
      gpss_model_fold (survey->model, function->pairs[index + end - 1].left, &x[end]);
      gpss_model_fold (survey->model, function->pairs[index + end - 1].right, &y[end]);
    }
  if (index == 0 || !is_continuous (function))
    y[0] = y[1];
  /* The textbook's tables end at .9998. */
  return (Piece){ (index + 1 == function->pair_count ? 1 : x[1]) - x[0], y[0], y[1] };
}

static gboolean
looks_exponential (const GpssSurvey *survey, const GpssStatement *function, double mean)
{
  double cumulative = 0;

  for (guint index = 0; index < function->pair_count; index++)
    {
      const Piece piece = read_piece (survey, function, index);

      cumulative += piece.chance;
      if (piece.chance > 0.25 || fabs (cumulative - 1 + exp (-piece.high / mean)) > EXPONENTIAL_TOLERANCE)
        return FALSE;
    }
  return is_continuous (function);
}

static gboolean
has_plain_points (const GpssModel *model, const GpssStatement *function)
{
  double value;

  for (guint index = 0; index < function->pair_count; index++)
    if (!gpss_model_fold (model, function->pairs[index].right, &value))
      return FALSE;
  return function->pair_count > 0;
}

static GpssVariate
read_function (const GpssSurvey *survey, const GpssStatement *function)
{
  GpssVariate variate = { .function = function, .scale = 1 };
  double square = 0;

  if (function == NULL || function->broken || !gpss_is_attribute (function->fields[GPSS_A].expression, GPSS_SNA_RN)
      || function->pair_count > MAX_FUNCTION_POINTS || !has_plain_points (survey->model, function))
    return unknown;
  for (guint index = 0; index < function->pair_count; index++)
    {
      const Piece piece = read_piece (survey, function, index);

      variate.mean += piece.chance * (piece.low + piece.high) / 2;
      square += piece.chance * (piece.low * piece.low + piece.low * piece.high + piece.high * piece.high) / 3;
    }
  variate.variance = fmax (square - variate.mean * variate.mean, 0);
  variate.exponential = fabs (sqrt (variate.variance) / variate.mean - 1) < EXPONENTIAL_TOLERANCE
                        && looks_exponential (survey, function, variate.mean);
  return variate;
}

/* The integrals of trunc (x) and of its square, from 0. */
static void
integrate_cut (double x, double *first, double *second)
{
  const double n = floor (fabs (x)), rest = fabs (x) - n;

  *first = n * (n - 1) / 2 + n * rest;
  *second = copysign (n * (n - 1) * (2 * n - 1) / 6 + n * n * rest, x);
}

/* Drops the fraction of every value. That is worked out for a function; a wide distribution loses a half. */
static GpssVariate
cut (const GpssSurvey *survey, GpssVariate variate)
{
  double mean = variate.function != NULL                 ? 0
                : variate.mean >= GPSS_LEAST_SMOOTH_MEAN ? variate.mean - 0.5
                                                         : NAN,
         square = 0;

  if (variate.variance == 0 || variate.whole)
    return variate.whole ? variate : constant (trunc (variate.mean));
  for (guint index = 0; variate.function != NULL && index < variate.function->pair_count; index++)
    {
      const Piece piece = read_piece (survey, variate.function, index);
      const double low = variate.shift + variate.scale * piece.low, high = variate.shift + variate.scale * piece.high;
      double firsts[2], seconds[2];

      integrate_cut (low, &firsts[0], &seconds[0]);
      integrate_cut (high, &firsts[1], &seconds[1]);
      mean += piece.chance * (low == high ? trunc (low) : (firsts[1] - firsts[0]) / (high - low));
      square += piece.chance * (low == high ? trunc (low) * trunc (low) : (seconds[1] - seconds[0]) / (high - low));
    }
  if (variate.function != NULL)
    variate.variance = fmax (square - mean * mean, 0);
  variate.mean = mean;
  variate.exponential &= mean >= GPSS_LEAST_SMOOTH_MEAN;
  variate.whole = TRUE;
  return variate;
}

static GpssVariate
read_attribute (Reader *reader, const GpssExpression *expression)
{
  const GpssSna sna = expression->attribute->sna;
  const GpssDialectSpec *dialect = gpss_dialect_spec (reader->survey->deck->dialect);
  const gboolean cuts = reader->cuts;
  const GpssStatement *definition =
      sna == GPSS_SNA_FN || sna == GPSS_SNA_V
          ? gpss_model_find_definition (reader->survey->model, expression->attribute->entity, expression->children[0])
          : NULL;

  if (definition == NULL || sna == GPSS_SNA_FN)
    return read_function (reader->survey, definition);
  reader->cuts = dialect->typed && gpss_operand_is (definition->verb, GPSS_A, GPSS_IS_WHOLE);

  const GpssVariate variate = read_variate (reader, definition, definition->fields[GPSS_A].expression);
  reader->cuts = cuts;
  return dialect->whole_numbers ? cut (reader->survey, variate) : variate;
}

static GpssVariate
read_uncut (Reader *reader, const GpssStatement *statement, const GpssExpression *expression)
{
  double value;

  if (expression == NULL || statement->broken || --reader->budget < 0)
    return unknown;
  if (!(reader->cuts && expression->kind == GPSS_EXPRESSION_OPERATION)
      && gpss_model_fold (reader->survey->model, expression, &value))
    return constant (value);
  switch (expression->kind)
    {
    case GPSS_EXPRESSION_OPERATION:
      return read_operation (reader, statement, expression);
    case GPSS_EXPRESSION_ATTRIBUTE:
      return read_attribute (reader, expression);
    default:
      break;
    }
  if (expression->builtin != NULL && expression->builtin->builtin == GPSS_BUILTIN_DISTRIBUTION)
    return read_distribution (reader, statement, expression);
  if (expression->builtin != NULL && expression->builtin->builtin == GPSS_BUILTIN_ABS && expression->child_count == 1)
    return absolute (reader->survey, read_variate (reader, statement, expression->children[0]));
  return unknown;
}

static GpssVariate
read_variate (Reader *reader, const GpssStatement *statement, const GpssExpression *expression)
{
  const GpssVariate variate = read_uncut (reader, statement, expression);

  return reader->cuts ? cut (reader->survey, variate) : variate;
}

GpssVariate
gpss_variate_of (const GpssSurvey *survey, const GpssStatement *statement, const GpssExpression *expression)
{
  return read_variate (&(Reader){ survey, READING_BUDGET, gpss_dialect_spec (survey->deck->dialect)->whole_numbers },
                       statement, expression);
}

double
gpss_survey_constant (const GpssSurvey *survey, guint block, guint operand, double absent)
{
  const GpssStatement *statement = gpss_survey_block (survey, block);

  if (!gpss_is_given (statement, operand))
    return absent;
  return value_of (gpss_variate_of (survey, statement, statement->fields[operand].expression));
}

gboolean
gpss_survey_lowers_count (const GpssSurvey *survey, guint node)
{
  return gpss_survey_does (survey, node, GPSS_DESTROYS) && gpss_survey_constant (survey, node, GPSS_A, 0) != 0;
}

double
gpss_survey_units (const GpssSurvey *survey, guint block)
{
  const GpssUse *use = survey->subjects[block];

  return use != NULL && use->kind != GPSS_ENTITY_FACILITY ? trunc (gpss_survey_constant (survey, block, GPSS_B, 1)) : 1;
}

double
gpss_survey_capacity (const GpssSurvey *survey, const GpssUse *storage)
{
  if (storage->initial_count != 1 || survey->present[GPSS_VERB_BSTORAGE])
    return NAN;
  return trunc (
      value_of (gpss_variate_of (survey, gpss_survey_block (survey, gpss_use_block (storage, 0)), storage->initial)));
}

/* What a parameter holds once the value is put in it. Where parameters have types, only a whole number is sure to stay
 * as it is. */
static GpssVariate
carry (const GpssSurvey *survey, const GpssExpression *parameter, GpssVariate value)
{
  return value.whole || !gpss_dialect_spec (survey->deck->dialect)->typed
                 || parameter->attribute->width == GPSS_WIDTH_FLOAT
             ? value
             : unknown;
}

/* Operand A, which may be a parameter that one ASSIGN just before has set. A TEST between them may weed values out. */
static GpssVariate
read_first_operand (const GpssSurvey *survey, guint block)
{
  const GpssStatement *statement = gpss_survey_block (survey, block);
  const GpssExpression *operand = statement->fields[GPSS_A].expression;
  const GpssUse *parameter = gpss_is_attribute (operand, GPSS_SNA_P) ? gpss_survey_find_read (survey, operand) : NULL;

  if (parameter == NULL || parameter->blocks->len != 1 || survey->hides_parameters)
    return gpss_is_given (statement, GPSS_A) ? gpss_variate_of (survey, statement, operand) : constant (0);
  for (guint steps = 0; steps < MAX_CARRY && block != 0 && !gpss_survey_does (survey, block, GPSS_COMPARES); steps++)
    {
      const GpssStatement *assign = gpss_survey_block (survey, block);

      if (block == gpss_use_block (parameter, 0) && gpss_verb_does (assign->verb, GPSS_STORES)
          && assign->fields[GPSS_A].sign == 0 && assign->fields[GPSS_C].expression == NULL)
        return carry (survey, operand, gpss_variate_of (survey, assign, assign->fields[GPSS_B].expression));
      block = gpss_survey_neighbour (survey, GPSS_BACKWARD, block);
    }
  return unknown;
}

GpssVariate
gpss_variate_of_time (const GpssSurvey *survey, guint block)
{
  const GpssStatement *statement = gpss_survey_block (survey, block);
  const GpssExpression *modifier = statement->fields[GPSS_B].expression;
  const gboolean whole = gpss_dialect_spec (survey->deck->dialect)->whole_numbers;
  GpssVariate variate = read_first_operand (survey, block);

  if (gpss_is_attribute (modifier, GPSS_SNA_FN) && !modifier->parenthesised)
    {
      variate = multiply (variate, read_variate (&(Reader){ survey, READING_BUDGET }, statement, modifier));
      return whole ? cut (survey, variate) : variate;
    }

  const double spread = gpss_survey_constant (survey, block, GPSS_B, 0);
  return add (variate, (GpssVariate){ 0, spread * (whole ? spread + 1 : spread) / 3 });
}

static double
function_cumulative (const GpssSurvey *survey, const GpssStatement *function, double value)
{
  double sum = 0;

  for (guint index = 0; index < function->pair_count; index++)
    {
      const Piece piece = read_piece (survey, function, index);
      const double low = fmin (piece.low, piece.high), high = fmax (piece.low, piece.high);

      sum += piece.chance * (value >= high ? 1 : value <= low ? 0 : (value - low) / (high - low));
    }
  return sum;
}

double
gpss_variate_chance_below_zero (const GpssSurvey *survey, const GpssVariate *variate)
{
  if (variate->variance == 0)
    return variate->mean < 0;
  if (isnan (variate->mean) || (variate->call == NULL && variate->function == NULL))
    return 0;

  const double draw = (-JUST_BELOW - variate->shift) / variate->scale;
  const double below = variate->call != NULL ? gpss_distribution_cumulative (variate->call->builtin->distribution,
                                                                             variate->parameters, draw)
                                             : function_cumulative (survey, variate->function, draw);
  return variate->scale > 0 ? below : 1 - below;
}

double
gpss_survey_find_pulse (const GpssSurvey *survey)
{
  double arrivals = INFINITY, delays = INFINITY, longest_delay = 0;

  for (guint block = 1; block <= survey->count; block++)
    {
      const double mean =
          gpss_survey_does (survey, block, GPSS_TIMES) ? gpss_variate_of_time (survey, block).mean : NAN;

      if (mean > 0 && gpss_survey_does (survey, block, GPSS_CREATES))
        arrivals = fmin (arrivals, mean);
      else if (mean > 0)
        {
          delays = fmin (delays, mean);
          longest_delay = fmax (longest_delay, mean);
        }
    }
  /* Arrivals that are far rarer than the end of any delay are those of a timer. */
  if (longest_delay > 0 && arrivals > RARE_ARRIVALS * longest_delay)
    return delays;
  return isfinite (arrivals) ? arrivals : 1;
}
