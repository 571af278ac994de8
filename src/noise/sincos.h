/* The sine and cosine of an angle in turns, with the same bits on every instruction set. */
#ifndef NOISETILE_NOISE_SINCOS_H
#define NOISETILE_NOISE_SINCOS_H

#include "simd/vector.h"

typedef struct {
    nt_floats cosine, sine;
} sine_cosine;

/* For |turns| <= 1/2. With q = 1/4 - |turns|, the cosine is sin(2 pi q) and the sine is
 * +-cos(2 pi q). The polynomials are Chebyshev fits on [-1/4, 1/4], within 5e-8. */
NT_INLINE sine_cosine sincos_turns(nt_floats turns)
{
    nt_floats q = 0.25F - nt_abs(turns);
    nt_floats s = q * q;
    nt_floats sin_q = 81.6009982F + s * (-76.5496568F + s * 39.5358137F);
    nt_floats cos_q = 64.9345816F + s * (-85.2401004F + s * 56.2405404F);
    sin_q = q * (6.28318516F + s * (-41.3416549F + s * sin_q));
    cos_q = 0.999999953F + s * (-19.7391713F + s * cos_q);
    return (sine_cosine){sin_q, nt_times_sign(cos_q, turns)};
}

NT_INLINE sine_cosine sincos_any_turns(nt_floats turns)
{
    return sincos_turns(turns - nt_round(turns));
}

#endif
