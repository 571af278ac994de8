/* Value and Perlin noise on a regular grid.
 *
 * There each fade weight depends on the column alone or on the row alone. So each row of lattice
 * points is blended along x just once, which gives every column a linear function of y: a + b y.
 * A pixel at height y in its cell, between two such rows, is
 *
 *     (1 - s) (a_top + y b_top) + s (a_bottom + (y - 1) b_bottom),    s = fade(y),
 *
 * which is four products with weights that depend only on its row. In value noise, b is 0. */
#include "curves.h"
#include "kernels.h"
#include "lattice_random.h"

/* The most lattice points along a side of a block, with room for a vector to overhang. */
enum { SIDE = NT_BLOCK + 2 * NT_LANES };

/* Where a block's columns, or its rows, lie in the lattice. */
typedef struct {
    _Alignas(64) int32_t cell[NT_BLOCK]; /* counted from the first pixel's */
    float fraction[NT_BLOCK];
    float weight[NT_BLOCK], slope[NT_BLOCK]; /* of the fade; slopes are per world unit */
    uint32_t axis_hashes[SIDE]; /* of each lattice point's coordinate along this axis */
    int points;                 /* of the lattice, along this axis */
    float frequency;
} grid_axis;

/* The gradients of the block's lattice points, row by row. Value noise keeps its values in x. */
typedef struct {
    _Alignas(64) float x[SIDE * SIDE];
    float y[SIDE * SIDE];
    int stride;
} lattice_points;

/* One row of lattice points, blended along x: a [0] and b [1], and their slopes along x. */
typedef struct {
    _Alignas(64) float value[2][NT_BLOCK];
    float slope[2][NT_BLOCK];
} blended_row;

/* For each row of pixels, the weights of a_top, b_top, a_bottom and b_bottom. */
typedef struct {
    _Alignas(64) float value[4][NT_BLOCK];
    float slope[4][NT_BLOCK];
} row_weights;

NT_INLINE void locate_axis(grid_axis *line, int axis, const nt_octave_lattice *lattice,
                           const nt_block_positions *positions)
{
    line->frequency = (float)lattice->frequency;
    const float step = (float)(lattice->frequency / positions->block.resolution);
    const float start = (float)lattice->fraction[axis];
    const float first_cell = nt_round(nt_splat(-NT_BLOCK_CENTRE * step + (start - 0.5F)))[0];
    for (int i = 0; i < NT_BLOCK; i += NT_LANES) {
        nt_floats x = (nt_lane_numbers() + (float)(i - NT_BLOCK_CENTRE)) * step;
        nt_floats cell = nt_round(x + (start - 0.5F));
        nt_floats fraction = (x - cell) + start;
        curve_point faded = fade(lattice->smoothing, fraction);
        *(nt_ints *)&line->cell[i] = NT_CONVERT(nt_ints, cell - first_cell);
        nt_store(&line->fraction[i], fraction);
        nt_store(&line->weight[i], faded.weight);
        nt_store(&line->slope[i], line->frequency * faded.slope);
    }
    line->points = line->cell[NT_BLOCK - 1] + 2;
    for (int i = 0; i < line->points; i += NT_LANES) {
        *(nt_words *)&line->axis_hashes[i] = hash_coordinate(
            lattice, axis, lattice->cell[axis] + first_cell + i, nt_widen(nt_lane_numbers()));
    }
}

NT_INLINE void generate_points(lattice_points *points, const nt_octave_lattice *lattice,
                               const grid_axis *columns, const grid_axis *rows, bool perlin)
{
    int at = 0;
    for (int j = 0; j < rows->points; j++) {
        for (int i = 0; i < columns->points; i += NT_LANES, at += NT_LANES) {
            nt_words hash = scramble(*(const nt_words *)&columns->axis_hashes[i] +
                                     (rows->axis_hashes[j] + lattice->key));
            if (perlin) {
                vector3 gradient = random_gradient(lattice, hash, 2);
                nt_store(&points->x[at], gradient.xyz[0]);
                nt_store(&points->y[at], gradient.xyz[1]);
            } else {
                nt_store(&points->x[at], random_value(lattice, hash));
            }
        }
    }
    points->stride = at / rows->points;
}

NT_INLINE void weigh_rows(row_weights *weights, const grid_axis *rows,
                          const nt_octave_lattice *lattice, int axes)
{
    for (int j = 0; j < NT_BLOCK; j += NT_LANES) {
        nt_dual y = {nt_load(&rows->fraction[j]), {nt_splat(rows->frequency)}};
        nt_dual s = {nt_load(&rows->weight[j]), {nt_load(&rows->slope[j])}};
        nt_dual top = nt_dual_affine(s, -lattice->amplitude, lattice->amplitude);
        nt_dual bottom = nt_dual_scale(s, nt_splat(lattice->amplitude));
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

NT_INLINE void blend_row(blended_row *blended, const lattice_points *points, int j,
                         const grid_axis *columns, bool perlin, int axes)
{
    for (int i = 0; i < NT_BLOCK; i += NT_LANES) {
        const int at = j * points->stride + columns->cell[i];
        const nt_ints cell = *(const nt_ints *)&columns->cell[i] - columns->cell[i];
        const nt_floats s = nt_load(&columns->weight[i]);
        const nt_floats ds = nt_load(&columns->slope[i]);
        nt_floats left = nt_pick(&points->x[at], cell);
        nt_floats right = nt_pick(&points->x[at + 1], cell);
        nt_floats ramp_slope = {0};
        if (perlin) {
            const nt_floats left_y = nt_pick(&points->y[at], cell);
            const nt_floats right_y = nt_pick(&points->y[at + 1], cell);
            nt_store(&blended->value[1][i], mix(left_y, right_y, s));
            if (axes != 0) {
                nt_store(&blended->slope[1][i], ds * (right_y - left_y));
            }
            ramp_slope = columns->frequency * mix(left, right, s);
            left *= nt_load(&columns->fraction[i]);
            right *= nt_load(&columns->fraction[i]) - 1;
        }
        nt_store(&blended->value[0][i], mix(left, right, s));
        if (axes != 0) {
            nt_store(&blended->slope[0][i], ramp_slope + ds * (right - left));
        }
    }
}

/* Adds the four products to a channel's rows, which all lie between the same two lattice rows.
 * `restrict` lets those stay in registers. */
NT_INLINE void add_products(nt_channel *restrict channel, nt_span rows,
                            const float weights[4][NT_BLOCK], const float top[restrict 2][NT_BLOCK],
                            const float bottom[restrict 2][NT_BLOCK], bool perlin)
{
    for (int row = rows.first; row < rows.end; row++) {
        const float w[] = {weights[0][row], weights[1][row], weights[2][row], weights[3][row]};
        float *sums = &channel->at[row * NT_BLOCK];
        NT_UNROLL
        for (int i = 0; i < NT_BLOCK; i += NT_LANES) {
            nt_floats n = w[0] * nt_load(&top[0][i]) + w[2] * nt_load(&bottom[0][i]);
            if (perlin) {
                n += w[1] * nt_load(&top[1][i]) + w[3] * nt_load(&bottom[1][i]);
            }
            nt_store(&sums[i], nt_load(&sums[i]) + n);
        }
    }
}

NT_INLINE void add_grid(const nt_octave_lattice *lattice, const nt_block_positions *positions,
                        nt_span wanted, nt_channel *sums, bool perlin, int axes)
{
    grid_axis columns;
    grid_axis rows;
    lattice_points points;
    row_weights weights;
    locate_axis(&columns, 0, lattice, positions);
    locate_axis(&rows, 1, lattice, positions);
    generate_points(&points, lattice, &columns, &rows, perlin);
    weigh_rows(&weights, &rows, lattice, axes);

    blended_row blended[2]; /* lattice row j is at j % 2 */
    int next = 0;
    for (nt_span run = {wanted.first, wanted.first}; run.end < wanted.end; run.first = run.end) {
        const int j = rows.cell[run.first];
        while (run.end < wanted.end && rows.cell[run.end] == j) {
            run.end++;
        }
        for (next = next > j ? next : j; next <= j + 1; next++) {
            blend_row(&blended[next & 1], &points, next, &columns, perlin, axes);
        }
        const blended_row *top = &blended[j & 1];
        const blended_row *bottom = &blended[~j & 1];
        const row_weights *by = &weights;
        add_products(&sums[0], run, by->value, top->value, bottom->value, perlin);
        if (axes != 0) {
            add_products(&sums[1], run, by->value, top->slope, bottom->slope, perlin);
            add_products(&sums[2], run, by->slope, top->value, bottom->value, perlin);
        }
    }
}

static void value_grid(const nt_octave_lattice *lattice, const nt_block_positions *positions,
                       nt_span rows, nt_channel *sums)
{
    if (positions->block.slopes) {
        add_grid(lattice, positions, rows, sums, false, 2);
    } else {
        add_grid(lattice, positions, rows, sums, false, 0);
    }
}

static void perlin_grid(const nt_octave_lattice *lattice, const nt_block_positions *positions,
                        nt_span rows, nt_channel *sums)
{
    if (positions->block.slopes) {
        add_grid(lattice, positions, rows, sums, true, 2);
    } else {
        add_grid(lattice, positions, rows, sums, true, 0);
    }
}

const nt_kernel NT_ISA_NAME(nt_value_grid) = value_grid;
const nt_kernel NT_ISA_NAME(nt_perlin_grid) = perlin_grid;
