/* The loop of every point kernel, which serves scattered points and cells of any size.
 *
 * The file that includes this defines SKEWED first, and `noise_at` after. */
#ifndef NOISETILE_NOISE_POINT_KERNEL_H
#define NOISETILE_NOISE_POINT_KERNEL_H

#include "curves.h"
#include "kernels.h"
#include "site.h"

/* The unscaled noise, with its slopes per cell along each axis of space. */
NT_INLINE nt_dual noise_at(const lattice_view *view, const site *at, memo *known, kernel_form form);

NT_INLINE void walk_points(const nt_frame *frame, const nt_block_positions *patch, nt_span rows,
                           nt_channel *sums, kernel_form form, int axes)
{
    const lattice_view view = view_of(frame, form.dimensions);
    const nt_floats slope_scale = nt_splat(frame->amplitude * (float)frame->frequency);
    memo known;
    forget(&known);
    for (int column = 0; column < NT_BLOCK; column += NT_LANES) {
        for (int row = rows.first; row < rows.end; row++) {
            int i = row * NT_BLOCK + column;
            site at = locate(&view, patch, i, form);
            nt_dual n = noise_at(&view, &at, &known, form);
            nt_dual_add_to(sums, i, axes,
                           nt_dual_chain(n, view.frame.amplitude * n.value, slope_scale));
        }
    }
}

NT_INLINE void walk_in(int dimensions, const nt_frame *frame, const nt_block_positions *patch,
                       nt_span rows, nt_channel *sums)
{
    const kernel_form near = {dimensions, SKEWED, true};
    const kernel_form far = {dimensions, SKEWED, false};
    if (frame->near && patch->block.slopes) {
        walk_points(frame, patch, rows, sums, near, dimensions);
    } else if (frame->near) {
        walk_points(frame, patch, rows, sums, near, 0);
    } else if (patch->block.slopes) {
        walk_points(frame, patch, rows, sums, far, dimensions);
    } else {
        walk_points(frame, patch, rows, sums, far, 0);
    }
}

static void point_kernel(const nt_frame *frame, const nt_block_positions *patch, nt_span rows,
                         nt_channel *sums)
{
    if (patch->dimensions == 2) {
        walk_in(2, frame, patch, rows, sums);
    } else {
        walk_in(3, frame, patch, rows, sums);
    }
}

#endif
