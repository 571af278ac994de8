#include "client.h"
#include "base/clock.h"
#include "service/lock.h"

#include <math.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#define OVER_LIMIT_SECONDS 1.0 /* to ask, and be told that the server is full */
#define LINGER_SECONDS 5.0     /* to see a refusal, and stop sending */

void nt_client_try_admit(nt_client *client)
{
    NT_LOCK_SERVER();
    nt_server_state *server = client->server;
    if (server->stats.connections < server->connection_limit) {
        client->over_limit = false;
        server->stats.connections++;
    }
}

static void mark_ready(nt_ticket *ticket)
{
    nt_client *client = (nt_client *)((char *)ticket - offsetof(nt_client, ticket));
    nt_loop *loop = client->loop;
    nt_client_enter(client, NT_PHASE_READY, 0);
    if (!loop->collects && SLIST_EMPTY(&loop->ready)) {
        eventfd_write(loop->wake_fd, 1);
    }
    SLIST_INSERT_HEAD(&loop->ready, client, ready_link);
}

nt_client *nt_client_create(nt_loop *loop, struct MHD_Connection *connection)
{
    int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    nt_client *client = calloc(1, sizeof *client);
    if (!client) {
        shutdown(fd, SHUT_RDWR);
        return NULL;
    }
    client->server = loop->server;
    client->loop = loop;
    client->connection = connection;
    client->fd = fd;
    client->over_limit = true;
    client->ticket.done = mark_ready;
    LIST_INSERT_HEAD(&loop->clients, client, link);
    nt_client_try_admit(client);
    nt_client_enter(client, NT_PHASE_IDLE, 0);
    return client;
}

void nt_client_drop_body(nt_client *client)
{
    client->server->body_bytes -= client->body.size;
    free(client->body.data);
    client->body = (nt_buffer){0};
}

const char *nt_client_methods(const nt_client *client)
{
    if (client->request.saves_body) {
        return "GET, HEAD, OPTIONS, PUT";
    }
    return client->request.takes_body ? "GET, HEAD, OPTIONS, POST" : "GET, HEAD, OPTIONS";
}

void nt_client_destroy(nt_client *client)
{
    nt_client_drop_body(client);
    client->server->stats.connections -= !client->over_limit;
    LIST_REMOVE(client, link);
    free(client);
}

void nt_client_enter(nt_client *client, nt_phase phase, size_t reply_size)
{
    const nt_server_state *server = client->server;
    double timeout = server->settings->timeout;
    client->phase = phase;
    if (phase == NT_PHASE_IDLE) { /* one deadline covers the whole of the next request */
        client->deadline =
            nt_now() + (client->over_limit ? fmin(timeout, OVER_LIMIT_SECONDS) : timeout);
    } else if (phase == NT_PHASE_WAITING) {
        client->deadline = nt_now() + NT_SWEEP_SECONDS;
    } else if (phase == NT_PHASE_SENDING) {
        client->deadline = nt_now() + timeout * (1 + (double)reply_size / 0x1p20);
    }
}

void nt_client_linger(nt_client *client)
{
    nt_client_drop_body(client);
    client->phase = NT_PHASE_LINGERING;
    client->deadline = fmin(client->deadline, nt_now() + LINGER_SECONDS);
    shutdown(client->fd, SHUT_WR);
}

/* libmicrohttpd owns the descriptor, and closes it when it sees the shutdown. */
void nt_client_close(nt_client *client)
{
    client->phase = NT_PHASE_CLOSED;
    shutdown(client->fd, SHUT_RDWR);
}

nt_ticket *nt_client_ticket(nt_client *client)
{
    nt_client_enter(client, NT_PHASE_WAITING, 0);
    return &client->ticket;
}

void nt_loop_renew_catalog(nt_loop *loop)
{
    nt_catalog *old = loop->catalog;
    if (old != loop->server->catalog) {
        NT_LOCK_SERVER();
        loop->catalog = nt_catalog_retain(loop->server->catalog);
        nt_catalog_release(old);
    }
}

nt_limits nt_client_limits(const nt_client *client)
{
    const nt_server_state *server = client->server;
    nt_loop_renew_catalog(client->loop);
    return (nt_limits){.max_size = server->settings->max_size,
                       .max_work = server->settings->max_work,
                       .pass_through = server->settings->pass_through,
                       .catalog = client->loop->catalog,
                       .varied = &client->loop->varied,
                       .editing = server->settings->edited_folder != NULL};
}
