/* Puts a block's constant operands where its handler finds them without evaluating anything. */
#include "engine/sim/flow.h"

/* Any time drawn from operands under this is far from the latest. */
#define LARGEST_PLAIN_TIME 1e15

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

void
gpss_block_decode (GpssBlock *block)
{
  const GpssAction *action = block->action;

  block->following = block->number + 1;
  block->entity = NULL;
  block->index = NULL;
  block->timing = GPSS_TIMING_GENERAL;
  block->timing_decoded = FALSE;
  block->units = constant_count (action->operands[block->verb == GPSS_VERB_TERMINATE  ? A
                                                  : block->verb == GPSS_VERB_GENERATE ? E
                                                                                      : B]);
  block->seizes_one = block->verb == GPSS_VERB_SEIZE && action->operands[A]->binding != 0;
  block->threshold = gpss_share_to_threshold (MAX (action->share, 0));
  block->exits[0] = constant_exit (block, B);
  block->exits[1] = constant_exit (block, C);
}

/* Finds the entity of operand A, and notes how to find it more quickly next time. */
GpssEntity *
gpss_block_bind (GpssSim *sim, GpssBlock *block, const GpssXact *xact)
{
  const GpssNode *reference = block->action->operands[A], *number = reference->children[0];
  GpssEntity *entity = gpss_entity_bind (sim, reference, xact);

  if (reference->binding != 0)
    block->entity = entity;
  else if (number->kind == GPSS_NODE_PARAMETER)
    {
      block->index = sim->bindings[number->binding];
      block->first_key = gpss_entity_make_key (reference->entity, reference->width, 0);
    }
  return entity;
}

/* Whether the operand keeps its value until an EQU, after which blocks are decoded afresh. */
static gboolean
read_steady (const GpssSim *sim, const GpssNode *node, double *value)
{
  if (node->kind == GPSS_NODE_NAME && gpss_model_is_steady (sim->model, node->name))
    *value = g_array_index (sim->names, GpssValue, node->index);
  else
    *value = node->kind == GPSS_NODE_CONSTANT ? node->number : NAN;
  return *value >= 0 && *value < LARGEST_PLAIN_TIME
         && (sim->dialect != GPSS_DIALECT_CLASSIC || *value == gpss_truncate (*value));
}

/* After the block has worked out a time once, so that its stream and its names exist. Only operands that can never
 * give a faulty time are decoded. */
void
gpss_block_decode_timing (GpssSim *sim, GpssBlock *block)
{
  const GpssNode *mean = block->action->operands[A], *modifier = block->action->operands[B];
  const GpssEntity *stream =
      mean != NULL && mean->kind == GPSS_NODE_EXPONENTIAL ? sim->bindings[mean->children[0]->binding] : NULL;

  block->timing_decoded = TRUE;
  if (stream != NULL && modifier == NULL && read_steady (sim, mean->children[1], &block->mean)
      && read_steady (sim, mean->children[2], &block->modifier))
    {
      block->timing = GPSS_TIMING_EXPONENTIAL;
      block->stream = &((GpssStream *) stream->data)->random;
    }
  else if (mean == NULL || !read_steady (sim, mean, &block->mean))
    return;
  else if (modifier == NULL)
    block->timing = GPSS_TIMING_FIXED;
  else if (read_steady (sim, modifier, &block->modifier) && block->modifier <= block->mean)
    block->timing = GPSS_TIMING_SPREAD;
}
