#include "pointwise.h"

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    const double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return nt_bounds_around(corners, NT_COUNT(corners),
                            a.slope * nt_magnitude_of(b) + nt_magnitude_of(a) * b.slope);
}

static bool is_zero(const nt_samples *samples, const nt_block *block)
{
    for (int channel = 0; channel < (block->slopes ? 3 : 1); channel++) {
        if (!stays_within(&samples->channels[channel], block->rows, 0, 0)) {
            return false;
        }
    }
    return true;
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    (void)settings;
    const nt_samples *a = node->input(node, 0);
    if (is_zero(a, node->block)) {
        return a;
    }
    const nt_samples *b = node->input(node, 1);
    FILL(out, node->block, nt_dual_multiply(PIXELS(a), PIXELS(b)));
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_multiply_kind) = {
    .key = "multiply",
    .help = "The product. Put a mask first: where it is zero, the rest is not computed.",
    .least_inputs = 2,
    .most_inputs = NT_MAX_INPUTS,
    .arity = 2,
    .bounds = bounds,
    .evaluate = evaluate,
};
