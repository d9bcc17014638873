/* Private: what is written at a station of the scheme. */
#pragma once

#include "engine/report/report.h"
#include "ui/figures/charts/stations.h"

/* The caller frees the strings. */
typedef struct
{
  char *title;
  char *sign, *figures; /* inside the symbol and under it; may be NULL */
  double load;          /* of a server, or NAN */
} LabStationWords;

/* `report` may be NULL. */
LabStationWords lab_station_describe (const LabNetwork *network, guint index, const GpssModel *model,
                                      const GpssReport *report);
