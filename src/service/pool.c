#include "pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* A job that has lost this much work to being parked keeps its worker and waits. Otherwise, with
 * too small a store, two jobs could send each other back to the start for ever. */
#define MOST_LOST_SECONDS 0.25

typedef struct {
    struct nt_job_list jobs, parked;
    pthread_cond_t changed;
} job_queue;

typedef struct {
    nt_pool *pool;
    job_queue *queue;
    nt_renderer *renderer;
    nt_store_errand errand;
    pthread_t thread;
} worker;

struct nt_pool {
    pthread_mutex_t lock; /* for the queues, `finished` and `stopping`; taken before the store's */
    nt_shared_store *sheets;
    job_queue queues[NT_LANE_COUNT];
    struct nt_job_list finished;
    bool stopping;
    int finished_fd;
    size_t worker_count;
    worker workers[];
};

/* NULL once the pool is stopping and the lane has no jobs left. */
static nt_job *await_job(nt_pool *pool, job_queue *queue)
{
    pthread_mutex_lock(&pool->lock);
    while (TAILQ_EMPTY(&queue->jobs) && !(pool->stopping && TAILQ_EMPTY(&queue->parked))) {
        pthread_cond_wait(&queue->changed, &pool->lock);
    }
    nt_job *job = TAILQ_FIRST(&queue->jobs);
    if (job) {
        TAILQ_REMOVE(&queue->jobs, job, link);
        job->state = NT_JOB_STARTED;
    }
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void mark_finished(nt_pool *pool, nt_job *job)
{
    pthread_mutex_lock(&pool->lock);
    bool first = TAILQ_EMPTY(&pool->finished);
    TAILQ_INSERT_TAIL(&pool->finished, job, link);
    pthread_mutex_unlock(&pool->lock);
    if (first) {
        eventfd_write(pool->finished_fd, 1);
    }
}

/* False if the job should try again at once. A build that is seen here to be under way ends later,
 * and wake_parked then waits for the lock, so it cannot miss the job. */
static bool park(worker *self, nt_job *job)
{
    nt_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    const bool parks = nt_store_is_building(pool->sheets, &self->errand.awaited);
    if (parks) {
        job->state = NT_JOB_PARKED;
        job->awaited = self->errand.awaited;
        TAILQ_INSERT_HEAD(&self->queue->parked, job, link);
    }
    pthread_mutex_unlock(&pool->lock);
    return parks;
}

/* They have queued once already, so they go to the front, in the order that they were parked. */
static void wake_parked(void *context, const nt_store_key *key)
{
    nt_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (job_queue *queue = pool->queues; queue < pool->queues + NT_LANE_COUNT; queue++) {
        for (nt_job *job = TAILQ_FIRST(&queue->parked), *next; job; job = next) {
            next = TAILQ_NEXT(job, link);
            if (memcmp(&job->awaited, key, sizeof *key) == 0) {
                TAILQ_REMOVE(&queue->parked, job, link);
                TAILQ_INSERT_HEAD(&queue->jobs, job, link);
                job->state = NT_JOB_QUEUED;
                pthread_cond_broadcast(&queue->changed);
            }
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

static void finish_or_park(worker *self, nt_job *job)
{
    do {
        self->errand.insists = job->result.render_seconds > MOST_LOST_SECONDS;
        nt_job_run(job, self->renderer);
        if (job->succeeded || job->error.fault != NT_FAULT_BUSY) {
            mark_finished(self->pool, job);
            return;
        }
    } while (!park(self, job));
}

static void *work(void *argument)
{
    worker *self = argument;
    for (nt_job *job; (job = await_job(self->pool, self->queue));) {
        finish_or_park(self, job);
    }
    return NULL;
}

static bool add_worker(nt_pool *pool, nt_lane lane, nt_isa isa, nt_error *error)
{
    worker *added = &pool->workers[pool->worker_count];
    *added = (worker){pool, &pool->queues[lane], .renderer = nt_renderer_create(isa),
                      .errand.is_guest = lane == NT_LANE_LARGE};
    if (!added->renderer) {
        return nt_fail_memory(error);
    }
    nt_sampler_share(nt_renderer_sampler(added->renderer),
                     (nt_store_user){pool->sheets, .errand = &added->errand});
    errno = pthread_create(&added->thread, NULL, work, added);
    if (errno != 0) {
        nt_fail_errno(error, "cannot start the render threads");
        nt_renderer_destroy(added->renderer);
        return false;
    }
    pthread_setname_np(added->thread, lane == NT_LANE_LARGE ? "render-large" : "render");
    pool->worker_count++;
    return true;
}

nt_pool *nt_pool_create(size_t threads, nt_isa isa, nt_shared_store *sheets, nt_error *error)
{
    nt_pool *pool = calloc(1, sizeof *pool + NT_LANE_COUNT * threads * sizeof(worker));
    if (!pool) {
        nt_fail_memory(error);
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pool->sheets = sheets;
    nt_store_listen(sheets, wake_parked, pool);
    TAILQ_INIT(&pool->finished);
    for (size_t lane = 0; lane < NT_LANE_COUNT; lane++) {
        TAILQ_INIT(&pool->queues[lane].jobs);
        TAILQ_INIT(&pool->queues[lane].parked);
        pthread_cond_init(&pool->queues[lane].changed, NULL);
    }
    pool->finished_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    bool ok = pool->finished_fd >= 0 || nt_fail_errno(error, "cannot create an eventfd");
    for (size_t i = 0; ok && i < NT_LANE_COUNT * threads; i++) {
        ok = add_worker(pool, (nt_lane)(i / threads), isa, error);
    }
    if (!ok) {
        nt_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void nt_pool_stop(nt_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    for (size_t lane = 0; lane < NT_LANE_COUNT; lane++) {
        pthread_cond_broadcast(&pool->queues[lane].changed);
    }
    while (pool->worker_count > 0) {
        worker *last = &pool->workers[--pool->worker_count];
        pthread_join(last->thread, NULL);
        nt_renderer_destroy(last->renderer);
    }
}

void nt_pool_destroy(nt_pool *pool)
{
    nt_pool_stop(pool);
    for (size_t lane = 0; lane < NT_LANE_COUNT; lane++) {
        pthread_cond_destroy(&pool->queues[lane].changed);
    }
    pthread_mutex_destroy(&pool->lock);
    if (pool->finished_fd >= 0) {
        close(pool->finished_fd);
    }
    free(pool);
}

void nt_pool_submit(nt_pool *pool, nt_job *job)
{
    job_queue *queue = &pool->queues[job->demand.lane];
    pthread_mutex_lock(&pool->lock);
    TAILQ_INSERT_TAIL(&queue->jobs, job, link);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&queue->changed);
}

bool nt_pool_withdraw(nt_pool *pool, nt_job *job)
{
    job_queue *queue = &pool->queues[job->demand.lane];
    pthread_mutex_lock(&pool->lock);
    const bool waiting = job->state != NT_JOB_STARTED;
    if (waiting) {
        struct nt_job_list *list = job->state == NT_JOB_PARKED ? &queue->parked : &queue->jobs;
        TAILQ_REMOVE(list, job, link);
    }
    pthread_mutex_unlock(&pool->lock);
    return waiting;
}

int nt_pool_fd(const nt_pool *pool)
{
    return pool->finished_fd;
}

/* The descriptor is cleared first, so that a job finishing in between is never missed. */
void nt_pool_take_finished(nt_pool *pool, struct nt_job_list *finished)
{
    eventfd_t count;
    eventfd_read(pool->finished_fd, &count);
    TAILQ_INIT(finished);
    pthread_mutex_lock(&pool->lock);
    TAILQ_CONCAT(finished, &pool->finished, link);
    pthread_mutex_unlock(&pool->lock);
}
