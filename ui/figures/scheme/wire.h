/* Private: builds wires as lines of points. */
#pragma once

#include "ui/figures/scheme/layers.h"
#include "ui/figures/scheme/scheme.h"

/* A point where a wire runs level, and the way that it runs there. */
typedef struct
{
  LabPoint point;
  int direction;
} LabPort;

void lab_wire_add_point (LabWire *wire, LabPoint point);
/* Goes on from one port to the other: by an S if they face the same way, and otherwise by a turn beyond both. */
void lab_wire_join (LabWire *wire, LabPort from, LabPort to);
/* Goes on from a port to a point behind it, by way of the upright at `far`. */
void lab_wire_turn (LabWire *wire, LabPort from, LabPoint to, double far);
double lab_wire_find_distance (const LabWire *wire, LabPoint point);

/* labels.c */
void lab_wire_centre_label (LabWire *wire, LabPoint centre);
void lab_wire_find_label (LabWire *wire, const LabScheme *scheme);

/* The stages at the ends of a wire. An influence is weak. */
static inline LabEdge
lab_scheme_get_ends (const LabScheme *scheme, guint wire)
{
  if (wire < scheme->route_count)
    return (LabEdge){ gpss_system_get_route (scheme->system, wire)->from,
                      gpss_system_get_route (scheme->system, wire)->to };

  const GpssInfluence *influence = gpss_system_get_influence (scheme->system, wire - scheme->route_count);
  return (LabEdge){ influence->from, influence->to, TRUE };
}
