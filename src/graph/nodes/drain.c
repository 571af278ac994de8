/* A drain, and the nodes that show its water. */
#include "graph/graph.h"
#include "place_keys.h"

#define USUAL_RAIN 1000 /* mm a year */

/* In cells that are never narrower than 2^-31 of the map, heights differ by less than the whole. */
static nt_bounds within(double low, double high, nt_bounds ground)
{
    return (nt_bounds){low, high, 0x1p31 * (high - low) + 4 * ground.slope};
}

static double highest(nt_bounds ground)
{
    return fmax(ground.high, 0) + NT_GREATEST_DRAINED_RELIEF;
}

static nt_bounds bound_height(const void *settings, const nt_bounds inputs[],
                              const nt_region *region)
{
    (void)settings, (void)region;
    return within(fmin(inputs[0].low, 0) - NT_DEEPEST_CUT, highest(inputs[0]), inputs[0]);
}

static nt_bounds bound_water(const void *settings, const nt_bounds inputs[],
                             const nt_region *region)
{
    (void)settings, (void)region;
    return within(0, highest(inputs[0]), inputs[0]);
}

static nt_bounds bound_flow(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)inputs, (void)region;
    return (nt_bounds){0, NT_GREATEST_FLOW, 0};
}

static nt_bounds bound_cover(const void *settings, const nt_bounds inputs[],
                             const nt_region *region)
{
    (void)settings, (void)inputs, (void)region;
    return (nt_bounds){0, 1, 0};
}

static const nt_samples *evaluate_height(const void *settings, const nt_evaluation *node,
                                         nt_samples *out)
{
    (void)settings;
    node->drain(node, NT_DRAINED_HEIGHT, out);
    return out;
}

static const nt_samples *evaluate_water(const void *settings, const nt_evaluation *node,
                                        nt_samples *out)
{
    (void)settings;
    node->drain(node, NT_DRAINED_WATER, out);
    return out;
}

static const nt_samples *evaluate_flow(const void *settings, const nt_evaluation *node,
                                       nt_samples *out)
{
    (void)settings;
    node->drain(node, NT_DRAINED_FLOW, out);
    return out;
}

static const nt_samples *evaluate_cover(const void *settings, const nt_evaluation *node,
                                        nt_samples *out)
{
    (void)settings;
    node->drain(node, NT_DRAINED_COVER, out);
    return out;
}

#define DRAINED .arity = 1, .is_drained = true, .pixel_time = 30, .repeat = nt_never_repeats

const nt_node_kind nt_drain_kind = {
    .key = "drain",
    .help = "Ground in metres, with valleys, lakes and rivers that reach the sea, which is where "
            "it lies below 0.",
    .least_inputs = 1,
    .most_inputs = 1,
    .named_inputs = {{"ruggedness", 0.5}, {"rain", USUAL_RAIN}},
    .keys.others = {{"ruggedness", "From 0, for plains, to 1, for high mountains; 0.5 by default.",
                     NT_INPUT_SCHEMA},
                    {"rain", "What feeds the rivers, in mm a year; 1000 by default.",
                     NT_INPUT_SCHEMA}},
    DRAINED,
    .bounds = bound_height,
    .evaluate = evaluate_height,
};

const nt_node_kind nt_flow_kind = {
    .key = "flow",
    .help =
        "For a drain node: the km² that drain through the stream here, and 0 away from streams.",
    .least_inputs = 1,
    .most_inputs = 1,
    DRAINED,
    .bounds = bound_flow,
    .evaluate = evaluate_flow,
};

const nt_node_kind nt_water_kind = {
    .key = "water",
    .help = "For a drain node: the depth of river or lake in metres, and 0 on dry ground.",
    .least_inputs = 1,
    .most_inputs = 1,
    DRAINED,
    .bounds = bound_water,
    .evaluate = evaluate_water,
};

/* For painters alone. */
const nt_node_kind nt_water_cover_kind = {DRAINED, .bounds = bound_cover,
                                          .evaluate = evaluate_cover};
