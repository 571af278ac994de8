#include "lock.h"
#include "pool.h"

#include <stdlib.h>
#include <sys/random.h>

enum {
    TYPICAL_TILE_SIZE = 2048, /* small, so that the index suits tiles of open sea too */
    ENTRY_OVERHEAD = 192,     /* for an entry, a result, and the headers of their blocks */
    LARGEST_SHARE = 4,        /* one result may take a quarter of the cache */
};

struct nt_service {
    nt_shared_store *cache, *sheets;
    nt_index in_flight; /* the tile jobs that somebody waits for */
    nt_admission admission;
    nt_pool *pool;
    uint64_t key_seed;
    nt_service_stats stats; /* its counters; nt_service_report adds the gauges, and these: */
    atomic_uint_fast64_t hits, misses;
};

/* ---- Starting and stopping ---- */

static bool start(nt_service *service, const nt_service_settings *settings, nt_error *error)
{
    size_t threads;
    nt_isa isa;
    if (!nt_fit_to_machine(settings, &threads, &isa, error)) {
        return false;
    }
    service->stats = (nt_service_stats){.isa = isa, .threads = threads};
    service->admission = (nt_admission){.threads = threads,
                                        .queue_limit = (size_t)settings->queue,
                                        .reply_budget = (size_t)settings->reply_mb << 20};
    if (getrandom(&service->key_seed, sizeof service->key_seed, 0) < 0) {
        return nt_fail_errno(error, "cannot get a random seed");
    }
    service->sheets = nt_store_create((size_t)settings->drainage_mb << 20, NT_TYPICAL_ENTRY_SIZE);
    service->cache = nt_store_create((size_t)settings->cache_mb << 20, TYPICAL_TILE_SIZE);
    if (!service->sheets || !service->cache ||
        !nt_index_init(&service->in_flight, (size_t)settings->queue + NT_LANE_COUNT * threads)) {
        return nt_fail_memory(error);
    }
    service->pool = nt_pool_create(threads, isa, service->sheets, service->cache, error);
    return service->pool != NULL;
}

nt_service *nt_service_create(const nt_service_settings *settings, nt_error *error)
{
    nt_service *service = calloc(1, sizeof *service);
    if (service ? start(service, settings, error) : nt_fail_memory(error)) {
        return service;
    }
    nt_service_destroy(service);
    return NULL;
}

void nt_service_destroy(nt_service *service)
{
    if (!service) {
        return;
    }
    if (service->pool) {
        nt_pool_stop(service->pool);
        nt_service_collect(service);
        nt_pool_destroy(service->pool);
    }
    nt_store_destroy(service->sheets);
    nt_index_destroy(&service->in_flight);
    nt_store_destroy(service->cache);
    free(service);
}

/* ---- Asking ---- */

static size_t held_bytes(const nt_service *service)
{
    return nt_store_report(service->cache).keyless_bytes;
}

static nt_outcome wait_for(nt_job *job, nt_ticket *ticket)
{
    ticket->job = job;
    LIST_INSERT_HEAD(&job->tickets, ticket, link);
    return NT_OUTCOME_PENDING;
}

static bool find_cached(nt_service *service, const nt_key *key, nt_ticket *ticket)
{
    const nt_entry *cached = nt_store_find(service->cache, key);
    ticket->result = cached ? nt_entry_value(cached) : NULL;
    return cached != NULL;
}

/* The ticket may get another job for the same tile, or the result of one that has just ended. */
static nt_outcome enter(nt_service *service, nt_job *job, nt_ticket *ticket)
{
    NT_LOCK_SERVER();
    nt_job *running = job->request ? NULL : nt_index_find(&service->in_flight, &job->key);
    if (running) {
        service->stats.joined++;
        return wait_for(running, ticket);
    }
    if (!job->request && find_cached(service, &job->key, ticket)) {
        return NT_OUTCOME_HIT;
    }
    const nt_outcome outcome =
        nt_admission_check(&service->admission, job->demand, held_bytes(service), &ticket->error);
    if (outcome != NT_OUTCOME_PENDING) {
        service->stats.lanes[job->demand.lane].shed += outcome == NT_OUTCOME_OVERLOADED;
        return outcome;
    }
    nt_admission_enter(&service->admission, job->demand);
    if (!job->request) {
        nt_index_add(&service->in_flight, &job->key);
    }
    return wait_for(job, ticket);
}

/* Takes over `job`, which is NULL if there was no memory for it. It is queued after the lock is
 * released, since waking a worker is slow. Only this thread could abandon it before then. */
static nt_outcome schedule(nt_service *service, nt_job *job, nt_demand demand, nt_ticket *ticket)
{
    if (!job) {
        nt_fail_memory(&ticket->error);
        return NT_OUTCOME_FAILED;
    }
    job->demand = demand;
    const nt_outcome outcome = enter(service, job, ticket);
    if (outcome == NT_OUTCOME_PENDING && ticket->job == job) {
        nt_pool_submit(service->pool, job);
    } else {
        nt_job_destroy(job);
    }
    return outcome;
}

static nt_outcome admit_tile(nt_service *service, const nt_key *key, const nt_spec *spec,
                             const nt_limits *limits, nt_ticket *ticket)
{
    if (!nt_spec_admit(spec, limits, &ticket->error)) {
        return NT_OUTCOME_FAILED;
    }
    nt_job *job = nt_job_create(key, spec, NULL, limits->catalog);
    return schedule(service, job, nt_demand_of_tile(spec, service->sheets), ticket);
}

nt_outcome nt_service_render(nt_service *service, const nt_spec *spec, const nt_limits *limits,
                             nt_ticket *ticket)
{
    /* A compressed tile is another entry, so the key's last byte tells them apart. */
    char query[NT_QUERY_SIZE];
    const size_t length = nt_spec_query(spec, query);
    query[length] = (char)spec->gzip;
    nt_key key = nt_key_of((nt_text){query, length + 1}, service->key_seed);
    const nt_outcome outcome = find_cached(service, &key, ticket)
                                   ? NT_OUTCOME_HIT
                                   : admit_tile(service, &key, spec, limits, ticket);
    if (outcome == NT_OUTCOME_HIT) {
        service->hits++;
    } else {
        service->misses++;
    }
    return outcome;
}

nt_outcome nt_service_describe(nt_service *service, const nt_document_request *request,
                               nt_ticket *ticket)
{
    ticket->result = NULL;
    nt_key no_key = {.text = nt_text_of("")};
    nt_job *job = nt_job_create(&no_key, &request->spec, request, request->limits.catalog);
    return schedule(service, job, nt_demand_of_document(request, service->sheets), ticket);
}

/* ---- Answering ---- */

static void retire(nt_service *service, nt_job *job)
{
    nt_index_remove(&service->in_flight, &job->key);
    nt_admission_leave(&service->admission, job->demand);
    nt_job_destroy(job);
}

void nt_service_abandon(nt_service *service, nt_ticket *ticket)
{
    NT_LOCK_SERVER();
    nt_job *job = ticket->job;
    LIST_REMOVE(ticket, link);
    if (!LIST_EMPTY(&job->tickets)) {
        return;
    }
    service->stats.dropped++;
    if (nt_pool_withdraw(service->pool, job)) {
        retire(service, job);
    } else {
        atomic_store(&job->cancelled, true);
        nt_index_remove(&service->in_flight, &job->key); /* a later request must not join it */
    }
}

static void count_render(nt_service_stats *stats, const nt_job *job)
{
    double seconds = job->result.render_seconds;
    nt_lane_stats *lane = &stats->lanes[job->demand.lane];
    lane->renders++;
    lane->queue_seconds += job->result.queue_seconds;
    lane->render_seconds += seconds;
    for (size_t bucket = 0; bucket < NT_RENDER_BUCKETS; bucket++) {
        stats->renders_within[bucket] += seconds <= nt_render_bucket_seconds(bucket);
    }
}

static void free_result(void *result)
{
    free(((nt_result *)result)->bytes.data);
    free(result);
}

void nt_result_release(const nt_result *result)
{
    nt_entry_release(result->entry);
}

/* A result is cached unless it is a document, it is too large to be worth what it would evict, or
 * results in use leave no room. NULL if the job failed, and its error says why. */
static const nt_result *take_result(nt_service *service, nt_job *job)
{
    if (!job->succeeded) {
        return NULL;
    }
    count_render(&service->stats, job);
    const nt_store_stats cache = nt_store_report(service->cache);
    const size_t size = ENTRY_OVERHEAD + job->key.text.size + job->result.bytes.size;
    const bool is_cached = !job->request && size <= cache.budget / LARGEST_SHARE &&
                           cache.held_bytes + size <= cache.budget;
    nt_result *result = malloc(sizeof *result);
    job->result.entry =
        result ? nt_store_claim(service->cache, is_cached ? &job->key : NULL) : NULL;
    if (!job->result.entry) {
        free(job->result.bytes.data);
        free(result);
        nt_fail_memory(&job->error);
        return NULL;
    }
    *result = job->result;
    nt_entry_fill(result->entry, result, size, free_result);
    return result;
}

static void deliver(nt_service *service, nt_job *job)
{
    const nt_result *result = take_result(service, job);
    for (nt_ticket *ticket; (ticket = LIST_FIRST(&job->tickets));) {
        LIST_REMOVE(ticket, link);
        if (result) {
            ticket->result = nt_entry_value(nt_entry_retain(result->entry));
        } else {
            ticket->error = job->error;
        }
        ticket->done(ticket);
    }
    if (result) {
        nt_result_release(result);
    } else {
        service->stats.failures++;
    }
}

int nt_service_fd(const nt_service *service)
{
    return nt_pool_fd(service->pool);
}

void nt_service_collect(nt_service *service)
{
    struct nt_job_list finished;
    nt_pool_take_finished(service->pool, &finished);
    for (nt_job *job = TAILQ_FIRST(&finished), *next; job; job = next) {
        NT_LOCK_SERVER();
        next = TAILQ_NEXT(job, link);
        if (!atomic_load(&job->cancelled)) {
            deliver(service, job);
        } else if (job->succeeded) {
            free(job->result.bytes.data);
        }
        retire(service, job);
    }
}

static void add_lane(nt_lane_stats *total, const nt_lane_stats *lane)
{
    total->running += lane->running;
    total->queued += lane->queued;
    total->renders += lane->renders;
    total->shed += lane->shed;
    total->queue_seconds += lane->queue_seconds;
    total->render_seconds += lane->render_seconds;
}

nt_service_stats nt_service_report(const nt_service *service)
{
    NT_LOCK_SERVER();
    nt_service_stats stats = service->stats;
    stats.hits = service->hits;
    stats.misses = service->misses;
    stats.cache = nt_store_report(service->cache);
    stats.sheets = nt_store_report(service->sheets);
    stats.reply_bytes = stats.cache.keyless_bytes + service->admission.reserved_bytes;
    stats.reply_budget = service->admission.reply_budget;
    for (nt_lane lane = 0; lane < NT_LANE_COUNT; lane++) {
        stats.lanes[lane].running = nt_admission_running(&service->admission, lane);
        stats.lanes[lane].queued = nt_admission_queued(&service->admission, lane);
        add_lane(&stats.all_lanes, &stats.lanes[lane]);
    }
    stats.queue_limit = service->admission.queue_limit;
    return stats;
}
