/* The event loop. libmicrohttpd runs on this thread and has none of its own, so suspending,
 * resuming and stopping never race with it. */
#include "server.h"
#include "base/clock.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* Past its own limit libmicrohttpd leaves clients waiting in silence, so that limit is set
     * higher than ours by this many, which are told that the server is full. */
    SURPLUS_CONNECTIONS = 128,
    OTHER_FILES = 32,
    IDLE_WAKE_MS = 1000,
};

/* Raises the limit on open files to fit `wanted` connections, and returns how many do fit. */
static size_t make_room_for(size_t wanted)
{
    const rlim_t reserved = SURPLUS_CONNECTIONS + OTHER_FILES;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted + reserved) {
        return wanted;
    }
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_max >= wanted + reserved) {
        return wanted;
    }
    size_t fitting = files.rlim_max > reserved ? files.rlim_max - reserved : 1;
    nt_log("max_connections is cut from %zu to %zu by the limit on open files (ulimit -n)", wanted,
           fitting);
    return fitting;
}

/* libmicrohttpd's timeout ends a reply that has stalled; the deadlines in watch.c do the rest. */
static struct MHD_Daemon *start_daemon(nt_server *server, int listener)
{
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, nt_on_request, NULL,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->connection_limit + SURPLUS_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)ceil(server->settings->timeout) + 1,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, nt_on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, nt_on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, nt_on_request_end, NULL,
        MHD_OPTION_END);
    // clang-format on
}

nt_server *nt_server_create(const nt_http_settings *settings, nt_service *service,
                            nt_catalog *catalog, nt_error *error)
{
    nt_server *server = calloc(1, sizeof *server);
    if (!server) {
        nt_fail_memory(error);
        return NULL;
    }
    server->settings = settings;
    server->service = service;
    server->connection_limit = make_room_for((size_t)settings->max_connections);
    snprintf(server->lasting_cache_control, sizeof server->lasting_cache_control,
             "public, max-age=%lld", (long long)settings->cache_seconds);

    int listener = nt_listen(settings, server->url, error);
    server->daemon = listener >= 0 ? start_daemon(server, listener) : NULL;
    if (!server->daemon) {
        if (listener >= 0) {
            nt_fail_errno(error, "cannot start libmicrohttpd");
        }
        free(server);
        return NULL;
    }
    server->catalog = nt_catalog_retain(catalog);
    return server;
}

/* MHD_stop_daemon aborts if any connection is still suspended. */
void nt_server_destroy(nt_server *server)
{
    if (!server) {
        return;
    }
    for (nt_client *client = LIST_FIRST(&server->clients); client;
         client = LIST_NEXT(client, peers)) {
        nt_client_cut(client);
    }
    MHD_stop_daemon(server->daemon);
    nt_catalog_release(server->catalog);
    free(server);
}

const char *nt_server_url(const nt_server *server)
{
    return server->url;
}

void nt_server_set_catalog(nt_server *server, nt_catalog *catalog)
{
    nt_catalog_retain(catalog);
    nt_catalog_release(server->catalog);
    server->catalog = catalog;
}

static struct pollfd network_of(const nt_server *server)
{
    return (struct pollfd){MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                           .events = POLLIN};
}

/* One run accepts about ten connections, and only the next reads them. The limit is enough for a
 * full backlog, and keeps a steady stream of newcomers from putting off the end. */
static void take_in_arrivals(nt_server *server)
{
    struct pollfd network = network_of(server);
    for (int run = 0; run < SOMAXCONN / 8 && poll(&network, 1, 0) > 0; run++) {
        MHD_run(server->daemon);
    }
}

void nt_server_drain(nt_server *server)
{
    server->draining = true;
    take_in_arrivals(server);
    close(MHD_quiesce_daemon(server->daemon));
    nt_hurry_clients(server);
}

static bool owes_replies(const nt_server *server)
{
    for (const nt_client *client = LIST_FIRST(&server->clients); client;
         client = LIST_NEXT(client, peers)) {
        if (client->phase == NT_PHASE_WAITING || client->phase == NT_PHASE_READY ||
            client->phase == NT_PHASE_SENDING) {
            return true;
        }
    }
    return false;
}

static int patience_ms(const nt_server *server)
{
    MHD_UNSIGNED_LONG_LONG wanted = IDLE_WAKE_MS;
    MHD_get_timeout(server->daemon, &wanted);
    unsigned most =
        LIST_EMPTY(&server->clients) ? IDLE_WAKE_MS : (unsigned)(NT_SWEEP_SECONDS * 1000);
    return (int)(wanted < most ? wanted : most);
}

/* Resumed connections move only in MHD_run, so it comes last. */
static void take_turn(nt_server *server, bool renders_finished)
{
    if (renders_finished) {
        nt_service_collect(server->service);
    }
    double now = nt_now();
    if (now >= server->next_sweep) {
        server->next_sweep = now + NT_SWEEP_SECONDS;
        nt_sweep_clients(server, now);
    }
    MHD_run(server->daemon);
}

bool nt_server_run(nt_server *server, int interrupt_fd)
{
    enum { NETWORK, RENDERS, INTERRUPT };
    struct pollfd watched[] = {
        [NETWORK] = network_of(server),
        [RENDERS] = {nt_service_fd(server->service), .events = POLLIN},
        [INTERRUPT] = {interrupt_fd, .events = POLLIN},
    };
    while (!server->draining || owes_replies(server)) {
        bool ready = poll(watched, NT_COUNT(watched), patience_ms(server)) > 0;
        take_turn(server, ready && watched[RENDERS].revents);
        if (ready && watched[INTERRUPT].revents) {
            return true;
        }
    }
    return false;
}
