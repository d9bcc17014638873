#include "engine/sim/files.h"

#include "engine/sim/data.h"
#include "engine/sim/flow.h"

#include <gio/gio.h>

#define LINE_OVERHEAD 64

/* GPSS World's codes for using a stream that is not open. */
enum
{
  READ_ERROR = 22,
  WRITE_ERROR = 32,
  CLOSE_ERROR = 43,
  SEEK_ERROR = 51,
};

static gpointer
share_line (gconstpointer line, gpointer unused)
{
  return g_ref_string_acquire ((char *) line);
}

GpssFile *
gpss_file_copy (const GpssFile *file)
{
  GpssFile *copy = g_memdup2 (file, sizeof *file);

  copy->path = g_strdup (file->path);
  copy->lines = file->lines != NULL ? g_ptr_array_copy (file->lines, share_line, NULL) : NULL;
  return copy;
}

void
gpss_file_free (GpssFile *file)
{
  g_clear_pointer (&file->lines, g_ptr_array_unref);
  g_free (file->path);
  g_free (file);
}

GpssFile *
gpss_file_find (const GpssSim *sim, gint64 number, const char *logical)
{
  for (guint index = 0; index < sim->files->len; index++)
    {
      GpssFile *file = sim->files->pdata[index];

      if (file->number == number && g_strcmp0 (file->logical, logical) == 0)
        return file;
    }
  return NULL;
}

gboolean
gpss_file_save (const GpssSim *sim, GpssFile *file, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (!file->changed || *file->path == '\0' || sim->host.write_file == NULL)
    return TRUE;
  for (guint index = 0; index < file->lines->len; index++)
    g_string_append_c (g_string_append (text, file->lines->pdata[index]), '\n');
  file->changed = !sim->host.write_file (file->path, text->str, sim->host.file_data, error);
  return !file->changed;
}

static void
close_file (GpssSim *sim, GpssFile *file)
{
  g_autoptr (GError) error = NULL;

  if (!gpss_file_save (sim, file, &error))
    gpss_sim_fail (sim, "file", "%s", error->message);
  for (guint index = 0; file->lines != NULL && index < file->lines->len; index++)
    sim->memory -= g_ref_string_length (file->lines->pdata[index]) + LINE_OVERHEAD;
  g_ptr_array_remove (sim->files, file);
}

GpssFile *
gpss_file_add (GpssSim *sim, gint64 number, const char *logical, const char *path)
{
  GpssFile *old = gpss_file_find (sim, number, logical), *file = g_new (GpssFile, 1);

  if (old != NULL)
    close_file (sim, old);
  if (sim->files->len >= GPSS_MAX_OPEN_FILES)
    gpss_sim_fail (sim, "limit", _ ("At most %d files can be open at once."), GPSS_MAX_OPEN_FILES);
  *file = (GpssFile){ number, logical, g_strdup (path) };
  g_ptr_array_add (sim->files, file);
  return file;
}

/* At the current position, which then moves past it. */
void
gpss_file_insert (GpssSim *sim, GpssFile *file, const char *line)
{
  if (file->lines == NULL)
    file->lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ref_string_release);
  if (line == NULL || !gpss_sim_claim_memory (sim, (double) strlen (line) + LINE_OVERHEAD))
    return;
  file->position = MIN (file->position, file->lines->len);
  g_ptr_array_insert (file->lines, (int) file->position++, g_ref_string_new (line));
  file->changed = TRUE;
}

gboolean
gpss_file_load (GpssSim *sim, GpssFile *file, gboolean required)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = *file->path != '\0' && sim->host.read_file != NULL
                              ? sim->host.read_file (file->path, sim->host.file_data, &error)
                              : NULL;

  if (error != NULL && (required || !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)))
    gpss_sim_fail (sim, "file", "%s", error->message);
  gpss_file_insert (sim, file, NULL);
  for (char *line = text, *end; line != NULL && *line != '\0' && sim->failure == NULL; line = end)
    {
      end = strchr (line, '\n');
      if (end != NULL)
        *end++ = '\0';
      gpss_file_insert (sim, file, line);
    }
  file->position = 0;
  file->changed = FALSE;
  return sim->failure == NULL;
}

static void
replace_line (GpssSim *sim, GpssFile *file, const char *line)
{
  const guint wanted = file->position;

  while (file->lines->len <= wanted && sim->failure == NULL)
    {
      file->position = file->lines->len;
      gpss_file_insert (sim, file, "");
    }
  if (sim->failure != NULL || !gpss_sim_claim_memory (sim, (double) strlen (line)))
    return;
  sim->memory -= g_ref_string_length (file->lines->pdata[wanted]);
  g_ref_string_release (file->lines->pdata[wanted]);
  file->lines->pdata[wanted] = g_ref_string_new (line);
  file->position = wanted + 1;
  file->changed = TRUE;
}

/* One operation on a data stream. Returns an error code, 0, or -1 at the end of the lines. `value` goes in or out. */
static int
operate (GpssSim *sim, GpssBuiltin operation, gint64 number, GpssValue *value, gboolean replaces)
{
  static const int not_open[] = { [GPSS_BUILTIN_CLOSE] = CLOSE_ERROR,
                                  [GPSS_BUILTIN_READ] = READ_ERROR,
                                  [GPSS_BUILTIN_WRITE] = WRITE_ERROR,
                                  [GPSS_BUILTIN_SEEK] = SEEK_ERROR };
  GpssFile *file = gpss_file_find (sim, number, NULL);
  g_autofree char *text = gpss_value_dup_text (sim, *value);

  if (sim->failure != NULL || (file == NULL && operation != GPSS_BUILTIN_OPEN))
    return not_open[operation];
  if (operation == GPSS_BUILTIN_OPEN && file == NULL)
    gpss_file_load (sim, gpss_file_add (sim, number, NULL, text), FALSE);
  else if (operation == GPSS_BUILTIN_CLOSE)
    close_file (sim, file);
  else if (operation == GPSS_BUILTIN_READ && file->position >= file->lines->len)
    return -1;
  else if (operation == GPSS_BUILTIN_READ)
    *value = gpss_value_from_string (sim, file->lines->pdata[file->position++]);
  else if (operation == GPSS_BUILTIN_WRITE)
    (replaces ? replace_line : gpss_file_insert) (sim, file, text);
  else if (operation == GPSS_BUILTIN_SEEK)
    {
      const double line = gpss_value_to_number (sim, *value);

      file->position = (guint) CLAMP (line - 1, 0, G_MAXINT32);
    }
  return 0;
}

GpssValue
gpss_files_call (GpssSim *sim, GpssBuiltin builtin, const GpssValue *arguments)
{
  GpssValue value = arguments[1];
  const int code =
      operate (sim, builtin, gpss_number_to_integer (gpss_value_to_number (sim, arguments[0])), &value, FALSE);

  if (builtin == GPSS_BUILTIN_READ)
    return code == 0 ? value : gpss_value_from_string (sim, "");
  return code;
}

GpssOutcome
gpss_run_file_block (GpssSim *sim, GpssBlock *block, GpssXact *xact)
{
  const GpssAction *action = block->action;
  const GpssBuiltin operation = GPSS_BUILTIN_OPEN + (block->verb - GPSS_VERB_OPEN);
  const gboolean stores = operation == GPSS_BUILTIN_CLOSE || operation == GPSS_BUILTIN_READ;
  GpssValue value = stores ? 0 : gpss_evaluate (sim, action->operands[A], xact);
  const int code = operate (sim, operation, gpss_evaluate_integer (sim, action->operands[B], xact), &value,
                            action->words[D] == GPSS_WORD_OFF);

  if (stores && action->operands[A] != NULL && (code == 0 || operation == GPSS_BUILTIN_CLOSE))
    gpss_store_parameter (sim, gpss_block_entity (sim, block, xact), xact,
                          operation == GPSS_BUILTIN_CLOSE ? code : value);
  return gpss_xact_exit (sim, code != 0 ? action->operands[C] : NULL, xact);
}
