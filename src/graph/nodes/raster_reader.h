/* For kinds of node whose solver keeps rasters. */
#ifndef NOISETILE_GRAPH_NODES_RASTER_READER_H
#define NOISETILE_GRAPH_NODES_RASTER_READER_H

#include "graph/kind.h"

/* An `evaluate` that gives a quadratic B-spline through the kind's `quantity`. The
 * sphere's rasters lie on the plane as on the Mercator map. */
const nt_samples *NT_ISA_NAME(nt_read_raster)(const void *settings, const nt_evaluation *node,
                                              nt_samples *out);

/* Of such a spline, through values from `low` to `high`. */
static inline nt_bounds nt_raster_bounds(double low, double high, const nt_region *region)
{
    return (nt_bounds){low, high,
                       16 * NT_MAX_RASTER_SIDE * (high - low) * fmax(region->stretch, 1)};
}

#endif
