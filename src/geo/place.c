#include "place.h"
#include "mercator.h"
#include "projection.h"
#include "simd/elementary.h"

static nt_angle angle_of(double degrees)
{
    const nt_circle_point point = nt_turn(degrees / 360);
    return (nt_angle){point.cosine, point.sine};
}

static nt_place locate(double u, double v, nt_angle longitude, nt_angle latitude)
{
    const double x = longitude.cosine;
    const double y = longitude.sine;
    const double cosine = latitude.cosine;
    const double sine = latitude.sine;
    return (nt_place){{u, v},
                      {{-y, x, 0}, {sine * x, sine * y, -cosine}, {cosine * x, cosine * y, sine}}};
}

nt_place nt_place_on(nt_ground ground, const double written[2])
{
    if (ground.surface == NT_SPHERE) {
        return locate(nt_mercator_u(written[0]), nt_mercator_v(written[1]), angle_of(written[0]),
                      angle_of(written[1]));
    }
    const double u = written[0] / ground.width;
    const double v = written[1] / ground.width;
    return locate(u, v, nt_mercator.meridian(u), nt_mercator.parallel(v));
}

void nt_write_place(nt_ground ground, const double at[2], double written[2])
{
    const bool is_sphere = ground.surface == NT_SPHERE;
    written[0] = is_sphere ? nt_mercator_longitude(at[0]) : at[0] * ground.width;
    written[1] = is_sphere ? nt_mercator_latitude(at[1]) : at[1] * ground.width;
}
