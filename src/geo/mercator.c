#include "mercator.h"
#include "mercator_vectors.h"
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
    /* The northing is ln(sec + tan). The square ends well short of 89°. */
    const nt_circle_point angle = nt_turn(fmin(fabs(latitude), 89) / 360);
    const double from_equator = M_LN2 / (2 * M_PI) * nt_log2((1 + angle.sine) / angle.cosine);
    return 0.5 - copysign(fmin(from_equator, 0.5), latitude);
}

double nt_mercator_scale(double latitude)
{
    return fmax(nt_turn(latitude / 360).cosine, NT_MERCATOR_LEAST_SCALE);
}

static nt_angle meridian(double u)
{
    const nt_circle_points longitude = nt_mercator_meridians(nt_splat_doubles(u - floor(u)));
    return (nt_angle){longitude.cosine[0], longitude.sine[0]};
}

static nt_angle parallel(double v)
{
    const nt_circle_points latitude = nt_mercator_parallels(nt_splat_doubles(v));
    return (nt_angle){latitude.cosine[0], latitude.sine[0]};
}

static double cosine_of_latitude(double v)
{
    return parallel(v).cosine;
}

const nt_projection nt_mercator = {NT_SPHERE, cosine_of_latitude, meridian, parallel};
