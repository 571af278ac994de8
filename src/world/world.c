/* Reads the top level of a world file. */
#include "world.h"
#include "base/c_locale.h"
#include "base/json.h"
#include "base/number.h"
#include "default_cover.h"
#include "features/read.h"
#include "graph/plan/estimate.h"
#include "keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fail_in_key(nt_error *error, const char *key)
{
    nt_fail_at_key(error, key);
    return nt_fail_within(error, "%s", key);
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
    return bump == NULL || nt_option_read_json(&nt_bump_option, bump, world, error);
}

static bool read_view(nt_world *world, const cJSON *view, nt_error *error)
{
    nt_option_set_defaults(nt_view_form.options, nt_view_form.count, world);
    if (view != NULL && !nt_read_object(view, &nt_view_form, world, error)) {
        return fail_in_key(error, "view");
    }
    /* A narrower world opens on as much ground, or on all that it has. */
    if (!cJSON_HasObjectItem(view, "zoom") && world->width < NT_EQUATOR_METRES) {
        world->view.zoom = fmax(world->view.zoom + log2(world->width / NT_EQUATOR_METRES), 0);
    }
    return true;
}

static bool find_output(nt_graph *graph, const cJSON *output, nt_error *error)
{
    if (!cJSON_IsString(output)) {
        return nt_refuse(error, "output", "\"output\" must name the node that gives the elevation");
    }
    graph->output = nt_graph_find(graph, output->valuestring, error);
    return graph->output >= 0 || fail_in_key(error, "output");
}

static bool read_graph(nt_world *world, const cJSON *json, nt_picture_finder pictures,
                       nt_error *error)
{
    const nt_node_context context = {{world->surface, world->width},
                                     pictures,
                                     cJSON_HasObjectItem(json, "extends") ? NT_BASE_PREFIX : NULL};
    nt_graph *graph = world->graph =
        nt_graph_read(cJSON_GetObjectItem(json, "nodes"), &context, error);
    if (graph == NULL) {
        return false;
    }
    memcpy(graph->output_range, world->elevation, sizeof world->elevation);
    return find_output(graph, cJSON_GetObjectItem(json, "output"), error);
}

/* The default is not held to the limits until it is used, since the file did not ask for it. */
static bool read_cover(nt_world *world, const cJSON *list, nt_error *error)
{
    nt_graph *graph = world->graph;
    graph->cover = list != NULL ? nt_cover_read(list, graph, error)
                                : nt_default_cover(graph, world->atmosphere, error);
    if (graph->cover == NULL) {
        return false;
    }
    graph->cover->has_water = world->atmosphere;
    const nt_field field = {graph, .surface = world->surface, .water = NT_SEEN_WATER,
                            .cover = NT_COVER_COLOURS};
    nt_bounds bounds;
    return list == NULL || nt_field_bound(&field, &bounds, error);
}

static bool check_schema(const cJSON *json, nt_error *error)
{
    const cJSON *schema = cJSON_GetObjectItem(json, "$schema");
    return schema == NULL || cJSON_IsString(schema) ||
           nt_refuse(error, "$schema", "\"$schema\" must be a URL or a path, in quotes");
}

/* All but the cover, which needs the finished graph. Its name and knobs are set already. */
static bool read_keys(nt_world *world, const cJSON *json, nt_picture_finder pictures,
                      nt_error *error)
{
    if (json == NULL) {
        return nt_fail_memory(error);
    }
    if (!check_schema(json, error) || !nt_read_object(json, &nt_world_form, world, error)) {
        return false;
    }
    if (!cJSON_HasObjectItem(json, "true_slope_zoom")) {
        world->true_slope_zoom += log2(world->width / NT_EQUATOR_METRES);
    }
    if (world->title[0] == '\0') {
        memcpy(world->title, world->name, sizeof world->title);
    }
    return nt_elevation_check(world->elevation, error) &&
           read_bump(world, cJSON_GetObjectItem(json, "bump"), error) &&
           read_view(world, cJSON_GetObjectItem(json, "view"), error) &&
           nt_palette_read(&world->palette, cJSON_GetObjectItem(json, "colours"), error) &&
           read_graph(world, json, pictures, error);
}

static bool finish_graph(nt_world *world, const cJSON *json, const nt_features *features,
                         nt_error *error)
{
    return nt_graph_add_features(world->graph, features, error) &&
           nt_graph_check(world->graph, error) &&
           nt_graph_bound(world->graph, world->surface, error) &&
           read_cover(world, cJSON_GetObjectItem(json, "cover"), error);
}

/* A copy, with numbers in place of its knobs; or NULL. */
static cJSON *turn_knobs(const nt_knobs *knobs, const cJSON *json)
{
    cJSON *turned = cJSON_Duplicate(json, true);
    nt_knobs_apply(knobs, turned);
    return turned;
}

static bool read_lineage(nt_world *world, const nt_lineage *lineage, const nt_picture_source *files,
                         nt_error *error)
{
    if (!nt_knobs_read(&world->knobs, lineage->merged, error)) {
        return nt_lineage_locate(lineage, error);
    }
    nt_picture_search search = {&world->pictures, files};
    cJSON *json = turn_knobs(&world->knobs, lineage->merged);
    const bool ok =
        (read_keys(world, json, (nt_picture_finder){nt_add_picture, &search}, error) ||
         nt_lineage_locate(lineage, error)) &&
        nt_features_read(&world->features, lineage, files,
                         (nt_feature_setting){world->graph->ground, world->elevation[1],
                                              nt_graph_first_drain(world->graph) >= 0},
                         &world->pictures.hash, error) &&
        (finish_graph(world, json, &world->features, error) || nt_lineage_locate(lineage, error));
    cJSON_Delete(json);
    return ok;
}

static void find_node_lines(nt_world *world, const nt_lineage *lineage)
{
    const struct nt_world_file *own = &lineage->files[0];
    const cJSON *nodes = cJSON_GetObjectItem(own->json, "nodes");
    for (int i = 0; i < world->graph->count; i++) {
        const cJSON *node = cJSON_GetObjectItemCaseSensitive(nodes, world->graph->nodes[i].name);
        node = node != NULL ? node : cJSON_GetObjectItem(own->json, "extends");
        world->node_lines[i] = (uint32_t)nt_json_line_of(own->text, own->json, node);
    }
}

/* Takes "$schema" out of the JSON, since it is for editors alone. */
static void set_revision(nt_world *world, cJSON *json)
{
    cJSON_DeleteItemFromObject(json, "$schema");
    const nt_graph *cover = world->graph->cover->own_nodes;
    const uint64_t hash =
        nt_json_hash(json, 0) + world->pictures.hash + nt_graph_corrections(world->graph);
    snprintf(world->bare_revision, sizeof world->revision, "%016" PRIx64, hash);
    snprintf(world->named_revision, sizeof world->revision, "%016" PRIx64,
             hash - NT_GAZETTEER_EDITION);
    snprintf(world->revision, sizeof world->revision, "%016" PRIx64,
             hash + (cover != NULL ? nt_graph_corrections(cover) + NT_DEFAULT_COVER_EDITION : 0));
}

bool nt_world_parse_with(nt_world *world, const char *name, nt_text text,
                         const nt_picture_source *pictures, nt_error *error)
{
    NT_USE_C_LOCALE();
    *world = (nt_world){0};
    snprintf(world->name, sizeof world->name, "%s", name);
    nt_lineage lineage;
    const bool ok = nt_lineage_read(&lineage, name, text, pictures, error) &&
                    read_lineage(world, &lineage, pictures, error);
    if (ok) {
        find_node_lines(world, &lineage);
        set_revision(world, lineage.merged);
        world->json = lineage.merged;
        lineage.merged = NULL;
    } else {
        nt_world_clear(world);
    }
    nt_lineage_clear(&lineage);
    return ok;
}

bool nt_world_parse(nt_world *world, const char *name, nt_text text, nt_error *error)
{
    return nt_world_parse_with(world, name, text, NULL, error);
}

bool nt_world_vary(nt_world *world, const nt_world *original, const nt_knobs *knobs,
                   nt_error *error)
{
    NT_USE_C_LOCALE();
    *world = (nt_world){.built_in = original->built_in, .knobs = *knobs};
    memcpy(world->name, original->name, sizeof world->name);
    memcpy(world->file, original->file, sizeof world->file);
    memcpy(world->revision, original->revision, sizeof world->revision);
    memcpy(world->bare_revision, original->bare_revision, sizeof world->revision);
    memcpy(world->named_revision, original->named_revision, sizeof world->revision);
    nt_picture_replay replay = {&original->pictures, 0};
    cJSON *json = turn_knobs(knobs, original->json);
    const bool ok =
        read_keys(world, json, (nt_picture_finder){nt_replay_picture, &replay}, error) &&
        finish_graph(world, json, &original->features, error);
    cJSON_Delete(json);
    if (ok) {
        return true;
    }
    nt_world_clear(world);
    snprintf(error->parameter, sizeof error->parameter, "knobs");
    return nt_fail_within(error, "with knobs=%s", knobs->settings);
}

const nt_palette *nt_palette_of(const nt_world *world)
{
    return world != NULL ? &world->palette : &nt_default_palette;
}

void nt_world_clear(nt_world *world)
{
    nt_graph_destroy(world->graph);
    cJSON_Delete(world->json);
    world->graph = NULL;
    world->json = NULL;
    nt_picture_set_clear(&world->pictures);
    nt_features_clear(&world->features);
}
