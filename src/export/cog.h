/* One image as a Cloud Optimized GeoTIFF. */
#ifndef NOISETILE_EXPORT_COG_H
#define NOISETILE_EXPORT_COG_H

#include "draft.h"
#include "export.h"

bool nt_write_cog(const nt_spec *spec, nt_draft *file, const nt_run_options *options,
                  nt_height_stats *stats, nt_error *error);

#endif
