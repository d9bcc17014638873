/* Integrates variables between events, and finds where they cross thresholds. */
#include "engine/sim/blocks/integration.h"

#include "engine/sim/blocks/flow.h"
#include "engine/sim/core/jumps.h"
#include "engine/stats/special.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#define TOLERANCE 1e-6
#define FIRST_STEP 1e-3
#define BISECTIONS 50
/* Between two events; more means that the equations are too stiff, or that no event will ever come. */
#define MAX_STEPS 1000000
/* How far to look for a threshold when no event is due. */
#define HORIZON 1e12

typedef struct
{
  GpssSim *sim;
  gsl_odeiv2_system system;
  gsl_odeiv2_step *stepper;
  double time;
  double *values, *before, *errors;
  double *thresholds; /* two for each variable; NAN where there is none */
} Solver;

static GpssIntegral *
integral_at (const GpssSim *sim, gsize index)
{
  return &g_array_index (sim->integrals, GpssIntegral, index);
}

static GpssValue *
variable_at (const GpssSim *sim, gsize index)
{
  return &g_array_index (sim->values.names, GpssValue, integral_at (sim, index)->definition->subject->index);
}

static GpssIntegral *
find_integral (const GpssSim *sim, const GpssNode *name)
{
  for (guint index = 0; index < sim->integrals->len; index++)
    if (integral_at (sim, index)->definition->subject->index == name->index)
      return integral_at (sim, index);
  return NULL;
}

void
gpss_integration_define (GpssSim *sim, const GpssAction *definition)
{
  GpssIntegral *old = find_integral (sim, definition->subject);

  if (old != NULL)
    old->definition = definition;
  else
    g_array_append_vals (sim->integrals, &(GpssIntegral){ definition }, 1);
  sim->loop.alarm.time = -1;
}

GpssAttempt
gpss_handle_integration (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  GpssIntegral *integral = find_integral (sim, block->action->operands[A]);

  if (integral == NULL)
    return gpss_sim_fail (sim, "undefined", _ ("No INTEGRATE statement defines %s."), block->action->operands[A]->text);
  integral->off = block->action->words[B] == GPSS_WORD_OFF;
  return GPSS_ATTEMPT_NEXT;
}

static void
put_values (GpssSim *sim, double time, const double *values)
{
  sim->clock = time;
  for (guint index = 0; index < sim->integrals->len; index++)
    *variable_at (sim, index) = gpss_evaluate_check_finite (sim, values[index]);
}

static int
find_rates (double time, const double *values, double *rates, void *data)
{
  GpssSim *sim = data;

  put_values (sim, time, values);
  for (guint index = 0; index < sim->integrals->len; index++)
    {
      const GpssIntegral *integral = integral_at (sim, index);

      sim->routines.site = &integral->definition->statement->verb_span;
      rates[index] = integral->off ? 0 : gpss_evaluate_number (sim, integral->definition->operands[A], NULL);
    }
  return sim->failure == NULL ? GSL_SUCCESS : GSL_EBADFUNC;
}

static gboolean
crosses (const Solver *solver, gsize threshold)
{
  const double level = solver->thresholds[threshold], before = solver->before[threshold / 2],
               now = solver->values[threshold / 2];

  return (before < level && now >= level) || (before > level && now <= level);
}

static gboolean
any_crosses (const Solver *solver)
{
  for (gsize threshold = 0; threshold < 2 * solver->system.dimension; threshold++)
    if (crosses (solver, threshold))
      return TRUE;
  return FALSE;
}

static void
step_from_before (Solver *solver, double start, double length)
{
  memcpy (solver->values, solver->before, solver->system.dimension * sizeof (double));
  gsl_odeiv2_step_apply (solver->stepper, start, length, solver->values, solver->errors, NULL, NULL, &solver->system);
  solver->time = start + length;
}

/* Shortens the last step, which began at `start`, so that it ends just past the first threshold. */
static void
close_in (Solver *solver, double start)
{
  const double end = solver->time;
  double too_short = 0, enough = end - start;

  for (guint round = 0; round < BISECTIONS; round++)
    {
      const double middle = (too_short + enough) / 2;

      step_from_before (solver, start, middle);
      *(any_crosses (solver) ? &enough : &too_short) = middle;
    }
  step_from_before (solver, start, enough);
  solver->time = MIN (solver->time, end);
}

/* Returns whether it stopped at a threshold. */
static gboolean
solve (Solver *solver, double target)
{
  gsl_odeiv2_control *control = gsl_odeiv2_control_y_new (TOLERANCE, TOLERANCE);
  gsl_odeiv2_evolve *evolution = gsl_odeiv2_evolve_alloc (solver->system.dimension);
  gboolean crossed = FALSE;
  double step = FIRST_STEP;

  for (guint count = 0; solver->time < target && !crossed && solver->sim->failure == NULL; count++)
    {
      const double start = solver->time;

      memcpy (solver->before, solver->values, solver->system.dimension * sizeof (double));
      if (count == MAX_STEPS
          || gsl_odeiv2_evolve_apply (evolution, control, solver->stepper, &solver->system, &solver->time, target,
                                      &step, solver->values)
                 != GSL_SUCCESS)
        gpss_sim_fail (solver->sim, "integration",
                       _ ("The integration cannot reach the next event: the variables change too sharply, or no event "
                          "is coming."));
      crossed = any_crosses (solver);
      if (crossed)
        close_in (solver, start);
    }
  gsl_odeiv2_evolve_free (evolution);
  gsl_odeiv2_control_free (control);
  return crossed;
}

static void
read_start (Solver *solver)
{
  GpssSim *sim = solver->sim;

  for (guint index = 0; index < sim->integrals->len; index++)
    {
      const GpssIntegral *integral = integral_at (sim, index);
      const GpssNode *const *operands = integral->definition->operands;

      sim->routines.site = &integral->definition->statement->verb_span;
      solver->values[index] = gpss_evaluate_number (sim, integral->definition->subject, NULL);
      for (guint which = 0; which < 2; which++)
        solver->thresholds[2 * index + which] =
            operands[B + 2 * which] != NULL && operands[C + 2 * which] != NULL && !integral->off
                ? gpss_evaluate_number (sim, operands[B + 2 * which], NULL)
                : NAN;
    }
}

static void
launch (GpssSim *sim, const GpssNode *destination)
{
  const guint32 block = gpss_evaluate_block (sim, destination, NULL);
  GpssXact *xact = block != 0 ? gpss_xact_new (sim, 0, GPSS_MODE_ANY) : NULL;

  if (xact == NULL)
    return;
  xact->next_block = block;
  xact->mark = sim->clock;
  gpss_jumps_add (sim, GPSS_FROM_OUTSIDE, gpss_place_door (block), 1);
  gpss_future_insert (sim, xact, gpss_due_new (sim->clock, gpss_sim_slot (sim, xact), xact->next_block));
  GPSS_TELL (sim, SCHEDULED, xact, .block = block, .next = block, .value = sim->clock);
}

gboolean
gpss_integration_advance (GpssSim *sim, double target, double until)
{
  const gsize count = sim->integrals->len;
  const double start = sim->clock;
  g_autofree double *memory = g_new0 (double, 5 * count);
  g_autoptr (GArray) names = g_array_copy (sim->values.names);
  Solver solver = { sim,
                    { find_rates, NULL, count, sim },
                    gsl_odeiv2_step_alloc (gsl_odeiv2_step_rkf45, count),
                    start,
                    memory,
                    memory + count,
                    memory + 2 * count,
                    memory + 3 * count };

  gpss_special_prepare ();
  read_start (&solver);

  const gboolean crossed = solve (&solver, isinf (target) ? start + HORIZON : target);
  const gboolean reached = sim->failure == NULL && (crossed || isfinite (target));
  gsl_odeiv2_step_free (solver.stepper);
  if (!reached || solver.time > until)
    {
      sim->clock = start;
      memcpy (sim->values.names->data, names->data, names->len * sizeof (GpssValue));
    }
  else
    put_values (sim, solver.time, solver.values);
  for (gsize threshold = 0; reached && crossed && solver.time <= until && threshold < 2 * count; threshold++)
    if (crosses (&solver, threshold))
      launch (sim, integral_at (sim, threshold / 2)->definition->operands[C + 2 * (threshold % 2)]);
  sim->routines.site = NULL;
  return !reached || solver.time <= until;
}
