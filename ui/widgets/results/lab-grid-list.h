/* Tables one under another.
 *
 * Signal: "row-activated" (const GpssGrid *grid, guint row) */
#pragma once

#include <adwaita.h>

#define LAB_TYPE_GRID_LIST (lab_grid_list_get_type ())
G_DECLARE_FINAL_TYPE (LabGridList, lab_grid_list, LAB, GRID_LIST, GtkBox)

/* `grids` is a list of GpssGrid. */
void lab_grid_list_set_grids (LabGridList *self, const GPtrArray *grids);
