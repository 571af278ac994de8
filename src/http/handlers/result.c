#include "result.h"
#include "http/content.h"
#include "http/headers.h"
#include "http/problem.h"

#include <stdio.h>

static void release_result(void *result)
{
    nt_result_release(result);
}

bool nt_send_result(nt_client *client)
{
    struct nt_request *request = &client->request;
    const nt_result *result = client->ticket.result;
    if (!result) {
        return nt_send_error(client, &client->ticket.error);
    }
    client->ticket.result = NULL;
    char etag[NT_ETAG_SIZE], timing[64] = "cache;desc=hit";
    request->cache = "HIT";
    if (client->phase == NT_PHASE_READY) {
        request->cache = "MISS";
        snprintf(timing, sizeof timing, "queue;dur=%.2f, render;dur=%.2f",
                 1e3 * result->queue_seconds, 1e3 * result->render_seconds);
    }
    nt_reply reply = {
        .media_type = request->media_type,
        .cache_control = request->may_change ? "no-cache" : client->server->max_age,
        .etag = nt_write_etag(result->hash, etag),
        .coding = request->coding,
        .headers = {{"X-Cache", request->cache}, {"Server-Timing", timing}},
        .body = {(const char *)result->bytes.data, result->bytes.size},
        .release = release_result,
        .owner = (void *)result,
    };
    if (!nt_client_method_is(client, "POST")) {
        return nt_send_content(client, &reply);
    }
    reply.status = MHD_HTTP_OK;
    reply.cache_control = "no-store";
    reply.etag = NULL;
    return nt_send(client, &reply);
}

/* The ticket may be ready already, but only this thread resumes the connection. */
bool nt_await_result(nt_client *client, nt_outcome outcome, const char *media_type,
                     const nt_spec *spec)
{
    client->request.media_type = media_type;
    client->request.may_change = spec->may_change;
    if (outcome == NT_OUTCOME_PENDING) {
        MHD_suspend_connection(client->connection);
        return true;
    }
    nt_client_enter(client, NT_PHASE_BODY, 0);
    if (outcome == NT_OUTCOME_OVERLOADED) {
        client->server->memory_refusals += client->ticket.error.fault == NT_FAULT_MEMORY;
        return nt_send_problem(client, MHD_HTTP_SERVICE_UNAVAILABLE, client->ticket.error.detail,
                               "");
    }
    return nt_send_result(client);
}
