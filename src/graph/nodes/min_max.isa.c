#include "pointwise.h"

typedef struct {
    double smooth;
} rounding;

static const nt_option options[] = {
    {"smooth", NULL, NT_OPTION_NUMBER, 0, NT_MAX_MAGNITUDE, NULL, "0",
     "Rounds off the crease, wherever two inputs differ by less than this.",
     offsetof(rounding, smooth)},
};

static double smooth_of(const void *settings)
{
    const rounding *own = settings;
    return own->smooth >= NT_MIN_GAP ? own->smooth : 0;
}

static nt_bounds bound_min(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    return (nt_bounds){fmin(a.low, b.low) - smooth_of(settings) / 4, fmin(a.high, b.high),
                       fmax(a.slope, b.slope)};
}

static nt_bounds bound_max(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)region;
    const nt_bounds a = inputs[0];
    const nt_bounds b = inputs[1];
    return (nt_bounds){fmax(a.low, b.low), fmax(a.high, b.high) + smooth_of(settings) / 4,
                       fmax(a.slope, b.slope)};
}

/* The least for a `sign` of -1, and the greatest for 1. */
NT_INLINE nt_dual extreme(nt_dual a, nt_dual b, float sign)
{
    return nt_dual_select(sign < 0 ? a.value <= b.value : a.value >= b.value, a, b);
}

/* A parabola bridges the crease: it adds (k - |a - b|)² / 4k, and meets both sides tangentially. */
NT_INLINE nt_dual smooth_extreme(nt_dual a, nt_dual b, float sign, float k)
{
    const nt_dual chosen = extreme(a, b, sign);
    const nt_dual other = nt_dual_select(sign < 0 ? a.value <= b.value : a.value >= b.value, b, a);
    const nt_dual lead = nt_dual_subtract(chosen, other);
    const nt_floats nearness = nt_max(1 - nt_abs(lead.value) * (1 / k), nt_splat(0));
    return nt_dual_add(chosen,
                       nt_dual_chain(lead, sign * k / 4 * nearness * nearness, -0.5F * nearness));
}

NT_INLINE const nt_samples *evaluate(const void *settings, const nt_evaluation *node,
                                     nt_samples *out, float sign)
{
    const float smooth = (float)smooth_of(settings);
    const nt_samples *a = node->input(node, 0);
    const nt_samples *b = node->input(node, 1);
    if (smooth > 0) {
        FILL(out, node->block, smooth_extreme(PIXELS(a), PIXELS(b), sign, smooth));
    } else {
        FILL(out, node->block, extreme(PIXELS(a), PIXELS(b), sign));
    }
    return out;
}

static const nt_samples *evaluate_min(const void *settings, const nt_evaluation *node,
                                      nt_samples *out)
{
    return evaluate(settings, node, out, -1);
}

static const nt_samples *evaluate_max(const void *settings, const nt_evaluation *node,
                                      nt_samples *out)
{
    return evaluate(settings, node, out, 1);
}

const nt_node_kind NT_ISA_NAME(nt_min_kind) = {
    .key = "min",
    .help = "The least.",
    .least_inputs = 2,
    .most_inputs = NT_MAX_INPUTS,
    .arity = 2,
    .keys = {NT_OPTIONS(options)},
    .settings_size = sizeof(rounding),
    .bounds = bound_min,
    .evaluate = evaluate_min,
};

const nt_node_kind NT_ISA_NAME(nt_max_kind) = {
    .key = "max",
    .help = "The greatest.",
    .least_inputs = 2,
    .most_inputs = NT_MAX_INPUTS,
    .arity = 2,
    .keys = {NT_OPTIONS(options)},
    .settings_size = sizeof(rounding),
    .bounds = bound_max,
    .evaluate = evaluate_max,
};
