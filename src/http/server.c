/* The server's event loops. The first runs on the caller's thread, and each other on its own. */
#include "server.h"
#include "base/clock.h"
#include "loop.h"
#include "service/lock.h"

#include <errno.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* The network takes about a quarter of the time for the quickest tiles. */
    RENDER_THREADS_PER_LOOP = 4,
    MOST_LOOPS = 16, /* more would only wait for the lock */
    /* Past its own limit libmicrohttpd leaves clients waiting in silence, so that limit is set
     * higher than ours by this many, which are told that the server is full. */
    SPARE_CONNECTIONS = 128,
    OTHER_FILES = 32 + 3 * MOST_LOOPS,
};

struct nt_server {
    nt_server_state state; /* first, so that a loop's `server` leads back here */
    nt_loop loops[MOST_LOOPS];
    pthread_t threads[MOST_LOOPS - 1];
    size_t loop_count, thread_count;
    sem_t stopped_listening; /* each thread posts it once */
    atomic_bool ending;
    double drain_deadline;
};

/* Raises the limit on open files to fit `wanted` connections, and returns how many do fit. */
static size_t raise_file_limit(size_t wanted)
{
    const rlim_t reserved = SPARE_CONNECTIONS + OTHER_FILES;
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

static void *run_loop(void *argument)
{
    nt_loop *loop = argument;
    nt_server *server = (nt_server *)loop->server;
    for (bool listening = true; !server->ending; nt_loop_turn(loop, -1)) {
        if (listening && server->state.draining) {
            listening = false;
            nt_loop_stop_listening(loop);
            sem_post(&server->stopped_listening);
        }
    }
    return NULL;
}

/* Whichever loop is free accepts the next connection, until it has its share of them. */
static bool start_loops(nt_server *server, int listener, nt_error *error)
{
    const size_t wanted =
        1 + (nt_service_report(server->state.service).threads - 1) / RENDER_THREADS_PER_LOOP;
    const size_t count = wanted < MOST_LOOPS ? wanted : MOST_LOOPS;
    const size_t connections = server->state.connection_limit + SPARE_CONNECTIONS;
    for (size_t i = 0; i < count; i++, server->loop_count++) {
        server->loops[i] = (nt_loop){&server->state, .collects = i == 0};
        if (!nt_loop_start(&server->loops[i], listener, (connections + i) / count, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < count - 1; i++, server->thread_count++) {
        errno = pthread_create(&server->threads[i], NULL, run_loop, &server->loops[i + 1]);
        if (errno != 0) {
            return nt_fail_errno(error, "cannot start the network threads");
        }
        pthread_setname_np(server->threads[i], "network");
    }
    return true;
}

static void wake_threads(const nt_server *server)
{
    for (size_t i = 0; i < server->thread_count; i++) {
        eventfd_write(server->loops[i + 1].wake_fd, 1);
    }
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

    server->state.catalog = nt_catalog_retain(catalog);
    sem_init(&server->stopped_listening, false, 0);

    const int listener = nt_listen(settings, server->state.url, error);
    const bool started = listener >= 0 && start_loops(server, listener, error);
    if (listener >= 0) {
        close(listener);
    }
    if (!started) {
        nt_server_destroy(server);
        return NULL;
    }
    return server;
}

void nt_server_destroy(nt_server *server)
{
    if (!server) {
        return;
    }
    server->ending = true;
    wake_threads(server);
    for (size_t i = 0; i < server->thread_count; i++) {
        pthread_join(server->threads[i], NULL);
    }
    for (size_t i = 0; i < server->loop_count; i++) {
        nt_loop_end(&server->loops[i]);
    }
    sem_destroy(&server->stopped_listening);
    nt_catalog_release(server->state.catalog);
    free(server);
}

const char *nt_server_url(const nt_server *server)
{
    return server->state.url;
}

void nt_server_reload(nt_server *server, nt_catalog *catalog)
{
    NT_LOCK_SERVER();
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

void nt_server_drain(nt_server *server)
{
    server->drain_deadline = nt_now() + server->state.settings->drain_timeout;
    server->state.draining = true;
    wake_threads(server);
    nt_loop_stop_listening(&server->loops[0]);
    for (size_t stopped = 0; stopped < server->thread_count;) {
        stopped += sem_wait(&server->stopped_listening) == 0;
    }
}

static bool has_replies_pending(const nt_server *server)
{
    NT_LOCK_SERVER();
    for (const nt_loop *loop = server->loops; loop < server->loops + server->loop_count; loop++) {
        for (const nt_client *client = LIST_FIRST(&loop->clients); client;
             client = LIST_NEXT(client, link)) {
            if (client->phase == NT_PHASE_WAITING || client->phase == NT_PHASE_READY ||
                client->phase == NT_PHASE_SENDING) {
                return true;
            }
        }
    }
    return false;
}

static bool is_drained(const nt_server *server)
{
    return server->state.draining &&
           (!has_replies_pending(server) || nt_now() >= server->drain_deadline);
}

bool nt_server_run(nt_server *server, int interrupt_fd)
{
    while (!is_drained(server)) {
        if (nt_loop_turn(&server->loops[0], interrupt_fd)) {
            return true;
        }
    }
    return false;
}
