#include "types.h"

static bool squares_suit_grid(const nt_frame *frame, double cell_pixels)
{
    (void)frame;
    return cell_pixels > 1; /* so that a vector's lanes span fewer cells than it has lanes */
}

static bool simplices_suit_grid(const nt_frame *frame, double cell_pixels)
{
    return cell_pixels >= NT_SIMPLEX_GRID_PIXELS && frame->lattice == NT_SIMPLICES &&
           frame->smoothing != NT_STEP;
}

/* Within a cell the noise is one polynomial, whose terms past the knots' degree fade quickly. */
static bool squares_suit_knots(const nt_frame *frame, const nt_patch *patch)
{
    return frame->smoothing != NT_STEP && patch->reach * frame->frequency <= 1.0 / 16 &&
           nt_frame_in_one_cell(frame, patch);
}

/* The rims of the bumps cross cells anywhere, but with p = 4 they bend only the fourth derivative.
 */
static bool simplices_suit_knots(const nt_frame *frame, const nt_patch *patch)
{
    return frame->smoothing == NT_SMOOTHER && patch->reach * frame->frequency <= 1.0 / 64;
}

#define ALL(x)     \
    {              \
        x, x, x, x \
    }

/* An extreme is reached with every gradient pointing at the sample: for Perlin in the middle of a
 * cell, sqrt(n) / 2 from each corner. For simplex it is the peak of the sum of (1/2 - |d|²)^p |d|,
 * or with step the simplex's circumradius. tests/noise/test_constants.c derives every number. */
const nt_type_row nt_noise_types[] = {
    [NT_VALUE] =
        {
            .points = {NT_LIST_PER_ISA(nt_value_points)},
            .grid = {NT_LIST_PER_ISA(nt_value_grid)},
            .suits_grid = squares_suit_grid,
            .suits_knots = squares_suit_knots,
            .extreme = {ALL(1), ALL(1)},
            .mean_magnitude = {{ALL(0.4), ALL(0.3)}},
            .typical_slope = ALL(1),
        },
    [NT_PERLIN] =
        {
            .points = {NT_LIST_PER_ISA(nt_perlin_points)},
            .grid = {NT_LIST_PER_ISA(nt_perlin_grid)},
            .suits_grid = squares_suit_grid,
            .suits_knots = squares_suit_knots,
            .has_gradients = true,
            .extreme = {ALL(0.7071067812), ALL(0.8660254038)},
            .mean_magnitude = {{ALL(0.28), ALL(0.18)}},
            .typical_slope = ALL(1.3),
        },
    [NT_SIMPLEX] =
        {
            .points = {NT_LIST_PER_ISA(nt_simplex_points)},
            .grid = {NT_LIST_PER_ISA(nt_simplex_grid)},
            .suits_grid = simplices_suit_grid,
            .suits_knots = simplices_suit_knots,
            .simplex = true,
            .has_gradients = true,
            .extreme = {{0.4714045208, 0.3928371007, 0.1091214168, 0.0100802047},
                        {0.5590169944, 0.4192627458, 0.0845727933, 0.0092890629}},
            .mean_magnitude = {{ALL(0.45), ALL(0.3)}},
            .typical_slope = ALL(3),
        },
    [NT_CELLULAR] =
        {
            .points = {NT_LIST_PER_ISA(nt_cellular_points)},
            .extreme = {ALL(1), ALL(1)},
            .mean = {ALL(-0.3), ALL(-0.3)},
            .mean_magnitude = {{ALL(0.5), ALL(0.5)}},
            .typical_slope = ALL(2),
        },
};
