/* The river lattice, cell by cell, in the built-in worlds. */
#include "subject.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_deserts;

static const struct {
    const char *name;
    int seed;
    const char *nodes; /* that it replaces */
} worlds[] = {{"terra", 0, ""},
              {"terra", 1, ""},
              {"haven", 0, ""},
              {"haven", 2, ""},
              {"terra", 7, ""},
              {"terra", 11, ""},
              {"terra", 3, "\"hardness\": {\"add\": [1, 0]}, \"dunes\": {\"add\": [60, 0]}"},
              {"terra", 4, "\"air\": {\"add\": [-9, 0]}, \"creep\": {\"add\": [900, 0]}"}};

static void open_world(subject *on, int index)
{
    char json[256];
    snprintf(json, sizeof json, "{\"version\": 1, \"extends\": \"%s\", \"nodes\": {%s}}",
             worlds[index].name, worlds[index].nodes);
    has_deserts = strcmp(worlds[index].name, "terra") == 0;
    open_subject(on, json, worlds[index].seed);
}

/* The quarter that holds the largest stream on land. */
static nt_address child_of(const nt_sheet *sheet, nt_address address)
{
    int best = 0;
    float largest = -1;
    for (int i = 0; i < NT_SHEET * NT_SHEET; i++) {
        const int cell = cell_at(i % NT_SHEET, i / NT_SHEET);
        if (sheet->ground[cell] > 0 && sheet->flow[cell] > largest) {
            largest = sheet->flow[cell];
            best = i;
        }
    }
    return (nt_address){address.level + 1, 2 * address.x + best % NT_SHEET / (NT_SHEET / 2),
                        2 * address.y + best / NT_SHEET / (NT_SHEET / 2)};
}

/* Follows the water from a cell until it leaves the sheet or ends. Returns what is wrong, or NULL.
 */
static const char *fault_downstream(const nt_sheet *sheet, int cell, bool starts_streams,
                                    uint8_t *seen)
{
    enum { UNSEEN, ON_PATH, SOUND };
    if (sheet->receiver[cell] == NT_HILLSLOPE) {
        return starts_streams ? "a cell is not attached" : NULL;
    }
    if (seen[cell] != UNSEEN || sheet->receiver[cell] == NT_OUTLET) {
        return seen[cell] == ON_PATH ? "a stream runs in a ring" : NULL;
    }
    const int next = cell + nt_offset(sheet->receiver[cell], NT_SHEET_SIDE);
    if (sheet->receiver[next] == NT_HILLSLOPE) {
        return "a stream ends on a hillside";
    }
    if (sheet->receiver[next] == NT_OUTLET && sheet->ground[next] >= 0 && !sheet->is_inland[next] &&
        is_inside(next) && sheet->cells[cell] > 100) {
        return "a river ends on land";
    }
    if (sheet->height[cell] < 0 && sheet->depth[cell] <= 0) {
        return "land that meets the coast is below it";
    }
    if (sheet->surface[next] > sheet->surface[cell]) {
        return "a stream climbs";
    }
    if (nt_is_link(sheet->receiver[next]) && sheet->flow[next] < sheet->flow[cell] &&
        !has_deserts) {
        return "a stream shrinks";
    }
    seen[cell] = ON_PATH;
    const char *fault =
        is_inside(next) ? fault_downstream(sheet, next, starts_streams, seen) : NULL;
    seen[cell] = SOUND;
    return fault;
}

START_TEST(water_never_climbs_or_shrinks_at_any_level)
{
    subject on;
    open_world(&on, _i);
    static uint8_t seen[NT_SHEET_CELLS];
    for (nt_address at = {0}; at.level <= last_level(&on, NT_FINEST_CELL);) {
        const nt_sheet *sheet = sheet_at(&on, at);
        const bool starts_streams = at.level <= last_level(&on, NT_FINEST_STREAM_CELL);
        memset(seen, 0, sizeof seen);
        for (int i = 0; i < NT_SHEET * NT_SHEET; i++) {
            const char *fault =
                fault_downstream(sheet, cell_at(i % NT_SHEET, i / NT_SHEET), starts_streams, seen);
            if (fault != NULL) {
                ck_abort_msg("%s, at level %d from cell %d", fault, at.level, i);
            }
        }
        at = child_of(sheet, at);
    }
    close_world(&on);
}
END_TEST

/* One that is split between two sills would show a lattice of banks where its halves meet. */
START_TEST(a_great_lake_has_one_level)
{
    subject on;
    open_world(&on, _i);
    const nt_sheet *root = sheet_at(&on, (nt_address){0});
    int lakes = 0;
    for (int i = 0; i < 2 * NT_SHEET * NT_SHEET; i++) {
        const int cell = cell_at(i / 2 % NT_SHEET, i / 2 / NT_SHEET);
        const int beside = cell + (i % 2 ? 1 : NT_SHEET_SIDE);
        if (root->depth[cell] > 5 && root->depth[beside] > 5) {
            lakes++;
            ck_assert_float_eq(root->surface[cell], root->surface[beside]);
        }
    }
    ck_assert_int_gt(lakes, 0);
    close_world(&on);
}
END_TEST

typedef struct {
    int level;
    int64_t x, y;
} cell_address;

static const nt_sheet *find_cell(subject *on, cell_address at, int *cell)
{
    *cell = cell_at((int)(at.x & 255), (int)(at.y & 255));
    return sheet_at(on, (nt_address){at.level, at.x >> 8, at.y >> 8});
}

/* Follows the water, and returns the level at which it reached the sea, a closed basin or the map's
 * edge; or -1 if it climbed or ended elsewhere. A long river would take thousands of sheets, so it
 * goes on in the level above.
 */
static int follow_to_sea(subject *on, cell_address at)
{
    const int patience = at.level > 0 ? 100 : NT_SHEET * NT_SHEET;
    int cell;
    const nt_sheet *sheet = find_cell(on, at, &cell);
    for (int steps = 0; nt_is_link(sheet->receiver[cell]); steps++) {
        if (at.y >> at.level >> 8 != 0) {
            return at.level; /* past the map's edge */
        }
        if (steps == patience) {
            return at.level > 0
                       ? follow_to_sea(on, (cell_address){at.level - 1, at.x >> 1, at.y >> 1})
                       : -1;
        }
        const float surface = sheet->surface[cell];
        at.x += nt_step_x[sheet->receiver[cell]];
        at.y += nt_step_y[sheet->receiver[cell]];
        sheet = find_cell(on, at, &cell);
        if (sheet->surface[cell] > surface) {
            return -1;
        }
    }
    /* An outlet stays one where a finer level moves the shore a cell or two past it. */
    bool is_an_end = sheet->is_inland[cell];
    for (int k = 0; k < 5 * 5; k++) {
        is_an_end |= sheet->ground[cell + (k / 5 - 2) * NT_SHEET_SIDE + k % 5 - 2] < 0;
    }
    return sheet->receiver[cell] == NT_OUTLET && is_an_end ? at.level : -1;
}

/* The quarter with the most of both land and open sea, so that some streams are short. */
static nt_address coastal_child(const nt_sheet *sheet, nt_address address)
{
    double land[4] = {0};
    double sea[4] = {0};
    for (int i = 0; i < NT_SHEET * NT_SHEET; i++) {
        const int cell = cell_at(i % NT_SHEET, i / NT_SHEET);
        const int quarter = i % NT_SHEET / 128 + i / NT_SHEET / 128 * 2;
        land[quarter] += sheet->ground[cell] > 0;
        sea[quarter] += sheet->receiver[cell] == NT_OUTLET && !sheet->is_inland[cell];
    }
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = land[i] * sea[i] > land[best] * sea[best] ? i : best;
    }
    return (nt_address){address.level + 1, 2 * address.x + best % 2, 2 * address.y + best / 2};
}

START_TEST(water_from_random_land_finds_an_end_at_every_level)
{
    subject on;
    open_world(&on, _i);
    uint64_t state = (uint64_t)_i;
    for (nt_address at = {0}; at.level <= last_level(&on, NT_FINEST_STREAM_CELL);
         at = coastal_child(sheet_at(&on, at), at)) {
        int short_streams = 0;
        for (int found = 0; found < (short_streams > 0 ? 50 : 1000);) {
            const cell_address start = {at.level, at.x * NT_SHEET + random_integer(&state, 0, 255),
                                        at.y * NT_SHEET + random_integer(&state, 0, 255)};
            int cell;
            const double from_edge = 0.5 - fabs(ldexp((double)start.y, -8 - at.level) - 0.5);
            /* Where the lattice fades out, brooks may run on towards the pole. */
            if (from_edge > NT_LATTICE_MARGIN && find_cell(&on, start, &cell)->ground[cell] > 0) {
                found++;
                const int level = follow_to_sea(&on, start);
                ck_assert_msg(level >= 0, "level %d: %ld, %ld", at.level, (long)start.x,
                              (long)start.y);
                short_streams += level == at.level;
            }
        }
        ck_assert_msg(short_streams > 0, "level %d", at.level);
    }
    close_world(&on);
}
END_TEST

/* A sheet's halo is worked out with the least margin, and its neighbour has the same cells with at
 * least twice as much. Each has its own store, or one would copy them from the other. */
START_TEST(a_wider_margin_changes_nothing)
{
    subject on;
    subject apart;
    open_world(&on, _i);
    open_world(&apart, _i);
    const nt_sheet *own;
    for (nt_address at = {0}; at.level <= last_level(&on, NT_FINEST_CELL); at = child_of(own, at)) {
        own = sheet_at(&on, at);
        /* Its sibling across a corner, on alternate levels; and over the antimeridian. */
        const int dx = at.level == 0 ? 1 : at.x % 2 ? -1 : 1;
        const int dy = at.level % 2 == 0 ? 0 : at.y % 2 ? -1 : 1;
        const nt_sheet *other = sheet_at(&apart, (nt_address){at.level, at.x + dx, at.y + dy});
        int differences = 0;
        for (int i = 0; i < NT_SHEET_CELLS; i++) {
            const int column = i % NT_SHEET_SIDE - dx * NT_SHEET;
            const int row = i / NT_SHEET_SIDE - dy * NT_SHEET;
            if (column >= 0 && column < NT_SHEET_SIDE && row >= 0 && row < NT_SHEET_SIDE) {
                differences += !same_cell(own, i, other, row * NT_SHEET_SIDE + column);
            }
        }
        ck_assert_msg(differences == 0, "%d cells differ at level %d", differences, at.level);
    }
    close_world(&apart);
    close_world(&on);
}
END_TEST

/* Builds a sheet alone, and with the neighbours that have a bit in `sides`. The levels take the
 * instruction sets in turn. */
static const nt_sheet *check_copies(subject *alone, subject *crowded, nt_address at, int sides)
{
    for (int side = 0; side < 4; side++) {
        const int64_t y = at.y + nt_step_y[2 * side];
        if (sides >> side & 1 && y >> at.level == 0) {
            sheet_at(crowded, (nt_address){at.level, at.x + nt_step_x[2 * side], y});
        }
    }
    crowded->land.isa = (nt_isa)(at.level % (nt_isa_best() + 1));
    alone->sampled = crowded->sampled = 0;
    const nt_sheet *whole = sheet_at(alone, at);
    const nt_sheet *pieced = sheet_at(crowded, at);
    ck_assert_msg(at.level < 3 || crowded->sampled < alone->sampled, "level %d", at.level);
    ck_assert(whole->has_channels == pieced->has_channels);
    int differences = 0;
    for (int i = 0; i < NT_SHEET_CELLS; i++) {
        differences += !same_cell(whole, i, pieced, i);
    }
    ck_assert_msg(differences == 0, "%d cells differ at level %d", differences, at.level);
    return whole;
}

START_TEST(a_sheet_is_the_same_whichever_neighbours_it_copies_from)
{
    subject alone;
    subject crowded;
    open_world(&alone, _i);
    open_world(&crowded, _i);
    int with_channels = 0;
    nt_address at = {0};
    while (at.level < last_level(&alone, NT_FINEST_CELL)) {
        at = child_of(sheet_at(&alone, at), at);
        const int sides = (at.level * 7 + _i) % 15 + 1; /* all 15 sets come in turn */
        with_channels += check_copies(&alone, &crowded, at, sides)->has_channels;
    }
    ck_assert_int_gt(with_channels, 0);
    close_world(&crowded);
    close_world(&alone);
}
END_TEST

/* On the sphere, that is beside both the antimeridian and a pole. */
START_TEST(a_sheet_in_the_maps_corner_is_the_same_with_its_neighbours)
{
    subject alone;
    subject crowded;
    open_world(&alone, _i);
    open_world(&crowded, _i);
    for (int level = 1; level <= 4; level++) {
        check_copies(&alone, &crowded, (nt_address){level}, 15);
    }
    close_world(&crowded);
    close_world(&alone);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, water_never_climbs_or_shrinks_at_any_level, 0, NT_COUNT(worlds));
    tcase_add_loop_test(tests, water_from_random_land_finds_an_end_at_every_level, 1, 3);
    tcase_add_loop_test(tests, a_great_lake_has_one_level, 0, NT_COUNT(worlds));
    tcase_add_loop_test(tests, a_wider_margin_changes_nothing, 1, 3);
    tcase_add_loop_test(tests, a_sheet_is_the_same_whichever_neighbours_it_copies_from, 1, 3);
    tcase_add_loop_test(tests, a_sheet_in_the_maps_corner_is_the_same_with_its_neighbours, 1, 3);
}
