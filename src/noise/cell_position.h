/* Where a vector of scattered points lies in a lattice, and the hashes of the corners around it. */
#ifndef NOISETILE_NOISE_CELL_POSITION_H
#define NOISETILE_NOISE_CELL_POSITION_H

#include "lattice_random.h"

/* A frame, with what the inner loop needs of it in the inner loop's types. */
typedef struct {
    nt_octave_lattice lattice;
    float fraction[3];
    uint32_t low_word[3];    /* of the anchor's biased cell */
    uint32_t high_words_key; /* the frame's key, and the terms of the high words */
} lattice_view;

typedef struct {
    nt_floats fraction[3];
    /* Counted from the anchor's: the first in a near frame, the second in any other. */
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

/* What is constant throughout one compiled copy of a kernel. */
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
        /* A near frame never repeats, so its matrix is the plain skew. */
        nt_floats total = nt_load(&offset[0].at[i]) + nt_load(&offset[1].at[i]);
        total = variant.dimensions == 3 ? total + nt_load(&offset[2].at[i]) : total;
        x += total * (float)NT_SKEW(variant.dimensions);
    }
    x *= (float)view->lattice.frequency;
    nt_floats rounded = (x + (view->fraction[axis] - 0.5F)) + NT_FLOAT_ROUNDER;
    at->int_cell[axis] = (nt_ints)rounded - (nt_ints)nt_splat(NT_FLOAT_ROUNDER);
    at->fraction[axis] = (x - (rounded - NT_FLOAT_ROUNDER)) + view->fraction[axis];
}

/* Returns the fraction in full. */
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

/* The points at index `i` of the patch. Rounding finds the cell, so a point on a border may fall in
 * either; that does no harm, since both give it the same noise. */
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

NT_INLINE nt_wide corner_in_doubles(const cell_position *at, const nt_ints steps[3], int axis)
{
    return nt_wide_add(at->double_cell[axis], nt_widen(NT_CONVERT(nt_floats, steps[axis])));
}

/* The hash of the lattice point that lies `steps` from the site's cell. */
NT_INLINE nt_words corner_hash(const lattice_view *view, const cell_position *at,
                               const nt_ints steps[3], kernel_variant variant)
{
    const nt_octave_lattice *lattice = &view->lattice;
    nt_words sum = {0};
    NT_EACH_AXIS(axis, variant.dimensions) {
        if (variant.in_floats) {
            nt_words cell = (nt_words)(at->int_cell[axis] + steps[axis]);
            sum += hash_low_word(lattice, axis, cell + view->low_word[axis]);
            continue;
        }
        double base = lattice->cell[axis];
        nt_wide corner = corner_in_doubles(at, steps, axis);
        if (variant.skewed && axis == 0 && lattice->kind == NT_SIMPLEX_ROWS) {
            base = 2 * base - lattice->cell[1];
            corner = nt_wide_subtract(nt_wide_scale(corner, 2), corner_in_doubles(at, steps, 1));
        }
        sum += hash_coordinate(lattice, axis, base, corner);
    }
    return scramble(sum + (variant.in_floats ? view->high_words_key : lattice->key));
}

/* The hash of a corner of a square or cube. Bit 0 of `corner` steps along x, and so on. */
NT_INLINE nt_words square_corner_hash(const lattice_view *view, const cell_position *at, int corner,
                                      kernel_variant variant)
{
    const nt_ints none = {0};
    const nt_ints steps[] = {none + (corner & 1), none + (corner >> 1 & 1), none + (corner >> 2)};
    return corner_hash(view, at, steps, variant);
}

/* Hashing costs more than blending, and a kernel walking down a block mostly stays in its cells.
 * So it keeps what their corners hold, until some lane moves on. */
typedef struct {
    nt_ints packed_key; /* the part of the cell, and for a near frame the cell too */
    nt_wide double_cell[3];
    vector3 corners[27];
} corner_cache;

NT_INLINE void clear_cache(corner_cache *cache)
{
    cache->packed_key = (nt_ints){0} + INT32_MAX;
    memset(cache->double_cell, 0, sizeof cache->double_cell);
}

/* Whether the corners must be drawn again. `part` tells a cell's simplices apart, in 3 bits. */
NT_INLINE bool cache_missed(corner_cache *cache, const cell_position *at, nt_ints simplex_id,
                            kernel_variant variant)
{
    nt_ints change = {0};
    NT_EACH_AXIS(axis, variant.dimensions) {
        if (variant.in_floats) {
            simplex_id += at->int_cell[axis] * (8 << 9 * axis);
            continue;
        }
        NT_EACH_HALF(h) {
            change |=
                (nt_ints)at->double_cell[axis].half[h] ^ (nt_ints)cache->double_cell[axis].half[h];
            cache->double_cell[axis].half[h] = at->double_cell[axis].half[h];
        }
    }
    change |= simplex_id ^ cache->packed_key;
    cache->packed_key = simplex_id;
    return nt_any(change);
}

#endif
