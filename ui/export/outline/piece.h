/* The kinds of thing that a document can take from a model: tables, charts, drawings and listings. A document stores
 * only a piece's key and its details, and makes it afresh from the model and its results. A new kind is a function and
 * a row in pieces.c. */
#pragma once

#include "engine/report/json.h"
#include "engine/study/summary.h"
#include "ui/export/paper.h"
#include "ui/figures/charts/topics.h"

/* What a piece is made from. Whatever the piece needs is there. */
typedef struct
{
  const char *name;              /* the model's */
  const GpssModel *model;        /* that of `run`, if there is one */
  const LabRun *run;             /* the last of `runs`, or NULL */
  const GPtrArray *runs;         /* of LabRun */
  const char *output;            /* what the deck printed, or NULL */
  const GpssSummary *experiment; /* or NULL */
  const char *time_unit;
  const GPtrArray *held; /* of LabKept: what the piece was added with, for a result that is neither of those */
  const json_t *details; /* an object: which chart, and so on. It comes from a file, so nothing in it is trusted */
  GFile *file;           /* the model's, or NULL */
  GError **error;        /* where a piece that gives nothing may say why; or NULL */
} LabMaterial;

typedef enum
{
  LAB_NEEDS_NOTHING,
  LAB_NEEDS_MODEL,
  LAB_NEEDS_RUN,
  LAB_NEEDS_EXPERIMENT,
} LabNeed;

typedef enum
{
  LAB_FIELD_LINE,
  LAB_FIELD_TEXT, /* of several lines, which may quote figures */
  LAB_FIELD_SWITCH,
} LabPieceFieldKind;

/* A detail that the user can set on the Document page. */
typedef struct
{
  const char *key, *title; /* the title is to be translated */
  LabPieceFieldKind kind;
} LabPieceField;

#define LAB_MAX_FIELDS 4

typedef struct
{
  const char *key, *title; /* the title is to be translated */
  LabNeed need;
  /* One of these three. Each gives nothing if there is nothing to say. */
  void (*write) (LabPaper *paper, const LabMaterial *material);
  LabChart *(*plot) (const LabMaterial *material);
  GPtrArray *(*draw) (const LabMaterial *material); /* a LabFigure for each sheet */
  gboolean is_offered;                              /* in the Document page's menu, since it needs no details */
  gboolean is_per_run;                              /* it is about one run, and says which if there are several */
  LabPieceField fields[LAB_MAX_FIELDS];
  /* To be translated, or NULL: the sentences that mention its tables or its listing, and its figures. */
  const char *lead, *figure_lead;
  /* While the switch `key` is on, its figures have this title and this lead instead. */
  struct
  {
    const char *key, *title, *figure_lead;
  } variant;
} LabPieceSpec;

/* The last has no key. */
const LabPieceSpec *lab_pieces_get (void);
/* NULL for a piece of a later release. */
const LabPieceSpec *lab_piece_find (const char *key);

/* Three details apply to any piece:
 *   "zoom"   [from, to] of a chart
 *   "table"  one table among those that it writes, from lab_piece_choose_table()
 *   "order"  [key of a column, is descending] of that table */
LabPaper *lab_piece_make (const LabPieceSpec *spec, const LabMaterial *material);
/* The same, with all its tables. */
LabPaper *lab_piece_make_whole (const LabPieceSpec *spec, const LabMaterial *material);
/* The "table" that picks `grid` from the whole piece, or NULL if that has no such table. */
json_t *lab_piece_choose_table (const LabPaper *whole, const GpssGrid *grid);

/* `fallback` unless the detail is a string. */
const char *lab_detail_get_text (const json_t *details, const char *key, const char *fallback);
gboolean lab_detail_is_on (const json_t *details, const char *key);
/* 0 unless it is a whole number below `count`. */
guint lab_detail_get_index (const json_t *details, const char *key, guint count);
