#include "reply.h"
#include "access_log.h"
#include "headers.h"
#include "syntax.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <xxhash.h>

static bool allows_any_origin(const nt_server_state *server)
{
    return strcmp(server->settings->cors_origins, "*") == 0;
}

/* The value of Access-Control-Allow-Origin, or NULL. */
static const char *allowed_origin(const nt_client *client)
{
    if (allows_any_origin(client->server)) {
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
        {"Vary", allows_any_origin(client->server) ? NULL : "Origin"},
        {"Connection", client->server->draining || client->over_limit ? "close" : NULL},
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

void nt_send_directly(nt_client *client, const nt_reply *reply)
{
    const char *origin = allowed_origin(client);
    char text[1024];
    snprintf(text, sizeof text,
             "HTTP/1.1 %u %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n"
             "Cache-Control: no-store\r\nConnection: close\r\n%s%s%s\r\n%s",
             reply->status, MHD_get_reason_phrase_for(reply->status), reply->media_type,
             reply->body.size, origin ? "Access-Control-Allow-Origin: " : "", origin ? origin : "",
             origin ? "\r\n" : "", reply->body.data);
    send(client->fd, text, strlen(text), MSG_NOSIGNAL);
    nt_record_request(client, reply->status, reply->body.size);
    reply->release(reply->owner);
}

const char *nt_write_etag(uint64_t hash, char etag[NT_ETAG_SIZE])
{
    snprintf(etag, NT_ETAG_SIZE, "\"%016" PRIx64 "\"", hash);
    return etag;
}

bool nt_send_generated(nt_client *client, const char *media_type, nt_bytes bytes)
{
    char etag[NT_ETAG_SIZE];
    nt_reply reply = {
        .status = MHD_HTTP_OK,
        .media_type = media_type,
        .cache_control = "no-cache",
        .etag = nt_write_etag(XXH3_64bits(bytes.data, bytes.size), etag),
        .body = {(const char *)bytes.data, bytes.size},
        .release = free,
        .owner = bytes.data,
    };
    return nt_send(client, &reply);
}
