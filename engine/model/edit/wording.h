/* A model's parts in the user's words, for the diagram, the forms and screen readers. */
#pragma once

#include "engine/model/flow.h"

/* The statement's label as it was first written, or NULL. */
const char *gpss_word_label (const GpssModel *model, const GpssStatement *statement);
/* When the block's `index`-th exit is taken: "if Q$Line < 4", "otherwise", "10%". NULL if it always is. */
char *gpss_word_exit (const GpssFlow *flow, guint block, guint index);
/* Where it leads: a label, an operand or a block number. */
char *gpss_word_exit_target (const GpssFlow *flow, guint block, const GpssExit *exit);
