/* What a lattice point holds: a unit vector, drawn from its hash, that tumbles with time.
 *
 * Every noise takes its numbers from that vector. It is uniform on the sphere at all times, so its
 * z is uniform in [-1, 1], and the noise never fades or pulses. */
#ifndef NOISETILE_NOISE_LATTICE_RANDOM_H
#define NOISETILE_NOISE_LATTICE_RANDOM_H

#include "octave_lattice.h"
#include "simd/dual.h"

/* ---- Hashes. The multipliers are the fractions of the roots of primes, and 2^32 / phi. ---- */

/* A point's hash is the scrambled sum of one term for each axis. `low` and `high` are the words of
 * the biased coordinate. The shift keeps the sum from being linear, which would make it repeat. */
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

/* The term of the coordinate `base` + `steps`, both whole. */
NT_INLINE nt_words hash_coordinate(const nt_octave_lattice *lattice, int axis, double base,
                                   nt_wide steps)
{
    nt_wide x = nt_wide_shift(steps, base);
    const double period = axis < 2 ? lattice->period[axis] : 0;
    if (period != 0) {
        /* The half keeps the quotient clear of whole numbers, so that rounding gives its floor. */
        nt_wide laps = nt_wide_round(nt_wide_scale(nt_wide_shift(x, 0.5 - period / 2), 1 / period));
        x = nt_wide_subtract(x, nt_wide_scale(laps, period));
    }
    x = nt_wide_shift(x, NT_DOUBLE_ROUNDER + NT_CELL_BIAS);
    const nt_longs rounder = (nt_longs)((nt_doubles){0} + NT_DOUBLE_ROUNDER);
    const nt_longs bits[] = {(nt_longs)x.half[0] - rounder, (nt_longs)x.half[1] - rounder};
    return hash_low_word(lattice, axis, nt_low_words(bits[0], bits[1])) +
           nt_low_words(bits[0] >> 32, bits[1] >> 32) * high_multiplier(lattice, axis);
}

NT_INLINE nt_words scramble(nt_words x)
{
    x *= 0x6a09e667U;
    x = (x ^ x >> 15) * 0xbb67ae85U;
    return x ^ x >> 16;
}

/* A second number from a hash. The pairs spread as evenly as a sunflower's seeds. */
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

/* ---- Angles ---- */

typedef struct {
    nt_floats cosine, sine;
} sine_cosine;

/* For an angle within half a turn of 0. With q = 1/4 - |turns|, the cosine is sin(2 pi q) and the
 * sine is +-cos(2 pi q). The polynomials are Chebyshev fits on [-1/4, 1/4], within 5e-8. */
NT_INLINE sine_cosine sincos_turns(nt_floats turns)
{
    nt_floats q = 0.25F - nt_abs(turns);
    nt_floats s = q * q;
    nt_floats sine = 81.6009982F + s * (-76.5496568F + s * 39.5358137F);
    nt_floats cosine = 64.9345816F + s * (-85.2401004F + s * 56.2405404F);
    sine = q * (6.28318516F + s * (-41.3416549F + s * sine));
    cosine = 0.999999953F + s * (-19.7391713F + s * cosine);
    return (sine_cosine){sine, nt_times_sign(cosine, turns)};
}

NT_INLINE sine_cosine sincos_any_turns(nt_floats turns)
{
    return sincos_turns(turns - nt_round(turns));
}

/* ---- Time ---- */

typedef struct {
    nt_floats spin, tilt; /* about z and about x, in turns */
} rotation;

/* Each keyframe gives a point two random angles; it eases from one to the next the short way. */
NT_INLINE rotation between_keyframes(nt_words from, nt_words to, nt_floats t)
{
    nt_floats eased = t * t * (3 - 2 * t);
    nt_words change = to - from;
    return (rotation){as_turns(from) + eased * as_turns(change),
                      as_turns(second_hash(from)) + eased * as_turns(second_hash(change))};
}

/* How far a point has turned since time 0. Each runs ahead of the clock by a phase of its own. */
NT_INLINE rotation rotation_since_start(const nt_keyframe_time *time, nt_words hash)
{
    nt_floats phase = as_fraction(scramble(hash + 1));
    nt_floats t = time->fraction + phase;
    nt_words next = (nt_words)(t >= 1);
    nt_words from = hash + time->keys[0] + (next & (time->keys[1] - time->keys[0]));
    nt_words to = hash + time->keys[1] + (next & (time->keys[2] - time->keys[1]));
    rotation now =
        between_keyframes(scramble(from), scramble(to), t - nt_where((nt_ints)next, nt_splat(1)));
    rotation start = between_keyframes(scramble(hash + time->start_keys[0]),
                                       scramble(hash + time->start_keys[1]), phase);
    return (rotation){now.spin - start.spin, now.tilt - start.tilt};
}

/* ---- What is held ---- */

typedef struct {
    nt_floats xyz[3];
} vector3;

/* Turns the components `from` and `to` of a vector, the first toward the second. */
NT_INLINE vector3 rotate(vector3 v, int from, int to, nt_floats turns)
{
    sine_cosine by = sincos_any_turns(turns);
    vector3 rotated = v;
    rotated.xyz[from] = by.cosine * v.xyz[from] - by.sine * v.xyz[to];
    rotated.xyz[to] = by.sine * v.xyz[from] + by.cosine * v.xyz[to];
    return rotated;
}

NT_INLINE vector3 random_unit_vector(const nt_octave_lattice *lattice, nt_words hash)
{
    sine_cosine angle = sincos_turns(as_turns(hash));
    nt_floats z = NT_CONVERT(nt_floats, (nt_ints)second_hash(hash) >> 8) * 0x1p-23F;
    nt_floats radius = nt_sqrt((1 - z) * (1 + z));
    vector3 v = {{radius * angle.cosine, radius * angle.sine, z}};
    if (!lattice->time.animated) {
        return v;
    }
    rotation by = rotation_since_start(&lattice->time, hash);
    return rotate(rotate(v, 1, 2, by.tilt), 0, 1, by.spin);
}

NT_INLINE nt_floats random_value(const nt_octave_lattice *lattice, nt_words hash)
{
    return random_unit_vector(lattice, hash).xyz[2];
}

/* The vector's bearing, spun but not tilted. In turns, within half a turn of 0. */
NT_INLINE nt_floats random_angle(const nt_octave_lattice *lattice, nt_words hash)
{
    if (!lattice->time.animated) {
        return as_turns(hash);
    }
    nt_floats turns = as_turns(hash) + rotation_since_start(&lattice->time, hash).spin;
    return turns - nt_round(turns);
}

NT_INLINE vector3 random_gradient(const nt_octave_lattice *lattice, nt_words hash, int dimensions)
{
    vector3 gradient;
    if (dimensions == 3) {
        gradient = random_unit_vector(lattice, hash);
    } else {
        sine_cosine angle = sincos_turns(random_angle(lattice, hash));
        gradient = (vector3){{angle.cosine, angle.sine}};
    }
    if (lattice->varied) {
        nt_floats length = as_fraction(scramble(hash + 2));
        NT_EACH_AXIS(axis, dimensions) {
            gradient.xyz[axis] *= length;
        }
    }
    return gradient;
}

#endif
