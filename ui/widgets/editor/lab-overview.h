/* The whole diagram in small, with the canvas's view marked on it. Dragging there pans the canvas. */
#pragma once

#include "ui/widgets/editor/lab-canvas.h"

#define LAB_TYPE_OVERVIEW (lab_overview_get_type ())
G_DECLARE_FINAL_TYPE (LabOverview, lab_overview, LAB, OVERVIEW, GtkDrawingArea)

LabOverview *lab_overview_new (LabDocument *document, LabCanvas *canvas);
