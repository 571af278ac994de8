/* /cesium/layer.json: the planet's terrain tiles, for CesiumTerrainProvider. */
#include "parts.h"
#include "request/spec_steps.h"

#include <string.h>

/* A tile at a pole is the most detailed of its level. */
static bool admits_level(const nt_document_request *request, int level, nt_error *error)
{
    nt_spec tile = request->spec;
    tile.window.z = level;
    return nt_resolve_mesh(&tile, &request->limits, error) &&
           nt_spec_admit(&tile, &request->limits, error);
}

static bool prepare_layer(nt_document_request *request, const nt_argument *arguments, size_t count,
                          nt_error *error)
{
    if (!nt_read_map(request, arguments, count, error) ||
        !nt_find_max_zoom(request, admits_level, error)) {
        return false;
    }
    nt_choose_mesh(&request->spec);
    return nt_spec_resolve(&request->spec, &request->limits, error);
}

/* Cesium adds the arguments of this document's own URL to
 * these, and a wavelength among them would clash with the frequency that it has become. */
static const char *tile_url(const nt_document_request *request, char url[NT_URL_SIZE])
{
    static const char no_wavelength[] = "&wavelength=";
    char query[NT_QUERY_SIZE + sizeof no_wavelength];
    const size_t length = nt_spec_pyramid_query(&request->spec, query);
    if (nt_spec_was_given(&request->spec, "wavelength")) {
        memcpy(query + length, no_wavelength, sizeof no_wavelength);
    }
    return nt_join_url(request, request->base_url, NT_MESH_PATH, query, url);
}

static void put_available(nt_json levels, int max_level)
{
    for (int level = 0; level <= max_level; level++) {
        nt_json all = nt_put_object(nt_put_array(levels, NULL), NULL);
        nt_put_number(all, "startX", 0);
        nt_put_number(all, "startY", 0);
        nt_put_number(all, "endX", ldexp(2, level) - 1);
        nt_put_number(all, "endY", ldexp(1, level) - 1);
    }
}

static bool write_layer(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    const nt_world *world = request->spec.world;
    char url[NT_URL_SIZE];
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_string(root, "tilejson", "2.1.0");
    nt_put_string(root, "name", world != NULL ? world->title : "noisetile");
    nt_put_string(root, "format", "quantized-mesh-1.0");
    nt_put_string(nt_put_array(root, "extensions"), NULL, "octvertexnormals");
    nt_put_string(root, "projection", "EPSG:4326");
    nt_put_string(root, "scheme", "tms");
    nt_put_string(nt_put_array(root, "tiles"), NULL, tile_url(request, url));
    nt_put_numbers(root, "bounds", (double[]){-180, -90, 180, 90}, 4);
    nt_put_number(root, "minzoom", 0);
    nt_put_number(root, "maxzoom", request->max_zoom);
    put_available(nt_put_array(root, "available"), request->max_zoom);
    return nt_json_finish(root, text, error);
}

const nt_document nt_cesium_document = {
    .media_type = "application/json",
    .prepare = prepare_layer,
    .write = write_layer,
};
