/* The file is three lines: a heading, the SHA-256 of the third line, and the Base64 of a little-endian GVariant. So
 * figures keep every bit, and a part that was cut short or altered is noticed. */
#include "engine/study/shard.h"

#include "config.h"
#include "engine/study/error.h"

#include <glib/gi18n.h>
#include <string.h>

#define HEADING "GPSS Lab experiment shard"
#define MAX_SHARDS 100000
#define MISSING_TO_NAME 10

/* What all parts must agree on: the program's version, the count of parts, the deck's name, text and dialect, and the
 * plan's lines. */
#define IDENTITY_TYPE "(susssas)"
/* The identity, the part's number, the files read, `most_states`, the faults, and the states and values of its runs. */
#define SHARD_TYPE "(" IDENTITY_TYPE "ua{ss}ata(uus)ayad)"

enum
{
  MEMBER_IDENTITY,
  MEMBER_NUMBER,
  MEMBER_FILES,
  MEMBER_MOST_STATES,
  MEMBER_FAULTS,
  MEMBER_STATES,
  MEMBER_VALUES,
};

struct _GpssMerge
{
  GVariant *identity; /* NULL until a part has been added */
  GpssRuns *runs;
  guint count;
  gboolean *seen;
};

gboolean
gpss_shard_parse (const char *text, GpssShard *shard, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "/", 2);
  guint64 number, count;

  if (g_strv_length (parts) < 2 || !g_ascii_string_to_unsigned (parts[1], 10, 1, MAX_SHARDS, &count, NULL)
      || !g_ascii_string_to_unsigned (parts[0], 10, 1, count, &number, NULL))
    return gpss_study_refuse (error, _ ("“%s” is not a shard such as 3/8. Shards are numbered from 1."), text);
  *shard = (GpssShard){ (guint) number, (guint) count };
  return TRUE;
}

static GVariant *
pack_identity (const GpssStudy *study, guint count)
{
  const GpssDeck *deck = gpss_model_get_deck (gpss_study_get_design (study, 0)->model);
  const GPtrArray *lines = study->plan->lines;

  return g_variant_new ("(susss@as)", PACKAGE_VERSION, count, study->name, deck->text,
                        gpss_dialect_name (deck->dialect),
                        g_variant_new_strv ((const char *const *) lines->pdata, lines->len));
}

static GVariant *
pack_files (GHashTable *texts)
{
  GVariantBuilder files = G_VARIANT_BUILDER_INIT ((const GVariantType *) "a{ss}");
  GHashTableIter iterator;
  gpointer name, text;

  g_hash_table_iter_init (&iterator, texts);
  while (g_hash_table_iter_next (&iterator, &name, &text))
    g_variant_builder_add (&files, "{ss}", name, text);
  return g_variant_builder_end (&files);
}

static GVariant *
pack_faults (const GpssRuns *runs)
{
  GVariantBuilder faults = G_VARIANT_BUILDER_INIT ((const GVariantType *) "a(uus)");

  for (guint cell = 0; cell < runs->study->cell_count; cell++)
    if (runs->faults[cell].replication != 0)
      g_variant_builder_add (&faults, "(uus)", cell, runs->faults[cell].replication, runs->faults[cell].message);
  return g_variant_builder_end (&faults);
}

static GVariant *
pack (const GpssRuns *runs, GpssShard shard)
{
  const GpssStudy *study = runs->study;
  g_autoptr (GByteArray) states = g_byte_array_new ();
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint run = 0; run < gpss_runs_get_total (runs); run++)
    if (gpss_shard_has_run (shard, study, run))
      {
        g_byte_array_append (states, &runs->states[run], 1);
        g_array_append_vals (values, gpss_runs_get_values (runs, run), study->measures->len);
      }

  GVariant *members[] = {
    pack_identity (study, shard.count),
    g_variant_new_uint32 (shard.number),
    pack_files (gpss_inputs_get_texts (study->inputs)),
    g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, runs->most_states, study->designs->len, sizeof (guint64)),
    pack_faults (runs),
    g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, states->data, states->len, 1),
    g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, values->data, values->len, sizeof (double)),
  };

  return g_variant_ref_sink (g_variant_new_tuple (members, G_N_ELEMENTS (members)));
}

static GVariant *
order_bytes (GVariant *variant)
{
  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (variant) : g_variant_byteswap (variant);
}

char *
gpss_shard_write (const GpssRuns *runs, GpssShard shard)
{
  g_autoptr (GVariant) native = pack (runs, shard);
  g_autoptr (GVariant) part = order_bytes (native);
  g_autofree char *body = g_base64_encode (g_variant_get_data (part), g_variant_get_size (part));
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, body, -1);

  return g_strdup_printf (HEADING " %u/%u\n%s\n%s\n", shard.number, shard.count, checksum, body);
}

static gboolean
refuse_damaged (GError **error)
{
  return gpss_study_refuse (error, _ ("The shard is damaged or cut short. Run it again."));
}

static GVariant *
unwrap (GBytes *file, GError **error)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", 3);
  const gboolean is_whole = g_strv_length (lines) == 3;
  g_autofree char *checksum =
      g_compute_checksum_for_string (G_CHECKSUM_SHA256, is_whole ? g_strchomp (lines[2]) : "", -1);
  gsize size;

  if (lines[0] == NULL || !g_str_has_prefix (lines[0], HEADING))
    gpss_study_refuse (error, _ ("This is not the output of “gpss experiment --shard”."));
  else if (!is_whole || !g_str_equal (g_strchomp (lines[1]), checksum))
    refuse_damaged (error);
  else
    {
      guchar *data = g_base64_decode (lines[2], &size);
      g_autoptr (GVariant) part =
          g_variant_ref_sink (g_variant_new_from_data (G_VARIANT_TYPE (SHARD_TYPE), data, size, FALSE, g_free, data));

      return order_bytes (part);
    }
  return NULL;
}

GpssMerge *
gpss_merge_new (void)
{
  return g_new0 (GpssMerge, 1);
}

void
gpss_merge_free (GpssMerge *merge)
{
  g_clear_pointer (&merge->identity, g_variant_unref);
  g_clear_pointer (&merge->runs, gpss_runs_free);
  g_free (merge->seen);
  g_free (merge);
}

static gboolean
add_files (GpssInputs *inputs, GVariant *part, GError **error)
{
  g_autoptr (GVariantIter) files = NULL;
  const char *name, *text;

  g_variant_get_child (part, MEMBER_FILES, "a{ss}", &files);
  while (g_variant_iter_next (files, "{&s&s}", &name, &text))
    if (!gpss_inputs_add (inputs, name, text))
      return gpss_study_refuse (error, _ ("The shard read another “%s” than those before it."), name);
  return TRUE;
}

static gboolean
begin (GpssMerge *merge, GVariant *part, GVariant *identity, GError **error)
{
  g_autoptr (GpssPlan) plan = gpss_plan_new ();
  g_autoptr (GpssInputs) inputs = gpss_inputs_new (NULL);
  g_autofree const char **lines = NULL;
  const char *version, *name, *text, *dialect;

  g_variant_get (identity, "(&su&s&s&s^a&s)", &version, &merge->count, &name, &text, &dialect, &lines);
  if (!g_str_equal (version, PACKAGE_VERSION))
    return gpss_study_refuse (error, _ ("The shard was made by version %s of the program. Merge it with that one."),
                              version);
  if (merge->count > MAX_SHARDS || !add_files (inputs, part, NULL))
    return refuse_damaged (error);
  for (guint index = 0; lines[index] != NULL; index++)
    if (!gpss_plan_add_line (plan, lines[index], error))
      return FALSE;

  g_autoptr (GpssStudy) study = gpss_study_new (name, text, gpss_dialect_from_name (dialect), g_steal_pointer (&plan),
                                                g_steal_pointer (&inputs), error);

  if (study == NULL)
    return FALSE;
  merge->identity = g_variant_ref (identity);
  merge->runs = gpss_runs_new (study);
  merge->seen = g_new0 (gboolean, merge->count + 1);
  return TRUE;
}

static gboolean
add_values (GpssRuns *runs, GpssShard shard, GVariant *part, GError **error)
{
  g_autoptr (GVariant) state_member = g_variant_get_child_value (part, MEMBER_STATES);
  g_autoptr (GVariant) value_member = g_variant_get_child_value (part, MEMBER_VALUES);
  const gsize measures = runs->study->measures->len;
  gsize state_count, value_count, taken = 0;
  const guint8 *states = g_variant_get_fixed_array (state_member, &state_count, 1);
  const double *values = g_variant_get_fixed_array (value_member, &value_count, sizeof (double));

  for (guint run = 0; run < gpss_runs_get_total (runs); run++)
    {
      if (!gpss_shard_has_run (shard, runs->study, run))
        continue;
      if (taken == state_count || value_count != state_count * measures || states[taken] > GPSS_RUN_FAILED)
        return refuse_damaged (error);
      if (states[taken] == GPSS_RUN_WAITING)
        return gpss_study_refuse (error, _ ("The shard was interrupted before all its runs were made. Run it again."));
      runs->states[run] = states[taken];
      memcpy (gpss_runs_get_values (runs, run), values + measures * taken++, measures * sizeof (double));
    }
  return TRUE;
}

static void
add_remarks (GpssRuns *runs, GVariant *part)
{
  g_autoptr (GVariantIter) most_states = NULL;
  g_autoptr (GVariantIter) faults = NULL;
  guint cell, replication;
  const char *message;
  guint64 states;

  g_variant_get_child (part, MEMBER_MOST_STATES, "at", &most_states);
  for (guint design = 0; design < runs->study->designs->len && g_variant_iter_next (most_states, "t", &states);
       design++)
    runs->most_states[design] = MAX (runs->most_states[design], states);
  g_variant_get_child (part, MEMBER_FAULTS, "a(uus)", &faults);
  while (g_variant_iter_next (faults, "(uu&s)", &cell, &replication, &message))
    if (cell < runs->study->cell_count)
      gpss_runs_note_fault (runs, cell, replication, message);
}

gboolean
gpss_merge_add (GpssMerge *merge, GBytes *file, GError **error)
{
  g_autoptr (GVariant) part = unwrap (file, error);
  g_autoptr (GVariant) identity = part != NULL ? g_variant_get_child_value (part, MEMBER_IDENTITY) : NULL;
  guint number;

  if (part == NULL || (merge->identity == NULL && !begin (merge, part, identity, error)))
    return FALSE;
  if (!g_variant_equal (identity, merge->identity))
    return gpss_study_refuse (error, _ ("The shard belongs to another experiment than those before it: the model, the "
                                        "plan, the number of shards or the program’s version differs."));
  g_variant_get_child (part, MEMBER_NUMBER, "u", &number);
  if (number == 0 || number > merge->count)
    return refuse_damaged (error);
  if (merge->seen[number])
    return gpss_study_refuse (error, _ ("Shard %u/%u is given twice."), number, merge->count);
  if (!add_files (merge->runs->study->inputs, part, error)
      || !add_values (merge->runs, (GpssShard){ number, merge->count }, part, error))
    return FALSE;
  add_remarks (merge->runs, part);
  merge->seen[number] = TRUE;
  return TRUE;
}

GpssRuns *
gpss_merge_finish (GpssMerge *merge, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint missing = 0;

  g_return_val_if_fail (merge->runs != NULL, NULL);

  for (guint number = 1; number <= merge->count; number++)
    if (!merge->seen[number] && missing++ < MISSING_TO_NAME)
      g_string_append_printf (names, "%s%u/%u", missing > 1 ? ", " : "", number, merge->count);
  if (missing == 0)
    return g_steal_pointer (&merge->runs);
  g_string_append (names, missing > MISSING_TO_NAME ? "…" : "");
  gpss_study_refuse (error, ngettext ("%u shard is missing: %s", "%u shards are missing: %s", missing), missing,
                     names->str);
  return NULL;
}
