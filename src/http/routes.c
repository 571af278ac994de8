#include "routes.h"
#include "handlers/handlers.h"
#include "openapi/openapi.h"
#include "problem.h"

#include <stdio.h>
#include <string.h>

static bool answer_openapi(nt_client *client);

#define DOCUMENT_ROUTE(path, name, id, response, takes, summary) \
    {path, .document = &nt_##name##_document,                    \
     .operation = {id, response, NT_TAKES_##takes, summary}},

static const nt_route routes[] = {
    {"/tile", .answer = nt_answer_tile, .renders = true,
     .operation = {"getTile", "Tile", NT_TAKES_TILE, "One tile"}},
    {"/tiles/*", NT_PYRAMID_PATH, nt_is_tile_path, nt_answer_tile_path, .renders = true,
     .operation = {"getMapTile", "MapTile", NT_TAKES_PATH, "One tile, as map clients ask"}},
    {"/tiles/*", "/tiles/{z}/{x}/{y}@2x.png", nt_is_tile_path, nt_answer_tile_path, .renders = true,
     .operation = {"getMapTile2x", "MapTile", NT_TAKES_PATH, "The same at twice the size"}},
    {"/tiles/*", NT_VECTOR_PATH, nt_is_tile_path, nt_answer_tile_path, .renders = true,
     .operation = {"getVectorTile", "VectorTile", NT_TAKES_VECTOR_PATH,
                   "Rivers, water, contours, peaks and names, as a vector tile"}},
    NT_DOCUMENTS(DOCUMENT_ROUTE) /* ahead of the prefixes that would hide some */
    {"/cesium/*", NT_MESH_PATH, nt_is_mesh_path, nt_answer_mesh_path, .renders = true,
     .operation = {"getCesiumTile", "CesiumTile", NT_TAKES_PATH, "One tile of that terrain"}},
    {"/worlds/*", "/worlds/{name}.json", .answer = nt_answer_world_file,
     .operation = {"getWorldFile", "WorldFile", NT_TAKES_NAME, "A built-in world's file"}},
    {"/openapi.json", .answer = answer_openapi,
     .operation = {"getOpenApi", "OpenApi", NT_TAKES_NOTHING, "This document"}},
    {"/health", .answer = nt_answer_health, .monitoring = true,
     .operation = {"getHealth", "Health", NT_TAKES_NOTHING, "Whether the server is up"}},
    {"/metrics", .answer = nt_answer_metrics, .monitoring = true,
     .operation = {"getMetrics", "Metrics", NT_TAKES_NOTHING, "Prometheus metrics"}},
    {"/files/*", "/files/{name}", .answer = nt_answer_folder_file, .edits = true},
    {"/", .answer = nt_answer_asset,
     .operation = {"getPage", "Page", NT_TAKES_NOTHING, "The web map"}},
    {"/assets/*", "/assets/{name}", nt_is_asset_path, .answer = nt_answer_asset},
};

static bool answer_openapi(nt_client *client)
{
    return nt_answer_openapi(client, routes, NT_COUNT(routes));
}

static bool matches(const char *pattern, const char *path)
{
    while (*pattern && *pattern != '*' && *pattern == *path) {
        pattern++;
        path++;
    }
    return *pattern == '*' || *pattern == *path;
}

const nt_route *nt_find_route(nt_client *client)
{
    const nt_text path = client->target.path;
    const char **label = &client->request.route;
    *label = NULL;
    if (strlen(path.data) != path.size) { /* it holds a %00 */
        return NULL;
    }
    for (const nt_route *route = routes; route < routes + NT_COUNT(routes); route++) {
        if (!matches(route->pattern, path.data) ||
            (route->edits && !client->server->settings->edited_folder)) {
            continue;
        }
        *label = *label ? *label : route->pattern;
        if (!route->takes_path || route->takes_path(path)) {
            return route;
        }
    }
    return NULL;
}

/* `answer` must be in the table. */
static const char *path_answered_by(bool (*answer)(nt_client *client))
{
    const nt_route *route = routes;
    while (route->answer != answer) {
        route++;
    }
    return nt_route_path(route);
}

bool nt_send_not_found(nt_client *client)
{
    char detail[256];
    snprintf(detail, sizeof detail,
             "nothing is at \"%s\"; tiles are at %s and %s, and %s lists every route",
             NT_QUOTE(client->target.path), path_answered_by(nt_answer_tile),
             path_answered_by(nt_answer_tile_path), path_answered_by(answer_openapi));
    return nt_send_problem(client, MHD_HTTP_NOT_FOUND, detail, "");
}
