#pragma once

#include "engine/sim/inspect.h"

void add_rule_tests (void);
void add_syntax_tests (void);
void add_message_tests (void);
void add_walk_tests (void);
void add_term_tests (void);
void add_table_tests (void);
void add_convoy_tests (void);
void add_request_tests (void);
void add_event_tests (void);

/* Asserts that the deck can run. */
GpssSim *start_deck (const char *text, const GpssSimOptions *options);
/* Asserts that the expression can be read. */
double read_value (GpssSim *sim, const char *expression);
void ignore_event (const GpssEvent *event, gpointer data);
