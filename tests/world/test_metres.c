/* Worlds in metres, against answers worked out by hand. */
#include "graph/plan/estimate.h"
#include "graphs.h"
#include "support/contains.h"
#include "support/field.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

/* `top` and `nodes` use single quotes. The output is 0. */
static bool parse(nt_world *world, const char *top, const char *nodes, nt_error *error)
{
    char text[2048];
    snprintf(text, sizeof text,
             "{'version': 1, %s, 'output': 'zero', 'nodes': {%s, 'zero': {'abs': 0}}}", top, nodes);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return nt_world_parse(world, "test", nt_text_of(text), error);
}

#define PLANE "'width': 8000"
#define GLOBE "'width': 360000, 'surface': 'sphere'" /* a degree is a kilometre */
#define CONE "'d': {'distance_to': [[3000, 5000]]}, 'cone': {'multiply': ['d', -1]},"

static const struct {
    const char *top, *nodes;
    double place[2], value;
} answers[] = {
    {PLANE, "'n': {'coordinate': 'x'}", {1234, 5}, 1234},
    {PLANE, "'n': {'coordinate': 'y'}", {1234, -50}, -50},
    {PLANE, "'n': {'distance_to': [[1000, 1000]]}", {1300, 1400}, 500},
    {PLANE, "'n': {'distance_to': [[0, 0], [0, 900], [900, 900]]}", {500, 700}, 200},
    {PLANE, CONE "'n': {'slope': 'cone'}", {100, 200}, 45},
    {PLANE,
     CONE "'wide': {'transform': 'cone', 'scale': 1.7320508}, 'n': {'slope': 'wide'}",
     {100, 200},
     30},
    /* Stretched first, then turned from east to south, then moved. */
    {PLANE,
     "'d': {'distance_to': [[100, 0]]}, 'n': {'transform': 'd', 'scale': [3, 1], 'rotate': 90, "
     "'offset': [2000, 0]}",
     {2000, 300},
     0},
    {PLANE, CONE "'n': {'transform': 'd', 'scale': 2, 'about': [3000, 5000]}", {3000, 5600}, 300},
    {PLANE, "'n': {'power': [-2, 3]}", {0, 0}, -8},
    {PLANE, "'n': {'power': [-2, 0.5]}", {0, 0}, 0},
    {PLANE, "'n': {'power': [-2, -0.5]}", {0, 0}, 1e9},
    {PLANE, "'lon': {'coordinate': 'lon'}, 'n': {'power': [-1, 'lon']}", {1234, 0}, 1e9},
    {PLANE, "'n': {'power': [0, 0]}", {0, 0}, 1},
    {PLANE, "'n': {'power': [0, 0.001]}", {0, 0}, 0},
    {PLANE, "'n': {'power': [0, -1]}", {0, 0}, 1e9},
    {PLANE, "'n': {'divide': [-3, 0]}", {0, 0}, -1e9},
    {PLANE, "'n': {'divide': [0, 0]}", {0, 0}, 0},
    {PLANE, "'n': {'max': [5, 5], 'smooth': 8}", {0, 0}, 7},
    {GLOBE, "'n': {'coordinate': 'lon'}", {-170, 62}, -170},
    {GLOBE, "'n': {'coordinate': 'lat'}", {-170, 62}, 62},
    {GLOBE, "'n': {'distance_to': [[179, 0]]}", {-178, 0}, 3000},
    {GLOBE, "'n': {'distance_to': [[0, 90]]}", {77, 80}, 10000},
    {GLOBE, "'n': {'distance_to': [[170, 0], [-170, 0]]}", {180, -4}, 4000},
    {GLOBE, "'n': {'distance_to': [[10, 60]]}", {10, 60.000001}, 0.001},
    {GLOBE, "'d': {'distance_to': [[0, 0]]}, 'n': {'slope': 'd'}", {30, 70}, 45},
    {GLOBE,
     "'d': {'distance_to': [[0, 0]]}, 'n': {'transform': 'd', 'offset': [40, 50]}",
     {40, 47},
     3000},
    {GLOBE, "'d': {'distance_to': [[1, 0]]}, 'n': {'transform': 'd', 'rotate': 90}", {0, -1}, 0},
    /* A stretch is true near its place, and leaves no twin on the far side. */
    {GLOBE, "'d': {'distance_to': [[0, 0]]}, 'n': {'transform': 'd', 'scale': 4}", {0.004, 0}, 1},
    {GLOBE,
     "'d': {'distance_to': [[0, 0]]}, 'n': {'transform': 'd', 'scale': 4}",
     {180, 0},
     180000},
};

START_TEST(nodes_give_known_answers_within_their_bounds)
{
    nt_world world;
    nt_error error;
    ck_assert_msg(parse(&world, answers[_i].top, answers[_i].nodes, &error), "%s", error.detail);
    const int node = nt_graph_find(world.graph, "n", &error);
    const nt_field field = {world.graph, .surface = world.surface, .channel_count = 1,
                            .channels = {node}};
    const nt_place place = nt_place_on((nt_ground){world.surface, world.width}, answers[_i].place);
    nt_sampler *sampler = nt_sampler_create(nt_isa_best());
    nt_sample sample;
    ck_assert(nt_sample_point(sampler, &field, &(nt_window){0, 0, 0, 256}, place.at[0], place.at[1],
                              &sample, &error));
    ck_assert_double_eq_tol(sample.h, answers[_i].value, 1e-6 * (1 + fabs(answers[_i].value)));
    const double *range = world.graph->nodes[node].range;
    ck_assert(sample.h >= (float)range[0] && sample.h <= (float)range[1]);
    assert_instruction_sets_agree(&field, &(nt_window){1, 1, 0, 40});
    assert_tile_equals_children(&field, &(nt_window){2, 1, 1, 40});
    nt_sampler_destroy(sampler);
    nt_world_clear(&world);
}
END_TEST

static const char *const refusals[][3] = {
    {"'width': 0", "'n': {'abs': 1}", "width must be"},
    {PLANE, "'n': {'type': 'value', 'wavelength': 9, 'frequency': 2}", "not both"},
    {PLANE, "'n': {'type': 'value', 'wavelength': 1e7}", "to 8192000 m with a width of 8000 m"},
    {PLANE, "'n': {'type': 'value', 'wavelength': 3000, 'repeat': 'x'}", "a whole number"},
    {PLANE, "'n': {'type': 'value', 'seed': ''}", "\"seed\" is empty"},
    {PLANE, "'n': {'type': 'value', 'seed': 0.5}", "seed must be a whole number"},
    {PLANE, CONE "'n': {'warp': 'd', 'metres': 5}", "\"frequency\" is missing"},
    {PLANE, CONE "'n': {'warp': 'd', 'metres': 5, 'distance': 0, 'frequency': 1}", "not both"},
    {PLANE, CONE "'n': {'warp': 'd', 'metres': 8001, 'frequency': 1}", "at most the world's width"},
    {PLANE, "'n': {'coordinate': 'z'}", "x, y, lon, lat or pitch"},
    {PLANE, "'n': {'distance_to': [1, 2]}", "a list of 1 to 64 places"},
    {PLANE, "'n': {'distance_to': [[1, 2, 3]]}", "must be [x, y], in metres"},
    {GLOBE, "'n': {'distance_to': [[4096, 4096]]}", "must be [lon, lat]"},
    {GLOBE, "'n': {'distance_to': [[0, 10], [180, -10]]}", "places 1 and 2 lie opposite"},
    {PLANE, CONE "'n': {'transform': 'd', 'scale': [1, 0]}", "\"scale\" must be"},
    {PLANE, CONE "'n': {'transform': 'd', 'offset': 5}", "a place in \"offset\""},
    {PLANE, CONE "'s': {'slope': 'd'}, 't': {'abs': 's'}, 'n': {'slope': 't'}",
     "node \"n\": it uses the slope \"s\""},
};

START_TEST(a_mistake_is_refused_by_its_cause)
{
    nt_world world;
    nt_error error;
    ck_assert(!parse(&world, refusals[_i][0], refusals[_i][1], &error));
    assert_contains(error.detail, refusals[_i][2]);
}
END_TEST

START_TEST(a_slope_cannot_feed_the_output)
{
    nt_world world;
    nt_error error;
    ck_assert(
        !parse_nodes_into(&world, CONE "'s': {'slope': 'd'}, 'out': {'add': ['s', 1]}", &error));
    assert_contains(error.detail, "but not the output");
}
END_TEST

START_TEST(defaults_follow_the_width)
{
    nt_world world;
    nt_error error;
    ck_assert(parse(&world, "'width': 39135.758482421875, 'elevation': [0, 400]", "'n': {'abs': 1}",
                    &error));
    ck_assert_double_eq_tol(world.true_slope_zoom, 2, 1e-9);
    ck_assert_double_eq(world.bump, 400 / world.width);
    nt_world_clear(&world);
}
END_TEST

/* The plane is endless, so what fits a float on the map's square need not fit far from it. */
START_TEST(values_that_grow_with_distance_are_refused_only_far_away)
{
    nt_world world = world_of_nodes("'x': {'coordinate': 'x'}, 'out': {'multiply': ['x', 'x']}");
    nt_cost cost;
    nt_error error;
    ck_assert(is_admitted(&(nt_field){world.graph}, &(nt_window){0, 100000, 0, 256}));
    ck_assert(!nt_field_estimate(&(nt_field){world.graph}, &(nt_window){0, 200000, 0, 256}, &cost,
                                 &error));
    assert_contains(error.detail, "node \"out\": its value could pass");
    nt_world_clear(&world);
}
END_TEST

START_TEST(no_value_leaves_its_nodes_bounds)
{
    uint64_t state = 300 + (uint64_t)_i;
    nt_world world = world_of_nodes(random_nodes(&state));
    const nt_window window = {0, 0, 0, 48};
    for (int node = 0; node < world.graph->count; node++) {
        const nt_field field = {world.graph, .channel_count = 1, .channels = {node}};
        const double *range = world.graph->nodes[node].range;
        nt_sample *samples = sample_tile(nt_isa_best(), &field, &window, false);
        bool within = true;
        for (int i = 0; i < 48 * 48; i++) {
            within = within && samples[i].h >= range[0] - 1e-6 && samples[i].h <= range[1] + 1e-6;
        }
        ck_assert_msg(within, "%s", world.graph->nodes[node].name);
        free(samples);
    }
    nt_world_clear(&world);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, nodes_give_known_answers_within_their_bounds, 0, NT_COUNT(answers));
    tcase_add_loop_test(tests, a_mistake_is_refused_by_its_cause, 0, NT_COUNT(refusals));
    tcase_add_test(tests, a_slope_cannot_feed_the_output);
    tcase_add_test(tests, defaults_follow_the_width);
    tcase_add_test(tests, values_that_grow_with_distance_are_refused_only_far_away);
    tcase_add_loop_test(tests, no_value_leaves_its_nodes_bounds, 0, 30);
}
