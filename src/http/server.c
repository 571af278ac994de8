/* The event loop. libmicrohttpd runs on this thread and has none of its own, so suspending,
 * resuming and stopping never race with it. */
#include "server.h"
#include "base/clock.h"
#include "connection.h"
#include "deadlines.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    OTHER_FILES = 32,
    IDLE_WAKE_MS = 1000,
};

struct nt_server {
    nt_server_state state;
    struct MHD_Daemon *daemon;
    double next_sweep, drain_deadline;
};

/* Raises the limit on open files to fit `wanted` connections, and returns how many do fit. */
static size_t raise_file_limit(size_t wanted)
{
    const rlim_t reserved = NT_SPARE_CONNECTIONS + OTHER_FILES;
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

nt_server *nt_server_create(const nt_http_settings *settings, nt_service *service,
                            nt_catalog *catalog, nt_error *error)
{
    nt_server *server = calloc(1, sizeof *server);
    if (!server) {
        nt_fail_memory(error);
        return NULL;
    }
    server->state.settings = settings;
    server->state.service = service;
    server->state.stats.start_time = time(NULL);
    server->state.connection_limit = raise_file_limit((size_t)settings->max_connections);
    snprintf(server->state.max_age, sizeof server->state.max_age, "public, max-age=%lld",
             (long long)settings->cache_seconds);

    int listener = nt_listen(settings, server->state.url, error);
    server->daemon = listener >= 0 ? nt_start_daemon(&server->state, listener) : NULL;
    if (!server->daemon) {
        if (listener >= 0) {
            nt_fail_errno(error, "cannot start libmicrohttpd");
        }
        free(server);
        return NULL;
    }
    server->state.catalog = nt_catalog_retain(catalog);
    return server;
}

/* MHD_stop_daemon aborts if any connection is still suspended. */
void nt_server_destroy(nt_server *server)
{
    if (!server) {
        return;
    }
    nt_disconnect_all(&server->state);
    MHD_stop_daemon(server->daemon);
    nt_catalog_release(server->state.catalog);
    free(server);
}

const char *nt_server_url(const nt_server *server)
{
    return server->state.url;
}

void nt_server_reload(nt_server *server, nt_catalog *catalog)
{
    nt_server_stats *stats = &server->state.stats;
    stats->reloads++;
    stats->last_reload_failed = catalog == NULL || nt_catalog_problem_count(catalog) > 0;
    stats->failed_reloads += stats->last_reload_failed;
    if (catalog) {
        nt_catalog_retain(catalog);
        nt_catalog_release(server->state.catalog);
        server->state.catalog = catalog;
    }
}

static struct pollfd network_events(const nt_server *server)
{
    return (struct pollfd){MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                           .events = POLLIN};
}

/* One run accepts about ten connections, and only the next reads them. The limit is enough for a
 * full backlog, and keeps a steady stream of new clients from delaying the shutdown. */
static void accept_backlog(nt_server *server)
{
    struct pollfd network = network_events(server);
    for (int run = 0; run < SOMAXCONN / 8 && poll(&network, 1, 0) > 0; run++) {
        MHD_run(server->daemon);
    }
}

void nt_server_drain(nt_server *server)
{
    server->state.draining = true;
    server->drain_deadline = nt_now() + server->state.settings->drain_timeout;
    accept_backlog(server);
    close(MHD_quiesce_daemon(server->daemon));
}

static bool has_replies_pending(const nt_server *server)
{
    for (const nt_client *client = LIST_FIRST(&server->state.clients); client;
         client = LIST_NEXT(client, link)) {
        if (client->phase == NT_PHASE_WAITING || client->phase == NT_PHASE_READY ||
            client->phase == NT_PHASE_SENDING) {
            return true;
        }
    }
    return false;
}

static bool is_drained(const nt_server *server)
{
    return server->state.draining &&
           (!has_replies_pending(server) || nt_now() >= server->drain_deadline);
}

static int poll_timeout_ms(const nt_server *server)
{
    MHD_UNSIGNED_LONG_LONG wanted = IDLE_WAKE_MS;
    MHD_get_timeout(server->daemon, &wanted);
    unsigned most =
        LIST_EMPTY(&server->state.clients) ? IDLE_WAKE_MS : (unsigned)(NT_SWEEP_SECONDS * 1000);
    return (int)(wanted < most ? wanted : most);
}

/* Resumed connections move only in MHD_run, so it comes last. */
static void handle_events(nt_server *server, bool renders_finished)
{
    if (renders_finished) {
        nt_service_collect(server->state.service);
    }
    double now = nt_now();
    if (now >= server->next_sweep) {
        server->next_sweep = now + NT_SWEEP_SECONDS;
        nt_enforce_deadlines(&server->state, now);
    }
    MHD_run(server->daemon);
}

bool nt_server_run(nt_server *server, int interrupt_fd)
{
    enum { NETWORK, RENDERS, INTERRUPT };
    struct pollfd watched[] = {
        [NETWORK] = network_events(server),
        [RENDERS] = {nt_service_fd(server->state.service), .events = POLLIN},
        [INTERRUPT] = {interrupt_fd, .events = POLLIN},
    };
    while (!is_drained(server)) {
        bool ready = poll(watched, NT_COUNT(watched), poll_timeout_ms(server)) > 0;
        handle_events(server, ready && watched[RENDERS].revents);
        if (ready && watched[INTERRUPT].revents) {
            return true;
        }
    }
    return false;
}
