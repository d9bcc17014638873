/* A plus button that drops down a list to search and pick from. It emits `chosen` with the item's place in the list. */
#pragma once

#include <adwaita.h>

#define LAB_TYPE_CHOICE_BUTTON (lab_choice_button_get_type ())
G_DECLARE_FINAL_TYPE (LabChoiceButton, lab_choice_button, LAB, CHOICE_BUTTON, AdwBin)

/* For handlers of `fill`, which is emitted with the list empty each time it is about to open. `subtitle` may be NULL.
 */
void lab_choice_button_add (LabChoiceButton *self, const char *title, const char *subtitle);
void lab_choice_button_open (LabChoiceButton *self);
