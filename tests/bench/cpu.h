/* The clock of the benchmarks that also time a child process. */
#pragma once

#include <sys/resource.h>

/* In milliseconds. `whose` is RUSAGE_SELF or RUSAGE_CHILDREN. */
static inline double
measure_cpu (int whose)
{
  struct rusage usage;

  getrusage (whose, &usage);
  return 1e3 * (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec)
         + 1e-3 * (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}
