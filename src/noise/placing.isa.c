/* The passes that move a block's pixels about in space. They work in doubles: at the deepest zoom,
 * a float's rounding of a position would span thousands of pixels. */
#include "curves.h"
#include "kernels.h"
#include "site.h"

static void lay_on_sphere(nt_block_positions *patch, const nt_angles *longitudes,
                          const nt_angles *latitudes)
{
    const double radius = 1 / (2 * M_PI);
    const bool slopes = patch->block.slopes;
    NT_EACH_VECTOR(i, nt_pixel_rows) {
        const nt_wide east[] = {nt_load_wide(&longitudes->cosine[i % NT_BLOCK]),
                                nt_load_wide(&longitudes->sine[i % NT_BLOCK])};
        const double cosine = latitudes->cosine[i / NT_BLOCK];
        const double sine = latitudes->sine[i / NT_BLOCK];
        nt_store_wide(&patch->offset[0][i], nt_wide_scale(east[0], radius * cosine));
        nt_store_wide(&patch->offset[1][i], nt_wide_scale(east[1], radius * cosine));
        nt_store_wide(&patch->offset[2][i], nt_wide_shift(nt_widen(nt_splat(0)), radius * sine));
        if (!slopes) {
            continue;
        }
        /* The projection is conformal: u runs east and v south, both at cos(latitude). */
        const nt_floats x = (float)cosine * nt_narrow(east[0]);
        const nt_floats y = (float)cosine * nt_narrow(east[1]);
        const nt_floats along[2][3] = {
            {-y, x, nt_splat(0)},
            {(float)sine * x, (float)sine * y, nt_splat((float)(-cosine * cosine))}};
        NT_EACH_AXIS(axis, 3) {
            nt_store(&patch->along[0][axis].at[i], along[0][axis]);
            nt_store(&patch->along[1][axis].at[i], along[1][axis]);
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
    nt_floats rises[3][4];
    NT_EACH_AXIS(axis, dimensions) {
        const nt_wide *from = axis == 0 ? corners : values;
        const nt_floats weight = nt_narrow(weights[axis]);
        const int pairs = 1 << (dimensions - 1 - axis);
        NT_UNROLL
        for (int pair = 0; pair < pairs; pair++) {
            const nt_wide rise = nt_wide_subtract(from[2 * pair + 1], from[2 * pair]);
            NT_EACH_HALF(h) {
                values[pair].half[h] =
                    from[2 * pair].half[h] + weights[axis].half[h] * rise.half[h];
            }
            rises[axis][pair] = nt_narrow(rise);
            NT_EACH_AXIS(done, axis) {
                rises[done][pair] = mix(rises[done][2 * pair], rises[done][2 * pair + 1], weight);
            }
        }
    }
    NT_EACH_AXIS(axis, dimensions) {
        slopes[axis] = rises[axis][0] * weight_slopes[axis];
    }
    return values[0];
}

typedef struct {
    nt_block_positions *warped;
    const nt_block_positions *base, *patch;
    lattice_view view;
    double distance;
    memo known;
    nt_wide corners[3][8]; /* each component of what they hold, times the distance */
} displacer;

NT_INLINE void displace_vector(displacer *by, int i, int dimensions, bool slopes)
{
    const kernel_form form = {dimensions, false, false};
    site at;
    nt_wide weights[3];
    nt_floats weight_slopes[3];
    NT_EACH_AXIS(axis, dimensions) {
        nt_wide t = locate_far(&at, axis, &by->view, by->patch, i, form);
        weights[axis] = (nt_wide){{SMOOTHER(t.half[0]), SMOOTHER(t.half[1])}};
        weight_slopes[axis] = (float)by->view.frame.frequency * SMOOTHER_SLOPE(at.fraction[axis]);
    }
    if (has_moved(&by->known, &at, (nt_ints){0}, form)) {
        for (int corner = 0; corner < 1 << dimensions; corner++) {
            nt_words hash = square_corner_hash(&by->view, &at, corner, form);
            held_vector v = hold_vector(&by->view.frame, hash);
            NT_EACH_AXIS(axis, dimensions) {
                by->corners[axis][corner] = nt_wide_scale(nt_widen(v.along[axis]), by->distance);
            }
        }
    }
    NT_EACH_AXIS(axis, dimensions) {
        nt_floats shear[3];
        nt_wide moved =
            blend_component(by->corners[axis], weights, weight_slopes, shear, dimensions);
        nt_store_wide(&by->warped->offset[axis][i],
                      nt_wide_add(nt_load_wide(&by->base->offset[axis][i]), moved));
        NT_EACH_AXIS(way, 2 * slopes) {
            nt_floats along = nt_load(&by->base->along[way][axis].at[i]);
            NT_EACH_AXIS(from, dimensions) {
                along += shear[from] * nt_load(&by->patch->along[way][from].at[i]);
            }
            nt_store(&by->warped->along[way][axis].at[i], along);
        }
    }
}

NT_INLINE void displace_rows(displacer *by, nt_span rows, int dimensions, bool slopes)
{
    for (int column = 0; column < NT_BLOCK; column += NT_LANES) {
        for (int row = rows.first; row < rows.end; row++) {
            displace_vector(by, row * NT_BLOCK + column, dimensions, slopes);
        }
    }
}

static void displace(nt_block_positions *warped, const nt_block_positions *base,
                     const nt_block_positions *patch, const nt_frame *frame, double distance,
                     nt_span rows)
{
    const bool slopes =
        patch->block.slopes && rows.first != NT_KNOT_ROW; /* knots have no `along` */
    displacer by = {.warped = warped,
                    .base = base,
                    .patch = patch,
                    .view = view_of(frame, 3),
                    .distance = distance};
    forget(&by.known);
    if (patch->dimensions == 2) {
        displace_rows(&by, rows, 2, slopes);
    } else if (slopes) {
        displace_rows(&by, rows, 3, true);
    } else {
        displace_rows(&by, rows, 3, false);
    }
}

static double recentre(nt_block_positions *patch, const double shift[3], nt_span rows)
{
    nt_floats reach = {0};
    for (int axis = 0; axis < patch->dimensions; axis++) {
        const double back = -shift[axis];
        NT_EACH_VECTOR(i, rows) {
            nt_wide offset = nt_wide_shift(nt_load_wide(&patch->offset[axis][i]), back);
            nt_floats rounded = nt_narrow(offset);
            nt_store_wide(&patch->offset[axis][i], offset);
            nt_store(&patch->rounded_offset[axis].at[i], rounded);
            reach = nt_max(reach, nt_abs(rounded));
        }
    }
    float largest = 0;
    for (int lane = 0; lane < NT_LANES; lane++) {
        largest = reach[lane] > largest ? reach[lane] : largest;
    }
    return largest;
}

const nt_patch_kernels NT_ISA_NAME(nt_placing) = {lay_on_sphere, displace, recentre};
