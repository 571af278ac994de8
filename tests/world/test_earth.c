/* Whatever the seed, `earth` should pass for a planet. */
#include "support/field.h"
#include "support/support.h"
#include "world/catalog.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE = 128, PIXELS = SIZE * SIZE };

static double metres_at(const nt_field *field, nt_sample sample)
{
    const double *elevation = field->graph->output_range;
    return elevation[0] + sample.h * (elevation[1] - elevation[0]);
}

static double share_of_land(const nt_field *field)
{
    const nt_window window = {0, 0, 0, SIZE};
    nt_sample *samples = sample_tile(nt_isa_best(), field, &window, false);
    double land = 0;
    double all = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        const double area = pow(nt_mercator.ground_scale(nt_window_v(&window, i / SIZE)), 2);
        land += metres_at(field, samples[i]) >= 0 ? area : 0;
        all += area;
    }
    free(samples);
    return land / all;
}

/* The tile that holds the highest pixel of `window`, some zooms further in. */
static nt_window climb(const nt_field *field, nt_window window, int zooms)
{
    nt_sample *samples = sample_tile(nt_isa_best(), field, &window, false);
    int top = 0;
    for (int i = 0; i < PIXELS; i++) {
        top = samples[i].h > samples[top].h ? i : top;
    }
    free(samples);
    return (nt_window){window.z + zooms, ((window.x * SIZE + top % SIZE) << zooms) / SIZE,
                       ((window.y * SIZE + top / SIZE) << zooms) / SIZE, SIZE};
}

static double mean_slope_in_degrees(const nt_field *field, nt_window window)
{
    nt_sample *samples = sample_tile(nt_isa_best(), field, &window, true);
    const double scale = (field->graph->output_range[1] - field->graph->output_range[0]) /
                         NT_EQUATOR_METRES / nt_mercator.ground_scale(nt_window_v(&window, 0));
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += atan(scale * hypot(samples[i].du, samples[i].dv)) * 180 / M_PI;
    }
    free(samples);
    return sum / PIXELS;
}

START_TEST(earth_has_oceans_continents_and_steep_mountains)
{
    nt_error error;
    nt_catalog *catalog = nt_catalog_load(NULL, &error);
    const nt_field field = {nt_catalog_find(catalog, "earth")->graph, .surface = NT_SPHERE,
                            .seed = _i};
    ck_assert_double_eq_tol(share_of_land(&field), 0.33, 0.15);

    const nt_window summit = climb(&field, climb(&field, (nt_window){0, 0, 0, SIZE}, 6), 6);
    ck_assert_double_gt(mean_slope_in_degrees(&field, summit), 12);
    ck_assert_double_lt(mean_slope_in_degrees(&field, summit), 55);
    nt_catalog_release(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, earth_has_oceans_continents_and_steep_mountains, 0, 6);
}
