/* Brings the spellings of a student's name to one form. */
#include "engine/mark/spelling.h"

#include "engine/deck/syntax.h"

#define CYRILLIC_YE 0x435
#define CYRILLIC_YO 0x451

GStrv
gpss_spelling_split (const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_autofree char *composed = g_utf8_normalize (folded, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) words = g_string_new (NULL);

  for (const char *place = composed; *place != '\0'; place = g_utf8_next_char (place))
    {
      const gunichar character = g_utf8_get_char (place);

      if (g_unichar_isalnum (character))
        g_string_append_unichar (words, character == CYRILLIC_YO ? CYRILLIC_YE : character);
      else if (words->len > 0 && words->str[words->len - 1] != ' ')
        g_string_append_c (words, ' ');
    }
  return g_strsplit (g_strchomp (words->str), " ", -1);
}

static char *
simplify (const char *word)
{
  static const char *const rules[][2] = { { "y", "i" },  { "j", "i" },     { "w", "v" },    { "x", "ks" },
                                          { "kh", "h" }, { "shch", "sh" }, { "sch", "sh" }, { "ts", "c" },
                                          { "tc", "c" }, { "ii", "i" },    { "io", "e" },   { "ie", "e" } };
  GString *simple = g_string_new (NULL);

  for (const char *place = word; *place != '\0'; place = g_utf8_next_char (place))
    gpss_append_latin (simple, g_utf8_get_char (place));
  for (guint index = 0; index < G_N_ELEMENTS (rules); index++)
    g_string_replace (simple, rules[index][0], rules[index][1], 0);
  return g_string_free (simple, FALSE);
}

GStrv
gpss_spelling_split_loosely (const char *text)
{
  g_autoptr (GRegex) joint = g_regex_new ("(?<=\\p{Ll})(?=[\\p{Lu}\\d])|(?<=\\d)(?=\\p{Lu})", 0, 0, NULL);
  g_autofree char *parted = g_regex_replace_literal (joint, text, -1, 0, " ", 0, NULL);
  GStrv words = gpss_spelling_split (parted);

  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *exact = *word;

      *word = simplify (exact);
    }
  return words;
}
