#include "pointwise.h"

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)region;
    return (nt_bounds){least_magnitude(inputs[0]), nt_magnitude_of(inputs[0]), inputs[0].slope};
}

NT_INLINE nt_dual magnitude(nt_dual x)
{
    return nt_dual_chain(x, nt_abs(x.value), nt_select(x.value < 0, nt_splat(-1), nt_splat(1)));
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    (void)settings;
    const nt_samples *a = node->input(node, 0);
    FILL(out, node->block, magnitude(PIXELS(a)));
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_abs_kind) = {
    .key = "abs",
    .help = "The input without its sign.",
    .least_inputs = 1,
    .most_inputs = 1,
    .arity = 1,
    .bounds = bounds,
    .evaluate = evaluate,
};
