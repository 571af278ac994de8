/* The linear part of an affine map, applied to a block's offsets and their Jacobian. */
#include "kernels.h"
#include "simd/dual.h"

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
    if (!nt_needs_jacobian(moved, rows)) {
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

const nt_transform_kernel NT_ISA_NAME(nt_transform_rows) = transform;
