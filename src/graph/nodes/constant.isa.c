#include "pointwise.h"

/* A number among another node's inputs. Its settings are that double. */
static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)inputs, (void)region;
    const double value = *(const double *)settings;
    return (nt_bounds){value, value, 0};
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    const nt_dual value = nt_dual_constant((float)*(const double *)settings);
    FILL(out, node->block, value);
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_constant_kind) = {
    .bounds = bounds,
    .evaluate = evaluate,
};
