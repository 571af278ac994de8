/* /atlas.json: a topographic map, as a MapLibre style.
 *
 * atlas.json holds what lies over the tints of height, and this file fits that to the terrain. The
 * style names no glyphs, so MapLibre draws its labels in the browser's own fonts. */
#include "base/file.h"
#include "base/number.h"
#include "graph/cover.h"
#include "request/spec_steps.h"
#include "style.h"

#include <stdio.h>
#include <string.h>

NT_EMBED(nt_atlas_layers, "src/describe/atlas.json");

static const uint8_t paper[3] = {0xfa, 0xf8, 0xee};

#define TINT_STRENGTH 0.55 /* of the world's colours, over the paper */

/* A river's width in pixels is this times the fourth root of the pixels that drain through it. */
#define RIVER_SCALE 0.11
#define THINNEST_RIVER 0.6
#define WIDEST_RIVER 3.5 /* unless it really is wider */
#define FILLED_RIVER 6.0 /* a wider one is only water, or its line would cover its islands */

enum { LAST_ZOOM = 24 }; /* MapLibre's */

/* The pictures of another style mean nothing here, so any layer is let pass. */
static bool prepare_atlas(nt_document_request *request, const nt_argument *arguments, size_t count,
                          nt_error *error)
{
    nt_spec *spec = &request->spec;
    if (!nt_spec_read(spec, NULL, arguments, count, &request->limits, error)) {
        return false;
    }
    spec->layer = spec->layer == NT_LAYER_TERRAIN_RGB ? spec->layer : NT_LAYER_TERRARIUM;
    spec->format = NT_FORMAT_PNG;
    spec->depth = 0;
    return nt_prepare_centred_map(request, NULL, 0, error);
}

/* A world without air has low ground, but no sea. */
static bool has_water(const nt_spec *spec)
{
    return spec->world == NULL || spec->world->atmosphere;
}

/* The default cover follows height, and so would add nothing to the tints. */
static bool has_own_cover(const nt_spec *spec)
{
    return spec->world != NULL && spec->world->graph->cover->own_nodes == NULL;
}

/* ---- Tints ---- */

/* The land's colours, paled so that lines read on them. They run on under the sea, since the coast
 * is drawn from other tiles, and may lie a pixel off. */
static nt_palette tints_of(const nt_spec *spec)
{
    const nt_palette *colours = nt_palette_of(spec->world);
    size_t first = 0;
    while (has_water(spec) && first + 1 < colours->count && colours->stops[first + 1].metres <= 0) {
        first++;
    }
    nt_palette tints = {.count = colours->count - first};
    for (size_t i = 0; i < tints.count; i++) {
        tints.stops[i] = colours->stops[first + i];
        for (int c = 0; c < 3; c++) {
            uint8_t *value = &tints.stops[i].rgb[c];
            *value = (uint8_t)lround(paper[c] + TINT_STRENGTH * (*value - paper[c]));
        }
    }
    return tints;
}

/* A blue that deepens from nothing at the coast. */
static void put_depth_ramp(nt_json paint, const nt_spec *spec)
{
    static const struct {
        double share;
        const char *colour;
    } stops[] = {{1, "#3d7fc48c"}, {0.4, "#3d8cc959"}, {0.04, "#3d9bd11f"}, {0, "#3d9bd100"}};
    const nt_encoding *encoding = &nt_spec_layer(spec)->encoding;
    const double lowest = fmax(nt_palette_of(spec->world)->stops[0].metres, spec->elevation[0]);
    const double deepest = fmin(lowest, -100 * encoding->step); /* keeps the stops apart */
    nt_json ramp = nt_put_interpolation(paint, "color-relief-color", "elevation");
    for (size_t i = 0; i < NT_COUNT(stops); i++) {
        nt_put_number(ramp, NULL, stops[i].share * deepest + 0.0);
        nt_put_string(ramp, NULL, stops[i].colour);
    }
}

/* ---- Lines and labels ---- */

static void put_river_width(nt_json paint, const nt_spec *spec)
{
    nt_json widths = nt_put_interpolation(paint, "line-width", "zoom");
    for (int zoom = 0; zoom <= LAST_ZOOM; zoom++) {
        const double pixel = ldexp(spec->width / NT_MAPLIBRE_TILE_SIZE, -zoom);
        char width[320];
        snprintf(width, sizeof width,
                 "[\"case\", [\">\", [\"get\", \"width\"], %s], 0, "
                 "[\"max\", %s, [\"/\", [\"get\", \"width\"], %s], "
                 "[\"min\", %s, [\"*\", %s, [\"^\", [\"get\", \"flow\"], 0.25]]]]]",
                 NT_NUMBER(FILLED_RIVER * pixel), NT_NUMBER(THINNEST_RIVER), NT_NUMBER(pixel),
                 NT_NUMBER(WIDEST_RIVER), NT_NUMBER(RIVER_SCALE * sqrt(1000 / pixel)));
        nt_put_number(widths, NULL, zoom);
        nt_put(widths, NULL, cJSON_CreateRaw(width));
    }
}

/* The zooms in atlas.json are the Earth's. Noise without a scale is as rough at every zoom. */
static void shift_zoom(cJSON *layer, const nt_spec *spec)
{
    cJSON *zoom = cJSON_GetObjectItem(layer, "minzoom");
    if (zoom != NULL) {
        const double shifted = zoom->valuedouble + round(log2(spec->width / NT_EQUATOR_METRES));
        cJSON_SetNumberValue(zoom, nt_spec_is_to_scale(spec) ? fmax(shifted, 0) : 0);
    }
}

static void put_layer(nt_json layers, const cJSON *model, const nt_spec *spec, const char *features)
{
    const nt_text id = nt_text_of(cJSON_GetObjectItem(model, "id")->valuestring);
    if ((!has_water(spec) &&
         nt_list_holds("shore dry-river river water depth depth-contour", id)) ||
        (spec->world == NULL &&
         (strstr(id.data, "-name") != NULL || nt_list_holds("road site", id))) ||
        (!has_own_cover(spec) && nt_text_is(id, "cover"))) {
        return;
    }
    nt_json layer = nt_put(layers, NULL, cJSON_Duplicate(model, true));
    nt_json paint = {cJSON_GetObjectItem(layer.item, "paint"), layer.failed};
    if (!cJSON_HasObjectItem(model, "source")) {
        nt_put_string(layer, "source", features);
    }
    shift_zoom(layer.item, spec);
    if (nt_text_is(id, "river")) {
        put_river_width(paint, spec);
    } else if (nt_text_is(id, "depth")) {
        put_depth_ramp(paint, spec);
    }
}

/* A layer that names its source draws raster tiles. The others draw from `features`. */
static void put_overlays(nt_json layers, const nt_spec *spec, const char *features,
                         bool with_raster)
{
    cJSON *models = nt_json_parse(nt_text_of(nt_atlas_layers), &(nt_error){0});
    *layers.failed |= models == NULL;
    for (const cJSON *model = models ? models->child : NULL; model; model = model->next) {
        if (with_raster || !cJSON_HasObjectItem(model, "source")) {
            put_layer(layers, model, spec, features);
        }
    }
    cJSON_Delete(models);
}

static void put_paper(nt_json layers)
{
    nt_json layer = nt_put_object(layers, NULL);
    nt_put_string(layer, "id", "paper");
    nt_put_string(layer, "type", "background");
    nt_put_colour(nt_put_object(layer, "paint"), "background-color", paper);
}

void nt_put_atlas_layers(nt_json layers, const nt_spec *spec, const char *source)
{
    put_paper(layers);
    put_overlays(layers, spec, source, false);
}

/* ---- The style ---- */

static void put_tiles(nt_json source, const char *type, const nt_document_request *request,
                      const nt_spec *spec, const char *path)
{
    char url[NT_URL_SIZE];
    nt_put_string(source, "type", type);
    nt_put_string(nt_put_array(source, "tiles"), NULL, nt_pyramid_url(request, spec, path, url));
    nt_put_number(source, "maxzoom", request->max_zoom);
}

static void put_cover(nt_json source, const nt_document_request *request)
{
    nt_spec spec = request->spec;
    spec.layer = NT_LAYER_LANDCOVER;
    put_tiles(source, "raster", request, &spec, NT_PYRAMID_PATH);
    nt_put_number(source, "tileSize", (double)spec.window.size);
}

static void put_features(nt_json source, const nt_document_request *request)
{
    nt_spec spec = request->spec;
    spec.layer = NT_LAYER_VECTOR;
    spec.format = NT_FORMAT_MVT;
    spec.window.size = NT_STANDARD_TILE;
    spec.detail = NT_DETAIL_AUTO;
    put_tiles(source, "vector", request, &spec, NT_VECTOR_PATH);
}

static bool write_atlas(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    const nt_palette tints = tints_of(&request->spec);
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_style_head(root, &request->spec);
    cJSON_DeleteItemFromObject(root.item, "pitch"); /* the map is flat */
    nt_json sources = nt_put_object(root, "sources");
    nt_json layers = nt_put_array(root, "layers");
    put_paper(layers);
    const nt_drawing drawing = {sources, layers, request, ""};
    nt_put_relief(&drawing, &tints);
    if (has_own_cover(&request->spec)) {
        put_cover(nt_put_object(sources, "cover"), request);
    }
    /* MapLibre's own shading would take a plane for Mercator, and make its far north too steep. */
    nt_put_served_shading(&drawing);
    put_features(nt_put_object(sources, "features"), request);
    put_overlays(layers, &request->spec, "features", true);
    return nt_json_finish(root, text, error);
}

const nt_document nt_atlas_document = {
    .media_type = "application/json",
    .prepare = prepare_atlas,
    .write = write_atlas,
};
