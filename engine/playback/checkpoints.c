#include "engine/playback/checkpoints.h"

/* The first spacing is the budget over this: some milliseconds of replay at the default. */
#define BUDGET_PER_STEP 1000
/* Copying this many bytes takes a small part of a step's time. */
#define BYTES_PER_STEP 8
/* A jump needs the old position and the new one at once. */
#define REPLAYING_COPIES 2

static GpssCheckpoint *
checkpoint_at (const GpssCheckpoints *checkpoints, guint index)
{
  return &g_array_index (checkpoints->list, GpssCheckpoint, index);
}

static void
add (GpssCheckpoints *checkpoints, const GpssSim *sim, GpssMarks marks)
{
  GpssSimView view = gpss_sim_view (sim);
  GpssCheckpoint checkpoint = { gpss_sim_copy (sim), marks, view.steps, view.clock, view.bytes };

  g_array_append_val (checkpoints->list, checkpoint);
  checkpoints->bytes += checkpoint.bytes;
}

static void
drop (GpssCheckpoints *checkpoints, guint index)
{
  checkpoints->bytes -= checkpoint_at (checkpoints, index)->bytes;
  gpss_sim_free (checkpoint_at (checkpoints, index)->sim);
  g_array_remove_index (checkpoints->list, index);
}

void
gpss_checkpoints_init (GpssCheckpoints *checkpoints, const GpssSim *sim, gsize budget)
{
  *checkpoints = (GpssCheckpoints){
    .list = g_array_new (FALSE, FALSE, sizeof (GpssCheckpoint)),
    .budget = budget,
    .spacing = budget / BUDGET_PER_STEP,
  };
  add (checkpoints, sim, (GpssMarks){ 0 });
}

void
gpss_checkpoints_clear (GpssCheckpoints *checkpoints)
{
  while (checkpoints->list->len > 0)
    drop (checkpoints, checkpoints->list->len - 1);
  g_clear_pointer (&checkpoints->list, g_array_unref);
}

/* Drops the checkpoint that will be missed least, and spaces later ones to match. */
static void
thin (GpssCheckpoints *checkpoints, guint64 present)
{
  guint chosen = 1;
  guint64 least_gap = G_MAXUINT64;

  for (guint i = 1; i < checkpoints->list->len; i++)
    {
      guint64 next = i + 1 < checkpoints->list->len ? checkpoint_at (checkpoints, i + 1)->step : present;
      guint64 gap = next - checkpoint_at (checkpoints, i - 1)->step;

      if (gap < least_gap)
        {
          least_gap = gap;
          chosen = i;
        }
    }
  drop (checkpoints, chosen);
  checkpoints->spacing = MAX (checkpoints->spacing, present / checkpoints->list->len);
}

void
gpss_checkpoints_offer (GpssCheckpoints *checkpoints, const GpssSim *sim, GpssMarks marks)
{
  GpssSimView view = gpss_sim_view (sim);
  guint64 distance = view.steps - checkpoint_at (checkpoints, checkpoints->list->len - 1)->step;
  gsize needed = view.bytes * (1 + REPLAYING_COPIES);

  if (distance <= MAX (checkpoints->spacing, view.bytes / BYTES_PER_STEP) || needed > checkpoints->budget)
    return;
  while (checkpoints->bytes + needed > checkpoints->budget && checkpoints->list->len > 1)
    thin (checkpoints, view.steps);
  add (checkpoints, sim, marks);
}

void
gpss_checkpoints_forget_after (GpssCheckpoints *checkpoints, guint64 step)
{
  while (checkpoint_at (checkpoints, checkpoints->list->len - 1)->step > step)
    drop (checkpoints, checkpoints->list->len - 1);
}

const GpssCheckpoint *
gpss_checkpoints_find (const GpssCheckpoints *checkpoints, guint64 step, double clock)
{
  guint index = checkpoints->list->len - 1;

  while (index > 0
         && (checkpoint_at (checkpoints, index)->step > step || checkpoint_at (checkpoints, index)->clock > clock))
    index--;
  return checkpoint_at (checkpoints, index);
}
