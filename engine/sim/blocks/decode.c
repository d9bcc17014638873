/* Gives a block its terms and its fast path. */
#include "engine/sim/blocks/decode.h"

#include "engine/sim/blocks/routing.h"
#include "engine/sim/blocks/table.h"
#include "engine/sim/blocks/user-chain.h"
#include "engine/sim/evaluation/matrix.h"
#include "engine/sim/evaluation/reads.h"

/* Any time drawn from operands under this is far from the latest. */
#define LARGEST_PLAIN_TIME 1e15
/* By then the block's entities exist, and a block that is passed just once has cost nothing. */
#define TRIES_BEFORE_FAST_PATH 2

G_STATIC_ASSERT (sizeof (GpssBlock) == 256);

static gint64
constant_count (const GpssNode *node)
{
  return node != NULL && node->kind == GPSS_NODE_CONSTANT && node->number >= 0 && node->number <= G_MAXINT32
             ? (gint64) node->number
             : -1;
}

static guint32
constant_exit (const GpssBlock *block, guint operand)
{
  const GpssNode *node = block->action->operands[operand];

  /* The compiler has checked that a constant is the number of a block. */
  return node == NULL ? block->number + 1 : (guint32) MAX (constant_count (node), 0);
}

/* The operand that is a whole number, and most often a constant. */
static guint
find_count (GpssVerb verb)
{
  switch (verb)
    {
    case GPSS_VERB_TERMINATE:
    case GPSS_VERB_SPLIT:
    case GPSS_VERB_ASSEMBLE:
    case GPSS_VERB_GATHER:
      return A;
    case GPSS_VERB_UNLINK:
      return C;
    case GPSS_VERB_TRANSFER:
      return D;
    case GPSS_VERB_GENERATE:
      return E;
    default:
      return B;
    }
}

static gboolean
moves_waiters (const GpssAction *action)
{
  gboolean evicts = FALSE;

  for (guint operand = C; operand <= H; operand++)
    evicts |= action->operands[operand] != NULL || action->words[operand] != GPSS_WORD_NONE;
  return action->verb == GPSS_VERB_DISPLACE || action->verb == GPSS_VERB_ALTER
         || (evicts && (action->verb == GPSS_VERB_PREEMPT || action->verb == GPSS_VERB_FUNAVAIL));
}

/* Whether it names a fixed entity, or one by a fixed parameter. */
static gboolean
stays_while_waiting (const GpssNode *reference)
{
  return reference->binding != 0
         || (reference->name == NULL && reference->children[0]->kind == GPSS_NODE_PARAMETER
             && reference->children[0]->binding != 0);
}

void
gpss_block_decode (GpssSim *sim, GpssBlock *block)
{
  const GpssAction *action = block->action;

  gpss_block_drop_caches (sim, block);
  block->following = block->number + 1;
  block->units = constant_count (action->operands[find_count (block->verb)]);
  sim->chains.moves_waiters |= moves_waiters (action);
  block->seizes_one = block->verb == GPSS_VERB_SEIZE && stays_while_waiting (action->operands[A]);
  block->accepted = block->verb == GPSS_VERB_TEST ? gpss_relation_accepts (action->condition) : 0;
  block->reads_waiter = block->verb == GPSS_VERB_TEST && action->may_refuse && gpss_test_reads_waiter (action);
  block->sign = action->sign;
  block->threshold = gpss_share_to_threshold (MAX (action->share, 0));
  block->exits[0] = constant_exit (block, B);
  block->exits[1] = constant_exit (block, C);
}

static gboolean
read_plain_time (const GpssSim *sim, const GpssNode *node, double *value)
{
  *value = gpss_node_read_steady (sim, node);
  return *value >= 0 && *value < LARGEST_PLAIN_TIME && (!sim->whole_numbers || *value == gpss_truncate (*value));
}

static GpssTimeRule
decode_spread (const GpssSim *sim, GpssBlock *block, double mean, double spread)
{
  block->least = mean - spread;
  block->width = 2 * spread;
  block->choices = (guint64) block->width + 1;
  if (sim->scans && spread == 0)
    return GPSS_TIME_FIXED;
  if (!sim->whole_numbers)
    return GPSS_TIME_SPREAD;
  return block->choices <= GPSS_RANDOM_FEW_CHOICES ? GPSS_TIME_WHOLE_SPREAD : GPSS_TIME_GENERAL;
}

/* Whether the term is an exponential draw and nothing more, with a steady location and scale. */
static gboolean
decode_exponential (const GpssSim *sim, GpssBlock *block, const GpssTerm *term)
{
  const GpssTransform *draw = term->first;

  if (draw == NULL || draw->apply != gpss_transform_exponential || draw->next != NULL)
    return FALSE;
  block->stream = draw->stream;
  return read_plain_time (sim, draw->node->children[1], &block->least)
         && read_plain_time (sim, draw->node->children[2], &block->width) && block->width > 0;
}

/* A time is checked as it is drawn, unless its operands can never give a faulty one. */
static GpssTimeRule
decode_time_rule (const GpssSim *sim, GpssBlock *block)
{
  const GpssNode *mean = block->action->operands[A], *modifier = block->action->operands[B];
  double spread;

  if (mean == NULL)
    return GPSS_TIME_GENERAL;
  if (modifier == NULL && decode_exponential (sim, block, block->terms[A]))
    return block->stream == &sim->first_stream.random && block->least == 0 ? GPSS_TIME_PLAIN_EXPONENTIAL
                                                                           : GPSS_TIME_EXPONENTIAL;
  if (modifier != NULL && block->action->multiplies)
    return GPSS_TIME_PRODUCT;
  if (!read_plain_time (sim, mean, &block->least))
    return modifier == NULL ? GPSS_TIME_TERM : GPSS_TIME_GENERAL;
  if (modifier == NULL)
    return GPSS_TIME_FIXED;
  if (!read_plain_time (sim, modifier, &spread) || spread > block->least)
    return GPSS_TIME_GENERAL;
  return decode_spread (sim, block, block->least, spread);
}

static void
bind_entity_number (GpssSim *sim, GpssBlock *block, const GpssNode *reference, GpssTermFlags flags)
{
  if (reference->binding != 0 || reference->name != NULL)
    return;
  block->terms[A] = gpss_term_new (sim, reference->children[0], flags);
  if (block->terms[A]->first != NULL)
    return;
  block->index = block->terms[A]->cell;
  block->cache = &sim->caches.entities[reference->entity][reference->width];
}

static void
make_terms (GpssSim *sim, GpssBlock *block)
{
  const GpssAction *action = block->action;
  const GpssTermFlags flags =
      (block->verb != GPSS_VERB_GENERATE ? GPSS_TERM_HAS_MOVER : 0) | (action->may_refuse ? GPSS_TERM_NOTES_READS : 0);

  for (guint operand = A; operand < G_N_ELEMENTS (block->terms); operand++)
    {
      const GpssNode *node = action->operands[operand];

      if (node != NULL && node->kind != GPSS_NODE_REFERENCE)
        block->terms[operand] = gpss_term_new (sim, node, flags);
      else if (node != NULL && operand == A)
        bind_entity_number (sim, block, node, flags);
    }

  /* TABULATE has no operand C, so the term of its table's argument is kept there. */
  const GpssAction *table =
      block->verb == GPSS_VERB_TABULATE && block->entity != NULL ? block->entity->definition : NULL;
  if (table != NULL && table->verb == GPSS_VERB_TABLE && table->operands[A] != NULL)
    block->terms[C] = gpss_term_new (sim, table->operands[A], flags);
}

static GpssFastPath
path_if (gboolean fits, GpssFastPath path)
{
  return fits ? path : GPSS_PATH_GENERAL;
}

/* Each rule asserts, with GPSS_FAST_PATH_ENSURES, the conditions here that it takes for granted. */
static GpssFastPath
choose_path (const GpssSim *sim, const GpssBlock *block)
{
  const GpssAction *action = block->action;

  switch (block->verb)
    {
    case GPSS_VERB_GENERATE:
      return path_if (block->units >= 0 && action->operands[D] == NULL, GPSS_PATH_GENERATE);
    case GPSS_VERB_TERMINATE:
      return path_if (block->units >= 0, GPSS_PATH_TERMINATE);
    case GPSS_VERB_ADVANCE:
      return GPSS_PATH_ADVANCE;
    case GPSS_VERB_TRANSFER:
      if (action->share >= 0)
        return path_if (block->exits[0] != 0 && block->exits[1] != 0, GPSS_PATH_CHANCE);
      return path_if (gpss_transfer_is_jump (action) && block->exits[0] != 0, GPSS_PATH_JUMP);
    case GPSS_VERB_TEST:
      return action->operands[C] == NULL ? GPSS_PATH_TEST_OR_WAIT : path_if (block->exits[1] != 0, GPSS_PATH_TEST);
    case GPSS_VERB_GATE:
      return path_if (block->exits[0] != 0, GPSS_PATH_GATE);
    case GPSS_VERB_SEIZE:
      return GPSS_PATH_SEIZE;
    case GPSS_VERB_RELEASE:
    case GPSS_VERB_RETURN:
      return GPSS_PATH_RELEASE;
    case GPSS_VERB_QUEUE:
      return path_if (block->units == 1, GPSS_PATH_QUEUE);
    case GPSS_VERB_DEPART:
      return path_if (block->units == 1, GPSS_PATH_DEPART);
    case GPSS_VERB_ENTER:
      return path_if (block->units >= 0, GPSS_PATH_ENTER);
    case GPSS_VERB_LEAVE:
      return path_if (block->units >= 0, GPSS_PATH_LEAVE);
    case GPSS_VERB_ASSIGN:
      return path_if (block->entity != NULL && action->operands[C] == NULL, GPSS_PATH_ASSIGN);
    case GPSS_VERB_SAVEVALUE:
      return GPSS_PATH_SAVEVALUE;
    case GPSS_VERB_MSAVEVALUE:
      return path_if (block->entity != NULL && gpss_matrix_is_flat (block->entity), GPSS_PATH_MSAVEVALUE);
    case GPSS_VERB_TABULATE:
      return path_if (block->terms[C] != NULL && gpss_node_read_steady (sim, action->operands[B]) == 1
                          && gpss_table_is_plain (block->entity),
                      GPSS_PATH_TABULATE);
    case GPSS_VERB_LINK:
      return path_if (block->exits[1] != 0, GPSS_PATH_LINK);
    case GPSS_VERB_UNLINK:
      return path_if (gpss_unlink_is_plain (block), GPSS_PATH_UNLINK);
    case GPSS_VERB_SPLIT:
      return path_if (block->units >= 0 && block->exits[0] != 0 && action->operands[C] == NULL, GPSS_PATH_SPLIT);
    case GPSS_VERB_ASSEMBLE:
      return path_if (block->units >= 1, GPSS_PATH_ASSEMBLE);
    case GPSS_VERB_MATCH:
      return path_if (block->entity != NULL && sim->blocks[block->entity->id.number].verb == GPSS_VERB_MATCH,
                      GPSS_PATH_MATCH);
    default:
      return GPSS_PATH_GENERAL;
    }
}

void
gpss_block_warm (GpssSim *sim, GpssBlock *block)
{
  if (sim->observer != NULL || block->draws_used < block->action->draw_count || block->tries++ < TRIES_BEFORE_FAST_PATH)
    return;
  sim->caches.has_fast_paths = TRUE;
  make_terms (sim, block);
  if (block->verb == GPSS_VERB_GENERATE || block->verb == GPSS_VERB_ADVANCE)
    block->time_rule = decode_time_rule (sim, block);
  block->path = sim->loop.paths[block->watched ? GPSS_PATH_GENERAL : choose_path (sim, block)];
  gpss_block_follow_parameters (sim, block);
}
