#include "ui/widgets/run/lab-animator.h"

#include "ui/figures/animation/scene.h"
#include "ui/widgets/run/lab-run-view.h"

typedef struct
{
  AdwAnimation *glide;
  LabPen *pen;
  LabScene *scene, *earlier; /* the second is of the step before */
  guint64 step;
} Animator;

static Animator *
get_animator (LabCanvas *canvas)
{
  return g_object_get_data (G_OBJECT (canvas), "lab-animator");
}

static void
free_animator (gpointer data)
{
  Animator *animator = data;

  g_clear_pointer (&animator->scene, lab_scene_free);
  g_clear_pointer (&animator->earlier, lab_scene_free);
  g_object_unref (animator->glide);
  lab_pen_free (animator->pen);
  g_free (animator);
}

/* The diagram of an edited deck has other blocks than the run, so nothing is shown on it. */
static const GpssSnapshot *
get_shown_snapshot (LabRunner *runner, const LabDiagram *diagram)
{
  const GpssSnapshot *snapshot = lab_runner_get_snapshot (runner);
  const GpssModel *model = gpss_flow_get_model (lab_diagram_get_flow (diagram));

  if (snapshot == NULL || lab_runner_is_stale (runner)
      || gpss_model_count_blocks (model) != gpss_model_count_blocks (snapshot->model))
    return NULL;
  return snapshot;
}

/* A diagram that is all in view must stand still. */
static void
follow (LabCanvas *canvas, const LabDiagram *diagram, guint block)
{
  if (block == 0)
    return;

  LabRect box = lab_diagram_get_block (diagram, block)->box, view = lab_canvas_get_visible (canvas);

  if (!lab_rect_contains (view, (LabPoint){ box.x, box.y })
      || !lab_rect_contains (view, (LabPoint){ box.x + box.width, box.y + box.height }))
    lab_canvas_scroll_to_block (canvas, block);
}

static void
update (LabCanvas *canvas, LabRunner *runner)
{
  Animator *animator = get_animator (canvas);
  const LabDiagram *diagram = lab_document_get_diagram (lab_runner_get_document (runner));
  const GpssSnapshot *snapshot = get_shown_snapshot (runner, diagram);
  gboolean has_moved = snapshot == NULL || snapshot->view.steps != animator->step;

  if (has_moved)
    {
      g_clear_pointer (&animator->earlier, lab_scene_free);
      animator->earlier = g_steal_pointer (&animator->scene);
      animator->step = snapshot == NULL ? 0 : snapshot->view.steps;
    }
  g_clear_pointer (&animator->scene, lab_scene_free);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  if (snapshot == NULL)
    return;

  animator->scene = lab_scene_new (diagram, snapshot, animator->earlier);
  if (!has_moved)
    return;
  lab_run_view_start_glide (animator->glide, runner);
  if (lab_runner_is_slow (runner) && !gpss_snapshot_is_over (snapshot))
    follow (canvas, diagram, lab_scene_get_focus (animator->scene));
}

static void
on_model_changed (LabCanvas *canvas)
{
  update (canvas, lab_run_view_get_runner (canvas));
}

static void
paint (LabCanvas *canvas, cairo_t *cairo, const LabDiagram *diagram, const LabTheme *theme, const LabRect *visible)
{
  Animator *animator = get_animator (canvas);
  LabRunner *runner = lab_run_view_get_runner (canvas);
  LabBrush brush = lab_run_view_make_brush (cairo, animator->pen, runner, animator->glide);

  if (animator->scene != NULL)
    lab_scene_paint (animator->scene, &brush, *visible);
  lab_paint_breakpoints (diagram, lab_runner_get_breakpoints (runner), &brush);
}

static gboolean
claim_click (LabCanvas *canvas, double x, double y)
{
  const LabScene *scene = get_animator (canvas)->scene;
  guint32 xact = scene == NULL ? 0 : lab_scene_find (scene, (LabPoint){ x, y });

  if (xact != 0)
    lab_runner_select (lab_run_view_get_runner (canvas), xact);
  return xact != 0;
}

void
lab_animator_attach (LabRunner *runner, LabCanvas *canvas)
{
  Animator *animator = g_new0 (Animator, 1);

  animator->glide = lab_run_view_new_glide (GTK_WIDGET (canvas));
  animator->pen = lab_pen_new ();
  g_object_set_data_full (G_OBJECT (canvas), "lab-animator", animator, free_animator);
  lab_run_view_follow (GTK_WIDGET (canvas), runner, "snapshot-changed", (LabRunViewFunc) update);
  g_signal_connect_object (runner, "state-changed", G_CALLBACK (gtk_widget_queue_draw), canvas, G_CONNECT_SWAPPED);
  g_signal_connect_object (lab_runner_get_document (runner), "model-changed", G_CALLBACK (on_model_changed), canvas,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (canvas, "paint-overlay", G_CALLBACK (paint), NULL);
  g_signal_connect (canvas, "claim-click", G_CALLBACK (claim_click), NULL);
}
