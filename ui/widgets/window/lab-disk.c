#include "config.h"

#include "ui/widgets/window/lab-disk.h"

#include <glib/gi18n.h>

#define MAX_LINKS 40
#define NEW_FILE_MODE 0666
#define PERMISSION_BITS 0777

char *
lab_disk_dup_version (GFile *file)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file, "etag::value,standard::size", 0, NULL, NULL);

  if (info == NULL)
    return NULL;
  return g_strdup_printf ("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info), g_file_info_get_size (info));
}

static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (guint count = 0; count < MAX_LINKS && g_file_test (path, G_FILE_TEST_IS_SYMLINK); count++)
    {
      g_autofree char *link = path;
      g_autofree char *folder = g_path_get_dirname (link);
      g_autofree char *target = g_file_read_link (link, NULL);

      if (target == NULL)
        return g_steal_pointer (&link);
      path = g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }
  return path;
}

/* A rename would succeed on a write-protected file and on a device, so those are refused beforehand. */
static const char *
find_obstacle (GFile *file, GFileInfo *info)
{
  if (g_file_peek_path (file) == NULL)
    return _ ("That place is not a folder on this computer.");
  if (info != NULL && g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return _ ("That name belongs to something that is not an ordinary file.");
  if (info != NULL && !g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE))
    return _ ("The file is read-only.");
  return NULL;
}

/* GLib's own message is about a temporary file that the user has never heard of. */
static void
explain (GError *cause, GError **error)
{
  const char *message = cause->message;

  if (cause->code == G_FILE_ERROR_NOSPC)
    message = _ ("The disk is full.");
  else if (cause->code == G_FILE_ERROR_ACCES || cause->code == G_FILE_ERROR_PERM || cause->code == G_FILE_ERROR_ROFS)
    message = _ ("The folder is read-only.");
  else if (cause->code == G_FILE_ERROR_NOENT)
    message = _ ("The folder no longer exists.");
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
}

/* Not g_file_replace(), which writes in place when it cannot make a temporary file or when the file has links. */
gboolean
lab_disk_replace (GFile *file, const char *text, GError **error)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file, "standard::type,access::can-write,unix::mode", 0, NULL, NULL);
  const char *obstacle = find_obstacle (file, info);

  if (obstacle != NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, obstacle);
      return FALSE;
    }

  g_autofree char *path = follow_links (g_file_peek_path (file));
  g_autoptr (GError) cause = NULL;
  const guint32 mode = info != NULL ? g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_MODE) : 0;

  if (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                mode != 0 ? (int) (mode & PERMISSION_BITS) : NEW_FILE_MODE, &cause))
    return TRUE;
  explain (cause, error);
  return FALSE;
}
