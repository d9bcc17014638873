/* The three languages that the engine reads, and what sets them apart. */
#pragma once

#include <glib.h>

typedef enum
{
  GPSS_DIALECT_AUTOMATIC, /* only as a request: take the deck's own word, or its signs */
  GPSS_DIALECT_CLASSIC,
  GPSS_DIALECT_H,
  GPSS_DIALECT_WORLD,
} GpssDialect;

/* "classic", "h" or "world", as written in decks and on the command line. */
const char *gpss_dialect_name (GpssDialect dialect);
/* Translated, for people: "GPSS World". */
const char *gpss_dialect_title (GpssDialect dialect);
/* GPSS_DIALECT_AUTOMATIC if there is no such dialect. */
GpssDialect gpss_dialect_from_name (const char *name);

/* Whether blocked transactions stay on the current events chain, as opposed to the handover scheduler. */
static inline gboolean
gpss_dialect_scans (GpssDialect dialect)
{
  return dialect != GPSS_DIALECT_WORLD;
}
