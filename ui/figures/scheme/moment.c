/* Reads a snapshot by stages, and finds the trips between two moments. */
#include "ui/figures/scheme/moment.h"

#include "ui/figures/scheme/paint.h"

#include <glib/gi18n.h>

#define MOST_IN_A_TRIP 3
#define MOST_TURNS 8

static guint
list_row_of_seats (const LabStageShape *shape, guint count, double radius, LabSeat *seats)
{
  const double pitch = fmin (shape->symbol.width / count, 2 * radius + 2.5);

  for (guint index = 0; index < count; index++)
    seats[index] =
        (LabSeat){ { shape->centre.x + shape->direction * pitch * ((count - 1) / 2.0 - index), shape->centre.y },
                   radius };
  return count;
}

static guint
list_ring_of_seats (const LabStageShape *shape, guint count, LabSeat *seats)
{
  const guint ring = MIN (count, LAB_MOST_SEATS - 1);
  const double radius = count == 1 ? 15 : count == 2 ? 9 : count <= 4 ? 7.5 : 6;
  const double reach = count == 1 ? 0 : shape->symbol.width / 2 - radius - 2.5;

  for (guint index = 0; index < count; index++)
    {
      const double angle = 2 * G_PI * index / ring, away = index < ring ? reach : 0;

      seats[index] =
          (LabSeat){ { shape->centre.x + away * sin (angle), shape->centre.y - away * cos (angle) }, radius };
    }
  return count;
}

guint
lab_stage_list_seats (const GpssStage *stage, const LabStageShape *shape, LabSeat *seats)
{
  if (stage->kind == GPSS_STAGE_LINE)
    return list_row_of_seats (shape, 6, 4.2, seats);
  if (stage->kind == GPSS_STAGE_DELAY)
    return list_row_of_seats (shape, 4, 5.3, seats);
  if (stage->kind == GPSS_STAGE_SERVER)
    return list_ring_of_seats (shape,
                               stage->capacity >= 1 && stage->capacity < LAB_MOST_SEATS && !stage->computed
                                   ? (guint) stage->capacity
                                   : LAB_MOST_SEATS,
                               seats);
  return gpss_stage_kind_is_control (stage->kind) ? 0 : list_row_of_seats (shape, 1, 4.5, seats);
}

LabPoint
lab_stage_locate_words (const LabStageShape *shape)
{
  return (LabPoint){ shape->centre.x, shape->symbol.y + shape->symbol.height + 10 };
}

/* Faces */

/* Those who hold a server and are at other stages. */
typedef struct
{
  guint64 away, waiting;
  gboolean can_break;
} Holders;

static gboolean
is_down (const GpssSnapshot *snapshot, const GpssStage *stage, const LabStageFace *face, Holders holders)
{
  const GpssEntityView *entity = &snapshot->blocks[stage->block].entity;
  const gboolean preempts =
      gpss_verb_does (gpss_model_get_block (snapshot->model, stage->block)->verb, GPSS_INTERRUPTS);

  if (entity->id.kind == GPSS_ENTITY_NONE || stage->folded > 1)
    return FALSE;
  return !entity->available
         || (holders.can_break && entity->id.kind == GPSS_ENTITY_FACILITY
             && ((entity->preempted && !preempts) || (entity->content > 0 && face->present == 0 && !stage->is_shared)));
}

static const char *
word_facility (const LabStageFace *face, const GpssEntityView *entity, gboolean is_preempted)
{
  if (face->state != LAB_STAGE_AT_WORK)
    return face->state == LAB_STAGE_DOWN ? _ ("down") : is_preempted ? _ ("preempted") : _ ("blocked");
  return face->present > 0 ? _ ("busy") : entity->content > 0 ? _ ("busy elsewhere") : _ ("idle");
}

static void
read_server (const GpssSnapshot *snapshot, const GpssStage *stage, GpssStageCount count, Holders holders,
             LabStageFace *face)
{
  const GpssEntityView *entity = &snapshot->blocks[stage->block].entity;
  const gboolean is_one = entity->id.kind == GPSS_ENTITY_STORAGE && stage->folded == 1;
  const double used = is_one ? (double) entity->content : (double) (count.now + holders.away);
  const double capacity = is_one ? (double) entity->capacity : stage->computed ? NAN : stage->capacity;

  face->present = count.now + holders.away;
  if (is_down (snapshot, stage, face, holders))
    face->state = LAB_STAGE_DOWN;
  else if (holders.waiting > 0 || (count.refused > 0 && face->stint_count == 0))
    face->state = LAB_STAGE_BLOCKED;
  if (face->state == LAB_STAGE_DOWN || (stage->entity == GPSS_ENTITY_FACILITY && capacity == 1))
    g_strlcpy (face->words, word_facility (face, entity, entity->interrupted > 0), sizeof face->words);
  else
    g_snprintf (face->words, sizeof face->words, isnan (capacity) ? "%.0f" : "%.0f / %.0f", used, capacity);
}

static void
read_stage (const GpssStage *stage, GpssStageCount count, LabStageFace *face)
{
  const guint64 number = stage->kind == GPSS_STAGE_SOURCE || stage->kind == GPSS_STAGE_SPLIT ? count.made
                         : stage->kind == GPSS_STAGE_EXIT                                    ? count.ended
                                                                                             : count.now;

  face->present = count.now;
  if (lab_stage_has_face (stage))
    g_snprintf (face->words, sizeof face->words, isnan (stage->capacity) ? "%.0f" : "%.0f / %.0f", (double) number,
                stage->capacity);
}

/* The simulator keeps only when a stint ends. It began between the two moments, and most likely as long before its
 * end as the server's stints have lasted. */
static double
guess_start (const GpssSnapshot *snapshot, const GpssStage *stage, const LabMoment *earlier, guint index,
             GpssTimer timer)
{
  const LabStageFace *before = earlier != NULL ? &earlier->faces[index] : NULL;
  const double usual = snapshot->blocks[stage->block].entity.average_time, clock = snapshot->view.clock;

  for (guint stint = 0; before != NULL && stint < before->stint_count; stint++)
    if (before->stints[stint].xact == timer.xact && before->stints[stint].due == timer.due)
      return before->stints[stint].start;
  return fmin (
      fmax (usual > 0 ? timer.due - usual : clock, earlier != NULL && earlier->clock <= clock ? earlier->clock : 0),
      clock);
}

static void
read_timers (LabMoment *moment, const GpssSnapshot *snapshot, const LabMoment *earlier)
{
  for (guint number = 0; number < snapshot->census->timers->len; number++)
    {
      const GpssTimer timer = g_array_index (snapshot->census->timers, GpssTimer, number);
      const guint index = gpss_system_find_stage (moment->system, timer.block);
      LabStageFace *face = &moment->faces[index];

      if (face->stint_count < LAB_MOST_SEATS)
        face->stints[face->stint_count++] =
            (LabStint){ timer.xact,
                        guess_start (snapshot, gpss_system_get_stage (moment->system, index), earlier, index, timer),
                        timer.due };
    }
}

static Holders *
count_holders (const LabMoment *moment)
{
  const GpssSystem *system = moment->system;
  Holders *holders = g_new0 (Holders, system->stages->len);

  for (guint index = 0; index < system->stages->len; index++)
    {
      const GpssStage *stage = gpss_system_get_stage (system, index);
      const gboolean waits = stage->kind == GPSS_STAGE_LINE || stage->kind == GPSS_STAGE_JOIN;

      for (int holder = stage->holder, depth = 0; holder >= 0 && depth < MOST_TURNS; depth++)
        {
          holders[holder].away += moment->counts.stages[index].now;
          holders[holder].waiting +=
              waits && depth == 0 && gpss_system_get_stage (system, (guint) holder)->capacity == 1
                  ? moment->counts.stages[index].refused
                  : 0;
          holder = gpss_system_get_stage (system, (guint) holder)->holder;
        }
    }
  for (guint index = 0; index < system->influences->len; index++)
    {
      const GpssInfluence *influence = gpss_system_get_influence (system, index);

      holders[influence->to].can_break |= gpss_system_get_stage (system, influence->from)->kind == GPSS_STAGE_BREAKDOWN;
    }
  return holders;
}

LabMoment *
lab_moment_new (const GpssSystem *system, const GpssSnapshot *snapshot, const LabMoment *earlier)
{
  LabMoment *moment = g_new (LabMoment, 1);

  *moment = (LabMoment){ gpss_system_ref (system), gpss_system_count (system, snapshot->census), snapshot->view.steps,
                         snapshot->view.clock, g_new0 (LabStageFace, system->stages->len) };
  read_timers (moment, snapshot, earlier);

  g_autofree Holders *holders = count_holders (moment);
  for (guint index = 0; index < system->stages->len; index++)
    {
      const GpssStage *stage = gpss_system_get_stage (system, index);

      if (stage->kind == GPSS_STAGE_SERVER)
        read_server (snapshot, stage, moment->counts.stages[index], holders[index], &moment->faces[index]);
      else
        read_stage (stage, moment->counts.stages[index], &moment->faces[index]);
    }
  return moment;
}

void
lab_moment_free (LabMoment *moment)
{
  gpss_system_unref (moment->system);
  gpss_counts_clear (&moment->counts);
  g_free (moment->faces);
  g_free (moment);
}

/* Trips */

/* A trip from a stage that was empty waits for the trip that brings its transaction. Returns the count of turns. */
static double
take_turns (GArray *trips, const LabMoment *first)
{
  g_autofree double *arrivals = g_new0 (double, first->system->stages->len);
  double last = 1;

  for (guint round = 0; round < MOST_TURNS; round++)
    for (LabTrip *trip = (LabTrip *) trips->data; trip < (LabTrip *) trips->data + trips->len; trip++)
      {
        const GpssRoute *route = gpss_system_get_route (first->system, trip->route);

        trip->start = first->counts.stages[route->from].now == 0 ? fmin (arrivals[route->from], MOST_TURNS - 1) : 0;
        arrivals[route->to] = fmax (arrivals[route->to], trip->start + 1);
        last = fmax (last, trip->start + 1);
      }
  return last;
}

GArray *
lab_moments_list_trips (const LabMoment *earlier, const LabMoment *later)
{
  const gboolean is_undone = later->step < earlier->step;
  const LabMoment *first = is_undone ? later : earlier, *second = is_undone ? earlier : later;
  GArray *trips = g_array_new (FALSE, FALSE, sizeof (LabTrip));

  for (guint route = 0; route < later->system->routes->len; route++)
    if (second->counts.routes[route] > first->counts.routes[route])
      g_array_append_vals (
          trips,
          &(LabTrip){ route, (guint) MIN (second->counts.routes[route] - first->counts.routes[route], MOST_IN_A_TRIP),
                      is_undone },
          1);

  const double turns = take_turns (trips, first);
  for (guint index = 0; index < trips->len; index++)
    {
      LabTrip *trip = &g_array_index (trips, LabTrip, index);

      trip->start = (is_undone ? turns - 1 - trip->start : trip->start) / turns;
      trip->end = trip->start + 1 / turns;
    }
  return trips;
}
