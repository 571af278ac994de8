/* What requests solve, how often, and what follows from that. Builds are counted, never timed. */
#include "graph/plan/work.h"
#include "render/render.h"
#include "service/admission.h"
#include "support/query.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

static nt_shared_store *sheets;
static nt_renderer *renderer;

static void start(size_t mebibytes)
{
    sheets = nt_store_create(mebibytes << 20, NT_TYPICAL_ENTRY_SIZE);
    renderer = nt_renderer_create(nt_isa_best());
    nt_solving_share(nt_renderer_solving(renderer), sheets);
}

static void finish(void)
{
    nt_renderer_destroy(renderer);
    nt_store_destroy(sheets);
}

static uint64_t builds_for(const char *query)
{
    const nt_spec spec = spec_of_query(query);
    const uint64_t before = nt_store_report(sheets).builds;
    nt_bytes file;
    nt_error error;
    ck_assert(nt_render_tile(renderer, &spec, &file, &error));
    nt_solving_end_request(nt_renderer_solving(renderer));
    free(file.data);
    return nt_store_report(sheets).builds - before;
}

static nt_demand demand_of(const char *query)
{
    const nt_spec spec = spec_of_query(query);
    return nt_demand_of_tile(&spec, sheets);
}

START_TEST(work_is_missing_just_when_something_gets_built)
{
    static const char *const queries[] = {
        "world=dome&z=2&x=1&y=1", "world=dome&z=2&x=1&y=1&size=320",
        "world=dome&z=2&x=1&y=1&size=321", "world=dome&z=3&x=-1&y=2", "world=dome&z=3&x=-2"};
    start(1024);
    for (size_t i = 0; i < 2 * NT_COUNT(queries); i++) {
        const nt_spec spec = spec_of_query(queries[i / 2]);
        const bool is_missing = nt_missing_work(&spec.field, &spec.window, sheets) > 0;
        ck_assert_msg(is_missing == (builds_for(queries[i / 2]) > 0), "%s", queries[i / 2]);
        ck_assert(i % 2 == 0 || !is_missing);
    }
    finish();
}

START_TEST(a_request_builds_nothing_twice_however_small_the_store)
{
    uint64_t builds[2];
    for (size_t i = 0; i < 2; i++) {
        start(i * 1024);
        builds[i] = builds_for("world=haven&center=4000,4000&extent=700&size=700");
        finish();
    }
    ck_assert_uint_gt(builds[1], 12);
    ck_assert_uint_eq(builds[0], builds[1]);
}

/* Their paths from the root would take more than the store has. */
START_TEST(people_who_pan_in_turn_keep_their_sheets)
{
    uint64_t builds[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        start(i ? 1024 : 96);
        for (int step = 0; step < 8 * 3; step++) {
            char query[128];
            snprintf(query, sizeof query, "world=terra&z=13&x=%d&y=%d&seed=%d&size=16&detail=13",
                     2856 + step / 6, 3712 + step / 3 % 2, step % 3);
            builds[i] += builds_for(query);
        }
        finish();
    }
    ck_assert_uint_gt(builds[1], 13 + 8);
    ck_assert_uint_lt(builds[0], builds[1] * 5 / 4);
}

START_TEST(map_tiles_are_ordinary_and_large_images_are_not)
{
    start(1024);
    builds_for("world=terra");
    ck_assert_int_eq(demand_of("world=terra&z=5&x=9&y=9&size=513").lane, NT_LANE_ORDINARY);
    ck_assert_int_eq(demand_of("z=20&lacunarity=1.5&octaves=32&size=513").lane, NT_LANE_ORDINARY);
    ck_assert_int_eq(demand_of("world=terra&detail=3").lane, NT_LANE_LARGE);
    ck_assert_int_eq(demand_of("type=cellular&surface=sphere&z=20&size=513").lane,
                     NT_LANE_ORDINARY);
    ck_assert_int_eq(demand_of("type=cellular&surface=sphere&z=20&size=513&time=1").lane,
                     NT_LANE_LARGE);
    ck_assert_int_eq(demand_of("octaves=1&size=514").lane, NT_LANE_LARGE);
    finish();
}

START_TEST(a_new_seed_queues_apart_from_a_solved_one)
{
    start(1024);
    builds_for("world=terra&size=64");
    ck_assert_uint_ne(demand_of("world=terra&size=64").class,
                      demand_of("world=terra&size=64&seed=1").class);
    ck_assert_uint_eq(demand_of("world=terra&size=64&seed=2").class,
                      demand_of("world=terra&size=64&seed=1").class);
    finish();
}

/* The parameter at fault, or "none". */
static const char *refusal_of(const char *query, double max_work)
{
    static nt_error error;
    const nt_spec spec = spec_of_query(query);
    return nt_spec_admit(&spec, &(nt_limits){.max_work = max_work}, &error) ? "none"
                                                                            : error.parameter;
}

START_TEST(too_many_sheets_are_refused)
{
    ck_assert_str_eq(refusal_of("world=terra&z=4&detail=7", 1e15), "none");
    ck_assert_str_eq(refusal_of("world=terra&z=4&detail=8", 1e15), "detail");
    ck_assert_str_eq(refusal_of("world=terra&z=4&detail=8&size=2048", 1e15), "none");
    ck_assert_str_eq(refusal_of("world=terra&detail=18", 1e15), "detail");
    ck_assert_str_eq(refusal_of("world=terra&z=18&detail=24", 1e15), "none");
    ck_assert_str_eq(refusal_of("world=terra&z=4&size=1282&edge=shared", 1e15), "none");
    ck_assert_str_eq(refusal_of("world=terra&face=py&size=1025&edge=shared", 1e15), "none");
    ck_assert_str_eq(refusal_of("world=haven&size=129&edge=shared&detail=3", 1e15), "none");

    /* Four sheets of two octaves. */
    ck_assert_str_eq(refusal_of("world=dome&size=16&detail=1", 4 * 192 * 192 * 2), "none");
    ck_assert_str_eq(refusal_of("world=dome&size=16&detail=1", 4 * 192 * 192 * 2 - 1), "detail");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, work_is_missing_just_when_something_gets_built);
    tcase_add_test(tests, a_request_builds_nothing_twice_however_small_the_store);
    tcase_add_test(tests, people_who_pan_in_turn_keep_their_sheets);
    tcase_add_test(tests, map_tiles_are_ordinary_and_large_images_are_not);
    tcase_add_test(tests, a_new_seed_queues_apart_from_a_solved_one);
    tcase_add_test(tests, too_many_sheets_are_refused);
}
