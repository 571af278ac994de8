/* Writes random graphs as they lie in memory, for digest.c: the aarch64 build has no JSON library
 * to parse them with, but lays them out alike. */
#include "world/graphs.h"

#include <stdio.h>
#include <stdlib.h>

enum { GRAPHS = 400 };

#define DRAINED                                                                   \
    "'crust': {'plates': 9, 'ocean': 0.4}, 'hills': {'divide': ['crust', 2000]}," \
    "'rain': {'rainfall': 'crust'}, 'out': {'drain': 'hills', 'rain': 'rain'}"

int main(void)
{
    uint64_t state = 1;
    for (int i = 0; i < GRAPHS; i++) {
        nt_world world = world_of_nodes(i == 0 ? DRAINED : random_nodes(&state));
        const nt_graph *graph = world.graph;
        fwrite(graph, sizeof *graph, 1, stdout);
        for (const nt_node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
            fwrite(node, sizeof *node, 1, stdout);
            fwrite(node->settings, 1, nt_kind_of(node->kind)->settings_size, stdout);
        }
        nt_world_clear(&world);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
