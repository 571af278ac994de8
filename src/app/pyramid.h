/* What `export` and `merge` share: from their flags to a request, and from that to its report. */
#ifndef NOISETILE_APP_PYRAMID_H
#define NOISETILE_APP_PYRAMID_H

#include "batch.h"

enum { NT_TILES_URL_SIZE = 2 * NT_BASE_URL_SIZE };

/* The request points into `url` and the batch. */
bool nt_pyramid_read(nt_batch *batch, nt_export *request, char url[NT_TILES_URL_SIZE],
                     nt_error *error);

/* Takes the tiles from the parts, or renders them if that is NULL. */
bool nt_pyramid_write(nt_batch *batch, const nt_export *request, const nt_part_list *parts,
                      nt_error *error);

#endif
