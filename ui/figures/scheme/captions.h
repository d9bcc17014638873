/* What is written on a scheme before any run. The layout makes room for it. */
#pragma once

#include "engine/survey/system/look.h"

typedef struct
{
  GStrv names, titles, settings; /* for each stage: what it is called, and the lines above and under its symbol */
  /* For each route and then each influence. NULL for the only route from a stage, and "" for one of several whose count
   * says all. */
  char **reasons;
  guint wire_count;
} LabCaptions;

LabCaptions lab_captions_new (const GpssSystem *system, GHashTable *looks);
void lab_captions_clear (LabCaptions *captions);

/* Translated: "Source". */
const char *lab_stage_kind_title (GpssStageKind kind);
/* What the deck calls each stage, or else its kind and a number. */
GStrv lab_system_list_names (const GpssSystem *system);
/* "18 ± 6": the time of a GENERATE or an ADVANCE. */
char *lab_word_time (const GpssStatement *block);
void lab_add_line (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);
