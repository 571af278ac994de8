/* Temperature and rainfall: the weather of made-up planets, and then the nodes that read it. */
#include "geo/mercator.h"
#include "solve/climate/weather.h"
#include "subject.h"
#include "support/contains.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS = NT_WEATHER_ROWS, COLUMNS = 2 * ROWS, CELLS = ROWS * COLUMNS, SEA = -100 };

#define DEGREES_OF_CHILL 49 /* by default */

static float ground[CELLS], rain[CELLS], chill[CELLS];
static nt_raster raster;

/* Places are in degrees on the sphere, and from -90 to 90 each way on a plane. */
typedef double relief(double east, double north);

static void lay_ground(bool is_sphere, relief *height)
{
    raster = (nt_raster){is_sphere ? COLUMNS : ROWS, ROWS, is_sphere};
    for (int at = 0; at < nt_cell_count(raster); at++) {
        const int row = at / raster.columns;
        ground[at] = (float)height((at % raster.columns + 0.5 - raster.columns / 2.0) * 180 / ROWS,
                                   90 - (row + 0.5) * 180 / ROWS);
    }
}

static void solve(double width, double latitude)
{
    ck_assert(nt_solve_weather(&(nt_weather){raster, width, latitude, ground, rain, chill}));
}

static void solve_sphere(relief *height)
{
    lay_ground(true, height);
    solve(4e7, 0);
}

static void solve_plane(relief *height, double width, double latitude)
{
    lay_ground(false, height);
    solve(width, latitude);
}

static double at_place(const float *values, double east, double north)
{
    return nt_interpolate(raster, values, (float)(east * ROWS / 180 + raster.columns / 2.0),
                          (float)((90 - north) * ROWS / 180));
}

static double rain_at(double east, double north)
{
    return at_place(rain, east, north);
}

static double warmth_at(double east, double north)
{
    return -DEGREES_OF_CHILL * at_place(chill, east, north);
}

static double ocean(double east, double north)
{
    (void)east, (void)north;
    return SEA;
}

static double all_land(double east, double north)
{
    (void)east, (void)north;
    return 300;
}

static double continent(double east, double north)
{
    return fabs(east) < 45 && fabs(north) < 70 ? 100 : SEA;
}

static double continent_with_range(double east, double north)
{
    const double plain = continent(east, north);
    return plain == SEA ? SEA : fmax(plain, 2500 * (1 - fabs(east + 35) / 3));
}

static double island(double east, double north)
{
    return fmax(SEA, 1500 * (1 - hypot(east, north) / 50));
}

static double northern_upland(double east, double north)
{
    (void)east;
    return north > 22 && north < 60 ? 1000 : SEA;
}

/* Smooth over the poles, each of which has a coast near it, and with no symmetry. */
static double lumps(double east, double north)
{
    const double x = cos(north * M_PI / 180) * cos(east * M_PI / 180);
    const double y = cos(north * M_PI / 180) * sin(east * M_PI / 180);
    const double z = sin(north * M_PI / 180);
    return 1500 * sin(4 * x + 2 * y * z + 0.2) + 900 * sin(9 * y + 5 * z) * cos(7 * x) + 700 * z;
}

START_TEST(the_open_sea_has_belts)
{
    solve_sphere(ocean);
    ck_assert_double_gt(rain_at(0, 0), 1800);
    for (int side = -1; side <= 1; side += 2) {
        ck_assert_double_eq_tol(rain_at(0, side * 27), 600, 200);
        ck_assert_double_eq_tol(rain_at(0, side * 50), 1150, 250);
        ck_assert_double_eq_tol(rain_at(0, side * 89), 200, 100);
    }
}
END_TEST

START_TEST(subtropics_are_desert_in_the_west_and_wet_in_the_east)
{
    solve_sphere(continent);
    ck_assert_double_lt(rain_at(-40, _i ? 25 : -25), 250);
    ck_assert_double_gt(rain_at(42, _i ? 25 : -25), 900);
}
END_TEST

START_TEST(heated_land_draws_a_monsoon)
{
    solve_sphere(ocean);
    const double usual = rain_at(0, 22);
    solve_sphere(northern_upland);
    ck_assert_double_gt(rain_at(0, 22), 1.5 * usual);
    ck_assert_double_eq_tol(rain_at(0, -22), usual, 0.02 * usual);
}
END_TEST

START_TEST(a_range_is_wet_to_windward_and_casts_a_shadow)
{
    solve_sphere(continent);
    const double level[] = {rain_at(-37.3, 48), rain_at(-30, 48)};
    solve_sphere(continent_with_range);
    ck_assert_double_gt(rain_at(-37.3, 48), 1.25 * level[0]);
    ck_assert_double_lt(rain_at(-30, 48), 0.5 * level[1]);
}
END_TEST

START_TEST(west_coasts_are_mild_and_interiors_cold_and_dry)
{
    _i ? solve_plane(continent, 2e7, 55) : solve_sphere(continent);
    const double north = _i ? 0 : 55;
    ck_assert_double_gt(warmth_at(-44, north), warmth_at(0, north) + 4);
    ck_assert_double_lt(warmth_at(0, north), warmth_at(_i ? 90 : 180, north) - 1.5);
    ck_assert_double_gt(rain_at(-44, north), 1.25 * rain_at(0, north));
}
END_TEST

START_TEST(a_planet_without_sea_is_dry)
{
    solve_sphere(all_land);
    ck_assert_double_lt(rain_at(0, 0), 600);
    ck_assert_double_lt(rain_at(0, 50), 300);
}
END_TEST

/* Where a cell goes when the planet is mirrored, or else rolled by an odd number of columns. */
static int moved(int at, bool is_mirrored)
{
    const int row = at / COLUMNS;
    return is_mirrored ? at + (ROWS - 1 - 2 * row) * COLUMNS : row * COLUMNS + (at + 201) % COLUMNS;
}

START_TEST(no_hemisphere_or_longitude_is_special)
{
    static float before[3][CELLS];
    solve_sphere(lumps);
    memcpy(before[0], ground, sizeof ground);
    memcpy(before[1], rain, sizeof rain);
    memcpy(before[2], chill, sizeof chill);
    for (int at = 0; at < CELLS; at++) {
        ground[moved(at, _i)] = before[0][at];
    }
    solve(4e7, 0);
    double rain_error = 0;
    double chill_error = 0;
    for (int at = 0; at < CELLS; at++) {
        rain_error = fmax(rain_error, fabsf(rain[moved(at, _i)] / before[1][at] - 1));
        chill_error = fmax(chill_error, fabsf(chill[moved(at, _i)] - before[2][at]));
    }
    ck_assert_double_lt(rain_error, 2e-3);
    ck_assert_double_lt(chill_error, 1e-4);
}
END_TEST

static double range_in_row(const float *values, int row)
{
    double least = INFINITY;
    double greatest = -INFINITY;
    for (int at = row * COLUMNS; at < (row + 1) * COLUMNS; at++) {
        least = fmin(least, values[at]);
        greatest = fmax(greatest, values[at]);
    }
    return greatest - least;
}

START_TEST(the_poles_have_no_pinch_or_edge)
{
    solve_sphere(lumps);
    const int side = _i ? 1 : -1;
    const int inner = _i ? 0 : ROWS - 1;
    const int outer = inner + 3 * side; /* a ring 7 times as wide */
    ck_assert_double_lt(range_in_row(rain, inner), 0.3 * range_in_row(rain, outer));
    ck_assert_double_lt(range_in_row(chill, inner), 0.3 * range_in_row(chill, outer));
    for (int east = -180; east < 180; east += 15) {
        for (int halves = 150; halves < 180; halves++) {
            const double north = halves / 2.0;
            const double next = side * (north + 0.5);
            ck_assert_double_eq_tol(rain_at(east, next), rain_at(east, side * north), 40);
            ck_assert_double_eq_tol(warmth_at(east, next), warmth_at(east, side * north), 0.8);
        }
    }
}
END_TEST

START_TEST(a_small_sphere_has_the_same_weather)
{
    solve_sphere(lumps);
    const double usual[] = {rain_at(30, 40), warmth_at(30, 40)};
    solve(1e5, 0);
    ck_assert_double_eq(rain_at(30, 40), usual[0]);
    ck_assert_double_eq(warmth_at(30, 40), usual[1]);
}
END_TEST

START_TEST(an_island_is_wet_on_the_side_that_its_wind_meets)
{
    const double width = _i ? 8e3 : 5e5;
    solve_plane(island, width, -48);
    ck_assert_double_gt(rain_at(-40, 0), 1.25 * rain_at(-90, 0));
    ck_assert_double_lt(rain_at(40, 0), 0.4 * rain_at(-90, 0));
    ck_assert_double_eq_tol(warmth_at(40, 0), warmth_at(-90, 0), 1);
    solve_plane(island, width, 15);
    ck_assert_double_gt(rain_at(35, 0), 1.25 * rain_at(-35, 0));
    ck_assert_double_gt(rain_at(0, -35), 1.25 * rain_at(0, 35));
    solve_plane(island, width, -15);
    ck_assert_double_gt(rain_at(0, 35), 1.25 * rain_at(0, -35));
}
END_TEST

START_TEST(a_plane_ends_in_open_sea_or_goes_on_as_land)
{
    solve_sphere(ocean);
    const double at_sea[] = {rain_at(0, 40), warmth_at(0, 40)};
    solve_plane(continent, 4e7, 40);
    ck_assert_double_eq_tol(rain_at(90, 0), at_sea[0], 1);
    ck_assert_double_eq_tol(warmth_at(90, 0), at_sea[1], 0.01);
    solve_plane(all_land, 4e7, 40);
    ck_assert_double_lt(rain_at(0, 0), 0.4 * at_sea[0]);
    ck_assert_double_eq_tol(rain_at(90, 0) / rain_at(0, 0), 1, 0.1);
    ck_assert_double_eq_tol(warmth_at(90, 0), warmth_at(0, 0), 0.3);
}
END_TEST

START_TEST(any_ground_of_any_width_gives_weather_within_bounds)
{
    static const double widths[] = {1e-3, 8e3, 1e7, 1e9};
    static const float heights[] = {-1e12F, -1, 0, 1e-30F, 1, 3000, 1e12F};
    uint64_t state = _i;
    lay_ground(_i % 5 == 4, ocean);
    for (int at = 0; at < CELLS; at++) {
        const bool changes = at == 0 || random_integer(&state, 0, 30) == 0;
        ground[at] =
            changes ? heights[random_integer(&state, 0, NT_COUNT(heights) - 1)] : ground[at - 1];
    }
    const int latitude = _i / 5 * 45 - 90;
    solve(widths[_i % 4], latitude);
    int wrong = 0;
    for (int at = 0; at < nt_cell_count(raster); at++) {
        wrong += !(rain[at] > 0 && rain[at] <= NT_GREATEST_RAINFALL &&
                   chill[at] >= NT_LEAST_CHILL && chill[at] <= NT_GREATEST_CHILL);
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* ---- The nodes ---- */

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

START_TEST(the_keys_of_temperature_hold_over_the_sea)
{
    ck_assert(parse_subject(SPHERE, "'out': {'temperature': -500}, 'level': {'temperature': 0},"
                                    "'own': {'temperature': -1, 'equator': 5, 'pole': 105}"));
    ck_assert_double_eq_tol(value_at("out", 0.3, 0.5), 27, 0.01);
    ck_assert_double_eq_tol(value_at("level", 0.3, 0.5), 27, 0.01);
    const double share = 0.42 / 2 + 0.58 / 8;
    ck_assert_double_eq_tol(value_at("out", 0.9, nt_mercator_v(-45)), 27 - 49 * share, 0.01);
    ck_assert_double_eq_tol(value_at("own", 0.1, nt_mercator_v(45)), 5 + 100 * share, 0.02);

    ck_assert(parse_subject("'width': 99",
                            "'out': {'temperature': 0}, 'peak': {'temperature': 2000},"
                            "'own': {'temperature': 2000, 'lapse': 1, 'latitude': 0},"
                            "'north': {'temperature': 0, 'latitude': 90}"));
    ck_assert_double_eq_tol(value_at("out", 7, 0.5), 27 - 49 * share, 0.01);
    ck_assert_double_eq_tol(value_at("peak", 0.5, 0.5), 14 - 49 * share, 0.01);
    ck_assert_double_eq_tol(value_at("own", 0.5, 0.5), 25, 0.01);
    ck_assert_double_eq_tol(value_at("north", 0.5, -3), -22, 0.01);
}
END_TEST

START_TEST(rainfall_reads_the_weather_of_its_ground_and_latitude)
{
    ck_assert(parse_subject("'width': 1e7",
                            "'x': {'coordinate': 'x'}, 'out': {'curve': 'x', 'points': "
                            "[[2.4e6, -99], [2.5e6, 9], [7.5e6, 9], [7.6e6, -99]]},"
                            "'storms': {'rainfall': 'out', 'latitude': 48},"
                            "'trades': {'rainfall': 'out', 'latitude': -24}"));
    ck_assert_double_gt(value_at("storms", 0.26, 0.5), 900);
    ck_assert_double_lt(value_at("trades", 0.3, 0.5), 250);
    ck_assert_double_gt(value_at("trades", 0.74, 0.5), 900);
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
    ck_assert_double_eq_tol(value_at("rain", -5, 0.4), value_at("rain", 0.3, 1.02), 1e-3);
}
END_TEST

START_TEST(climate_may_follow_a_drain_be_warped_and_feed_rain)
{
    ck_assert(parse_subject(
        SPHERE, NOISE CLIMATE
        ", 'd': {'drain': 'out', 'rain': 'rain'}, 'drained': {'temperature': 'd', 'lapse': 0},"
        "'level': {'temperature': 'out', 'lapse': 0}, 'fed': {'rainfall': 'heat'},"
        "'warped': {'warp': 'heat', 'distance': 0.05, 'frequency': 2}"));
    ck_assert_double_eq(value_at("drained", 0.3, 0.4), value_at("level", 0.3, 0.4));
    ck_assert_double_gt(fabs(value_at("warped", 0.3, 0.4) - value_at("heat", 0.3, 0.4)), 0.01);
    ck_assert_double_gt(fabs(value_at("fed", 0.3, 0.4) - value_at("rain", 0.3, 0.4)), 1);
}
END_TEST

/* Or the solutions that a chain needs, and the time to check it, would grow without limit. */
START_TEST(within_another_climates_ground_it_is_the_open_seas)
{
    ck_assert(parse_subject(
        SPHERE,
        NOISE ", 'level': {'temperature': 'out', 'lapse': 0}, 'sea': {'temperature': 0},"
              "'a': {'rainfall': 'level'}, 'b': {'rainfall': 'sea'}, 'c': {'rainfall': 'a'},"
              "'d': {'rainfall': 'c'}, 'e': {'rainfall': 'd'}, 'f': {'rainfall': 'e'}"));
    ck_assert_double_eq(value_at("a", 0.3, 0.3), value_at("b", 0.3, 0.3));
    ck_assert_double_eq(value_at("f", 0.3, 0.3), value_at("c", 0.3, 0.3));
}
END_TEST

static const char *const refusals[][2] = {
    {NOISE ", 'd': {'drain': 'out', 'rain': 'r'}, 'r': {'rainfall': 'd'}", "uses itself"},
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
    tcase_add_test(tests, the_open_sea_has_belts);
    tcase_add_loop_test(tests, subtropics_are_desert_in_the_west_and_wet_in_the_east, 0, 2);
    tcase_add_test(tests, heated_land_draws_a_monsoon);
    tcase_add_test(tests, a_range_is_wet_to_windward_and_casts_a_shadow);
    tcase_add_loop_test(tests, west_coasts_are_mild_and_interiors_cold_and_dry, 0, 2);
    tcase_add_test(tests, a_planet_without_sea_is_dry);
    tcase_add_loop_test(tests, no_hemisphere_or_longitude_is_special, 0, 2);
    tcase_add_loop_test(tests, the_poles_have_no_pinch_or_edge, 0, 2);
    tcase_add_test(tests, a_small_sphere_has_the_same_weather);
    tcase_add_loop_test(tests, an_island_is_wet_on_the_side_that_its_wind_meets, 0, 2);
    tcase_add_test(tests, a_plane_ends_in_open_sea_or_goes_on_as_land);
    tcase_add_loop_test(tests, any_ground_of_any_width_gives_weather_within_bounds, 0, 25);
    tcase_add_test(tests, the_keys_of_temperature_hold_over_the_sea);
    tcase_add_test(tests, rainfall_reads_the_weather_of_its_ground_and_latitude);
    tcase_add_loop_test(tests, slopes_are_derivatives_and_bits_are_the_same, 0, 4);
    tcase_add_test(tests, rain_joins_at_the_antimeridian_and_is_even_beyond_a_plane);
    tcase_add_test(tests, climate_may_follow_a_drain_be_warped_and_feed_rain);
    tcase_add_test(tests, within_another_climates_ground_it_is_the_open_seas);
    tcase_add_loop_test(tests, misuse_is_refused, 0, NT_COUNT(refusals));
}
