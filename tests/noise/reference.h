/* The noise as docs/maths.md gives it: point by point, in plain doubles, without derivatives. */
#ifndef TESTS_NOISE_REFERENCE_H
#define TESTS_NOISE_REFERENCE_H

#include <noisetile/world.h>

#include <float.h>

/* Positions get 113 bits, which hold the farthest lattice coordinate and its fraction. */
#if LDBL_MANT_DIG >= 113
typedef long double wide;
#else
typedef __float128 wide;
#endif

/* Octave `k` of a fractal, in [-1, 1], before any value noise is mixed in. */
double reference_octave(const nt_field *field, nt_noise_type type, int k, double frequency,
                        const wide position[3]);

/* Moves `position` by the fractal's own warp. */
void reference_warp(const nt_field *field, wide position[3]);

/* `resolution` is pixels per world unit on the ground. */
double reference_height(const nt_field *field, double resolution, wide u, wide v);

#endif
