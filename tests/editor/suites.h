#pragma once

#include "ui/figures/diagram/diagram.h"

void add_edit_tests (void);
void add_text_tests (void);
void add_diagram_tests (void);

GpssFlow *flow_from_text (const char *text);
/* No two blocks overlap, and every exit has a right-angled arrow to its target that passes through no block. */
void assert_sound_geometry (const LabDiagram *diagram);
