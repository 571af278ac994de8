/* The river lattice, cell by cell, in the built-in worlds. */
#include "drainage/landform.h"
#include "drainage/sheets.h"
#include "graph/sampler.h"
#include "support/support.h"
#include "world/catalog.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    nt_catalog *catalog;
    nt_sampler *sampler;
    nt_field field;
    nt_land land;
    nt_drainer *drainer;
} subject;

static nt_error error;

static bool sample(void *context, int zoom, int64_t x, int64_t y, int count,
                   const nt_channel *inputs[], nt_error *failure)
{
    subject *on = context;
    on->field.channel_count = count;
    ck_assert(nt_sampler_begin(on->sampler, &on->field, &(nt_window){zoom, x, y, NT_BLOCK}, false,
                               failure));
    const nt_piece piece = nt_sample_piece(on->sampler, 0, 0, NT_BLOCK);
    for (int i = 0; i < count; i++) {
        inputs[i] = piece.outputs[i]->channels;
    }
    return true;
}

static void open_world(subject *on, const char *name, int64_t seed)
{
    on->catalog = nt_catalog_load(NULL, &error);
    const nt_world *world = nt_catalog_find(on->catalog, name);
    on->sampler = nt_sampler_create(nt_isa_best());
    on->field = (nt_field){world->graph, .surface = world->surface, .seed = seed,
                           .channels = {world->graph->output}, .of_inputs = true};
    on->land =
        (nt_land){.seed = seed, .ground = world->graph->ground, .sample = sample, .context = on};
    on->drainer = nt_drainer_create((nt_store_user){0});
}

static void close_world(subject *on)
{
    nt_drainer_destroy(on->drainer);
    nt_sampler_destroy(on->sampler);
    nt_catalog_release(on->catalog);
}

static const nt_sheet *sheet_at(subject *on, nt_sheet_address address)
{
    const nt_sheet *sheet = nt_get_sheet(on->drainer, &on->land, address, NULL, &error);
    ck_assert_msg(sheet != NULL, "%s", error.detail);
    return sheet;
}

static const nt_cell *cell_of(const nt_sheet *sheet, int column, int row)
{
    return &sheet->cells[(row + NT_APRON) * NT_SHEET_SIDE + column + NT_APRON];
}

static bool is_inside(int column, int row)
{
    return column >= 0 && column < NT_SHEET && row >= 0 && row < NT_SHEET;
}

/* The quarter that holds the largest stream on land. */
static nt_sheet_address child_of(const nt_sheet *sheet, nt_sheet_address address)
{
    int best = 0;
    float largest = -1;
    for (int i = 0; i < NT_SHEET * NT_SHEET; i++) {
        const nt_cell *cell = cell_of(sheet, i % NT_SHEET, i / NT_SHEET);
        if (cell->ground > 0 && cell->flow > largest) {
            largest = cell->flow;
            best = i;
        }
    }
    return (nt_sheet_address){address.level + 1, 2 * address.x + best % NT_SHEET / (NT_SHEET / 2),
                              2 * address.y + best / NT_SHEET / (NT_SHEET / 2)};
}

/* Follows the water from a cell until it leaves the sheet or ends. Returns what is wrong, or NULL.
 */
static const char *fault_downstream(const nt_sheet *sheet, int column, int row, bool starts_streams,
                                    uint8_t *seen)
{
    const nt_cell *cell = cell_of(sheet, column, row);
    if (cell->receiver == NT_HILLSLOPE) {
        return starts_streams ? "a cell is not attached" : NULL;
    }
    enum { UNSEEN, ON_PATH, SOUND };
    if (seen[row * NT_SHEET + column] != UNSEEN) {
        return seen[row * NT_SHEET + column] == ON_PATH ? "a stream runs in a ring" : NULL;
    }
    if (cell->receiver == NT_OUTLET) {
        return NULL;
    }
    const int x = column + nt_step_x[cell->receiver];
    const int y = row + nt_step_y[cell->receiver];
    const nt_cell *next = cell_of(sheet, x, y);
    if (next->receiver == NT_HILLSLOPE) {
        return "a stream ends on a hillside";
    }
    if (next->receiver == NT_OUTLET && next->ground >= 0 && cell->cells > 100) {
        return "a river ends on land";
    }
    if (next->surface > cell->surface) {
        return "a stream climbs";
    }
    if (nt_has_receiver(next) && next->flow < cell->flow) {
        return "a stream shrinks";
    }
    seen[row * NT_SHEET + column] = ON_PATH;
    const char *fault =
        is_inside(x, y) ? fault_downstream(sheet, x, y, starts_streams, seen) : NULL;
    seen[row * NT_SHEET + column] = SOUND;
    return fault;
}

static const struct {
    const char *name;
    int seed;
} worlds[] = {{"terra", 0}, {"terra", 1}, {"haven", 0}, {"haven", 2}};

START_TEST(water_never_climbs_or_shrinks_at_any_level)
{
    subject on;
    open_world(&on, worlds[_i].name, worlds[_i].seed);
    const double width = on.land.ground.width;
    static uint8_t seen[NT_SHEET * NT_SHEET];
    for (nt_sheet_address at = {0}; at.level <= nt_last_level(width, NT_FINEST_CELL);) {
        const nt_sheet *sheet = sheet_at(&on, at);
        memset(seen, 0, sizeof seen);
        for (int i = 0; i < NT_SHEET * NT_SHEET; i++) {
            const char *fault =
                fault_downstream(sheet, i % NT_SHEET, i / NT_SHEET,
                                 at.level <= nt_last_level(width, NT_FINEST_STREAM_CELL), seen);
            if (fault != NULL) {
                ck_abort_msg("%s, at level %d from cell %d", fault, at.level, i);
            }
        }
        at = child_of(sheet, at);
    }
    close_world(&on);
}
END_TEST

START_TEST(water_from_random_land_ends_in_the_sea)
{
    subject on;
    open_world(&on, worlds[_i].name, worlds[_i].seed);
    uint64_t state = (uint64_t)_i;
    for (int level = 0; level <= 1; level++) {
        const int64_t across = NT_SHEET << level;
        for (int found = 0; found < 200;) {
            int64_t x = random_integer(&state, 0, across - 1);
            int64_t y = random_integer(&state, 0, across - 1);
            nt_cell cell;
            int steps = 0;
            do {
                const nt_sheet *sheet = sheet_at(&on, (nt_sheet_address){level, x >> 8, y >> 8});
                cell = *cell_of(sheet, (int)(x & 255), (int)(y & 255));
                found += steps == 0 && cell.ground > 0;
                x += nt_has_receiver(&cell) ? nt_step_x[cell.receiver] : 0;
                y += nt_has_receiver(&cell) ? nt_step_y[cell.receiver] : 0;
            } while (nt_has_receiver(&cell) && ++steps < 10000);
            ck_assert_msg(cell.receiver == NT_OUTLET && cell.ground < 0, "level %d: %ld, %ld",
                          level, (long)x, (long)y);
        }
    }
    close_world(&on);
}
END_TEST

/* A sheet's apron is worked out with the least margin, and its neighbour has the same cells with at
 * least twice as much. */
START_TEST(a_wider_margin_changes_nothing)
{
    subject on;
    open_world(&on, worlds[_i].name, worlds[_i].seed);
    nt_sheet *own = malloc(sizeof *own);
    for (nt_sheet_address at = {0}; at.level <= nt_last_level(on.land.ground.width, NT_FINEST_CELL);
         at = child_of(own, at)) {
        *own = *sheet_at(&on, at);
        /* Its sibling across a corner, on alternate levels; and over the antimeridian. */
        const int dx = at.level == 0 ? 1 : at.x % 2 ? -1 : 1;
        const int dy = at.level % 2 == 0 ? 0 : at.y % 2 ? -1 : 1;
        const nt_sheet *other = sheet_at(&on, (nt_sheet_address){at.level, at.x + dx, at.y + dy});
        int differences = 0;
        for (int i = 0; i < NT_SHEET_SIDE * NT_SHEET_SIDE; i++) {
            const int column = i % NT_SHEET_SIDE - dx * NT_SHEET;
            const int row = i / NT_SHEET_SIDE - dy * NT_SHEET;
            if (column >= 0 && column < NT_SHEET_SIDE && row >= 0 && row < NT_SHEET_SIDE) {
                differences += memcmp((const void *)&own->cells[i],
                                      (const void *)&other->cells[row * NT_SHEET_SIDE + column],
                                      sizeof(nt_cell)) != 0;
            }
        }
        ck_assert_msg(differences == 0, "%d cells differ at level %d", differences, at.level);
    }
    free(own);
    close_world(&on);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, water_never_climbs_or_shrinks_at_any_level, 0, NT_COUNT(worlds));
    tcase_add_loop_test(tests, water_from_random_land_ends_in_the_sea, 0, NT_COUNT(worlds));
    tcase_add_loop_test(tests, a_wider_margin_changes_nothing, 1, 3);
}
