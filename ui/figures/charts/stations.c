#include "ui/figures/charts/stations.h"

#include "engine/report/definitions.h"

#define UNREACHED (-1)
#define LONGEST_STAY 32

typedef struct
{
  int held;      /* how many servers a transaction holds on first getting here, or UNREACHED */
  guint station; /* one more than its place, or 0 */
  guint search;  /* the last one that came here */
  double share;  /* with which it came */
} Spot;

typedef struct
{
  const GpssFlow *flow;
  const GpssModel *model;
  guint block_count;
  Spot *spots;
  GHashTable *unlinked; /* from a user chain's name to a GArray of the blocks that UNLINK sends its members to */
  LabNetwork network;
} Survey;

static GpssVerb
verb_of (const Survey *survey, guint block)
{
  return gpss_model_get_block (survey->model, block)->verb;
}

static char *
dup_name (const Survey *survey, guint block)
{
  const GpssField *field = &gpss_model_get_block (survey->model, block)->fields[0];
  char *name = gpss_field_dup_entity_name (field);

  return name != NULL ? name : g_strdup (field->text);
}

/* Where the transaction itself can go from a block; from LINK, wherever its chain is unlinked to. */
static GArray *
list_exits (const Survey *survey, guint block)
{
  GArray *own = g_array_new (FALSE, FALSE, sizeof (GpssExit));
  guint count = 0;
  const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);
  g_autofree char *chain = verb_of (survey, block) == GPSS_VERB_LINK ? dup_name (survey, block) : NULL;
  const GArray *unlinked = chain != NULL ? g_hash_table_lookup (survey->unlinked, chain) : NULL;

  for (guint i = 0; i < count; i++)
    if (exits[i].target > 0 && exits[i].target <= survey->block_count && exits[i].kind != GPSS_EXIT_OTHERS)
      g_array_append_val (own, exits[i]);
  if (unlinked != NULL)
    g_array_append_vals (own, unlinked->data, MIN (unlinked->len, LAB_MAX_ROUTES));
  return own;
}

static void
note_unlink (Survey *survey, guint block)
{
  guint count = 0;
  const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);
  g_autofree char *chain = dup_name (survey, block);

  if (!g_hash_table_contains (survey->unlinked, chain))
    g_hash_table_insert (survey->unlinked, g_strdup (chain), g_array_new (FALSE, FALSE, sizeof (GpssExit)));
  for (guint i = 0; i < count; i++)
    if (exits[i].kind == GPSS_EXIT_OTHERS && exits[i].target > 0 && exits[i].target <= survey->block_count)
      g_array_append_val ((GArray *) g_hash_table_lookup (survey->unlinked, chain), exits[i]);
}

static int
count_taken (GpssVerb verb)
{
  if (verb == GPSS_VERB_SEIZE || verb == GPSS_VERB_PREEMPT || verb == GPSS_VERB_ENTER)
    return 1;
  return verb == GPSS_VERB_RELEASE || verb == GPSS_VERB_RETURN || verb == GPSS_VERB_LEAVE ? -1 : 0;
}

/* Whether it is a timer or the like: a straight run of blocks that takes nothing and waits nowhere. */
static gboolean
is_idle_segment (const Survey *survey, guint block)
{
  for (; block <= survey->block_count && verb_of (survey, block) != GPSS_VERB_TERMINATE; block++)
    {
      GpssVerb verb = verb_of (survey, block);
      guint count = 0;
      const GpssExit *exits = gpss_flow_get_exits (survey->flow, block, &count);

      if (count_taken (verb) > 0 || verb == GPSS_VERB_ADVANCE || verb == GPSS_VERB_QUEUE || count != 1
          || exits[0].kind != GPSS_EXIT_NEXT)
        return FALSE;
    }
  return TRUE;
}

static void
find_reached (Survey *survey)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint block = 1; block <= survey->block_count; block++)
    {
      gboolean starts = verb_of (survey, block) == GPSS_VERB_GENERATE && !is_idle_segment (survey, block);

      survey->spots[block].held = starts ? 0 : UNREACHED;
      if (starts)
        g_array_append_val (pending, block);
      if (verb_of (survey, block) == GPSS_VERB_UNLINK)
        note_unlink (survey, block);
    }
  for (guint next = 0; next < pending->len; next++)
    {
      guint block = g_array_index (pending, guint, next);
      g_autoptr (GArray) exits = list_exits (survey, block);

      for (guint i = 0; i < exits->len; i++)
        {
          guint target = g_array_index (exits, GpssExit, i).target;

          if (survey->spots[target].held != UNREACHED)
            continue;
          survey->spots[target].held = MAX (survey->spots[block].held + count_taken (verb_of (survey, block)), 0);
          g_array_append_val (pending, target);
        }
    }
}

/* A storage that is left again before any time is spent in it. */
static gboolean
is_waiting_room (const Survey *survey, guint enter)
{
  g_autofree char *name = dup_name (survey, enter);

  for (guint block = enter + 1; block <= MIN (enter + LONGEST_STAY, survey->block_count); block++)
    {
      GpssVerb verb = verb_of (survey, block);
      g_autofree char *left = verb == GPSS_VERB_LEAVE ? dup_name (survey, block) : NULL;

      if (g_strcmp0 (left, name) == 0)
        return TRUE;
      if (verb == GPSS_VERB_ADVANCE || verb == GPSS_VERB_TRANSFER || verb == GPSS_VERB_TERMINATE)
        break;
    }
  return FALSE;
}

static gboolean
classify (const Survey *survey, guint block, LabStation *station)
{
  GpssVerb verb = verb_of (survey, block);
  const GpssStatement *statement = gpss_model_get_block (survey->model, block);

  *station = (LabStation){ .block = block };
  if (verb == GPSS_VERB_GENERATE || verb == GPSS_VERB_TERMINATE)
    station->kind = verb == GPSS_VERB_GENERATE ? LAB_STATION_SOURCE : LAB_STATION_EXIT;
  else if (verb == GPSS_VERB_ADVANCE && survey->spots[block].held == 0 && statement->field_count > 0)
    station->kind = LAB_STATION_DELAY;
  else if (verb == GPSS_VERB_QUEUE || verb == GPSS_VERB_LINK || count_taken (verb) > 0)
    {
      gboolean waits = count_taken (verb) == 0 || (verb == GPSS_VERB_ENTER && is_waiting_room (survey, block));

      station->kind = waits ? LAB_STATION_QUEUE : LAB_STATION_SERVER;
      station->entity = gpss_statement_get_operand_entity (statement, 0);
      station->name = dup_name (survey, block);
    }
  else
    return FALSE;
  return TRUE;
}

/* All blocks that name one entity share its station. */
static void
add_station (Survey *survey, guint block)
{
  GArray *stations = survey->network.stations;
  LabStation station;
  guint place = 0;

  if (!classify (survey, block, &station))
    return;
  while (place < stations->len
         && (station.name == NULL || g_array_index (stations, LabStation, place).entity != station.entity
             || g_strcmp0 (g_array_index (stations, LabStation, place).name, station.name) != 0))
    place++;
  if (place == stations->len && place < LAB_MAX_STATIONS)
    g_array_append_val (stations, station);
  else
    g_free (station.name);
  survey->spots[block].station = place + 1;
  if (place < LAB_MAX_STATIONS)
    g_array_index (stations, LabStation, place).block_count++;
  else
    survey->network.is_cut = TRUE;
}

static void
add_route (LabNetwork *network, LabRoute route)
{
  for (guint i = 0; i < network->routes->len; i++)
    {
      LabRoute *known = &g_array_index (network->routes, LabRoute, i);

      if (known->from == route.from && known->to == route.to)
        {
          known->share += route.share;
          return;
        }
    }
  if (network->routes->len < LAB_MAX_ROUTES && route.to < LAB_MAX_STATIONS)
    g_array_append_val (network->routes, route);
  else
    network->is_cut = TRUE;
}

static void
forget_shares (LabNetwork *network, guint from)
{
  for (guint i = 0; i < network->routes->len; i++)
    if (g_array_index (network->routes, LabRoute, i).from == from)
      g_array_index (network->routes, LabRoute, i).share = NAN;
}

/* Follows every way from one block to the next stations. Where two ways meet between stations, or several blocks make
 * up the station, the shares are not worked out. */
static void
find_routes (Survey *survey, guint start)
{
  guint from = survey->spots[start].station - 1;
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean unsure = g_array_index (survey->network.stations, LabStation, from).block_count > 1;

  g_array_append_val (pending, start);
  for (guint next = 0; next < pending->len; next++)
    {
      guint block = g_array_index (pending, guint, next);
      g_autoptr (GArray) exits = list_exits (survey, block);
      double before = block == start ? 1 : survey->spots[block].share;

      for (guint i = 0; i < exits->len; i++)
        {
          const GpssExit *exit = &g_array_index (exits, GpssExit, i);
          Spot *spot = &survey->spots[exit->target];
          double share = before * (exit->kind == GPSS_EXIT_CHANCE ? exit->share : exits->len == 1 ? 1 : NAN);

          if (spot->station > 0)
            add_route (&survey->network, (LabRoute){ from, spot->station - 1, share });
          else if (spot->search == from + 1)
            unsure = TRUE;
          else
            {
              *spot = (Spot){ spot->held, 0, from + 1, share };
              g_array_append_val (pending, exit->target);
            }
        }
    }
  if (unsure)
    forget_shares (&survey->network, from);
}

static void
clear_station (gpointer station)
{
  g_free (((LabStation *) station)->name);
}

LabNetwork
lab_network_derive (const GpssFlow *flow)
{
  const GpssModel *model = gpss_flow_get_model (flow);
  guint count = gpss_model_count_blocks (model);
  g_autofree Spot *spots = g_new0 (Spot, count + 1);
  g_autoptr (GHashTable) unlinked =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  Survey survey = {
    flow,  model,    count,
    spots, unlinked, { g_array_new (FALSE, FALSE, sizeof (LabStation)), g_array_new (FALSE, FALSE, sizeof (LabRoute)) }
  };

  g_array_set_clear_func (survey.network.stations, clear_station);
  find_reached (&survey);
  for (guint block = 1; block <= count; block++)
    if (spots[block].held != UNREACHED)
      add_station (&survey, block);
  for (guint block = 1; block <= count; block++)
    if (spots[block].station > 0 && spots[block].station <= LAB_MAX_STATIONS)
      find_routes (&survey, block);
  return survey.network;
}

void
lab_network_clear (LabNetwork *network)
{
  g_clear_pointer (&network->stations, g_array_unref);
  g_clear_pointer (&network->routes, g_array_unref);
}
