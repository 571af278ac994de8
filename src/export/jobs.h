/* Numbered jobs, shared out among threads. */
#ifndef NOISETILE_EXPORT_JOBS_H
#define NOISETILE_EXPORT_JOBS_H

#include "export.h"

typedef enum { NT_JOB_DONE, NT_JOB_SKIPPED, NT_JOB_FAILED } nt_job_outcome;

/* What one thread keeps from job to job. */
typedef struct {
    size_t number; /* below the crew's count of threads */
    nt_renderer *renderer;
    const atomic_bool *stopping;
} nt_worker;

typedef nt_job_outcome nt_job(void *context, const nt_worker *worker, uint64_t index,
                              nt_error *error);

/* Starts jobs 0 to count - 1 in order, until one fails or the crew is cancelled. A job that has
 * started may wait for earlier ones: they have started too. `error` is the first failure. */
bool nt_run_jobs(const nt_crew *crew, uint64_t count, nt_job *job, void *context, nt_error *error);

#endif
