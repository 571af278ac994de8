/* Prints digests of many seeded tiles on the plane, for builds on two processors to compare. */
#include "render/painter.h"
#include "support/field.h"
#include "support/support.h"
#include "world/graph.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum { TILES = 400 };

static nt_node random_noise(uint64_t *state, int space)
{
    nt_fractal fractal = random_field(state).fractal;
    return (nt_node){NT_NODE_FRACTAL, .reach = 1,
                     .noise = {fractal, {-1, 1}, random_bits(state), space}};
}

/* Every operator, and a warp within a warp. It is not JSON, since the parser needs a library. */
static void draw_graph(nt_graph *graph, uint64_t *state)
{
    *graph = (nt_graph){
        .node_count = 13,
        .nodes = {random_noise(state, 0),
                  random_noise(state, 2),
                  {NT_NODE_CONSTANT, .reach = 1, .constant = -0.1},
                  {NT_NODE_SMOOTHSTEP, {0}, 1, .edges = {-0.2, 0.3}},
                  {NT_NODE_MULTIPLY, {3, 1}, 1},
                  {NT_NODE_CURVE, {1}, 1, .curve = {3, {{-0.5, -0.4}, {0, 0.1}, {0.6, 0.3}}}},
                  {NT_NODE_TERRACE, {0}, 1, .terrace = {0.07, 0.8}},
                  {NT_NODE_BLEND, {5, 6, 3}, 1},
                  {NT_NODE_MIN, {0, 1}, 1},
                  {NT_NODE_MAX, {8, 2}, 1},
                  {NT_NODE_ADD, {4, 7}, 2},
                  {NT_NODE_ADD, {10, 0}, 3},
                  {NT_NODE_SUBTRACT, {11, 9}, 4}},
        .space_count = 3,
        .spaces = {{0}, {0, {0.02, 5, 3}, .stream = 1}, {1, {0.01, 11, 1}, .stream = 2}},
        .output_range = {-2, 2},
    };
}

/* Of the samples, then of every layer's pixels. */
static void print_digests(nt_sampler *sampler, nt_spec *spec)
{
    const size_t size = (size_t)spec->window.size;
    nt_sample *samples = sample_tile(nt_isa_best(), &spec->field, &spec->window, true);
    printf("%016" PRIx64, XXH3_64bits(samples, size * size * sizeof *samples));
    free(samples);

    nt_error error;
    ck_assert(nt_sampler_begin(sampler, &spec->field, &spec->window, true, &error));
    const nt_piece row = nt_sample_piece(sampler, 0, 0, 1);
    for (spec->layer = 0; spec->layer < NT_LAYER_COUNT; spec->layer++) {
        const nt_painter *painter = nt_painter_of(spec->layer, nt_isa_best());
        const float scale = painter->slope_scale ? (float)painter->slope_scale(spec, 1) : 0;
        uint8_t pixels[NT_BLOCK * 6] = {0};
        spec->depth = nt_spec_layer(spec)->depths[1] != 0 ? 16 : 8;
        painter->paint(spec, (nt_canvas){row.samples, row.rows, &scale, pixels, sizeof pixels});
        printf(" %08" PRIx32, (uint32_t)XXH3_64bits(pixels, sizeof pixels));
    }
    putchar('\n');
}

int main(void)
{
    static nt_graph graph;
    const nt_world world = {.elevation = {-8000, 8000}, .true_slope_zoom = 12, .graph = &graph};
    nt_spec spec = {.range = {0, 1}, .elevation = {-8000, 8000}, .bump = 0.2, .exaggeration = 1};
    nt_sampler *sampler = nt_sampler_create(nt_isa_best());
    uint64_t state = 64;
    for (int printed = 0; printed < TILES;) {
        draw_graph(&graph, &state);
        spec.field = random_field(&state);
        spec.field.surface = NT_PLANE;
        spec.field.world = printed % 5 == 0 ? &world : NULL;
        spec.window = random_window(&state, NT_PLANE, -3, 24);
        if (is_admitted(&spec.field, &spec.window)) {
            print_digests(sampler, &spec);
            printed++;
        }
    }
    nt_sampler_destroy(sampler);
    return EXIT_SUCCESS;
}
