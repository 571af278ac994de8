/* Simplex noise at scattered points. */
#define SKEWED true
#include "point_kernel.h"

/* A simplex's corners run across the cell one axis at a time, the largest fraction first. */
typedef struct {
    nt_ints stepped[4][3]; /* masks: whether each corner has stepped along each axis */
    nt_ints part;          /* tells the cell's simplices apart */
} simplex;

NT_INLINE simplex simplex_around(const site *at, int dimensions)
{
    const nt_ints no = {0};
    const nt_ints yes = ~no;
    nt_ints xy = at->fraction[0] >= at->fraction[1];
    if (dimensions == 2) {
        return (simplex){{{no, no}, {xy, ~xy}, {yes, yes}}, xy};
    }
    nt_ints yz = at->fraction[1] >= at->fraction[2];
    nt_ints xz = at->fraction[0] >= at->fraction[2];
    return (simplex){{{no, no, no},
                      {xy & xz, ~xy & yz, ~(xz | yz)},
                      {xy | xz, ~xy | yz, ~(xz & yz)},
                      {yes, yes, yes}},
                     xy + 2 * yz + 4 * xz};
}

NT_INLINE void draw_corners(const lattice_view *view, const site *at, const simplex *around,
                            memo *known, kernel_form form)
{
    nt_words hashes[4];
    NT_UNROLL
    for (int corner = 0; corner <= form.dimensions; corner++) {
        const nt_ints *stepped = around->stepped[corner];
        const nt_ints steps[] = {-stepped[0], -stepped[1], -stepped[2]};
        hashes[corner] = corner_hash(view, at, steps, form);
    }
    for (int corner = 0; corner <= form.dimensions; corner++) {
        known->corners[corner] = hold_gradient(&view->frame, hashes[corner], form.dimensions);
    }
}

NT_INLINE nt_floats dot(const nt_floats a[3], const nt_floats b[3], int dimensions)
{
    nt_floats sum = a[0] * b[0] + a[1] * b[1];
    return dimensions == 3 ? sum + a[2] * b[2] : sum;
}

/* The offset d from a corner, unskewed. */
NT_INLINE held_vector offset_from(int corner, const site *at, const simplex *around, int dimensions)
{
    const nt_floats *f = at->fraction;
    nt_floats total = dimensions == 3 ? f[0] + f[1] + f[2] : f[0] + f[1];
    nt_floats unskew = (total - (float)corner) * (float)NT_UNSKEW(dimensions);
    held_vector d = {0};
    NT_EACH_AXIS(axis, dimensions) {
        d.along[axis] = f[axis] - nt_where(around->stepped[corner][axis], nt_splat(1)) - unskew;
    }
    return d;
}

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
        n.slope[axis] = view->matrix[0][axis] * i + view->matrix[1][axis] * j;
    }
    return n;
}

NT_INLINE nt_dual noise_at(const lattice_view *view, const site *at, memo *known, kernel_form form)
{
    const nt_smoothing smoothing = view->frame.smoothing;
    const simplex around = simplex_around(at, form.dimensions);
    if (has_moved(known, at, around.part, form)) {
        draw_corners(view, at, &around, known, form);
    }
    nt_dual n =
        smoothing == NT_SMOOTHER ? sum_corners(at, &around, known, NT_SMOOTHER, form.dimensions)
        : smoothing == NT_STEP   ? nearest_corner(at, &around, known, form.dimensions)
                                 : sum_corners(at, &around, known, smoothing, form.dimensions);
    return !form.near && view->frame.lattice == NT_SIMPLEX_ROWS ? straighten(n, view) : n;
}

const nt_kernel NT_ISA_NAME(nt_simplex_points) = point_kernel;
