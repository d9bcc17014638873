/* The latest experiment and those that the user keeps, with a list to choose among them.
 *
 * Signal: "changed" (), when another is to be shown. */
#pragma once

#include "engine/study/summary.h"

#include <adwaita.h>

#define LAB_TYPE_STUDY_SHELF (lab_study_shelf_get_type ())
G_DECLARE_FINAL_TYPE (LabStudyShelf, lab_study_shelf, LAB, STUDY_SHELF, AdwBin)

/* Shows it, and forgets those that were not kept. */
void lab_study_shelf_add (LabStudyShelf *self, const GpssSummary *summary);
/* NULL if there is none. */
const GpssSummary *lab_study_shelf_get_shown (LabStudyShelf *self);
/* The GpssSummary for the lab report, oldest first. The array stays up to date. */
GPtrArray *lab_study_shelf_get_reported (LabStudyShelf *self);
GAction *lab_study_shelf_get_keep_action (LabStudyShelf *self);
