/* Pairs elements by how alike their quantities are. Names play no part. */
#include "engine/mark/pairing.h"

/* Another unit must explain more than one mistaken time would. */
#define COST_OF_ANOTHER_UNIT 0.9
#define COST_OF_ANOTHER_ROLE 2
/* Lines further apart than this, in their entries or in the work before them, are at different places. */
#define FURTHEST_LINES 0.2
/* Times this far below the mean delay, and shares this small, are mostly chance. */
#define SMALL_TIME 0.2
#define SMALL_SHARE 0.02
/* Waits vary the most from run to run, so they only choose among elements that are otherwise alike. */
#define WEIGHT_OF_WAITS 0.05
/* Sources or servers whose texts give times this near are taken for each other, whatever the routes between them. */
#define SAME_TIME 0.03
#define MAX_SWEEPS 8

typedef gboolean (*Filter) (const GpssElement *element);

static double
measure_misfit (const double *ratios, guint count, double unit)
{
  double misfit = unit == 1 ? 0 : COST_OF_ANOTHER_UNIT;

  for (guint index = 0; index < count; index++)
    if (isfinite (ratios[index]) && ratios[index] > 0)
      misfit += MIN (fabs (log (ratios[index] / unit)), 1);
  return misfit;
}

static double
divide_wholes (const GpssProfile *key, const GpssProfile *submission, GpssQuantity quantity)
{
  return gpss_element_mean (submission->elements->pdata[0], quantity)
         / gpss_element_mean (key->elements->pdata[0], quantity);
}

static double
find_unit (const GpssProfile *key, const GpssProfile *submission)
{
  static const double factors[] = { 2,   4,   5,    6,    7,    8,    10,  12,    20,    24,  30,    60,  100, 360,
                                    480, 600, 1000, 1440, 3600, 6000, 1e4, 28800, 36000, 6e4, 86400, 1e5, 1e6 };
  const double duration = divide_wholes (key, submission, GPSS_QUANTITY_DURATION);
  const double ratios[] = { duration, duration / divide_wholes (key, submission, GPSS_QUANTITY_ENTRIES),
                            gpss_profile_get_mean_delay (submission) / gpss_profile_get_mean_delay (key) };
  double best = 1;

  for (guint index = 0; index < 2 * G_N_ELEMENTS (factors); index++)
    {
      const double unit = index % 2 == 0 ? factors[index / 2] : 1 / factors[index / 2];

      if (measure_misfit (ratios, G_N_ELEMENTS (ratios), unit) < measure_misfit (ratios, G_N_ELEMENTS (ratios), best))
        best = unit;
    }
  return best;
}

static gboolean
is_time (GpssQuantity quantity)
{
  return quantity != GPSS_QUANTITY_LEAVING && quantity != GPSS_QUANTITY_MAIN_EXIT && quantity != GPSS_QUANTITY_ENTRIES
         && quantity != GPSS_QUANTITY_LOAD;
}

double
gpss_pairing_get_scale (const GpssPairing *pairing, GpssQuantity quantity)
{
  return is_time (quantity) ? pairing->unit : 1;
}

double
gpss_pairing_measure_gap (const GpssPairing *pairing, GpssCounterparts pair, GpssQuantity quantity)
{
  const double wanted = gpss_element_mean (pair.wanted, quantity) * gpss_pairing_get_scale (pairing, quantity);
  const double given = gpss_element_mean (pair.given, quantity);
  const double small =
      is_time (quantity) ? SMALL_TIME * gpss_profile_get_mean_delay (pairing->key) * pairing->unit : SMALL_SHARE;

  return wanted + given > 0 ? fabs (wanted - given) / (wanted + given + small) : 0;
}

static gboolean
is_source (const GpssElement *element)
{
  return element->kind == GPSS_ELEMENT_SOURCE;
}

static gboolean
is_holder (const GpssElement *element)
{
  return element->kind == GPSS_ELEMENT_HOLDER;
}

static gboolean
is_server (const GpssElement *element)
{
  return element->serves;
}

static gboolean
is_queue (const GpssElement *element)
{
  return element->kind == GPSS_ELEMENT_QUEUE;
}

static gboolean
is_room (const GpssElement *element)
{
  return is_holder (element) && !element->serves;
}

static GPtrArray *
list (const GpssProfile *profile, Filter filter)
{
  GPtrArray *elements = g_ptr_array_new ();

  for (guint index = 0; index < profile->elements->len; index++)
    if (filter (profile->elements->pdata[index]))
      g_ptr_array_add (elements, profile->elements->pdata[index]);
  return elements;
}

static guint
count (const GpssProfile *profile, Filter filter)
{
  g_autoptr (GPtrArray) elements = list (profile, filter);

  return elements->len;
}

double
gpss_profile_count_channels (const GpssProfile *profile)
{
  g_autoptr (GPtrArray) servers = list (profile, is_server);
  double channels = 0;

  for (guint index = 0; index < servers->len; index++)
    channels += ((const GpssElement *) servers->pdata[index])->capacity;
  return channels;
}

/* Squares make many small gaps, which chance gives, count for less than one large one. */
static double
measure_cost (const GpssPairing *pairing, GpssCounterparts pair)
{
  double cost = (pair.wanted->serves != pair.given->serves) * COST_OF_ANOTHER_ROLE
                + (pair.wanted->capacity != pair.given->capacity)
                + ((is_source (pair.wanted) || is_server (pair.wanted))
                   && fabs (pair.wanted->stated[0] * pairing->unit / pair.given->stated[0] - 1) > SAME_TIME)
                + ((pair.wanted->places.stays[GPSS_QUEUE_END_INSTANT] == 0)
                   != (pair.given->places.stays[GPSS_QUEUE_END_INSTANT] == 0))
                      * WEIGHT_OF_WAITS;

  for (GpssQuantity quantity = 0; quantity < GPSS_N_QUANTITIES; quantity++)
    if (quantity != GPSS_QUANTITY_MAIN_EXIT)
      cost += pow (gpss_pairing_measure_gap (pairing, pair, quantity), 2)
              * (quantity == GPSS_QUANTITY_WAIT || quantity == GPSS_QUANTITY_WAIT_SPREAD ? WEIGHT_OF_WAITS : 1);
  return cost;
}

/* Improves `columns`, which gives each row of a square table its own column, by exchanges. */
static void
assign (const double *costs, gsize size, guint *columns)
{
  for (guint sweep = 0; sweep < MAX_SWEEPS; sweep++)
    for (gsize first = 0; first < size; first++)
      for (gsize second = first + 1; second < size; second++)
        if (costs[first * size + columns[second]] + costs[second * size + columns[first]]
            < costs[first * size + columns[first]] + costs[second * size + columns[second]])
          {
            const guint column = columns[first];

            columns[first] = columns[second];
            columns[second] = column;
          }
}

static gboolean
are_at_one_place (const GpssPairing *pairing, GpssCounterparts pair)
{
  return gpss_pairing_measure_gap (pairing, pair, GPSS_QUANTITY_ENTRIES) < FURTHEST_LINES
         && gpss_pairing_measure_gap (pairing, pair, GPSS_QUANTITY_BEFORE) < FURTHEST_LINES;
}

static gboolean
stands_for_server (const GpssPairing *pairing, const GpssElement *given)
{
  for (guint index = 0; index < pairing->pairs->len; index++)
    if (g_array_index (pairing->pairs, GpssCounterparts, index).given == given
        && is_server (g_array_index (pairing->pairs, GpssCounterparts, index).wanted))
      return TRUE;
  return FALSE;
}

static void
pair_up (GpssPairing *pairing, Filter of_key, Filter of_submission)
{
  g_autoptr (GPtrArray) wanted = list (pairing->key, of_key);
  g_autoptr (GPtrArray) given = list (pairing->submission, of_submission);
  const gsize size = MAX (wanted->len, given->len);
  g_autofree double *costs = g_new0 (double, size *size + 1);
  g_autofree guint *columns = g_new0 (guint, size + 1);

  for (guint row = 0; row < size; row++)
    {
      columns[row] = row;
      for (guint column = 0; row < wanted->len && column < given->len; column++)
        costs[row * size + column] =
            measure_cost (pairing, (GpssCounterparts){ wanted->pdata[row], given->pdata[column] });
    }
  assign (costs, size, columns);
  for (guint row = 0; row < wanted->len; row++)
    if (columns[row] < given->len)
      {
        const GpssCounterparts pair = { wanted->pdata[row], given->pdata[columns[row]] };

        if (is_source (pair.wanted) || is_server (pair.wanted)
            || (are_at_one_place (pairing, pair) && !stands_for_server (pairing, pair.given)))
          g_array_append_val (pairing->pairs, pair);
      }
}

typedef struct
{
  guint count;
  double channels;
} Pool;

/* The servers whose texts give that time. */
static Pool
find_pool (const GpssProfile *profile, double time)
{
  Pool pool = { 0 };

  for (guint index = 0; index < profile->elements->len; index++)
    {
      const GpssElement *element = profile->elements->pdata[index];

      if (is_server (element) && fabs (time / element->stated[0] - 1) <= SAME_TIME)
        pool = (Pool){ pool.count + 1, pool.channels + element->capacity };
    }
  return pool;
}

/* Whether the same like channels are a storage in one model and several facilities in the other. The models may have
 * as many servers for all that, if another pool is divided the other way round. */
static gboolean
is_pool_divided_otherwise (const GpssPairing *pairing)
{
  g_autoptr (GPtrArray) servers = list (pairing->key, is_server);

  if (gpss_profile_count_channels (pairing->key) != gpss_profile_count_channels (pairing->submission))
    return FALSE;
  for (guint index = 0; index < servers->len; index++)
    {
      const double time = ((const GpssElement *) servers->pdata[index])->stated[0];
      const Pool wanted = find_pool (pairing->key, time), given = find_pool (pairing->submission, time * pairing->unit);

      if (wanted.count != given.count && wanted.channels == given.channels && isfinite (wanted.channels))
        return TRUE;
    }
  return FALSE;
}

/* A server that is given back too early does no work, and so is found among the rooms. */
static gboolean
do_servers_agree (const GpssProfile *key, const GpssProfile *submission)
{
  const guint wanted = count (key, is_server), given = count (submission, is_server);

  return wanted == given
         || (given < wanted && count (submission, is_holder) >= wanted
             && gpss_profile_count_channels (key) != gpss_profile_count_channels (submission));
}

GpssPairing
gpss_pairing_find (const GpssProfile *key, const GpssProfile *submission)
{
  GpssPairing pairing = { key,
                          submission,
                          find_unit (key, submission),
                          g_array_new (FALSE, FALSE, sizeof (GpssCounterparts)),
                          count (key, is_source) == count (submission, is_source),
                          do_servers_agree (key, submission) };

  pairing.servers_agree &= !is_pool_divided_otherwise (&pairing);
  g_array_append_vals (pairing.pairs, &(GpssCounterparts){ key->elements->pdata[0], submission->elements->pdata[0] },
                       1);
  if (pairing.sources_agree)
    pair_up (&pairing, is_source, is_source);
  if (pairing.servers_agree)
    pair_up (&pairing, is_server, is_holder);
  pair_up (&pairing, is_queue, is_queue);
  pair_up (&pairing, is_room, count (submission, is_room) > 0 ? is_room : is_queue);
  if (count (key, is_room) == 0)
    pair_up (&pairing, is_queue, is_room);
  return pairing;
}

void
gpss_pairing_clear (GpssPairing *pairing)
{
  g_clear_pointer (&pairing->pairs, g_array_unref);
}
