/* Values: numbers, strings and "unspecified", all held in a double. */
#pragma once

#include "engine/sim/state.h"

GpssValue gpss_value_unspecified (void);
gboolean gpss_value_is_unspecified (GpssValue value);
/* Strings are interned, and last as long as the simulation. */
GpssValue gpss_value_from_string (GpssSim *sim, const char *text);
/* NULL unless the value is a string. */
const char *gpss_value_get_string (const GpssSim *sim, GpssValue value);
/* As PLUS prints it. */
char *gpss_value_dup_text (const GpssSim *sim, GpssValue value);
/* The number that a text begins with, or 0. */
double gpss_text_to_number (const char *text);
/* For a value that is not a number: a string gives its leading number, and an unspecified one fails. */
GPSS_COLD double gpss_value_convert (GpssSim *sim, GpssValue value);

GPSS_HOT double
gpss_value_to_number (GpssSim *sim, GpssValue value)
{
  return GPSS_LIKELY (!isnan (value)) ? value : gpss_value_convert (sim, value);
}

/* Truncated, and held to a range in which sums of counts cannot overflow. */
GPSS_HOT gint64
gpss_number_to_integer (double number)
{
  return (gint64) CLAMP (number, -0x1p53, 0x1p53);
}
