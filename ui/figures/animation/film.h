/* The animation of a run as numbered pictures: the diagram, the chains and the reason for each step. */
#pragma once

#include "engine/playback/player.h"

#include <gio/gio.h>

typedef struct
{
  GpssRunSetup setup;
  guint steps; /* fewer are filmed if the run ends first */
  guint frames_per_step;
  int steps_done; /* atomic, for another thread to read */
} LabFilm;

/* Writes 00001.png and so on into a new folder, and returns how many. On failure that is 0, and no folder is left. */
guint lab_film_write (LabFilm *film, GFile *folder, GCancellable *cancellable, GError **error);
