/* How `gpss experiment` and `gpss merge` give their results. */
#pragma once

#include "app/cli/cli.h"
#include "engine/study/summary.h"

typedef struct
{
  char *output; /* a path, or NULL for standard output */
  int baseline; /* from 1 */
  gboolean with_runs;
} LabFindings;

/* The GOptionEntry that fill `findings`, with an empty one after the last. */
GArray *lab_findings_list_options (LabFindings *findings);
void lab_findings_clear (LabFindings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabFindings, lab_findings_clear)

/* Says what is wrong with the options, before any time is spent on runs. */
gboolean lab_findings_check (const LabFindings *findings, const GpssStudy *study);
/* Takes `runs`. `deck` is a file that must not be replaced, or NULL. */
LabExit lab_findings_give (const LabFindings *findings, GpssRuns *runs, LabFormat format, GFile *deck);
