/* Where the programs find their own files. Nothing is fixed at build time, so an installation can be moved. */
#pragma once

#include <glib.h>

/* The folder `installed` under the prefix, or the folder `built` when the program runs from its build tree. */
char *lab_installation_dup_folder (const char *installed, const char *built);
/* Takes the user's locale and translations. Each program calls it first. */
void lab_installation_set_up_locale (void);
