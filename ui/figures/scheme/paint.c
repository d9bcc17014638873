/* Paints the floor plan, the wires, the stages and their words, in that order. */
#include "ui/figures/scheme/paint.h"

#include "ui/figures/animation/pen.h"
#include "ui/figures/scheme/gallery.h"
#include "ui/figures/scheme/icons.h"
#include "ui/figures/scheme/moment.h"

#include <math.h>

#define THINNEST 1.2
#define THICKEST 6.0
#define LONG_WIRE 320.0
#define ICON_SIZE 32.0
#define FLOOR_WIDTH 900.0
/* Below this scale the small words cannot be read, and only hide the wires. */
#define LEAST_SCALE_OF_FIGURES 0.42
#define HEAVY_LOAD 0.9

typedef struct
{
  const LabSchemeWords *words;
  const LabScheme *scheme;
  const LabEasel *easel;
  cairo_t *cairo;
  const LabTheme *theme;
  PangoLayout *plain, *bold;
  guint64 most_flow;
  gboolean shows_figures;
} Painter;

/* Pictures */

/* Where the floor plan lies; an empty rectangle if there is none. */
static LabRect
get_floor (const LabScheme *scheme)
{
  const GpssLook *look = gpss_looks_find (scheme->looks, GPSS_FLOOR_KEY);
  const LabFigure *picture = lab_gallery_find (look->picture);
  const double width = look->width > 0 ? look->width : FLOOR_WIDTH;

  return picture != NULL ? (LabRect){ look->x, look->y, width, width * picture->height / picture->width }
                         : (LabRect){ 0 };
}

LabRect
lab_scheme_get_extent (const LabScheme *scheme)
{
  const LabRect floor = get_floor (scheme);

  return floor.width > 0 ? lab_rect_union (floor, scheme->bounds) : scheme->bounds;
}

/* It is paled, so that wires and words can be read over it. */
static void
paint_floor (const Painter *painter)
{
  const LabRect floor = get_floor (painter->scheme);
  const LabFigure *picture = lab_gallery_find (gpss_looks_find (painter->scheme->looks, GPSS_FLOOR_KEY)->picture);
  const LabColor paper = painter->theme->paper;

  if (picture == NULL)
    return;
  lab_figure_paint (picture, painter->cairo, painter->theme, floor.x, floor.y, floor.width / picture->width);
  cairo_set_source_rgba (painter->cairo, paper.red, paper.green, paper.blue, 0.6);
  cairo_rectangle (painter->cairo, floor.x, floor.y, floor.width, floor.height);
  cairo_fill (painter->cairo);
}

static void
paint_icon (const Painter *painter, const LabStageShape *shape)
{
  const LabFigure *picture = lab_gallery_find (shape->look->picture);
  const LabIcon *icon = lab_icon_find (shape->look->icon);
  const LabPoint centre = { shape->centre.x, shape->symbol.y - LAB_ICON_ROOM / 2 - 1 };

  if (picture != NULL)
    {
      const double scale = fmin (shape->room.width / picture->width, (LAB_ICON_ROOM - 2) / picture->height);

      lab_figure_paint (picture, painter->cairo, painter->theme, centre.x - scale * picture->width / 2,
                        centre.y - scale * picture->height / 2, scale);
    }
  else if (icon != NULL)
    lab_icon_paint (icon, painter->cairo, centre, ICON_SIZE);
}

/* Wires */

/* Wires that share a stretch must have their dashes in step: routes share their ends, and influences their starts. */
typedef enum
{
  STROKE_SOLID,
  STROKE_DASHED_FROM_START,
  STROKE_DASHED_FROM_END,
} Stroke;

static void
paint_head (cairo_t *cairo, LabPoint tip, LabPoint behind, double width)
{
  cairo_save (cairo);
  cairo_translate (cairo, tip.x, tip.y);
  cairo_rotate (cairo, atan2 (tip.y - behind.y, tip.x - behind.x));
  cairo_move_to (cairo, 0, 0);
  cairo_line_to (cairo, -7 - width, -3 - 0.7 * width);
  cairo_line_to (cairo, -7 - width, 3 + 0.7 * width);
  cairo_fill (cairo);
  cairo_restore (cairo);
}

/* A long one has a second head on the way. The line stops inside its head, which would otherwise be blunt. */
static void
paint_arrow (cairo_t *cairo, const LabWire *wire, double width, Stroke stroke)
{
  static const double dashes[] = { 5, 3.5 };
  const gboolean is_dashed = stroke != STROKE_SOLID;
  const double phase = stroke == STROKE_DASHED_FROM_END ? -fmod (wire->length, dashes[0] + dashes[1]) : 0;
  const guint last = wire->points->len - 1;
  const LabPoint tip = g_array_index (wire->points, LabPoint, last);
  const double back = copysign (7 + width, g_array_index (wire->points, LabPoint, MAX (last, 1) - 1).x - tip.x);

  for (guint index = 0; index < last; index++)
    cairo_line_to (cairo, g_array_index (wire->points, LabPoint, index).x,
                   g_array_index (wire->points, LabPoint, index).y);
  cairo_line_to (cairo, tip.x + back * 0.8, tip.y);
  cairo_set_line_width (cairo, width);
  cairo_set_dash (cairo, dashes, is_dashed ? G_N_ELEMENTS (dashes) : 0, phase);
  cairo_stroke (cairo);
  cairo_set_dash (cairo, NULL, 0, 0);
  paint_head (cairo, tip, (LabPoint){ tip.x + back, tip.y }, width);
  if (wire->length > LONG_WIRE && !is_dashed)
    paint_head (cairo, lab_wire_locate (wire, 0.6), lab_wire_locate (wire, 0.6 - 8 / wire->length), width + 1);
}

static gboolean
is_untaken (const Painter *painter, guint route)
{
  return painter->words->counts.routes != NULL && painter->words->counts.routes[route] == 0;
}

static void
paint_route (const Painter *painter, guint index)
{
  const GpssRouteKind kind = gpss_system_get_route (painter->scheme->system, index)->kind;
  const guint64 *counts = painter->words->counts.routes;
  const LabColor color = kind == GPSS_ROUTE_PREEMPTED ? painter->theme->error
                         : kind == GPSS_ROUTE_COPIES  ? painter->theme->families[GPSS_FAMILY_COPIES]
                                                      : painter->theme->faint_ink;
  const double share = counts != NULL ? sqrt ((double) counts[index] / (double) painter->most_flow) : 0;

  lab_color_set_source (painter->cairo,
                        lab_color_mix (painter->theme->paper, color, is_untaken (painter, index) ? 0.3 : 0.9));
  paint_arrow (painter->cairo, &painter->scheme->wires[index], THINNEST + (THICKEST - THINNEST) * share,
               is_untaken (painter, index) ? STROKE_DASHED_FROM_END : STROKE_SOLID);
}

static void
paint_wires (const Painter *painter)
{
  const LabScheme *scheme = painter->scheme;

  for (guint index = 0; index < scheme->influence_count; index++)
    {
      const gboolean stops = gpss_system_get_influence (scheme->system, index)->kind == GPSS_INFLUENCE_STOPS;

      lab_color_set_source (painter->cairo, stops ? painter->theme->error : painter->theme->families[GPSS_FAMILY_DATA]);
      paint_arrow (painter->cairo, &scheme->wires[scheme->route_count + index], THINNEST, STROKE_DASHED_FROM_START);
    }
  for (int pass = 1; pass >= 0; pass--)
    for (guint index = 0; index < scheme->route_count; index++)
      if (is_untaken (painter, index) == pass)
        paint_route (painter, index);
}

static void
paint_wire_words (const Painter *painter, guint index)
{
  const char *text = painter->words->wires[index];
  const LabRect room = painter->scheme->wires[index].label;
  const LabPoint at = lab_rect_get_centre (room);

  if (text[0] == '\0' || !lab_rect_overlaps (lab_rect_grow (room, 10), painter->easel->visible))
    return;

  const double width =
      lab_label_set (painter->plain, text, index < painter->scheme->route_count ? 0 : room.width + 8) + 6;
  const double height = LAB_SCHEME_LINE_HEIGHT * pango_layout_get_line_count (painter->plain);
  lab_trace_rounded (painter->cairo, (LabRect){ at.x - width / 2, at.y - height / 2, width, height }, 4);
  lab_color_set_source (painter->cairo, painter->theme->paper);
  cairo_fill (painter->cairo);
  lab_color_set_source (painter->cairo, painter->theme->ink);
  lab_label_show (painter->plain, painter->cairo, at.x, at.y, 0.5, 0.5);
}

/* Stages */

/* It is shaded round like a dial, so that colour is not the only sign. */
static void
paint_load (const Painter *painter, const LabStageShape *shape, double load)
{
  const LabTheme *theme = painter->theme;
  const LabColor color = load >= HEAVY_LOAD ? theme->error
                         : load >= 0.7 ? lab_color_mix (theme->families[GPSS_FAMILY_QUEUE], (LabColor){ 1, 0.75, 0 },
                                                        theme == lab_theme_get_black_and_white () ? 0 : 0.7)
                                       : theme->families[GPSS_FAMILY_STORAGE];
  const double radius = shape->symbol.width / 2;

  cairo_move_to (painter->cairo, shape->centre.x, shape->centre.y);
  cairo_arc (painter->cairo, shape->centre.x, shape->centre.y, radius - 0.7, -G_PI / 2,
             2 * G_PI * fmin (load, 1) - G_PI / 2);
  lab_color_set_source (painter->cairo, lab_color_mix (theme->paper, color, load >= 0.7 ? 0.62 : 0.4));
  cairo_fill (painter->cairo);
  if (load < HEAVY_LOAD)
    return;
  cairo_arc (painter->cairo, shape->centre.x, shape->centre.y, radius - 0.7, 0, 2 * G_PI);
  lab_color_set_source (painter->cairo, color);
  cairo_set_line_width (painter->cairo, 3);
  cairo_stroke (painter->cairo);
}

static void
paint_waiters (const Painter *painter, guint index)
{
  const GpssStage *stage = gpss_system_get_stage (painter->scheme->system, index);
  LabSeat seats[LAB_MOST_SEATS];
  const guint count = lab_stage_list_seats (stage, &painter->scheme->shapes[index], seats);

  lab_color_set_source (painter->cairo, lab_stage_get_color (stage, painter->theme));
  for (guint seat = 0; seat < MIN (painter->words->counts.stages[index].now,
                                   painter->words->stages[index].sign != NULL ? count / 2 : count);
       seat++)
    {
      cairo_arc (painter->cairo, seats[seat].centre.x, seats[seat].centre.y, seats[seat].radius, 0, 2 * G_PI);
      cairo_fill (painter->cairo);
    }
}

static void
paint_sign (const Painter *painter, const LabStageShape *shape, GpssStageKind kind, const char *sign)
{
  const double width = lab_label_set (painter->plain, sign, 0);

  if (painter->easel->is_live)
    return;
  lab_label_show (painter->plain, painter->cairo,
                  shape->centre.x
                      - (kind == GPSS_STAGE_LINE
                             ? shape->direction * fmax (shape->symbol.width / 4 - fmax (width - 30, 0) / 2, 0)
                             : 0),
                  shape->centre.y, 0.5, 0.5);
}

static void
paint_stage (const Painter *painter, guint index)
{
  const GpssStage *stage = gpss_system_get_stage (painter->scheme->system, index);
  const LabStageShape *shape = &painter->scheme->shapes[index];
  const LabStageWords *words = &painter->words->stages[index];
  const gboolean has_icon = shape->look->icon != NULL || shape->look->picture != NULL;
  const double room = shape->room.width + 18, under = shape->symbol.y + shape->symbol.height + 3;

  lab_stage_paint_symbol (stage, shape->symbol, shape->direction, painter->cairo, painter->theme);
  if (words->load > 0)
    paint_load (painter, shape, words->load);
  if (stage->kind == GPSS_STAGE_LINE && painter->words->counts.stages != NULL)
    paint_waiters (painter, index);
  lab_color_set_source (painter->cairo, painter->theme->ink);
  paint_icon (painter, shape);
  lab_color_set_source (painter->cairo, painter->theme->ink);
  lab_label_set (painter->bold, words->title, room);
  lab_label_show (painter->bold, painter->cairo, shape->centre.x, shape->symbol.y - 3 - (has_icon ? LAB_ICON_ROOM : 0),
                  0.5, 1);
  if (!painter->shows_figures)
    return;
  if (words->sign != NULL)
    paint_sign (painter, shape, stage->kind, words->sign);
  lab_label_set (painter->plain, words->figures, room);
  lab_label_show (painter->plain, painter->cairo, shape->centre.x,
                  under + (painter->easel->is_live && lab_stage_has_face (stage) ? LAB_SCHEME_LINE_HEIGHT + 1 : 0), 0.5,
                  0);
}

void
lab_scheme_paint (const LabSchemeWords *words, const LabEasel *easel)
{
  g_autoptr (PangoLayout) plain = lab_label_new ("Sans", 11);
  g_autoptr (PangoLayout) bold = lab_label_new ("Sans Bold", 11.5);
  const LabScheme *scheme = words->scheme;
  Painter painter = { words, scheme, easel, easel->cairo, easel->theme, plain, bold, 1 };
  cairo_matrix_t matrix;

  cairo_get_matrix (easel->cairo, &matrix);
  painter.shows_figures = !easel->may_skip_words || matrix.xx >= LEAST_SCALE_OF_FIGURES;
  for (guint index = 0; words->counts.routes != NULL && index < scheme->route_count; index++)
    painter.most_flow = MAX (painter.most_flow, words->counts.routes[index]);
  pango_layout_set_alignment (plain, PANGO_ALIGN_CENTER);
  cairo_save (easel->cairo);
  cairo_set_line_join (easel->cairo, CAIRO_LINE_JOIN_ROUND);
  paint_floor (&painter);
  paint_wires (&painter);
  for (guint index = 0; index < scheme->route_count + scheme->influence_count && painter.shows_figures; index++)
    paint_wire_words (&painter, index);
  for (guint index = 0; index < scheme->stage_count; index++)
    if (lab_rect_overlaps (lab_rect_grow (scheme->shapes[index].room, 10), easel->visible))
      paint_stage (&painter, index);
  cairo_restore (easel->cairo);
}
