#include "geo/mercator.h"
#include "place.h"

typedef enum { X, Y, LONGITUDE, LATITUDE, PITCH } coordinate;

typedef struct {
    coordinate which;
    double width;
} coordinate_settings;

static const nt_choice coordinates[] = {{"x", X},          {"y", Y},         {"lon", LONGITUDE},
                                        {"lat", LATITUDE}, {"pitch", PITCH}, {0}};

static const nt_option options[] = {
    {"coordinate", NULL, NT_OPTION_CHOICE, 0, 0, coordinates, NULL,
     "x or y in metres east and south of the map's north-west corner, lon or lat in degrees, or "
     "pitch, the metres between pixels at this level of detail.",
     offsetof(coordinate_settings, which)},
};

static bool parse(void *settings, const nt_node_text *text, nt_error *error)
{
    (void)error;
    coordinate_settings *own = settings;
    own->width = text->world->ground.width;
    return true;
}

/* Its change across one world unit. */
static double span_of(const coordinate_settings *own)
{
    return own->which <= Y ? own->width : 360;
}

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)inputs;
    const coordinate_settings *own = settings;
    const double slope = span_of(own) * fmax(region->stretch, 1);
    const bool flat = region->surface == NT_PLANE;
    const double far = flat ? region->extent : own->which == Y ? 1 + NT_MERCATOR_OVERHANG : 1;
    const double low = flat || own->which == Y ? -far : 0;
    if (own->which == PITCH) {
        return (nt_bounds){0, own->width, 0};
    }
    if (own->which == LATITUDE) {
        return (nt_bounds){-90, 90, slope};
    }
    return own->which == LONGITUDE
               ? (nt_bounds){nt_mercator_longitude(low), nt_mercator_longitude(far), slope}
               : (nt_bounds){own->width * low, own->width * far, slope};
}

NT_INLINE nt_precise coordinate_at(coordinate_settings own, const place_reader *places, int pixel,
                                   int axes)
{
    return own.which <= Y
               ? nt_precise_affine(map_along(places, own.which == Y, pixel, axes), own.width, 0)
               : degrees_along(places, own.which == LATITUDE, pixel, axes);
}

/* Like the fading of an octave, it counts as having no slope. */
NT_INLINE nt_precise pitch_at(const place_reader *places, double width, int pixel)
{
    return (nt_precise){.value =
                            width / nt_at_least(detail_at(places->positions.detail, pixel), 1)};
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    const coordinate_settings own = *(const coordinate_settings *)settings;
    const place_reader places = read_places(node);
    const double steepest = STEEPEST_STRETCH * span_of(&own);
    if (own.which == PITCH) {
        FILL_PRECISELY(out, node->block, pitch_at(&places, own.width, pixel), 0);
        return out;
    }
    FILL_PRECISELY(out, node->block, coordinate_at(own, &places, pixel, axes), steepest);
    return out;
}

const nt_node_kind NT_ISA_NAME(nt_coordinate_kind) = {
    .key = "coordinate",
    .help = "Where the point lies.",
    .keys = {NT_OPTIONS(options)},
    .settings_size = sizeof(coordinate_settings),
    .parse = parse,
    .repeat = nt_never_repeats,
    .bounds = bounds,
    .evaluate = evaluate,
};
