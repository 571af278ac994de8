/* What the parts of the HTTP server share: the server, and each connection's state. */
#ifndef NOISETILE_HTTP_SERVER_H
#define NOISETILE_HTTP_SERVER_H

#include "metrics.h"
#include "socket.h"
#include "target.h"

#include <microhttpd.h>

typedef enum {
    NT_PHASE_IDLE,    /* no request line yet */
    NT_PHASE_HEADERS, /* reading the request's headers */
    NT_PHASE_BODY,    /* discarding its body, if it has one */
    NT_PHASE_WAITING, /* suspended, with a pending ticket */
    NT_PHASE_READY,   /* resumed, with the ticket filled */
    NT_PHASE_SENDING,
    NT_PHASE_CUT, /* given up: libmicrohttpd has yet to close it */
} nt_phase;

/* A connection, and the request that it is on. */
typedef struct nt_client {
    nt_server *server;
    struct MHD_Connection *connection;
    int fd;
    bool surplus; /* past max_connections: it gets one reply, which says so */
    nt_phase phase;
    double deadline; /* of the phase; while waiting, the next check that the client is there */
    LIST_ENTRY(nt_client) peers;

    struct nt_request {
        double began;
        const char *method; /* NULL until the headers are in */
        bool takes_interim; /* HTTP/1.1 allows a 1xx reply before the real one */
        bool half_closed;
        nt_route route;
        bool understood;        /* every argument is a parameter or is passed through */
        const char *media_type; /* these two are for the result, once it is ready */
        bool may_change;
        const char *cache; /* "HIT" or "MISS", once a result is sent */
    } request;
    nt_ticket ticket;
    nt_target target;
} nt_client;

struct nt_server {
    const nt_http_settings *settings;
    nt_service *service;
    nt_catalog *catalog;
    struct MHD_Daemon *daemon;
    char url[NT_LISTEN_URL_SIZE];
    char lasting_cache_control[48];
    LIST_HEAD(, nt_client) clients;
    size_t connection_limit;
    bool draining;
    double next_sweep;
    nt_traffic traffic;
};

/* A request header, or NULL. */
static inline const char *nt_client_header(const nt_client *client, const char *name)
{
    return MHD_lookup_connection_value(client->connection, MHD_HEADER_KIND, name);
}

/* ---- connection.c: libmicrohttpd's callbacks, in the order of a request's life ---- */

void nt_on_connection(void *server, struct MHD_Connection *connection, void **context,
                      enum MHD_ConnectionNotificationCode event);
void *nt_on_request_line(void *unused, const char *target, struct MHD_Connection *connection);
enum MHD_Result nt_on_request(void *unused, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *body,
                              size_t *body_size, void **context);
void nt_on_request_end(void *unused, struct MHD_Connection *connection, void **context,
                       enum MHD_RequestTerminationCode reason);

/* ---- watch.c: deadlines, and clients that leave ---- */

#define NT_SWEEP_SECONDS 0.05

/* Enters a phase, with the deadline that goes with it. `reply_size` matters when sending. */
void nt_client_enter(nt_client *client, nt_phase phase, size_t reply_size);

/* Gives up on the client, and on any work that it waits for. */
void nt_client_cut(nt_client *client);

void nt_sweep_clients(nt_server *server, double now);

/* Readers get only a short while more. */
void nt_hurry_clients(nt_server *server);

/* ---- routes.c. These queue a reply or start waiting. False closes the connection. ---- */

bool nt_route_request(nt_client *client, bool body_unread);
bool nt_reply_with_ticket(nt_client *client);

/* ---- public_url.c ---- */

/* How this client reaches the server, with no last slash. */
bool nt_public_url(const nt_client *client, char url[NT_BASE_URL_SIZE], nt_error *error);

/* What the nearest proxy put in an X-Forwarded header. Empty unless the settings trust it. */
nt_text nt_forwarded(const nt_client *client, const char *header);

/* ---- access_log.c ---- */

/* Counts the request's outcome, and logs it if the settings ask. */
void nt_record_request(const nt_client *client, unsigned status, size_t bytes);

#endif
