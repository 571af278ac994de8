/* What nt_pmtiles_store can do beyond other stores. */
#ifndef NOISETILE_EXPORT_PMTILES_PMTILES_H
#define NOISETILE_EXPORT_PMTILES_PMTILES_H

#include "writer.h"

/* Gives the writer all its tiles. */
typedef bool nt_pmtiles_feeder(void *context, nt_pmtiles_writer *writer, nt_error *error);

/* Replaces the archive with one of the feeder's tiles. `store` was opened for writing. */
bool nt_pmtiles_pack(void *store, const nt_extent *extent, nt_pmtiles_feeder *feed, void *context,
                     nt_error *error);

#endif
