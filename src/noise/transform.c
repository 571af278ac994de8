/* Moves a block's positions by an affine map. */
#include "kernels.h"

#include <math.h>

static const nt_transform_kernel *const kernels[] = {NT_LIST_PER_ISA(nt_transform_rows)};

/* One coordinate of the mapped anchor, as the sum of two doubles. fma gives exactly what rounding
 * takes from a product, on every processor. */
static void map_anchor(double mapped[2], const nt_affine *map, int axis,
                       const nt_block_positions *parent)
{
    mapped[0] = map->shift[axis];
    mapped[1] = 0;
    for (int from = 0; from < parent->dimensions; from++) {
        const double factor = map->matrix[axis][from];
        const double *x = parent->anchor[from];
        const double product = factor * x[0];
        nt_add_exactly(mapped, product);
        mapped[1] += fma(factor, x[0], -product) + factor * x[1];
    }
}

/* The most that the map can enlarge an offset along an axis: its largest absolute row sum. */
static double infinity_norm(const nt_affine *map, int dimensions)
{
    double norm = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        double sum = 0;
        for (int from = 0; from < dimensions; from++) {
            sum += fabs(map->matrix[axis][from]);
        }
        norm = fmax(norm, sum);
    }
    return norm;
}

/* If the map scales the axes unequally, this is the sphere that bounds the ellipsoid. */
static nt_sphere map_sphere(const nt_affine *map, const nt_sphere *sphere)
{
    nt_sphere mapped = {.curvature = sphere->curvature / map->stretch};
    for (int axis = 0; axis < 3; axis++) {
        mapped.centre[axis] = map->shift[axis];
        for (int from = 0; from < 3; from++) {
            mapped.centre[axis] += map->matrix[axis][from] * sphere->centre[from];
        }
    }
    return mapped;
}

static void transform_pixels(nt_block_positions *moved)
{
    nt_positions_fill(moved->parent, false);
    (*kernels[moved->isa])(moved, &moved->pending.transform, nt_placed_rows(moved));
}

void nt_positions_transform(nt_block_positions *moved, nt_block_positions *from,
                            const nt_affine *map)
{
    nt_positions_derive(moved, from, transform_pixels);
    moved->pending.transform = *map;
    for (int axis = 0; axis < from->dimensions; axis++) {
        map_anchor(moved->anchor[axis], map, axis, from);
    }
    moved->max_offset *= infinity_norm(map, from->dimensions);
    moved->sphere = map_sphere(map, &from->sphere);
    for (int row = 0; row < NT_BLOCK; row++) {
        moved->detail.rows[row] /= map->stretch;
    }
    moved->detail.least /= map->stretch;
    moved->detail.most /= map->stretch;
    if (!nt_is_scattered(from)) {
        nt_positions_fill(from, true);
        (*kernels[moved->isa])(moved, map, nt_knot_rows);
    }
}
