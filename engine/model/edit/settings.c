#include "engine/model/edit/settings.h"

#include "engine/deck/edit/directive.h"
#include "engine/deck/edit/parts.h"
#include "engine/model/edit/placement.h"
#include "engine/model/edit/rework.h"
#include "engine/model/edit/wording.h"

#include <glib/gi18n.h>

/* The block that a value such as "Serve = 1,2" is about, or 0. */
static guint
read_subject (const GpssModel *model, const char *value)
{
  g_autofree char *subject = g_strstrip (g_strndup (value, strcspn (value, "=")));
  const GpssName *name = gpss_model_find_name (model, subject);
  guint64 number = 0;

  if (name != NULL)
    return name->block;
  g_ascii_string_to_unsigned (subject, 10, 0, gpss_model_count_blocks (model), &number, NULL);
  return (guint) number;
}

/* Which of the `* draws:` lines is the block's, or their count. */
static guint
find_draws (const GpssModel *model, const GStrv values, guint block)
{
  guint index = 0;

  while (values[index] != NULL && read_subject (model, values[index]) != block)
    index++;
  return index;
}

char *
gpss_block_dup_draws (const GpssModel *model, guint block)
{
  g_auto (GStrv) values = gpss_directives_list (gpss_model_get_deck (model), "draws");
  const char *value = values[find_draws (model, values, block)];

  return g_strstrip (g_strdup (value != NULL && strchr (value, '=') != NULL ? strchr (value, '=') + 1 : ""));
}

void
gpss_edit_set_draws (const GpssModel *model, guint block, const char *times, GArray *replacements)
{
  const GpssDeck *deck = gpss_model_get_deck (model);
  const GpssStatement *statement = gpss_model_get_block (model, block);
  g_auto (GStrv) values = gpss_directives_list (deck, "draws");
  g_auto (GpssNamer) namer = gpss_namer_init (model);
  g_autofree char *number = g_strdup_printf ("%u", block);
  const char *subject = gpss_word_label (model, statement);

  if (subject == NULL && !statement->expanded && times[0] != '\0')
    {
      subject = gpss_namer_take (&namer, statement->verb == GPSS_VERB_GENERATE ? "Come" : "Hold");
      gpss_edit_set_label (deck, statement, subject, replacements);
    }

  g_autofree char *value = g_strdup_printf ("%s = %s", subject != NULL ? subject : number, times);
  gpss_edit_set_directive (deck, "draws", find_draws (model, values, block), times[0] != '\0' ? value : NULL,
                           replacements);
}

/* Makes the line name `subject` instead, or removes it if that is NULL. */
static void
set_subject (const GpssDeck *deck, const char *key, guint line, const char *value, const char *subject,
             GArray *replacements)
{
  g_autofree char *before = g_strstrip (g_strndup (value, strcspn (value, "=")));
  g_autofree char *mended = subject != NULL ? g_strconcat (subject, value + strlen (before), NULL) : NULL;

  if (g_strcmp0 (mended, value) != 0)
    gpss_edit_set_directive (deck, key, line, mended, replacements);
}

static gboolean
keeps_label (const GpssRework *rework, guint block, const char *value)
{
  return !g_ascii_isdigit (value[0]) && value[0] != '#' && rework->fates[block].label == NULL
         && rework->fates[block].number != 0;
}

static void
mend_draws (GpssRework *rework)
{
  g_auto (GStrv) values = gpss_directives_list (rework->deck, "draws");

  for (guint line = 0; values[line] != NULL; line++)
    {
      const guint block = read_subject (rework->model, values[line]), number = rework->fates[block].number;
      g_autofree char *subject = number != 0 ? g_strdup_printf ("%u", number) : NULL;

      if (block != 0 && !keeps_label (rework, block, values[line]))
        set_subject (rework->deck, "draws", line, values[line], subject, rework->replacements);
    }
}

void
gpss_rework_mend_settings (GpssRework *rework, const guint *segments)
{
  g_auto (GStrv) values = gpss_directives_list (rework->deck, "layout");
  g_autoptr (GArray) placements = gpss_placements_read (rework->flow, NULL);
  guint count;

  mend_draws (rework);
  for (guint index = 0; index < placements->len; index++)
    {
      const GpssPlacement *placement = &g_array_index (placements, GpssPlacement, index);
      const guint block = gpss_flow_get_segments (rework->flow, &count)[placement->segment].first;
      const guint number = rework->fates[block].number;
      g_autofree char *subject = number != 0 ? g_strdup_printf ("#%u", segments[number] + 1) : NULL;

      if (!keeps_label (rework, block, values[placement->line]))
        set_subject (rework->deck, "layout", placement->line, values[placement->line], subject, rework->replacements);
    }
}

gboolean
gpss_edit_label_block (const GpssModel *model, guint block, const char *label, GArray *replacements, GError **error)
{
  const GpssStatement *statement = gpss_model_get_block (model, block);
  const GpssName *before = statement->label != NULL ? gpss_model_find_name (model, statement->label) : NULL;
  const GpssName *wanted = gpss_model_find_name (model, label);
  g_autoptr (GArray) uses = gpss_replacements_new ();

  if (!gpss_block_check_editable (model, block, error))
    return FALSE;
  if (before != NULL && before->block == block && label[0] == '\0'
      && (!gpss_edit_rename (model, before, before->text, uses, NULL) || uses->len > 1))
    {
      g_set_error (error, GPSS_MODEL_ERROR, GPSS_MODEL_ERROR_INVALID,
                   _("Other lines refer to the label %s."), before->spelling);
      return FALSE;
    }
  /* A name that only jumps use is waiting for its block. */
  const gboolean awaited = wanted != NULL && wanted->definition == NULL;
  if (before != NULL && before->block == block && label[0] != '\0' && !awaited)
    return gpss_edit_rename (model, before, label, replacements, error);
  if (label[0] != '\0' && !awaited && !gpss_model_check_new_name (model, label, error))
    return FALSE;
  gpss_edit_set_label (gpss_model_get_deck (model), statement, label, replacements);
  return TRUE;
}

const GpssStatement *
gpss_model_find_start (const GpssModel *model)
{
  const GPtrArray *statements = gpss_model_get_deck (model)->statements;

  for (guint index = 0; index < statements->len; index++)
    if (((const GpssStatement *) statements->pdata[index])->verb == GPSS_VERB_START)
      return statements->pdata[index];
  return NULL;
}

static gboolean
is_timer (const GpssModel *model, const GpssSegment *segment)
{
  const GpssStatement *first = gpss_model_get_block (model, segment->first);
  const GpssStatement *last = gpss_model_get_block (model, segment->last);
  double time;

  for (guint block = segment->first + 1; block < segment->last; block++)
    if (gpss_verb_spec (gpss_model_get_block (model, block)->verb)->family != GPSS_FAMILY_DATA)
      return FALSE;
  return first->verb == GPSS_VERB_GENERATE && first->field_count == 1 && last->verb == GPSS_VERB_TERMINATE
         && last->field_count == 1 && gpss_model_fold (model, first->fields[0].expression, &time);
}

const GpssStatement *
gpss_flow_find_timer (const GpssFlow *flow)
{
  guint count;
  const GpssSegment *segments = gpss_flow_get_segments (flow, &count);

  for (guint index = count; index > 0; index--)
    if (is_timer (gpss_flow_get_model (flow), &segments[index - 1]))
      return gpss_model_get_block (gpss_flow_get_model (flow), segments[index - 1].first);
  return NULL;
}
