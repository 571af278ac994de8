/* From the names in `channels` to the nodes of a world. */
#include "spec_steps.h"

#include <string.h>

/* A file cannot hold two names that differ only in case. */
static int find_node(const nt_graph *graph, nt_text name, nt_error *error)
{
    for (int i = 0; i < graph->count; i++) {
        if (nt_text_is(name, graph->nodes[i].name)) {
            return i;
        }
    }
    nt_refuse_node(graph, name, "channels", error);
    return -1;
}

bool nt_resolve_channels(nt_spec *spec, nt_error *error)
{
    nt_field *field = &spec->field;
    if (field->graph == NULL) {
        return nt_refuse(error, "channels", "channels shows a world's nodes, so it needs a world");
    }
    if (spec->channels[0] == '\0') {
        return nt_refuse(
            error, "channels",
            "layer=channels needs the nodes to show, as in channels=%s; /worlds lists them",
            field->graph->nodes[field->graph->output].name);
    }
    char canonical[sizeof spec->channels] = {0};
    nt_writer writer = nt_writer_on(canonical, sizeof canonical);
    field->channel_count = 0;
    field->water = NT_NO_WATER;
    field->cover = NT_NO_COVER;
    for (const char *name = spec->channels, *end = name; *end != '\0'; name = end + 1) {
        end = strchrnul(name, ',');
        if (field->channel_count == NT_MAX_CHANNELS) {
            return nt_refuse(error, "channels", "channels takes at most %d nodes", NT_MAX_CHANNELS);
        }
        const int node =
            find_node(field->graph, nt_text_trim((nt_text){name, (size_t)(end - name)}), error);
        if (node < 0) {
            return false;
        }
        nt_write(&writer, field->channel_count > 0 ? "," : "");
        nt_write(&writer, field->graph->nodes[node].name);
        field->channels[field->channel_count++] = node;
    }
    memcpy(spec->channels, canonical, sizeof canonical);
    return true;
}

nt_spec nt_spec_of_heights(const nt_spec *spec)
{
    nt_spec heights = *spec;
    heights.field.channel_count = 0;
    heights.field.water = NT_NO_WATER;
    heights.field.cover = NT_NO_COVER;
    heights.layer = spec->layer == NT_LAYER_CHANNELS ? NT_LAYER_HEIGHT : spec->layer;
    return heights;
}
