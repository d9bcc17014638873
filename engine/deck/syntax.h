/* The syntax tree of a deck. It keeps the whole text and points into it, so an edit can change one field and leave
 * every other byte alone. Parsing never fails: what cannot be read is marked, and explained in `diagnostics`. */
#pragma once

#include "engine/deck/diagnostic.h"
#include "engine/deck/verb.h"

#define GPSS_MAX_DECK_BYTES ((gsize) 16 * 1024 * 1024)
#define GPSS_MAX_NESTING 200
#define GPSS_SEEDS_KEY "random-numbers"
#define GPSS_ASSIGNMENT_KEY "assignment"

typedef enum
{
  GPSS_EXPRESSION_NUMBER,    /* `number` */
  GPSS_EXPRESSION_STRING,    /* `text` */
  GPSS_EXPRESSION_NAME,      /* `text`, in capitals; an ampervariable keeps its & */
  GPSS_EXPRESSION_ATTRIBUTE, /* `attribute`; child 0 says which entity, and a matrix has its row and column after it */
  GPSS_EXPRESSION_CALL,      /* `text` and the arguments; `builtin` unless it is a procedure of the deck */
  GPSS_EXPRESSION_ELEMENT,   /* `text` and the subscripts: name[1,2] in PLUS, &NAME(1) in GPSS/H */
  GPSS_EXPRESSION_OPERATION, /* `operation` on one or two children */
  GPSS_EXPRESSION_HERE,      /* the * of *+3: the number of this block */
} GpssExpressionKind;

typedef enum
{
  GPSS_OPERATION_NEGATE,
  GPSS_OPERATION_NOT,
  GPSS_OPERATION_POWER,
  GPSS_OPERATION_MULTIPLY,
  GPSS_OPERATION_DIVIDE,
  GPSS_OPERATION_QUOTIENT,
  GPSS_OPERATION_REMAINDER,
  GPSS_OPERATION_ADD,
  GPSS_OPERATION_SUBTRACT,
  GPSS_OPERATION_EQUAL,
  GPSS_OPERATION_UNEQUAL,
  GPSS_OPERATION_GREATER,
  GPSS_OPERATION_AT_LEAST,
  GPSS_OPERATION_LESS,
  GPSS_OPERATION_AT_MOST,
  GPSS_OPERATION_AND,
  GPSS_OPERATION_OR,
} GpssOperation;

/* Q$LINE is an attribute whose child is the name LINE; Q1 has the number 1; Q*2 has the attribute P2. */
typedef struct _GpssExpression GpssExpression;
struct _GpssExpression
{
  GpssExpressionKind kind;
  GpssSpan span; /* of a name, the name alone */
  double number;
  const char *text;
  const GpssAttributeSpec *attribute;
  const GpssBuiltinSpec *builtin;
  GpssOperation operation;
  GpssWidth width; /* of the parameter that an attribute reads, if it is written after it, as in MP2PL */
  gboolean parenthesised;
  gboolean has_point; /* the number is written as a fraction, as 1.0 is */
  guint depth;        /* of the tree below it; never over GPSS_MAX_NESTING */
  guint child_count;
  GpssExpression **children;
};

/* One operand as written. */
typedef struct
{
  GpssSpan span;
  const char *text;           /* "" if it is left out */
  GpssExpression *expression; /* NULL if it is left out, is a keyword or plain text, or does not parse */
  const char *word;           /* the keyword in capitals, if it is one of the operand's `words` */
  char sign;                  /* '+' or '-' after a target, else 0 */
  GpssWidth width;            /* of a parameter written with its type, as in 2PH */
} GpssField;

/* A pair in a statement: the points of a FUNCTION, the items of INITIAL and STORAGE, the two sides of LET. */
typedef struct
{
  GpssExpression *left;
  GpssExpression *right; /* may be NULL in INITIAL */
  GpssExpression *last;  /* the end of a range such as X1-X4, or NULL */
  GpssSpan right_span;   /* of an item's value; empty at the item's end if it has none */
} GpssPair;

/* A statement of PLUS. */
typedef enum
{
  GPSS_PLUS_BLOCK,     /* `children` */
  GPSS_PLUS_TEMPORARY, /* `target`: a name, or an element that gives a matrix its size */
  GPSS_PLUS_ASSIGN,    /* `target` = `value` */
  GPSS_PLUS_CALL,      /* `value` */
  GPSS_PLUS_IF,        /* `value`, then one or two `children` */
  GPSS_PLUS_WHILE,     /* `value` and one child */
  GPSS_PLUS_GOTO,      /* `target` */
  GPSS_PLUS_LABEL,     /* `target` and one child */
  GPSS_PLUS_RETURN,    /* `value`, which may be NULL */
} GpssPlusKind;

typedef struct _GpssPlus GpssPlus;
struct _GpssPlus
{
  GpssPlusKind kind;
  GpssSpan span;
  GpssExpression *target, *value;
  guint child_count;
  GpssPlus **children;
};

/* The first word of an unmarked comment, which is an operand that a blank has cut off if the deck has that name. */
typedef struct
{
  const char *name; /* in capitals, or NULL */
  gboolean joined;  /* an operator stands before it */
  gboolean alone;   /* no prose follows it */
  GpssSeverity severity;
  const char *attached; /* what would replace the text from the end of the operands to `end`, or NULL */
  guint end;
} GpssStray;

typedef struct
{
  GpssVerb verb;
  GpssCondition condition;
  gboolean broken; /* it has a syntax error */
  /* It comes from a macro or an included file. Its spans are then those of the line that brought it in, and it cannot
   * be edited in place. */
  gboolean expanded;
  GpssSpan span;     /* its whole lines, function points included, without the last line end */
  const char *label; /* in capitals, or NULL */
  /* A part that is absent has an empty span at the place where it would go. The comment's includes its `;`. */
  GpssSpan label_span, verb_span, condition_span, operands_span, comment_span;
  const char *comment; /* without its mark, trimmed; "" if there is none */
  GpssStray stray;
  guint field_count;
  GpssField fields[GPSS_MAX_OPERANDS]; /* those from `field_count` on are empty */
  guint pair_count;
  GpssPair *pairs;
  GpssSpan data_span;  /* the lines that follow it: function points, a picture */
  const char *picture; /* of PUTPIC */
  /* A procedure's name is the label, its heading `head` is a call of its parameters, and `body` does the work. For
   * PUTPIC and GETLIST, `head` lists the values and `file` and `end_label` follow FILE= and END=. */
  GpssExpression *head;
  GpssPlus *body;
  const char *file, *end_label;
} GpssStatement;

/* A comment line of the form `* key: value`, with one of the keys that statement.c lists. */
typedef struct
{
  const char *key; /* in lower case */
  const char *value;
  GpssSpan span; /* the line, without its end */
  GpssSpan value_span;
} GpssDirective;

/* Gives the text of a file that a deck names, or NULL with `error` set. */
typedef char *(*GpssReadFunc) (const char *name, gpointer user_data, GError **error);

typedef struct
{
  GpssDialect dialect;       /* overrules the deck */
  GpssReadFunc read_include; /* NULL makes INCLUDE an error */
  gpointer user_data;
} GpssParseOptions;

/* Immutable, and safe to share between threads. */
typedef struct
{
  char *text;
  gsize length;
  GpssDialect dialect;
  GPtrArray *statements;  /* of GpssStatement, in order */
  GArray *directives;     /* of GpssDirective */
  GArray *comment_lines;  /* of GpssSpan: every other line that is only a comment */
  GPtrArray *diagnostics; /* of GpssDiagnostic */
  GHashTable *included;   /* from the name of each included file to its text */
  GPtrArray *memory;      /* private */
} GpssDeck;

/* `text` is valid UTF-8 whose lines end in \n. `options` may be NULL. */
GpssDeck *gpss_deck_parse (const char *text, const GpssParseOptions *options);
/* An edited text of `deck`, in the same dialect and with its included files as they were. */
GpssDeck *gpss_deck_parse_again (const GpssDeck *deck, const char *text);
/* A deck that holds `SHOW text`, for a watched value or a measure: the expression is its one statement's first field.
 * Spans refer to `text`. */
GpssDeck *gpss_deck_parse_expression (const char *text, GpssDialect dialect);
GpssDeck *gpss_deck_ref (const GpssDeck *deck);
void gpss_deck_unref (GpssDeck *deck);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpssDeck, gpss_deck_unref)

char *gpss_deck_dup_text (const GpssDeck *deck, GpssSpan span);
/* Whether a `* random-numbers: world` line asks for GPSS World's own seeds, even where they bias the model. */
gboolean gpss_deck_keeps_world_seeds (const GpssDeck *deck);
/* The statement written on that line, or NULL. */
const GpssStatement *gpss_deck_find_statement (const GpssDeck *deck, guint line);
/* The first statement with that verb, or NULL. */
const GpssStatement *gpss_deck_find_verb (const GpssDeck *deck, GpssVerb verb);

typedef void (*GpssExpressionFunc) (const GpssExpression *expression, gpointer user_data);
/* Visits a node and then its children. `expression` may be NULL. */
void gpss_expression_walk (const GpssExpression *expression, GpssExpressionFunc visit, gpointer user_data);
/* Visits every expression node in the statement. */
void gpss_statement_walk (const GpssStatement *statement, GpssExpressionFunc visit, gpointer user_data);

/* The name in capitals, which is how names are compared. The locale plays no part. */
char *gpss_name_fold (const char *name);
/* Whether two names or operands are the same but for their case. Either may be NULL, and then they are not. */
gboolean gpss_texts_match (const char *first, const char *second);
/* A name in capitals, with Latin letters in place of their Cyrillic twins. */
char *gpss_name_to_latin (const char *name);
/* Whether the dialect would read `text` as a name, and not as a verb, an attribute or anything else. */
gboolean gpss_is_valid_name (const char *text, GpssDialect dialect);
/* The number of single-character edits between two names, for suggesting the one that was meant. */
guint gpss_name_distance (const char *first, const char *second);
/* Whether `written` may be a slip for `candidate`, by fewer edits than `least`, which is then lowered. Both are in
 * capitals. A search begins with G_MAXUINT. */
gboolean gpss_name_is_nearer (const char *written, const char *candidate, guint *least);
/* Cyrillic by its sound, other letters without their marks, and what is left by its code. */
void gpss_append_latin (GString *text, gunichar letter);
/* Up to 15 significant digits, with a decimal point in every locale. */
char *gpss_format_number (double number);

static inline gboolean
gpss_is_given (const GpssStatement *statement, guint operand)
{
  return operand < statement->field_count && statement->fields[operand].text[0] != '\0';
}

/* Whether it has an exit for when it would refuse, fail or find nothing. */
static inline gboolean
gpss_has_other_exit (const GpssStatement *statement)
{
  return gpss_is_given (statement, gpss_verb_find_exit (statement->verb, GPSS_EXIT_OTHERWISE));
}

static inline gboolean
gpss_is_attribute (const GpssExpression *expression, GpssSna sna)
{
  return expression != NULL && expression->kind == GPSS_EXPRESSION_ATTRIBUTE && expression->attribute->sna == sna;
}
