/* Where a block's pixels lie: an exact anchor, and small offsets from it. */
#ifndef NOISETILE_NOISE_PATCH_H
#define NOISETILE_NOISE_PATCH_H

#include <noisetile/noise.h>

/* An octave much coarser than a block is a polynomial there, to within float rounding. It is
 * sampled at 8 x 8 pixels, the knots, and interpolated. They fill the spare row of each plane. */
enum { NT_KNOTS = 8, NT_KNOT_ROW = NT_BLOCK };

/* Chebyshev spacing, which keeps the interpolation from swinging near the edges. */
static const int nt_knot_pixels[NT_KNOTS] = {0, 4, 13, 25, 38, 50, 59, 63};

struct nt_patch {
    nt_isa isa;
    nt_block block;
    int dimensions;
    bool regular; /* the plane itself: x is u, and y is v */
    bool smooth;  /* the offsets are themselves as smooth as the knots need */

    double anchor[3][2]; /* of the centre pixel, each as the sum of two doubles */
    double reach;        /* no offset is larger, along any axis */

    double row_resolution[NT_BLOCK]; /* pixels per world unit on the ground */
    double least_resolution;

    /* Of a regular patch, these are filled on demand, and kept while the resolution stays. */
    double filled_resolution;
    _Alignas(64) double offset[3][(NT_BLOCK + 1) * NT_BLOCK];
    nt_plane rounded_offset[3];
    nt_plane along[2][3]; /* the derivatives of x, y and z along u, and along v */

    _Alignas(64) float knot_weights[NT_KNOTS][NT_BLOCK]; /* Lagrange's, for each column or row */
};

/* Call this before reading `offset`, `rounded_offset` or `along`. */
void nt_patch_fill(nt_patch *patch);

/* How many planes of slopes go with each plane of values. */
static inline int nt_patch_axes(const nt_patch *patch)
{
    return patch->block.slopes ? patch->dimensions : 0;
}

#endif
