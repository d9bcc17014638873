/* The queueing scheme of a run. */
#pragma once

#include "ui/figures/charts/topics.h"

#include <adwaita.h>

#define LAB_TYPE_SCHEME_VIEW (lab_scheme_view_get_type ())
G_DECLARE_FINAL_TYPE (LabSchemeView, lab_scheme_view, LAB, SCHEME_VIEW, AdwBin)

void lab_scheme_view_set_run (LabSchemeView *self, const LabRun *run);
