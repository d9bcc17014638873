/* Warnings about models that are legal but wrong. Nothing here changes a run, and any thread may call it. */
#pragma once

#include "engine/model/flow.h"

/* Adds what can be told without running, in time proportional to the deck. */
void gpss_advice_check (const GpssFlow *flow, GPtrArray *diagnostics);
