/* Runs a program over one block at a time. Each step is computed at most once, when needed. */
#include "sampler.h"
#include "drains.h"
#include "normalise.h"
#include "program.h"
#include "simd/subnormals.h"

#include <stdlib.h>
#include <string.h>

static const nt_ground_kernels *const ground_kernels[] = {NT_LIST_PER_ISA(nt_ground_passes)};

struct nt_sampler {
    nt_fractal_scratch scratch;
    nt_samples heights;
    nt_isa isa;

    /* Allocated when a program first needs them, and kept. */
    nt_block_positions *positions[1 + NT_MAX_SPACES];
    nt_samples *buffers[NT_MAX_NODES];
    nt_ground_points *points;

    nt_drainer *drainer;
    nt_sampler *land_sampler; /* for the inputs of drains */
    nt_store_user sheets;
    const atomic_bool *cancelled;

    /* The tile. */
    const nt_field *field;
    nt_field still_field; /* the same at time 0 */
    nt_error *error;
    bool failed;
    nt_window window;
    nt_program program;
    int64_t periods[2]; /* the pixels after which u or v repeats, or 0 */

    /* The block. */
    nt_block block;
    bool placed[1 + NT_MAX_SPACES];
    nt_located located[1 + NT_MAX_SPACES];
    const nt_samples *results[NT_MAX_NODES];
};

nt_sampler *nt_sampler_create(nt_isa isa)
{
    nt_sampler *sampler = aligned_alloc(_Alignof(nt_sampler), sizeof *sampler);
    if (sampler != NULL) {
        sampler->isa = isa;
        sampler->points = NULL;
        sampler->drainer = NULL;
        sampler->land_sampler = NULL;
        sampler->sheets = (nt_store_user){0};
        sampler->cancelled = NULL;
        memset(sampler->positions, 0, sizeof sampler->positions);
        memset(sampler->buffers, 0, sizeof sampler->buffers);
    }
    return sampler;
}

void nt_sampler_destroy(nt_sampler *sampler)
{
    if (sampler == NULL) {
        return;
    }
    for (size_t i = 0; i < NT_COUNT(sampler->positions); i++) {
        free(sampler->positions[i]);
    }
    for (size_t i = 0; i < NT_COUNT(sampler->buffers); i++) {
        free(sampler->buffers[i]);
    }
    free(sampler->points);
    nt_drainer_destroy(sampler->drainer);
    nt_sampler_destroy(sampler->land_sampler);
    free(sampler);
}

void nt_sampler_share(nt_sampler *sampler, nt_store_user sheets)
{
    sampler->sheets = sheets;
}

void nt_sampler_heed(nt_sampler *sampler, const atomic_bool *cancelled)
{
    sampler->cancelled = cancelled;
}

static bool reserve(nt_sampler *sampler)
{
    bool enough = true;
    for (int i = 0; i < sampler->program.space_count; i++) {
        if (sampler->positions[i] == NULL) {
            sampler->positions[i] = nt_positions_create(sampler->isa);
        }
        enough = enough && sampler->positions[i] != NULL;
    }
    for (int i = 0; i < sampler->program.step_count; i++) {
        if (sampler->buffers[i] == NULL) {
            sampler->buffers[i] = aligned_alloc(_Alignof(nt_samples), sizeof(nt_samples));
        }
        enough = enough && sampler->buffers[i] != NULL;
    }
    return enough;
}

/* Blocks start afresh with each period of a field that repeats, so that it repeats to the last bit.
 * Periods shorter than a block would waste too much. */
static void find_periods(nt_sampler *sampler)
{
    const double resolution = sampler->block.resolution;
    const bool suits = nt_window_is_tile(&sampler->window) && resolution >= NT_BLOCK &&
                       resolution == floor(resolution);
    const int64_t period = suits ? (int64_t)resolution : 0;
    const nt_repeat repeat =
        sampler->field->surface == NT_SPHERE ? NT_REPEAT_X : nt_program_repeat(&sampler->program);
    sampler->periods[0] = repeat != NT_REPEAT_NONE ? period : 0;
    sampler->periods[1] = repeat == NT_REPEAT_XY ? period : 0;
}

/* For pixels that do not lie on the map's own grid. */
static bool use_points(nt_sampler *sampler)
{
    if (sampler->points == NULL) {
        sampler->points = aligned_alloc(_Alignof(nt_ground_points), sizeof *sampler->points);
    }
    nt_ground_points *points = sampler->points;
    if (points == NULL) {
        return false;
    }
    points->with_axes = sampler->block.slopes;
    points->follows_latitude = nt_detail_follows_latitude(&sampler->window);
    points->scattered = false;
    sampler->block.points = points;
    sampler->block.detail /= points->follows_latitude ? 1 : sampler->window.area.map_scale;
    return true;
}

bool nt_sampler_begin(nt_sampler *sampler, const nt_field *field, const nt_window *window,
                      bool slopes, nt_error *error)
{
    if (!nt_program_link(&sampler->program, field, error)) {
        return false;
    }
    sampler->field = field;
    sampler->still_field = *field;
    sampler->still_field.time = 0;
    sampler->error = error;
    sampler->failed = false;
    sampler->window = *window;
    sampler->block = (nt_block){.projection = nt_tile_projection(field->surface),
                                .resolution = nt_window_resolution(window),
                                .detail = nt_window_detail(window),
                                .slopes = slopes || sampler->program.needs_slopes};
    find_periods(sampler);
    if (!reserve(sampler) || (!nt_window_is_on_grid(window) && !use_points(sampler))) {
        nt_fail_memory(error);
        return false;
    }
    return true;
}

static const nt_field *field_in(const nt_sampler *sampler, int space)
{
    return sampler->program.spaces[space].is_still ? &sampler->still_field : sampler->field;
}

static const nt_located *locate_in(nt_sampler *sampler, int index)
{
    nt_located *located = &sampler->located[index];
    if (sampler->placed[index]) {
        return located;
    }
    if (index == 0) {
        *located = (nt_located){sampler->positions[0], {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        nt_positions_place(located->positions, &sampler->block);
    } else {
        const nt_space *space = &sampler->program.spaces[index];
        const nt_located *parent = locate_in(sampler, space->parent);
        *located = *parent;
        if (nt_kind_of(space->kind)->move != NULL) {
            located->positions = sampler->positions[index];
            nt_kind_of(space->kind)
                ->move(space->settings, field_in(sampler, index), parent, located);
        }
    }
    sampler->placed[index] = true;
    return located;
}

typedef struct {
    nt_evaluation base; /* first, so that its address is the whole's */
    nt_sampler *sampler;
    const nt_step *step;
} running_step;

static const nt_samples *result_of(nt_sampler *sampler, int index);

static const nt_samples *input_of_step(const nt_evaluation *node, int index)
{
    const running_step *running = (const running_step *)node;
    return result_of(running->sampler, running->step->inputs[index]);
}

static const nt_located *locate_step(const nt_evaluation *node)
{
    const running_step *running = (const running_step *)node;
    return locate_in(running->sampler, running->step->space);
}

static bool sample_land(void *context, int zoom, int64_t x, int64_t y, int count,
                        const nt_channel *inputs[NT_LAND_INPUTS], nt_error *error)
{
    const running_step *running = context;
    nt_sampler *sampler = running->sampler->land_sampler;
    nt_field field = nt_field_of_inputs(running->sampler->field, running->step->settings);
    field.channel_count = count;
    if (!nt_sampler_begin(sampler, &field, &(nt_window){zoom, x, y, .size = NT_BLOCK}, false,
                          error)) {
        return false;
    }
    const nt_piece piece = nt_sample_piece(sampler, 0, 0, NT_BLOCK);
    for (int i = 0; i < count; i++) {
        inputs[i] = piece.outputs[i]->channels;
    }
    return true;
}

static bool equip_for_drains(nt_sampler *sampler)
{
    if (sampler->drainer == NULL) {
        sampler->drainer = nt_drainer_create(sampler->sheets);
    }
    if (sampler->land_sampler == NULL) {
        sampler->land_sampler = nt_sampler_create(sampler->isa);
    }
    return (sampler->drainer != NULL && sampler->land_sampler != NULL) ||
           nt_fail_memory(sampler->error);
}

static void drain_step(const nt_evaluation *node, nt_drained_quantity quantity, nt_samples *out)
{
    running_step running = *(const running_step *)node;
    nt_sampler *sampler = running.sampler;
    nt_land land = nt_land_of(sampler->field, running.step->settings);
    land.sample = sample_land;
    land.context = &running;
    const nt_samples *ground = input_of_step(node, 0);
    if (sampler->block.points != NULL) {
        sampler->failed = !nt_refuse(sampler->error, "world", "drains need a tile, as yet");
    }
    sampler->failed = sampler->failed || !equip_for_drains(sampler) ||
                      !nt_drain_block(sampler->drainer, &land, &sampler->block, ground, quantity,
                                      sampler->cancelled, out, sampler->error);
    if (sampler->failed) {
        memset(out, 0, sizeof *out); /* later steps still read it */
    }
}

static const nt_samples *result_of(nt_sampler *sampler, int index)
{
    if (sampler->results[index] == NULL) {
        const nt_step *step = &sampler->program.steps[index];
        const running_step running = {{field_in(sampler, step->space), &sampler->block,
                                       &sampler->scratch, input_of_step, locate_step, drain_step},
                                      sampler,
                                      step};
        sampler->results[index] =
            nt_kind_for(step->kind, sampler->isa)
                ->evaluate(step->settings, &running.base, sampler->buffers[index]);
    }
    return sampler->results[index];
}

static void sample_block(nt_sampler *sampler, const nt_samples *outputs[NT_MAX_CHANNELS])
{
    static const nt_normaliser *const normalisers[] = {NT_LIST_PER_ISA(nt_normalise)};
    const nt_program *program = &sampler->program;
    memset(sampler->placed, 0, sizeof sampler->placed);
    for (int i = 0; i < program->step_count; i++) {
        sampler->results[i] = NULL;
    }
    const uint64_t float_mode = nt_flush_subnormals();
    outputs[0] = result_of(sampler, program->outputs[0]);
    for (int i = 1; i < program->output_count; i++) {
        outputs[i] = result_of(sampler, program->outputs[i]);
    }
    const nt_field *field = sampler->field;
    if (field->graph != NULL && field->channel_count == 0) {
        (*normalisers[sampler->isa])(outputs[0], field->graph->output_range, &sampler->block,
                                     &sampler->heights);
        outputs[0] = &sampler->heights;
    }
    nt_set_float_mode(float_mode);
}

/* Centres the block on the one that holds the tile's column or row `index`, and returns the part of
 * it from there to the tile's `end`. */
static nt_span aim_block(nt_sampler *sampler, int axis, size_t index, size_t end)
{
    int64_t pixel = nt_window_pixel(&sampler->window, axis, index);
    int64_t count = (int64_t)(end - index);
    const int64_t period = sampler->periods[axis];
    if (period != 0) {
        pixel = (pixel % period + period) % period;
        count = count < period - pixel ? count : period - pixel;
    }
    const int first = (int)(pixel & (NT_BLOCK - 1));
    nt_window_position(&sampler->window, axis, pixel - first + NT_BLOCK_CENTRE,
                       sampler->block.centre[axis]);
    return (nt_span){first, first + count < NT_BLOCK ? first + (int)count : NT_BLOCK};
}

/* Finds the points of the block that holds the window's pixel. */
static void lay_points(nt_sampler *sampler, const size_t indices[2])
{
    const nt_window *window = &sampler->window;
    nt_grid_lines lines;
    for (int axis = 0; axis < 2; axis++) {
        const int64_t first = nt_window_pixel(window, axis, indices[axis]) & -NT_BLOCK;
        const double *centre = sampler->block.centre[axis];
        for (int i = 0; i < NT_BLOCK; i++) {
            double at[2];
            nt_window_position(window, axis, first + i, at);
            lines.along[axis][i] =
                window->area.crs == NT_CRS_PLANE ? at[1] - centre[1] : at[0] + at[1];
        }
    }
    ground_kernels[sampler->isa]->lay_grid(&window->area, &lines, sampler->points);
}

nt_piece nt_sample_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row)
{
    const nt_span columns = sampler->block.columns =
        aim_block(sampler, 0, column, (size_t)sampler->window.size);
    sampler->block.rows = aim_block(sampler, 1, row, end_row);
    if (sampler->block.points != NULL) {
        lay_points(sampler, (size_t[]){column, row});
    }
    nt_piece piece = {.rows = sampler->block.rows, .columns = columns};
    sample_block(sampler, piece.outputs);
    piece.failed = sampler->failed;
    return piece;
}

bool nt_sampler_begin_places(nt_sampler *sampler, const nt_field *field, double detail, bool slopes,
                             nt_error *error)
{
    const nt_window origin = nt_window_at((nt_ground){field->surface, 1}, (double[]){0, 0}, detail);
    if (!nt_sampler_begin(sampler, field, &origin, slopes, error)) {
        return false;
    }
    if (!use_points(sampler)) {
        return nt_fail_memory(error);
    }
    sampler->points->scattered = true;
    sampler->block.resolution = detail;
    sampler->block.columns = (nt_span){0, NT_BLOCK};
    return true;
}

nt_piece nt_sample_places(nt_sampler *sampler, double width, nt_places places)
{
    const int count = (int)places.count;
    sampler->block.rows = (nt_span){0, (count + NT_BLOCK - 1) / NT_BLOCK};
    ground_kernels[sampler->isa]->scatter((nt_ground){sampler->field->surface, width}, places.at,
                                          count, sampler->points);
    nt_piece piece = {.rows = sampler->block.rows, .columns = sampler->block.columns};
    sample_block(sampler, piece.outputs);
    piece.failed = sampler->failed;
    return piece;
}

void nt_read_samples(const nt_samples *const outputs[NT_MAX_CHANNELS], int index,
                     nt_sample samples[])
{
    for (int i = 0; i < NT_MAX_CHANNELS && outputs[i] != NULL; i++) {
        const nt_channel *channels = outputs[i]->channels;
        samples[i] =
            (nt_sample){channels[0].at[index], channels[1].at[index], channels[2].at[index]};
    }
}

/* The point is the centre of a block of its own. */
bool nt_sample_point(nt_sampler *sampler, const nt_field *field, const nt_window *window, double u,
                     double v, nt_sample samples[], nt_error *error)
{
    if (!nt_sampler_begin(sampler, field, window, true, error)) {
        return false;
    }
    sampler->block.centre[0][0] = u;
    sampler->block.centre[1][0] = v;
    sampler->block.rows = (nt_span){NT_BLOCK_CENTRE, NT_BLOCK_CENTRE + 1};
    const nt_samples *outputs[NT_MAX_CHANNELS] = {0};
    sampler->block.columns = sampler->block.rows;
    sample_block(sampler, outputs);
    nt_read_samples(outputs, NT_BLOCK_CENTRE * NT_BLOCK + NT_BLOCK_CENTRE, samples);
    return !sampler->failed;
}
