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

/* A text view may finish its layout while it is being painted, and GTK then warns about its own scroll bar's slider,
 * which it draws in the next frame. That one message is dropped; a GtkGizmo is always a part of GTK's. */
static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize count, gpointer user_data)
{
  for (const GLogField *field = fields; field < fields + count; field++)
    if (g_str_equal (field->key, "MESSAGE") && field->length < 0
        && g_str_has_prefix (field->value, "Trying to snapshot GtkGizmo "))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, count, user_data);
}

int
main (int argc, char **argv)
{
  lab_installation_set_up_locale ();
  gtk_disable_setlocale ();
  g_log_set_writer_func (write_log, NULL, NULL);

  g_autoptr (GSettings) settings = open_settings ();
  g_autoptr (LabApplication) application = lab_application_new (settings);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
