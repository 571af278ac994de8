/* What rainfall and temperature nodes share: the climate of their ground is solved once. */
#ifndef NOISETILE_GRAPH_CLIMATE_H
#define NOISETILE_GRAPH_CLIMATE_H

#include "graph.h"

typedef struct {
    double latitude;
    double equator, pole, lapse;
    /* What is solved for it: nodes whose one input is the ground, in the world's own graph. Within
     * the ground of another climate it reads the open sea's, so that they never nest deeply. */
    nt_node own, open_sea;
} nt_climate_settings;

static inline bool nt_is_climate(const nt_node *node)
{
    return node->kind == NT_NODE_RAINFALL || node->kind == NT_NODE_TEMPERATURE;
}

/* Makes such a node read the climate of `ground`, which has its identity in `graph`. */
void nt_set_climate_ground(nt_node *node, const nt_graph *graph, nt_operand ground);

#endif
