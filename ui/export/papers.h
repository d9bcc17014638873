/* The makings of the papers about a model and its runs. `runs` is always a list of LabRun. */
#pragma once

#include "ui/export/order.h"

LabPaper *lab_paper_new_for_document (const LabOrder *order);
LabPaper *lab_paper_new_for_runs (const char *title, const GPtrArray *runs);
LabPaper *lab_paper_new_for_comparison (const GPtrArray *runs, gboolean only_differences);
LabPaper *lab_paper_new_for_deck (const GpssModel *model, gboolean with_comments);

/* A LabFigure for each page. */
GPtrArray *lab_draw_diagram_pages (const GpssModel *model);
/* The GpssGrid of theory for a run; none if theory has nothing to say. */
GPtrArray *lab_list_theory_grids (const GpssReport *report);
/* The GpssGrid of the figures, then those of the changes in the deck from each run to the next. */
GPtrArray *lab_list_comparison_grids (const GPtrArray *runs, gboolean only_differences);
