/* The vectorised passes of positions.c. */
#include "kernels.h"
#include "simd/dual.h"

static void place_on_sphere(nt_block_positions *positions, const nt_angles *longitudes,
                            const nt_angles *latitudes)
{
    const double radius = 1 / (2 * M_PI);
    const bool slopes = positions->block.slopes;
    NT_EACH_VECTOR(i, nt_pixel_rows) {
        const nt_wide longitude[] = {nt_load_wide(&longitudes->cosine[i % NT_BLOCK]),
                                     nt_load_wide(&longitudes->sine[i % NT_BLOCK])};
        const double cosine = latitudes->cosine[i / NT_BLOCK];
        const double sine = latitudes->sine[i / NT_BLOCK];
        nt_store_wide(&positions->offset[0][i], nt_wide_scale(longitude[0], radius * cosine));
        nt_store_wide(&positions->offset[1][i], nt_wide_scale(longitude[1], radius * cosine));
        nt_store_wide(&positions->offset[2][i],
                      nt_wide_shift(nt_widen(nt_splat(0)), radius * sine));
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
}

static double recentre(nt_block_positions *positions, const double shift[3], nt_span rows)
{
    nt_floats max_offset = {0};
    for (int axis = 0; axis < positions->dimensions; axis++) {
        const double back = -shift[axis];
        NT_EACH_VECTOR(i, rows) {
            nt_wide offset = nt_wide_shift(nt_load_wide(&positions->offset[axis][i]), back);
            nt_floats rounded = nt_narrow(offset);
            nt_store_wide(&positions->offset[axis][i], offset);
            nt_store(&positions->rounded_offset[axis].at[i], rounded);
            max_offset = nt_max(max_offset, nt_abs(rounded));
        }
    }
    float largest = 0;
    for (int lane = 0; lane < NT_LANES; lane++) {
        largest = max_offset[lane] > largest ? max_offset[lane] : largest;
    }
    return largest;
}

const nt_position_kernels NT_ISA_NAME(nt_position_passes) = {place_on_sphere, recentre};
