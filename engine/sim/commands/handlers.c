/* Which function does the work of each block. */
#include "engine/sim/commands/handlers.h"

#include "engine/sim/blocks/data.h"
#include "engine/sim/blocks/family.h"
#include "engine/sim/blocks/flow.h"
#include "engine/sim/blocks/group.h"
#include "engine/sim/blocks/integration.h"
#include "engine/sim/blocks/queue.h"
#include "engine/sim/blocks/routing.h"
#include "engine/sim/blocks/storage.h"
#include "engine/sim/blocks/user-chain.h"
#include "engine/sim/commands/routine.h"

static GpssAttempt handle_execute (GpssSim *sim, GpssBlock *block, GpssXact *xact);

/* The rules that are also built into the scheduler's loop, for any block that has no fast path there. */
#define DEFINE(name)                                                                                                   \
  static GpssAttempt handle_##name (GpssSim *sim, GpssBlock *block, GpssXact *xact)                                    \
  {                                                                                                                    \
    return gpss_handle_##name (sim, block, xact, GPSS_MODE_ANY);                                                       \
  }
DEFINE (generate)
DEFINE (terminate)
DEFINE (advance)
DEFINE (seize)
DEFINE (release)
DEFINE (queue)
DEFINE (depart)
DEFINE (enter)
DEFINE (leave)
DEFINE (assign)
DEFINE (savevalue)
DEFINE (msavevalue)
DEFINE (gate)
DEFINE (link)
DEFINE (unlink)
DEFINE (split)
DEFINE (assemble)
DEFINE (match)
#undef DEFINE

static GpssAttempt
handle_test (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  return block->action->operands[C] == NULL ? gpss_handle_test_or_wait (sim, block, xact, GPSS_MODE_ANY)
                                            : gpss_handle_test (sim, block, xact, GPSS_MODE_ANY);
}

static GpssAttempt
run_off_the_end (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  return gpss_sim_fail (sim, "enters-generate",
                        _ ("Transaction %u has run past the last block. Is a TERMINATE or a TRANSFER missing?"),
                        xact->number);
}

static GpssAttempt
handle_trace (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  xact->flags = block->verb == GPSS_VERB_TRACE ? xact->flags | GPSS_XACT_TRACED : xact->flags & ~GPSS_XACT_TRACED;
  gpss_sim_break_loop (sim);
  return GPSS_ATTEMPT_NEXT;
}

const GpssHandler gpss_handlers[GPSS_N_VERBS] = {
  [GPSS_VERB_GENERATE] = handle_generate,
  [GPSS_VERB_TERMINATE] = handle_terminate,
  [GPSS_VERB_ADVANCE] = handle_advance,
  [GPSS_VERB_TEST] = handle_test,
  [GPSS_VERB_SEIZE] = handle_seize,
  [GPSS_VERB_RELEASE] = handle_release,
  [GPSS_VERB_QUEUE] = handle_queue,
  [GPSS_VERB_DEPART] = handle_depart,
  [GPSS_VERB_ENTER] = handle_enter,
  [GPSS_VERB_LEAVE] = handle_leave,
  [GPSS_VERB_ASSIGN] = handle_assign,
  [GPSS_VERB_UNKNOWN] = run_off_the_end,
  [GPSS_VERB_RETURN] = handle_release,
  [GPSS_VERB_TRANSFER] = gpss_handle_transfer,
  [GPSS_VERB_GATE] = handle_gate,
  [GPSS_VERB_SAVEVALUE] = handle_savevalue,
  [GPSS_VERB_PRIORITY] = gpss_handle_priority,
  [GPSS_VERB_MARK] = gpss_handle_mark,
  [GPSS_VERB_TABULATE] = gpss_handle_tabulate,
  [GPSS_VERB_LOOP] = gpss_handle_loop,
  [GPSS_VERB_PREEMPT] = gpss_handle_preempt,
  [GPSS_VERB_FAVAIL] = gpss_handle_favail,
  [GPSS_VERB_FUNAVAIL] = gpss_handle_funavail,
  [GPSS_VERB_SAVAIL] = gpss_handle_storage_availability,
  [GPSS_VERB_SUNAVAIL] = gpss_handle_storage_availability,
  [GPSS_VERB_LOGIC] = gpss_handle_logic,
  [GPSS_VERB_MSAVEVALUE] = handle_msavevalue,
  [GPSS_VERB_INDEX] = gpss_handle_index,
  [GPSS_VERB_COUNT] = gpss_handle_search,
  [GPSS_VERB_SELECT] = gpss_handle_search,
  [GPSS_VERB_PLUS] = gpss_handle_plus,
  [GPSS_VERB_SPLIT] = handle_split,
  [GPSS_VERB_ASSEMBLE] = handle_assemble,
  [GPSS_VERB_GATHER] = gpss_handle_gather,
  [GPSS_VERB_MATCH] = handle_match,
  [GPSS_VERB_ADOPT] = gpss_handle_adopt,
  [GPSS_VERB_LINK] = handle_link,
  [GPSS_VERB_UNLINK] = handle_unlink,
  [GPSS_VERB_BUFFER] = gpss_handle_buffer,
  [GPSS_VERB_DISPLACE] = gpss_handle_displace,
  [GPSS_VERB_EXECUTE] = handle_execute,
  [GPSS_VERB_JOIN] = gpss_handle_join,
  [GPSS_VERB_REMOVE] = gpss_handle_remove,
  [GPSS_VERB_EXAMINE] = gpss_handle_examine,
  [GPSS_VERB_SCAN] = gpss_handle_scan,
  [GPSS_VERB_ALTER] = gpss_handle_alter,
  [GPSS_VERB_OPEN] = gpss_handle_file_block,
  [GPSS_VERB_CLOSE] = gpss_handle_file_block,
  [GPSS_VERB_READ] = gpss_handle_file_block,
  [GPSS_VERB_WRITE] = gpss_handle_file_block,
  [GPSS_VERB_SEEK] = gpss_handle_file_block,
  [GPSS_VERB_INTEGRATION] = gpss_handle_integration,
  [GPSS_VERB_TRACE] = handle_trace,
  [GPSS_VERB_UNTRACE] = handle_trace,
  [GPSS_VERB_PRINT] = gpss_handle_command_block,
  [GPSS_VERB_BLET] = gpss_handle_command_block,
  [GPSS_VERB_BPUTPIC] = gpss_handle_command_block,
  [GPSS_VERB_BPUTSTRING] = gpss_handle_command_block,
  [GPSS_VERB_BGETLIST] = gpss_handle_command_block,
  [GPSS_VERB_BSTORAGE] = gpss_handle_command_block,
  [GPSS_VERB_BRMULT] = gpss_handle_command_block,
  [GPSS_VERB_BRESET] = gpss_handle_command_block,
};

/* In GPSS World one that is refused waits inside the EXECUTE, and is not counted in again when it goes on. A watched
 * block makes a handover see to that too. */
static void
count_in_execute (GpssSim *sim, GpssBlock *block, GpssXact *xact, GpssAttempt attempt)
{
  if (attempt != GPSS_ATTEMPT_REFUSED)
    gpss_xact_end_wait_inside (block, xact);
  else if (!(xact->flags & GPSS_XACT_IN_TRANSFER))
    {
      gpss_flow_wait_inside (sim, block, xact);
      gpss_block_watch (sim, block);
    }
}

static GpssAttempt
handle_execute (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssEntity *named = gpss_block_entity (sim, block, xact);

  if (named == NULL)
    return GPSS_ATTEMPT_FAILED;

  GpssBlock *other = &sim->blocks[named->id.number];
  if (other->verb == GPSS_VERB_EXECUTE || other->verb == GPSS_VERB_GENERATE)
    return gpss_sim_fail (sim, "bad-execute", _ ("EXECUTE cannot do the work of a GENERATE or of another EXECUTE."));

  const guint32 slot = gpss_sim_slot (sim, xact);
  const GpssAttempt attempt = gpss_block_attempt (sim, other, xact);
  xact = gpss_sim_xact (sim, slot);
  /* The block that it was refused by last time may have been another. */
  if (attempt != GPSS_ATTEMPT_REFUSED || (xact->place != GPSS_PLACE_RETRY && xact->place != GPSS_PLACE_READY))
    gpss_xact_admit (sim, xact);
  if (!sim->scans)
    count_in_execute (sim, block, xact, attempt);
  return attempt;
}
