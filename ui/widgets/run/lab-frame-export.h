/* Asks which steps to export as numbered pictures, and writes them. */
#pragma once

#include "ui/widgets/run/lab-runner.h"

#include <adwaita.h>

#define LAB_TYPE_FRAME_EXPORT (lab_frame_export_get_type ())
G_DECLARE_FINAL_TYPE (LabFrameExport, lab_frame_export, LAB, FRAME_EXPORT, AdwWindow)

void lab_frame_export_present (LabRunner *runner, GtkWindow *parent);
