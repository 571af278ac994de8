#include "default_cover.h"
#include "base/file.h"

NT_EMBED(nt_default_cover_file, "src/world/default_cover.json");

nt_cover *nt_default_cover(nt_ground ground, bool has_air, nt_error *error)
{
    cJSON *json = cJSON_Parse(nt_default_cover_file);
    const cJSON *chosen = cJSON_GetObjectItem(json, has_air ? "with air" : "without air");
    nt_graph *nodes = nt_graph_read(cJSON_GetObjectItem(chosen, "nodes"),
                                    &(nt_node_context){.ground = ground}, error);
    nt_cover *cover =
        nodes == NULL ? NULL : nt_cover_read(cJSON_GetObjectItem(chosen, "cover"), nodes, error);
    cJSON_Delete(json);
    if (cover == NULL) {
        nt_graph_destroy(nodes);
        nt_fail_memory(error);
        return NULL;
    }
    cover->own_nodes = nodes;
    return cover;
}
