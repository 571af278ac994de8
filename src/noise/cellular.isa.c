/* Cellular noise: the distance to the nearest feature point (F1), how much farther the next is (F2
 * - F1), or a number of the nearest one. See Worley, "A Cellular Texture Basis Function" (1996).
 * The points here form a jittered grid, with one in each cell. */
#define SKEWED false
#include "point_kernel.h"

/* A feature point lies within this of its cell's middle, so that the nearest two are always in
 * adjoining cells. The worst case, a pixel at a cell's corner, allows up to half of
 * sqrt(n/4 + 2) - sqrt(n/4) in n dimensions. */
#define JITTER(dimensions) ((dimensions) == 2 ? 0.43F : 0.39F)

NT_INLINE corner_layout layout_in(int dimensions)
{
    return (corner_layout){dimensions == 2 ? 9 : 27, 3};
}

NT_INLINE int cells_away(int cell, int axis)
{
    return (axis == 0 ? cell : axis == 1 ? cell / 3 : cell / 9) % 3 - 1;
}

/* Relative to the pixel's cell. */
NT_INLINE vector3 feature_point(vector3 random, int cell, int dimensions)
{
    NT_EACH_AXIS(axis, 3) {
        random.xyz[axis] =
            JITTER(dimensions) * random.xyz[axis] + ((float)cells_away(cell, axis) + 0.5F);
    }
    return random;
}

/* The feature points of the pixel's cell and its neighbours. For ids, it is their random vectors,
 * whose bits are the same from every cell. */
NT_INLINE void fill_corners(vector3 corners[], const lattice_view *view, const cell_position *at,
                            const simplex *around, kernel_variant variant)
{
    (void)around;
    const int count = layout_in(variant.dimensions).count;
    for (int cell = 0; cell < count; cell++) {
        const nt_ints none = {0};
        const nt_ints steps[] = {none + cells_away(cell, 0), none + cells_away(cell, 1),
                                 none + cells_away(cell, 2)};
        const vector3 v = random_unit_vector(&view->lattice, corner_hash(view, at, steps, variant));
        corners[cell] =
            view->lattice.measure == NT_CELL_ID ? v : feature_point(v, cell, variant.dimensions);
    }
}

/* |d|², and half its slope. */
NT_INLINE nt_dual squared_distance(const cell_position *at, vector3 point, int dimensions)
{
    nt_dual squared = {0};
    NT_EACH_AXIS(axis, dimensions) {
        nt_floats d = at->fraction[axis] - point.xyz[axis];
        squared.value += d * d;
        squared.slope[axis] = d;
    }
    return squared;
}

NT_INLINE nt_dual nearer(nt_dual one, nt_dual other)
{
    nt_dual nearest = nt_dual_select(one.value < other.value, one, other);
    nearest.value = nt_min(one.value, other.value);
    return nearest;
}

NT_INLINE nt_dual nearest_at(const lattice_view *view, const cell_position *at,
                             const vector3 points[], int dimensions)
{
    nt_dual nearest = nt_dual_constant(INFINITY);
    for (int cell = 0; cell < layout_in(dimensions).count; cell++) {
        nearest = nearer(squared_distance(at, points[cell], dimensions), nearest);
    }
    /* The largest distance is from a cell's corner, with every feature point moved away from it. */
    const float scale = 1 / (sqrtf((float)dimensions) / 2 + JITTER(dimensions));
    nt_floats distance = nt_sqrt(nearest.value);
    curve_point faded = fade(view->lattice.smoothing, scale * distance);
    return nt_dual_chain(nearest, 2 * faded.weight - 1,
                         2 * scale * faded.slope / nt_max(distance, nt_splat(0x1p-30F)));
}

NT_INLINE nt_dual root_of(nt_dual squared)
{
    const nt_floats distance = nt_sqrt(squared.value);
    return nt_dual_chain(squared, distance, 1 / nt_max(distance, nt_splat(0x1p-30F)));
}

NT_INLINE nt_dual edge_at(const lattice_view *view, const cell_position *at, const vector3 points[],
                          int dimensions)
{
    nt_dual nearest = nt_dual_constant(INFINITY);
    nt_dual second = nearest;
    for (int cell = 0; cell < layout_in(dimensions).count; cell++) {
        const nt_dual own = squared_distance(at, points[cell], dimensions);
        second = nt_dual_select(own.value < nearest.value, nearest, nearer(own, second));
        nearest = nearer(own, nearest);
    }
    const nt_dual gap = nt_dual_subtract(root_of(second), root_of(nearest));
    const curve_point faded = fade(view->lattice.smoothing, nt_min(gap.value, nt_splat(1)));
    return nt_dual_chain(gap, 2 * faded.weight - 1, nt_where(gap.value < 1, 2 * faded.slope));
}

NT_INLINE nt_dual id_at(const cell_position *at, const vector3 vectors[], int dimensions)
{
    nt_floats least = nt_splat(INFINITY);
    nt_dual id = {0};
    for (int cell = 0; cell < layout_in(dimensions).count; cell++) {
        const nt_floats own =
            squared_distance(at, feature_point(vectors[cell], cell, dimensions), dimensions).value;
        id.value = nt_select(own < least, vectors[cell].xyz[2], id.value);
        least = nt_min(own, least);
    }
    return id;
}

NT_INLINE nt_dual noise_at(const lattice_view *view, const cell_position *at,
                           const vector3 corners[], kernel_variant variant)
{
    switch (view->lattice.measure) {
    case NT_CELL_EDGE:
        return edge_at(view, at, corners, variant.dimensions);
    case NT_CELL_ID:
        return id_at(at, corners, variant.dimensions);
    default:
        return nearest_at(view, at, corners, variant.dimensions);
    }
}

const nt_kernel NT_ISA_NAME(nt_cellular_points) = point_kernel;
