/* What each smoothing means: a fade curve on square lattices, and a falloff on simplex ones. */
#ifndef NOISETILE_NOISE_CURVES_H
#define NOISETILE_NOISE_CURVES_H

#include "noise.h"
#include "simd/vector.h"

/* A curve's value and derivative. */
typedef struct {
    nt_floats weight, slope;
} curve_point;

#define SMOOTHER(t) ((t) * (t) * (t) * (10 + (t) * (6 * (t)-15)))
#define SMOOTHER_SLOPE(t) (30 * ((t) * (1 - (t))) * ((t) * (1 - (t))))

/* For t in [0, 1]. */
NT_INLINE curve_point fade(nt_smoothing smoothing, nt_floats t)
{
    if (smoothing == NT_SMOOTHER) {
        return (curve_point){SMOOTHER(t), SMOOTHER_SLOPE(t)};
    }
    if (smoothing == NT_SMOOTH) {
        return (curve_point){t * t * (3 - 2 * t), 6 * t * (1 - t)};
    }
    if (smoothing == NT_LINEAR) {
        return (curve_point){t, nt_splat(1)};
    }
    return (curve_point){nt_where(t >= 0.5F, nt_splat(1)), nt_splat(0)};
}

/* max(0, t)^p, with p = 1, 2 or 4. t is 1/2 - |d|², at the offset d from a corner. Not for step. */
NT_INLINE curve_point falloff(nt_smoothing smoothing, nt_floats t)
{
    t = nt_max(t, nt_splat(0));
    nt_floats squared = t * t;
    if (smoothing == NT_SMOOTHER) {
        return (curve_point){squared * squared, 4 * t * squared};
    }
    if (smoothing == NT_SMOOTH) {
        return (curve_point){squared, 2 * t};
    }
    return (curve_point){t, nt_where(t > 0, nt_splat(1))};
}

/* Linear interpolation, in a form exact at weights 0 and 1, so that step smoothing is flat. */
NT_INLINE nt_floats mix(nt_floats a, nt_floats b, nt_floats weight)
{
    return (1 - weight) * a + weight * b;
}

#endif
