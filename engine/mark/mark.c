/* Runs the key and a submission side by side, in rounds that double until the comparison is clear. */
#include "engine/mark/mark.h"

#include "engine/advice/advice.h"
#include "engine/mark/differences.h"
#include "engine/mark/tally.h"
#include "engine/run/run.h"
#include "engine/study/replication.h"

#define FIRST_ROUND 4
#define LEAST_RUNS 8
#define RUNS_FOR_GOOD_REASONS 32
#define MOST_RUNS 1024
#define MOST_OBSERVED_RUNS 128
/* In steps. Limits count work and not seconds, so that a busy machine gives the same verdicts. */
#define BUDGET 3000000
#define BUDGET_ON_SUSPICION 20000000
#define LONGEST_KEY_RUN 100000000
#define LEAST_ALLOWANCE 5000000
#define ALLOWANCE_IN_KEY_RUNS 30
#define MAX_TRANSACTIONS 500000
#define MAX_MEMORY ((guint64) 256 << 20)
/* In seconds, for steps that are slow beyond all reason. */
#define TIME_LIMIT 60
/* A model may fail this rarely, as one that draws times from a normal law does. */
#define RUNS_TO_A_FAILURE 16
#define MAX_DIAGNOSTICS 3
/* A count of START suits a deck if it gives the key's arrivals to within this factor. */
#define SUITABLE_ARRIVALS 3

/* One of the two models. */
typedef struct
{
  const GpssModel *model;
  const GpssMarkOptions *options;
  GpssReadFunc read_file;
  gint64 start_count;
  guint64 allowance;
  GpssProfile *profile;
  guint failures;
  GPtrArray *faults; /* reasons, from the first run that failed */
  /* The latest run. */
  GpssRun *run;
  GpssTally *tally;
  GpssSim *sim;
} Side;

static Side
side_init (const GpssModel *model, const GpssMarkOptions *options, GpssReadFunc read_file)
{
  return (Side){ model,
                 options,
                 read_file,
                 options->start_count,
                 LONGEST_KEY_RUN,
                 gpss_profile_new (model),
                 .faults = gpss_reasons_new () };
}

static void
drop_run (Side *side)
{
  side->sim = NULL;
  g_clear_pointer (&side->run, gpss_run_free);
  g_clear_pointer (&side->tally, gpss_tally_free);
}

static void
side_clear (Side *side)
{
  drop_run (side);
  g_clear_pointer (&side->profile, gpss_profile_free);
  g_ptr_array_unref (side->faults);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Side, side_clear)

static gboolean
must_stop (gpointer data)
{
  const Side *side = data;

  return g_cancellable_is_cancelled (side->options->cancellable)
         || (side->sim != NULL
             && (gpss_tally_is_closed (side->tally) || gpss_sim_view (side->sim).effort > side->allowance));
}

static void
add_diagnostics (GPtrArray *reasons, const GPtrArray *diagnostics, GpssSeverity severity, const GPtrArray *excused)
{
  for (guint index = 0, count = 0; index < diagnostics->len && count < MAX_DIAGNOSTICS; index++)
    {
      const GpssDiagnostic *diagnostic = diagnostics->pdata[index];

      if (diagnostic->severity != severity
          || (excused != NULL && gpss_diagnostics_have_code (excused, diagnostic->code)))
        continue;
      gpss_reasons_add_at (reasons, diagnostic->span.line, 0, diagnostic->message);
      count++;
    }
}

static void
note_failure (Side *side, GpssStop ending)
{
  g_autofree char *clock = gpss_format_briefly (gpss_sim_view (side->sim).clock);

  if (side->failures++ > 0)
    return;
  if (ending != GPSS_STOP_INTERRUPTED)
    add_diagnostics (side->faults, gpss_run_get_diagnostics (side->run), GPSS_SEVERITY_ERROR, NULL);
  if (side->faults->len == 0)
    gpss_reasons_add (side->faults, 0, 0, _ ("The run does not come to its end. It was stopped at time %s."), clock);
}

/* FALSE if the run failed. */
static gboolean
run_side (Side *side, guint replication)
{
  GpssRunSetup setup = { side->model,
                         { side->start_count, .max_transactions = MAX_TRANSACTIONS, .max_memory = MAX_MEMORY },
                         replication,
                         side->read_file,
                         .file_data = side->options->file_data,
                         .purpose = GPSS_RUN_FOR_STATE,
                         .time_limit = TIME_LIMIT,
                         .interrupt = must_stop,
                         .interrupt_data = side };

  drop_run (side);
  gpss_replication_prepare (&setup);
  side->run = gpss_run_new (&setup);
  side->sim = gpss_cursor_get_sim (gpss_run_get_head (side->run));
  side->tally = gpss_tally_new (side->profile, side->sim);
  while (gpss_sim_view (side->sim).phase == GPSS_PHASE_INPUT && gpss_run_advance (side->run, 1))
    continue;
  gpss_tally_note_capacities (side->tally, side->sim);

  const GpssStop ending = gpss_run_complete (side->run);
  /* How far a run gets after its tally has closed depends on the machine. */
  side->profile->effort +=
      gpss_tally_is_closed (side->tally) ? gpss_tally_count_events (side->tally) : gpss_sim_view (side->sim).effort;
  if (gpss_tally_is_closed (side->tally) || ending == GPSS_STOP_END_OF_RUN || ending == GPSS_STOP_CLOCK_LIMIT)
    return TRUE;
  note_failure (side, ending);
  return FALSE;
}

/* The number of arrivals in one run, which is added to the profile; 0 if it fails. */
static double
run_pilot (Side *side, guint replication)
{
  if (!run_side (side, replication))
    return 0;
  gpss_tally_commit (side->tally, side->sim);
  return gpss_element_mean (side->profile->elements->pdata[0], GPSS_QUANTITY_ENTRIES);
}

static char *
try_key (Side *key)
{
  double arrivals = 0;

  for (guint replication = 1; replication <= FIRST_ROUND && key->profile->run_count == 0; replication++)
    if (key->profile->effort < LONGEST_KEY_RUN)
      arrivals = run_pilot (key, replication);
  if (arrivals > 0)
    return NULL;
  if (key->faults->len > 0)
    return g_strdup_printf (_ ("The key does not run. %s"), gpss_reasons_get (key->faults, 0)->text);
  return g_strdup (gpss_model_has_start (key->model) || key->start_count > 0
                       ? _ ("The key has no stream of arrivals, so there is nothing to compare.")
                       : _ ("The key has no START, so the length of the run is not known."));
}

char *
gpss_mark_check_key (const GpssModel *key, const GpssMarkOptions *options)
{
  const GpssDiagnostic *error = gpss_model_find_error (key);

  if (error != NULL)
    {
      g_autofree char *fault = g_strdup_printf (_ ("Line %u: %s"), error->span.line, error->message);

      return g_strdup_printf (_ ("The key does not run. %s"), fault);
    }

  g_auto (Side) side = side_init (key, options, options->read_for_key);
  return try_key (&side);
}

/* In GPSS World, START is often given from a menu. Returns whether the length of the run is the student's doing. */
static gboolean
choose_start_count (Side *side, const GpssProfile *key)
{
  const gint64 counts[] = { key->start_count, 1, (gint64) (key->departures / key->run_count) };
  const double arrivals = gpss_element_mean (key->elements->pdata[0], GPSS_QUANTITY_ENTRIES);

  side->start_count = MIN (counts[0], G_MAXINT32);
  for (guint index = 0; index < G_N_ELEMENTS (counts) && !gpss_model_has_start (side->model); index++)
    {
      g_auto (Side) trial = side_init (side->model, side->options, side->read_file);

      trial.start_count = counts[index];
      trial.allowance = side->allowance;
      if (fabs (log (run_pilot (&trial, 1) / arrivals)) < log (SUITABLE_ARRIVALS))
        {
          side->start_count = counts[index];
          return index + 1 < G_N_ELEMENTS (counts);
        }
    }
  return TRUE;
}

static gboolean
fails_too_often (guint failures, guint key_failures, guint runs)
{
  return failures == runs || failures > 2 * key_failures + 1 + runs / RUNS_TO_A_FAILURE;
}

/* FALSE if the submission fails more often than the key does. */
static gboolean
run_round (Side *key, Side *side, guint first, guint last)
{
  for (guint replication = first; replication <= last; replication++)
    {
      const gboolean key_ended = run_side (key, replication), ended = run_side (side, replication);

      if (!ended && gpss_run_get_ending (side->run) == GPSS_STOP_INTERRUPTED)
        return FALSE;
      if (fails_too_often (side->failures, key->failures, last))
        return FALSE;
      if (key_ended && ended)
        {
          gpss_tally_commit (key->tally, key->sim);
          gpss_tally_commit (side->tally, side->sim);
        }
    }
  return side->profile->run_count > 0 || side->failures == 0;
}

static guint
count_queues (const GpssProfile *profile)
{
  guint count = 0;

  for (guint index = 0; index < profile->elements->len; index++)
    count += ((const GpssElement *) profile->elements->pdata[index])->kind == GPSS_ELEMENT_QUEUE;
  return count;
}

static void
add_remarks (GpssMark *mark, const GpssPairing *pairing, const Side *side)
{
  g_autofree char *factor = gpss_format_briefly (MAX (pairing->unit, 1 / pairing->unit));

  if (pairing->unit != 1)
    gpss_reasons_add (mark->remarks, 0, 0, _ ("Its unit of time differs from the key’s by a factor of %s."), factor);
  if (count_queues (pairing->submission) < count_queues (pairing->key))
    gpss_reasons_add (mark->remarks, 0, 0, _ ("It gathers statistics on fewer queues than the key."));
  if (!pairing->sources_agree || !pairing->servers_agree)
    gpss_reasons_add (mark->remarks, 0, 0,
                      _ ("Its sources or servers are not those of the key, so the two were compared as wholes."));
  if (side->failures > 0)
    gpss_reasons_add (mark->remarks, 0, 0, _ ("Some runs fail. %s"), gpss_reasons_get (side->faults, 0)->text);
}

/* Gives the verdict, unless more runs are worth making. */
static gboolean
conclude (GpssMark *mark, const Side *key, const Side *side, gboolean judges_duration, guint runs)
{
  gpss_profile_settle (key->profile);
  gpss_profile_settle (side->profile);

  g_auto (GpssPairing) pairing = gpss_pairing_find (key->profile, side->profile);
  GpssDoubt doubt;
  g_autoptr (GArray) differences = gpss_differences_find (&pairing, judges_duration, &doubt);
  const guint64 budget = doubt == GPSS_DOUBT_SUSPICION && differences->len == 0 ? BUDGET_ON_SUSPICION : BUDGET;
  const gboolean is_spent = key->profile->effort + side->profile->effort > budget || runs >= MOST_RUNS;

  mark->runs = key->profile->run_count;
  if (differences->len > 0 ? !is_spent && runs < RUNS_FOR_GOOD_REASONS
                           : mark->runs < LEAST_RUNS || !(is_spent || doubt == GPSS_DOUBT_NONE))
    return FALSE;
  mark->verdict = differences->len > 0 ? GPSS_MARK_WRONG : GPSS_MARK_RIGHT;
  if (differences->len > 0)
    gpss_differences_explain (&pairing, differences, mark->reasons);
  add_remarks (mark, &pairing, side);
  return TRUE;
}

/* A warning that the key does not get often names the very cause. */
static void
add_advice (GpssMark *mark, const Side *key, const Side *side)
{
  g_autoptr (GPtrArray) excused = gpss_diagnostics_new ();
  g_autoptr (GPtrArray) advice = gpss_diagnostics_new ();

  gpss_advice_check (key->profile->flow, excused);
  gpss_advice_check (side->profile->flow, advice);
  add_diagnostics (mark->reasons, advice, GPSS_SEVERITY_WARNING, excused);
}

static void
tell_faults (GpssMark *mark, Side *side)
{
  g_ptr_array_extend_and_steal (mark->reasons, side->faults);
  side->faults = gpss_reasons_new ();
}

static void
compare_in_rounds (GpssMark *mark, Side *key, Side *side, gboolean judges_duration)
{
  for (guint made = 0, runs = FIRST_ROUND; runs <= MOST_RUNS; made = runs, runs *= 2)
    if (!run_round (key, side, made + 1, runs))
      {
        tell_faults (mark, side);
        return;
      }
    else if (conclude (mark, key, side, judges_duration, runs))
      return;
  gpss_reasons_add (mark->reasons, 0, 0, _ ("The key fails in too many of its runs."));
}

static gboolean
can_judge (GpssMark *mark, const GpssModel *submission)
{
  if (!gpss_model_can_run (submission))
    add_diagnostics (mark->reasons, gpss_model_get_diagnostics (submission), GPSS_SEVERITY_ERROR, NULL);
  else if (gpss_model_count_blocks (submission) == 0)
    gpss_reasons_add (mark->reasons, 0, 0, _ ("The deck has nothing to run."));
  return mark->reasons->len == 0;
}

static guint64
find_allowance (const GpssProfile *key)
{
  return MAX (key->effort / key->run_count * ALLOWANCE_IN_KEY_RUNS, LEAST_ALLOWANCE);
}

/* A breakdown is written with PREEMPT as often as with FUNAVAIL. */
static gboolean
preempts_to_stop (const GpssProfile *profile, const GpssProfile *other)
{
  return profile->preempts && !profile->disables && other->disables && !other->preempts;
}

void
gpss_mark_judge (GpssMark *mark, const GpssModel *key_model, const GpssModel *submission,
                 const GpssMarkOptions *options)
{
  if (!can_judge (mark, submission))
    return;

  g_auto (Side) pilot = side_init (key_model, options, options->read_for_key);
  g_autofree char *fault = try_key (&pilot);
  if (fault != NULL)
    {
      gpss_reasons_add (mark->reasons, 0, 0, "%s", fault);
      return;
    }

  g_auto (Side) key = side_init (key_model, options, options->read_for_key);
  g_auto (Side) side = side_init (submission, options, options->read_for_submission);
  drop_run (&pilot);
  key.profile->preempts_to_stop = preempts_to_stop (key.profile, side.profile);
  side.profile->preempts_to_stop = preempts_to_stop (side.profile, key.profile);
  key.allowance = side.allowance = find_allowance (pilot.profile);
  compare_in_rounds (mark, &key, &side, choose_start_count (&side, pilot.profile));
  if (mark->verdict != GPSS_MARK_RIGHT)
    add_advice (mark, &key, &side);
}

/* A run that fails keeps its place, so that the runs of two profiles are paired by their numbers. FALSE if there is no
 * use in going on. */
static gboolean
observe_next_run (Side *side)
{
  GpssProfile *profile = side->profile;

  if (run_side (side, profile->run_count + 1))
    {
      gpss_tally_commit (side->tally, side->sim);
      return TRUE;
    }
  gpss_profile_skip_run (profile);
  return gpss_run_get_ending (side->run) != GPSS_STOP_INTERRUPTED;
}

static GpssProfile *
observe (const GpssModel *model, const GpssMarkOptions *options, gboolean stops)
{
  g_auto (Side) key = side_init (model, options, options->read_for_key);

  key.profile->preempts_to_stop = stops;
  while (key.profile->run_count < (key.profile->effort < BUDGET ? MOST_OBSERVED_RUNS : LEAST_RUNS))
    if (!observe_next_run (&key))
      return NULL;
  if (key.failures == key.profile->run_count)
    return NULL;
  gpss_profile_settle (key.profile);
  drop_run (&key);
  return g_steal_pointer (&key.profile);
}

GpssProfile *
gpss_mark_observe (const GpssModel *model, const GpssMarkOptions *options)
{
  GpssProfile *profile = observe (model, options, FALSE);

  if (profile != NULL && preempts_to_stop (profile, &(GpssProfile){ .disables = TRUE }))
    profile->stopping = observe (model, options, TRUE);
  return profile;
}

void
gpss_mark_judge_blind (GpssMark *mark, const GpssProfile *key, const GpssModel *submission,
                       const GpssMarkOptions *options)
{
  if (!can_judge (mark, submission))
    return;

  g_auto (Side) side = side_init (submission, options, options->read_for_submission);
  if (key->stopping != NULL && preempts_to_stop (key, side.profile))
    key = key->stopping;
  side.profile->preempts_to_stop = preempts_to_stop (side.profile, key);
  side.allowance = find_allowance (key);

  const gboolean judges_duration = choose_start_count (&side, key);
  while (side.profile->run_count < key->run_count)
    if (!observe_next_run (&side) || fails_too_often (side.failures, key->skipped_count, key->run_count))
      {
        tell_faults (mark, &side);
        return;
      }
  gpss_profile_settle (side.profile);

  g_auto (GpssPairing) pairing = gpss_pairing_find (key, side.profile);
  GpssDoubt doubt;
  g_autoptr (GArray) differences = gpss_differences_find (&pairing, judges_duration, &doubt);
  mark->runs = key->run_count;
  mark->verdict = differences->len > 0 ? GPSS_MARK_WRONG : GPSS_MARK_RIGHT;
  if (differences->len > 0)
    gpss_differences_hint (&pairing, differences, mark->reasons);
}

static const struct
{
  const char *key, *title;
} verdicts[GPSS_N_MARK_VERDICTS] = {
  [GPSS_MARK_ERROR] = { "error", NC_ ("verdict", "error") },
  [GPSS_MARK_WRONG] = { "wrong", NC_ ("verdict", "wrong") },
  [GPSS_MARK_RIGHT] = { "right", NC_ ("verdict", "right") },
  [GPSS_MARK_MISSING] = { "missing", NC_ ("verdict", "nothing handed in") },
};

const char *
gpss_mark_verdict_key (GpssMarkVerdict verdict)
{
  return verdicts[verdict].key;
}

const char *
gpss_mark_verdict_title (GpssMarkVerdict verdict)
{
  return g_dpgettext2 (NULL, "verdict", verdicts[verdict].title);
}

GpssMark
gpss_mark_init (void)
{
  return (GpssMark){ GPSS_MARK_ERROR, gpss_reasons_new (), gpss_reasons_new () };
}

void
gpss_mark_clear (GpssMark *mark)
{
  g_clear_pointer (&mark->reasons, g_ptr_array_unref);
  g_clear_pointer (&mark->remarks, g_ptr_array_unref);
}
