#include "lattice.h"

#include <string.h>
#include <xxhash.h>

uint64_t nt_stream_of(const nt_node_text *text)
{
    return XXH3_64bits(text->name, strlen(text->name));
}

nt_source nt_source_of(const nt_field *field, uint64_t stream)
{
    return (nt_source){field->seed, stream, field->time, field->loop};
}

/* A repeating lattice has coordinates all through its period. */
void nt_count_octaves(nt_noise_estimate estimate, nt_repeat repeat, const nt_region *region,
                      nt_cost *total)
{
    const bool repeats = region->surface == NT_PLANE && repeat != NT_REPEAT_NONE;
    const double extent = repeats ? fmax(region->extent, 1) : region->extent;
    total->octaves += estimate.octaves;
    total->farthest_cell = fmax(total->farthest_cell, estimate.top_frequency * extent);
}

nt_region nt_bound_warp(const nt_warp *warp, nt_repeat repeat, const nt_region *parent,
                        nt_cost *total)
{
    const nt_noise_estimate estimate = nt_warp_estimate(warp);
    nt_count_octaves(estimate, repeat, parent, total);
    nt_region region = *parent;
    region.extent += warp->distance;
    region.stretch *= 1 + estimate.slope_bound;
    return region;
}
