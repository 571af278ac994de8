/* Value noise at scattered points. */
#define SKEWED false
#include "point_kernel.h"
#include "square.h"

NT_INLINE nt_dual noise_at(const lattice_view *view, const site *at, memo *known, kernel_form form)
{
    const int count = 1 << form.dimensions;
    if (has_moved(known, at, (nt_ints){0}, form)) {
        for (int corner = 0; corner < count; corner++) {
            nt_words hash = square_corner_hash(view, at, corner, form);
            known->corners[corner].along[0] = hold_value(&view->frame, hash);
        }
    }
    nt_dual corners[8];
    NT_UNROLL
    for (int corner = 0; corner < count; corner++) {
        corners[corner] = (nt_dual){.value = known->corners[corner].along[0]};
    }
    return blend_corners(corners, at, view->frame.smoothing, form.dimensions);
}

const nt_kernel NT_ISA_NAME(nt_value_points) = point_kernel;
