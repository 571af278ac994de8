#include "deadlines.h"
#include "access_log.h"
#include "problem.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

enum { STALL_MS = 2000 };

static void stop_waiting(nt_client *client)
{
    nt_service_abandon(client->server->service, &client->ticket);
    MHD_resume_connection(client->connection);
}

/* A client that has gone and one that has only half-closed look the same until something is
 * written to them, which the first answers with a reset. A 100 Continue is harmless to write. */
static bool has_left(nt_client *client)
{
    static const char interim[] = "HTTP/1.1 100 Continue\r\n\r\n";
    struct pollfd socket = {.fd = client->fd, .events = POLLRDHUP};
    if (poll(&socket, 1, 0) <= 0) {
        return false;
    }
    if ((socket.revents & (POLLHUP | POLLERR)) || !client->request.allows_1xx) {
        return true;
    }
    if (client->request.half_closed) {
        return false;
    }
    client->request.half_closed = true;
    return send(client->fd, interim, sizeof interim - 1, MSG_NOSIGNAL) != sizeof interim - 1;
}

static void expire(nt_client *client)
{
    switch (atomic_load(&client->phase)) {
    case NT_PHASE_HEADERS:
    case NT_PHASE_BODY:
        nt_interrupt_with_problem(client, MHD_HTTP_REQUEST_TIMEOUT,
                                  "the whole request must arrive within the server's timeout");
        break;
    case NT_PHASE_WAITING:
        if (has_left(client)) {
            stop_waiting(client);
            nt_record_request(client, NT_STATUS_CLIENT_CLOSED, 0);
            nt_client_close(client);
        }
        break;
    case NT_PHASE_IDLE:
    case NT_PHASE_SENDING:
    case NT_PHASE_LINGERING:
        nt_client_close(client);
        break;
    case NT_PHASE_READY:
    case NT_PHASE_CLOSED:
        break;
    }
}

/* Only the kernel knows how far a reply has got. */
static bool is_stalled_on_result(const nt_client *client)
{
    struct tcp_info info;
    socklen_t size = sizeof info;
    return client->phase == NT_PHASE_SENDING && client->request.cache &&
           getsockopt(client->fd, IPPROTO_TCP, TCP_INFO, &info, &size) == 0 &&
           info.tcpi_last_data_sent >= STALL_MS;
}

void nt_enforce_deadlines(nt_loop *loop, double now)
{
    const bool short_of_memory = loop->memory_refusals != loop->server->memory_refusals;
    loop->memory_refusals = loop->server->memory_refusals;
    for (nt_client *client = LIST_FIRST(&loop->clients); client; client = LIST_NEXT(client, link)) {
        if (client->deadline <= now) {
            expire(client);
        } else if (short_of_memory && is_stalled_on_result(client)) {
            nt_client_close(client);
        }
    }
}

void nt_disconnect_all(nt_loop *loop)
{
    for (nt_client *client = LIST_FIRST(&loop->clients); client; client = LIST_NEXT(client, link)) {
        if (client->phase == NT_PHASE_WAITING) {
            stop_waiting(client);
            nt_interrupt_with_problem(client, MHD_HTTP_SERVICE_UNAVAILABLE,
                                      "the server is shutting down; try again shortly");
        }
        nt_client_close(client);
    }
}
