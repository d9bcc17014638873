/* The scheme: a system laid out, with a shape for each stage and a wire for each route. It flows from left to right;
 * one that is too wide turns back in a band below, as an ox ploughs. */
#pragma once

#include "ui/figures/diagram/geometry.h"
#include "ui/figures/scheme/captions.h"

/* A larger system is not laid out. */
#define LAB_MOST_STAGES 600
#define LAB_MOST_ROUTES 2400
/* The same on every screen, so that the stages that the user has placed keep their places among the others. */
#define LAB_SCHEME_ON_SCREEN 0.0
/* Above a symbol that has an icon or a picture. */
#define LAB_ICON_ROOM 38.0
/* Of the small words on a wire or under a symbol. */
#define LAB_SCHEME_LINE_HEIGHT 14.0

typedef struct
{
  LabPoint centre;
  int direction;        /* in which transactions pass it: 1 to the right, -1 to the left */
  LabRect symbol, room; /* the second has its words too */
  const GpssLook *look;
} LabStageShape;

typedef struct
{
  GArray *points; /* of LabPoint, from the edge of one symbol to that of the other */
  double length;
  LabRect label; /* the room for its words, if it has any */
} LabWire;

/* Reference counted and immutable. */
typedef struct
{
  GpssSystem *system;
  GHashTable *looks;
  LabCaptions captions;                            /* empty if it is too large */
  guint stage_count, route_count, influence_count; /* all 0 if it is too large */
  LabStageShape *shapes;
  LabWire *wires; /* those of the routes, and then those of the influences */
  LabRect bounds; /* without the floor plan */
  GArray *cuts; /* of double, rising: the heights at which only turning wires cross. None if the user has arranged it */
} LabScheme;

/* `width` is the widest that it should be, or LAB_SCHEME_ON_SCREEN, as is taken for one that the user has arranged. */
LabScheme *lab_scheme_new (const GpssSystem *system, double width);
/* For the screen, with that stage put there, as while it is dragged. */
LabScheme *lab_scheme_new_moved (const GpssSystem *system, guint stage, LabPoint centre);
LabScheme *lab_scheme_ref (const LabScheme *scheme);
void lab_scheme_unref (LabScheme *scheme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabScheme, lab_scheme_unref)

/* Each gives an index, or -1. A route is found within `reach` of its wire. */
int lab_scheme_find_stage (const LabScheme *scheme, LabPoint point);
int lab_scheme_find_route (const LabScheme *scheme, LabPoint point, double reach);

/* That share of the way along it. */
LabPoint lab_wire_locate (const LabWire *wire, double share);

static inline gboolean
lab_scheme_is_too_large (const LabScheme *scheme)
{
  return scheme->stage_count < scheme->system->stages->len;
}
