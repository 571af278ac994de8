#include "pointwise.h"

static nt_bounds bound_min(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    return (nt_bounds){fmin(a.low, b.low), fmin(a.high, b.high), fmax(a.slope, b.slope)};
}

static const nt_samples *evaluate_min(const void *settings, const nt_evaluation *node,
                                      nt_samples *out)
{
    (void)settings;
    const nt_samples *a = node->input(node, 0);
    const nt_samples *b = node->input(node, 1);
    FILL(out, node->block,
         nt_dual_select(PIXELS(a).value <= PIXELS(b).value, PIXELS(a), PIXELS(b)));
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_min_kind) = {
    .key = "min",
    .help = "The least.",
    .least_inputs = 2,
    .most_inputs = NT_MAX_INPUTS,
    .arity = 2,
    .bounds = bound_min,
    .evaluate = evaluate_min,
};

static nt_bounds bound_max(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    return (nt_bounds){fmax(a.low, b.low), fmax(a.high, b.high), fmax(a.slope, b.slope)};
}

static const nt_samples *evaluate_max(const void *settings, const nt_evaluation *node,
                                      nt_samples *out)
{
    (void)settings;
    const nt_samples *a = node->input(node, 0);
    const nt_samples *b = node->input(node, 1);
    FILL(out, node->block,
         nt_dual_select(PIXELS(a).value >= PIXELS(b).value, PIXELS(a), PIXELS(b)));
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_max_kind) = {
    .key = "max",
    .help = "The greatest.",
    .least_inputs = 2,
    .most_inputs = NT_MAX_INPUTS,
    .arity = 2,
    .bounds = bound_max,
    .evaluate = evaluate_max,
};
