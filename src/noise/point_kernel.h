/* The loop that all point kernels share. They compute each pixel from its own position, so they
 * work after any warp, and for cells of any size.
 *
 * The file that includes this defines SKEWED before it, and `noise_at` after it. */
#ifndef NOISETILE_NOISE_POINT_KERNEL_H
#define NOISETILE_NOISE_POINT_KERNEL_H

#include "corners.h"
#include "curves.h"
#include "kernels.h"

/* The unscaled noise, with its slopes per cell along each axis of space. */
NT_INLINE nt_dual noise_at(const lattice_view *view, const cell_position *at, corner_cache *cache,
                           kernel_variant variant);

NT_INLINE void add_scaled(const lattice_view *view, nt_dual noise, nt_channel *sums, int i,
                          int axes)
{
    const float amplitude = view->lattice.amplitude;
    const nt_floats slope_scale = nt_splat(amplitude * (float)view->lattice.frequency);
    nt_dual_add_to(sums, i, axes, nt_dual_chain(noise, amplitude * noise.value, slope_scale));
}

NT_INLINE void add_points(const nt_octave_lattice *lattice, const nt_block_positions *positions,
                          nt_span rows, nt_channel *sums, kernel_variant variant, int axes)
{
    const lattice_view view = view_of(lattice, variant.dimensions);
    corner_cache cache;
    clear_cache(&cache);
    for (int column = 0; column < NT_BLOCK; column += NT_LANES) {
        for (int row = rows.first; row < rows.end; row++) {
            int i = row * NT_BLOCK + column;
            cell_position at = locate(&view, positions, i, variant);
            add_scaled(&view, noise_at(&view, &at, &cache, variant), sums, i, axes);
        }
    }
}

NT_INLINE void add_points_in(int dimensions, const nt_octave_lattice *lattice,
                             const nt_block_positions *positions, nt_span rows, nt_channel *sums)
{
    const kernel_variant in_floats = {dimensions, SKEWED, true};
    const kernel_variant in_doubles = {dimensions, SKEWED, false};
    if (lattice->in_floats && positions->block.slopes) {
        add_points(lattice, positions, rows, sums, in_floats, dimensions);
    } else if (lattice->in_floats) {
        add_points(lattice, positions, rows, sums, in_floats, 0);
    } else if (positions->block.slopes) {
        add_points(lattice, positions, rows, sums, in_doubles, dimensions);
    } else {
        add_points(lattice, positions, rows, sums, in_doubles, 0);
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
