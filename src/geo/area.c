#include "area.h"
#include "mercator.h"
#include "place.h"
#include "projection.h"
#include "simd/elementary.h"

#include <math.h>

enum { STEPS_ALONG_SIDE = 16 };

static nt_place place_at(double longitude, double latitude)
{
    return nt_place_on((nt_ground){NT_SPHERE, 1}, (double[]){longitude, latitude});
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Grows a stereographic area until it holds the place. */
static void hold(nt_area *area, double longitude, double latitude)
{
    const nt_place origin = place_at(area->origin[0], area->origin[1]);
    const nt_place place = place_at(longitude, latitude);
    const double *up = place.frame[NT_FRAME_UP];
    const double stretch = 2 * NT_SPHERE_RADIUS / (1 + dot(up, origin.frame[NT_FRAME_UP]));
    for (int axis = 0; axis < 2; axis++) {
        area->span[axis] = fmax(area->span[axis], 2 * stretch * fabs(dot(up, origin.frame[axis])));
    }
}

/* The box is symmetric about its middle meridian, so one half of it will do. */
static nt_area area_holding(double west, double width, double south, double north)
{
    const double middle[] = {west + width / 2, (south + north) / 2};
    nt_area area = nt_area_around(NT_CRS_STEREOGRAPHIC, middle, (double[]){0, 0});
    for (int step = 0; step <= STEPS_ALONG_SIDE; step++) {
        const double part = (double)step / STEPS_ALONG_SIDE;
        hold(&area, west, south + part * (north - south));
        hold(&area, west + part * width / 2, south);
        hold(&area, west + part * width / 2, north);
    }
    return area;
}

nt_area nt_area_of_box(nt_crs crs, const double box[4])
{
    const double width = box[2] - box[0] + (box[2] < box[0] ? 360 : 0);
    const double east_of_greenwich = (box[0] + width / 2) / 360;
    if (crs == NT_CRS_STEREOGRAPHIC) {
        return area_holding(box[0], width, box[1], box[3]);
    }
    if (crs == NT_CRS_GEOGRAPHIC) {
        const double latitude = (box[1] + box[3]) / 2;
        return (nt_area){crs, .centre = {east_of_greenwich, -latitude / 360},
                         .span = {width / 360, (box[3] - box[1]) / 360},
                         .map_scale = nt_mercator_scale(latitude)};
    }
    const double top = nt_mercator_v(box[3]);
    const double bottom = nt_mercator_v(box[1]);
    const double middle = (top + bottom) / 2;
    return (nt_area){crs, .centre = {east_of_greenwich + 0.5, middle},
                     .span = {width / 360, bottom - top},
                     .map_scale = crs == NT_CRS_PLANE ? 1 : nt_mercator.ground_scale(middle)};
}

nt_area nt_area_around(nt_crs crs, const double centre[2], const double extent[2])
{
    if (crs == NT_CRS_PLANE) {
        return (nt_area){crs, .centre = {centre[0], centre[1]}, .span = {extent[0], extent[1]},
                         .map_scale = 1};
    }
    const double scale = nt_mercator_scale(centre[1]);
    if (crs == NT_CRS_MERCATOR) {
        return (nt_area){crs, .centre = {nt_mercator_u(centre[0]), nt_mercator_v(centre[1])},
                         .span = {extent[0] / scale, extent[1] / scale}, .map_scale = scale};
    }
    if (crs == NT_CRS_GEOGRAPHIC) {
        const double cosine = nt_turn(centre[1] / 360).cosine;
        return (nt_area){crs, .centre = {centre[0] / 360, -centre[1] / 360},
                         .span = {extent[0] / fabs(cosine), extent[1]}, .map_scale = scale};
    }
    return (nt_area){
        crs, {centre[0], centre[1]}, .span = {extent[0], extent[1]}, .map_scale = scale};
}

/* Seen from outside, each of OpenGL's faces is a map with north up. The equator stands for all
 * six, so that they meet. */
nt_area nt_area_of_face(nt_face face)
{
    static const double origins[][2] = {[NT_PX] = {90, 0},  [NT_NX] = {-90, 0}, [NT_PY] = {0, 90},
                                        [NT_NY] = {0, -90}, [NT_PZ] = {0, 0},   [NT_NZ] = {180, 0}};
    return (nt_area){NT_CRS_GNOMONIC,
                     {origins[face][0], origins[face][1]},
                     .span = {2 * NT_SPHERE_RADIUS, 2 * NT_SPHERE_RADIUS},
                     .map_scale = 1};
}

double nt_area_ground_span(const nt_area *area, int axis)
{
    const bool along_parallel = area->crs == NT_CRS_GEOGRAPHIC && axis == 0;
    return area->span[axis] * (area->crs == NT_CRS_MERCATOR ? area->map_scale
                               : along_parallel             ? nt_turn(area->centre[1]).cosine
                                                            : 1);
}

/* Grows a box to hold a point of an azimuthal area. Its longitudes count from the origin's. */
static void cover(double box[4], const nt_area *area, const nt_place *origin, double x, double y)
{
    const double east = x / NT_SPHERE_RADIUS;
    const double south = y / NT_SPHERE_RADIUS;
    const double up = area->crs == NT_CRS_GNOMONIC ? 1 : 1 - (east * east + south * south) / 4;
    double to[3];
    for (int axis = 0; axis < 3; axis++) {
        to[axis] =
            dot((double[]){east, south, up},
                (double[]){origin->frame[0][axis], origin->frame[1][axis], origin->frame[2][axis]});
    }
    const double latitude = atan2(to[2], hypot(to[0], to[1])) * 180 / M_PI;
    box[2] = fmax(box[2], fabs(atan2(to[1], to[0])) * 180 / M_PI);
    box[1] = fmin(box[1], latitude);
    box[3] = fmax(box[3], latitude);
}

/* Whether the area reaches so many degrees from its origin, straight up or down. */
static bool reaches(const nt_area *area, double degrees)
{
    const double y = nt_area_side(area, 1, 1) / NT_SPHERE_RADIUS;
    return (area->crs == NT_CRS_GNOMONIC ? atan(y) : 2 * atan(y / 2)) * 180 / M_PI >= degrees;
}

/* But for a pole within it, the extremes lie on its border, of which the right half will do. */
static void azimuthal_box(const nt_area *area, double box[4])
{
    const nt_place origin = place_at(0, area->origin[1]);
    const double right = nt_area_side(area, 0, 1);
    const double bottom = nt_area_side(area, 1, 1);
    box[1] = reaches(area, 90 + area->origin[1]) ? -90 : area->origin[1];
    box[3] = reaches(area, 90 - area->origin[1]) ? 90 : area->origin[1];
    box[2] = 0;
    for (int step = 0; step <= STEPS_ALONG_SIDE; step++) {
        const double part = (double)step / STEPS_ALONG_SIDE;
        cover(box, area, &origin, right, (2 * part - 1) * bottom);
        cover(box, area, &origin, part * right, bottom);
        cover(box, area, &origin, part * right, -bottom);
    }
    const bool goes_round = box[1] == -90 || box[3] == 90;
    box[0] = goes_round ? -180 : area->origin[0] - box[2];
    box[2] = goes_round ? 180 : area->origin[0] + box[2];
}

void nt_area_box(const nt_area *area, double box[4])
{
    if (nt_is_azimuthal(area->crs)) {
        azimuthal_box(area, box);
        return;
    }
    const bool in_turns = area->crs == NT_CRS_GEOGRAPHIC;
    for (int side = 0; side < 2; side++) {
        const double x = nt_area_side(area, 0, side);
        const double y = nt_area_side(area, 1, side);
        box[2 * side] = in_turns ? 360 * x : nt_mercator_longitude(x);
        box[3 - 2 * side] = in_turns ? 0 - 360 * y : nt_mercator_latitude(y);
    }
}

/* The inverse of the projections in ground_points.isa.c. Nothing lies beyond the horizon. */
static double azimuthal_position(const nt_area *area, const double place[2], int axis)
{
    const nt_place origin = place_at(area->origin[0], area->origin[1]);
    const nt_place found = place_at(place[0], place[1]);
    const double *up = found.frame[NT_FRAME_UP];
    const double cosine = dot(up, origin.frame[NT_FRAME_UP]);
    const double depth = area->crs == NT_CRS_GNOMONIC ? cosine : (1 + cosine) / 2;
    return depth > 0 ? NT_SPHERE_RADIUS * dot(up, origin.frame[axis]) / depth : INFINITY;
}

static double position_in(const nt_area *area, const double place[2], int axis)
{
    switch (area->crs) {
    case NT_CRS_PLANE:
        return place[axis];
    case NT_CRS_MERCATOR:
        return axis == 0 ? nt_mercator_u(place[0]) : nt_mercator_v(place[1]);
    case NT_CRS_GEOGRAPHIC:
        return place[axis] / (axis == 0 ? 360 : -360);
    default:
        return azimuthal_position(area, place, axis);
    }
}

void nt_area_locate(const nt_area *area, const double place[2], double shares[2])
{
    const bool wraps = area->crs == NT_CRS_MERCATOR || area->crs == NT_CRS_GEOGRAPHIC;
    for (int axis = 0; axis < 2; axis++) {
        const double offset = position_in(area, place, axis) - nt_area_side(area, axis, 0);
        shares[axis] = (offset - (wraps && axis == 0 ? floor(offset) : 0)) / area->span[axis];
    }
}

bool nt_area_holds(const nt_area *area, const double place[2])
{
    double shares[2];
    nt_area_locate(area, place, shares);
    return shares[0] >= 0 && shares[0] < 1 && shares[1] >= 0 && shares[1] < 1;
}
