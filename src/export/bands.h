/* Rendering an image too large to hold, in bands of rows or in square tiles, on all threads. */
#ifndef NOISETILE_EXPORT_BANDS_H
#define NOISETILE_EXPORT_BANDS_H

#include "export.h"

/* It gets the bands one at a time, in reading order. */
typedef bool nt_band_writer(void *context, const nt_band *band, nt_error *error);

/* With a `tile_side` of 0, each band is as wide as the image. */
bool nt_write_bands(const nt_spec *spec, size_t tile_side, nt_run_options options,
                    nt_band_writer *write, void *context, nt_height_stats *stats, nt_error *error);

#endif
