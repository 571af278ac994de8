#include "openapi.h"
#include "base/file.h"
#include "http/content.h"
#include "http/problem.h"
#include "http/public_url.h"
#include "parameter.h"
#include "request/parameters.h"

#include <stdio.h>

NT_EMBED(nt_openapi_responses, "src/http/openapi/responses.json");
NT_EMBED(nt_openapi_schemas, "src/http/openapi/schemas.json");

static void put_reference(nt_json parent, const char *key, const char *section, const char *name)
{
    char target[96];
    snprintf(target, sizeof target, "#/components/%s/%s", section, name);
    nt_put_string(nt_put_object(parent, key), "$ref", target);
}

/* A route's own form of z, x or y. */
static void put_position(nt_json list, const nt_option *option, bool in_path,
                         const nt_limits *limits)
{
    nt_json parameter = nt_put_object(list, NULL);
    nt_put_string(parameter, "name", option->name);
    nt_put_string(parameter, "in", in_path ? "path" : "query");
    nt_put(parameter, "required", cJSON_CreateBool(in_path));
    nt_put_string(parameter, "description",
                  in_path ? option->help : "The zoom level whose detail octaves=auto takes.");
    nt_json schema = nt_put_object(parameter, "schema");
    nt_put_parameter_schema(schema, option, false, limits);
    if (!in_path) {
        nt_put_number(schema, "default", NT_POINT_ZOOM);
    }
}

static bool shapes_vector_tiles(size_t row)
{
    const nt_parameter_table *table = nt_parameters();
    return row < NT_POSITION_PARAMETERS || table->groups[row] == NT_GROUP_NOISE ||
           table->groups[row] == NT_GROUP_FIELD ||
           nt_list_holds(nt_layers[NT_LAYER_VECTOR].uses, nt_text_of(table->options[row].name));
}

static bool takes_row(nt_parameter_set takes, size_t row)
{
    const nt_parameter_table *table = nt_parameters();
    if (takes == NT_TAKES_SEARCH) {
        return table->groups[row] == NT_GROUP_FIELD || table->groups[row] == NT_GROUP_GAZETTEER ||
               nt_list_holds("center extent bbox elevation", nt_text_of(table->options[row].name));
    }
    if (takes == NT_TAKES_NOISE) {
        return table->groups[row] == NT_GROUP_NOISE || table->groups[row] == NT_GROUP_SHADER ||
               nt_list_holds("seed loop width", nt_text_of(table->options[row].name));
    }
    switch (table->groups[row]) {
    case NT_GROUP_SHADER:
    case NT_GROUP_GAZETTEER:
        return false;
    case NT_GROUP_WINDOW:
        return takes == NT_TAKES_TILE;
    case NT_GROUP_POINT:
        return takes == NT_TAKES_POINT;
    case NT_GROUP_POINTS:
        return takes == NT_TAKES_POINTS;
    default:
        return takes != NT_TAKES_VECTOR_PATH || shapes_vector_tiles(row);
    }
}

static void put_route_parameters(nt_json list, nt_parameter_set takes, const nt_limits *limits)
{
    const nt_parameter_table *table = nt_parameters();
    const bool in_path = takes == NT_TAKES_PATH || takes == NT_TAKES_VECTOR_PATH;
    const bool takes_zoom = takes == NT_TAKES_POINT || takes == NT_TAKES_POINTS;
    for (size_t i = 0; i < table->count; i++) {
        const nt_option *option = &table->options[i];
        if (!takes_row(takes, i)) {
            continue;
        }
        if (takes == NT_TAKES_TILE && option->kind == NT_OPTION_SIZE) {
            nt_put_parameter(nt_put_object(list, NULL), option, true, limits);
        } else if (i >= NT_POSITION_PARAMETERS || takes == NT_TAKES_TILE) {
            put_reference(list, NULL, "parameters", option->name);
        } else if (in_path || (takes_zoom && i == 0)) {
            put_position(list, option, in_path, limits);
        }
    }
}

static void put_name(nt_json parameter)
{
    nt_put_string(parameter, "name", "name");
    nt_put_string(parameter, "in", "path");
    nt_put(parameter, "required", cJSON_CreateTrue());
    nt_put_string(nt_put_object(parameter, "schema"), "type", "string");
}

static void put_body(nt_json body)
{
    nt_put(body, "required", cJSON_CreateTrue());
    nt_json content = nt_put_object(body, "content");
    put_reference(nt_put_object(content, "application/geo+json"), "schema", "schemas", "Places");
    put_reference(nt_put_object(content, "application/json"), "schema", "schemas", "Places");
}

static void put_operation(nt_json path, const nt_route *route, bool posted, const nt_limits *limits)
{
    const nt_operation *row = &route->operation;
    nt_json operation = nt_put_object(path, posted ? "post" : "get");
    char id[64];
    snprintf(id, sizeof id, "%s%s", row->id, posted ? "ByPost" : "");
    nt_put_string(operation, "operationId", id);
    nt_put_string(operation, "summary", row->summary);
    nt_json responses = nt_put_object(operation, "responses");
    put_reference(responses, "200", "responses", row->response);
    if (row->takes == NT_TAKES_NAME) {
        put_name(nt_put_object(nt_put_array(operation, "parameters"), NULL));
    } else if (row->takes != NT_TAKES_NOTHING) {
        put_route_parameters(nt_put_array(operation, "parameters"), row->takes, limits);
        put_reference(responses, posted ? "413" : "304", "responses",
                      posted ? "TooLarge" : "NotModified");
        put_reference(responses, "400", "responses", "BadRequest");
    }
    if (posted) {
        put_body(nt_put_object(operation, "requestBody"));
    }
    if (route->document ? route->document->samples : route->renders) {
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
        nt_put_parameter(nt_put_object(parameters, option->name), option, false, limits);
    }
    nt_put(components, "responses", cJSON_CreateRaw(nt_openapi_responses));
    nt_put(components, "schemas", cJSON_CreateRaw(nt_openapi_schemas));
}

static void put_paths(nt_json paths, const nt_route *routes, size_t count, const nt_limits *limits)
{
    for (const nt_route *route = routes; route < routes + count; route++) {
        if (route->operation.id) {
            nt_json path = nt_put_object(paths, nt_route_path(route));
            put_operation(path, route, false, limits);
            if (nt_route_takes_body(route)) {
                put_operation(path, route, true, limits);
            }
        }
    }
}

bool nt_answer_openapi(nt_client *client, const nt_route *routes, size_t count)
{
    nt_limits limits = nt_client_limits(client);
    char url[NT_BASE_URL_SIZE];
    nt_error error;
    if (!nt_public_url(client, url, &error)) {
        return nt_send_error(client, &error);
    }
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_string(root, "openapi", "3.0.3");
    put_info(nt_put_object(root, "info"));
    nt_put_string(nt_put_object(nt_put_array(root, "servers"), NULL), "url", url);
    put_paths(nt_put_object(root, "paths"), routes, count, &limits);
    put_components(nt_put_object(root, "components"), &limits);
    nt_bytes text;
    return nt_json_finish(root, &text, &error) ? nt_send_generated(client, "application/json", text)
                                               : nt_send_error(client, &error);
}
