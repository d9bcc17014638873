/* The random number streams of GPSS World and GPSS/H. A stream is a plain value: copying it copies its future. */
#pragma once

#include "engine/stats/logarithm.h"

#include <math.h>
#include <string.h>

#define GPSS_RANDOM_MODULUS 2147483647U
#define GPSS_RANDOM_BATCH 128 /* states turned into bytes at a time */
#define GPSS_RANDOM_WORLD_VALUES 1000000
#define GPSS_RANDOM_NOWHERE G_MAXUINT32
#define GPSS_RANDOM_H_MULTIPLIER 742938285U

typedef enum
{
  GPSS_GENERATOR_WORLD,
  GPSS_GENERATOR_H,
} GpssGenerator;

typedef struct
{
  GpssGenerator generator;
  guint32 state;       /* the last that was made; under GPSS/H it has yet to be drawn, so no draw waits for it */
  guint64 states_made; /* since it was seeded */
  /* GPSS World hands out the three low bytes of each state, and a draw takes only as many as it needs. */
  guint32 position, filled;
  /* The exponential variate of the draw that would take the bytes between these two positions, if the first is not
   * NOWHERE. Under GPSS/H the first is a state. */
  guint32 foreseen_from, foreseen_to;
  double foreseen;
  /* A bit for each site in a model that draws: those that an exponential has followed, and the last to draw. */
  guint32 followed_sites, last_site;
  guint8 bytes[3 * GPSS_RANDOM_BATCH + 8];
} GpssRandom;

/* For GPSS World `seed` is the first state; for GPSS/H it is a position in the one sequence. */
void gpss_random_seed (GpssRandom *random, GpssGenerator generator, guint64 seed);
/* Starts `position` states into the generator's cycle, for streams that must not overlap. */
void gpss_random_place (GpssRandom *random, GpssGenerator generator, guint64 position);
/* A seed of at most nine digits for each key, unrelated to that of any other key. That of 1 is 1. */
guint32 gpss_random_scatter (guint64 key);
/* A further number from 0 to below 1 that goes by where the stream stands, and takes nothing from it. */
double gpss_random_aside (const GpssRandom *random);
/* How many states the draws so far have used up. */
guint64 gpss_random_count_used (const GpssRandom *random);
/* Tries until it has a number below `limit`. */
guint32 gpss_random_world_persist (GpssRandom *random, guint32 limit);
/* With a mean of 1. */
double gpss_random_h_exponential (GpssRandom *random);
/* For a draw that was not foreseen. */
double gpss_random_world_draw_logarithm (GpssRandom *random);

/* Modulo 2^31 - 1. A remainder over that modulus is a binary fraction that repeats the remainder's 31 bits. So the
 * multiplier is taken as a fraction of 64 bits, rounded up, and the product's first repeat is taken off its second. */
static inline guint32
gpss_random_multiply (guint32 state, guint32 multiplier)
{
  const guint64 shifted = (guint64) multiplier << 33;
  const guint64 fraction = state * (shifted + shifted / GPSS_RANDOM_MODULUS + 1);

  return (guint32) ((fraction - (fraction >> 31)) >> 33);
}

/* Gives the very bits of a division in less than half its time. `high` and `low` add up to the divisor's inverse, and
 * `high` is so short that its product is exact. */
static inline double
gpss_random_divide (guint32 draw, double high, double low)
{
  return (gint32) draw * high + (gint32) draw * low;
}

static inline guint32
gpss_random_h_next (GpssRandom *random)
{
  const guint32 state = random->state;

  random->states_made++;
  random->state = gpss_random_multiply (state, GPSS_RANDOM_H_MULTIPLIER);
  return state;
}

static inline double
gpss_random_h_scale (guint32 state)
{
  return gpss_random_divide (state, 0x1p-31, 0x1.00000002p-62);
}

static inline double
gpss_random_h_uniform (GpssRandom *random)
{
  return gpss_random_h_scale (gpss_random_h_next (random));
}

/* A whole number below `limit`, for the classic dialect, with no division to wait for. */
static inline double
gpss_random_h_whole (GpssRandom *random, double limit)
{
  return (double) (gint64) ((gint32) gpss_random_h_next (random) * (limit * 0x1p-31));
}

/* The same in integers, for a limit whose product with a state is exact in a double too. */
#define GPSS_RANDOM_FEW_CHOICES (1 << 22)
static inline gint32
gpss_random_h_few (GpssRandom *random, guint64 limit)
{
  return (gint32) (gpss_random_h_next (random) * limit >> 31);
}

/* The next four bytes, of which some may be stale. */
static inline guint32
gpss_random_peek (const GpssRandom *random, guint32 position)
{
  guint32 value;

  memcpy (&value, random->bytes + position, sizeof value);
  return GUINT32_FROM_LE (value);
}

/* One try at a whole number below `limit`. It gives one that is not, if the stream needs refilling or the draw must be
 * made again. */
GPSS_HOT guint32
gpss_random_world_try (GpssRandom *random, guint32 limit)
{
  const guint bits = g_bit_storage (limit - 1);
  const guint32 position = random->position;

  if (GPSS_UNLIKELY (position + 3 >= random->filled))
    return G_MAXUINT32;
  random->position += (bits + 7) / 8;
  return gpss_random_peek (random, position) & (G_MAXUINT32 >> (32 - bits));
}

GPSS_HOT guint32
gpss_random_world_below (GpssRandom *random, guint32 limit)
{
  const guint32 value = gpss_random_world_try (random, limit);

  return GPSS_LIKELY (value < limit) ? value : gpss_random_world_persist (random, limit);
}

/* A limit that may be well short of a power of two, where it cannot be guessed whether a draw must be made again. Eight
 * draws of one byte are looked at together. */
typedef struct
{
  guint32 limit;
  guint64 masks;    /* in each byte, the bits of a draw */
  guint64 ceilings; /* each byte, less a draw, keeps its top bit if the draw fits; 0 for a large limit */
} GpssRandomRange;

#define GPSS_RANDOM_EACH_BYTE (G_MAXUINT64 / G_MAXUINT8)

GPSS_HOT GpssRandomRange
gpss_random_range_new (guint32 limit)
{
  if (GPSS_UNLIKELY (limit > G_MAXINT8))
    return (GpssRandomRange){ limit };
  return (GpssRandomRange){ limit, GPSS_RANDOM_EACH_BYTE * ((1U << g_bit_storage (limit - 1)) - 1),
                            GPSS_RANDOM_EACH_BYTE * (G_MAXINT8 + limit) };
}

/* Gives the same as gpss_random_world_below(). */
GPSS_HOT guint32
gpss_random_world_choose (GpssRandom *random, const GpssRandomRange *range)
{
  guint64 draws;

  if (GPSS_UNLIKELY (random->position + 3 + (guint32) sizeof draws >= random->filled))
    return gpss_random_world_persist (random, range->limit);
  memcpy (&draws, random->bytes + random->position, sizeof draws);
  draws = GUINT64_FROM_LE (draws) & range->masks;

  const guint64 fitting = (range->ceilings - draws) & (GPSS_RANDOM_EACH_BYTE << 7);
  if (GPSS_UNLIKELY (fitting == 0))
    return gpss_random_world_persist (random, range->limit);

  const guint top_bit = (guint) __builtin_ctzll (fitting);
  random->position += top_bit / 8 + 1;
  return (guint8) (draws >> (top_bit - 7));
}

static inline double
gpss_random_world_scale (guint32 draw)
{
  return gpss_random_divide (draw, 0x1.0c6f7a0bp-20, 0x1.7b634dad31fcdp-54);
}

GPSS_HOT double
gpss_random_world_uniform (GpssRandom *random)
{
  return gpss_random_world_scale (gpss_random_world_below (random, GPSS_RANDOM_WORLD_VALUES));
}

/* A processor that has guessed a branch wrong starts afresh, and would then wait for a whole logarithm before it could
 * settle the next. So that of the coming bytes is begun early, in case they are drawn as an exponential. */
GPSS_HOT void
gpss_random_world_foresee (GpssRandom *random)
{
  guint32 position = random->position, draw;

  do
    {
      if (GPSS_UNLIKELY (position + 3 > random->filled))
        return;
      draw = gpss_random_peek (random, position) % (1U << g_bit_storage (GPSS_RANDOM_WORLD_VALUES));
      position += 3;
    }
  /* Written so that one comparison also settles the logarithm's own test for 0. */
  while (GPSS_UNLIKELY (draw - 1 >= GPSS_RANDOM_WORLD_VALUES - 1) && draw != 0);
  random->foreseen = -gpss_logarithm_of_draw (draw);
  random->foreseen_from = random->position;
  random->foreseen_to = position;
}

/* After a draw, which has used up the bytes that were foreseen. `site` is one bit, and several may share it. */
GPSS_HOT void
gpss_random_world_foresee_after (GpssRandom *random, guint32 site)
{
  random->last_site = site;
  if (random->followed_sites & site)
    gpss_random_world_foresee (random);
}

/* With a mean of 1. It leaves foreseeing the next to the caller. */
GPSS_HOT double
gpss_random_world_take_exponential (GpssRandom *random)
{
  if (GPSS_UNLIKELY (random->foreseen_from != random->position))
    return -gpss_random_world_draw_logarithm (random);
  random->position = random->foreseen_to;
  return random->foreseen;
}

GPSS_HOT double
gpss_random_world_exponential (GpssRandom *random)
{
  const double variate = gpss_random_world_take_exponential (random);

  gpss_random_world_foresee (random);
  return variate;
}

/* An integer from 0 to `limit - 1`; `limit` is at least 1. */
static inline guint32
gpss_random_below (GpssRandom *random, guint32 limit)
{
  if (random->generator == GPSS_GENERATOR_H)
    return (guint32) (gpss_random_h_uniform (random) * limit);
  return gpss_random_world_below (random, limit);
}

/* At least 0 and less than 1. GPSS World's has six decimals, and can be exactly 0. */
static inline double
gpss_random_uniform (GpssRandom *random)
{
  if (random->generator == GPSS_GENERATOR_H)
    return gpss_random_h_uniform (random);
  return gpss_random_world_uniform (random);
}

/* For logarithms and inverses: a draw of exactly 0 stands for the middle of the lowest step. */
static inline double
gpss_random_positive (GpssRandom *random)
{
  const double uniform = gpss_random_uniform (random);

  return MAX (uniform, random->generator == GPSS_GENERATOR_H ? 0 : 0.5e-6);
}
