/* Right models may divide their delays and chances in many ways. But if two have the same ones except for one, and that
 * is passed about as often in both, nothing else can make up for it. */
#include "engine/mark/slips.h"

#include <math.h>

#define MAX_NUMBERS 500
/* A retry's delay is the author's own choice, and shows itself by another count of passes. */
#define WIDEST_RATIO_OF_PASSES 1.35
/* A delay below this part of the mean one only settles ties. */
#define NEGLIGIBLE_DELAY 0.002
#define FEW_PASSES 0.125
#define SPREAD_LOOSENESS 3

typedef struct
{
  GpssNumberKind kind;
  double relative, absolute;
} Likeness;

static GArray *
list_numbers (const GpssProfile *profile, GpssNumberKind kind, double unit)
{
  GArray *numbers = g_array_copy (profile->numbers[kind]);

  for (guint index = 0; index < numbers->len && kind != GPSS_NUMBER_CHANCE; index++)
    {
      g_array_index (numbers, GpssNumber, index).value *= unit;
      g_array_index (numbers, GpssNumber, index).spread *= unit;
    }
  return numbers;
}

static gboolean
are_values_alike (const GpssNumber *wanted, const GpssNumber *given, Likeness likeness)
{
  const double margin = likeness.relative * wanted->value + likeness.absolute;

  return fabs (wanted->value - given->value) <= margin
         || (likeness.kind == GPSS_NUMBER_CHANCE && fabs (1 - wanted->value - given->value) <= margin)
         || (isnan (wanted->value) && isnan (given->value));
}

static gboolean
are_alike (const GpssNumber *wanted, const GpssNumber *given, Likeness likeness)
{
  return are_values_alike (wanted, given, likeness)
         && !(fabs (wanted->spread - given->spread)
              > SPREAD_LOOSENESS * likeness.relative * wanted->spread + likeness.absolute);
}

static double
compare_passes (const GpssNumber *wanted, const GpssNumber *given)
{
  return fabs (log ((wanted->passes + FEW_PASSES) / (given->passes + FEW_PASSES)));
}

/* Of the numbers that are like `pattern`, that which is passed most nearly as often as `other`; or NULL. */
static const GpssNumber *
find_nearest (const GArray *numbers, const GpssNumber *pattern, const GpssNumber *other, Likeness likeness)
{
  const GpssNumber *all = (const GpssNumber *) numbers->data, *best = NULL;

  for (guint index = 0; index < numbers->len; index++)
    if (are_alike (pattern, &all[index], likeness)
        && (best == NULL || compare_passes (other, &all[index]) < compare_passes (other, best)))
      best = &all[index];
  return best;
}

/* Takes out of `given` one that is like each of `wanted`. Returns the one that has none, or NULL unless it is alone. */
static const GpssNumber *
cancel (const GArray *wanted, GArray *given, Likeness likeness)
{
  const GpssNumber *left = NULL;

  for (guint index = 0; index < wanted->len; index++)
    {
      const GpssNumber *number = &g_array_index (wanted, GpssNumber, index);
      const GpssNumber *like = find_nearest (given, number, number, likeness);

      if (like != NULL)
        g_array_remove_index (given, (guint) (like - (const GpssNumber *) given->data));
      else if (left != NULL)
        return NULL;
      else
        left = number;
    }
  return left;
}

/* A storage has once the delay that each of its facilities has in the other model. So where the servers are divided
 * otherwise, two delays that both models have may be left over. */
static gboolean
are_repeats (const GpssPairing *pairing, const GArray *all_wanted, const GpssNumber *wanted, const GpssNumber *given,
             Likeness likeness)
{
  return !pairing->servers_agree && find_nearest (all_wanted, given, given, likeness) != NULL
         && find_nearest (pairing->submission->numbers[likeness.kind], wanted, wanted, likeness) != NULL;
}

static GpssSlip
find_among (const GpssPairing *pairing, Likeness likeness)
{
  g_autoptr (GArray) all_wanted = list_numbers (pairing->key, likeness.kind, pairing->unit);
  g_autoptr (GArray) all_given = list_numbers (pairing->submission, likeness.kind, 1);
  const GpssNumber *left =
      MAX (all_wanted->len, all_given->len) < MAX_NUMBERS ? cancel (all_wanted, all_given, likeness) : NULL;

  if (left == NULL || all_given->len != 1)
    return (GpssSlip){ 0 };

  const GpssNumber *given = (const GpssNumber *) all_given->data,
                   *wanted = find_nearest (all_wanted, left, given, likeness);
  if (isnan (wanted->value + given->value) || given->passes == 0
      || compare_passes (wanted, given) > log (WIDEST_RATIO_OF_PASSES)
      || are_repeats (pairing, all_wanted, wanted, given, likeness))
    return (GpssSlip){ 0 };
  if (are_values_alike (wanted, given, likeness))
    return (GpssSlip){ likeness.kind, TRUE, given->block, wanted->block, wanted->spread, given->spread };
  if (likeness.kind != GPSS_NUMBER_CHANCE)
    return (GpssSlip){ likeness.kind, FALSE, given->block, wanted->block, wanted->value, given->value };

  /* Either deck may name either exit's share, so the nearer reading is told. */
  const gboolean is_turned = fabs (1 - wanted->value - given->value) < fabs (wanted->value - given->value);
  return (GpssSlip){
    GPSS_NUMBER_CHANCE, FALSE, given->block, wanted->block, is_turned ? 1 - wanted->value : wanted->value, given->value
  };
}

static guint
count_with_exit (const GArray *chances, const char *label)
{
  guint count = 0;

  for (guint index = 0; index < chances->len; index++)
    count += g_strcmp0 (g_array_index (chances, GpssNumber, index).exits[0], label) == 0
             || g_strcmp0 (g_array_index (chances, GpssNumber, index).exits[1], label) == 0;
  return count;
}

/* Two bare exits differ only in their labels. If those are the key's own two words, they must have the key's shares. */
static GpssSlip
find_turned_exits (const GArray *all_wanted, const GArray *all_given)
{
  for (guint first = 0; first < MIN (all_wanted->len, MAX_NUMBERS); first++)
    for (guint second = 0; second < MIN (all_given->len, MAX_NUMBERS); second++)
      {
        const GpssNumber *wanted = &g_array_index (all_wanted, GpssNumber, first);
        const GpssNumber *given = &g_array_index (all_given, GpssNumber, second);
        const guint turn = g_strcmp0 (wanted->exits[0], given->exits[0]) != 0;
        const double share = turn ? 1 - wanted->value : wanted->value;

        if (wanted->exits[0] != NULL && g_strcmp0 (wanted->exits[0], given->exits[turn]) == 0
            && g_strcmp0 (wanted->exits[1], given->exits[!turn]) == 0
            && count_with_exit (all_wanted, wanted->exits[0]) == 1
            && fabs (1 - share - given->value) <= GPSS_SHARE_MARGIN && fabs (share - given->value) > GPSS_SHARE_MARGIN)
          return (GpssSlip){ GPSS_NUMBER_CHANCE, FALSE, given->block, wanted->block, share, given->value };
      }
  return (GpssSlip){ 0 };
}

GpssSlip
gpss_slip_find (const GpssPairing *pairing, double margin, double tick)
{
  const double delay = gpss_profile_get_mean_delay (pairing->key) * pairing->unit;

  for (GpssNumberKind kind = 0; kind < GPSS_N_NUMBER_KINDS; kind++)
    {
      const GpssSlip slip = find_among (pairing, kind == GPSS_NUMBER_CHANCE
                                                     ? (Likeness){ kind, 0, GPSS_SHARE_MARGIN }
                                                     : (Likeness){ kind, margin, tick + NEGLIGIBLE_DELAY * delay });

      if (slip.block != 0)
        return slip;
    }
  return find_turned_exits (pairing->key->numbers[GPSS_NUMBER_CHANCE],
                            pairing->submission->numbers[GPSS_NUMBER_CHANCE]);
}
