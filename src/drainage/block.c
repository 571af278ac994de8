/* Finds the level and the sheets that a block of pixels needs. */
#include "coverage.h"
#include "reading.h"

#include <string.h>

static nt_axis_sample locate(const nt_block *block, int level, int axis, int pixel)
{
    const double offset = block->centre[axis][1] + (pixel - NT_BLOCK_CENTRE) / block->resolution;
    const double at = block->centre[axis][0] + offset;
    const bool on_sphere = block->projection->surface == NT_SPHERE;
    const double inwards = fmin(at, 1 - at) + (on_sphere ? 0 : NT_LATTICE_MARGIN);
    const float t = on_sphere && axis == 0 ? 1 : (float)fmin(inwards / NT_LATTICE_MARGIN, 1);
    if (t <= 0) {
        return (nt_axis_sample){0};
    }
    const double across = ldexp(NT_SHEET, level);
    const double cells = at * across;
    const int64_t cell = (int64_t)floor(cells);
    const float f = (float)(cells - floor(cells));
    const float per_unit = (float)across;
    return (nt_axis_sample){(cell - (cell & (NT_SHEET - 1))) / NT_SHEET,
                            (int)(cell & (NT_SHEET - 1)) + NT_APRON,
                            f,
                            {0.5F * (1 - f) * (1 - f), 0.5F + f * (1 - f), 0.5F * f * f},
                            {per_unit * (f - 1), per_unit * (1 - 2 * f), per_unit * f},
                            t * t * (3 - 2 * t),
                            6 * t * (1 - t) /
                                (float)(at < 0.5 ? NT_LATTICE_MARGIN : -NT_LATTICE_MARGIN)};
}

/* The pixels from `first` on that lie in one sheet, or beyond the lattice. */
static nt_span run_from(const nt_axis_sample *samples, int first, int end)
{
    nt_span run = {first, first + 1};
    while (run.end < end && samples[run.end].sheet == samples[first].sheet &&
           (samples[run.end].fade > 0) == (samples[first].fade > 0)) {
        run.end++;
    }
    return run;
}

/* No channel reaches so deep, so the lattice changes nothing. */
static bool is_all_sea(const nt_samples *ground, const nt_span spans[2])
{
    for (int row = spans[1].first; row < spans[1].end; row++) {
        for (int column = spans[0].first; column < spans[0].end; column++) {
            if (ground->channels[0].at[row * NT_BLOCK + column] > NT_DEEPEST_MOUTH) {
                return false;
            }
        }
    }
    return true;
}

static void start_from_ground(const nt_reading *read, nt_span rows)
{
    const size_t size = (size_t)(rows.end - rows.first) * NT_BLOCK * sizeof(float);
    for (int channel = 0; channel < (read->slopes ? 3 : 1); channel++) {
        float *out = &read->out->channels[channel].at[rows.first * NT_BLOCK];
        if (read->quantity == NT_DRAINED_HEIGHT) {
            memcpy(out, &read->ground->channels[channel].at[rows.first * NT_BLOCK], size);
        } else {
            memset(out, 0, size);
        }
    }
}

bool nt_drain_block(nt_drainer *drainer, const nt_land *land, const nt_block *block,
                    const nt_samples *ground, nt_drained_quantity quantity,
                    const atomic_bool *cancelled, nt_samples *out, nt_error *error)
{
    const int level = nt_level_for(land, block->detail);
    const float across = ldexpf(NT_SHEET, level);
    nt_reading read = {quantity,
                       ground,
                       out,
                       block->slopes,
                       land,
                       across,
                       .pixel_cells = across / (float)block->detail};
    for (int pixel = 0; pixel < NT_BLOCK; pixel++) {
        read.samples[0][pixel] = locate(block, level, 0, pixel);
        read.samples[1][pixel] = locate(block, level, 1, pixel);
    }
    start_from_ground(&read, block->rows);
    nt_span runs[2];
    for (int top = block->rows.first; top < block->rows.end; top = runs[1].end) {
        runs[1] = run_from(read.samples[1], top, block->rows.end);
        for (int left = block->columns.first; left < block->columns.end; left = runs[0].end) {
            runs[0] = run_from(read.samples[0], left, block->columns.end);
            const nt_axis_sample *x = &read.samples[0][left];
            const nt_axis_sample *y = &read.samples[1][top];
            if (x->fade == 0 || y->fade == 0 || is_all_sea(ground, runs)) {
                continue;
            }
            const nt_sheet *sheet = nt_get_sheet(
                drainer, land, (nt_sheet_address){level, x->sheet, y->sheet}, cancelled, error);
            if (sheet == NULL) {
                return false;
            }
            nt_interpolate_sheet(&read, sheet, runs);
            if (quantity == NT_DRAINED_FLOW || quantity == NT_DRAINED_COVER) {
                nt_draw_streams(&read, sheet, runs);
            }
        }
    }
    return true;
}
