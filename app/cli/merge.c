/* gpss merge */
#include "app/cli/findings.h"
#include "engine/study/shard.h"

static gboolean
add_shard (GpssMerge *merge, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, &error);

  if (bytes != NULL && gpss_merge_add (merge, bytes, &error))
    return TRUE;
  lab_complain (LAB_EXIT_WRONG_CALL, "%s: %s", name, error->message);
  return FALSE;
}

LabExit
lab_command_merge (LabCall *call)
{
  g_auto (LabFindings) findings = { 0 };
  g_autoptr (GpssMerge) merge = gpss_merge_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) entries = lab_findings_list_options (&findings);

  if (!lab_call_parse (call, LAB_OPTIONS_FORMAT, &g_array_index (entries, GOptionEntry, 0)))
    return LAB_EXIT_WRONG_CALL;
  for (char **path = call->files; *path != NULL; path++)
    if (!add_shard (merge, *path))
      return LAB_EXIT_WRONG_CALL;

  g_autoptr (GpssRuns) runs = gpss_merge_finish (merge, &error);

  if (runs == NULL)
    return lab_complain (LAB_EXIT_WRONG_CALL, "%s", error->message);
  if (!lab_findings_check (&findings, runs->study))
    return LAB_EXIT_WRONG_CALL;
  return lab_findings_give (&findings, g_steal_pointer (&runs), call->format, NULL);
}
