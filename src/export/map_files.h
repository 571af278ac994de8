/* The MapLibre style that comes with an export, and the page that shows it. */
#ifndef NOISETILE_EXPORT_MAP_FILES_H
#define NOISETILE_EXPORT_MAP_FILES_H

#include "store.h"

/* What comes before the template in the URL of the tiles; or nothing. */
void nt_find_base_url(const char *url, char base[NT_BASE_URL_SIZE + 1]);

/* Replaces nothing that the user may have edited. `base_url` is where the export is hosted, up to
 * its last slash; if that is empty, the old style's is kept. */
bool nt_save_map_files(const nt_tile_store_kind *kind, const nt_export *request,
                       const nt_extent *extent, const char *base_url, const nt_run_options *options,
                       nt_error *error);

#endif
