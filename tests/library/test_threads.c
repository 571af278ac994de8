/* The library on many threads. `make test-threads` runs this under ThreadSanitizer. */
#include "support/support.h"

#include <noisetile.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    noisetile_terrain *terrain;
    int first_seed;
    bool ok;
    struct {
        uint8_t pictures[2][16 * 16 * 4];
        double elevations[2];
        size_t file_sizes[2];
    } found;
} caller;

static void *use_terrain(void *context)
{
    caller *job = context;
    noisetile_terrain *own = noisetile_open("world=moon", NULL);
    job->ok = own != NULL;
    for (int i = 0; i < 2; i++) {
        const int seed = (job->first_seed + i) % 2;
        char query[32];
        snprintf(query, sizeof query, "seed=%d", seed);
        void *file = NULL;
        job->ok = job->ok &&
                  !noisetile_fill(job->terrain, query, job->found.pictures[seed],
                                  sizeof job->found.pictures[seed], NULL) &&
                  !noisetile_sample(job->terrain, query, (double[]){4000, 4000}, 1,
                                    &job->found.elevations[seed], NULL, NULL, NULL) &&
                  !noisetile_encode(job->terrain, query, &file, &job->found.file_sizes[seed], NULL);
        noisetile_free(file);
    }
    noisetile_close(own);
    return NULL;
}

START_TEST(threads_share_a_terrain)
{
    enum { THREADS = 4 };
    const char *query = "world=haven&size=16&z=1&detail=1";
    caller alone = {noisetile_open(query, NULL)};
    ck_assert_ptr_nonnull(alone.terrain);
    use_terrain(&alone);
    noisetile_close(alone.terrain);

    noisetile_terrain *shared = noisetile_open(query, NULL);
    caller callers[THREADS] = {0};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        callers[i] = (caller){shared, i};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, use_terrain, &callers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        ck_assert(alone.ok && callers[i].ok);
        ck_assert_mem_eq(&callers[i].found, &alone.found, sizeof alone.found);
    }
    noisetile_close(shared);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_share_a_terrain);
}
