/* Reads the top level of a world file. */
#include "world.h"
#include "base/c_locale.h"
#include "base/json.h"
#include "base/number.h"
#include "graph/estimate.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define AT(member) offsetof(nt_world, member)
#define TEXT_AT(member) 0, sizeof((nt_world *)NULL)->member - 1, NULL, "", NULL, AT(member)

static const nt_option world_options[] = {
    {"title", NULL, NT_OPTION_TEXT, TEXT_AT(title)},
    {"description", NULL, NT_OPTION_TEXT, TEXT_AT(description)},
    {"surface", NULL, NT_OPTION_CHOICE, 0, 0, nt_surface_choices, "plane", NULL, AT(surface)},
    {"width", NULL, NT_OPTION_NUMBER, NT_MIN_WIDTH, NT_MAX_MAGNITUDE, NULL,
     NT_STRING(NT_EQUATOR_METRES), "Metres across the map, or round the sphere.", AT(width)},
    {"elevation", NULL, NT_OPTION_PAIR, -NT_MAX_MAGNITUDE, NT_MAX_MAGNITUDE, NULL, "-8000,8000",
     NULL, AT(elevation)},
    {"true_slope_zoom", NULL, NT_OPTION_NUMBER, -30, 30, NULL, NT_STRING(NT_TRUE_SLOPE_ZOOM), NULL,
     AT(true_slope_zoom)},
    {"atmosphere", NULL, NT_OPTION_SWITCH, 0, 0, NULL, "true", NULL, AT(atmosphere)},
};
static const nt_option bump_option = {
    "bump", NULL, NT_OPTION_NUMBER, -NT_MAX_BUMP, NT_MAX_BUMP, NULL, NULL, NULL, AT(bump)};
static const nt_option view_options[] = {
    {"lon", NULL, NT_OPTION_NUMBER, -180, 180, NULL, "0", NULL, AT(view.lon)},
    {"lat", NULL, NT_OPTION_NUMBER, -85, 85, NULL, "0", NULL, AT(view.lat)},
    {"zoom", NULL, NT_OPTION_NUMBER, 0, 22, NULL, "2", NULL, AT(view.zoom)},
    {"pitch", NULL, NT_OPTION_NUMBER, 0, 85, NULL, "0", NULL, AT(view.pitch)},
    {"bearing", NULL, NT_OPTION_NUMBER, -360, 360, NULL, "0", NULL, AT(view.bearing)},
};

static const nt_object_form world_form = {world_options,
                                          NT_COUNT(world_options),
                                          {{.name = "version"},
                                           {.name = "bump"},
                                           {.name = "colours"},
                                           {.name = "view"},
                                           {.name = "output"},
                                           {.name = "nodes"}}};
static const nt_object_form view_form = {NT_OPTIONS(view_options)};

static bool fail_in_key(nt_error *error, const char *key)
{
    nt_fail_at_key(error, key);
    return nt_fail_within(error, "%s", key);
}

/* Comes before all else, so that a later version is not refused for its new keys. */
static bool check_version(const cJSON *json, nt_error *error)
{
    const cJSON *version = cJSON_GetObjectItem(json, "version");
    return (cJSON_IsNumber(version) && version->valuedouble == 1) ||
           nt_refuse(error, "version", "a world is an object whose \"version\" is the number 1");
}

bool nt_elevation_check(const double elevation[2], nt_error *error)
{
    return elevation[1] - elevation[0] >= NT_MIN_GAP ||
           nt_refuse(error, "elevation",
                     "elevation must be min,max with max at least %s above min, not %s,%s",
                     NT_NUMBER(NT_MIN_GAP), NT_NUMBER(elevation[0]), NT_NUMBER(elevation[1]));
}

/* By default, normals agree with elevations. */
static bool read_bump(nt_world *world, const cJSON *bump, nt_error *error)
{
    world->bump = (world->elevation[1] - world->elevation[0]) / world->width;
    return bump == NULL || nt_option_read_json(&bump_option, bump, world, error);
}

static bool read_view(nt_world *world, const cJSON *view, nt_error *error)
{
    nt_option_set_defaults(view_form.options, view_form.count, world);
    return view == NULL || nt_read_object(view, &view_form, world, error) ||
           fail_in_key(error, "view");
}

static bool find_output(nt_graph *graph, const cJSON *output, nt_error *error)
{
    if (!cJSON_IsString(output)) {
        return nt_refuse(error, "output", "\"output\" must name the node that gives the elevation");
    }
    graph->output = nt_graph_find(graph, output->valuestring, error);
    return graph->output >= 0 || fail_in_key(error, "output");
}

static bool read_graph(nt_world *world, const cJSON *json, nt_error *error)
{
    const nt_node_context context = {{world->surface, world->width}};
    nt_graph *graph = world->graph =
        nt_graph_read(cJSON_GetObjectItem(json, "nodes"), &context, error);
    if (graph == NULL) {
        return false;
    }
    memcpy(graph->output_range, world->elevation, sizeof world->elevation);
    return find_output(graph, cJSON_GetObjectItem(json, "output"), error) &&
           nt_graph_check(graph, error) && nt_graph_bound(graph, world->surface, error);
}

/* Hashes what the JSON says, and not its layout or the order of its keys. */
static uint64_t hash_json(const cJSON *value, uint64_t seed)
{
    if (value->string != NULL) {
        seed = XXH3_64bits_withSeed(value->string, strlen(value->string), seed);
    }
    const char *text = cJSON_IsTrue(value)    ? "true"
                       : cJSON_IsFalse(value) ? "false"
                                              : cJSON_GetStringValue(value);
    if (text != NULL) {
        return XXH3_64bits_withSeed(text, strlen(text), seed);
    }
    if (cJSON_IsNumber(value)) {
        return XXH3_64bits_withSeed(&value->valuedouble, sizeof value->valuedouble, ~seed);
    }
    uint64_t hash = seed;
    for (const cJSON *child = value->child; child != NULL; child = child->next) {
        hash = cJSON_IsObject(value) ? hash + hash_json(child, seed) : hash_json(child, hash);
    }
    return XXH3_64bits(&hash, sizeof hash);
}

static bool read_world(nt_world *world, const cJSON *json, nt_error *error)
{
    return check_version(json, error) && nt_read_object(json, &world_form, world, error) &&
           nt_elevation_check(world->elevation, error) &&
           read_bump(world, cJSON_GetObjectItem(json, "bump"), error) &&
           read_view(world, cJSON_GetObjectItem(json, "view"), error) &&
           nt_palette_read(&world->palette, cJSON_GetObjectItem(json, "colours"), error) &&
           read_graph(world, json, error);
}

static void find_node_lines(nt_world *world, nt_text text, const cJSON *json)
{
    uint32_t *line = world->node_lines;
    for (const cJSON *node = cJSON_GetObjectItem(json, "nodes")->child; node; node = node->next) {
        *line++ = (uint32_t)nt_json_line_of(text, json, node);
    }
}

bool nt_world_parse(nt_world *world, const char *name, nt_text text, nt_error *error)
{
    NT_USE_C_LOCALE();
    *world = (nt_world){0};
    cJSON *json = nt_json_parse(text, error);
    bool ok = json != NULL && (read_world(world, json, error) || nt_json_locate(text, json, error));
    if (ok) {
        find_node_lines(world, text, json);
        if (!cJSON_HasObjectItem(json, "true_slope_zoom")) {
            world->true_slope_zoom += log2(world->width / NT_EQUATOR_METRES);
        }
        snprintf(world->name, sizeof world->name, "%s", name);
        snprintf(world->revision, sizeof world->revision, "%016" PRIx64, hash_json(json, 0));
        if (world->title[0] == '\0') {
            snprintf(world->title, sizeof world->title, "%s", name);
        }
    } else {
        nt_world_clear(world);
    }
    cJSON_Delete(json);
    return ok;
}

const nt_palette *nt_palette_of(const nt_world *world)
{
    return world != NULL ? &world->palette : &nt_default_palette;
}

void nt_world_clear(nt_world *world)
{
    nt_graph_destroy(world->graph);
    world->graph = NULL;
}
