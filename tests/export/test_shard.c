/* The split of a pyramid among shards. tests/e2e/shards.test.mjs exports and merges them. */
#include "export/pmtiles/directory.h"
#include "export/shard.h"
#include "scratch.h"

#include <math.h>
#include <stdlib.h>

enum { DEEPEST = 8, IDS = 87381, SHARDS = 16 };

static const nt_pyramid planet = {NULL, 0, DEEPEST, {-180, -90, 180, 90}};

/* For each id, 1 more than the shard that has the tile; or 0. */
static uint16_t *find_owners(const nt_pyramid *pyramid, int shards)
{
    uint16_t *owners = calloc(IDS, sizeof *owners);
    nt_split split = nt_split_of(pyramid, shards);
    uint64_t left[NT_MAX_SHARDS], repeats = 0;
    nt_split_count(split, left);
    for (nt_subtree subtree; nt_split_deal(&split, &subtree);) {
        for (nt_window tile; nt_subtree_next(&split, &subtree, &tile); left[subtree.shard]--) {
            repeats += owners[nt_pmtiles_id(&tile)] != 0;
            owners[nt_pmtiles_id(&tile)] = subtree.shard + 1;
        }
    }
    ck_assert_uint_eq(repeats, 0);
    ck_assert(memcmp(left, (uint64_t[NT_MAX_SHARDS]){0}, sizeof left) == 0);
    return owners;
}

/* The last two lie so near a border that rounding puts a tile's children outside it. */
static const nt_pyramid pyramids[] = {
    {NULL, 0, 6, {-180, -90, 180, 90}}, {NULL, 7, 8, {-90, 30, -60, 50}},
    {NULL, 0, 7, {170, -20, -160, 5}},  {NULL, 0, 6, {10, 0, 9, 40}},
    {NULL, 0, 0, {-180, -90, 180, 90}}, {NULL, 0, 8, {-1e-5, 0, -1e-5, 0}},
    {NULL, 1, 8, {-1e-5, 5, 30, 20}},
};

START_TEST(each_tile_is_in_one_shard)
{
    const nt_pyramid *pyramid = &pyramids[_i];
    static const int counts[] = {1, 3, SHARDS, NT_MAX_SHARDS};
    for (size_t i = 0; i < NT_COUNT(counts); i++) {
        uint16_t *owners = find_owners(pyramid, counts[i]);
        uint64_t wanted = 0, dealt = 0;
        for (size_t id = 0; id < IDS; id++) {
            dealt += owners[id] != 0;
        }
        for (int zoom = pyramid->min_zoom; zoom <= pyramid->max_zoom; zoom++) {
            const nt_tile_range range = nt_tile_range_of(pyramid->bounds, zoom);
            for (uint64_t index = 0; index < nt_tile_range_count(&range); index++) {
                nt_window tile;
                nt_tile_range_at(&range, index, &tile);
                wanted += owners[nt_pmtiles_id(&tile)] != 0;
            }
        }
        ck_assert_uint_eq(wanted, nt_export_count(pyramid));
        ck_assert_uint_eq(dealt, wanted);
        free(owners);
    }
}
END_TEST

/* One continent and an island, on a seventh of the map. */
static bool reaches_land(uint64_t id)
{
    const nt_window tile = nt_pmtiles_tile(id);
    const double side = ldexp(1, (int)-tile.z);
    const double u = ((double)tile.x + 0.5) * side, v = ((double)tile.y + 0.5) * side;
    return hypot(u - 0.3, v - 0.4) < 0.2 + side || hypot(u - 0.8, v - 0.7) < 0.07 + side;
}

/* Work is counted as rivers are solved: once for each tile of land that a shard has, or that lies
 * above one. The sea is free. */
START_TEST(shards_have_like_work_and_repeat_little)
{
    uint16_t *owners = find_owners(&planet, SHARDS);
    uint32_t *solvers = calloc(IDS, sizeof *solvers); /* a bit for each shard */
    double alone = 0, together = 0, most = 0, work[SHARDS] = {0};
    for (uint64_t id = IDS; id-- > 0;) {
        if (reaches_land(id)) {
            alone++;
            solvers[id] |= 1U << (owners[id] - 1);
        }
        solvers[id > 0 ? (id - 1) / 4 : 0] |= solvers[id];
        for (int shard = 0; shard < SHARDS; shard++) {
            together += solvers[id] >> shard & 1;
            work[shard] += solvers[id] >> shard & 1;
            most = fmax(most, work[shard]);
        }
    }
    ck_assert_double_lt(most, 1.5 * together / SHARDS);
    ck_assert_double_lt(together, 1.2 * alone);
    free(solvers);
    free(owners);
}
END_TEST

/* Parts that were begun elsewhere, or by an earlier release, must still fit together. */
START_TEST(the_split_is_pinned)
{
    uint16_t *owners = find_owners(&pyramids[2], 5);
    uint32_t hash = 0;
    for (size_t id = 0; id < IDS; id++) {
        hash = 31 * hash + owners[id];
    }
    ck_assert_uint_eq(hash, 221978104);
    free(owners);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_tile_is_in_one_shard, 0, NT_COUNT(pyramids));
    tcase_add_test(tests, shards_have_like_work_and_repeat_little);
    tcase_add_test(tests, the_split_is_pinned);
}
