/* Each stage is an element. A valve stands wherever a request may or may not go on: behind a buffer, and on each way
 * out of a choice. */
#include "ui/figures/drawings/elements.h"

#include "engine/deck/decimals.h"
#include "engine/survey/refusals.h"
#include "engine/survey/system.h"
#include "ui/figures/drawings/phrases.h"
#include "ui/figures/scheme/captions.h"
#include "ui/figures/scheme/layers.h"
#include "ui/figures/scheme/scheme.h"

#include <math.h>

#define NONE G_MAXUINT

typedef struct
{
  const GpssSystem *system;
  const GpssSurvey *survey;
  GpssRefusals refusals;
  LabElements result;
  guint *entrances, *own; /* for each stage: the element that ways lead into, and its own; or NONE */
  GHashTable *joined;     /* the pairs of elements that a route has joined */
} Builder;

static const char *
get_letter (LabElementKind kind)
{
  /* Translators: the letters that mark a source, a buffer and a channel in a textbook's Q-scheme. */
  return kind == LAB_ELEMENT_SOURCE   ? C_ ("letter of a source", "S")
         : kind == LAB_ELEMENT_BUFFER ? C_ ("letter of a buffer", "B")
                                      : C_ ("letter of a channel", "C");
}

static LabElement *
get_element (const Builder *builder, guint index)
{
  return &g_array_index (builder->result.elements, LabElement, index);
}

/* Takes over `words`, which may be NULL. */
static guint
add_element (Builder *builder, LabElementKind kind, const char *sign, char *words)
{
  const LabElement element = { kind,
                               g_strdup (lab_element_is_lettered (kind) && kind != LAB_ELEMENT_VALVE ? get_letter (kind)
                                         : sign != NULL                                              ? sign
                                                                                                     : ""),
                               words != NULL ? words : g_strdup (""), -1 };

  return g_array_append_val (builder->result.elements, element)->len - 1;
}

static void
join (const Builder *builder, guint from, guint to, gboolean is_control)
{
  g_array_append_vals (builder->result.edges, &(LabEdge){ from, to, is_control }, 1);
}

/* Its name, and then its capacity or how many it stands for. */
static char *
describe (const Builder *builder, const GpssStage *stage)
{
  g_autofree char *name = stage->entity_block != 0 ? lab_phrase_subject (builder->survey, stage->entity_block) : NULL;
  GString *words = g_string_new (stage->computed ? NULL : name);
  const char *gap = words->len > 0 ? "\n" : "";

  if (stage->folded > 1)
    g_string_append_printf (words, "%s× %u", gap, stage->folded);
  else if (stage->kind == GPSS_STAGE_LINE && isfinite (stage->capacity))
    g_string_append_printf (words, "%sL = %.0f", gap, stage->capacity);
  else if (stage->capacity > 1)
    g_string_append_printf (words, "%sn = %.0f", gap, stage->capacity);
  else if (stage->computed)
    g_string_append (words, _ ("one of several"));
  return g_string_free (words, FALSE);
}

/* A source that leads straight to an exit is no part of a system that has others. */
static gboolean
is_idle (const GpssSystem *system, guint stage)
{
  guint ways = 0;

  for (guint i = 0; i < system->routes->len; i++)
    {
      const GpssRoute *route = gpss_system_get_route (system, i);

      if (route->from == stage && gpss_system_get_stage (system, route->to)->kind != GPSS_STAGE_EXIT)
        return FALSE;
      ways += route->from == stage;
    }
  return ways < system->routes->len;
}

static gboolean
are_of_one_entity (const GpssStage *one, const GpssStage *other, GpssStageKind kind)
{
  return one->kind == kind && other->kind == kind && one->name != NULL && !one->computed && one->entity == other->entity
         && g_strcmp0 (one->name, other->name) == 0;
}

static gboolean
ends_in_chance (const GpssSystem *system, guint stage)
{
  for (guint i = 0; i < system->routes->len; i++)
    if (gpss_system_get_route (system, i)->from == stage
        && gpss_system_get_route (system, i)->exit.kind == GPSS_EXIT_CHANCE)
      return TRUE;
  return FALSE;
}

/* A server is drawn once, however many stages use it, unless the chances of their ways out would then add up to more
 * than 1. Returns the first of those stages. */
static guint
find_first_use (const GpssSystem *system, guint index)
{
  const GpssStage *stage = gpss_system_get_stage (system, index);

  for (guint i = 0; i < index && stage->is_shared && system->stages->len <= LAB_MOST_STAGES; i++)
    if (are_of_one_entity (stage, gpss_system_get_stage (system, i), GPSS_STAGE_SERVER)
        && stage->folded == gpss_system_get_stage (system, i)->folded && !ends_in_chance (system, i)
        && !ends_in_chance (system, index))
      return i;
  return index;
}

/* Marks the stages that a request can come to next while it stays in the line's queue. */
static void
mark_ahead (const GpssSystem *system, guint line, guint stage, guint8 *marks)
{
  for (guint i = 0; i < system->routes->len; i++)
    {
      const GpssRoute *route = gpss_system_get_route (system, i);
      const GpssStage *to = gpss_system_get_stage (system, route->to);

      if (route->from != stage)
        continue;

      const guint first = find_first_use (system, route->to);
      if (marks[first])
        continue;
      marks[first] = TRUE;
      if (to->kind == GPSS_STAGE_CHOICE
          || are_of_one_entity (gpss_system_get_stage (system, line), to, GPSS_STAGE_LINE))
        mark_ahead (system, line, route->to, marks);
    }
}

static gboolean
wait_for_one_server (const GpssSystem *system, guint first, guint second)
{
  g_autofree guint8 *one = g_new0 (guint8, system->stages->len), *other = g_new0 (guint8, system->stages->len);

  mark_ahead (system, first, first, one);
  mark_ahead (system, second, second, other);
  for (guint i = 0; i < system->stages->len; i++)
    if (one[i] && other[i] && gpss_system_get_stage (system, i)->kind == GPSS_STAGE_SERVER)
      return TRUE;
  return FALSE;
}

/* The buffer that an earlier stage has made for the same waiting, or NONE. A choice of a free server belongs to the
 * buffer before it. */
static guint
find_buffer (const Builder *builder, guint index)
{
  const GpssSystem *system = builder->system;
  const GpssStage *stage = gpss_system_get_stage (system, index);
  guint buffer = NONE;

  for (guint i = 0; i < index && system->stages->len <= LAB_MOST_STAGES; i++)
    if (are_of_one_entity (stage, gpss_system_get_stage (system, i), GPSS_STAGE_LINE)
        && wait_for_one_server (system, i, index))
      return builder->own[i];
  for (guint i = 0; i < system->routes->len && stage->kind == GPSS_STAGE_CHOICE; i++)
    {
      const GpssRoute *route = gpss_system_get_route (system, i);

      if (route->to == index && route->from < index
          && gpss_system_get_stage (system, route->from)->kind == GPSS_STAGE_LINE && buffer == NONE)
        buffer = builder->own[route->from];
      else if (route->to == index || (route->from == index && route->exit.kind != GPSS_EXIT_IF_ADMITTED))
        return NONE;
    }
  return buffer;
}

static guint
add_stage (Builder *builder, guint index)
{
  const GpssStage *stage = gpss_system_get_stage (builder->system, index);
  const guint first = find_first_use (builder->system, index);
  const guint earlier = first < index ? builder->own[first] : find_buffer (builder, index);

  if (earlier != NONE)
    return earlier;
  switch (stage->kind)
    {
    case GPSS_STAGE_SOURCE:
      return is_idle (builder->system, index)
                 ? NONE
                 : add_element (builder, LAB_ELEMENT_SOURCE, NULL, g_strdup (stage->label));
    case GPSS_STAGE_LINE:
      return add_element (builder, LAB_ELEMENT_BUFFER, NULL, describe (builder, stage));
    case GPSS_STAGE_SERVER:
      return add_element (builder, LAB_ELEMENT_CHANNEL, NULL, describe (builder, stage));
    case GPSS_STAGE_DELAY:
      return add_element (builder, LAB_ELEMENT_CHANNEL, NULL, g_strdup ("n = ∞"));
    case GPSS_STAGE_CHOICE:
      return add_element (builder, LAB_ELEMENT_FORK, "", NULL);
    case GPSS_STAGE_SPLIT:
    case GPSS_STAGE_JOIN:
      return add_element (builder, LAB_ELEMENT_BOX, stage->kind == GPSS_STAGE_SPLIT ? "÷" : "Σ",
                          g_strdup (lab_stage_kind_title (stage->kind)));
    case GPSS_STAGE_BREAKDOWN:
    case GPSS_STAGE_CONTROL:
      return gpss_system_acts_on_others (builder->system, index)
                 ? add_element (builder, LAB_ELEMENT_SOURCE, NULL, g_strdup (lab_stage_kind_title (stage->kind)))
                 : NONE;
    default:
      return NONE;
    }
}

/* Takes over `words`. */
static void
join_by_valve (Builder *builder, guint from, guint to, gboolean looks_ahead, char *words)
{
  const guint valve = add_element (builder, LAB_ELEMENT_VALVE, NULL, words);
  const LabElementKind kind = get_element (builder, to)->kind;

  if (looks_ahead && (kind == LAB_ELEMENT_CHANNEL || kind == LAB_ELEMENT_BUFFER))
    get_element (builder, valve)->controller = (int) to;
  join (builder, from, valve, FALSE);
  join (builder, valve, to, FALSE);
}

static gboolean
is_overflow (const GpssSystem *system, const GpssRoute *route)
{
  const GpssStage *from = gpss_system_get_stage (system, route->from);

  return from->room_block != 0 && route->block == from->room_block && route->exit.kind == GPSS_EXIT_OTHERWISE;
}

/* Those for whom a buffer has no room part from the rest before it. */
static void
add_overflow (Builder *builder, const GpssRoute *route)
{
  builder->entrances[route->from] = add_element (builder, LAB_ELEMENT_FORK, "", NULL);
  join_by_valve (builder, builder->entrances[route->from], builder->own[route->from], TRUE, NULL);
}

/* An exit is made when a way first leads to it. Each refusal has its own, though the deck may share one. */
static guint
obtain_entrance (Builder *builder, const GpssRoute *route)
{
  const GpssStage *stage = gpss_system_get_stage (builder->system, route->to);

  if (stage->kind != GPSS_STAGE_EXIT)
    return builder->entrances[route->to];
  if (builder->refusals.is_lost[stage->block] || builder->refusals.screens[route->block]
      || route->kind == GPSS_ROUTE_PREEMPTED)
    return add_element (builder, LAB_ELEMENT_EXIT, C_ ("Q-scheme", "Refused"), NULL);
  if (builder->entrances[route->to] == NONE)
    builder->entrances[route->to] = add_element (builder, LAB_ELEMENT_EXIT, C_ ("Q-scheme", "Out"), NULL);
  return builder->entrances[route->to];
}

/* Whether those who are served in that channel may also go elsewhere. */
static gboolean
parts_ways (const Builder *builder, const GpssRoute *route)
{
  const GpssSystem *system = builder->system;

  for (guint i = 0; i < system->routes->len; i++)
    {
      const GpssRoute *other = gpss_system_get_route (system, i);

      if (other->kind == GPSS_ROUTE_PLAIN && builder->own[other->from] == builder->own[route->from]
          && builder->own[other->to] != builder->own[route->to] && builder->own[other->to] != builder->own[other->from])
        return TRUE;
    }
  return FALSE;
}

static void
add_route (Builder *builder, const GpssRoute *route)
{
  const gboolean overflows = is_overflow (builder->system, route);
  const guint from = (overflows ? builder->entrances : builder->own)[route->from];
  const guint to = from != NONE ? obtain_entrance (builder, route) : NONE;

  if (to == NONE || (from == to && route->from != route->to)
      || !g_hash_table_add (builder->joined, GUINT_TO_POINTER (from << 16 | to)))
    return;

  const LabElementKind kind = get_element (builder, from)->kind;
  const gboolean is_chance = route->exit.kind == GPSS_EXIT_CHANCE && route->block != 0 && isfinite (route->share);
  const gboolean looks_ahead = gpss_system_get_stage (builder->system, route->to)->kind != GPSS_STAGE_DELAY
                               && (kind == LAB_ELEMENT_BUFFER || builder->refusals.screens[route->block]);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (is_chance)
    join_by_valve (builder, from, to, FALSE,
                   g_strdup (gpss_localize_number (g_ascii_formatd (digits, sizeof digits, "%.3g", route->share))));
  else if (kind == LAB_ELEMENT_FORK || route->kind == GPSS_ROUTE_PREEMPTED
           || (kind == LAB_ELEMENT_CHANNEL && parts_ways (builder, route))
           || (kind == LAB_ELEMENT_BUFFER && get_element (builder, to)->kind != LAB_ELEMENT_FORK))
    join_by_valve (builder, from, to, looks_ahead, NULL);
  else
    join (builder, from, to, FALSE);
}

static void
clear_element (gpointer data)
{
  g_free (((LabElement *) data)->sign);
  g_free (((LabElement *) data)->words);
}

static void
add_all (Builder *builder)
{
  const GpssSystem *system = builder->system;

  for (guint i = 0; i < system->stages->len; i++)
    builder->entrances[i] = builder->own[i] = add_stage (builder, i);
  for (guint i = 0; i < system->routes->len; i++)
    if (is_overflow (system, gpss_system_get_route (system, i)))
      add_overflow (builder, gpss_system_get_route (system, i));
  for (guint i = 0; i < system->routes->len; i++)
    add_route (builder, gpss_system_get_route (system, i));
  for (guint i = 0; i < system->influences->len; i++)
    {
      const guint from = builder->own[gpss_system_get_influence (system, i)->from];
      const guint to = builder->own[gpss_system_get_influence (system, i)->to];

      if (from != NONE && to != NONE && from != to
          && g_hash_table_add (builder->joined, GUINT_TO_POINTER (from << 16 | to)))
        join (builder, from, to, TRUE);
    }
}

LabElements
lab_elements_list (const GpssModel *model)
{
  g_autoptr (GpssFlow) flow = gpss_flow_new (model);
  g_autoptr (GpssSurvey) survey = gpss_survey_new (flow, NULL);
  g_autoptr (GpssSystem) system = gpss_system_new (survey, NULL);
  g_auto (GpssRefusals) refusals = gpss_refusals_find (survey);
  g_autofree guint *entrances = g_new (guint, system->stages->len), *own = g_new (guint, system->stages->len);
  g_autoptr (GHashTable) joined = g_hash_table_new (NULL, NULL);
  Builder builder = {
    system,    survey,
    refusals,  { gpss_array_new (sizeof (LabElement), clear_element), g_array_new (FALSE, FALSE, sizeof (LabEdge)) },
    entrances, own,
    joined
  };

  add_all (&builder);
  return builder.result;
}

char *
lab_elements_explain (const LabElements *elements)
{
  static const char *const meanings[] = { N_ ("%s — source"), N_ ("%s — buffer"), N_ ("%s — channel"),
                                          N_ ("1, 2, … — valves") };
  GString *sentence = g_string_new (NULL);
  guint kinds = 0;

  for (guint i = 0; i < elements->elements->len; i++)
    kinds |= 1U << g_array_index (elements->elements, LabElement, i).kind;
  for (LabElementKind kind = 0; kind < LAB_ELEMENT_KIND_COUNT; kind++)
    if (lab_element_is_lettered (kind) && (kinds & 1U << kind))
      {
        g_string_append_printf (sentence, "%s%s", sentence->len > 0 ? "; " : "", _ (meanings[kind]));
        g_string_replace (sentence, "%s", get_letter (kind), 1);
      }
  if (kinds & 1U << LAB_ELEMENT_VALVE)
    g_string_append_printf (sentence, ";\n%s", _ ("a dashed line is a link of control"));
  return g_string_free (sentence, FALSE);
}
