/* The HTTP server. It runs on the thread that calls it, and with many render threads, on a few
 * of its own too. */
#ifndef NOISETILE_HTTP_SERVER_H
#define NOISETILE_HTTP_SERVER_H

#include "service/service.h"
#include "settings.h"

typedef struct nt_server nt_server;

/* Starts listening. `settings` and `service` must outlive the server, which retains `catalog`. */
nt_server *nt_server_create(const nt_http_settings *settings, nt_service *service,
                            nt_catalog *catalog, nt_error *error);

/* Closes every connection, whatever it is doing. One that waits for a render gets a 503. */
void nt_server_destroy(nt_server *server);

/* Where it listens, as in "http://[::1]:8080". */
const char *nt_server_url(const nt_server *server);

/* Serves until `interrupt_fd` is readable (true), or a drain is complete (false). */
bool nt_server_run(nt_server *server, int interrupt_fd);

/* Stops listening. The drain is complete once every request received has been answered, or
 * drain_timeout has passed. */
void nt_server_drain(nt_server *server);

/* Takes the outcome of a reload: worlds for new requests, or NULL if it failed. Requests under way
 * keep the worlds that they began with. */
void nt_server_reload(nt_server *server, nt_catalog *catalog);

#endif
