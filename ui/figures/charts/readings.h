/* Figures read from the curves of a chart: rates, and the times at which levels are reached. */
#pragma once

#include "ui/figures/charts/chart.h"

#define LAB_MAX_LEVELS 6

typedef struct
{
  double from, to;  /* the stretch of the x axis; each curve is read where it overlaps that */
  double tolerance; /* in percent: how near to its last value a curve that has settled stays */
  double levels[LAB_MAX_LEVELS];
  guint level_count;
} LabQuestion;

typedef enum
{
  LAB_QUESTION_FROM,
  LAB_QUESTION_TO,
  LAB_QUESTION_LEVELS,
  LAB_QUESTION_TOLERANCE,
  LAB_QUESTION_PART_COUNT,
} LabQuestionPart;

/* About the whole of each curve, with no levels. */
#define LAB_USUAL_QUESTION ((LabQuestion){ -INFINITY, INFINITY, 5 })

/* Takes one part as it was typed; NULL or blank text leaves it as it is. Levels stand between blanks or semicolons,
 * and a comma within a number is its point. Set FROM before TO. */
gboolean lab_question_set (LabQuestion *question, LabQuestionPart part, const char *text, GError **error);

gboolean lab_chart_has_curves (const LabChart *chart);
/* A row for each curve. */
GpssGrid *lab_chart_read (const LabChart *chart, const LabQuestion *question);
