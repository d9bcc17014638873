/* The state of a simulation. Private to engine/sim.
 *
 * Parts refer to one another by index, so a copy is little more than its arrays. Index 0 always means "none". The few
 * pointers to entities are caches, which a copy simply drops. Each sub-struct names the files that look after it, and
 * inspection/invariants.c says what always holds. */
#pragma once

#include "config.h"
#include "engine/model/arithmetic.h"
#include "engine/model/census.h"
#include "engine/model/program.h"
#include "engine/sim/ticking.h"
#include "engine/stats/distribution.h"

#include <glib/gi18n.h>

/* What the caller of a hot rule knows in advance. The loop is built once for each, with the other cases left out. */
typedef enum
{
  GPSS_MODE_ANY,
  GPSS_MODE_HANDOVER, /* in these two there is no observer, and the block has the fast path that the rule is for */
  GPSS_MODE_SCAN,
} GpssMode;

/* Checked in a debug build, which meson.build tells by GPSS_CHECKED, and never evaluated in another. */
#define GPSS_ASSERT(condition) g_assert (!GPSS_CHECKED || (condition))
/* What choose_path() and the scheduler's loop promise to a rule that they run in any mode but GPSS_MODE_ANY. */
#define GPSS_FAST_PATH_ENSURES(mode, condition) GPSS_ASSERT ((mode) == GPSS_MODE_ANY || (condition))

/* A number, or in the payload of a NaN, a string or "unspecified". Arithmetic never makes a NaN: that is an error. */
typedef double GpssValue;

/* A chain of transactions or of notes, linked both ways. */
typedef struct
{
  guint32 head, tail, length;
} GpssChain;

/* The chains that an entity keeps. */
enum
{
  GPSS_LIST_DELAY, /* also the members of a user chain */
  GPSS_LIST_PENDING,
  GPSS_LIST_BY_PRIORITY, /* the rest only under the scan scheduler */
  GPSS_LIST_GATES,       /* the first of six, one for each condition of GATE */
  GPSS_LIST_COUNT = GPSS_LIST_GATES + 6,
};

typedef enum
{
  GPSS_PLACE_FREE,
  GPSS_PLACE_MOVING,
  GPSS_PLACE_READY,
  GPSS_PLACE_FUTURE,
  GPSS_PLACE_INTERRUPTED, /* `time` is what it has left, or below 0 if it has yet to enter its ADVANCE */
  GPSS_PLACE_RETRY,
  GPSS_PLACE_FOLLOWER, /* in thought, wherever its leader is; see convoy.c */
  GPSS_PLACE_MATCH,
  GPSS_PLACE_LIST, /* and on: that list of the entity `holder` */
} GpssXactPlace;

enum
{
  /* Any of the first three takes the next attempt off the fast path. */
  GPSS_XACT_OWES_SUCCESSOR = 1 << 0, /* its GENERATE stands still until it leaves */
  GPSS_XACT_HERALD = 1 << 1,         /* woken on behalf of all who wait for `holder`; see waiting.c */
  GPSS_XACT_TRACED = 1 << 2,
  GPSS_XACT_NEEDS_CARE = (1 << 3) - 1,
  GPSS_XACT_RETRYING = 1 << 3,    /* until the block that has refused it lets it in */
  GPSS_XACT_IN_TRANSFER = 1 << 4, /* waits inside TRANSFER BOTH or ALL, or inside EXECUTE */
  GPSS_XACT_INTERRUPTED = 1 << 5,
  GPSS_XACT_DELAYED = 1 << 6,   /* the indicator that TRANSFER SIM reads */
  GPSS_XACT_IN_FAMILY = 1 << 7, /* its place in `families` is filled */
};

/* One cache line. What few transactions need is kept in notes. */
typedef struct
{
  union
  {
    double time;   /* on the FEC; on a user chain, its key */
    gint64 ticket; /* on the CEC, on delay chains and in a convoy: its place among its equals */
  };
  guint32 next, previous;
  union
  {
    struct
    {
      guint32 block, next_block;
    };
    guint64 course;
  };
  guint32 number;
  gint32 priority;
  double mark;
  double queued_at;
  guint32 queue; /* the first queue that it is in */
  guint32 holder;
  guint32 notes;
  /* Not bytes: a store to a byte could be to anything, so the compiler would reload all that it knew. */
  guint place : 8, flags : 8;
  guint owned : 16; /* facilities */
} GpssXact;

typedef enum
{
  GPSS_NOTE_QUEUE,     /* a further queue; `value` is when it joined */
  GPSS_NOTE_RETRY,     /* on the entity's `retry` chain, along which `value` rises */
  GPSS_NOTE_MEMBER,    /* among the `members` of a group, or of a facility's interrupt chain */
  GPSS_NOTE_CONTINUES, /* may use the facility though it is unavailable */
  GPSS_NOTE_REMOVED,   /* from the facility by FUNAVAIL, so it may have it back without having asked */
  GPSS_NOTE_DEMAND,    /* the units that it waits for, if not 1 */
  GPSS_NOTE_CONVOY,    /* it leads `followers`; `entity` has woken it last */
  GPSS_NOTE_FOLLOWER,  /* `value` is the index of that note */
} GpssNoteKind;

/* A tie between a transaction and an entity. */
typedef struct
{
  GpssNoteKind kind;
  guint32 xact, entity;
  guint32 sibling; /* the transaction's next note */
  union
  {
    struct
    {
      guint32 next, previous; /* on the entity's chain */
      double value;
    };
    GpssChain followers;
  };
} GpssNote;

/* A content that varies over time. The extremes are those since they were last put by. */
typedef struct
{
  gint64 content;
  double area, changed_at;
  guint64 entries;
  gint64 minimum, maximum;
} GpssLevel;

typedef struct _GpssRequests GpssRequests;

typedef struct
{
  GpssLevel level;
  /* Something beyond the common case hangs on its changes: a retry chain, a GATE, preemption, a tie to count. */
  gboolean watched;
  guint32 index;
  union
  {
    guint32 owner;      /* of a facility */
    guint32 column;     /* of a parameter */
    guint32 next_table; /* of a queue, its first QTABLE; of such a table, the one after it */
  };
  gboolean unavailable;
  union
  {
    gboolean preempted;      /* a facility whose owner came by PREEMPT */
    gboolean link_indicator; /* of a user chain */
    gboolean assigned;       /* a savevalue that has been given a value */
  };
  gint64 key; /* its number, for the cache */
  GpssEntityId id;
  gint64 capacity;
  union
  {
    guint64 zero_entries; /* of a queue */
    gint64 least_demand;  /* of a storage: no waiting request is smaller */
    gboolean has_permits; /* of a facility: some transaction may use it while it is unavailable */
  };
  GpssValue value;
  gpointer data; /* flat, so that it can be copied: a table's counts, a matrix's cells, a stream, an alias table */
  const GpssAction *definition;
  GpssChain lists[GPSS_LIST_COUNT];
  GpssChain retry, members;
  guint32 older;                      /* the one of its kind that was made before it */
  guint32 last_arrivals[8], arrivals; /* in its long lines */
  gsize data_bytes;                   /* 0 if it does not own its data */
  gint64 earlier_minimum, earlier_maximum;
  GpssLevel before_reset; /* for a recording: the area since CLEAR, and the recent extremes, that RESET took away */
  double spared_time;     /* by how much its statistics are older than the last RESET, which spared it */
  GHashTable *numbers;    /* of a numeric group */
  GpssRequests *requests; /* a cache for a storage's long line, or NULL; see requests.c */
  const GpssName *name;
  /* The last transaction that was sent elsewhere because of it. */
  double turned_at;
  guint32 turned_block;
  gint32 turned_priority;
} GpssEntity;

typedef struct
{
  GpssRandom random;
  guint64 first_position;
  gboolean is_seeded; /* by the deck */
} GpssStream;

typedef enum
{
  GPSS_TIME_GENERAL,
  GPSS_TIME_TERM,    /* that of operand A alone */
  GPSS_TIME_PRODUCT, /* of those of operands A and B */
  GPSS_TIME_FIXED,
  GPSS_TIME_SPREAD,
  GPSS_TIME_WHOLE_SPREAD, /* in the classic dialect */
  GPSS_TIME_EXPONENTIAL,
  GPSS_TIME_PLAIN_EXPONENTIAL, /* from the first stream, with a location of 0 */
} GpssTimeRule;

/* The entities of one kind and width that were found lately, by the low bits of their numbers. No place is NULL. */
typedef struct
{
  GpssEntity **entities;
  guint32 mask, count; /* `count` is of all that exist */
} GpssEntityCache;

/* Where a value lies: in the mover's row of parameters, or with a stride of 0 in one fixed place. */
typedef struct
{
  const GpssValue *place;
  gsize stride;
} GpssCell;

typedef struct _GpssTerm GpssTerm;

/* The rules that are built into the scheduler's loop, each with the name of its handler; see decode.c. */
/* clang-format off */
#define GPSS_FAST_PATHS(X) \
  X (GENERATE, generate) X (TERMINATE, terminate) X (ADVANCE, advance) X (JUMP, jump) X (CHANCE, chance) \
  X (TEST, test) X (TEST_OR_WAIT, test_or_wait) X (GATE, gate) X (SEIZE, seize) X (RELEASE, release) \
  X (QUEUE, queue) X (DEPART, depart) X (ENTER, enter) X (LEAVE, leave) X (ASSIGN, assign) X (SAVEVALUE, savevalue) \
  X (MSAVEVALUE, msavevalue) X (TABULATE, observe) X (LINK, link) X (UNLINK, unlink) X (SPLIT, split) \
  X (ASSEMBLE, assemble) X (MATCH, match)
/* clang-format on */

/* How the loop runs a block. */
typedef enum
{
  GPSS_PATH_UNTRIED,
  GPSS_PATH_GENERAL,
#define GPSS_PATH(name, handler) GPSS_PATH_##name,
  GPSS_FAST_PATHS (GPSS_PATH)
#undef GPSS_PATH
} GpssFastPath;

/* Its size is a power of two, so that a shift finds it. What most steps use comes first. */
typedef struct
{
  _Alignas(64) const void *path; /* one of the loop's `paths` */
  union
  {
    struct
    {
      guint32 number, following;
    };
    guint64 course; /* that of a transaction which passes it */
  };
  guint64 entries;
  GpssEntity *entity; /* operand A, once it is known to be fixed */
  /* What is known of the operands; see decode.c. */
  gint64 units;      /* or below 0 */
  guint32 exits[2];  /* or 0 */
  guint32 threshold; /* of a TRANSFER by chance: the whole thousandths in its share */
  GpssVerb verb;
  gboolean seizes_one; /* it is a SEIZE, and of the same facility for as long as a waiter is left alone */
  GpssTimeRule time_rule;
  double least, width; /* of a time; of an exponential one, its location and scale */
  GpssRandom *stream;
  guint64 choices;              /* of a classic spread */
  const GpssTerm *terms[D + 1]; /* or NULL; of an entity, its number */
  GpssCell index;               /* the number of operand A's entity, or else a 0 */
  const GpssEntityCache *cache; /* of that kind of entity */
  GpssCell target;              /* of an ASSIGN on its fast path */
  guint32 accepted;             /* by a TEST; see gpss_relation_accepts() */
  char sign;                    /* of operand A */
  const GpssAction *action;
  guint64 jumps[2]; /* to `exits` */
  guint64 ties;
  guint32 current; /* without the mover; that of block 0 means nothing */
  guint32 draws_used;
  union
  {
    guint64 generated;
    double transit; /* of a TERMINATE: the sum of M1 over its entries */
  };
  guint32 tries;
  gboolean primed;
  gboolean is_spent;     /* its last arrival was the last that its limit allows */
  gboolean reads_waiter; /* those that it refuses can never form a convoy */
  guint32 tie_block;
  guint32 meeting;  /* transactions that wait here for relatives */
  gboolean watched; /* a refused transaction has read its counts */
  gboolean awaits_clock;
} GpssBlock;

typedef struct
{
  union
  {
    double time;
    gint64 key; /* times that are not negative have the order of their bits, which are quicker to compare */
  };
  guint64 whose; /* a slot, and the block that it is bound for; see gpss_due_new() */
} GpssDue;

#define GPSS_FUTURE_SCOUTS 16
#define GPSS_USUAL_READS 16

/* The future events chain; see future.c. */
typedef struct
{
  /* The near entries, latest first: `near` is one that is never due, and `next` is the soonest. */
  GpssDue *near, *next;
  GpssDue *array, *last; /* the ends of the room that they have */
  GpssDue *handful;      /* while `next` is before this, there are only a few entries and no calendar */
  guint32 *buckets;
  guint32 mask, far_count;
  double origin, scale;
  gint64 slice, effort;
  guint32 scouts[GPSS_FUTURE_SCOUTS];
} GpssFuture;

typedef struct
{
  const GpssRoutine *routine;
  guint position;
  guint base; /* of its locals */
} GpssFrame;

/* Relatives that wait at one block. */
typedef struct
{
  guint32 block, family;
  guint32 next; /* in its bucket, or among the free ones */
  GpssChain chain;
  gint64 missing;
} GpssMeeting;

/* core/meeting.c: a hash table with 2 to the power `bits` buckets. The first meeting is never used. */
typedef struct
{
  GpssMeeting *all;
  guint32 *buckets;
  guint32 bits, free;
} GpssMeetings;

typedef struct
{
  guint32 xact, block; /* 0 for any */
} GpssStopPoint;

typedef struct
{
  const GpssAction *definition;
  gboolean off;
} GpssIntegral;

/* core/xact.c. Slot 0 is never used. */
typedef struct
{
  GpssXact *xacts; /* in `allocation`, from where a cache line begins */
  char *allocation;
  guint32 free, used, capacity, live, last_number;
  GpssValue *parameters; /* a row for each transaction */
  guint32 parameter_columns, parameters_used;
  GpssValue blank_parameter;
  GArray *notes;
  guint32 free_note, classic_families;
  guint32 *families; /* for each transaction its assembly set, or NULL until one has any but its own */
} GpssPool;

/* core/jumps.c */
typedef struct
{
  GpssPassage *moves;
  guint32 size, used;
} GpssJumps;

/* core/value.c */
typedef struct
{
  GArray *names;      /* of GpssValue */
  GArray *numbered;   /* of guint: the names that were numbered from 10000 */
  GPtrArray *strings; /* of GRefString */
  GHashTable *string_indexes;
} GpssValues;

/* core/entity.c */
typedef struct
{
  GPtrArray *all;
  GHashTable *by_id;
  guint32 newest[GPSS_ENTITY_KIND_COUNT];
  GpssEntity scratch; /* stands in for an entity that a probe may not create */
} GpssEntities;

/* core/caches.c */
typedef struct
{
  GpssEntity **bindings;
  guint32 *prefetches;                     /* for each transaction in a long line, one that is a little behind it */
  GHashTable *slots_by_number, *landmarks; /* indexes that are made when they are first needed, or NULL */
  GPtrArray *term_memory;                  /* what terms and transforms are made of */
  GPtrArray *parameter_terms;              /* those that may have a parameter's cell */
  GHashTable *procedures[4];  /* for each set of GpssTermFlags, the GpssProcedure of each routine; or NULL */
  gboolean has_late_bindings; /* made since some terms were, which may have wanted them */
  gboolean has_fast_paths;    /* some block has been tried often enough to be given one */
  GpssEntityCache entities[GPSS_ENTITY_KIND_COUNT][GPSS_WIDTH_COUNT];
} GpssCaches;

/* evaluation/ */
typedef struct
{
  gboolean recording; /* note the entities that are read, in `reads` */
  gboolean probing;   /* change nothing */
  guint depth;        /* of variables, functions and calls within one evaluation */
  guint64 work;       /* done by that evaluation */
  GPtrArray *reads;
  const GpssEntity *block_entity; /* that the last block with a changing operand A worked on, for the observer */
  GpssSpare spare;
} GpssEvaluation;

/* chains/ */
typedef struct
{
  GpssChain ready;  /* the CEC, less those that wait for an entity */
  guint32 passed;   /* the last of `ready` that this scan has tried */
  gboolean flag;    /* the status change flag */
  guint32 heralded; /* the entity that the mover was waiting for, if it is a herald */
  gint64 tickets;
  guint32 followers;
  gboolean contested;     /* a PREEMPT by priority has been refused */
  gboolean awaits_clock;  /* some TEST has refused a transaction for the time alone */
  gboolean moves_waiters; /* some block can send away or alter a transaction that waits */
  GpssFuture future;
} GpssChains;

/* commands/routine.c */
typedef struct
{
  GArray *frames, *locals;  /* two stacks, whose arrays never shrink */
  guint depth, local_count; /* what is in use of each */
  guint base;               /* that of the top frame */
  GpssValue *fixed_locals;  /* or NULL. Those of a procedure that a term has called, while that is innermost */
  GPtrArray *commands;      /* of GpssRoutine, waiting their turn */
  guint nested_calls;       /* routines that are running on the C stack, within an operand, and so cannot start a run */
  guint64 nested_instructions; /* that those have obeyed since the host was last asked whether to go on */
  gboolean abandoning;         /* the routines end after this instruction */
  const GpssSpan *site;        /* of the command or PLUS statement being obeyed */
} GpssRoutines;

/* What commands have asked of the run: commands/commands.c and core/control.c. */
typedef struct
{
  gint64 termination_count, next_snap, snap_interval;
  guint32 runs_started, ending_block;
  double start_time;
  gboolean prints_report, prints_chains, report_due, warmed_up;
  GpssReportCause report_cause;
  GpssPhase suspended_phase; /* of a run that STOP, STEP or HALT has interrupted; else GPSS_PHASE_INPUT */
  gboolean halt_announced;
  GArray *stops;
  gboolean passes_stop; /* the mover has been stopped at its next block once */
  gint64 entries_to_stop;
  /* After GPSS World's CLEAR, until the GENERATE blocks are primed. */
  gboolean owes_priming;
  guint64 later_seeds[GPSS_MAX_OPERANDS];
  gboolean has_lost_seed; /* an RMULT has had one that cannot be read */
} GpssControl;

#define GPSS_ALWAYS_ALARMED (-1)

/* scheduling/scheduler.c */
typedef struct
{
  GpssDue alarm;          /* a clock update past this time needs more than the usual */
  gint64 fewest_steps;    /* with fewer than these left, the loop must look up */
  gboolean careful;       /* it must look up after every block */
  gboolean defers_counts; /* the blocks' `current` is out of date; see counts.h */
  gboolean watches_blocks;
  const void *const *paths; /* for each GpssFastPath, its place in the code of the loop */
  guint64 counted_at;       /* the step at which the counts were last taken afresh */
} GpssLoop;

/* progress.c: where things stood when the run last moved on. */
typedef struct
{
  guint64 step;
  double clock;
  gint64 count;
} GpssLastProgress;

/* What the loop uses most comes first. */
struct _GpssSim
{
  double clock;
  GpssBlock *blocks; /* block 0 holds those not yet in the model; the one after the last catches those that run off */
  GpssDiagnostic *failure;
  guint32 mover; /* logically still on the CEC, but on no list while it moves */
  GpssPhase phase;
  gboolean scans, whole_numbers; /* the dialect's, at hand for the loop */
  GpssLoop loop;
  GpssPool pool;
  GpssChains chains;
  GpssControl control;
  GpssEvaluation evaluation;
  GpssValues values;
  GpssRoutines routines;
  GpssLastProgress progress;
  /* The data of that entity. Most draws come from it, and here they need not wait for its address. */
  GpssStream first_stream;

  GpssModel *model;
  GpssDialect dialect;
  guint block_count;
  GpssSimOptions options;
  GpssHost host;
  GpssObserverFunc observer;
  gpointer observer_data;
  GpssTickFunc tick; /* only during gpss_sim_run_ticking() */
  gpointer tick_data;
  guint64 steps, memory;
  guint32 failed_xact;
  GPtrArray *files;
  GArray *integrals; /* of GpssIntegral */
  GpssMeetings meetings;
  GpssJumps jumps;
  GpssEntities entities;
  GpssCaches caches;
};

/* What became of a transaction that tried a block. */
typedef enum
{
  GPSS_ATTEMPT_NEXT,
  GPSS_ATTEMPT_JUMPED,  /* the handler has set its next block */
  GPSS_ATTEMPT_EXITED,  /* and has counted the jump too */
  GPSS_ATTEMPT_STOPPED, /* it entered, and the handler has put it on a chain */
  GPSS_ATTEMPT_GONE,
  GPSS_ATTEMPT_REFUSED, /* it did not enter, and waits on a chain */
  GPSS_ATTEMPT_FAILED,
} GpssAttempt;

typedef GpssAttempt (*GpssHandler) (GpssSim *sim, GpssBlock *block, GpssXact *xact);

/* Stops the run for good. Only the first failure is kept. Returns GPSS_ATTEMPT_FAILED. */
GPSS_COLD GpssAttempt gpss_sim_fail (GpssSim *sim, const char *code, const char *format, ...) G_GNUC_PRINTF (3, 4);
GPSS_COLD gboolean gpss_sim_fail_memory (GpssSim *sim);
void gpss_sim_print (GpssSim *sim, const char *line);
void gpss_sim_tell (GpssSim *sim, const GpssXact *xact, GpssEvent event);
/* Interrupts the run; it goes on at CONTINUE, or when there is nothing else to do. */
void gpss_sim_suspend (GpssSim *sim);
void gpss_sim_resume (GpssSim *sim);
/* Ends the run and drops every command. */
void gpss_sim_abandon (GpssSim *sim);

/* The arguments after `xact` are further fields of the event. */
#define GPSS_TELL_IN(mode, sim, what, xact, ...)                                                                       \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    if ((mode) == GPSS_MODE_ANY && GPSS_UNLIKELY ((sim)->observer != NULL))                                            \
      gpss_sim_tell (sim, xact, (GpssEvent){ .kind = GPSS_EVENT_##what, __VA_ARGS__ });                                \
  }                                                                                                                    \
  G_STMT_END
#define GPSS_TELL(...) GPSS_TELL_IN (GPSS_MODE_ANY, __VA_ARGS__)

GPSS_HOT gboolean
gpss_sim_scans (const GpssSim *sim, GpssMode mode)
{
  GPSS_FAST_PATH_ENSURES (mode, sim->scans == (mode == GPSS_MODE_SCAN));
  return mode == GPSS_MODE_ANY ? sim->scans : mode == GPSS_MODE_SCAN;
}

GPSS_HOT gboolean
gpss_sim_counts_whole (const GpssSim *sim, GpssMode mode)
{
  return mode != GPSS_MODE_HANDOVER && sim->whole_numbers;
}

GPSS_HOT GpssXact *
gpss_sim_xact (const GpssSim *sim, guint32 slot)
{
  return &sim->pool.xacts[slot];
}

GPSS_HOT guint32
gpss_sim_slot (const GpssSim *sim, const GpssXact *xact)
{
  return (guint32) (xact - sim->pool.xacts);
}

/* 0 between moves, since the transaction in slot 0 is never used. */
static inline guint32
gpss_sim_mover_number (const GpssSim *sim)
{
  return sim->pool.xacts[sim->mover].number;
}

static inline GpssEntity *
gpss_sim_entity (const GpssSim *sim, guint32 index)
{
  return sim->entities.all->pdata[index];
}

/* These two go through the entities of one kind, and end with NULL. */
static inline GpssEntity *
gpss_sim_newest (const GpssSim *sim, GpssEntityKind kind)
{
  return gpss_sim_entity (sim, sim->entities.newest[kind]);
}

static inline GpssEntity *
gpss_sim_older (const GpssSim *sim, const GpssEntity *entity)
{
  return gpss_sim_entity (sim, entity->older);
}

static inline GpssFrame *
gpss_sim_frame (const GpssSim *sim, guint index)
{
  return &g_array_index (sim->routines.frames, GpssFrame, index);
}

/* Counts memory against the limit; fails and returns FALSE if it is over. */
static inline gboolean
gpss_sim_claim_bytes (GpssSim *sim, guint64 bytes)
{
  if (GPSS_UNLIKELY (sim->memory + bytes > sim->options.max_memory))
    return gpss_sim_fail_memory (sim);
  sim->memory += bytes;
  return TRUE;
}

/* The same for a size that the deck has worked out, which may be any. */
static inline gboolean
gpss_sim_claim_memory (GpssSim *sim, double bytes)
{
  return gpss_sim_claim_bytes (sim, (guint64) (gint64) MIN (bytes, 0x1p62));
}

/* Makes the scheduler look up after this block. */
GPSS_HOT void
gpss_sim_break_loop (GpssSim *sim)
{
  sim->loop.fewest_steps = G_MAXINT64;
}

/* And after every block from now on. */
static inline void
gpss_sim_take_care (GpssSim *sim)
{
  sim->loop.careful = TRUE;
  gpss_sim_break_loop (sim);
}

GPSS_HOT void
gpss_sim_set_flag (GpssSim *sim, const GpssBlock *block, const GpssXact *xact, GpssMode mode)
{
  if (!gpss_sim_scans (sim, mode))
    return;
  sim->chains.flag = TRUE;
  GPSS_TELL_IN (mode, sim, FLAG_SET, xact, .block = block->number);
}

/* What becomes of an attempt at a block that goes on to the next unless something in it failed. */
GPSS_HOT GpssAttempt
gpss_sim_go_on (const GpssSim *sim)
{
  return GPSS_LIKELY (sim->failure == NULL) ? GPSS_ATTEMPT_NEXT : GPSS_ATTEMPT_FAILED;
}

static inline guint
gpss_sim_block_line (const GpssSim *sim, guint32 block)
{
  const GpssStatement *statement = sim->blocks[block].action->statement;

  return statement != NULL ? statement->span.line : 0;
}
