/* Trying a block of any kind. */
#pragma once

#include "engine/sim/blocks/decode.h"

/* By verb. */
extern const GpssHandler gpss_handlers[GPSS_N_VERBS];

GPSS_HOT GpssAttempt
gpss_block_attempt (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  if (GPSS_UNLIKELY (block->path == sim->loop.paths[GPSS_PATH_UNTRIED]))
    gpss_block_warm (sim, block);
  return gpss_handlers[block->verb](sim, block, xact);
}
