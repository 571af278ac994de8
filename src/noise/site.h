/* Where a vector of scattered points lies in a lattice, and the hashes of the corners around it. */
#ifndef NOISETILE_NOISE_SITE_H
#define NOISETILE_NOISE_SITE_H

#include "held.h"

/* A frame, with what the inner loop needs of it in the inner loop's types. */
typedef struct {
    nt_frame frame;
    float fraction[3];
    uint32_t low_word[3]; /* of the anchor's biased cell */
    uint32_t near_key;    /* the frame's key, and the terms of the high words */
} lattice_view;

typedef struct {
    nt_floats fraction[3];
    /* Counted from the anchor's: the first in a near frame, the second in any other. */
    nt_ints near_cell[3];
    nt_wide far_cell[3];
} site;

NT_INLINE lattice_view view_of(const nt_frame *frame, int dimensions)
{
    lattice_view view = {.frame = *frame, .near_key = frame->key};
    NT_EACH_AXIS(axis, dimensions) {
        uint64_t biased = (uint64_t)(int64_t)frame->cell[axis] + NT_CELL_BIAS;
        view.low_word[axis] = (uint32_t)biased;
        view.near_key += (uint32_t)(biased >> 32) * high_multiplier(frame, axis);
        view.fraction[axis] = (float)frame->fraction[axis];
    }
    return view;
}

/* What is constant throughout one compiled copy of a kernel. */
typedef struct {
    int dimensions;
    bool skewed; /* if not, the matrix is diagonal */
    bool near;
} kernel_form;

NT_INLINE void locate_near(site *at, int axis, const lattice_view *view,
                           const nt_block_positions *patch, int i, kernel_form form)
{
    const nt_channel *offset = patch->rounded_offset;
    nt_floats x = nt_load(&offset[axis].at[i]);
    if (form.skewed) {
        /* A near frame never repeats, so its matrix is the plain skew. */
        nt_floats total = nt_load(&offset[0].at[i]) + nt_load(&offset[1].at[i]);
        total = form.dimensions == 3 ? total + nt_load(&offset[2].at[i]) : total;
        x += total * (float)NT_SKEW(form.dimensions);
    }
    x *= (float)view->frame.frequency;
    nt_floats rounded = (x + (view->fraction[axis] - 0.5F)) + NT_FLOAT_ROUNDER;
    at->near_cell[axis] = (nt_ints)rounded - (nt_ints)nt_splat(NT_FLOAT_ROUNDER);
    at->fraction[axis] = (x - (rounded - NT_FLOAT_ROUNDER)) + view->fraction[axis];
}

/* Returns the fraction in full. */
NT_INLINE nt_wide locate_far(site *at, int axis, const lattice_view *view,
                             const nt_block_positions *patch, int i, kernel_form form)
{
    const double *row = view->frame.matrix[axis];
    nt_wide x = nt_wide_scale(nt_load_wide(&patch->offset[axis][i]), row[axis]);
    NT_EACH_AXIS(from, form.dimensions) {
        if (form.skewed && from != axis) {
            x = nt_wide_add(x, nt_wide_scale(nt_load_wide(&patch->offset[from][i]), row[from]));
        }
    }
    nt_wide cell = nt_wide_round(nt_wide_shift(x, view->frame.fraction[axis] - 0.5));
    nt_wide fraction = nt_wide_shift(nt_wide_subtract(x, cell), view->frame.fraction[axis]);
    at->far_cell[axis] = cell;
    at->fraction[axis] = nt_narrow(fraction);
    return fraction;
}

/* The points at index `i` of the patch. Rounding finds the cell, so a point on a border may fall in
 * either; that does no harm, since both give it the same noise. */
NT_INLINE site locate(const lattice_view *view, const nt_block_positions *patch, int i,
                      kernel_form form)
{
    site at;
    NT_EACH_AXIS(axis, form.dimensions) {
        if (form.near) {
            locate_near(&at, axis, view, patch, i, form);
        } else {
            locate_far(&at, axis, view, patch, i, form);
        }
    }
    return at;
}

NT_INLINE nt_wide far_corner(const site *at, const nt_ints steps[3], int axis)
{
    return nt_wide_add(at->far_cell[axis], nt_widen(NT_CONVERT(nt_floats, steps[axis])));
}

/* The hash of the lattice point that lies `steps` from the site's cell. */
NT_INLINE nt_words corner_hash(const lattice_view *view, const site *at, const nt_ints steps[3],
                               kernel_form form)
{
    const nt_frame *frame = &view->frame;
    nt_words sum = {0};
    NT_EACH_AXIS(axis, form.dimensions) {
        if (form.near) {
            nt_words cell = (nt_words)(at->near_cell[axis] + steps[axis]);
            sum += low_term(frame, axis, cell + view->low_word[axis]);
            continue;
        }
        double base = frame->cell[axis];
        nt_wide corner = far_corner(at, steps, axis);
        if (form.skewed && axis == 0 && frame->lattice == NT_SIMPLEX_ROWS) {
            base = 2 * base - frame->cell[1];
            corner = nt_wide_subtract(nt_wide_scale(corner, 2), far_corner(at, steps, 1));
        }
        sum += axis_term(frame, axis, base, corner);
    }
    return scramble(sum + (form.near ? view->near_key : frame->key));
}

/* The hash of a corner of a square or cube. Bit 0 of `corner` steps along x, and so on. */
NT_INLINE nt_words square_corner_hash(const lattice_view *view, const site *at, int corner,
                                      kernel_form form)
{
    const nt_ints none = {0};
    const nt_ints steps[] = {none + (corner & 1), none + (corner >> 1 & 1), none + (corner >> 2)};
    return corner_hash(view, at, steps, form);
}

/* Hashing costs more than blending, and a kernel walking down a block mostly stays in its cells.
 * So it keeps what their corners hold, until some lane moves on. */
typedef struct {
    nt_ints near_name; /* the part of the cell, and for a near frame the cell too */
    nt_wide far_cell[3];
    held_vector corners[27];
} memo;

NT_INLINE void forget(memo *known)
{
    known->near_name = (nt_ints){0} + INT32_MAX;
    memset(known->far_cell, 0, sizeof known->far_cell);
}

/* Whether the corners must be drawn again. `part` tells a cell's simplices apart, in 3 bits. */
NT_INLINE bool has_moved(memo *known, const site *at, nt_ints part, kernel_form form)
{
    nt_ints change = {0};
    NT_EACH_AXIS(axis, form.dimensions) {
        if (form.near) {
            part += at->near_cell[axis] * (8 << 9 * axis);
            continue;
        }
        NT_EACH_HALF(h) {
            change |= (nt_ints)at->far_cell[axis].half[h] ^ (nt_ints)known->far_cell[axis].half[h];
            known->far_cell[axis].half[h] = at->far_cell[axis].half[h];
        }
    }
    change |= part ^ known->near_name;
    known->near_name = part;
    return nt_any(change);
}

#endif
