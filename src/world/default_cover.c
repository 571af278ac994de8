#include "default_cover.h"
#include "base/file.h"
#include "graph/climate.h"

NT_EMBED(nt_default_cover_file, "src/world/default_cover.json");

nt_cover *nt_default_cover(const nt_graph *graph, bool has_air, nt_error *error)
{
    cJSON *json = cJSON_Parse(nt_default_cover_file);
    const cJSON *chosen = cJSON_GetObjectItem(json, has_air ? "with air" : "without air");
    nt_graph *nodes = nt_graph_read(cJSON_GetObjectItem(chosen, "nodes"),
                                    &(nt_node_context){.ground = graph->ground}, error);
    nt_cover *cover =
        nodes == NULL ? NULL : nt_cover_read(cJSON_GetObjectItem(chosen, "cover"), nodes, error);
    cJSON_Delete(json);
    if (cover == NULL) {
        nt_graph_destroy(nodes);
        nt_fail_memory(error);
        return NULL;
    }
    /* Their climates are solved from the world's graph, which has the ground. */
    for (int i = 0; i < nodes->count; i++) {
        if (nt_is_climate(&nodes->nodes[i])) {
            nt_set_climate_ground(&nodes->nodes[i], graph, (nt_operand){.node = graph->output});
        }
    }
    cover->own_nodes = nodes;
    return cover;
}
