#include "types.h"

static bool squares_suit_grid(nt_smoothing smoothing, bool repeats, double cell_pixels)
{
    (void)smoothing, (void)repeats;
    /* nt_pick needs a vector to span no more cells than it has lanes, even after rounding. */
    return cell_pixels > 1.001;
}

static bool simplices_suit_grid(nt_smoothing smoothing, bool repeats, double cell_pixels)
{
    return cell_pixels >= NT_SIMPLEX_GRID_PIXELS && !repeats && smoothing != NT_STEP;
}

/* Smaller surflets cost more to find than they save. */
static bool simplices_suit_graticule(nt_smoothing smoothing, double radius)
{
    return smoothing == NT_SMOOTHER && radius <= 3;
}

/* Within one cell the noise is a single polynomial. Over a small part of the cell, its terms of
 * higher degree than the knots can fit are below float rounding. */
static bool squares_suit_knots(nt_smoothing smoothing, double radius)
{
    return smoothing != NT_STEP && radius <= 1.0 / 16;
}

/* Simplex noise changes polynomial wherever a corner's falloff reaches 0, which may be in any
 * block. With `smoother` only the fourth derivative jumps there, so a small block can still be
 * interpolated. */
static bool simplices_suit_knots(nt_smoothing smoothing, double radius)
{
    return smoothing == NT_SMOOTHER && radius <= 1.0 / 64;
}

/* An extreme is reached with every gradient pointing at the sample: for Perlin in the middle of a
 * cell, sqrt(n) / 2 from each corner. For simplex it is the peak of the sum of (1/2 - |d|²)^p |d|,
 * or with step the simplex's circumradius. tests/noise/test_constants.c checks every number.
 * The means are part of the terrain, so they must never change. */
// clang-format off
const nt_noise_type_info nt_noise_types[] = {
    [NT_VALUE] = {
        .points = {NT_LIST_PER_ISA(nt_value_points)},
        .grid = {NT_LIST_PER_ISA(nt_value_grid)},
        .suits_grid = squares_suit_grid,
        .suits_knots = squares_suit_knots,
        .extreme = {{1, 1, 1, 1}, {1, 1, 1, 1}},
        .mean_magnitude = {{{0.500, 0.318, 0.357, 0.379}, {0.500, 0.255, 0.302, 0.329}}},
        .typical_slope = {0, 0.94, 1.09, 1.22},
    },
    [NT_PERLIN] = {
        .points = {NT_LIST_PER_ISA(nt_perlin_points)},
        .grid = {NT_LIST_PER_ISA(nt_perlin_grid)},
        .suits_grid = squares_suit_grid,
        .suits_knots = squares_suit_knots,
        .has_gradients = true,
        .extreme = {{0.7071067812, 0.7071067812, 0.7071067812, 0.7071067812},
                    {0.8660254038, 0.8660254038, 0.8660254038, 0.8660254038}},
        .mean_magnitude = {{{0.345, 0.238, 0.241, 0.249}, {0.278, 0.160, 0.171, 0.181}},
                           {{0.172, 0.135, 0.134, 0.136}, {0.139, 0.091, 0.095, 0.099}}},
        .typical_slope = {1.41, 1.07, 1.14, 1.25},
    },
    [NT_SIMPLEX] = {
        .points = {NT_LIST_PER_ISA(nt_simplex_points)},
        .grid = {NT_LIST_PER_ISA(nt_simplex_grid)},
        .graticule = {NT_LIST_PER_ISA(nt_simplex_graticule)},
        .suits_grid = simplices_suit_grid,
        .suits_graticule = simplices_suit_graticule,
        .suits_knots = simplices_suit_knots,
        .simplex = true,
        .has_gradients = true,
        .extreme = {{0.4714045208, 0.3928371007, 0.1091214168, 0.01008020470},
                    {0.5590169944, 0.4192627458, 0.08457279334, 0.009289062925}},
        .mean_magnitude = {{{0.387, 0.235, 0.284, 0.467}, {0.333, 0.186, 0.278, 0.311}},
                           {{0.194, 0.132, 0.153, 0.240}, {0.166, 0.102, 0.147, 0.158}}},
        .typical_slope = {2.12, 1.71, 1.95, 3.65},
    },
    [NT_CELLULAR] = {
        .points = {NT_LIST_PER_ISA(nt_cellular_points)},
        .extreme = {{1, 1, 1, 1}, {1, 1, 1, 1}},
        .mean = {{-0.561, -0.261, -0.345, -0.390}, {-0.508, -0.190, -0.262, -0.304}},
        .mean_magnitude = {{{1, 0.338, 0.457, 0.525}, {1, 0.257, 0.360, 0.424}}},
        .typical_slope = {0, 1.76, 2.25, 2.57},
    },
    [NT_CELLULAR + NT_CELL_EDGE] = {
        .mean = {{-0.684, -0.441, -0.534, -0.575}, {-0.875, -0.590, -0.706, -0.755}},
        .mean_magnitude = {{{1, 0.525, 0.650, 0.711}, {1, 0.614, 0.740, 0.796}}},
        .typical_slope = {0, 3.22, 3.36, 3.61},
    },
    [NT_CELLULAR + NT_CELL_ID] = {
        .mean_magnitude = {{{0.500, 0.500, 0.500, 0.500}, {0.500, 0.500, 0.500, 0.500}}},
    },
};
// clang-format on
