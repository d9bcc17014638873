/* The IBM dialects write a parameter's type after its number or name: 2PH, KIND$PF, (KIND)PL. */
#include "engine/deck/parser.h"

/* Where the type would stand after the parameter that begins at `at`, or NULL. */
static const char *
find_type (const GpssParser *parser, const char *at)
{
  if (g_ascii_isdigit (*at))
    return at + strspn (at, "0123456789");
  if (*at != '(')
    {
      const char *end = gpss_parser_word_end (parser, at);

      return end != at && *end == '$' ? end + 1 : NULL;
    }
  for (int depth = 0; *at != '\0' && *at != '\n'; at++)
    if ((depth += (*at == '(') - (*at == ')')) == 0)
      return at + 1;
  return NULL;
}

static const GpssAttributeSpec *
type_at (const GpssParser *parser, const char *at)
{
  if (at == NULL || gpss_parser_word_end (parser, at) - at != 2)
    return NULL;

  const char name[] = { g_ascii_toupper (at[0]), g_ascii_toupper (at[1]), '\0' };
  const GpssAttributeSpec *attribute = gpss_attribute_find (name, parser->dialect);
  return attribute != NULL && attribute->sna == GPSS_SNA_P ? attribute : NULL;
}

/* Gives what names the parameter, and its attribute in `type`. That stays NULL, and nothing is read, if no type is
 * written. */
GpssExpression *
gpss_parse_typed_parameter (GpssParser *parser, const GpssAttributeSpec **type)
{
  const char *start = parser->at, *end = find_type (parser, start);
  GpssExpression *which;

  if ((*type = type_at (parser, end)) == NULL)
    return NULL;
  if (end[-1] == '$')
    {
      which = gpss_parser_new_node (parser, GPSS_EXPRESSION_NAME, gpss_parser_span (parser, start, end - 1));
      which->text = gpss_parser_capitals (parser, start, end - 1);
    }
  else
    which = gpss_parse_term (parser);
  parser->at = end + 2;
  return which;
}

/* MP2PL, MP$BEGUN$PL or MP(BEGUN)PL: the clock less that parameter. Reads nothing if something else stands here. */
GpssExpression *
gpss_parse_typed_transit (GpssParser *parser)
{
  const char *start = parser->at;
  const GpssAttributeSpec *type = NULL;

  if (g_ascii_strncasecmp (start, "MP", 2) != 0 || gpss_parser_starts_word (start + 2))
    return NULL;
  parser->at += start[2] == '$' ? 3 : 2;

  GpssExpression *which = gpss_parse_typed_parameter (parser, &type);
  if (type == NULL)
    parser->at = start;
  if (which == NULL)
    return NULL;

  const GpssSpan span = gpss_parser_span (parser, start, parser->at);
  GpssExpression *node =
      gpss_parser_finish_attribute (parser, span, gpss_attribute_find ("MP", parser->dialect), which);
  if (node != NULL)
    node->width = type->width;
  return node;
}
