/* The rules of arithmetic, shared by the compiler, which folds constants, and the simulator. */
#pragma once

#include "engine/deck/syntax.h"

#include <math.h>
#ifdef __x86_64__
#include <emmintrin.h>
#endif

/* Rounds towards zero. Gives G_MININT64 for what is too large or is no number, as x86-64 does in one instruction. */
static inline gint64
gpss_whole (double value)
{
#ifdef __x86_64__
  return _mm_cvttsd_si64 (_mm_set1_pd (value));
#else
  return fabs (value) < 0x1p63 ? (gint64) value : G_MININT64;
#endif
}

/* With no branch, which CLAMP() would have. */
static inline double
gpss_clamp (double value, double low, double high)
{
#ifdef __x86_64__
  return _mm_cvtsd_f64 (_mm_min_sd (_mm_max_sd (_mm_set1_pd (value), _mm_set1_pd (low)), _mm_set1_pd (high)));
#else
  return fmin (fmax (value, low), high);
#endif
}

/* Faster than trunc(), which is a library call on the baseline x86-64. */
G_ALWAYS_INLINE static inline double
gpss_truncate (double value)
{
  const gint64 whole = gpss_whole (value);

  return G_LIKELY (whole != G_MININT64) ? (double) whole : value;
}

/* Whether both are numbers that fit 32 bits, and the divisor is at least 1. */
static inline gboolean
gpss_remainder_is_short (double left, double right)
{
  return ((guint64) gpss_whole (left) | ((guint64) gpss_whole (right) - 1)) < G_MAXINT32;
}

/* Of the whole parts. Integer division is several times faster than fmod(), and faster still in 32 bits. */
static inline double
gpss_remainder (double left, double right)
{
  const gint64 dividend = gpss_whole (left), divisor = gpss_whole (right);

  if (G_LIKELY (gpss_remainder_is_short (left, right)))
    return (gint32) ((guint32) dividend % (guint32) divisor);
  if (dividend >= 0 && divisor >= 1)
    return (double) (dividend % divisor);
  return fmod (gpss_truncate (left), gpss_truncate (right));
}

/* The result may be infinite or not a number. A unary operation ignores `right`. */
static inline double
gpss_operate (GpssOperation operation, double left, double right)
{
  switch (operation)
    {
    case GPSS_OPERATION_NEGATE:
      return 0 - left;
    case GPSS_OPERATION_NOT:
      return left == 0;
    case GPSS_OPERATION_POWER:
      return pow (left, right);
    case GPSS_OPERATION_MULTIPLY:
      return left * right;
    case GPSS_OPERATION_DIVIDE:
      return left / right;
    case GPSS_OPERATION_QUOTIENT:
      return gpss_truncate (left / right);
    case GPSS_OPERATION_REMAINDER:
      return gpss_remainder (left, right);
    case GPSS_OPERATION_ADD:
      return left + right;
    case GPSS_OPERATION_SUBTRACT:
      return left - right;
    case GPSS_OPERATION_EQUAL:
      return left == right;
    case GPSS_OPERATION_UNEQUAL:
      return left != right;
    case GPSS_OPERATION_GREATER:
      return left > right;
    case GPSS_OPERATION_AT_LEAST:
      return left >= right;
    case GPSS_OPERATION_LESS:
      return left < right;
    case GPSS_OPERATION_AT_MOST:
      return left <= right;
    case GPSS_OPERATION_AND:
      return left != 0 && right != 0;
    default:
      return left != 0 || right != 0;
    }
}

static inline gboolean
gpss_operation_compares (GpssOperation operation)
{
  return operation == GPSS_OPERATION_EQUAL || operation == GPSS_OPERATION_UNEQUAL || operation == GPSS_OPERATION_GREATER
         || operation == GPSS_OPERATION_AT_LEAST || operation == GPSS_OPERATION_LESS
         || operation == GPSS_OPERATION_AT_MOST;
}
