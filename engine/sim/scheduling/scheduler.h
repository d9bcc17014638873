/* The scan and the clock update. */
#pragma once

#include "engine/sim/core/state.h"

/* Before the blocks are made. */
void gpss_schedule_init (GpssSim *sim);
/* Takes up to `steps` steps of a run, and returns how many are left. It returns early when the phase is input, when a
 * report is due, or, in the clock update phase, when the next event is after `until`. */
gint64 gpss_schedule (GpssSim *sim, gint64 steps, double until);
/* The slot of the transaction that the next step will try to move, or 0. */
guint32 gpss_schedule_peek (const GpssSim *sim);

/* clock.c: the cases of a clock update that the scheduler's loop does not handle itself. */
gboolean gpss_clock_update (GpssSim *sim, double until);
/* Moves those that are due now from the FEC to the CEC. */
void gpss_clock_take_due (GpssSim *sim);
/* Lets time pass with no event. */
void gpss_clock_idle (GpssSim *sim, double time);

/* stall.c */
void gpss_stall_report_no_events (GpssSim *sim);
