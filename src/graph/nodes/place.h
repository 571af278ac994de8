/* Where a node's pixels lie, after any warps and transforms, in doubles with derivatives. */
#ifndef NOISETILE_GRAPH_NODES_PLACE_H
#define NOISETILE_GRAPH_NODES_PLACE_H

#include "geo/mercator_vectors.h"
#include "noise/positions.h"
#include "place_keys.h"
#include "pointwise.h"

/* At a pole, a longitude's slope is infinite. It is cut to this many times its usual size, which
 * the limits on slopes leave room for. */
#define STEEPEST_STRETCH 0x1p24

typedef struct {
    nt_pixel_positions positions;
    const double (*to_sphere)[3];
} place_reader;

static inline place_reader read_places(const nt_evaluation *node)
{
    const nt_located *located = node->locate(node);
    return (place_reader){nt_positions_read(located->positions), located->to_sphere};
}

NT_INLINE bool is_on_sphere(const place_reader *places)
{
    return places->positions.dimensions == 3;
}

/* In pixels per world unit on the ground. */
NT_INLINE nt_doubles detail_at(const nt_detail *detail, int pixel)
{
    const nt_doubles row = nt_splat_doubles(detail->rows[pixel / NT_BLOCK]);
    return detail->doublings == NULL
               ? row
               : row * nt_exp2_doubles(nt_load_as_doubles(&detail->doublings->at[pixel]));
}

/* The functions below go in the formula of FILL_PRECISELY, with its `pixel` and `axes`. */

/* In world units: on the plane, u or v. */
NT_INLINE nt_precise position_along(const place_reader *places, int axis, int pixel, int axes)
{
    const nt_pixel_positions *at = &places->positions;
    const nt_doubles offset = *(const nt_doubles *)&at->offset[axis][pixel];
    nt_precise x = {.value = at->anchor[axis][0] + (at->anchor[axis][1] + offset)};
    NT_EACH_AXIS(way, axes) {
        x.slope[way] = nt_load_as_doubles(&at->jacobian[way][axis]->at[pixel]);
    }
    return x;
}

typedef struct {
    nt_precise along[3];
} direction;

/* From the sphere's centre. Its length is arbitrary. */
NT_INLINE direction direction_at(const place_reader *places, int pixel, int axes)
{
    direction to = {0};
    NT_EACH_AXIS(from, 3) {
        const nt_precise x = position_along(places, from, pixel, axes);
        NT_EACH_AXIS(axis, 3) {
            to.along[axis] = nt_precise_mix(nt_splat_doubles(1), to.along[axis],
                                            nt_splat_doubles(places->to_sphere[axis][from]), x);
        }
    }
    return to;
}

/* The longitude (axis 0) or latitude in degrees, on either surface. */
NT_INLINE nt_precise degrees_along(const place_reader *places, int axis, int pixel, int axes)
{
    if (!is_on_sphere(places)) {
        const nt_precise x = position_along(places, axis, pixel, axes);
        return axis == 0 ? nt_mercator_longitudes(x) : nt_mercator_latitudes(x);
    }
    const direction to = direction_at(places, pixel, axes);
    const nt_precise radians =
        axis == 0 ? nt_precise_atan2(to.along[1], to.along[0])
                  : nt_precise_atan2(to.along[2], nt_precise_hypot(to.along[0], to.along[1]));
    return nt_precise_affine(radians, 180 / M_PI, 0);
}

/* u (axis 0) or v, on either surface. */
NT_INLINE nt_precise map_along(const place_reader *places, int axis, int pixel, int axes)
{
    if (!is_on_sphere(places)) {
        return position_along(places, axis, pixel, axes);
    }
    const nt_precise degrees = degrees_along(places, axis, pixel, axes);
    return axis == 0 ? nt_mercator_us(degrees) : nt_mercator_vs(degrees);
}

#endif
