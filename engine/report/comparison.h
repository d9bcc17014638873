/* Runs side by side. */
#pragma once

#include "engine/report/report.h"

/* A row for each figure and a column for each run, then how far the last is from the first. */
GpssGrid *gpss_reports_compare (const GpssReport *const *reports, const char *const *names, guint count,
                                gboolean only_differences);
/* The lines that were changed, removed or added between two decks. Spacing is ignored. */
GpssGrid *gpss_decks_compare (const char *before, const char *after, const char *before_name, const char *after_name);
