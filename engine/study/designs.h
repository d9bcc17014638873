/* The models that an experiment runs: the deck itself, its variants, and other decks. */
#pragma once

#include "engine/study/study.h"

/* For gpss_study_new(): compiles the deck, completes the plan from it, and compiles the designs that the plan names. */
gboolean gpss_study_load_designs (GpssStudy *study, const char *name, const char *text, GpssDialect dialect,
                                  GError **error);
/* Whether the variant that `value` describes can be made of the deck `text`, and then compiles. `file` may be NULL. */
gboolean gpss_design_check (const char *value, const char *text, GFile *file, GError **error);
/* The design as a deck by itself. Of the plan it has only what says how long a run lasts. */
char *gpss_study_dup_deck (const GpssStudy *study, const GpssDesign *design);
