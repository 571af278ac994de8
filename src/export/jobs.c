#include "jobs.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { REPORTS_PER_SECOND = 10, NANOSECONDS = 1000000000 };

typedef struct {
    const nt_crew *crew;
    nt_job *job;
    void *context;
    uint64_t count;
    _Atomic uint64_t next, done, skipped;
    atomic_size_t hired;
    atomic_bool stopping;
    nt_error *error; /* written by whoever sets `stopping` */
} shift;

static void stop(shift *work, const nt_error *cause)
{
    if (!atomic_exchange(&work->stopping, true)) {
        *work->error = *cause;
    }
}

static bool do_jobs(shift *work, const nt_worker *worker, nt_error *error)
{
    for (uint64_t index; !work->stopping && (index = work->next++) < work->count; work->done++) {
        nt_job_outcome outcome = work->job(work->context, worker, index, error);
        if (outcome == NT_JOB_FAILED) {
            return false;
        }
        work->skipped += outcome == NT_JOB_SKIPPED;
    }
    return true;
}

static void *run_worker(void *argument)
{
    shift *work = argument;
    nt_error error;
    nt_worker worker = {work->hired++, nt_renderer_create(work->crew->isa), &work->stopping};
    if (!(worker.renderer ? do_jobs(work, &worker, &error) : nt_fail_memory(&error))) {
        stop(work, &error);
    }
    nt_renderer_destroy(worker.renderer);
    return NULL;
}

static void report(shift *work)
{
    if (work->crew->report) {
        uint64_t done = work->done;
        uint64_t skipped = work->skipped;
        nt_progress progress = {done, work->count, skipped < done ? skipped : done};
        work->crew->report(work->crew->context, &progress);
    }
}

static struct timespec next_report_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_nsec += NANOSECONDS / REPORTS_PER_SECOND;
    time.tv_sec += time.tv_nsec / NANOSECONDS;
    time.tv_nsec %= NANOSECONDS;
    return time;
}

static void supervise(shift *work, pthread_t thread)
{
    struct timespec deadline;
    do {
        if (work->crew->cancelled && *work->crew->cancelled) {
            stop(work, &(nt_error){.fault = NT_FAULT_CANCELLED, .detail = "interrupted"});
        }
        report(work);
        deadline = next_report_time();
    } while (pthread_timedjoin_np(thread, NULL, &deadline) == ETIMEDOUT);
}

bool nt_run_jobs(const nt_crew *crew, uint64_t count, nt_job *job, void *context, nt_error *error)
{
    pthread_t *threads = calloc(crew->threads, sizeof *threads);
    if (!threads) {
        return nt_fail_memory(error);
    }
    shift work = {.crew = crew, .job = job, .context = context, .count = count, .error = error};
    size_t started = 0;
    for (; started < crew->threads && started < count; started++) {
        errno = pthread_create(&threads[started], NULL, run_worker, &work);
        if (errno != 0) {
            nt_error cause;
            nt_fail_errno(&cause, "cannot start thread %zu", started + 1);
            stop(&work, &cause);
            break;
        }
    }
    for (size_t i = 0; i < started; i++) {
        supervise(&work, threads[i]);
    }
    free(threads);
    report(&work);
    return !work.stopping;
}
