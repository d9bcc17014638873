/* The classic interpreter as the textbooks tell it: one current events chain, walked from the front, with every blocked
 * transaction tried on every pass. The engine must make the same moves in the same order. */
#include "engine/stats/random.h"
#include "tests/engine/engine-tests.h"
#include "tests/engine/random-decks.h"

#define DECKS 1500

typedef struct
{
  int number, time, block, next, priority;
} Xact;

typedef struct
{
  const WalkBlock *blocks;
  GpssRandom random;
  GQueue current, future, passive;
  int clock, numbers;
  int busy[WALK_ENTITIES + 1], used[WALK_ENTITIES + 1], switches[WALK_ENTITIES + 1], values[WALK_ENTITIES + 1];
  gboolean flag, ended;
  GString *moves;
} Walk;

static void
join_current (Walk *walk, Xact *xact)
{
  GList *link = walk->current.head;

  while (link != NULL && ((Xact *) link->data)->priority >= xact->priority)
    link = link->next;
  g_queue_insert_before (&walk->current, link, xact);
}

static void
join_future (Walk *walk, Xact *xact, int delay)
{
  GList *link = walk->future.head;

  xact->time = walk->clock + delay;
  while (link != NULL && ((Xact *) link->data)->time <= xact->time)
    link = link->next;
  g_queue_insert_before (&walk->future, link, xact);
}

static int
draw (Walk *walk, const WalkBlock *block)
{
  return block->b == 0 ? block->a : block->a - block->b + (int) gpss_random_h_whole (&walk->random, 2 * block->b + 1);
}

static void
schedule_arrival (Walk *walk, int number, int least)
{
  const int drawn = draw (walk, &walk->blocks[number]), delay = MAX (drawn, least);
  Xact *xact = g_new (Xact, 1);

  *xact = (Xact){ walk->passive.length > 0 ? GPOINTER_TO_INT (g_queue_pop_head (&walk->passive)) : ++walk->numbers,
                  .next = number, .priority = walk->blocks[number].c };
  if (delay > 0)
    join_future (walk, xact, delay);
  else
    join_current (walk, xact);
}

static gboolean
admits (const Walk *walk, const WalkBlock *block)
{
  const int entity = MIN (MAX (block->a, 0), WALK_ENTITIES);

  switch (block->verb == GPSS_VERB_SEIZE ? GPSS_CONDITION_NU : block->condition)
    {
    case GPSS_CONDITION_U:
      return walk->busy[entity];
    case GPSS_CONDITION_NU:
      return !walk->busy[entity];
    case GPSS_CONDITION_SE:
      return walk->used[entity] == 0;
    case GPSS_CONDITION_SNE:
      return walk->used[entity] != 0;
    case GPSS_CONDITION_SNF:
      return walk->used[entity] < WALK_CAPACITY;
    case GPSS_CONDITION_LS:
      return walk->switches[entity];
    case GPSS_CONDITION_LR:
      return !walk->switches[entity];
    case GPSS_CONDITION_NE:
      return walk->values[entity] != block->b;
    default:
      return block->verb != GPSS_VERB_ENTER || walk->used[entity] + block->b <= WALK_CAPACITY;
    }
}

static gboolean
transfer (Walk *walk, const WalkBlock *block, Xact *xact)
{
  if (block->a != WALK_BOTH)
    xact->next = gpss_random_uniform (&walk->random) * 1000 < block->a ? block->c : xact->next;
  else if (!admits (walk, &walk->blocks[xact->next]))
    xact->next = admits (walk, &walk->blocks[block->c]) ? block->c : xact->block;
  return xact->next != xact->block;
}

static gboolean
change_entity (Walk *walk, const WalkBlock *block)
{
  if (block->verb == GPSS_VERB_SEIZE || block->verb == GPSS_VERB_RELEASE)
    walk->busy[block->a] = block->verb == GPSS_VERB_SEIZE;
  else if (block->verb == GPSS_VERB_LOGIC)
    walk->switches[block->a] = !walk->switches[block->a];
  else
    walk->used[block->a] += block->verb == GPSS_VERB_ENTER ? block->b : -block->b;
  return walk->flag = TRUE;
}

/* Returns whether the transaction goes on. */
static gboolean
work (Walk *walk, const WalkBlock *block, Xact *xact)
{
  const int delay = block->verb == GPSS_VERB_ADVANCE ? draw (walk, block) : 0;

  switch (block->verb)
    {
    case GPSS_VERB_ADVANCE:
      if (delay > 0 && g_queue_remove (&walk->current, xact))
        join_future (walk, xact, delay);
      return delay == 0;
    case GPSS_VERB_TERMINATE:
      walk->ended = block->a != 0;
      g_queue_push_head (&walk->passive, GINT_TO_POINTER (xact->number));
      g_queue_remove (&walk->current, xact);
      g_free (xact);
      return FALSE;
    case GPSS_VERB_PRIORITY:
      xact->priority = block->a;
      g_queue_remove (&walk->current, xact);
      join_current (walk, xact);
      walk->flag = TRUE;
      return block->b == 0;
    case GPSS_VERB_BUFFER:
      walk->flag = TRUE;
      return FALSE;
    case GPSS_VERB_SAVEVALUE:
      walk->values[block->a] = block->b;
      return TRUE;
    case GPSS_VERB_TRANSFER:
      return transfer (walk, block, xact);
    default:
      return block->verb == GPSS_VERB_GENERATE || block->verb == GPSS_VERB_TEST || block->verb == GPSS_VERB_GATE
             || change_entity (walk, block);
    }
}

static void
move (Walk *walk, Xact *xact)
{
  do
    {
      if (!admits (walk, &walk->blocks[xact->next]))
        return;
      if (walk->blocks[xact->block].verb == GPSS_VERB_GENERATE)
        schedule_arrival (walk, xact->block, 0);
      if (xact->next != xact->block)
        g_string_append_printf (walk->moves, "%d: %d into %d\n", walk->clock, xact->number, xact->next);
      xact->block = xact->next++;
    }
  while (work (walk, &walk->blocks[xact->block], xact));
}

static void
scan (Walk *walk)
{
  for (guint position = 0; position < walk->current.length && !walk->ended;)
    {
      GList *link = g_queue_peek_nth_link (&walk->current, position), *before = link->prev;
      const int number = ((Xact *) link->data)->number;

      walk->flag = FALSE;
      move (walk, link->data);
      link = walk->flag ? NULL : before != NULL ? before->next : walk->current.head;
      position = walk->flag ? 0 : position + (link != NULL && ((Xact *) link->data)->number == number);
    }
}

static char *
walk_plainly (const GArray *blocks)
{
  Walk walk = { (const WalkBlock *) blocks->data, .moves = g_string_new (NULL) };

  gpss_random_seed (&walk.random, GPSS_GENERATOR_H, 100000);
  for (int number = 1; number < (int) blocks->len; number++)
    if (walk.blocks[number].verb == GPSS_VERB_GENERATE)
      schedule_arrival (&walk, number, 1);
  while (!walk.ended)
    {
      walk.clock = ((Xact *) walk.future.head->data)->time;
      while (walk.future.length > 0 && ((Xact *) walk.future.head->data)->time == walk.clock)
        join_current (&walk, g_queue_pop_head (&walk.future));
      scan (&walk);
    }
  g_queue_clear_full (&walk.current, g_free);
  g_queue_clear_full (&walk.future, g_free);
  g_queue_clear (&walk.passive);
  return g_string_free (walk.moves, FALSE);
}

static void
note_move (const GpssEvent *event, gpointer moves)
{
  if (event->kind == GPSS_EVENT_ENTERED && event->from != event->block)
    g_string_append_printf (moves, "%.0f: %u into %u\n", event->clock, event->xact, event->block);
}

static void
assert_same_state (const GpssSim *observed, const GpssSim *unobserved)
{
  g_assert_cmpuint (gpss_sim_view (observed).steps, ==, gpss_sim_view (unobserved).steps);
  for (guint block = 1; block <= gpss_model_count_blocks (gpss_sim_get_model (observed)); block++)
    {
      g_assert_cmpuint (gpss_sim_view_block (observed, block).entries, ==,
                        gpss_sim_view_block (unobserved, block).entries);
      g_assert_cmpuint (gpss_sim_view_block (observed, block).current, ==,
                        gpss_sim_view_block (unobserved, block).current);
    }
}

static void
test_same_moves (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (360);

  for (guint count = 0; count < DECKS && !g_test_failed (); count++)
    {
      g_autoptr (GArray) blocks = make_random_deck (random);
      g_autofree char *deck = write_deck (blocks);
      g_autofree char *expected = walk_plainly (blocks);
      g_autoptr (GString) moves = g_string_new (NULL);
      g_autoptr (GpssSim) observed = start_deck (deck, NULL);
      g_autoptr (GpssSim) unobserved = gpss_sim_copy (observed);

      gpss_sim_set_observer (observed, note_move, moves);
      g_assert_cmpint (gpss_sim_run (observed, G_MAXUINT64, INFINITY), ==, GPSS_SIM_FINISHED);
      g_assert_cmpint (gpss_sim_run (unobserved, G_MAXUINT64, INFINITY), ==, GPSS_SIM_FINISHED);
      assert_same_state (observed, unobserved);
      if (!g_str_equal (moves->str, expected))
        g_test_fail_printf ("deck %u:\n%s\nthe walk:\n%s\nthe engine:\n%s", count, deck, expected, moves->str);
    }
}

void
add_walk_tests (void)
{
  g_test_add_func ("/scan/same-moves-as-a-plain-walk", test_same_moves);
}
