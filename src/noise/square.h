/* Blending the corners of a square or cube, for value and Perlin noise at scattered points. */
#ifndef NOISETILE_NOISE_SQUARE_H
#define NOISETILE_NOISE_SQUARE_H

#include "cell_position.h"
#include "curves.h"

/* Interpolates pairs of corners along each axis in turn. The product rule adds the fade's slope.
 * `exact_ends` is slower, but gives a corner's own value there, so that steps of values are flat.
 */
NT_INLINE nt_dual blend_corners(nt_dual corners[8], const cell_position *at, nt_smoothing smoothing,
                                bool exact_ends, int dimensions)
{
    NT_EACH_AXIS(axis, dimensions) {
        curve_point faded = fade(smoothing, at->fraction[axis]);
        const int pairs = 1 << (dimensions - 1 - axis);
        NT_UNROLL
        for (int pair = 0; pair < pairs; pair++) {
            nt_dual a = corners[2 * pair];
            nt_dual b = corners[2 * pair + 1];
            corners[pair].value = exact_ends ? mix(a.value, b.value, faded.weight)
                                             : a.value + faded.weight * (b.value - a.value);
            NT_EACH_AXIS(other, dimensions) {
                corners[pair].slope[other] =
                    a.slope[other] + faded.weight * (b.slope[other] - a.slope[other]);
            }
            corners[pair].slope[axis] += faded.slope * (b.value - a.value);
        }
    }
    return corners[0];
}

#endif
