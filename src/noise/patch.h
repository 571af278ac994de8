/* Where a block's pixels lie: an exact anchor, and small offsets from it. */
#ifndef NOISETILE_NOISE_PATCH_H
#define NOISETILE_NOISE_PATCH_H

#include "noise.h"

/* An octave much coarser than a block is a polynomial there, to within float rounding. It is
 * sampled at 8 x 8 pixels, the knots, and interpolated. They fill the spare row of each plane. */
enum { NT_KNOTS = 8, NT_KNOT_ROW = NT_BLOCK };

/* Chebyshev spacing, which keeps the interpolation from swinging near the edges. */
static const int nt_knot_pixels[NT_KNOTS] = {0, 4, 13, 25, 38, 50, 59, 63};

static const nt_span nt_pixel_rows = {0, NT_BLOCK};
static const nt_span nt_knot_rows = {NT_KNOT_ROW, NT_KNOT_ROW + 1};

enum { NT_CENTRE_PIXEL = NT_BLOCK_CENTRE * NT_BLOCK + NT_BLOCK_CENTRE };

/* How a warped patch comes from another. */
typedef struct {
    const nt_block_positions *from;
    nt_warp warp;
    nt_repeat repeat;
    nt_source source;
    double shift[3]; /* of the anchor */
} nt_warping;

struct nt_block_positions {
    nt_isa isa;
    nt_block block;
    int dimensions;
    bool regular; /* the plane itself: x is u, and y is v */
    bool smooth;  /* the offsets are themselves as smooth as the knots need */

    double anchor[3][2]; /* of the centre pixel, each as the sum of two doubles */
    double reach;        /* no offset is larger, along any axis */

    double row_resolution[NT_BLOCK]; /* pixels per world unit on the ground */
    double least_resolution;

    /* What follows is filled on demand. A regular patch keeps it while the resolution stays. A
     * warped one always has its knots, which are often all that is needed. */
    double filled_resolution;
    nt_warping warping; /* with no `from` once it is done */
    _Alignas(64) double offset[3][(NT_BLOCK + 1) * NT_BLOCK];
    nt_channel rounded_offset[3];
    nt_channel along[2][3]; /* the derivatives of x, y and z along u, and along v */

    _Alignas(64) float knot_weights[NT_KNOTS][NT_BLOCK]; /* Lagrange's, for each column or row */
};

/* Call this before reading `offset`, `rounded_offset` or `along`. */
void nt_patch_fill(nt_block_positions *patch, bool knots_only);

/* Displaces the pixels of a warped patch. Returns their reach. */
double nt_patch_finish_warp(nt_block_positions *warped);

/* Moves the anchor by the centre pixel's offset, which it gives as `shift`. */
void nt_patch_follow_centre(nt_block_positions *patch, double shift[3]);

/* How many planes of slopes go with each plane of values. */
static inline int nt_patch_axes(const nt_block_positions *patch)
{
    return patch->block.slopes ? patch->dimensions : 0;
}

#endif
