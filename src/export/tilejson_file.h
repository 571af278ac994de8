/* A folder's tile.json, which the user may edit between exports. */
#ifndef NOISETILE_EXPORT_TILEJSON_FILE_H
#define NOISETILE_EXPORT_TILEJSON_FILE_H

#include "store.h"

#include <cJSON.h>

/* Returns the document, which `found` points into; or NULL. Refuses another program's. */
cJSON *nt_tilejson_read(const char *path, nt_metadata *found, nt_error *error);

/* The document of a new export; or NULL. */
cJSON *nt_tilejson_create(const nt_spec *spec, const nt_pyramid *pyramid, nt_error *error);

/* Its text, with every digit of its numbers. */
bool nt_tilejson_print(cJSON *document, nt_bytes *text, nt_error *error);

/* Puts the extent into the document, leaves all else as it is, and saves it. */
bool nt_tilejson_write(const char *path, cJSON *document, const nt_extent *extent, nt_error *error);

#endif
