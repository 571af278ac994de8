/* What rainfall and temperature nodes share: the climate of their ground is solved once. */
#ifndef NOISETILE_GRAPH_CLIMATE_H
#define NOISETILE_GRAPH_CLIMATE_H

#include "graph.h"

typedef struct {
    double latitude; /* first, since it is all of the solver's settings */
    double equator, pole, lapse;
    nt_node solved;
} nt_climate_settings;

static inline bool nt_is_climate(const nt_node *node)
{
    return node->kind == NT_NODE_RAINFALL || node->kind == NT_NODE_TEMPERATURE;
}

/* Makes such a node read the climate of `ground`, which has its identity in `graph`. */
void nt_set_climate_ground(nt_node *node, const nt_graph *graph, nt_operand ground);

#endif
