/* Where a window's pixels lie, as a GIS states it. */
#ifndef NOISETILE_GEO_GEOREFERENCE_H
#define NOISETILE_GEO_GEOREFERENCE_H

#include "place.h"
#include "window.h"

/* Coordinates are metres, or in NT_CRS_GEOGRAPHIC degrees, with y running up the image. */
typedef struct {
    nt_crs crs;
    double origin[2]; /* of an azimuthal one: its longitude and latitude */
    double radius;    /* of the sphere, in metres */
    bool is_earth;    /* the sphere is that of web maps */
    /* The window's top left: the first pixel's corner, or with a shared edge, the first sample. */
    double corner[2];
    double pitch[2]; /* the steps right and down, both above 0 */
} nt_georeference;

nt_georeference nt_georeference_of(const nt_window *window, nt_ground ground);

#endif
