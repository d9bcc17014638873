#pragma once

#include "engine/run/run.h"
#include "engine/survey/system.h"

/* Fails the test if the deck has errors. */
GpssModel *compile (const char *text);
/* As the deck's last run ends. */
GpssSim *run_deck (const char *text);
/* "source>queue queue:Line>server:Joe ...": the routes by their stages' keys, and the influences as "a~stops~b". */
char *spell_system (const GpssSystem *system);

void add_census_tests (void);
void add_stage_tests (void);
void add_scheme_tests (void);
void add_moment_tests (void);
