/* Cuts a window into blocks, and says where each lies. */
#include "sampler.h"
#include "evaluator.h"

#include <stdlib.h>

enum { OWN_MEMORY = 8 * NT_TYPICAL_ENTRY_SIZE };

struct nt_sampler {
    nt_isa isa;
    nt_solving solving;
    nt_shared_store *own_store;
    nt_evaluator *evaluator;
    nt_ground_points *points; /* allocated when first needed */

    const nt_field *field;
    nt_window window;
    int64_t periods[2]; /* the pixels after which u or v repeats, or 0 */
    nt_block block;
};

nt_sampler *nt_sampler_create(nt_isa isa)
{
    nt_sampler *sampler = calloc(1, sizeof *sampler);
    if (sampler == NULL) {
        return NULL;
    }
    sampler->isa = isa;
    sampler->solving.store = sampler->own_store =
        nt_store_create(OWN_MEMORY, NT_TYPICAL_ENTRY_SIZE);
    sampler->evaluator = nt_evaluator_create(isa, &sampler->solving);
    if (sampler->own_store == NULL || sampler->evaluator == NULL) {
        nt_sampler_destroy(sampler);
        return NULL;
    }
    return sampler;
}

void nt_sampler_destroy(nt_sampler *sampler)
{
    if (sampler != NULL) {
        nt_evaluator_destroy(sampler->evaluator);
        nt_solving_clear(&sampler->solving);
        nt_store_destroy(sampler->own_store);
        free(sampler->points);
        free(sampler);
    }
}

nt_solving *nt_sampler_solving(nt_sampler *sampler)
{
    return &sampler->solving;
}

/* Blocks start afresh with each period of a field that repeats, so that it repeats to the last bit.
 * Periods shorter than a block would waste too much. */
static void find_periods(nt_sampler *sampler, const nt_plan *plan)
{
    const double resolution = sampler->block.resolution;
    const bool suits = nt_window_is_tile(&sampler->window) && resolution >= NT_BLOCK &&
                       resolution == floor(resolution);
    const int64_t period = suits ? (int64_t)resolution : 0;
    const nt_repeat repeat =
        sampler->field->surface == NT_SPHERE ? NT_REPEAT_X : nt_plan_repeat(plan);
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
    const double detail = nt_window_detail(window);
    const nt_plan *plan = nt_evaluator_load(sampler->evaluator, field, detail, error);
    if (plan == NULL) {
        return false;
    }
    sampler->field = field;
    sampler->window = *window;
    sampler->block = (nt_block){.projection = nt_tile_projection(field->surface),
                                .resolution = nt_window_resolution(window),
                                .detail = detail,
                                .slopes = slopes || plan->needs_slopes};
    find_periods(sampler, plan);
    return nt_window_is_on_grid(window) || use_points(sampler) || nt_fail_memory(error);
}

bool nt_use_drain(nt_sampler *sampler, nt_solution_user *use, void *context)
{
    return nt_evaluator_use_drain(sampler->evaluator, use, context);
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
    nt_ground_kernels_for(sampler->isa)->lay_grid(&window->area, &lines, sampler->points);
}

static nt_piece aim_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row)
{
    const nt_span columns = sampler->block.columns =
        aim_block(sampler, 0, column, (size_t)sampler->window.size);
    sampler->block.rows = aim_block(sampler, 1, row, end_row);
    if (sampler->block.points != NULL) {
        lay_points(sampler, (size_t[]){column, row});
    }
    return (nt_piece){.rows = sampler->block.rows, .columns = columns};
}

nt_piece nt_locate_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row,
                         nt_map_points *map)
{
    static const nt_map_finder *const finders[] = {NT_LIST_PER_ISA(nt_find_on_map)};
    const nt_piece piece = aim_piece(sampler, column, row, end_row);
    const nt_block *block = &sampler->block;
    const nt_map_query query = {
        sampler->field->surface, block->centre, block->resolution, block->points, {0, NT_BLOCK}};
    (*finders[sampler->isa])(&query, map);
    return piece;
}

nt_piece nt_sample_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row)
{
    nt_piece piece = aim_piece(sampler, column, row, end_row);
    piece.failed = !nt_evaluate_block(sampler->evaluator, &sampler->block, piece.outputs);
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
    sampler->block.rows = (nt_span){0, ((int)places.count + NT_BLOCK - 1) / NT_BLOCK};
    nt_ground_kernels_for(sampler->isa)
        ->scatter((nt_ground){sampler->field->surface, width}, places, sampler->points);
    nt_piece piece = {.rows = sampler->block.rows, .columns = sampler->block.columns};
    piece.failed = !nt_evaluate_block(sampler->evaluator, &sampler->block, piece.outputs);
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
    const bool sampled = nt_evaluate_block(sampler->evaluator, &sampler->block, outputs);
    nt_read_samples(outputs, NT_BLOCK_CENTRE * NT_BLOCK + NT_BLOCK_CENTRE, samples);
    return sampled;
}
