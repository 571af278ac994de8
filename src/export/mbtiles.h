/* What nt_mbtiles_store can do beyond other stores. */
#ifndef NOISETILE_EXPORT_MBTILES_H
#define NOISETILE_EXPORT_MBTILES_H

#include "store.h"

/* A copy of a tile that it has, as it is stored. `store` is a part, or was opened for writing. */
bool nt_mbtiles_read(void *store, const nt_window *tile, nt_bytes *data, nt_error *error);

/* False if the file has no such entry in its metadata, or no metadata at all. */
bool nt_mbtiles_read_entry(const void *store, const char *name, char value[NT_QUERY_SIZE]);

/* A shard's file, as a store that can be read and listed; or NULL. Refuses any other file. Nobody
 * can write to it until it is closed. */
void *nt_mbtiles_open_part(const char *path, nt_metadata *found, nt_error *error);
void nt_mbtiles_close_part(void *store); /* or NULL */

#endif
