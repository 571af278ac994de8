#include "drains.h"
#include "program.h"

#include <string.h>
#include <xxhash.h>

enum { SPACE_BYTES = 250000 };

static void add_drain(nt_drains *drains, const nt_node *drain)
{
    for (int i = 0; i < drains->count; i++) {
        if (drains->nodes[i] == drain) {
            return;
        }
    }
    drains->nodes[drains->count++] = drain;
}

static bool link_graph(nt_program *program, const nt_field *field)
{
    nt_error ignored;
    return field->graph != NULL && nt_program_link(program, field, &ignored);
}

void nt_find_drains(const nt_field *field, nt_drains *drains)
{
    nt_program program;
    const int steps = link_graph(&program, field) ? program.step_count : 0;
    drains->count = 0;
    for (int i = 0; i < steps; i++) {
        if (nt_kind_of(program.steps[i].kind)->look_up != NULL) {
            add_drain(drains, program.steps[i].settings);
        }
    }
}

nt_field nt_field_of_inputs(const nt_field *field, const nt_node *drain)
{
    nt_field inputs = *field;
    inputs.time = 0;
    inputs.channels[0] = (int)(drain - field->graph->nodes);
    inputs.channel_count = drain->input_count;
    inputs.of_inputs = true;
    inputs.water = NT_NO_WATER;
    inputs.cover = NT_NO_COVER;
    return inputs;
}

nt_land nt_land_of(const nt_field *field, const nt_node *drain)
{
    return (nt_land){.identity = field->graph->revision,
                     .stream = XXH3_64bits(drain->name, strlen(drain->name)),
                     .seed = field->seed,
                     .ground = {field->surface, field->graph->ground.width}};
}

static size_t sampler_memory(const nt_field *field)
{
    nt_program program;
    return link_graph(&program, field) ? (size_t)program.step_count * sizeof(nt_samples) +
                                             (size_t)program.space_count * SPACE_BYTES
                                       : 0;
}

size_t nt_draining_memory(const nt_field *field)
{
    nt_drains drains;
    nt_find_drains(field, &drains);
    size_t largest = 0;
    for (int i = 0; i < drains.count; i++) {
        const nt_field inputs = nt_field_of_inputs(field, drains.nodes[i]);
        const size_t memory = sampler_memory(&inputs);
        largest = memory > largest ? memory : largest;
    }
    return drains.count == 0 ? 0 : sampler_memory(field) + largest + nt_drainer_bytes();
}
