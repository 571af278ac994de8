/* The server's own counts, and all statistics as Prometheus text. */
#ifndef NOISETILE_HTTP_METRICS_H
#define NOISETILE_HTTP_METRICS_H

#include "service/service.h"

#include <time.h>

/* Not a reply: the client left first. The number is nginx's. */
enum { NT_STATUS_CLIENT_CLOSED = 499 };

typedef struct {
    size_t connections; /* open, and within max_connections */
    size_t series_count;
    struct nt_series {
        const char *route;
        unsigned status;
        uint64_t requests;
    } series[256]; /* more than the routes times the statuses in use */
    uint64_t body_bytes;
    uint64_t reloads, failed_reloads;
    bool last_reload_failed;
    time_t start_time;
} nt_server_stats;

/* `route` is a label, compared by its address, or NULL for a path that has no route. */
void nt_count_request(nt_server_stats *server, const char *route, unsigned status, size_t bytes);

bool nt_metrics_write(const nt_server_stats *server, const nt_service_stats *stats, nt_bytes *text,
                      nt_error *error);

#endif
