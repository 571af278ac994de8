#include "connection.h"
#include "access_log.h"
#include "base/clock.h"
#include "body.h"
#include "dispatch.h"
#include "handlers/result.h"
#include "headers.h"
#include "problem.h"
#include "service/lock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HEAD_LINES 100

/* libmicrohttpd keeps a request's head and its reply's in one pool for each connection. */
enum {
    POOL_SIZE = 32 << 10,
    POOL_ENTRY_SIZE = 64,   /* for each header, cookie and argument */
    REPLY_HEAD_SIZE = 1536, /* twice the longest */
};

// clang-format off
#define LONG_TARGET "a URL may have " NT_STRING(NT_MAX_TARGET_SIZE) " bytes and " \
    NT_STRING(NT_MAX_ARGUMENTS) " parameters at most"
#define LARGE_HEAD "headers may have " NT_STRING(NT_MAX_HEAD_SIZE) " bytes and " \
    NT_STRING(MAX_HEAD_LINES) " lines at most"
// clang-format on

static void on_connection(void *loop, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode event)
{
    NT_LOCK_SERVER();
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = nt_client_create(loop, connection);
    } else if (*context) {
        nt_client_destroy(*context);
    }
}

/* libmicrohttpd's next step is to store every argument, and if they overflow its pool it never
 * replies. It has no call to prevent that, but `target` lies in its own writable buffer. */
static void erase_query(const char *target)
{
    char *mark = strchr(target, '?');
    if (mark) {
        mark[1] = '\0';
    }
}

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
    if (client->over_limit) {
        nt_client_try_admit(client);
    }
    client->request.target_too_long = !nt_target_parse(&client->target, target ? target : "");
    if (target && client->request.target_too_long) {
        erase_query(target);
    }
    return client;
}

static size_t count_values(const nt_client *client, enum MHD_ValueKind kind)
{
    return (size_t)MHD_get_connection_values(client->connection, kind, NULL, NULL);
}

static size_t head_size(const nt_client *client)
{
    return MHD_get_connection_info(client->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
        ->header_size;
}

static bool has_large_head(const nt_client *client)
{
    return head_size(client) > NT_MAX_HEAD_SIZE ||
           count_values(client, MHD_HEADER_KIND) > MAX_HEAD_LINES;
}

/* libmicrohttpd also copies the Cookie header into the pool. If that leaves no room for the reply's
 * head, it closes the connection in silence, which a proxy takes for a dead server. */
static bool has_large_cookies(const nt_client *client)
{
    const char *cookies = nt_client_header(client, "Cookie");
    if (!cookies) {
        return false;
    }
    size_t entries = count_values(client, MHD_HEADER_KIND) + count_values(client, MHD_COOKIE_KIND) +
                     count_values(client, MHD_GET_ARGUMENT_KIND);
    return head_size(client) + strlen(cookies) + entries * POOL_ENTRY_SIZE >
           POOL_SIZE - REPLY_HEAD_SIZE;
}

/* Refuses a request that is past a limit, without waiting for the rest of it. */
static void check_head(nt_client *client, const char *method, const char *version)
{
    client->request.method = method;
    client->request.allows_1xx = strcmp(version, MHD_HTTP_VERSION_1_0) != 0;
    nt_client_enter(client, NT_PHASE_BODY, 0);
    if (client->request.target_too_long) {
        nt_interrupt_with_problem(client, MHD_HTTP_URI_TOO_LONG, LONG_TARGET);
    } else if (has_large_head(client)) {
        nt_interrupt_with_problem(client, MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE, LARGE_HEAD);
    } else if (has_large_cookies(client)) {
        nt_interrupt_with_problem(client, MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE,
                                  "the cookies are too many or too long; the server needs none");
    } else {
        nt_expect_body(client);
    }
}

/* It is called after the headers, for each piece of a body, at the end, and after a resume. A
 * lingering connection closes at the first of these that is not a piece of a body. */
static enum MHD_Result on_request(void *unused, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *body,
                                  size_t *body_size, void **context)
{
    (void)unused, (void)connection, (void)path;
    nt_client *client = *context;
    bool keep = false;
    if (*body_size > 0) {
        if (client) {
            nt_receive_body(client, (nt_text){body, *body_size});
        }
        *body_size = 0;
        keep = true;
    } else if (client && client->phase == NT_PHASE_HEADERS) {
        check_head(client, method, version);
        keep = true;
    } else if (client && client->phase == NT_PHASE_BODY) {
        keep = nt_dispatch(client);
        nt_client_drop_body(client);
        nt_world_release(client->loop->varied);
        client->loop->varied = NULL;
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
    if (client->phase != NT_PHASE_LINGERING && client->phase != NT_PHASE_CLOSED) {
        nt_client_enter(client, NT_PHASE_IDLE, 0);
    }
}

/* libmicrohttpd's timeout ends a reply that has stalled; deadlines.c does the rest. */
struct MHD_Daemon *nt_start_daemon(nt_loop *loop, int listener, size_t most_connections)
{
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, NULL,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)most_connections,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)ceil(loop->server->settings->timeout) + 1,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)POOL_SIZE,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, loop,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
        MHD_OPTION_END);
    // clang-format on
}
