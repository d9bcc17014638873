#include "engine/playback/history.h"

#include "engine/playback/collector.h"
#include "engine/playback/transfers.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define REPLAY_SLICE 20000
/* How much of a failed run is replayed to explain the failure. */
#define STEPS_BEFORE_FAILURE 200000

typedef struct
{
  guint64 step;
  char *text; /* NULL for the writing of open streams at the end */
} Command;

struct _GpssCursor
{
  GpssHistory *history;
  GpssSim *sim;
  GpssMarks marks;
  GpssSimStatus status;
  GString *reply; /* takes what a command prints while it is being given */
};

struct _GpssHistory
{
  GpssReadFunc read_file;
  GpssWriteFunc write_file;
  gpointer file_data;
  GpssInterruptFunc interrupt;
  gpointer interrupt_data;
  GpssCursor *head;
  GpssCheckpoints checkpoints;
  GArray *commands;
  GArray *transfers;
  GpssCollector *collector;
  gboolean may_clear; /* by what the deck and the commands given hold */
};

static gboolean
is_head (const GpssCursor *cursor)
{
  return cursor == cursor->history->head;
}

static void
on_report (GpssSim *sim, GpssReportCause cause, gboolean with_chains, gpointer user_data)
{
  GpssCursor *cursor = user_data;

  cursor->marks.reports++;
  if (is_head (cursor))
    gpss_collector_add_report (cursor->history->collector, sim, cause, with_chains);
}

static void
on_print (const char *line, gpointer user_data)
{
  GpssCursor *cursor = user_data;

  if (cursor->reply != NULL)
    {
      g_string_append_printf (cursor->reply, "%s\n", line);
      return;
    }
  cursor->marks.lines++;
  if (is_head (cursor))
    gpss_collector_add_line (cursor->history->collector, line);
}

static void
refuse_file (const char *name, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("The file “%s” cannot be reached from this run."), name);
}

static char *
on_read (const char *name, gpointer user_data, GError **error)
{
  GpssCursor *cursor = user_data;
  GpssHistory *history = cursor->history;
  char *text = NULL;

  if (cursor->marks.transfers == history->transfers->len)
    {
      g_autoptr (GError) failure = NULL;
      g_autofree char *contents = NULL;

      if (history->read_file == NULL)
        refuse_file (name, &failure);
      else
        contents = history->read_file (name, history->file_data, &failure);
      gpss_transfers_add (history->transfers, contents, failure);
    }
  gpss_transfers_replay (history->transfers, cursor->marks.transfers++, &text, error);
  return text;
}

static gboolean
on_write (const char *name, const char *text, gpointer user_data, GError **error)
{
  GpssCursor *cursor = user_data;
  GpssHistory *history = cursor->history;

  if (cursor->marks.transfers == history->transfers->len)
    {
      g_autoptr (GError) failure = NULL;

      if (history->write_file != NULL)
        history->write_file (name, text, history->file_data, &failure);
      gpss_transfers_add (history->transfers, NULL, failure);
    }
  return gpss_transfers_replay (history->transfers, cursor->marks.transfers++, NULL, error);
}

static gboolean
on_long_step (gpointer user_data)
{
  const GpssCursor *cursor = user_data;
  const GpssHistory *history = cursor->history;

  return is_head (cursor) && cursor->reply == NULL && history->interrupt != NULL
         && history->interrupt (history->interrupt_data);
}

static void
set_host (GpssCursor *cursor)
{
  gpss_sim_set_host (cursor->sim, &(GpssHost){ on_report, on_print, cursor, on_read, on_write, cursor, on_long_step });
}

static GpssCursor *
new_cursor (GpssHistory *history, GpssSim *sim, GpssMarks marks)
{
  GpssCursor *cursor = g_new0 (GpssCursor, 1);

  *cursor = (GpssCursor){ history, sim, marks, GPSS_SIM_PAUSED };
  set_host (cursor);
  return cursor;
}

static void
free_cursor (GpssCursor *cursor)
{
  gpss_sim_free (cursor->sim);
  g_free (cursor);
}

static void
clear_command (gpointer data)
{
  g_free (((Command *) data)->text);
}

/* A procedure can give any command. */
static gboolean
may_clear (const GpssDeck *deck)
{
  for (guint i = 0; i < deck->statements->len; i++)
    {
      GpssVerb verb = ((const GpssStatement *) deck->statements->pdata[i])->verb;

      if (verb == GPSS_VERB_CLEAR || verb == GPSS_VERB_PROCEDURE || verb == GPSS_VERB_EXPERIMENT)
        return TRUE;
    }
  return FALSE;
}

GpssHistory *
gpss_history_new (const GpssRunSetup *setup, GError **error)
{
  GpssSim *sim = gpss_sim_new (setup->model, &setup->options, error);

  if (sim == NULL)
    return NULL;

  GpssHistory *history = g_new0 (GpssHistory, 1);

  *history =
      (GpssHistory){ setup->read_file, setup->write_file, setup->file_data, setup->interrupt, setup->interrupt_data };
  history->head = new_cursor (history, sim, (GpssMarks){ 0 });
  history->commands = g_array_new (FALSE, FALSE, sizeof (Command));
  g_array_set_clear_func (history->commands, clear_command);
  history->transfers = gpss_transfers_new ();
  history->may_clear = may_clear (gpss_model_get_deck (setup->model));
  history->collector = gpss_collector_new (setup->model, &setup->options, setup->replication);
  gpss_checkpoints_init (&history->checkpoints, sim, setup->budget > 0 ? setup->budget : GPSS_HISTORY_BUDGET);
  return history;
}

void
gpss_history_free (GpssHistory *history)
{
  free_cursor (history->head);
  gpss_checkpoints_clear (&history->checkpoints);
  g_array_unref (history->commands);
  g_array_unref (history->transfers);
  gpss_collector_free (history->collector);
  g_free (history);
}

GpssCursor *
gpss_history_get_head (const GpssHistory *history)
{
  return history->head;
}

static gboolean
obey (GpssCursor *cursor, const char *text, GString *reply, GError **error)
{
  cursor->marks.commands++;
  cursor->reply = reply;

  gboolean obeyed = text == NULL ? gpss_sim_flush (cursor->sim, error) : gpss_sim_command (cursor->sim, text, error);

  cursor->reply = NULL;
  if (text != NULL && obeyed && cursor->status == GPSS_SIM_FINISHED)
    cursor->status = GPSS_SIM_PAUSED;
  return obeyed;
}

static gboolean
log_and_obey (GpssCursor *head, const char *text, GString *reply, GError **error)
{
  Command command = { gpss_cursor_get_step (head), g_strdup (text) };

  g_array_append_val (head->history->commands, command);
  return obey (head, text, reply, error);
}

/* The step at which the cursor's next logged command was given. */
static guint64
find_next_command (const GpssCursor *cursor)
{
  const GArray *commands = cursor->history->commands;

  return cursor->marks.commands < commands->len ? g_array_index (commands, Command, cursor->marks.commands).step
                                                : G_MAXUINT64;
}

static void
replay_commands (GpssCursor *cursor)
{
  while (find_next_command (cursor) == gpss_cursor_get_step (cursor))
    {
      g_autoptr (GString) reply = g_string_new (NULL);

      obey (cursor, g_array_index (cursor->history->commands, Command, cursor->marks.commands).text, reply, NULL);
    }
}

GpssCursor *
gpss_history_open (GpssHistory *history, guint64 step)
{
  const GpssCheckpoint *checkpoint = gpss_checkpoints_find (&history->checkpoints, step, INFINITY);
  GpssCursor *cursor = new_cursor (history, gpss_sim_copy (checkpoint->sim), checkpoint->marks);

  replay_commands (cursor);
  return cursor;
}

guint64
gpss_history_find_checkpoint (const GpssHistory *history, guint64 step, double clock)
{
  return gpss_checkpoints_find (&history->checkpoints, step, clock)->step;
}

gsize
gpss_history_count_bytes (const GpssHistory *history)
{
  return history->checkpoints.bytes;
}

gboolean
gpss_history_clock_tells_moments (const GpssHistory *history)
{
  GpssSimView head = gpss_sim_view (history->head->sim);

  return head.clock > 0 && (head.runs_started <= 1 || !history->may_clear);
}

void
gpss_cursor_close (GpssCursor *cursor)
{
  if (!is_head (cursor))
    free_cursor (cursor);
}

GpssSim *
gpss_cursor_get_sim (const GpssCursor *cursor)
{
  return cursor->sim;
}

guint64
gpss_cursor_get_step (const GpssCursor *cursor)
{
  return gpss_sim_view (cursor->sim).steps;
}

GpssSimStatus
gpss_cursor_get_status (const GpssCursor *cursor)
{
  return cursor->status;
}

static void
run_replay (GpssCursor *cursor, guint64 steps, double until)
{
  guint64 step = gpss_cursor_get_step (cursor);
  guint64 end = step + MIN (steps, gpss_cursor_get_step (cursor->history->head) - step);

  for (cursor->status = GPSS_SIM_PAUSED; cursor->status == GPSS_SIM_PAUSED && step < end;
       step = gpss_cursor_get_step (cursor))
    {
      cursor->status = gpss_sim_run (cursor->sim, MIN (end, find_next_command (cursor)) - step, until);
      replay_commands (cursor);
    }
}

/* A replay up to so many steps before the head, but with no logged command ahead of it. */
static GpssCursor *
open_before_head (GpssHistory *history, guint64 distance)
{
  guint64 step = gpss_cursor_get_step (history->head);

  step -= MIN (step, distance);
  if (history->commands->len > 0)
    step = MAX (step, g_array_index (history->commands, Command, history->commands->len - 1).step);

  GpssCursor *cursor = gpss_history_open (history, step);

  while (gpss_cursor_get_step (cursor) < step && cursor->status != GPSS_SIM_FAILED)
    run_replay (cursor, step - gpss_cursor_get_step (cursor), INFINITY);
  return cursor;
}

static void
conclude (GpssCursor *head)
{
  g_autoptr (GpssCursor) earlier =
      head->status == GPSS_SIM_FAILED ? open_before_head (head->history, STEPS_BEFORE_FAILURE) : NULL;
  g_autoptr (GError) error = NULL;

  log_and_obey (head, NULL, NULL, &error);
  gpss_collector_conclude (head->history->collector, head->sim, earlier == NULL ? NULL : earlier->sim, error);
}

/* The step's dealings with files stay in the log, so that they are not repeated when it is taken again. */
static void
undo_interrupted_step (GpssCursor *head)
{
  g_autoptr (GpssCursor) before = open_before_head (head->history, 1);
  GpssSim *broken = head->sim;

  *head = (GpssCursor){ head->history, before->sim, before->marks, GPSS_SIM_HALTED };
  before->sim = broken;
  set_host (head);
  gpss_checkpoints_forget_after (&head->history->checkpoints, gpss_cursor_get_step (head));
  gpss_collector_forget_after (head->history->collector, head->marks);
}

static void
run_head (GpssCursor *head, guint64 steps, double until)
{
  if (head->status == GPSS_SIM_FINISHED || head->status == GPSS_SIM_FAILED)
    return;
  head->status = gpss_collector_run (head->history->collector, head->sim, steps, until);
  if (head->status == GPSS_SIM_FAILED && g_str_equal (gpss_sim_get_failure (head->sim)->code, "interrupted"))
    undo_interrupted_step (head);
  else if (head->status == GPSS_SIM_FINISHED || head->status == GPSS_SIM_FAILED)
    conclude (head);
  else
    gpss_checkpoints_offer (&head->history->checkpoints, head->sim, head->marks);
}

GpssSimStatus
gpss_cursor_run (GpssCursor *cursor, guint64 steps, double until)
{
  if (is_head (cursor))
    run_head (cursor, steps, until);
  else
    run_replay (cursor, steps, until);
  return cursor->status;
}

gboolean
gpss_cursor_replay (GpssCursor *cursor, guint64 step, GpssInterruptFunc interrupt, gpointer user_data)
{
  return gpss_cursor_replay_until (cursor, step, INFINITY, interrupt, user_data);
}

gboolean
gpss_cursor_replay_until (GpssCursor *cursor, guint64 step, double clock, GpssInterruptFunc interrupt,
                          gpointer user_data)
{
  for (guint64 now = gpss_cursor_get_step (cursor); now < step; now = gpss_cursor_get_step (cursor))
    {
      if (interrupt != NULL && interrupt (user_data))
        return FALSE;

      GpssSimStatus status = gpss_cursor_run (cursor, MIN (step - now, REPLAY_SLICE), clock);

      if (status == GPSS_SIM_AT_CLOCK || status == GPSS_SIM_FINISHED || status == GPSS_SIM_FAILED)
        break;
    }
  return TRUE;
}

static void
become_head (GpssCursor *cursor)
{
  GpssHistory *history = cursor->history;

  free_cursor (history->head);
  history->head = cursor;
  gpss_checkpoints_forget_after (&history->checkpoints, gpss_cursor_get_step (cursor));
  g_array_set_size (history->commands, cursor->marks.commands);
  gpss_collector_forget_after (history->collector, cursor->marks);
}

static void
append_line (const char *line, gpointer text)
{
  g_string_append_printf (text, "%s\n", line);
}

/* Looking at the past, or a slip of the keys, must not cost the future. */
static gboolean
try_on_copy (const GpssCursor *cursor, const char *text, GString *reply, GError **error)
{
  g_autoptr (GpssSim) copy = gpss_sim_copy (cursor->sim);

  gpss_sim_set_host (copy, &(GpssHost){ .print = reply == NULL ? NULL : append_line, .user_data = reply });
  return gpss_sim_command (copy, text, error);
}

gboolean
gpss_cursor_command (GpssCursor *cursor, const char *text, GString *reply, GError **error)
{
  g_autoptr (GpssDeck) deck =
      gpss_deck_parse (text, &(GpssParseOptions){ .dialect = gpss_sim_view (cursor->sim).dialect });

  cursor->history->may_clear |= may_clear (deck);
  if (!is_head (cursor))
    {
      if (deck->statements->len == 0 || ((GpssStatement *) deck->statements->pdata[0])->verb == GPSS_VERB_SHOW)
        return try_on_copy (cursor, text, reply, error);
      if (!try_on_copy (cursor, text, NULL, error))
        return FALSE;
      become_head (cursor);
    }
  g_array_set_size (cursor->history->transfers, cursor->marks.transfers);
  return log_and_obey (cursor, text, reply, error);
}

GpssOutcome *
gpss_cursor_take_outcome (GpssCursor *cursor)
{
  return gpss_collector_take_outcome (cursor->history->collector, cursor->history->head->sim, cursor->sim,
                                      cursor->status, cursor->marks);
}
