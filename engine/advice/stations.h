/* Applies the formulas to a network. Private to this folder. */
#pragma once

#include "engine/advice/law.h"
#include "engine/advice/theory.h"

/* As gpss_theory_new(), for a caller that has a survey already. */
GpssTheory *gpss_theory_new_in_context (const GpssLawContext *context);
