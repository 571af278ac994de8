#include "operators.h"
#include "simd/dual.h"

static bool stays_within(const nt_channel *plane, nt_span rows, float low, float high)
{
    NT_EACH_VECTOR(i, rows) {
        nt_floats x = nt_load(&plane->at[i]);
        if (nt_any((x < low) | (x > high))) {
            return false;
        }
    }
    return true;
}

/* In x - origin. */
typedef struct {
    float origin, terms[4];
} cubic;

/* A curve, with a level piece beyond each end. */
typedef struct {
    float starts[NT_MAX_CURVE_POINTS + 2];
    cubic pieces[NT_MAX_CURVE_POINTS + 1];
    int last_used;
} cubics;

static void lay_cubics(cubics *laid, const nt_curve *curve)
{
    *laid = (cubics){.starts[0] = -INFINITY, .pieces[0].terms[0] = (float)curve->points[0].y};
    laid->starts[curve->count + 1] = INFINITY;
    for (size_t i = 0; i < curve->count; i++) {
        float *terms = laid->pieces[i + 1].terms;
        laid->starts[i + 1] = laid->pieces[i + 1].origin = (float)curve->points[i].x;
        terms[0] = (float)curve->points[i].y;
        if (i + 1 < curve->count) {
            /* Hermite's cubic, from the slopes at both ends. */
            double width = curve->points[i + 1].x - curve->points[i].x;
            double chord = nt_curve_chord(curve, i);
            double first = nt_curve_tangent(curve, i);
            double second = nt_curve_tangent(curve, i + 1);
            terms[1] = (float)first;
            terms[2] = (float)((3 * chord - 2 * first - second) / width);
            terms[3] = (float)((first + second - 2 * chord) / (width * width));
        }
    }
}

NT_INLINE nt_dual through_cubic(cubic piece, nt_dual x)
{
    const float *c = piece.terms;
    nt_floats t = x.value - piece.origin;
    return nt_dual_chain(x, c[0] + t * (c[1] + t * (c[2] + t * c[3])),
                         c[1] + t * (2 * c[2] + t * (3 * c[3])));
}

NT_INLINE nt_dual through_curve(cubics *curve, nt_dual x)
{
    int piece = curve->last_used = nt_lowest_piece(curve->starts, curve->last_used, x.value);
    nt_dual y = through_cubic(curve->pieces[piece], x);
    while (nt_any(x.value >= curve->starts[++piece])) {
        y = nt_dual_select(x.value >= curve->starts[piece], through_cubic(curve->pieces[piece], x),
                           y);
    }
    return y;
}

/* 0 at `from` and 1 at `to`. */
NT_INLINE nt_dual fraction_between(nt_dual x, double from, double to)
{
    x.value -= (float)from;
    return nt_dual_scale(x, nt_splat((float)(1 / (to - from))));
}

/* Exactly a or b at the ends, so that skipping the other changes nothing. */
NT_INLINE nt_dual blend(nt_dual a, nt_dual b, nt_dual share)
{
    return nt_dual_add(nt_dual_multiply(a, nt_dual_affine(share, -1, 1)),
                       nt_dual_multiply(b, share));
}

NT_INLINE nt_dual terrace(nt_dual x, double step, double sharpness)
{
    const double width = NT_RISER_WIDTH(sharpness);
    nt_dual t = fraction_between(x, 0, step);
    nt_floats tread = nt_round(t.value - 0.5F);
    t.value -= tread;
    nt_dual riser = nt_dual_smoothstep(fraction_between(t, 0.5 - width / 2, 0.5 + width / 2));
    t = nt_dual_add(nt_dual_scale(t, nt_splat((float)(1 - sharpness))),
                    nt_dual_scale(riser, nt_splat((float)sharpness)));
    t.value += tread;
    return nt_dual_scale(t, nt_splat((float)step));
}

NT_INLINE void apply_to_rows(const nt_node *node, const nt_samples *const inputs[3], nt_span rows,
                             nt_samples *out, int axes)
{
#define A nt_dual_load(inputs[0]->channels, i, axes)
#define B nt_dual_load(inputs[1]->channels, i, axes)
#define C nt_dual_load(inputs[2]->channels, i, axes)
#define EACH_IS(result)                                \
    NT_EACH_VECTOR(i, rows) {                          \
        nt_dual_store(out->channels, i, axes, result); \
    }                                                  \
    return
    const nt_node own = *node; /* a copy, which the stores cannot alias */
    switch (own.kind) {
    case NT_NODE_CONSTANT:
        EACH_IS(nt_dual_constant((float)own.constant));
    case NT_NODE_ADD:
        EACH_IS(nt_dual_add(A, B));
    case NT_NODE_SUBTRACT:
        EACH_IS(nt_dual_subtract(A, B));
    case NT_NODE_MULTIPLY:
        EACH_IS(nt_dual_multiply(A, B));
    case NT_NODE_MIN:
        EACH_IS(nt_dual_select(A.value <= B.value, A, B));
    case NT_NODE_MAX:
        EACH_IS(nt_dual_select(A.value >= B.value, A, B));
    case NT_NODE_BLEND:
        EACH_IS(blend(A, B, nt_dual_saturate(C)));
    case NT_NODE_SMOOTHSTEP:
        EACH_IS(nt_dual_smoothstep(fraction_between(A, own.edges[0], own.edges[1])));
    case NT_NODE_TERRACE:
        EACH_IS(terrace(A, own.terrace.step, own.terrace.sharpness));
    case NT_NODE_CURVE: {
        cubics curve;
        lay_cubics(&curve, &node->curve);
        EACH_IS(through_curve(&curve, A));
    }
    case NT_NODE_FRACTAL:
        return;
    }
#undef A
#undef B
#undef C
#undef EACH_IS
}

static void apply(const nt_node *node, const nt_samples *const inputs[3], const nt_block *block,
                  nt_samples *out)
{
    if (block->slopes) {
        apply_to_rows(node, inputs, block->rows, out, 2);
    } else {
        apply_to_rows(node, inputs, block->rows, out, 0);
    }
}

static void normalise(const nt_samples *input, const double range[2], const nt_block *block,
                      nt_samples *out)
{
    const double from = range[0];
    const double to = range[1];
    const int axes = block->slopes ? 2 : 0;
    NT_EACH_VECTOR(i, block->rows) {
        nt_dual h =
            nt_dual_saturate(fraction_between(nt_dual_load(input->channels, i, axes), from, to));
        /* A skipped branch may change the sign of a zero; adding 0 drops it. */
        nt_dual_store(out->channels, i, axes, nt_dual_add(h, nt_dual_constant(0)));
    }
}

const nt_operator_kernels NT_ISA_NAME(nt_operators) = {apply, normalise, stays_within};
