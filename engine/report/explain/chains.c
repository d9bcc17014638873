/* Lists the chains, and words their members. */
#include "engine/report/explain/chains.h"

#include "engine/deck/decimals.h"
#include "engine/report/grid.h"

#include <glib/gi18n.h>

#define MOST_PARAMETERS 200
#define NO_ENTITY ((GpssEntityId){ GPSS_ENTITY_NONE })

typedef struct
{
  const GpssSim *sim;
  GpssChainLimits limits;
  GPtrArray *chains;
} Listing;

GpssChainView *
gpss_chain_new (const GpssSim *sim, GpssChainKind kind, GpssEntityId owner, guint limit)
{
  GpssChainView *chain = g_new0 (GpssChainView, 1);

  chain->kind = kind;
  chain->owner = owner;
  chain->has_whole_times = gpss_dialect_spec (gpss_model_get_dialect (gpss_sim_get_model (sim)))->whole_numbers;
  chain->members = gpss_sim_list_chain (sim, kind, owner, limit, &chain->total);
  if (owner.kind != GPSS_ENTITY_NONE)
    chain->owner_name = gpss_sim_dup_entity_name (sim, owner);
  return chain;
}

guint
gpss_chain_find (const GpssChainView *chain, guint32 xact)
{
  guint place = 0;

  while (place < chain->members->len && g_array_index (chain->members, GpssXactView, place).number != xact)
    place++;
  return place < chain->members->len ? place : chain->total;
}

void
gpss_chain_free (GpssChainView *chain)
{
  g_array_unref (chain->members);
  g_free (chain->owner_name);
  g_free (chain);
}

static void
list_if_used (Listing *listing, gboolean may_be_used, GpssChainKind kind, GpssEntityId owner)
{
  if (!may_be_used || listing->chains->len >= listing->limits.chains)
    return;

  GpssChainView *chain = gpss_chain_new (listing->sim, kind, owner, listing->limits.others);

  if (chain->total > 0)
    g_ptr_array_add (listing->chains, chain);
  else
    gpss_chain_free (chain);
}

/* Under the scan, refused transactions stay on the CEC, so the chains of refusal would only name them twice. */
static void
list_chains_of_entities (Listing *listing, GpssEntityKind kind, gboolean hands_over)
{
  g_autoptr (GArray) entities = gpss_sim_list_entities (listing->sim, kind);

  for (guint i = 0; i < entities->len; i++)
    {
      const GpssEntityView *entity = &g_array_index (entities, GpssEntityView, i);

      list_if_used (listing, hands_over && entity->pending > 0, GPSS_CHAIN_PENDING, entity->id);
      list_if_used (listing, entity->interrupted > 0, GPSS_CHAIN_INTERRUPT, entity->id);
      list_if_used (listing, hands_over && entity->delayed > 0, GPSS_CHAIN_DELAY, entity->id);
      list_if_used (listing, hands_over && entity->retry > 0, GPSS_CHAIN_RETRY, entity->id);
      list_if_used (listing, kind == GPSS_ENTITY_USER_CHAIN && entity->content > 0, GPSS_CHAIN_USER, entity->id);
    }
}

static void
list_chains_of_blocks (Listing *listing, gboolean hands_over)
{
  const GpssModel *model = gpss_sim_get_model (listing->sim);

  for (guint number = 1; number <= gpss_model_count_blocks (model); number++)
    {
      GpssBlockView block = gpss_sim_view_block (listing->sim, number);
      GpssVerb verb = gpss_model_get_block (model, number)->verb;
      GpssEntityId id = { GPSS_ENTITY_BLOCK, GPSS_WIDTH_DEFAULT, (gint32) number };
      gboolean matches = gpss_verb_does (verb, GPSS_AWAITS_KIN);

      list_if_used (listing, matches && block.current > 0, GPSS_CHAIN_MATCH, id);
      list_if_used (listing, hands_over && block.retry > 0, GPSS_CHAIN_RETRY, id);
    }
}

GPtrArray *
gpss_chains_list (const GpssSim *sim, GpssChainLimits limits)
{
  Listing listing = { sim, limits, g_ptr_array_new_with_free_func ((GDestroyNotify) gpss_chain_free) };
  GpssChainView *current = gpss_chain_new (sim, GPSS_CHAIN_CURRENT, NO_ENTITY, limits.events);
  GpssChainView *future = gpss_chain_new (sim, GPSS_CHAIN_FUTURE, NO_ENTITY, limits.events);
  GpssSimView view = gpss_sim_view (sim);
  gboolean hands_over = !gpss_dialect_spec (view.dialect)->scans;

  g_ptr_array_add (listing.chains, current);
  g_ptr_array_add (listing.chains, future);
  if (current->total + future->total == view.live_transactions)
    return listing.chains;

  for (GpssEntityKind kind = 0; kind < GPSS_ENTITY_KIND_COUNT; kind++)
    if (gpss_entity_spec (kind)->has_state)
      list_chains_of_entities (&listing, kind, hands_over);
  list_chains_of_blocks (&listing, hands_over);
  return listing.chains;
}

const char *
gpss_chain_kind_name (GpssChainKind kind)
{
  static const char *const names[] = {
    [GPSS_CHAIN_NONE] = "none",       [GPSS_CHAIN_CURRENT] = "cec",     [GPSS_CHAIN_FUTURE] = "fec",
    [GPSS_CHAIN_DELAY] = "delay",     [GPSS_CHAIN_PENDING] = "pending", [GPSS_CHAIN_INTERRUPT] = "interrupt",
    [GPSS_CHAIN_RETRY] = "retry",     [GPSS_CHAIN_MATCH] = "match",     [GPSS_CHAIN_USER] = "user",
    [GPSS_CHAIN_PASSIVE] = "passive",
  };

  return names[kind];
}

char *
gpss_chain_dup_title (GpssChainKind kind, const char *owner_name)
{
  switch (kind)
    {
    case GPSS_CHAIN_CURRENT:
      /* Translators: the current events chain (ЦТС). */
      return g_strdup (_ ("CEC"));
    case GPSS_CHAIN_FUTURE:
      /* Translators: the future events chain (ЦБС). */
      return g_strdup (_ ("FEC"));
    case GPSS_CHAIN_DELAY:
      return g_strdup_printf (_ ("Delay chain of %s"), owner_name);
    case GPSS_CHAIN_PENDING:
      return g_strdup_printf (_ ("Pending chain of %s"), owner_name);
    case GPSS_CHAIN_INTERRUPT:
      return g_strdup_printf (_ ("Interrupt chain of %s"), owner_name);
    case GPSS_CHAIN_RETRY:
      return g_strdup_printf (_ ("Retry chain of %s"), owner_name);
    case GPSS_CHAIN_MATCH:
      return g_strdup_printf (_ ("Matching chain of block %s"), owner_name);
    case GPSS_CHAIN_USER:
      return g_strdup_printf (_ ("User chain %s"), owner_name);
    default:
      return g_strdup (_ ("Passive buffer"));
    }
}

static char *
print_time (double time)
{
  /* Rounding must not show a time that is not zero as zero. */
  if (fabs (time) >= 1e12 || (time != 0 && fabs (time) < 0.001))
    {
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];

      return g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.4g", time));
    }
  return gpss_format_number (round (time * 1000) / 1000);
}

char *
gpss_format_time (double time)
{
  return gpss_localize_number (print_time (time));
}

char *
gpss_format_block (const GpssModel *model, guint block)
{
  if (block == 0 || block > gpss_model_count_blocks (model))
    return g_strdup_printf (_ ("block %u"), block);
  /* Translators: a verb such as SEIZE, and the number of its block. */
  return g_strdup_printf (_ ("%s (block %u)"), gpss_verb_spec (gpss_model_get_block (model, block)->verb)->name, block);
}

static GStrv
dup_fields (const GpssXactView *xact, gboolean exact)
{
  GStrv fields = g_new0 (char *, 5);

  if (isnan (xact->move_time))
    /* Translators: "as soon as possible" (КМР), the move time of a transaction that is not waiting for a time. */
    fields[0] = g_strdup (exact ? "ASAP" : _ ("ASAP"));
  else if (exact)
    fields[0] = gpss_format_number (xact->move_time);
  else
    {
      g_autofree char *time = gpss_format_time (xact->move_time);

      /* An interrupted transaction has a time still to go, which must not be read as a time on the clock. */
      fields[0] = g_strconcat (xact->chain == GPSS_CHAIN_INTERRUPT ? "+" : "", time, NULL);
    }
  /* Translators: the block (НЕТ) of a transaction that has not entered the model yet. */
  fields[1] = xact->block == 0 ? g_strdup (exact ? "NONE" : _ ("NONE")) : g_strdup_printf ("%u", xact->block);
  fields[2] = g_strdup_printf ("%d", xact->priority);
  fields[3] = g_strdup_printf ("%u", xact->next_block);
  return fields;
}

GStrv
gpss_xact_dup_fields (const GpssXactView *xact)
{
  return dup_fields (xact, FALSE);
}

GStrv
gpss_xact_list_parameters (const GpssSim *sim, const GpssXactView *xact)
{
  g_autoptr (GArray) parameters = gpss_sim_list_parameters (sim, xact);
  guint count = MIN (parameters->len, MOST_PARAMETERS);
  GStrv words = g_new0 (char *, 2 * count + 1);
  GStrv word = words;

  for (guint i = 0; i < count; i++)
    {
      static const char *const prefixes[GPSS_WIDTH_COUNT] = { "P", "PF", "PH", "PB", "PL" };
      const GpssParameterView *parameter = &g_array_index (parameters, GpssParameterView, i);
      const char *prefix = prefixes[parameter->id.width];

      *word++ = parameter->name != NULL ? g_strdup_printf ("%s$%s", prefix, parameter->name->spelling)
                                        : g_strdup_printf ("%s%d", prefix, parameter->id.number);
      *word++ = parameter->value.text != NULL ? g_strdup_printf ("\"%s\"", parameter->value.text)
                                              : gpss_localize_number (gpss_format_number (parameter->value.number));
    }
  return words;
}

static char *
spell_move_time (const GpssXactView *xact)
{
  if (isnan (xact->move_time))
    return g_strdup (_ ("as soon as possible"));

  g_autofree char *time = gpss_format_time (xact->move_time);

  return xact->chain == GPSS_CHAIN_INTERRUPT ? g_strdup_printf (_ ("%s after it has its facility back"), time)
                                             : g_steal_pointer (&time);
}

char *
gpss_xact_spell_out (const GpssModel *model, const GpssXactView *xact)
{
  g_autofree char *time = spell_move_time (xact);
  g_autofree char *block =
      xact->block == 0 ? g_strdup (_ ("none, as it has not arrived yet")) : gpss_format_block (model, xact->block);
  g_autofree char *next = gpss_format_block (model, xact->next_block);

  return g_strdup_printf (_ ("Transaction %u\nMove time: %s\nCurrent block: %s\nPriority: %d\nNext block: %s"),
                          xact->number, time, block, xact->priority, next);
}

char *
gpss_chain_format (const GpssChainView *chain, gboolean exact)
{
  if (chain->total == 0)
    /* Translators: said of a chain. */
    return g_strdup (exact ? "" : _ ("empty"));

  GString *text = g_string_new (NULL);
  guint unlisted = chain->total - chain->members->len;
  const char *separator = exact || chain->has_whole_times || gpss_get_decimal_sign () != ',' ? "," : ";";

  for (guint i = 0; i < chain->members->len; i++)
    {
      const GpssXactView *xact = &g_array_index (chain->members, GpssXactView, i);
      g_auto (GStrv) fields = dup_fields (xact, exact);
      g_autofree char *joined = g_strjoinv (separator, fields);

      g_string_append_printf (text, "%s[%u%s%s]", i > 0 ? " " : "", xact->number, separator, joined);
    }
  if (unlisted > 0)
    g_string_append_printf (text, " +%u", unlisted);
  return g_string_free (text, FALSE);
}
