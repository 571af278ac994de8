#include "pointwise.h"

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    return (nt_bounds){a.low - b.high, a.high - b.low, a.slope + b.slope};
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    (void)settings;
    const nt_samples *a = node->input(node, 0);
    const nt_samples *b = node->input(node, 1);
    FILL(out, node->block, nt_dual_subtract(PIXELS(a), PIXELS(b)));
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_subtract_kind) = {
    .key = "subtract",
    .help = "The first less the second.",
    .least_inputs = 2,
    .most_inputs = 2,
    .arity = 2,
    .bounds = bounds,
    .evaluate = evaluate,
};
