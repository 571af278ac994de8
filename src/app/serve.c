#include "base/log_writer.h"
#include "commands.h"
#include "http/server.h"
#include "settings.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

void nt_serve_help(void)
{
    puts("Usage: noisetile serve [--SETTING VALUE...]\n\n"
         "Serves tiles and the map over HTTP, until SIGTERM or SIGINT.\n\n"
         "Each setting is a flag (--cache-mb), an environment variable\n"
         "(NOISETILE_CACHE_MB) and a key of the JSON file (cache_mb), in that order of\n"
         "precedence.\n");
    for (size_t i = 0; i < nt_setting_count; i++) {
        nt_option_print_help("--", &nt_setting_table[i]);
    }
}

/* Workers allocate tiles and the network thread frees them. In one heap that keeps its pages, an
 * evicted tile's memory serves the next tile of any worker, with no page faults. */
static void tune_allocator(void)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

/* Before any thread starts, so that all inherit the mask. Blocked signals reach PID 1 too. */
static int open_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

static void reload_worlds(const nt_settings *settings, nt_server *server)
{
    nt_error error;
    nt_catalog *catalog = nt_load_worlds(settings, &error);
    nt_server_reload(server, catalog);
    if (!catalog) {
        nt_log("keeping the old worlds: %s", error.detail);
        return;
    }
    nt_log("reloaded %zu worlds", nt_catalog_count(catalog));
    nt_catalog_release(catalog);
}

/* The first SIGTERM or SIGINT drains the server. A second does not wait for that. */
static void run_until_stopped(const nt_settings *settings, nt_server *server, int signals)
{
    bool draining = false;
    struct signalfd_siginfo received;
    while (nt_server_run(server, signals) && read(signals, &received, sizeof received) > 0) {
        if (received.ssi_signo == SIGHUP) {
            reload_worlds(settings, server);
        } else if (draining) {
            return;
        } else {
            nt_server_drain(server);
            nt_log("stopping once the requests under way are answered");
            draining = true;
        }
    }
}

static nt_server *create_server(const nt_settings *settings, nt_service *service, nt_error *error)
{
    nt_catalog *catalog = nt_load_worlds(settings, error);
    if (!catalog) {
        return NULL;
    }
    nt_server *server = nt_server_create(&settings->http, service, catalog, error);
    nt_catalog_release(catalog);
    return server;
}

static bool serve(const nt_settings *settings, nt_error *error)
{
    tune_allocator();
    int signals = open_signals();
    if (signals < 0) {
        return nt_fail_errno(error, "cannot watch for signals");
    }
    if (!nt_log_writer_start()) {
        nt_fail_errno(error, "cannot start the log's thread");
        close(signals);
        return false;
    }
    nt_service *service = nt_service_create(&settings->service, error);
    nt_server *server = service ? create_server(settings, service, error) : NULL;
    bool started = server != NULL;
    if (started) {
        nt_service_stats stats = nt_service_report(service);
        nt_log("listening on %s (version " NT_VERSION ", %s, %zu render thread%s)",
               nt_server_url(server), nt_isa_name(stats.isa), stats.threads,
               stats.threads == 1 ? "" : "s");
        run_until_stopped(settings, server, signals);
    }
    nt_server_destroy(server);
    nt_service_destroy(service);
    nt_log_writer_stop();
    close(signals);
    return started;
}

int nt_serve_command(int argc, char **argv)
{
    nt_settings settings;
    nt_error error;
    bool loaded = nt_settings_load(&settings, argc, argv, environ, &error);
    if (loaded && serve(&settings, &error)) {
        return EXIT_SUCCESS;
    }
    nt_log("%s", error.detail);
    return loaded && error.fault != NT_FAULT_INPUT ? EXIT_FAILURE : NT_EXIT_USAGE;
}
