/* The random numbers at a lattice point. All come from one unit vector, which the point's hash
 * picks and time rotates.
 *
 * The vector is uniform on the sphere at all times, and so its z is uniform in [-1, 1]. That keeps
 * animated noise from fading or pulsing, as it would if keyframes were blended. */
#ifndef NOISETILE_NOISE_LATTICE_RANDOM_H
#define NOISETILE_NOISE_LATTICE_RANDOM_H

#include "lattice_hash.h"
#include "simd/dual.h"
#include "sincos.h"

/* ---- Time ---- */

typedef struct {
    nt_floats spin, tilt; /* about z and about x, in turns */
} rotation;

/* A keyframe's hash gives two angles. Each eases to the next keyframe's by the shorter arc. */
NT_INLINE rotation between_keyframes(nt_words from, nt_words to, nt_floats t)
{
    nt_floats eased = t * t * (3 - 2 * t);
    nt_words change = to - from;
    return (rotation){as_turns(from) + eased * as_turns(change),
                      as_turns(second_hash(from)) + eased * as_turns(second_hash(change))};
}

/* How far a lattice point's vector has rotated since time 0. Each point adds a random phase to the
 * time, so that they do not all come to rest at the same moment. */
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

/* ---- The random vector, and the numbers taken from it ---- */

typedef struct {
    nt_floats xyz[3];
} vector3;

/* Rotates a vector in the plane of two axes, from the first toward the second. */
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

/* The vector's angle about z, in turns from -1/2 to 1/2. Time spins it, but does not tilt it. */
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

NT_INLINE void random_gradients(vector3 gradients[], const nt_octave_lattice *lattice,
                                const nt_words hashes[], int count, int dimensions)
{
    for (int i = 0; i < count; i++) {
        const vector3 gradient = random_gradient(lattice, hashes[i], dimensions);
        NT_EACH_AXIS(axis, dimensions) {
            gradients[i].xyz[axis] = gradient.xyz[axis];
        }
    }
}

#endif
