/* The simplex (triangle or tetrahedron) of a skewed cell that a pixel lies in, and its corners. */
#ifndef NOISETILE_NOISE_SIMPLEX_H
#define NOISETILE_NOISE_SIMPLEX_H

#include "corners.h"

/* From the cell's first corner, each next one is a step along one axis, largest fraction first. */
typedef struct {
    nt_ints stepped[4][3]; /* masks: whether each corner has stepped along each axis */
    nt_ints simplex_id;    /* differs for each simplex of a cell */
} simplex;

/* Each mask says that the fraction along its first axis is at least that along its second. */
NT_INLINE simplex simplex_in_order(nt_ints xy, nt_ints yz, nt_ints xz, int dimensions)
{
    const nt_ints no = {0};
    const nt_ints yes = ~no;
    if (dimensions == 2) {
        return (simplex){{{no, no}, {xy, ~xy}, {yes, yes}}, xy & 1};
    }
    return (simplex){{{no, no, no},
                      {xy & xz, ~xy & yz, ~(xz | yz)},
                      {xy | xz, ~xy | yz, ~(xz & yz)},
                      {yes, yes, yes}},
                     (xy & 1) | (yz & 2) | (xz & 4)};
}

NT_INLINE simplex simplex_around(const cell_position *at, int dimensions)
{
    const nt_floats *f = at->fraction;
    const int z = dimensions - 1;
    return simplex_in_order(f[0] >= f[1], f[1] >= f[z], f[0] >= f[z], dimensions);
}

/* It reads only the id's own bits, so a key will do. */
NT_INLINE simplex simplex_of_id(nt_ints id, int dimensions)
{
    return simplex_in_order((id & 1) != 0, (id & 2) != 0, (id & 4) != 0, dimensions);
}

/* The corners have only two coordinates along each axis, so they share the terms of their hashes.
 */
NT_INLINE void hash_corners(nt_words hashes[4], const lattice_view *view, const cell_position *at,
                            const simplex *around, kernel_variant variant)
{
    const nt_ints none = {0};
    const nt_ints first[] = {none, none, none};
    const nt_ints last[] = {none + 1, none + 1, none + 1};
    nt_words terms[3][2];
    NT_EACH_AXIS(axis, variant.dimensions) {
        terms[axis][0] = axis_term(view, at, first, axis, variant);
        terms[axis][1] = axis_term(view, at, last, axis, variant);
    }
    NT_UNROLL
    for (int corner = 0; corner <= variant.dimensions; corner++) {
        const nt_ints *stepped = around->stepped[corner];
        nt_words sum = first_term(view, variant);
        NT_EACH_AXIS(axis, variant.dimensions) {
            if (axis == 0 && corner == 1 && has_rows(view, variant)) { /* it steps along one axis */
                sum += axis_term(view, at, (nt_ints[]){-stepped[0], -stepped[1], none}, 0, variant);
            } else {
                sum += (nt_words)nt_select(stepped[axis], (nt_floats)terms[axis][1],
                                           (nt_floats)terms[axis][0]);
            }
        }
        hashes[corner] = scramble(sum);
    }
}

NT_INLINE nt_floats dot(const nt_floats a[3], const nt_floats b[3], int dimensions)
{
    nt_floats sum = a[0] * b[0] + a[1] * b[1];
    return dimensions == 3 ? sum + a[2] * b[2] : sum;
}

/* The offset d from a corner, unskewed. */
NT_INLINE vector3 offset_from(int corner, const cell_position *at, const simplex *around,
                              int dimensions)
{
    const nt_floats *f = at->fraction;
    nt_floats total = dimensions == 3 ? f[0] + f[1] + f[2] : f[0] + f[1];
    const float unskew = (float)NT_UNSKEW(dimensions);
    const float back = (float)corner * unskew;
    vector3 d = {0};
    NT_EACH_AXIS(axis, dimensions) {
        nt_floats from_first = f[axis] - total * unskew;
        nt_floats step = nt_where(around->stepped[corner][axis], nt_splat(1)) - back;
        d.xyz[axis] = from_first - step;
    }
    return d;
}

#endif
