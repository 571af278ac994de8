/* /style.json: a MapLibre style with colour relief, hillshade and 3D terrain. */
#include "style.h"
#include "graph/estimate.h"
#include "request/spec_steps.h"

/* Plain noise is almost flat on a map as wide as the Earth, so it is stretched to this slope. */
#define VISIBLE_SLOPE 0.25

/* For each zoom out from 15, MapLibre shades slopes at least 2 to this power steeper. */
#define STEEPENING_PER_ZOOM 0.3

/* The hillshade-exaggeration that leaves slopes as they are. */
#define NEUTRAL_STRENGTH 0.5

enum { PLAIN_ZOOM = 2, PLAIN_PITCH = 55 };

/* The spec of the elevation tiles, which under any other layer are Terrarium. */
static nt_spec terrain_of(const nt_spec *spec)
{
    nt_spec terrain = *spec;
    if (nt_spec_layer(spec)->encoding.name == NULL) {
        terrain.layer = NT_LAYER_TERRARIUM;
        terrain.depth = nt_spec_layer(&terrain)->depths[0];
    }
    return terrain;
}

static bool prepare_style(nt_document_request *request, const nt_argument *arguments, size_t count,
                          nt_error *error)
{
    request->spec.layer = NT_LAYER_TERRARIUM;
    if (!nt_prepare_centred_map(request, arguments, count, error)) {
        return false;
    }
    nt_spec terrain = terrain_of(&request->spec);
    return nt_spec_resolve(&terrain, &request->limits, error);
}

/* The typical rise in metres across one tile of this zoom, at the equator. */
static double rise_per_tile(const nt_spec *spec, int zoom)
{
    nt_window window = spec->window;
    window.z = zoom;
    double slope = nt_typical_slope(&spec->field.fractal, nt_window_detail(&window));
    return ldexp(slope * (spec->elevation[1] - spec->elevation[0]), -zoom);
}

/* Plain noise is stretched until its typical slope shows, so its stairs are measured against that:
 * it stops where neighbouring pixels still differ by eight steps, or else by the most. */
static int deepest_plain_zoom(const nt_spec *terrain, int max_zoom)
{
    const double enough = 8 * nt_elevation_step(terrain) * (double)terrain->window.size;
    int best = max_zoom;
    for (int zoom = max_zoom; zoom >= 0 && rise_per_tile(terrain, best) < enough; zoom--) {
        best = rise_per_tile(terrain, zoom) > rise_per_tile(terrain, best) ? zoom : best;
    }
    return best;
}

/* The last zoom whose elevations show no stairs. */
static int deepest_useful_zoom(const nt_document_request *request, const nt_spec *terrain)
{
    return !nt_spec_is_to_scale(terrain)
               ? deepest_plain_zoom(terrain, request->max_zoom)
               : nt_deepest_smooth_zoom(terrain, fmax(terrain->exaggeration, 1), request->max_zoom);
}

/* MapLibre's map is as wide as the Earth, so ground that is to scale keeps its slopes only if it is
 * stretched as much as it is widened. */
static double stretch_of(const nt_spec *spec)
{
    if (nt_spec_is_to_scale(spec)) {
        return NT_EQUATOR_METRES / spec->width;
    }
    double slope = rise_per_tile(spec, PLAIN_ZOOM + 1) / ldexp(NT_EQUATOR_METRES, -PLAIN_ZOOM - 1);
    return slope > 0 ? fmin(fmax(round(VISIBLE_SLOPE / slope), 1), 1000) : 1;
}

static nt_json put_source(nt_json sources, const char *name, const char *type,
                          const nt_document_request *request, const nt_spec *spec, int max_zoom)
{
    char url[NT_URL_SIZE];
    nt_json source = nt_put_object(sources, name);
    nt_put_string(source, "type", type);
    if (request->export != NULL) {
        nt_put_string(source, "url", request->export->url);
        max_zoom = (int)fmax(max_zoom, request->export->min_zoom);
    } else {
        nt_put_string(nt_put_array(source, "tiles"), NULL,
                      nt_pyramid_url(request, spec, NT_PYRAMID_PATH, url));
    }
    nt_put_number(source, "tileSize", (double)spec->window.size);
    nt_put_number(source, "maxzoom", max_zoom);
    return source;
}

void nt_put_scaled_encoding(nt_json source, const nt_encoding *encoding, double scale)
{
    nt_put_string(source, "encoding", "custom");
    nt_put_number(source, "redFactor", scale * encoding->step * 65536);
    nt_put_number(source, "greenFactor", scale * encoding->step * 256);
    nt_put_number(source, "blueFactor", scale * encoding->step);
    nt_put_number(source, "baseShift", scale * -encoding->offset);
}

static nt_json put_layer(nt_json layers, const char *id, const char *type, const char *source)
{
    nt_json layer = nt_put_object(layers, NULL);
    nt_put_string(layer, "id", id);
    nt_put_string(layer, "type", type);
    nt_put_string(layer, "source", source);
    return nt_put_object(layer, "paint");
}

nt_json nt_put_interpolation(nt_json paint, const char *property, const char *input)
{
    nt_json expression = nt_put_array(paint, property);
    nt_put_string(expression, NULL, "interpolate");
    nt_put_string(nt_put_array(expression, NULL), NULL, "linear");
    nt_put_string(nt_put_array(expression, NULL), NULL, input);
    return expression;
}

/* MapLibre stores the stops in the tiles' encoding, where they must fit, and strictly rise. */
static void put_colour_ramp(nt_json paint, const nt_palette *palette, const nt_encoding *encoding)
{
    nt_json ramp = nt_put_interpolation(paint, "color-relief-color", "elevation");
    double lowest = encoding->offset;
    for (size_t i = 0; i < palette->count; i++) {
        double highest = encoding->offset +
                         encoding->step * (double)(NT_LAST_ELEVATION_CODE - palette->count + i);
        double metres = fmin(fmax(palette->stops[i].metres, lowest), highest);
        nt_put_number(ramp, NULL, metres);
        nt_put_colour(ramp, NULL, palette->stops[i].rgb);
        lowest = metres + encoding->step;
    }
}

/* MapLibre draws a layer more sharply from a source of its own. */
void nt_put_relief(nt_json sources, nt_json layers, const nt_document_request *request,
                   const nt_palette *palette)
{
    const nt_spec *spec = &request->spec;
    const int max_zoom = deepest_useful_zoom(request, spec);
    const nt_encoding *encoding = &nt_spec_layer(spec)->encoding;
    nt_put_string(put_source(sources, "colours", "raster-dem", request, spec, max_zoom), "encoding",
                  encoding->name);
    nt_json paint = put_layer(layers, "relief", "color-relief", "colours");
    put_colour_ramp(paint, palette, encoding);
}

/* MapLibre steepens shading the more, the further out it is. That suits a world. Plain noise is as
 * rough at every zoom, so there it is evened out. */
static void put_even_strength(nt_json paint)
{
    static const double zooms_and_strengths[] = {2, 0.25, 5, 0.5, 8, 1};
    nt_json strength = nt_put_interpolation(paint, "hillshade-exaggeration", "zoom");
    for (size_t i = 0; i < NT_COUNT(zooms_and_strengths); i++) {
        nt_put_number(strength, NULL, zooms_and_strengths[i]);
    }
}

/* How many times steeper than they are MapLibre shades the tiles of a zoom. */
static double steepening_at(double zoom)
{
    return exp2(fmax(15 - zoom, 0) * (zoom < 2 ? 0.4 : zoom < 4.5 ? 0.35 : STEEPENING_PER_ZOOM));
}

/* A narrow world is seen from lower zooms, where MapLibre does this much of its stretch. The rest
 * is in the decoding: MapLibre keeps slopes in 8 bits, so all of it there would overflow them. */
static double stretch_by_zoom(const nt_spec *spec)
{
    return pow(stretch_of(spec), STEEPENING_PER_ZOOM);
}

/* Shades ground as MapLibre would on a map as wide as the Earth, at the same metres per pixel. */
static void put_true_strength(nt_json paint, const nt_spec *spec, int max_zoom)
{
    nt_json strength = nt_put_interpolation(paint, "hillshade-exaggeration", "zoom");
    for (int z = 0; z <= max_zoom; z++) {
        double wanted = steepening_at(z + log2(stretch_of(spec)));
        double drawn = steepening_at(z) / stretch_by_zoom(spec);
        nt_put_number(strength, NULL, z - log2(NT_MAPLIBRE_TILE_SIZE / (double)spec->window.size));
        nt_put_number(strength, NULL, fmin(NEUTRAL_STRENGTH * wanted / drawn, 1));
    }
}

static void put_hillshade(nt_json sources, nt_json layers, const nt_document_request *request)
{
    const nt_spec *spec = &request->spec;
    const int max_zoom = deepest_useful_zoom(request, spec);
    bool is_plain = !nt_spec_is_to_scale(spec);
    double scale = spec->exaggeration * stretch_of(spec) / (is_plain ? 4 : stretch_by_zoom(spec));
    /* MapLibre's own hillshade-exaggeration stops at 1, so the elevations are decoded larger. */
    nt_put_scaled_encoding(put_source(sources, "shading", "raster-dem", request, spec, max_zoom),
                           &nt_spec_layer(spec)->encoding, scale);

    nt_json paint = put_layer(layers, "hillshade", "hillshade", "shading");
    nt_put_string(paint, "hillshade-method", "igor");
    nt_put_string(paint, "hillshade-illumination-anchor", "map");
    nt_put_number(paint, "hillshade-illumination-direction", 315);
    nt_put_string(paint, "hillshade-shadow-color", "#101828");
    nt_put_string(paint, "hillshade-highlight-color", "rgba(255, 250, 235, 0.5)");
    if (is_plain) {
        put_even_strength(paint);
    } else if (spec->width != NT_EQUATOR_METRES) {
        put_true_strength(paint, spec, max_zoom);
    }
}

/* A globe that is stretched as much as a plane is no longer round. */
static double terrain_exaggeration(const nt_spec *spec)
{
    return nt_spec_is_to_scale(spec)
               ? stretch_of(spec)
               : ceil(stretch_of(spec) / (spec->field.surface == NT_SPHERE ? 4 : 1));
}

void nt_put_style_head(nt_json root, const nt_spec *spec)
{
    const nt_world *world = spec->world;
    bool is_globe = spec->field.surface == NT_SPHERE;
    double center[] = {world ? world->view.lon : 0, world ? world->view.lat : 0};
    nt_put_number(root, "version", 8);
    nt_put_string(root, "name", world ? world->title : "noisetile");
    nt_put_numbers(root, "center", center, 2);
    nt_put_number(root, "zoom", world ? world->view.zoom : PLAIN_ZOOM);
    nt_put_number(root, "pitch", world ? world->view.pitch : is_globe ? 0 : PLAIN_PITCH);
    nt_put_number(root, "bearing", world ? world->view.bearing : 0);
    nt_put_string(nt_put_object(root, "projection"), "type", is_globe ? "globe" : "mercator");
}

static void put_terrain(nt_json root, nt_json sources, const nt_document_request *request)
{
    const nt_spec spec = terrain_of(&request->spec);
    nt_json source = put_source(sources, "terrain", "raster-dem", request, &spec,
                                deepest_useful_zoom(request, &spec));
    nt_put_string(source, "encoding", nt_spec_layer(&spec)->encoding.name);
    nt_json terrain = nt_put_object(root, "terrain");
    nt_put_string(terrain, "source", "terrain");
    nt_put_number(terrain, "exaggeration", terrain_exaggeration(&spec));
}

/* An export of pictures has no elevations to stand on. */
void nt_put_raster_style(nt_json root, const nt_document_request *request)
{
    const nt_spec *spec = &request->spec;
    const bool is_elevation = nt_spec_layer(spec)->encoding.name != NULL;
    nt_put_style_head(root, spec);
    nt_json sources = nt_put_object(root, "sources");
    nt_json layers = nt_put_array(root, "layers");
    if (is_elevation || request->export == NULL) {
        put_terrain(root, sources, request);
    }
    if (is_elevation) {
        nt_put_relief(sources, layers, request, nt_palette_of(spec->world));
        put_hillshade(sources, layers, request);
    } else {
        put_source(sources, "tiles", "raster", request, spec, request->max_zoom);
        put_layer(layers, "tiles", "raster", "tiles");
    }
}

static bool write_style(const nt_description *job, nt_bytes *text, nt_error *error)
{
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_raster_style(root, job->request);
    return nt_json_finish(root, text, error);
}

const nt_document nt_style_document = {
    .media_type = "application/json",
    .prepare = prepare_style,
    .write = write_style,
};
