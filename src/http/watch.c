/* What libmicrohttpd does not watch for. Its timeout counts only silence, so a trickle would hold
 * a connection for ever, and it never looks at a suspended connection. */
#include "base/clock.h"
#include "reply.h"

#include <math.h>
#include <poll.h>
#include <sys/socket.h>

#define SURPLUS_SECONDS 1.0 /* to ask, and be told that the server is full */
#define DRAIN_SECONDS 5.0   /* to read a reply at shutdown; Docker allows 10 in all */

void nt_client_enter(nt_client *client, nt_phase phase, size_t reply_size)
{
    const nt_server *server = client->server;
    double timeout = server->settings->timeout;
    client->phase = phase;
    if (phase == NT_PHASE_IDLE) { /* one deadline covers the whole of the next request */
        client->deadline = nt_now() + (client->surplus ? fmin(timeout, SURPLUS_SECONDS) : timeout);
    } else if (phase == NT_PHASE_WAITING) {
        client->deadline = nt_now() + NT_SWEEP_SECONDS;
    } else if (phase == NT_PHASE_SENDING) {
        double allowed = timeout * (1 + (double)reply_size / 0x1p20);
        client->deadline = nt_now() + (server->draining ? fmin(allowed, DRAIN_SECONDS) : allowed);
    }
}

/* libmicrohttpd owns the descriptor, and closes it when it sees the shutdown. */
void nt_client_cut(nt_client *client)
{
    if (client->phase == NT_PHASE_WAITING) {
        nt_service_abandon(client->server->service, &client->ticket);
        nt_record_request(client, NT_STATUS_LEFT, 0);
        MHD_resume_connection(client->connection);
    }
    client->phase = NT_PHASE_CUT;
    shutdown(client->fd, SHUT_RDWR);
}

/* A client that has gone and one that has only finished sending look the same, until something is
 * written to them: the first answers with a reset. HTTP/1.1 has a reply that means nothing. */
static bool has_left(nt_client *client)
{
    static const char interim[] = "HTTP/1.1 100 Continue\r\n\r\n";
    struct pollfd socket = {.fd = client->fd, .events = POLLRDHUP};
    if (poll(&socket, 1, 0) <= 0) {
        return false;
    }
    if ((socket.revents & (POLLHUP | POLLERR)) || !client->request.takes_interim) {
        return true;
    }
    if (client->request.half_closed) {
        return false;
    }
    client->request.half_closed = true;
    return send(client->fd, interim, sizeof interim - 1, MSG_NOSIGNAL) != sizeof interim - 1;
}

static void pass_deadline(nt_client *client)
{
    switch (client->phase) {
    case NT_PHASE_HEADERS:
    case NT_PHASE_BODY:
        nt_interrupt_with_problem(client, MHD_HTTP_REQUEST_TIMEOUT,
                                  "the whole request must arrive within the server's timeout");
        break;
    case NT_PHASE_WAITING:
        if (has_left(client)) {
            nt_client_cut(client);
        }
        break;
    case NT_PHASE_IDLE:
    case NT_PHASE_SENDING:
        nt_client_cut(client);
        break;
    case NT_PHASE_READY:
    case NT_PHASE_CUT:
        break;
    }
}

void nt_sweep_clients(nt_server *server, double now)
{
    for (nt_client *client = LIST_FIRST(&server->clients); client;
         client = LIST_NEXT(client, peers)) {
        if (client->deadline <= now) {
            pass_deadline(client);
        }
    }
}

void nt_hurry_clients(nt_server *server)
{
    double latest = nt_now() + DRAIN_SECONDS;
    for (nt_client *client = LIST_FIRST(&server->clients); client;
         client = LIST_NEXT(client, peers)) {
        client->deadline = fmin(client->deadline, latest);
    }
}
