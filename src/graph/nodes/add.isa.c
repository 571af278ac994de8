#include "pointwise.h"

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    return (nt_bounds){a.low + b.low, a.high + b.high, a.slope + b.slope};
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    (void)settings;
    const nt_samples *a = node->input(node, 0);
    const nt_samples *b = node->input(node, 1);
    FILL(out, node->block, nt_dual_add(PIXELS(a), PIXELS(b)));
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_add_kind) = {
    .key = "add",
    .help = "The sum.",
    .least_inputs = 2,
    .most_inputs = NT_MAX_INPUTS,
    .arity = 2,
    .bounds = bounds,
    .evaluate = evaluate,
};
