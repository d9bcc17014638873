#include "engine/study/formula.h"

#include <string.h>

typedef struct _Rewrite Rewrite;
struct _Rewrite
{
  const char *formula;
  char *(*substitute) (const Rewrite *rewrite, const char *term); /* NULL leaves the term as it is */
  const GpssSetting *settings;
  guint count;
  const GpssTheory *theory;
  const GpssModel *model;
  GArray *replacements;
};

static const GpssSetting *
find_setting (const Rewrite *rewrite, const char *term)
{
  for (guint index = 0; index < rewrite->count; index++)
    if (g_str_equal (term, rewrite->settings[index].name))
      return &rewrite->settings[index];
  return NULL;
}

static char *
substitute_value (const Rewrite *rewrite, const char *term)
{
  const GpssSetting *setting = find_setting (rewrite, term);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  double value = setting != NULL ? setting->value : NAN;

  /* A savevalue that is a factor may hold anything by the end of a run. */
  if (rewrite->theory != NULL && !gpss_theory_predict (rewrite->theory, term, &value) && strchr (term, '$') != NULL)
    return NULL;
  return isnan (value) ? NULL : g_strdup_printf ("(%s)", g_ascii_dtostr (number, sizeof number, value));
}

static char *
substitute_capacity (const Rewrite *rewrite, const char *term)
{
  const GpssName *name = find_setting (rewrite, term) != NULL ? gpss_model_find_name (rewrite->model, term) : NULL;

  if (name == NULL || name->is_variable || (name->kinds & 1U << GPSS_ENTITY_STORAGE) == 0)
    return NULL;
  return g_strdup_printf ("(S$%s+R$%s)", name->text, name->text);
}

static void
substitute (const Rewrite *rewrite, GpssSpan span)
{
  g_autofree char *written = g_strndup (rewrite->formula + span.start, span.end - span.start);
  g_autofree char *term = gpss_name_fold (written);
  g_autofree char *text = rewrite->substitute (rewrite, term);

  if (text != NULL)
    gpss_replacements_add (rewrite->replacements, span.start, span.end, text);
}

/* The name inside an attribute is an entity's, so the attribute counts as a whole. */
static void
visit (const Rewrite *rewrite, const GpssExpression *expression)
{
  if (expression->kind == GPSS_EXPRESSION_NAME || expression->kind == GPSS_EXPRESSION_ATTRIBUTE)
    substitute (rewrite, expression->span);
  else
    for (guint index = 0; index < expression->child_count; index++)
      visit (rewrite, expression->children[index]);
}

static const GpssExpression *
get_expression (const GpssDeck *deck)
{
  if (deck->statements->len == 0 || gpss_diagnostics_have_error (deck->diagnostics))
    return NULL;
  return ((const GpssStatement *) g_ptr_array_index (deck->statements, 0))->fields[0].expression;
}

static char *
dup_rewritten (Rewrite rewrite, GpssDialect dialect)
{
  g_autoptr (GpssDeck) deck = gpss_deck_parse_expression (rewrite.formula, dialect);
  g_autoptr (GArray) replacements = gpss_replacements_new ();

  rewrite.replacements = replacements;
  if (get_expression (deck) != NULL)
    visit (&rewrite, get_expression (deck));
  return gpss_replacements_apply (replacements, rewrite.formula);
}

double
gpss_formula_evaluate (const char *formula, const GpssSetting *settings, guint count, const GpssTheory *theory)
{
  g_autofree char *arithmetic = dup_rewritten ((Rewrite){ formula, substitute_value, settings, count, theory },
                                               theory != NULL ? theory->dialect : GPSS_DIALECT_WORLD);
  g_autoptr (GpssDeck) deck = gpss_deck_parse_expression (arithmetic, GPSS_DIALECT_WORLD);
  g_autoptr (GpssModel) empty = gpss_model_new_from_text ("", NULL);
  double value;

  return gpss_model_fold (empty, get_expression (deck), &value) && isfinite (value) ? value : NAN;
}

GpssProbe *
gpss_formula_compile (const GpssModel *model, const char *formula, const GpssSetting *settings, guint count,
                      GError **error)
{
  g_autofree char *text = dup_rewritten ((Rewrite){ formula, substitute_capacity, settings, count, .model = model },
                                         gpss_model_get_dialect (model));

  return gpss_probe_new (model, text, error);
}
