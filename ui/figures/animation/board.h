/* The chains of one moment as rows of cards in the five-field notation, with the FEC also on a time line. */
#pragma once

#include "engine/playback/snapshot.h"
#include "ui/figures/animation/pen.h"

typedef struct _LabBoard LabBoard;

/* `snapshot` is NULL before a run. A chain takes at most `lines` lines. The cards slide from where they lie in
 * `earlier`, which may be NULL and need not be kept. */
LabBoard *lab_board_new (const GpssSnapshot *snapshot, LabPen *pen, double width, guint lines, const LabBoard *earlier);
void lab_board_free (LabBoard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabBoard, lab_board_free)

double lab_board_get_height (const LabBoard *board);
/* From 0,0, on no background. */
void lab_board_paint (const LabBoard *board, const LabBrush *brush);
/* The transaction whose card is at the point, or 0. */
guint32 lab_board_find (const LabBoard *board, LabPoint point);
/* What lies at the point, in full words; or NULL. */
char *lab_board_explain (const LabBoard *board, LabPoint point);
