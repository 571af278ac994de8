/* A world file, and then a sample of any world that it makes. */
#include "fuzz.h"

#include "world/parse.h"

#include <math.h>
#include <stdlib.h>

static void check_graph(const nt_graph *graph)
{
    assert(graph->node_count >= 1 && graph->node_count <= NT_MAX_NODES);
    for (int i = 0; i < graph->node_count; i++) {
        const nt_node *node = &graph->nodes[i];
        for (int k = 0; k < nt_node_arity(node->kind); k++) {
            assert(node->inputs[k] >= 0 && node->inputs[k] < i);
        }
        assert(node->kind != NT_NODE_FRACTAL || node->noise.space < graph->space_count);
    }
    for (int i = 1; i < graph->space_count; i++) {
        assert(graph->spaces[i].parent < i);
    }
}

static void check_samples(const nt_world *world)
{
    static nt_sampler *sampler;
    sampler = sampler ? sampler : nt_sampler_create(nt_isa_best());
    nt_field field = {.world = world, .surface = world->surface};
    nt_window window = {.z = 3, .x = 2, .y = 5, .size = 256};
    nt_survey survey;
    nt_sample sample;
    nt_error error;
    if (!nt_field_survey(&field, &window, &survey, &error)) {
        fuzz_check_error(&error);
        return;
    }
    assert(nt_sample_point(sampler, &field, &window, 0.3, 0.7, &sample, &error));
    assert(sample.h >= 0 && sample.h <= 1 && isfinite(sample.du) && isfinite(sample.dv));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_string("", data, size);
    nt_world world;
    nt_error error;
    if (nt_world_parse(&world, "fuzzed", (nt_text){text, size}, &error)) {
        check_graph(world.graph);
        check_samples(&world);
        nt_world_clear(&world);
    } else {
        fuzz_check_error(&error);
    }
    free(text);
    return 0;
}
