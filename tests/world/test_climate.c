/* Temperature and rainfall. */
#include "geo/mercator.h"
#include "subject.h"
#include "support/contains.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

#define SPHERE "'surface': 'sphere'"
#define NOISE "'out': {'type': 'simplex', 'max_octaves': 3, 'range': [-3000, 4000]}"
#define CLIMATE ", 'heat': {'temperature': 'out'}, 'rain': {'rainfall': 'out'}"

static double value_at(const char *node, double u, double v)
{
    nt_sample *found =
        sample_node(node, (nt_window){20, (int64_t)ldexp(u, 20), (int64_t)ldexp(v, 20), 1});
    const double value = found->h;
    free(found);
    return value;
}

START_TEST(temperature_follows_latitude_and_height)
{
    ck_assert(parse_subject(SPHERE,
                            "'out': {'temperature': -500}, 'peak': {'temperature': 2000},"
                            "'own': {'temperature': 1000, 'equator': 5, 'pole': 105, 'lapse': 1}"));
    ck_assert_double_eq_tol(value_at("out", 0.3, 0.5), 27, 1e-3);
    ck_assert_double_eq_tol(value_at("peak", 0.3, 0.5), 14, 1e-3);
    const double share = 0.55 / 2 + 0.45 / 8;
    ck_assert_double_eq_tol(value_at("out", 0.9, nt_mercator_v(-45)), 27 - 49 * share, 1e-3);
    ck_assert_double_eq_tol(value_at("own", 0.1, nt_mercator_v(45)), 4 + 100 * share, 1e-3);

    ck_assert(parse_subject(
        "'width': 99", "'out': {'temperature': 0}, 'north': {'temperature': 0, 'latitude': 90}"));
    ck_assert_double_eq_tol(value_at("out", 7, 0.5), 27 - 49 * share, 0.1);
    ck_assert_double_eq_tol(value_at("north", 0.5, -3), -22, 1e-3);
}
END_TEST

/* A continent 5,000 km wide, from north to south, with a range down its middle if `height` says. */
static void parse_continent(int latitude, int height)
{
    char nodes[512];
    snprintf(nodes, sizeof nodes,
             "'x': {'coordinate': 'x'}, 'out': {'curve': 'x', 'points': [[2.4e6, -99], [2.5e6, 9],"
             "[4.8e6, 9], [5e6, %d], [5.2e6, 9], [7.5e6, 9], [7.6e6, -99]]},"
             "'rain': {'rainfall': 'out', 'latitude': %d}",
             height, latitude);
    ck_assert(parse_subject("'width': 1e7", nodes));
}

START_TEST(rain_comes_from_the_sea_on_the_wind_of_its_belt)
{
    parse_continent(48, 9);
    ck_assert_double_gt(value_at("rain", 0.26, 0.5), 1.5 * value_at("rain", 0.74, 0.5));
    ck_assert_double_gt(value_at("rain", 0.26, 0.5), 1.5 * value_at("rain", 0.55, 0.5));
    parse_continent(-22, 9);
    ck_assert_double_gt(value_at("rain", 0.74, 0.5), 600);
    ck_assert_double_lt(value_at("rain", 0.3, 0.5), 100);
}
END_TEST

START_TEST(a_range_is_wet_to_windward_and_casts_a_shadow)
{
    parse_continent(48, 9);
    const double level[] = {value_at("rain", 0.488, 0.5), value_at("rain", 0.53, 0.5)};
    parse_continent(48, 3000);
    ck_assert_double_gt(value_at("rain", 0.488, 0.5), 1.25 * level[0]);
    ck_assert_double_lt(value_at("rain", 0.53, 0.5), 0.7 * level[1]);
}
END_TEST

START_TEST(slopes_are_derivatives_and_bits_are_the_same)
{
    const char *node = _i % 2 ? "heat" : "rain";
    ck_assert(parse_subject(_i < 2 ? SPHERE : "'width': 5e6", NOISE CLIMATE));
    ck_assert_double_lt(slope_error(node, (nt_window){3, 7, 2, 512}), 0.01);
    const nt_field field = field_of_node(node);
    assert_instruction_sets_agree(&field, &(nt_window){1, 1, 0, 70});
    assert_tile_equals_children(&field, &(nt_window){2, 3, 1, 70});
}
END_TEST

START_TEST(rain_joins_at_the_antimeridian_and_is_even_beyond_a_plane)
{
    ck_assert(parse_subject(SPHERE, NOISE CLIMATE));
    ck_assert_double_eq_tol(value_at("rain", 0, 0.4), value_at("rain", 1 - 0x1p-20, 0.4), 0.5);
    ck_assert(parse_subject("'width': 5e6", NOISE CLIMATE));
    ck_assert_double_eq(value_at("rain", -5, 0.4), value_at("rain", 0.3, 1.02));
}
END_TEST

static const char *const refusals[][2] = {
    {NOISE CLIMATE ", 'w': {'transform': 'rain', 'scale': 2}", "it uses the rainfall \"rain\""},
    {NOISE CLIMATE ", 'again': {'rainfall': 'rain'}", "uses no drain or rainfall"},
    {NOISE ", 'd': {'drain': 'out'}, 'rain': {'rainfall': 'd'}", "name the drain's ground"},
    {"'out': {'temperature': 0, 'latitude': 91}", "latitude"},
};

START_TEST(misuse_is_refused)
{
    ck_assert(!parse_subject(SPHERE, refusals[_i][0]));
    assert_contains(subject_error.detail, refusals[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, temperature_follows_latitude_and_height);
    tcase_add_test(tests, rain_comes_from_the_sea_on_the_wind_of_its_belt);
    tcase_add_test(tests, a_range_is_wet_to_windward_and_casts_a_shadow);
    tcase_add_loop_test(tests, slopes_are_derivatives_and_bits_are_the_same, 0, 4);
    tcase_add_test(tests, rain_joins_at_the_antimeridian_and_is_even_beyond_a_plane);
    tcase_add_loop_test(tests, misuse_is_refused, 0, NT_COUNT(refusals));
}
