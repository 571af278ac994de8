/* What nt_mbtiles_store can do beyond other stores. */
#ifndef NOISETILE_EXPORT_MBTILES_H
#define NOISETILE_EXPORT_MBTILES_H

#include "store.h"

/* A copy of a tile that it has, as it is stored. `store` was opened for writing. */
bool nt_mbtiles_read(void *store, const nt_window *tile, nt_bytes *data, nt_error *error);

#endif
