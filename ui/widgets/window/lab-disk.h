/* Reading and replacing a model's file. These calls block, so the window makes them from a thread. */
#pragma once

#include <gio/gio.h>

/* What tells one version of the file from the next, or NULL if there is no such file. */
char *lab_disk_dup_version (GFile *file);
/* Whatever happens, the file holds either all of the old text or all of the new. A link stays a link. */
gboolean lab_disk_replace (GFile *file, const char *text, GError **error);
