/* mercator.h for vectors with derivatives. Angles are in degrees. */
#ifndef NOISETILE_GEO_MERCATOR_VECTORS_H
#define NOISETILE_GEO_MERCATOR_VECTORS_H

#include "simd/precise.h"

NT_INLINE nt_precise nt_mercator_longitudes(nt_precise u)
{
    return nt_precise_affine(u, 360, -180);
}

NT_INLINE nt_precise nt_mercator_us(nt_precise longitude)
{
    return nt_precise_affine(longitude, 1.0 / 360, 0.5);
}

/* 2 atan(e^northing) - 90°, whose derivative is the cosine of the latitude. */
NT_INLINE nt_precise nt_mercator_latitudes(nt_precise v)
{
    const nt_doubles e = nt_exp2_doubles(M_PI * M_LOG2E * (1 - 2 * v.value));
    return nt_precise_chain(v, 360 / M_PI * nt_atan2_doubles(e, nt_splat_doubles(1)) - 90,
                            -720 / (e + 1 / e));
}

/* The cosine and sine of each longitude; and of each latitude, the sech and tanh of the northing.
 */
NT_INLINE nt_circle_points nt_mercator_meridians(nt_doubles u)
{
    return nt_turn_doubles(u - 0.5);
}

NT_INLINE nt_circle_points nt_mercator_parallels(nt_doubles v)
{
    const nt_doubles northing = M_PI * (1 - 2 * v);
    const nt_doubles e = nt_exp2_doubles(-M_LOG2E * nt_abs_doubles(northing));
    const nt_doubles sine = (1 - e * e) / (1 + e * e);
    return (nt_circle_points){2 * e / (1 + e * e), nt_select_doubles(northing < 0, -sine, sine)};
}

/* The poles lie infinitely far, so v levels off this many maps beyond the square's edges. */
#define NT_MERCATOR_OVERHANG 2

NT_INLINE nt_precise nt_mercator_vs(nt_precise latitude)
{
    const nt_circle_points half = nt_turn_doubles((90 + latitude.value) * (1.0 / 720));
    const nt_doubles sine = nt_at_least(half.sine, NT_NO_LENGTH);
    const nt_doubles cosine = nt_at_least(half.cosine, NT_NO_LENGTH);
    const nt_precise v =
        nt_precise_chain(latitude, 0.5 - M_LN2 / (2 * M_PI) * nt_log2_doubles(sine / cosine),
                         -1 / (720 * sine * cosine));
    return nt_precise_clamp(v, -NT_MERCATOR_OVERHANG, 1 + NT_MERCATOR_OVERHANG);
}

#endif
