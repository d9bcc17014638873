#include "engine/playback/attention.h"

#include "engine/report/explain/chains.h"

#include <glib/gi18n.h>

typedef struct
{
  char *expression;
  GpssProbe *probe;
  GError *error;
} Watch;

typedef struct
{
  GpssBreakpoint breakpoint;
  GpssProbe *probe;
  gboolean holds;
} Trap;

struct _GpssAttention
{
  guint32 selected;
  Watch *watches;
  guint watch_count;
  Trap *traps;
  guint trap_count;
  const Trap *sprung;
};

static void
clear_breakpoint (gpointer data)
{
  g_free (((GpssBreakpoint *) data)->condition);
}

GArray *
gpss_breakpoints_new (void)
{
  GArray *breakpoints = g_array_new (FALSE, FALSE, sizeof (GpssBreakpoint));

  g_array_set_clear_func (breakpoints, clear_breakpoint);
  return breakpoints;
}

char *
gpss_breakpoint_dup_title (const GpssBreakpoint *breakpoint, const GpssModel *model)
{
  if (breakpoint->kind == GPSS_BREAK_AT_BLOCK)
    return gpss_format_block (model, breakpoint->number);
  if (breakpoint->kind == GPSS_BREAK_AT_XACT)
    return g_strdup_printf (_ ("Transaction %u"), breakpoint->number);
  return g_strdup (breakpoint->condition);
}

GpssAttention *
gpss_attention_new (const GpssModel *model, const char *const *watches, const GArray *breakpoints, guint32 selected)
{
  GpssAttention *attention = g_new0 (GpssAttention, 1);

  attention->selected = selected;
  attention->watch_count = watches == NULL ? 0 : g_strv_length ((GStrv) watches);
  attention->watches = g_new0 (Watch, attention->watch_count);
  for (guint i = 0; watches != NULL && i < attention->watch_count; i++)
    {
      attention->watches[i].expression = g_strdup (watches[i]);
      attention->watches[i].probe = gpss_probe_new (model, watches[i], &attention->watches[i].error);
    }

  attention->trap_count = breakpoints == NULL ? 0 : breakpoints->len;
  attention->traps = g_new0 (Trap, attention->trap_count);
  for (guint i = 0; breakpoints != NULL && i < attention->trap_count; i++)
    {
      Trap *trap = &attention->traps[i];

      trap->breakpoint = g_array_index (breakpoints, GpssBreakpoint, i);
      trap->breakpoint.condition = g_strdup (trap->breakpoint.condition);
      if (trap->breakpoint.kind == GPSS_BREAK_AT_CONDITION)
        trap->probe = gpss_probe_new (model, trap->breakpoint.condition, NULL);
    }
  return attention;
}

void
gpss_attention_free (GpssAttention *attention)
{
  for (guint i = 0; i < attention->watch_count; i++)
    {
      g_free (attention->watches[i].expression);
      g_clear_pointer (&attention->watches[i].probe, gpss_probe_free);
      g_clear_error (&attention->watches[i].error);
    }
  for (guint i = 0; i < attention->trap_count; i++)
    {
      clear_breakpoint (&attention->traps[i].breakpoint);
      g_clear_pointer (&attention->traps[i].probe, gpss_probe_free);
    }
  g_free (attention->watches);
  g_free (attention->traps);
  g_free (attention);
}

guint32
gpss_attention_get_selected (const GpssAttention *attention)
{
  return attention->selected;
}

gboolean
gpss_attention_has_breakpoints (const GpssAttention *attention)
{
  return attention->trap_count > 0;
}

static void
clear_reading (gpointer data)
{
  GpssReading *reading = data;

  g_free (reading->expression);
  g_free (reading->problem);
}

GArray *
gpss_attention_read (const GpssAttention *attention, GpssSim *sim)
{
  GArray *readings = g_array_new (FALSE, FALSE, sizeof (GpssReading));

  g_array_set_clear_func (readings, clear_reading);
  for (guint i = 0; i < attention->watch_count; i++)
    {
      const Watch *watch = &attention->watches[i];
      GpssReading reading = { g_strdup (watch->expression) };
      g_autoptr (GError) error = NULL;

      if (watch->probe == NULL)
        reading.problem = g_strdup (watch->error->message);
      else if (!gpss_probe_read (watch->probe, sim, &reading.value, &error))
        reading.problem = g_strdup (error->message);
      g_array_append_val (readings, reading);
    }
  return readings;
}

void
gpss_attention_arm (GpssAttention *attention, GpssSim *sim)
{
  gpss_attention_check (attention, sim);
}

void
gpss_attention_observe (GpssAttention *attention, const GpssEvent *event)
{
  gboolean enters = event->kind == GPSS_EVENT_ENTERED || event->kind == GPSS_EVENT_HANDED;

  for (guint i = 0; i < attention->trap_count; i++)
    {
      const GpssBreakpoint *breakpoint = &attention->traps[i].breakpoint;

      if ((breakpoint->kind == GPSS_BREAK_AT_BLOCK && enters && event->block == breakpoint->number)
          || (breakpoint->kind == GPSS_BREAK_AT_XACT && event->xact == breakpoint->number))
        attention->sprung = &attention->traps[i];
    }
}

const GpssBreakpoint *
gpss_attention_check (GpssAttention *attention, GpssSim *sim)
{
  const Trap *sprung = g_steal_pointer (&attention->sprung);

  for (guint i = 0; i < attention->trap_count; i++)
    {
      Trap *trap = &attention->traps[i];
      double value = 0;
      /* A condition that cannot be read yet, such as one on an undefined storage, does not hold. */
      gboolean holds = trap->probe != NULL && gpss_probe_read (trap->probe, sim, &value, NULL) && value != 0;

      if (holds && !trap->holds)
        sprung = trap;
      trap->holds = holds;
    }
  return sprung == NULL ? NULL : &sprung->breakpoint;
}
