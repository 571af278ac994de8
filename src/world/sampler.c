/* Evaluates a graph over one block at a time. Each node is computed at most once, when needed. */
#include "operators.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const nt_operator_kernels *const operators[] = {NT_LIST_PER_ISA(nt_operators)};

struct nt_sampler {
    nt_fractal_scratch scratch;
    nt_samples heights;
    nt_isa isa;

    /* Allocated when a graph first needs them, and kept. */
    nt_block_positions *patches[1 + NT_MAX_WARPS];
    nt_samples *buffers[NT_MAX_NODES];

    /* The tile. */
    const nt_field *field;
    nt_window window;
    const nt_graph *graph;
    nt_graph plain_graph;
    int64_t laps[2]; /* the pixels after which u or v repeats, or 0 */

    /* The block. */
    nt_block block;
    bool placed[1 + NT_MAX_WARPS];
    const nt_samples *results[NT_MAX_NODES];
};

nt_sampler *nt_sampler_create(nt_isa isa)
{
    nt_sampler *sampler = aligned_alloc(_Alignof(nt_sampler), sizeof *sampler);
    if (sampler != NULL) {
        sampler->isa = isa;
        memset(sampler->patches, 0, sizeof sampler->patches);
        memset(sampler->buffers, 0, sizeof sampler->buffers);
    }
    return sampler;
}

void nt_sampler_destroy(nt_sampler *sampler)
{
    if (sampler == NULL) {
        return;
    }
    for (size_t i = 0; i < NT_COUNT(sampler->patches); i++) {
        free(sampler->patches[i]);
    }
    for (size_t i = 0; i < NT_COUNT(sampler->buffers); i++) {
        free(sampler->buffers[i]);
    }
    free(sampler);
}

static bool reserve(nt_sampler *sampler)
{
    bool enough = true;
    for (int i = 0; i < sampler->graph->space_count; i++) {
        if (sampler->patches[i] == NULL) {
            sampler->patches[i] = nt_positions_create(sampler->isa);
        }
        enough = enough && sampler->patches[i] != NULL;
    }
    for (int i = 0; i < sampler->graph->node_count; i++) {
        if (sampler->buffers[i] == NULL) {
            sampler->buffers[i] = aligned_alloc(_Alignof(nt_samples), sizeof(nt_samples));
        }
        enough = enough && sampler->buffers[i] != NULL;
    }
    return enough;
}

/* Blocks start afresh with each lap of a field that repeats, so that it repeats to the last bit.
 * Laps shorter than a block would waste too much. */
static void find_laps(nt_sampler *sampler)
{
    const double resolution = sampler->block.resolution;
    const int64_t lap =
        resolution >= NT_BLOCK && resolution == floor(resolution) ? (int64_t)resolution : 0;
    const nt_repeat repeat =
        sampler->field->surface == NT_SPHERE ? NT_REPEAT_X : nt_graph_repeat(sampler->graph);
    sampler->laps[0] = repeat != NT_REPEAT_NONE ? lap : 0;
    sampler->laps[1] = repeat == NT_REPEAT_XY ? lap : 0;
}

bool nt_sampler_begin(nt_sampler *sampler, const nt_field *field, const nt_window *window,
                      bool slopes, nt_error *error)
{
    sampler->field = field;
    sampler->window = *window;
    sampler->graph = nt_graph_of(field, &sampler->plain_graph);
    sampler->block = (nt_block){.projection = nt_tile_projection(field->surface),
                                .resolution = nt_window_resolution(window),
                                .detail = nt_window_resolution(window),
                                .slopes = slopes};
    find_laps(sampler);
    if (!reserve(sampler)) {
        nt_fail_memory(error);
        return false;
    }
    return true;
}

static nt_source source_of(const nt_sampler *sampler, uint64_t stream)
{
    const nt_field *field = sampler->field;
    return (nt_source){field->seed, stream, field->time, field->loop};
}

static nt_block_positions *patch_of(nt_sampler *sampler, int index)
{
    nt_block_positions *patch = sampler->patches[index];
    if (sampler->placed[index]) {
        return patch;
    }
    if (index == 0) {
        nt_positions_place(patch, &sampler->block);
    } else {
        const nt_space *space = &sampler->graph->spaces[index];
        const nt_source source = source_of(sampler, space->stream);
        nt_positions_warp(patch, patch_of(sampler, space->parent), &space->warp, space->repeat,
                          &source);
    }
    sampler->placed[index] = true;
    return patch;
}

static bool stays_within(const nt_sampler *sampler, const nt_channel *plane, float low, float high)
{
    return operators[sampler->isa]->stays_within(plane, sampler->block.rows, low, high);
}

static bool is_zero(const nt_sampler *sampler, const nt_samples *samples)
{
    for (int plane = 0; plane < (sampler->block.slopes ? 3 : 1); plane++) {
        if (!stays_within(sampler, &samples->channels[plane], 0, 0)) {
            return false;
        }
    }
    return true;
}

static const nt_samples *result_of(nt_sampler *sampler, int index);

/* The input that the node equals throughout the block, if a mask settles it. Otherwise NULL. */
static const nt_samples *shortcut(nt_sampler *sampler, const nt_node *node)
{
    if (node->kind == NT_NODE_MULTIPLY) {
        const nt_samples *mask = result_of(sampler, node->inputs[0]);
        return is_zero(sampler, mask) ? mask : NULL;
    }
    if (node->kind == NT_NODE_BLEND) {
        const nt_channel *mask = result_of(sampler, node->inputs[2])->channels;
        if (stays_within(sampler, mask, -INFINITY, 0)) {
            return result_of(sampler, node->inputs[0]);
        }
        if (stays_within(sampler, mask, 1, INFINITY)) {
            return result_of(sampler, node->inputs[1]);
        }
    }
    return NULL;
}

static const nt_samples *compute(nt_sampler *sampler, const nt_node *node, nt_samples *out)
{
    if (node->kind == NT_NODE_FRACTAL) {
        const nt_source source = source_of(sampler, node->noise.stream);
        nt_fractal_sample(&node->noise.fractal, &source, node->noise.range,
                          patch_of(sampler, node->noise.space), &sampler->scratch, out);
        return out;
    }
    const nt_samples *inputs[3] = {NULL};
    for (int i = 0; i < nt_node_arity(node->kind); i++) {
        inputs[i] = result_of(sampler, node->inputs[i]);
    }
    operators[sampler->isa]->apply(node, inputs, &sampler->block, out);
    return out;
}

static const nt_samples *result_of(nt_sampler *sampler, int index)
{
    if (sampler->results[index] == NULL) {
        const nt_node *node = &sampler->graph->nodes[index];
        const nt_samples *same = shortcut(sampler, node);
        sampler->results[index] =
            same != NULL ? same : compute(sampler, node, sampler->buffers[index]);
    }
    return sampler->results[index];
}

static const nt_samples *sample_block(nt_sampler *sampler)
{
    const nt_graph *graph = sampler->graph;
    memset(sampler->placed, 0, sizeof sampler->placed);
    for (int i = 0; i < graph->node_count; i++) {
        sampler->results[i] = NULL;
    }
    const nt_samples *output = result_of(sampler, graph->node_count - 1);
    if (sampler->field->world == NULL) {
        return output;
    }
    operators[sampler->isa]->normalise(output, graph->output_range, &sampler->block,
                                       &sampler->heights);
    return &sampler->heights;
}

/* Centres the block on the one that holds the tile's column or row `index`, and returns the part of
 * it from there to the tile's `end`. */
static nt_span aim_block(nt_sampler *sampler, int axis, size_t index, size_t end)
{
    int64_t pixel = nt_window_pixel(&sampler->window, axis, index);
    int64_t count = (int64_t)(end - index);
    const int64_t lap = sampler->laps[axis];
    if (lap != 0) {
        pixel = (pixel % lap + lap) % lap;
        count = count < lap - pixel ? count : lap - pixel;
    }
    const int first = (int)(pixel & (NT_BLOCK - 1));
    nt_window_position(&sampler->window, pixel - first + NT_BLOCK_CENTRE,
                       sampler->block.centre[axis]);
    return (nt_span){first, first + count < NT_BLOCK ? first + (int)count : NT_BLOCK};
}

nt_piece nt_sample_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row)
{
    nt_span columns = aim_block(sampler, 0, column, (size_t)sampler->window.size);
    sampler->block.rows = aim_block(sampler, 1, row, end_row);
    return (nt_piece){sample_block(sampler), sampler->block.rows, columns};
}

/* The point is the centre of a block of its own. */
bool nt_sample_point(nt_sampler *sampler, const nt_field *field, const nt_window *window, double u,
                     double v, nt_sample *sample, nt_error *error)
{
    if (!nt_sampler_begin(sampler, field, window, true, error)) {
        return false;
    }
    sampler->block.centre[0][0] = u;
    sampler->block.centre[1][0] = v;
    sampler->block.rows = (nt_span){NT_BLOCK_CENTRE, NT_BLOCK_CENTRE + 1};
    const nt_channel *channels = sample_block(sampler)->channels;
    const int centre = NT_BLOCK_CENTRE * NT_BLOCK + NT_BLOCK_CENTRE;
    *sample = (nt_sample){channels[0].at[centre], channels[1].at[centre], channels[2].at[centre]};
    return true;
}
