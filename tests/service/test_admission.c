/* Which lane a request takes. Times are estimates, so nothing here is timed. */
#include "drainage/coverage.h"
#include "graph/drains.h"
#include "service/admission.h"
#include "support/blank_entry.h"
#include "support/query.h"
#include "support/support.h"

#include <stdio.h>

#define DEAREST_NOISE \
    "type=cellular&surface=sphere&warp=4&time=0.3&frequency=300&lacunarity=1.5&gain=1&octaves=32"

/* As when a map zooms in: stand-ins for the sheets of the zoom before, all round the tile. */
static nt_shared_store *sheets_above(const nt_spec *spec)
{
    nt_shared_store *sheets = nt_store_create(SIZE_MAX / 2);
    nt_drains drains;
    nt_find_drains(&spec->field, &drains);
    for (int i = 0; i < 9 * drains.count; i++) {
        const nt_window *tile = &spec->window;
        const nt_land land = nt_land_of(&spec->field, drains.nodes[i / 9]);
        const int own_level = nt_level_for(&land, nt_window_detail(tile));
        const int level = own_level > 0 ? own_level - 1 : 0;
        const int64_t x = (tile->x << level >> tile->z) + i % 3;
        const int64_t y = (tile->y << level >> tile->z) + i / 3 % 3;
        const nt_store_key key = nt_sheet_key(&land, (nt_sheet_address){level, x, y});
        nt_store_release(sheets, hold_blank_entry(sheets, &key, 1));
    }
    return sheets;
}

static nt_lane lane_of_tile(const char *query)
{
    const nt_spec spec = spec_of_query(query);
    nt_error error;
    ck_assert_msg(nt_spec_admit(&spec, server_limits(), &error), "%s", error.detail);
    nt_shared_store *sheets = sheets_above(&spec);
    const nt_lane lane = nt_demand_of_tile(&spec, sheets).lane;
    nt_store_destroy(sheets);
    return lane;
}

static nt_lane lane_of_document(const nt_document *document, const char *query)
{
    const argument_list list = split_query(query);
    nt_document_request request;
    nt_error error;
    ck_assert_msg(
        nt_document_parse(&request, document, list.items, list.count, server_limits(), "", &error),
        "%s", error.detail);
    return nt_demand_of_document(&request, NULL).lane;
}

START_TEST(the_lane_follows_the_time_rather_than_the_octaves)
{
    ck_assert_int_eq(lane_of_tile(DEAREST_NOISE "&size=513&layer=normal"), NT_LANE_LARGE);
    ck_assert_int_eq(lane_of_tile(DEAREST_NOISE "&size=64&layer=normal"), NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of_tile("z=20&lacunarity=1.5&octaves=32&size=513"), NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of_tile("octaves=1&size=514"), NT_LANE_LARGE);

    ck_assert_int_eq(lane_of_document(&nt_meta_document, DEAREST_NOISE), NT_LANE_LARGE);
    ck_assert_int_eq(lane_of_document(&nt_meta_document, "size=1024"), NT_LANE_ORDINARY);
    ck_assert_int_eq(lane_of_document(&nt_point_document, DEAREST_NOISE "&size=2049&at=0,0.5"),
                     NT_LANE_ORDINARY);
}
END_TEST

START_TEST(map_tiles_of_built_in_worlds_are_ordinary)
{
    const nt_catalog *catalog = server_limits()->catalog;
    ck_assert(nt_catalog_at(catalog, 0)->built_in);
    for (size_t i = 0; i < nt_catalog_count(catalog); i++) {
        const nt_world *world = nt_catalog_at(catalog, i);
        for (int z = 0; z <= 22 && world->built_in; z++) {
            for (int y = 0; y < 1 << z; y += 1 + (1 << z) / 8) {
                char query[256];
                snprintf(query, sizeof query,
                         "world=%s&z=%d&y=%d&size=513&edge=shared&layer=normal&depth=16&time=0.3",
                         world->name, z, y);
                ck_assert_msg(lane_of_tile(query) == NT_LANE_ORDINARY, "%s", query);
            }
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_lane_follows_the_time_rather_than_the_octaves);
    tcase_add_test(tests, map_tiles_of_built_in_worlds_are_ordinary);
}
