/* Plates: what the solver leaves, and then the nodes that read it. */
#include "solve/plates/plates.h"
#include "solve/plates/sphere.h"
#include "subject.h"
#include "support/contains.h"
#include "support/support.h"

#include <stdlib.h>

static nt_kept_rasters *crust;
static nt_globe globe;

static void solve(double count, double ocean, int64_t seed)
{
    const nt_problem problem = {.settings = &(nt_plates_settings){count, ocean},
                                .seed = seed,
                                .ground = {NT_SPHERE, NT_EQUATOR_METRES},
                                .isa = nt_isa_best()};
    nt_built built;
    ck_assert(nt_plates_solver.build(&problem, (nt_address){0}, NULL, &built, &(nt_error){0}));
    ck_assert_uint_lt(built.size, 64 << 20);
    free(crust);
    crust = built.value;
    nt_globe_init(&globe, crust->raster.rows);
}

static double at(int quantity, int column, int row)
{
    return crust->values[quantity * crust->area + (row + NT_RASTER_BORDER) * crust->stride +
                         column + NT_RASTER_BORDER];
}

typedef struct {
    double height, coast, front, age, grain;
} place;

static double share_where(bool (*holds)(place here))
{
    double sum = 0;
    NT_EACH_CELL(cell, x, y, &globe) {
        const place here = {at(NT_CRUST_HEIGHT, x, y), at(NT_COAST_DISTANCE, x, y),
                            at(NT_BELT_FRONT, x, y), at(NT_BELT_AGE, x, y),
                            at(NT_BELT_GRAIN, x, y)};
        sum += holds(here) ? globe.rows[y].cosine : 0;
    }
    return sum * M_PI_2 / nt_cell_count(globe.raster);
}

#define WHERE(name, condition)   \
    static bool name(place here) \
    {                            \
        return condition;        \
    }

WHERE(sea, here.height < 0)
WHERE(within_bounds, here.height >= NT_LOWEST_CRUST && here.height <= NT_HIGHEST_CRUST &&
                         fabs(here.coast) <= NT_EQUATOR_METRES / 2 &&
                         fabs(here.front) <= NT_WIDEST_BELT * NT_EQUATOR_METRES && here.age >= 0 &&
                         here.age <= NT_OLDEST_BELT && here.grain >= 0 &&
                         here.grain <= NT_EQUATOR_METRES / 2)
WHERE(wrong_side_of_coast, here.height *here.coast < 0)

static const nt_plates_settings extremes[] = {
    {2, 0.05}, {32, 0.05}, {9.6, 0.3}, {2, 0.98}, {32, 0.98}};

START_TEST(any_settings_give_their_ocean_within_bounds)
{
    solve(extremes[_i].count, extremes[_i].ocean, _i - 2);
    ck_assert_double_eq_tol(share_where(sea), extremes[_i].ocean, 0.005);
    ck_assert_double_eq_tol(share_where(within_bounds), 1, 1e-5);
    ck_assert_double_lt(share_where(wrong_side_of_coast), 1e-4);
}
END_TEST

WHERE(trench, here.height < -7000)
WHERE(trench_far_from_belts, here.height < -7000 && here.front < -290e3)
WHERE(ridge, here.height > -3000 && here.coast < -1000e3 && here.front < -290e3)
WHERE(young_belt, here.front > 50e3 && here.age < 100)
WHERE(high_young_belt, here.front > 50e3 && here.age < 100 && here.height > 2500)
WHERE(old_belt, here.front > 50e3 && here.age > 170)
WHERE(high_old_belt, here.front > 50e3 && here.age > 170 && here.height > 2500)
WHERE(off_leading_coast,
      here.coast<-60e3 && here.coast> - 200e3 && here.front > -200e3 && here.age < 50)
WHERE(shelf_off_leading_coast, off_leading_coast(here) && here.height > -200)
WHERE(off_trailing_coast, here.coast<-60e3 && here.coast> - 200e3 && here.front < -290e3)
WHERE(shelf_off_trailing_coast, off_trailing_coast(here) && here.height > -200)

START_TEST(landforms_follow_their_causes)
{
    solve(11, 0.7, _i);
    ck_assert_double_gt(share_where(trench), 5e-4);
    ck_assert_double_lt(share_where(trench_far_from_belts), share_where(trench) / 2);
    ck_assert_double_gt(share_where(ridge), 0.01);
    ck_assert_double_gt(share_where(old_belt), 0.002);
    ck_assert_double_gt(share_where(high_young_belt) / share_where(young_belt),
                        1.5 * share_where(high_old_belt) / share_where(old_belt));
    ck_assert_double_gt(share_where(shelf_off_trailing_coast) / share_where(off_trailing_coast),
                        1.5 * share_where(shelf_off_leading_coast) /
                            share_where(off_leading_coast));
}
END_TEST

/* Some ways to a site cross a pole, or the seam. */
START_TEST(each_cell_finds_its_nearest_site)
{
    enum { ROWS = 64, SITES = 7 };
    static nt_site sites[2 * ROWS * ROWS];
    static float distances[2 * ROWS * ROWS];
    nt_xyz places[SITES];
    uint64_t state = _i + 1;
    nt_globe_init(&globe, ROWS);
    memset(sites, 0, sizeof sites);
    for (int i = 0; i < SITES; i++) {
        const int cell = (int)random_integer(&state, 0, 2 * ROWS * ROWS - 1);
        places[i] = nt_centre_of(&globe, cell);
        ck_assert_int_eq(nt_globe_cell(&globe, places[i]), cell);
        sites[cell] = nt_site_at(places[i], i);
    }
    nt_spread_sites(&globe, sites, distances);
    double worst = 0;
    NT_EACH_CELL(cell, x, y, &globe) {
        double least = INFINITY;
        for (int i = 0; i < SITES; i++) {
            least = fmin(least, nt_km_between(nt_cell_centre(&globe, x, y), places[i]));
        }
        worst = fmax(worst, fabs(distances[cell] - least));
    }
    ck_assert_double_lt(worst, globe.km / 4);
}
END_TEST

/* ---- The nodes ---- */

#define SPHERE "'surface': 'sphere'"
#define PLATES "'out': {'plates': 6}"

START_TEST(slopes_are_derivatives_and_bits_are_the_same)
{
    ck_assert(parse_subject(_i == 0 ? SPHERE : "'width': 5e6", PLATES
                            ", 'warped': {'warp': 'out', 'distance': 0.01, 'frequency': 9}"));
    const char *node = _i == 0 ? "out" : "warped";
    ck_assert_double_lt(slope_error(node, (nt_window){5, 31, 14, 512}), 0.01);
    const nt_field field = field_of_node(node);
    assert_instruction_sets_agree(&field, &(nt_window){1, 1, 0, 70});
}
END_TEST

START_TEST(lengths_shrink_with_the_planet)
{
    static const char *const widths[] = {SPHERE ", 'width': 4e7", SPHERE ", 'width': 4e4"};
    nt_sample *found[2];
    for (int i = 0; i < 2; i++) {
        ck_assert(parse_subject(widths[i], PLATES ", 'c': {'coast': 'out'}"));
        found[i] = sample_node("c", (nt_window){9, 100, 200, 1});
    }
    ck_assert_double_gt(fabs(found[0]->h), 1e3);
    ck_assert_double_eq_tol(found[0]->h / found[1]->h, 1000, 0.01);
    free(found[0]);
    free(found[1]);
}
END_TEST

static const char *const refusals[][2] = {
    {"'out': {'plates': 1}", "from 2 to 32"},
    {"'out': {'plates': 9, 'ocean': 1}", "from 0.05 to 0.98"},
    {"'n': {'abs': 1}, 'out': {'belt_age': 'n'}", "must name a plates node"},
    {"'out': {'plates': 2}, 'b': {'plates': 3}, 'c': {'plates': 4}, 'd': {'plates': 5}, 'e': "
     "{'plates': 6}",
     "at most 4 plates nodes"},
    {"'out': {'coast': 3}", "must name a plates node"},
    {"'p': {'plates': 9}, 'out': {'flow': 'p'}", "must name a drain node"},
};

START_TEST(misuse_is_refused)
{
    ck_assert(!parse_subject(SPHERE, refusals[_i][0]));
    assert_contains(subject_error.detail, refusals[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_settings_give_their_ocean_within_bounds, 0, NT_COUNT(extremes));
    tcase_add_loop_test(tests, landforms_follow_their_causes, 0, 2);
    tcase_add_loop_test(tests, each_cell_finds_its_nearest_site, 0, 8);
    tcase_add_loop_test(tests, slopes_are_derivatives_and_bits_are_the_same, 0, 2);
    tcase_add_test(tests, lengths_shrink_with_the_planet);
    tcase_add_loop_test(tests, misuse_is_refused, 0, NT_COUNT(refusals));
}
