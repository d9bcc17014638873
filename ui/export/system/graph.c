/* Writes a system's nodes and routes as JSON. */
#include "ui/export/system/graph.h"

#include "engine/survey/system.h"

static json_t *
write_count (guint64 count)
{
  return json_integer ((json_int_t) count);
}

/* One with no name of its own goes by that in its key, or else by its kind. */
static json_t *
write_name (const GpssStage *stage)
{
  const char *colon = strchr (stage->key, ':'), *start = colon != NULL ? colon + 1 : stage->key;
  g_autofree char *own = g_strndup (start, colon != NULL ? strcspn (start, "#") : strlen (start));
  g_autofree char *capitals = gpss_name_fold (stage->name != NULL ? stage->name : own);

  return gpss_text_to_json (capitals);
}

/* Those who were there at the last RESET count as made there, as they count as entries in the report. */
static json_t *
write_node (const GpssSystem *system, guint index, GpssStageCount count)
{
  const GpssStage *stage = gpss_system_get_stage (system, index);
  json_t *blocks = json_array ();

  for (guint place = 0; place < stage->block_count; place++)
    json_array_append_new (blocks, json_integer (stage->blocks[place]));
  return json_pack ("{s:i, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "id", index + 1, "kind",
                    gpss_stage_kind_name (stage->kind), "name", write_name (stage), "made",
                    write_count (count.made + count.carried), "ended", write_count (count.ended), "now",
                    write_count (count.now), "at_reset", write_count (count.carried), "key",
                    gpss_text_to_json (stage->key), "blocks", blocks);
}

static json_t *
write_route (const GpssRoute *route, guint64 count)
{
  static const char *const kinds[] = { "plain", "copies", "preempted" };

  return json_pack ("{s:i, s:i, s:o, s:s, s:o}", "from", route->from + 1, "to", route->to + 1, "count",
                    write_count (count), "kind", kinds[route->kind], "share", gpss_number_to_json (route->share));
}

static json_t *
write_influence (const GpssInfluence *influence)
{
  static const char *const actions[GPSS_INFLUENCE_KIND_COUNT] = {
    "stops", "starts", "takes", "frees", "unlinks", "sets"
  };

  return json_pack ("{s:i, s:i, s:s, s:i}", "from", influence->from + 1, "to", influence->to + 1, "kind",
                    actions[influence->kind], "block", influence->block);
}

char *
lab_write_system_graph (const GpssModel *model, const GpssReport *report)
{
  g_autoptr (GpssCensus) census = report != NULL && report->census != NULL
                                      ? gpss_census_ref (report->census)
                                      : gpss_census_new (gpss_model_count_blocks (model));
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, census);
  g_auto (GpssCounts) counts = gpss_system_count (system, census);
  json_t *nodes = json_array (), *routes = json_array (), *influences = json_array ();
  g_autoptr (json_t) root = json_pack ("{s:o, s:o, s:o}", "nodes", nodes, "routes", routes, "influences", influences);

  for (guint index = 0; index < system->stages->len; index++)
    json_array_append_new (nodes, write_node (system, index, counts.stages[index]));
  for (guint index = 0; index < system->routes->len; index++)
    json_array_append_new (routes, write_route (gpss_system_get_route (system, index), counts.routes[index]));
  for (guint index = 0; index < system->influences->len; index++)
    json_array_append_new (influences, write_influence (gpss_system_get_influence (system, index)));
  return gpss_json_to_text (root);
}
