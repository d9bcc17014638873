/* Adds the figures of a run to the captions of the stages and the wires. */
#include "ui/figures/scheme/words.h"

#include "engine/deck/decimals.h"
#include "engine/edit/wording.h"

#include <glib/gi18n.h>

/* In bytes. A longer time fills its line, and is plainly a time. */
#define LONGEST_NAMED_TIME 7

/* Sums over the entities that a stage stands for. */
typedef struct
{
  guint count;
  double capacity, content, entries, time;
  double least_load, most_load;
} Totals;

static const GpssGrid *
get_section (const GpssReport *report, GpssEntityKind kind)
{
  if (kind == GPSS_ENTITY_FACILITY || kind == GPSS_ENTITY_STORAGE)
    return report->sections[kind == GPSS_ENTITY_FACILITY ? GPSS_SECTION_FACILITIES : GPSS_SECTION_STORAGES];
  return report->sections[kind == GPSS_ENTITY_QUEUE ? GPSS_SECTION_QUEUES : GPSS_SECTION_USER_CHAINS];
}

static void
add_entity (Totals *totals, const GpssGrid *grid, guint row)
{
  double capacity = fmax (gpss_grid_get (grid, row, "capacity").number, 1);
  double entries = gpss_grid_get (grid, row, "entries").number;
  double load = gpss_grid_get (grid, row, "utilization").number;

  totals->least_load = totals->count > 0 ? fmin (totals->least_load, load) : load;
  totals->most_load = fmax (totals->most_load, load);
  totals->count++;
  totals->capacity += capacity;
  totals->content += gpss_grid_get (grid, row, "average_content").number;
  totals->entries += entries;
  totals->time += entries * gpss_grid_get (grid, row, "average_time").number;
}

/* A stage such as SEIZE P1 stands for the entities that no other stage names, unless others compute theirs otherwise.
 */
static Totals
sum_unnamed (const GpssSystem *system, const GpssStage *stage, const GpssReport *report)
{
  const GpssGrid *grid = get_section (report, stage->entity);
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  Totals totals = { 0 };

  for (guint i = 0; i < system->stages->len; i++)
    {
      const GpssStage *other = &g_array_index (system->stages, GpssStage, i);

      if (other == stage || other->entity != stage->entity || g_str_equal (other->name, stage->name))
        continue;
      if (other->computed)
        return totals;
      g_hash_table_add (named, other->name);
    }
  for (guint row = 0; row < gpss_grid_count_rows (grid); row++)
    if (!g_hash_table_contains (named, gpss_grid_get_cell (grid, row, 0).text))
      add_entity (&totals, grid, row);
  return totals;
}

static void
add_named (Totals *totals, const GpssGrid *grid, const char *name)
{
  const int row = gpss_grid_find_row (grid, name);

  if (row >= 0)
    add_entity (totals, grid, (guint) row);
}

static Totals
sum_entities (const GpssSystem *system, const GpssStage *stage, const GpssReport *report)
{
  const GpssModel *model = gpss_system_get_model (system);
  const GpssGrid *grid = get_section (report, stage->entity);
  const GpssEffects takes = stage->entity == GPSS_ENTITY_QUEUE ? GPSS_JOINS_QUEUE : GPSS_TAKES_SERVER | GPSS_LINKS;
  Totals totals = { 0 };

  if (stage->computed)
    return sum_unnamed (system, stage, report);
  if (stage->folded == 1)
    add_named (&totals, grid, stage->name);
  for (guint index = 0; stage->folded > 1 && index < stage->block_count; index++)
    {
      const GpssStatement *block = gpss_model_get_block (model, stage->blocks[index]);
      g_autofree char *name = gpss_name_fold (block->fields[GPSS_A].text);

      if (gpss_verb_does (block->verb, takes))
        add_named (&totals, grid, name);
    }
  return totals;
}

/* Stages */

typedef struct
{
  const GpssSystem *system;
  const GpssModel *model;
  const GpssReport *report; /* or NULL */
  const GpssCounts *counts; /* or NULL */
  const LabCaptions *captions;
} Writer;

/* The mean load of several servers would hide the bottleneck among them. */
static char *
dup_loads (Totals totals)
{
  if (totals.most_load - totals.least_load < 0.005)
    return gpss_format_briefly (totals.most_load);
  return gpss_say ("%.2f–%.2f", totals.least_load, totals.most_load);
}

/* Three decimals of a large one would not fit under a symbol. */
static char *
format_average (double average)
{
  if (average > 0 && average < 0.0005)
    return g_strdup ("≈ 0");
  return average < 100 ? gpss_format_briefly (average) : gpss_say ("%.*f", average < 10000, average);
}

/* A storage that one kind of transaction fills and another empties has no service, and is no bottleneck when full. */
static gboolean
is_stock (const GpssSystem *system, const GpssStage *stage)
{
  for (guint index = 0; index < system->influences->len && stage->entity == GPSS_ENTITY_STORAGE; index++)
    if (gpss_system_get_influence (system, index)->kind == GPSS_INFLUENCE_FREES
        && gpss_system_get_stage (system, gpss_system_get_influence (system, index)->to) == stage)
      return TRUE;
  return FALSE;
}

/* FALSE if the report has nothing on it. A shared server keeps its own times, since its mean is of all its places. */
static gboolean
add_averages (const Writer *writer, const GpssStage *stage, const char *setting, LabStageWords *words, GString *text)
{
  const gboolean serves = stage->kind == GPSS_STAGE_SERVER;
  const Totals totals = writer->report != NULL && stage->name != NULL && (serves || stage->kind == GPSS_STAGE_LINE)
                            ? sum_entities (writer->system, stage, writer->report)
                            : (Totals){ 0 };

  if (totals.count == 0)
    return FALSE;

  g_autofree char *time = format_average (totals.time / fmax (totals.entries, 1));
  const gboolean stocks = serves && is_stock (writer->system, stage);
  g_autofree char *level = serves && !stocks ? dup_loads (totals) : format_average (totals.content / totals.count);
  if (stocks)
    lab_add_line (text, _ ("stock %1$s\nkept %2$s"), level, time);
  else if (serves && stage->is_shared && setting[0] != '\0')
    lab_add_line (text, strlen (setting) > LONGEST_NAMED_TIME ? _ ("load %1$s\n%2$s") : _ ("load %1$s\nservice %2$s"),
                  level, setting);
  else
    lab_add_line (text, serves ? _ ("load %1$s\nservice %2$s") : _ ("length %1$s\nwait %2$s"), level, time);
  if (serves && !stocks)
    words->load = totals.most_load;
  if (serves && totals.capacity > 1)
    words->sign = g_strdup_printf ("×%.0f", totals.capacity);
  return TRUE;
}

static void
add_counts (const GpssStage *stage, const GpssStageCount *count, GString *text)
{
  if (stage->kind == GPSS_STAGE_SOURCE || stage->kind == GPSS_STAGE_EXIT)
    lab_add_line (text, _ ("total %.0f"), (double) (stage->kind == GPSS_STAGE_EXIT ? count->ended : count->made));
  else if (stage->kind == GPSS_STAGE_SPLIT)
    lab_add_line (text, _ ("made %.0f"), (double) count->made);
  else if (stage->kind == GPSS_STAGE_JOIN && count->ended > 0)
    lab_add_line (text, _ ("merged %.0f"), (double) count->ended);
  if (count->now > 0
      && (stage->kind == GPSS_STAGE_LINE || stage->kind == GPSS_STAGE_JOIN || stage->kind == GPSS_STAGE_DELAY))
    lab_add_line (text, _ ("now %.0f"), (double) count->now);
}

static LabStageWords
describe_stage (const Writer *writer, guint index)
{
  const GpssStage *stage = gpss_system_get_stage (writer->system, index);
  LabStageWords words = { writer->captions->titles[index], .load = NAN };
  GString *text = g_string_new (NULL);
  const char *limit = gpss_model_get_block (writer->model, stage->block)->fields[GPSS_D].text;
  const gboolean has_averages = add_averages (writer, stage, writer->captions->settings[index], &words, text);

  if (!has_averages)
    g_string_append (text, writer->captions->settings[index]);
  if (stage->kind == GPSS_STAGE_SOURCE && limit[0] != '\0' && writer->counts == NULL)
    lab_add_line (text, _ ("at most %s"), limit);
  if (writer->counts != NULL && !stage->is_open)
    add_counts (stage, &writer->counts->stages[index], text);
  if (stage->kind == GPSS_STAGE_DELAY && stage->holder >= 0)
    lab_add_line (text, _ ("holds %s"), writer->captions->names[stage->holder]);
  if (stage->is_shared && (stage->kind == GPSS_STAGE_SERVER || has_averages))
    lab_add_line (text, "%s", _ ("shared"));
  if (words.sign == NULL && stage->capacity > (stage->kind == GPSS_STAGE_SERVER ? 1 : -1))
    words.sign = g_strdup_printf ("%s%.0f", stage->kind == GPSS_STAGE_SERVER ? "×" : "≤", stage->capacity);
  words.figures = g_string_free (text, FALSE);
  return words;
}

/* Wires */

/* One that none took has no words. */
static char *
dup_wire_words (const Writer *writer, guint wire)
{
  const char *reason = writer->captions->reasons[wire];

  if (reason == NULL || writer->counts == NULL || wire >= writer->system->routes->len)
    return g_strdup (reason != NULL ? reason : "");
  if (writer->counts->routes[wire] == 0)
    return g_strdup ("");
  return g_strdup_printf ("%s%s%" G_GUINT64_FORMAT, reason, reason[0] != '\0' ? "\n" : "",
                          writer->counts->routes[wire]);
}

LabSchemeWords *
lab_scheme_words_new (const LabScheme *scheme, const GpssReport *report)
{
  const GpssSystem *system = scheme->system;
  const gboolean has_counts = report != NULL && report->census != NULL;
  const guint wire_count = scheme->route_count + scheme->influence_count;
  LabSchemeWords *words = g_atomic_rc_box_new (LabSchemeWords);
  const Writer writer = { system, gpss_system_get_model (system), report, has_counts ? &words->counts : NULL,
                          &scheme->captions };

  *words = (LabSchemeWords){ lab_scheme_ref (scheme), g_new (LabStageWords, scheme->stage_count),
                             g_new0 (char *, wire_count + 1),
                             has_counts ? gpss_system_count (system, report->census) : (GpssCounts){ NULL } };
  for (guint index = 0; index < scheme->stage_count; index++)
    words->stages[index] = describe_stage (&writer, index);
  for (guint wire = 0; wire < wire_count; wire++)
    words->wires[wire] = dup_wire_words (&writer, wire);
  return words;
}

LabSchemeWords *
lab_scheme_words_ref (const LabSchemeWords *words)
{
  return g_atomic_rc_box_acquire ((LabSchemeWords *) words);
}

static void
clear_words (gpointer data)
{
  LabSchemeWords *words = data;

  for (guint index = 0; index < words->scheme->stage_count; index++)
    {
      g_free (words->stages[index].sign);
      g_free (words->stages[index].figures);
    }
  g_free (words->stages);
  g_strfreev (words->wires);
  gpss_counts_clear (&words->counts);
  lab_scheme_unref (words->scheme);
}

void
lab_scheme_words_unref (LabSchemeWords *words)
{
  g_atomic_rc_box_release_full (words, clear_words);
}

/* Explanations */

static void
add_balance (GString *text, const GpssStageCount *count)
{
  const struct
  {
    const char *title;
    guint64 count;
  } lines[] = { { _ ("Here at the RESET"), count->carried },
                { _ ("Came"), count->came },
                { _ ("Made here"), count->made },
                { _ ("Went on"), count->went },
                { _ ("Ended here"), count->ended },
                { _ ("Here now"), count->now } };

  for (guint index = 0; index < G_N_ELEMENTS (lines); index++)
    if (lines[index].count > 0)
      lab_add_line (text, "%s: %" G_GUINT64_FORMAT, lines[index].title, lines[index].count);
}

/* The dashed arrows at the stage, each with the line that acts. */
static void
add_influences (GString *text, const LabScheme *scheme, guint stage)
{
  for (guint index = 0; index < scheme->influence_count; index++)
    {
      const GpssInfluence *influence = gpss_system_get_influence (scheme->system, index);
      const GpssStatement *block = gpss_model_get_block (gpss_system_get_model (scheme->system), influence->block);

      if (influence->from == stage || influence->to == stage)
        lab_add_line (text, "%s ⇢ %s: %s %s", scheme->captions.names[influence->from],
                      scheme->captions.names[influence->to], gpss_verb_spec (block->verb)->name,
                      block->fields[GPSS_A].text);
    }
}

char *
lab_scheme_explain_stage (const LabSchemeWords *words, guint index, const GpssCounts *counts)
{
  const GpssSystem *system = words->scheme->system;
  const GpssStage *stage = gpss_system_get_stage (system, index);
  const GpssStatement *block = gpss_model_get_block (gpss_system_get_model (system), stage->block);
  const char *caption = words->scheme->shapes[index].look->caption;
  GStrv names = words->scheme->captions.names;
  g_autofree char *operands = gpss_word_operands (block);
  GString *text = g_string_new (caption != NULL ? caption : names[index]);

  if (!g_str_has_prefix (text->str, lab_stage_kind_title (stage->kind)))
    g_string_append_printf (text, " (%s)", lab_stage_kind_title (stage->kind));
  lab_add_line (text, _ ("Line %1$u: %2$s %3$s"), block->span.line, gpss_verb_spec (block->verb)->name, operands);
  if (words->stages[index].figures[0] != '\0')
    lab_add_line (text, "%s", words->stages[index].figures);
  if (stage->is_shared)
    lab_add_line (text, "%s", _ ("It is used in several places, and its averages are of them all."));
  add_influences (text, words->scheme, index);
  if (counts != NULL)
    add_balance (text, &counts->stages[index]);
  return g_string_free (text, FALSE);
}

char *
lab_scheme_explain_route (const LabSchemeWords *words, guint index, const GpssCounts *counts)
{
  const GpssRoute *route = gpss_system_get_route (words->scheme->system, index);
  GStrv names = words->scheme->captions.names;
  GString *text = g_string_new (NULL);

  lab_add_line (text, "%s → %s", names[route->from], names[route->to]);
  if (counts != NULL)
    lab_add_line (text, "%s: %" G_GUINT64_FORMAT, _ ("Went on"), counts->routes[index]);
  return g_string_free (text, FALSE);
}
