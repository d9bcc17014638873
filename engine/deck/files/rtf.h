/* The plain text of an RTF document, as GPSS World and WordPad write it. */
#pragma once

#include <glib.h>

/* `data` begins at the document's opening brace. The result is UTF-8 whose lines end in \n, or NULL if the document
 * is cut short. */
char *gpss_rtf_to_text (const char *data, gsize length);
