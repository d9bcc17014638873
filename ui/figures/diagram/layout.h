/* What the stages of the layout share. Private to this folder. */
#pragma once

#include "ui/figures/diagram/diagram.h"
#include "ui/figures/diagram/lettering.h"
#include "ui/figures/diagram/symbol.h"

#define LAB_WIRE_SPACING 12
#define LAB_COMMENT_HEIGHT 52
#define LAB_CAPTION_HEIGHT 24

/* One line of text, placed from the centre of its block. */
typedef struct
{
  const char *text;
  LabPoint centre;
  LabFace face;
  gboolean faint;
} LabWords;

typedef struct
{
  LabDiagramBlock block;
  LabSizedSymbol sized;
  guint first_words, word_count;
  guint first_arrow;
  guint below;           /* the block that an exit drops straight into, or 0 */
  gboolean dropped_into; /* it is some block's `below` */
  gboolean placed;
  guint jumps_in;
  double left, right; /* how far it reaches from its centre, words and room for the run included */
  double under;       /* what its exit's words need below its row */
  double comment_width;
} LabShape;

typedef enum
{
  LAB_ROUTE_DROP,      /* straight down into the next row */
  LAB_ROUTE_SIDE,      /* by a lane and a track */
  LAB_ROUTE_FALL,      /* the same from the bottom: a fall into a block that stands elsewhere */
  LAB_ROUTE_OPEN_SIDE, /* these two lead nowhere that is known */
  LAB_ROUTE_OPEN_FALL,
} LabRouteKind;

typedef struct
{
  LabRouteKind kind;
  guint net; /* arrows of one net share their wires: twice the block that they all enter, or one more than twice that
                which they all leave */
  guint lane, track;
} LabRoute;

typedef struct
{
  double start, axis, lanes_start, comments_start; /* from left to right */
  double left, right, comment_width;
  guint lane_count;
  guint first_cell;
} LabColumn;

typedef struct
{
  double start, axis; /* the tracks lie between them */
  double above, below, under;
  guint track_count;
  gboolean has_caption;
} LabRow;

struct _LabDiagram
{
  GpssFlow *flow;
  LabDiagramFlags flags;
  guint block_count, segment_count, column_count, row_count;
  LabShape *shapes; /* by block number, and one more */
  LabDiagramSegment *segments;
  const char **captions;
  LabColumn *columns; /* these two have one more, at which the diagram ends */
  LabRow *rows;
  guint *cells; /* block numbers by column and then by row */
  GArray *arrows, *routes;
  GArray *jumps; /* of guint: the arrows that run along wires */
  GArray *words;
  GStringChunk *texts;
};

/* grid.c: gives each block and segment its cell. */
void lab_diagram_fill_grid (LabDiagram *diagram);
/* route.c: chooses each arrow's wires, and when the grid has been measured, its points. */
void lab_diagram_choose_routes (LabDiagram *diagram);
void lab_diagram_trace_routes (LabDiagram *diagram);
/* shape.c: sizes a block's symbol and places its words, round a centre at 0,0. */
void lab_diagram_shape_block (LabDiagram *diagram, guint block, LabLettering *lettering);
const char *lab_diagram_keep_text (LabDiagram *diagram, const char *text);

static inline gboolean
lab_route_is_wired (const LabRoute *route)
{
  return route->kind == LAB_ROUTE_SIDE || route->kind == LAB_ROUTE_FALL;
}
