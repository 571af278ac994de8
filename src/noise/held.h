/* What a lattice point holds: a unit vector, drawn from its hash, that tumbles with time.
 *
 * Every noise takes its numbers from that vector. It is uniform on the sphere at all times, so its
 * z is uniform in [-1, 1], and the noise never fades or pulses. */
#ifndef NOISETILE_NOISE_HELD_H
#define NOISETILE_NOISE_HELD_H

#include "frame.h"
#include "simd/dual.h"

/* ---- Hashes. The multipliers are the fractions of the roots of primes, and 2^32 / phi. ---- */

/* A point's hash is the scrambled sum of one term for each axis. `low` and `high` are the words of
 * the biased coordinate. The shift keeps the sum from being linear, which would make it repeat. */
NT_INLINE nt_words low_term(const nt_frame *frame, int axis, nt_words low)
{
    static const uint32_t multipliers[] = {0xa54ff53bU, 0x510e527fU, 0x9b05688dU};
    nt_words x = low * multipliers[axis] + frame->axis_keys[axis];
    return (x ^ x >> 16) * multipliers[axis];
}

NT_INLINE uint32_t high_multiplier(const nt_frame *frame, int axis)
{
    return frame->axis_keys[axis] | 1;
}

/* The term of the coordinate `base` + `steps`, both whole. */
NT_INLINE nt_words axis_term(const nt_frame *frame, int axis, double base, nt_wide steps)
{
    nt_wide x = nt_wide_shift(steps, base);
    const double period = axis < 2 ? frame->period[axis] : 0;
    if (period != 0) {
        /* The half keeps the quotient clear of whole numbers, so that rounding gives its floor. */
        nt_wide laps = nt_wide_round(nt_wide_scale(nt_wide_shift(x, 0.5 - period / 2), 1 / period));
        x = nt_wide_subtract(x, nt_wide_scale(laps, period));
    }
    x = nt_wide_shift(x, NT_DOUBLE_ROUNDER + NT_CELL_BIAS);
    const nt_longs rounder = (nt_longs)((nt_doubles){0} + NT_DOUBLE_ROUNDER);
    const nt_longs bits[] = {(nt_longs)x.half[0] - rounder, (nt_longs)x.half[1] - rounder};
    return low_term(frame, axis, nt_low_words(bits[0], bits[1])) +
           nt_low_words(bits[0] >> 32, bits[1] >> 32) * high_multiplier(frame, axis);
}

NT_INLINE nt_words scramble(nt_words x)
{
    x *= 0x6a09e667U;
    x = (x ^ x >> 15) * 0xbb67ae85U;
    return x ^ x >> 16;
}

/* A second number from a hash. The pairs spread as evenly as a sunflower's seeds. */
NT_INLINE nt_words companion(nt_words hash)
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
} direction;

/* For an angle within half a turn of 0. With q = 1/4 - |turns|, the cosine is sin(2 pi q) and the
 * sine is +-cos(2 pi q). The polynomials are Chebyshev fits on [-1/4, 1/4], within 5e-8. */
NT_INLINE direction direction_of(nt_floats turns)
{
    nt_floats q = 0.25F - nt_abs(turns);
    nt_floats s = q * q;
    nt_floats sine = 81.6009982F + s * (-76.5496568F + s * 39.5358137F);
    nt_floats cosine = 64.9345816F + s * (-85.2401004F + s * 56.2405404F);
    sine = q * (6.28318516F + s * (-41.3416549F + s * sine));
    cosine = 0.999999953F + s * (-19.7391713F + s * cosine);
    return (direction){sine, nt_times_sign(cosine, turns)};
}

NT_INLINE direction direction_of_any(nt_floats turns)
{
    return direction_of(turns - nt_round(turns));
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
                      as_turns(companion(from)) + eased * as_turns(companion(change))};
}

/* How far a point has turned since time 0. Each runs ahead of the clock by a phase of its own. */
NT_INLINE rotation turned(const nt_clock *clock, nt_words hash)
{
    nt_floats phase = as_fraction(scramble(hash + 1));
    nt_floats t = clock->fraction + phase;
    nt_words next = (nt_words)(t >= 1);
    nt_words from = hash + clock->keys[0] + (next & (clock->keys[1] - clock->keys[0]));
    nt_words to = hash + clock->keys[1] + (next & (clock->keys[2] - clock->keys[1]));
    rotation now =
        between_keyframes(scramble(from), scramble(to), t - nt_where((nt_ints)next, nt_splat(1)));
    rotation start = between_keyframes(scramble(hash + clock->start_keys[0]),
                                       scramble(hash + clock->start_keys[1]), phase);
    return (rotation){now.spin - start.spin, now.tilt - start.tilt};
}

/* ---- What is held ---- */

typedef struct {
    nt_floats along[3];
} held_vector;

/* Turns the components `from` and `to` of a vector, the first toward the second. */
NT_INLINE held_vector rotate(held_vector v, int from, int to, nt_floats turns)
{
    direction by = direction_of_any(turns);
    held_vector rotated = v;
    rotated.along[from] = by.cosine * v.along[from] - by.sine * v.along[to];
    rotated.along[to] = by.sine * v.along[from] + by.cosine * v.along[to];
    return rotated;
}

NT_INLINE held_vector hold_vector(const nt_frame *frame, nt_words hash)
{
    direction bearing = direction_of(as_turns(hash));
    nt_floats z = NT_CONVERT(nt_floats, (nt_ints)companion(hash) >> 8) * 0x1p-23F;
    nt_floats radius = nt_sqrt((1 - z) * (1 + z));
    held_vector v = {{radius * bearing.cosine, radius * bearing.sine, z}};
    if (!frame->clock.moving) {
        return v;
    }
    rotation by = turned(&frame->clock, hash);
    return rotate(rotate(v, 1, 2, by.tilt), 0, 1, by.spin);
}

NT_INLINE nt_floats hold_value(const nt_frame *frame, nt_words hash)
{
    return hold_vector(frame, hash).along[2];
}

/* The vector's bearing, spun but not tilted. In turns, within half a turn of 0. */
NT_INLINE nt_floats hold_bearing(const nt_frame *frame, nt_words hash)
{
    if (!frame->clock.moving) {
        return as_turns(hash);
    }
    nt_floats turns = as_turns(hash) + turned(&frame->clock, hash).spin;
    return turns - nt_round(turns);
}

NT_INLINE held_vector hold_gradient(const nt_frame *frame, nt_words hash, int dimensions)
{
    held_vector gradient;
    if (dimensions == 3) {
        gradient = hold_vector(frame, hash);
    } else {
        direction bearing = direction_of(hold_bearing(frame, hash));
        gradient = (held_vector){{bearing.cosine, bearing.sine}};
    }
    if (frame->varied) {
        nt_floats length = as_fraction(scramble(hash + 2));
        NT_EACH_AXIS(axis, dimensions) {
            gradient.along[axis] *= length;
        }
    }
    return gradient;
}

#endif
