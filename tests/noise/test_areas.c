/* Windows in every coordinate system, against the reference and the textbook's inverse projections.
 */
#include "geo/georeference.h"
#include "reference.h"
#include "support/field.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

#define RADIANS (M_PI / 180)

/* The longitude and latitude, in radians, of a point of an azimuthal map. */
static void invert_azimuthal(const nt_georeference *map, double x, double y, double angles[2])
{
    const double rho = fmax(hypot(x, y), 1e-300);
    const double c =
        map->crs == NT_CRS_GNOMONIC ? atan(rho / map->radius) : 2 * atan(rho / map->radius / 2);
    const double origin = map->origin[1] * RADIANS;
    const double east = x / rho * sin(c);
    const double outwards = cos(origin) * cos(c) - y / rho * sin(origin) * sin(c);
    angles[0] = map->origin[0] * RADIANS + atan2(east, outwards);
    angles[1] = atan2(cos(c) * sin(origin) + y / rho * sin(c) * cos(origin), hypot(east, outwards));
}

/* Where a GIS would put a pixel, which need not be whole, on ground of width 1. */
static void locate(const nt_field *field, const nt_window *window, double column, double row,
                   double position[3])
{
    const nt_georeference map = nt_georeference_of(window, (nt_ground){field->surface, 1});
    const double inset = window->edge == NT_EDGE_CENTER ? 0.5 : 0;
    const double x = map.corner[0] + (column + inset) * map.pitch[0];
    const double y = map.corner[1] - (row + inset) * map.pitch[1];
    double angles[2] = {x * RADIANS, y * RADIANS};
    if (map.crs == NT_CRS_MERCATOR) {
        angles[0] = x / map.radius;
        angles[1] = atan(sinh(y / map.radius));
    } else if (nt_is_azimuthal(map.crs)) {
        invert_azimuthal(&map, x, y, angles);
    }
    const bool flat = map.crs == NT_CRS_PLANE;
    position[0] = flat ? x : map.radius * cos(angles[1]) * cos(angles[0]);
    position[1] = flat ? -y : map.radius * cos(angles[1]) * sin(angles[0]);
    position[2] = flat ? 0 : map.radius * sin(angles[1]);
}

static void normalise(double v[3])
{
    const double length = sqrt(reference_dot(v, v));
    for (int i = 0; i < 3; i++) {
        v[i] /= length;
    }
}

/* The ground's direction to the next column; and that to the next row, made square to it. */
static void find_axes(const nt_field *field, const nt_window *window, int column, int row,
                      double axes[2][3])
{
    for (int way = 0; way < 2; way++) {
        const double step[] = {way == 0 ? 0.01 : 0, way == 1 ? 0.01 : 0};
        double ahead[3], behind[3];
        locate(field, window, column + step[0], row + step[1], ahead);
        locate(field, window, column - step[0], row - step[1], behind);
        for (int i = 0; i < 3; i++) {
            axes[way][i] = ahead[i] - behind[i];
        }
        const double along_first = way == 1 ? reference_dot(axes[0], axes[1]) : 0;
        for (int i = 0; i < 3; i++) {
            axes[way][i] -= along_first * axes[0][i];
        }
        normalise(axes[way]);
    }
}

static double height_near(const nt_field *field, double detail, const double at[3],
                          const double direction[3], double distance)
{
    wide moved[3];
    for (int i = 0; i < 3; i++) {
        moved[i] = at[i] + (wide)distance * direction[i];
    }
    return reference_fractal(&(reference_source){field}, detail, moved);
}

static void probe(const nt_field *field, const nt_window *window, const nt_sample *samples,
                  int column, int row)
{
    double at[3], axes[2][3];
    locate(field, window, column, row, at);
    find_axes(field, window, column, row, axes);
    const double scale = fmax(hypot(at[0], at[1]) * 2 * M_PI, 1 / cosh(M_PI));
    const double detail = nt_window_detail(window) /
                          (nt_detail_follows_latitude(window) ? scale : window->area.map_scale);
    const nt_sample *sample = &samples[row * window->size + column];
    ck_assert_double_eq_tol(sample->h, height_near(field, detail, at, axes[0], 0), 1e-5);
    const double step = 1e-4 / detail;
    for (int way = 0; way < 2; way++) {
        const double slope = (height_near(field, detail, at, axes[way], step) -
                              height_near(field, detail, at, axes[way], -step)) /
                             (2 * step);
        ck_assert_double_eq_tol(way == 0 ? sample->du : sample->dv, slope, 0.02);
    }
}

static nt_area random_area(uint64_t *state, nt_crs crs)
{
    const double side = exp2(random_number(state, -11, -2.5));
    const double extent[] = {side, side * random_number(state, 0.5, 2)};
    const double latitude = crs == NT_CRS_STEREOGRAPHIC ? 90 : 20;
    const double centre[] = {random_number(state, -180, 180),
                             random_number(state, -latitude, latitude)};
    return crs == NT_CRS_GNOMONIC ? nt_area_of_face(random_integer(state, NT_PX, NT_NZ))
                                  : nt_area_around(crs, centre, extent);
}

static nt_field smooth_field(uint64_t *state, nt_crs crs)
{
    nt_field field = plain_field(random_integer(state, NT_VALUE, NT_SIMPLEX),
                                 crs == NT_CRS_PLANE ? NT_PLANE : NT_SPHERE);
    field.seed = random_integer(state, 0, 1000);
    field.fractal.warp = random_integer(state, 0, 2) == 0 ? 0.5 : 0;
    field.fractal.eroded = field.fractal.type == NT_SIMPLEX && random_integer(state, 0, 1) == 0;
    field.fractal.max_octaves = field.fractal.eroded ? 6 : 0;
    return field;
}

static void compare(const nt_field *field, const nt_window *window, uint64_t *state)
{
    nt_sample *samples = sample_tile(nt_isa_best(), field, window, true);
    for (int i = 0; i < 10; i++) {
        probe(field, window, samples, (int)random_integer(state, 0, window->size - 1),
              (int)random_integer(state, 0, nt_window_pixels(window, 1) - 1));
    }
    free(samples);
    assert_instruction_sets_agree(field, window);
}

START_TEST(heights_and_slopes_are_those_of_the_place)
{
    uint64_t state = (uint64_t)_i;
    const nt_crs crs = NT_CRS_PLANE + _i % NT_CRS_GNOMONIC;
    const nt_field field = smooth_field(&state, crs);
    nt_window window = {.area = random_area(&state, crs)};
    window.size = random_integer(&state, 30, 140);
    window.height = random_integer(&state, 30, 140);
    window.edge = random_integer(&state, NT_EDGE_CENTER, NT_EDGE_SHARED);
    window.detail = _i % 3 == 0 ? nt_window_resolution(&window) / 3 : 0;
    compare(&field, &window, &state);
}
END_TEST

START_TEST(square_pixels_on_the_plane_lie_on_its_grid)
{
    uint64_t state = (uint64_t)_i;
    const nt_field field = smooth_field(&state, NT_CRS_PLANE);
    const nt_window window = {
        .size = 150,
        .height = 30,
        .area = nt_area_around(NT_CRS_PLANE, (double[]){-3.3, 0.7}, (double[]){0.15, 0.03})};
    ck_assert(nt_window_is_on_grid(&window));
    compare(&field, &window, &state);
}
END_TEST

START_TEST(the_whole_planet_is_sampled_to_its_poles)
{
    uint64_t state = (uint64_t)_i;
    const nt_field field = smooth_field(&state, NT_CRS_GEOGRAPHIC);
    const nt_window window = {
        .size = 160,
        .height = 80,
        .detail = _i % 2 == 0 ? 0 : 64,
        .area = nt_area_of_box(NT_CRS_GEOGRAPHIC, (double[]){-180, -90, 180, 90})};
    nt_sample *samples = sample_tile(nt_isa_best(), &field, &window, true);
    for (int row = 0; row < 80; row++) {
        probe(&field, &window, samples, 2 * row, row);
    }
    free(samples);
}
END_TEST

/* OpenGL's table: the direction of a face's texel (s, t), each from -1 to 1. */
START_TEST(faces_are_those_of_opengl)
{
    const double s = 0.5, t = -0.25;
    const double directions[][3] = {
        [NT_PX] = {1, -t, -s}, [NT_NX] = {-1, -t, s}, [NT_PY] = {s, 1, t},
        [NT_NY] = {s, -1, -t}, [NT_PZ] = {s, -t, 1},  [NT_NZ] = {-s, -t, -1}};
    const nt_window window = {.size = 9, .edge = NT_EDGE_SHARED, .area = nt_area_of_face(_i)};
    double at[3];
    locate(&(nt_field){.surface = NT_SPHERE}, &window, 6, 3, at);
    const double length = 2 * M_PI * sqrt(1 + s * s + t * t);
    for (int axis = 0; axis < 3; axis++) {
        ck_assert_double_eq_tol(at[(axis + 1) % 3] * length, directions[_i][axis], 1e-12);
    }
}
END_TEST

START_TEST(an_area_has_the_box_that_holds_it)
{
    double box[4];
    nt_area area = nt_area_of_face(NT_PY);
    nt_area_box(&area, box);
    ck_assert(box[0] == -180 && box[2] == 180 && box[3] == 90);
    ck_assert_double_eq_tol(box[1], atan(M_SQRT1_2) / RADIANS, 1e-9);

    const double across[] = {170, -20, -175, -10};
    for (nt_crs crs = NT_CRS_MERCATOR; crs <= NT_CRS_STEREOGRAPHIC; crs++) {
        area = nt_area_of_box(crs, across);
        nt_area_box(&area, box);
        const double margins[] = {170 - box[0], -20 - box[1], box[2] - 185, box[3] + 10};
        for (int side = 0; side < 4; side++) {
            ck_assert_double_gt(margins[side], -1e-9);
            ck_assert_double_lt(margins[side], crs == NT_CRS_STEREOGRAPHIC ? 0.5 : 1e-9);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, heights_and_slopes_are_those_of_the_place, 0, 60);
    tcase_add_loop_test(tests, square_pixels_on_the_plane_lie_on_its_grid, 0, 4);
    tcase_add_loop_test(tests, the_whole_planet_is_sampled_to_its_poles, 0, 6);
    tcase_add_loop_test(tests, faces_are_those_of_opengl, NT_PX, NT_NZ + 1);
    tcase_add_test(tests, an_area_has_the_box_that_holds_it);
}
