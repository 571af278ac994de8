#include "connection.h"
#include "access_log.h"
#include "base/clock.h"
#include "dispatch.h"
#include "handlers/result.h"
#include "headers.h"
#include "problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HEAD_SIZE 16384
#define MAX_HEAD_LINES 100
#define MAX_BODY_SIZE 65536

#define QUOTED(text) #text
#define DIGITS(macro) QUOTED(macro)

static void on_connection(void *server, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = nt_client_create(server, connection);
    } else if (*context) {
        nt_client_destroy(*context);
    }
}

/* A long query is refused here because libmicrohttpd, whose next step is to store every argument,
 * may run out of room and then never reply. */
static void *on_request_line(void *unused, const char *target, struct MHD_Connection *connection)
{
    (void)unused;
    nt_client *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!client || client->phase != NT_PHASE_IDLE) {
        return client;
    }
    client->request = (struct nt_request){.start_time = nt_now()};
    nt_client_enter(client, NT_PHASE_HEADERS, 0);
    nt_client_try_admit(client);
    if (!nt_target_parse(&client->target, target ? target : "")) {
        nt_interrupt_with_problem(client, MHD_HTTP_URI_TOO_LONG,
                                  "a URL may have " DIGITS(NT_MAX_TARGET_SIZE) " bytes and " //
                                  DIGITS(NT_MAX_ARGUMENTS) " parameters at most");
    }
    return client;
}

/* The reply's headers share 32 KiB with the request's, and if they do not fit, nothing is sent. */
static bool has_large_head(struct MHD_Connection *connection)
{
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    return info->header_size > MAX_HEAD_SIZE ||
           MHD_get_connection_values(connection, MHD_HEADER_KIND, NULL, NULL) > MAX_HEAD_LINES;
}

static bool has_large_body(const nt_client *client)
{
    const char *length = nt_client_header(client, "Content-Length");
    return nt_client_header(client, "Transfer-Encoding") ||
           (length && strtoull(length, NULL, 10) > MAX_BODY_SIZE);
}

/* A reply queued now closes the connection, so only a request not worth reading on gets one. */
static bool check_headers(nt_client *client, const char *method, const char *version)
{
    client->request.method = method;
    client->request.allows_1xx = strcmp(version, MHD_HTTP_VERSION_1_0) != 0;
    nt_client_enter(client, NT_PHASE_BODY, 0);
    if (has_large_head(client->connection)) {
        nt_interrupt_with_problem(client, MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE,
                                  "headers may have " DIGITS(MAX_HEAD_SIZE) " bytes and " //
                                  DIGITS(MAX_HEAD_LINES) " lines at most");
        return false;
    }
    return !has_large_body(client) || nt_dispatch(client, true);
}

/* It is called after the headers, for each piece of a body, at the end, and after a resume. */
static enum MHD_Result on_request(void *unused, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *body,
                                  size_t *body_size, void **context)
{
    (void)unused, (void)connection, (void)path, (void)body;
    nt_client *client = *context;
    bool keep = false;
    if (*body_size > 0) {
        *body_size = 0;
        keep = true;
    } else if (client && client->phase == NT_PHASE_HEADERS) {
        keep = check_headers(client, method, version);
    } else if (client && client->phase == NT_PHASE_BODY) {
        keep = nt_dispatch(client, false);
    } else if (client && client->phase == NT_PHASE_READY) {
        keep = nt_send_result(client);
    }
    return keep ? MHD_YES : MHD_NO;
}

static void on_request_end(void *unused, struct MHD_Connection *connection, void **context,
                           enum MHD_RequestTerminationCode reason)
{
    (void)unused, (void)connection, (void)reason;
    nt_client *client = *context;
    if (!client) {
        return;
    }
    if (client->ticket.result) { /* the connection broke between the render and the reply */
        nt_result_release(client->ticket.result);
        client->ticket.result = NULL;
        nt_record_request(client, NT_STATUS_CLIENT_CLOSED, 0);
    }
    if (client->phase != NT_PHASE_CLOSED) {
        nt_client_enter(client, NT_PHASE_IDLE, 0);
    }
}

/* libmicrohttpd's timeout ends a reply that has stalled; deadlines.c does the rest. */
struct MHD_Daemon *nt_start_daemon(nt_server_state *server, int listener)
{
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, NULL,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->connection_limit + NT_SPARE_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)ceil(server->settings->timeout) + 1,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
        MHD_OPTION_END);
    // clang-format on
}
