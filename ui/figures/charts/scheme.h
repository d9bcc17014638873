/* The queueing scheme: a model drawn as sources, queues, servers and exits, with a run's figures on it. */
#pragma once

#include "engine/report/report.h"
#include "ui/figures/charts/figure.h"

/* A LabFigure for each page; none if the model has no station. A scheme wider than `width` goes on in a band below,
 * from numbered connectors. `report` is of the same model, or NULL. */
GPtrArray *lab_scheme_draw (const GpssModel *model, const GpssReport *report, double width, double height);
