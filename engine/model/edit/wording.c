#include "engine/model/edit/wording.h"

#include <glib/gi18n.h>
#include <math.h>

const char *
gpss_word_label (const GpssModel *model, const GpssStatement *statement)
{
  const GpssName *name = statement->label != NULL ? gpss_model_find_name (model, statement->label) : NULL;

  return name != NULL ? name->spelling : statement->label;
}

static gboolean
has_exit (const GpssExit *exits, guint count, GpssExitKind kind)
{
  for (guint index = 0; index < count; index++)
    if (exits[index].kind == kind)
      return TRUE;
  return FALSE;
}

static char *
word_condition (const GpssStatement *statement, gboolean waits)
{
  const char *meaning = gpss_condition_spec (statement->condition)->meaning;
  const char *left = statement->fields[0].text;

  if (statement->condition == GPSS_CONDITION_NONE)
    return NULL;
  if (statement->verb == GPSS_VERB_TEST)
    /* Translators: a comparison, as in "if Q$Line < 4". */
    return g_strdup_printf (waits ? _("when %s %s %s") : _("if %s %s %s"), left, meaning, statement->fields[1].text);
  /* Translators: an entity and its state, as in "if Joe is free". */
  return g_strdup_printf (waits ? _("when %s %s") : _("if %s %s"), left, _(meaning));
}

static char *
word_fall (const GpssStatement *statement, const GpssExit *exits, guint count)
{
  if (statement->verb == GPSS_VERB_TEST || statement->verb == GPSS_VERB_GATE)
    return word_condition (statement, count == 1);
  if (has_exit (exits, count, GPSS_EXIT_LOOP))
    return g_strdup (_("when done"));
  if (has_exit (exits, count, GPSS_EXIT_COPIES))
    return g_strdup (_("the parent"));
  return NULL;
}

static char *
word_chance (const GpssStatement *statement, const GpssExit *exit, guint index)
{
  if (!isnan (exit->share))
    return g_strdup_printf ("%.4g%%", 100 * exit->share);
  if (statement->fields[0].word != NULL)
    return g_strdup (_("by chance"));
  return index == 0 ? g_strdup (_("otherwise")) : g_strdup_printf (_("with chance %s"), statement->fields[0].text);
}

static const char *
word_failure (GpssVerb verb)
{
  if (verb == GPSS_VERB_LINK)
    return _("if the chain is idle");
  if (gpss_verb_spec (verb)->family == GPSS_FAMILY_FILES)
    return verb == GPSS_VERB_READ ? _("at the end") : _("on error");
  if (verb == GPSS_VERB_TEST || verb == GPSS_VERB_GATE || verb == GPSS_VERB_EXAMINE)
    return _("otherwise");
  return _("if not found");
}

static const char *
word_others (GpssVerb verb, int operand)
{
  if (verb == GPSS_VERB_UNLINK)
    return _("the unlinked");
  if (verb == GPSS_VERB_DISPLACE)
    return _("the displaced");
  return operand == 2 ? _("the owner") : operand == 5 ? _("the preempted") : _("the waiting");
}

char *
gpss_word_exit (const GpssFlow *flow, guint block, guint index)
{
  const GpssStatement *statement = gpss_model_get_block (gpss_flow_get_model (flow), block);
  guint count;
  const GpssExit *exits = gpss_flow_get_exits (flow, block, &count);

  switch (exits[index].kind)
    {
    case GPSS_EXIT_NEXT:
      return word_fall (statement, exits, count);
    case GPSS_EXIT_OTHERWISE:
      return g_strdup (word_failure (statement->verb));
    case GPSS_EXIT_CHANCE:
      return word_chance (statement, &exits[index], index);
    case GPSS_EXIT_IF_ADMITTED:
      return g_strdup (index == 0 ? _("if it can enter") : _("or else"));
    case GPSS_EXIT_COMPUTED:
      return g_strdup_printf (_("by %s"), statement->fields[statement->verb == GPSS_VERB_TRANSFER].text);
    case GPSS_EXIT_LOOP:
      return g_strdup (_("again"));
    case GPSS_EXIT_COPIES:
      return g_strdup (_("the copies"));
    case GPSS_EXIT_OTHERS:
      return g_strdup (word_others (statement->verb, exits[index].operand));
    default:
      return NULL;
    }
}

char *
gpss_word_exit_target (const GpssFlow *flow, guint block, const GpssExit *exit)
{
  const GpssModel *model = gpss_flow_get_model (flow);

  if (exit->target == 0 || exit->target > gpss_model_count_blocks (model))
    return g_strdup (exit->operand >= 0 && exit->kind != GPSS_EXIT_COMPUTED
                         ? gpss_model_get_block (model, block)->fields[exit->operand].text
                         : "?");

  const char *label = gpss_word_label (model, gpss_model_get_block (model, exit->target));
  return label != NULL ? g_strdup (label) : g_strdup_printf ("%u", exit->target);
}
