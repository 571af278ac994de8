#include "metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define STAT(member) offsetof(nt_service_stats, member)

static const struct metric {
    const char *name, *type;
    size_t offset; /* of a uint64_t */
    const char *help;
} service_metrics[] = {
    {"cache_hits_total", "counter", STAT(hits), "Tile requests answered from the cache."},
    {"cache_misses_total", "counter", STAT(misses), "Tile requests that were not in the cache."},
    {"cache_evictions_total", "counter", STAT(evictions), "Tiles pushed out of the cache."},
    {"cache_entries", "gauge", STAT(cache_entries), "Tiles in the cache."},
    {"cache_bytes", "gauge", STAT(cache_bytes), "Memory that the cache holds."},
    {"cache_limit_bytes", "gauge", STAT(cache_budget), "The cache_mb setting."},
    {"reply_bytes", "gauge", STAT(reply_bytes), "Memory held or reserved outside the cache."},
    {"reply_limit_bytes", "gauge", STAT(reply_budget), "The reply_mb setting."},
    {"queue_length", "gauge", STAT(queued), "Renders waiting for a thread."},
    {"queue_limit", "gauge", STAT(queue_limit), "The queue setting."},
    {"renders_running", "gauge", STAT(running), "Renders under way."},
    {"renders_total", "counter", STAT(renders), "Renders completed, /meta and /point included."},
    {"renders_joined_total", "counter", STAT(joined), "Misses that shared another's render."},
    {"renders_shed_total", "counter", STAT(shed), "Renders refused for lack of queue or memory."},
    {"renders_dropped_total", "counter", STAT(dropped), "Renders whose clients all left."},
    {"renders_failed_total", "counter", STAT(failures), "Renders that ended in an error."},
};

void nt_traffic_count(nt_traffic *traffic, const char *route, unsigned status, size_t bytes)
{
    traffic->body_bytes += bytes;
    for (size_t i = 0; i < NT_COUNT(traffic->series); i++) {
        struct nt_series *series = &traffic->series[i];
        if (i == traffic->series_count) {
            *series = (struct nt_series){.route = route, .status = status};
            traffic->series_count++;
        }
        if (series->route == route && series->status == status) {
            series->requests++;
            return;
        }
    }
}

static void write_heading(FILE *out, const char *name, const char *type, const char *help)
{
    fprintf(out, "# HELP noisetile_%s %s\n# TYPE noisetile_%s %s\n", name, help, name, type);
}

static void write_metric(FILE *out, const char *name, const char *type, const char *help,
                         uint64_t value)
{
    write_heading(out, name, type, help);
    fprintf(out, "noisetile_%s %" PRIu64 "\n", name, value);
}

static void write_traffic(FILE *out, const nt_traffic *traffic)
{
    write_heading(out, "requests_total", "counter", "Requests, by route and status.");
    for (size_t i = 0; i < traffic->series_count; i++) {
        const struct nt_series *series = &traffic->series[i];
        fprintf(out, "noisetile_requests_total{route=\"%s\",status=\"%u\"} %" PRIu64 "\n",
                series->route ? series->route : "other", series->status, series->requests);
    }
    write_metric(out, "sent_bytes_total", "counter", "Bytes in the bodies of replies.",
                 traffic->body_bytes);
    write_metric(out, "connections", "gauge", "Open connections.", traffic->connections);
}

static void write_render_times(FILE *out, const nt_service_stats *stats)
{
    write_heading(out, "render_seconds", "histogram", "Time to render, without the queue.");
    for (size_t bucket = 0; bucket < NT_RENDER_BUCKETS; bucket++) {
        fprintf(out, "noisetile_render_seconds_bucket{le=\"%g\"} %" PRIu64 "\n",
                nt_render_bucket_seconds(bucket), stats->renders_within[bucket]);
    }
    fprintf(out, "noisetile_render_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", stats->renders);
    fprintf(out, "noisetile_render_seconds_sum %.6f\n", stats->render_seconds);
    fprintf(out, "noisetile_render_seconds_count %" PRIu64 "\n", stats->renders);
}

static void write_service(FILE *out, const nt_service_stats *stats)
{
    write_heading(out, "build_info", "gauge", "The version and the instruction set in use.");
    fprintf(out, "noisetile_build_info{version=\"" NT_VERSION "\",isa=\"%s\"} 1\n",
            nt_isa_name(stats->isa));
    write_metric(out, "threads", "gauge", "Render threads in each lane.", stats->threads);
    for (size_t i = 0; i < NT_COUNT(service_metrics); i++) {
        const struct metric *metric = &service_metrics[i];
        write_metric(out, metric->name, metric->type, metric->help,
                     *(const uint64_t *)((const char *)stats + metric->offset));
    }
    write_render_times(out, stats);
}

bool nt_metrics_write(const nt_traffic *traffic, const nt_service_stats *stats, nt_bytes *text,
                      nt_error *error)
{
    enum { CAPACITY = 32 << 10 }; /* all the series at their longest, and the rest twice over */
    uint8_t *data = malloc(CAPACITY);
    FILE *out = data ? fmemopen(data, CAPACITY, "w") : NULL;
    if (!out) {
        free(data);
        return nt_fail_memory(error);
    }
    write_traffic(out, traffic);
    write_service(out, stats);
    *text = (nt_bytes){data, (size_t)ftell(out)};
    fclose(out);
    return true;
}
