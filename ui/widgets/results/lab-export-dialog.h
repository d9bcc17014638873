/* Asks what to export, copy or print. It hides when it is closed, and so keeps what was typed. */
#pragma once

#include "ui/export/order.h"
#include "ui/widgets/editor/lab-document.h"

#include <adwaita.h>

#define LAB_TYPE_EXPORT_DIALOG (lab_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LabExportDialog, lab_export_dialog, LAB, EXPORT_DIALOG, AdwWindow)

/* `widget` is in the window that the dialog serves. */
LabExportDialog *lab_export_dialog_new (GtkWidget *widget, LabDocument *document);
/* Takes over the order, whose subject and charts are offered first. */
void lab_export_dialog_present (LabExportDialog *self, LabOrder *order);
