/* The decimal sign of numbers that are shown to people. Decks, printouts and files of data always have a point. */
#pragma once

#include <glib.h>

/* '.' or ','. */
char gpss_get_decimal_sign (void);
/* Puts the decimal sign of the user's language in a number, in place. */
char *gpss_localize_number (char *digits);
/* As g_strdup_printf(), with that sign in what %f, %g and %e give. Text keeps its points. */
char *gpss_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
char *gpss_say_valist (const char *format, va_list arguments) G_GNUC_PRINTF (1, 0);

/* A standard for documents can ask for a decimal comma in a language that has a point. Until this is cleared, the
 * thread gets a comma if one is wanted. */
typedef struct
{
  gpointer outer;
} GpssDecimals;

GpssDecimals gpss_decimals_begin (gboolean wants_comma);
void gpss_decimals_end (const GpssDecimals *decimals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GpssDecimals, gpss_decimals_end)
