/* What fractals and warps share: both draw noise from a lattice. */
#ifndef NOISETILE_GRAPH_NODES_LATTICE_H
#define NOISETILE_GRAPH_NODES_LATTICE_H

#include "graph/fractal_options.h"
#include "graph/kind.h"

/* Completes `keys`, and sets `frequency` if they hold a wavelength. */
bool nt_parse_lattice(nt_lattice_keys *keys, const nt_node_text *text, double *frequency,
                      nt_error *error);

nt_source nt_source_of(const nt_field *field, const nt_lattice_keys *keys);

void nt_count_octaves(nt_noise_estimate estimate, nt_repeat repeat, const nt_region *region,
                      nt_cost *total);

nt_region nt_bound_warp(const nt_warp *warp, nt_repeat repeat, const nt_region *parent,
                        nt_cost *total);

#endif
