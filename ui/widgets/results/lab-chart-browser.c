/* Lists a run's topics, and draws the chosen ones. */
#include "config.h"

#include "ui/widgets/results/lab-chart-browser.h"

#include "ui/widgets/results/lab-chart-view.h"
#include "ui/widgets/results/lab-fit-dialog.h"
#include "ui/widgets/toolkit/lab-helpers.h"
#include "ui/widgets/toolkit/lab-paragraph.h"

#include <glib/gi18n.h>

struct _LabChartBrowser
{
  AdwBin parent_instance;
  GtkStack *stack;
  GtkListBox *list;
  LabChartView *chart;
  GtkWidget *partial, *fit_button;
  LabRun *run;
  GPtrArray *topics;
  GPtrArray *checks; /* for each topic, the button that overlays it */
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (LabChartBrowser, lab_chart_browser, ADW_TYPE_BIN)

static const LabTopic *
get_selected (LabChartBrowser *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  return row != NULL ? self->topics->pdata[gtk_list_box_row_get_index (row)] : NULL;
}

static GPtrArray *
list_shown (LabChartBrowser *self)
{
  GPtrArray *shown = g_ptr_array_new ();

  for (guint i = 0; i < self->topics->len; i++)
    if (gtk_check_button_get_active (self->checks->pdata[i]))
      g_ptr_array_add (shown, self->topics->pdata[i]);
  if (shown->len == 0 && get_selected (self) != NULL)
    g_ptr_array_add (shown, (gpointer) get_selected (self));
  return shown;
}

static void
redraw (LabChartBrowser *self)
{
  g_autoptr (GPtrArray) shown = list_shown (self);
  const LabRun *run = self->run;
  g_autoptr (LabChart) chart =
      shown->len > 0 ? lab_topics_draw ((const LabTopic *const *) shown->pdata, shown->len, &run, 1) : NULL;
  g_auto (GStrv) keys = lab_chart_browser_dup_keys (self);

  lab_chart_view_set_topics (self->chart, (const char *const *) keys, FALSE);
  lab_chart_view_set_chart (self->chart, chart);
  gtk_widget_set_visible (self->fit_button,
                          get_selected (self) != NULL && get_selected (self)->kind == LAB_TOPIC_HISTOGRAM);
}

static void
fit_table (LabChartBrowser *self)
{
  if (get_selected (self) != NULL && get_selected (self)->kind == LAB_TOPIC_HISTOGRAM)
    lab_fit_dialog_take_table (lab_fit_dialog_present (GTK_WIDGET (self), 0), self->run->report,
                               get_selected (self)->name);
}

static void
on_toggled (LabChartBrowser *self, GtkCheckButton *check)
{
  if (self->is_filling)
    return;
  if (gtk_check_button_get_active (check))
    {
      self->is_filling = TRUE;
      gtk_list_box_select_row (self->list,
                               GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (GTK_WIDGET (check), GTK_TYPE_LIST_BOX_ROW)));
      self->is_filling = FALSE;
    }
  redraw (self);
}

/* Choosing a row shows that chart alone; ticking others then lays them over it. */
static void
on_row_selected (LabChartBrowser *self, GtkListBoxRow *row)
{
  if (self->is_filling || row == NULL)
    return;
  self->is_filling = TRUE;
  for (guint i = 0; i < self->topics->len; i++)
    gtk_check_button_set_active (self->checks->pdata[i], self->topics->pdata[i] == get_selected (self)
                                                             && get_selected (self)->kind == LAB_TOPIC_OVER_TIME);
  self->is_filling = FALSE;
  redraw (self);
}

static void
add_row (LabChartBrowser *self, const LabTopic *topic)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6), *title = lab_paragraph_new (-1);
  g_autofree char *hint = g_strdup_printf (_ ("Overlay: %s"), topic->title);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "focus-on-click", FALSE, "visible",
                                   topic->kind == LAB_TOPIC_OVER_TIME, NULL);

  lab_set_accessible_name (check, hint);
  lab_offer_tooltip (check, hint);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  lab_paragraph_set_text (LAB_PARAGRAPH (title), topic->title);
  g_object_set (title, "valign", GTK_ALIGN_CENTER, "margin-top", 4, "margin-bottom", 4, NULL);
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box), check);
  gtk_list_box_append (self->list, box);
  g_ptr_array_add (self->checks, check);
}

static gboolean
have_same_keys (const GPtrArray *first, const GPtrArray *second)
{
  for (guint i = 0; first->len == second->len && i < first->len; i++)
    if (!g_str_equal (((const LabTopic *) first->pdata[i])->key, ((const LabTopic *) second->pdata[i])->key))
      return FALSE;
  return first->len == second->len;
}

static void
refill (LabChartBrowser *self, const char *const *shown_keys)
{
  GtkListBoxRow *row = NULL;

  self->is_filling = TRUE;
  lab_truncate_list (self->list, 0);
  g_ptr_array_set_size (self->checks, 0);
  for (guint i = 0; i < self->topics->len; i++)
    {
      const LabTopic *topic = self->topics->pdata[i];
      gboolean shown = g_strv_contains (shown_keys, topic->key);

      add_row (self, topic);
      gtk_check_button_set_active (self->checks->pdata[i], shown && topic->kind == LAB_TOPIC_OVER_TIME);
      if (shown && row == NULL)
        row = gtk_list_box_get_row_at_index (self->list, (int) i);
    }
  self->is_filling = row != NULL;
  gtk_list_box_select_row (self->list, row != NULL ? row : gtk_list_box_get_row_at_index (self->list, 0));
  self->is_filling = FALSE;
}

GStrv
lab_chart_browser_dup_keys (LabChartBrowser *self)
{
  g_autoptr (GPtrArray) shown = list_shown (self);
  GStrv keys = g_new0 (char *, shown->len + 1);

  for (guint i = 0; i < shown->len; i++)
    keys[i] = g_strdup (((const LabTopic *) shown->pdata[i])->key);
  return keys;
}

void
lab_chart_browser_set_run (LabChartBrowser *self, const LabRun *run)
{
  g_return_if_fail (LAB_IS_CHART_BROWSER (self));

  g_auto (GStrv) keys = lab_chart_browser_dup_keys (self);
  g_autoptr (GPtrArray) old_topics = self->topics;

  g_clear_pointer (&self->run, lab_run_unref);
  self->run = lab_run_ref (run);
  self->topics = lab_topics_list (run);
  if (!have_same_keys (old_topics, self->topics))
    refill (self, (const char *const *) keys);
  gtk_stack_set_visible_child_name (self->stack, self->topics->len > 0 ? "charts" : "empty");
  gtk_widget_set_visible (self->partial, run->recording != NULL && run->recording->is_partial);
  redraw (self);
}

static void
lab_chart_browser_finalize (GObject *object)
{
  LabChartBrowser *self = LAB_CHART_BROWSER (object);

  g_clear_pointer (&self->run, lab_run_unref);
  g_ptr_array_unref (self->topics);
  g_ptr_array_unref (self->checks);
  G_OBJECT_CLASS (lab_chart_browser_parent_class)->finalize (object);
}

static void
lab_chart_browser_class_init (LabChartBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lab_chart_browser_finalize;
  g_type_ensure (LAB_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-chart-browser.ui");
  gtk_widget_class_bind_template_child (widget_class, LabChartBrowser, stack);
  gtk_widget_class_bind_template_child (widget_class, LabChartBrowser, list);
  gtk_widget_class_bind_template_child (widget_class, LabChartBrowser, chart);
  gtk_widget_class_bind_template_child (widget_class, LabChartBrowser, partial);
  gtk_widget_class_bind_template_child (widget_class, LabChartBrowser, fit_button);
  gtk_widget_class_bind_template_callback (widget_class, fit_table);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
lab_chart_browser_init (LabChartBrowser *self)
{
  self->topics = g_ptr_array_new ();
  self->checks = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  lab_chart_view_offer_readings (self->chart);
}
