/* Sampling graphs: each operator, warps, masks and streams, then random worlds. */
#include "graphs.h"
#include "support/field.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { PROBES = 24 };

static const nt_window wide_view = {1, 1, 0, 100};

/* Heights against the reference, and slopes against its differences where it has no crease. */
static void compare(const char *nodes, const nt_field *field, const nt_window *window,
                    uint64_t *state)
{
    const double step = 1e-8;
    char *text = text_of_nodes(nodes);
    cJSON *json = cJSON_Parse(text);
    nt_sample *samples = sample_tile(nt_isa_best(), field, window, true);
    int creases = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        const int64_t pixel = random_integer(state, 0, window->size * window->size - 1);
        const wide u = reference_coordinate(window, 0, pixel % window->size);
        const wide v = reference_coordinate(window, 1, pixel / window->size);
        const double resolution = reference_resolution(field->surface, window, v);
        const double h = reference_world(json, field, resolution, u, v);
        ck_assert_double_eq_tol(samples[pixel].h, h, 2e-5);

        const double slopes[] = {samples[pixel].du, samples[pixel].dv};
        const double allowed = 2e-3 * (1 + hypot(slopes[0], slopes[1]));
        for (int axis = 0; axis < 2; axis++) {
            const wide du = axis == 0 ? step : 0;
            const wide dv = axis == 1 ? step : 0;
            double ahead = (reference_world(json, field, resolution, u + du, v + dv) - h) / step;
            double behind = (h - reference_world(json, field, resolution, u - du, v - dv)) / step;
            if (fabs(ahead - behind) > allowed) {
                creases++;
            } else {
                ck_assert_double_eq_tol(slopes[axis], (ahead + behind) / 2, allowed);
            }
        }
    }
    ck_assert_int_le(creases, 2);
    cJSON_Delete(json);
    free(text);
    free(samples);
}

#define INPUTS                                                                 \
    "'a': {'type': 'perlin', 'octaves': 2, 'frequency': 9, 'range': [-2, 2]}," \
    "'b': {'type': 'simplex', 'octaves': 1, 'range': [1, -1]},"                \
    "'c': {'type': 'value', 'octaves': 1, 'frequency': 13, 'range': [-1, 2]},"

#define FAINT "'faint': {'multiply': ['c', 0.001]},"

static const char *const operators[] = {
    INPUTS "'out': {'add': ['a', 'b', -0.5]}",
    INPUTS "'out': {'subtract': ['a', 'b']}",
    INPUTS "'out': {'multiply': ['a', 'b', 'c']}",
    INPUTS "'out': {'multiply': ['a', 9]}", /* past the elevations, so it is clamped */
    INPUTS "'out': {'min': ['a', 'b', 0.1]}",
    INPUTS "'out': {'max': ['a', 'b', -0.1]}",
    INPUTS "'out': {'blend': ['a', 'b'], 'by': 'c'}",
    /* Masks that are almost settled, and must not be skipped. */
    INPUTS FAINT "'out': {'blend': ['a', 1000], 'by': 'faint'}",
    INPUTS FAINT "'most': {'subtract': [1, 'faint']}, 'out': {'blend': [300, 'a'], 'by': 'most'}",
    INPUTS FAINT "'out': {'multiply': ['faint', 1000]}",
    INPUTS "'out': {'smoothstep': 'a', 'from': -0.3, 'to': 0.4}",
    INPUTS "'out': {'smoothstep': 'a', 'from': 0.4, 'to': -0.3}",
    INPUTS "'out': {'curve': 'a', 'points': [[-0.3, 2], [0.4, -1]]}",
    INPUTS "'out': {'curve': 'a', 'points': [[-0.6, -3], [-0.4, -2], [0, -1.8], [0.1, 1], "
           "[0.25, 1], [0.4, 3], [0.6, 0]]}",
    INPUTS "'out': {'terrace': 'a', 'step': 0.3, 'sharpness': 0}",
    INPUTS "'out': {'terrace': 'a', 'step': 0.3}",
    INPUTS "'out': {'terrace': 'a', 'step': 0.4, 'sharpness': 1}",
    INPUTS "'out': {'warp': 'a', 'distance': 0.05, 'frequency': 3, 'octaves': 8}",
    INPUTS "'out': {'warp': 'a', 'distance': 0.05, 'frequency': 3, 'octaves': 2, 'repeat': 'xy'}",
    INPUTS "'inner': {'warp': 'a', 'distance': 0.03, 'frequency': 7, 'octaves': 3},"
           "'both': {'add': ['inner', 'a']},"
           "'out': {'warp': 'both', 'distance': 0.1, 'frequency': 2.5, 'octaves': 2}",
    INPUTS "'out': {'warp': 'a', 'metres': 0.4, 'wavelength': 2.5, 'seed': 77}",
    "'out': {'type': 'simplex', 'wavelength': 1.5, 'octaves': 2, 'seed': -3, 'range': [-2, 2]}",
    INPUTS "'out': {'abs': 'a'}",
    INPUTS "'wide': {'multiply': ['a', 9]}, 'out': {'sine': 'wide'}",
    INPUTS "'d': {'add': ['c', 1.5]}, 'out': {'divide': ['a', 'd']}",
    INPUTS "'d': {'add': ['c', -2.5]}, 'out': {'divide': ['a', 'd']}",
    INPUTS "'base': {'add': ['b', 1.1]}, 'out': {'power': ['base', 'c']}",
    INPUTS "'out': {'power': ['a', 1.7]}",
    INPUTS "'out': {'power': ['a', 2]}",
    INPUTS "'out': {'power': ['a', 3]}",
    INPUTS "'out': {'min': ['a', 'b', 0.1], 'smooth': 0.6}",
    INPUTS "'out': {'max': ['a', 'b'], 'smooth': 0.6}",
    INPUTS "'out': {'transform': 'a', 'scale': [2, 0.5], 'rotate': 30, 'offset': [1, -2], 'about': "
           "[3, 5]}",
    "'n': {'type': 'perlin', 'range': [-2, 2]}, 'out': {'transform': 'n', 'scale': 0.3}",
    "'x': {'coordinate': 'x'}, 'out': {'subtract': ['x', 5]}",
    "'y': {'coordinate': 'y'}, 'out': {'subtract': ['y', 2]}",
    "'lon': {'coordinate': 'lon'}, 'out': {'multiply': ['lon', 0.02]}",
    "'lat': {'coordinate': 'lat'}, 'out': {'multiply': ['lat', 0.04]}",
    "'out': {'image': 'a.png', 'range': [-3, 2]}",
    "'out': {'image': 'a.png', 'range': [3, -2], 'bounds': [5, 1, 7, 3]}",
    "'i': {'image': 'a.png', 'range': [-3, 3], 'bounds': [3, 2, 6, 5]},"
    "'w': {'warp': 'i', 'metres': 0.2, 'wavelength': 2},"
    "'out': {'transform': 'w', 'scale': [0.8, 1.3], 'rotate': 40, 'about': [4, 4], 'offset': [2, "
    "-2]}",
    "'out': {'distance_to': [[6, 2.5]]}",
    "'out': {'distance_to': [[4.5, 3.5], [6, 3], [6, 3], [7, 1.5]]}",
    "'d': {'distance_to': [[4, 4], [5, 4]]}, 'w': {'warp': 'd', 'metres': 0.2, 'wavelength': 2},"
    "'t': {'transform': 'w', 'scale': 2, 'rotate': 70, 'about': [4, 4], 'offset': [1, -1]},"
    "'out': {'transform': 't', 'scale': [0.8, 1.3], 'about': [6, 3]}",
};

START_TEST(operators_follow_their_formulas)
{
    nt_world world = world_of_nodes(operators[_i]);
    uint64_t state = (uint64_t)_i;
    for (nt_surface surface = NT_PLANE; surface <= NT_SPHERE; surface++) {
        const nt_field field = {world.graph, .surface = surface, .seed = _i};
        compare(operators[_i], &field, &wide_view, &state);
        assert_instruction_sets_agree(&field, &wide_view);
    }
    nt_world_clear(&world);
}
END_TEST

static nt_field field_in(const nt_world *world, uint64_t *state)
{
    nt_field field = random_field(state);
    field.graph = world->graph;
    return field;
}

START_TEST(random_worlds_match_the_reference)
{
    uint64_t state = 100 + (uint64_t)_i;
    for (int i = 0; i < 8; i++) {
        const char *nodes = random_nodes(&state);
        nt_world world = world_of_nodes(nodes);
        const nt_field field = field_in(&world, &state);
        nt_window window = random_window(&state, field.surface, 2, 12);
        window.x %= 10000;
        window.y %= 10000;
        compare(nodes, &field, &window, &state);
        nt_world_clear(&world);
    }
}
END_TEST

START_TEST(random_worlds_are_the_same_from_any_tile_and_instruction_set)
{
    uint64_t state = 200 + (uint64_t)_i;
    for (int i = 0; i < 10; i++) {
        const char *nodes = random_nodes(&state);
        nt_world world = world_of_nodes(nodes);
        const nt_field field = field_in(&world, &state);
        const nt_window window = random_window(&state, field.surface, 1, 22);
        assert_instruction_sets_agree(&field, &window);
        assert_tile_equals_children(&field, &window);
        nt_world_clear(&world);
    }
}
END_TEST

static bool same_terrain(const char *first, const char *second, const nt_window *window)
{
    nt_world worlds[] = {world_of_nodes(first), world_of_nodes(second)};
    nt_sample *tiles[2];
    for (int i = 0; i < 2; i++) {
        tiles[i] = sample_tile(nt_isa_best(), &(nt_field){worlds[i].graph}, window, true);
        nt_world_clear(&worlds[i]);
    }
    const size_t size = (size_t)(window->size * window->size) * sizeof(nt_sample);
    const bool same = memcmp(tiles[0], tiles[1], size) == 0;
    free(tiles[0]);
    free(tiles[1]);
    return same;
}

#define MASKED                                                                          \
    INPUTS "'steep': {'multiply': ['b', 5]}, 'mask': {'blend': [0, 1], 'by': 'steep'}," \
           "'rest': {'subtract': [1, 'mask']},"

/* Only a first factor is tried as a mask, so the second world of each pair skips nothing. */
START_TEST(skipping_a_masked_branch_changes_no_bit)
{
    const nt_window window = {0, 0, 0,
                              1000}; /* some blocks lie on each side of the mask, some across */
    ck_assert(same_terrain(MASKED "'out': {'multiply': ['mask', 'a']}",
                           MASKED "'out': {'multiply': ['a', 'mask']}", &window));
    ck_assert(same_terrain(MASKED "'out': {'blend': ['a', 'c'], 'by': 'mask'}",
                           MASKED "'low': {'multiply': ['a', 'rest']},"
                                  "'high': {'multiply': ['c', 'mask']},"
                                  "'out': {'add': ['low', 'high']}",
                           &window));
}
END_TEST

#define HILLS "'hills': {'type': 'perlin'},"
#define BENT(name) "'" name "': {'warp': 'hills', 'distance': 0.1, 'frequency': 3},"
#define OUT(name) "'out': {'add': ['" name "', 0]}"

START_TEST(a_stream_comes_from_the_name_and_not_the_place)
{
    const char *plain = HILLS BENT("bent") OUT("bent");
    ck_assert(same_terrain(plain, BENT("bent") INPUTS HILLS OUT("bent"), &wide_view));
    ck_assert(same_terrain(plain,
                           INPUTS HILLS BENT("bent")
                               BENT("other") "'out': {'max': ['far', 'bent']},"
                                             "'far': {'add': ['a', 'other', -9]}",
                           &wide_view));
    ck_assert(!same_terrain(plain, HILLS BENT("curved") OUT("curved"), &wide_view));
    ck_assert(
        !same_terrain(HILLS OUT("hills"), "'dales': {'type': 'perlin'}," OUT("dales"), &wide_view));
}
END_TEST

/* The parser's limits are meant to keep every value and slope within a float. */
START_TEST(extreme_worlds_stay_finite)
{
    static const char *const extremes[] = {
        INPUTS "'big': {'multiply': ['a', 1e9, 9]}, 'out': {'smoothstep': 'big', 'from': 0, "
               "'to': 1e-5}",
        INPUTS "'out': {'curve': 'a', 'points': [[-1e9, 1e9], [0, -1e9], [1e-5, 1e9], [1e9, 0]]}",
        INPUTS "'out': {'terrace': 'b', 'step': 1e-6, 'sharpness': 1}",
        INPUTS "'out': {'warp': 'a', 'distance': 1, 'frequency': 16777216, 'octaves': 8}",
        "'out': {'type': 'cellular', 'range': [1e9, -1e9], 'fractal': 'billow', 'rounding': 1}",
        "'out': {'type': 'simplex', 'eroded': true, 'max_octaves': 12, 'gain': 0.95, "
        "'lacunarity': 4, 'warp': 4, 'frequency': 0.001}",
        "'out': {'type': 'simplex', 'eroded': true, 'max_octaves': 3, 'gain': 0, 'taper': 0.5}",
        "'out': {'add': [0, 0]}",
        "'out': {'divide': [0, 0]}",
        INPUTS "'zero': {'max': ['b', 0]}, 'out': {'divide': ['a', 'zero']}",
        INPUTS "'out': {'divide': [1e9, 'a']}",
        INPUTS "'zero': {'max': ['b', 0]}, 'out': {'power': ['zero', 'a']}",
        INPUTS "'big': {'multiply': ['c', 1e9]}, 'out': {'power': ['a', 'big']}",
        INPUTS "'big': {'multiply': ['c', 1e9, 400]}, 'out': {'sine': 'big'}",
        "'lon': {'coordinate': 'lon'}, 'out': {'transform': 'lon', 'scale': [1e-6, 1e6], 'rotate': "
        "90}",
        "'y': {'coordinate': 'y'}, 'out': {'warp': 'y', 'distance': 1, 'frequency': 2}",
        "'out': {'distance_to': [[4, 4], [4, 4], [1e9, -1e9]]}",
    };
    static const nt_window windows[] = {{0, 0, 0, 1}, {0, 0, 0, 70}, {20, 77777, 0, 70}};
    for (size_t i = 0; i < NT_COUNT(extremes) * NT_COUNT(windows); i++) {
        nt_world world = world_of_nodes(extremes[i / NT_COUNT(windows)]);
        const nt_window *window = &windows[i % NT_COUNT(windows)];
        const nt_field field = {world.graph, .surface = _i};
        ck_assert_msg(is_admitted(&field, window), "case %zu", i);
        nt_sample *samples = sample_tile(nt_isa_best(), &field, window, true);
        bool sound = true;
        for (nt_sample *at = samples; at < samples + window->size * window->size; at++) {
            sound = sound && at->h >= 0 && at->h <= 1 && hypot(at->du, at->dv) <= 0x1p60;
        }
        ck_assert_msg(sound, "case %zu", i);
        free(samples);
        nt_world_clear(&world);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, operators_follow_their_formulas, 0, NT_COUNT(operators));
    tcase_add_loop_test(tests, random_worlds_match_the_reference, 0, 6);
    tcase_add_loop_test(tests, random_worlds_are_the_same_from_any_tile_and_instruction_set, 0, 4);
    tcase_add_test(tests, skipping_a_masked_branch_changes_no_bit);
    tcase_add_test(tests, a_stream_comes_from_the_name_and_not_the_place);
    tcase_add_loop_test(tests, extreme_worlds_stay_finite, NT_PLANE, NT_SPHERE + 1);
}
