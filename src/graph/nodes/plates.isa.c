/* A planet's plates, and the nodes that show its coast and its belts. */
#include "solve/plates/plates.h"
#include "place_keys.h"
#include "raster_reader.h"

#include <xxhash.h>

#define AT(member) offsetof(nt_plates_settings, member)

static const nt_option options[] = {
    {"plates", NULL, NT_OPTION_NUMBER, NT_LEAST_PLATES, NT_MAX_PLATES, NULL, NULL,
     "The pieces that the first supercontinent breaks into. It is rounded.", AT(count)},
    {"ocean", NULL, NT_OPTION_NUMBER, 0.05, 0.98, NULL, "0.7",
     "The share of the sphere that lies below 0.", AT(ocean)},
};

/* Counts that round alike share a solution. */
static bool parse(void *settings, const nt_node_text *text, nt_error *error)
{
    (void)error;
    nt_plates_settings *own = settings;
    own->count = round(own->count);
    const double numbers[] = {own->count, own->ocean, text->world->ground.width};
    *text->identity = XXH3_64bits_withSeed(numbers, sizeof numbers, text->stream);
    return true;
}

static nt_bounds bound_height(const void *settings, const nt_bounds inputs[],
                              const nt_region *region)
{
    (void)settings, (void)inputs;
    return nt_raster_bounds(NT_LOWEST_CRUST, NT_HIGHEST_CRUST, region);
}

static nt_bounds bound_age(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)inputs;
    return nt_raster_bounds(0, NT_OLDEST_BELT, region);
}

/* A view's settings are the planet's width. */
static bool parse_view(void *settings, const nt_node_text *text, nt_error *error)
{
    (void)error;
    *(double *)settings = text->world->ground.width;
    return true;
}

static nt_bounds bound_front(const void *settings, const nt_bounds inputs[],
                             const nt_region *region)
{
    (void)inputs;
    const double widest = NT_WIDEST_BELT * *(const double *)settings;
    return nt_raster_bounds(-widest, widest, region);
}

static nt_bounds bound_grain(const void *settings, const nt_bounds inputs[],
                             const nt_region *region)
{
    (void)inputs;
    return nt_raster_bounds(0, *(const double *)settings / 2, region);
}

static nt_bounds bound_coast(const void *settings, const nt_bounds inputs[],
                             const nt_region *region)
{
    const double farthest = bound_grain(settings, inputs, region).high;
    return nt_raster_bounds(-farthest, farthest, region);
}

#define READS(QUANTITY)                                                              \
    .solver = &nt_plates_solver, .quantity = (QUANTITY), .repeat = nt_never_repeats, \
    .evaluate = NT_ISA_NAME(nt_read_raster)
#define VIEW(QUANTITY)                                                         \
    READS(QUANTITY), .view_of = "plates", .least_inputs = 1, .most_inputs = 1, \
                     .settings_size = sizeof(double), .parse = parse_view

const nt_node_kind NT_ISA_NAME(nt_plates_kind) = {
    .key = "plates",
    .help = "The height of a planet's crust in metres, after its plates have drifted.",
    .keys = {NT_OPTIONS(options)},
    .settings_size = sizeof(nt_plates_settings),
    .parse = parse,
    READS(NT_CRUST_HEIGHT),
    .bounds = bound_height,
};

const nt_node_kind NT_ISA_NAME(nt_coast_kind) = {
    .key = "coast",
    .help = "For a plates node: metres inside its coast; negative at sea.",
    VIEW(NT_COAST_DISTANCE),
    .bounds = bound_coast,
};

const nt_node_kind NT_ISA_NAME(nt_belt_front_kind) = {
    .key = "belt_front",
    .help = "For a plates node: metres inside the front of a mountain belt; negative outside.",
    VIEW(NT_BELT_FRONT),
    .bounds = bound_front,
};

const nt_node_kind NT_ISA_NAME(nt_belt_age_kind) = {
    .key = "belt_age",
    .help = "For a plates node: the millions of years since the nearest belt rose.",
    VIEW(NT_BELT_AGE),
    .bounds = bound_age,
};

const nt_node_kind NT_ISA_NAME(nt_belt_grain_kind) = {
    .key = "belt_grain",
    .help = "For a plates node: metres across the nearest belt, so that its contours run along it.",
    VIEW(NT_BELT_GRAIN),
    .bounds = bound_grain,
};
