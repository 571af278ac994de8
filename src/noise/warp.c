/* Domain warping: displaces a block's positions by smooth noise. See Quilez, "Domain warping",
 * https://iquilezles.org/articles/warp/. */
#include "kernels.h"

#include <math.h>

/* Slopes of one octave of displacement, per cell and unit of distance. The bound is the smoother
 * curve's steepest slope (15/8), times the most that two unit vectors differ (2), times sqrt(3) for
 * three axes. The typical slope is a rough root mean square. */
#define WARP_SLOPE_BOUND 6.5
#define WARP_TYPICAL_SLOPE 1.0

static const nt_warp_kernel *const kernels[] = {NT_LIST_PER_ISA(nt_warp_octave)};

/* The farthest that octave k moves a point. These add up to the warp's distance. */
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

/* Sets the offsets in `rows`, counted from the parent's anchor. Returns whether the displacement is
 * smooth enough over the block for interpolation between knots. */
static bool displace(nt_block_positions *warped, nt_span rows)
{
    const nt_block_positions *parent = warped->parent;
    const nt_pending_warp *pending = &warped->pending.warp;
    bool smooth = true;
    for (int k = 0; k < pending->warp.octaves; k++) {
        nt_lattice_spec spec = {NT_FIRST_WARP_INDEX - k, ldexp(pending->warp.frequency, k), false,
                                pending->repeat};
        nt_octave_lattice lattice;
        nt_octave_lattice_init(&lattice, &spec, &pending->source, parent);
        (*kernels[warped->isa])(warped, k == 0 ? parent : warped, &lattice,
                                octave_distance(&pending->warp, k), rows);
        smooth = smooth && parent->max_offset * lattice.frequency <= NT_SMOOTH_WARP_CELLS &&
                 nt_block_in_one_cell(&lattice, parent);
    }
    return smooth;
}

/* Counts the offsets in `rows` from the warped anchor. Returns the largest. */
static double recentre(nt_block_positions *warped, nt_span rows)
{
    return nt_position_kernels_of(warped)->recentre(warped, warped->pending.warp.anchor_shift,
                                                    rows);
}

static void warp_pixels(nt_block_positions *warped)
{
    displace(warped, nt_pixel_rows);
    const double max_offset = recentre(warped, nt_pixel_rows);
    /* Smooth positions keep their knots' bound, so that it never depends on who read the pixels. */
    if (!warped->smooth) {
        warped->max_offset = max_offset;
    }
}

void nt_positions_warp(nt_block_positions *warped, nt_block_positions *from, const nt_warp *warp,
                       nt_repeat repeat, const nt_source *source)
{
    nt_positions_fill(from, false);
    nt_positions_derive(warped, from, warp_pixels);
    warped->pending.warp = (nt_pending_warp){*warp, repeat, *source, {0}};
    if (nt_is_scattered(from)) {
        displace(warped, from->block.rows);
        recentre(warped, from->block.rows);
        warped->fill_pixels = NULL;
        return;
    }
    displace(warped, (nt_span){NT_BLOCK_CENTRE, NT_BLOCK_CENTRE + 1});
    nt_positions_move_anchor(warped, warped->pending.warp.anchor_shift);
    warped->smooth = displace(warped, nt_knot_rows) && from->smooth;
    warped->max_offset = recentre(warped, nt_knot_rows);
    if (!warped->smooth) {
        nt_positions_fill(warped, false); /* pixels may lie farther out than any knot */
    }
}
