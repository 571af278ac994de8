#include "base/common.h"
#include "sizes.h"
#include "support/support.h"

START_TEST(each_layer_is_about_as_small_as_libpng_makes_it)
{
    size_tally tally = {0};
    uint64_t random = 1;
    tally_zooms(&tally, "type=perlin", layer_queries[_i], 4, &random);
    tally_zooms(&tally, "frequency=2&octaves=6", layer_queries[_i], 4, &random);
    ck_assert_msg(total_is_within_aim(tally) && each_is_within_aim(tally),
                  "%s: %.3fx in all, and %.2fx at worst", layer_queries[_i],
                  tally.ours / tally.libpng, tally.worst);
}
END_TEST

/* Each is too large without the rule or method beside it. */
static const struct {
    const char *query;
    double limit;
} hard_tiles[] = {
    {"layer=terrain-rgb&z=6", 1.25},                                     /* the matcher */
    {"layer=relief&z=7&x=41&y=89", 1.05},                                /* short matches */
    {"frequency=2&octaves=6&layer=terrain-rgb&z=11&x=1634&y=1079", 1.6}, /* longest matches */
    {"frequency=2&octaves=6&layer=normal&depth=16&z=12&x=3438&y=2361&seed=717",
     1.6}, /* long keys */
    {"fractal=billow&warp=1&octaves=8&layer=gradient&z=13&x=4992&y=2974&seed=793",
     1.6},                     /* level 7 */
    {"size=16&depth=8", 1.05}, /* small images */
};

START_TEST(tiles_that_need_a_rule_get_it)
{
    size_tally tally = {0};
    tally_tile(&tally, hard_tiles[_i].query);
    ck_assert_msg(tally.ours <= hard_tiles[_i].limit * tally.libpng,
                  "%s: %.0f bytes, and libpng's %.0f", hard_tiles[_i].query, tally.ours,
                  tally.libpng);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_layer_is_about_as_small_as_libpng_makes_it, 0, LAYER_COUNT);
    tcase_add_loop_test(tests, tiles_that_need_a_rule_get_it, 0, NT_COUNT(hard_tiles));
}
