#include "service/cache.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static nt_key key_of(int number)
{
    static char text[16];
    snprintf(text, sizeof text, "%d", number);
    return nt_key_of(nt_text_of(text), 1);
}

/* Each byte of the result is its number. */
static const nt_result *add(nt_cache *cache, int number, size_t size)
{
    nt_key key = key_of(number);
    nt_result made = {.bytes = {memset(malloc(size), number, size), size}};
    return nt_cache_add(cache, &key, &made);
}

static bool has(nt_cache *cache, int number)
{
    nt_key key = key_of(number);
    const nt_result *result = nt_cache_find(cache, &key);
    if (result) {
        ck_assert_uint_eq(result->bytes.data[result->bytes.size - 1], number);
        nt_result_release(result);
    }
    return result != NULL;
}

START_TEST(evicts_the_least_recently_used)
{
    nt_cache cache;
    ck_assert(nt_cache_init(&cache, 45000));
    for (int number = 0; number < 4; number++) {
        nt_result_release(add(&cache, number, 10000));
    }
    ck_assert(has(&cache, 0));
    nt_result_release(add(&cache, 4, 10000));
    ck_assert(has(&cache, 0) && !has(&cache, 1) && has(&cache, 2) && has(&cache, 4));

    nt_result_release(add(&cache, 5, 12000)); /* over a quarter of the budget */
    ck_assert(!has(&cache, 5) && has(&cache, 3));
    nt_cache_destroy(&cache);
}

START_TEST(a_result_in_use_is_not_evicted)
{
    nt_cache cache;
    ck_assert(nt_cache_init(&cache, 45000));
    nt_result_release(add(&cache, 9, 10000));
    nt_key key = key_of(9);
    const nt_result *held = nt_cache_find(&cache, &key);
    for (int number = 0; number < 8; number++) {
        nt_result_release(add(&cache, number, 10000));
    }
    ck_assert(has(&cache, 9) && !has(&cache, 4) && has(&cache, 5));
    ck_assert_uint_eq(cache.live_bytes, cache.cached_bytes);
    nt_result_release(held);
    nt_cache_destroy(&cache);
}

START_TEST(a_result_that_finds_no_room_evicts_nothing_and_still_counts)
{
    nt_cache cache;
    ck_assert(nt_cache_init(&cache, 45000));
    nt_result_release(add(&cache, 9, 100));
    const nt_result *held[5];
    for (int number = 0; number < 5; number++) {
        held[number] = add(&cache, number, 10000);
    }
    ck_assert(has(&cache, 9) && has(&cache, 3) && !has(&cache, 4));
    ck_assert_uint_gt(cache.live_bytes - cache.cached_bytes, 10000);
    for (int number = 0; number < 5; number++) {
        nt_result_release(held[number]);
    }
    ck_assert_uint_eq(cache.live_bytes, cache.cached_bytes);
    nt_cache_destroy(&cache);
}

START_TEST(random_use_keeps_to_the_budget)
{
    uint64_t seed = 1;
    nt_cache cache;
    ck_assert(nt_cache_init(&cache, 16000)); /* few buckets, so that chains are long */
    for (int step = 0; step < 20000; step++) {
        int number = (int)random_integer(&seed, 0, 99);
        if (!has(&cache, number)) {
            nt_result_release(add(&cache, number, (size_t)random_integer(&seed, 1, 400)));
            ck_assert(has(&cache, number));
        }
        ck_assert(cache.cached_bytes <= cache.budget && cache.live_bytes == cache.cached_bytes);
    }
    ck_assert_uint_gt(cache.evictions, 1000);
    nt_cache_destroy(&cache);
    ck_assert_uint_eq(cache.live_bytes, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, evicts_the_least_recently_used);
    tcase_add_test(tests, a_result_in_use_is_not_evicted);
    tcase_add_test(tests, a_result_that_finds_no_room_evicts_nothing_and_still_counts);
    tcase_add_test(tests, random_use_keeps_to_the_budget);
}
