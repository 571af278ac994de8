#include "place.h"
#include "mercator.h"

#include <math.h>

static nt_place locate(double u, double v, double longitude, double latitude)
{
    const double x = cos(longitude * M_PI / 180);
    const double y = sin(longitude * M_PI / 180);
    const double cosine = cos(latitude * M_PI / 180);
    const double sine = sin(latitude * M_PI / 180);
    return (nt_place){{u, v},
                      {{-y, x, 0}, {sine * x, sine * y, -cosine}, {cosine * x, cosine * y, sine}}};
}

nt_place nt_place_on(nt_ground ground, const double written[2])
{
    if (ground.surface == NT_SPHERE) {
        return locate(nt_mercator_u(written[0]), nt_mercator_v(written[1]), written[0], written[1]);
    }
    const double u = written[0] / ground.width;
    const double v = written[1] / ground.width;
    return locate(u, v, nt_mercator_longitude(u), nt_mercator_latitude(v));
}
