/* A drain, and the nodes that show its water. */
#include "graph/graph.h"
#include "place_keys.h"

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

static nt_bounds bound_share(const void *settings, const nt_bounds inputs[],
                             const nt_region *region)
{
    (void)settings, (void)region;
    return within(0, 1, inputs[0]);
}

#define LOOK_UP(name, QUANTITY)                                                            \
    static bool name(const nt_lookup *at, nt_samples *out, nt_error *error)                \
    {                                                                                      \
        return nt_drain_pixels(at->drainer, &at->land, &at->pixels, QUANTITY, out, error); \
    }

LOOK_UP(look_up_height, NT_DRAINED_HEIGHT)
LOOK_UP(look_up_water, NT_DRAINED_WATER)
LOOK_UP(look_up_flow, NT_DRAINED_FLOW)
LOOK_UP(look_up_floodplain, NT_DRAINED_FLOODPLAIN)
LOOK_UP(look_up_open_water, NT_DRAINED_OPEN_WATER)
LOOK_UP(look_up_seen_water, NT_DRAINED_SEEN_WATER)
LOOK_UP(look_up_map_water, NT_DRAINED_MAP_WATER)

#define DRAINED .arity = 1, .is_drained = true, .pixel_time = 4, .repeat = nt_never_repeats

const nt_node_kind nt_drain_kind = {
    .key = "drain",
    .help = "Ground in metres, with valleys, lakes and rivers that reach the sea, which is where "
            "it lies below 0.",
    .least_inputs = 1,
    .most_inputs = 1,
    .named_inputs = {{"ruggedness", 0.5}, {"rain", NT_USUAL_RAIN}},
    .keys.others = {{"ruggedness", "From 0, for plains, to 1, for high mountains; 0.5 by default.",
                     NT_INPUT_SCHEMA},
                    {"rain", "What feeds the rivers, in mm a year; 1000 by default.",
                     NT_INPUT_SCHEMA}},
    DRAINED,
    .bounds = bound_height,
    .look_up = look_up_height,
};

const nt_node_kind nt_flow_kind = {
    .key = "flow",
    .help =
        "For a drain node: the km² that drain through the stream here, and 0 away from streams.",
    .least_inputs = 1,
    .most_inputs = 1,
    DRAINED,
    .bounds = bound_flow,
    .look_up = look_up_flow,
};

const nt_node_kind nt_water_kind = {
    .key = "water",
    .help = "For a drain node: the depth of river or lake in metres, and 0 on dry ground.",
    .least_inputs = 1,
    .most_inputs = 1,
    DRAINED,
    .bounds = bound_water,
    .look_up = look_up_water,
};

const nt_node_kind nt_floodplain_kind = {
    .key = "floodplain",
    .help =
        "For a drain node: towards 1 on the level ground along a large river, and 0 far from any.",
    .least_inputs = 1,
    .most_inputs = 1,
    DRAINED,
    .bounds = bound_share,
    .look_up = look_up_floodplain,
};

/* For layers alone. */
const nt_node_kind nt_open_water_kind = {DRAINED, .bounds = bound_share,
                                         .look_up = look_up_open_water};
const nt_node_kind nt_seen_water_kind = {DRAINED, .bounds = bound_share,
                                         .look_up = look_up_seen_water};
const nt_node_kind nt_map_water_kind = {DRAINED, .bounds = bound_share,
                                        .look_up = look_up_map_water};
