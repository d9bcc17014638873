/* What is written on a scheme, with the figures of a run if there is one. */
#pragma once

#include "engine/report/report.h"
#include "ui/figures/scheme/scheme.h"

typedef struct
{
  const char *title;
  char *sign;    /* beside the symbol: "×3", "≤5"; or NULL */
  char *figures; /* under it, a line each */
  double load;   /* of a server, or NAN */
} LabStageWords;

/* Reference counted and immutable. */
typedef struct
{
  LabScheme *scheme;
  LabStageWords *stages;
  GStrv wires;       /* each may be "" */
  GpssCounts counts; /* its arrays are NULL unless the report has a census */
} LabSchemeWords;

/* `report` is of a model with the same blocks, or NULL. */
LabSchemeWords *lab_scheme_words_new (const LabScheme *scheme, const GpssReport *report);
LabSchemeWords *lab_scheme_words_ref (const LabSchemeWords *words);
void lab_scheme_words_unref (LabSchemeWords *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabSchemeWords, lab_scheme_words_unref)

/* Several lines, for a tooltip or a screen reader. `counts` may be NULL. */
char *lab_scheme_explain_stage (const LabSchemeWords *words, guint index, const GpssCounts *counts);
char *lab_scheme_explain_route (const LabSchemeWords *words, guint index, const GpssCounts *counts);
