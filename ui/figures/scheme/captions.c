/* The names, times and reasons that the text of a model gives its stages and wires. */
#include "ui/figures/scheme/captions.h"

#include "engine/deck/decimals.h"
#include "engine/edit/wording.h"

#include <glib/gi18n.h>
#include <math.h>

/* In characters; a longer comment is a sentence, and no name. */
#define LONGEST_CAPTION 24
#define LONGEST_TIMES 60

void
lab_add_line (GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append_c (text, '\n');
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

/* "Normal(60,10)" for (Normal(1,60,10)), or NULL if the operand is more than a draw with plain arguments. The stream
 * says nothing about the system, and with it the words seldom fit under a symbol. */
static char *
dup_draw (const GpssField *field)
{
  const GpssExpression *call = field->expression;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = g_strsplit_set (field->text, "(,)", -1);
  g_auto (GStrv) parts = NULL;
  g_autofree char *arguments = NULL;
  guint first = 2;

  if (call == NULL || call->builtin == NULL || call->builtin->builtin != GPSS_BUILTIN_DISTRIBUTION)
    return NULL;
  for (char **word = words; *word != NULL; word++)
    if (*g_strstrip (*word) != '\0')
      g_strv_builder_add (builder, *word);
  parts = g_strv_builder_end (builder);
  if (call->child_count < 2 || g_strv_length (parts) != 1 + call->child_count)
    return NULL;
  if (call->builtin->distribution == GPSS_DISTRIBUTION_EXPONENTIAL && g_str_equal (parts[first], "0"))
    first++;
  arguments = g_strjoinv (",", parts + first);
  return g_strdup_printf ("%s(%s)", parts[0], arguments);
}

char *
lab_word_time (const GpssStatement *block)
{
  const GpssExpression *spread = block->fields[1].expression;
  gboolean multiplies = gpss_is_attribute (spread, GPSS_SNA_FN);
  g_autofree char *draw = block->field_count > 0 ? dup_draw (&block->fields[0]) : NULL;
  const char *mean = draw != NULL ? draw : block->field_count > 0 ? block->fields[0].text : "";

  if (block->field_count < 2 || spread == NULL || g_str_equal (block->fields[1].text, "0"))
    return g_strdup (mean);
  return g_strdup_printf (multiplies ? "%s × %s" : "%s ± %s", mean, block->fields[1].text);
}

/* Names */

const char *
lab_stage_kind_title (GpssStageKind kind)
{
  static const char *const titles[GPSS_STAGE_KIND_COUNT] = {
    N_ ("Source"), N_ ("Queue"), N_ ("Server"),    N_ ("Delay"),   N_ ("Choice"), N_ ("Split"),
    N_ ("Join"),   N_ ("Exit"),  N_ ("Breakdown"), N_ ("Control"), N_ ("Timer"),  N_ ("Blocks"),
  };

  return _ (titles[kind]);
}

/* And not only one that some later branch of it has. */
static gboolean
has_own_label (const GpssModel *model, const GpssStage *stage)
{
  return gpss_model_get_block (model, stage->block)->label != NULL
         || gpss_model_get_block (model, stage->blocks[0])->label != NULL;
}

/* Of the labels on the way to an exit, the last is the one that most of its transactions pass. */
static const char *
find_last_label (const GpssModel *model, const GpssStage *stage)
{
  const char *label = stage->label;

  for (guint index = 0; index < stage->block_count && stage->blocks[index] <= stage->block; index++)
    if (gpss_model_get_block (model, stage->blocks[index])->label != NULL)
      label = gpss_model_get_block (model, stage->blocks[index])->label;
  return label;
}

/* A label on the way to a line is seldom about the line, and a comment above a source is about its customers. */
static const char *
find_own_name (const GpssSystem *system, const GpssStage *stage)
{
  const GpssModel *model = gpss_system_get_model (system);
  const gboolean begins_segment = gpss_verb_does (gpss_model_get_block (model, stage->block)->verb, GPSS_CREATES);

  if (begins_segment && stage->caption != NULL && g_utf8_strlen (stage->caption, -1) <= LONGEST_CAPTION)
    return stage->caption;
  if (stage->name != NULL && stage->kind != GPSS_STAGE_BREAKDOWN)
    return gpss_model_spell (model, stage->name);
  if (stage->kind == GPSS_STAGE_EXIT)
    return gpss_model_spell (model, find_last_label (model, stage));
  if (begins_segment || stage->kind == GPSS_STAGE_CHOICE)
    return has_own_label (model, stage) ? gpss_model_spell (model, stage->label) : NULL;
  return stage->label != NULL && stage->kind != GPSS_STAGE_LINE ? gpss_model_spell (model, stage->label) : NULL;
}

GStrv
lab_system_list_names (const GpssSystem *system)
{
  GStrv names = g_new0 (char *, system->stages->len + 1);
  guint counts[GPSS_STAGE_KIND_COUNT] = { 0 }, numbers[GPSS_STAGE_KIND_COUNT] = { 0 };

  for (guint index = 0; index < system->stages->len; index++)
    {
      const GpssStage *stage = gpss_system_get_stage (system, index);

      names[index] = g_strdup (stage->is_open ? _ ("Not joined yet") : find_own_name (system, stage));
      counts[stage->kind] += names[index] == NULL;
    }
  for (guint index = 0; index < system->stages->len; index++)
    {
      const GpssStageKind kind = gpss_system_get_stage (system, index)->kind;

      if (names[index] == NULL)
        names[index] = counts[kind] > 1 ? g_strdup_printf ("%s %u", lab_stage_kind_title (kind), ++numbers[kind])
                                        : g_strdup (lab_stage_kind_title (kind));
    }
  return names;
}

/* Stages */

typedef struct
{
  const GpssSystem *system;
  const GpssModel *model;
} Writer;

static guint
count_blocks (const Writer *writer, const GpssStage *stage, GpssEffects effects)
{
  guint count = 0;

  for (guint index = 0; index < stage->block_count; index++)
    count += gpss_verb_does (gpss_model_get_block (writer->model, stage->blocks[index])->verb, effects) != FALSE;
  return count;
}

/* Its tests would say less than the name of its rule. */
static gboolean
has_named_rule (const GpssStage *stage)
{
  return stage->rule == GPSS_PART_FIRST_FREE || stage->rule == GPSS_PART_SHORTEST;
}

/* Whether it is a TEST or GATE with no other beside it, so that its ways are "yes" and "no". */
static gboolean
is_question (const Writer *writer, const GpssStage *stage)
{
  return stage->kind == GPSS_STAGE_CHOICE && !has_named_rule (stage) && count_blocks (writer, stage, GPSS_TESTS) == 1
         && gpss_verb_does (gpss_model_get_block (writer->model, stage->block)->verb, GPSS_TESTS);
}

static char *
dup_condition (const GpssStatement *test, const char *ending)
{
  const GpssConditionSpec *condition = gpss_condition_spec (test->condition);

  if (condition->group == GPSS_CONDITIONS_RELATION)
    return g_strconcat (test->fields[GPSS_A].text, condition->meaning, test->fields[GPSS_B].text, ending, NULL);
  return g_strdup_printf ("%s %s%s", test->fields[GPSS_A].text, _ (condition->meaning), ending);
}

static char *
dup_title (const Writer *writer, const GpssStage *stage, const GpssLook *look, const char *name)
{
  if (look->caption != NULL)
    return g_strdup (look->caption);
  if (stage->is_open || (stage->kind == GPSS_STAGE_LINE && stage->name == NULL))
    return g_strdup ("");
  if (stage->kind == GPSS_STAGE_CHOICE && !has_own_label (writer->model, stage))
    return is_question (writer, stage) ? dup_condition (gpss_model_get_block (writer->model, stage->block), "?")
                                       : g_strdup ("");
  if (stage->entity != GPSS_ENTITY_NONE && g_ascii_isdigit (name[0]))
    return g_strdup_printf ("%s %s", gpss_entity_kind_title (stage->entity), name);
  return g_strconcat (name, stage->folded > 1 ? "…" : "", NULL);
}

/* Several ADVANCEs may follow one another or stand on different branches, so they are only listed. */
static char *
dup_times (const GpssModel *model, const GpssStage *stage)
{
  GString *times = g_string_new (NULL);

  for (guint index = 0; index < stage->block_count && times->len < LONGEST_TIMES; index++)
    {
      const GpssStatement *block = gpss_model_get_block (model, stage->blocks[index]);
      g_autofree char *time = gpss_verb_does (block->verb, GPSS_TIMES) ? lab_word_time (block) : NULL;

      if (time != NULL && time[0] != '\0' && (stage->folded == 1 || times->len == 0))
        g_string_append_printf (times, "%s%s", times->len > 0 ? "; " : "", time);
    }
  return g_string_free (times, FALSE);
}

/* What a control without an arrow is there for: its last block that has to do with data or statistics. */
static const GpssStatement *
find_note (const Writer *writer, const GpssStage *stage)
{
  for (guint index = stage->block_count; index-- > 0;)
    {
      const GpssStatement *block = gpss_model_get_block (writer->model, stage->blocks[index]);

      if (gpss_verb_spec (block->verb)->family != GPSS_FAMILY_FLOW)
        return block;
    }
  return NULL;
}

static gboolean
ends_at_first_tick (const GpssModel *model)
{
  const GpssStatement *start = gpss_model_find_start (model);

  return start == NULL || g_str_equal (start->fields[GPSS_A].text, "1");
}

/* A bare number under a source would be read as a count. */
static void
add_times (const Writer *writer, const GpssStage *stage, GString *text)
{
  const GpssStatement *block = gpss_model_get_block (writer->model, stage->block);
  const char *gap = block->fields[GPSS_A].text, *offset = block->fields[GPSS_C].text;
  const gboolean comes_once = gap[0] == '\0' || g_str_equal (block->fields[GPSS_D].text, "1");
  g_autofree char *times = dup_times (writer->model, stage);
  const char *first = offset[0] != '\0' ? offset : gap;
  const gboolean is_bare = gpss_verb_does (block->verb, GPSS_CREATES) && g_str_equal (times, gap) && first[0] != '\0'
                           && times[strspn (times, "0123456789.,")] == '\0';

  if (is_bare && comes_once)
    lab_add_line (text, C_ ("time of an arrival", "at %s"), first);
  else if (is_bare && (stage->kind != GPSS_STAGE_TIMER || !ends_at_first_tick (writer->model)))
    lab_add_line (text, C_ ("time between arrivals", "every %s"), times);
  else if (times[0] != '\0')
    lab_add_line (text, "%s", times);
}

static char *
dup_setting (const Writer *writer, guint index)
{
  const GpssStage *stage = gpss_system_get_stage (writer->system, index);
  const GpssStatement *block = gpss_model_get_block (writer->model, stage->block);
  const GpssStatement *shown =
      stage->kind == GPSS_STAGE_JOIN || stage->kind == GPSS_STAGE_OTHER ? block
      : stage->kind == GPSS_STAGE_CONTROL && !gpss_system_acts_on_others (writer->system, index)
          ? find_note (writer, stage)
          : NULL;
  g_autofree char *question =
      is_question (writer, stage) && has_own_label (writer->model, stage) ? dup_condition (block, "?") : NULL;
  g_autofree char *awaited =
      stage->kind == GPSS_STAGE_LINE && stage->name == NULL && gpss_verb_does (block->verb, GPSS_TESTS)
          ? dup_condition (block, "")
          : NULL;
  GString *text = g_string_new (question);

  add_times (writer, stage, text);
  if (stage->kind == GPSS_STAGE_SPLIT)
    lab_add_line (text, "1 → 1 + %s", block->fields[GPSS_A].text);
  else if (gpss_verb_does (block->verb, GPSS_MERGES))
    lab_add_line (text, "%s → 1", block->fields[GPSS_A].text);
  else if (has_named_rule (stage))
    lab_add_line (text, "%s", gpss_part_kind_title (stage->rule));
  else if (awaited != NULL)
    lab_add_line (text, _ ("waiting until\n%s"), awaited);
  else if (shown != NULL)
    lab_add_line (text, "%s %s", gpss_verb_spec (shown->verb)->name,
                  g_utf8_strlen (shown->fields[GPSS_A].text, -1) <= LONGEST_CAPTION ? shown->fields[GPSS_A].text : "…");
  return g_string_free (text, FALSE);
}

/* Wires */

/* "" if its count says all. */
static char *
dup_reason (const Writer *writer, const GpssRoute *route, guint way_count)
{
  const GpssStage *from = gpss_system_get_stage (writer->system, route->from);

  if (route->kind != GPSS_ROUTE_PLAIN)
    return g_strdup (route->kind == GPSS_ROUTE_COPIES ? _ ("copies") : _ ("preempted"));
  if (route->share < 1 && from->kind != GPSS_STAGE_SPLIT)
    {
      g_autofree char *percent = gpss_localize_number (gpss_format_number (round (route->share * 1000) / 10));

      return g_strconcat (percent, "%", NULL);
    }
  if (route->exit.kind == GPSS_EXIT_OTHERWISE && route->block == from->room_block)
    return g_strdup (_ ("full"));
  if (is_question (writer, from) && way_count == 2 && route->block == from->block)
    return g_strdup (route->exit.kind == GPSS_EXIT_NEXT ? _ ("yes") : _ ("no"));
  return g_strdup ("");
}

static char *
dup_action (const Writer *writer, const GpssInfluence *influence)
{
  /* Translators: the word on a dashed arrow, from a stage to the server or queue that it acts on. */
  static const char *const words[] = { NC_ ("acts on", "stops"), NC_ ("acts on", "starts"), NC_ ("acts on", "fills"),
                                       NC_ ("acts on", "frees"), NC_ ("acts on", "lets out") };
  const GpssField *field = &gpss_model_get_block (writer->model, influence->block)->fields[GPSS_A];
  g_autofree char *name = g_strndup (field->text, strlen (field->text) - (field->sign != 0));
  g_autofree char *numbered = g_strdup_printf ("%s %s", gpss_entity_kind_title (influence->entity), name);

  if (influence->kind != GPSS_INFLUENCE_SETS)
    return g_strdup (g_dpgettext2 (NULL, "acts on", words[influence->kind]));
  return g_strdup_printf (C_ ("acts on", "changes\n%s"), g_ascii_isdigit (name[0]) ? numbered : name);
}

static void
word_wires (const Writer *writer, GStrv reasons)
{
  const GpssSystem *system = writer->system;
  g_autofree guint *way_counts = g_new0 (guint, system->stages->len);

  for (guint index = 0; index < system->routes->len; index++)
    way_counts[gpss_system_get_route (system, index)->from]++;
  for (guint index = 0; index < system->routes->len; index++)
    {
      const GpssRoute *route = gpss_system_get_route (system, index);

      reasons[index] = way_counts[route->from] > 1 ? dup_reason (writer, route, way_counts[route->from]) : NULL;
    }
  for (guint index = 0; index < system->influences->len; index++)
    reasons[system->routes->len + index] = dup_action (writer, gpss_system_get_influence (system, index));
}

LabCaptions
lab_captions_new (const GpssSystem *system, GHashTable *looks)
{
  const Writer writer = { system, gpss_system_get_model (system) };
  const guint wire_count = system->routes->len + system->influences->len;
  const LabCaptions captions = { lab_system_list_names (system), g_new0 (char *, system->stages->len + 1),
                                 g_new0 (char *, system->stages->len + 1), g_new0 (char *, wire_count), wire_count };

  for (guint index = 0; index < system->stages->len; index++)
    {
      const GpssStage *stage = gpss_system_get_stage (system, index);

      captions.titles[index] = dup_title (&writer, stage, gpss_looks_find (looks, stage->key), captions.names[index]);
      captions.settings[index] = dup_setting (&writer, index);
    }
  word_wires (&writer, captions.reasons);
  return captions;
}

void
lab_captions_clear (LabCaptions *captions)
{
  for (guint wire = 0; wire < captions->wire_count; wire++)
    g_free (captions->reasons[wire]);
  g_free (captions->reasons);
  g_strfreev (captions->names);
  g_strfreev (captions->titles);
  g_strfreev (captions->settings);
}
