/* The file is JSON. The profile is one member of it: a little-endian GVariant, in Base64. That is a list, in which
 * each profile is followed by its `stopping`, if it has one. */
#include "engine/assign/self-check.h"

#include "engine/deck/files/source.h"
#include "engine/report/json.h"
#include "engine/report/text.h"

#include <glib/gi18n.h>

/* Raise it when a quantity is added or is measured otherwise. */
#define FORMAT 2
/* The kind; whether it serves, delays and is given back; a bit for each stay; exits; capacity, stated time and spread,
 * limit, units; the runs. */
#define ELEMENT "(ubbbuuddddd@ad)"
/* The kind, value, spread and passes of each. */
#define NUMBERS "a(uddd)"
#define PROFILE_TYPE "(a(ubbbuudddddad)" NUMBERS "ubbbuuutxddd)"
#define PROFILE "(@a(ubbbuudddddad)@" NUMBERS "ubbbuuutxddd)"

static GVariant *
pack_numbers (const GpssProfile *profile)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (NUMBERS));

  for (GpssNumberKind kind = 0; kind < GPSS_N_NUMBER_KINDS; kind++)
    for (guint index = 0; index < profile->numbers[kind]->len; index++)
      {
        const GpssNumber *number = &g_array_index (profile->numbers[kind], GpssNumber, index);

        g_variant_builder_add (&list, "(uddd)", kind, number->value, number->spread, number->passes);
      }
  return g_variant_builder_end (&list);
}

static void
unpack_numbers (GVariant *list, GpssProfile *profile)
{
  for (gsize index = 0; index < g_variant_n_children (list); index++)
    {
      GpssNumber number = { 0 };
      guint kind;

      g_variant_get_child (list, index, "(uddd)", &kind, &number.value, &number.spread, &number.passes);
      g_array_append_val (profile->numbers[kind % GPSS_N_NUMBER_KINDS], number);
    }
}

static guint
pack_stays (const GpssElement *element)
{
  guint bits = 0;

  for (GpssQueueEnd stay = 0; stay < GPSS_N_QUEUE_ENDS; stay++)
    bits |= (guint) (element->places.stays[stay] != 0) << stay;
  return bits;
}

static GVariant *
pack_elements (const GPtrArray *elements)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_ARRAY);

  for (guint index = 0; index < elements->len; index++)
    {
      const GpssElement *element = elements->pdata[index];

      g_variant_builder_add (
          &list, ELEMENT, element->kind, element->serves, element->places.delay != 0, element->places.give != 0,
          pack_stays (element), element->exit_count, element->capacity, element->stated[0], element->stated[1],
          element->limit, element->least_units,
          g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, element->runs->data, element->runs->len, sizeof (double)));
    }
  return g_variant_builder_end (&list);
}

static gboolean
unpack_element (GVariant *list, gsize index, GpssProfile *profile)
{
  GpssElement *element = g_new0 (GpssElement, 1);
  g_autoptr (GVariant) runs = NULL;
  gsize count;
  guint stays;

  element->runs = g_array_new (FALSE, FALSE, sizeof (double));
  g_ptr_array_add (profile->elements, element);
  g_variant_get_child (list, index, ELEMENT, &element->kind, &element->serves, &element->places.delay,
                       &element->places.give, &stays, &element->exit_count, &element->capacity, &element->stated[0],
                       &element->stated[1], &element->limit, &element->least_units, &runs);

  for (GpssQueueEnd stay = 0; stay < GPSS_N_QUEUE_ENDS; stay++)
    element->places.stays[stay] = stays >> stay & 1;

  const double *values = g_variant_get_fixed_array (runs, &count, sizeof (double));
  g_array_append_vals (element->runs, values, (guint) count);
  return count == (gsize) profile->run_count * GPSS_N_QUANTITIES && element->kind <= GPSS_ELEMENT_QUEUE
         && (element->kind == GPSS_ELEMENT_WHOLE) == (index == 0);
}

/* Takes `value`. */
static GVariant *
swap_if_big_endian (GVariant *value)
{
  g_autoptr (GVariant) own = g_variant_ref_sink (value);

  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (own) : g_steal_pointer (&own);
}

static GVariant *
pack_profiles (const GpssProfile *profile)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_ARRAY);

  for (; profile != NULL; profile = profile->stopping)
    g_variant_builder_add (&list, PROFILE, pack_elements (profile->elements), pack_numbers (profile), profile->dialect,
                           profile->has_tables, profile->disables, profile->preempts, profile->idle_exit_count,
                           profile->run_count, profile->skipped_count, profile->effort, profile->start_count,
                           profile->work, profile->delay_count, profile->departures);
  return g_variant_builder_end (&list);
}

char *
gpss_self_check_to_text (const GpssSelfCheck *check)
{
  g_autoptr (GVariant) packed = swap_if_big_endian (pack_profiles (check->profile));
  g_autofree char *digits = g_base64_encode (g_variant_get_data (packed), g_variant_get_size (packed));
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, digits, -1);
  g_autoptr (json_t) object =
      json_pack ("{si so so so ss ss}", "format", FORMAT, "title", gpss_text_to_json (check->title), "student",
                 gpss_text_to_json (check->student), "task", gpss_text_to_json (check->task), "sha256", digest,
                 "behaviour", digits);

  return gpss_json_to_text (object);
}

static GpssProfile *
unpack_profile (GVariant *list, gsize place)
{
  g_autoptr (GVariant) elements = NULL, numbers = NULL;
  g_autoptr (GpssProfile) profile = gpss_profile_new (NULL);

  g_variant_get_child (list, place, PROFILE, &elements, &numbers, &profile->dialect, &profile->has_tables,
                       &profile->disables, &profile->preempts, &profile->idle_exit_count, &profile->run_count,
                       &profile->skipped_count, &profile->effort, &profile->start_count, &profile->work,
                       &profile->delay_count, &profile->departures);
  if (profile->run_count == 0 || profile->dialect >= GPSS_DIALECT_COUNT || g_variant_n_children (elements) == 0)
    return NULL;
  unpack_numbers (numbers, profile);
  for (gsize index = 0; index < g_variant_n_children (elements); index++)
    if (!unpack_element (elements, index, profile))
      return NULL;
  return g_steal_pointer (&profile);
}

static GpssProfile *
unpack_profiles (const char *digits)
{
  gsize size;
  guchar *data = g_base64_decode (digits, &size);
  g_autoptr (GVariant) list =
      swap_if_big_endian (g_variant_new_from_data (G_VARIANT_TYPE ("a" PROFILE_TYPE), data, size, FALSE, g_free, data));
  GpssProfile *profile = g_variant_n_children (list) > 0 ? unpack_profile (list, 0) : NULL;

  if (profile != NULL && g_variant_n_children (list) > 1)
    profile->stopping = unpack_profile (list, 1);
  return profile;
}

GpssSelfCheck *
gpss_self_check_load (GFile *file, GError **error)
{
  g_autoptr (GpssSource) source = gpss_source_load (file, NULL, error);
  g_autoptr (json_t) object = source != NULL ? json_loads (source->text, 0, NULL) : NULL;
  const char *title = "", *student = "", *task = "", *digest = "", *digits = "";
  int format = 0;

  if (source == NULL)
    return NULL;
  json_unpack (object, "{si ss ss ss ss ss}", "format", &format, "title", &title, "student", &student, "task", &task,
               "sha256", &digest, "behaviour", &digits);

  g_autofree char *own_digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, digits, -1);
  GpssProfile *profile = format == FORMAT && g_str_equal (digest, own_digest) ? unpack_profiles (digits) : NULL;
  if (profile != NULL)
    return g_memdup2 (&(GpssSelfCheck){ gpss_text_printable (title), gpss_text_printable (student),
                                        gpss_text_printable (task), profile },
                      sizeof (GpssSelfCheck));
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The self-check file is damaged, or is from another version of GPSS Lab."));
  return NULL;
}

void
gpss_self_check_free (GpssSelfCheck *check)
{
  g_free (check->title);
  g_free (check->student);
  g_free (check->task);
  gpss_profile_free (check->profile);
  g_free (check);
}
