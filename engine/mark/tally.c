/* Turns the events of a run into the quantities of its elements. */
#include "engine/mark/tally.h"

#define MOST_COUNTERS 240
#define MAX_HOLDS 6
#define MAX_EXITS 8
#define AMPLE_CAPACITY 1000
/* A variance below this part of the squared mean is rounding in the clock. */
#define ROUNDING 1e-10

typedef struct
{
  double count, sum, squares;
} Sums;

typedef enum
{
  CLAIM_NONE,
  CLAIM_ENDS_RUN,
  CLAIM_IS_STAGED,
  CLAIM_TAKES,
} Claim;

/* An element in this run. */
typedef struct
{
  GpssEntityId entity; /* none for a source */
  GpssPlaces places;
  gboolean serves, irregular;
  gboolean counts_repairs; /* in its utilization */
  double entries, leaving;
  Sums time, travel, before, wait;
  guint exit_count, exits[MAX_EXITS];
  double exit_entries[MAX_EXITS];
  /* Of a source. */
  gboolean has_begun, ends_run;
  gboolean takes; /* a facility or a storage: a queue may be a mere statistic */
  Sums delays, departure_work;
  double waited;
} Counter;

typedef struct
{
  Counter *counter;
  double since, work;
  guint delays;
  /* What has happened since. */
  gboolean could_wait, took_server, was_served;
} Hold;

/* A live transaction. */
typedef struct
{
  Counter *source;
  Counter *last; /* its source, or the server where it last worked */
  double free_at, work, waited, travel;
  guint32 twin;       /* the other half of a split, until this one works or that one ends; else 0 */
  gboolean has_kin;   /* any of which may leave its queues for it */
  gboolean is_joined; /* to a relative, which goes on for both */
  guint hold_count;
  Hold holds[MAX_HOLDS];
  guint line_count;
  Counter *lines[MAX_HOLDS]; /* the queues that it has left since it took the server that it has not yet worked at */
} Track;

struct _GpssTally
{
  GpssProfile *profile;
  const GpssSurvey *survey;
  GPtrArray *counters;
  Counter **last_counters; /* for each block, the one that it last used */
  GHashTable *tracks;
  double clock;
  gint64 start_count;
  guint ending_block;
  GpssEvent waking; /* the latest from a matching chain, which comes before the entry that caused it */
  guint64 event_count;
  GArray *storages; /* of GpssEntityView, as the first run began */
  gboolean is_closed;
};

static void
add (Sums *sums, double value)
{
  *sums = (Sums){ sums->count + 1, sums->sum + value, sums->squares + value * value };
}

static void
merge (Sums *sums, Sums more)
{
  *sums = (Sums){ sums->count + more.count, sums->sum + more.sum, sums->squares + more.squares };
}

static double
divide (double part, double whole)
{
  return whole > 0 ? part / whole : NAN;
}

static void
note_place (guint *place, guint block)
{
  if (*place == 0)
    *place = block;
}

static gboolean
is_about (const Counter *counter, GpssEntityId entity)
{
  return counter->entity.kind == entity.kind && counter->entity.number == entity.number;
}

/* NULL once there are too many. */
static Counter *
find_counter (GpssTally *tally, guint block, GpssEntityId entity)
{
  Counter **known = &tally->last_counters[block];

  if (*known != NULL && is_about (*known, entity))
    return *known;
  for (guint index = 0; index < tally->counters->len && entity.kind != GPSS_ENTITY_NONE; index++)
    if (is_about (tally->counters->pdata[index], entity))
      return *known = tally->counters->pdata[index];
  if (tally->counters->len == MOST_COUNTERS)
    return NULL;
  *known = g_new (Counter, 1);
  **known = (Counter){ entity, { block } };
  g_ptr_array_add (tally->counters, *known);
  return *known;
}

/* The first arrival may have an offset, so it is no sample of the gap. */
static void
schedule (GpssTally *tally, const GpssEvent *event)
{
  Counter *source = find_counter (tally, event->block, (GpssEntityId){ 0 });

  if (source == NULL)
    return;
  if (source->has_begun)
    {
      add (&source->time, event->value - event->clock);
      source->places.delay = event->block;
    }
  source->has_begun = TRUE;
}

static void
arrive (GpssTally *tally, const GpssEvent *event)
{
  Counter *source = find_counter (tally, event->block, (GpssEntityId){ 0 });

  if (source == NULL)
    return;
  source->entries++;
  g_hash_table_insert (tally->tracks, GUINT_TO_POINTER (event->xact),
                       g_memdup2 (&(Track){ source, source, event->clock }, sizeof (Track)));
}

static void
copy (GpssTally *tally, const GpssEvent *event)
{
  Track *parent = g_hash_table_lookup (tally->tracks, GUINT_TO_POINTER (event->other));

  if (parent == NULL)
    return;
  /* A population that is there from the start may be made by SPLIT as well as by GENERATE. */
  parent->source->entries += event->clock == 0 && parent->hold_count == 0;
  parent->has_kin = TRUE;
  parent->twin = event->other;
  g_hash_table_insert (tally->tracks, GUINT_TO_POINTER (event->xact), g_memdup2 (parent, sizeof *parent));
  parent->twin = event->xact;
}

/* What it alone has taken stays as it is, since it has yet to give that back. */
static void
take_past (Track *track, const Track *other)
{
  track->last = other->last;
  track->free_at = other->free_at;
  track->work = other->work;
  track->waited = other->waited;
  track->travel = other->travel;
  for (Hold *hold = track->holds; hold < track->holds + track->hold_count; hold++)
    for (const Hold *shared = other->holds; shared < other->holds + other->hold_count; shared++)
      if (shared->counter == hold->counter && shared->since == hold->since)
        *hold = *shared;
}

static gboolean
goes_on_after (const GpssTally *tally, guint block)
{
  return tally->profile->goes_on[gpss_survey_neighbour (tally->survey, GPSS_FORWARD, block)];
}

/* Two relatives that meet in two blocks are joined if one of them then only leaves. Whichever that is, the other goes
 * on with the past of the one that was ready first, as it does from an ASSEMBLE. */
static void
meet (GpssTally *tally, const GpssEvent *waking, const GpssEvent *coming)
{
  Track *first = g_hash_table_lookup (tally->tracks, GUINT_TO_POINTER (waking->xact));
  Track *second = g_hash_table_lookup (tally->tracks, GUINT_TO_POINTER (coming->xact));
  const gboolean second_goes_on = goes_on_after (tally, coming->block);

  if (first == NULL || second == NULL || waking->block == coming->block
      || (second_goes_on && goes_on_after (tally, waking->block)))
    return;
  if (second->free_at < first->free_at)
    take_past (first, second);
  else
    take_past (second, first);
  (second_goes_on ? first : second)->is_joined = TRUE;
  first->twin = second->twin = 0;
}

static void
drop_hold (Track *track, guint index)
{
  memmove (&track->holds[index], &track->holds[index + 1], (--track->hold_count - index) * sizeof (Hold));
}

static void
take (GpssTally *tally, Track *track, const GpssEvent *event)
{
  Counter *counter = event->entity.kind != GPSS_ENTITY_NONE ? find_counter (tally, event->block, event->entity) : NULL;

  if (counter == NULL)
    return;
  if (tally->profile->preempts_to_stop && gpss_survey_does (tally->survey, event->block, GPSS_PREEMPTS))
    {
      counter->counts_repairs = TRUE;
      return;
    }
  if (track->hold_count == MAX_HOLDS)
    drop_hold (track, 0);
  for (guint index = 0; index < track->hold_count; index++)
    track->holds[index].took_server |= event->entity.kind != GPSS_ENTITY_QUEUE;
  track->holds[track->hold_count++] = (Hold){ counter, event->clock };
  track->source->takes |= event->entity.kind != GPSS_ENTITY_QUEUE;
  counter->entries++;
  add (&counter->before, track->work);
}

/* Called while the track still has the hold. Whether it was a line shows only if the service follows. */
static void
note_stay (Track *track, const Hold *hold, guint block)
{
  guint *stays = hold->counter->places.stays;
  const Hold *newest = &track->holds[track->hold_count - 1];

  while (newest > hold && newest->counter->entity.kind == GPSS_ENTITY_QUEUE)
    newest--;
  if (hold->was_served)
    note_place (&stays[GPSS_QUEUE_END_SERVED], block);
  else if (!hold->could_wait && hold->delays == 0)
    note_place (&stays[GPSS_QUEUE_END_INSTANT], block);
  else if (newest > hold && track->line_count < MAX_HOLDS)
    track->lines[track->line_count++] = hold->counter;
}

static void
give (Track *track, const GpssEvent *event)
{
  for (guint index = track->hold_count; index-- > 0;)
    if (is_about (track->holds[index].counter, event->entity))
      {
        const Hold hold = track->holds[index];

        add (&hold.counter->time, hold.work);
        if (event->entity.kind == GPSS_ENTITY_QUEUE)
          {
            add (&hold.counter->wait, MAX (event->clock - hold.since - hold.work, 0));
            note_stay (track, &track->holds[index], event->block);
          }
        else
          track->line_count = 0;
        hold.counter->irregular |= hold.delays != 1;
        note_place (&hold.counter->places.give, event->block);
        drop_hold (track, index);
        return;
      }
}

static double
end_wait (Track *track, double clock)
{
  const double wait = MAX (clock - track->free_at, 0);

  track->waited += wait;
  track->source->waited += wait;
  return wait;
}

static void
end_travel (Track *track)
{
  add (&track->last->travel, track->travel);
  track->travel = 0;
}

static void
work (Track *track, const GpssEvent *event)
{
  const double time = event->value - event->clock, wait = end_wait (track, event->clock);
  const Hold *server = NULL;

  for (Hold *hold = track->holds; hold < track->holds + track->hold_count; hold++)
    {
      hold->work += time;
      hold->delays++;
      hold->was_served |= hold->took_server;
      note_place (&hold->counter->places.delay, event->block);
      hold->counter->irregular |= hold->counter->places.delay != event->block;
      if (hold->counter->entity.kind != GPSS_ENTITY_QUEUE)
        server = hold;
    }
  if (server == NULL)
    {
      track->travel += time;
      note_place (&track->last->places.travel, event->block);
    }
  else if (server->delays == 1)
    {
      end_travel (track);
      track->last = server->counter;
      track->last->serves = TRUE;
      add (&track->last->wait, wait);
    }
  while (track->line_count > 0)
    note_place (&track->lines[--track->line_count]->places.stays[GPSS_QUEUE_END_AS_LINE], event->block);
  add (&track->source->delays, time);
  track->twin = 0;
  track->work += time;
  track->free_at = event->value;
}

/* What is left of the work is counted when it is taken up again. */
static void
interrupt (Track *track, double clock)
{
  const double left = MAX (track->free_at - clock, 0);

  for (guint index = 0; index < track->hold_count; index++)
    track->holds[index].work = MAX (track->holds[index].work - left, 0);
  track->source->delays.sum -= left;
  track->source->delays.count -= left > 0;
  track->work -= left;
  track->free_at -= left;
}

static void
leave (Track *track, const GpssEvent *event)
{
  Counter *last = track->last;
  guint exit = 0;

  end_wait (track, event->clock);
  end_travel (track);
  add (&track->source->departure_work, track->work);
  add (&track->source->wait, track->waited);
  last->leaving++;
  for (const Hold *hold = track->holds; hold < track->holds + track->hold_count && !track->has_kin; hold++)
    if (hold->was_served)
      note_place (&hold->counter->places.stays[GPSS_QUEUE_END_ABANDONED], event->block);
  while (exit < last->exit_count && last->exits[exit] != event->block)
    exit++;
  if (exit == MAX_EXITS)
    return;
  last->exits[exit] = event->block;
  last->exit_entries[exit]++;
  last->exit_count = MAX (last->exit_count, exit + 1);
}

static void
enter (GpssTally *tally, Track *track, const GpssEvent *event)
{
  if (track->hold_count > 0
      && (!gpss_survey_does (tally->survey, event->block, GPSS_PASSES | GPSS_GIVES | GPSS_JOINS_QUEUE | GPSS_ROUTES)
          || gpss_survey_count_ways (tally->survey, event->block) != 1))
    for (guint index = 0; index < track->hold_count; index++)
      track->holds[index].could_wait = TRUE;
  if (gpss_survey_does (tally->survey, event->block, GPSS_TAKES))
    take (tally, track, event);
  else if (gpss_survey_does (tally->survey, event->block, GPSS_GIVES))
    give (track, event);
  else if (gpss_survey_does (tally->survey, event->block, GPSS_MEETS_KIN) && tally->waking.other == event->xact)
    {
      meet (tally, &tally->waking, event);
      tally->waking.other = 0;
    }
  else if (track->last->places.branch == 0 && gpss_survey_count_ways (tally->survey, event->block) > 1)
    track->last->places.branch = event->block;
}

static void
follow (GpssTally *tally, const GpssEvent *event)
{
  Track *track = g_hash_table_lookup (tally->tracks, GUINT_TO_POINTER (event->xact));

  if (track == NULL)
    return;
  if (event->kind == GPSS_EVENT_DELAYED)
    work (track, event);
  else if (event->kind == GPSS_EVENT_PREEMPTED)
    interrupt (track, event->clock);
  else if (event->kind != GPSS_EVENT_TERMINATED)
    enter (tally, track, event);
  else
    {
      Track *twin = g_hash_table_lookup (tally->tracks, GUINT_TO_POINTER (track->twin));

      /* A half that ends at once was only there to be counted, and the other is the customer. */
      if (twin != NULL)
        twin->twin = 0;
      else if (gpss_survey_does (tally->survey, event->block, GPSS_DESTROYS) && !track->is_joined)
        leave (track, event);
      track->source->ends_run |= event->value <= 0;
      tally->ending_block = event->block;
      g_hash_table_remove (tally->tracks, GUINT_TO_POINTER (event->xact));
    }
}

static void
observe (const GpssEvent *event, gpointer data)
{
  GpssTally *tally = data;

  tally->is_closed |= event->clock < tally->clock;
  if (tally->is_closed || event->block > tally->survey->count)
    return;
  tally->clock = event->clock;
  tally->event_count++;
  tally->profile->passes[event->block] += event->kind == GPSS_EVENT_ENTERED;
  if (event->kind == GPSS_EVENT_STARTED)
    tally->start_count = (gint64) event->value;
  else if (event->kind == GPSS_EVENT_SCHEDULED)
    schedule (tally, event);
  else if (event->kind == GPSS_EVENT_COPIED)
    copy (tally, event);
  else if (event->kind == GPSS_EVENT_WOKEN && event->chain == GPSS_CHAIN_MATCH
           && gpss_survey_does (tally->survey, event->block, GPSS_MEETS_KIN))
    tally->waking = *event;
  else if (event->kind == GPSS_EVENT_ENTERED && gpss_survey_does (tally->survey, event->block, GPSS_CREATES))
    arrive (tally, event);
  else if (event->kind == GPSS_EVENT_ENTERED || event->kind == GPSS_EVENT_HANDED || event->kind == GPSS_EVENT_DELAYED
           || event->kind == GPSS_EVENT_PREEMPTED || event->kind == GPSS_EVENT_TERMINATED)
    follow (tally, event);
}

GpssTally *
gpss_tally_new (GpssProfile *profile, GpssSim *sim)
{
  GpssTally *tally = g_new (GpssTally, 1);

  *tally =
      (GpssTally){ profile, profile->survey, g_ptr_array_new_with_free_func (g_free),
                   g_new0 (Counter *, profile->survey->count + 1), g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  gpss_sim_set_observer (sim, observe, tally);
  return tally;
}

void
gpss_tally_free (GpssTally *tally)
{
  g_hash_table_unref (tally->tracks);
  g_free (tally->last_counters);
  g_clear_pointer (&tally->storages, g_array_unref);
  g_ptr_array_unref (tally->counters);
  g_free (tally);
}

void
gpss_tally_note_capacities (GpssTally *tally, const GpssSim *sim)
{
  tally->storages = gpss_sim_list_entities (sim, GPSS_ENTITY_STORAGE);
}

guint64
gpss_tally_count_events (const GpssTally *tally)
{
  return tally->event_count;
}

gboolean
gpss_tally_is_closed (const GpssTally *tally)
{
  return tally->is_closed;
}

static void
put_mean_and_spread (double *values, Sums sums)
{
  const double mean = divide (sums.sum, sums.count);
  const double variance = divide (sums.squares - sums.sum * mean, sums.count - 1);

  values[0] = mean;
  values[1] = variance < ROUNDING * mean * mean ? 0 : sqrt (variance);
}

static double *
record (const GpssTally *tally, const Counter *counter, GpssElement *element)
{
  double *values = gpss_element_get_run (element, tally->profile->run_count - 1), busiest = 0;
  const gboolean is_source = counter->entity.kind == GPSS_ENTITY_NONE;

  put_mean_and_spread (values + GPSS_QUANTITY_TIME, counter->time);
  put_mean_and_spread (values + GPSS_QUANTITY_TRAVEL, counter->travel);
  put_mean_and_spread (values + GPSS_QUANTITY_WAIT, counter->wait);
  for (guint exit = 0; exit < counter->exit_count; exit++)
    busiest = MAX (busiest, counter->exit_entries[exit]);
  values[GPSS_QUANTITY_MAIN_EXIT] = divide (busiest, counter->leaving);
  values[GPSS_QUANTITY_LEAVING] = divide (counter->leaving, is_source ? counter->entries : counter->travel.count);
  values[GPSS_QUANTITY_BEFORE] = divide (counter->before.sum, counter->before.count);
  values[GPSS_QUANTITY_ENTRIES] = counter->entries;
  /* In a closed model nobody leaves, so a source's wait is counted as it happens. */
  if (is_source)
    values[GPSS_QUANTITY_WAIT] = divide (counter->waited, counter->entries);

  note_place (&element->places.entry, counter->places.entry);
  note_place (&element->places.delay, counter->places.delay);
  note_place (&element->places.give, counter->places.give);
  note_place (&element->places.travel, counter->places.travel);
  note_place (&element->places.branch, counter->places.branch);
  for (GpssQueueEnd stay = 0; stay < GPSS_N_QUEUE_ENDS; stay++)
    note_place (&element->places.stays[stay], counter->places.stays[stay]);
  element->serves |= counter->serves;
  element->irregular |=
      counter->irregular || (counter->places.delay != 0 && counter->places.delay != element->places.delay);
  element->exit_count = MAX (element->exit_count, counter->exit_count);
  return values;
}

static void
commit_entity (const GpssTally *tally, const Counter *counter, const GpssSim *sim, double arrivals)
{
  g_autofree char *name = gpss_sim_dup_entity_name (sim, counter->entity);
  const gboolean is_queue = counter->entity.kind == GPSS_ENTITY_QUEUE;
  GpssElement *element = gpss_profile_ensure (tally->profile, is_queue ? GPSS_ELEMENT_QUEUE : GPSS_ELEMENT_HOLDER,
                                              counter->entity.kind, name, 0);
  double *values = record (tally, counter, element);
  GpssEntityView view;

  values[GPSS_QUANTITY_ENTRIES] = divide (counter->entries, arrivals);
  if (is_queue || !gpss_sim_view_entity (sim, counter->entity, &view))
    return;
  for (guint index = 0; tally->is_closed && index < tally->storages->len; index++)
    if (is_about (counter, g_array_index (tally->storages, GpssEntityView, index).id))
      view = g_array_index (tally->storages, GpssEntityView, index);
  element->capacity = counter->entity.kind == GPSS_ENTITY_FACILITY                      ? 1
                      : view.capacity >= AMPLE_CAPACITY && view.maximum < view.capacity ? INFINITY
                                                                                        : (double) view.capacity;
  if (!tally->is_closed && isfinite (element->capacity) && !counter->counts_repairs)
    values[GPSS_QUANTITY_LOAD] = view.utilization;
}

/* The traffic comes from the sources with the strongest claim. Timers, samplers and controllers can be written in many
 * ways, so they are judged only by their effects. */
static Claim
find_claim (const GpssTally *tally, const Counter *source)
{
  if (source->takes)
    return CLAIM_TAKES;
  if (source->entity.kind != GPSS_ENTITY_NONE || source->entries <= 1)
    return CLAIM_NONE;
  return tally->profile->is_staged[source->places.entry] ? CLAIM_IS_STAGED
         : source->ends_run                              ? CLAIM_ENDS_RUN
                                                         : CLAIM_NONE;
}

static void
add_to_whole (Counter *whole, const Counter *source)
{
  whole->entries += source->entries;
  whole->leaving += source->leaving;
  whole->waited += source->waited;
  merge (&whole->time, source->departure_work);
  merge (&whole->wait, source->wait);
  merge (&whole->delays, source->delays);
}

void
gpss_tally_commit (const GpssTally *tally, const GpssSim *sim)
{
  GpssProfile *profile = tally->profile;
  Counter *const *counters = (Counter *const *) tally->counters->pdata;
  Counter whole = { .places.give = tally->ending_block };
  Claim strongest = CLAIM_ENDS_RUN;

  gpss_profile_begin_run (profile);
  for (guint index = 0; index < tally->counters->len; index++)
    strongest = MAX (strongest, find_claim (tally, counters[index]));
  for (guint index = 0; index < tally->counters->len; index++)
    if (find_claim (tally, counters[index]) == strongest)
      {
        record (
            tally, counters[index],
            gpss_profile_ensure (profile, GPSS_ELEMENT_SOURCE, GPSS_ENTITY_NONE, NULL, counters[index]->places.entry));
        add_to_whole (&whole, counters[index]);
      }
  for (guint index = 0; index < tally->counters->len; index++)
    if (counters[index]->entity.kind != GPSS_ENTITY_NONE)
      commit_entity (tally, counters[index], sim, whole.entries);
  record (tally, &whole, profile->elements->pdata[0])[GPSS_QUANTITY_DURATION] =
      tally->is_closed ? tally->clock : gpss_sim_view (sim).clock;
  profile->start_count = tally->start_count;
  profile->work += whole.delays.sum;
  profile->delay_count += whole.delays.count;
  profile->departures += whole.time.count;
}
