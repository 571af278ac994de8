/* libmicrohttpd's callbacks, which take each connection through its phases. */
#include "base/clock.h"
#include "reply.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#define MAX_HEAD_SIZE 16384
#define MAX_HEAD_LINES 100
#define MAX_BODY_SIZE 65536

#define QUOTED(text) #text
#define DIGITS(macro) QUOTED(macro)

/* ---- Connections ---- */

static void take_seat_if_free(nt_client *client)
{
    nt_server *server = client->server;
    if (client->surplus && server->traffic.connections < server->connection_limit) {
        client->surplus = false;
        server->traffic.connections++;
    }
}

static void wake(nt_ticket *ticket)
{
    nt_client *client = (nt_client *)((char *)ticket - offsetof(nt_client, ticket));
    nt_client_enter(client, NT_PHASE_READY, 0);
    MHD_resume_connection(client->connection);
}

static nt_client *open_client(nt_server *server, struct MHD_Connection *connection)
{
    int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    nt_client *client = calloc(1, sizeof *client);
    if (!client) {
        shutdown(fd, SHUT_RDWR);
        return NULL;
    }
    client->server = server;
    client->connection = connection;
    client->fd = fd;
    client->surplus = true;
    client->ticket.done = wake;
    LIST_INSERT_HEAD(&server->clients, client, peers);
    take_seat_if_free(client);
    nt_client_enter(client, NT_PHASE_IDLE, 0);
    return client;
}

static void close_client(nt_client *client)
{
    client->server->traffic.connections -= !client->surplus;
    LIST_REMOVE(client, peers);
    free(client);
}

void nt_on_connection(void *server, struct MHD_Connection *connection, void **context,
                      enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = open_client(server, connection);
    } else if (*context) {
        close_client(*context);
    }
}

/* ---- Requests ---- */

/* A long query is refused here because libmicrohttpd, whose next step is to store every argument,
 * may run out of room and then never reply. */
void *nt_on_request_line(void *unused, const char *target, struct MHD_Connection *connection)
{
    (void)unused;
    nt_client *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!client || client->phase != NT_PHASE_IDLE) {
        return client;
    }
    client->request = (struct nt_request){.began = nt_now()};
    nt_client_enter(client, NT_PHASE_HEADERS, 0);
    take_seat_if_free(client);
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
    client->request.takes_interim = strcmp(version, MHD_HTTP_VERSION_1_0) != 0;
    nt_client_enter(client, NT_PHASE_BODY, 0);
    if (has_large_head(client->connection)) {
        nt_interrupt_with_problem(client, MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE,
                                  "headers may have " DIGITS(MAX_HEAD_SIZE) " bytes and " //
                                  DIGITS(MAX_HEAD_LINES) " lines at most");
        return false;
    }
    return !has_large_body(client) || nt_route_request(client, true);
}

/* It is called after the headers, for each piece of a body, at the end, and after a resume. */
enum MHD_Result nt_on_request(void *unused, struct MHD_Connection *connection, const char *path,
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
        keep = nt_route_request(client, false);
    } else if (client && client->phase == NT_PHASE_READY) {
        keep = nt_reply_with_ticket(client);
    }
    return keep ? MHD_YES : MHD_NO;
}

void nt_on_request_end(void *unused, struct MHD_Connection *connection, void **context,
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
        nt_record_request(client, NT_STATUS_LEFT, 0);
    }
    if (client->phase != NT_PHASE_CUT) {
        nt_client_enter(client, NT_PHASE_IDLE, 0);
    }
}
