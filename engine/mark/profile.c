/* Keeps a model's elements, and reads from its text what need not be measured. */
#include "engine/mark/profile.h"

#include "engine/survey/system.h"
#include "engine/survey/variate.h"

static void
free_element (gpointer data)
{
  GpssElement *element = data;

  g_free (element->name);
  g_array_unref (element->runs);
  g_free (element);
}

static gboolean
is_eventful (const GpssSurvey *survey, guint node)
{
  return gpss_survey_does (survey, node, GPSS_DELAYS | GPSS_TAKES_SERVER | GPSS_LINKS | GPSS_MEETS_KIN | GPSS_MERGES)
         || gpss_survey_count_ways (survey, node) > 1;
}

GpssProfile *
gpss_profile_new (const GpssModel *model)
{
  GpssProfile *profile = g_new0 (GpssProfile, 1);

  profile->elements = g_ptr_array_new_with_free_func (free_element);
  for (GpssNumberKind kind = 0; kind < GPSS_N_NUMBER_KINDS; kind++)
    profile->numbers[kind] = g_array_new (FALSE, FALSE, sizeof (GpssNumber));
  if (model == NULL)
    return profile;
  profile->flow = gpss_flow_new (model);
  profile->survey = gpss_survey_new (profile->flow, NULL);
  profile->is_staged = gpss_survey_new_marks (profile->survey);
  profile->goes_on = gpss_survey_trace (profile->survey, GPSS_BACKWARD, is_eventful);
  profile->passes = g_new0 (double, profile->survey->count + 1);
  profile->dialect = gpss_model_get_dialect (model);
  profile->has_tables = profile->survey->present[GPSS_VERB_FUNCTION];
  profile->disables = (profile->survey->effects & GPSS_DISABLES) != 0;
  profile->preempts = (profile->survey->effects & GPSS_PREEMPTS) != 0;
  profile->elements_by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint block = 1; block <= profile->survey->count; block++)
    profile->is_staged[block] = !gpss_survey_is_idle_source (profile->survey, block);
  gpss_profile_ensure (profile, GPSS_ELEMENT_WHOLE, GPSS_ENTITY_NONE, NULL, 0);
  return profile;
}

void
gpss_profile_free (GpssProfile *profile)
{
  g_clear_pointer (&profile->elements_by_key, g_hash_table_unref);
  for (GpssNumberKind kind = 0; kind < GPSS_N_NUMBER_KINDS; kind++)
    g_array_unref (profile->numbers[kind]);
  g_ptr_array_unref (profile->elements);
  g_clear_pointer (&profile->stopping, gpss_profile_free);
  g_free (profile->is_staged);
  g_free (profile->goes_on);
  g_free (profile->passes);
  g_clear_pointer (&profile->survey, gpss_survey_free);
  g_clear_pointer (&profile->flow, gpss_flow_unref);
  g_free (profile);
}

static void
add_empty_run (GpssElement *element)
{
  for (GpssQuantity quantity = 0; quantity < GPSS_N_QUANTITIES; quantity++)
    g_array_append_vals (element->runs, &(double){ quantity == GPSS_QUANTITY_ENTRIES ? 0 : NAN }, 1);
}

GpssElement *
gpss_profile_ensure (GpssProfile *profile, GpssElementKind kind, GpssEntityKind entity, const char *name, guint block)
{
  g_autofree char *key = name != NULL ? g_strdup_printf ("%d %s", (int) entity, name) : g_strdup_printf ("%u", block);
  GpssElement *element = g_hash_table_lookup (profile->elements_by_key, key);

  if (element != NULL)
    return element;
  element = g_new (GpssElement, 1);
  *element = (GpssElement){ kind, g_strdup (name), .runs = g_array_new (FALSE, FALSE, sizeof (double)) };
  for (guint run = 0; run < profile->run_count; run++)
    {
      add_empty_run (element);
      if (isnan (gpss_element_get_run (profile->elements->pdata[0], run)[GPSS_QUANTITY_ENTRIES]))
        gpss_element_get_run (element, run)[GPSS_QUANTITY_ENTRIES] = NAN;
    }
  g_ptr_array_add (profile->elements, element);
  g_hash_table_insert (profile->elements_by_key, g_steal_pointer (&key), element);
  return element;
}

void
gpss_profile_begin_run (GpssProfile *profile)
{
  for (guint index = 0; index < profile->elements->len; index++)
    add_empty_run (profile->elements->pdata[index]);
  profile->run_count++;
}

void
gpss_profile_skip_run (GpssProfile *profile)
{
  gpss_profile_begin_run (profile);
  profile->skipped_count++;
  for (guint index = 0; index < profile->elements->len; index++)
    gpss_element_get_run (profile->elements->pdata[index], profile->run_count - 1)[GPSS_QUANTITY_ENTRIES] = NAN;
}

double
gpss_element_mean (const GpssElement *element, GpssQuantity quantity)
{
  double sum = 0;
  guint count = 0;

  for (guint run = 0; run < element->runs->len / GPSS_N_QUANTITIES; run++)
    if (!isnan (gpss_element_get_run (element, run)[quantity]))
      {
        sum += gpss_element_get_run (element, run)[quantity];
        count++;
      }
  return count > 0 ? sum / count : NAN;
}

gboolean
gpss_element_is_steady (const GpssElement *element, GpssQuantity quantity)
{
  double first = NAN;

  for (guint run = 0; run < element->runs->len / GPSS_N_QUANTITIES; run++)
    if (isnan (first))
      first = gpss_element_get_run (element, run)[quantity];
    else if (islessgreater (gpss_element_get_run (element, run)[quantity], first))
      return FALSE;
  return TRUE;
}

/* The least content on the far side of a comparison of the queue with a constant, or NAN if the block is not one. */
static double
read_threshold (const GpssSurvey *survey, guint block, const GpssUse *queue)
{
  const GpssStatement *test = gpss_survey_block (survey, block);

  for (guint side = GPSS_A; side <= GPSS_B; side++)
    if (gpss_is_attribute (test->fields[side].expression, GPSS_SNA_Q)
        && gpss_survey_find_read (survey, test->fields[side].expression) == queue)
      {
        const double bound = gpss_survey_constant (survey, block, GPSS_B - side, NAN);
        const gboolean parts_below = test->condition == GPSS_CONDITION_L || test->condition == GPSS_CONDITION_GE;

        if (test->condition == GPSS_CONDITION_E || test->condition == GPSS_CONDITION_NE)
          return bound == 0 ? 1 : bound;
        return parts_below == (side == GPSS_A) ? ceil (bound) : floor (bound) + 1;
      }
  return NAN;
}

/* Only a lone test is believed: before the queue, or just after joining it, where the asker is counted too. */
static double
read_limit (const GpssProfile *profile, const GpssElement *element, guint *block)
{
  const GpssSurvey *survey = profile->survey;
  const GpssUse *queue = survey->subjects[element->places.entry];
  double limit = NAN;
  guint count = 0;

  *block = element->places.entry;
  if (element->kind == GPSS_ELEMENT_HOLDER)
    return element->capacity;
  for (guint test = 1; test <= survey->count && queue != NULL && !queue->computed; test++)
    if (gpss_survey_does (survey, test, GPSS_TESTS) && !isnan (read_threshold (survey, test, queue)))
      {
        limit = test <= element->places.entry + 1
                    ? read_threshold (survey, test, queue) - (test > element->places.entry)
                    : NAN;
        *block = test;
        count++;
      }
  return count == 1 ? limit : NAN;
}

static double
read_least_units (const GpssSurvey *survey, const GpssUse *use)
{
  double least = NAN;

  for (guint index = 0; use != NULL && index < use->blocks->len; index++)
    if (gpss_survey_does (survey, gpss_use_block (use, index), GPSS_TAKES_SERVER))
      least = fmin (least, gpss_survey_units (survey, gpss_use_block (use, index)));
  return least;
}

static void
settle_element (const GpssProfile *profile, GpssElement *element)
{
  const GpssVariate time = element->irregular || element->places.delay == 0
                               ? (GpssVariate){ NAN, NAN }
                               : gpss_variate_of_time (profile->survey, element->places.delay);

  element->least_units = read_least_units (profile->survey, profile->survey->subjects[element->places.entry]);
  element->stated[0] = time.mean;
  element->stated[1] = sqrt (time.variance);
  element->limit = element->name != NULL ? read_limit (profile, element, &element->places.limit) : NAN;
}

/* Labels such as Accept and Reject say what an exit means, and those such as L1 do not. */
static const char *
name_exit (const GpssSurvey *survey, guint block)
{
  const char *label = gpss_survey_does (survey, block, GPSS_DESTROYS) ? gpss_survey_block (survey, block)->label : NULL;

  return label != NULL && g_regex_match_simple ("^[\\pL_]{3,}$", label, 0, 0) ? label : NULL;
}

static void
add_chance (GpssProfile *profile, guint block, const GpssEdge *edges, double passes)
{
  const char *taken = name_exit (profile->survey, edges[1].node), *other = name_exit (profile->survey, edges[0].node);
  const GpssNumber chance = {
    block, edges[1].exit.share, 0, { other != NULL ? taken : NULL, taken != NULL ? other : NULL }, passes
  };

  g_array_append_val (profile->numbers[GPSS_NUMBER_CHANCE], chance);
}

static void
settle_block (GpssProfile *profile, guint block)
{
  const GpssSurvey *survey = profile->survey;
  const GpssEdge *edge = gpss_survey_edges (survey, GPSS_FORWARD, block);
  const double passes = profile->passes[block] / MAX (profile->run_count, 1);

  profile->idle_exit_count += gpss_survey_does (survey, block, GPSS_DESTROYS) && passes == 0;
  if (gpss_survey_count_ways (survey, block) == 2 && edge[1].exit.kind == GPSS_EXIT_CHANCE
      && !isnan (edge[1].exit.share))
    add_chance (profile, block, edge, passes);
  if (gpss_survey_does (survey, block, GPSS_TIMES))
    {
      const GpssVariate time = gpss_variate_of_time (survey, block);
      const gboolean is_gap = gpss_survey_does (survey, block, GPSS_CREATES);

      if (!is_gap || (passes > 1 && time.mean != 0))
        g_array_append_vals (profile->numbers[is_gap ? GPSS_NUMBER_GAP : GPSS_NUMBER_DELAY],
                             &(GpssNumber){ block, time.mean, sqrt (time.variance), .passes = passes }, 1);
    }
}

void
gpss_profile_settle (GpssProfile *profile)
{
  profile->idle_exit_count = 0;
  for (GpssNumberKind kind = 0; kind < GPSS_N_NUMBER_KINDS; kind++)
    g_array_set_size (profile->numbers[kind], 0);
  for (guint index = 0; index < profile->elements->len; index++)
    settle_element (profile, profile->elements->pdata[index]);
  for (guint block = 1; block <= profile->survey->count; block++)
    settle_block (profile, block);
}

guint
gpss_profile_get_line (const GpssProfile *profile, guint block)
{
  return profile->survey != NULL && block != 0 ? gpss_survey_line (profile->survey, block) : 0;
}
