/* Perlin noise at scattered points. */
#define SKEWED false
#include "point_kernel.h"
#include "square.h"

/* The dot product of a corner's gradient with the offset from it. Its slope is that gradient. */
NT_INLINE nt_dual ramp(const vector3 *gradient, const cell_position *at, int corner, int dimensions)
{
    nt_dual n = {0};
    NT_EACH_AXIS(axis, dimensions) {
        nt_floats d = at->fraction[axis] - (float)(corner >> axis & 1);
        n.value = axis == 0 ? gradient->xyz[0] * d : n.value + gradient->xyz[axis] * d;
        n.slope[axis] = gradient->xyz[axis];
    }
    return n;
}

NT_INLINE nt_dual noise_at(const lattice_view *view, const cell_position *at, corner_cache *cache,
                           kernel_variant variant)
{
    const int count = 1 << variant.dimensions;
    if (cache_missed(cache, at, (nt_ints){0}, variant)) {
        nt_words hashes[8];
        NT_UNROLL
        for (int corner = 0; corner < count; corner++) {
            hashes[corner] = square_corner_hash(view, at, corner, variant);
        }
        for (int corner = 0; corner < count; corner++) {
            cache->corners[corner] =
                random_gradient(&view->lattice, hashes[corner], variant.dimensions);
        }
    }
    nt_dual corners[8];
    NT_UNROLL
    for (int corner = 0; corner < count; corner++) {
        corners[corner] = ramp(&cache->corners[corner], at, corner, variant.dimensions);
    }
    return blend_corners(corners, at, view->lattice.smoothing, variant.dimensions);
}

const nt_kernel NT_ISA_NAME(nt_perlin_points) = point_kernel;
