/* The HTTP server. It runs on the thread that calls it, which is the service's thread too. */
#ifndef NOISETILE_HTTP_HTTP_H
#define NOISETILE_HTTP_HTTP_H

#include "service/service.h"

/* The table in src/app/settings.c says what each means. */
typedef struct {
    char bind[256];
    int64_t port;
    double timeout;
    int64_t max_connections;
    int64_t max_size;
    double max_work;
    char public_url[NT_BASE_URL_SIZE];
    bool trust_forwarded;
    char cors_origins[2048];
    int64_t cache_seconds;
    char pass_through[1024];
    bool access_log;
} nt_http_settings;

/* Checks the settings that are text with a syntax of its own. */
bool nt_http_check_settings(const nt_http_settings *settings, nt_error *error);

typedef struct nt_server nt_server;

/* Starts listening. `settings` and `service` must outlive the server, which retains `catalog`. */
nt_server *nt_server_create(const nt_http_settings *settings, nt_service *service,
                            nt_catalog *catalog, nt_error *error);

/* Closes every connection, whatever it is doing. */
void nt_server_destroy(nt_server *server);

/* Where it listens, as in "http://[::1]:8080". */
const char *nt_server_url(const nt_server *server);

/* Serves until `interrupt_fd` is readable (true), or a drain is complete (false). */
bool nt_server_run(nt_server *server, int interrupt_fd);

/* Stops listening. The drain is complete once every request received has been answered. */
void nt_server_drain(nt_server *server);

/* For new requests. Those under way keep the worlds that they began with. */
void nt_server_set_catalog(nt_server *server, nt_catalog *catalog);

/* Asks for /health from the server that these settings start. */
bool nt_http_probe(const nt_http_settings *settings, nt_error *error);

#endif
