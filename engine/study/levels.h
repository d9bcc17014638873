/* Numbers, lists and ranges as a plan writes them. */
#pragma once

#include <glib.h>

/* The whole text must be one finite number, with a decimal point. Blanks around it are allowed. */
gboolean gpss_levels_parse_number (const char *text, double *number);
/* "1,2,4", "1..4", "0.5..0.9:0.1" or a mixture, to an array of double. */
GArray *gpss_levels_parse (const char *text, GError **error);
/* A few levels around a value, as a first proposal. */
char *gpss_levels_propose (double value, gboolean whole);
