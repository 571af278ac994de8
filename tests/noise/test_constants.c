/* Every number in the noise module, against where it comes from. */
#include "noise/curves.h"
#include "noise/octaves.h"
#include "noise/sincos.h"
#include "support/field.h"
#include "support/support.h"

#include <stdlib.h>

START_TEST(curves_follow_their_formulas)
{
    for (int i = 0; i <= 100; i++) {
        const double t = (float)i / 100;
        const double fades[][2] = {
            {t >= 0.5, 0},
            {t, 1},
            {3 * pow(t, 2) - 2 * pow(t, 3), 6 * t - 6 * pow(t, 2)},
            {6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3),
             30 * pow(t, 4) - 60 * pow(t, 3) + 30 * pow(t, 2)},
        };
        curve_point faded = fade(_i, nt_splat((float)t));
        ck_assert_double_eq_tol(faded.weight[0], fades[_i][0], 1e-6);
        ck_assert_double_eq_tol(faded.slope[0], fades[_i][1], 1e-6);
        if (_i != NT_STEP) {
            const double p = _i == NT_SMOOTHER ? 4 : _i;
            const double attenuation = (float)(t - 0.505);
            curve_point fallen = falloff(_i, nt_splat((float)attenuation));
            ck_assert_double_eq_tol(fallen.weight[0], attenuation > 0 ? pow(attenuation, p) : 0,
                                    1e-7);
            ck_assert_double_eq_tol(fallen.slope[0],
                                    attenuation > 0 ? p * pow(attenuation, p - 1) : 0, 1e-7);
        }
    }
}
END_TEST

START_TEST(skews_follow_their_formulas)
{
    ck_assert_double_eq_tol(NT_SKEW(_i), (sqrt(_i + 1) - 1) / _i, 2e-16);
    ck_assert_double_eq_tol(NT_UNSKEW(_i), (1 - 1 / sqrt(_i + 1)) / _i, 2e-16);
}
END_TEST

START_TEST(sines_and_cosines_are_accurate)
{
    for (int i = -3000; i <= 3000; i++) {
        const float turns = (float)i / 1000;
        sine_cosine found = sincos_any_turns(nt_splat(turns));
        ck_assert_double_eq_tol(found.cosine[0], cos(2 * M_PI * turns), 3e-7);
        ck_assert_double_eq_tol(found.sine[0], sin(2 * M_PI * turns), 3e-7);
    }
}
END_TEST

/* The most that the corners of a cell can give at `x`: each gradient points straight at it. */
static double most_at(nt_noise_type type, nt_smoothing smoothing, int n, const double x[3])
{
    const double unskew = type == NT_SIMPLEX ? NT_UNSKEW(n) : 0;
    double sum = 0;
    double nearest = INFINITY;
    for (int corner = 0; corner < 1 << n; corner++) {
        double total = x[0] + x[1] + x[2] - __builtin_popcount(corner);
        double squared = 0;
        double weight = 1;
        for (int a = 0; a < n; a++) {
            squared += pow(x[a] - (corner >> a & 1) - unskew * total, 2);
            double faded = fade(smoothing, nt_splat((float)x[a])).weight[0];
            weight *= corner >> a & 1 ? faded : 1 - faded;
        }
        if (type == NT_SIMPLEX) {
            weight = pow(fmax(0.5 - squared, 0), smoothing == NT_SMOOTHER ? 4 : smoothing);
        }
        sum += weight * sqrt(squared);
        nearest = fmin(nearest, sqrt(squared));
    }
    return smoothing == NT_STEP ? nearest : sum;
}

/* A random search of the whole cell, then of ever less around the best. */
START_TEST(extremes_are_the_true_peaks)
{
    const nt_noise_type type = _i < 8 ? NT_PERLIN : NT_SIMPLEX;
    const nt_smoothing smoothing = _i % 4;
    const int n = 2 + _i / 4 % 2;
    uint64_t state = 1;
    double best[3] = {0.5, 0.5, n == 3 ? 0.5 : 0};
    double peak = 0;
    for (int trial = 0; trial < 60000; trial++) {
        const double spread = trial < 30000 ? 1 : 0.05 * pow(0.9996, trial - 30000);
        double x[3] = {0};
        for (int a = 0; a < n; a++) {
            x[a] = fmin(fmax(best[a] + random_number(&state, -spread, spread), 0), 1);
        }
        double most = most_at(type, smoothing, n, x);
        if (most > peak) {
            peak = most;
            memcpy(best, x, sizeof best);
        }
    }
    ck_assert_double_eq_tol(nt_noise_types[type].extreme[n - 2][smoothing] / peak, 1, 2e-6);
}
END_TEST

typedef struct {
    double mean, least, most;
    double typical_slope, steepest;
} measures;

/* Of n = 2h - 1, over pixels that each lie in another cell. */
static measures measure(nt_field field)
{
    const nt_window window = {3, 2, 3, 320};
    const int count = 320 * 320;
    field.fractal.octaves = 1;
    field.fractal.frequency = 1.37 * nt_window_resolution(&window);
    nt_sample *samples = sample_tile(nt_isa_best(), &field, &window, true);
    measures found = {0};
    for (int i = 0; i < count; i++) {
        double n = 2 * samples[i].h - 1;
        double slope = 2 * hypot(samples[i].du, samples[i].dv) / field.fractal.frequency;
        found =
            (measures){found.mean + n / count, fmin(found.least, n), fmax(found.most, n),
                       found.typical_slope + slope * slope / count, fmax(found.steepest, slope)};
    }
    found.typical_slope = sqrt(found.typical_slope);
    free(samples);
    return found;
}

START_TEST(tabulated_measures_are_right)
{
    const int row = _i % 6;
    nt_field field = plain_field(row < NT_CELLULAR ? row : NT_CELLULAR, _i / 6 % 2);
    nt_fractal *fractal = &field.fractal;
    fractal->cell = row - fractal->type;
    fractal->smoothing = _i / 12;
    const int dimensions = field.surface == NT_SPHERE ? 3 : 2;

    const measures plain = measure(field);
    ck_assert_double_eq_tol(plain.mean, nt_octave_mean(fractal, dimensions), 0.01);
    ck_assert_double_lt(plain.steepest, NT_OCTAVE_SLOPE_BOUND);
    ck_assert_double_lt(plain.least, -0.65);
    ck_assert_double_gt(plain.most, 0.65);
    if (field.surface == NT_PLANE) {
        double tabulated = nt_statistics_of(fractal)->typical_slope[fractal->smoothing];
        ck_assert_double_eq_tol(plain.typical_slope, tabulated, 0.02);
    }
    fractal->shape = NT_RIDGED;
    ck_assert_double_eq_tol(measure(field).mean, nt_octave_mean(fractal, dimensions), 0.015);
    fractal->gradients = NT_GRADIENTS_VARIED;
    fractal->shape = NT_BILLOW;
    ck_assert_double_eq_tol(measure(field).mean, nt_octave_mean(fractal, dimensions), 0.015);

    /* These two are approximations. */
    fractal->gradients = NT_GRADIENTS_UNIT;
    fractal->value_mix = 0.4;
    ck_assert_double_eq_tol(measure(field).mean, nt_octave_mean(fractal, dimensions), 0.05);
    fractal->value_mix = 0;
    fractal->rounding = 0.1;
    if (fractal->smoothing != NT_STEP) {
        ck_assert_double_eq_tol(measure(field).mean, nt_octave_mean(fractal, dimensions),
                                fractal->cell == NT_CELL_EDGE ? 0.07 : 0.03);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, curves_follow_their_formulas, NT_STEP, NT_SMOOTHER + 1);
    tcase_add_loop_test(tests, skews_follow_their_formulas, 2, 4);
    tcase_add_test(tests, sines_and_cosines_are_accurate);
    tcase_add_loop_test(tests, extremes_are_the_true_peaks, 0, 2 * 2 * 4);
    tcase_add_loop_test(tests, tabulated_measures_are_right, 0, 6 * 2 * 4);
}
