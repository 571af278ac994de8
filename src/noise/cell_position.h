/* Finds the lattice cell that each pixel of a vector lies in, and its place in that cell. */
#ifndef NOISETILE_NOISE_CELL_POSITION_H
#define NOISETILE_NOISE_CELL_POSITION_H

#include "lattice_hash.h"
#include "simd/dual.h"

/* A kernel's local copy of a lattice, with the anchor converted for the in_floats variants. */
typedef struct {
    nt_octave_lattice lattice;
    float fraction[3];
    uint32_t low_word[3];    /* of the anchor's biased cell */
    uint32_t high_words_key; /* the lattice's key plus the hashes of the high words */
} lattice_view;

typedef struct {
    nt_floats fraction[3];
    /* Counted from the anchor's cell. The in_floats variants set the first, others the second. */
    nt_ints int_cell[3];
    nt_wide double_cell[3];
} cell_position;

NT_INLINE lattice_view view_of(const nt_octave_lattice *lattice, int dimensions)
{
    lattice_view view = {.lattice = *lattice, .high_words_key = lattice->key};
    NT_EACH_AXIS(axis, dimensions) {
        uint64_t biased = (uint64_t)(int64_t)lattice->cell[axis] + NT_CELL_BIAS;
        view.low_word[axis] = (uint32_t)biased;
        view.high_words_key += (uint32_t)(biased >> 32) * high_multiplier(lattice, axis);
        view.fraction[axis] = (float)lattice->fraction[axis];
    }
    return view;
}

/* Compile-time constants: inlining makes a copy of a kernel for each combination. */
typedef struct {
    int dimensions;
    bool skewed; /* if not, the matrix is diagonal */
    bool in_floats;
} kernel_variant;

NT_INLINE void locate_in_floats(cell_position *at, int axis, const lattice_view *view,
                                const nt_block_positions *positions, int i, kernel_variant variant)
{
    const nt_channel *offset = positions->rounded_offset;
    nt_floats x = nt_load(&offset[axis].at[i]);
    if (variant.skewed) {
        /* An in_floats lattice never repeats, so its matrix is the plain skew. */
        nt_floats total = nt_load(&offset[0].at[i]) + nt_load(&offset[1].at[i]);
        total = variant.dimensions == 3 ? total + nt_load(&offset[2].at[i]) : total;
        x += total * (float)NT_SKEW(variant.dimensions);
    }
    x *= (float)view->lattice.frequency;
    nt_floats rounded = (x + (view->fraction[axis] - 0.5F)) + NT_FLOAT_ROUNDER;
    at->int_cell[axis] = (nt_ints)rounded - (nt_ints)nt_splat(NT_FLOAT_ROUNDER);
    at->fraction[axis] = (x - (rounded - NT_FLOAT_ROUNDER)) + view->fraction[axis];
}

/* Also returns the fraction, as doubles. */
NT_INLINE nt_wide locate_in_doubles(cell_position *at, int axis, const lattice_view *view,
                                    const nt_block_positions *positions, int i,
                                    kernel_variant variant)
{
    const double *row = view->lattice.matrix[axis];
    nt_wide x = nt_wide_scale(nt_load_wide(&positions->offset[axis][i]), row[axis]);
    NT_EACH_AXIS(from, variant.dimensions) {
        if (variant.skewed && from != axis) {
            x = nt_wide_add(x, nt_wide_scale(nt_load_wide(&positions->offset[from][i]), row[from]));
        }
    }
    nt_wide cell = nt_wide_round(nt_wide_shift(x, view->lattice.fraction[axis] - 0.5));
    nt_wide fraction = nt_wide_shift(nt_wide_subtract(x, cell), view->lattice.fraction[axis]);
    at->double_cell[axis] = cell;
    at->fraction[axis] = nt_narrow(fraction);
    return fraction;
}

/* Locates the pixels from index `i` on. The cell is found by rounding, so a pixel on a border may
 * fall on either side. That is harmless, since both cells give it the same noise. */
NT_INLINE cell_position locate(const lattice_view *view, const nt_block_positions *positions, int i,
                               kernel_variant variant)
{
    cell_position at;
    NT_EACH_AXIS(axis, variant.dimensions) {
        if (variant.in_floats) {
            locate_in_floats(&at, axis, view, positions, i, variant);
        } else {
            locate_in_doubles(&at, axis, view, positions, i, variant);
        }
    }
    return at;
}

#endif
