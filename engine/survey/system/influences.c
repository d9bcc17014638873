/* Finds the stages that act on others: one changes an entity, and the other depends on it. */
#include "engine/survey/system/grouping.h"

#define MOST_INFLUENCES_OF_A_STAGE 8
/* These bound the work, so that it does not grow as the square of the deck. */
#define MOST_DEPENDANTS 64
#define MOST_VARIABLES_FOLLOWED 8

/* Entities */

static gboolean
is_server (const GpssUse *use)
{
  return use->kind == GPSS_ENTITY_FACILITY || use->kind == GPSS_ENTITY_STORAGE;
}

const GpssUse *
gpss_survey_find_changed (const GpssSurvey *survey, guint block)
{
  const GpssUse *use = survey->subjects[block];
  const gboolean is_changed = use != NULL && gpss_entity_spec (use->kind)->has_state
                              && !gpss_survey_does (survey, block, GPSS_TESTS | GPSS_LINKS);

  return is_changed && use->kind != GPSS_ENTITY_TABLE && use->kind != GPSS_ENTITY_QUEUE ? use : NULL;
}

typedef struct
{
  const GpssSurvey *survey;
  GPtrArray *lists;
  guint block;
  int budget;
} Lister;

static void
add_dependant (const Lister *lister, const GpssUse *use)
{
  GArray *list = use != NULL ? lister->lists->pdata[use->index] : NULL;

  if (list != NULL && list->len < MOST_DEPENDANTS)
    g_array_append_val (list, lister->block);
}

static void
read_expression (const GpssExpression *expression, gpointer data)
{
  Lister *lister = data;
  const GpssEntityKind kind = expression->kind == GPSS_EXPRESSION_ATTRIBUTE && expression->child_count > 0
                                  ? expression->attribute->entity
                                  : GPSS_ENTITY_NONE;
  const GpssStatement *variable =
      (kind == GPSS_ENTITY_VARIABLE || kind == GPSS_ENTITY_BOOLEAN_VARIABLE) && lister->budget-- > 0
          ? gpss_model_find_definition (lister->survey->model, kind, expression->children[0])
          : NULL;

  if (variable != NULL)
    gpss_statement_walk (variable, read_expression, lister);
  else if (gpss_entity_spec (kind)->has_state)
    add_dependant (lister, gpss_survey_find_read (lister->survey, expression));
}

GPtrArray *
gpss_survey_list_dependants (const GpssSurvey *survey)
{
  Lister lister = { survey, g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };

  while (lister.lists->len < survey->uses->len)
    g_ptr_array_add (lister.lists, g_array_new (FALSE, FALSE, sizeof (guint)));
  for (lister.block = 1; lister.block <= survey->count; lister.block++)
    {
      lister.budget = MOST_VARIABLES_FOLLOWED;
      if (gpss_survey_does (survey, lister.block, GPSS_TESTS_STATE | GPSS_LINKS | GPSS_TAKES_SERVER))
        add_dependant (&lister, survey->subjects[lister.block]);
      if (gpss_survey_does (survey, lister.block, GPSS_TESTS | GPSS_TIMES | GPSS_ROUTES))
        gpss_statement_walk (gpss_survey_block (survey, lister.block), read_expression, &lister);
    }
  return lister.lists;
}

/* Kinds of transaction */

/* For each stage, a bit for each source and each route of copies whose transactions can come to it. Beyond 64 they
 * share bits, which can only leave an influence out. */
static guint64 *
trace_kinds (const GpssSystem *system, const GpssSurvey *survey)
{
  guint64 *kinds = g_new0 (guint64, system->stages->len + 1);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *first_routes = g_new0 (guint, system->stages->len + 1);
  guint count = 0;

  for (guint index = system->routes->len; index-- > 0;)
    first_routes[gpss_system_get_route (system, index)->from] = index;
  for (guint index = 0; index < system->stages->len; index++)
    if (gpss_survey_does (survey, gpss_system_get_stage (system, index)->block, GPSS_CREATES))
      {
        kinds[index] = G_GUINT64_CONSTANT (1) << count++ % 64;
        g_array_append_val (pending, index);
      }
  for (guint next = 0; next < pending->len; next++)
    {
      const guint stage = g_array_index (pending, guint, next);

      for (guint index = first_routes[stage];
           index < system->routes->len && gpss_system_get_route (system, index)->from == stage; index++)
        {
          const GpssRoute *route = gpss_system_get_route (system, index);
          const guint64 coming =
              route->kind == GPSS_ROUTE_COPIES ? G_GUINT64_CONSTANT (1) << (count + index) % 64 : kinds[stage];

          if ((coming & ~kinds[route->to]) != 0)
            g_array_append_val (pending, route->to);
          kinds[route->to] |= coming;
        }
    }
  return kinds;
}

/* Influences */

typedef struct
{
  GpssSystem *system;
  const GpssSurvey *survey;
  const GPtrArray *dependants;
  const guint64 *kinds;
  guint stage;
  guint first;         /* of the stage's influences */
  gboolean on_choices; /* and on nothing else */
} Finder;

static GpssInfluenceKind
find_action (const Finder *finder, guint block)
{
  const GpssSurvey *survey = finder->survey;

  if (gpss_survey_takes_server (survey, block))
    return gpss_system_get_stage (finder->system, finder->stage)->kind == GPSS_STAGE_BREAKDOWN ? GPSS_INFLUENCE_STOPS
                                                                                               : GPSS_INFLUENCE_TAKES;
  return gpss_survey_does (survey, block, GPSS_INTERRUPTS)     ? GPSS_INFLUENCE_STOPS
         : gpss_survey_does (survey, block, GPSS_RESTORES)     ? GPSS_INFLUENCE_STARTS
         : gpss_survey_does (survey, block, GPSS_FREES_SERVER) ? GPSS_INFLUENCE_FREES
         : gpss_survey_does (survey, block, GPSS_UNLINKS)      ? GPSS_INFLUENCE_UNLINKS
                                                               : GPSS_INFLUENCE_SETS;
}

/* The stage where the block's dependence on the entity is drawn, or -1. A server or a user chain is acted on itself,
 * and not the tests of its state. A test that refuses does so at its door. */
static int
find_target (const Finder *finder, const GpssUse *use, guint block)
{
  const GpssSystem *system = finder->system;

  if (!is_server (use) && use->kind != GPSS_ENTITY_USER_CHAIN)
    return (int) system->stage_at[gpss_survey_does (finder->survey, block, GPSS_TESTS) ? gpss_place_door (block)
                                                                                       : gpss_place_inside (block)];
  return gpss_survey_does (finder->survey, block, GPSS_TAKES_SERVER | GPSS_LINKS)
                 && !gpss_stage_kind_is_control (
                     gpss_system_get_stage (system, gpss_system_find_stage (system, block))->kind)
             ? (int) gpss_system_find_stage (system, block)
             : -1;
}

/* Customers who give back their own server, call the next from their own line, or keep a count that they test, act on
 * nobody else. */
static gboolean
is_own_business (const Finder *finder, const GpssUse *use, GpssInfluenceKind action)
{
  const GArray *dependants = finder->dependants->pdata[use->index];

  if (action == GPSS_INFLUENCE_STOPS || action == GPSS_INFLUENCE_STARTS
      || gpss_stage_kind_is_control (gpss_system_get_stage (finder->system, finder->stage)->kind))
    return FALSE;
  for (guint index = 0; index < dependants->len; index++)
    {
      const int target = find_target (finder, use, g_array_index (dependants, guint, index));

      if (target >= 0 && (finder->kinds[target] & finder->kinds[finder->stage]) != 0)
        return TRUE;
    }
  return dependants->len == MOST_DEPENDANTS;
}

/* Of several actions on one stage, the gravest is shown. */
static void
add_influence (const Finder *finder, GpssInfluence influence)
{
  GArray *influences = finder->system->influences;

  for (guint index = finder->first; index < influences->len; index++)
    {
      GpssInfluence *known = &g_array_index (influences, GpssInfluence, index);

      if (known->to != influence.to)
        continue;
      if (influence.kind < known->kind)
        *known = influence;
      return;
    }
  if (influences->len - finder->first < MOST_INFLUENCES_OF_A_STAGE)
    g_array_append_val (influences, influence);
}

static void
add_block_influences (const Finder *finder, guint block)
{
  const GpssUse *use = gpss_survey_find_changed (finder->survey, block);
  const GpssInfluenceKind action = find_action (finder, block);

  if (use == NULL || is_own_business (finder, use, action))
    return;

  const GArray *dependants = finder->dependants->pdata[use->index];
  for (guint index = 0; index < dependants->len; index++)
    {
      const int target = find_target (finder, use, g_array_index (dependants, guint, index));

      if (target >= 0 && (guint) target != finder->stage
          && (gpss_system_get_stage (finder->system, (guint) target)->kind == GPSS_STAGE_CHOICE) == finder->on_choices)
        add_influence (finder, (GpssInfluence){ finder->stage, (guint) target, action, block, use->kind });
    }
}

static void
add_stage_influences (Finder *finder, gboolean on_choices)
{
  const GpssStage *stage = gpss_system_get_stage (finder->system, finder->stage);

  finder->on_choices = on_choices;
  for (guint index = 0; index < stage->block_count; index++)
    add_block_influences (finder, stage->blocks[index]);
}

/* Many choices may read one value, so they are shown only for a stage that acts on nothing else. One that customers
 * pass is tied to the rest by its routes, and is left to act on one choice at most. */
void
gpss_system_find_influences (GpssSystem *system, const GpssSurvey *survey, const GPtrArray *dependants)
{
  g_autofree guint64 *kinds = trace_kinds (system, survey);
  Finder finder = { system, survey, dependants, kinds };

  for (finder.stage = 0; finder.stage < system->stages->len; finder.stage++)
    {
      finder.first = system->influences->len;
      if (kinds[finder.stage] != 0)
        add_stage_influences (&finder, FALSE);
      if (kinds[finder.stage] == 0 || system->influences->len > finder.first)
        continue;
      add_stage_influences (&finder, TRUE);
      if (system->influences->len > finder.first + 1
          && !gpss_stage_kind_is_control (gpss_system_get_stage (system, finder.stage)->kind))
        g_array_set_size (system->influences, finder.first);
    }
}
