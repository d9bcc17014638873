#include "tests/system/system-tests.h"

#include <locale.h>

GpssModel *
compile (const char *text)
{
  GpssModel *model = gpss_model_new_from_text (text, NULL);

  if (!gpss_model_can_run (model))
    g_error ("%s", gpss_model_find_error (model)->message);
  return model;
}

GpssSim *
run_deck (const char *text)
{
  g_autoptr (GpssModel) model = compile (text);
  GpssSim *sim = gpss_sim_new (model, NULL);

  g_assert_cmpint (gpss_sim_run (sim, G_MAXUINT64, INFINITY), ==, GPSS_SIM_FINISHED);
  return sim;
}

char *
spell_system (const GpssSystem *system)
{
  GString *text = g_string_new (NULL);

  for (guint index = 0; index < system->routes->len; index++)
    g_string_append_printf (text, "%s>%s ",
                            gpss_system_get_stage (system, gpss_system_get_route (system, index)->from)->key,
                            gpss_system_get_stage (system, gpss_system_get_route (system, index)->to)->key);
  for (guint index = 0; index < system->influences->len; index++)
    {
      static const char *const actions[] = { "stops", "starts", "takes", "frees", "unlinks", "sets" };
      const GpssInfluence *influence = gpss_system_get_influence (system, index);

      g_string_append_printf (text, "%s~%s~%s ", gpss_system_get_stage (system, influence->from)->key,
                              actions[influence->kind], gpss_system_get_stage (system, influence->to)->key);
    }
  return g_strchomp (g_string_free (text, FALSE));
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  add_census_tests ();
  add_stage_tests ();
  add_scheme_tests ();
  add_moment_tests ();
  return g_test_run ();
}
