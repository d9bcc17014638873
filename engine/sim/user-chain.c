#include "engine/sim/flow.h"
#include "engine/sim/sets.h"

static gboolean
has_smaller_key (const GpssXact *first, const GpssXact *second)
{
  return first->time < second->time;
}

/* An ordered chain rises by its key, but falls by priority. FIFO and LIFO borrow their neighbour's key, so that a chain
 * that is linked in several ways stays in order. */
static double
find_key (GpssSim *sim, const GpssAction *action, const GpssChain *members, const GpssXact *xact)
{
  const GpssNode *order = action->operands[B];

  if (order == NULL)
    return sim->xacts[action->words[B] == GPSS_WORD_FIFO ? members->tail : members->head].time;

  const double key = gpss_evaluate_number (sim, order, xact);
  return order->kind == GPSS_NODE_ATTRIBUTE && order->sna == GPSS_SNA_PR ? -key : key;
}

GpssOutcome
gpss_run_link (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  GpssEntity *chain = gpss_block_entity (sim, block, xact);

  if (chain == NULL)
    return GPSS_OUTCOME_FAILED;

  const gboolean was_idle = !chain->link_indicator;
  chain->link_indicator = TRUE;
  if (was_idle && action->operands[C] != NULL)
    return gpss_xact_exit (sim, action->operands[C], xact);

  GpssChain *members = &chain->lists[GPSS_LIST_DELAY];
  const double key = find_key (sim, action, members, xact);
  if (sim->failure != NULL)
    return GPSS_OUTCOME_FAILED;
  xact->time = key;
  xact->place = GPSS_PLACE_LIST + GPSS_LIST_DELAY;
  xact->holder = chain->index;
  gpss_chain_insert_after (
      sim, members, action->words[B] == GPSS_WORD_LIFO ? 0 : gpss_chain_search (sim, members, xact, has_smaller_key),
      xact);
  gpss_level_raise (&chain->level, sim->clock, 1);
  gpss_entity_changed (sim, chain);
  GPSS_TELL (sim, HELD, xact, .block = block->number, .entity = chain->id, .chain = GPSS_CHAIN_USER);
  return GPSS_OUTCOME_STOPPED;
}

gint64
gpss_evaluate_limit (GpssSim *sim, const GpssNode *limit, const GpssXact *xact)
{
  const gint64 count = limit != NULL ? gpss_evaluate_integer (sim, limit, xact) : G_MAXINT64;

  if (count < 0)
    gpss_sim_fail (sim, "negative-count", _ ("The number of transactions cannot be negative, and here it is %g."),
                   (double) count);
  return count;
}

/* Operand D is a boolean variable of the member, or a parameter to compare with E, or with the mover's own. */
static gboolean
is_wanted (GpssSim *sim, const GpssAction *action, const GpssXact *member, const GpssXact *xact, GpssValue standard)
{
  const GpssNode *test = action->operands[D];

  if (test == NULL)
    return TRUE;
  if (test->kind != GPSS_NODE_REFERENCE)
    return gpss_evaluate_number (sim, test, member) != 0;

  const GpssEntity *parameter = gpss_entity_resolve (sim, test, member);
  if (parameter == NULL)
    return FALSE;
  if (action->operands[E] == NULL)
    standard = gpss_evaluate_parameter (sim, parameter, xact);
  return gpss_values_relate (sim, action->condition, gpss_evaluate_parameter (sim, parameter, member), standard);
}

GpssOutcome
gpss_run_unlink (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  GpssEntity *chain = gpss_block_entity (sim, block, xact);
  const guint32 destination = gpss_evaluate_block (sim, action->operands[B], xact);
  const gint64 limit = gpss_evaluate_limit (sim, action->operands[C], xact);
  const GpssValue standard = action->operands[E] != NULL ? gpss_evaluate (sim, action->operands[E], xact) : 0;
  const gboolean from_back = action->words[D] == GPSS_WORD_BACK;
  gint64 taken = 0;

  if (chain == NULL || sim->failure != NULL)
    return GPSS_OUTCOME_FAILED;

  const GpssChain *members = &chain->lists[GPSS_LIST_DELAY];
  if (members->head == 0)
    chain->link_indicator = FALSE;
  for (guint32 slot = from_back ? members->tail : members->head; slot != 0 && taken < limit && sim->failure == NULL;)
    {
      GpssXact *member = gpss_sim_xact (sim, slot);

      slot = from_back ? member->previous : member->next;
      if (is_wanted (sim, action, member, xact, standard))
        {
          gpss_xact_redirect (sim, member, destination, chain);
          taken++;
        }
    }
  if (taken > 0)
    gpss_sim_set_flag (sim, block, xact, GPSS_MODE_ANY);
  return gpss_xact_exit (sim, taken == 0 ? action->operands[F] : NULL, xact);
}
