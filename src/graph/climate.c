#include "climate.h"

#include <string.h>
#include <xxhash.h>

/* Valleys and roads are too small to change the weather, and a drain may need that first. */
static bool is_carved(const nt_node *node)
{
    return node->kind == NT_NODE_DRAIN || node->kind == NT_NODE_EARTHWORKS;
}

/* Its identity is that of its ground, so that rainfall and temperature share a solution. */
static nt_node climate_over(const nt_node *node, const nt_graph *graph, nt_operand ground)
{
    nt_climate_settings *own = node->settings;
    const double numbers[] = {ground.node < 0 ? ground.number : 0, own->latitude,
                              graph->ground.width};
    const uint64_t fed = ground.node < 0 ? 0 : graph->nodes[ground.node].identity;
    nt_node solved = {.kind = node->kind,
                      .settings = &own->latitude,
                      .input_count = 1,
                      .inputs = {ground},
                      .identity = XXH3_64bits_withSeed(numbers, sizeof numbers, fed)};
    memcpy(solved.name, node->name, sizeof node->name);
    return solved;
}

void nt_set_climate_ground(nt_node *node, const nt_graph *graph, nt_operand ground)
{
    while (ground.node >= 0 && is_carved(&graph->nodes[ground.node])) {
        ground = graph->nodes[ground.node].inputs[0];
    }
    nt_climate_settings *settings = node->settings;
    settings->own = climate_over(node, graph, ground);
    settings->open_sea = climate_over(node, graph, (nt_operand){-1, 0});
    node->solved = &settings->own;
}
