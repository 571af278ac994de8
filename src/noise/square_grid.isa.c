/* Value and Perlin noise on a regular grid.
 *
 * There a fade weight depends on the column alone or on the row alone. So each row of lattice
 * points is blended along x once, for all columns, into a level and a tilt. A pixel at y in its
 * cell is
 *
 *     (1 - s) (level_top + y tilt_top) + s (level_bottom + (y - 1) tilt_bottom),    s = fade(y),
 *
 * which is four products with the weights of its row. Value noise has no tilt. */
#include "curves.h"
#include "held.h"
#include "kernels.h"

/* The most lattice points along a side of a block, with room for a vector to overhang. */
enum { SIDE = NT_BLOCK + 2 * NT_LANES };

/* A block's columns, or its rows. */
typedef struct {
    _Alignas(64) int32_t cell[NT_BLOCK]; /* counted from the first pixel's */
    float fraction[NT_BLOCK], weight[NT_BLOCK], slope[NT_BLOCK];
    uint32_t terms[SIDE]; /* of the hash, for each lattice point */
    int points;
} ruler;

/* The gradients of the block's lattice points, row by row. Values take the place of x. */
typedef struct {
    _Alignas(64) float x[SIDE * SIDE];
    float y[SIDE * SIDE];
    int stride;
} lattice_points;

/* One row of lattice points, blended along x. */
typedef struct {
    nt_floats level, tilt;
    nt_floats level_slope, tilt_slope;
} blended_row;

/* For each row of pixels, what multiplies the top's level and tilt, and the bottom's. */
typedef struct {
    _Alignas(64) float value[4][NT_BLOCK];
    float slope[4][NT_BLOCK];
} row_weights;

NT_INLINE void measure(ruler *along, int axis, const nt_frame *frame, const nt_patch *patch)
{
    const double step = frame->frequency / patch->block.resolution;
    const nt_doubles lanes = NT_CONVERT(nt_doubles, nt_lane_numbers());
    double first_cell = 0;
    for (int i = 0; i < NT_BLOCK; i += NT_LANES) {
        nt_doubles x = (lanes + (double)(i - NT_BLOCK_CENTRE)) * step + frame->fraction[axis];
        nt_doubles cell = nt_cell_of(x);
        first_cell = i == 0 ? cell[0] : first_cell;
        nt_floats fraction = NT_CONVERT(nt_floats, x - cell);
        curve_point faded = fade(frame->smoothing, fraction);
        *(nt_ints *)&along->cell[i] = NT_CONVERT(nt_ints, cell - first_cell);
        nt_store(&along->fraction[i], fraction);
        nt_store(&along->weight[i], faded.weight);
        nt_store(&along->slope[i], faded.slope);
    }
    along->points = along->cell[NT_BLOCK - 1] + 2;
    for (int i = 0; i < along->points; i += NT_LANES) {
        nt_doubles cell = lanes + (frame->cell[axis] + first_cell + i);
        *(nt_words *)&along->terms[i] = axis_term(frame, axis, cell);
    }
}

NT_INLINE void draw_points(lattice_points *points, const nt_frame *frame, const ruler *columns,
                           const ruler *rows, bool perlin)
{
    int at = 0;
    for (int j = 0; j < rows->points; j++) {
        for (int i = 0; i < columns->points; i += NT_LANES, at += NT_LANES) {
            nt_words hash =
                scramble(*(const nt_words *)&columns->terms[i] + (rows->terms[j] + frame->key));
            if (perlin) {
                held_vector gradient = hold_gradient(frame, hash, 2);
                nt_store(&points->x[at], gradient.along[0]);
                nt_store(&points->y[at], gradient.along[1]);
            } else {
                nt_store(&points->x[at], hold_value(frame, hash));
            }
        }
    }
    points->stride = at / rows->points;
}

NT_INLINE void weigh_rows(row_weights *weights, const ruler *rows, const nt_frame *frame, int axes)
{
    for (int j = 0; j < NT_BLOCK; j += NT_LANES) {
        nt_dual y = {nt_load(&rows->fraction[j]), {nt_splat((float)frame->frequency)}};
        nt_dual s = nt_dual_chain(y, nt_load(&rows->weight[j]), nt_load(&rows->slope[j]));
        nt_dual top = nt_dual_affine(s, -frame->amplitude, frame->amplitude);
        nt_dual bottom = nt_dual_scale(s, nt_splat(frame->amplitude));
        const nt_dual four[] = {top, nt_dual_multiply(top, y), bottom,
                                nt_dual_multiply(bottom, nt_dual_affine(y, 1, -1))};
        NT_UNROLL
        for (int k = 0; k < 4; k++) {
            nt_store(&weights->value[k][j], four[k].value);
            if (axes != 0) {
                nt_store(&weights->slope[k][j], four[k].slope[0]);
            }
        }
    }
}

NT_INLINE blended_row blend_row(const lattice_points *points, int j, const ruler *columns, int i,
                                float frequency, bool perlin)
{
    const int at = j * points->stride + columns->cell[i];
    const nt_ints cell = *(const nt_ints *)&columns->cell[i] - columns->cell[i];
    const nt_floats x = nt_load(&columns->fraction[i]);
    const nt_floats s = nt_load(&columns->weight[i]);
    const nt_floats ds = nt_load(&columns->slope[i]);
    const nt_floats left = nt_pick(&points->x[at], cell);
    const nt_floats right = nt_pick(&points->x[at + 1], cell);
    if (!perlin) {
        return (blended_row){.level = mix(left, right, s),
                             .level_slope = frequency * ds * (right - left)};
    }
    const nt_floats left_y = nt_pick(&points->y[at], cell);
    const nt_floats right_y = nt_pick(&points->y[at + 1], cell);
    const nt_floats left_ramp = left * x;
    const nt_floats right_ramp = right * (x - 1);
    return (blended_row){mix(left_ramp, right_ramp, s), mix(left_y, right_y, s),
                         frequency * (mix(left, right, s) + ds * (right_ramp - left_ramp)),
                         frequency * ds * (right_y - left_y)};
}

NT_INLINE nt_floats combine(const float weights[4][NT_BLOCK], int row, const nt_floats terms[4],
                            bool perlin)
{
    nt_floats levels = weights[0][row] * terms[0] + weights[2][row] * terms[2];
    return perlin ? levels + (weights[1][row] * terms[1] + weights[3][row] * terms[3]) : levels;
}

/* The pixels of one vector's width between two rows of lattice points. */
NT_INLINE void add_span(nt_plane *sums, int column, nt_rows span, const row_weights *weights,
                        blended_row top, blended_row bottom, bool perlin, int axes)
{
    const nt_floats terms[] = {top.level, top.tilt, bottom.level, bottom.tilt};
    const nt_floats slopes[] = {top.level_slope, top.tilt_slope, bottom.level_slope,
                                bottom.tilt_slope};
    for (int row = span.first; row < span.end; row++) {
        nt_dual n = {.value = combine(weights->value, row, terms, perlin)};
        if (axes != 0) {
            n.slope[0] = combine(weights->value, row, slopes, perlin);
            n.slope[1] = combine(weights->slope, row, terms, perlin);
        }
        nt_dual_add_to(sums, row * NT_BLOCK + column, axes, n);
    }
}

NT_INLINE void walk_grid(const nt_frame *frame, const nt_patch *patch, nt_rows wanted,
                         nt_plane *sums, bool perlin, int axes)
{
    ruler columns;
    ruler rows;
    lattice_points points;
    row_weights weights;
    measure(&columns, 0, frame, patch);
    measure(&rows, 1, frame, patch);
    draw_points(&points, frame, &columns, &rows, perlin);
    weigh_rows(&weights, &rows, frame, axes);

    const float frequency = (float)frame->frequency;
    blended_row tops[NT_BLOCK / NT_LANES];
    int top_row = -1;
    for (nt_rows span = {wanted.first, wanted.first}; span.end < wanted.end;
         span.first = span.end) {
        const int j = rows.cell[span.first];
        while (span.end < wanted.end && rows.cell[span.end] == j) {
            span.end++;
        }
        for (int i = 0; i < NT_BLOCK; i += NT_LANES) {
            blended_row top = top_row == j ? tops[i / NT_LANES]
                                           : blend_row(&points, j, &columns, i, frequency, perlin);
            blended_row bottom = blend_row(&points, j + 1, &columns, i, frequency, perlin);
            add_span(sums, i, span, &weights, top, bottom, perlin, axes);
            tops[i / NT_LANES] =
                axes != 0 ? bottom : (blended_row){.level = bottom.level, .tilt = bottom.tilt};
        }
        top_row = j + 1;
    }
}

static void value_grid(const nt_frame *frame, const nt_patch *patch, nt_rows rows, nt_plane *sums)
{
    if (patch->block.slopes) {
        walk_grid(frame, patch, rows, sums, false, 2);
    } else {
        walk_grid(frame, patch, rows, sums, false, 0);
    }
}

static void perlin_grid(const nt_frame *frame, const nt_patch *patch, nt_rows rows, nt_plane *sums)
{
    if (patch->block.slopes) {
        walk_grid(frame, patch, rows, sums, true, 2);
    } else {
        walk_grid(frame, patch, rows, sums, true, 0);
    }
}

const nt_kernel NT_ISA_NAME(nt_value_grid) = value_grid;
const nt_kernel NT_ISA_NAME(nt_perlin_grid) = perlin_grid;
