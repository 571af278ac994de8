/* Perlin noise at scattered points. */
#define SKEWED false
#include "point_kernel.h"
#include "square.h"

/* g . d, whose slope is g. */
NT_INLINE nt_dual ramp(const held_vector *gradient, const site *at, int corner, int dimensions)
{
    nt_dual n = {0};
    NT_EACH_AXIS(axis, dimensions) {
        nt_floats d = at->fraction[axis] - (float)(corner >> axis & 1);
        n.value = axis == 0 ? gradient->along[0] * d : n.value + gradient->along[axis] * d;
        n.slope[axis] = gradient->along[axis];
    }
    return n;
}

NT_INLINE nt_dual noise_at(const lattice_view *view, const site *at, memo *known, kernel_form form)
{
    const int count = 1 << form.dimensions;
    if (has_moved(known, at, (nt_ints){0}, form)) {
        nt_words hashes[8];
        NT_UNROLL
        for (int corner = 0; corner < count; corner++) {
            hashes[corner] = square_corner_hash(view, at, corner, form);
        }
        for (int corner = 0; corner < count; corner++) {
            known->corners[corner] = hold_gradient(&view->frame, hashes[corner], form.dimensions);
        }
    }
    nt_dual corners[8];
    NT_UNROLL
    for (int corner = 0; corner < count; corner++) {
        corners[corner] = ramp(&known->corners[corner], at, corner, form.dimensions);
    }
    return blend_corners(corners, at, view->frame.smoothing, form.dimensions);
}

const nt_kernel NT_ISA_NAME(nt_perlin_points) = point_kernel;
