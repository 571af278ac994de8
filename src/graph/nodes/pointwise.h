/* For kinds of node that apply one formula to each pixel. */
#ifndef NOISETILE_GRAPH_NODES_POINTWISE_H
#define NOISETILE_GRAPH_NODES_POINTWISE_H

#include "graph/kind.h"
#include "simd/precise.h"

/* Compiles a loop twice, so that slopes cost nothing unless they are wanted. */
#define WITH_OR_WITHOUT_SLOPES(block, loop) \
    do {                                    \
        const nt_span rows = (block)->rows; \
        if ((block)->slopes) {              \
            const int axes = 2;             \
            loop                            \
        } else {                            \
            const int axes = 0;             \
            loop                            \
        }                                   \
    } while (0)

/* Sets the block's rows of `out` to `formula`, in which PIXELS(samples) is a vector of them. */
#define FILL(out, block, formula) \
    WITH_OR_WITHOUT_SLOPES(       \
        block,                    \
        NT_EACH_VECTOR(pixel, rows) { nt_dual_store((out)->channels, pixel, axes, formula); })

#define PIXELS(samples) nt_dual_load((samples)->channels, pixel, axes)

/* The same in doubles, with slopes cut to ±`steepest`. */
#define FILL_PRECISELY(out, block, formula, steepest)              \
    WITH_OR_WITHOUT_SLOPES(                                        \
        block, NT_EACH_HALF_VECTOR(pixel, rows) {                  \
            nt_precise_store(out, pixel, axes, formula, steepest); \
        })

#define PRECISE_PIXELS(samples) nt_precise_load(samples, pixel, axes)

/* Quotients and powers have singularities. Their values stop at ±NT_MAX_MAGNITUDE, and their slopes
 * here, which is far beyond any cliff. */
#define STEEPEST_SINGULARITY 0x1p50

/* Few pixels come near a singularity, so it is not held against the world in full: the limits on
 * slopes leave room for the rest. */
static inline nt_bounds cut_singularity(nt_bounds bounds)
{
    return (nt_bounds){fmin(fmax(bounds.low, -NT_MAX_MAGNITUDE), NT_MAX_MAGNITUDE),
                       fmin(fmax(bounds.high, -NT_MAX_MAGNITUDE), NT_MAX_MAGNITUDE),
                       fmin(bounds.slope, 0x1p-10 * STEEPEST_SINGULARITY)};
}

/* The magnitude nearest to 0. */
static inline double least_magnitude(nt_bounds bounds)
{
    return fmax(fmax(bounds.low, -bounds.high), 0);
}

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
