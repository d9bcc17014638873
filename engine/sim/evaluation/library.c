/* The library of PLUS and of GPSS/H, apart from its strings. */
#include "engine/sim/core/entity.h"
#include "engine/sim/core/files.h"
#include "engine/sim/evaluation/term.h"

#define MOST_ARGUMENTS 9

static double
sample_checked (GpssSim *sim, const GpssBuiltinSpec *builtin, const double *parameters, GpssRandom *random)
{
  if (sim->failure != NULL)
    return 0;

  const char *fault = gpss_distribution_check (builtin->distribution, parameters);
  if (fault == NULL)
    return gpss_evaluate_check_finite (
        sim, gpss_distribution_sample (builtin->distribution, parameters, random, &sim->evaluation.spare));
  gpss_sim_fail (sim, "bad-argument", "%s: %s", builtin->name, fault);
  return 0;
}

static double
sample (GpssSim *sim, const GpssNode *call, const GpssXact *xact)
{
  GpssRandom *random = gpss_evaluate_stream (sim, call->children[0], xact);
  double parameters[GPSS_DISTRIBUTION_MOST_PARAMETERS] = { 0 };

  for (guint index = 1; index < call->count; index++)
    parameters[index - 1] = gpss_evaluate_number (sim, call->children[index], xact);
  return sample_checked (sim, call->builtin, parameters, random);
}

G_GNUC_NO_INLINE static double
sample_by_terms (GpssSim *sim, const GpssTransform *transform)
{
  double parameters[GPSS_DISTRIBUTION_MOST_PARAMETERS] = { 0 };

  for (guint index = 0; index + 1 < transform->node->count; index++)
    parameters[index] = gpss_term_read_number (sim, &transform->arguments[index]);
  return sample_checked (sim, transform->node->builtin, parameters, transform->stream);
}

GpssValue
gpss_transform_sample (GpssSim *sim, const GpssTransform *transform, GpssValue unused)
{
  const double value =
      transform->arguments != NULL
          ? sample_by_terms (sim, transform)
          : gpss_evaluate_check_finite (sim, gpss_distribution_sample (transform->node->builtin->distribution,
                                                                       transform->parameters, transform->stream,
                                                                       &sim->evaluation.spare));

  return gpss_transform_pass_on (sim, transform, value);
}

G_GNUC_NO_INLINE static GpssValue
draw_exponential_carefully (GpssSim *sim, const GpssTransform *transform, GpssValue scale)
{
  const double parameters[] = { transform->parameters[0], gpss_value_to_number (sim, scale) };

  return gpss_transform_pass_on (sim, transform,
                                 sample_checked (sim, transform->node->builtin, parameters, transform->stream));
}

GpssValue
gpss_transform_exponential (GpssSim *sim, const GpssTransform *transform, GpssValue scale)
{
  if (GPSS_UNLIKELY (!(scale > 0 && scale <= GPSS_DISTRIBUTION_MAX_PARAMETER)))
    return draw_exponential_carefully (sim, transform, scale);

  const double variate = gpss_random_world_take_exponential (transform->stream);
  gpss_random_world_foresee_after (transform->stream, transform->site);
  return gpss_transform_pass_on (sim, transform, transform->parameters[0] + scale * variate);
}

static double
unchanged (double number)
{
  return number;
}

static double
calculate (GpssSim *sim, GpssBuiltin builtin, double argument)
{
  static double (*const functions[]) (double) = {
    [GPSS_BUILTIN_ABS] = fabs, [GPSS_BUILTIN_ACOS] = acos, [GPSS_BUILTIN_ASIN] = asin,     [GPSS_BUILTIN_ATN] = atan,
    [GPSS_BUILTIN_COS] = cos,  [GPSS_BUILTIN_EXP] = exp,   [GPSS_BUILTIN_FLT] = unchanged, [GPSS_BUILTIN_INT] = trunc,
    [GPSS_BUILTIN_LOG] = log,  [GPSS_BUILTIN_SIN] = sin,   [GPSS_BUILTIN_SQR] = sqrt,      [GPSS_BUILTIN_TAN] = tan,
  };

  return gpss_evaluate_check_finite (sim, functions[builtin](argument));
}

GpssValue
gpss_transform_calculate (GpssSim *sim, const GpssTransform *transform, GpssValue argument)
{
  return gpss_transform_pass_on (
      sim, transform, calculate (sim, transform->node->builtin->builtin, gpss_value_to_number (sim, argument)));
}

static GpssValue
query (GpssSim *sim, GpssBuiltin builtin, const GpssValue *arguments)
{
  const gint64 number = gpss_number_to_integer (gpss_value_to_number (sim, arguments[0]));
  const GpssXact *xact = gpss_xact_find (sim, number);

  if (builtin == GPSS_BUILTIN_QUERY_EXIST)
    return xact != NULL;
  if (xact == NULL)
    {
      gpss_sim_fail (sim, "no-transaction", _ ("There is no transaction %g."), (double) number);
      return 0;
    }
  if (builtin == GPSS_BUILTIN_QUERY_MARK)
    return xact->mark;
  if (builtin != GPSS_BUILTIN_QUERY_PARAMETER)
    return gpss_read_attribute (sim, builtin == GPSS_BUILTIN_QUERY_FAMILY ? GPSS_SNA_A1 : GPSS_SNA_PR, NULL, xact);

  const GpssEntity *parameter =
      gpss_entity_obtain (sim, GPSS_ENTITY_PARAMETER, GPSS_WIDTH_DEFAULT, gpss_value_to_number (sim, arguments[1]));
  return parameter != NULL ? gpss_evaluate_parameter (sim, parameter, xact) : 0;
}

static GpssValue
act (GpssSim *sim, const GpssNode *call, const GpssValue *arguments)
{
  const GpssBuiltin builtin = call->builtin->builtin;

  if (sim->evaluation.probing)
    gpss_sim_fail (sim, "side-effect", _ ("A watched value cannot change anything."));
  else if (call->builtin->effect == GPSS_CALL_USES_FILE)
    return gpss_files_call (sim, builtin, arguments);
  else if (builtin == GPSS_BUILTIN_ANOVA)
    return gpss_matrix_analyse (sim, arguments);
  else if (builtin == GPSS_BUILTIN_EFFECTS)
    return gpss_matrix_find_effects (sim, arguments);
  else if (builtin == GPSS_BUILTIN_FIT_SURFACE)
    return gpss_matrix_fit_surface (sim, arguments);
  else if (builtin == GPSS_BUILTIN_EXIT)
    gpss_sim_abandon (sim);
  else if (builtin == GPSS_BUILTIN_DO_COMMAND)
    gpss_sim_fail (sim, "nested-command", _ ("DoCommand works only in an experiment that CONDUCT has started."));
  else
    gpss_sim_fail (sim, "unsupported", _ ("%s is not available: it runs code from outside the deck."),
                   call->builtin->name);
  return 0;
}

GpssValue
gpss_evaluate_builtin (GpssSim *sim, const GpssNode *call, const GpssXact *xact)
{
  const GpssBuiltin builtin = call->builtin->builtin;

  if (builtin == GPSS_BUILTIN_DISTRIBUTION)
    return sample (sim, call, xact);
  if (call->builtin->effect == GPSS_CALL_CALCULATES)
    return calculate (sim, builtin, gpss_evaluate_number (sim, call->children[0], xact));

  g_autofree GpssValue *arguments = g_new0 (GpssValue, MAX (call->count, MOST_ARGUMENTS));
  for (guint index = 0; index < call->count; index++)
    arguments[index] = gpss_evaluate (sim, call->children[index], xact);
  if (sim->failure != NULL)
    return 0;
  if (call->builtin->effect == GPSS_CALL_MAKES_TEXT)
    return gpss_evaluate_string_builtin (sim, builtin, arguments, call->count);
  return call->builtin->effect == GPSS_CALL_QUERIES ? query (sim, builtin, arguments) : act (sim, call, arguments);
}
