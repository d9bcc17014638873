/* The compiled form of a model, which the simulator runs. Nothing above engine/sim needs it. */
#pragma once

#include "engine/model/model.h"

/* The places of operands. */
enum
{
  A,
  B,
  C,
  D,
  E,
  F,
  G,
  H
};

#define GPSS_MAX_DIMENSIONS 6
/* Lanes set aside in a replication for a deck that works out a stream's number as it runs. */
#define GPSS_COMPUTED_STREAMS 8

typedef enum
{
  GPSS_NODE_CONSTANT,  /* `number` */
  GPSS_NODE_PARAMETER, /* child 0 is its reference */
  GPSS_NODE_STRING,    /* `text` */
  GPSS_NODE_NAME,      /* the value of the name `index` */
  GPSS_NODE_LOCAL,     /* the local `index` of the running procedure */
  GPSS_NODE_REFERENCE, /* an entity: child 0 gives its number */
  GPSS_NODE_ATTRIBUTE, /* `sna`; child 0, if any, is a reference */
  GPSS_NODE_SAVEVALUE, /* the attributes that models read most have kinds of their own */
  GPSS_NODE_FUNCTION,
  GPSS_NODE_VARIABLE,
  GPSS_NODE_CELL,       /* a matrix's reference, then the subscripts */
  GPSS_NODE_LOCAL_CELL, /* the subscripts of the temporary matrix in the local `index` */
  GPSS_NODE_OPERATION,  /* `operation` */
  GPSS_NODE_TRUNCATE,
  GPSS_NODE_BUILTIN, /* `builtin`; a distribution's first child is its stream's reference */
  GPSS_NODE_CALL,    /* `routine` */
  GPSS_NODE_LIST,    /* of PUTPIC and GETLIST */
  GPSS_NODE_LOOP,    /* in such a list: the counter, its first and last values, then the items */
} GpssNodeKind;

typedef struct _GpssRoutine GpssRoutine;
typedef struct _GpssNode GpssNode;

struct _GpssNode
{
  GpssNodeKind kind;
  /* Of a reference that names the same entity until an EQU says otherwise: its place in the simulation's cache.
   * Place 0 is always empty. An attribute repeats its reference's. */
  guint binding;
  double number;
  guint index;
  GpssEntityKind entity;
  GpssWidth width;
  GpssSna sna;
  GpssOperation operation;
  gboolean whole; /* its value is an integer by its type */
  const char *text;
  const GpssName *name; /* that a reference was written with, or NULL */
  const GpssBuiltinSpec *builtin;
  const GpssRoutine *routine;
  guint count;
  const GpssNode *children[];
};

typedef enum
{
  GPSS_WORD_NONE,
  GPSS_WORD_ALL,
  GPSS_WORD_APPEND,
  GPSS_WORD_BACK,
  GPSS_WORD_BOTH,
  GPSS_WORD_CO,
  GPSS_WORD_FIFO,
  GPSS_WORD_FN,
  GPSS_WORD_IA,
  GPSS_WORD_LIFO,
  GPSS_WORD_OFF,
  GPSS_WORD_P,
  GPSS_WORD_PICK,
  GPSS_WORD_PR,
  GPSS_WORD_RE,
  GPSS_WORD_RT,
  GPSS_WORD_SBR,
  GPSS_WORD_SIM,
  GPSS_WORD_OTHER, /* one whose presence is all that matters */
} GpssWord;

typedef struct
{
  char type; /* C, D, E, L or M */
  guint count;
  const GpssNode *argument;
  const GpssNode *stream; /* the reference, if the argument is a random fraction */
  const double *x;
  const GpssNode **y;
  const double *values; /* of `y` if they are all constants, else NULL */
  gboolean is_whole;    /* it can give nothing but those constants, and they are whole numbers */
} GpssFunction;

typedef struct
{
  const GpssNode *target, *value;
  const GpssNode *last; /* the reference that ends a range, or NULL */
} GpssItem;

/* A compiled block or command. */
typedef struct
{
  GpssVerb verb;
  GpssCondition condition;
  const GpssNode *operands[GPSS_MAX_OPERANDS]; /* NULL where left out; an entity operand is a reference */
  GpssWord words[GPSS_MAX_OPERANDS];
  char sign;
  gboolean multiplies; /* operand B of a time is a function, not a spread */
  gboolean may_refuse;
  gboolean loses_seed;     /* an RMULT with an operand that only a transaction could give */
  gboolean tests_fullness; /* a TEST with such an operand */
  guint depth;             /* of its deepest expression, and at least 1 */
  double share;            /* of TRANSFER, as a chance, if it is a constant; else below 0 */
  const GpssStatement *statement;
  guint block;                      /* its number; of a command, the last block that the input phase has read */
  const GpssNode *subject;          /* what a definition defines: a reference, or a name */
  const GpssAttributeSpec *counted; /* by COUNT and SELECT */
  GpssWidth counted_width;
  const GpssFunction *function;
  guint item_count;
  const GpssItem *items;
  guint draw_count;
  const double *draws;
} GpssAction;

typedef enum
{
  GPSS_INSTRUCTION_ACTION,   /* obeys a command, or puts a block in place of the one with its number */
  GPSS_INSTRUCTION_EVALUATE, /* `value`, stored in `target` if there is one */
  GPSS_INSTRUCTION_CALL,     /* the same, where `value` calls a procedure or DoCommand */
  GPSS_INSTRUCTION_JUMP,
  GPSS_INSTRUCTION_JUMP_UNLESS, /* `value` */
  GPSS_INSTRUCTION_MAKE_MATRIX, /* `target`, whose subscripts are its sizes */
  GPSS_INSTRUCTION_RETURN,      /* `value`, which may be NULL */
} GpssInstructionKind;

typedef struct
{
  GpssInstructionKind kind;
  GpssSpan span;
  const GpssNode *target, *value;
  const GpssAction *action;
  guint jump;
} GpssInstruction;

/* A procedure, or a list of commands. Calls are instructions of their own and never part of an expression, so a
 * routine can stop between any two instructions with nothing on the C stack. */
struct _GpssRoutine
{
  const char *name;
  guint argument_count, local_count; /* arguments are the first locals */
  gboolean late;                     /* it came after the deck, so its spans are not the deck's */
  guint length;
  const GpssInstruction *code;
};

/* Whether the node says how full a facility, a storage or a queue is. */
static inline gboolean
gpss_node_reads_fullness (const GpssNode *node)
{
  return node != NULL && node->kind == GPSS_NODE_ATTRIBUTE
         && (node->sna == GPSS_SNA_F || node->sna == GPSS_SNA_S || node->sna == GPSS_SNA_R || node->sna == GPSS_SNA_SF
             || node->sna == GPSS_SNA_Q);
}

const GpssAction *gpss_model_get_action (const GpssModel *model, guint block);
const GpssRoutine *gpss_model_get_commands (const GpssModel *model);
guint gpss_model_count_bindings (const GpssModel *model);
/* The family that a parameter written without a type belongs to, if the deck declares one. */
GpssWidth gpss_model_get_parameter_width (const GpssModel *model);
/* The place of a stream among those that the deck mentions. Computed streams can share one, and then differ in `lap`.
 */
guint gpss_model_rank_stream (const GpssModel *model, gint32 number, guint *lap);
/* The name that the deck's text ties to that number, or NULL. */
const GpssName *gpss_model_find_entity_name (const GpssModel *model, GpssEntityKind kind, gint32 number);
/* The value that a setting gives to a name that the deck does not define, or NAN. */
double gpss_model_get_preset (const GpssModel *model, const GpssName *name);
/* Whether only EQU changes the name's value. */
gboolean gpss_model_is_steady (const GpssModel *model, const GpssName *name);
/* Whether the name may be given the next free number when it is first needed as a value. */
gboolean gpss_model_may_number (const GpssModel *model, const GpssName *name);

/* Compiles a command that arrives after the deck. It may bring new names, so a model that is shared is first replaced
 * by a private extension of itself. The routine lives as long as the model. */
const GpssRoutine *gpss_model_add_command (GpssModel **model, const char *text, GError **error);
/* Compiles an expression that only reads. It lives as long as `*owner`, a new reference. */
const GpssNode *gpss_model_compile_reading (const GpssModel *model, const char *text, GpssModel **owner,
                                            GError **error);
