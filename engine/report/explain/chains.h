/* The chains of a simulation at one moment, and the five-field notation in which textbooks write their members. */
#pragma once

#include "engine/sim/inspect.h"

typedef struct
{
  GpssChainKind kind;
  GpssEntityId owner;
  char *owner_name; /* NULL for the two events chains and the passive buffer */
  guint total;
  gboolean has_whole_times; /* as all chains of its dialect have */
  GArray *members;          /* of GpssXactView: the front of the chain */
} GpssChainView;

/* How much of the state a listing holds. */
typedef struct
{
  guint events; /* members of the CEC and of the FEC */
  guint others; /* members of any other chain */
  guint chains;
} GpssChainLimits;

/* The places in a listing. The other chains that are in use follow the FEC. */
enum
{
  GPSS_LISTED_CEC,
  GPSS_LISTED_FEC,
  GPSS_LISTED_OTHERS,
};

/* An array of GpssChainView. */
GPtrArray *gpss_chains_list (const GpssSim *sim, GpssChainLimits limits);
GpssChainView *gpss_chain_new (const GpssSim *sim, GpssChainKind kind, GpssEntityId owner, guint limit);
/* Its place from 0, or the chain's length if it is not among the listed members. */
guint gpss_chain_find (const GpssChainView *chain, guint32 xact);
void gpss_chain_free (GpssChainView *chain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpssChainView, gpss_chain_free)

/* For JSON and CSV: "delay". */
const char *gpss_chain_kind_name (GpssChainKind kind);
/* Translated: "CEC", "Delay chain of Joe". */
char *gpss_chain_dup_title (GpssChainKind kind, const char *owner_name);

/* A time for reading: at most three decimals, none that are zero, and the user's decimal sign. */
char *gpss_format_time (double time);
/* "SEIZE (block 3)". */
char *gpss_format_block (const GpssModel *model, guint block);

/* The four fields after the number, for reading: "ASAP 2 0 3". */
GStrv gpss_xact_dup_fields (const GpssXactView *xact);
/* Their names and values by turns. */
GStrv gpss_xact_list_parameters (const GpssSim *sim, const GpssXactView *xact);
/* All five fields by name, one on a line. */
char *gpss_xact_spell_out (const GpssModel *model, const GpssXactView *xact);
/* "[3,ASAP,2,0,3] [1,ASAP,5,0,6]". Where a time may have a decimal comma, semicolons part the fields. The exact form
 * is not translated, keeps every digit, and is "" for no members. */
char *gpss_chain_format (const GpssChainView *chain, gboolean exact);

static inline gboolean
gpss_entity_id_equal (GpssEntityId first, GpssEntityId second)
{
  return first.kind == second.kind && first.width == second.width && first.number == second.number;
}
