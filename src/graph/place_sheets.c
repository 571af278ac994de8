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

/* At `level` and above. Each code adds those that it does not share with the one before. */
static double count_sheets(uint64_t codes[], size_t count, int level)
{
    qsort(codes, count, sizeof *codes, compare_codes);
    double sheets = 0;
    for (size_t i = 0; i < count; i++) {
        for (int up = 0; up <= level; up++) {
            sheets += i == 0 || codes[i] >> 2 * up != codes[i - 1] >> 2 * up;
        }
    }
    return sheets;
}

bool nt_add_sheets_under(const nt_field *field, nt_ground ground, double detail, nt_places places,
                         nt_effort *total, nt_error *error)
{
    nt_drains drains;
    nt_find_drains(field, &drains);
    if (drains.count == 0) {
        return true;
    }
    /* A speck well within the map lies under one sheet of each drain. */
    const double inland[] = {ground.width * M_1_PI, ground.width * M_1_PI};
    const nt_window speck = nt_window_at((nt_ground){NT_PLANE, ground.width}, inland, detail);
    double work;
    if (!nt_sheets_admit(field, &speck, &work, error)) {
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
        const double sheets = count_sheets(codes, count, level);
        total->work += sheets * work / drains.count;
        total->time += fmax(sheets - (level + 1), 0) * SHEET_TIME;
    }
    free(codes);
    return true;
}
