/* Value noise at scattered points. */
#define SKEWED false
#include "point_kernel.h"
#include "square.h"

NT_INLINE nt_dual noise_at(const lattice_view *view, const cell_position *at, corner_cache *cache,
                           kernel_variant variant)
{
    const int count = 1 << variant.dimensions;
    if (cache_missed(cache, at, (nt_ints){0}, variant)) {
        for (int corner = 0; corner < count; corner++) {
            nt_words hash = square_corner_hash(view, at, corner, variant);
            cache->corners[corner].xyz[0] = random_value(&view->lattice, hash);
        }
    }
    nt_dual corners[8];
    NT_UNROLL
    for (int corner = 0; corner < count; corner++) {
        corners[corner] = (nt_dual){.value = cache->corners[corner].xyz[0]};
    }
    return blend_corners(corners, at, view->lattice.smoothing, variant.dimensions);
}

const nt_kernel NT_ISA_NAME(nt_value_points) = point_kernel;
