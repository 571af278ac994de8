/* Every kernel, on every instruction set that the machine has, against the reference. */
#include "noise/octaves.h"
#include "reference.h"
#include "support/field.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { PROBES = 12 };

typedef struct {
    int probes, skipped_heights, skipped_slopes;
} probe_counts;

typedef struct {
    double height, slope;
    double step; /* for differences: far below the finest cell */
} tolerance;

/* Floats round an octave by a few units in the last place, and its position by as many in the last
 * place of its distance from the block's anchor, or of its warp. */
static tolerance tolerance_of(const nt_field *field, double resolution)
{
    const nt_fractal *fractal = &field->fractal;
    const double stretch = 1 + 4 * fractal->warp;
    const bool compound = fractal->shape != NT_FBM || fractal->eroded;
    tolerance allowed = {.height = 2e-7, .step = 1e-5 / fractal->frequency};
    for (nt_octave octave = nt_first_octave(fractal);
         nt_octave_fade(fractal, octave, resolution) > 0;
         octave = nt_next_octave(fractal, octave)) {
        double cells = 2 + fmin(32 * stretch * octave.frequency / resolution, 48) +
                       4 * fractal->warp * octave.frequency / fractal->frequency;
        double error =
            (compound ? 3 : 1) * octave.amplitude * 4e-7 * cells * (field->time != 0 ? 2 : 1);
        allowed.height += error;
        allowed.slope += (20 * error + 1e-4 * octave.amplitude) * octave.frequency * stretch;
        allowed.step = 1e-5 / fmax(octave.frequency, 10) / stretch;
    }
    return allowed;
}

/* Near a step or a crease, where the two sides' differences disagree, rounding picks the side. */
static void probe(const nt_field *field, const nt_window *window, const nt_sample *samples,
                  int64_t pixel, probe_counts *count)
{
    const wide u = reference_coordinate(window, 0, pixel % window->size);
    const wide v = reference_coordinate(window, 1, pixel / window->size);
    const double resolution = reference_resolution(field->surface, window, v);
    const tolerance allowed = tolerance_of(field, resolution);
    const double h = reference_height(field, resolution, u, v);
    const double slopes[] = {samples[pixel].du, samples[pixel].dv};
    const double noise = 1e-15 / allowed.step;

    bool continuous = true;
    bool smooth = true;
    double differences[2];
    for (int axis = 0; axis < 2; axis++) {
        const wide du = axis == 0 ? allowed.step : 0;
        const wide dv = axis == 1 ? allowed.step : 0;
        double ahead = reference_height(field, resolution, u + du, v + dv) - h;
        double behind = h - reference_height(field, resolution, u - du, v - dv);
        continuous = continuous && fabs(ahead - behind) <= allowed.height;
        smooth = smooth && fabs(ahead - behind) / allowed.step <= 10 * allowed.slope + noise;
        differences[axis] = (ahead + behind) / (2 * allowed.step);
    }
    count->probes++;
    count->skipped_heights += !continuous;
    count->skipped_slopes += !smooth;
    if (continuous) {
        ck_assert_double_eq_tol(samples[pixel].h, h, allowed.height);
    }
    for (int axis = 0; axis < 2 && smooth; axis++) {
        ck_assert_double_eq_tol(slopes[axis], differences[axis], allowed.slope + noise);
    }
}

static void compare(const nt_field *field, const nt_window *window, uint64_t *state)
{
    assert_instruction_sets_agree(field, window);
    nt_sample *samples = sample_tile(nt_isa_best(), field, window, true);
    probe_counts count = {0};
    for (int i = 0; i < PROBES; i++) {
        probe(field, window, samples, random_integer(state, 0, window->size * window->size - 1),
              &count);
    }
    ck_assert_int_le(count.skipped_heights, PROBES / 6);
    ck_assert_int_le(count.skipped_slopes, PROBES / 3);
    free(samples);
}

/* Cells from a thousandth of a pixel to far wider than a block reach the point kernels in doubles
 * and in floats, the grid kernels, and interpolation between knots. */
START_TEST(one_octave_at_every_scale)
{
    static const double cell_pixels[] = {0.001, 0.7, 1.01, 1.9, 2, 3.9, 12, 23, 90, 600, 2500, 1e7};
    uint64_t state = (uint64_t)_i;
    nt_field field = plain_field(_i % 4, _i / 4 % 2);
    field.fractal.smoothing = _i / 8;
    field.fractal.octaves = 1;
    for (size_t i = 0; i < NT_COUNT(cell_pixels); i++) {
        int zoom = cell_pixels[i] < 1 ? 3 : 15;
        nt_window window = random_window(&state, field.surface, zoom, zoom);
        field.seed = (int64_t)i;
        field.fractal.frequency = nt_window_resolution(&window) / cell_pixels[i];
        compare(&field, &window, &state);
    }
}
END_TEST

/* Surflets must be found however much of the sphere a block spans, and when they lie on its axis.
 */
START_TEST(wide_cells_on_a_coarse_sphere)
{
    uint64_t state = 500 + (uint64_t)_i;
    nt_field field = plain_field(NT_SIMPLEX, NT_SPHERE);
    field.fractal.octaves = 1;
    for (int i = 0; i < 12; i++) {
        nt_window window = random_window(&state, NT_SPHERE, _i, _i);
        window.y = i % 3 == 0 ? 0 : window.y;
        field.seed = i;
        field.time = i % 2 * 1.3;
        field.fractal.frequency = ldexp(0.1, _i + i * 2 / 3);
        compare(&field, &window, &state);
    }
}
END_TEST

START_TEST(random_fields)
{
    uint64_t state = 1000 + (uint64_t)_i;
    for (int compared = 0; compared < 30;) {
        nt_field field = random_field(&state);
        /* A warp magnifies the rounding of its random vectors, so it gets no deep zoom here. */
        nt_window window =
            random_window(&state, field.surface, -3, field.fractal.warp != 0 ? 5 : 16);
        if (is_admitted(&field, &window)) {
            compare(&field, &window, &state);
            compared++;
        }
    }
}
END_TEST

/* At low zooms the finest gullies are located in doubles, and at high zooms in floats. */
START_TEST(eroded_fields)
{
    static const int zooms[] = {2, 5, 8, 14};
    uint64_t state = 3000 + (uint64_t)_i;
    nt_field field = plain_field(NT_SIMPLEX, _i % 2);
    field.fractal = (nt_fractal){NT_SIMPLEX,    9,           NT_OCTAVES_AUTO,  2.07,
                                 0.9,           NT_SMOOTHER, .max_octaves = 8, .taper = 0.07,
                                 .eroded = true};
    field.time = _i / 2 % 2 ? 2.6 : 0;
    field.fractal.warp = _i >= 4 ? 0.3 : 0;
    for (size_t i = 0; i < NT_COUNT(zooms); i++) {
        nt_window window = random_window(&state, field.surface, zooms[i], zooms[i]);
        field.seed = random_integer(&state, 0, 999);
        window.x %= 1000;
        window.y %= 1000;
        compare(&field, &window, &state);
        assert_tile_equals_children(&field, &window);
    }
}
END_TEST

/* Each option at an end of its range, on the smallest tiles and at the ends of the zooms. */
START_TEST(extreme_options)
{
    static const struct {
        nt_fractal fractal;
        nt_surface surface;
        nt_window window;
    } cases[] = {
        {{.frequency = 0x1p-10, .lacunarity = 1.5, .gain = 0.95}, NT_PLANE, {30, 5, -7, 3}},
        {{.frequency = 0x1p-10, .lacunarity = 1.5, .gain = 0.95}, NT_SPHERE, {24, 5, 0, 1}},
        {{.frequency = 4, .lacunarity = 2, .gain = 0},
         NT_PLANE,
         {9, 1, 1, 2, .edge = NT_EDGE_SHARED}},
        {{.frequency = 4, .octaves = 32, .lacunarity = 1.5, .gain = 1}, NT_SPHERE, {0, 0, 0, 1}},
        {{.frequency = 0x1p-10, .lacunarity = 2, .gain = 0.5, .warp = 4}, NT_PLANE, {-7, 3, 3, 45}},
        {{.frequency = 0x1p-10, .lacunarity = 2, .gain = 0.5, .warp = 4}, NT_SPHERE, {0, 0, 0, 7}},
        {{.frequency = 0x1p24 - 1,
          .octaves = 11,
          .lacunarity = 4,
          .gain = 0.5,
          .repeat = NT_REPEAT_XY},
         NT_PLANE,
         {30, -1, (1 << 30) - 1, 33}},
        {{.frequency = 1, .octaves = 2, .lacunarity = 3, .gain = 1, .repeat = NT_REPEAT_XY},
         NT_PLANE,
         {0, INT32_MAX, INT32_MIN, 33}},
    };
    uint64_t state = 11;
    for (size_t i = 0; i < NT_COUNT(cases); i++) {
        nt_field field = {.fractal = cases[i].fractal, .surface = cases[i].surface};
        field.fractal.type = _i;
        field.fractal.smoothing = NT_SMOOTHER;
        compare(&field, &cases[i].window, &state);
    }
}
END_TEST

START_TEST(extreme_places)
{
    static const struct {
        nt_window window;
        double frequency, time;
        int octaves;
    } cases[] = {
        {{0, INT32_MAX, INT32_MIN, 33}, 3, 0, 3},
        {{0, INT32_MIN, INT32_MAX, 77, .edge = NT_EDGE_SHARED},
         32767,
         0,
         1}, /* almost 2^46 cells out */
        {{-16, INT32_MAX, INT32_MAX, 50}, 0x1p-10, 1e13, 2},
        {{30, INT32_MAX, INT32_MIN, 65}, 0x1p24, -1e13 + 0.25, NT_OCTAVES_AUTO},
        {{30, -1, -1, 3}, 4, 0, NT_OCTAVES_AUTO},
        {{0, 0x8000000 - 1, -0x8000000, 100}, 16, 0, 1}, /* across the carry into the high word */
        {{0, 0, 0, 1}, 4, 0.5, 2},
    };
    uint64_t state = 7;
    for (size_t i = 0; i < NT_COUNT(cases); i++) {
        nt_field field = plain_field(_i, NT_PLANE);
        field.fractal.frequency = cases[i].frequency;
        field.fractal.octaves = cases[i].octaves;
        field.time = cases[i].time;
        compare(&field, &cases[i].window, &state);
    }
}
END_TEST

START_TEST(the_sphere_at_zoom_24)
{
    uint64_t state = 24 + (uint64_t)_i;
    nt_field field = plain_field(_i, NT_SPHERE);
    field.fractal.frequency = 0x1p24;
    field.fractal.octaves = 4;
    nt_window window = random_window(&state, NT_SPHERE, 24, 24);
    compare(&field, &window, &state);
}
END_TEST

START_TEST(a_tile_equals_its_children)
{
    uint64_t state = 2000 + (uint64_t)_i;
    for (int compared = 0; compared < 25;) {
        nt_field field = random_field(&state);
        nt_window child = random_window(&state, field.surface, 1, 20);
        nt_window around = {child.z - 2, child.x >> 2, child.y >> 2, 4 * child.size};
        if (child.z < 2 || is_admitted(&field, &around)) {
            assert_tile_equals_children(&field, &child);
            compared++;
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_octave_at_every_scale, 0, 4 * 2 * 4);
    tcase_add_loop_test(tests, wide_cells_on_a_coarse_sphere, 0, 4);
    tcase_add_loop_test(tests, random_fields, 0, 12);
    tcase_add_loop_test(tests, eroded_fields, 0, 8);
    tcase_add_loop_test(tests, extreme_options, NT_VALUE, NT_CELLULAR + 1);
    tcase_add_loop_test(tests, extreme_places, NT_VALUE, NT_CELLULAR + 1);
    tcase_add_loop_test(tests, the_sphere_at_zoom_24, NT_VALUE, NT_CELLULAR + 1);
    tcase_add_loop_test(tests, a_tile_equals_its_children, 0, 4);
}
