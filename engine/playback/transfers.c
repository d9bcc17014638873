#include "engine/playback/transfers.h"

typedef struct
{
  GRefString *text;
  GError *error;
} Transfer;

static void
clear_transfer (gpointer data)
{
  Transfer *transfer = data;

  g_clear_pointer (&transfer->text, g_ref_string_release);
  g_clear_error (&transfer->error);
}

GArray *
gpss_transfers_new (void)
{
  GArray *transfers = g_array_new (FALSE, FALSE, sizeof (Transfer));

  g_array_set_clear_func (transfers, clear_transfer);
  return transfers;
}

void
gpss_transfers_add (GArray *transfers, const char *text, const GError *error)
{
  /* Interned, as a deck may open the same file for every transaction. */
  Transfer transfer = {
    text == NULL ? NULL : g_ref_string_new_intern (text),
    error == NULL ? NULL : g_error_copy (error),
  };

  g_array_append_val (transfers, transfer);
}

gboolean
gpss_transfers_replay (const GArray *transfers, guint index, char **text, GError **error)
{
  g_assert (index < transfers->len);

  const Transfer *transfer = &g_array_index (transfers, Transfer, index);

  if (transfer->error != NULL)
    g_propagate_error (error, g_error_copy (transfer->error));
  if (text != NULL)
    *text = g_strdup (transfer->text);
  return transfer->error == NULL;
}
