/* What fractals and warps share: both draw noise from a lattice. */
#ifndef NOISETILE_GRAPH_NODES_LATTICE_H
#define NOISETILE_GRAPH_NODES_LATTICE_H

#include "graph/fractal_options.h"
#include "graph/kind.h"

/* A node's randomness comes from its name, so that adding or moving others never changes it. */
uint64_t nt_stream_of(const nt_node_text *text);

nt_source nt_source_of(const nt_field *field, uint64_t stream);

void nt_count_octaves(nt_noise_estimate estimate, nt_repeat repeat, const nt_region *region,
                      nt_cost *total);

nt_region nt_bound_warp(const nt_warp *warp, nt_repeat repeat, const nt_region *parent,
                        nt_cost *total);

#endif
