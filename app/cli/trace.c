/* gpss trace */
#include "app/cli/cli.h"
#include "engine/report/explain/chain-table.h"

#include <stdio.h>

/* Steps between looks at Ctrl-C. */
#define SLICE 10000

static GpssTraceFormat
choose_format (LabFormat format)
{
  if (format == LAB_FORMAT_JSON)
    return GPSS_TRACE_JSON;
  return format == LAB_FORMAT_CSV ? GPSS_TRACE_CSV : GPSS_TRACE_TEXT;
}

static GpssSimStatus
print_table (GpssSim *sim, GpssTraceFormat format, double until)
{
  const GpssChainLimits whole = { G_MAXUINT, G_MAXUINT, G_MAXUINT };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GpssChainRow) first = gpss_chain_row_new_first (sim);
  GpssSimStatus status = GPSS_SIM_PAUSED;
  guint64 count = 1;

  gpss_trace_append_head (text, format, gpss_sim_view (sim).dialect);
  gpss_trace_append_row (text, format, first, count);
  while (status == GPSS_SIM_PAUSED && !lab_is_interrupted () && !ferror (stdout))
    {
      g_autoptr (GpssChainRow) row = NULL;

      lab_print (text->str);
      g_string_truncate (text, 0);
      status = gpss_trace_next_row (sim, SLICE, until, whole, &row);
      if (row != NULL)
        gpss_trace_append_row (text, format, row, ++count);
    }
  gpss_trace_append_tail (text, format);
  lab_print (text->str);
  return status;
}

static void
trace (LabDeck *deck, GpssTraceFormat format, const GpssSimOptions *options, double until)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GpssSim) sim = gpss_sim_new (deck->model, options, &error);

  if (sim == NULL)
    {
      lab_deck_fail (deck, LAB_EXIT_WRONG_CALL, "bad-setting", "%s", error->message);
      return;
    }
  gpss_sim_set_host (
      sim, &(GpssHost){ .read_file = gpss_folder_read, .write_file = gpss_folder_write, .file_data = deck->folder });
  lab_deck_tell (deck);
  lab_catch_interrupt ();

  if (print_table (sim, format, until) == GPSS_SIM_FAILED)
    {
      g_ptr_array_add (deck->diagnostics, gpss_diagnostic_ref (gpss_sim_get_failure (sim)));
      deck->status = LAB_EXIT_FAULT;
    }
  else if (lab_is_interrupted ())
    lab_deck_fail (deck, LAB_EXIT_FAULT, "interrupted", _ ("The trace was interrupted."));
  if (!gpss_sim_flush (sim, &error))
    lab_deck_fail (deck, LAB_EXIT_FAULT, "file", "%s", error->message);
}

LabExit
lab_command_trace (LabCall *call)
{
  if (!lab_call_parse (
          call, LAB_OPTIONS_FORMAT | LAB_OPTIONS_DIALECT | LAB_OPTIONS_RUN | LAB_OPTIONS_LIMITS | LAB_OPTIONS_ONE_FILE,
          NULL))
    return LAB_EXIT_WRONG_CALL;

  g_autoptr (LabDeck) deck = lab_deck_load (call->files[0], call);
  GpssSimOptions options;
  double until;

  if (lab_deck_prepare_run (deck, call, &options, &until))
    trace (deck, choose_format (call->format), &options, until);
  lab_deck_tell (deck);
  return deck->status;
}
