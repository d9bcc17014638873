/* Practice: the learner says which transaction moves next and where it ends up, and is told why it went otherwise. */
#pragma once

#include "engine/report/explain/reason.h"

/* One transaction's move, from the first block that it enters to the one where it stops or leaves the model. */
typedef struct
{
  guint32 xact;
  guint block;
} GpssMove;

/* The first whole move among the reasons that come after `step`. FALSE if there is none. */
gboolean gpss_find_move (const GPtrArray *reasons, guint64 step, GpssMove *move);
/* Why it was that transaction's turn, where it turned off, and why it stopped. The journal has the steps between. */
char *gpss_explain_move (const GPtrArray *reasons, guint64 step, GpssMove move);
/* A sentence or two on how the guess compares with the move. */
char *gpss_judge_guess (const GpssModel *model, GpssMove guess, GpssMove move);
