/* One octave of a warp. It works in doubles: at the deepest zoom, rounding a displacement to a
 * float would move it by thousands of pixels. */
#include "corners.h"
#include "curves.h"
#include "kernels.h"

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
            NT_EACH_AXIS(earlier, axis) {
                differences[earlier][pair] =
                    mix(differences[earlier][2 * pair], differences[earlier][2 * pair + 1], weight);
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
    const nt_block_positions *base, *parent;
    lattice_view view;
    double distance;
    corner_cache cache;
    nt_wide corners[3][8]; /* [axis][corner]: their random vectors, times the distance */
} warp_pass;

NT_INLINE void displace_vector(warp_pass *pass, int i, int dimensions, bool slopes)
{
    const kernel_variant variant = {dimensions, false, false};
    cell_position at;
    nt_wide weights[3];
    nt_floats weight_slopes[3];
    NT_EACH_AXIS(axis, dimensions) {
        nt_wide t = locate_in_doubles(&at, axis, &pass->view, pass->parent, i, variant);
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
        nt_wide displacement =
            blend_component(pass->corners[axis], weights, weight_slopes, gradient, dimensions);
        nt_store_wide(&pass->warped->offset[axis][i],
                      nt_wide_add(nt_load_wide(&pass->base->offset[axis][i]), displacement));
        NT_EACH_AXIS(map_axis, 2 * slopes) {
            nt_floats jacobian = nt_load(&pass->base->jacobian[map_axis][axis].at[i]);
            NT_EACH_AXIS(from, dimensions) {
                jacobian += gradient[from] * nt_load(&pass->parent->jacobian[map_axis][from].at[i]);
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
                     const nt_octave_lattice *lattice, double distance, nt_span rows)
{
    const nt_block_positions *parent = warped->parent;
    const bool slopes = nt_needs_jacobian(parent, rows);
    warp_pass pass = {.warped = warped,
                      .base = base,
                      .parent = parent,
                      .view = view_of(lattice, 3),
                      .distance = distance};
    clear_cache(&pass.cache);
    if (parent->dimensions == 2 && slopes) {
        displace_rows(&pass, rows, 2, true);
    } else if (parent->dimensions == 2) {
        displace_rows(&pass, rows, 2, false);
    } else if (slopes) {
        displace_rows(&pass, rows, 3, true);
    } else {
        displace_rows(&pass, rows, 3, false);
    }
}

const nt_warp_kernel NT_ISA_NAME(nt_warp_octave) = displace;
