/* For kinds of node that apply one formula to each pixel. */
#ifndef NOISETILE_GRAPH_NODES_POINTWISE_H
#define NOISETILE_GRAPH_NODES_POINTWISE_H

#include "graph/kind.h"
#include "simd/dual.h"

/* Sets the block's rows of `out` to `formula`, in which PIXELS(samples) is a vector of them. The
 * loop is compiled twice, so that slopes cost nothing unless they are wanted. */
#define FILL(out, block, formula)            \
    do {                                     \
        const nt_span rows = (block)->rows;  \
        if ((block)->slopes) {               \
            FILL_WITH_AXES(out, formula, 2); \
        } else {                             \
            FILL_WITH_AXES(out, formula, 0); \
        }                                    \
    } while (0)

#define FILL_WITH_AXES(out, formula, count)                   \
    const int axes = count;                                   \
    NT_EACH_VECTOR(pixel, rows) {                             \
        nt_dual_store((out)->channels, pixel, axes, formula); \
    }

#define PIXELS(samples) nt_dual_load((samples)->channels, pixel, axes)

#define STEEPEST_SMOOTHSTEP 1.5 /* its slope, half way */

/* 0 at `from` and 1 at `to`. */
NT_INLINE nt_dual fraction_between(nt_dual x, double from, double to)
{
    x.value -= (float)from;
    return nt_dual_scale(x, nt_splat((float)(1 / (to - from))));
}

/* Whether all that the rows hold lies from `low` to `high`. */
NT_INLINE bool stays_within(const nt_channel *channel, nt_span rows, float low, float high)
{
    NT_EACH_VECTOR(i, rows) {
        nt_floats x = nt_load(&channel->at[i]);
        if (nt_any((x < low) | (x > high))) {
            return false;
        }
    }
    return true;
}

#endif
