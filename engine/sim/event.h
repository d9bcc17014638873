/* What the engine tells an observer. Events are plain values, and one step can give several. */
#pragma once

#include "engine/deck/vocabulary.h"

typedef enum
{
  GPSS_CHAIN_NONE,
  GPSS_CHAIN_CURRENT,
  GPSS_CHAIN_FUTURE,
  GPSS_CHAIN_DELAY,
  GPSS_CHAIN_PENDING,
  GPSS_CHAIN_INTERRUPT,
  GPSS_CHAIN_RETRY,
  GPSS_CHAIN_MATCH,
  GPSS_CHAIN_USER,
  GPSS_CHAIN_PASSIVE, /* the passive buffer of `classic` */
} GpssChainKind;

/* An entity, or with GPSS_ENTITY_NONE, none. gpss_sim_dup_entity_name() gives its name. */
typedef struct
{
  GpssEntityKind kind;
  GpssWidth width;
  gint32 number;
} GpssEntityId;

typedef enum
{
  GPSS_EVENT_COMMAND,    /* the input phase obeyed the statement on `line` */
  GPSS_EVENT_STARTED,    /* START set the termination count to `value` */
  GPSS_EVENT_SCHEDULED,  /* the GENERATE `block` made `xact`, due at the time `value`; `other` set it off, or is 0 */
  GPSS_EVENT_CLOCK,      /* the clock moved here from `value` */
  GPSS_EVENT_DUE,        /* `xact` left the FEC for the CEC; `other` is the one just before it at this instant, or 0 */
  GPSS_EVENT_ENTERED,    /* `xact` went from the block `from` into `block`, about `entity`, and is bound for `next` */
  GPSS_EVENT_DELAYED,    /* `xact` went on the FEC until the time `value` */
  GPSS_EVENT_REFUSED,    /* `block` refused `xact` because of `entity`; it waits in `from`, on `chain` */
  GPSS_EVENT_HELD,       /* `block` keeps `xact` on `chain`: a user chain, or the wait for its relatives */
  GPSS_EVENT_YIELDED,    /* `xact` stopped though it could move: by BUFFER, or for `other`, whose priority is higher */
  GPSS_EVENT_TERMINATED, /* `xact` was destroyed in `block`; the termination count is now `value` */
  GPSS_EVENT_HANDED,     /* `other` gave up `entity`, and `xact` got it at once, going from `from` into `block` */
  GPSS_EVENT_WOKEN, /* `other` put `xact` back on the CEC from `chain`, by way of `entity`; it is bound for `next` */
  GPSS_EVENT_PREEMPTED,  /* `other` took `entity` from `xact`, which had the time `value` to go */
  GPSS_EVENT_RESUMED,    /* `xact` has `entity` back */
  GPSS_EVENT_COPIED,     /* the SPLIT `block` made `xact` from `other`; it is bound for `next` */
  GPSS_EVENT_FLAG_SET,   /* `xact` set the status change flag in `block` */
  GPSS_EVENT_RESCAN,     /* `xact` stopped with the flag set, so the scan starts again at the front */
  GPSS_EVENT_SCAN_ENDED, /* nothing more can move at this time */
  GPSS_EVENT_RUN_ENDED,  /* the termination count reached zero, and the input phase resumes */
} GpssEventKind;

/* Transactions are given by their numbers. */
typedef struct
{
  GpssEventKind kind;
  double clock;
  guint32 xact, other;
  gint32 priority; /* of `xact` */
  guint32 block, from, next;
  GpssEntityId entity;
  GpssChainKind chain;
  double value;
  guint line;
} GpssEvent;

/* Called in the middle of a step, so it must not inspect or change the simulation. GPSS_EVENT_ENTERED comes once the
 * block has done its work, and so after the events that the work caused. */
typedef void (*GpssObserverFunc) (const GpssEvent *event, gpointer user_data);
