#include "place_sheets.h"
#include "drainage/coverage.h"
#include "drains.h"
#include "sheet_cost.h"

#include <stdlib.h>

#define SHEET_TIME 1e7 /* of a built-in world */

/* A sheet's column and row, with their bits interleaved. In this order, those below any one sheet
 * of a higher level lie together. */
static uint64_t morton_code(uint64_t x, uint64_t y)
{
    uint64_t code = 0;
    for (int bit = 0; bit < 32; bit++) {
        code |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    }
    return code;
}

static int compare_codes(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* False if the place lies under none. The plane's margin is on the maps around it. */
static bool find_sheet(const nt_land *land, int level, const nt_place *place, uint64_t *code)
{
    uint64_t index[2];
    for (int axis = 0; axis < 2; axis++) {
        const bool wraps = axis == 0 && land->ground.surface == NT_SPHERE;
        const double at = place->at[axis] - (wraps ? floor(place->at[axis]) : 0);
        const nt_sheet_span span = nt_sheets_between(land, level, axis, at, at);
        if (span.last < span.first) {
            return false;
        }
        index[axis] = (uint64_t)(span.first + (INT64_C(1) << level));
    }
    *code = morton_code(index[0], index[1]);
    return true;
}

/* Each code adds the sheets, at `level` and above, that it does not share with the one before. */
static void add_sheets(uint64_t codes[], size_t count, int level, double work, nt_effort *total)
{
    qsort(codes, count, sizeof *codes, compare_codes);
    for (size_t i = 1; i < count; i++) {
        for (int up = 0; up <= level && codes[i] >> 2 * up != codes[i - 1] >> 2 * up; up++) {
            total->work[level - up] += work;
            total->time += SHEET_TIME;
        }
    }
}

/* A speck well within the map lies under one sheet of each drain. */
bool nt_admit_one_place(const nt_field *field, double detail, double *work, nt_error *error)
{
    const nt_window speck =
        nt_window_at((nt_ground){NT_PLANE, 1}, (double[]){M_1_PI, M_1_PI}, detail);
    return nt_sheets_admit(field, &speck, work, error);
}

bool nt_add_sheets_under(const nt_field *field, nt_ground ground, double detail, nt_places places,
                         nt_effort *total, nt_error *error)
{
    nt_drains drains;
    nt_find_drains(field, &drains);
    if (drains.count == 0) {
        return true;
    }
    double work;
    if (!nt_admit_one_place(field, detail, &work, error)) {
        return false;
    }
    uint64_t *codes = malloc(places.count * sizeof *codes);
    if (codes == NULL) {
        return nt_fail_memory(error);
    }
    for (int i = 0; i < drains.count; i++) {
        const nt_land land = nt_land_of(field, drains.nodes[i]);
        const int level = nt_level_for(&land, detail);
        size_t count = 0;
        for (size_t p = 0; p < places.count; p++) {
            const nt_place place = nt_place_on(ground, places.at[p]);
            count += find_sheet(&land, level, &place, &codes[count]);
        }
        add_sheets(codes, count, level, work / drains.count, total);
    }
    free(codes);
    return true;
}
