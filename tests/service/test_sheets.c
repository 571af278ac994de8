/* What a request would have to drain, and what follows from that. */
#include "graph/sheet_cost.h"
#include "render/render.h"
#include "service/admission.h"
#include "support/query.h"
#include "support/support.h"

#include <stdlib.h>

static nt_shared_store *sheets;
static nt_renderer *renderer;

static void start(void)
{
    sheets = nt_store_create(SIZE_MAX / 2);
    renderer = nt_renderer_create(nt_isa_best());
    nt_sampler_share(nt_renderer_sampler(renderer), (nt_store_user){sheets, .waits = true});
}

static void finish(void)
{
    nt_renderer_destroy(renderer);
    nt_store_destroy(sheets);
}

static int64_t builds_for(const char *query)
{
    const nt_spec spec = spec_of_query(query);
    const uint64_t before = nt_store_report(sheets).builds_ended;
    nt_bytes file;
    nt_error error;
    ck_assert(nt_render_tile(renderer, &spec, NULL, &file, &error));
    free(file.data);
    return (int64_t)(nt_store_report(sheets).builds_ended - before);
}

static int64_t missing_for(const char *query)
{
    const nt_spec spec = spec_of_query(query);
    return nt_find_missing_sheets(&spec.field, &spec.window, sheets).count;
}

static nt_lane lane_of(const char *query)
{
    const nt_spec spec = spec_of_query(query);
    return nt_demand_of_tile(&spec, sheets).lane;
}

static nt_lane lane_of_document(const nt_document *document, const char *query)
{
    const argument_list list = split_query(query);
    nt_document_request request;
    nt_error error;
    ck_assert(
        nt_document_parse(&request, document, list.items, list.count, server_limits(), "", &error));
    return nt_demand_of_document(&request, sheets).lane;
}

START_TEST(the_missing_sheets_are_those_that_get_built)
{
    static const char *const queries[] = {
        "world=dome&z=2&x=1&y=1",          "world=dome&z=2&x=1&y=1&size=320",
        "world=dome&z=2&x=1&y=1&size=321", "world=dome&z=1&x=1&size=9&detail=1&edge=shared",
        "world=dome&z=3&x=-1&y=2",         "world=dome&z=3&x=-2",
    };
    start();
    for (size_t i = 0; i < NT_COUNT(queries); i++) {
        const int64_t missing = missing_for(queries[i]);
        ck_assert_msg(builds_for(queries[i]) == missing, "%s", queries[i]);
        ck_assert_int_eq(missing_for(queries[i]), 0);
    }
    finish();
}

START_TEST(new_seeds_and_far_jumps_take_the_large_lane)
{
    start();
    ck_assert_int_eq(lane_of("world=terra"), NT_LANE_LARGE);
    ck_assert_int_eq(builds_for("world=terra"), 2); /* the root, and the rain */
    ck_assert_int_eq(lane_of("world=terra&z=1&size=512"), NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of("world=terra&size=513&edge=shared"), NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of("world=terra&z=5&x=9&y=9"), NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of("world=terra&seed=1"), NT_LANE_LARGE);
    ck_assert_int_eq(lane_of("world=terra&detail=3"), NT_LANE_LARGE);
    ck_assert_int_eq(lane_of_document(&nt_meta_document, "world=terra"), NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of_document(&nt_meta_document, "world=terra&seed=1"), NT_LANE_LARGE);
    ck_assert_int_eq(lane_of_document(&nt_point_document, "world=terra&at=0.3,0.3&z=0&detail=4"),
                     NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of_document(&nt_point_document, "world=terra&at=0.3,0.3&seed=1"),
                     NT_LANE_LARGE);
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

    /* Four sheets of two octaves. */
    ck_assert_str_eq(refusal_of("world=dome&size=16&detail=1", 4 * 65536 * 2), "none");
    ck_assert_str_eq(refusal_of("world=dome&size=16&detail=1", 4 * 65536 * 2 - 1), "detail");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_missing_sheets_are_those_that_get_built);
    tcase_add_test(tests, new_seeds_and_far_jumps_take_the_large_lane);
    tcase_add_test(tests, too_many_sheets_are_refused);
}
