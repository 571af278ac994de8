/* The keys of a fractal that only world files have, and what each goes with. */
#include "graph/fractal_options.h"
#include "graphs.h"
#include "support/contains.h"
#include "support/support.h"

#define SIMPLEX(keys) "'out': {'type': 'simplex', " keys "}"
#define ERODED(keys) SIMPLEX("'eroded': true, 'max_octaves': 5, " keys)

static nt_fractal fractal_of(const char *nodes)
{
    nt_world world = world_of_nodes(nodes);
    const nt_fractal fractal =
        ((const nt_fractal_settings *)world.graph->nodes[0].settings)->fractal;
    nt_world_clear(&world);
    return fractal;
}

START_TEST(the_keys_are_read)
{
    nt_fractal read = fractal_of(SIMPLEX("'octaves': 'auto'"));
    ck_assert(read.max_octaves == 0 && read.taper == 0 && !read.eroded);
    read = fractal_of(SIMPLEX("'max_octaves': 32, 'taper': 0.5, 'eroded': false"));
    ck_assert(read.max_octaves == 32 && read.taper == 0.5 && !read.eroded);
    ck_assert(fractal_of(SIMPLEX("'max_octaves': 4, 'gain': 1")).gain == 1);
    read = fractal_of(SIMPLEX("'octaves': 4, 'taper': 0.25"));
    ck_assert(read.octaves == 4 && read.taper == 0.25);
    read = fractal_of(ERODED("'warp': 1, 'taper': 0.1, 'gain': 0.9, 'lacunarity': 2.5"));
    ck_assert(read.eroded && read.max_octaves == 5);
    ck_assert(fractal_of(SIMPLEX("'eroded': true, 'max_octaves': 3")).eroded);
    ck_assert(fractal_of(SIMPLEX("'eroded': true, 'max_octaves': 12")).eroded);
}
END_TEST

static const char *const refusals[][2] = {
    {SIMPLEX("'max_octaves': 0"), "max_octaves must be"},
    {SIMPLEX("'max_octaves': 33"), "max_octaves must be"},
    {SIMPLEX("'max_octaves': 2.5"), "max_octaves must be"},
    {SIMPLEX("'max_octaves': 4, 'octaves': 4"), "max_octaves goes with octaves=auto"},
    {SIMPLEX("'octaves': 4, 'taper': 0.51"), "taper must be"},
    {SIMPLEX("'octaves': 4, 'taper': -0.1"), "taper must be"},
    {SIMPLEX("'taper': 0.1"), "taper needs max_octaves"},
    {SIMPLEX("'eroded': 'very'"), "eroded must be"},
    {SIMPLEX("'eroded': true"), "max_octaves must be from 3 to 12"},
    {SIMPLEX("'eroded': true, 'octaves': 5"), "max_octaves must be from 3 to 12"},
    {SIMPLEX("'eroded': true, 'max_octaves': 2"), "max_octaves must be from 3 to 12"},
    {SIMPLEX("'eroded': true, 'max_octaves': 13"), "max_octaves must be from 3 to 12"},
    {"'out': {'type': 'perlin', 'eroded': true, 'max_octaves': 5}", "type must be simplex"},
    {ERODED("'fractal': 'ridged'"), "fractal must be fbm"},
    {ERODED("'smoothing': 'linear'"), "smoothing must be smoother"},
    {ERODED("'gradients': 'varied'"), "gradients must be unit"},
    {ERODED("'value_mix': 0.5"), "value_mix must be 0"},
    {ERODED("'repeat': 'x'"), "repeat must be none"},
    {ERODED("'rounding': 0.5"), "rounding must be 0"},
};

START_TEST(a_refusal_names_the_node_and_the_key)
{
    nt_world world;
    nt_error error;
    ck_assert(!parse_nodes_into(&world, refusals[_i][0], &error));
    assert_contains(error.detail, "node \"out\"");
    assert_contains(error.detail, refusals[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_keys_are_read);
    tcase_add_loop_test(tests, a_refusal_names_the_node_and_the_key, 0, NT_COUNT(refusals));
}
