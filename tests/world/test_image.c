/* The image node on planets and from afar. test_graphs.c has it on the plane, and under warps. */
#include "pictures.h"
#include "support/contains.h"
#include "support/field.h"
#include "support/support.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

static nt_world world;
static nt_error error;

/* Its height is the picture's grey. `edges` may be NULL. */
static bool parse(const char *surface, const nt_bytes *file, const double *edges)
{
    char bounds[128] = "", text[512];
    if (edges != NULL) {
        snprintf(bounds, sizeof bounds, ", \"bounds\": [%g, %g, %g, %g]", edges[0], edges[1],
                 edges[2], edges[3]);
    }
    snprintf(text, sizeof text,
             "{\"version\": 1, \"surface\": \"%s\", \"width\": 1000, \"elevation\": [0, 1], "
             "\"output\": \"a\", \"nodes\": {\"a\": {\"image\": \"a.png\"%s}}}",
             surface, bounds);
    const nt_picture_source source = source_of_one(file);
    nt_world_clear(&world);
    return nt_world_parse_with(&world, "test", nt_text_of(text), &source, &error);
}

static nt_sample *sample(const nt_window *window)
{
    const nt_field field = {world.graph, .surface = world.surface};
    ck_assert(is_admitted(&field, window));
    assert_instruction_sets_agree(&field, window);
    return sample_tile(nt_isa_best(), &field, window, true);
}

static void clear_world(void)
{
    nt_world_clear(&world);
}

static const double places[][4] = {
    {-180, -90, 180, 90}, {0, -70, 360, 60}, {-100, -20, 30, 65}, {120, -60, -110, 10}};

static double reference(const double edges[4], double u, double v)
{
    const double span = edges[2] - edges[0] + (edges[2] < edges[0] ? 360 : 0);
    const double east = remainder(360 * u - 180 - (edges[0] + span / 2), 360);
    const double latitude = atan(sinh(M_PI * (1 - 2 * v))) * 180 / M_PI;
    return reference_sketch(east / span + 0.5, (edges[3] - latitude) / (edges[3] - edges[1]),
                            span == 360);
}

START_TEST(on_the_sphere_it_follows_longitude_and_latitude)
{
    const double *edges = places[_i];
    const double step = 1e-7;
    const nt_window window = {.size = 99};
    ck_assert_msg(parse("sphere", sketch_file(), _i > 0 ? edges : NULL), "%s", error.detail);
    nt_sample *samples = sample(&window);
    for (int i = 0; i < 99 * 99; i += 4) {
        const int row = i / 99;
        const double u = (i % 99 + 0.5) / 99, v = (row + 0.5) / 99;
        const double h = reference(edges, u, v);
        ck_assert_double_eq_tol(samples[i].h, h, 1e-6);
        ck_assert_double_eq_tol(samples[i].du, (reference(edges, u + step, v) - h) / step, 1e-3);
        ck_assert_double_eq_tol(samples[i].dv, (reference(edges, u, v + step) - h) / step, 1e-3);
    }
    free(samples);
}
END_TEST

static const struct {
    const char *surface;
    double edges[4];
} bad_bounds[] = {
    {"plane", {0, 10, 10, 0}},      {"plane", {5, 0, 5, 10}},   {"plane", {0, 0, 2e9, 1}},
    {"sphere", {0, 10, 10, 0}},     {"sphere", {0, 0, 10, 91}}, {"sphere", {7, 0, 7, 10}},
    {"sphere", {-200, 0, 200, 10}},
};

START_TEST(bounds_must_hold_an_area)
{
    ck_assert(!parse(bad_bounds[_i].surface, sketch_file(), bad_bounds[_i].edges));
    assert_contains(error.detail, "\"bounds\" must be");
}
END_TEST

static void use_pattern(int width, int height, bool (*is_white)(int x, int y), const double *edges)
{
    uint16_t *samples = malloc((size_t)width * height * sizeof *samples);
    for (int i = 0; i < width * height; i++) {
        samples[i] = is_white(i % width, i / width);
    }
    const nt_bytes file = png_of(&(png_style){width, height, PNG_COLOR_TYPE_GRAY, 1}, samples);
    ck_assert_msg(parse("plane", &file, edges), "%s", error.detail);
    free(file.data);
    free(samples);
}

static bool fine_stripes(int x, int y)
{
    return (x + y) % 4 < 2;
}

START_TEST(from_afar_fine_stripes_are_grey)
{
    use_pattern(601, 500, fine_stripes, NULL);
    for (int size = 17; size < 150; size += 13) {
        nt_sample *samples = sample(&(nt_window){.size = size});
        for (int i = 4; i < size - 4; i++) {
            ck_assert_double_eq_tol(samples[size / 2 * size + i].h, 0.5, 0.02);
        }
        free(samples);
    }
}
END_TEST

static bool within_border(int x, int y)
{
    return x > 0 && x < 99 && y > 0 && y < 99;
}

START_TEST(from_afar_a_placed_picture_stays_in_its_place)
{
    use_pattern(100, 100, within_border, (double[]){490, 490, 510, 510});
    for (int size = 9; size < 300; size += 36) {
        nt_sample *samples = sample(&(nt_window){.size = size});
        ck_assert_double_gt(samples[size * size / 2].h, 0.1);
        for (int i = 0; i < size; i++) {
            ck_assert(samples[i].h == 0 && samples[(ptrdiff_t)i * size].h == 0);
        }
        free(samples);
    }
}
END_TEST

static bool lower_half(int x, int y)
{
    (void)x;
    return y >= 4;
}

START_TEST(a_narrow_picture_keeps_its_few_rows_from_afar)
{
    use_pattern(4000, 8, lower_half, NULL);
    nt_sample *samples = sample(&(nt_window){.size = 16});
    ck_assert(samples[(ptrdiff_t)4 * 16].h == 0 && samples[(ptrdiff_t)11 * 16].h == 1);
    free(samples);
}
END_TEST

static bool blobs(int x, int y)
{
    return sin(x / 19.0) * cos(y / 31.0) > 0.2;
}

/* Two levels blend here. The tile's pixels are so close that their differences are its slopes. */
START_TEST(slopes_are_exact_between_levels_too)
{
    enum { SIZE = 64 };
    use_pattern(900, 700, blobs, NULL);
    const nt_window window = {6, 13, 12, SIZE, .detail = 128};
    nt_sample *samples = sample(&window);
    double steepest = 0;
    for (int i = SIZE; i < SIZE * (SIZE - 1); i += SIZE + 1) {
        const double across = (samples[i + 1].h - samples[i].h) * 64 * SIZE;
        const double down = (samples[i + SIZE].h - samples[i].h) * 64 * SIZE;
        ck_assert_double_eq_tol(across, (samples[i + 1].du + samples[i].du) / 2, 0.02);
        ck_assert_double_eq_tol(down, (samples[i + SIZE].dv + samples[i].dv) / 2, 0.02);
        steepest = fmax(steepest, hypot(across, down));
    }
    ck_assert(steepest > 20 && steepest < 200); /* at full size, an edge's is over 500 */
    free(samples);
}
END_TEST

START_TEST(a_picture_counts_in_the_revision)
{
    char first[sizeof world.revision];
    use_pattern(9, 9, blobs, NULL);
    memcpy(first, world.revision, sizeof first);
    use_pattern(9, 9, lower_half, NULL);
    ck_assert_str_ne(world.revision, first);
    use_pattern(9, 9, blobs, NULL);
    ck_assert_str_eq(world.revision, first);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, clear_world);
    tcase_add_loop_test(tests, on_the_sphere_it_follows_longitude_and_latitude, 0,
                        NT_COUNT(places));
    tcase_add_loop_test(tests, bounds_must_hold_an_area, 0, NT_COUNT(bad_bounds));
    tcase_add_test(tests, from_afar_fine_stripes_are_grey);
    tcase_add_test(tests, from_afar_a_placed_picture_stays_in_its_place);
    tcase_add_test(tests, a_narrow_picture_keeps_its_few_rows_from_afar);
    tcase_add_test(tests, slopes_are_exact_between_levels_too);
    tcase_add_test(tests, a_picture_counts_in_the_revision);
}
