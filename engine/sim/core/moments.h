/* What a table has counted, and the mean and the deviation of that. */
#pragma once

#include "engine/sim/core/state.h"

/* Sums are taken about the first observation, which keeps the deviation exact when it is small beside the mean. */
typedef struct
{
  double count, sum, squares;
} GpssMoments;

typedef struct
{
  double first_limit, class_width;
  guint class_count;
  double last_class, classes_per_unit; /* the second is rounded down */
  double origin;
  GpssMoments plain, weighted;
  /* For the classic modes that tabulate differences, intervals and rates. */
  gboolean has_previous;
  double previous, interval, arrivals;
  double frequencies[];
} GpssTable;

double gpss_table_read (GpssSim *sim, const GpssEntity *table, GpssSna sna);
double gpss_table_mean (const GpssTable *table, const GpssMoments *moments);
double gpss_table_deviation (const GpssMoments *moments);
