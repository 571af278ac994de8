/* Places, as authors write them: [lon, lat] in degrees on the sphere, and on the plane [x, y] in
 * metres east and south of the map's north-west corner. */
#ifndef NOISETILE_GEO_PLACE_H
#define NOISETILE_GEO_PLACE_H

#include "surface.h"

typedef struct {
    nt_surface surface;
    double width; /* of a world unit, in metres */
} nt_ground;

/* A request may show a world on the other surface, so a place is known on both: it keeps its spot
 * on the map. */
typedef struct {
    double at[2];       /* u and v */
    double frame[3][3]; /* unit vectors on the sphere: east, south and up */
} nt_place;

enum { NT_FRAME_EAST, NT_FRAME_SOUTH, NT_FRAME_UP };

nt_place nt_place_on(nt_ground ground, const double written[2]);

/* The other way, from u and v. `written` may be `at`. */
void nt_write_place(nt_ground ground, const double at[2], double written[2]);

#define NT_MAX_COORDINATE 1e14

/* Places as they are written. */
typedef struct {
    size_t count;
    const double (*at)[2];
} nt_places;

#endif
