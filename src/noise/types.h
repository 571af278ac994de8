/* The table of noise types. */
#ifndef NOISETILE_NOISE_TYPES_H
#define NOISETILE_NOISE_TYPES_H

#include "kernels.h"

/* Tables by [dimensions - 2][smoothing]. */
typedef double nt_by_smoothing[2][4];

typedef struct {
    const nt_kernel *points[NT_ISA_COUNT];
    const nt_kernel *grid[NT_ISA_COUNT];      /* NULL if the type has none */
    const nt_kernel *graticule[NT_ISA_COUNT]; /* likewise */
    /* Whether an octave may use one of those, or be interpolated between knots. NULL: never.
     * No pixel is more than `radius` cells from the anchor. On a square lattice, knots also need
     * the block to lie in one cell. */
    bool (*suits_grid)(nt_smoothing smoothing, bool repeats, double cell_pixels);
    bool (*suits_graticule)(nt_smoothing smoothing, double radius);
    bool (*suits_knots)(nt_smoothing smoothing, double radius);
    bool simplex;
    bool has_gradients;

    nt_by_smoothing extreme; /* the largest output of the kernels, which octaves are divided by */

    /* Measured statistics of one octave. */
    nt_by_smoothing mean;
    nt_by_smoothing mean_magnitude[2]; /* by nt_gradients */
    double typical_slope[4];           /* root mean square, per cell on the plane, by smoothing */
} nt_noise_type_info;

/* By nt_noise_type; and then the statistics of cellular noise's other measures. */
extern const nt_noise_type_info nt_noise_types[];

static inline const nt_noise_type_info *nt_statistics_of(const nt_fractal *fractal)
{
    return &nt_noise_types[fractal->type + (fractal->type == NT_CELLULAR ? fractal->cell : 0)];
}

/* No octave of any type is steeper than this, per cell. */
#define NT_OCTAVE_SLOPE_BOUND 16.0

#endif
