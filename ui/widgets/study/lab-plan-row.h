/* One line of an experiment's plan, as an entry. It emits `commit` when the user has finished changing it. */
#pragma once

#include "engine/study/plan.h"

#include <adwaita.h>

#define LAB_TYPE_PLAN_ROW (lab_plan_row_get_type ())
G_DECLARE_FINAL_TYPE (LabPlanRow, lab_plan_row, LAB, PLAN_ROW, AdwEntryRow)

/* For the deck's `index`-th line with that key. */
LabPlanRow *lab_plan_row_new (GpssPlanKey key, guint index, gboolean removable);
GpssPlanKey lab_plan_row_get_key (LabPlanRow *self);
guint lab_plan_row_get_index (LabPlanRow *self);
/* Whether it was opened empty to be typed in, and has no line in the deck yet. */
gboolean lab_plan_row_is_draft (LabPlanRow *self);
/* `meaning` may be NULL. What the user is typing is kept unless the deck's value has changed. */
void lab_plan_row_show (LabPlanRow *self, const char *value, const char *meaning);
/* The value for the deck, empty for no line; NULL if the user has not changed it. */
char *lab_plan_row_take_change (LabPlanRow *self);
/* Takes the focus, with the part that is likely to be changed selected. */
void lab_plan_row_begin_typing (LabPlanRow *self);
