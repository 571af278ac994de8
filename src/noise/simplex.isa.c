/* Simplex noise at scattered points. */
#define SKEWED true
#include "simplex.h"
#include "point_kernel.h"

NT_INLINE nt_dual sum_corners(const site *at, const simplex *around, const memo *known,
                              nt_smoothing smoothing, int dimensions)
{
    nt_dual sum = {0};
    NT_UNROLL
    for (int corner = 0; corner <= dimensions; corner++) {
        const nt_floats *g = known->corners[corner].along;
        held_vector d = offset_from(corner, at, around, dimensions);
        nt_floats ramp = dot(g, d.along, dimensions);
        curve_point fallen = falloff(smoothing, 0.5F - dot(d.along, d.along, dimensions));
        /* The falloff's argument has the slope -2d. */
        nt_floats pull = 2 * fallen.slope * ramp;
        nt_dual n = {.value = fallen.weight * ramp};
        NT_EACH_AXIS(axis, dimensions) {
            n.slope[axis] = fallen.weight * g[axis] - pull * d.along[axis];
        }
        sum = corner == 0 ? n : nt_dual_add(sum, n);
    }
    return sum;
}

NT_INLINE nt_dual nearest_corner(const site *at, const simplex *around, const memo *known,
                                 int dimensions)
{
    nt_dual nearest = {0};
    nt_floats least = nt_splat(INFINITY);
    NT_UNROLL
    for (int corner = 0; corner <= dimensions; corner++) {
        const nt_floats *g = known->corners[corner].along;
        held_vector d = offset_from(corner, at, around, dimensions);
        nt_floats squared = dot(d.along, d.along, dimensions);
        nt_dual n = {dot(g, d.along, dimensions), {g[0], g[1], g[2]}};
        nearest = nt_dual_select(squared < least, n, nearest);
        least = nt_min(squared, least);
    }
    return nearest;
}

/* In a turned and stretched lattice, slopes go back through the unskew and then the matrix. */
NT_INLINE nt_dual straighten(nt_dual n, const lattice_view *view)
{
    nt_floats unskew = (n.slope[0] + n.slope[1]) * (float)NT_UNSKEW(2);
    nt_floats i = (n.slope[0] - unskew) / (float)view->frame.frequency;
    nt_floats j = (n.slope[1] - unskew) / (float)view->frame.frequency;
    NT_EACH_AXIS(axis, 2) {
        n.slope[axis] =
            (float)view->frame.matrix[0][axis] * i + (float)view->frame.matrix[1][axis] * j;
    }
    return n;
}

NT_INLINE nt_dual noise_at(const lattice_view *view, const site *at, memo *known, kernel_form form)
{
    const nt_smoothing smoothing = view->frame.smoothing;
    const simplex around = simplex_around(at, form.dimensions);
    if (has_moved(known, at, around.part, form)) {
        nt_words hashes[4];
        hash_corners(hashes, view, at, &around, form);
        for (int corner = 0; corner <= form.dimensions; corner++) {
            known->corners[corner] = hold_gradient(&view->frame, hashes[corner], form.dimensions);
        }
    }
    nt_dual n =
        smoothing == NT_SMOOTHER ? sum_corners(at, &around, known, NT_SMOOTHER, form.dimensions)
        : smoothing == NT_STEP   ? nearest_corner(at, &around, known, form.dimensions)
                                 : sum_corners(at, &around, known, smoothing, form.dimensions);
    return !form.near && view->frame.lattice == NT_SIMPLEX_ROWS ? straighten(n, view) : n;
}

const nt_kernel NT_ISA_NAME(nt_simplex_points) = point_kernel;
