/* Simplex noise on a regular grid: each lattice point adds its bump to the pixels that it covers.
 *
 * Points come in a fixed order, and a bump is exactly 0 outside its circle, so it does no harm that
 * wider vectors overhang it further. */
#include "curves.h"
#include "held.h"
#include "kernels.h"

#define RADIUS 0.7072F /* of a bump, in cells: sqrt(1/2), and a margin for rounding */

/* A row's points are 1 - G = 0.79 cells apart along x, so this many span a block and its rim. */
enum { ROW_POINTS = 2 * NT_BLOCK / NT_SIMPLEX_GRID_PIXELS };

/* The bumps of one row of lattice points. Places are in cells from the block's centre. */
typedef struct {
    _Alignas(64) float x[ROW_POINTS];
    float y[ROW_POINTS];
    float gradient[2][ROW_POINTS];
    int32_t first[2][ROW_POINTS]; /* column and row */
    int32_t end[2][ROW_POINTS];
} bump_row;

typedef struct {
    _Alignas(64) float place[NT_BLOCK + NT_LANES]; /* of each column or row */
    nt_frame frame;
    float pixels_per_cell;
    nt_span bounds[2]; /* the columns and rows wanted */
} canvas;

/* The first pixel at or past `place`, within the bounds. */
NT_INLINE nt_ints pixel_past(const canvas *on, int axis, nt_floats place)
{
    nt_floats pixel = place * on->pixels_per_cell + (NT_BLOCK_CENTRE + 1);
    return NT_CONVERT(nt_ints,
                      nt_clamp(pixel, (float)on->bounds[axis].first, (float)on->bounds[axis].end));
}

/* Lattice points (i, j) and on, counted from the anchor's cell. */
NT_INLINE void draw_bumps(bump_row *bumps, int at, const canvas *on, int i, int j, nt_words terms)
{
    const nt_frame *frame = &on->frame;
    const nt_floats lanes = nt_lane_numbers() + (float)i;
    const nt_floats a = lanes - (float)frame->fraction[0];
    const float b = (float)j - (float)frame->fraction[1];
    const nt_floats unskew = (a + b) * (float)NT_UNSKEW(2);
    const nt_floats place[] = {a - unskew, b - unskew};
    const held_vector gradient = hold_gradient(frame, scramble(terms), 2);
    nt_store(&bumps->x[at], place[0]);
    nt_store(&bumps->y[at], place[1]);
    NT_EACH_AXIS(axis, 2) {
        nt_store(&bumps->gradient[axis][at], frame->amplitude * gradient.along[axis]);
        *(nt_ints *)&bumps->first[axis][at] = pixel_past(on, axis, place[axis] - RADIUS);
        *(nt_ints *)&bumps->end[axis][at] = pixel_past(on, axis, place[axis] + RADIUS);
    }
}

NT_INLINE void add_bump(nt_channel *sums, const canvas *on, const bump_row *bumps, int k,
                        nt_smoothing smoothing, int axes)
{
    const nt_span columns = {bumps->first[0][k], bumps->end[0][k]};
    const nt_span rows = {bumps->first[1][k], bumps->end[1][k]};
    const float gx = bumps->gradient[0][k];
    const float gy = bumps->gradient[1][k];
    const float frequency = (float)on->frame.frequency;

    /* What depends on the row alone. */
    float dy[NT_BLOCK + NT_LANES];
    float room[NT_BLOCK + NT_LANES];
    float ramp_y[NT_BLOCK + NT_LANES];
    for (int row = rows.first; row < rows.end; row += NT_LANES) {
        const nt_floats d = nt_load(&on->place[row]) - bumps->y[k];
        nt_store(&dy[row], d);
        nt_store(&room[row], 0.5F - d * d);
        nt_store(&ramp_y[row], gy * d);
    }
    for (int column = columns.first & -NT_LANES; column < columns.end; column += NT_LANES) {
        const nt_floats dx = nt_load(&on->place[column]) - bumps->x[k];
        const nt_floats dx_squared = dx * dx;
        const nt_floats ramp_x = gx * dx;
        for (int row = rows.first; row < rows.end; row++) {
            const nt_floats ramp = ramp_x + ramp_y[row];
            const curve_point fallen = falloff(smoothing, room[row] - dx_squared);
            const nt_floats pull = 2 * frequency * fallen.slope * ramp;
            nt_dual n = {fallen.weight * ramp,
                         {fallen.weight * (frequency * gx) - pull * dx,
                          fallen.weight * (frequency * gy) - pull * dy[row]}};
            nt_dual_add_to(sums, row * NT_BLOCK + column, axes, n);
        }
    }
}

NT_INLINE void walk_lattice(const canvas *on, nt_channel *sums, nt_smoothing smoothing, int axes)
{
    const nt_frame *frame = &on->frame;
    const double g = NT_UNSKEW(2);
    /* Bumps matter up to `rim` from the centre along x and y, and so `span` along i and j. */
    const double rim = NT_BLOCK_CENTRE / on->pixels_per_cell + RADIUS;
    const double span = rim * (1 + 2 * NT_SKEW(2));
    const nt_wide lanes = nt_widen(nt_lane_numbers());
    bump_row bumps;
    for (int j = (int)ceil(frame->fraction[1] - span); j <= frame->fraction[1] + span; j++) {
        /* With a and b counted from the centre, x = (1 - G) a - G b and y = (1 - G) b - G a. */
        double b = j - frame->fraction[1];
        double low = fmax((g * b - rim) / (1 - g), ((1 - g) * b - rim) / g);
        double high = fmin((g * b + rim) / (1 - g), ((1 - g) * b + rim) / g);
        int first = (int)ceil(frame->fraction[0] + low);
        int count = (int)floor(frame->fraction[0] + high) + 1 - first;
        nt_words row_term =
            axis_term(frame, 1, frame->cell[1] + j, nt_widen(nt_splat(0))) + frame->key;
        for (int k = 0; k < count; k += NT_LANES) {
            nt_words terms = axis_term(frame, 0, frame->cell[0] + first + k, lanes) + row_term;
            draw_bumps(&bumps, k, on, first + k, j, terms);
        }
        for (int k = 0; k < count; k++) {
            add_bump(sums, on, &bumps, k, smoothing, axes);
        }
    }
}

static void simplex_grid(const nt_frame *frame, const nt_block_positions *patch, nt_span rows,
                         nt_channel *sums)
{
    const double step = frame->frequency / patch->block.resolution;
    canvas on = {
        .frame = *frame, .pixels_per_cell = (float)(1 / step), .bounds = {{0, NT_BLOCK}, rows}};
    for (int i = 0; i < NT_BLOCK; i++) {
        on.place[i] = (float)((i - NT_BLOCK_CENTRE) * step);
    }
    if (patch->block.slopes) {
        walk_lattice(&on, sums, frame->smoothing, 2);
    } else if (frame->smoothing == NT_SMOOTHER) {
        walk_lattice(&on, sums, NT_SMOOTHER, 0);
    } else {
        walk_lattice(&on, sums, frame->smoothing, 0);
    }
}

const nt_kernel NT_ISA_NAME(nt_simplex_grid) = simplex_grid;
