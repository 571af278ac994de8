#include "graph/fractal_options.h"
#include "render/render.h"
#include "request/parameters.h"
#include "support/contains.h"
#include "support/query.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

static nt_error error;

static const char *key_of(const nt_spec *spec)
{
    static char key[NT_QUERY_SIZE];
    size_t length = nt_spec_query(spec, key);
    ck_assert_uint_eq(length, strlen(key));
    return key;
}

#define ORIGIN "z=0&x=0&y=0"

static const char *const spellings[][2] = {
    {"", ORIGIN},
    {"type=perlin&seed=&octaves=AUTO&depth=16&range=0,1.0&time=-0&loop=0.0&world=&&", ORIGIN},
    {"gain=.60& x =3.0&Type= SIMPLEX ", "z=0&x=3&y=0&type=simplex&gain=0.6"},
    {"persistence=0.6&gain=0.60&smoothness=2", ORIGIN "&gain=0.6&smoothing=smooth"},
    {"_=1&_rev=2&KEY=a&key=b&api_key&v=3", ORIGIN},
    {"z=-16&x=-2147483648&y=2147483647", "z=-16&x=-2147483648&y=2147483647"},
    {"seed=-999999999999999&time=1e13", ORIGIN "&seed=-999999999999999&time=10000000000000"},
    {"frequency=3.3000000000000003", ORIGIN "&frequency=3.3000000000000003"},
    {"time=4.25&loop=4", ORIGIN "&time=0.25&loop=4"},
    {"time=-3.75&loop=4", ORIGIN "&time=0.25&loop=4"},
    {"time=-4&loop=4", ORIGIN "&loop=4"},
    {"time=-1e-300&loop=4", ORIGIN "&loop=4"},
    {"surface=sphere&z=2&x=-1&y=3", "z=2&x=3&y=3&surface=sphere"},
    {"surface=sphere&repeat=xy&frequency=2.5", ORIGIN "&frequency=2.5&surface=sphere"},
    {"octaves=1&gain=1&lacunarity=2.5&repeat=x", ORIGIN "&octaves=1&repeat=x"},
    {"type=value&gradients=varied&value_mix=1", ORIGIN "&type=value"},
    {"bump=1&convention=directx&elevation=0,1&precision=5&exaggeration=2", ORIGIN},
    {"range=1,0", ORIGIN "&range=1,0"},
    {"range=0,2&depth=32&format=raw", ORIGIN "&format=raw&depth=32"},
    {"layer=normal&depth=8&bump=1", ORIGIN "&layer=normal&bump=1"},
    {"layer=gradient&depth=32&format=raw&bump=1", ORIGIN "&layer=gradient&format=raw&depth=32"},
    {"layer=terrain-rgb&precision=0.1", ORIGIN "&layer=terrain-rgb"},
    {"layer=terrarium&precision=0.1", ORIGIN "&layer=terrarium&precision=0.1"},
    {"layer=terrain-rgb&elevation=-10000,1667721.5",
     ORIGIN "&layer=terrain-rgb&elevation=-10000,1667721.5"},
    {"layer=hillshade&bump=3&exaggeration=2", ORIGIN "&layer=hillshade&exaggeration=2"},
};

START_TEST(spellings_of_a_tile_share_its_query)
{
    nt_spec spec = spec_of_query(spellings[_i][0]);
    ck_assert_str_eq(key_of(&spec), spellings[_i][1]);
}
END_TEST

/* The query, the parameter at fault, and part of the message. */
static const char *const refusals[][3] = {
    {"type=perlim", "type", "value, perlin, simplex or cellular"},
    {"octave=4", "octave", "did you mean \"octaves\"?"},
    {"lon=4", "lon", "unknown parameter"},
    {"rounding=1", "rounding", "unknown parameter"},
    {"ke=1", "ke", "unknown parameter"},
    {"=1", "", "unknown parameter"},
    {"seed=1&SEED=2", "seed", "given twice, as 1 and as 2"},
    {"gain=0.4&persistence=0.3", "gain", "given twice"},
    {"seed=1000000000000000", "seed", "to 999999999999999"},
    {"x=2147483648", "x", "to 2147483647"},
    {"loop=1", "loop", "from 2 to 1000000, or 0"},
    {"size=2050", "size", "from 1 to 2049"},
    {"size=1&edge=shared", "size", "at least 2"},
    {"gain=0.96", "gain", "at most 0.95"},
    {"repeat=x&frequency=2.5", "frequency", "whole number with repeat=x"},
    {"repeat=xy&lacunarity=2.5", "lacunarity", "whole number with repeat=xy"},
    {"surface=sphere&z=-1", "z", "0 or more"},
    {"surface=sphere&z=2&y=4", "y", "from 0 to 3"},
    {"surface=sphere&y=-1", "y", "from 0 to 0"},
    {"depth=32", "depth", "format=raw"},
    {"layer=relief&depth=16", "depth", "must be 8 with layer=relief"},
    {"range=1,1", "range", "apart"},
    {"elevation=1,0", "elevation", "above min"},
    {"layer=terrain-rgb&elevation=-10001,0", "elevation", "within -10000,1667721.5"},
    {"layer=terrarium&elevation=0,32768", "elevation", "within -32768,32767.99609375"},
    {"world=rok", "world", "did you mean \"rock\"?"},
    {"world=qqqqqqqq", "world", "rock"},
    {"world=rock&world=earth", "world", "given twice"},
    {"world=rock&type=perlin", "type", "cannot be given with a world"},
    {"world=rock&y=1", "y", "on the sphere"},
};

START_TEST(a_refusal_names_its_parameter)
{
    nt_spec spec;
    ck_assert(!parse_query(&spec, refusals[_i][0], &error));
    ck_assert_str_eq(error.parameter, refusals[_i][1]);
    assert_contains(error.detail, refusals[_i][2]);
}
END_TEST

START_TEST(a_world_brings_defaults_and_a_revision)
{
    nt_spec spec = spec_of_query("world=ROCK&world=rock&type=&seed=2&layer=relief");
    ck_assert(spec.field.surface == NT_SPHERE && spec.elevation[1] == 3000);
    ck_assert(spec.bump == 4000 / NT_EQUATOR_METRES && spec.may_change);
    char expected[NT_QUERY_SIZE];
    snprintf(expected, sizeof expected, ORIGIN "&world=rock&seed=2&layer=relief&_rev=%s",
             spec.world->bare_revision);
    ck_assert_str_eq(key_of(&spec), expected);
    ck_assert(!spec_of_query(expected).may_change);

    /* It has the default cover, which has been corrected since 1.0.0. */
    spec = spec_of_query("world=rock&layer=satellite");
    ck_assert_str_ne(spec.world->revision, spec.world->bare_revision);
    ck_assert_str_eq(strrchr(key_of(&spec), '=') + 1, spec.world->revision);
    ck_assert(!spec_of_query(key_of(&spec)).may_change);
    snprintf(expected, sizeof expected, "world=rock&layer=satellite&_rev=%s",
             spec.world->bare_revision);
    ck_assert(spec_of_query(expected).may_change);
    ck_assert(spec_of_query("world=rock&_rev=0123").may_change);
    ck_assert(!spec_of_query("world=earth").may_change);

    spec = spec_of_query("surface=plane&elevation=-8000,8000&world=rock&layer=relief");
    assert_contains(key_of(&spec), "surface=plane&layer=relief&elevation=-8000,8000");
}
END_TEST

static const char *key_at(const char *text, const char *query)
{
    nt_tile_path path;
    nt_spec spec;
    argument_list list = split_query(query);
    if (!nt_tile_path_split(nt_text_of(text), &path)) {
        return "no route";
    }
    bool ok = nt_spec_parse_path(&spec, &path, list.items, list.count, server_limits(), &error);
    return ok ? key_of(&spec) : error.parameter;
}

START_TEST(a_path_gives_the_position)
{
    static const char *const cases[][3] = {
        {"3/2/5.png", "seed=4&z=3", "z=3&x=2&y=5&seed=4"},
        {"-1/-2/-1@2x.png", "", "z=-1&x=-2&y=-1&size=512"},
        {"0/0/0@2x.PNG", "size=128", ORIGIN},
        {"0/0/0@2x.png", "size=1025", "size"},
        {"0/0/0@2x.png", "size=257&edge=shared", ORIGIN "&size=513&edge=shared"},
        {"0/0/0@2x.png", "size=1025&edge=shared", ORIGIN "&size=2049&edge=shared"},
        {"0/0/0@2x.png", "size=1026&edge=shared", "size"},
        {"0/0/0@2x.png", "size=1&edge=shared", "size"},
        {"3/2/5.png", "x=1", "x"},
        {"3/2/5.png", "format=raw", "format"},
        {"{z}/2/5.png", "", "z"},
        {"3/2/5@3x.png", "", "y"},
        {"3/2/5", "", "no route"},
        {"3/2.png", "", "no route"},
        {"3//5.png", "", "no route"},
        {"3/2/.png", "", "no route"},
        {"3/2/5/1.png", "", "no route"},
    };
    for (size_t i = 0; i < NT_COUNT(cases); i++) {
        ck_assert_str_eq(key_at(cases[i][0], cases[i][1]), cases[i][2]);
    }
}
END_TEST

START_TEST(the_rules_bound_size_and_work)
{
    nt_limits small = *server_limits();
    small.max_size = 64;
    nt_spec spec;
    ck_assert(!nt_spec_parse(&spec, NULL, 0, &small, &error));
    assert_contains(error.detail, "at most 64 on this server, not 256");

    spec = spec_of_query("size=100&octaves=7");
    small.max_work = 70000;
    ck_assert(nt_spec_admit(&spec, &small, &error));
    small.max_work--;
    ck_assert(!nt_spec_admit(&spec, &small, &error));
    assert_contains(error.detail, "max_work of 69999");

    nt_limits unlimited = nt_no_limits(small.catalog);
    argument_list huge = split_query("size=16385&octaves=32");
    ck_assert(nt_spec_parse(&spec, huge.items, huge.count, &unlimited, &error));
    ck_assert(nt_spec_admit(&spec, &unlimited, &error));
    ck_assert(nt_spec_was_given(&spec, "size") && !nt_spec_was_given(&spec, "z"));
}
END_TEST

START_TEST(the_table_is_sound)
{
    const nt_parameter_table *table = nt_parameters();
    size_t longest_query = sizeof "_rev=0123456789abcdef";
    for (size_t i = 0; i < table->spec_count; i++) {
        const nt_option *option = nt_parameter_at(i);
        nt_spec spec;
        ck_assert(nt_option_parse(option, nt_text_of(""), &spec, &error));
        ck_assert_ptr_eq(nt_parameter_named(option->name), option);
        size_t longest_value = option->kind == NT_OPTION_TEXT  ? 3 * nt_option_size(option)
                               : nt_option_list_length(option) ? 25 * nt_option_list_length(option)
                               : option->kind == NT_OPTION_NUMBER ? 24
                                                                  : 16;
        longest_query += strlen(option->name) + 2 + longest_value;
    }
    ck_assert_uint_lt(longest_query, NT_QUERY_SIZE);
}
END_TEST

/* Each parameter, and values that are not its default. */
static const char *const variations[][4] = {
    {"z=1"},
    {"x=1"},
    {"edge=shared"},
    {"type=value", "type=simplex", "type=cellular"},
    {"frequency=3"},
    {"octaves=1", "octaves=3"},
    {"lacunarity=3"},
    {"gain=0", "gain=0.7"},
    {"smoothing=linear"},
    {"gradients=varied"},
    {"value_mix=0.3", "value_mix=1"},
    {"fractal=ridged", "fractal=hybrid"},
    {"warp=1"},
    {"repeat=xy"},
    {"world=rock"},
    {"seed=5"},
    {"time=2.5"},
    {"loop=2"},
    {"surface=sphere"},
    {"layer=normal", "layer=gradient", "layer=terrain-rgb"},
    {"layer=terrarium", "layer=hillshade", "layer=relief"},
    {"depth=8", "depth=32"},
    {"range=0.2,0.9"},
    {"elevation=-100,500"},
    {"precision=20"},
    {"bump=0.5"},
    {"convention=directx"},
    {"exaggeration=3"},
};

static void write_random_query(uint64_t *state, char query[NT_QUERY_SIZE])
{
    nt_writer writer = nt_writer_on(query, NT_QUERY_SIZE);
    nt_write(&writer, "size=24&format=raw");
    for (size_t i = 0; i < NT_COUNT(variations); i++) {
        const char *choice = variations[i][random_integer(state, 0, 2)];
        if (choice != NULL && random_integer(state, 0, 1)) {
            nt_write(&writer, "&");
            nt_write(&writer, choice);
        }
    }
}

static nt_bytes render(nt_renderer *renderer, const nt_spec *spec)
{
    nt_bytes file = {0};
    ck_assert_msg(nt_spec_admit(spec, server_limits(), &error) &&
                      nt_render_tile(renderer, spec, &file, &error),
                  "%s", error.detail);
    return file;
}

/* Undoes the resetting of the noise parameters that have no effect. */
static void restore_given_noise(nt_spec *spec, const char *query)
{
    argument_list list = split_query(query);
    for (const nt_argument *argument = list.items; argument < list.items + list.count; argument++) {
        const nt_option *option =
            nt_option_find(nt_fractal_options, NT_FRACTAL_URL_OPTIONS, argument->name, NULL, NULL);
        ck_assert(!option ||
                  nt_option_parse(option, argument->value, &spec->field.fractal, &error));
    }
}

START_TEST(what_the_query_leaves_out_has_no_effect)
{
    nt_renderer *renderer = nt_renderer_create(nt_isa_best());
    uint64_t state = 7;
    for (int compared = 0; compared < 1500;) {
        char query[NT_QUERY_SIZE];
        nt_spec asked;
        write_random_query(&state, query);
        if (!parse_query(&asked, query, &error)) {
            continue;
        }
        char key[NT_QUERY_SIZE];
        nt_spec_query(&asked, key);
        nt_spec canonical = spec_of_query(key);
        ck_assert_str_eq(key_of(&canonical), key);

        restore_given_noise(&asked, query);
        nt_bytes a = render(renderer, &asked);
        nt_bytes b = render(renderer, &canonical);
        ck_assert_msg(a.size == b.size && memcmp(a.data, b.data, a.size) == 0, "%s", query);
        free(a.data);
        free(b.data);
        compared++;
    }
    nt_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, spellings_of_a_tile_share_its_query, 0, NT_COUNT(spellings));
    tcase_add_loop_test(tests, a_refusal_names_its_parameter, 0, NT_COUNT(refusals));
    tcase_add_test(tests, a_world_brings_defaults_and_a_revision);
    tcase_add_test(tests, a_path_gives_the_position);
    tcase_add_test(tests, the_rules_bound_size_and_work);
    tcase_add_test(tests, the_table_is_sound);
    tcase_add_test(tests, what_the_query_leaves_out_has_no_effect);
}
