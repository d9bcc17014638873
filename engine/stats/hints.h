/* Hints to the compiler, for the code that nearly every step of a run goes through. */
#pragma once

#include <glib.h>

/* Such rules are written once, in headers, and built into the scheduler's loop. */
#define GPSS_HOT G_ALWAYS_INLINE static inline
#define GPSS_COLD __attribute__ ((cold))

/* GCC loses many of GLib's own hints as it inlines, and then jumps about on the common path. */
#define GPSS_LIKELY(condition) __builtin_expect_with_probability (!!(condition), 1, 0.995)
#define GPSS_UNLIKELY(condition) __builtin_expect_with_probability (!!(condition), 0, 0.995)
