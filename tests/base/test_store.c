#include "base/store.h"
#include "support/support.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { SIZE = 100, KEYS = 12, THREADS = 4 };

static atomic_int builds, endings;
static nt_shared_store *store;

static void count_ending(void *context, const nt_store_key *key)
{
    (void)context, (void)key;
    endings++;
}

static nt_store_user open_store(size_t entries)
{
    builds = endings = 0;
    store = nt_store_create(entries * SIZE);
    nt_store_listen(store, count_ending, NULL);
    return (nt_store_user){store, .waits = true};
}

static bool write_number(void *context, void *entry, nt_error *error)
{
    (void)error;
    builds++;
    sched_yield();
    *(uint64_t *)entry = *(const uint64_t *)context;
    return true;
}

static bool fail_to_build(void *context, void *entry, nt_error *error)
{
    (void)context, (void)entry;
    sched_yield();
    return nt_fail_memory(error);
}

static const uint64_t *hold(nt_store_user user, uint64_t number, nt_store_builder *builder)
{
    nt_error error;
    return nt_store_build(user, &(nt_store_key){{number}}, SIZE, builder, &number, &error);
}

static bool use(nt_store_user user, uint64_t number)
{
    const uint64_t *entry = hold(user, number, write_number);
    const bool is_right = entry != NULL && *entry == number;
    nt_store_release(store, entry);
    return is_right;
}

static bool has(uint64_t number)
{
    return nt_store_has(store, &(nt_store_key){{number}});
}

START_TEST(the_least_recently_used_goes_unless_it_is_held)
{
    const nt_store_user user = open_store(3);
    const uint64_t *held = hold(user, 0, write_number);
    ck_assert(use(user, 1) && use(user, 2) && use(user, 1) && use(user, 3));
    ck_assert(has(0) && has(1) && !has(2) && has(3));
    ck_assert_int_eq(builds, 4);
    ck_assert_uint_eq(nt_store_report(store).evictions, 1);
    nt_store_release(store, held);
    nt_store_destroy(store);
}

START_TEST(guests_cannot_flush_what_others_use)
{
    const nt_store_user user = open_store(8);
    const nt_store_user guest = {store, true, &(nt_store_errand){.is_guest = true}};
    ck_assert(use(guest, 0) && use(user, 0) && use(user, 1) && use(guest, 1) && use(user, 2));
    for (uint64_t number = 100; number < 200; number++) {
        ck_assert(use(guest, number));
    }
    ck_assert(has(0) && has(1) && has(2) && has(199));
    for (uint64_t number = 0; number < 8; number++) {
        ck_assert(use(user, number));
    }
    for (uint64_t number = 200; number < 208; number++) {
        ck_assert(use(guest, number));
    }
    ck_assert(!has(3) && has(4) && !has(203) && has(204)); /* they do get their half */
    nt_store_destroy(store);
}

static bool ask_for_itself_then_fail(void *context, void *entry, nt_error *error)
{
    const nt_store_key key = {{*(const uint64_t *)context}};
    nt_store_errand errand = {0};
    const void *found;
    ck_assert(!nt_store_find((nt_store_user){store, false, &errand}, &key, &found, error));
    ck_assert_int_eq(error->fault, NT_FAULT_BUSY);
    ck_assert_mem_eq(&errand.awaited, &key, sizeof key);
    ck_assert(nt_store_is_building(store, &key) && endings == 0);
    return fail_to_build(context, entry, error);
}

START_TEST(a_failed_build_is_announced_and_leaves_nothing)
{
    const nt_store_user user = open_store(2);
    ck_assert_ptr_null(hold(user, 7, ask_for_itself_then_fail));
    ck_assert(endings == 1 && !has(7) && nt_store_report(store).bytes == 0);
    ck_assert(use(user, 7) && !nt_store_is_building(store, &(nt_store_key){{7}}));
    nt_store_destroy(store);
}

static void *use_and_spoil_every_key(void *all_right)
{
    const nt_store_user user = {store, .waits = true};
    for (uint64_t i = 0; i < 20 * (uint64_t)KEYS; i++) {
        nt_store_release(store, hold(user, i % KEYS, fail_to_build));
        *(bool *)all_right &= use(user, i % KEYS);
    }
    return NULL;
}

START_TEST(threads_get_the_right_entries_with_any_budget)
{
    const size_t entries = (size_t[]){KEYS, 2, 0}[_i];
    open_store(entries);
    pthread_t threads[THREADS];
    bool all_right[THREADS];
    for (int i = 0; i < THREADS; i++) {
        all_right[i] = true;
        ck_assert(!pthread_create(&threads[i], NULL, use_and_spoil_every_key, &all_right[i]));
    }
    for (int i = 0; i < THREADS; i++) {
        ck_assert(!pthread_join(threads[i], NULL) && all_right[i]);
    }
    ck_assert_uint_eq(nt_store_report(store).bytes, entries * SIZE);
    ck_assert(entries == KEYS ? builds == KEYS : builds > KEYS);
    nt_store_destroy(store);
}

START_TEST(a_touched_entry_outlasts_a_newer_one)
{
    const nt_store_user user = open_store(2);
    ck_assert(use(user, 1) && use(user, 2));
    nt_store_touch(store, &(nt_store_key){{1}});
    nt_store_touch(store, &(nt_store_key){{9}});
    ck_assert(use(user, 3));
    ck_assert(has(1) && !has(2) && !has(9));
    nt_store_destroy(store);
}
END_TEST

static bool peek_at_itself(void *context, void *entry, nt_error *error)
{
    ck_assert_ptr_null(nt_store_peek(store, &(nt_store_key){{*(const uint64_t *)context}}));
    return write_number(context, entry, error);
}

START_TEST(a_peek_holds_only_what_is_built_and_is_no_use)
{
    const nt_store_user user = open_store(2);
    nt_store_release(store, hold(user, 1, peek_at_itself));
    ck_assert(use(user, 2));
    ck_assert_ptr_null(nt_store_peek(store, &(nt_store_key){{9}}));
    nt_store_release(store, nt_store_peek(store, &(nt_store_key){{1}}));
    ck_assert(use(user, 3) && !has(1));
    const uint64_t *held = nt_store_peek(store, &(nt_store_key){{2}});
    ck_assert(use(user, 4) && has(2) && !has(3) && *held == 2);
    ck_assert_uint_eq((uintptr_t)held % 64, 0);
    nt_store_release(store, held);
    nt_store_destroy(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_peek_holds_only_what_is_built_and_is_no_use);
    tcase_add_test(tests, a_touched_entry_outlasts_a_newer_one);
    tcase_add_test(tests, the_least_recently_used_goes_unless_it_is_held);
    tcase_add_test(tests, guests_cannot_flush_what_others_use);
    tcase_add_test(tests, a_failed_build_is_announced_and_leaves_nothing);
    tcase_add_loop_test(tests, threads_get_the_right_entries_with_any_budget, 0, 3);
}
