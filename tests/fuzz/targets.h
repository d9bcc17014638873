/* What the fuzzers try. Each target takes any bytes, and aborts if the engine breaks a promise. */
#pragma once

#include <glib.h>

/* The file readers. */
void fuzz_files (const guint8 *data, gsize size);
/* The parser, the compiler and whatever else looks at a deck without running it. */
void fuzz_parser (const guint8 *data, gsize size);
/* A bounded run of whatever compiles. The deck's files are imaginary. */
void fuzz_runs (const guint8 *data, gsize size);
