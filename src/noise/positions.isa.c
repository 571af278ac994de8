/* The vectorised passes of positions.c. */
#include "geo/mercator_vectors.h"
#include "kernels.h"

/* Stores an offset both ways. Returns `largest`, grown to hold it. */
NT_INLINE nt_floats put_offset(nt_block_positions *positions, int axis, int i, nt_wide offset,
                               nt_floats largest)
{
    const nt_floats rounded = nt_narrow(offset);
    nt_store_wide(&positions->offset[axis][i], offset);
    nt_store(&positions->rounded_offset[axis].at[i], rounded);
    return nt_max(largest, nt_abs(rounded));
}

NT_INLINE float largest_lane(nt_floats x)
{
    float largest = 0;
    for (int lane = 0; lane < NT_LANES; lane++) {
        largest = x[lane] > largest ? x[lane] : largest;
    }
    return largest;
}

NT_INLINE void put_angles(nt_angles *angles, int i, nt_circle_points points)
{
    *(nt_doubles *)&angles->cosine[i] = points.cosine;
    *(nt_doubles *)&angles->sine[i] = points.sine;
}

static void find_angles(const nt_block *block, nt_angles *longitudes, nt_angles *latitudes)
{
    for (int i = 0; i < NT_BLOCK; i += NT_LANES / 2) {
        const nt_doubles offset =
            (nt_widen(nt_lane_numbers()).half[0] + (double)(i - NT_BLOCK_CENTRE)) /
            block->resolution;
        const nt_doubles u = block->centre[0][0] + (block->centre[0][1] + offset);
        const nt_doubles v = block->centre[1][0] + (block->centre[1][1] + offset);
        put_angles(longitudes, i, nt_mercator_meridians(u));
        /* A block may overhang the map's top or bottom. Such rows are never shown. */
        put_angles(latitudes, i, nt_mercator_parallels(nt_clamp_doubles(v, -0.25, 1.25)));
    }
}

static double place_on_sphere(nt_block_positions *positions, nt_angles *longitudes,
                              nt_angles *latitudes)
{
    find_angles(&positions->block, longitudes, latitudes);
    const double from_axis = NT_SPHERE_RADIUS * latitudes->cosine[NT_BLOCK_CENTRE];
    const double anchor[] = {from_axis * longitudes->cosine[NT_BLOCK_CENTRE],
                             from_axis * longitudes->sine[NT_BLOCK_CENTRE],
                             NT_SPHERE_RADIUS * latitudes->sine[NT_BLOCK_CENTRE]};
    NT_EACH_AXIS(axis, 3) {
        positions->anchor[axis][0] = anchor[axis];
    }
    const bool slopes = positions->block.slopes;
    nt_floats largest = {0};
    NT_EACH_VECTOR(i, nt_pixel_rows) {
        const nt_wide longitude[] = {nt_load_wide(&longitudes->cosine[i % NT_BLOCK]),
                                     nt_load_wide(&longitudes->sine[i % NT_BLOCK])};
        const double cosine = latitudes->cosine[i / NT_BLOCK];
        const double sine = latitudes->sine[i / NT_BLOCK];
        const nt_wide position[] = {nt_wide_scale(longitude[0], NT_SPHERE_RADIUS * cosine),
                                    nt_wide_scale(longitude[1], NT_SPHERE_RADIUS * cosine),
                                    nt_wide_shift(nt_widen(nt_splat(0)), NT_SPHERE_RADIUS * sine)};
        NT_EACH_AXIS(axis, 3) {
            largest = put_offset(positions, axis, i, nt_wide_shift(position[axis], -anchor[axis]),
                                 largest);
        }
        if (!slopes) {
            continue;
        }
        /* The projection is conformal: a unit of u or v is cos(latitude) long on the ground. */
        const nt_floats x = (float)cosine * nt_narrow(longitude[0]);
        const nt_floats y = (float)cosine * nt_narrow(longitude[1]);
        const nt_floats jacobian[2][3] = {
            {-y, x, nt_splat(0)},
            {(float)sine * x, (float)sine * y, nt_splat((float)(-cosine * cosine))}};
        NT_EACH_AXIS(axis, 3) {
            nt_store(&positions->jacobian[0][axis].at[i], jacobian[0][axis]);
            nt_store(&positions->jacobian[1][axis].at[i], jacobian[1][axis]);
        }
    }
    return largest_lane(largest);
}

static double recentre(nt_block_positions *positions, const double shift[3], nt_span rows)
{
    nt_floats largest = {0};
    for (int axis = 0; axis < positions->dimensions; axis++) {
        const double back = -shift[axis];
        NT_EACH_VECTOR(i, rows) {
            largest =
                put_offset(positions, axis, i,
                           nt_wide_shift(nt_load_wide(&positions->offset[axis][i]), back), largest);
        }
    }
    return largest_lane(largest);
}

const nt_position_kernels NT_ISA_NAME(nt_position_passes) = {place_on_sphere, recentre};
