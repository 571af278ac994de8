#include "openapi/openapi.h"
#include "reply.h"
#include "syntax.h"
#include "web/web.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { ETAG_SIZE = 19 };

struct route {
    const char *path; /* one that ends in * is a prefix */
    bool (*answer)(nt_client *client, const struct route *route);
    const nt_document *document;
    bool vital; /* answered past max_connections too */
};

static const char *write_etag(uint64_t hash, char etag[ETAG_SIZE])
{
    snprintf(etag, ETAG_SIZE, "\"%016" PRIx64 "\"", hash);
    return etag;
}

static nt_text text_of_bytes(nt_bytes bytes)
{
    return (nt_text){(const char *)bytes.data, bytes.size};
}

static nt_limits limits_of(const nt_server *server)
{
    return (nt_limits){.max_size = server->settings->max_size,
                       .max_work = server->settings->max_work,
                       .pass_through = server->settings->pass_through,
                       .catalog = server->catalog};
}

static bool answer_not_found(nt_client *client)
{
    char detail[256];
    snprintf(detail, sizeof detail,
             "nothing is at \"%s\"; tiles are at /tile and /tiles/{z}/{x}/{y}.png, and "
             "/openapi.json lists every route",
             NT_QUOTE(client->target.path));
    return nt_send_problem(client, MHD_HTTP_NOT_FOUND, detail, "");
}

/* ---- What the service makes ---- */

static void release_result(void *result)
{
    nt_result_release(result);
}

bool nt_reply_with_ticket(nt_client *client)
{
    struct nt_request *request = &client->request;
    const nt_result *result = client->ticket.result;
    if (!result) {
        return nt_send_error(client, &client->ticket.error);
    }
    client->ticket.result = NULL;
    char etag[ETAG_SIZE], timing[64] = "cache;desc=hit";
    request->cache = "HIT";
    if (client->phase == NT_PHASE_READY) {
        request->cache = "MISS";
        snprintf(timing, sizeof timing, "queue;dur=%.2f, render;dur=%.2f",
                 1e3 * result->queue_seconds, 1e3 * result->render_seconds);
    }
    nt_reply reply = {
        .status = MHD_HTTP_OK,
        .media_type = request->media_type,
        .cache_control = request->may_change ? "no-cache" : client->server->lasting_cache_control,
        .etag = write_etag(result->hash, etag),
        .headers = {{"X-Cache", request->cache}, {"Server-Timing", timing}},
        .body = text_of_bytes(result->bytes),
        .release = release_result,
        .owner = (void *)result,
    };
    return nt_send(client, &reply);
}

/* The ticket is filled on this thread, so it cannot be ready before the connection is suspended. */
static bool follow(nt_client *client, nt_outcome outcome)
{
    if (outcome == NT_OUTCOME_PENDING) {
        nt_client_enter(client, NT_PHASE_WAITING, 0);
        MHD_suspend_connection(client->connection);
        return true;
    }
    if (outcome == NT_OUTCOME_OVERLOADED) {
        return nt_send_problem(client, MHD_HTTP_SERVICE_UNAVAILABLE, client->ticket.error.detail,
                               "");
    }
    return nt_reply_with_ticket(client);
}

static void expect_result(nt_client *client, const char *media_type, const nt_spec *spec)
{
    client->request.understood = true;
    client->request.media_type = media_type;
    client->request.may_change = spec->may_change;
}

/* `path` is NULL when the query gives the position. */
static bool answer_with_tile(nt_client *client, const nt_tile_path *path)
{
    const nt_target *target = &client->target;
    nt_limits limits = limits_of(client->server);
    nt_spec spec;
    nt_error error;
    if (path ? !nt_spec_parse_path(&spec, path, target->arguments, target->count, &limits, &error)
             : !nt_spec_parse(&spec, target->arguments, target->count, &limits, &error)) {
        return nt_send_error(client, &error);
    }
    expect_result(client, nt_format_of(spec.format)->media_type, &spec);
    return follow(client,
                  nt_service_render(client->server->service, &spec, &limits, &client->ticket));
}

static bool answer_tile(nt_client *client, const struct route *route)
{
    (void)route;
    return answer_with_tile(client, NULL);
}

static bool answer_tile_path(nt_client *client, const struct route *route)
{
    nt_text whole = client->target.path;
    size_t prefix = strlen(route->path) - 1;
    nt_tile_path path;
    return nt_tile_path_split((nt_text){whole.data + prefix, whole.size - prefix}, &path)
               ? answer_with_tile(client, &path)
               : answer_not_found(client);
}

/* ---- What is written at once ---- */

/* Takes over `bytes`. They follow the settings and the worlds, so clients must check back. */
static bool send_fresh(nt_client *client, const char *media_type, nt_bytes bytes)
{
    char etag[ETAG_SIZE];
    nt_reply reply = {
        .status = MHD_HTTP_OK,
        .media_type = media_type,
        .cache_control = "no-cache",
        .etag = write_etag(XXH3_64bits(bytes.data, bytes.size), etag),
        .body = text_of_bytes(bytes),
        .release = free,
        .owner = bytes.data,
    };
    return nt_send(client, &reply);
}

static bool answer_document(nt_client *client, const struct route *route)
{
    const nt_target *target = &client->target;
    const char *media_type = route->document->media_type;
    nt_limits limits = limits_of(client->server);
    char url[NT_BASE_URL_SIZE];
    nt_document_request request;
    nt_error error;
    if (!nt_public_url(client, url, &error) ||
        !nt_document_parse(&request, route->document, target->arguments, target->count, &limits,
                           url, &error)) {
        return nt_send_error(client, &error);
    }
    expect_result(client, media_type, &request.spec);
    if (route->document->samples) {
        return follow(client,
                      nt_service_describe(client->server->service, &request, &client->ticket));
    }
    nt_bytes text;
    return nt_describe(&request, NULL, NULL, &text, &error) ? send_fresh(client, media_type, text)
                                                            : nt_send_error(client, &error);
}

static bool answer_metrics(nt_client *client, const struct route *route)
{
    (void)route;
    nt_service_stats stats = nt_service_report(client->server->service);
    nt_bytes text;
    nt_error error;
    return nt_metrics_write(&client->server->traffic, &stats, &text, &error)
               ? send_fresh(client, "text/plain; version=0.0.4; charset=utf-8", text)
               : nt_send_error(client, &error);
}

static bool answer_health(nt_client *client, const struct route *route)
{
    (void)route;
    nt_reply reply = {.status = MHD_HTTP_OK,
                      .media_type = "application/json",
                      .cache_control = "no-store",
                      .body = nt_text_of("{\"status\":\"ok\"}\n")};
    return nt_send(client, &reply);
}

static bool answer_asset(nt_client *client, const struct route *route)
{
    (void)route;
    const nt_web_asset *asset = nt_web_find(client->target.path.data);
    if (!asset) {
        return answer_not_found(client);
    }
    bool packed = nt_accepts_gzip(nt_client_header(client, "Accept-Encoding"));
    const nt_web_body *body = packed ? &asset->gzip : &asset->plain;
    nt_reply reply = {
        .status = MHD_HTTP_OK,
        .media_type = asset->content_type,
        .cache_control = NT_WEB_CACHE_CONTROL,
        .etag = body->etag,
        .headers = {{"Content-Security-Policy", NT_WEB_SECURITY_POLICY},
                    {"Content-Encoding", packed ? "gzip" : NULL},
                    {"Vary", "Accept-Encoding"}},
        .body = body->bytes,
    };
    return nt_send(client, &reply);
}

/* A wildcard in Allow-Headers leaves out Authorization, which a proxy in front may want. */
static bool answer_options(nt_client *client)
{
    nt_reply reply = {
        .status = MHD_HTTP_NO_CONTENT,
        .headers = {{"Allow", NT_ALLOWED_METHODS},
                    {"Access-Control-Allow-Methods", NT_ALLOWED_METHODS},
                    {"Access-Control-Allow-Headers", "*, Authorization"},
                    {"Access-Control-Max-Age", "86400"}},
        .body = nt_text_of(""),
    };
    return nt_send(client, &reply);
}

/* ---- Routing ---- */

static const struct route routes[] = {
    {"/tiles/*", .answer = answer_tile_path},
    {"/tile", .answer = answer_tile},
    {"/meta", answer_document, .document = &nt_meta_document},
    {"/point", answer_document, .document = &nt_point_document},
    {"/tile.json", answer_document, .document = &nt_tilejson_document},
    {"/style.json", answer_document, .document = &nt_style_document},
    {"/gdal.xml", answer_document, .document = &nt_gdal_document},
    {"/worlds", answer_document, .document = &nt_worlds_document},
    {"/openapi.json", answer_document, .document = &nt_openapi_document},
    {"/health", answer_health, .vital = true},
    {"/metrics", answer_metrics, .vital = true},
    {"/", .answer = answer_asset},
    {"/assets/*", .answer = answer_asset},
};

static const struct route *find_route(nt_text path)
{
    if (strlen(path.data) != path.size) {
        return NULL;
    }
    for (const struct route *route = routes; route < routes + NT_COUNT(routes); route++) {
        size_t fixed = strcspn(route->path, "*");
        if (strncmp(path.data, route->path, fixed) == 0 &&
            (route->path[fixed] || path.size == fixed)) {
            return route;
        }
    }
    return NULL;
}

bool nt_route_request(nt_client *client, bool body_unread)
{
    const struct route *route = find_route(client->target.path);
    const char *method = client->request.method;
    bool reads = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    client->request.route = route ? route->path : NULL;
    if (!reads && strcmp(method, "OPTIONS") != 0) {
        return nt_send_problem(client, MHD_HTTP_METHOD_NOT_ALLOWED,
                               "the method must be one of " NT_ALLOWED_METHODS, "");
    }
    if (body_unread) {
        return nt_send_problem(client, MHD_HTTP_CONTENT_TOO_LARGE,
                               "a request needs no body; parameters go in the URL", "");
    }
    if (client->surplus && !(route && route->vital)) {
        return nt_send_problem(client, MHD_HTTP_SERVICE_UNAVAILABLE,
                               "the server is at its limit of connections; try again shortly", "");
    }
    if (!reads) {
        return answer_options(client);
    }
    return route ? route->answer(client, route) : answer_not_found(client);
}
