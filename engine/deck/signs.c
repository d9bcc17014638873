/* Which dialect a deck is in. Its own word counts first; then a library distribution or PLUS means GPSS World, a
 * construct that only GPSS/H has means that, and anything else is GPSS World. Nothing in a text tells GPSS/360 from
 * GPSS/H, so `classic` is never guessed. */
#include "engine/deck/parser.h"

#define LONGEST_SIGN 16

typedef struct
{
  gboolean world, h, simulate, end;
} Signs;

/* Returns where the word ends. A word too long to be a sign is copied as "". */
static const char *
copy_word (const GpssParser *parser, const char *at, char *word)
{
  const char *end = gpss_parser_word_end (parser, at);
  const gsize length = end - at < LONGEST_SIGN ? (gsize) (end - at) : 0;

  for (gsize index = 0; index < length; index++)
    word[index] = g_ascii_toupper (at[index]);
  word[length] = '\0';
  return end;
}

static gboolean
is_verb_in (const char *word, GpssDialect dialect)
{
  return gpss_verb_find (word, dialect) != GPSS_VERB_UNKNOWN;
}

static void
read_verb_signs (const GpssParser *parser, const char *line, Signs *signs)
{
  char first[LONGEST_SIGN], second[LONGEST_SIGN];
  const char *after_first = copy_word (parser, line, first);

  copy_word (parser, gpss_parser_after_blanks (after_first), second);
  if (!is_verb_in (first, GPSS_DIALECT_WORLD) && is_verb_in (second, GPSS_DIALECT_WORLD))
    return;
  signs->world |= g_str_equal (first, "PROCEDURE") || g_str_equal (first, "EXPERIMENT");
  signs->simulate |= g_str_equal (first, "SIMULATE");
  signs->end |= g_str_equal (first, "END") && !is_verb_in (second, GPSS_DIALECT_WORLD);
  signs->h |= g_str_equal (first, "REALLOCATE") || g_str_equal (second, "FILEDEF") || g_str_equal (second, "STARTMACRO")
              || ((g_str_equal (first, "PUTPIC") || g_str_equal (first, "BPUTPIC")));
}

static void
read_operand_signs (const GpssParser *parser, const char *line, Signs *signs)
{
  for (const char *at = line; *at != '\n' && *at != '\0' && *at != ';' && *at != '"';)
    {
      char word[LONGEST_SIGN];
      const char *end = copy_word (parser, at, word);
      const char before = at == line ? ' ' : at[-1];

      if (end == at)
        signs->h |= at[0] == '&' && g_ascii_isalpha (at[1]) && strchr (" \t,(=", before) != NULL;
      else if (before != '$' && before != '*' && *gpss_parser_after_blanks (end) == '(')
        {
          const GpssBuiltinSpec *world = gpss_builtin_find (word, GPSS_DIALECT_WORLD);
          const GpssAttributeSpec *attribute = gpss_attribute_find (word, GPSS_DIALECT_H);

          signs->world |=
              world != NULL && world->builtin == GPSS_BUILTIN_DISTRIBUTION && (*end == '(' || before == '(');
          signs->h |=
              *end == '('
              && (g_str_has_prefix (word, "RV") || (attribute != NULL && attribute->entity != GPSS_ENTITY_NONE));
        }
      else
        signs->h |= before != '$' && g_str_has_prefix (word, "FRN") && g_ascii_isdigit (word[3]);
      at = MAX (end, g_utf8_next_char (at));
    }
}

GpssDialect
gpss_parser_detect_dialect (const GpssParser *parser)
{
  Signs signs = { FALSE };

  for (const char *line = parser->text; *line != '\0'; line += *line == '\n')
    {
      const char *key, *value;
      char word[LONGEST_SIGN];

      line = gpss_parser_after_blanks (line);
      line = gpss_parser_after_blanks (line + strspn (line, "0123456789"));
      if (gpss_parser_read_directive (line, &key, &value) && g_str_equal (key, "dialect"))
        {
          copy_word (parser, value, word);
          if (gpss_dialect_from_name (word) != GPSS_DIALECT_AUTOMATIC)
            return gpss_dialect_from_name (word);
        }
      else if (*line != '*' && *line != ';')
        {
          read_verb_signs (parser, line, &signs);
          read_operand_signs (parser, line, &signs);
        }
      line = gpss_parser_line_end (line);
    }
  return !signs.world && (signs.h || (signs.simulate && signs.end)) ? GPSS_DIALECT_H : GPSS_DIALECT_WORLD;
}
