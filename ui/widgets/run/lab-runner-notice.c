#include "ui/widgets/run/lab-runner-private.h"

#include <glib/gi18n.h>

static char *
describe_replication (const LabRunner *self)
{
  g_autoptr (GString) settings = g_string_new (NULL);

  for (guint i = 0; i < self->settings->len; i++)
    {
      const GpssSetting *setting = &g_array_index (self->settings, GpssSetting, i);
      g_autofree char *value = gpss_format_number (setting->value);

      g_string_append_printf (settings, "%s%s = %s", i > 0 ? ", " : "", setting->name, value);
    }
  if (settings->len == 0)
    return g_strdup_printf (_ ("Running as replication %u of the experiment."), self->replication);
  return g_strdup_printf (_ ("Running as replication %u of the experiment, with %s."), self->replication,
                          settings->str);
}

static LabRunNotice
notice (LabRunNotice kind, char **text, char *words)
{
  *text = words;
  return kind;
}

LabRunNotice
lab_runner_get_notice (LabRunner *self, char **text)
{
  const GpssSnapshot *snapshot = self->snapshot;

  if (self->question != NULL)
    return notice (LAB_RUN_NOTICE_CONSENT, text,
                   g_strdup_printf (_ ("The model wants to overwrite the file “%s”."), self->question));
  if (self->needs_count)
    return notice (
        LAB_RUN_NOTICE_NEEDS_COUNT, text,
        g_strdup (_ ("The deck has no START. The run will end when TERMINATE blocks have counted this far:")));
  if (self->obstacle != NULL)
    return notice (LAB_RUN_NOTICE_CANNOT_RUN, text, g_strdup (self->obstacle));
  if (self->is_stale && snapshot != NULL && !gpss_snapshot_is_over (snapshot))
    return notice (LAB_RUN_NOTICE_STALE, text, g_strdup (_ ("The deck has changed, so this run is out of date.")));
  if (!self->is_stale && snapshot != NULL && snapshot->failure != NULL)
    return notice (LAB_RUN_NOTICE_FAILED, text, g_strdup (snapshot->failure->message));
  if (self->replication > 0)
    return notice (LAB_RUN_NOTICE_REPLICATION, text, describe_replication (self));
  return notice (LAB_RUN_NOTICE_NONE, text, NULL);
}
