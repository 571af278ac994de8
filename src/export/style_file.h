/* The MapLibre style that comes with an export. */
#ifndef NOISETILE_EXPORT_STYLE_FILE_H
#define NOISETILE_EXPORT_STYLE_FILE_H

#include "store.h"

/* Writes it, unless the user has edited the one that is there. `base_url` is where the export is
 * hosted, up to its last slash; if that is empty, the old style's is kept. */
bool nt_save_style(const nt_tile_store_kind *kind, const nt_export *request,
                   const nt_extent *extent, const char *base_url, const nt_run_options *options,
                   nt_error *error);

#endif
