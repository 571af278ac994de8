/* The library's own behaviour. installed.test.mjs compares its samples with the server's. */
#include "base/common.h"
#include "simd/subnormals.h"
#include "support/contains.h"
#include "support/support.h"

#include <fenv.h>
#include <math.h>
#include <noisetile.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static noisetile_terrain *open_terrain(const char *query)
{
    noisetile_error error;
    noisetile_terrain *terrain = noisetile_open(query, &error);
    ck_assert_msg(terrain, "%s: %s", query, error.message);
    return terrain;
}

typedef struct {
    uint8_t bytes[16 * 16 * 4];
} picture;

static picture draw(const char *terrain_query, const char *query)
{
    picture drawn = {0};
    noisetile_error error;
    noisetile_terrain *terrain = open_terrain(terrain_query);
    ck_assert_msg(noisetile_fill(terrain, query, &drawn, sizeof drawn, &error) == NOISETILE_OK,
                  "%s: %s", query, error.message);
    noisetile_close(terrain);
    return drawn;
}

static const char *const same_queries[][3] = {
    {"size=16&seed=1&time=3", "SEED=2", "size=16&seed=2&time=3"},
    {"size=16&seed=1", "seed=", "size=16"},
    {"?size=16&centre=1,2&extent=9", "center=3%2C4", "size=16&center=3,4&extent=9"},
    {"world=moon&size=16&format=png", "world=Moon&depth=32&_rev=1", "world=moon&size=16&depth=32"},
    {"world=haven&size=16&drainage_mb=0", NULL, "world=haven&size=16"},
};

START_TEST(a_call_amends_its_terrains_query)
{
    const picture amended = draw(same_queries[_i][0], same_queries[_i][1]);
    const picture other = draw(NULL, "size=16&seed=99");
    const picture expected = draw(same_queries[_i][2], NULL);
    ck_assert_mem_eq(&amended, &expected, sizeof amended);
    ck_assert_mem_ne(&amended, &other, sizeof amended);
}
END_TEST

START_TEST(the_shape_is_what_gets_filled)
{
    noisetile_terrain *terrain = open_terrain("width=8000&layer=normal&depth=16");
    const char *query = "center=0,0&extent=700,330&resolution=10";
    noisetile_shape shape;
    ck_assert(noisetile_shape_of(terrain, query, &shape, NULL) == NOISETILE_OK);
    ck_assert(shape.width == 70 && shape.height == 33 && shape.channels == 3 && shape.depth == 16);
    ck_assert_uint_eq(shape.size, (size_t)70 * 33 * 6);
    ck_assert_double_eq_tol(shape.extent[0], 700, 1e-9);
    ck_assert_double_eq_tol(shape.extent[1], 330, 1e-9);

    uint16_t *pixels = calloc(1, shape.size);
    noisetile_error error;
    ck_assert(noisetile_fill(terrain, query, pixels, shape.size - 1, &error) != NOISETILE_OK);
    assert_contains(error.message, "room for 13860 bytes, not 13859");
    ck_assert_uint_eq(pixels[2], 0);
    ck_assert(noisetile_fill(terrain, query, pixels, shape.size, &error) == NOISETILE_OK);
    ck_assert_uint_gt(pixels[shape.size / 2 - 1], 0x8000); /* a normal points up */
    free(pixels);
    noisetile_close(terrain);
}
END_TEST

/* A step of each place to the east and to the south, in its own units and in metres. */
static const struct {
    const char *query;
    double place[2], step[2], metres[2];
} slopes[] = {
    {"width=8000&wavelength=900&octaves=2", {1234, -567}, {0.5, 0.5}, {0.5, 0.5}},
    {"surface=sphere&width=36000&frequency=40&octaves=2", {25, 60}, {0.01, -0.005}, {0.5, 0.5}},
};

START_TEST(gradients_are_the_rise_to_the_east_and_south)
{
    noisetile_terrain *terrain = open_terrain(slopes[_i].query);
    for (int axis = 0; axis < 2; axis++) {
        double places[3][2], elevations[3], gradients[3][2];
        for (int i = 0; i < 3; i++) {
            memcpy(places[i], slopes[_i].place, sizeof places[i]);
            places[i][axis] += (i - 1) * slopes[_i].step[axis];
        }
        ck_assert(noisetile_sample(terrain, NULL, places[0], 3, elevations, gradients[0], NULL,
                                   NULL) == NOISETILE_OK);
        ck_assert(fabs(gradients[1][axis]) > 0.02);
        ck_assert_double_eq_tol(gradients[1][axis],
                                (elevations[2] - elevations[0]) / 2 / slopes[_i].metres[axis],
                                5e-3);
    }
    noisetile_close(terrain);
}
END_TEST

START_TEST(listed_things_stand_on_the_ground_of_their_window)
{
    noisetile_terrain *island = open_terrain("world=haven");
    noisetile_thing *things;
    size_t count;
    ck_assert(noisetile_scatter(island, "center=3000,5000&extent=60", &things, &count, NULL) ==
              NOISETILE_OK);
    ck_assert_uint_gt(count, 20);
    for (const noisetile_thing *thing = things; thing < things + count; thing++) {
        double ground;
        ck_assert(noisetile_sample(island, NULL, thing->place, 1, &ground, NULL, NULL, NULL) ==
                  NOISETILE_OK);
        ck_assert_double_eq_tol(thing->elevation, ground, 1);
        ck_assert(fabs(thing->place[0] - 3000) <= 30 && fabs(thing->place[1] - 5000) <= 30);
        ck_assert(thing->size > 0.5 && thing->size < 16 && strlen(thing->kind) > 3);
    }
    noisetile_free(things);
    ck_assert(noisetile_scatter(island, "center=10,10&extent=60", &things, &count, NULL) ==
              NOISETILE_OK);
    ck_assert(things == NULL && count == 0);
    ck_assert(noisetile_scatter(island, "z=0", &things, &count, NULL) == NOISETILE_BAD_INPUT);
    ck_assert(noisetile_scatter(island, "z=9", NULL, &count, NULL) == NOISETILE_BAD_INPUT);
    noisetile_close(island);
}
END_TEST

static void assert_refused(const noisetile_error *error, const char *parameter, const char *cause)
{
    ck_assert_int_eq(error->status, NOISETILE_BAD_INPUT);
    assert_contains(error->message, cause);
    ck_assert_str_eq(error->parameter, parameter);
}

START_TEST(a_bad_terrain_is_refused_with_its_cause)
{
    static const char *const queries[][3] = {
        {"octave=3", "octave", "did you mean \"octaves\""},
        {"world=tera", "world", "\"terra\""},
        {"world=earth&octaves=3", "octaves", "with a world"},
        {"drainage_mb=-1", "drainage_mb", "from 0 to"},
    };
    noisetile_error error;
    for (size_t i = 0; i < NT_COUNT(queries); i++) {
        ck_assert_ptr_null(noisetile_open(queries[i][0], NULL));
        ck_assert_ptr_null(noisetile_open(queries[i][0], &error));
        assert_refused(&error, queries[i][1], queries[i][2]);
    }
    char endless[5000] = {0};
    ck_assert_ptr_null(noisetile_open(memset(endless, '_', sizeof endless - 1), &error));
    assert_refused(&error, "", "at most 4095 bytes");

    const char world[] =
        "{\"version\": 1, \"output\": \"a\",\n\"nodes\": {\"a\": {\"image\": \"a.png\"}}}";
    ck_assert_ptr_null(noisetile_open_world(NULL, world, sizeof world - 2, NULL, 0, &error));
    assert_refused(&error, "", "the world: line 2: the JSON ends too soon");
    ck_assert_ptr_null(noisetile_open_world(NULL, world, strlen(world), NULL, 0, &error));
    assert_contains(error.message, "a.png: no picture of this name was given");
    const noisetile_picture text = {"a.png", world, sizeof world};
    ck_assert_ptr_null(noisetile_open_world(NULL, world, strlen(world), &text, 1, &error));
    assert_contains(error.message, "not a PNG");
}
END_TEST

START_TEST(a_bad_call_is_refused_with_its_cause)
{
    noisetile_terrain *earth = open_terrain("world=earth");
    noisetile_shape shape;
    noisetile_error error;
    noisetile_shape_of(earth, "world=moon", &shape, &error);
    assert_refused(&error, "world", "keeps the world");
    noisetile_shape_of(earth, "layer=vector", &shape, &error);
    assert_refused(&error, "layer", "no pixels");
    noisetile_shape_of(earth, "size=16386", &shape, &error);
    assert_refused(&error, "size", "16385");
    noisetile_shape_of(NULL, NULL, &shape, &error);
    assert_refused(&error, "", "the terrain is NULL");

    void *file = &error;
    size_t size;
    noisetile_encode(earth, "format=jpeg", &file, &size, &error);
    assert_refused(&error, "format", "tiff");
    ck_assert_ptr_null(file);
    ck_assert_int_eq(noisetile_encode(earth, "format=tiff&size=8", &file, &size, &error), 0);
    ck_assert_mem_eq(file, "II*", 4);
    noisetile_free(file);

    double out[2];
    noisetile_sample(earth, NULL, (double[]){0, 0, 0, 91}, 2, out, NULL, NULL, &error);
    assert_refused(&error, "path", "place 2 must be lon,lat");
    noisetile_sample(earth, NULL, (double[]){NAN, 0}, 1, out, NULL, NULL, &error);
    assert_refused(&error, "path", "place 1 must be");
    noisetile_sample(earth, NULL, (double[]){0, 0}, 1, NULL, NULL, out, &error);
    assert_refused(&error, "channels", "name the nodes");
    ck_assert(noisetile_sample(earth, NULL, NULL, 0, NULL, NULL, NULL, NULL) == NOISETILE_OK);
    noisetile_close(earth);
}
END_TEST

START_TEST(the_hosts_float_mode_changes_nothing_and_is_kept)
{
    const char *query = "world=earth&size=16&depth=32&center=10.1,20.2&extent=30000.3";
    const picture expected = draw(query, NULL);
    fesetround(FE_UPWARD);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    nt_flush_subnormals();
    const uint64_t mode = nt_float_mode();
    const picture found = draw(query, NULL);
    ck_assert_uint_eq(nt_float_mode(), mode);
    fesetenv(FE_DFL_ENV);
    ck_assert_mem_eq(&found, &expected, sizeof found);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_call_amends_its_terrains_query, 0, NT_COUNT(same_queries));
    tcase_add_test(tests, the_shape_is_what_gets_filled);
    tcase_add_loop_test(tests, gradients_are_the_rise_to_the_east_and_south, 0, NT_COUNT(slopes));
    tcase_add_test(tests, listed_things_stand_on_the_ground_of_their_window);
    tcase_add_test(tests, a_bad_terrain_is_refused_with_its_cause);
    tcase_add_test(tests, a_bad_call_is_refused_with_its_cause);
    tcase_add_test(tests, the_hosts_float_mode_changes_nothing_and_is_kept);
}
