#include "kernels.h"

#include <math.h>
#include <stdlib.h>

/* The sphere's curve is smooth enough for knots if this many blocks go round it. */
#define SMOOTH_SPHERE_BLOCKS 16

const nt_patch_kernels *nt_patch_kernels_of(const nt_block_positions *patch)
{
    static const nt_patch_kernels *const placing[] = {NT_LIST_PER_ISA(nt_placing)};
    return placing[patch->isa];
}

static float lagrange_weight(int knot, int pixel)
{
    double weight = 1;
    for (int other = 0; other < NT_KNOTS; other++) {
        if (other != knot) {
            weight *= (double)(pixel - nt_knot_pixels[other]) /
                      (nt_knot_pixels[knot] - nt_knot_pixels[other]);
        }
    }
    return (float)weight;
}

nt_block_positions *nt_positions_create(nt_isa isa)
{
    nt_block_positions *patch = aligned_alloc(_Alignof(nt_block_positions), sizeof *patch);
    if (patch == NULL) {
        return NULL;
    }
    patch->isa = isa;
    patch->filled_resolution = 0;
    for (int knot = 0; knot < NT_KNOTS; knot++) {
        for (int pixel = 0; pixel < NT_BLOCK; pixel++) {
            patch->knot_weights[knot][pixel] = lagrange_weight(knot, pixel);
        }
    }
    return patch;
}

/* Adds to a number kept as the sum of two doubles; the second takes what rounding loses (Knuth). */
static void add_exactly(double sum[2], double x)
{
    double total = sum[0] + x;
    double taken = total - sum[0];
    sum[1] += (sum[0] - (total - taken)) + (x - taken);
    sum[0] = total;
}

void nt_patch_follow_centre(nt_block_positions *patch, double shift[3])
{
    for (int axis = 0; axis < patch->dimensions; axis++) {
        shift[axis] = patch->offset[axis][NT_CENTRE_PIXEL];
        add_exactly(patch->anchor[axis], shift[axis]);
    }
}

/* Completes a patch from its pixels' offsets. Returns their reach. */
static double settle(nt_block_positions *patch)
{
    double shift[3];
    nt_patch_follow_centre(patch, shift);
    const double reach = nt_patch_kernels_of(patch)->recentre(patch, shift, nt_pixel_rows);
    for (int axis = 0; axis < patch->dimensions; axis++) {
        for (int knot = 0; knot < NT_KNOTS * NT_KNOTS; knot++) {
            int from = nt_knot_pixels[knot / NT_KNOTS] * NT_BLOCK + nt_knot_pixels[knot % NT_KNOTS];
            int to = NT_KNOT_ROW * NT_BLOCK + knot;
            patch->offset[axis][to] = patch->offset[axis][from];
            patch->rounded_offset[axis].at[to] = patch->rounded_offset[axis].at[from];
        }
    }
    return reach;
}

static void fill_regular(nt_block_positions *patch)
{
    const double resolution = patch->block.resolution;
    for (int i = 0; i < NT_BLOCK * NT_BLOCK; i++) {
        const int pixel[] = {i % NT_BLOCK, i / NT_BLOCK};
        for (int axis = 0; axis < 2; axis++) {
            patch->offset[axis][i] = (pixel[axis] - NT_BLOCK_CENTRE) / resolution;
            patch->along[axis][axis].at[i] = 1;
            patch->along[axis][1 - axis].at[i] = 0;
        }
    }
    settle(patch);
    patch->filled_resolution = resolution;
}

void nt_patch_fill(nt_block_positions *patch, bool knots_only)
{
    if (patch->regular && patch->filled_resolution != patch->block.resolution) {
        fill_regular(patch);
    } else if (patch->warping.from != NULL && !knots_only) {
        nt_patch_finish_warp(patch);
    }
}

static void place_on_plane(nt_block_positions *patch)
{
    const nt_block *block = &patch->block;
    for (int axis = 0; axis < 2; axis++) {
        patch->anchor[axis][0] = block->centre[axis][0];
        patch->anchor[axis][1] = block->centre[axis][1];
    }
    for (int row = 0; row < NT_BLOCK; row++) {
        patch->row_resolution[row] = block->resolution;
    }
    patch->least_resolution = block->resolution;
    patch->reach = NT_BLOCK_CENTRE / block->resolution;
    patch->smooth = true;
}

static void set_angle(nt_angles *angles, int i, nt_angle angle)
{
    angles->cosine[i] = angle.cosine;
    angles->sine[i] = angle.sine;
}

static void place_on_sphere(nt_block_positions *patch)
{
    const nt_block *block = &patch->block;
    nt_angles longitudes;
    nt_angles latitudes;
    patch->least_resolution = INFINITY;
    for (int i = 0; i < NT_BLOCK; i++) {
        double offset = (i - NT_BLOCK_CENTRE) / block->resolution;
        double u = block->centre[0][0] + (block->centre[0][1] + offset);
        /* A block may overhang the map; its rows beyond are never shown. */
        double v = fmin(fmax(block->centre[1][0] + (block->centre[1][1] + offset), -0.25), 1.25);
        set_angle(&longitudes, i, block->projection->meridian(u));
        set_angle(&latitudes, i, block->projection->parallel(v));
        patch->row_resolution[i] = block->resolution / latitudes.cosine[i];
        patch->least_resolution = fmin(patch->least_resolution, patch->row_resolution[i]);
    }
    for (int axis = 0; axis < 3; axis++) {
        patch->anchor[axis][0] = patch->anchor[axis][1] = 0;
    }
    nt_patch_kernels_of(patch)->lay_on_sphere(patch, &longitudes, &latitudes);
    patch->reach = settle(patch);
    patch->smooth = block->resolution >= SMOOTH_SPHERE_BLOCKS * NT_BLOCK;
    patch->filled_resolution = 0;
}

void nt_positions_place(nt_block_positions *patch, const nt_block *block)
{
    patch->block = *block;
    patch->warping.from = NULL;
    patch->regular = block->projection->surface == NT_PLANE;
    patch->dimensions = patch->regular ? 2 : 3;
    if (patch->regular) {
        place_on_plane(patch);
    } else {
        place_on_sphere(patch);
    }
}
