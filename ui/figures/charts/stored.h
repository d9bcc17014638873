/* Private: charts of the points that a deck stores for itself, in a matrix or in a numbered row of savevalues. */
#pragma once

#include "ui/figures/charts/topics.h"

/* Takes over `title`. */
void lab_topics_add (GPtrArray *topics, LabTopicKind kind, GpssEntityKind entity, const char *prefix, const char *name,
                     char *title);
/* With the run's name after it, if there are several runs. */
char *lab_run_qualify (const char *name, const LabRun *run, guint run_count);

void lab_stored_list_topics (const GpssReport *report, GPtrArray *topics);
LabChart *lab_stored_draw (const LabTopic *topic, const LabRun *const *runs, guint run_count);
