/* Displaces a patch by smooth noise. */
#include "kernels.h"

#include <math.h>
#include <string.h>

/* A warp's octave is smooth enough for knots if the block reaches no farther, in cells. */
#define SMOOTH_WARP_REACH (1.0 / 32)

/* The smoother curve's steepest slope, 15/8, times the longest change of a unit vector, along each
 * of three axes; and roughly the root mean square slope of a displacement. */
#define WARP_SLOPE_BOUND 6.5
#define WARP_TYPICAL_SLOPE 1.0

/* Octave k moves a point by up to this. Together they make the warp's distance. */
static double octave_distance(const nt_warp *warp, int k)
{
    return ldexp(warp->distance, -k) / (2 - ldexp(2, -(int)warp->octaves));
}

nt_noise_estimate nt_warp_estimate(const nt_warp *warp)
{
    double octaves = (double)warp->octaves;
    double slope = octave_distance(warp, 0) * warp->frequency; /* the same in each octave */
    return (nt_noise_estimate){(int)warp->octaves, ldexp(warp->frequency, (int)warp->octaves - 1),
                               WARP_SLOPE_BOUND * slope * octaves,
                               WARP_TYPICAL_SLOPE * slope * sqrt(octaves)};
}

/* Returns whether every octave is smooth over the block. */
static bool displace(nt_block_positions *warped, nt_span rows)
{
    const nt_warping *how = &warped->warping;
    bool smooth = true;
    for (int k = 0; k < how->warp.octaves; k++) {
        /* Negative indices keep a warp's streams apart from those of its fractal's octaves. */
        nt_octave octave = {-1 - k, ldexp(how->warp.frequency, k), false, how->repeat};
        nt_frame frame;
        nt_frame_init(&frame, &octave, &how->source, how->from);
        nt_patch_kernels_of(warped)->displace(warped, k == 0 ? how->from : warped, how->from,
                                              &frame, octave_distance(&how->warp, k), rows);
        smooth = smooth && how->from->reach * frame.frequency <= SMOOTH_WARP_REACH &&
                 nt_frame_in_one_cell(&frame, how->from);
    }
    return smooth;
}

double nt_patch_finish_warp(nt_block_positions *warped)
{
    displace(warped, nt_pixel_rows);
    warped->warping.from = NULL;
    return nt_patch_kernels_of(warped)->recentre(warped, warped->warping.shift, nt_pixel_rows);
}

void nt_positions_warp(nt_block_positions *warped, nt_block_positions *patch, const nt_warp *warp,
                       nt_repeat repeat, const nt_source *source)
{
    nt_patch_fill(patch, false);
    memcpy(warped, patch, offsetof(nt_block_positions, filled_resolution));
    warped->regular = false;
    warped->filled_resolution = 0;
    warped->warping = (nt_warping){patch, *warp, repeat, *source, {0}};

    displace(warped, (nt_span){NT_BLOCK_CENTRE, NT_BLOCK_CENTRE + 1});
    nt_patch_follow_centre(warped, warped->warping.shift);
    warped->smooth = displace(warped, nt_knot_rows) && patch->smooth;
    warped->reach =
        nt_patch_kernels_of(warped)->recentre(warped, warped->warping.shift, nt_knot_rows);
    if (!warped->smooth) {
        warped->reach = nt_patch_finish_warp(warped); /* pixels may stray beyond the knots */
    } else if (warped->block.slopes) {
        nt_patch_finish_warp(warped); /* for `along` */
    }
}
