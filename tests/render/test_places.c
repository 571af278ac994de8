/* Scattered places have kernels of their own, which must agree with those of tiles. */
#include "render/places.h"
#include "request/spec_places.h"
#include "support/query.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 131 };

/* Places lie within `reach` of `middle`. Cells 2^31 from the origin carry into their high word. */
static const struct {
    const char *query;
    double middle[2], reach;
} cases[] = {
    {"width=1&frequency=3&octaves=5", {0, 0}, 50},
    {"width=1&frequency=1&octaves=1", {0x1p31, -0x1p31}, 2},
    {"width=1&frequency=1&octaves=1", {-0x1p31, 0x1p31}, 2},
    {"width=1&octaves=3&time=1.3&gradients=varied&smoothing=smooth&fractal=ridged", {1e6, 0}, 9},
    {"width=1&octaves=3&warp=1", {0, 0}, 5},
    {"width=1&octaves=3&repeat=xy", {0, 0}, 5},
    {"width=1&octaves=3&type=simplex", {0, 0}, 5},
};

typedef struct {
    double elevations[COUNT], gradients[COUNT][2];
} findings;

static findings measure_with(nt_isa isa, const nt_spec *spec, nt_places places)
{
    findings found;
    nt_error error;
    nt_sampler *sampler = nt_sampler_create(isa);
    ck_assert(nt_measure_places(sampler, spec, places,
                                (nt_place_values){found.elevations, found.gradients}, &error));
    nt_sampler_destroy(sampler);
    return found;
}

START_TEST(places_agree_with_tiles_and_on_every_instruction_set)
{
    nt_spec spec = spec_of_query(cases[_i].query);
    spec.elevation[0] = 0, spec.elevation[1] = 1;
    uint64_t seed = 1;
    double at[COUNT][2];
    for (int i = 0; i < 2 * COUNT; i++) {
        at[i / 2][i % 2] = cases[_i].middle[i % 2] + cases[_i].reach * random_number(&seed, -1, 1);
    }
    const findings found = measure_with(NT_ISA_BASELINE, &spec, (nt_places){COUNT, at});
    for (nt_isa isa = NT_ISA_BASELINE + 1; isa <= nt_isa_best(); isa++) {
        const findings other = measure_with(isa, &spec, (nt_places){COUNT, at});
        ck_assert_mem_eq(&other, &found, sizeof found);
    }
    nt_sampler *sampler = nt_sampler_create(nt_isa_best());
    for (int i = 0; i < COUNT; i++) {
        nt_sample point;
        nt_error error;
        ck_assert(nt_sample_point(sampler, &spec.field, &spec.window, at[i][0], at[i][1], &point,
                                  &error));
        ck_assert_double_eq_tol(found.elevations[i], point.h, 2e-6);
        ck_assert_double_eq_tol(found.gradients[i][0], point.du, 1e-3);
        ck_assert_double_eq_tol(found.gradients[i][1], point.dv, 1e-3);
    }
    nt_sampler_destroy(sampler);
}
END_TEST

START_TEST(a_stray_place_is_found_wherever_it_lies)
{
    const nt_spec spec = spec_of_query("surface=sphere&detail=0");
    for (int stray = 0; stray < 11; stray++) {
        for (int kind = 0; kind < 3; kind++) {
            double at[11][2] = {{179, -90}};
            at[stray][kind % 2] = (double[]){-NAN, -90.1, INFINITY}[kind];
            nt_window hardest;
            nt_error error;
            ck_assert(nt_spec_check_places(&spec, (nt_places){stray, at}, &hardest, &error));
            ck_assert(!nt_spec_check_places(&spec, (nt_places){11, at}, &hardest, &error));
            ck_assert_int_eq(atoi(error.detail + strlen("place ")), stray + 1);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, places_agree_with_tiles_and_on_every_instruction_set, 0,
                        NT_COUNT(cases));
    tcase_add_test(tests, a_stray_place_is_found_wherever_it_lies);
}
