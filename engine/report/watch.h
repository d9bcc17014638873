/* Derived measures, kept in the deck as `* watch: Share lost = N$Lost / N$In` or `* watch: Q$Line`. */
#pragma once

#include "engine/sim/sim.h"

typedef struct
{
  char *name; /* the expression itself if the line gives none */
  char *expression;
  GpssSpan span; /* the line, without its end */
} GpssWatch;

/* GpssWatch for each such line, in order. */
GArray *gpss_watches_list (const GpssModel *model);
/* Adds a hint for each one that cannot be read. */
void gpss_watches_check (const GpssModel *model, GPtrArray *diagnostics);
/* Edits, as GpssReplacement, that add a line after the last watch, and that take one out. `name` may be NULL. */
GArray *gpss_watches_add (const GpssModel *model, const char *name, const char *expression);
GArray *gpss_watches_remove (const GpssModel *model, const GpssWatch *watch);
