/* What the estimate of time follows. `make bench-cost` compares it with the time taken. */
#include "graph/estimate.h"
#include "graphs.h"
#include "support/field.h"
#include "support/support.h"

#include <float.h>
#include <stdlib.h>

#define FINE "'frequency': 1000, 'octaves': 4"

static const nt_window tile = {0, 0, 0, 256};

static double time_of(const char *nodes, nt_surface surface, const nt_window *window)
{
    nt_world world = world_of_nodes(nodes);
    const double time = nt_window_time(&(nt_field){world.graph, .surface = surface}, window, false);
    nt_world_clear(&world);
    return time;
}

START_TEST(each_kind_of_node_has_its_own_time)
{
    static const char *const cheap_and_dear[][2] = {
        {"'out': {'type': 'perlin', " FINE "}", "'out': {'type': 'cellular', " FINE "}"},
        {"'out': {'type': 'perlin', 'octaves': 4}", "'out': {'type': 'perlin', " FINE "}"},
        {"'out': {'type': 'perlin'}", "'out': {'type': 'perlin', 'warp': 1}"},
        {"'out': {'type': 'perlin'}", "'a': {'type': 'perlin'}, 'out': {'transform': 'a'}"},
        {"'out': {'type': 'simplex', 'max_octaves': 4}",
         "'out': {'type': 'simplex', 'max_octaves': 4, 'eroded': true}"},
        {"'out': {'add': [1, 2]}", "'out': {'power': [1, 2]}"},
        {"'out': {'coordinate': 'x'}", "'out': {'coordinate': 'lat'}"},
        {"'out': {'distance_to': [[0, 0]]}",
         "'out': {'distance_to': [[0, 0], [1, 0], [2, 1], [3, 0], [4, 1], [5, 0], [6, 1]]}"},
    };
    for (size_t i = 0; i < NT_COUNT(cheap_and_dear); i++) {
        const double cheap = time_of(cheap_and_dear[i][0], NT_PLANE, &tile);
        ck_assert_msg(cheap > 0 && time_of(cheap_and_dear[i][1], NT_PLANE, &tile) > 2 * cheap, "%s",
                      cheap_and_dear[i][1]);
    }
}
END_TEST

START_TEST(a_window_pays_for_the_whole_width_of_its_blocks)
{
    const char *nodes = "'out': {'type': 'cellular', 'frequency': 1e6, 'octaves': 1}";
    const double aligned = time_of(nodes, NT_PLANE, &(nt_window){0, 0, 0, 40});
    ck_assert_double_eq_tol(time_of(nodes, NT_PLANE, &(nt_window){0, 1, 0, 40}) / aligned, 2, 1e-9);
}
END_TEST

START_TEST(octaves_that_show_only_near_a_pole_count)
{
    ck_assert_double_gt(
        time_of("'out': {'type': 'cellular', 'frequency': 600}", NT_SPHERE, &tile),
        2 * time_of("'out': {'type': 'cellular', 'frequency': 6e4}", NT_SPHERE, &tile));
}
END_TEST

START_TEST(subnormals_count_as_zero_but_only_while_sampling)
{
    nt_world world = world_of_nodes(
        "'out': {'multiply': [1e-8, 1e-8, 1e-8, 1e-8, 1e-8, 1e9, 1e9, 1e9, 1e9, 1e4]}");
    nt_sample *sample =
        sample_tile(nt_isa_best(), &(nt_field){world.graph}, &(nt_window){.size = 1}, false);
    ck_assert_double_eq(sample->h, 0.5);
    volatile float least = FLT_MIN;
    ck_assert(least / 2 > 0);
    free(sample);
    nt_world_clear(&world);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, subnormals_count_as_zero_but_only_while_sampling);
    tcase_add_test(tests, each_kind_of_node_has_its_own_time);
    tcase_add_test(tests, a_window_pays_for_the_whole_width_of_its_blocks);
    tcase_add_test(tests, octaves_that_show_only_near_a_pole_count);
}
