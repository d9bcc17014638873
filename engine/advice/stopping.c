/* two-counters and never-stops: what lowers the termination count. */
#include "engine/advice/checks.h"
#include "engine/advice/fix.h"
#include "engine/survey/variate.h"

static gboolean
lowers_count (const GpssSurvey *survey, guint block)
{
  return gpss_survey_lowers_count (survey, block) && survey->reachable[block];
}

static gboolean
is_work (const GpssSurvey *survey, guint block)
{
  guint count;
  const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);

  return gpss_survey_does (survey, block, GPSS_TAKES | GPSS_LINKS | GPSS_SPLITS)
         || (count > 0 && (exits->target == 0 || exits->kind == GPSS_EXIT_CHANCE));
}

/* Marks the GENERATEs whose transactions only tell the time. */
static guint8 *
find_timers (const GpssSurvey *survey)
{
  g_autofree guint8 *works = gpss_survey_trace (survey, GPSS_BACKWARD, is_work);
  g_autofree guint8 *delays = gpss_survey_trace_effects (survey, GPSS_BACKWARD, GPSS_DELAYS, NULL);
  guint8 *timers = gpss_survey_new_marks (survey);

  for (guint block = 1; block <= survey->count; block++)
    if (gpss_survey_does (survey, block, GPSS_CREATES) && !works[block])
      {
        const GpssVariate period = gpss_variate_of_time (survey, block);
        const gboolean waits = period.mean != 0 || gpss_survey_constant (survey, block, GPSS_C, 0) != 0;

        timers[block] = gpss_survey_constant (survey, block, GPSS_D, 0) == 1
                            ? waits || delays[block]
                            : waits && !delays[block]
                                  && (!(period.variance > 0) || gpss_survey_does (survey, block + 1, GPSS_DESTROYS));
      }
  return timers;
}

/* The slowest of the timers that `among` marks, or 0. */
static guint
choose_timer (const GpssSurvey *survey, const guint8 *among)
{
  g_autofree guint8 *timers = find_timers (survey);
  double longest = -1;
  guint chosen = 0;

  for (guint block = 1; block <= survey->count; block++)
    if (timers[block] && (among == NULL || among[block]))
      {
        const double period = gpss_variate_of_time (survey, block).mean;
        const double length = period > 0 ? period : INFINITY;

        if (length >= longest)
          chosen = block;
        longest = fmax (longest, length);
      }
  return chosen;
}

static void
warn_of_two_counters (GpssSurvey *survey, guint block, guint timer, gboolean shared)
{
  GpssDiagnostic *warning = gpss_survey_warn (
      survey, "two-counters", gpss_survey_span (survey, block),
      _ ("Both the timer on line %u and the other transactions that leave here lower the termination count, so the "
         "run will not last the time that the timer sets."),
      gpss_survey_line (survey, timer));
  const GpssStatement *statement = gpss_survey_block (survey, block);
  GpssFix fix = gpss_fix_begin (survey);

  fix.unsafe = shared;
  gpss_fix_replace (&fix, statement, statement->fields[GPSS_A].span, "0");
  gpss_fix_offer (&fix, warning, _ ("Let Only the Timer Count"));
}

static void
check_two_counters (GpssSurvey *survey, const guint8 *counts)
{
  const guint timer = choose_timer (survey, counts);
  g_autofree guint8 *timed = gpss_survey_new_marks (survey), *others = gpss_survey_new_marks (survey);

  if (timer == 0)
    return;
  timed[timer] = TRUE;
  for (guint block = 1; block <= survey->count; block++)
    others[block] = block != timer && gpss_survey_does (survey, block, GPSS_CREATES);
  gpss_survey_spread (survey, GPSS_FORWARD, timed);
  gpss_survey_spread (survey, GPSS_FORWARD, others);
  for (guint block = 1; block <= survey->count; block++)
    if (lowers_count (survey, block) && (others[block] || !timed[block]))
      warn_of_two_counters (survey, block, timer, timed[block]);
}

static void
find_exit_call (const GpssExpression *expression, gpointer found)
{
  if (expression->builtin != NULL && expression->builtin->builtin == GPSS_BUILTIN_EXIT)
    *(gboolean *) found = TRUE;
}

static gboolean
stops_otherwise (const GpssSurvey *survey)
{
  gboolean found = survey->present[GPSS_VERB_STOP] || survey->present[GPSS_VERB_STEP];

  for (guint index = 0; index < survey->deck->statements->len; index++)
    gpss_statement_walk (survey->deck->statements->pdata[index], find_exit_call, &found);
  return found;
}

/* With a timer, its TERMINATE is the one to count. Without one, START 1 shows that a timer was meant. */
static void
offer_count (GpssSurvey *survey, GpssDiagnostic *warning, const GpssStatement *start)
{
  const guint timer = choose_timer (survey, NULL);
  g_autofree guint8 *chosen = gpss_survey_new_marks (survey);
  GpssFix fix = gpss_fix_begin (survey);
  double count = 0;

  chosen[timer] = TRUE;
  gpss_survey_spread (survey, GPSS_FORWARD, chosen);
  if (start != NULL)
    gpss_model_fold (survey->model, start->fields[GPSS_A].expression, &count);
  for (guint block = 1; block <= survey->count; block++)
    if (gpss_survey_does (survey, block, GPSS_DESTROYS) && survey->reachable[block]
        && (timer != 0 ? chosen[block] : count != 1))
      gpss_fix_rewrite (&fix, block, (GpssLineParts){ .operands = "1" });
  if (timer != 0)
    gpss_fix_offer (&fix, warning, _ ("Let the Timer Count"));
  else
    gpss_fix_offer (&fix, warning, _ ("Count Each Transaction That Leaves"));
}

static void
warn_of_no_end (GpssSurvey *survey)
{
  const GpssStatement *start = gpss_model_find_start (survey->model);

  offer_count (survey,
               gpss_survey_warn (survey, "never-stops",
                                 start != NULL ? start->verb_span : gpss_survey_span (survey, survey->count),
                                 _ ("Nothing lowers the termination count, so the run cannot end. Write TERMINATE 1 "
                                    "where transactions are to be counted, or add a timer: GENERATE with the length of "
                                    "the run, then TERMINATE 1.")),
               start);
}

void
gpss_check_stopping (GpssSurvey *survey)
{
  g_autofree guint8 *counts = gpss_survey_trace (survey, GPSS_BACKWARD, lowers_count);

  if (memchr (counts, TRUE, survey->node_count) != NULL)
    check_two_counters (survey, counts);
  else if ((survey->effects & GPSS_CREATES) && !stops_otherwise (survey))
    warn_of_no_end (survey);
}
