/* Which stages and routes a deck is drawn with. */
#include "tests/system/system-tests.h"

#include "engine/survey/system/look.h"

#define SERVICE(name) " SEIZE " name "\n ADVANCE 5\n RELEASE " name "\n"

static void
test_shapes (void)
{
  static const char *const cases[][2] = {
    /* A line with no QUEUE, and a timer that is on no route. */
    { " GENERATE 9\n" SERVICE ("Joe") " TERMINATE\n GENERATE 480\n TERMINATE 1\n",
      "source>queue:Joe queue:Joe>server:Joe server:Joe>exit" },
    /* A shared server does not join two flows. */
    { " GENERATE 9\n" SERVICE ("Joe") " TERMINATE\n GENERATE 7\n" SERVICE ("Joe") " TERMINATE\n",
      "source>queue:Joe queue:Joe>server:Joe server:Joe>exit source#2>queue:Joe#2 queue:Joe#2>server:Joe#2 "
      "server:Joe#2>exit#2" },
    /* Nobody waits behind a guard, and a ladder of guards is one choice. */
    { " GENERATE 9\n GATE NU Ann,Next\n" SERVICE ("Ann") " TRANSFER ,Out\nNext GATE NU Bob,Lost\n" SERVICE (
          "Bob") "Out TERMINATE\nLost TERMINATE\n",
      "source>choice:Next choice:Next>server:Ann choice:Next>server:Bob choice:Next>exit:Lost server:Ann>exit:Out "
      "server:Bob>exit:Out" },
    { "Pool STORAGE 3\n GENERATE 9\n TEST GE R$Pool,1,Lost\n ENTER Pool\n ADVANCE 5\n LEAVE Pool\nLost TERMINATE\n",
      "source>choice choice>server:Pool choice>exit:Lost server:Pool>exit:Lost" },
    /* One line before the first free of two. */
    { " GENERATE 9\n QUEUE Hall\n TRANSFER BOTH,,Two\n SEIZE Ann\n DEPART Hall\n TERMINATE\nTwo SEIZE Bob\n DEPART "
      "Hall\n TERMINATE\n",
      "source>queue:Hall queue:Hall>choice choice>server:Ann choice>server:Bob server:Ann>exit server:Bob>exit#2" },
    { " GENERATE 9\n TEST L Q$Hall,3,Full\n QUEUE Hall\n SEIZE Joe\n DEPART Hall\n RELEASE Joe\n TERMINATE\nFull "
      "TERMINATE\n",
      "source>queue:Hall queue:Hall>exit:Full queue:Hall>server:Joe server:Joe>exit" },
    { "Room STORAGE 3\n GENERATE 9\n GATE SNF Room,Full\n ENTER Room\n SEIZE Joe\n LEAVE Room\n ADVANCE 5\n RELEASE "
      "Joe\nFull TERMINATE\n",
      "source>queue:Room queue:Room>exit:Full queue:Room>server:Joe server:Joe>exit:Full" },
    /* A storage in which nobody can wait is no room. */
    { "Pass STORAGE 3\n GENERATE 9\n ENTER Pass\n LEAVE Pass\n TERMINATE\n",
      "source>queue:Pass queue:Pass>server:Pass server:Pass>exit" },
    { " GENERATE 9\n LINK Hall,FIFO,Go\nGo" SERVICE ("Joe") " UNLINK Hall,Go,1\n TERMINATE\n",
      "source>queue:Hall queue:Hall>server:Joe server:Joe>exit" },
    /* Runs of delays, branches that only count, and a QUEUE that only measures. */
    { " GENERATE 9\n QUEUE Trip\n ADVANCE 1\n TEST E P1,1,Skip\n SAVEVALUE Ones+,1\nSkip ADVANCE 2\n* Back\n ADVANCE "
      "3\n DEPART Trip\n TERMINATE\n",
      "source>delay:Skip delay:Skip>delay delay>exit" },
    { " GENERATE 9\n SPLIT 1,Meet\n ADVANCE 4\nMeet ASSEMBLE 2\n TERMINATE\n",
      "source>split split>delay split>join:Meet delay>join:Meet join:Meet>exit" },
    /* A breakdown acts on its server, and the preempted have their way back. */
    { " GENERATE 9\nAgain" SERVICE (
          "Joe") " TERMINATE\n GENERATE 99\n PREEMPT Joe,,Again,,RE\n ADVANCE 9\n RETURN Joe\n TERMINATE\n",
      "source>queue:Joe queue:Joe>server:Joe server:Joe>queue:Joe server:Joe>exit breakdown:Joe~stops~server:Joe" },
    { " GENERATE 9\n GATE LS Green\n" SERVICE ("Road") " TERMINATE\n GENERATE 60\n LOGIC I Green\n TERMINATE\n",
      "source>queue:Green queue:Green>server:Road server:Road>exit control~sets~queue:Green" },
    /* Urgent customers are no breakdown. */
    { " GENERATE 9\n" SERVICE (
          "Joe") " TERMINATE\n GENERATE 99\n QUEUE Fast\n PREEMPT Joe\n DEPART Fast\n RETURN Joe\n TERMINATE\n",
      "source>queue:Joe queue:Joe>server:Joe server:Joe>exit source#2>queue:Fast queue:Fast>server:Joe#2 "
      "server:Joe#2>exit#2" },
  };

  for (guint index = 0; index < G_N_ELEMENTS (cases); index++)
    {
      g_autoptr (GpssModel) model = compile (cases[index][0]);
      g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
      g_autofree char *spelt = spell_system (system);

      g_assert_cmpstr (spelt, ==, cases[index][1]);
    }
}

#define SHOP " GENERATE 9,3\n" SERVICE ("Joe") " TERMINATE\n"
#define SHOP_ROUTES "source>queue:Joe queue:Joe>server:Joe server:Joe>exit"

static void
test_acting_on_others (void)
{
  static const char *const cases[][2] = {
    /* A stock is filled at the start and by a supplier, and a demand takes from it. */
    { "Bin STORAGE 99\n GENERATE 30\n ENTER Bin,20\n TERMINATE\n GENERATE 2\n TEST GE S$Bin,1,Short\n LEAVE Bin\nSold "
      "TERMINATE 1\nShort TERMINATE 1\n GENERATE ,,,1\n ENTER Bin,50\n TERMINATE\n",
      "source>queue:Bin queue:Bin>server:Bin server:Bin>exit source#2>choice choice>exit:Sold choice>exit:Short "
      "exit:Sold~frees~server:Bin control~takes~server:Bin" },
    /* The same with a savevalue. */
    { " GENERATE 2\n TEST G X$Left,0\n SAVEVALUE Left-,1\n TERMINATE 1\n GENERATE ,,,1\nLook TEST L X$Left,5\n ADVANCE "
      "9\n "
      "SAVEVALUE Left+,20\n TRANSFER ,Look\n",
      "source>queue queue>exit control:Look~sets~queue" },
    /* A bus empties the stop of another flow. */
    { " GENERATE 2\n LINK Halt,FIFO\nGone TERMINATE\n GENERATE 30\n SEIZE Bay\n UNLINK Halt,Gone,ALL\n ADVANCE 1\n "
      "RELEASE "
      "Bay\n TERMINATE\n",
      "source>queue:Halt queue:Halt>exit:Gone source#2>queue:Bay queue:Bay>server:Bay server:Bay>exit "
      "server:Bay~unlinks~queue:Halt" },
    /* A copy is another kind of transaction: it ends the patience of its parent. */
    { " GENERATE 2\n SPLIT 1,Alarm\n LINK Hall,FIFO\nAlarm ADVANCE 9\n UNLINK Hall,Gone,1\n TERMINATE\nGone "
      "TERMINATE\n",
      "source>split split>queue:Hall split>delay:Alarm queue:Hall>exit:Gone delay:Alarm>exit "
      "delay:Alarm~unlinks~queue:Hall" },
    /* The timer shuts the door, which is tested through a variable. */
    { "Way BVARIABLE LS$Shut\n GENERATE 9,3\n TEST E BV$Way,0\n" SERVICE ("Joe") " TERMINATE\n GENERATE 480\n LOGIC S "
                                                                                 "Shut\n GATE NU Joe\n TERMINATE 1\n",
      "source>queue queue>server:Joe server:Joe>exit timer~sets~queue" },
    /* A rush hour. */
    { " GENERATE X$Gap,,1\n" SERVICE ("Joe") " TERMINATE\n GENERATE 60\n SAVEVALUE Gap,4\n TERMINATE\n",
      SHOP_ROUTES " control~sets~source" },
    /* One segment ends the shift, and another begins it. */
    { SHOP " GENERATE 100\n FUNAVAIL Joe\n TERMINATE\n GENERATE 100,,150\n FAVAIL Joe\n TERMINATE\n",
      SHOP_ROUTES " breakdown:Joe~stops~server:Joe control~starts~server:Joe" },
    /* Two flows that keep one count act on nobody. */
    { " GENERATE 9\n TEST L X$In,3\n SAVEVALUE In+,1\n ADVANCE 5\n SAVEVALUE In-,1\n TERMINATE\n GENERATE 7\n TEST L "
      "X$In,3\n SAVEVALUE In+,1\n ADVANCE 5\n SAVEVALUE In-,1\n TERMINATE\n",
      "source>queue queue>delay delay>exit source#2>queue#2 queue#2>delay#2 delay#2>exit#2" },
  };

  for (guint index = 0; index < G_N_ELEMENTS (cases); index++)
    {
      g_autoptr (GpssModel) model = compile (cases[index][0]);
      g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
      g_autofree char *spelt = spell_system (system);

      g_assert_cmpstr (spelt, ==, cases[index][1]);
    }
}

static void
test_segments_that_serve_nobody (void)
{
  static const struct
  {
    const char *segment;
    GpssStageKind kind;
  } cases[] = {
    { "Day GENERATE 480,,480,,3\nOver TERMINATE 1\n", GPSS_STAGE_TIMER },
    { " GENERATE ,,480,1\n TERMINATE 1\n", GPSS_STAGE_TIMER },
    { "Come GENERATE 10,5\nMerge ASSEMBLE 2\nOut TERMINATE 1\n", GPSS_STAGE_SOURCE },
    { " GENERATE ,,,1\n ADVANCE 480\n TERMINATE 1\n", GPSS_STAGE_TIMER },
    { " GENERATE 60,50\n SAVEVALUE Seen+,Q$Line\n TERMINATE 1\n", GPSS_STAGE_TIMER },
    { " GENERATE 60\n SAVEVALUE Seen+,Q$Line\n TERMINATE\n", GPSS_STAGE_CONTROL },
    { " GENERATE ,,,1\nLook ADVANCE 60\n SAVEVALUE Seen+,Q$Line\n TRANSFER ,Look\n", GPSS_STAGE_CONTROL },
    /* These are flows that lead nowhere yet. */
    { "Cars GENERATE 60,50\nGone TERMINATE 1\n", GPSS_STAGE_SOURCE },
    { "Cars GENERATE 60\nGone TERMINATE\n", GPSS_STAGE_SOURCE },
  };

  for (guint index = 0; index < G_N_ELEMENTS (cases); index++)
    {
      g_autofree char *deck = g_strconcat (cases[index].segment, SHOP, NULL);
      g_autoptr (GpssModel) model = compile (deck);
      g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);

      g_assert_cmpint (gpss_system_get_stage (system, 0)->kind, ==, cases[index].kind);
    }
}

static void
test_shares (void)
{
  g_autoptr (GpssModel) model =
      compile (" GENERATE 9\n TRANSFER .2,,One\n TRANSFER .25,,Two\n TERMINATE\nOne TERMINATE\nTwo TERMINATE\n");
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);
  static const double shares[] = { 1, 0.2, 0.6, 0.2 };

  g_assert_cmpuint (system->routes->len, ==, G_N_ELEMENTS (shares));
  for (guint index = 0; index < G_N_ELEMENTS (shares); index++)
    g_assert_cmpfloat_with_epsilon (gpss_system_get_route (system, index)->share, shares[index], 1e-9);
}

static void
test_either_server_held (void)
{
  g_autoptr (GpssModel) model =
      compile (" GENERATE 9\n TRANSFER .5,,Two\n SEIZE Cart\n TRANSFER ,Shop\nTwo SEIZE Basket\n"
               "Shop ADVANCE 5\n TERMINATE\n");
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);

  g_assert_cmpint (gpss_system_get_stage (system, gpss_system_find_stage (system, 6))->holder, ==, -1);
}

static void
test_route_from_run (void)
{
  g_autoptr (GpssSim) sim =
      run_deck (" GENERATE 9\n ASSIGN 1,Far\n TRANSFER ,P1\n TERMINATE\nFar TERMINATE 1\n START 4\n");
  g_autoptr (GpssCensus) census = gpss_sim_take_census (sim);
  g_autoptr (GpssSystem) before = gpss_system_new_for_model (gpss_sim_get_model (sim), NULL);
  g_autoptr (GpssSystem) after = gpss_system_new_for_model (gpss_sim_get_model (sim), census);
  g_auto (GpssCounts) partial = gpss_system_count (before, census), whole = gpss_system_count (after, census);
  g_autofree char *spelt = spell_system (after);

  g_assert_false (partial.is_whole);
  g_assert_cmpstr (spelt, ==, "source>choice choice>exit:Far");
  g_assert_cmpuint (whole.routes[1], ==, 4);
}

static void
test_like_servers (void)
{
  g_autoptr (GString) deck = g_string_new (" GENERATE 1\n TRANSFER ALL,At0,At44,4\n");

  for (guint server = 0; server < 45; server++)
    g_string_append_printf (deck, "At%u SEIZE Desk%u\n ADVANCE %d\n RELEASE Desk%u\n TRANSFER ,Out\n", server, server,
                            server < 44 ? 9 : 20, server);

  g_autoptr (GpssModel) model = compile (g_string_append (deck, "Out TERMINATE\n")->str);
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (model, NULL);

  g_assert_cmpuint (system->stages->len, ==, 6);
  g_assert_cmpfloat (gpss_system_get_stage (system, 3)->capacity, ==, 44);
}

static void
test_looks (void)
{
  g_autoptr (GpssModel) model = compile ("* look: SERVER:joe at=10,-20 what icon=person caption=Joe at=1 <b>\n* look:\n"
                                         "* look: exit at=nan,1e99\n GENERATE 9\n" SERVICE ("Joe") " TERMINATE\n");
  g_autoptr (GHashTable) looks = gpss_looks_read (gpss_model_get_deck (model));
  const GpssLook *look = gpss_looks_find (looks, "server:Joe");

  g_assert_true (look->is_placed && look->x == 10 && look->y == -20);
  g_assert_cmpstr (look->icon, ==, "person");
  g_assert_cmpstr (look->caption, ==, "Joe at=1 <b>");
  g_assert_true (isfinite (gpss_looks_find (looks, "exit")->x + gpss_looks_find (looks, "exit")->y));
  g_assert_false (gpss_looks_find (looks, "source")->is_placed);
}

static void
test_first_look (void)
{
  static const char *const decks[][2] = { { "* Shop\n GENERATE 9\n TERMINATE", "\n* look: source at=1,2\n" },
                                          { "* dialect: h\n GENERATE 9\n TERMINATE\n END\n",
                                            "TERMINATE\n* look: source at=1,2\n END\n" } };

  for (guint index = 0; index < G_N_ELEMENTS (decks); index++)
    {
      g_autoptr (GpssModel) model = compile (decks[index][0]);
      g_autoptr (GArray) replacements = gpss_replacements_new ();

      gpss_edit_set_look (gpss_model_get_deck (model), "source", &(GpssLook){ TRUE, 1, 2 }, replacements);

      g_autofree char *text = gpss_replacements_apply (replacements, decks[index][0]);
      g_assert_true (g_str_has_suffix (text, decks[index][1]));
    }
}

void
add_stage_tests (void)
{
  g_test_add_func ("/stages/shapes", test_shapes);
  g_test_add_func ("/stages/acting-on-others", test_acting_on_others);
  g_test_add_func ("/stages/segments-that-serve-nobody", test_segments_that_serve_nobody);
  g_test_add_func ("/stages/shares", test_shares);
  g_test_add_func ("/stages/either-server-held", test_either_server_held);
  g_test_add_func ("/stages/route-from-run", test_route_from_run);
  g_test_add_func ("/stages/like-servers", test_like_servers);
  g_test_add_func ("/stages/looks", test_looks);
  g_test_add_func ("/stages/first-look", test_first_look);
}
