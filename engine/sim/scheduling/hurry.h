/* The loop that runs for as long as nothing needs care. scheduler.c includes this once for each MODE, since a function
 * that keeps the addresses of its labels cannot be inlined. */

#define LABEL(name, handler) &&name, /* NOLINT(bugprone-macro-parentheses): a label can have none */
#define CONCLUDE(attempt)                                                                                              \
  if ((state = conclude (sim, &move, attempt)) == MOVE_GOES_ON)                                                        \
    goto *move.block->path;                                                                                            \
  goto ended
#define PATH(name, handler)                                                                                            \
  name:                                                                                                                \
  CONCLUDE (gpss_handle_##handler (sim, move.block, move.xact, MODE));

/* Returns the steps left. There must be a mover, unless it is given no steps: then it only tells where its paths are.
 */
G_GNUC_NO_INLINE static gint64
HURRY (GpssSim *sim, gint64 steps)
{
  static const void *const labels[] = { &&UNTRIED, &&GENERAL, GPSS_FAST_PATHS (LABEL) };

  if (steps == 0)
    {
      sim->loop.paths = labels;
      return 0;
    }

  Move move = { gpss_sim_xact (sim, sim->mover), &sim->blocks[sim->pool.xacts[sim->mover].next_block], steps };
  MoveState state;

  GPSS_FAST_PATH_ENSURES (MODE, sim->observer == NULL);
  goto *move.block->path;
  GPSS_FAST_PATHS (PATH)
UNTRIED:
  gpss_block_warm (sim, move.block);
GENERAL:
  CONCLUDE (attempt_in_general (sim, &move));
ended:
  if (GPSS_UNLIKELY (state == MOVE_NEEDS_CARE) || GPSS_UNLIKELY (!begin_next (sim, &move, MODE)))
    return move.steps;
  goto *move.block->path;
}

#undef PATH
#undef CONCLUDE
#undef LABEL
#undef MODE
#undef HURRY
