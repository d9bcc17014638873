/* The layout gives a wire's words a place of their own. Where the user has moved its ends, they go along the wire to
 * where they hide least and can belong to no other. */
#include "ui/figures/scheme/wire.h"

#include <math.h>

#define STEP 7.0
#define MOST_STEPS 40
/* Nearer to another wire than this, it could be taken for that one's. */
#define CLEARANCE 15.0
/* Beyond so many, words stay in the middle of their wires. */
#define MOST_WIRES 300

static double
measure_overlap (LabRect first, LabRect second)
{
  return fmax (fmin (first.x + first.width, second.x + second.width) - fmax (first.x, second.x), 0)
         * fmax (fmin (first.y + first.height, second.y + second.height) - fmax (first.y, second.y), 0);
}

/* In square pixels hidden, or as bad as that. */
static double
judge_place (const LabScheme *scheme, const LabWire *wire, LabRect box)
{
  const LabEdge own = lab_scheme_get_ends (scheme, (guint) (wire - scheme->wires));
  double cost = 0;

  for (guint stage = 0; stage < scheme->stage_count; stage++)
    cost += 4 * measure_overlap (box, lab_rect_grow (scheme->shapes[stage].symbol, 8))
            + measure_overlap (box, lab_rect_grow (scheme->shapes[stage].room, -6));
  for (guint index = 0; index < scheme->route_count + scheme->influence_count; index++)
    {
      const LabWire *other = &scheme->wires[index];
      const LabEdge ends = lab_scheme_get_ends (scheme, index);

      if (other < wire)
        cost += 4 * measure_overlap (box, other->label);
      if (other != wire && (ends.from == own.from || ends.to == own.to))
        cost += 25 * fmax (CLEARANCE - lab_wire_find_distance (other, lab_rect_get_centre (box)), 0);
    }
  return cost;
}

void
lab_wire_centre_label (LabWire *wire, LabPoint centre)
{
  wire->label.x = centre.x - wire->label.width / 2;
  wire->label.y = centre.y - wire->label.height / 2;
}

void
lab_wire_find_label (LabWire *wire, const LabScheme *scheme)
{
  LabPoint best = lab_wire_locate (wire, 0.5);
  double least = scheme->route_count + scheme->influence_count <= MOST_WIRES ? INFINITY : 0;

  for (guint step = 1; step <= MOST_STEPS && step * STEP < wire->length && step < least; step++)
    {
      const LabPoint centre = lab_wire_locate (wire, step * STEP / wire->length);

      lab_wire_centre_label (wire, centre);

      const double cost = judge_place (scheme, wire, wire->label) + step;
      best = cost < least ? centre : best;
      least = fmin (least, cost);
    }
  lab_wire_centre_label (wire, best);
}
