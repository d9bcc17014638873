/* clang-tidy reads this before each file. GLib makes five inline functions for each type that g_autoptr() can hold, and
 * going through those of GTK took most of its time. None of the checks follows a cleanup. */
#pragma once

/* A file's own request for this would come too late. */
#define _POSIX_C_SOURCE 200809L

#if __has_include(<glib.h>)
#include <glib.h>
#endif

void gpss_lint_clean_up (const void *variable);

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)
#undef g_autoptr
#define g_autoptr(Type) __attribute__ ((cleanup (gpss_lint_clean_up))) __typeof__ (Type *)
#undef g_autolist
#define g_autolist(Type) __attribute__ ((cleanup (gpss_lint_clean_up))) __typeof__ (GList *)
#undef g_autoslist
#define g_autoslist(Type) __attribute__ ((cleanup (gpss_lint_clean_up))) __typeof__ (GSList *)
