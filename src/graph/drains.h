/* What a field's drains need besides its pixels. These are quick, and allocate nothing. */
#ifndef NOISETILE_GRAPH_DRAINS_H
#define NOISETILE_GRAPH_DRAINS_H

#include "geo/window.h"
#include "graph.h"

typedef struct {
    int count;
    const nt_node *nodes[NT_MAX_NODES];
} nt_drains;

/* Those that the field uses, and its rainfall, which is kept like a lattice of one sheet. It finds
 * none in a field that is too large to link. */
void nt_find_drains(const nt_field *field, nt_drains *drains);

/* What the drain's lattice is built from: as a field of its inputs, and as land that as yet has no
 * way to be sampled. */
nt_field nt_field_of_inputs(const nt_field *field, const nt_node *drain);
nt_land nt_land_of(const nt_field *field, const nt_node *drain);

/* Roughly, for one thread that samples the field: its sampler's bytes, with the sheet in the making
 * and the sampler for that. 0 for a field without drains. */
size_t nt_draining_memory(const nt_field *field);

#endif
