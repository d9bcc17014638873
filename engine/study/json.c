#include "engine/study/json.h"

#include "engine/report/report.h"
#include "engine/report/text.h"

typedef struct
{
  const GpssSummary *summary;
  guint baseline;
  gboolean with_runs;
} Request;

static JsonNode *
make_number (double number)
{
  return gpss_datum_to_json ((GpssDatum){ isfinite (number) ? number : NAN });
}

static void
set_number (JsonObject *object, const char *key, double number)
{
  json_object_set_member (object, key, make_number (number));
}

static JsonObject *
make_estimate (GpssEstimate estimate)
{
  JsonObject *object = json_object_new ();

  set_number (object, "mean", estimate.mean);
  set_number (object, "low", estimate.mean - estimate.half_width);
  set_number (object, "high", estimate.mean + estimate.half_width);
  set_number (object, "std_dev", estimate.deviation);
  set_number (object, "count", estimate.count);
  return object;
}

static JsonArray *
list_values (const GpssRuns *runs, guint cell, guint measure)
{
  JsonArray *values = json_array_new ();

  for (guint replication = 1; replication <= runs->replications; replication++)
    json_array_add_element (
        values, make_number (gpss_runs_get_values (runs, gpss_runs_locate (runs, cell, replication))[measure]));
  return values;
}

static JsonObject *
make_measure (const Request *request, guint cell, guint measure)
{
  const GpssRuns *runs = request->summary->runs;
  const GpssFigure *figure = gpss_summary_get_figure (request->summary, cell, measure);
  JsonObject *object = make_estimate (figure->estimate);

  set_number (object, "needed", gpss_estimate_count_needed (figure->estimate, runs->study->plan));
  set_number (object, "theory", figure->theory);
  if (cell != request->baseline)
    json_object_set_object_member (object, "difference",
                                   make_estimate (gpss_runs_compare (runs, cell, request->baseline, measure)));
  if (request->with_runs)
    json_object_set_array_member (object, "runs", list_values (runs, cell, measure));
  return object;
}

static JsonObject *
make_cell (const Request *request, guint cell)
{
  static const char *const verdicts[] = { "passes", "barely-passes", "barely-fails", "fails", "unknown" };
  const GpssStudy *study = request->summary->study;
  const GpssSetting *settings = gpss_study_get_settings (study, cell);
  JsonObject *object = json_object_new (), *factors = json_object_new (), *measures = json_object_new ();

  for (guint index = 0; index < study->plan->factors->len; index++)
    set_number (factors, settings[index].name, settings[index].value);
  for (guint index = 0; index < study->measures->len; index++)
    json_object_set_object_member (measures, study->measures->pdata[index], make_measure (request, cell, index));
  json_object_set_string_member (object, "design", gpss_study_get_design (study, cell)->name);
  json_object_set_object_member (object, "factors", factors);
  json_object_set_object_member (object, "measures", measures);
  if (study->plan->requirements->len > 0)
    json_object_set_string_member (object, "verdict", verdicts[gpss_runs_judge (request->summary->runs, cell, NULL)]);
  if (study->plan->goal != NULL)
    json_object_set_boolean_member (object, "best", (int) cell == request->summary->best);
  return object;
}

static JsonObject *
make_effect (const GpssAnovaEffect *effect)
{
  JsonObject *object = json_object_new ();

  set_number (object, "sum_of_squares", effect->sum_of_squares);
  set_number (object, "degrees_of_freedom", effect->degrees_of_freedom);
  set_number (object, "mean_square", effect->mean_square);
  if (effect->critical_f == 0)
    return object;
  set_number (object, "f", effect->f);
  set_number (object, "critical_f", effect->critical_f);
  set_number (object, "p", effect->p);
  return object;
}

static JsonArray *
list_effect_factors (const GpssStudy *study, guint factors)
{
  g_autoptr (GPtrArray) axes = gpss_study_list_varied_axes (study);
  JsonArray *names = json_array_new ();

  for (guint index = 0; index < axes->len; index++)
    {
      const GpssAxis *axis = g_ptr_array_index (axes, index);

      if (factors & 1U << index)
        json_array_add_string_element (names, axis->levels != NULL ? axis->name : "design");
    }
  return names;
}

static JsonObject *
make_anova (const GpssStudy *study, const GpssAnova *anova)
{
  JsonObject *object = json_object_new ();
  JsonArray *effects = json_array_new ();

  for (guint index = 0; index < anova->effects->len; index++)
    {
      const GpssAnovaEffect *effect = &g_array_index (anova->effects, GpssAnovaEffect, index);
      JsonObject *member = make_effect (effect);

      json_object_set_array_member (member, "factors", list_effect_factors (study, effect->factors));
      json_array_add_object_element (effects, member);
    }
  json_object_set_array_member (object, "effects", effects);
  json_object_set_object_member (object, "replications", make_effect (&anova->blocks));
  json_object_set_object_member (object, "error", make_effect (&anova->error));
  json_object_set_object_member (object, "total", make_effect (&anova->total));
  return object;
}

JsonObject *
gpss_summary_to_json (const GpssSummary *summary, guint baseline, gboolean with_runs)
{
  const GpssStudy *study = summary->study;
  JsonObject *object =
      gpss_run_to_json (gpss_model_get_dialect (gpss_study_get_design (study, 0)->model), summary->remarks, NULL);
  JsonObject *analyses = json_object_new ();
  JsonArray *cells = json_array_new ();

  for (guint cell = 0; cell < study->cell_count; cell++)
    json_array_add_object_element (cells, make_cell (&(Request){ summary, baseline, with_runs }, cell));
  for (guint measure = 0; measure < study->measures->len; measure++)
    {
      g_autoptr (GpssAnova) anova = gpss_runs_analyse (summary->runs, measure, NULL);

      if (anova != NULL)
        json_object_set_object_member (analyses, study->measures->pdata[measure], make_anova (study, anova));
    }
  set_number (object, "replications", summary->runs->replications);
  json_object_set_array_member (object, "cells", cells);
  json_object_set_object_member (object, "anova", analyses);
  return object;
}
