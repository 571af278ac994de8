#include "sizes.h"
#include "support/query.h"
#include "support/support.h"

/* A few tiles for each of the encoder's methods, and on both sides of its thresholds. */
static const char *const queries[] = {
    "frequency=2&octaves=6",
    "layer=normal",
    "layer=hillshade&z=9",
    "depth=8",
    "layer=terrain-rgb&z=3",
    "layer=terrain-rgb&z=6",
    "layer=terrarium&precision=1&z=3",
    "layer=relief&z=3",
    "z=4",
    "z=7",
    "z=10",
    "z=13",
    "z=16",
    "z=22",
    "layer=terrarium&z=7&frequency=2&octaves=6",
    "smoothing=step&z=5",
    "smoothing=step&type=value&octaves=3",
    "smoothing=linear&type=value&octaves=2&layer=terrarium",
    "smoothing=step&layer=normal&z=13&x=278&y=3612",
    "smoothing=step&layer=terrarium&precision=1&z=2&x=0&y=2",
    "smoothing=step&layer=relief&z=2&x=0&y=2",
    "frequency=2&octaves=6&layer=normal&depth=16&z=11&x=1634&y=1079",
    "size=16",
};

START_TEST(files_are_about_as_small_as_libpng_makes_them)
{
    nt_renderer *renderer = nt_renderer_create(nt_isa_best());
    nt_spec spec = spec_of_query(queries[_i]);
    size_comparison sizes = compare_sizes(renderer, &spec);
    ck_assert_msg(is_small_enough(sizes), "%s: %.0f bytes, and libpng's %.0f", queries[_i],
                  sizes.ours, sizes.libpng);
    nt_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, files_are_about_as_small_as_libpng_makes_them, 0, NT_COUNT(queries));
}
