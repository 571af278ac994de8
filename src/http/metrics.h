/* Counts of requests, and all figures as Prometheus text. */
#ifndef NOISETILE_HTTP_METRICS_H
#define NOISETILE_HTTP_METRICS_H

#include "service/service.h"

/* A route's path, or NULL for none. It is static, so it can be compared by address. */
typedef const char *nt_route;

/* Not a reply: the client left first. The number is nginx's. */
enum { NT_STATUS_LEFT = 499 };

typedef struct {
    size_t connections; /* open, and not surplus */
    size_t series_count;
    struct nt_series {
        nt_route route;
        unsigned status;
        uint64_t requests;
    } series[256]; /* more than the routes times the statuses in use */
    uint64_t body_bytes;
} nt_traffic;

void nt_traffic_count(nt_traffic *traffic, nt_route route, unsigned status, size_t bytes);

bool nt_metrics_write(const nt_traffic *traffic, const nt_service_stats *stats, nt_bytes *text,
                      nt_error *error);

#endif
