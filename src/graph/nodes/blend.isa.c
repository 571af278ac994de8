#include "pointwise.h"

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    return (nt_bounds){fmin(a.low, b.low), fmax(a.high, b.high),
                       fmax(a.slope, b.slope) +
                           inputs[2].slope * (nt_magnitude_of(a) + nt_magnitude_of(b))};
}

/* Exactly a or b at the ends, so that skipping the other changes nothing. */
NT_INLINE nt_dual blend(nt_dual a, nt_dual b, nt_dual share)
{
    return nt_dual_add(nt_dual_multiply(a, nt_dual_affine(share, -1, 1)),
                       nt_dual_multiply(b, share));
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    (void)settings;
    const nt_samples *by = node->input(node, 2);
    if (stays_within(by->channels, node->block->rows, -INFINITY, 0)) {
        return node->input(node, 0);
    }
    if (stays_within(by->channels, node->block->rows, 1, INFINITY)) {
        return node->input(node, 1);
    }
    const nt_samples *a = node->input(node, 0);
    const nt_samples *b = node->input(node, 1);
    FILL(out, node->block, blend(PIXELS(a), PIXELS(b), nt_dual_saturate(PIXELS(by))));
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_blend_kind) = {
    .key = "blend",
    .help = "The first input where by is 0 or less, the second where it is 1 or more, and linear "
            "between.",
    .least_inputs = 2,
    .most_inputs = 2,
    .arity = 3,
    .named_inputs = {{"by", NAN}},
    .keys.others = {{"by", "It chooses between the inputs.", NT_INPUT_SCHEMA, .required = true}},
    .bounds = bounds,
    .evaluate = evaluate,
};
