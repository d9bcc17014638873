#include "tests/engine/engine-tests.h"

GpssSim *
start_deck (const char *text, const GpssSimOptions *options)
{
  g_autoptr (GpssModel) model = gpss_model_new_from_text (text, NULL);

  if (!gpss_model_can_run (model))
    g_error ("%s\n%s", ((GpssDiagnostic *) gpss_model_get_diagnostics (model)->pdata[0])->message, text);
  return gpss_sim_new (model, options);
}

double
read_value (GpssSim *sim, const char *expression)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GpssProbe) probe = gpss_probe_new (gpss_sim_get_model (sim), expression, &error);
  double value = NAN;

  if (probe == NULL || !gpss_probe_read (probe, sim, &value, &error))
    g_error ("%s: %s", expression, error->message);
  return value;
}

void
ignore_event (const GpssEvent *event, gpointer data)
{
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  add_syntax_tests ();
  add_message_tests ();
  add_rule_tests ();
  add_walk_tests ();
  add_term_tests ();
  add_table_tests ();
  add_convoy_tests ();
  add_request_tests ();
  add_event_tests ();
  return g_test_run ();
}
