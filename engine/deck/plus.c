/* Procedures in PLUS, GPSS World's small programming language. */
#include "engine/deck/parser.h"

static GpssPlus *parse_statement (GpssParser *parser);

static gboolean
take_keyword (GpssParser *parser, const char *word)
{
  const char *before = parser->at;

  gpss_parser_skip_space (parser);
  if (gpss_parser_take_word (parser, word))
    return TRUE;
  parser->at = before;
  return FALSE;
}

static gboolean
take_sign (GpssParser *parser, gunichar sign)
{
  const char *before = parser->at;

  gpss_parser_skip_space (parser);
  if (gpss_parser_take (parser, sign))
    return TRUE;
  parser->at = before;
  return FALSE;
}

static GpssPlus *
new_statement (GpssParser *parser, GpssPlusKind kind, GpssSpan span)
{
  GpssPlus *statement = gpss_parser_keep (parser, g_new0 (GpssPlus, 1));

  statement->kind = kind;
  statement->span = span;
  return statement;
}

static GpssPlus *
adopt (GpssParser *parser, GpssPlus *statement, GpssPlus *const *children, guint count)
{
  for (guint index = 0; index < count; index++)
    if (children[index] == NULL)
      return NULL;
  statement->child_count = count;
  statement->children = gpss_parser_keep (parser, g_memdup2 (children, count * sizeof (GpssPlus *)));
  return statement;
}

static GpssPlus *
finish (GpssParser *parser, GpssPlus *statement)
{
  if (parser->statement->broken)
    return NULL;
  if (take_sign (parser, ';'))
    return statement;
  gpss_parser_expected (parser, _ ("A statement in a procedure ends with a semicolon."));
  return NULL;
}

/* The deck's own kinds of comment cannot begin a statement, so they are safe to skip there. */
static void
skip_comments (GpssParser *parser)
{
  for (gpss_parser_skip_space (parser); *parser->at == ';' || *parser->at == '*'; gpss_parser_skip_space (parser))
    parser->at = gpss_parser_line_end (parser->at);
}

static GpssPlus *
parse_block (GpssParser *parser, GpssSpan span)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();

  for (skip_comments (parser); !gpss_parser_take_word (parser, "END"); skip_comments (parser))
    {
      if (*parser->at == '\0')
        gpss_parser_report (parser, GPSS_SEVERITY_ERROR, "syntax", span, _ ("This BEGIN has no END."));
      else
        g_ptr_array_add (children, parse_statement (parser));
      if (parser->statement->broken)
        return NULL;
    }
  if (*gpss_parser_after_blanks (parser->at) == ';')
    take_sign (parser, ';');
  return adopt (parser, new_statement (parser, GPSS_PLUS_BLOCK, span), (GpssPlus **) children->pdata, children->len);
}

static GpssExpression *
parse_target (GpssParser *parser, gboolean element_allowed)
{
  GpssExpression *target = gpss_parse_term (parser);

  if (target == NULL || target->kind == GPSS_EXPRESSION_NAME
      || (element_allowed && target->kind == GPSS_EXPRESSION_ELEMENT))
    return target;
  gpss_parser_report (parser, GPSS_SEVERITY_ERROR, "syntax", target->span,
                      _ ("A name is needed here. Words such as P1 or Q2 are attributes, and cannot be names."));
  return NULL;
}

static GpssPlus *
parse_temporaries (GpssParser *parser, GpssSpan span)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  const gboolean matrices = take_keyword (parser, "MATRIX");

  do
    {
      GpssPlus *temporary = new_statement (parser, GPSS_PLUS_TEMPORARY, span);

      temporary->target = parse_target (parser, matrices);
      g_ptr_array_add (children, temporary);
    }
  while (!parser->statement->broken && take_sign (parser, ','));
  return finish (parser, adopt (parser, new_statement (parser, GPSS_PLUS_BLOCK, span), (GpssPlus **) children->pdata,
                                children->len));
}

static GpssPlus *
parse_conditional (GpssParser *parser, GpssPlusKind kind, GpssSpan span)
{
  GpssPlus *statement = new_statement (parser, kind, span);
  GpssPlus *branches[2];
  guint count = 0;

  statement->value = gpss_parse_expression (parser);
  if (statement->value == NULL)
    return NULL;
  if (!take_keyword (parser, kind == GPSS_PLUS_IF ? "THEN" : "DO"))
    {
      gpss_parser_skip_space (parser);
      gpss_parser_expected (parser, kind == GPSS_PLUS_IF ? _ ("THEN should follow the condition.")
                                                         : _ ("DO should follow the condition."));
      return NULL;
    }
  branches[count++] = parse_statement (parser);
  if (branches[0] != NULL && kind == GPSS_PLUS_IF && take_keyword (parser, "ELSE"))
    branches[count++] = parse_statement (parser);
  return adopt (parser, statement, branches, count);
}

static GpssPlus *
parse_jump (GpssParser *parser, GpssPlusKind kind, GpssSpan span)
{
  GpssPlus *statement = new_statement (parser, kind, span);

  gpss_parser_skip_space (parser);
  if (kind == GPSS_PLUS_GOTO)
    statement->target = parse_target (parser, FALSE);
  else if (*parser->at != ';')
    statement->value = gpss_parse_expression (parser);
  return finish (parser, statement);
}

/* An assignment, a call or a label: each begins with a name. */
static GpssPlus *
parse_simple (GpssParser *parser, GpssSpan span)
{
  GpssExpression *first = gpss_parse_term (parser);
  GpssPlus *statement = new_statement (parser, GPSS_PLUS_CALL, span);

  if (first == NULL)
    return NULL;
  if (first->kind == GPSS_EXPRESSION_CALL)
    statement->value = first;
  else if (first->kind == GPSS_EXPRESSION_NAME && take_sign (parser, ':'))
    {
      GpssPlus *labelled = parse_statement (parser);

      *statement = (GpssPlus){ GPSS_PLUS_LABEL, span, first };
      return adopt (parser, statement, &labelled, 1);
    }
  else if (first->kind == GPSS_EXPRESSION_ATTRIBUTE)
    gpss_parser_report (
        parser, GPSS_SEVERITY_ERROR, "syntax", first->span,
        _ ("A procedure can read an attribute but cannot assign to it. Use a variable defined by EQU."));
  else if ((first->kind == GPSS_EXPRESSION_NAME || first->kind == GPSS_EXPRESSION_ELEMENT) && take_sign (parser, '='))
    *statement = (GpssPlus){ GPSS_PLUS_ASSIGN, span, first, gpss_parse_expression (parser) };
  else
    gpss_parser_report (parser, GPSS_SEVERITY_ERROR, "syntax", first->span,
                        _ ("An assignment or a call is needed here. Is an END missing above?"));
  return finish (parser, statement);
}

static GpssPlus *
parse_by_keyword (GpssParser *parser, GpssSpan span)
{
  if (gpss_parser_take_word (parser, "BEGIN"))
    return parse_block (parser, span);
  if (gpss_parser_take_word (parser, "TEMPORARY"))
    return parse_temporaries (parser, span);
  if (gpss_parser_take_word (parser, "IF"))
    return parse_conditional (parser, GPSS_PLUS_IF, span);
  if (gpss_parser_take_word (parser, "WHILE"))
    return parse_conditional (parser, GPSS_PLUS_WHILE, span);
  if (gpss_parser_take_word (parser, "GOTO"))
    return parse_jump (parser, GPSS_PLUS_GOTO, span);
  if (gpss_parser_take_word (parser, "RETURN"))
    return parse_jump (parser, GPSS_PLUS_RETURN, span);
  if (gpss_parser_take (parser, ';'))
    return new_statement (parser, GPSS_PLUS_BLOCK, span);
  return parse_simple (parser, span);
}

static GpssPlus *
parse_statement (GpssParser *parser)
{
  gpss_parser_skip_space (parser);

  const GpssSpan span = gpss_parser_span (parser, parser->at, gpss_parser_word_end (parser, parser->at));
  if (parser->nesting >= GPSS_MAX_NESTING)
    {
      gpss_parser_report (parser, GPSS_SEVERITY_ERROR, "limit", span,
                          _ ("This is nested more than %d deep. Split it into variables or procedures."),
                          GPSS_MAX_NESTING);
      return NULL;
    }
  parser->nesting++;
  GpssPlus *statement = parse_by_keyword (parser, span);
  parser->nesting--;
  return statement;
}

/* After an error: goes to the END that closes the procedure, so that its other lines are not read as blocks. */
static void
skip_procedure (GpssParser *parser, const char *start)
{
  const char *failed = parser->at;
  int depth = 0;

  for (parser->at = start; *parser->at != '\0'; gpss_parser_skip_space (parser))
    if (gpss_parser_take_word (parser, "BEGIN"))
      depth++;
    else if (gpss_parser_take_word (parser, "END"))
      {
        if (--depth <= 0)
          return;
      }
    else if (gpss_parser_take_word (parser, "GENERATE") || gpss_parser_take_word (parser, "PROCEDURE"))
      break;
    else
      parser->at = MAX (g_utf8_next_char (parser->at), gpss_parser_word_end (parser, parser->at));
  parser->at = failed;
}

static gboolean
parse_heading (GpssParser *parser)
{
  GpssStatement *statement = parser->statement;
  GpssExpression *head = gpss_parse_term (parser);
  gboolean sound = head != NULL && head->kind == GPSS_EXPRESSION_CALL;

  for (guint index = 0; sound && index < head->child_count; index++)
    sound = head->children[index]->kind == GPSS_EXPRESSION_NAME;
  if (!sound)
    {
      gpss_parser_report (
          parser, GPSS_SEVERITY_ERROR, "syntax", head != NULL ? head->span : statement->verb_span,
          _ ("A procedure begins with its name and the names of its arguments, as in Area(Width,Height)."));
      return FALSE;
    }
  statement->head = head;
  statement->label = head->text;
  statement->label_span = head->span;
  return TRUE;
}

void
gpss_parse_procedure (GpssParser *parser)
{
  const char *start = parser->at;

  parser->in_plus = TRUE;
  if (parse_heading (parser))
    parser->statement->body = parse_statement (parser);
  if (parser->statement->broken)
    skip_procedure (parser, start);
  parser->in_plus = FALSE;
}
