#include "climate.h"

#include <string.h>
#include <xxhash.h>

/* Valleys and roads are too small to change the weather, and a drain may need that first. */
static bool is_carved(const nt_node *node)
{
    return node->kind == NT_NODE_DRAIN || node->kind == NT_NODE_EARTHWORKS;
}

void nt_set_climate_ground(nt_node *node, const nt_graph *graph, nt_operand ground)
{
    while (ground.node >= 0 && is_carved(&graph->nodes[ground.node])) {
        ground = graph->nodes[ground.node].inputs[0];
    }
    nt_climate_settings *own = node->settings;
    const double numbers[] = {ground.node < 0 ? ground.number : 0, own->latitude,
                              graph->ground.width};
    own->solved = (nt_node){
        .kind = node->kind,
        .settings = own,
        .input_count = 1,
        .inputs = {ground},
        .identity = XXH3_64bits_withSeed(numbers, sizeof numbers,
                                         ground.node < 0 ? 0 : graph->nodes[ground.node].identity)};
    memcpy(own->solved.name, node->name, sizeof node->name);
    node->solved = &own->solved;
}
