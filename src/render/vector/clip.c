#include "clip.h"

void nt_to_tile(const nt_window *tile, const double at[2], double in_tile[2])
{
    for (int axis = 0; axis < 2; axis++) {
        in_tile[axis] = round(ldexp(at[axis] * NT_MVT_EXTENT, (int)tile->z)) -
                        (double)(axis == 0 ? tile->x : tile->y) * NT_MVT_EXTENT;
    }
}

double nt_turns_to_tile(const nt_spec *spec, double u)
{
    const double middle = ldexp((double)spec->window.x + 0.5, (int)-spec->window.z);
    return spec->field.surface == NT_SPHERE ? round(middle - u) : 0;
}

bool nt_place_in_tile(const nt_spec *spec, const double at[2], double margin, nt_mvt_point *point)
{
    double own[2];
    nt_to_tile(&spec->window, (double[]){at[0] + nt_turns_to_tile(spec, at[0]), at[1]}, own);
    const bool is_near =
        fmin(own[0], own[1]) >= -margin && fmax(own[0], own[1]) < NT_MVT_EXTENT + margin;
    if (is_near && point != NULL) {
        *point = nt_rounded_point(own);
    }
    return is_near;
}

bool nt_clip_segment(double ends[2][2], double margin)
{
    for (int axis = 0; axis < 2; axis++) {
        for (int end = 0; end < 2; end++) {
            double *own = ends[end];
            const double *other = ends[!end];
            const double limit = fmin(fmax(own[axis], -margin), NT_MVT_EXTENT + margin);
            if (limit == own[axis]) {
                continue;
            }
            if ((own[axis] - limit) * (other[axis] - limit) >= 0) {
                return false;
            }
            own[!axis] +=
                (other[!axis] - own[!axis]) * (limit - own[axis]) / (other[axis] - own[axis]);
            own[axis] = limit;
        }
    }
    return true;
}
