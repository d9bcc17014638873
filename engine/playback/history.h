/* Everything that a run has been through, kept so that any moment of it can be had again.
 *
 * A moment is a count of steps. The head is the one simulation that breaks new ground: it alone reads and writes files,
 * makes reports and feeds the charts. Any other cursor is a checkpoint's copy that replays the logs. */
#pragma once

#include "engine/playback/outcome.h"
#include "engine/sim/inspect.h"

/* A simulation counts the bytes that it uses, and holds more; with these, a process stays well under 256 MB. */
#define GPSS_HISTORY_BUDGET ((gsize) 85 * 1000 * 1000)

typedef struct _GpssHistory GpssHistory;
typedef struct _GpssCursor GpssCursor;

/* Asked now and then during long work, which is given up if the answer is TRUE. */
typedef gboolean (*GpssInterruptFunc) (gpointer user_data);

typedef struct
{
  const GpssModel *model;
  GpssSimOptions options;
  guint replication;      /* that the options stand for, to be named in reports; 0 for the deck's own seeds */
  GpssReadFunc read_file; /* either may be NULL */
  GpssWriteFunc write_file;
  gpointer file_data;
  gsize budget; /* bytes in checkpoints and the cursors that replay them; 0 takes the default */
  /* Asked inside a step that takes long. The step is then undone, and the run is GPSS_SIM_HALTED. May be NULL. */
  GpssInterruptFunc interrupt;
  gpointer interrupt_data;
} GpssRunSetup;

GpssHistory *gpss_history_new (const GpssRunSetup *setup, GError **error);
/* Every cursor but the head must be closed first. */
void gpss_history_free (GpssHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpssHistory, gpss_history_free)

GpssCursor *gpss_history_get_head (const GpssHistory *history);
/* A new cursor at the last checkpoint that is not after `step`. */
GpssCursor *gpss_history_open (GpssHistory *history, guint64 step);
/* The step of the last checkpoint that is after neither `step` nor `clock`. */
guint64 gpss_history_find_checkpoint (const GpssHistory *history, guint64 step, double clock);
gsize gpss_history_count_bytes (const GpssHistory *history);
/* Whether a time on the clock says where one is in the history: it has moved, and CLEAR cannot have put it back. */
gboolean gpss_history_clock_tells_moments (const GpssHistory *history);

/* Does nothing to the head. */
void gpss_cursor_close (GpssCursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpssCursor, gpss_cursor_close)

GpssSim *gpss_cursor_get_sim (const GpssCursor *cursor);
guint64 gpss_cursor_get_step (const GpssCursor *cursor);
/* What its last run gave. */
GpssSimStatus gpss_cursor_get_status (const GpssCursor *cursor);
/* As gpss_sim_run(). A replay goes no further than the head. */
GpssSimStatus gpss_cursor_run (GpssCursor *cursor, guint64 steps, double until);
/* Goes on to `step`, which the head has reached. FALSE if it was interrupted; `interrupt` may be NULL. */
gboolean gpss_cursor_replay (GpssCursor *cursor, guint64 step, GpssInterruptFunc interrupt, gpointer user_data);
/* The same, but it stops before the clock would pass `clock`. */
gboolean gpss_cursor_replay_until (GpssCursor *cursor, guint64 step, double clock, GpssInterruptFunc interrupt,
                                   gpointer user_data);
/* As gpss_sim_command(), with what it prints added to `reply`. Given in the past, any command but SHOW starts a new
 * future: the old one is forgotten, and this cursor becomes the head. No third cursor may be open. */
gboolean gpss_cursor_command (GpssCursor *cursor, const char *text, GString *reply, GError **error);
/* The results as they stand at the cursor. */
GpssOutcome *gpss_cursor_take_outcome (GpssCursor *cursor);
