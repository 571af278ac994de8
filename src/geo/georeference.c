#include "georeference.h"

#include <math.h>

nt_georeference nt_georeference_of(const nt_window *window, nt_ground ground)
{
    const nt_area area = nt_window_area(window, ground.surface);
    const double unit = area.crs == NT_CRS_GEOGRAPHIC ? 360 : ground.width;
    const double zero = area.crs == NT_CRS_MERCATOR ? 0.5 : 0;
    return (nt_georeference){
        area.crs,
        {area.origin[0], area.origin[1]},
        ground.width * NT_SPHERE_RADIUS,
        ground.width == NT_EQUATOR_METRES,
        {unit * (nt_area_side(&area, 0, 0) - zero), unit * (zero - nt_area_side(&area, 1, 0))},
        {unit * area.span[0] / (double)nt_window_steps(window, 0),
         unit * area.span[1] / (double)nt_window_steps(window, 1)}};
}
