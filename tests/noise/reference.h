/* The noise as docs/maths.md gives it: point by point, in plain doubles, without derivatives. */
#ifndef TESTS_NOISE_REFERENCE_H
#define TESTS_NOISE_REFERENCE_H

#include "geo/window.h"
#include "world/world.h"

#include <float.h>

/* Positions get 113 bits, which hold the farthest lattice coordinate and its fraction. */
#if LDBL_MANT_DIG >= 113
typedef long double wide;
#else
typedef __float128 wide;
#endif

static inline double reference_dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* t clamped to [0, 1], and eased. */
double reference_smoothstep(double t);

/* Where transforms have taken the sphere's centre, and the product of their stretches. */
typedef struct {
    double centre[3], scale;
} reference_sphere;

/* A field with one fractal, and the stream of the node that it stands for. */
typedef struct {
    const nt_field *field;
    uint64_t stream;
    const reference_sphere *sphere; /* for erosion; NULL if nothing has moved it */
} reference_source;

/* Octave `k` of a fractal, in [-1, 1], before any value noise is mixed in. */
double reference_octave(const reference_source *source, nt_noise_type type, int k, double frequency,
                        const wide position[3]);

/* The lattice points within sqrt(1/2) cells of a position, in octave `k` of simplex noise. */
typedef struct {
    int count;
    struct {
        double offset[3], attenuation; /* d, and 1/2 - |d|² */
        double gradient[3], angle;
    } at[4];
} reference_corners;

reference_corners reference_simplex(const reference_source *source, int k, double frequency,
                                    const wide position[3]);

/* An octave's place in its fractal. */
typedef struct {
    double frequency;
    double gain;  /* its amplitude over the first's */
    double shown; /* from 0 to 1 */
} reference_weights;

/* The sum of an eroded fractal's octaves, before it is divided by their gains. */
double reference_erosion(const reference_source *source, const reference_weights *octaves,
                         int count, const wide position[3]);

/* The point of space that (u, v) stands for. */
void reference_place(nt_surface surface, wide u, wide v, wide position[3]);

/* Moves `position`. The source's fractal says how the warp repeats. */
void reference_warp(const reference_source *source, const nt_warp *warp, wide position[3]);

void reference_transform(const nt_affine *map, wide position[3]);

/* The source's fractal at a point of space, with its own warp. */
double reference_fractal(const reference_source *source, double resolution, const wide position[3]);

/* The u (axis 0) or v of a column or row of the tile. */
wide reference_coordinate(const nt_window *window, int axis, int64_t index);

/* Pixels per world unit on the ground, at `v`. */
double reference_resolution(nt_surface surface, const nt_window *window, wide v);

/* A plain field. `resolution` is pixels per world unit on the ground. */
double reference_height(const nt_field *field, double resolution, wide u, wide v);

#endif
