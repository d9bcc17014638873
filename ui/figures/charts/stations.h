/* A model reduced to the places where transactions arrive, wait, are served and leave, and the routes between them. */
#pragma once

#include "engine/model/flow.h"

#define LAB_MAX_STATIONS 240
#define LAB_MAX_ROUTES 600

typedef enum
{
  LAB_STATION_SOURCE,
  LAB_STATION_QUEUE,  /* a queue, a user chain, or a storage that only serves as room to wait */
  LAB_STATION_SERVER, /* a facility or a storage */
  LAB_STATION_DELAY,  /* time that passes while nothing is held */
  LAB_STATION_EXIT,
} LabStationKind;

typedef struct
{
  LabStationKind kind;
  GpssEntityKind entity; /* GPSS_ENTITY_NONE if it is one block */
  char *name;            /* of the entity, or NULL */
  guint block;           /* the first that belongs to it */
  guint block_count;
} LabStation;

typedef struct
{
  guint from, to;
  double share; /* of those that leave `from`, or NAN */
} LabRoute;

typedef struct
{
  GArray *stations; /* of LabStation */
  GArray *routes;   /* of LabRoute */
  gboolean is_cut;  /* there were too many of either */
} LabNetwork;

/* Segments that meet no station, such as a timer, are left out. */
LabNetwork lab_network_derive (const GpssFlow *flow);
void lab_network_clear (LabNetwork *network);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabNetwork, lab_network_clear)
