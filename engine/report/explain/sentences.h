/* The wording of reasons. */
#pragma once

#include "engine/report/explain/reason.h"

/* `sim` stands just after the step. */
char *gpss_describe_step (const GpssSim *sim, const GpssStepRecord *record);
/* Why `block` turns transactions away, given the entity that is the cause, if any. */
char *gpss_describe_obstacle (const GpssSim *sim, guint block, GpssEntityId entity);
/* What a transaction waits for. */
char *gpss_describe_wait (const GpssSim *sim, const GpssXactView *xact);
