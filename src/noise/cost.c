/* Follows the choices of fractal.c, warp.c and positions.c, with a measured time for each. */
#include "cost.h"

#include "octaves.h"

#include <math.h>

/* A point kernel blends the corners of each pixel's cell, and hashes them when the cell changes. */
typedef struct {
    double blend[2];   /* for a pixel, in two dimensions and in three */
    double corners[2]; /* likewise */
    double grid;       /* for a pixel, in the grid kernel that can take its place */
    double borders;    /* between cells that a vector crosses, in going the width of one */
} kernel_times;

// clang-format off
static const kernel_times type_times[] = {
    [NT_VALUE] =    {{1.1, 1.7}, {4, 8},  0.2,  3},
    [NT_PERLIN] =   {{1.4, 2.6}, {4, 8},  0.25, 3},
    [NT_SIMPLEX] =  {{2.2, 4.2}, {3, 4},  0.7,  12},
    [NT_CELLULAR] = {{2.3, 6.5}, {9, 27}, 0,    3},
};
static const kernel_times gully_times = {{7.2, 9.5}, {3, 4}, 0, 12};
static const kernel_times warp_times =  {{3.4, 5.2}, {4, 8}, 0, 3};
// clang-format on

/* For a pixel, or for a corner. */
#define HASH_TIME 1.6
#define HASH_IN_DOUBLES_TIME 2.8 /* more, where a float cannot tell the cells apart */
#define ROTATE_TIME 4.5          /* more, at any time but 0 */
#define SHAPE_TIME 0.8           /* to fold, weight or fade an octave apart from the sum */
#define FINISH_TIME 0.5          /* to clear a fractal's sum, and map it to its range */
#define GRATICULE_TIME 0.9
#define SPHERE_TIME 1.2
#define TRANSFORM_TIME 1.5

#define LATTICE_TIME 150 /* for a block: to set up an octave */
#define SURFLET_TIME 70
#define SLOPES_FACTOR 1.8

double nt_pass_time(const nt_typical_block *block, double pixel_time)
{
    return block->rows * NT_BLOCK * pixel_time * (block->slopes ? SLOPES_FACTOR : 1);
}

/* Positions are computed for every row, wanted or not. */
static nt_typical_block with_rows(const nt_typical_block *block, double rows)
{
    nt_typical_block changed = *block;
    changed.rows = rows;
    return changed;
}

/* The cells from a block's centre to its edge. */
static double reach_of(const nt_typical_block *block, double frequency)
{
    return NT_BLOCK_CENTRE * block->pitch * frequency;
}

static double corner_time(const nt_typical_block *block, bool in_floats)
{
    return HASH_TIME + (in_floats ? 0 : HASH_IN_DOUBLES_TIME) + (block->animated ? ROTATE_TIME : 0);
}

/* Kernels go down the block, and hash in the first row and at each border. */
static double points_time(const kernel_times *kernel, const nt_typical_block *block,
                          double frequency, bool in_floats)
{
    const int space = block->dimensions - 2;
    const double hashed_rows =
        fmin(1 + block->rows * kernel->borders * block->pitch * frequency, block->rows);
    return LATTICE_TIME + nt_pass_time(block, kernel->blend[space]) +
           hashed_rows * NT_BLOCK * kernel->corners[space] * corner_time(block, in_floats);
}

/* A grid kernel hashes each lattice point once. */
static double grid_time(const kernel_times *kernel, const nt_typical_block *block, double frequency)
{
    const double cells = block->pitch * frequency; /* to a pixel */
    return LATTICE_TIME + nt_pass_time(block, kernel->grid) +
           (2 + block->rows * cells) * (2 + NT_BLOCK * cells) * corner_time(block, true);
}

static double graticule_time(const nt_typical_block *block, double reach)
{
    const double side = 2 * (reach + NT_SURFLET_RADIUS); /* cells; each has about three surflets */
    return LATTICE_TIME + nt_pass_time(block, GRATICULE_TIME) + 3 * side * side * SURFLET_TIME;
}

static double noise_time(const nt_fractal *fractal, nt_noise_type noise, double frequency,
                         const nt_typical_block *block)
{
    const nt_noise_type_info *type = &nt_noise_types[noise];
    const double reach = reach_of(block, frequency);
    const bool repeats = block->dimensions == 2 && fractal->repeat != NT_REPEAT_NONE;
    const bool in_floats = reach <= NT_MAX_FLOAT_CELLS && !repeats;
    const bool on_grid =
        block->regular && type->suits_grid != NULL &&
        type->suits_grid(fractal->smoothing, repeats, 1 / (block->pitch * frequency));
    const bool on_knots =
        block->smooth && type->suits_knots != NULL && type->suits_knots(fractal->smoothing, reach);
    if (on_grid && !(on_knots && type->simplex)) {
        return grid_time(&type_times[noise], block, frequency);
    }
    if (!on_knots && block->on_graticule && type->suits_graticule != NULL &&
        type->suits_graticule(fractal->smoothing, reach)) {
        return graticule_time(block, reach);
    }
    const nt_typical_block computed = with_rows(block, on_knots ? 1 : block->rows);
    return points_time(&type_times[noise], &computed, frequency, in_floats);
}

static double octave_time(const nt_fractal *fractal, double frequency, double fade,
                          const nt_typical_block *block)
{
    if (fractal->eroded) {
        return points_time(&gully_times, block, frequency,
                           reach_of(block, frequency) <= NT_MAX_FLOAT_CELLS);
    }
    const double share = nt_value_share(fractal);
    return (share < 1 ? noise_time(fractal, fractal->type, frequency, block) : 0) +
           (share > 0 ? noise_time(fractal, NT_VALUE, frequency, block) : 0) +
           (fractal->shape != NT_FBM || fade < 1 ? nt_pass_time(block, SHAPE_TIME) : 0);
}

double nt_fractal_time(const nt_fractal *fractal, const nt_typical_block *block)
{
    double time = nt_pass_time(block, FINISH_TIME);
    for (nt_octave octave = nt_first_octave(fractal);; octave = nt_next_octave(fractal, octave)) {
        const double fade = nt_octave_fade(fractal, octave, block->detail);
        if (fade == 0) {
            return time;
        }
        time += octave_time(fractal, octave.frequency, fade, block);
    }
}

double nt_place_time(const nt_typical_block *block)
{
    const nt_typical_block whole = with_rows(block, NT_BLOCK);
    return block->regular ? 0 : nt_pass_time(&whole, SPHERE_TIME);
}

double nt_warp_time(const nt_warp *warp, nt_typical_block *block)
{
    const nt_typical_block whole = with_rows(block, NT_BLOCK);
    double time = 0;
    for (int k = 0; k < warp->octaves; k++) {
        time += points_time(&warp_times, &whole, ldexp(warp->frequency, k), false);
    }
    const nt_noise_estimate estimate = nt_warp_estimate(warp);
    block->smooth =
        block->smooth && reach_of(block, estimate.top_frequency) <= NT_SMOOTH_WARP_CELLS;
    block->pitch *= hypot(1, estimate.typical_slope);
    block->regular = block->on_graticule = false;
    /* Smooth positions are computed only if slopes or a fine octave ask; so count half. */
    return block->smooth && !block->slopes ? time / 2 : time;
}

double nt_transform_time(const nt_affine *map, nt_typical_block *block)
{
    const nt_typical_block whole = with_rows(block, NT_BLOCK);
    block->pitch *= map->stretch;
    block->detail /= map->stretch;
    block->regular = block->on_graticule = false;
    return nt_pass_time(&whole, TRANSFORM_TIME);
}

nt_typical_block nt_typical_block_of(const nt_block *block, double ground_scale, double time)
{
    const bool flat = block->projection->surface == NT_PLANE;
    return (nt_typical_block){
        .dimensions = flat ? 2 : 3,
        .pitch = ground_scale / block->resolution,
        .detail = block->detail / ground_scale,
        .rows = block->rows.end - block->rows.first,
        .regular = flat,
        .on_graticule = !flat,
        .smooth = flat || block->resolution >= NT_SMOOTH_SPHERE_BLOCKS * NT_BLOCK,
        .slopes = block->slopes,
        .animated = time != 0,
    };
}
