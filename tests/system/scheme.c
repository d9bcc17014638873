/* The layout of a system, and its words. */
#include "tests/system/system-tests.h"
#include "ui/figures/scheme/layers.h"
#include "ui/figures/scheme/words.h"

static void
test_time_words (void)
{
  static const char *const cases[][2] = {
    { "18,6", "18 ± 6" },
    { "18,0", "18" },
    { "(Exponential(1,0,Gap))", "Exponential(Gap)" },
    { "(Exponential(1,2,9))", "Exponential(2,9)" },
    { "(Normal(1, 60, 10))", "Normal(60,10)" },
    { "(Exponential(1,0,2#(Gap+1)))", "(Exponential(1,0,2#(Gap+1)))" },
    { "(2+Normal(1,60,10))", "(2+Normal(1,60,10))" },
  };

  for (guint index = 0; index < G_N_ELEMENTS (cases); index++)
    {
      g_autofree char *deck = g_strdup_printf ("Gap EQU 9\n GENERATE %s\n TERMINATE\n", cases[index][0]);
      g_autoptr (GpssModel) model = compile (deck);
      g_autofree char *words = lab_word_time (gpss_model_get_block (model, 1));

      g_assert_cmpstr (words, ==, cases[index][1]);
    }
}

static void
test_captions (void)
{
  g_autoptr (GpssModel) model =
      compile (" GENERATE 9\n GATE LS Green\n GATE NU Joe,Busy\n SEIZE Joe\n ADVANCE 5\n RELEASE Joe\n TRANSFER ,Out\n"
               "Busy SAVEVALUE Lost+,1\nOut TERMINATE\n GENERATE 30,,,1\n LOGIC S Green\n TERMINATE\n"
               " GENERATE 7\n SAVEVALUE Seen+,1\n TERMINATE\n GENERATE 60\n TERMINATE 1\n START 8\n");
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
  g_autoptr (LabScheme) scheme = lab_scheme_new (system, LAB_SCHEME_ON_SCREEN);
  g_autofree char *titles = g_strjoinv ("|", scheme->captions.titles);
  g_autofree char *settings = g_strjoinv ("|", scheme->captions.settings);

  g_assert_cmpstr (titles, ==, "Source||Joe is free?|Joe|Out|Control 1|Control 2|Timer");
  g_assert_cmpstr (settings, ==, "every 9|waiting until\nGreen is set||5||at 30|every 7\nSAVEVALUE Seen+|every 60");
  g_assert_cmpstr (scheme->captions.reasons[scheme->route_count], ==, "changes\nGreen");
}

static void
test_named_rule (void)
{
  g_autoptr (GpssModel) model =
      compile (" GENERATE 9\n TRANSFER BOTH,,Two\n SEIZE Ann\n ADVANCE 5\n RELEASE Ann\n TERMINATE\n"
               "Two SEIZE Bob\n ADVANCE 5\n RELEASE Bob\n TERMINATE\n");
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
  g_autoptr (LabScheme) scheme = lab_scheme_new (system, LAB_SCHEME_ON_SCREEN);

  g_assert_cmpstr (scheme->captions.settings[gpss_system_find_stage (system, 2)], ==, "First Free");
}

static GpssModel *
make_tangle (GRand *random)
{
  g_autoptr (GString) deck = g_string_new (" GENERATE 10\n");
  const int count = g_rand_int_range (random, 1, 12);

  for (int desk = 0; desk < count; desk++)
    g_string_append_printf (deck, "At%d SEIZE Desk%d\n RELEASE Desk%d\n TRANSFER .5,,At%d\n", desk, desk, desk,
                            g_rand_int_range (random, 0, count));
  g_string_append_printf (deck, " TERMINATE\n GENERATE 50\n FUNAVAIL Desk%d\n FAVAIL Desk%d\n TERMINATE\n",
                          g_rand_int_range (random, 0, count), count - 1);
  return compile (g_string_append (deck, " GENERATE 99\n TERMINATE 1\n")->str);
}

static void
check_wire (const LabScheme *scheme, guint index)
{
  const GpssRoute *route = gpss_system_get_route (scheme->system, index);
  const LabWire *wire = &scheme->wires[index];

  g_assert_true (lab_rect_contains (lab_rect_grow (scheme->shapes[route->from].symbol, 1), lab_wire_locate (wire, 0)));
  g_assert_true (lab_rect_contains (lab_rect_grow (scheme->shapes[route->to].symbol, 1), lab_wire_locate (wire, 1)));
  g_assert_cmpint (lab_scheme_find_route (scheme, lab_wire_locate (wire, 0.5), 1), >=, 0);
  for (int along = 0; along < wire->length; along += 15)
    {
      const LabPoint point = lab_wire_locate (wire, along / wire->length);

      g_assert_true (lab_rect_contains (scheme->bounds, point));
      for (guint stage = 0; stage < scheme->stage_count; stage++)
        g_assert_false (lab_rect_contains (lab_rect_grow (scheme->shapes[stage].symbol, -1), point));
      for (const LabWire *other = scheme->wires; other < scheme->wires + scheme->route_count + scheme->influence_count;
           other++)
        g_assert_true (other == wire || !lab_rect_contains (lab_rect_grow (other->label, -1), point));
    }
}

/* It lies on its own wire, and clear of the other labels and of the stages with their words. */
static void
check_label (const LabScheme *scheme, guint index)
{
  const LabRect label = lab_rect_grow (scheme->wires[index].label, -0.01);

  if (scheme->captions.reasons[index] == NULL)
    return;
  if (index < scheme->route_count)
    g_assert_cmpint (lab_scheme_find_route (scheme, lab_rect_get_centre (label), 1), ==, index);
  for (guint stage = 0; stage < scheme->stage_count; stage++)
    g_assert_false (lab_rect_overlaps (label, scheme->shapes[stage].room));
  for (guint other = 0; other < MIN (index, scheme->route_count); other++)
    g_assert_true (scheme->captions.reasons[other] == NULL || !lab_rect_overlaps (label, scheme->wires[other].label));
}

static void
test_nothing_overlaps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 40; round++)
    {
      g_autoptr (GpssModel) model = make_tangle (random);
      g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
      g_autoptr (LabScheme) scheme = lab_scheme_new (system, round % 2 == 0 ? 700 : LAB_SCHEME_ON_SCREEN);

      for (guint stage = 0; stage < scheme->stage_count; stage++)
        {
          g_assert_cmpint (lab_scheme_find_stage (scheme, scheme->shapes[stage].centre), ==, stage);
          for (guint other = 0; other < stage; other++)
            g_assert_false (
                lab_rect_overlaps (lab_rect_grow (scheme->shapes[stage].room, -0.01), scheme->shapes[other].room));
        }
      for (guint route = 0; route < scheme->route_count; route++)
        check_wire (scheme, route);
      for (guint wire = 0; wire < scheme->route_count + scheme->influence_count; wire++)
        check_label (scheme, wire);
    }
}

/* Each pair of digits is an edge. */
static double
count_crossings (const char *pairs)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, TRUE, sizeof (LabSlot)),
                     edges = g_array_new (FALSE, FALSE, sizeof (LabEdge));

  for (const char *pair = pairs; *pair != '\0'; pair += 2 + (pair[2] != '\0'))
    {
      const LabEdge edge = { (guint) (pair[0] - '0'), (guint) (pair[1] - '0') };

      g_array_append_val (edges, edge);
      while (nodes->len <= MAX (edge.from, edge.to))
        g_array_append_vals (nodes, &(LabSlot){ 0, 0, 20, 20 }, 1);
    }

  g_auto (LabLayers) layers = lab_layers_arrange (nodes, (LabEdge *) edges->data, edges->len);
  for (guint index = 0; index < edges->len; index++)
    g_array_unref (g_array_index (edges, LabEdge, index).path);
  return lab_layers_order (&layers);
}

static void
test_fewest_crossings (void)
{
  /* Loops one inside another; two that overlap, and so go on opposite sides; one round each of two branches. */
  g_assert_cmpfloat (count_crossings ("01 12 23 34 45 56 51 42"), ==, 0);
  g_assert_cmpfloat (count_crossings ("01 12 23 34 45 31 42"), ==, 0);
  g_assert_cmpfloat (count_crossings ("01 12 23 32 14 45 54 36 56 67"), ==, 0);
  /* Two ranks that are wholly joined have a crossing for each two pairs. */
  g_assert_cmpfloat (count_crossings ("02 03 12 13"), ==, 1);
  g_assert_cmpfloat (count_crossings ("03 04 05 13 14 15 23 24 25"), ==, 9);
}

static void
test_main_line_is_level (void)
{
  g_autoptr (GpssModel) model =
      compile (" GENERATE 9\n GATE NU Joe,Lost\n SEIZE Joe\n RELEASE Joe\n TRANSFER .5,,Done\n "
               "ADVANCE 5\nDone TERMINATE\nLost TERMINATE\n");
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
  g_autoptr (LabScheme) scheme = lab_scheme_new (system, INFINITY);

  for (guint block = 2; block <= 7; block++)
    g_assert_cmpfloat (scheme->shapes[gpss_system_find_stage (system, block)].centre.y, ==, scheme->shapes[0].centre.y);
  g_assert_cmpfloat (scheme->shapes[gpss_system_find_stage (system, 8)].centre.y, >, scheme->shapes[0].centre.y);
}

static void
test_moving_leaves_the_rest (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (GpssModel) model = make_tangle (random);
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
  g_autoptr (LabScheme) before = lab_scheme_new (system, LAB_SCHEME_ON_SCREEN);
  g_autoptr (LabScheme) after = lab_scheme_new_moved (system, 2, (LabPoint){ -300, 900 });

  g_assert_cmpint (lab_scheme_find_stage (after, (LabPoint){ -300, 900 }), ==, 2);
  for (guint stage = 0; stage < before->stage_count; stage++)
    if (stage != 2 && gpss_system_get_stage (system, stage)->block_count > 0)
      g_assert_cmpmem (&before->shapes[stage].centre, sizeof (LabPoint), &after->shapes[stage].centre,
                       sizeof (LabPoint));
}

void
add_scheme_tests (void)
{
  g_test_add_func ("/scheme/time-words", test_time_words);
  g_test_add_func ("/scheme/captions", test_captions);
  g_test_add_func ("/scheme/named-rule", test_named_rule);
  g_test_add_func ("/scheme/nothing-overlaps", test_nothing_overlaps);
  g_test_add_func ("/scheme/fewest-crossings", test_fewest_crossings);
  g_test_add_func ("/scheme/main-line-is-level", test_main_line_is_level);
  g_test_add_func ("/scheme/moving-leaves-the-rest", test_moving_leaves_the_rest);
}
