/* The reference of the statements, straight from the statement table. */
#pragma once

#include "engine/deck/verb.h"

#include <adwaita.h>

#define LAB_TYPE_HELP (lab_help_get_type ())
G_DECLARE_FINAL_TYPE (LabHelp, lab_help, LAB, HELP, AdwWindow)

/* Opens at that statement, or at the first for GPSS_VERB_UNKNOWN. */
void lab_help_present (GtkWindow *parent, GpssVerb verb);
