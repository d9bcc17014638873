/* Orders the runs by sifting: each in turn is tried at every height, and left where it costs least. A tie
 * costs much for each that it crosses, and a little for each run that lies between its ends. */
#include "ui/figures/scheme/layers.h"

/* In pairs of runs and of ties compared. A small graph is shaken and sifted again until the first is spent. */
#define WORK_FOR_SHAKING 250000
#define MOST_WORK 8000000
#define MOST_SHAKES 40
#define RUNS_SHAKEN 10
#define WEAK 1
#define STRONG 2
/* For each unit of the product of two ties' weights. Passing a run costs a tie its weight. */
#define COST_OF_CROSSING 12

/* A tie as one of its slots sees it. */
typedef struct
{
  guint slot;
  int side, weight;
} Reach;

typedef struct
{
  guint first, last; /* ranks */
  guint *slots;      /* for each of them */
  int lean;          /* the weight of its ties to runs above it, less that of those to runs below */
} Run;

typedef struct
{
  const LabLayers *layers;
  Reach *reaches;
  guint *first_reaches; /* for each slot, and one more */
  Run *runs;
  guint *members;
  guint *owners; /* for each slot: its run */
  guint *order;  /* the runs from the top down */
  guint *places; /* for each slot; they rise down its rank */
  gint64 crossings, length, work;
  gboolean minds_length; /* only at the end, since it bars the way to fewer crossings */
} Sifter;

static guint
get_rank (const Sifter *sifter, guint slot)
{
  return lab_layers_get_slot (sifter->layers, slot)->rank;
}

static void
list_reaches (const Sifter *sifter)
{
  const LabLayers *layers = sifter->layers;
  guint *firsts = sifter->first_reaches;

  for (guint index = 0; index < layers->ties->len; index++)
    {
      firsts[lab_layers_get_tie (layers, index)->first]++;
      firsts[lab_layers_get_tie (layers, index)->second]++;
    }
  for (guint slot = 1; slot <= layers->slots->len; slot++)
    firsts[slot] += firsts[slot - 1];
  for (guint index = 0; index < layers->ties->len; index++)
    {
      const LabTie *tie = lab_layers_get_tie (layers, index);
      const int weight = tie->is_weak ? WEAK : STRONG;

      sifter->reaches[--firsts[tie->first]] = (Reach){ tie->second, tie->side, weight };
      sifter->reaches[--firsts[tie->second]] =
          (Reach){ tie->first, lab_layers_is_turn (layers, tie) ? tie->side : -1, weight };
    }
}

static void
list_runs (const Sifter *sifter)
{
  const LabLayers *layers = sifter->layers;
  guint *free_members = sifter->members;

  for (guint run = 0; run < layers->run_count; run++)
    sifter->runs[sifter->order[run] = run] = (Run){ G_MAXUINT, 0 };
  for (guint slot = 0; slot < layers->slots->len; slot++)
    {
      Run *run = &sifter->runs[sifter->places[slot] = sifter->owners[slot] = lab_layers_get_slot (layers, slot)->run];

      *run = (Run){ MIN (run->first, get_rank (sifter, slot)), MAX (run->last, get_rank (sifter, slot)) };
    }
  for (Run *run = sifter->runs; run < sifter->runs + layers->run_count; run++)
    {
      run->slots = free_members;
      free_members += run->last - run->first + 1;
    }
  for (guint slot = 0; slot < layers->slots->len; slot++)
    {
      const Run *run = &sifter->runs[lab_layers_get_slot (layers, slot)->run];

      run->slots[get_rank (sifter, slot) - run->first] = slot;
    }
}

static void
measure_ties (Sifter *sifter)
{
  for (guint index = 0; index < sifter->layers->ties->len; index++)
    {
      const LabTie *tie = lab_layers_get_tie (sifter->layers, index);
      const guint one = sifter->places[tie->first], other = sifter->places[tie->second];
      const int weight = tie->is_weak ? WEAK : STRONG;

      sifter->runs[MAX (one, other)].lean += weight;
      sifter->runs[MIN (one, other)].lean -= weight;
      sifter->length += (gint64) weight * (MAX (one, other) - MIN (one, other));
    }
}

static gint64
get_cost (const Sifter *sifter)
{
  return COST_OF_CROSSING * sifter->crossings + (sifter->minds_length ? sifter->length : 0);
}

/* The ties in a gap are chords of the ring of slots round it. This is how far round the ring one slot is from another,
 * going down that one's rank, up the opposite rank, and down again. */
static guint
go_round (const Sifter *sifter, guint start, guint slot)
{
  const guint place = sifter->places[slot], ring = 2 * sifter->layers->run_count;

  return get_rank (sifter, slot) != get_rank (sifter, start) ? ring - place
         : place < sifter->places[start]                     ? ring + 1 + place
                                                             : place;
}

/* The weight of the ties of two slots of a rank that cross, less that of those that do not. */
static int
compare_reaches (Sifter *sifter, guint upper, guint lower)
{
  const Reach *reaches = sifter->reaches;
  int balance = 0;

  for (guint one = sifter->first_reaches[upper]; one < sifter->first_reaches[upper + 1]; one++)
    for (guint other = sifter->first_reaches[lower]; other < sifter->first_reaches[lower + 1]; other++, sifter->work++)
      if (reaches[one].side == reaches[other].side && reaches[one].slot != reaches[other].slot
          && reaches[one].slot != lower && reaches[other].slot != upper)
        balance +=
            reaches[one].weight * reaches[other].weight
            * (go_round (sifter, upper, reaches[one].slot) < go_round (sifter, upper, reaches[other].slot) ? 1 : -1);
  return balance;
}

/* The weight of the ties between two runs, which lie in or beside the ranks that both have. */
static int
weigh_bond (const Sifter *sifter, const Run *one, const Run *other)
{
  int bond = 0;

  for (guint rank = MAX (one->first + 1, other->first) - 1; rank <= MIN (one->last, other->last + 1); rank++)
    {
      const guint slot = one->slots[rank - one->first];

      for (const Reach *reach = sifter->reaches + sifter->first_reaches[slot];
           reach < sifter->reaches + sifter->first_reaches[slot + 1]; reach++)
        bond += &sifter->runs[sifter->owners[reach->slot]] == other ? reach->weight : 0;
    }
  return bond;
}

/* With the run below it. */
static void
swap_runs (Sifter *sifter, guint position)
{
  const guint number = sifter->order[position];
  Run *upper = &sifter->runs[number], *lower = &sifter->runs[sifter->order[position + 1]];
  const int bond = weigh_bond (sifter, upper, lower);

  for (guint rank = MAX (upper->first, lower->first); rank <= MIN (upper->last, lower->last); rank++)
    {
      const guint above = upper->slots[rank - upper->first], below = lower->slots[rank - lower->first];
      const guint place = sifter->places[above];

      sifter->crossings -= compare_reaches (sifter, above, below);
      sifter->places[above] = sifter->places[below];
      sifter->places[below] = place;
    }
  sifter->length += upper->lean - lower->lean + 2 * bond;
  upper->lean += 2 * bond;
  lower->lean -= 2 * bond;
  sifter->order[position] = sifter->order[position + 1];
  sifter->order[position + 1] = number;
  sifter->work++;
}

static void
move_run (Sifter *sifter, guint from, guint to)
{
  while (from != to)
    swap_runs (sifter, from < to ? from++ : --from);
}

static guint
find_position (const Sifter *sifter, guint run)
{
  guint position = 0;

  while (sifter->order[position] != run)
    position++;
  return position;
}

/* Of equal heights it takes the nearest. */
static void
sift_run (Sifter *sifter, guint run)
{
  const guint last = sifter->layers->run_count - 1;
  const guint start = find_position (sifter, run);
  guint best = 0;

  move_run (sifter, start, 0);
  gint64 least = get_cost (sifter);
  for (guint position = 1; position <= last; position++)
    {
      swap_runs (sifter, position - 1);
      if (get_cost (sifter) < least || (get_cost (sifter) == least && position <= start))
        best = position;
      least = MIN (least, get_cost (sifter));
    }
  move_run (sifter, last, best);
}

/* The last runs go first, so that the first keep their places. */
static void
sift_runs (Sifter *sifter)
{
  for (gint64 before = G_MAXINT64; get_cost (sifter) < before;)
    {
      before = get_cost (sifter);
      for (guint run = sifter->layers->run_count; run-- > 0 && get_cost (sifter) > 0 && sifter->work < MOST_WORK;)
        sift_run (sifter, run);
    }
}

static gboolean
do_cross (const Sifter *sifter, const LabTie *one, const LabTie *other)
{
  const guint start = go_round (sifter, one->first, one->first), end = go_round (sifter, one->first, one->second);
  const guint ends[] = { go_round (sifter, one->first, other->first), go_round (sifter, one->first, other->second) };

  return ends[0] != start && ends[0] != end && ends[1] != start && ends[1] != end && (ends[0] < end) != (ends[1] < end);
}

static guint
find_gap (const Sifter *sifter, const LabTie *tie)
{
  return get_rank (sifter, tie->first) + (tie->side > 0);
}

static gint64
count_crossings (const Sifter *sifter)
{
  const LabLayers *layers = sifter->layers;
  g_autofree guint *lasts = g_new0 (guint, layers->rank_count + 1), *earlier = g_new0 (guint, layers->ties->len + 1);
  gint64 crossings = 0;

  for (guint number = 1; number <= layers->ties->len; number++)
    {
      const LabTie *tie = lab_layers_get_tie (layers, number - 1);

      earlier[number] = lasts[find_gap (sifter, tie)];
      lasts[find_gap (sifter, tie)] = number;
      for (guint other = earlier[number]; other != 0; other = earlier[other])
        if (do_cross (sifter, tie, lab_layers_get_tie (layers, other - 1)))
          crossings +=
              (tie->is_weak ? WEAK : STRONG) * (lab_layers_get_tie (layers, other - 1)->is_weak ? WEAK : STRONG);
    }
  return crossings;
}

static void
keep_order (const Sifter *sifter)
{
  for (guint position = 0; position < sifter->layers->run_count; position++)
    {
      const Run *run = &sifter->runs[sifter->order[position]];

      for (guint rank = run->first; rank <= run->last; rank++)
        lab_layers_get_slot (sifter->layers, run->slots[rank - run->first])->run = position;
    }
}

/* Sifting stops where no one run can do better. The seed is fixed, so that a graph is always drawn the same. */
static void
shake_runs (Sifter *sifter)
{
  const guint count = sifter->layers->run_count;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint shake = 0; shake < MOST_SHAKES && sifter->crossings > 0 && sifter->work < WORK_FOR_SHAKING; shake++)
    {
      g_autofree guint *before = g_memdup2 (sifter->order, count * sizeof (guint));
      const gint64 crossings = sifter->crossings;

      for (guint index = 0; index < RUNS_SHAKEN; index++)
        {
          const guint from = (guint) g_rand_int_range (random, 0, (int) count);

          move_run (sifter, from, (guint) g_rand_int_range (random, 0, (int) count));
        }
      sift_runs (sifter);

      const gboolean is_worse = sifter->crossings > crossings;
      for (guint position = 0; position < count && is_worse; position++)
        move_run (sifter, find_position (sifter, before[position]), position);
    }
}

double
lab_layers_order (const LabLayers *layers)
{
  const guint count = layers->slots->len;
  g_autofree Reach *reaches = g_new (Reach, 2 * layers->ties->len);
  g_autofree Run *runs = g_new (Run, layers->run_count);
  g_autofree guint *first_reaches = g_new0 (guint, count + 1), *members = g_new (guint, count);
  g_autofree guint *order = g_new (guint, layers->run_count), *places = g_new (guint, count),
                   *owners = g_new (guint, count);
  Sifter sifter = { layers, reaches, first_reaches, runs, members, owners, order, places };

  list_reaches (&sifter);
  list_runs (&sifter);
  measure_ties (&sifter);
  sifter.crossings = count_crossings (&sifter);
  if (sifter.crossings == 0)
    return 0;
  sift_runs (&sifter);
  shake_runs (&sifter);
  sifter.minds_length = TRUE;
  sift_runs (&sifter);
  keep_order (&sifter);
  return (double) sifter.crossings / (STRONG * STRONG);
}
