/* One table under its title. It sorts by any column, explains its columns, and can be copied and saved.
 *
 * Signal: "row-activated" (guint row), the row's place in the grid. */
#pragma once

#include "engine/report/grid.h"

#include <adwaita.h>

#define LAB_TYPE_GRID_VIEW (lab_grid_view_get_type ())
G_DECLARE_FINAL_TYPE (LabGridView, lab_grid_view, LAB, GRID_VIEW, AdwBin)

GtkWidget *lab_grid_view_new (void);
/* While the columns stay the same, so do the order and the scrolling. NULL empties the view. */
void lab_grid_view_set_grid (LabGridView *self, const GpssGrid *grid);
/* As it is shown: abridged. */
const GpssGrid *lab_grid_view_get_grid (LabGridView *self);
