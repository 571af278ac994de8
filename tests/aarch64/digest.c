/* Prints digests of many seeded tiles, for builds on two processors to compare.
 * It reads graphs from standard input. */
#include "render/painter.h"
#include "support/field.h"
#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum { TILES = 400 };

static void read_exactly(void *to, size_t size)
{
    ck_assert(size == 0 || fread(to, size, 1, stdin) == 1);
}

/* As write_graphs.c leaves it. */
static nt_graph *read_graph(void)
{
    nt_graph *graph = malloc(sizeof *graph + NT_MAX_NODES * sizeof(nt_node));
    read_exactly(graph, sizeof *graph);
    graph->cover = NULL; /* it pointed into the writer */
    for (nt_node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        read_exactly(node, sizeof *node);
        node->settings = malloc(nt_kind_of(node->kind)->settings_size + 1);
        read_exactly(node->settings, nt_kind_of(node->kind)->settings_size);
    }
    ck_assert(nt_graph_check(graph, &(nt_error){0})); /* so did the nodes that are solved */
    return graph;
}

/* Of the samples, then of the pixels of every layer that needs no cover, which these lack. */
static void print_digests(nt_sampler *sampler, nt_spec *spec)
{
    const size_t size = (size_t)spec->window.size;
    nt_sample *samples = sample_with(sampler, &spec->field, &spec->window, true);
    printf("%016" PRIx64, XXH3_64bits(samples, size * size * sizeof *samples));
    free(samples);

    nt_error error;
    ck_assert(nt_sampler_begin(sampler, &spec->field, &spec->window, true, &error));
    const nt_piece row = nt_sample_piece(sampler, 0, 0, 1);
    for (spec->layer = 0; spec->layer < NT_LAYER_COUNT; spec->layer++) {
        if (nt_spec_layer(spec)->cover != NT_NO_COVER) {
            continue;
        }
        const nt_painter *painter = nt_painter_of(spec->layer, nt_isa_best());
        const float scale = painter->slope_scale ? (float)painter->slope_scale(spec, 1) : 0;
        uint8_t pixels[NT_BLOCK * 6] = {0};
        spec->field.channel_count = spec->layer == NT_LAYER_CHANNELS;
        spec->depth = nt_spec_layer(spec)->depths[1] != 0 ? 16 : 8;
        painter->paint(spec, (nt_canvas){row.outputs, row.rows, &scale, pixels, sizeof pixels});
        printf(" %08" PRIx32, (uint32_t)XXH3_64bits(pixels, sizeof pixels));
    }
    putchar('\n');
}

/* The first graph has plates and rain, and drains. Its tiles reach below the last level that starts
 * streams. */
static void print_drained_digests(nt_sampler *sampler, nt_spec spec, const nt_world *world)
{
    nt_graph *graph = read_graph();
    spec.world = world;
    for (nt_surface surface = NT_PLANE; surface <= NT_SPHERE; surface++) {
        spec.field = (nt_field){graph, .surface = surface};
        spec.window = (nt_window){3, 2, 3, .size = NT_BLOCK, .detail = 2048};
        print_digests(sampler, &spec);
    }
    nt_graph_destroy(graph);
}

int main(void)
{
    const nt_world world = {
        .elevation = {-8000, 8000}, .true_slope_zoom = 12, .palette = nt_default_palette};
    nt_spec spec = {.width = NT_EQUATOR_METRES,
                    .range = {0, 1},
                    .elevation = {-8000, 8000},
                    .bump = 0.2,
                    .exaggeration = 1};
    nt_sampler *sampler = nt_sampler_create(nt_isa_best());
    print_drained_digests(sampler, spec, &world);
    uint64_t state = 64;
    for (int printed = 0; printed < TILES;) {
        nt_graph *graph = printed % 3 == 0 ? read_graph() : NULL;
        spec.field = random_field(&state);
        spec.field.surface = graph != NULL ? graph->ground.surface : spec.field.surface;
        spec.field.graph = graph;
        spec.world = graph != NULL ? &world : NULL;
        spec.window =
            random_window(&state, spec.field.surface, spec.field.surface == NT_PLANE ? -3 : 0, 24);
        if (is_admitted(&spec.field, &spec.window)) {
            print_digests(sampler, &spec);
            printed++;
        }
        nt_graph_destroy(graph);
    }
    nt_sampler_destroy(sampler);
    return EXIT_SUCCESS;
}
