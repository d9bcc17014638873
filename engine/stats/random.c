/* Seeds, skips and refills random streams. */
#include "engine/stats/random.h"

#define WORLD_MULTIPLIER 397204094U
#define H_ORIGIN 266301881U
/* The states of a batch are made in this many independent lanes, so that the multiplications overlap. */
#define LANES 8

static guint32
power (guint32 base, guint64 exponent)
{
  guint32 result = 1;

  for (; exponent > 0; exponent /= 2)
    {
      if (exponent % 2 == 1)
        result = gpss_random_multiply (result, base);
      base = gpss_random_multiply (base, base);
    }
  return result;
}

void
gpss_random_place (GpssRandom *random, GpssGenerator generator, guint64 position)
{
  *random = (GpssRandom){ .generator = generator, .foreseen_from = GPSS_RANDOM_NOWHERE };
  if (generator == GPSS_GENERATOR_H)
    random->state = gpss_random_multiply (gpss_random_multiply (H_ORIGIN, GPSS_RANDOM_H_MULTIPLIER),
                                          power (GPSS_RANDOM_H_MULTIPLIER, position));
  else
    random->state = power (WORLD_MULTIPLIER, position);
}

void
gpss_random_seed (GpssRandom *random, GpssGenerator generator, guint64 seed)
{
  if (generator == GPSS_GENERATOR_H)
    gpss_random_place (random, generator, seed);
  else /* A state of 0 would never change. */
    *random = (GpssRandom){ .generator = generator,
                            .foreseen_from = GPSS_RANDOM_NOWHERE,
                            .state = (guint32) MAX (seed % GPSS_RANDOM_MODULUS, 1) };
}

/* The finalizer of SplitMix64 (Steele, Lea and Flood, 2014). It leaves 0 as it is. */
static guint64
mix (guint64 bits)
{
  bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

guint32
gpss_random_scatter (guint64 key)
{
  return (guint32) (mix (key - 1) % 999999999) + 1;
}

double
gpss_random_aside (const GpssRandom *random)
{
  return (double) (mix ((guint64) random->state << 32 | random->position) >> 11) * 0x1p-53;
}

guint64
gpss_random_count_used (const GpssRandom *random)
{
  return random->states_made - (random->filled - random->position) / 3;
}

G_GNUC_NO_INLINE static void
refill (GpssRandom *random)
{
  guint32 multipliers[LANES] = { WORLD_MULTIPLIER };
  const guint32 left = random->filled - random->position;
  guint8 *end = random->bytes + left;
  guint32 state = random->state;

#pragma GCC unroll 8
  for (guint lane = 1; lane < LANES; lane++)
    multipliers[lane] = gpss_random_multiply (multipliers[lane - 1], WORLD_MULTIPLIER);
  memmove (random->bytes, random->bytes + random->position, sizeof state);
  for (guint made = 0; made < GPSS_RANDOM_BATCH; made += LANES)
    {
      const guint32 base = state;

#pragma GCC unroll 8
      for (guint lane = 0; lane < LANES; lane++, end += 3)
        {
          state = gpss_random_multiply (base, multipliers[lane]);
          memcpy (end, &(guint32){ GUINT32_TO_LE (state) }, sizeof state);
        }
    }
  random->state = state;
  random->states_made += GPSS_RANDOM_BATCH;
  random->position = 0;
  random->foreseen_from = GPSS_RANDOM_NOWHERE;
  random->filled = left + 3 * GPSS_RANDOM_BATCH;
}

guint32
gpss_random_world_persist (GpssRandom *random, guint32 limit)
{
  guint32 value;

  do
    if (random->position + 3 >= random->filled)
      refill (random);
  while ((value = gpss_random_world_try (random, limit)) >= limit);
  return value;
}

double
gpss_random_h_exponential (GpssRandom *random)
{
  const guint32 state = gpss_random_h_next (random);
  const double variate = state == random->foreseen_from ? random->foreseen : -log (gpss_random_h_scale (state));

  random->foreseen_from = random->state;
  random->foreseen = -log (gpss_random_h_scale (random->state));
  return variate;
}

double
gpss_random_world_draw_logarithm (GpssRandom *random)
{
  random->followed_sites |= random->last_site;
  return gpss_logarithm_of_draw (gpss_random_world_below (random, GPSS_RANDOM_WORLD_VALUES));
}
