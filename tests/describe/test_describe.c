#include "base/json.h"
#include "describe/describe.h"
#include "support/contains.h"
#include "support/query.h"
#include "support/support.h"

#include <cJSON.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define BASE_URL "https://maps.example/terrain"

static nt_error error;
static nt_document_request request;
static nt_renderer *renderer;
static nt_bytes text;
static cJSON *json;

static void set_up(void)
{
    renderer = nt_renderer_create(nt_isa_best());
}

static void forget_document(void)
{
    free(text.data);
    cJSON_Delete(json);
    text.data = NULL;
    json = NULL;
}

static void tear_down(void)
{
    forget_document();
    nt_renderer_destroy(renderer);
}

static bool inquire(const nt_document *document, const char *query)
{
    argument_list list = split_query(query);
    return nt_document_parse(&request, document, list.items, list.count, server_limits(), BASE_URL,
                             &error);
}

static const char *describe(const nt_document *document, const char *query)
{
    forget_document();
    nt_renderer *needed = document->samples ? renderer : NULL;
    ck_assert_msg(inquire(document, query) && nt_describe(&request, needed, &text, &error),
                  "%s: %s", query, error.detail);
    const char *string = (const char *)text.data;
    json = nt_json_parse((nt_text){string, text.size}, &error);
    ck_assert_msg((json == NULL) == (document == &nt_gdal_document), "%s", error.detail);
    return string;
}

/* The value at a path such as "layers/0/type", or NULL. */
static const cJSON *at(const char *path)
{
    char copy[128];
    snprintf(copy, sizeof copy, "%s", path);
    const cJSON *value = json;
    for (char *rest = copy, *key; (key = strsep(&rest, "/")) != NULL;) {
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(key, NULL, 10))
                                     : cJSON_GetObjectItemCaseSensitive(value, key);
    }
    return value;
}

static double number_at(const char *path)
{
    ck_assert_msg(cJSON_IsNumber(at(path)), "no number at %s", path);
    return at(path)->valuedouble;
}

static const char *string_at(const char *path)
{
    ck_assert_msg(cJSON_IsString(at(path)), "no string at %s", path);
    return at(path)->valuestring;
}

START_TEST(meta_keeps_every_digit_and_the_proxy_s_prefix)
{
    describe(&nt_meta_document, "seed=999999999999999&gain=0.30000000000000004&z=1&x=1&size=8&v=2");
    ck_assert_double_eq(number_at("parameters/seed"), 999999999999999);
    ck_assert_double_eq(number_at("parameters/gain"), 0.1 + 0.2);
    ck_assert_str_eq(string_at("url"), "/terrain/tile?z=1&x=1&y=0&size=8&gain=0.30000000000000004"
                                       "&seed=999999999999999&v=2");
    ck_assert(number_at("bounds/u/0") == 0.5 && number_at("bounds/v/1") == 0.5);
    ck_assert(number_at("bounds/lon/1") == 180 && number_at("bounds/lat/0") == 0);
    ck_assert_ptr_null(at("parameters/world"));

    describe(&nt_meta_document, "z=-2&x=-1&size=8");
    ck_assert(number_at("bounds/u/0") == -4 && at("bounds/lon") == NULL);
    describe(&nt_meta_document, "world=rock&size=8");
    ck_assert(at("parameters/type") == NULL && number_at("parameters/elevation/1") == 3000);
}
END_TEST

static const char *const warnings[][2] = {
    {"", NULL},
    {"world=rock&layer=terrarium", NULL},
    {"layer=normal&z=30", NULL},
    {"size=1&octaves=1", NULL},
    {"frequency=5000", "no octave is coarse enough"},
    {"z=20", "span less than this encoding"},
    {"z=30&depth=32&format=raw", "span less than this encoding"},
    {"layer=terrarium&precision=5000", "span less than this encoding"},
    {"range=0.5,0.6", "clipped"},
    {"range=-100,900", "for -100 m to 900 m, give range=0.49375,0.55625"},
    {"range=-1,2", NULL},
    {"type=value&gradients=varied", "gradients has no effect on the pixels with type=value"},
    {"layer=hillshade&elevation=0,9",
     "elevation has no effect on the pixels with layer=hillshade and no world and no width"},
    {"bump=0.2", "bump has no effect on the pixels with layer=height"},
    {"layer=gradient&depth=32&format=raw&bump=1", "with layer=gradient and depth=32"},
};

START_TEST(meta_warns_when_it_should)
{
    describe(&nt_meta_document, warnings[_i][0]);
    ck_assert_int_eq(cJSON_GetArraySize(at("warnings")), warnings[_i][1] != NULL);
    if (warnings[_i][1] != NULL) {
        assert_contains(string_at("warnings/0"), warnings[_i][1]);
    }
}
END_TEST

START_TEST(meta_can_be_cancelled)
{
    atomic_bool cancelled = true;
    ck_assert(inquire(&nt_meta_document, "octaves=2") && request.work > 0);
    nt_renderer_solving(renderer)->cancelled = &cancelled;
    ck_assert(!nt_describe(&request, renderer, &text, &error));
    nt_solving_end_request(nt_renderer_solving(renderer));
    ck_assert_int_eq(error.fault, NT_FAULT_CANCELLED);
}
END_TEST

START_TEST(a_point_has_two_spellings_and_wraps_on_the_sphere)
{
    describe(&nt_point_document, "surface=sphere&at=0.75,0.25");
    ck_assert_int_eq(request.spec.window.z, 24);
    double height = number_at("height");
    ck_assert_double_eq_tol(number_at("lat"), 66.51326044311186, 1e-12);
    describe(&nt_point_document, "surface=sphere&lng=-270&lat=66.51326044311186");
    ck_assert_double_eq(number_at("lon"), 90);
    ck_assert_double_eq_tol(number_at("height"), height, 1e-6);

    describe(&nt_point_document, "surface=sphere&at=-1e-30,1");
    ck_assert(request.spec.window.x == 0 && request.spec.window.y == (1 << 24) - 1);
    describe(&nt_point_document, "surface=sphere&lon=180&lat=85.051129");
    ck_assert(number_at("at/0") == 0 && number_at("at/1") == 0);
}
END_TEST

START_TEST(a_point_s_slope_is_that_of_its_elevations)
{
    /* A step east at 60 degrees north, where the ground is half as wide. */
    describe(&nt_point_document, "world=rock&z=2&lat=60&lon=10.001");
    double east = number_at("elevation");
    describe(&nt_point_document, "world=rock&z=2&lat=60&lon=9.999");
    double rise = (east - number_at("elevation")) / (0.002 / 360 * NT_EQUATOR_METRES / 2);
    describe(&nt_point_document, "world=rock&z=2&lat=60&lon=10");
    ck_assert_double_eq_tol(-number_at("normal/0") / number_at("normal/2"), rise, fabs(rise) / 50);
    ck_assert_double_eq_tol(cos(number_at("slope") * M_PI / 180), number_at("normal/2"), 1e-12);
}
END_TEST

static const struct {
    const nt_document *document;
    const char *query, *parameter;
} refusals[] = {
    {&nt_meta_document, "size=2049&octaves=32&frequency=1e7&x=1000", "octaves"},
    {&nt_point_document, "", "at"},
    {&nt_point_document, "at=0,0&lon=1&lat=1", "at"},
    {&nt_point_document, "lon=1", "lat"},
    {&nt_point_document, "lon=1&lat=86", "lat"},
    {&nt_point_document, "at=0,0&at=0,1", "at"},
    {&nt_point_document, "at=1e14,0&z=30", "at"},
    {&nt_point_document, "at=100000,1", "at"},
    {&nt_point_document, "at=1,-100000&world=islands", "at"},
    {&nt_point_document, "at=0.5,0.5&octaves=32&lacunarity=4", "octaves"},
    {&nt_point_document, "at=0,1.1&surface=sphere", "at"},
    {&nt_point_document, "at=0,1&z=-1&surface=sphere", "z"},
    {&nt_tilejson_document, "format=raw", "format"},
    {&nt_tilejson_document, "octaves=32&frequency=1e7", "octaves"},
    {&nt_style_document, "layer=relief&elevation=0,40000", "elevation"},
    {&nt_gdal_document, "sed=1", "sed"},
};

START_TEST(a_refusal_names_its_parameter)
{
    ck_assert(!inquire(refusals[_i].document, refusals[_i].query));
    ck_assert_str_eq(error.parameter, refusals[_i].parameter);
}
END_TEST

START_TEST(urls_carry_what_passes_through)
{
    describe(&nt_tilejson_document, "KEY=a+b%2B/=&seed=2&z=3&v&_x={z}\"<\xff #&_rev=1");
    ck_assert_str_eq(string_at("tiles/0"), BASE_URL "/tiles/{z}/{x}/{y}.png?seed=2&KEY=a+b%2B/=&v"
                                                    "&_x=%7Bz%7D%22%3C%FF%20%23&_rev=1");
    describe(&nt_tilejson_document, "");
    ck_assert_str_eq(string_at("tiles/0"), BASE_URL "/tiles/{z}/{x}/{y}.png");

    describe(&nt_tilejson_document, "_rev=old&world=rock");
    ck_assert_str_eq(strrchr(string_at("tiles/0"), '=') + 1, request.spec.world->bare_revision);
    ck_assert_str_eq(string_at("name"), "A \"small\" <rock>");

    char query[NT_CARRIED_SIZE / 2] = "key=";
    memset(query + 4, '<', sizeof query - 5);
    ck_assert(!inquire(&nt_tilejson_document, query));
    ck_assert_str_eq(error.parameter, "key");
}
END_TEST

START_TEST(a_map_stops_at_the_last_zoom_within_the_limits)
{
    describe(&nt_tilejson_document, "layer=terrain-rgb&size=512");
    ck_assert(number_at("maxzoom") == 22 && number_at("tileSize") == 512);
    ck_assert_str_eq(string_at("encoding"), "mapbox");

    nt_limits limits = *server_limits();
    limits.max_work = 256 * 256 * 15; /* five octaves show at zoom 0, and one more at each level */
    ck_assert(
        nt_document_parse(&request, &nt_tilejson_document, NULL, 0, &limits, BASE_URL, &error));
    ck_assert_int_eq(request.max_zoom, 10);
}
END_TEST

START_TEST(gdal_is_told_the_samples_and_a_size_that_fits)
{
    const char *xml = describe(&nt_gdal_document, "seed=1&key=a");
    assert_contains(xml, "/tiles/${z}/${x}/${y}.png?seed=1&amp;key=a</ServerUrl>");
    assert_contains(xml, "<TileLevel>22<");
    assert_contains(xml, "<DataType>UInt16<");
    xml = describe(&nt_gdal_document, "layer=normal&size=512");
    assert_contains(xml, "<TileLevel>21<");
    assert_contains(xml, "<BandsCount>3<");
    assert_contains(xml, "<DataType>Byte<");
}
END_TEST

START_TEST(a_style_follows_its_world)
{
    describe(&nt_style_document, "world=rock&layer=terrain-rgb");
    ck_assert_str_eq(string_at("projection/type"), "globe");
    ck_assert_str_eq(string_at("sources/terrain/encoding"), "mapbox");
    ck_assert(number_at("center/1") == 20 && number_at("bearing") == -15);
    ck_assert_double_eq(number_at("terrain/exaggeration"), 1);
    /* The stops fit the encoding, and the coast's two are one step apart. */
    ck_assert_double_eq(number_at("layers/0/paint/color-relief-color/3"), -10000);
    ck_assert_double_eq(number_at("layers/0/paint/color-relief-color/5"), 0);
    ck_assert_double_eq(number_at("layers/0/paint/color-relief-color/7"), 0.1);
}
END_TEST

START_TEST(elevations_stop_at_the_zoom_where_stairs_would_show)
{
    static const struct {
        const char *query;
        int style, tilejson;
    } cases[] = {
        {"world=earth&layer=terrarium", 20, 20},
        {"world=earth&layer=terrain-rgb", 15, 15},
        {"world=earth&layer=terrain-rgb&size=512", 14, 14},
        {"world=earth&layer=terrain-rgb&exaggeration=4", 13, 15},
        {"world=earth&layer=terrarium&precision=1", 12, 12},
        {"world=earth&layer=terrarium&precision=10000", 0, 0},
        {"world=earth&layer=relief", 20, 22},
        {"width=8192&layer=terrarium", 8, 8},
        {"layer=terrarium&octaves=1&elevation=0,1", 0, 22}, /* no zoom has enough steps */
    };
    for (size_t i = 0; i < NT_COUNT(cases); i++) {
        describe(&nt_style_document, cases[i].query);
        ck_assert_double_eq(number_at("sources/terrain/maxzoom"), cases[i].style);
        describe(&nt_tilejson_document, cases[i].query);
        ck_assert_double_eq(number_at("maxzoom"), cases[i].tilejson);
    }
}
END_TEST

START_TEST(a_style_asks_for_centred_tiles)
{
    describe(&nt_style_document, "size=513&edge=shared");
    ck_assert_str_eq(string_at("sources/terrain/tiles/0"),
                     BASE_URL NT_PYRAMID_PATH "?size=512&layer=terrarium");
    ck_assert_double_eq(number_at("sources/terrain/tileSize"), 512);
}
END_TEST

START_TEST(a_style_makes_plain_noise_visible)
{
    describe(&nt_style_document, "");
    ck_assert_double_gt(number_at("terrain/exaggeration"), 50);
    ck_assert_str_eq(string_at("sources/shading/tiles/0"),
                     BASE_URL NT_PYRAMID_PATH "?layer=hillshade");

    describe(&nt_style_document, "layer=height&elevation=0,100");
    assert_contains(string_at("sources/terrain/tiles/0"), "?layer=terrarium&elevation=0,100");
    ck_assert_str_eq(string_at("sources/tiles/tiles/0"), BASE_URL "/tiles/{z}/{x}/{y}.png");
    ck_assert_str_eq(string_at("layers/0/type"), "raster");
}
END_TEST

START_TEST(the_server_shades_what_a_client_cannot)
{
    describe(&nt_style_document, "world=earth&exaggeration=1.5");
    assert_contains(string_at("sources/shading/tiles/0"), "layer=terrarium");
    ck_assert_double_eq(number_at("layers/1/paint/hillshade-exaggeration"), 0.75);

    describe(&nt_style_document, "world=earth&exaggeration=3");
    assert_contains(string_at("sources/shading/tiles/0"), "layer=hillshade");
    assert_contains(string_at("sources/shading/tiles/0"), "exaggeration=3");
    ck_assert_str_eq(string_at("layers/1/type"), "color-relief");
}
END_TEST

static int allocations_left;

static void *scarce_malloc(size_t size)
{
    return allocations_left-- == 0 ? NULL : malloc(size);
}

START_TEST(a_failed_allocation_fails_the_whole_document)
{
    static const nt_document *const documents[] = {&nt_meta_document, &nt_style_document,
                                                   &nt_tilejson_document};
    char *whole = strdup(describe(documents[_i], "size=4&world=rock&bump=1"));
    forget_document();
    cJSON_InitHooks(&(cJSON_Hooks){scarce_malloc, free});
    int failures = 0;
    for (allocations_left = 0; !nt_describe(&request, renderer, &text, &error);) {
        ck_assert_int_eq(error.fault, NT_FAULT_MEMORY);
        allocations_left = ++failures;
    }
    cJSON_InitHooks(NULL);
    ck_assert_int_gt(failures, 50);
    ck_assert_str_eq((char *)text.data, whole);
    free(whole);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, meta_keeps_every_digit_and_the_proxy_s_prefix);
    tcase_add_loop_test(tests, meta_warns_when_it_should, 0, NT_COUNT(warnings));
    tcase_add_test(tests, meta_can_be_cancelled);
    tcase_add_test(tests, a_point_has_two_spellings_and_wraps_on_the_sphere);
    tcase_add_test(tests, a_point_s_slope_is_that_of_its_elevations);
    tcase_add_loop_test(tests, a_refusal_names_its_parameter, 0, NT_COUNT(refusals));
    tcase_add_test(tests, urls_carry_what_passes_through);
    tcase_add_test(tests, a_map_stops_at_the_last_zoom_within_the_limits);
    tcase_add_test(tests, gdal_is_told_the_samples_and_a_size_that_fits);
    tcase_add_test(tests, a_style_follows_its_world);
    tcase_add_test(tests, elevations_stop_at_the_zoom_where_stairs_would_show);
    tcase_add_test(tests, a_style_asks_for_centred_tiles);
    tcase_add_test(tests, a_style_makes_plain_noise_visible);
    tcase_add_test(tests, the_server_shades_what_a_client_cannot);
    tcase_add_loop_test(tests, a_failed_allocation_fails_the_whole_document, 0, 3);
}
