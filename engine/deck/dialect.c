#include "engine/deck/dialect.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  const char *title;
} dialects[] = {
  [GPSS_DIALECT_AUTOMATIC] = { "automatic", N_ ("Automatic") },
  [GPSS_DIALECT_CLASSIC] = { "classic", N_ ("Classic (GPSS/360 and V)") },
  [GPSS_DIALECT_H] = { "h", N_ ("GPSS/H") },
  [GPSS_DIALECT_WORLD] = { "world", N_ ("GPSS World") },
};

const char *
gpss_dialect_name (GpssDialect dialect)
{
  return dialects[dialect].name;
}

const char *
gpss_dialect_title (GpssDialect dialect)
{
  return _ (dialects[dialect].title);
}

GpssDialect
gpss_dialect_from_name (const char *name)
{
  for (GpssDialect dialect = GPSS_DIALECT_CLASSIC; dialect <= GPSS_DIALECT_WORLD; dialect++)
    if (g_ascii_strcasecmp (name, dialects[dialect].name) == 0)
      return dialect;
  return GPSS_DIALECT_AUTOMATIC;
}
