#include "ui/widgets/run/lab-moments.h"

struct _LabMoment
{
  GObject parent_instance;
  gpointer data;
  GDestroyNotify unref;
};

struct _LabMoments
{
  GObject parent_instance;
  GPtrArray *members;
  GBoxedCopyFunc ref;
  GDestroyNotify unref;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE (LabMoment, lab_moment, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE_WITH_CODE (LabMoments, lab_moments, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

gconstpointer
lab_moment_get_data (LabMoment *self)
{
  return self->data;
}

static void
lab_moment_finalize (GObject *object)
{
  LAB_MOMENT (object)->unref (LAB_MOMENT (object)->data);
  G_OBJECT_CLASS (lab_moment_parent_class)->finalize (object);
}

static void
lab_moment_class_init (LabMomentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_moment_finalize;
}

static void
lab_moment_init (LabMoment *self)
{
}

static GType
get_item_type (GListModel *model)
{
  return LAB_TYPE_MOMENT;
}

static guint
get_n_items (GListModel *model)
{
  return LAB_MOMENTS (model)->members->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  LabMoments *self = LAB_MOMENTS (model);

  if (position >= self->members->len)
    return NULL;

  LabMoment *moment = g_object_new (LAB_TYPE_MOMENT, NULL);

  moment->data = self->ref (self->members->pdata[position]);
  moment->unref = self->unref;
  return moment;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

gboolean
lab_moments_set (LabMoments *self, const GPtrArray *members)
{
  guint old_count = self->members->len, count = members == NULL ? 0 : members->len, kept = 0;

  while (kept < MIN (old_count, count) && self->members->pdata[kept] == members->pdata[kept])
    kept++;
  g_ptr_array_set_size (self->members, (int) kept);
  for (guint i = kept; i < count; i++)
    g_ptr_array_add (self->members, self->ref (members->pdata[i]));
  if (kept == MAX (old_count, count))
    return FALSE;
  g_list_model_items_changed (G_LIST_MODEL (self), kept, old_count - kept, count - kept);
  return TRUE;
}

static void
lab_moments_finalize (GObject *object)
{
  g_ptr_array_unref (LAB_MOMENTS (object)->members);
  G_OBJECT_CLASS (lab_moments_parent_class)->finalize (object);
}

static void
lab_moments_class_init (LabMomentsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_moments_finalize;
}

static void
lab_moments_init (LabMoments *self)
{
}

LabMoments *
lab_moments_new (GBoxedCopyFunc ref, GDestroyNotify unref)
{
  LabMoments *self = g_object_new (LAB_TYPE_MOMENTS, NULL);

  self->members = g_ptr_array_new_with_free_func (unref);
  self->ref = ref;
  self->unref = unref;
  return self;
}
