/* User chains and groups: sets of transactions that a model keeps for itself. */
#pragma once

#include "engine/sim/state.h"

/* user-chain.c */
GpssOutcome gpss_run_link (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_unlink (GpssSim *sim, GpssBlock *block, GpssXact *xact);
/* An operand that is a count or ALL. */
gint64 gpss_evaluate_limit (GpssSim *sim, const GpssNode *limit, const GpssXact *xact);

/* group.c */
GpssOutcome gpss_run_join (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_remove (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_examine (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_scan (GpssSim *sim, GpssBlock *block, GpssXact *xact);
GpssOutcome gpss_run_alter (GpssSim *sim, GpssBlock *block, GpssXact *xact);
