/* The loops that all point kernels share. They compute each pixel from its own position, so they
 * work after any warp, and for cells of any size.
 *
 * The file that includes this defines SKEWED before it, and the three functions below after it. */
#ifndef NOISETILE_NOISE_POINT_KERNEL_H
#define NOISETILE_NOISE_POINT_KERNEL_H

#include "curves.h"
#include "kernels.h"
#include "simd/lane_set.h"
#include "simplex.h"

/* How many lattice points a pixel needs, and how many random numbers of each. */
typedef struct {
    int count, components;
} corner_layout;

NT_INLINE corner_layout layout_in(int dimensions);

/* Finds those numbers. On a square lattice, `around` means nothing. */
NT_INLINE void fill_corners(vector3 corners[], const lattice_view *view, const cell_position *at,
                            const simplex *around, kernel_variant variant);

/* The unscaled noise, with its slopes per cell along each axis of space. */
NT_INLINE nt_dual noise_at(const lattice_view *view, const cell_position *at,
                           const vector3 corners[], kernel_variant variant);

NT_INLINE simplex piece_of_cell(const cell_position *at, int dimensions)
{
    return SKEWED ? simplex_around(at, dimensions) : (simplex){0};
}

NT_INLINE void add_noise(nt_channel *sums, int i, const lattice_view *view, const cell_position *at,
                         const vector3 corners[], kernel_variant variant, int axes)
{
    const float amplitude = view->lattice.amplitude;
    const nt_dual n = noise_at(view, at, corners, variant);
    nt_dual_add_to(sums, i, axes,
                   nt_dual_chain(n, amplitude * n.value,
                                 nt_splat(amplitude * (float)view->lattice.frequency)));
}

/* ---- In doubles ---- */

NT_INLINE void add_points_in_doubles(const nt_octave_lattice *lattice,
                                     const nt_block_positions *positions, nt_span rows,
                                     nt_channel *sums, int dimensions, int axes)
{
    const kernel_variant variant = {dimensions, SKEWED, false};
    const lattice_view view = view_of(lattice, dimensions);
    corner_cache cache;
    clear_cache(&cache);
    for (int column = 0; column < NT_BLOCK; column += NT_LANES) {
        for (int row = rows.first; row < rows.end; row++) {
            const int i = row * NT_BLOCK + column;
            const cell_position at = locate(&view, positions, i, variant);
            const simplex around = piece_of_cell(&at, dimensions);
            if (cache_missed(&cache, &at, around.simplex_id, variant)) {
                fill_corners(cache.corners, &view, &at, &around, variant);
            }
            add_noise(sums, i, &view, &at, cache.corners, variant, axes);
        }
    }
}

/* ---- In floats ----
 *
 * Going down a strip of the block, some lane changes cell in most rows, but few lanes in any. So a
 * first pass lists the cells that lanes enter, a second finds their corners in full vectors, and a
 * third hands those to their lanes. */

enum { LIST_SIZE = 128 };

typedef struct {
    nt_floats fractions[NT_BLOCK + 1][3]; /* by row */
    nt_lane_set entering[NT_BLOCK + 1];
    int first_entry[NT_BLOCK + 1];
    nt_ints last_keys;
    int count;
    _Alignas(64) int32_t keys[LIST_SIZE];
    float corners[MAX_CORNERS][3][LIST_SIZE + NT_LANES];
} cell_list;

/* Returns the row at which it stopped, since the list was full or the rows ended. */
NT_INLINE int list_cells(cell_list *list, const lattice_view *view,
                         const nt_block_positions *positions, int column, nt_span rows,
                         kernel_variant variant)
{
    nt_ints last_keys = list->last_keys;
    int count = 0;
    int row = rows.first;
    for (; row < rows.end && count <= LIST_SIZE - NT_LANES; row++) {
        const cell_position at = locate(view, positions, row * NT_BLOCK + column, variant);
        const nt_ints keys =
            key_of(&at, piece_of_cell(&at, variant.dimensions).simplex_id, variant.dimensions);
        NT_EACH_AXIS(axis, variant.dimensions) {
            list->fractions[row][axis] = at.fraction[axis];
        }
        const nt_lane_set entering = list->entering[row] = nt_lanes_unequal(keys, last_keys);
        list->first_entry[row] = count;
        count += nt_compress(&list->keys[count], entering, keys);
        last_keys = keys;
    }
    list->last_keys = last_keys;
    list->count = count;
    return row;
}

NT_INLINE void fill_list(cell_list *list, const lattice_view *view, kernel_variant variant)
{
    const corner_layout layout = layout_in(variant.dimensions);
    for (int entry = 0; entry < list->count; entry += NT_LANES) {
        const nt_ints keys = *(const nt_ints *)&list->keys[entry];
        const cell_position at = cell_of_key(keys, variant.dimensions);
        const simplex around = simplex_of_id(keys, variant.dimensions);
        vector3 corners[MAX_CORNERS];
        fill_corners(corners, view, &at, &around, variant);
        NT_UNROLL
        for (int corner = 0; corner < layout.count; corner++) {
            NT_EACH_AXIS(axis, layout.components) {
                nt_store(&list->corners[corner][axis][entry], corners[corner].xyz[axis]);
            }
        }
    }
}

NT_INLINE void hand_out(vector3 corners[], const cell_list *list, int row, int dimensions)
{
    const corner_layout layout = layout_in(dimensions);
    const nt_lane_set entering = list->entering[row];
    const int first = list->first_entry[row];
    if (entering == 0) {
        return;
    }
    NT_UNROLL
    for (int corner = 0; corner < layout.count; corner++) {
        NT_EACH_AXIS(axis, layout.components) {
            corners[corner].xyz[axis] =
                nt_expand(corners[corner].xyz[axis], entering, &list->corners[corner][axis][first]);
        }
    }
}

NT_INLINE void add_points_in_floats(const nt_octave_lattice *lattice,
                                    const nt_block_positions *positions, nt_span rows,
                                    nt_channel *sums, int dimensions, int axes)
{
    const kernel_variant variant = {dimensions, SKEWED, true};
    const lattice_view view = view_of(lattice, dimensions);
    cell_list list;
    list.last_keys = (nt_ints){0} + NO_KEY;
    vector3 corners[MAX_CORNERS] = {0};
    for (int column = 0; column < NT_BLOCK; column += NT_LANES) {
        for (int row = rows.first; row < rows.end;) {
            const int end =
                list_cells(&list, &view, positions, column, (nt_span){row, rows.end}, variant);
            fill_list(&list, &view, variant);
            for (; row < end; row++) {
                hand_out(corners, &list, row, dimensions);
                cell_position at;
                NT_EACH_AXIS(axis, dimensions) {
                    at.fraction[axis] = list.fractions[row][axis];
                }
                add_noise(sums, row * NT_BLOCK + column, &view, &at, corners, variant, axes);
            }
        }
    }
}

NT_INLINE void add_points_in(int dimensions, const nt_octave_lattice *lattice,
                             const nt_block_positions *positions, nt_span rows, nt_channel *sums)
{
    if (lattice->in_floats && positions->block.slopes) {
        add_points_in_floats(lattice, positions, rows, sums, dimensions, dimensions);
    } else if (lattice->in_floats) {
        add_points_in_floats(lattice, positions, rows, sums, dimensions, 0);
    } else if (positions->block.slopes) {
        add_points_in_doubles(lattice, positions, rows, sums, dimensions, dimensions);
    } else {
        add_points_in_doubles(lattice, positions, rows, sums, dimensions, 0);
    }
}

static void point_kernel(const nt_octave_lattice *lattice, const nt_block_positions *positions,
                         nt_span rows, nt_channel *sums)
{
    if (positions->dimensions == 2) {
        add_points_in(2, lattice, positions, rows, sums);
    } else {
        add_points_in(3, lattice, positions, rows, sums);
    }
}

#endif
