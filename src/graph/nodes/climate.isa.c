#include "solve/climate/climate.h"
#include "graph/climate.h"
#include "place_keys.h"
#include "pointwise.h"
#include "raster_reader.h"
#include "solve/climate/weather.h"

#define AT(member) offsetof(nt_climate_settings, member)

/* Rainfall has only the first. */
static const nt_option options[] = {
    {"latitude", NULL, NT_OPTION_NUMBER, -90, 90, NULL, "45",
     "Where the whole of a plane lies, in degrees. A sphere has latitudes of its own.",
     AT(latitude)},
    {"equator", NULL, NT_OPTION_NUMBER, -1000, 1000, NULL, "27",
     "°C over the open sea on the equator.", AT(equator)},
    {"pole", NULL, NT_OPTION_NUMBER, -1000, 1000, NULL, "-22", "°C over the open sea on a pole.",
     AT(pole)},
    {"lapse", NULL, NT_OPTION_NUMBER, 0, 1000, NULL, "6.5",
     "The °C that it cools by with each kilometre of height.", AT(lapse)},
};

static nt_bounds bound_rain(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)inputs;
    return nt_raster_bounds(0, NT_GREATEST_RAINFALL, region);
}

static nt_bounds bound_temperature(const void *settings, const nt_bounds inputs[],
                                   const nt_region *region)
{
    const nt_climate_settings *own = settings;
    const double lapse = own->lapse / 1000;
    const double ends[] = {own->equator + NT_LEAST_CHILL * (own->pole - own->equator),
                           own->equator + NT_GREATEST_CHILL * (own->pole - own->equator)};
    const nt_bounds at_sea =
        nt_raster_bounds(fmin(ends[0], ends[1]), fmax(ends[0], ends[1]), region);
    return (nt_bounds){at_sea.low - lapse * fmax(inputs[0].high, 0),
                       at_sea.high - lapse * fmax(inputs[0].low, 0),
                       at_sea.slope + lapse * inputs[0].slope};
}

NT_INLINE nt_precise temperature_at(const nt_climate_settings *own, nt_precise chill,
                                    nt_precise ground)
{
    return nt_precise_mix(
        nt_splat_doubles(1), nt_precise_affine(chill, own->pole - own->equator, own->equator),
        nt_splat_doubles(-own->lapse / 1000), nt_precise_clamp(ground, 0, NT_MAX_VALUE));
}

static const nt_samples *evaluate_temperature(const void *settings, const nt_evaluation *node,
                                              nt_samples *out)
{
    const nt_samples *ground = node->input(node, 0);
    const nt_samples *chill = NT_ISA_NAME(nt_read_raster)(settings, node, out);
    FILL_PRECISELY(out, node->block,
                   temperature_at(settings, PRECISE_PIXELS(chill), PRECISE_PIXELS(ground)),
                   0x1p120);
    return out;
}

#define OF_CLIMATE                                                                     \
    .least_inputs = 1, .most_inputs = 1, .settings_size = sizeof(nt_climate_settings), \
    .corrections = 1, .repeat = nt_never_repeats, .solver = &nt_climate_solver

const nt_node_kind NT_ISA_NAME(nt_rainfall_kind) = {
    .key = "rainfall",
    .help = "The mm a year that winds bring from the sea, over ground in metres.",
    OF_CLIMATE,
    .keys = {options, 1},
    .bounds = bound_rain,
    .evaluate = NT_ISA_NAME(nt_read_raster),
    .quantity = NT_CLIMATE_RAIN,
};

const nt_node_kind NT_ISA_NAME(nt_temperature_kind) = {
    .key = "temperature",
    .help = "The yearly mean in °C, over ground in metres.",
    OF_CLIMATE,
    .arity = 1,
    .keys = {NT_OPTIONS(options)},
    .bounds = bound_temperature,
    .evaluate = evaluate_temperature,
    .quantity = NT_CLIMATE_CHILL,
};
