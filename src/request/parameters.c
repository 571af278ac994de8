#include "parameters.h"
#include "graph/fractal_options.h"
#include "place_list.h"
#include "world/features/read.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

static const nt_choice edges[] = {{"center", NT_EDGE_CENTER}, {"shared", NT_EDGE_SHARED}, {0}};
static const nt_choice detail_words[] = {{"auto", NT_DETAIL_AUTO}, {0}};
static const nt_choice loop_words[] = {{"0", 0}, {"never", 0}, {0}};
#define FORMAT_CHOICE(ID, name) {#name, NT_FORMAT_##ID},
static const nt_choice formats[] = {NT_NAMED_FORMATS(FORMAT_CHOICE){0}};
static const nt_choice depths[] = {{"8", 8}, {"16", 16}, {"32", 32}, {0}};
static const nt_choice conventions[] = {{"opengl", NT_OPENGL}, {"directx", NT_DIRECTX}, {0}};
const nt_choice nt_projection_choices[] = {{"mercator", NT_PROJECTION_MERCATOR},
                                           {"geographic", NT_PROJECTION_GEOGRAPHIC},
                                           {"equirectangular", NT_PROJECTION_GEOGRAPHIC},
                                           {"cube", NT_PROJECTION_CUBE},
                                           {"local", NT_PROJECTION_LOCAL},
                                           {0}};
static const nt_choice faces[] = {
    {"px", NT_PX}, {"nx", NT_NX}, {"py", NT_PY}, {"ny", NT_NY}, {"pz", NT_PZ}, {"nz", NT_NZ}, {0}};

#define AT(member) offsetof(nt_spec, member)
#define ANY_PLACE -NT_MAX_COORDINATE, NT_MAX_COORDINATE

static const nt_option tile_options[] = {
    {"z", NULL, NT_OPTION_INTEGER, -16, 30, NULL, "0",
     "The zoom level. At 0, one tile covers the map.", AT(window.z)},
    {"x", NULL, NT_OPTION_INTEGER, INT32_MIN, INT32_MAX, NULL, "0",
     "The tile's column, counted eastwards.", AT(window.x)},
    {"y", NULL, NT_OPTION_INTEGER, INT32_MIN, INT32_MAX, NULL, "0",
     "The tile's row, counted southwards.", AT(window.y)},
    {"size", NULL, NT_OPTION_SIZE, 1, NT_MAX_SIZE, NULL, "256",
     "Pixels along each side of a tile. For a window, WxH, or its longer side. A server takes no "
     "more than its max_size.",
     AT(window.size)},
    {"edge", NULL, NT_OPTION_CHOICE, 0, 0, edges, "center",
     "Where samples lie: at pixel centres, for maps, or out to the tile's border, for meshes.",
     AT(window.edge)},
    {"detail", NULL, NT_OPTION_INTEGER, -16, 30, detail_words, "auto",
     "Shows the detail of a 256 px tile at this zoom, whatever the pixel pitch, so that chunks of "
     "different sizes agree where they meet. With auto, the detail follows the pixels.",
     AT(detail)},
};

_Static_assert(AT(window.height) == AT(window.size) + sizeof(int64_t), "size is read into both");

static const nt_option window_options[] = {
    {"center", "centre", NT_OPTION_PAIR, ANY_PLACE, NULL, "",
     "The middle of a window: x,y in metres on the plane, and lon,lat on the sphere.",
     AT(view.centre)},
    {"extent", NULL, NT_OPTION_SIDES, 1e-18, 1e19, NULL, "",
     "The metres across that window, and down it. With one number, its pixels are square.",
     AT(view.extent)},
    {"bbox", NULL, NT_OPTION_BOX, -360, 360, NULL, "",
     "A window as west,south,east,north in degrees. A west past the east crosses the antimeridian.",
     AT(view.box)},
    {"resolution", NULL, NT_OPTION_NUMBER, 1e-9, 1e12, NULL, "",
     "The metres a pixel at a window's middle, in place of size; or with center, of extent.",
     AT(view.resolution)},
    {"projection", NULL, NT_OPTION_CHOICE, 0, 0, nt_projection_choices, "",
     "How the sphere is laid flat. The default is local with center, and else mercator; but a "
     "GeoTIFF of heights in a bbox is local, or geographic if the box is too wide for that. "
     "Without "
     "center or bbox, geographic is the whole planet.",
     AT(view.projection)},
    {"face", NULL, NT_OPTION_CHOICE, 0, 0, faces, "",
     "A face of the cube, as OpenGL has them: +y is north, +z at longitude 0, and +x at 90 east.",
     AT(view.face)},
};

static const nt_option wavelength_option[] = {NT_WAVELENGTH_OPTION(AT(wavelength))};

static const nt_option field_options[] = {
    {"world", NULL, NT_OPTION_TEXT, 0, NT_WORLD_NAME_SIZE - 1, NULL, "",
     "A world's name. It replaces the noise parameters, and brings its own surface, width, "
     "elevation and bump.",
     AT(world_name)},
    {"knobs", NULL, NT_OPTION_TEXT, 0, NT_KNOB_SETTINGS_SIZE - 1, NULL, "",
     "Values for a world's knobs, as in sea_level:50,warmth:-4. /worlds lists them.", AT(knobs)},
    {"seed", NULL, NT_OPTION_INTEGER, -NT_MAX_SEED, NT_MAX_SEED, NULL, "0",
     "Each seed gives unrelated terrain.", AT(field.seed)},
    {"time", NULL, NT_OPTION_NUMBER, -1e13, 1e13, NULL, "0",
     "The terrain changes smoothly with time, and is largely new after 2 units.", AT(field.time)},
    {"loop", NULL, NT_OPTION_INTEGER, 2, 1e6, loop_words, "0",
     "Time repeats after this many units. With 0, it never does.", AT(field.loop)},
    {"surface", NULL, NT_OPTION_CHOICE, 0, 0, nt_surface_choices, "plane",
     "An endless plane, or a planet seen in Web Mercator.", AT(field.surface)},
    {"width", NULL, NT_OPTION_NUMBER, NT_MIN_WIDTH, NT_MAX_MAGNITUDE, NULL,
     NT_STRING(NT_EQUATOR_METRES),
     "Metres across the map, or round the sphere. Slopes and shading follow it.", AT(width)},
};

static const nt_option image_options[] = {
    {"layer", NULL, NT_OPTION_CHOICE, 0, 0, nt_layer_choices, "height", "What the pixels show.",
     AT(layer)},
    {"channels", NULL, NT_OPTION_TEXT, 0, sizeof((nt_spec *)NULL)->channels - 1, NULL, "",
     "One to four of a world's nodes, separated by commas, as grey, RGB or RGBA.", AT(channels)},
    {"format", NULL, NT_OPTION_CHOICE, 0, 0, formats, "png",
     "A PNG; bare little-endian samples with the top row first; a GeoTIFF; a vector tile, which "
     "is layer=vector; or a glTF level, with the layer as its texture.",
     AT(format)},
    {"depth", NULL, NT_OPTION_CHOICE, 0, 0, depths, NULL,
     "Bits in a sample. Each layer has its own default. 32 is a float, and needs raw or tiff.",
     AT(depth)},
    {"range", NULL, NT_OPTION_PAIR, NT_ANY_NUMBER, NULL, "0,1",
     "The heights, or values of channels, that become black and white.", AT(range)},
    {"elevation", NULL, NT_OPTION_PAIR, -NT_MAX_MAGNITUDE, NT_MAX_MAGNITUDE, NULL, "-8000,8000",
     "The metres at height 0 and at height 1.", AT(elevation)},
    {"precision", NULL, NT_OPTION_NUMBER, 0, 10000, NULL, "0",
     "Metres to round elevations to, for smaller files. With 0, the encoding's own step. "
     "For a level, how far its mesh may stray; with 0, an eighth of a pixel or less.",
     AT(precision)},
    {"bump", NULL, NT_OPTION_NUMBER, -NT_MAX_BUMP, NT_MAX_BUMP, NULL, "0.2",
     "How tall height 1 stands, in widths of the map. More gives steeper normals. With a world or "
     "a width, the default follows elevation and width.",
     AT(bump)},
    {"convention", NULL, NT_OPTION_CHOICE, 0, 0, conventions, "opengl",
     "Whether a normal's green points up the image (opengl) or down it (directx).", AT(convention)},
    {"exaggeration", NULL, NT_OPTION_NUMBER, 0, 100, NULL, "1", "The strength of the shading.",
     AT(exaggeration)},
};

static const nt_option point_options[] = {
    {"at", NULL, NT_OPTION_PAIR, ANY_PLACE, NULL, NULL,
     "The point as u,v, where the map runs from 0,0 in the north-west to 1,1.",
     offsetof(nt_point_options, at)},
    {"place", NULL, NT_OPTION_PAIR, ANY_PLACE, NULL, NULL,
     "The point as world files write it, in place of at: x,y in metres on the plane, and lon,lat "
     "on the sphere.",
     offsetof(nt_point_options, place)},
    {"lon", "lng", NT_OPTION_NUMBER, -1e6, 1e6, NULL, NULL,
     "The point's longitude in degrees. Give it with lat, in place of at.",
     offsetof(nt_point_options, lon)},
    {"lat", NULL, NT_OPTION_NUMBER, -90, 90, NULL, NULL, "The point's latitude in degrees.",
     offsetof(nt_point_options, lat)},
};

static const nt_option points_options[] = {
    {"path", NULL, NT_OPTION_TEXT, 0, sizeof((nt_point_options *)NULL)->path - 1, NULL, NULL,
     "Places as A,B;A,B, where each is x,y in metres on the plane, and lon,lat on the sphere. A "
     "POST gives them as GeoJSON instead.",
     offsetof(nt_point_options, path)},
    {"samples", NULL, NT_OPTION_INTEGER, 2, NT_MAX_PLACES, NULL, NULL,
     "Samples this many places instead, spaced evenly along the line through them.",
     offsetof(nt_point_options, samples)},
    {"y_axis", NULL, NT_OPTION_CHOICE, 0, 0, nt_y_axis_choices, NULL,
     "On the plane, which way the places' y runs: south as elsewhere, or north as in a GeoTIFF, "
     "where the map's y is negative.",
     offsetof(nt_point_options, y_axis)},
};

#define SEARCH(member) offsetof(nt_point_options, search.member)

static const nt_option gazetteer_options[] = {
    {"kind", NULL, NT_OPTION_CHOICE, 0, 0, nt_place_kinds, NULL, "Only places of this kind.",
     SEARCH(kind)},
    {"q", NULL, NT_OPTION_TEXT, 0, NT_PLACE_NAME_SIZE - 1, NULL, NULL,
     "Only places with this in their name, in any case.", SEARCH(words)},
    {"limit", NULL, NT_OPTION_INTEGER, 1, 10000, NULL, "100", "The most places to list.",
     SEARCH(limit)},
    {"id", NULL, NT_OPTION_INTEGER, 0, INT32_MAX, NULL, NULL,
     "Only this place, with its full shape.", SEARCH(id)},
};

static const nt_choice languages[] = {{"glsl", NT_GLSL}, {"godot", NT_GODOT}, {0}};

static const nt_option shader_options[] = {
    {"language", NULL, NT_OPTION_CHOICE, 0, 0, languages, "glsl",
     "A function in GLSL ES 3.00, or a whole spatial shader for Godot.",
     offsetof(nt_point_options, language)},
};

/* The table is these, one after another. */
static const struct part {
    nt_group group;
    const nt_option *options;
    size_t count;
    size_t offset; /* of the options' own record */
} parts[] = {
    {NT_GROUP_TILE, tile_options, NT_COUNT(tile_options), 0},
    {NT_GROUP_WINDOW, window_options, NT_COUNT(window_options), 0},
    {NT_GROUP_NOISE, nt_fractal_options, NT_FRACTAL_URL_OPTIONS, AT(field.fractal)},
    {NT_GROUP_NOISE, wavelength_option, NT_COUNT(wavelength_option), 0},
    {NT_GROUP_FIELD, field_options, NT_COUNT(field_options), 0},
    {NT_GROUP_IMAGE, image_options, NT_COUNT(image_options), 0},
    {NT_GROUP_POINT, point_options, NT_COUNT(point_options), 0},
    {NT_GROUP_POINTS, points_options, NT_COUNT(points_options), 0},
    {NT_GROUP_GAZETTEER, gazetteer_options, NT_COUNT(gazetteer_options), 0},
    {NT_GROUP_SHADER, shader_options, NT_COUNT(shader_options), 0},
};

static const char common[] = "world type fractal frequency octaves gain seed time layer";

_Static_assert(NT_COUNT(tile_options) + NT_COUNT(window_options) + NT_FRACTAL_URL_OPTIONS +
                       NT_COUNT(wavelength_option) + NT_COUNT(field_options) +
                       NT_COUNT(image_options) + NT_COUNT(point_options) +
                       NT_COUNT(points_options) + NT_COUNT(gazetteer_options) +
                       NT_COUNT(shader_options) <=
                   NT_MAX_PARAMETERS,
               "each parameter needs a bit of nt_spec's `given`");

static nt_parameter_table table;

static void join_parts(void)
{
    for (const struct part *part = parts; part < parts + NT_COUNT(parts); part++) {
        for (size_t i = 0; i < part->count; i++, table.count++) {
            table.options[table.count] = part->options[i];
            table.options[table.count].offset += part->offset;
            table.groups[table.count] = part->group;
            table.group_bits[part->group] |= nt_parameter_bit(&table.options[table.count]);
        }
    }
    table.spec_count = (size_t)__builtin_ctzll(table.group_bits[NT_GROUP_POINT]);
    nt_option_set_defaults(table.options, table.spec_count, &table.defaults);
    table.defaults.view = (nt_view){.centre = {NAN, NAN}, .box = {NAN, NAN, NAN, NAN}};
}

const nt_parameter_table *nt_parameters(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, join_parts);
    return &table;
}

const nt_option *nt_parameter_at(size_t index)
{
    const nt_parameter_table *all = nt_parameters();
    return index < all->spec_count ? &all->options[index] : NULL;
}

const nt_option *nt_parameter_named(const char *name)
{
    const nt_parameter_table *all = nt_parameters();
    return nt_option_find(all->options, all->count, nt_text_of(name), NULL, NULL);
}

uint64_t nt_parameter_bit(const nt_option *option)
{
    return UINT64_C(1) << (option - table.options);
}

const nt_option *nt_first_parameter(uint64_t bits)
{
    return &table.options[__builtin_ctzll(bits)];
}

bool nt_parameter_is_common(const nt_option *option)
{
    return nt_list_holds(common, nt_text_of(option->name));
}

const char *nt_group_name(nt_group group)
{
    static const char *const names[NT_GROUP_COUNT] = {
        "tile", "window", "noise", "field", "image", "point", "points", "gazetteer", "shader"};
    return names[group];
}

void nt_spec_set_defaults(nt_spec *spec, const nt_world *world)
{
    *spec = nt_parameters()->defaults;
    if (world != NULL) {
        spec->world = world;
        spec->field.graph = world->graph;
        spec->field.surface = world->surface;
        spec->width = world->width;
        spec->bump = world->bump;
        memcpy(spec->elevation, world->elevation, sizeof spec->elevation);
    }
}

bool nt_spec_was_given(const nt_spec *spec, const char *name)
{
    const nt_option *option = nt_parameter_named(name);
    return option != NULL && (spec->given & nt_parameter_bit(option));
}

void nt_spec_note_effect(nt_spec *spec, const char *name)
{
    spec->effective |= nt_parameter_bit(nt_parameter_named(name));
}
