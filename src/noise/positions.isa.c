/* The passes that move a block's pixels about in space. They work in doubles: at the deepest zoom,
 * a float's rounding of a position would span thousands of pixels. */
#include "cell_position.h"
#include "curves.h"
#include "kernels.h"

/* The chain rule is applied after interpolation, so knots need none. */
static bool needs_jacobian(const nt_block_positions *positions, nt_span rows)
{
    return positions->block.slopes && rows.first != NT_KNOT_ROW;
}

static void place_on_sphere(nt_block_positions *positions, const nt_angles *longitudes,
                            const nt_angles *latitudes)
{
    const double radius = 1 / (2 * M_PI);
    const bool slopes = positions->block.slopes;
    NT_EACH_VECTOR(i, nt_pixel_rows) {
        const nt_wide east[] = {nt_load_wide(&longitudes->cosine[i % NT_BLOCK]),
                                nt_load_wide(&longitudes->sine[i % NT_BLOCK])};
        const double cosine = latitudes->cosine[i / NT_BLOCK];
        const double sine = latitudes->sine[i / NT_BLOCK];
        nt_store_wide(&positions->offset[0][i], nt_wide_scale(east[0], radius * cosine));
        nt_store_wide(&positions->offset[1][i], nt_wide_scale(east[1], radius * cosine));
        nt_store_wide(&positions->offset[2][i],
                      nt_wide_shift(nt_widen(nt_splat(0)), radius * sine));
        if (!slopes) {
            continue;
        }
        /* The projection is conformal: u runs east and v south, both at cos(latitude). */
        const nt_floats x = (float)cosine * nt_narrow(east[0]);
        const nt_floats y = (float)cosine * nt_narrow(east[1]);
        const nt_floats jacobian[2][3] = {
            {-y, x, nt_splat(0)},
            {(float)sine * x, (float)sine * y, nt_splat((float)(-cosine * cosine))}};
        NT_EACH_AXIS(axis, 3) {
            nt_store(&positions->jacobian[0][axis].at[i], jacobian[0][axis]);
            nt_store(&positions->jacobian[1][axis].at[i], jacobian[1][axis]);
        }
    }
}

/* One component of the corners' vectors, blended by the smoother curve. Only the value needs to be
 * a double; `slopes` gets its derivatives per cell. */
NT_INLINE nt_wide blend_component(const nt_wide corners[8], const nt_wide weights[3],
                                  const nt_floats weight_slopes[3], nt_floats slopes[3],
                                  int dimensions)
{
    nt_wide values[4];
    nt_floats differences[3][4];
    NT_EACH_AXIS(axis, dimensions) {
        const nt_wide *from = axis == 0 ? corners : values;
        const nt_floats weight = nt_narrow(weights[axis]);
        const int pairs = 1 << (dimensions - 1 - axis);
        NT_UNROLL
        for (int pair = 0; pair < pairs; pair++) {
            const nt_wide difference = nt_wide_subtract(from[2 * pair + 1], from[2 * pair]);
            NT_EACH_HALF(h) {
                values[pair].half[h] =
                    from[2 * pair].half[h] + weights[axis].half[h] * difference.half[h];
            }
            differences[axis][pair] = nt_narrow(difference);
            NT_EACH_AXIS(done, axis) {
                differences[done][pair] =
                    mix(differences[done][2 * pair], differences[done][2 * pair + 1], weight);
            }
        }
    }
    NT_EACH_AXIS(axis, dimensions) {
        slopes[axis] = differences[axis][0] * weight_slopes[axis];
    }
    return values[0];
}

typedef struct {
    nt_block_positions *warped;
    const nt_block_positions *base, *positions;
    lattice_view view;
    double distance;
    corner_cache cache;
    nt_wide corners[3][8]; /* each component of what they hold, times the distance */
} warp_pass;

NT_INLINE void displace_vector(warp_pass *pass, int i, int dimensions, bool slopes)
{
    const kernel_variant variant = {dimensions, false, false};
    cell_position at;
    nt_wide weights[3];
    nt_floats weight_slopes[3];
    NT_EACH_AXIS(axis, dimensions) {
        nt_wide t = locate_in_doubles(&at, axis, &pass->view, pass->positions, i, variant);
        weights[axis] = (nt_wide){{SMOOTHER(t.half[0]), SMOOTHER(t.half[1])}};
        weight_slopes[axis] =
            (float)pass->view.lattice.frequency * SMOOTHER_SLOPE(at.fraction[axis]);
    }
    if (cache_missed(&pass->cache, &at, (nt_ints){0}, variant)) {
        for (int corner = 0; corner < 1 << dimensions; corner++) {
            nt_words hash = square_corner_hash(&pass->view, &at, corner, variant);
            vector3 v = random_unit_vector(&pass->view.lattice, hash);
            NT_EACH_AXIS(axis, dimensions) {
                pass->corners[axis][corner] = nt_wide_scale(nt_widen(v.xyz[axis]), pass->distance);
            }
        }
    }
    NT_EACH_AXIS(axis, dimensions) {
        nt_floats gradient[3];
        nt_wide moved =
            blend_component(pass->corners[axis], weights, weight_slopes, gradient, dimensions);
        nt_store_wide(&pass->warped->offset[axis][i],
                      nt_wide_add(nt_load_wide(&pass->base->offset[axis][i]), moved));
        NT_EACH_AXIS(map_axis, 2 * slopes) {
            nt_floats jacobian = nt_load(&pass->base->jacobian[map_axis][axis].at[i]);
            NT_EACH_AXIS(from, dimensions) {
                jacobian +=
                    gradient[from] * nt_load(&pass->positions->jacobian[map_axis][from].at[i]);
            }
            nt_store(&pass->warped->jacobian[map_axis][axis].at[i], jacobian);
        }
    }
}

NT_INLINE void displace_rows(warp_pass *pass, nt_span rows, int dimensions, bool slopes)
{
    for (int column = 0; column < NT_BLOCK; column += NT_LANES) {
        for (int row = rows.first; row < rows.end; row++) {
            displace_vector(pass, row * NT_BLOCK + column, dimensions, slopes);
        }
    }
}

static void displace(nt_block_positions *warped, const nt_block_positions *base,
                     const nt_block_positions *positions, const nt_octave_lattice *lattice,
                     double distance, nt_span rows)
{
    const bool slopes = needs_jacobian(positions, rows);
    warp_pass pass = {.warped = warped,
                      .base = base,
                      .positions = positions,
                      .view = view_of(lattice, 3),
                      .distance = distance};
    clear_cache(&pass.cache);
    if (positions->dimensions == 2) {
        displace_rows(&pass, rows, 2, slopes);
    } else if (slopes) {
        displace_rows(&pass, rows, 3, true);
    } else {
        displace_rows(&pass, rows, 3, false);
    }
}

NT_INLINE void transform_axis(nt_block_positions *moved, const nt_affine *map, int axis,
                              nt_span rows, int dimensions)
{
    const nt_block_positions *parent = moved->parent;
    const double factors[] = {map->matrix[axis][0], map->matrix[axis][1], map->matrix[axis][2]};
    NT_EACH_VECTOR(i, rows) {
        nt_wide offset = {0};
        NT_EACH_AXIS(from, dimensions) {
            offset = nt_wide_add(
                offset, nt_wide_scale(nt_load_wide(&parent->offset[from][i]), factors[from]));
        }
        nt_store_wide(&moved->offset[axis][i], offset);
        nt_store(&moved->rounded_offset[axis].at[i], nt_narrow(offset));
    }
    if (!needs_jacobian(moved, rows)) {
        return;
    }
    NT_EACH_VECTOR(i, rows) {
        NT_EACH_AXIS(map_axis, 2) {
            nt_floats derivative = {0};
            NT_EACH_AXIS(from, dimensions) {
                derivative +=
                    (float)factors[from] * nt_load(&parent->jacobian[map_axis][from].at[i]);
            }
            nt_store(&moved->jacobian[map_axis][axis].at[i], derivative);
        }
    }
}

static void transform(nt_block_positions *moved, const nt_affine *map, nt_span rows)
{
    for (int axis = 0; axis < moved->dimensions; axis++) {
        if (moved->dimensions == 2) {
            transform_axis(moved, map, axis, rows, 2);
        } else {
            transform_axis(moved, map, axis, rows, 3);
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

const nt_position_kernels NT_ISA_NAME(nt_position_passes) = {place_on_sphere, displace, transform,
                                                             recentre};
