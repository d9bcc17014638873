/* Checks a plan against its models, and lays out the cells. */
#include "engine/study/study.h"

#include "config.h"
#include "engine/deck/decimals.h"
#include "engine/edit/naming.h"
#include "engine/report/watch.h"
#include "engine/study/choices.h"
#include "engine/study/designs.h"
#include "engine/study/error.h"
#include "engine/study/formula.h"
#include "engine/study/levels.h"
#include "engine/study/replication.h"

#include <glib/gi18n.h>

#define THIS_ENGINE PACKAGE_VERSION "+" G_STRINGIFY (GPSS_ENGINE_REVISION)

/* Tables give the arm of a star point to three decimals. */
#define ARM_PARTS 1000

static void
clear_study (gpointer data)
{
  GpssStudy *study = data;

  g_ptr_array_unref (study->designs);
  g_array_unref (study->axes);
  g_ptr_array_unref (study->measures);
  g_free (study->settings);
  g_free (study->point_numbers);
  g_clear_pointer (&study->coded, gpss_coded_plan_free);
  g_free (study->name);
  g_free (study->engine);
  gpss_plan_free (study->plan);
  gpss_inputs_free (study->inputs);
}

GpssStudy *
gpss_study_ref (const GpssStudy *study)
{
  return g_atomic_rc_box_acquire ((GpssStudy *) study);
}

void
gpss_study_unref (GpssStudy *study)
{
  g_atomic_rc_box_release_full (study, clear_study);
}

static gboolean
check_factors (GpssStudy *study, GError **error)
{
  const gboolean is_sweep = !study->is_open && study->plan->layout.kind == GPSS_LAYOUT_SWEEP;

  for (guint index = 0; index < study->plan->factors->len; index++)
    {
      GpssFactor *factor = g_ptr_array_index (study->plan->factors, index);

      if (gpss_study_find_factor (study, factor->name) != (int) index)
        return gpss_study_refuse (error, _ ("The factor %s is given twice."), factor->name);
      if (factor->is_real && is_sweep && factor->levels->len == 0)
        return gpss_study_refuse (
            error, _ ("To run every combination, the range of %s needs a step, as in 0.5..0.9:0.1."), factor->title);
      if (factor->is_real && study->is_open)
        {
          g_array_unref (factor->levels);
          factor->levels = gpss_levels_divide (factor->low, factor->high);
        }
    }
  return TRUE;
}

const GpssFactor *
gpss_study_get_free_factor (const GpssStudy *study, guint index)
{
  for (guint place = 0; place < study->plan->factors->len; place++)
    if (((const GpssFactor *) study->plan->factors->pdata[place])->levels != NULL && index-- == 0)
      return study->plan->factors->pdata[place];
  return NULL;
}

static gboolean
lay_out_points (GpssStudy *study, GError **error)
{
  const GpssLayout layout = study->plan->layout;
  guint count = 0;

  for (const GpssFactor *factor; (factor = gpss_study_get_free_factor (study, count)) != NULL; count++)
    if (factor->low == factor->high)
      return gpss_study_refuse (error, _ ("In a plan, the factor %s needs a low value and a high one."), factor->title);
  if (count == 0 || count > GPSS_MOST_PLANNED_FACTORS || study->designs->len > 1)
    return gpss_study_refuse (error, _ ("A plan needs from 1 to 20 factors, and no other designs."));
  if (count > layout.halvings + GPSS_MOST_BASE_FACTORS)
    return gpss_study_refuse (error, _ ("A plan can have 1,024 corners at most. Take a smaller fraction."));
  if (layout.halvings >= count || 1U << (count - layout.halvings) <= count)
    return gpss_study_refuse (error, _ ("That fraction has too few points to tell these factors apart."));
  study->coded = gpss_coded_plan_new (layout, count);
  study->cell_count = study->coded->point_count;
  study->point_numbers = g_new (double, study->cell_count);
  for (guint cell = 0; cell < study->cell_count; cell++)
    study->point_numbers[cell] = cell + 1;
  g_array_append_vals (study->axes,
                       &(GpssAxis){ C_ ("of a plan", "Point"), study->point_numbers, study->cell_count, 1 }, 1);
  return TRUE;
}

static gboolean
lay_out_cells (GpssStudy *study, GError **error)
{
  const GpssAxis designs = { .name = _ ("Design"), .count = study->designs->len };

  if (!study->is_open && study->plan->layout.kind != GPSS_LAYOUT_SWEEP)
    return lay_out_points (study, error);
  if (designs.count > 1)
    g_array_append_val (study->axes, designs);
  for (guint index = 0; index < study->plan->factors->len; index++)
    {
      const GpssFactor *factor = g_ptr_array_index (study->plan->factors, index);

      if (factor->levels != NULL)
        g_array_append_vals (
            study->axes, &(GpssAxis){ factor->title, &g_array_index (factor->levels, double, 0), factor->levels->len },
            1);
    }
  for (guint index = study->axes->len; index-- > 0;)
    {
      GpssAxis *axis = &g_array_index (study->axes, GpssAxis, index);
      const gboolean makes_cells = !study->is_open || axis->levels == NULL;

      axis->stride = makes_cells ? study->cell_count : G_MAXUINT;
      study->cell_count *= makes_cells ? axis->count : 1;
      if (study->cell_count > GPSS_MAX_CELLS)
        return gpss_study_refuse (
            error, _ ("The factors make more than 10,000 combinations, which is the limit. A search has none."));
    }
  return TRUE;
}

/* A formula can use the factors that have values of their own, and those before it that follow them. */
static gboolean
follow_factors (const GpssStudy *study, GpssSetting *settings, GError **error)
{
  const GPtrArray *factors = study->plan->factors;

  for (guint index = 0; index < factors->len; index++)
    {
      const GpssFactor *factor = g_ptr_array_index (factors, index);

      if (factor->formula != NULL)
        settings[index].value = gpss_formula_evaluate (factor->formula, settings, factors->len, NULL);
      if (isnan (settings[index].value))
        return gpss_study_refuse (error,
                                  _ ("%s cannot be worked out from “%s”. Give it values such as 1..4, or a formula of "
                                     "numbers and other factors."),
                                  factor->name, factor->formula);
    }
  return TRUE;
}

void
gpss_study_set_levels (const GpssStudy *study, const guint *levels, GpssSetting *settings)
{
  for (guint index = 0, axis = study->designs->len > 1; index < study->plan->factors->len; index++)
    {
      const GpssFactor *factor = g_ptr_array_index (study->plan->factors, index);

      settings[index] =
          (GpssSetting){ factor->name,
                         factor->levels != NULL ? g_array_index (factor->levels, double, levels[axis++]) : NAN };
    }
}

static void
note_use (const GpssExpression *use, GpssEntityKind kind, gpointer name)
{
  if (use->kind == GPSS_EXPRESSION_NAME && g_strcmp0 (use->text, *(const char **) name) == 0)
    *(const char **) name = NULL;
}

/* Whether the deck would cut a fraction off it. */
static gboolean
must_be_whole (const GpssModel *model, const char *name)
{
  const GPtrArray *statements = gpss_model_get_deck (model)->statements;

  for (guint index = 0; index < statements->len && name != NULL; index++)
    {
      const GpssStatement *statement = statements->pdata[index];

      if (!gpss_verb_defines (statement->verb, GPSS_ENTITY_STORAGE))
        continue;
      if (g_strcmp0 (statement->label, name) == 0)
        return TRUE;
      gpss_statement_walk_uses (statement, note_use, &name);
    }
  return name == NULL || gpss_dialect_spec (gpss_model_get_dialect (model))->whole_numbers;
}

gboolean
gpss_study_rounds_factor (const GpssStudy *study, const GpssFactor *factor)
{
  return must_be_whole (gpss_study_get_design (study, 0)->model, factor->name);
}

/* A value that has to be rounded is coded again, so that the regression has what was really run. */
static void
set_point (GpssStudy *study, guint cell, GpssSetting *settings)
{
  double *coded = study->coded->points + (gsize) cell * study->coded->factor_count;

  for (guint index = 0; index < study->plan->factors->len; index++)
    {
      const GpssFactor *factor = g_ptr_array_index (study->plan->factors, index);
      const double centre = (factor->low + factor->high) / 2, step = (factor->high - factor->low) / 2;

      settings[index] = (GpssSetting){ factor->name, NAN };
      if (factor->levels == NULL)
        continue;
      *coded = round (*coded * ARM_PARTS) / ARM_PARTS;
      settings[index].value = gpss_levels_tidy (centre + *coded * step, step);
      if (gpss_study_rounds_factor (study, factor))
        {
          settings[index].value = round (settings[index].value);
          *coded = (settings[index].value - centre) / step;
        }
      coded++;
    }
}

static gboolean
settle_cell (GpssStudy *study, guint cell, GError **error)
{
  g_autofree guint *levels = g_new0 (guint, study->axes->len + 1);
  GpssSetting *settings = study->settings + (gsize) cell * study->plan->factors->len;

  for (guint index = 0; index < study->axes->len; index++)
    levels[index] = gpss_axis_get_level (&g_array_index (study->axes, GpssAxis, index), cell);
  if (study->coded != NULL)
    set_point (study, cell, settings);
  else
    gpss_study_set_levels (study, levels, settings);
  return follow_factors (study, settings, error);
}

static gboolean
settle_cells (GpssStudy *study, GError **error)
{
  study->settings = g_new0 (GpssSetting, (gsize) study->cell_count * study->plan->factors->len + 1);
  for (guint cell = 0; cell < study->cell_count; cell++)
    if (!settle_cell (study, cell, error))
      return FALSE;
  return TRUE;
}

static void
add_measure (GpssStudy *study, const char *text)
{
  if (gpss_study_find_measure (study, text) < 0)
    g_ptr_array_add (study->measures, g_strdup (text));
}

static void
add_quantity (GpssStudy *study, const char *text)
{
  if (text != NULL && gpss_study_find_factor (study, text) < 0)
    add_measure (study, text);
}

static char *
dup_expression (const GpssModel *model, const char *measure)
{
  g_autoptr (GArray) watches = gpss_watches_list (model);

  for (guint index = 0; index < watches->len; index++)
    if (gpss_texts_match (g_array_index (watches, GpssWatch, index).name, measure))
      return g_strdup (g_array_index (watches, GpssWatch, index).expression);
  return g_strdup (measure);
}

static gboolean
serves_every_design (const GpssStudy *study, const char *measure)
{
  for (guint index = 0; index < study->designs->len; index++)
    {
      const GpssDesign *design = g_ptr_array_index (study->designs, index);
      g_autofree char *expression = dup_expression (design->model, measure);
      g_autoptr (GpssProbe) probe = gpss_probe_new (design->model, expression, NULL);
      g_autoptr (GArray) choices = gpss_choices_list_measures (design->model);

      if (probe == NULL || gpss_choices_find (choices, measure) == NULL)
        return FALSE;
    }
  return TRUE;
}

static void
add_usual_measures (GpssStudy *study)
{
  g_autoptr (GArray) choices = gpss_choices_list_measures (gpss_study_get_design (study, 0)->model);

  for (guint index = 0; index < choices->len; index++)
    {
      const GpssChoice *choice = &g_array_index (choices, GpssChoice, index);

      if (choice->is_usual && serves_every_design (study, choice->text))
        add_measure (study, choice->text);
    }
}

static gboolean
gather_measures (GpssStudy *study, GError **error)
{
  const GpssPlan *plan = study->plan;

  if (plan->measures->len == 0)
    add_usual_measures (study);
  for (guint index = 0; index < plan->measures->len; index++)
    add_measure (study, g_ptr_array_index (plan->measures, index));
  for (guint index = 0; index < plan->requirements->len; index++)
    add_quantity (study, ((const GpssRequirement *) g_ptr_array_index (plan->requirements, index))->quantity);
  add_quantity (study, plan->goal);
  if (study->measures->len == 0)
    return gpss_study_refuse (error, _ ("The experiment needs a measure: an expression such as N1 or AC1."));
  if (plan->replications > gpss_study_get_replication_limit (study))
    return gpss_study_refuse (error, _ ("With these factors and measures the limit on replications is %u."),
                              gpss_study_get_replication_limit (study));
  return TRUE;
}

static gboolean
prepare_design (const GpssStudy *study, GpssDesign *design, GError **error)
{
  const GpssPlan *plan = study->plan;

  if (!gpss_model_has_start (design->model) && plan->start_count == 0 && isinf (plan->until))
    return gpss_study_refuse (error, _ ("The model has no START, so the experiment needs a termination count (start) "
                                        "or a time to stop (until)."));
  for (guint index = 0; index < study->measures->len; index++)
    {
      const char *text = g_ptr_array_index (study->measures, index);
      char *expression = dup_expression (design->model, text);
      g_autoptr (GpssProbe) probe =
          gpss_formula_compile (design->model, expression, study->settings, plan->factors->len, error);

      g_ptr_array_add (design->expressions, expression);
      if (probe == NULL)
        {
          g_prefix_error (error, "%s: ", text);
          return FALSE;
        }
    }

  g_autoptr (GpssModel) model = gpss_model_apply_settings (design->model, study->settings, plan->factors->len, error);

  return model != NULL;
}

static gboolean
prepare_designs (GpssStudy *study, GError **error)
{
  for (guint index = 0; index < study->designs->len; index++)
    {
      GpssDesign *design = g_ptr_array_index (study->designs, index);

      if (prepare_design (study, design, error))
        continue;
      if (study->designs->len > 1)
        g_prefix_error (error, "%s: ", design->name);
      return FALSE;
    }
  return TRUE;
}

/* Takes over what `start` has. */
static GpssStudy *
lay_out (GpssStudy start, const char *text, GpssDialect dialect, GError **error)
{
  g_autoptr (GpssStudy) study = g_atomic_rc_box_dup (sizeof start, &start);

  study->axes = g_array_new (FALSE, FALSE, sizeof (GpssAxis));
  study->measures = g_ptr_array_new_with_free_func (g_free);
  study->cell_count = 1;
  if (gpss_study_load_designs (study, study->name, text, dialect, error) && check_factors (study, error)
      && lay_out_cells (study, error) && settle_cells (study, error) && gather_measures (study, error))
    return g_steal_pointer (&study);
  return NULL;
}

GpssStudy *
gpss_study_new (const char *name, const char *text, GpssDialect dialect, GpssPlan *plan, GpssInputs *inputs,
                GError **error)
{
  g_autoptr (GpssStudy) study =
      lay_out ((GpssStudy){ g_strdup (name), g_strdup (THIS_ENGINE), FALSE, plan, inputs }, text, dialect, error);

  return study != NULL && prepare_designs (study, error) ? g_steal_pointer (&study) : NULL;
}

GpssStudy *
gpss_study_new_open (const char *name, const char *text, GpssDialect dialect, GpssPlan *plan, GpssInputs *inputs,
                     GError **error)
{
  g_autoptr (GpssStudy) study =
      lay_out ((GpssStudy){ g_strdup (name), g_strdup (THIS_ENGINE), FALSE, plan, inputs, .is_open = TRUE }, text,
               dialect, error);

  return study != NULL && prepare_designs (study, error) ? g_steal_pointer (&study) : NULL;
}

GpssStudy *
gpss_study_restore (const char *engine, const char *name, const char *text, GpssDialect dialect, GpssPlan *plan,
                    GpssInputs *inputs, GError **error)
{
  GpssStudy *study =
      lay_out ((GpssStudy){ g_strdup (name), g_strdup (engine), TRUE, plan, inputs }, text, dialect, error);

  for (guint index = 0; study != NULL && index < study->designs->len; index++)
    {
      const GpssDesign *design = g_ptr_array_index (study->designs, index);

      for (guint measure = 0; measure < study->measures->len; measure++)
        g_ptr_array_add (design->expressions, dup_expression (design->model, study->measures->pdata[measure]));
    }
  return study;
}

gboolean
gpss_study_is_repeatable (const GpssStudy *study)
{
  return g_str_equal (study->engine, THIS_ENGINE);
}

guint
gpss_study_get_replication_limit (const GpssStudy *study)
{
  const guint runs = MIN (GPSS_MAX_RUNS, GPSS_MAX_OBSERVATIONS / study->measures->len);

  return MIN (runs / study->cell_count, GPSS_MAX_REPLICATIONS / (study->coded != NULL ? study->cell_count : 1));
}

GPtrArray *
gpss_study_list_varied_axes (const GpssStudy *study)
{
  GPtrArray *axes = g_ptr_array_new ();

  for (guint index = 0; index < study->axes->len; index++)
    if (g_array_index (study->axes, GpssAxis, index).count > 1)
      g_ptr_array_add (axes, &g_array_index (study->axes, GpssAxis, index));
  return axes;
}

guint
gpss_study_get_design_index (const GpssStudy *study, guint cell)
{
  return cell / (study->cell_count / study->designs->len);
}

const GpssDesign *
gpss_study_get_design (const GpssStudy *study, guint cell)
{
  return g_ptr_array_index (study->designs, gpss_study_get_design_index (study, cell));
}

const GpssSetting *
gpss_study_get_settings (const GpssStudy *study, guint cell)
{
  return study->settings + (gsize) cell * study->plan->factors->len;
}

guint
gpss_study_get_seed (const GpssStudy *study, guint cell, guint replication)
{
  return study->coded != NULL ? (replication - 1) * study->cell_count + cell + 1 : replication;
}

GpssModel *
gpss_study_dup_model (const GpssStudy *study, guint cell, GError **error)
{
  return gpss_model_apply_settings (gpss_study_get_design (study, cell)->model, gpss_study_get_settings (study, cell),
                                    study->plan->factors->len, error);
}

int
gpss_study_find_factor (const GpssStudy *study, const char *name)
{
  for (guint index = 0; index < study->plan->factors->len; index++)
    if (gpss_texts_match (((const GpssFactor *) g_ptr_array_index (study->plan->factors, index))->name, name))
      return (int) index;
  return -1;
}

int
gpss_study_find_measure (const GpssStudy *study, const char *text)
{
  guint index;

  return g_ptr_array_find_with_equal_func (study->measures, text, (GEqualFunc) gpss_texts_match, &index) ? (int) index
                                                                                                         : -1;
}

char *
gpss_study_describe_level (const GpssStudy *study, const GpssAxis *axis, guint level)
{
  if (axis->levels == NULL)
    return g_strdup (((const GpssDesign *) g_ptr_array_index (study->designs, level))->name);

  g_autofree char *value = gpss_localize_number (gpss_format_number (axis->levels[level]));

  return g_strdup_printf ("%s = %s", axis->name, value);
}

static char *
describe_point (const GpssStudy *study, guint cell)
{
  g_auto (GStrv) parts = g_new0 (char *, study->coded->factor_count + 1);

  for (guint index = 0; index < study->coded->factor_count; index++)
    {
      const GpssFactor *factor = gpss_study_get_free_factor (study, index);
      const GpssSetting *setting = gpss_study_get_settings (study, cell) + gpss_study_find_factor (study, factor->name);

      parts[index] = gpss_study_describe_level (study, &(GpssAxis){ factor->title, &setting->value }, 0);
    }
  return g_strjoinv (", ", parts);
}

char *
gpss_study_describe_cell (const GpssStudy *study, guint cell)
{
  if (study->coded != NULL)
    return describe_point (study, cell);

  g_auto (GStrv) parts = g_new0 (char *, study->axes->len + 1);

  for (guint index = 0; index < study->axes->len; index++)
    {
      const GpssAxis *axis = &g_array_index (study->axes, GpssAxis, index);

      parts[index] = gpss_study_describe_level (study, axis, gpss_axis_get_level (axis, cell));
    }
  return study->axes->len > 0 ? g_strjoinv (", ", parts) : g_strdup (gpss_study_get_design (study, cell)->name);
}
