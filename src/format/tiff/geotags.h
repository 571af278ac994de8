/* The tags that make a TIFF a GeoTIFF 1.0, and GDAL's for the unit of its samples. */
#ifndef NOISETILE_FORMAT_TIFF_GEOTAGS_H
#define NOISETILE_FORMAT_TIFF_GEOTAGS_H

#include "format/format.h"

#include <tiffio.h>

/* Sets them in the file's current directory. */
bool nt_tiff_set_geotags(TIFF *file, const nt_image_meaning *meaning);

#endif
