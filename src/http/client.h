/* A connection and its current request, and the state that connections share. A client belongs to
 * the thread of its loop. service/lock.h guards the lists, the statistics and a waiting client. */
#ifndef NOISETILE_HTTP_CLIENT_H
#define NOISETILE_HTTP_CLIENT_H

#include "base/buffer.h"
#include "metrics.h"
#include "request/target.h"
#include "settings.h"
#include "socket.h"

#include <microhttpd.h>
#include <stdatomic.h>

typedef struct {
    const nt_http_settings *settings;
    nt_service *service;
    nt_catalog *_Atomic catalog;
    char url[NT_LISTEN_URL_SIZE];
    char max_age[48]; /* the Cache-Control of a result that never changes */
    size_t connection_limit;
    atomic_size_t body_bytes; /* that the clients keep */
    atomic_bool draining;
    atomic_uint_fast64_t memory_refusals; /* of renders */
    nt_server_stats stats;
} nt_server_state;

/* One network thread's share of the connections. No other thread touches their sockets. */
typedef struct {
    nt_server_state *server;
    bool collects; /* the first loop takes finished renders from the service, for all */
    int wake_fd;   /* and wakes the others by this */
    struct MHD_Daemon *daemon;
    LIST_HEAD(, nt_client) clients;
    SLIST_HEAD(, nt_client) ready; /* those whose tickets are filled, yet to be resumed */
    nt_catalog *catalog; /* its own hold on the server's, which a reload may replace at any time */
    const nt_world *varied; /* its hold on the world of the request in hand, if that sets knobs */
    double next_sweep;
    uint64_t memory_refusals; /* the server's, at the last sweep */
} nt_loop;

typedef enum {
    NT_PHASE_IDLE,    /* no request line yet */
    NT_PHASE_HEADERS, /* reading the request's headers */
    NT_PHASE_BODY,    /* reading its body, if it has one */
    NT_PHASE_WAITING, /* suspended, with a pending ticket */
    NT_PHASE_READY,   /* with the ticket filled */
    NT_PHASE_SENDING,
    NT_PHASE_LINGERING, /* refused before its end, and discarding the rest */
    NT_PHASE_CLOSED,    /* shut down; libmicrohttpd has yet to notice and free it */
} nt_phase;

/* How a body is sent. With either of the last two, the request's Accept-Encoding chose. */
typedef enum { NT_CODING_FIXED, NT_CODING_IDENTITY, NT_CODING_GZIP } nt_coding;

typedef struct nt_client {
    nt_server_state *server;
    nt_loop *loop;
    struct MHD_Connection *connection;
    int fd;
    bool over_limit; /* past max_connections: it gets one reply, which says so */
    _Atomic nt_phase phase;
    double deadline; /* of the phase; while waiting, the next check that the client is there */
    LIST_ENTRY(nt_client) link;
    SLIST_ENTRY(nt_client) ready_link;

    struct nt_request {
        double start_time;
        const char *method; /* NULL until the headers are in */
        bool allows_1xx;    /* HTTP/1.1 allows an interim reply before the final one */
        bool half_closed;
        bool target_too_long;
        bool takes_body;        /* its route does; a bare GET never asks */
        bool saves_body;        /* by PUT, where others read it by POST */
        const char *route;      /* the label of its metrics, or NULL */
        bool arguments_valid;   /* each was read, and is a parameter or passes through */
        const char *media_type; /* these three are for the result, once it is ready */
        nt_coding coding;
        bool may_change;
        const char *cache; /* "HIT" or "MISS", once a result is sent */
    } request;
    nt_buffer body;
    nt_ticket ticket;
    nt_target target;
} nt_client;

enum { NT_MAX_SAVED_SIZE = 16 << 20 };

/* How often deadlines are checked. */
#define NT_SWEEP_SECONDS 0.05

/* NULL without memory, and the connection is shut down. */
nt_client *nt_client_create(nt_loop *loop, struct MHD_Connection *connection);
void nt_client_destroy(nt_client *client);

void nt_client_drop_body(nt_client *client);

/* The methods that its route allows, as a list for a header. */
const char *nt_client_methods(const nt_client *client);

/* Counts a client, which must be over the limit, as a connection, if there is room for it by now.
 */
void nt_client_try_admit(nt_client *client);

/* Enters a phase, with the deadline that goes with it. `reply_size` matters when sending. */
void nt_client_enter(nt_client *client, nt_phase phase, size_t reply_size);

/* Ends the server's side, and reads on for a while. To close with input unread would reset the
 * connection, and a client that is still sending would see that before it saw the reply. */
void nt_client_linger(nt_client *client);

/* The client must not be waiting. */
void nt_client_close(nt_client *client);

/* For a request to the service. It waits from now, as another thread may fill the ticket at once.
 */
nt_ticket *nt_client_ticket(nt_client *client);

void nt_loop_renew_catalog(nt_loop *loop);

/* What the settings allow a request, with the current worlds. */
nt_limits nt_client_limits(const nt_client *client);

#endif
