/* From the map to a tile's coordinates, and to what fits in it. Margins are in those too. */
#ifndef NOISETILE_RENDER_VECTOR_CLIP_H
#define NOISETILE_RENDER_VECTOR_CLIP_H

#include "grid.h"

/* Close up, one segment can be longer than clients allow. It is cut this far from the tile. */
enum { NT_CLIP_MARGIN = NT_MVT_EXTENT / 2 };

/* Rounded as the next tile will round it. */
void nt_to_tile(const nt_window *tile, const double at[2], double in_tile[2]);

/* The turns of the sphere to add to `u`, to bring it nearest to the spec's tile. */
double nt_turns_to_tile(const nt_spec *spec, double u);

/* Whether a place lies within `margin` of the spec's tile. If so, sets `point`, unless that is
 * NULL.
 */
bool nt_place_in_tile(const nt_spec *spec, const double at[2], double margin, nt_mvt_point *point);

/* Trims a segment to within `margin` of the tile, and returns whether any is left. */
bool nt_clip_segment(double ends[2][2], double margin);

/* A length in u, where the tile is drawn 512 px wide. */
static inline double nt_span_in_pixels(const nt_spec *spec, double span)
{
    return round(ldexp(2 * NT_STANDARD_TILE * span, (int)spec->window.z));
}

static inline nt_mvt_point nt_rounded_point(const double at[2])
{
    return (nt_mvt_point){(int32_t)lround(at[0]), (int32_t)lround(at[1])};
}

#endif
