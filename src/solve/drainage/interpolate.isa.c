/* From cells to pixels, through a quadratic B-spline. */
#include "coverage.h"
#include "lines.h"
#include "sheet_channels.h"
#include "solve/spline.h"

/* The ground of a pixel that goes without its own. */
#define FAR_INLAND 1e30F

typedef nt_sloped dual;

/* One for each pixel of a run. */
typedef struct {
    _Alignas(64) float value[NT_BLOCK];
    float du[NT_BLOCK], dv[NT_BLOCK];
} duals;

NT_INLINE dual get(const duals *from, int i)
{
    return (dual){from->value[i], from->du[i], from->dv[i]};
}

NT_INLINE void set(duals *to, int i, dual x)
{
    to->value[i] = x.value;
    to->du[i] = x.du;
    to->dv[i] = x.dv;
}

NT_INLINE dual positive_part(dual x)
{
    return nt_either(x.value > 0, x, (dual){0});
}

/* ---- The spline ---- */

typedef struct {
    const nt_reading *read;
    int first, count;
    bool is_consecutive; /* its cells are, as in most tiles */
    bool has_channels;   /* near enough to show */
    int32_t cells[NT_BLOCK];
} run_cells;

/* Its flags are constants, so that each use is compiled apart. */
NT_INLINE void fill_spline(const run_cells *run, const float *field, bool is_consecutive,
                           bool slopes, duals *out)
{
    const nt_block_cells *cells = run->read->cells;
    const float *x = &cells->fraction[0][run->first];
    const float *y = &cells->fraction[1][run->first];
    const float across = run->read->across;
    const int first_cell = run->cells[0];
    const int count = run->count;
    NT_EACH_AT_ONCE(i, 0, count) {
        const int cell = is_consecutive ? first_cell + i : run->cells[i];
        const dual found = nt_spline_at(field, cell, NT_SHEET_SIDE, x[i], y[i], across);
        set(out, i, nt_either(slopes, found, nt_level(found.value)));
    }
}

/* Any derivatives are along u and v. */
static void spline(const run_cells *run, const float *field, bool slopes, duals *out)
{
    enum { ROWS_AHEAD = 4 }; /* a run is too short for the processor to see the next one coming */
    nt_prefetch(&field[run->cells[0] + ROWS_AHEAD * NT_SHEET_SIDE], sizeof(float[NT_BLOCK + 1]));
    if (!run->is_consecutive) {
        fill_spline(run, field, false, true, out);
    } else if (slopes) {
        fill_spline(run, field, true, true, out);
    } else {
        fill_spline(run, field, true, false, out);
    }
}

static void turned_spline(const run_cells *run, const float *field, duals *out)
{
    const nt_pixels *pixels = run->read->pixels;
    spline(run, field, pixels->slopes, out);
    if (!pixels->slopes) {
        return;
    }
    NT_EACH_AT_ONCE(i, 0, run->count) {
        set(out, i, nt_turn_to_block(pixels->map, run->first + i, get(out, i)));
    }
}

/* ---- The quantities ---- */

/* Near the coast, land is held under a multiple of the ground's height, so that it meets the sea
 * exactly where the ground does: a parabola from 0, which reaches the lattice's tangentially. */
NT_INLINE dual meet_coast(dual height, dual ground)
{
    height.value += NT_FREEBOARD;
    const float share = nt_smaller(0.5F * NT_SHORE_STEEPENING * ground.value / height.value, 1);
    const dual land = nt_plus(
        nt_chain(ground, height.value * share * (2 - share), NT_SHORE_STEEPENING * (1 - share)),
        share * share, (dual){0, height.du, height.dv});
    return nt_either(ground.value == FAR_INLAND, height, nt_either(ground.value > 0, land, ground));
}

/* Adds the depth of the river, times `sign`. It dies away under the sea. */
static void add_river(const run_cells *run, const duals *ground, float sign, duals *total)
{
    duals channels;
    duals depths;
    if (!run->has_channels) {
        return;
    }
    turned_spline(run, run->read->sheet->channel, &channels);
    turned_spline(run, run->read->sheet->channel_depth, &depths);
    NT_EACH_AT_ONCE(i, 0, run->count) {
        const dual depth = nt_times(get(&depths, i), nt_ease(get(ground, i), NT_DEEPEST_MOUTH, 0));
        set(total, i,
            nt_plus(get(total, i), sign, nt_times(depth, positive_part(get(&channels, i)))));
    }
}

static void read_height(const run_cells *run, const duals *ground, duals *found)
{
    const nt_sheet *sheet = run->read->sheet;
    turned_spline(run, sheet->lakes != NULL ? sheet->lakes->height : sheet->height, found);
    NT_EACH_AT_ONCE(i, 0, run->count) {
        set(found, i, meet_coast(get(found, i), get(ground, i)));
    }
    add_river(run, ground, -1, found);
}

static void read_water(const run_cells *run, const duals *ground, duals *found)
{
    memset(found, 0, sizeof *found);
    if (run->read->sheet->lakes != NULL) {
        turned_spline(run, run->read->sheet->lakes->water, found);
    }
    NT_EACH_AT_ONCE(i, 0, run->count) {
        set(found, i, positive_part(get(found, i)));
    }
    add_river(run, ground, 1, found);
}

static void read_floodplain(const run_cells *run, duals *found)
{
    turned_spline(run, run->read->sheet->floodplain, found);
    NT_EACH_AT_ONCE(i, 0, run->count) {
        const dual x = get(found, i);
        set(found, i, nt_chain(x, x.value / (1 + x.value), 1 / ((1 + x.value) * (1 + x.value))));
    }
}

static void read_incision(const run_cells *run, duals *found)
{
    duals heights;
    turned_spline(run, run->read->sheet->ground, found);
    turned_spline(run, run->read->sheet->height, &heights);
    NT_EACH_AT_ONCE(i, 0, run->count) {
        set(found, i, nt_plus(get(found, i), -1, get(&heights, i)));
    }
}

static void read_flow(const run_cells *run, duals *found)
{
    const nt_sheet *sheet = run->read->sheet;
    memset(found, 0, sizeof *found);
    if (run->has_channels) {
        spline(run, sheet->channel, false, found);
    }
    for (int i = 0; i < run->count; i++) {
        const bool in_river = found->value[i] > 0;
        set(found, i,
            (dual){.value =
                       in_river ? nt_square_kilometres(sheet->channel_flow[run->cells[i]]) : 0});
    }
}

/* Raises `found` to the share of each pixel in which the field is above 0. */
static void add_coverage(const run_cells *run, const float *field, duals *found)
{
    const float pixel = run->read->pixel_cells / run->read->across;
    duals values;
    spline(run, field, true, &values);
    NT_EACH_AT_ONCE(i, 0, run->count) {
        const float pace = pixel * nt_length((nt_point){values.du[i], values.dv[i]}) + 1e-12F;
        found->value[i] =
            nt_larger(found->value[i], nt_within(0.5F + values.value[i] / pace, 0, 1));
    }
}

/* The water field is steep beside the cells that are far from any, which would pass for a shore. */
static void drop_false_shores(const run_cells *run, const float *water, duals *found)
{
    for (int i = 0; i < run->count; i++) {
        if (found->value[i] > 0 && water[run->cells[i]] <= 0) {
            bool is_near = false;
            for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
                is_near |= water[run->cells[i] + nt_offset(direction, NT_SHEET_SIDE)] > 0;
            }
            found->value[i] = is_near ? found->value[i] : 0;
        }
    }
}

static void read_open_water(const run_cells *run, duals *found)
{
    memset(found, 0, sizeof *found);
    if (run->read->sheet->lakes != NULL) {
        add_coverage(run, run->read->sheet->lakes->water, found);
        drop_false_shores(run, run->read->sheet->lakes->water, found);
    }
    if (run->has_channels) {
        add_coverage(run, run->read->sheet->channel, found);
    }
}

static void read_quantity(const run_cells *run, const duals *ground, duals *found)
{
    const nt_drained_quantity quantity = run->read->quantity;
    switch (quantity) {
    case NT_DRAINED_HEIGHT:
        read_height(run, ground, found);
        return;
    case NT_DRAINED_WATER:
        read_water(run, ground, found);
        break;
    case NT_DRAINED_FLOW:
        read_flow(run, found);
        break;
    case NT_DRAINED_FLOODPLAIN:
        read_floodplain(run, found);
        break;
    case NT_DRAINED_INCISION:
        read_incision(run, found);
        break;
    case NT_DRAINED_OPEN_WATER:
    case NT_DRAINED_SEEN_WATER:
    case NT_DRAINED_MAP_WATER:
        read_open_water(run, found);
        break;
    }
    if (quantity == NT_DRAINED_FLOW || quantity >= NT_DRAINED_SEEN_WATER) {
        nt_draw_lines(run->read, (nt_line_target){run->first, run->count, found->value,
                                                  .is_consecutive = run->is_consecutive});
    }
    NT_EACH_AT_ONCE(i, 0, run->count) {
        set(found, i, nt_either(ground->value[i] > 0, get(found, i), (dual){0}));
    }
}

/* ---- A run ---- */

/* Returns whether the lattice shows in full at every pixel. */
static bool find_cells(run_cells *run)
{
    const nt_block_cells *cells = run->read->cells;
    const int first = run->first;
    const int start = cells->cell[1][first] * NT_SHEET_SIDE + cells->cell[0][first];
    int32_t gaps = 0;
    int32_t faded = 0;
    _Pragma("omp simd reduction(| : gaps, faded)") for (int i = 0; i < run->count; i++)
    {
        run->cells[i] = cells->cell[1][first + i] * NT_SHEET_SIDE + cells->cell[0][first + i];
        gaps |= run->cells[i] ^ (start + i);
        faded |= fabsf(cells->inwards[0][first + i] * cells->inwards[1][first + i]) < 1;
    }
    run->is_consecutive = gaps == 0;
    run->has_channels = run->is_consecutive
                            ? nt_has_channels_near(run->read->sheet, start, run->count)
                            : run->read->sheet->has_channels;
    return faded == 0;
}

static bool is_inland(const run_cells *run, const uint8_t *marks)
{
    if (run->is_consecutive) {
        return memchr(&marks[run->cells[0]], false, (size_t)run->count) == NULL;
    }
    int i = 0;
    while (i < run->count && marks[run->cells[i]]) {
        i++;
    }
    return i == run->count;
}

static void load_ground(const run_cells *run, duals *ground)
{
    const nt_pixels *pixels = run->read->pixels;
    const nt_channel *own = pixels->ground(pixels->context)->channels;
    float *const parts[] = {ground->value, ground->du, ground->dv};
    memset(ground, 0, sizeof *ground);
    for (int channel = 0; channel < (pixels->slopes ? 3 : 1); channel++) {
        memcpy(parts[channel], &own[channel].at[run->first], (size_t)run->count * sizeof(float));
    }
}

/* Inland pixels go without it, which spares most tiles its cost. Offshore, deep ground is sea
 * whatever the sheet says, since other pixels there are read without one. */
static void find_ground(const run_cells *run, duals *ground)
{
    const nt_sheet *sheet = run->read->sheet;
    const uint8_t *marks = sheet->lakes != NULL ? sheet->lakes->is_inland : sheet->is_inland;
    if (!sheet->is_offshore && is_inland(run, marks)) {
        NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
            set(ground, i, (dual){FAR_INLAND, 0, 0});
        }
        return;
    }
    load_ground(run, ground);
    const float deepest = sheet->is_offshore ? NT_DEEPEST_MOUTH : -INFINITY;
    for (int i = 0; i < run->count; i++) {
        if (marks[run->cells[i]] && ground->value[i] > deepest) {
            set(ground, i, (dual){FAR_INLAND, 0, 0});
        }
    }
}

/* Towards the edge of the lattice, a height fades into the ground, and all else into 0. */
static void fade(const run_cells *run, duals *found)
{
    duals plain = {0};
    if (run->read->quantity == NT_DRAINED_HEIGHT) {
        load_ground(run, &plain);
    }
    for (int i = 0; i < run->count; i++) {
        const float x = run->read->cells->inwards[0][run->first + i];
        const float y = run->read->cells->inwards[1][run->first + i];
        const float pace = 1 / (float)NT_LATTICE_MARGIN;
        const dual share = nt_times(nt_ease((dual){fabsf(x), copysignf(pace, x), 0}, 0, 1),
                                    nt_ease((dual){fabsf(y), 0, copysignf(pace, y)}, 0, 1));
        if (fabsf(x * y) < 1) {
            const dual change = nt_plus(get(found, i), -1, get(&plain, i));
            set(found, i,
                nt_plus(get(&plain, i), 1,
                        nt_times(nt_turn_to_block(run->read->pixels->map, run->first + i, share),
                                 change)));
        }
    }
}

static void interpolate_run(const nt_reading *read, nt_run pixels)
{
    run_cells run;
    run.read = read;
    run.first = pixels.first;
    run.count = pixels.end - pixels.first;
    const bool shows_in_full = find_cells(&run);
    duals ground;
    duals found;
    find_ground(&run, &ground);
    read_quantity(&run, &ground, &found);
    if (!shows_in_full) {
        fade(&run, &found);
    }
    nt_channel *out = read->out->channels;
    NT_EACH_AT_ONCE(i, 0, run.count) {
        out[0].at[run.first + i] = found.value[i];
        out[1].at[run.first + i] = found.du[i];
        out[2].at[run.first + i] = found.dv[i];
    }
}

const nt_run_reader NT_ISA_NAME(nt_interpolate_run) = interpolate_run;
