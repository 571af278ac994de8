/* A rectangle in some coordinate system: what an image shows, when that is no tile. */
#ifndef NOISETILE_GEO_AREA_H
#define NOISETILE_GEO_AREA_H

#include "surface.h"

/* In each, x runs right and y down, in world units where it is true to scale. */
typedef enum {
    NT_CRS_NONE,
    NT_CRS_PLANE,         /* u and v */
    NT_CRS_MERCATOR,      /* the same on the sphere */
    NT_CRS_GEOGRAPHIC,    /* turns east of Greenwich, and south of the equator */
    NT_CRS_STEREOGRAPHIC, /* these two touch the sphere at an origin, with north up */
    NT_CRS_GNOMONIC,
} nt_crs;

typedef struct {
    nt_crs crs;
    double origin[2]; /* its longitude and latitude, in degrees */
    double centre[2], span[2];
    /* The ground under a unit of u, at the latitude that stands for the whole area. */
    double map_scale;
} nt_area;

static inline bool nt_is_azimuthal(nt_crs crs)
{
    return crs == NT_CRS_STEREOGRAPHIC || crs == NT_CRS_GNOMONIC;
}

/* `box` is west, south, east and north, in degrees. An east below the west lies past 180°. A
 * stereographic area is the least that holds the box, about its middle. */
nt_area nt_area_of_box(nt_crs crs, const double box[4]);

/* `extent` is in world units on the ground at `centre`, which is u and v on the plane, and else a
 * longitude and latitude. */
nt_area nt_area_around(nt_crs crs, const double centre[2], const double extent[2]);

/* In OpenGL's order. The cube's +y is north, +z lies at longitude 0, and +x at 90°E. */
typedef enum { NT_NO_FACE, NT_PX, NT_NX, NT_PY, NT_NY, NT_PZ, NT_NZ } nt_face;

nt_area nt_area_of_face(nt_face face);

/* The coordinate of a side: 0 is the left or top, and 1 the other. */
static inline double nt_area_side(const nt_area *area, int axis, int side)
{
    return area->centre[axis] + (side - 0.5) * area->span[axis];
}

/* The length of its width (axis 0) or height on the ground, at the scale of its middle. */
double nt_area_ground_span(const nt_area *area, int axis);

/* A box as above, except that its east may pass 180°. On a curved side it is a close estimate. */
void nt_area_box(const nt_area *area, double box[4]);

/* How far across and down it a place lies, from 0 to 1. That is u and v on the plane, and else a
 * longitude and latitude. */
void nt_area_locate(const nt_area *area, const double place[2], double shares[2]);

/* Whether it holds such a place. Its left and top sides count, and the others do not. */
bool nt_area_holds(const nt_area *area, const double place[2]);

#endif
