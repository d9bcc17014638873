/* A design made by changing some lines of the deck. A plan writes it as a name and those lines, each found by its
 * label: "Steady: Come GENERATE 110; Serve ADVANCE 100". With no lines, it is a name for the deck as it is written. */
#pragma once

#include "engine/model/model.h"

typedef struct
{
  char *name;
  GPtrArray *labels, *texts; /* for each change, the line's label and its new verb and operands */
} GpssVariant;

GpssVariant *gpss_variant_parse (const char *text, GError **error);
void gpss_variant_free (GpssVariant *variant);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpssVariant, gpss_variant_free)

/* The changed deck. Every line keeps its number. */
char *gpss_variant_apply (const GpssVariant *variant, const GpssModel *model, GError **error);

/* The GpssStatement that a variant can change: blocks, and definitions that have a name and take one line. */
GPtrArray *gpss_variant_list_statements (const GpssModel *model);
/* The statement's verb and operands in the variant, or in the deck itself if `variant` is NULL. */
char *gpss_variant_dup_text (const GpssVariant *variant, const GpssModel *model, const GpssStatement *statement);
/* Writes the variant in which `statements` have `texts`, and adds to `replacements` the labels that it needs. */
char *gpss_variant_write (const char *name, const GpssModel *model, const GPtrArray *statements,
                          const char *const *texts, GArray *replacements, GError **error);
