/* Places a block's pixels on the plane or the sphere. warp.c and transform.c move them on. */
#include "positions.h"

#include "kernels.h"
#include "simd/elementary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const nt_position_kernels *nt_position_kernels_of(const nt_block_positions *positions)
{
    static const nt_position_kernels *const kernels[] = {NT_LIST_PER_ISA(nt_position_passes)};
    return kernels[positions->isa];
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
    nt_block_positions *positions = aligned_alloc(_Alignof(nt_block_positions), sizeof *positions);
    if (positions == NULL) {
        return NULL;
    }
    positions->isa = isa;
    positions->regular_resolution = 0;
    for (int knot = 0; knot < NT_KNOTS; knot++) {
        for (int pixel = 0; pixel < NT_BLOCK; pixel++) {
            positions->knot_weights[knot][pixel] = lagrange_weight(knot, pixel);
        }
    }
    return positions;
}

void nt_positions_derive(nt_block_positions *child, nt_block_positions *parent,
                         void (*fill_pixels)(nt_block_positions *child))
{
    child->block = parent->block;
    child->dimensions = parent->dimensions;
    child->regular = child->on_graticule = false;
    child->smooth = parent->smooth;
    memcpy(child->anchor, parent->anchor, sizeof child->anchor);
    child->max_offset = parent->max_offset;
    child->detail = parent->detail;
    child->sphere = parent->sphere;
    child->fill_pixels = fill_pixels;
    child->parent = parent;
    child->regular_resolution = 0;
}

void nt_positions_move_anchor(nt_block_positions *positions, double shift[3])
{
    for (int axis = 0; axis < positions->dimensions; axis++) {
        shift[axis] = positions->offset[axis][NT_CENTRE_PIXEL];
        nt_add_exactly(positions->anchor[axis], shift[axis]);
    }
}

static void copy_knots(nt_block_positions *positions)
{
    for (int axis = 0; axis < positions->dimensions; axis++) {
        for (int knot = 0; knot < NT_KNOTS * NT_KNOTS; knot++) {
            int from = nt_knot_pixels[knot / NT_KNOTS] * NT_BLOCK + nt_knot_pixels[knot % NT_KNOTS];
            int to = NT_KNOT_ROW * NT_BLOCK + knot;
            positions->offset[axis][to] = positions->offset[axis][from];
            positions->rounded_offset[axis].at[to] = positions->rounded_offset[axis].at[from];
        }
    }
}

/* Given the pixels' offsets, counts them from the centre pixel, rounds them, and copies out the
 * knots. Returns the largest. */
static double finish_offsets(nt_block_positions *positions)
{
    double shift[3];
    nt_positions_move_anchor(positions, shift);
    const double max_offset =
        nt_position_kernels_of(positions)->recentre(positions, shift, nt_pixel_rows);
    copy_knots(positions);
    return max_offset;
}

static void fill_regular(nt_block_positions *positions)
{
    const double resolution = positions->block.resolution;
    for (int i = 0; i < NT_BLOCK * NT_BLOCK; i++) {
        const int pixel[] = {i % NT_BLOCK, i / NT_BLOCK};
        for (int axis = 0; axis < 2; axis++) {
            positions->offset[axis][i] = (pixel[axis] - NT_BLOCK_CENTRE) / resolution;
            positions->jacobian[axis][axis].at[i] = 1;
            positions->jacobian[axis][1 - axis].at[i] = 0;
        }
    }
    finish_offsets(positions);
    positions->regular_resolution = resolution;
}

void nt_positions_fill(nt_block_positions *positions, bool knots_only)
{
    if (positions->regular && positions->regular_resolution != positions->block.resolution) {
        fill_regular(positions);
    } else if (positions->fill_pixels != NULL && !knots_only) {
        positions->fill_pixels(positions);
        positions->fill_pixels = NULL;
    }
}

nt_pixel_positions nt_positions_read(nt_block_positions *positions)
{
    nt_positions_fill(positions, false);
    nt_pixel_positions pixels = {.dimensions = positions->dimensions, .detail = &positions->detail};
    for (int axis = 0; axis < positions->dimensions; axis++) {
        memcpy(pixels.anchor[axis], positions->anchor[axis], sizeof pixels.anchor[axis]);
        pixels.offset[axis] = positions->offset[axis];
        pixels.jacobian[0][axis] = &positions->jacobian[0][axis];
        pixels.jacobian[1][axis] = &positions->jacobian[1][axis];
    }
    return pixels;
}

static void set_even_detail(nt_detail *detail, double level)
{
    for (int row = 0; row < NT_BLOCK; row++) {
        detail->rows[row] = level;
    }
    detail->least = detail->most = level;
}

static void place_on_plane(nt_block_positions *positions)
{
    const nt_block *block = &positions->block;
    memcpy(positions->anchor, block->centre, sizeof block->centre);
    set_even_detail(&positions->detail, block->detail);
    positions->max_offset = NT_BLOCK_CENTRE / block->resolution;
    positions->smooth = true;
}

static void place_on_sphere(nt_block_positions *positions)
{
    const nt_block *block = &positions->block;
    nt_detail *detail = &positions->detail;
    nt_angles longitudes;
    nt_angles latitudes;
    positions->max_offset =
        nt_position_kernels_of(positions)->place_on_sphere(positions, &longitudes, &latitudes);
    copy_knots(positions);
    nt_graticule_init(&positions->graticule, &longitudes, &latitudes);
    detail->least = INFINITY;
    for (int row = 0; row < NT_BLOCK; row++) {
        detail->rows[row] = block->detail / latitudes.cosine[row];
        detail->least = fmin(detail->least, detail->rows[row]);
    }
    /* Detail grows away from the equator, so the first or the last has the most. */
    detail->most = fmax(detail->rows[block->rows.first], detail->rows[block->rows.end - 1]);
    positions->smooth = block->resolution >= NT_SMOOTH_SPHERE_BLOCKS * NT_BLOCK;
    positions->regular_resolution = 0;
}

static void copy_points(nt_block_positions *positions, const nt_ground_points *points)
{
    const size_t count = (size_t)nt_placed_rows(positions).end * NT_BLOCK;
    for (int axis = 0; axis < positions->dimensions; axis++) {
        memcpy(positions->offset[axis], points->position[axis], count * sizeof(double));
        for (int way = 0; positions->block.slopes && way < 2; way++) {
            memcpy(positions->jacobian[way][axis].at, points->axes[way][axis].at,
                   count * sizeof(float));
        }
    }
    positions->regular_resolution = 0;
}

static void place_at_points(nt_block_positions *positions, const nt_ground_points *points)
{
    const nt_block *block = &positions->block;
    const bool flat = positions->dimensions == 2;
    copy_points(positions, points);
    set_even_detail(&positions->detail, block->detail);
    if (points->follows_latitude) {
        positions->detail.doublings = &points->doublings;
        positions->detail.least *= nt_exp2(points->least_doublings);
        positions->detail.most *= nt_exp2(points->most_doublings);
    }
    if (points->scattered) {
        nt_position_kernels_of(positions)->recentre(positions, (double[3]){0}, block->rows);
        positions->max_offset = INFINITY;
        positions->smooth = false;
        return;
    }
    if (flat) {
        memcpy(positions->anchor, block->centre, sizeof block->centre);
    }
    positions->max_offset = finish_offsets(positions);
    positions->smooth = flat || block->resolution >= NT_SMOOTH_SPHERE_BLOCKS * NT_BLOCK;
}

void nt_positions_place(nt_block_positions *positions, const nt_block *block)
{
    const bool flat = block->projection->surface == NT_PLANE;
    positions->block = *block;
    positions->regular = flat && block->points == NULL;
    positions->on_graticule = !flat && block->points == NULL;
    positions->dimensions = flat ? 2 : 3;
    memset(positions->anchor, 0, sizeof positions->anchor);
    positions->sphere = (nt_sphere){.curvature = 2 * M_PI};
    positions->detail.doublings = NULL;
    positions->fill_pixels = NULL;
    if (block->points != NULL) {
        place_at_points(positions, block->points);
    } else if (flat) {
        place_on_plane(positions);
    } else {
        place_on_sphere(positions);
    }
}
