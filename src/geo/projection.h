/* How the map's coordinates, u and v, lie on a surface. */
#ifndef NOISETILE_GEO_PROJECTION_H
#define NOISETILE_GEO_PROJECTION_H

#include "surface.h"

typedef struct {
    double cosine, sine;
} nt_angle;

/* Each is conformal, with u running east and v south. */
typedef struct {
    nt_surface surface;
    /* The length on the ground of a unit of u or v, in world units. */
    double (*ground_scale)(double v);
    /* On the sphere: the longitude of a column, and the latitude of a row. */
    nt_angle (*meridian)(double u);
    nt_angle (*parallel)(double v);
} nt_projection;

extern const nt_projection nt_mercator;

/* The one that tiles of this surface are in. */
const nt_projection *nt_tile_projection(nt_surface surface);

#endif
