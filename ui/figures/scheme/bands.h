/* Private: a connected part of a system, laid out in ranks. One that is too wide is folded into bands. */
#pragma once

#include "ui/figures/scheme/wire.h"

#define LAB_BAND_GAP 8.0

typedef struct
{
  double width;
  double turns[2]; /* the room for wires that turn before it, and after it */
  double gap;      /* after that, in which wires climb */
  guint cost;      /* of folding after it */
  guint band;
  double x; /* of its middle, from the start of its band */
} LabRank;

typedef struct
{
  double top, bottom; /* in the layers */
  double y;           /* of its top in the part */
} LabBand;

/* Stages that routes or influences connect. */
typedef struct
{
  GArray *stages; /* of guint: for each node */
  GArray *edges;
  GArray *wires; /* of guint: for each edge */
  LabLayers layers;
  LabRank *ranks;
  guint *tracks; /* for each side of each slot: the upright of its turns, counted from its rank */
  gboolean is_on_screen;
  GArray *bands;
  double width, height; /* once folded */
  LabPoint origin;
} LabSchemePart;

/* Once the ranks have their widths: the turns and the gaps. */
void lab_scheme_part_measure (const LabSchemePart *part);
void lab_scheme_part_fold (LabSchemePart *part, double width);
/* Only once, after the last folding. */
void lab_scheme_part_turn_back_bands (LabSchemePart *part);

/* In which transactions pass the slot: 1 to the right, -1 to the left. */
int lab_scheme_part_get_direction (const LabSchemePart *part, guint slot);
/* `along` is from the middle of its rank, with the flow. */
LabPoint lab_scheme_part_locate (const LabSchemePart *part, guint slot, double along);
/* From the rank of its start to that of its end, which it enters at `height`. */
void lab_scheme_part_lay_wire (const LabSchemePart *part, const LabEdge *edge, double height, LabWire *wire);
