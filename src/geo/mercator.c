#include "mercator.h"
#include "projection.h"

#include <math.h>

/* Mercator's y, in radians: the isometric latitude. */
static double northing(double v)
{
    return M_PI * (1 - 2 * v);
}

double nt_mercator_longitude(double u)
{
    return 360 * u - 180;
}

double nt_mercator_latitude(double v)
{
    return atan(sinh(northing(v))) * 180 / M_PI;
}

double nt_mercator_u(double longitude)
{
    return (longitude + 180) / 360;
}

double nt_mercator_v(double latitude)
{
    double v = 0.5 - asinh(tan(latitude * M_PI / 180)) / (2 * M_PI);
    return fmin(fmax(v, 0), 1);
}

static double cosine_of_latitude(double v)
{
    return 1 / cosh(northing(v));
}

static nt_angle meridian(double u)
{
    nt_angle longitude;
    sincos(2 * M_PI * (u - floor(u) - 0.5), &longitude.sine, &longitude.cosine);
    return longitude;
}

static nt_angle parallel(double v)
{
    return (nt_angle){cosine_of_latitude(v), tanh(northing(v))};
}

const nt_projection nt_mercator = {NT_SPHERE, cosine_of_latitude, meridian, parallel};
