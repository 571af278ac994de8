/* Rivers, lakes and sites of every size, at seeded places on land, keep the lattice's laws. */
#include "geo/mercator.h"
#include "subject.h"

#include <stdio.h>

enum { RIVER, LAKE, FIXED_LAKE, SITE, KINDS, PLACES = 6 };

static const char *const forms[KINDS] = {"\"river\"", "\"lake\"", "\"lake\", \"level\": 300",
                                         "\"level\""};

/* A line with a bend, or a triangle, from a cell of level 0 that is well inland. */
static void write_feature(nt_writer *json, subject *bare, int kind, double cells, uint64_t *state)
{
    const nt_sheet *root = sheet_at(bare, (nt_address){0});
    int column, row;
    do {
        column = (int)random_integer(state, 0, NT_SHEET - 1);
        row = (int)random_integer(state, 70, NT_SHEET - 70);
    } while (!root->is_inland[cell_at(column, row)] || root->depth[cell_at(column, row)] > 0 ||
             root->surface[cell_at(column, row)] > 300);
    const double start[] = {column + random_number(state, 0, 1), row + random_number(state, 0, 1)};
    const double heading = random_number(state, 0, 2 * M_PI);
    char text[256];
    snprintf(
        text, sizeof text,
        "{\"properties\": {\"kind\": %s}, \"geometry\": {\"type\": \"%s\", \"coordinates\": %s",
        forms[kind], kind == RIVER ? "LineString" : "Polygon", kind == RIVER ? "[" : "[[");
    nt_write(json, text);
    for (int i = 0; i < 3; i++) {
        const double far = (i > 0) * cells * (kind == RIVER ? i / 2.0 : 1);
        const double turn = heading + i * (kind == RIVER ? 0.5 : 1);
        const double u = (start[0] + far * cos(turn)) / NT_SHEET;
        const double v = (start[1] + far * sin(turn)) / NT_SHEET;
        const bool on_sphere = bare->world.surface == NT_SPHERE;
        snprintf(text, sizeof text, "%s[%.9f, %.9f]", i > 0 ? ", " : "",
                 on_sphere ? nt_mercator_longitude(u) : u * bare->world.width,
                 on_sphere ? nt_mercator_latitude(v) : v * bare->world.width);
        nt_write(json, text);
    }
    nt_write(json, kind == RIVER ? "]}}" : "]]}}");
}

/* Its features are from a few cells of the finest streams to many of level 0. */
static const char *world_with(int index, int kind)
{
    const bool is_planet = index % 2 == 0;
    static char text[4096];
    nt_writer json = nt_writer_on(text, sizeof text);
    const char *start = is_planet ? "{\"version\": 1, \"extends\": \"terra\""
                                  : "{\"version\": 1, \"extends\": \"haven\"";
    nt_write(&json, start);
    nt_write(&json, "}");
    subject bare;
    open_subject(&bare, text, index);
    json = nt_writer_on(text, sizeof text);
    nt_write(&json, start);
    nt_write(&json, ", \"features\": {\"features\": [");
    uint64_t state = (uint64_t)index * KINDS + (uint64_t)kind;
    for (int i = 0; i < (is_planet ? PLACES : 2); i++) {
        nt_write(&json, i > 0 ? ", " : "");
        write_feature(&json, &bare, kind, is_planet ? 6 * pow(0.27, i) : 20 - 17 * i, &state);
    }
    nt_write(&json, "]}}");
    close_world(&bare);
    return text;
}

typedef struct {
    nt_address address;
    int cell;
} spot;

static spot spot_at(const double place[2], int level)
{
    const int64_t x = (int64_t)floor(ldexp(NT_SHEET * place[0], level));
    const int64_t y = (int64_t)floor(ldexp(NT_SHEET * place[1], level));
    return (spot){{level, x >> 8, y >> 8}, cell_at((int)(x & 255), (int)(y & 255))};
}

/* The first level at which it is this many cells in size. */
static int level_for(const subject *on, const nt_feature *feature, double cells)
{
    return (int)fmin(fmax(ceil(log2(cells * feature->metres / feature->size / NT_SHEET)), 0),
                     last_level(on, NT_FINEST_STREAM_CELL));
}

static void check_laws(const nt_sheet *sheet, int level)
{
    for (int i = 0; i < NT_SHEET * NT_SHEET; i++) {
        const int cell = cell_at(i % NT_SHEET, i / NT_SHEET);
        const int next = cell + nt_offset(sheet->receiver[cell], NT_SHEET_SIDE);
        if (sheet->surface[next] > sheet->surface[cell] && sheet->cells[cell] > NT_HEADWATER) {
            ck_abort_msg("a stream climbs by %g m at level %d",
                         sheet->surface[next] - sheet->surface[cell], level);
        }
        if (next != cell && next + nt_offset(sheet->receiver[next], NT_SHEET_SIDE) == cell) {
            ck_abort_msg("a stream runs in a ring at level %d", level);
        }
    }
}

/* Whether the water from near its source comes to its lower course. */
static bool is_followed(subject *on, const nt_feature *river, int level)
{
    double middle[2], end[2];
    nt_geometry_point_at(&river->shape, river->shape.length * 0.2, middle);
    nt_geometry_point_at(&river->shape, river->shape.length * 0.7, end);
    const spot from = spot_at(middle, level);
    const nt_sheet *sheet = sheet_at(on, from.address);
    const double across = ldexp(NT_SHEET, level);
    const double goal[] = {end[0] * across - (double)from.address.x * NT_SHEET + NT_HALO,
                           end[1] * across - (double)from.address.y * NT_SHEET + NT_HALO};
    for (int cell = from.cell, steps = 0; steps < 24; steps++) {
        const int row = cell / NT_SHEET_SIDE;
        if (hypot(cell % NT_SHEET_SIDE + 0.5 - goal[0], row + 0.5 - goal[1]) < 2 ||
            sheet->ground[cell] < 0) {
            return true;
        }
        cell += nt_offset(sheet->receiver[cell], NT_SHEET_SIDE);
    }
    return false;
}

static bool is_obeyed(subject *on, const nt_feature *feature, int index)
{
    const int level = level_for(on, feature, feature->kind == NT_FEATURE_RIVER ? 12 : 8);
    if (feature->kind == NT_FEATURE_RIVER) {
        return is_followed(on, feature, level);
    }
    const spot heart = spot_at(feature->heart, level);
    const nt_sheet *sheet = sheet_at(on, heart.address);
    if (feature->kind == NT_FEATURE_LAKE) {
        return sheet->depth[heart.cell] > 0 &&
               sheet->surface[heart.cell] == sheet->lake_levels[index] &&
               (isnan(feature->height) ||
                sheet->surface[heart.cell] == (float)feature->height - NT_FREEBOARD);
    }
    /* No stream that drains more than its area comes to its dry ground. */
    for (int i = 0; i < NT_SHEET * NT_SHEET; i++) {
        const int cell = cell_at(i % NT_SHEET, i / NT_SHEET);
        const int next = cell + nt_offset(sheet->receiver[cell], NT_SHEET_SIDE);
        if (sheet->flow[cell] > 4 * feature->size * feature->size &&
            nt_is_link(sheet->receiver[next]) && sheet->flow[next] <= 1) {
            return false;
        }
    }
    return sheet->flow[heart.cell] < 1000;
}

START_TEST(features_are_obeyed_and_water_never_climbs)
{
    subject on;
    open_subject(&on, world_with(_i / KINDS, _i % KINDS), _i / KINDS);
    int joined = 0;
    for (size_t i = 0; i < on.world.features.count; i++) {
        const nt_feature *feature = &on.world.features.at[i];
        const double *place = feature->is_area
                                  ? feature->heart
                                  : feature->shape.segments[feature->shape.count / 2].ends[0];
        for (int level = 0; level <= level_for(&on, feature, 100); level++) {
            check_laws(sheet_at(&on, spot_at(place, level).address), level);
        }
        /* A small river may meet a great one, and join it. */
        const bool may_join =
            feature->kind == NT_FEATURE_RIVER && feature->size < feature->metres / NT_SHEET;
        ck_assert_msg(is_obeyed(&on, feature, (int)i) || (may_join && ++joined <= 1), "feature %zu",
                      i);
    }
    close_world(&on);
}
END_TEST

/* Its neighbour is built first in one, and never in the other. */
START_TEST(a_guided_sheet_is_the_same_when_it_copies_from_its_neighbours)
{
    subject alone, crowded;
    const char *world = world_with(0, _i);
    open_subject(&alone, world, 0);
    open_subject(&crowded, world, 0);
    const nt_feature *feature = &alone.world.features.at[2];
    for (int level = 1; level <= level_for(&alone, feature, 300); level++) {
        const spot at = spot_at(feature->shape.segments->ends[0], level);
        const int east = at.cell % NT_SHEET_SIDE > NT_SHEET_SIDE / 2 ? 1 : -1;
        sheet_at(&crowded, (nt_address){level, at.address.x + east, at.address.y});
        const nt_sheet *whole = sheet_at(&alone, at.address);
        const nt_sheet *pieced = sheet_at(&crowded, at.address);
        int differences = 0;
        for (int i = 0; i < NT_SHEET_CELLS; i++) {
            differences += !same_cell(whole, i, pieced, i);
        }
        ck_assert_msg(differences == 0, "%d cells differ at level %d", differences, level);
    }
    close_world(&crowded);
    close_world(&alone);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, features_are_obeyed_and_water_never_climbs, 0, 2 * KINDS);
    tcase_add_loop_test(tests, a_guided_sheet_is_the_same_when_it_copies_from_its_neighbours, 0,
                        KINDS);
}
