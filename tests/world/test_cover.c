/* Covers: how layers combine, and what is refused. */
#include "graph/cover.h"
#include "subject.h"
#include "support/contains.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A ramp out of the sea, with masks that cross it. */
#define NODES                                                                         \
    "'x': {'coordinate': 'x'}, 'y': {'coordinate': 'y'}, 'out': {'add': ['x', -64]}," \
    "'south': {'divide': ['y', 128]}, 'north': {'smoothstep': 'y', 'from': 9, 'to': 8}"
#define SAND "{'name': 'sand', 'colour': '#c86400', 'texture': 0}"
#define COVER                                                                               \
    "'width': 256, 'cover': [" SAND ","                                                     \
    "{'name': 'ice', 'colour': '#ffffff', 'texture': 0, 'where': 'north', 'floats': true}," \
    "{'name': 'moss', 'colour': '#00c864', 'texture': 0, 'where': 'south'},"                \
    "{'name': 'sand', 'colour': '#000000', 'where': -3}]"

/* One pixel is one metre. */
static nt_sample cover_at(nt_cover_form form, size_t x, size_t y)
{
    const nt_field field = {subject.graph, .water = NT_OPEN_WATER, .cover = form};
    nt_sampler *sampler = nt_sampler_create(nt_isa_best());
    ck_assert(nt_sampler_begin(sampler, &field, &(nt_window){.size = 256}, false, &subject_error));
    nt_sample found[NT_MAX_CHANNELS];
    nt_read_samples(nt_sample_piece(sampler, x, y, 256).outputs, (int)(y % 64 * 64 + x % 64),
                    found);
    nt_sampler_destroy(sampler);
    return found[NT_OUTPUT_COVER];
}

static const char *kind_at(size_t x, size_t y)
{
    return subject.graph->cover->names[(int)cover_at(NT_COVER_KINDS, x, y).h];
}

START_TEST(the_kind_is_the_last_that_hides_half)
{
    ck_assert_msg(parse_subject(COVER, NODES), "%s", subject_error.detail);
    ck_assert_uint_eq(subject.graph->cover->legend.count, 5);
    ck_assert_str_eq(kind_at(64, 63), "sand");
    ck_assert_str_eq(kind_at(64, 64), "moss");
    ck_assert_str_eq(kind_at(200, 250), "moss");
    ck_assert_str_eq(kind_at(63, 250), "sea");
    ck_assert_str_eq(kind_at(3, 3), "ice");
}
END_TEST

START_TEST(colours_blend_by_their_shares)
{
    ck_assert(parse_subject(COVER, NODES));
    const double share = 31.5 / 128;
    const nt_sample blend = cover_at(NT_COVER_COLOURS, 100, 31);
    ck_assert_double_eq_tol(255 * blend.h, 200 * (1 - share), 1e-3);
    ck_assert_double_eq_tol(255 * blend.du, 100 + 100 * share, 1e-3);
    ck_assert_double_eq_tol(255 * blend.dv, 100 * share, 1e-3);
    ck_assert_double_lt(cover_at(NT_COVER_COLOURS, 0, 99).du,
                        cover_at(NT_COVER_COLOURS, 63, 99).du - 0.1);
}
END_TEST

/* With little detail, its finest cells are dozens of pixels wide. */
START_TEST(texture_has_no_facets)
{
    ck_assert(parse_subject("'cover': [{'name': 'a', 'colour': '#ffffff', 'texture': 1}]",
                            "'out': {'abs': 1}"));
    const nt_field field = {subject.graph, .water = NT_OPEN_WATER, .cover = NT_COVER_COLOURS};
    nt_sampler *sampler = nt_sampler_create(nt_isa_best());
    ck_assert(nt_sampler_begin(sampler, &field, &(nt_window){.size = 256, .detail = 16}, false,
                               &subject_error));
    const float *red = nt_sample_piece(sampler, 0, 0, 256).outputs[NT_OUTPUT_COVER]->channels[0].at;
    float sharpest = 0;
    for (int i = NT_BLOCK; i < NT_BLOCK * (NT_BLOCK - 1); i++) {
        sharpest = fmaxf(sharpest, fabsf(red[i - NT_BLOCK] - 2 * red[i] + red[i + NT_BLOCK]));
    }
    nt_sampler_destroy(sampler);
    ck_assert_float_gt(sharpest, 1e-4F);
    ck_assert_float_lt(sharpest, 0.02F);
}
END_TEST

START_TEST(a_world_without_air_has_no_sea)
{
    ck_assert(parse_subject("'width': 256", NODES));
    ck_assert_str_eq(kind_at(3, 3), "sea");
    ck_assert_str_eq(kind_at(200, 3), "bare rock");
    ck_assert(parse_subject("'width': 256, 'atmosphere': false", NODES));
    ck_assert_str_eq(kind_at(3, 3), "bare rock");
}
END_TEST

static int count_ice(const char *nodes)
{
    ck_assert_msg(parse_subject("'width': 256", nodes), "%s", subject_error.detail);
    int count = 0;
    for (size_t i = 0; i < 256; i += 16) {
        count += strcmp(kind_at(i, i), "ice") == 0;
    }
    return count;
}

START_TEST(by_default_a_plane_has_ice_on_peaks_and_not_on_plateaus)
{
    ck_assert_int_eq(count_ice("'out': {'abs': 3000}"), 0);
    ck_assert_int_eq(count_ice("'out': {'abs': 6000}"), 16);
    ck_assert_int_eq(count_ice("'x': {'coordinate': 'x'}, 'out': {'add': ['x', 'x', 6000]}"),
                     0); /* a cliff */
}
END_TEST

static const char *const refusals[][2] = {
    {"[]", "a list of 1 to 32 entries"},
    {"[{'colour': '#000000'}]", "cover 1: "},
    {"[{'name': '', 'colour': '#000000'}]", "\"name\" is missing"},
    {"[{'name': 'a', 'colour': 'red'}]", "\"colour\" must be \"#rrggbb\""},
    {"[{'name': 'a', 'colour': '#000000', 'where': 1}]", "takes no \"where\""},
    {"[" SAND ", " SAND "]", "cover 2: \"where\" is missing"},
    {"[" SAND ", {'name': 'a', 'colour': '#000000', 'where': 'suoth'}]", "south"},
    {"[" SAND ", 7]", "cover 2: "},
};

START_TEST(a_bad_cover_is_refused)
{
    char top[512];
    snprintf(top, sizeof top, "'cover': %s", refusals[_i][0]);
    ck_assert(!parse_subject(top, NODES));
    assert_contains(subject_error.detail, refusals[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_kind_is_the_last_that_hides_half);
    tcase_add_test(tests, colours_blend_by_their_shares);
    tcase_add_test(tests, texture_has_no_facets);
    tcase_add_test(tests, a_world_without_air_has_no_sea);
    tcase_add_test(tests, by_default_a_plane_has_ice_on_peaks_and_not_on_plateaus);
    tcase_add_loop_test(tests, a_bad_cover_is_refused, 0, NT_COUNT(refusals));
}
