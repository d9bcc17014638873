/* The class that a table counts a value in, at and about each of its limits. */
#include "tests/engine/engine-tests.h"

#include <math.h>

#define CLASSES 200

/* A value at each limit, moved by `shift` classes. Each class but the two ends must then hold one. */
static void
assert_classes (const char *first_limit, const char *width, const char *shift, double in_first)
{
  g_autofree char *deck = g_strdup_printf ("* dialect: world\nSizes EQU 1\nSizes TABLE (%s+(XN1-1+%s)#%s),%s,%s,%d\n"
                                           " GENERATE ,,,%d\n TABULATE Sizes\n TERMINATE 1\n START %d\n",
                                           first_limit, shift, width, first_limit, width, CLASSES, CLASSES, CLASSES);
  g_autoptr (GpssSim) sim = start_deck (deck, NULL);

  g_assert_cmpint (gpss_sim_run (sim, G_MAXUINT64, INFINITY), ==, GPSS_SIM_FINISHED);
  for (guint index = 0; index < CLASSES; index++)
    {
      const double expected = index == 0 ? in_first : index == CLASSES - 1 ? 2 - in_first : 1;

      if (gpss_sim_get_table_frequency (sim, (GpssEntityId){ GPSS_ENTITY_TABLE, .number = 1 }, index) != expected)
        g_test_fail_printf ("%s\nclass %u should hold %g", deck, index, expected);
    }
}

static void
test_limits (void)
{
  static const char *const widths[] = { "1", "0.1", "0.07", "3", "49", "0.000013", "98765.4" };
  static const char *const first_limits[] = { "0", "0.3", "10" };

  for (guint width = 0; width < G_N_ELEMENTS (widths); width++)
    for (guint first = 0; first < G_N_ELEMENTS (first_limits); first++)
      {
        assert_classes (first_limits[first], widths[width], "0", 1);
        assert_classes (first_limits[first], widths[width], "(0-0.000002)", 1);
        assert_classes (first_limits[first], widths[width], "0.000002", 0);
        assert_classes (first_limits[first], widths[width], "0.5", 0);
      }
}

void
add_table_tests (void)
{
  g_test_add_func ("/tables/limits", test_limits);
}
