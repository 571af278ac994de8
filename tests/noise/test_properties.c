/* What users rely on in the noise, whatever its formulas. */
#include "support/field.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE = 128, PIXELS = SIZE * SIZE };

static const nt_window home = {0, 0, 0, SIZE};

/* One octave with small cells, so that a tile holds a fair sample of them. */
static nt_field busy_field(int type_and_surface)
{
    nt_field field = plain_field(type_and_surface % 4, type_and_surface / 4);
    field.fractal.frequency = field.surface == NT_SPHERE ? 400 : 48;
    field.fractal.octaves = 1;
    return field;
}

typedef struct {
    double correlation, largest_difference;
    double mean[2], variance[2];
} comparison;

static comparison compare(const nt_field *a, nt_window a_grid, const nt_field *b, nt_window b_grid)
{
    nt_sample *tiles[] = {sample_tile(nt_isa_best(), a, &a_grid, false),
                          sample_tile(nt_isa_best(), b, &b_grid, false)};
    comparison found = {0};
    double product = 0;
    for (int i = 0; i < PIXELS; i++) {
        for (int k = 0; k < 2; k++) {
            found.mean[k] += tiles[k][i].h / PIXELS;
            found.variance[k] += tiles[k][i].h * tiles[k][i].h / PIXELS;
        }
        product += tiles[0][i].h * tiles[1][i].h / PIXELS;
        found.largest_difference =
            fmax(found.largest_difference, fabs(tiles[0][i].h - tiles[1][i].h));
    }
    for (int k = 0; k < 2; k++) {
        found.variance[k] -= found.mean[k] * found.mean[k];
        free(tiles[k]);
    }
    found.correlation =
        (product - found.mean[0] * found.mean[1]) / sqrt(found.variance[0] * found.variance[1]);
    return found;
}

static comparison compare_times(nt_field field, double first, double second)
{
    nt_field later = field;
    field.time = first;
    later.time = second;
    return compare(&field, home, &later, home);
}

START_TEST(seeds_are_unrelated)
{
    static const int64_t seeds[] = {1, -1, 256, 1LL << 32, 999999999999999};
    const nt_field field = busy_field(_i);
    for (size_t i = 0; i < NT_COUNT(seeds); i++) {
        nt_field other = field;
        other.seed = seeds[i];
        ck_assert_double_lt(fabs(compare(&field, home, &other, home).correlation), 0.1);
    }
}
END_TEST

/* Cheap hashes repeat after a power of two cells, along an axis or a diagonal. */
START_TEST(the_plane_does_not_repeat)
{
    nt_field field = busy_field(_i);
    field.fractal.frequency = 64;
    for (int power = 0; power <= 30; power++) {
        const int64_t far = (int64_t)1 << power;
        const nt_window others[] = {
            {0, far, 0, SIZE}, {0, 0, far, SIZE}, {0, far, far, SIZE}, {0, far, -far, SIZE}};
        for (size_t i = 0; i < NT_COUNT(others); i++) {
            ck_assert_double_lt(fabs(compare(&field, home, &field, others[i]).correlation), 0.1);
        }
    }
}
END_TEST

START_TEST(time_flows_evenly_and_renews)
{
    const nt_field field = busy_field(_i);
    const double usual_change = 1 - compare_times(field, 0.3, 0.3625).correlation;
    static const double starts[] = {-0.03125, 0, 0.5, 0.96875, 1, 7.25, 1e13 - 4};
    for (size_t i = 0; i < NT_COUNT(starts); i++) {
        comparison step = compare_times(field, starts[i], starts[i] + 0.0625);
        ck_assert_double_eq_tol((1 - step.correlation) / usual_change, 1, 0.25);
        comparison leap = compare_times(field, starts[i], starts[i] + 2.25);
        ck_assert_double_lt(leap.correlation, 0.15);
        ck_assert_double_eq_tol(leap.variance[0] / leap.variance[1], 1, 0.15);
    }
    ck_assert_double_lt(usual_change, 0.03);
}
END_TEST

START_TEST(loops_close_exactly)
{
    nt_field field = busy_field(_i);
    for (field.loop = 2; field.loop <= 5; field.loop += 3) {
        const double period = (double)field.loop;
        ck_assert_double_eq(compare_times(field, 0.25, 0.25 + 3 * period).largest_difference, 0);
        ck_assert_double_eq(compare_times(field, 0.25, 0.25 - period).largest_difference, 0);
        ck_assert_double_lt(compare_times(field, 0, period - 1e-4).largest_difference, 2e-3);
        ck_assert_double_lt(compare_times(field, 0, period / 2).correlation, 0.7);
    }
}
END_TEST

START_TEST(repeating_fields_have_period_one)
{
    nt_field field = plain_field(_i % 4, NT_PLANE);
    field.fractal.frequency = 5;
    field.fractal.lacunarity = 3;
    field.fractal.warp = _i < 4 ? 0 : 1;
    field.fractal.repeat = NT_REPEAT_XY;
    ck_assert_double_lt(
        compare(&field, home, &field, (nt_window){0, -3, 1000001, SIZE}).largest_difference, 1e-6);
    /* Below a block's width, the sampler leaves the repeating to the lattices. */
    const nt_window coarse = {-2, 0, 0, SIZE};
    ck_assert_double_lt(
        compare(&field, coarse, &field, (nt_window){-2, -3, 1000001, SIZE}).largest_difference,
        1e-6);
    field.fractal.repeat = NT_REPEAT_X;
    ck_assert_double_lt(
        compare(&field, home, &field, (nt_window){0, 7, 0, SIZE}).largest_difference, 1e-6);
    ck_assert_double_gt(
        compare(&field, home, &field, (nt_window){0, 0, 1, SIZE}).largest_difference, 0.1);
}
END_TEST

/* Whether the tile's first and last columns, and with `rows` its rows too, have the same bits. */
static bool edges_meet(const nt_field *field, bool rows)
{
    enum { WIDTH = 1009, LAST = WIDTH - 1 }; /* no multiple of a block */
    nt_sample *at = sample_tile(nt_isa_best(), field,
                                &(nt_window){0, 0, 0, WIDTH, .edge = NT_EDGE_SHARED}, false);
    bool same = true;
    for (int i = 0; i < WIDTH; i++) {
        same = same && at[i * WIDTH].h == at[i * WIDTH + LAST].h &&
               (!rows || at[i].h == at[LAST * WIDTH + i].h);
    }
    free(at);
    return same;
}

START_TEST(seams_close_exactly_at_an_odd_size)
{
    nt_field field = plain_field(_i, NT_SPHERE);
    field.fractal.octaves = 2;
    ck_assert(edges_meet(&field, false));
    field.surface = NT_PLANE;
    field.fractal.repeat = NT_REPEAT_XY;
    ck_assert(edges_meet(&field, true));
}
END_TEST

START_TEST(folded_octaves_keep_the_level_across_zooms)
{
    nt_field field = plain_field(_i % 4, _i / 4 % 2);
    field.fractal.shape = _i < 8 ? NT_RIDGED : NT_BILLOW;
    field.fractal.frequency = 16;
    field.fractal.gain = 0.8;
    field.fractal.lacunarity = 2.13; /* with 2, each pixel would lie alike in its fine cell */
    nt_field all_shown = field;
    all_shown.fractal.octaves = 16;
    comparison found = compare(&field, home, &all_shown, home);
    ck_assert_double_eq_tol(found.mean[0], found.mean[1], 0.006);
}
END_TEST

/* The largest error, per pixel, in following the slopes from each pixel to the next. */
static double worst_step(const nt_field *field, nt_window window)
{
    nt_sample *samples = sample_tile(nt_isa_best(), field, &window, true);
    const double pitch = 1 / nt_window_resolution(&window);
    double worst = 0;
    for (int64_t row = 1; row < window.size; row++) {
        for (int64_t column = 1; column < window.size; column++) {
            const nt_sample *here = &samples[row * window.size + column];
            const nt_sample *left = here - 1;
            const nt_sample *above = here - window.size;
            worst = fmax(worst, fabs(here->h - left->h - pitch * (here->du + left->du) / 2));
            worst = fmax(worst, fabs(here->h - above->h - pitch * (here->dv + above->dv) / 2));
        }
    }
    free(samples);
    return worst;
}

/* A tile crosses hundreds of faces, and every tie between two fractions is one of them. The kernel
 * radius of 0.6 that is often used would leave cliffs of 1e-3 there. */
START_TEST(simplex_on_the_sphere_is_continuous)
{
    nt_field field = plain_field(NT_SIMPLEX, NT_SPHERE);
    field.seed = _i;
    field.fractal.octaves = 1;
    field.fractal.frequency = 24;
    ck_assert_double_lt(worst_step(&field, (nt_window){2, _i % 4, 1 + _i / 4, 700}), 3e-5);
}
END_TEST

/* A float's rounding of the displacement would scatter these pixels by dozens of cells. */
START_TEST(a_warp_is_smooth_at_the_deepest_zoom)
{
    nt_field field = plain_field(NT_PERLIN, _i);
    field.fractal = (nt_fractal){NT_PERLIN, 4, 17, 4, 1, NT_SMOOTHER, .warp = 0.25};
    ck_assert_double_lt(worst_step(&field, (nt_window){30, 123456789, 567891234, 1024}), 2e-5);
}
END_TEST

START_TEST(the_sphere_closes_at_the_antimeridian)
{
    const nt_field field = plain_field(_i, NT_SPHERE);
    const nt_window east = {12, 4095, 1500, 65, .edge = NT_EDGE_SHARED};
    const nt_window west = {12, 0, 1500, 65, .edge = NT_EDGE_SHARED};
    nt_sample *last = sample_tile(nt_isa_best(), &field, &east, false);
    nt_sample *first = sample_tile(nt_isa_best(), &field, &west, false);
    for (int row = 0; row < 65; row++) {
        ck_assert_double_eq(last[row * 65 + 64].h, first[row * 65].h);
    }
    free(last);
    free(first);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, seeds_are_unrelated, 0, 8);
    tcase_add_loop_test(tests, the_plane_does_not_repeat, 0, 4);
    tcase_add_loop_test(tests, time_flows_evenly_and_renews, 0, 8);
    tcase_add_loop_test(tests, loops_close_exactly, 0, 8);
    tcase_add_loop_test(tests, repeating_fields_have_period_one, 0, 8);
    tcase_add_loop_test(tests, seams_close_exactly_at_an_odd_size, 0, 4);
    tcase_add_loop_test(tests, folded_octaves_keep_the_level_across_zooms, 0, 16);
    tcase_add_loop_test(tests, simplex_on_the_sphere_is_continuous, 0, 8);
    tcase_add_loop_test(tests, a_warp_is_smooth_at_the_deepest_zoom, NT_PLANE, NT_SPHERE + 1);
    tcase_add_loop_test(tests, the_sphere_closes_at_the_antimeridian, 0, 4);
}
