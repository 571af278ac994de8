/* /openapi.json: every route. Replies are written out in the two files below. */
#include "openapi.h"
#include "base/file.h"
#include "parameter.h"
#include "request/parameters.h"

#include <stdio.h>

NT_EMBED(nt_openapi_responses, "src/http/openapi/responses.json");
NT_EMBED(nt_openapi_schemas, "src/http/openapi/schemas.json");

typedef enum {
    TAKES_NOTHING,
    TAKES_TILE,
    TAKES_PATH,  /* z, x and y are in the path */
    TAKES_MAP,   /* no z, x or y */
    TAKES_POINT, /* the point, and z with another default */
} parameter_set;

typedef struct {
    const char *path, *id;
    const char *response; /* its name in responses.json */
    parameter_set takes;
    bool samples;
    const char *summary;
} route;

static const route routes[] = {
    {"/tile", "getTile", "Tile", TAKES_TILE, true, "One tile"},
    {NT_PYRAMID_PATH, "getMapTile", "MapTile", TAKES_PATH, true, "One tile, as map clients ask"},
    {"/tiles/{z}/{x}/{y}@2x.png", "getMapTile2x", "MapTile", TAKES_PATH, true,
     "The same at twice the size"},
    {"/meta", "getMeta", "Meta", TAKES_TILE, true,
     "A tile's parameters, bounds, encoding, heights and warnings"},
    {"/point", "getPoint", "Point", TAKES_POINT, true, "Height, elevation and slope at one point"},
    {"/tile.json", "getTileJson", "TileJson", TAKES_MAP, false, "TileJSON for these tiles"},
    {"/style.json", "getStyle", "Style", TAKES_MAP, false,
     "A MapLibre style with colour relief, hillshade and 3D terrain"},
    {"/gdal.xml", "getGdal", "Gdal", TAKES_MAP, false, "These tiles as a raster for GDAL and QGIS"},
    {"/worlds", "getWorlds", "Worlds", TAKES_NOTHING, false, "The worlds on offer"},
    {"/openapi.json", "getOpenApi", "OpenApi", TAKES_NOTHING, false, "This document"},
    {"/health", "getHealth", "Health", TAKES_NOTHING, false, "Whether the server is up"},
    {"/metrics", "getMetrics", "Metrics", TAKES_NOTHING, false, "Prometheus metrics"},
    {"/", "getPage", "Page", TAKES_NOTHING, false, "The web map"},
};

static void put_reference(nt_json parent, const char *key, const char *section, const char *name)
{
    char target[96];
    snprintf(target, sizeof target, "#/components/%s/%s", section, name);
    nt_put_string(nt_put_object(parent, key), "$ref", target);
}

/* A route's own form of z, x or y. */
static void put_position(nt_json list, const nt_option *option, parameter_set takes,
                         const nt_limits *limits)
{
    bool in_path = takes == TAKES_PATH;
    nt_json parameter = nt_put_object(list, NULL);
    nt_put_string(parameter, "name", option->name);
    nt_put_string(parameter, "in", in_path ? "path" : "query");
    nt_put(parameter, "required", cJSON_CreateBool(in_path));
    nt_put_string(parameter, "description",
                  in_path ? option->help : "The zoom level whose detail octaves=auto takes.");
    nt_json schema = nt_put_object(parameter, "schema");
    nt_put_parameter_schema(schema, option, limits);
    if (!in_path) {
        nt_put_number(schema, "default", NT_POINT_ZOOM);
    }
}

static void put_route_parameters(nt_json list, parameter_set takes, const nt_limits *limits)
{
    const nt_parameter_table *table = nt_parameters();
    size_t count = takes == TAKES_POINT ? table->count : table->spec_count;
    for (size_t i = 0; i < count; i++) {
        const nt_option *option = &table->options[i];
        if (i >= NT_POSITION_PARAMETERS || takes == TAKES_TILE) {
            put_reference(list, NULL, "parameters", option->name);
        } else if (takes == TAKES_PATH || (takes == TAKES_POINT && i == 0)) {
            put_position(list, option, takes, limits);
        }
    }
}

static void put_operation(nt_json operation, const route *row, const nt_limits *limits)
{
    nt_put_string(operation, "operationId", row->id);
    nt_put_string(operation, "summary", row->summary);
    nt_json responses = nt_put_object(operation, "responses");
    put_reference(responses, "200", "responses", row->response);
    if (row->takes != TAKES_NOTHING) {
        put_route_parameters(nt_put_array(operation, "parameters"), row->takes, limits);
        put_reference(responses, "304", "responses", "NotModified");
        put_reference(responses, "400", "responses", "BadRequest");
    }
    if (row->samples) {
        put_reference(responses, "503", "responses", "Overloaded");
    }
}

static void put_info(nt_json info)
{
    nt_put_string(info, "title", "noisetile");
    nt_put_string(info, "version", NT_VERSION);
    nt_put_string(info, "description",
                  "Tiles of procedural terrain: heightmaps, normal maps, elevation and shaded "
                  "relief. Names and values may be in any case, and an empty value is the default. "
                  "An unknown parameter is an error, unless it starts with _ or the server lets it "
                  "pass through.");
}

static void put_components(nt_json components, const nt_limits *limits)
{
    const nt_parameter_table *table = nt_parameters();
    nt_json parameters = nt_put_object(components, "parameters");
    for (const nt_option *option = table->options; option < table->options + table->count;
         option++) {
        nt_put_parameter(nt_put_object(parameters, option->name), option, limits);
    }
    nt_put(components, "responses", cJSON_CreateRaw(nt_openapi_responses));
    nt_put(components, "schemas", cJSON_CreateRaw(nt_openapi_schemas));
}

static bool write_openapi(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_string(root, "openapi", "3.0.3");
    put_info(nt_put_object(root, "info"));
    nt_put_string(nt_put_object(nt_put_array(root, "servers"), NULL), "url", request->base_url);
    nt_json paths = nt_put_object(root, "paths");
    for (const route *row = routes; row < routes + NT_COUNT(routes); row++) {
        put_operation(nt_put_object(nt_put_object(paths, row->path), "get"), row, &request->limits);
    }
    put_components(nt_put_object(root, "components"), &request->limits);
    return nt_json_finish(root, text, error);
}

const nt_document nt_openapi_document = {
    .media_type = "application/json",
    .write = write_openapi,
};
