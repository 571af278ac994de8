#include "reply.h"

#include "syntax.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#define PROBLEM_TYPE "application/problem+json"

static bool is_open_to_all(const nt_server *server)
{
    return strcmp(server->settings->cors_origins, "*") == 0;
}

/* The value of Access-Control-Allow-Origin, or NULL. */
static const char *allowed_origin(const nt_client *client)
{
    if (is_open_to_all(client->server)) {
        return "*";
    }
    const char *origin = nt_client_header(client, "Origin");
    const char *list = client->server->settings->cors_origins;
    return origin && strchr(origin, ':') && nt_list_holds(list, nt_text_of(origin)) ? origin : NULL;
}

static bool add_headers(struct MHD_Response *response, const nt_header *headers, size_t count)
{
    for (const nt_header *header = headers; header < headers + count; header++) {
        if (header->value && !MHD_add_response_header(response, header->name, header->value)) {
            return false;
        }
    }
    return true;
}

static bool add_shared_headers(struct MHD_Response *response, const nt_client *client,
                               const nt_reply *reply)
{
    const char *origin = allowed_origin(client);
    const nt_header headers[] = {
        {"Content-Type", reply->media_type},
        {"Cache-Control", reply->cache_control},
        {"ETag", reply->etag},
        {"X-Content-Type-Options", "nosniff"},
        {"Access-Control-Allow-Origin", origin},
        {"Access-Control-Expose-Headers", origin ? "*" : NULL},
        {"Vary", is_open_to_all(client->server) ? NULL : "Origin"},
        {"Connection", client->server->draining || client->surplus ? "close" : NULL},
    };
    return add_headers(response, headers, NT_COUNT(headers));
}

static void release_nothing(void *owner)
{
    (void)owner;
}

/* A reply to HEAD and a 304 get the real body too: libmicrohttpd sends only its length. */
bool nt_send(nt_client *client, const nt_reply *reply)
{
    void (*release)(void *) = reply->release ? reply->release : release_nothing;
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        reply->body.size, (void *)reply->body.data, release, reply->owner);
    if (!response) {
        release(reply->owner);
        return false;
    }
    bool unchanged =
        reply->etag && nt_etag_matches(nt_client_header(client, "If-None-Match"), reply->etag);
    unsigned status = unchanged ? MHD_HTTP_NOT_MODIFIED : reply->status;
    bool queued = add_shared_headers(response, client, reply) &&
                  add_headers(response, reply->headers, NT_COUNT(reply->headers)) &&
                  MHD_queue_response(client->connection, status, response);
    MHD_destroy_response(response);
    if (queued) {
        size_t size =
            unchanged || strcmp(client->request.method, "HEAD") == 0 ? 0 : reply->body.size;
        nt_client_enter(client, NT_PHASE_SENDING, size);
        nt_record_request(client, status, size);
    }
    return queued;
}

/* ---- Problems ---- */

/* From malloc; NULL without memory. */
static char *write_problem(unsigned status, const char *detail, const char *parameter)
{
    cJSON *problem = cJSON_CreateObject();
    bool complete = cJSON_AddNumberToObject(problem, "status", status) &&
                    cJSON_AddStringToObject(problem, "title", MHD_get_reason_phrase_for(status)) &&
                    cJSON_AddStringToObject(problem, "detail", detail) &&
                    (!*parameter || cJSON_AddStringToObject(problem, "parameter", parameter));
    char *text = complete ? cJSON_PrintUnformatted(problem) : NULL;
    cJSON_Delete(problem);
    return text;
}

bool nt_send_problem(nt_client *client, unsigned status, const char *detail, const char *parameter)
{
    char *text = write_problem(status, detail, parameter);
    if (!text) {
        return false;
    }
    nt_reply reply = {
        .status = status,
        .media_type = PROBLEM_TYPE,
        .cache_control = "no-store",
        .headers = {{"Retry-After", status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
                    {"Allow", status == MHD_HTTP_METHOD_NOT_ALLOWED ? NT_ALLOWED_METHODS : NULL}},
        .body = nt_text_of(text),
        .release = free,
        .owner = text,
    };
    return nt_send(client, &reply);
}

bool nt_send_error(nt_client *client, const nt_error *error)
{
    static const unsigned statuses[] = {
        [NT_FAULT_INPUT] = MHD_HTTP_BAD_REQUEST,
        [NT_FAULT_MEMORY] = MHD_HTTP_SERVICE_UNAVAILABLE,
        [NT_FAULT_SYSTEM] = MHD_HTTP_INTERNAL_SERVER_ERROR,
        [NT_FAULT_CANCELLED] = MHD_HTTP_SERVICE_UNAVAILABLE,
    };
    return nt_send_problem(client, statuses[error->fault], error->detail, error->parameter);
}

void nt_interrupt_with_problem(nt_client *client, unsigned status, const char *detail)
{
    char *body = write_problem(status, detail, "");
    if (body) {
        const char *origin = allowed_origin(client);
        char reply[1024];
        snprintf(reply, sizeof reply,
                 "HTTP/1.1 %u %s\r\nContent-Type: " PROBLEM_TYPE "\r\nContent-Length: %zu\r\n"
                 "Cache-Control: no-store\r\nConnection: close\r\n%s%s%s\r\n%s",
                 status, MHD_get_reason_phrase_for(status), strlen(body),
                 origin ? "Access-Control-Allow-Origin: " : "", origin ? origin : "",
                 origin ? "\r\n" : "", body);
        send(client->fd, reply, strlen(reply), MSG_NOSIGNAL);
        nt_record_request(client, status, strlen(body));
        free(body);
    }
    nt_client_cut(client);
}
