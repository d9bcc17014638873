/* All of an experiment's results as one document. */
#pragma once

#include "engine/study/summary.h"
#include "ui/export/paper.h"

typedef struct
{
  guint baseline; /* the cell that the others are compared with */
  gboolean with_runs;
  /* If it is known, only what that format can hold is made; else LAB_FILE_FORMAT_COUNT. */
  LabFileFormat format;
} LabStudyPaperOptions;

LabPaper *lab_study_paper_new (const GpssSummary *summary, LabStudyPaperOptions options);
/* The lab report's chapter on those GpssSummary. `chapters` is as in LabOrder, and chooses what more goes with them. */
void lab_paper_add_experiments (LabPaper *paper, const GPtrArray *summaries, guint chapters);
