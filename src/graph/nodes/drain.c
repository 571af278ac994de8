/* A drain, and the nodes that show its water. */
#include "graph/graph.h"
#include "place_keys.h"
#include "solve/drainage/drainage.h"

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

static nt_bounds bound_incision(const void *settings, const nt_bounds inputs[],
                                const nt_region *region)
{
    const nt_bounds height = bound_height(settings, inputs, region);
    return within(height.low - height.high, height.high - height.low, inputs[0]);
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

/* A picture is likely to be real land, whose plains are meant to be plains. */
static bool parse(void *settings, const nt_node_text *text, nt_error *error)
{
    (void)settings, (void)error;
    const char *ground = cJSON_GetStringValue(cJSON_GetObjectItem(text->json, "drain"));
    if (!cJSON_HasObjectItem(text->json, "ruggedness") &&
        cJSON_HasObjectItem(cJSON_GetObjectItemCaseSensitive(text->siblings, ground), "image")) {
        text->inputs[NT_INPUT_RUGGEDNESS].number = 0.15;
    }
    return true;
}

#define DRAINED(QUANTITY) \
    .arity = 1, .solver = &nt_drainage_solver, .quantity = (QUANTITY), .repeat = nt_never_repeats
#define VIEW(QUANTITY) DRAINED(QUANTITY), .view_of = "drain", .least_inputs = 1, .most_inputs = 1

const nt_node_kind nt_drain_kind = {
    .key = "drain",
    .help = "Ground in metres, with valleys, lakes and rivers that reach the sea, which is where "
            "it lies below 0.",
    .least_inputs = 1,
    .most_inputs = 1,
    .named_inputs = {{"ruggedness", 0.5},
                     {"rain", NT_USUAL_RAIN},
                     {"temperature", 15},
                     {"hardness", 0},
                     {"creep", 0},
                     {"dunes", 0}},
    .keys.others =
        {{"ruggedness",
          "From 0, for plains, to 1, for high mountains; 0.5 by default, or 0.15 for an image.",
          NT_INPUT_SCHEMA},
         {"rain", "What feeds the rivers, in mm a year; 1000 by default.", NT_INPUT_SCHEMA},
         {"temperature",
          "The yearly mean in °C, which dries them, and below 2 brings ice; 15 by default.",
          NT_INPUT_SCHEMA},
         {"hardness",
          "From 0, the default, to 1, for flat beds of rock that stand as tablelands, benches and "
          "canyon walls.",
          NT_INPUT_SCHEMA},
         {"creep",
          "The metres across which soil rounds the hills, and fills smaller valleys; 0 by default.",
          NT_INPUT_SCHEMA},
         {"dunes", "The height in metres of dunes on dry ground; 0 by default.", NT_INPUT_SCHEMA}},
    .corrections = 1,
    .parse = parse,
    DRAINED(NT_DRAINED_HEIGHT),
    .bounds = bound_height,
};

const nt_node_kind nt_flow_kind = {
    .key = "flow",
    .help =
        "For a drain node: the km² that drain through the stream here, and 0 away from streams.",
    VIEW(NT_DRAINED_FLOW),
    .bounds = bound_flow,
};

const nt_node_kind nt_water_kind = {
    .key = "water",
    .help = "For a drain node: the depth of river or lake in metres, and 0 on dry ground.",
    VIEW(NT_DRAINED_WATER),
    .bounds = bound_water,
};

const nt_node_kind nt_floodplain_kind = {
    .key = "floodplain",
    .help =
        "For a drain node: towards 1 on the level ground along a large river, and 0 far from any.",
    VIEW(NT_DRAINED_FLOODPLAIN),
    .bounds = bound_share,
};

const nt_node_kind nt_incision_kind = {
    .key = "incision",
    .help = "For a drain node: the metres that it has cut below its ground; negative where it has "
            "filled a basin.",
    VIEW(NT_DRAINED_INCISION),
    .bounds = bound_incision,
};

/* For layers alone. */
const nt_node_kind nt_open_water_kind = {VIEW(NT_DRAINED_OPEN_WATER), .bounds = bound_share};
const nt_node_kind nt_seen_water_kind = {VIEW(NT_DRAINED_SEEN_WATER), .bounds = bound_share};
const nt_node_kind nt_map_water_kind = {VIEW(NT_DRAINED_MAP_WATER), .bounds = bound_share};
