/* An experiment's results as charts. `axis` counts among the study's varied axes. */
#pragma once

#include "engine/study/summary.h"
#include "ui/figures/charts/chart.h"

/* A measure along an axis, with a line for each combination of the others. If nothing is varied, its replications. */
LabChart *lab_study_plot (const GpssSummary *summary, guint measure, guint axis);
/* The same along the summary's spreads, which it must have. */
LabChart *lab_study_plot_spread (const GpssSummary *summary, guint measure);
/* As lab_study_plot(), but as rows of cells. The study has at least two varied axes. */
LabChart *lab_study_map (const GpssSummary *summary, guint measure, guint axis);
/* The axis that suits a plot best: the factor with the most values. */
guint lab_study_choose_axis (const GpssStudy *study);
