/* The log of a run's dealings with files, from which a replay gets the same answers without touching the disk. */
#pragma once

#include <glib.h>

/* An empty log. */
GArray *gpss_transfers_new (void);
/* `text` is what was read, or NULL for a write or a failure. `error` is NULL for a success. */
void gpss_transfers_add (GArray *transfers, const char *text, const GError *error);
/* Gives the outcome of the `index`-th transfer again. `text` is NULL for a write. */
gboolean gpss_transfers_replay (const GArray *transfers, guint index, char **text, GError **error);
