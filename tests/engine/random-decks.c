#include "tests/engine/random-decks.h"

typedef struct
{
  GRand *random;
  GArray *blocks;
  guint held; /* a bit for each facility that the transaction owns here */
} Maker;

static int
pick (Maker *maker, int low, int high)
{
  return g_rand_int_range (maker->random, low, high + 1);
}

static guint
add (Maker *maker, WalkBlock block)
{
  g_array_append_val (maker->blocks, block);
  return maker->blocks->len - 1;
}

static void add_steps (Maker *maker, int depth);

static void
add_service (Maker *maker, int depth)
{
  const int facility = pick (maker, 1, WALK_ENTITIES), units = pick (maker, 1, WALK_CAPACITY);
  const gboolean seizes = pick (maker, 0, 1) == 0 && !(maker->held & (1U << facility));

  add (maker, (WalkBlock){ seizes ? GPSS_VERB_SEIZE : GPSS_VERB_ENTER, .a = facility, .b = units });
  maker->held ^= seizes ? 1U << facility : 0;
  add_steps (maker, depth + 1);
  add (maker, (WalkBlock){ GPSS_VERB_ADVANCE, .a = pick (maker, 1, 4), .b = pick (maker, 0, 1) });
  maker->held ^= seizes ? 1U << facility : 0;
  add (maker, (WalkBlock){ seizes ? GPSS_VERB_RELEASE : GPSS_VERB_LEAVE, .a = facility, .b = units });
}

static void
add_gate (Maker *maker)
{
  static const GpssCondition conditions[] = { GPSS_CONDITION_U,   GPSS_CONDITION_NU,  GPSS_CONDITION_SE,
                                              GPSS_CONDITION_SNE, GPSS_CONDITION_SNF, GPSS_CONDITION_LS,
                                              GPSS_CONDITION_LR };

  add (maker, (WalkBlock){ GPSS_VERB_GATE, conditions[pick (maker, 0, G_N_ELEMENTS (conditions) - 1)],
                           pick (maker, 1, WALK_ENTITIES) });
}

/* A service that may be skipped, by chance or because it is busy; what follows may refuse too. */
static void
add_choice (Maker *maker, int depth)
{
  const guint transfer =
      add (maker, (WalkBlock){ GPSS_VERB_TRANSFER, .a = pick (maker, 0, 1) == 0 ? WALK_BOTH : pick (maker, 100, 900) });

  add_service (maker, depth);
  g_array_index (maker->blocks, WalkBlock, transfer).c = (int) maker->blocks->len;
}

static void
add_step (Maker *maker, int depth)
{
  switch (pick (maker, depth < 2 ? 0 : 4, 10))
    {
    case 0:
    case 1:
    case 2:
      add_service (maker, depth);
      break;
    case 3:
      add_choice (maker, depth);
      break;
    case 4:
      add_gate (maker);
      break;
    case 5:
      add (maker, (WalkBlock){ GPSS_VERB_LOGIC, GPSS_CONDITION_INVERT, pick (maker, 1, WALK_ENTITIES) });
      break;
    case 6:
      add (maker, (WalkBlock){ GPSS_VERB_TEST, GPSS_CONDITION_NE, pick (maker, 1, WALK_ENTITIES), pick (maker, 1, 3) });
      break;
    case 7:
      add (maker, (WalkBlock){ GPSS_VERB_SAVEVALUE, .a = pick (maker, 1, WALK_ENTITIES), .b = pick (maker, 1, 3) });
      break;
    case 8:
      add (maker, (WalkBlock){ GPSS_VERB_PRIORITY, .a = pick (maker, 0, 2), .b = pick (maker, 0, 1) });
      break;
    case 9:
      add (maker, (WalkBlock){ GPSS_VERB_BUFFER });
      break;
    default:
      add (maker, (WalkBlock){ GPSS_VERB_ADVANCE, .a = pick (maker, 0, 3) });
    }
}

static void
add_steps (Maker *maker, int depth)
{
  for (int count = depth == 0 ? pick (maker, 1, 4) : pick (maker, 0, 1); count > 0; count--)
    add_step (maker, depth);
}

GArray *
make_random_deck (GRand *random)
{
  Maker maker = { random, g_array_set_size (g_array_new (FALSE, TRUE, sizeof (WalkBlock)), 1) };

  for (int segments = pick (&maker, 2, 4); segments > 0; segments--)
    {
      add (&maker, (WalkBlock){ GPSS_VERB_GENERATE, .a = pick (&maker, 2, 9), .b = pick (&maker, 0, 2),
                                .c = pick (&maker, 0, 2) });
      add_steps (&maker, 0);
      add (&maker, (WalkBlock){ GPSS_VERB_TERMINATE });
    }
  add (&maker, (WalkBlock){ GPSS_VERB_GENERATE, .a = 120 });
  add (&maker, (WalkBlock){ GPSS_VERB_TERMINATE, .a = 1 });
  return maker.blocks;
}

static char *
write_operands (const WalkBlock *block)
{
  switch (block->verb)
    {
    case GPSS_VERB_GENERATE:
      return g_strdup_printf ("%d,%d,,,%d", block->a, block->b, block->c);
    case GPSS_VERB_TRANSFER:
      return block->a == WALK_BOTH ? g_strdup_printf ("BOTH,,%d", block->c)
                                   : g_strdup_printf ("%d,,%d", block->a, block->c);
    case GPSS_VERB_TEST:
      return g_strdup_printf ("X%d,%d", block->a, block->b);
    case GPSS_VERB_PRIORITY:
      return g_strdup_printf ("%d%s", block->a, block->b != 0 ? ",BUFFER" : "");
    case GPSS_VERB_BUFFER:
      return g_strdup ("");
    default:
      return g_strdup_printf (gpss_verb_operand_count (block->verb) > 1 && block->verb != GPSS_VERB_GATE ? "%d,%d"
                                                                                                         : "%d",
                              block->a, block->b);
    }
}

char *
write_deck (const GArray *blocks)
{
  GString *text = g_string_new ("* dialect: classic\n");

  g_string_append_printf (text, "  STORAGE S1-S%d,%d\n", WALK_ENTITIES, WALK_CAPACITY);
  for (guint number = 1; number < blocks->len; number++)
    {
      const WalkBlock *block = &g_array_index (blocks, WalkBlock, number);
      g_autofree char *operands = write_operands (block);

      g_string_append_printf (text, "  %s %s %s\n", gpss_verb_spec (block->verb)->name,
                              gpss_condition_spec (block->condition)->name, operands);
    }
  return g_string_free (g_string_append (text, "  START 1\n"), FALSE);
}
