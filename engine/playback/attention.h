/* What the user has an eye on: watched values, breakpoints and one transaction. None of it changes the run. */
#pragma once

#include "engine/sim/inspect.h"

typedef enum
{
  GPSS_BREAK_AT_BLOCK,     /* a transaction has entered it */
  GPSS_BREAK_AT_XACT,      /* anything has happened to it */
  GPSS_BREAK_AT_CONDITION, /* it has become true */
} GpssBreakKind;

typedef struct
{
  GpssBreakKind kind;
  guint32 number;
  char *condition;
} GpssBreakpoint;

/* An empty array of GpssBreakpoint. */
GArray *gpss_breakpoints_new (void);
/* Translated: "Transaction 4". */
char *gpss_breakpoint_dup_title (const GpssBreakpoint *breakpoint, const GpssModel *model);

typedef struct
{
  char *expression;
  double value;
  char *problem; /* why it has no value, or NULL */
} GpssReading;

typedef struct _GpssAttention GpssAttention;

/* It is made in one thread and then handed over whole. `watches` and `breakpoints` may be NULL. */
GpssAttention *gpss_attention_new (const GpssModel *model, const char *const *watches, const GArray *breakpoints,
                                   guint32 selected);
void gpss_attention_free (GpssAttention *attention);

guint32 gpss_attention_get_selected (const GpssAttention *attention);
gboolean gpss_attention_has_breakpoints (const GpssAttention *attention);
/* An array of GpssReading, one for each watch. */
GArray *gpss_attention_read (const GpssAttention *attention, GpssSim *sim);

/* Notes which conditions hold already. Call it whenever the simulation has moved unobserved. */
void gpss_attention_arm (GpssAttention *attention, GpssSim *sim);
void gpss_attention_observe (GpssAttention *attention, const GpssEvent *event);
/* After a step: the breakpoint that it hit, or NULL. */
const GpssBreakpoint *gpss_attention_check (GpssAttention *attention, GpssSim *sim);
