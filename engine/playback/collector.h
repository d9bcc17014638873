/* Gathers what the head of a run produces: reports, printed lines, the recording for charts, and the advice. */
#pragma once

#include "engine/playback/checkpoints.h"
#include "engine/playback/outcome.h"

typedef struct _GpssCollector GpssCollector;

GpssCollector *gpss_collector_new (const GpssModel *model, const GpssSimOptions *options, guint replication);
void gpss_collector_free (GpssCollector *collector);

/* Stands in for gpss_sim_run(). */
GpssSimStatus gpss_collector_run (GpssCollector *collector, GpssSim *head, guint64 steps, double until);
void gpss_collector_add_report (GpssCollector *collector, GpssSim *head, GpssReportCause cause, gboolean with_chains);
void gpss_collector_add_line (GpssCollector *collector, const char *line);
/* The run is over. If it failed, `earlier` is a replay from shortly before, and is used up; else it is NULL.
 * `file_error` says why its open streams could not be written, or is NULL. */
void gpss_collector_conclude (GpssCollector *collector, GpssSim *head, GpssSim *earlier, const GError *file_error);
void gpss_collector_forget_after (GpssCollector *collector, GpssMarks marks);

/* As it stands in `sim`, which may be the head or a replay. */
GpssOutcome *gpss_collector_take_outcome (GpssCollector *collector, GpssSim *head, GpssSim *sim, GpssSimStatus status,
                                          GpssMarks marks);
