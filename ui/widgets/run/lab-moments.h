/* The reasons or the chain-table rows of a snapshot as a list model. Items are made only for rows on the screen. */
#pragma once

#include <gio/gio.h>

/* A list model's item: one reason or one row of the chain table. */
#define LAB_TYPE_MOMENT (lab_moment_get_type ())
G_DECLARE_FINAL_TYPE (LabMoment, lab_moment, LAB, MOMENT, GObject)

gconstpointer lab_moment_get_data (LabMoment *self);

/* A GListModel of LabMoment over an array that is replaced whole. */
#define LAB_TYPE_MOMENTS (lab_moments_get_type ())
G_DECLARE_FINAL_TYPE (LabMoments, lab_moments, LAB, MOMENTS, GObject)

LabMoments *lab_moments_new (GBoxedCopyFunc ref, GDestroyNotify unref);
/* `members` may be NULL. Only what differs is announced; the result is whether anything did. */
gboolean lab_moments_set (LabMoments *self, const GPtrArray *members);
