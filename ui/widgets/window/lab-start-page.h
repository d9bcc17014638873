/* What a window shows before it holds a model: New, Open, the recent files and the gallery of examples. */
#pragma once

#include <adwaita.h>

#define LAB_TYPE_START_PAGE (lab_start_page_get_type ())
G_DECLARE_FINAL_TYPE (LabStartPage, lab_start_page, LAB, START_PAGE, AdwBin)
