/* Numbers are printed in the C locale, and then given their sign. */
#include "engine/deck/decimals.h"

#include <glib/gi18n.h>
#include <string.h>

/* UTF-8 never has this byte, so no text can be taken for a number. */
#define FENCE '\xff'

static GPrivate comma_is_wanted;

GpssDecimals
gpss_decimals_begin (gboolean wants_comma)
{
  const GpssDecimals decimals = { g_private_get (&comma_is_wanted) };

  g_private_set (&comma_is_wanted, GINT_TO_POINTER (wants_comma));
  return decimals;
}

void
gpss_decimals_end (const GpssDecimals *decimals)
{
  g_private_set (&comma_is_wanted, decimals->outer);
}

char
gpss_get_decimal_sign (void)
{
  /* Translators: the one character between a number's whole part and its fraction. */
  return g_private_get (&comma_is_wanted) != NULL || *C_ ("decimal sign", ".") == ',' ? ',' : '.';
}

char *
gpss_localize_number (char *digits)
{
  return g_strdelimit (digits, ".", gpss_get_decimal_sign ());
}

static char *
fence_numbers (const char *format)
{
  GString *fenced = g_string_new (NULL);

  for (const char *at = format, *end; *at != '\0'; at = end)
    {
      const char *last = *at == '%' ? at + 1 + strspn (at + 1, "0123456789$.*+-# ") : at;

      end = last + (*last != '\0');
      if (*at == '%' && (*last == 'e' || *last == 'f' || *last == 'g'))
        g_string_append_printf (fenced, "%c%.*s%c", FENCE, (int) (end - at), at, FENCE);
      else
        g_string_append_len (fenced, at, end - at);
    }
  return g_string_free (fenced, FALSE);
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* It is the caller's format, which has been checked. */
char *
gpss_say_valist (const char *format, va_list arguments)
{
  g_autofree char *fenced = fence_numbers (format);
  char *text = g_strdup_vprintf (fenced, arguments), *end = text;
  gboolean is_number = FALSE;

  for (const char *at = text; *at != '\0'; at++)
    if (*at == FENCE)
      is_number = !is_number;
    else if (is_number && *at == '.')
      *end++ = gpss_get_decimal_sign ();
    else
      *end++ = *at;
  *end = '\0';
  return text;
}
#pragma GCC diagnostic pop

char *
gpss_say (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  char *text = gpss_say_valist (format, arguments);
  va_end (arguments);
  return text;
}
