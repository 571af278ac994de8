/* Hashing lattice points. A point's hash is scramble(key + the hashes of its coordinates), so a
 * grid kernel can hash each column and row once.
 *
 * The multipliers are the fractions of the square roots of primes, and 2^32 / phi. */
#ifndef NOISETILE_NOISE_LATTICE_HASH_H
#define NOISETILE_NOISE_LATTICE_HASH_H

#include "octave_lattice.h"
#include "simd/vector.h"

/* The hash of a coordinate's low word. Without the xor-shift, the sum over the axes would be
 * linear, and the noise would repeat along some diagonal. */
NT_INLINE nt_words hash_low_word(const nt_octave_lattice *lattice, int axis, nt_words low)
{
    static const uint32_t multipliers[] = {0xa54ff53bU, 0x510e527fU, 0x9b05688dU};
    nt_words x = low * multipliers[axis] + lattice->axis_keys[axis];
    return (x ^ x >> 16) * multipliers[axis];
}

NT_INLINE uint32_t high_multiplier(const nt_octave_lattice *lattice, int axis)
{
    return lattice->axis_keys[axis] | 1;
}

typedef struct {
    nt_words low, high;
} coordinate_words;

/* Of the whole number `base` + `x`. Only AVX-512 has a vector instruction to convert to 64 bits. */
NT_INLINE coordinate_words words_of(double base, nt_wide x)
{
    x = nt_wide_shift(x, base + (NT_DOUBLE_ROUNDER + NT_CELL_BIAS));
    const nt_longs rounder = (nt_longs)((nt_doubles){0} + NT_DOUBLE_ROUNDER);
    const nt_longs bits[] = {(nt_longs)x.half[0], (nt_longs)x.half[1]};
    return (coordinate_words){nt_low_words(bits[0], bits[1]),
                              nt_low_words(bits[0] >> 32, bits[1] >> 32) -
                                  (uint32_t)(rounder[0] >> 32)};
}

NT_INLINE nt_words hash_words(const nt_octave_lattice *lattice, int axis, coordinate_words x)
{
    return hash_low_word(lattice, axis, x.low) + x.high * high_multiplier(lattice, axis);
}

/* The hash of the coordinate `base` + `steps`, modulo any period. Both must be whole numbers. */
NT_INLINE nt_words hash_coordinate(const nt_octave_lattice *lattice, int axis, double base,
                                   nt_wide steps)
{
    nt_wide x = nt_wide_shift(steps, base);
    const double period = axis < 2 ? lattice->period[axis] : 0;
    if (period != 0) {
        /* floor(x / period), by rounding. Adding 1/2 to x keeps the quotient clear of ties. */
        nt_wide laps = nt_wide_round(nt_wide_scale(nt_wide_shift(x, 0.5 - period / 2), 1 / period));
        x = nt_wide_subtract(x, nt_wide_scale(laps, period));
    }
    return hash_words(lattice, axis, words_of(0, x));
}

NT_INLINE nt_words scramble(nt_words x)
{
    x *= 0x6a09e667U;
    x = (x ^ x >> 15) * 0xbb67ae85U;
    return x ^ x >> 16;
}

/* A second number from a hash, by Fibonacci hashing. The pairs cover the square evenly. */
NT_INLINE nt_words second_hash(nt_words hash)
{
    return hash * 0x9e3779b9U;
}

/* In [0, 1). */
NT_INLINE nt_floats as_fraction(nt_words hash)
{
    return NT_CONVERT(nt_floats, (nt_ints)(hash >> 8)) * 0x1p-24F;
}

/* In [-1/2, 1/2]. */
NT_INLINE nt_floats as_turns(nt_words hash)
{
    return NT_CONVERT(nt_floats, (nt_ints)hash) * 0x1p-32F;
}

#endif
