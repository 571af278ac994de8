/* How long noise takes to sample, roughly, without sampling it.
 *
 * Times are in nanoseconds on the reference core of docs/performance.md. Other processors and
 * instruction sets scale them all about alike. `make bench-cost` checks them. */
#ifndef NOISETILE_NOISE_COST_H
#define NOISETILE_NOISE_COST_H

#include "noise.h"

/* What decides the time of a window's typical block, in some space. */
typedef struct {
    int dimensions;
    double pitch;      /* world units between neighbouring pixels */
    double detail;     /* in pixels per world unit */
    double rows;       /* that are wanted */
    bool regular;      /* its pixels lie on a grid, along the axes */
    bool on_graticule; /* or along the sphere's parallels and meridians */
    bool smooth;       /* coarse octaves can be interpolated between its knots */
    bool slopes, animated;
} nt_typical_block;

/* A block before any warp or transform, where the ground has this scale. Its centre is not read. */
nt_typical_block nt_typical_block_of(const nt_block *block, double ground_scale, double time);

/* The time of a pass over the wanted rows that takes `pixel_time` for each value alone. */
double nt_pass_time(const nt_typical_block *block, double pixel_time);

/* Each of these is the time, for one block, of the function that it is named after. */
double nt_place_time(const nt_typical_block *block);
double nt_fractal_time(const nt_fractal *fractal, const nt_typical_block *block);

/* These two also change `block` into the one that results. */
double nt_warp_time(const nt_warp *warp, nt_typical_block *block);
double nt_transform_time(const nt_affine *map, nt_typical_block *block);

#endif
