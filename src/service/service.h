/* Answers a request from the cache, joins it to a render under way, or schedules a new one.
 * Any thread may call it. A pending ticket changes under the lock of lock.h. */
#ifndef NOISETILE_SERVICE_SERVICE_H
#define NOISETILE_SERVICE_SERVICE_H

#include "describe/describe.h"

#include <sys/queue.h>

enum { NT_THREADS_AUTO = 0, NT_ISA_AUTO = -1 };

/* The table in src/app/settings.c says what each means. */
typedef struct {
    int64_t threads;
    int isa; /* an nt_isa, or NT_ISA_AUTO */
    int64_t cache_mb;
    int64_t drainage_mb;
    int64_t queue;
    int64_t reply_mb;
} nt_service_settings;

/* What `threads` and `isa` come to on this machine. Refuses an isa that it cannot run. */
bool nt_fit_to_machine(const nt_service_settings *settings, size_t *threads, nt_isa *isa,
                       nt_error *error);

/* ---- Results. The cache and every reply share one copy. ---- */

typedef struct {
    nt_bytes bytes;
    uint64_t hash; /* of the bytes */
    double queue_seconds, render_seconds;
    nt_entry *entry; /* whose value it is */
} nt_result;

void nt_result_release(const nt_result *result); /* on any thread */

/* ---- Requests ---- */

typedef struct nt_service nt_service;

nt_service *nt_service_create(const nt_service_settings *settings, nt_error *error);

/* No ticket may be pending, and every result must have been released. */
void nt_service_destroy(nt_service *service);

/* A request's handle on its result, like a future. It must not move while it is pending. */
typedef struct nt_ticket {
    void (*done)(struct nt_ticket *ticket); /* set by the caller */
    const nt_result *result;                /* for the caller to release; NULL after a failure */
    nt_error error;
    struct nt_job *job; /* the rest is the service's */
    LIST_ENTRY(nt_ticket) link;
} nt_ticket;

typedef enum {
    NT_OUTCOME_HIT,        /* the ticket has its result */
    NT_OUTCOME_PENDING,    /* nt_service_collect will fill the ticket and call its `done` */
    NT_OUTCOME_FAILED,     /* the ticket has an error */
    NT_OUTCOME_OVERLOADED, /* likewise, and the same request may succeed later */
} nt_outcome;

nt_outcome nt_service_render(nt_service *service, const nt_spec *spec, const nt_limits *limits,
                             nt_ticket *ticket);

/* For a document that samples the field. It queues like a tile, but is never cached. */
nt_outcome nt_service_describe(nt_service *service, const nt_document_request *request,
                               nt_ticket *ticket);

/* Gives up a pending ticket. Work that nobody waits for any more is dropped, even half-way. */
void nt_service_abandon(nt_service *service, nt_ticket *ticket);

/* Call nt_service_collect whenever this descriptor is readable. */
int nt_service_fd(const nt_service *service);
void nt_service_collect(nt_service *service);

/* ---- Statistics ---- */

/* Each lane has threads of its own, so a large render never keeps an ordinary one waiting. */
typedef enum { NT_LANE_ORDINARY, NT_LANE_LARGE, NT_LANE_COUNT } nt_lane;

typedef struct {
    uint64_t running, queued, renders, shed;
    double queue_seconds, render_seconds; /* summed over `renders` */
} nt_lane_stats;

enum { NT_RENDER_BUCKETS = 16 };

/* The upper bound of each bucket of render times: 125 µs, doubling to about 4 s. */
static inline double nt_render_bucket_seconds(size_t bucket)
{
    return 125e-6 * (double)(1U << bucket);
}

typedef struct {
    nt_isa isa;
    size_t threads;
    uint64_t hits, misses, joined, dropped, failures;
    uint64_t reply_bytes, reply_budget, queue_limit;
    nt_store_stats cache, sheets;
    nt_lane_stats lanes[NT_LANE_COUNT], all_lanes;
    uint64_t renders_within[NT_RENDER_BUCKETS]; /* cumulative */
} nt_service_stats;

nt_service_stats nt_service_report(const nt_service *service);

#endif
