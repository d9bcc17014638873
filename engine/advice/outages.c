/* unpaired, for an outage that never ends, and for an owner that FUNAVAIL removes. */
#include "engine/advice/checks.h"
#include "engine/advice/fix.h"
#include "engine/survey/variate.h"

/* How far along a straight path a source, or a repair, is looked for. */
#define MAX_STEPS 32

static gboolean
gives_up_facility (const GpssSurvey *survey, guint node)
{
  return gpss_survey_does (survey, node, GPSS_FREES_SERVER) && survey->subjects[node]->kind == GPSS_ENTITY_FACILITY;
}

/* Where a FUNAVAIL sends the owner that it removes, or 0. */
static guint
find_removal (const GpssSurvey *survey, guint block)
{
  const GpssStatement *statement = gpss_survey_block (survey, block);
  guint count;
  const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);

  if (!gpss_verb_does (statement->verb, GPSS_DISABLES) || g_strcmp0 (statement->fields[GPSS_B].word, "RE") != 0)
    return 0;
  for (const GpssExit *exit = exits; exit < exits + count; exit++)
    if (exit->operand == GPSS_C)
      return exit->target;
  return 0;
}

/* GPSS World leaves a removed owner its claim, which few people expect. */
static void
check_removals (GpssSurvey *survey)
{
  if (gpss_dialect_spec (survey->deck->dialect)->scans)
    return;

  g_autofree guint8 *lingering = gpss_survey_trace_effects (
      survey, GPSS_BACKWARD, GPSS_DELAYS | GPSS_LINKS | GPSS_TAKES_SERVER, gives_up_facility);
  for (guint block = 1; block <= survey->count; block++)
    {
      const guint target = find_removal (survey, block);

      if (target != 0 && lingering[target])
        gpss_survey_warn (survey, "unpaired", gpss_survey_span (survey, block),
                          _ ("In GPSS World the owner that RE removes keeps its claim, and gets the facility back at "
                             "FAVAIL wherever it then is. Put RELEASE %s where it arrives, on line %u."),
                          gpss_survey_block (survey, block)->fields[GPSS_A].text, gpss_survey_line (survey, target));
    }
}

/* The nearest block on a straight path from `block` that does any of `effects`, or 0. */
static guint
find_along (const GpssSurvey *survey, guint block, GpssDirection direction, GpssEffects effects)
{
  for (guint steps = 0; steps < MAX_STEPS && block != 0; steps++)
    {
      block = gpss_survey_neighbour (survey, direction, block);
      if (gpss_survey_does (survey, block, effects))
        return block;
    }
  return 0;
}

/* A timer may shut the doors before it ends the run, and a lone transaction may take a server away for good. */
static gboolean
is_meant_to_last (const GpssSurvey *survey, guint block, const guint8 *ends_run)
{
  const guint source = find_along (survey, block, GPSS_BACKWARD, GPSS_CREATES | GPSS_TAKES_SERVER);

  return gpss_survey_does (survey, source, GPSS_CREATES)
         && (ends_run[block]
             || (gpss_is_given (gpss_survey_block (survey, source), GPSS_D)
                 && find_along (survey, block, GPSS_FORWARD, GPSS_DELAYS) == 0));
}

/* It may be a range, or be worked out in the run. */
static gboolean
is_vague (const GpssUse *use)
{
  return use->computed || (use->which->kind != GPSS_EXPRESSION_NAME && use->which->kind != GPSS_EXPRESSION_NUMBER);
}

static void
warn_of_outage (GpssSurvey *survey, guint block)
{
  const GpssVerb verb = survey->subjects[block]->kind == GPSS_ENTITY_FACILITY ? GPSS_VERB_FAVAIL : GPSS_VERB_SAVAIL;
  const char *name = gpss_survey_block (survey, block)->fields[GPSS_A].text;
  const guint repair = find_along (survey, block, GPSS_FORWARD, GPSS_DELAYS);
  GpssDiagnostic *warning =
      gpss_survey_warn (survey, "unpaired", gpss_survey_span (survey, block),
                        _ ("No transaction passes through %s %s, so from here on it stays unavailable."),
                        gpss_verb_spec (verb)->name, name);
  GpssFix fix = gpss_fix_begin (survey);

  if (repair != 0 && find_along (survey, block, GPSS_FORWARD, GPSS_RESTORES) == 0)
    gpss_fix_insert_after (&fix, repair, verb, name);
  gpss_fix_offer (&fix, warning, _ ("Add %s %s"), gpss_verb_spec (verb)->name, name);
}

static void
check_returns (GpssSurvey *survey)
{
  g_autofree guint8 *ends_run = gpss_survey_trace (survey, GPSS_BACKWARD, gpss_survey_lowers_count);
  g_autofree guint8 *settled = g_new0 (guint8, survey->uses->len + 1);
  guint kinds = 0, vague_kinds = 0;

  for (guint block = 1; block <= survey->count; block++)
    if (gpss_survey_does (survey, block, GPSS_RESTORES) && survey->subjects[block] != NULL)
      {
        settled[survey->subjects[block]->index] = TRUE;
        kinds |= 1U << survey->subjects[block]->kind;
        vague_kinds |= (guint) is_vague (survey->subjects[block]) << survey->subjects[block]->kind;
      }
  for (guint block = 1; block <= survey->count && survey->room > 0; block++)
    {
      const GpssUse *use = survey->subjects[block];

      if (!gpss_survey_does (survey, block, GPSS_DISABLES) || use == NULL || settled[use->index]
          || ((is_vague (use) ? kinds : vague_kinds) & 1U << use->kind) || is_meant_to_last (survey, block, ends_run))
        continue;
      settled[use->index] = TRUE;
      warn_of_outage (survey, block);
    }
}

void
gpss_check_outages (GpssSurvey *survey)
{
  if (!(survey->effects & GPSS_DISABLES))
    return;
  check_removals (survey);
  /* A procedure can give FAVAIL as a command. */
  if (!(survey->effects & GPSS_DEFINES_ROUTINE))
    check_returns (survey);
}
