#include "config.h"

#include "app/installation.h"

#include <adwaita.h>

static void
on_activate (GtkApplication *application)
{
  gtk_window_present (GTK_WINDOW (adw_application_window_new (application)));
}

int
main (int argc, char **argv)
{
  lab_installation_set_up_locale ();

  g_autoptr (AdwApplication) application = adw_application_new (APPLICATION_ID, G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect (application, "activate", G_CALLBACK (on_activate), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
