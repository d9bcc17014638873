#include "config.h"

#include "app/installation.h"
#include "ui/widgets/window/lab-application.h"

/* The schema beside the program comes first, so that it needs no help from the environment in any prefix. */
static GSettings *
open_settings (void)
{
  g_autofree char *folder = lab_installation_dup_folder (PACKAGE_SCHEMA_FOLDER, "data");
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, g_settings_schema_source_get_default (), TRUE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, APPLICATION_ID, TRUE) : NULL;

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APPLICATION_ID);
}

int
main (int argc, char **argv)
{
  lab_installation_set_up_locale ();
  gtk_disable_setlocale ();

  g_autoptr (GSettings) settings = open_settings ();
  g_autoptr (LabApplication) application = lab_application_new (settings);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
