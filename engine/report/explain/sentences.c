#include "engine/report/explain/sentences.h"

#include <glib/gi18n.h>

/* Of several events of one kind in a step, this many are spelled out. */
#define MOST_TOLD 3
#define LONGEST_OPERANDS 80

typedef struct
{
  const GpssSim *sim;
  const GpssModel *model;
  const GpssStepRecord *record;
  gboolean scans;
  GString *text;
  GPtrArray *words; /* that the sentences were made from */
} Teller;

G_GNUC_PRINTF (2, 3)
static void
say (Teller *teller, const char *format, ...)
{
  va_list arguments;

  if (teller->text->len > 0)
    g_string_append_c (teller->text, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (teller->text, format, arguments);
  va_end (arguments);
}

static const char *
keep (Teller *teller, char *word)
{
  g_ptr_array_add (teller->words, word);
  return word;
}

static const char *
time_of (Teller *teller, double time)
{
  return keep (teller, gpss_format_time (time));
}

static const char *
block_of (Teller *teller, guint block)
{
  return keep (teller, gpss_format_block (teller->model, block));
}

static const char *
name_of (Teller *teller, GpssEntityId entity)
{
  return entity.kind == GPSS_ENTITY_NONE ? "?" : keep (teller, gpss_sim_dup_entity_name (teller->sim, entity));
}

static GpssEntityView
view_of (const Teller *teller, GpssEntityId entity)
{
  GpssEntityView view = { 0 };

  if (entity.kind != GPSS_ENTITY_NONE)
    gpss_sim_view_entity (teller->sim, entity, &view);
  return view;
}

static const GpssEvent *
event_at (const Teller *teller, guint index)
{
  return &g_array_index (teller->record->events, GpssEvent, index);
}

static const GpssEvent *
find (const Teller *teller, GpssEventKind kind, guint32 xact)
{
  for (guint i = 0; i < teller->record->events->len; i++)
    if (event_at (teller, i)->kind == kind && (xact == 0 || event_at (teller, i)->xact == xact))
      return event_at (teller, i);
  return NULL;
}

/* A statement as written, without its comment or the blanks that line it up. */
static const char *
spell (Teller *teller, const GpssStatement *statement)
{
  const GpssDeck *deck = gpss_model_get_deck (teller->model);
  const char *verb = gpss_verb_spec (statement->verb)->name;

  if (statement->expanded)
    return verb;

  GpssSpan span = statement->operands_span;
  g_autofree char *label =
      gpss_verb_is_block (statement->verb) ? g_strdup ("") : gpss_deck_dup_text (deck, statement->label_span);
  g_autofree char *condition = gpss_deck_dup_text (deck, statement->condition_span);
  g_autofree char *operands =
      span.end - span.start > LONGEST_OPERANDS ? g_strdup ("…") : gpss_deck_dup_text (deck, span);

  return keep (teller, g_strstrip (g_strconcat (label, " ", verb, *condition == '\0' ? "" : " ", condition, " ",
                                                operands, NULL)));
}

static void
tell_command (Teller *teller, const GpssEvent *event)
{
  const GpssStatement *statement =
      event->line == 0 ? NULL : gpss_deck_find_statement (gpss_model_get_deck (teller->model), event->line);

  if (find (teller, GPSS_EVENT_STARTED, 0) != NULL)
    return;
  if (statement != NULL)
    say (teller, _ ("The input phase read line %u: %s."), event->line, spell (teller, statement));
  else
    say (teller, _ ("The input phase obeyed a command."));
}

static void
tell_scheduled (Teller *teller, const GpssEvent *event)
{
  const char *time = time_of (teller, event->value);

  if (event->other == 0)
    say (teller, _ ("The first arrival of %s, transaction %u, went on the FEC for time %s."),
         block_of (teller, event->block), event->xact, time);
  else if (teller->record->before.dialect == GPSS_DIALECT_CLASSIC)
    say (teller, _ ("The next arrival is scheduled for %s: transaction %u, from the top of the passive buffer."), time,
         event->xact);
  else
    say (teller, _ ("The next arrival, transaction %u, is scheduled for %s."), event->xact, time);
}

static int
compare_priorities (gconstpointer first, gconstpointer second)
{
  gint32 a = ((const GpssEvent *) first)->priority, b = ((const GpssEvent *) second)->priority;

  return (a < b) - (a > b);
}

static void
tell_order (Teller *teller, const GpssEvent *ahead, const GpssEvent *behind)
{
  if (ahead->priority != behind->priority)
    say (teller, _ ("Transaction %u goes before %u: same time, higher priority."), ahead->xact, behind->xact);
  else if (teller->scans)
    say (teller, _ ("Transaction %u goes before %u: same time and priority, scheduled earlier."), ahead->xact,
         behind->xact);
  else
    say (teller, _ ("Transaction %u goes before %u: same time and priority, so the order is drawn by lot."),
         ahead->xact, behind->xact);
}

static void
tell_clock (Teller *teller, const GpssEvent *event)
{
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (GpssEvent));
  const char *time = time_of (teller, event->clock);

  for (guint i = 0; i < teller->record->events->len; i++)
    if (event_at (teller, i)->kind == GPSS_EVENT_DUE)
      g_array_append_vals (due, event_at (teller, i), 1);
  g_array_sort (due, compare_priorities);

  guint count = due->len + teller->record->unlisted;

  if (count == 1)
    say (teller, _ ("The clock went to %s, the earliest time on the FEC, and transaction %u moved to the CEC."), time,
         g_array_index (due, GpssEvent, 0).xact);
  else
    say (teller,
         ngettext ("The clock went to %s, and the %u transaction due then moved from the FEC to the CEC.",
                   "The clock went to %s, and the %u transactions due then moved from the FEC to the CEC.", count),
         time, count);
  for (guint i = 1; i < due->len && count <= MOST_TOLD + 1; i++)
    tell_order (teller, &g_array_index (due, GpssEvent, i - 1), &g_array_index (due, GpssEvent, i));
}

static void
tell_passed (Teller *teller)
{
  const GpssStepRecord *record = teller->record;

  if (record->passed == 1 && record->first_passed.waits_for.kind != GPSS_ENTITY_NONE)
    say (teller, _ ("The scan passed over transaction %u, which is still waiting for %s."), record->first_passed.number,
         name_of (teller, record->first_passed.waits_for));
  else if (record->passed > 0)
    say (teller, _ ("The scan passed over the blocked transactions at the front of the CEC."));
  if (record->retries)
    say (teller, _ ("Transaction %u was blocked, and tried again."), record->before.mover);
}

static gboolean
tell_entity_block (Teller *teller, const GpssEvent *event, GpssVerb verb)
{
  const char *name = name_of (teller, event->entity);
  GpssEntityView view = view_of (teller, event->entity);
  const char *content = time_of (teller, (double) view.content);
  gboolean flagged = find (teller, GPSS_EVENT_FLAG_SET, event->xact) != NULL;

  if (verb == GPSS_VERB_SEIZE && flagged)
    say (teller, _ ("Transaction %u seized %s, which was free, and set the flag."), event->xact, name);
  else if (verb == GPSS_VERB_SEIZE)
    say (teller, _ ("Transaction %u seized %s, which was free."), event->xact, name);
  else if (verb == GPSS_VERB_RELEASE && flagged)
    say (teller,
         _ ("Transaction %u released %s and set the flag, so the scan will restart at the front when it stops."),
         event->xact, name);
  else if (verb == GPSS_VERB_RELEASE)
    say (teller, _ ("Transaction %u released %s."), event->xact, name);
  else if (verb == GPSS_VERB_QUEUE)
    say (teller, _ ("Transaction %u joined the queue %s, whose length is now %s."), event->xact, name, content);
  else if (verb == GPSS_VERB_DEPART)
    say (teller, _ ("Transaction %u left the queue %s, whose length is now %s."), event->xact, name, content);
  else if (verb == GPSS_VERB_ENTER)
    say (teller, _ ("Transaction %u entered the storage %s; in use now: %s of %s."), event->xact, name, content,
         time_of (teller, (double) view.capacity));
  else if (verb == GPSS_VERB_LEAVE)
    say (teller, _ ("Transaction %u left the storage %s."), event->xact, name);
  else if (verb == GPSS_VERB_PREEMPT)
    say (teller, _ ("Transaction %u took %s by PREEMPT."), event->xact, name);
  else if (verb == GPSS_VERB_RETURN)
    say (teller, _ ("Transaction %u returned %s."), event->xact, name);
  else if (verb == GPSS_VERB_TABULATE)
    say (teller, _ ("Transaction %u added a value to the table %s."), event->xact, name);
  else if (verb == GPSS_VERB_LOGIC && view.value.number != 0)
    say (teller, _ ("Transaction %u set the switch %s."), event->xact, name);
  else if (verb == GPSS_VERB_LOGIC)
    say (teller, _ ("Transaction %u reset the switch %s."), event->xact, name);
  else if (verb == GPSS_VERB_SAVEVALUE && !isnan (view.value.number))
    say (teller, _ ("Transaction %u made the savevalue %s equal to %s."), event->xact, name,
         time_of (teller, view.value.number));
  else
    return FALSE;
  return TRUE;
}

static void
tell_terminated (Teller *teller, const GpssEvent *event)
{
  if (teller->record->before.dialect == GPSS_DIALECT_CLASSIC)
    say (teller, _ ("Transaction %u left the model at %s and went back on top of the passive buffer."), event->xact,
         block_of (teller, event->block));
  else
    say (teller, _ ("Transaction %u left the model at %s."), event->xact, block_of (teller, event->block));
  if (event->value != (double) teller->record->before.termination_count)
    say (teller, _ ("The termination count fell to %s."), time_of (teller, event->value));
}

static void
tell_entered (Teller *teller, const GpssEvent *event)
{
  GpssVerb verb = gpss_model_get_block (teller->model, event->block)->verb;
  const GpssEvent *delayed = find (teller, GPSS_EVENT_DELAYED, event->xact);
  const GpssEvent *terminated = find (teller, GPSS_EVENT_TERMINATED, event->xact);
  const char *block = block_of (teller, event->block);
  gboolean tests = verb == GPSS_VERB_TEST || verb == GPSS_VERB_GATE;

  if (event->entity.kind != GPSS_ENTITY_NONE && tell_entity_block (teller, event, verb))
    return;
  if (terminated != NULL)
    tell_terminated (teller, terminated);
  else if (delayed != NULL)
    say (teller, _ ("Transaction %u entered %s for a time of %s, so it waits on the FEC until %s."), event->xact, block,
         time_of (teller, delayed->value - event->clock), time_of (teller, delayed->value));
  else if (verb == GPSS_VERB_ADVANCE && find (teller, GPSS_EVENT_HELD, event->xact) == NULL)
    say (teller, _ ("Transaction %u entered %s with no time to wait, so it stays on the CEC."), event->xact, block);
  else if (verb == GPSS_VERB_GENERATE)
    say (teller, _ ("Transaction %u came into the model at %s."), event->xact, block);
  else if (verb == GPSS_VERB_PRIORITY)
    say (teller, _ ("Transaction %u took the priority %d at %s."), event->xact, event->priority, block);
  else if (tests && event->next == event->block + 1)
    say (teller, _ ("Transaction %u passed %s: the condition holds."), event->xact, block);
  else if (tests)
    say (teller, _ ("The condition of %s does not hold, so transaction %u turns off to %s."), block, event->xact,
         block_of (teller, event->next));
  else if (verb == GPSS_VERB_TRANSFER || (event->next != event->block + 1 && event->next != 0))
    say (teller, _ ("Transaction %u entered %s, which sends it on to %s."), event->xact, block,
         block_of (teller, event->next));
  else
    say (teller, _ ("Transaction %u entered block %u: %s."), event->xact, event->block,
         spell (teller, gpss_model_get_block (teller->model, event->block)));
}

static void
tell_refused (Teller *teller, const GpssEvent *event)
{
  char *obstacle = gpss_describe_obstacle (teller->sim, event->block, event->entity);

  say (teller, _ ("%s refused transaction %u."), block_of (teller, event->block), event->xact);
  say (teller, "%s", keep (teller, obstacle));
  if (event->chain == GPSS_CHAIN_DELAY && !teller->scans)
    say (teller, _ ("The transaction waits on the delay chain, behind those of its own priority or higher."));
  else if (event->chain == GPSS_CHAIN_PENDING && !teller->scans)
    say (teller, _ ("The transaction waits on the pending chain."));
  else if (event->chain == GPSS_CHAIN_RETRY && !teller->scans)
    say (teller, _ ("The transaction waits on a retry chain, to try again after a change."));
  else
    say (teller, _ ("The transaction stays where it is, and keeps its place on the CEC."));
  if (teller->scans && event->from != 0
      && gpss_model_get_block (teller->model, event->from)->verb == GPSS_VERB_GENERATE)
    say (teller, _ ("Until it leaves GENERATE, no further arrival is scheduled."));
}

static void
tell_held (Teller *teller, const GpssEvent *event)
{
  if (event->chain == GPSS_CHAIN_USER)
    say (teller, _ ("Transaction %u waits on the user chain %s until another one unlinks it."), event->xact,
         name_of (teller, event->entity));
  else if (event->chain == GPSS_CHAIN_MATCH)
    say (teller, _ ("Transaction %u waits there for others of its family."), event->xact);
  else
    say (teller, _ ("Transaction %u cannot go on until it has its facility back."), event->xact);
}

static void
tell_woken (Teller *teller, const GpssEvent *event)
{
  if (event->chain == GPSS_CHAIN_USER)
    say (teller, _ ("Transaction %u went from the user chain %s to the CEC, bound for %s."), event->xact,
         name_of (teller, event->entity), block_of (teller, event->next));
  else if (event->chain == GPSS_CHAIN_MATCH)
    say (teller, _ ("Transaction %u no longer waits for its family, and is back on the CEC."), event->xact);
  else if (event->chain == GPSS_CHAIN_RETRY && event->entity.kind != GPSS_ENTITY_NONE)
    say (teller, _ ("A change in %s lets transaction %u try %s again."), name_of (teller, event->entity), event->xact,
         block_of (teller, event->next));
  else
    say (teller, _ ("Transaction %u is back on the CEC, bound for %s."), event->xact, block_of (teller, event->next));
}

static void
tell_scan_ended (Teller *teller, const GpssEvent *event)
{
  g_autoptr (GpssChain) blocked = gpss_chain_new (teller->sim, GPSS_CHAIN_CURRENT, (GpssEntityId){ 0 }, 1);
  const char *time = time_of (teller, event->clock);

  if (blocked->total == 0)
    say (teller, _ ("The CEC is empty, so nothing more happens at %s, and the clock is updated next."), time);
  else
    say (teller,
         ngettext ("The scan at %s has ended with %u transaction blocked on the CEC, and the clock is updated next.",
                   "The scan at %s has ended with %u transactions blocked on the CEC, and the clock is updated next.",
                   blocked->total),
         time, blocked->total);
}

static gboolean
flag_was_told (const Teller *teller, const GpssEvent *event)
{
  GpssVerb verb = gpss_model_get_block (teller->model, event->block)->verb;

  return verb == GPSS_VERB_SEIZE || verb == GPSS_VERB_RELEASE;
}

/* What follows from the step's main event. */
static void
tell_consequence (Teller *teller, const GpssEvent *event)
{
  switch (event->kind)
    {
    case GPSS_EVENT_STARTED:
      say (teller, _ ("START set the termination count to %s, and the run begins."), time_of (teller, event->value));
      break;
    case GPSS_EVENT_SCHEDULED:
      tell_scheduled (teller, event);
      break;
    case GPSS_EVENT_HELD:
      tell_held (teller, event);
      break;
    case GPSS_EVENT_YIELDED:
      if (event->other != 0)
        say (teller, _ ("Transaction %u gives way to %u, whose priority is higher."), event->xact, event->other);
      else
        say (teller, _ ("Transaction %u pauses, to let those ahead of it on the CEC move first."), event->xact);
      break;
    case GPSS_EVENT_HANDED:
      say (teller, _ ("Transaction %u was waiting for %s and got it at once, so it is on the CEC again, inside %s."),
           event->xact, name_of (teller, event->entity), block_of (teller, event->block));
      break;
    case GPSS_EVENT_WOKEN:
      tell_woken (teller, event);
      break;
    case GPSS_EVENT_PREEMPTED:
      if (event->value > 0)
        say (teller, _ ("Transaction %u lost %s, with a time of %s still to go."), event->xact,
             name_of (teller, event->entity), time_of (teller, event->value));
      else
        say (teller, _ ("Transaction %u lost %s."), event->xact, name_of (teller, event->entity));
      break;
    case GPSS_EVENT_RESUMED:
      say (teller, _ ("Transaction %u has %s back."), event->xact, name_of (teller, event->entity));
      break;
    case GPSS_EVENT_COPIED:
      say (teller, _ ("Its copy, transaction %u, is on the CEC, bound for %s."), event->xact,
           block_of (teller, event->next));
      break;
    case GPSS_EVENT_FLAG_SET:
      if (!flag_was_told (teller, event))
        say (teller, _ ("That set the flag, so the scan will restart at the front."));
      break;
    case GPSS_EVENT_RESCAN:
      say (teller, _ ("The flag is set, so the scan restarts at the front of the CEC and clears it."));
      break;
    case GPSS_EVENT_SCAN_ENDED:
      tell_scan_ended (teller, event);
      break;
    case GPSS_EVENT_RUN_ENDED:
      say (teller, _ ("The run is over, and the input phase resumes."));
      break;
    default:
      break;
    }
}

static void
tell_main_event (Teller *teller, const GpssEvent *event)
{
  if (event->kind == GPSS_EVENT_COMMAND)
    tell_command (teller, event);
  else if (event->kind == GPSS_EVENT_CLOCK)
    tell_clock (teller, event);
  else if (event->kind == GPSS_EVENT_ENTERED)
    tell_entered (teller, event);
  else if (event->kind == GPSS_EVENT_REFUSED)
    tell_refused (teller, event);
}

char *
gpss_describe_step (const GpssSim *sim, const GpssStepRecord *record)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  Teller teller = {
    sim, gpss_sim_get_model (sim), record, gpss_dialect_scans (record->before.dialect), g_string_new (NULL), words,
  };
  guint told[GPSS_EVENT_RUN_ENDED + 1] = { 0 };
  guint untold = find (&teller, GPSS_EVENT_CLOCK, 0) == NULL ? record->unlisted : 0;

  tell_passed (&teller);
  for (guint i = 0; i < record->events->len; i++)
    tell_main_event (&teller, event_at (&teller, i));
  for (guint i = 0; i < record->events->len; i++)
    if (told[event_at (&teller, i)->kind]++ < MOST_TOLD)
      tell_consequence (&teller, event_at (&teller, i));
    else if (event_at (&teller, i)->kind != GPSS_EVENT_DUE)
      untold++;
  if (untold > 0)
    say (&teller,
         ngettext ("%u more transaction was dealt with likewise.", "%u more transactions were dealt with likewise.",
                   untold),
         untold);
  return g_string_free (teller.text, FALSE);
}
