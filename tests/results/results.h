#pragma once

#include "engine/report/report.h"

/* Fails the test if the deck has errors. */
GpssModel *compile (const char *text);
/* The report at the end of the deck's last run, with its recording. */
GpssReport *run_deck (const char *text);
double figure (const GpssReport *report, GpssSection section, const char *name, const char *key);
void assert_contains (const char *text, const char *part);

void add_report_tests (void);
void add_recording_tests (void);
void add_figure_tests (void);
void add_curve_tests (void);
