/* Random classic decks, as data for the plain walk and as text for the engine. */
#pragma once

#include "engine/deck/verb.h"

#define WALK_ENTITIES 2
#define WALK_CAPACITY 4

/* `a`, `b` and `c` are constant operands; an exit is a block number. */
typedef struct
{
  GpssVerb verb;
  GpssCondition condition;
  int a, b, c;
} WalkBlock;

/* TRANSFER's operand A when it is not a share in thousandths. */
#define WALK_BOTH (-1)

/* An array of WalkBlock whose element 0 is unused. */
GArray *make_random_deck (GRand *random);
char *write_deck (const GArray *blocks);
