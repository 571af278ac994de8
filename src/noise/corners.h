/* The lattice points around a cell: their hashes, and a cache of their random vectors. */
#ifndef NOISETILE_NOISE_CORNERS_H
#define NOISETILE_NOISE_CORNERS_H

#include "cell_position.h"
#include "lattice_random.h"

NT_INLINE nt_wide corner_in_doubles(const cell_position *at, const nt_ints steps[3], int axis)
{
    return nt_wide_add(at->double_cell[axis], nt_widen(NT_CONVERT(nt_floats, steps[axis])));
}

/* A lattice point's hash starts as a sum: of this, and of a term for each axis. */
NT_INLINE nt_words first_term(const lattice_view *view, kernel_variant variant)
{
    return (nt_words){0} + (variant.in_floats ? view->high_words_key : view->lattice.key);
}

/* In a lattice of rows alone, the first axis's term depends on the second's coordinate too. */
NT_INLINE bool has_rows(const lattice_view *view, kernel_variant variant)
{
    return variant.skewed && !variant.in_floats && variant.dimensions == 2 &&
           view->lattice.kind == NT_SIMPLEX_ROWS;
}

/* For the point that lies `steps` from the first corner of the cell. */
NT_INLINE nt_words axis_term(const lattice_view *view, const cell_position *at,
                             const nt_ints steps[3], int axis, kernel_variant variant)
{
    const nt_octave_lattice *lattice = &view->lattice;
    if (variant.in_floats) {
        const nt_words cell = (nt_words)(at->int_cell[axis] + steps[axis]);
        return hash_low_word(lattice, axis, cell + view->low_word[axis]);
    }
    double base = lattice->cell[axis];
    nt_wide corner = corner_in_doubles(at, steps, axis);
    if (axis == 0 && has_rows(view, variant)) {
        base = 2 * base - lattice->cell[1];
        corner = nt_wide_subtract(nt_wide_scale(corner, 2), corner_in_doubles(at, steps, 1));
    }
    return hash_coordinate(lattice, axis, base, corner);
}

NT_INLINE nt_words corner_hash(const lattice_view *view, const cell_position *at,
                               const nt_ints steps[3], kernel_variant variant)
{
    nt_words sum = first_term(view, variant);
    NT_EACH_AXIS(axis, variant.dimensions) {
        sum += axis_term(view, at, steps, axis, variant);
    }
    return scramble(sum);
}

/* The hash of a corner of a square or cube. Bit 0 of `corner` steps along x, and so on. */
NT_INLINE nt_words square_corner_hash(const lattice_view *view, const cell_position *at, int corner,
                                      kernel_variant variant)
{
    const nt_ints none = {0};
    const nt_ints steps[] = {none + (corner & 1), none + (corner >> 1 & 1), none + (corner >> 2)};
    return corner_hash(view, at, steps, variant);
}

/* An in_floats key holds 3 bits for the simplex, which are 0 on a square lattice, and then 9 for
 * each axis of the cell. */
enum { SIMPLEX_BITS = 3, CELL_BITS = 9, CELL_LIMIT = 1 << (CELL_BITS - 1), NO_KEY = INT32_MAX };

NT_INLINE nt_ints key_of(const cell_position *at, nt_ints simplex_id, int dimensions)
{
    NT_EACH_AXIS(axis, dimensions) {
        simplex_id += at->int_cell[axis] * (1 << (SIMPLEX_BITS + CELL_BITS * axis));
    }
    return simplex_id;
}

NT_INLINE cell_position cell_of_key(nt_ints key, int dimensions)
{
    cell_position at;
    key >>= SIMPLEX_BITS;
    NT_EACH_AXIS(axis, dimensions) {
        key = (nt_ints)((nt_words)key + CELL_LIMIT);
        at.int_cell[axis] = (key & (2 * CELL_LIMIT - 1)) - CELL_LIMIT;
        key >>= CELL_BITS;
    }
    return at;
}

enum { MAX_CORNERS = 27 }; /* cellular noise needs the most: 3 x 3 x 3 */

/* Hashing costs more than blending, and a pixel usually lies in the same cell as the one above it.
 * So kernels go down columns, and keep the corners' random vectors until a lane changes cell. */
typedef struct {
    nt_ints key; /* in doubles, the simplex alone */
    nt_wide double_cell[3];
    vector3 corners[MAX_CORNERS];
} corner_cache;

NT_INLINE void clear_cache(corner_cache *cache)
{
    cache->key = (nt_ints){0} + NO_KEY;
    memset(cache->double_cell, 0, sizeof cache->double_cell);
}

/* Records the current cells as the cache's key. If any has changed it returns true, and the caller
 * must refill `corners`. `simplex_id` is 0 on a square lattice. */
NT_INLINE bool cache_missed(corner_cache *cache, const cell_position *at, nt_ints simplex_id,
                            kernel_variant variant)
{
    const nt_ints key = variant.in_floats ? key_of(at, simplex_id, variant.dimensions) : simplex_id;
    nt_ints change = key ^ cache->key;
    cache->key = key;
    NT_EACH_AXIS(axis, !variant.in_floats * variant.dimensions) {
        NT_EACH_HALF(h) {
            change |=
                (nt_ints)at->double_cell[axis].half[h] ^ (nt_ints)cache->double_cell[axis].half[h];
            cache->double_cell[axis].half[h] = at->double_cell[axis].half[h];
        }
    }
    return nt_any(change);
}

#endif
