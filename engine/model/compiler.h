/* What the parts of the compiler share. Private to this folder. */
#pragma once

#include "engine/model/program.h"

#include <glib/gi18n.h>

#define GPSS_KIND_BIT(kind) (1U << (kind))

/* Which statement a setting changes. */
typedef enum
{
  GPSS_SETTABLE_NOTHING,
  GPSS_SETTABLE_VALUE,
  GPSS_SETTABLE_SAVEVALUE,
  GPSS_SETTABLE_CAPACITY,
} GpssSettable;

typedef struct
{
  GpssName name;
  guint defined_kinds;
  gint32 numbers[GPSS_ENTITY_KIND_COUNT]; /* the IBM dialects number each kind apart, before the run */
  const GpssExpression *equated;          /* by its first EQU, or by a setting if it has none */
  guint equate_count;
  gboolean assigned;     /* it changes during a run */
  gboolean in_function;  /* a function has it as a value */
  gboolean whole, array; /* of an ampervariable */
  GpssSettable settable;
  GpssRoutine *routine;
} GpssSymbol;

struct _GpssModel
{
  gatomicrefcount references;
  GpssModel *parent; /* that this one extends */
  GPtrArray *memory, *late_decks;
  GHashTable *late_commands; /* text to routine */
  GPtrArray *symbols;
  GHashTable *symbols_by_text;

  /* From here on, an extension borrows its parent's. */
  GpssDeck *deck;
  GpssModel *original; /* with `settings`, or NULL */
  char *settings;
  GPtrArray *diagnostics;
  GHashTable *steady;       /* "kind:name" of a savevalue or a variable to the one statement that gives its value */
  GHashTable *definitions;  /* "kind:name" to the first statement that defines it */
  GHashTable *entity_names; /* "kind:number" to symbol */
  GHashTable *streams;      /* number to rank + 1 */
  GPtrArray *blocks;        /* of GpssStatement; the first is NULL */
  GPtrArray *actions;       /* the same blocks, compiled */
  GHashTable *replacements; /* block cards after START that replace a block */
  const GpssRoutine *commands;
  const GpssRoutine *experiment; /* the last one defined */
  guint binding_count;
  GpssWidth parameter_width;
  gboolean has_start, computes_streams;
  gboolean open_ended; /* DoCommand may define what the deck does not */
};

typedef struct
{
  GpssModel *model;
  GpssDialect dialect;
  GPtrArray *diagnostics;
  gboolean late;                /* the text came after the deck */
  gboolean reading;             /* it may not change the run */
  guint block;                  /* being compiled, or the last one before the command being compiled */
  gboolean fractions, integers; /* inside FVARIABLE or a function; inside VARIABLE */
  gboolean side_exit;           /* the operand is an exit that may never be taken */
  GHashTable *locals;           /* of the procedure being compiled: name to place + 1 */
  GHashTable *local_matrices;
} GpssCompiler;

/* model.c. `presets` gives numbers (GpssExpression) to names that the deck does not define, and may be NULL. */
GpssModel *gpss_model_compile (const GpssDeck *deck, GHashTable *presets);

/* fold.c */
void gpss_model_find_steady_entities (GpssModel *model);

/* symbols.c */
GpssSymbol *gpss_model_find_symbol (const GpssModel *model, const char *capitals);
GpssSymbol *gpss_compiler_intern (GpssCompiler *compiler, const char *text, GpssSpan span);
void gpss_compiler_collect (GpssCompiler *compiler);
char *gpss_entity_key (GpssEntityKind kind, const char *name, double number);

/* messages.c */
gpointer gpss_compiler_allocate (GpssCompiler *compiler, gsize bytes);
GpssDiagnostic *gpss_compiler_error (GpssCompiler *compiler, const char *code, GpssSpan span, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
void gpss_compiler_check_entity (GpssCompiler *compiler, GpssEntityKind kind, const GpssExpression *which);
void gpss_compiler_check_value (GpssCompiler *compiler, const GpssSymbol *symbol, GpssSpan span);
void gpss_compiler_check_comment (GpssCompiler *compiler, const GpssStatement *statement);
void gpss_compiler_report_unknown_call (GpssCompiler *compiler, const GpssExpression *call);
void gpss_compiler_check_label (GpssCompiler *compiler, const GpssStatement *statement);
void gpss_compiler_report_bad_call (GpssCompiler *compiler, const GpssExpression *call);

/* causes.c */
void gpss_compiler_find_causes (GpssCompiler *compiler);
/* Takes back the messages that touch those bytes of the deck, and returns the gravest severity among them. The message
 * that explains them must be as grave, or a deck that could not be compiled would run. */
GpssSeverity gpss_compiler_withdraw (GpssCompiler *compiler, guint start, guint end);

/* commas.c */
void gpss_compiler_find_decimal_commas (GpssCompiler *compiler);

/* model.c: the messages of the parser and the compiler, before their causes are looked for. */
GPtrArray *gpss_deck_list_symptoms (const GpssDeck *deck);

/* nodes.c: each gives a node even after an error. */
GpssNode *gpss_node_new (GpssCompiler *compiler, GpssNodeKind kind, guint count);
const GpssNode *gpss_node_new_constant (GpssCompiler *compiler, double number);
const GpssNode *gpss_node_new_operation (GpssCompiler *compiler, GpssOperation operation, const GpssNode *left,
                                         const GpssNode *right);
const GpssNode *gpss_node_truncate (GpssCompiler *compiler, const GpssNode *node);
GpssWidth gpss_compiler_settle_width (const GpssCompiler *compiler, GpssEntityKind kind, GpssWidth width);
const GpssNode *gpss_compile_value (GpssCompiler *compiler, const GpssExpression *expression);
const GpssNode *gpss_compile_reference (GpssCompiler *compiler, GpssEntityKind kind, GpssWidth width,
                                        const GpssExpression *which);
const GpssNode *gpss_compile_target (GpssCompiler *compiler, const GpssExpression *expression);
const GpssNode *gpss_compile_list (GpssCompiler *compiler, const GpssExpression *list, gboolean targets);

/* actions.c */
GpssAction *gpss_compile_action (GpssCompiler *compiler, const GpssStatement *statement);
gboolean gpss_compile_assignment (GpssCompiler *compiler, const GpssField *field, GpssItem *assignment);

/* definitions.c */
void gpss_compile_definition (GpssCompiler *compiler, GpssAction *action);
/* Whether it is written as the IBM dialects write a range: first-last. */
gboolean gpss_expression_is_range (const GpssExpression *expression);
GpssWidth gpss_width_from_word (const char *word);

/* draws.c */
void gpss_compile_draws (GpssCompiler *compiler);

/* A routine under construction. */
typedef struct
{
  GpssCompiler *compiler;
  GArray *code;
  guint local_count;
  GHashTable *labels; /* name to position + 1 */
  GArray *gotos;
} GpssAssembler;

/* assembler.c */
void gpss_assembler_init (GpssAssembler *assembler, GpssCompiler *compiler);
guint gpss_assembler_emit (GpssAssembler *assembler, GpssInstruction instruction);
void gpss_assembler_land (GpssAssembler *assembler, guint jump);
void gpss_assembler_label (GpssAssembler *assembler, const char *label, GpssSpan span);
void gpss_assembler_aim (GpssAssembler *assembler, const char *label);
const GpssNode *gpss_assembler_new_local (GpssAssembler *assembler);
void gpss_assembler_finish (GpssAssembler *assembler, GpssRoutine *routine);

/* procedures.c */
void gpss_compile_procedure (GpssCompiler *compiler, const GpssStatement *statement);

/* commands.c */
const GpssRoutine *gpss_compile_statements (GpssCompiler *compiler, const GpssDeck *deck);
