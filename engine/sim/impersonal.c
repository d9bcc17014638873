/* Tells whether a block's answer can depend on who asks. The block has just been tried, so all that it reads is bound.
 */
#include "engine/sim/company.h"

static gboolean is_impersonal (const GpssSim *sim, const GpssNode *node);

static gboolean
has_impersonal_definition (const GpssSim *sim, const GpssNode *node)
{
  const GpssEntity *entity = sim->bindings[node->binding];
  const GpssFunction *points = entity != NULL ? entity->definition->function : NULL;

  if (points != NULL)
    return points->values != NULL && is_impersonal (sim, points->argument);
  return entity != NULL && is_impersonal (sim, entity->definition->operands[A]);
}

/* With `sim` NULL, whether it can be, whatever its variables and functions are. */
static gboolean
is_impersonal (const GpssSim *sim, const GpssNode *node)
{
  if (node->kind == GPSS_NODE_FUNCTION || node->kind == GPSS_NODE_VARIABLE)
    return sim == NULL || has_impersonal_definition (sim, node);
  if (node->kind == GPSS_NODE_PARAMETER || node->kind == GPSS_NODE_BUILTIN || node->kind == GPSS_NODE_CALL
      || (node->kind == GPSS_NODE_ATTRIBUTE && node->sna >= GPSS_SNA_RN && node->sna <= GPSS_SNA_MB))
    return FALSE;
  for (guint index = 0; index < node->count; index++)
    if (!is_impersonal (sim, node->children[index]))
      return FALSE;
  return TRUE;
}

static gboolean
refuses_impersonally (const GpssSim *sim, const GpssBlock *block)
{
  const GpssAction *action = block->action;

  switch (block->verb)
    {
    case GPSS_VERB_TEST:
    case GPSS_VERB_ENTER:
      return is_impersonal (sim, action->operands[A]) && is_impersonal (sim, action->operands[B]);
    case GPSS_VERB_GATE:
      return action->operands[A]->entity != GPSS_ENTITY_BLOCK && is_impersonal (sim, action->operands[A]);
    case GPSS_VERB_SEIZE:
      return block->entity != NULL && !block->entity->has_permits;
    default:
      return FALSE;
    }
}

gboolean
gpss_block_is_impersonal (const GpssSim *sim, const GpssBlock *block)
{
  if (block->verb != GPSS_VERB_TRANSFER)
    return refuses_impersonally (sim, block);
  return block->action->words[A] == GPSS_WORD_BOTH && block->exits[0] != 0 && block->exits[1] != 0
         && refuses_impersonally (sim, &sim->blocks[block->exits[0]])
         && refuses_impersonally (sim, &sim->blocks[block->exits[1]]);
}

gboolean
gpss_test_is_personal (const GpssAction *test)
{
  return !is_impersonal (NULL, test->operands[A]) || !is_impersonal (NULL, test->operands[B]);
}
