/* How names are spelt and compared. */
#include "engine/deck/syntax.h"

/* Longer names are simply far apart, which bounds the work. */
#define LONGEST_COMPARED 64

char *
gpss_name_fold (const char *name)
{
  if (g_str_is_ascii (name))
    return g_ascii_strup (name, -1);

  /* Letter by letter, because g_utf8_strup() follows the locale, and a Turkish one has another capital for i. */
  g_autofree char *composed = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  GString *capitals = g_string_new (NULL);
  for (const char *at = composed; *at != '\0'; at = g_utf8_next_char (at))
    g_string_append_unichar (capitals, g_unichar_toupper (g_utf8_get_char (at)));
  return g_string_free (capitals, FALSE);
}

gboolean
gpss_texts_match (const char *first, const char *second)
{
  if (first == NULL || second == NULL || g_str_equal (first, second))
    return first != NULL && second != NULL;

  g_autofree char *left = gpss_name_fold (first), *right = gpss_name_fold (second);
  return g_str_equal (left, right);
}

char *
gpss_name_to_latin (const char *name)
{
  static const char cyrillic[] = "АВЕКМНОРСТУХІ", latin[] = "ABEKMHOPCTYXI";
  GString *result = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    {
      const gunichar letter = g_utf8_get_char (at);
      const char *twin = g_utf8_strchr (cyrillic, -1, letter);

      g_string_append_unichar (result,
                               twin != NULL ? (gunichar) latin[g_utf8_pointer_to_offset (cyrillic, twin)] : letter);
    }
  return g_string_free (result, FALSE);
}

gboolean
gpss_is_valid_name (const char *text, GpssDialect dialect)
{
  g_autoptr (GpssDeck) deck = gpss_deck_parse_expression (text, dialect);
  const GpssStatement *statement = deck->statements->pdata[0];
  const GpssExpression *name = statement->fields[0].expression;

  return !statement->broken && name->kind == GPSS_EXPRESSION_NAME && name->span.end - name->span.start == deck->length
         && text[0] != '&' && gpss_verb_find (name->text, dialect) == GPSS_VERB_UNKNOWN
         && gpss_attribute_find (name->text, dialect) == NULL;
}

/* Swapping two neighbours counts as one edit. */
guint
gpss_name_distance (const char *first, const char *second)
{
  glong rows, columns;
  g_autofree gunichar *left = g_utf8_to_ucs4_fast (first, -1, &rows);
  g_autofree gunichar *right = g_utf8_to_ucs4_fast (second, -1, &columns);
  guint8 costs[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];

  if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED || rows == 0 || columns == 0)
    return g_str_equal (first, second) ? 0 : (guint) MAX (rows, columns);
  for (glong row = 0; row <= rows; row++)
    for (glong column = 0; column <= columns; column++)
      {
        glong cost = row + column;

        if (row > 0 && column > 0)
          cost = MIN (MIN (costs[row - 1][column], costs[row][column - 1]) + 1,
                      costs[row - 1][column - 1] + (left[row - 1] != right[column - 1]));
        if (row > 1 && column > 1 && left[row - 1] == right[column - 2] && left[row - 2] == right[column - 1])
          cost = MIN (cost, costs[row - 2][column - 2] + 1);
        costs[row][column] = (guint8) cost;
        if (row == rows && column == columns)
          return (guint) cost;
      }
  g_assert_not_reached ();
}

/* Desk1 and Desk2 are two of a series, and neither is a slip for the other. */
static gboolean
differ_in_digits (const char *first, const char *second)
{
  for (; *first != '\0' && *second != '\0'; first++, second++)
    if (*first != *second && !(g_ascii_isdigit (*first) && g_ascii_isdigit (*second)))
      return FALSE;
  return *first == *second;
}

gboolean
gpss_name_is_nearer (const char *written, const char *candidate, guint *least)
{
  g_autofree char *left = gpss_name_to_latin (written), *right = gpss_name_to_latin (candidate);
  const guint distance = gpss_name_distance (left, right), most = g_utf8_strlen (left, -1) > 4 ? 2 : 1;

  if (distance >= *least || distance > most || (distance > 0 && differ_in_digits (left, right)))
    return FALSE;
  *least = distance;
  return TRUE;
}

void
gpss_append_latin (GString *text, gunichar letter)
{
  static const char letters[] = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўßłøđðæœþı";
  static const char *const latin[] = { "a",  "b",  "v",    "g", "d", "e", "e", "zh", "z",  "i",  "y",  "k",
                                       "l",  "m",  "n",    "o", "p", "r", "s", "t",  "u",  "f",  "kh", "ts",
                                       "ch", "sh", "shch", "",  "y", "",  "e", "yu", "ya", "i",  "yi", "ye",
                                       "g",  "u",  "ss",   "l", "o", "d", "d", "ae", "oe", "th", "i" };
  const char *found = g_utf8_strchr (letters, -1, g_unichar_tolower (letter));
  const gsize start = text->len;
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];

  g_unichar_fully_decompose (letter, TRUE, parts, G_N_ELEMENTS (parts));
  if (found != NULL)
    g_string_append (text, latin[g_utf8_pointer_to_offset (letters, found)]);
  else if (parts[0] == '_' || (parts[0] < 0x80 && g_ascii_isalnum ((char) parts[0])))
    g_string_append_c (text, (char) parts[0]);
  else if (!g_unichar_ismark (letter))
    g_string_append_printf (text, "u%x", letter);
  if (g_unichar_isupper (letter))
    text->str[start] = g_ascii_toupper (text->str[start]);
}
