/* Chains of transforms and warps, and the level of detail, through the module's own interface. */
#include "noise/positions.h"
#include "reference.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 4, PIXELS = NT_BLOCK * NT_BLOCK, PROBES = 12, SEED = 5 };

/* A letter for each step of a chain: transform or warp. */
static const char *const chains[] = {"", "t", "w", "tt", "tw", "wt", "twtw", "wtwt"};
enum { CHAINS = NT_COUNT(chains) };

static const nt_warp warp = {.distance = 0.02, .frequency = 3, .octaves = 2};

typedef struct {
    nt_block block;
    nt_fractal fractal;
    const char *chain;
    nt_affine maps[MAX_STEPS];
} scene;

/* Scales each axis, then rotates; so the singular values are the scales. */
static nt_affine random_map(uint64_t *state, int dimensions)
{
    nt_affine map = {0};
    for (int a = 0; a < dimensions; a++) {
        map.matrix[a][a] = exp2(random_number(state, -1.5, 1.5));
        map.stretch = fmax(map.stretch, map.matrix[a][a]);
        map.shift[a] = random_number(state, -3, 3);
    }
    for (int a = 0; a + 1 < dimensions; a++) {
        const double angle = random_number(state, -M_PI, M_PI);
        for (int column = 0; column < dimensions; column++) {
            const double x = map.matrix[a][column];
            const double y = map.matrix[a + 1][column];
            map.matrix[a][column] = cos(angle) * x - sin(angle) * y;
            map.matrix[a + 1][column] = sin(angle) * x + cos(angle) * y;
        }
    }
    return map;
}

static scene random_scene(uint64_t *state, nt_surface surface, const char *chain, int zoom)
{
    scene made = {
        .block = {.projection = nt_tile_projection(surface),
                  .centre = {{random_number(state, 0.2, 0.8), 0x1p-58},
                             {random_number(state, 0.2, 0.8), -0x1p-59}},
                  .resolution = ldexp(250, zoom),
                  .detail = ldexp(250, zoom),
                  .rows = {0, NT_BLOCK},
                  .slopes = true},
        .fractal = {.type = random_integer(state, NT_VALUE, NT_SIMPLEX),
                    .frequency = 3,
                    .lacunarity = 2.1,
                    .gain = 0.5,
                    .smoothing = NT_SMOOTHER},
        .chain = chain,
    };
    for (int i = 0; i < MAX_STEPS; i++) {
        made.maps[i] = random_map(state, surface == NT_SPHERE ? 3 : 2);
    }
    return made;
}

/* ---- The product ---- */

/* Returns the end of the chain. Free the whole of it with free_chain. */
static nt_block_positions *build_chain(const scene *at, nt_isa isa, nt_block_positions **steps)
{
    steps[0] = nt_positions_create(isa);
    nt_positions_place(steps[0], &at->block);
    int i = 0;
    for (; at->chain[i] != '\0'; i++) {
        steps[i + 1] = nt_positions_create(isa);
        if (at->chain[i] == 't') {
            nt_positions_transform(steps[i + 1], steps[i], &at->maps[i]);
        } else {
            nt_positions_warp(steps[i + 1], steps[i], &warp, NT_REPEAT_NONE,
                              &(nt_source){SEED, (uint64_t)i});
        }
    }
    return steps[i];
}

static void free_chain(nt_block_positions **steps)
{
    for (int i = 0; i <= MAX_STEPS; i++) {
        free(steps[i]);
    }
}

static void sample(const scene *at, nt_isa isa, nt_samples *out)
{
    static nt_fractal_scratch scratch;
    nt_block_positions *steps[1 + MAX_STEPS] = {NULL};
    nt_fractal_sample(&at->fractal, &(nt_source){SEED}, (double[]){0, 1},
                      build_chain(at, isa, steps), &scratch, out);
    free_chain(steps);
}

/* ---- The reference ---- */

static nt_field field_of(const scene *at)
{
    return (nt_field){
        .fractal = at->fractal, .surface = at->block.projection->surface, .seed = SEED};
}

/* The u (axis 0) or v of a pixel. */
static wide coordinate(const nt_block *block, int axis, int pixel)
{
    const int index = axis == 0 ? pixel % NT_BLOCK : pixel / NT_BLOCK;
    return (wide)block->centre[axis][0] + block->centre[axis][1] +
           (wide)(index - NT_BLOCK_CENTRE) / block->resolution;
}

/* Where a pixel ends up, if it starts `nudge` farther along u (axis 0) or v. */
static void expected_position(const scene *at, int pixel, int axis, double nudge, wide position[3])
{
    const nt_field field = field_of(at);
    reference_place(field.surface, coordinate(&at->block, 0, pixel) + (axis == 0 ? nudge : 0),
                    coordinate(&at->block, 1, pixel) + (axis == 1 ? nudge : 0), position);
    for (int i = 0; at->chain[i] != '\0'; i++) {
        if (at->chain[i] == 't') {
            reference_transform(&at->maps[i], position);
        } else {
            reference_warp(&(reference_source){&field, (uint64_t)i}, &warp, position);
        }
    }
}

static double stretch_of(const scene *at)
{
    double stretch = 1;
    for (int i = 0; at->chain[i] != '\0'; i++) {
        stretch *= at->chain[i] == 't' ? at->maps[i].stretch : 1;
    }
    return stretch;
}

static double expected_height(const scene *at, int pixel, int axis, double nudge)
{
    const nt_field field = field_of(at);
    const double v = (double)coordinate(&at->block, 1, pixel);
    const double detail = at->block.detail / at->block.projection->ground_scale(v) / stretch_of(at);
    wide position[3];
    expected_position(at, pixel, axis, nudge, position);
    return reference_fractal(&(reference_source){&field, 0}, detail, position);
}

/* ---- Comparing them ---- */

static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static void assert_same_bits_everywhere(scene at, const nt_samples *expected)
{
    static nt_samples found;
    for (nt_isa isa = NT_ISA_BASELINE; isa <= nt_isa_best(); isa++) {
        for (int slopes = 0; slopes < 2; slopes++) {
            at.block.slopes = slopes;
            sample(&at, isa, &found);
            for (int c = 0; c < (slopes ? 3 : 1); c++) {
                ck_assert(
                    same_bits(&found.channels[c], &expected->channels[c], PIXELS * sizeof(float)));
            }
        }
    }
}

/* `frequency` is about that of the finest octave that matters, per unit of u. */
static void compare_samples(const scene *at, double frequency, double slope_tolerance,
                            uint64_t *state)
{
    static nt_samples found;
    sample(at, nt_isa_best(), &found);
    assert_same_bits_everywhere(*at, &found);
    const double step = 1e-4 / frequency;
    for (int probe = 0; probe < PROBES; probe++) {
        const int pixel = (int)random_integer(state, 0, PIXELS - 1);
        ck_assert_double_eq_tol(found.channels[0].at[pixel], expected_height(at, pixel, 0, 0),
                                1e-5);
        for (int axis = 0; axis < 2; axis++) {
            const double rise =
                expected_height(at, pixel, axis, step) - expected_height(at, pixel, axis, -step);
            ck_assert_double_eq_tol(found.channels[1 + axis].at[pixel], rise / (2 * step),
                                    slope_tolerance);
        }
    }
}

/* At the lowest zoom every pixel is computed; at the highest, most octaves are interpolated. */
START_TEST(noise_follows_a_chain)
{
    uint64_t state = (uint64_t)_i;
    for (int zoom = 0; zoom <= 6; zoom += 2) {
        const scene at = random_scene(&state, _i / CHAINS, chains[_i % CHAINS], zoom);
        compare_samples(&at, at.block.detail, 0.01 * stretch_of(&at), &state);
    }
}
END_TEST

/* One octave with cells of about 8 pixels. An anchor rounded to one double would be off by up to
 * a thousandth of a cell out here. */
START_TEST(transforms_are_exact_at_zoom_30)
{
    uint64_t state = 100 + (uint64_t)_i;
    scene at = random_scene(&state, NT_PLANE, _i % 2 ? "t" : "ttt", 30);
    at.block.centre[0][0] += 100;
    at.fractal.octaves = 1;
    at.fractal.frequency = at.block.resolution / 8 / stretch_of(&at);
    compare_samples(&at, at.block.resolution, 1e-5 * at.block.resolution, &state);
}
END_TEST

START_TEST(detail_picks_the_octaves_and_resolution_the_places)
{
    uint64_t state = 200 + (uint64_t)_i;
    scene at = random_scene(&state, _i % 2, _i / 2 % 2 ? "wt" : "", 2);
    at.block.detail *= _i / 4 ? 11 : 0.07;
    compare_samples(&at, at.block.detail, 0.01 * stretch_of(&at), &state);
}
END_TEST

START_TEST(positions_can_be_read)
{
    uint64_t state = 300 + (uint64_t)_i;
    const double step = 1e-6;
    for (int zoom = 0; zoom <= 12; zoom += 12) {
        scene at = random_scene(&state, _i / CHAINS, chains[_i % CHAINS], zoom);
        nt_block_positions *steps[1 + MAX_STEPS] = {NULL};
        const nt_pixel_positions found = nt_positions_read(build_chain(&at, nt_isa_best(), steps));
        const double tolerance = strchr(at.chain, 'w') != NULL ? 2e-7 : 1e-14;
        ck_assert_int_eq(found.dimensions, 2 + _i / CHAINS);
        for (int probe = 0; probe < PROBES; probe++) {
            const int pixel = (int)random_integer(&state, 0, PIXELS - 1);
            const int along = probe % 2;
            wide here[3];
            wide ahead[3];
            wide behind[3];
            expected_position(&at, pixel, along, 0, here);
            expected_position(&at, pixel, along, step, ahead);
            expected_position(&at, pixel, along, -step, behind);
            for (int a = 0; a < found.dimensions; a++) {
                const wide x =
                    (wide)found.anchor[a][0] + found.anchor[a][1] + found.offset[a][pixel];
                ck_assert_double_eq_tol((double)(x - here[a]), 0, tolerance);
                ck_assert_double_eq_tol(found.jacobian[along][a]->at[pixel],
                                        (double)(ahead[a] - behind[a]) / (2 * step), 1e-4);
            }
        }
        free_chain(steps);
    }
}
END_TEST

/* Gullies run downhill, so they must know which way is up on a sphere that was scaled and moved. */
START_TEST(erosion_follows_a_moved_sphere)
{
    static nt_samples found;
    uint64_t state = 400;
    scene at = random_scene(&state, NT_SPHERE, "t", 3);
    at.fractal = (nt_fractal){NT_SIMPLEX, 9, 5, 2, 0.6, NT_SMOOTHER, .eroded = true};
    at.maps[0] = (nt_affine){{{0, 3, 0}, {0, 0, 3}, {3, 0, 0}}, {1, -2, 0.5}, 3};
    sample(&at, nt_isa_best(), &found);
    const nt_field field = field_of(&at);
    const reference_source source = {&field, 0, &(reference_sphere){{1, -2, 0.5}, 3}};
    for (int pixel = 0; pixel < PIXELS; pixel += 101) {
        wide position[3];
        expected_position(&at, pixel, 0, 0, position);
        ck_assert_double_eq_tol(found.channels[0].at[pixel],
                                reference_fractal(&source, 1, position), 2e-5);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, noise_follows_a_chain, 0, 2 * CHAINS);
    tcase_add_loop_test(tests, transforms_are_exact_at_zoom_30, 0, 6);
    tcase_add_loop_test(tests, detail_picks_the_octaves_and_resolution_the_places, 0, 8);
    tcase_add_loop_test(tests, positions_can_be_read, 0, 2 * CHAINS);
    tcase_add_test(tests, erosion_follows_a_moved_sphere);
}
