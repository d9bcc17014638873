/* Adds the points of a wire. */
#include "ui/figures/scheme/wire.h"

#include <math.h>

#define CURVE_STEPS 20
#define CORNER_STEPS 5
#define CORNER 10.0
#define DETOUR 74.0

static LabPoint
get_point (const LabWire *wire, guint index)
{
  return g_array_index (wire->points, LabPoint, index);
}

static double
measure (LabPoint from, LabPoint to)
{
  return hypot (to.x - from.x, to.y - from.y);
}

void
lab_wire_add_point (LabWire *wire, LabPoint point)
{
  const double step = wire->points->len > 0 ? measure (get_point (wire, wire->points->len - 1), point) : 0;

  if (wire->points->len == 0 || step > 0.01)
    g_array_append_val (wire->points, point);
  wire->length += step;
}

static void
add_curve (LabWire *wire, const LabPoint *corners, guint steps)
{
  for (guint step = 0; step <= steps; step++)
    {
      const double along = (double) step / steps, rest = 1 - along;
      const double shares[] = { rest * rest * rest, 3 * rest * rest * along, 3 * rest * along * along,
                                along * along * along };
      LabPoint point = { 0 };

      for (guint index = 0; index < G_N_ELEMENTS (shares); index++)
        point = (LabPoint){ point.x + shares[index] * corners[index].x, point.y + shares[index] * corners[index].y };
      lab_wire_add_point (wire, point);
    }
}

void
lab_wire_turn (LabWire *wire, LabPort from, LabPoint to, double far)
{
  const double radius = fmin (fabs (to.y - from.point.y) / 2, CORNER);
  const double near = far - from.direction * radius, down = copysign (radius, to.y - from.point.y);
  const LabPoint first = { far, from.point.y }, second = { far, to.y };

  lab_wire_add_point (wire, from.point);
  add_curve (
      wire,
      (LabPoint[]){
          { near, first.y }, { (near + far) / 2, first.y }, { far, first.y + down / 2 }, { far, first.y + down } },
      CORNER_STEPS);
  add_curve (
      wire,
      (LabPoint[]){
          { far, second.y - down }, { far, second.y - down / 2 }, { (near + far) / 2, second.y }, { near, second.y } },
      CORNER_STEPS);
  lab_wire_add_point (wire, to);
}

/* A taller one reaches further, so turns round one middle never cross. */
static void
add_turn (LabWire *wire, LabPort from, LabPoint to)
{
  const double edge = from.direction > 0 ? fmax (from.point.x, to.x) : fmin (from.point.x, to.x);

  lab_wire_turn (wire, from, to, edge + from.direction * (CORNER + 1.5 * sqrt (fabs (to.y - from.point.y))));
}

void
lab_wire_join (LabWire *wire, LabPort from, LabPort to)
{
  const LabPoint start = from.point, end = to.point;
  const double ahead = (end.x - start.x) * from.direction, middle = (start.x + end.x) / 2;

  if (from.direction != to.direction)
    add_turn (wire, from, end);
  else if (ahead >= 0)
    add_curve (wire, (LabPoint[]){ start, { middle, start.y }, { middle, end.y }, end },
               fabs (end.y - start.y) < 0.01 ? 1 : CURVE_STEPS);
  else
    {
      const double level = fabs (end.y - start.y) > 2 * DETOUR ? (start.y + end.y) / 2 : fmax (start.y, end.y) + DETOUR;

      add_turn (wire, from, (LabPoint){ start.x, level });
      add_turn (wire, (LabPort){ { end.x, level }, -from.direction }, end);
    }
}

LabPoint
lab_wire_locate (const LabWire *wire, double share)
{
  double left = share * wire->length;

  for (guint index = 1; index < wire->points->len; index++)
    {
      const LabPoint from = get_point (wire, index - 1), to = get_point (wire, index);
      const double step = measure (from, to);

      if (left <= step)
        return (LabPoint){ from.x + (to.x - from.x) * left / step, from.y + (to.y - from.y) * left / step };
      left -= step;
    }
  return get_point (wire, wire->points->len - 1);
}

double
lab_wire_find_distance (const LabWire *wire, LabPoint point)
{
  double least = INFINITY;

  for (guint index = 1; index < wire->points->len; index++)
    {
      const LabPoint from = get_point (wire, index - 1), to = get_point (wire, index);
      const LabPoint step = { to.x - from.x, to.y - from.y };
      const double along =
          ((point.x - from.x) * step.x + (point.y - from.y) * step.y) / (step.x * step.x + step.y * step.y);
      const double share = CLAMP (along, 0, 1);

      least = fmin (least, measure (point, (LabPoint){ from.x + share * step.x, from.y + share * step.y }));
    }
  return least;
}
