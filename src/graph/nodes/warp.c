#include "base/number.h"
#include "lattice.h"

typedef struct {
    nt_warp warp;
    nt_repeat repeat;
    double metres;
    nt_lattice_keys keys;
} warp_settings;

#define AT(member) offsetof(warp_settings, member)

static const nt_option options[] = {
    {"distance", NULL, NT_OPTION_NUMBER, 0, 1, NULL, "",
     "The farthest that a point moves, in widths of the map.", AT(warp.distance)},
    {"metres", NULL, NT_OPTION_NUMBER, 0, NT_MAX_MAGNITUDE, NULL, "",
     "The same in metres, in place of distance.", AT(metres)},
    {"frequency", NULL, NT_OPTION_NUMBER, NT_MIN_FREQUENCY, NT_MAX_FREQUENCY, NULL, "",
     "Cells of the first octave across the map.", AT(warp.frequency)},
    {"octaves", NULL, NT_OPTION_INTEGER, 1, NT_MAX_WARP_OCTAVES, NULL, "1",
     "Layers of ever finer displacement.", AT(warp.octaves)},
    {"repeat", NULL, NT_OPTION_CHOICE, 0, 0, nt_repeat_choices, "none",
     "The axes along which it repeats.", AT(repeat)},
    NT_LATTICE_OPTIONS(warp_settings),
};

static bool parse(void *settings, const nt_node_text *text, nt_error *error)
{
    warp_settings *own = settings;
    const double width = text->world->ground.width;
    const bool has_metres = cJSON_HasObjectItem(text->json, "metres");
    const bool has_distance = cJSON_HasObjectItem(text->json, "distance");
    if (has_metres && has_distance) {
        return nt_refuse(error, "distance", "give either \"distance\" or \"metres\", not both");
    }
    if (!has_metres && !has_distance) {
        return nt_refuse(
            error, "distance",
            "\"distance\" is missing; give it in widths of the map, or give \"metres\"");
    }
    if (own->metres > width) {
        return nt_refuse(error, "metres", "metres must be at most the world's width, %s",
                         NT_NUMBER(width));
    }
    own->warp.distance = has_metres ? own->metres / width : own->warp.distance;
    return nt_parse_lattice(&own->keys, text, &own->warp.frequency, error) &&
           (own->warp.frequency > 0 ||
            nt_refuse(error, "frequency",
                      "\"frequency\" is missing; give it, or a \"wavelength\" in metres")) &&
           nt_repeat_check(own->repeat, "frequency", own->warp.frequency, error);
}

static nt_repeat repeat(const void *settings)
{
    const warp_settings *own = settings;
    return own->repeat;
}

static nt_region bound_space(const void *settings, const nt_region *parent, nt_cost *total)
{
    const warp_settings *own = settings;
    return nt_bound_warp(&own->warp, own->repeat, parent, total);
}

static void move(const void *settings, const nt_field *field, const nt_located *parent,
                 nt_located *moved)
{
    const warp_settings *own = settings;
    const nt_source source = nt_source_of(field, &own->keys);
    nt_positions_warp(moved->positions, parent->positions, &own->warp, own->repeat, &source);
}

const nt_node_kind nt_warp_kind = {
    .key = "warp",
    .help = "A node at positions that smooth noise displaces.",
    .least_inputs = 1,
    .most_inputs = 1,
    .arity = 1,
    .keys = {NT_OPTIONS(options)},
    .settings_size = sizeof(warp_settings),
    .parse = parse,
    .repeat = repeat,
    .bound_space = bound_space,
    .move = move,
};
