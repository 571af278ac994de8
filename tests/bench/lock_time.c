/* Preloaded, it adds up the processor time for which each mutex is held. At exit it prints the
 * greatest sum, and the time of the whole process, both less its own cost. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { SLOTS = 4093 };

/* By a hash of the mutex's address. Each slot changes only under its mutex. */
static struct {
    int depth;
    int64_t nanoseconds, holds;
    int64_t readings; /* of the clock, during those holds */
    int64_t trials;   /* the nanoseconds of one more reading before each, since the cost drifts */
} slots[SLOTS];

static _Thread_local int64_t readings_of_thread;

static int (*real_lock)(pthread_mutex_t *), (*real_unlock)(pthread_mutex_t *);

static int64_t now(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    if (real_lock == NULL) {
        real_unlock = dlsym(RTLD_NEXT, "pthread_mutex_unlock");
        real_lock = dlsym(RTLD_NEXT, "pthread_mutex_lock");
    }
    const int result = real_lock(mutex);
    const size_t slot = (uintptr_t)mutex % SLOTS;
    if (slots[slot].depth++ == 0) {
        const int64_t trial = now(CLOCK_THREAD_CPUTIME_ID);
        const int64_t start = now(CLOCK_THREAD_CPUTIME_ID);
        slots[slot].trials += start - trial;
        slots[slot].nanoseconds -= start;
        slots[slot].readings -= readings_of_thread += 2;
    }
    return result;
}

int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    const size_t slot = (uintptr_t)mutex % SLOTS;
    if (--slots[slot].depth == 0) {
        slots[slot].nanoseconds += now(CLOCK_THREAD_CPUTIME_ID);
        slots[slot].readings += ++readings_of_thread;
        slots[slot].holds++;
    }
    return real_unlock(mutex);
}

__attribute__((destructor)) static void report(void)
{
    const double process = (double)now(CLOCK_PROCESS_CPUTIME_ID);
    double greatest = 0;
    double readings = 0;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        const double reading =
            slots[slot].holds > 0 ? (double)slots[slot].trials / (double)slots[slot].holds : 0;
        const double own = (double)slots[slot].nanoseconds - reading * (double)slots[slot].readings;
        greatest = slots[slot].depth == 0 && own > greatest ? own : greatest;
        readings += 3 * reading * (double)slots[slot].holds;
    }
    fprintf(stderr, "held for %.0f of %.0f ns\n", greatest, process - readings);
}
