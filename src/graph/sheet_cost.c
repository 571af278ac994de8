#include "sheet_cost.h"
#include "base/number.h"
#include "drainage/coverage.h"
#include "drainage/draft.h"
#include "drains.h"
#include "estimate.h"
#include "geo/mercator.h"

/* A window may span this many sheets, or one for each such square of its pixels if that is more. At
 * its own detail, a sheet is at least 160 pixels wide. */
enum { SHEETS_FOR_ANY_WINDOW = 64, LEAST_SHEET_PIXELS = 128 };

#define CELL_TIME 55 /* to refine one cell of a draft, once its land is sampled */

/* The sheets of one drain's lattice under a window. */
typedef struct {
    nt_field inputs;
    nt_land land;
    int level;
    nt_sheet_span spans[2];
} patch;

/* The least (side 0) or greatest u or v of its pixels. */
static double position_of(const nt_window *window, int axis, int side)
{
    if (window->area.crs == NT_CRS_GEOGRAPHIC || nt_is_azimuthal(window->area.crs)) {
        double box[4];
        nt_area_box(&window->area, box);
        const double at =
            axis == 0 ? nt_mercator_u(box[2 * side]) : nt_mercator_v(box[3 - 2 * side]);
        return side == 0 ? at : nextafter(at, -INFINITY);
    }
    const size_t index = side == 0 ? 0 : (size_t)nt_window_pixels(window, axis) - 1;
    double position[2];
    nt_window_position(window, axis, nt_window_pixel(window, axis, index), position);
    return position[0] + position[1];
}

static patch patch_under(const nt_field *field, const nt_node *drain, const nt_window *window)
{
    patch under = {nt_field_of_inputs(field, drain), .land = nt_land_of(field, drain)};
    if (drain->kind == NT_NODE_RAINFALL) {
        return under;
    }
    under.level = nt_level_for(&under.land, nt_window_detail(window));
    for (int axis = 0; axis < 2; axis++) {
        under.spans[axis] =
            nt_sheets_between(&under.land, under.level, axis, position_of(window, axis, 0),
                              position_of(window, axis, 1));
    }
    return under;
}

static double count_sheets(const patch *under)
{
    return (double)(under->spans[0].last + 1 - under->spans[0].first) *
           (double)(under->spans[1].last + 1 - under->spans[1].first);
}

/* The cells of its first sheet, as pixels. */
static nt_window first_sheet(const patch *under)
{
    return (nt_window){under->level, under->spans[0].first, under->spans[1].first,
                       .size = NT_SHEET};
}

/* A window's own detail is always allowed, however the lattice crowds under it near a pole. */
static double most_sheets(const nt_field *field, const nt_node *drain, const nt_window *window)
{
    nt_window plain = *window;
    plain.detail = 0;
    const patch under = patch_under(field, drain, &plain);
    const double pixels = (double)(window->size * nt_window_pixels(window, 1));
    return fmax(fmax(SHEETS_FOR_ANY_WINDOW, count_sheets(&under)),
                floor(pixels / (LEAST_SHEET_PIXELS * LEAST_SHEET_PIXELS)));
}

bool nt_sheets_admit(const nt_field *field, const nt_window *window, double *work, nt_error *error)
{
    nt_drains drains;
    nt_find_drains(field, &drains);
    *work = 0;
    for (int i = 0; i < drains.count; i++) {
        const patch under = patch_under(field, drains.nodes[i], window);
        const double sheets = count_sheets(&under);
        const double limit = most_sheets(field, drains.nodes[i], window);
        if (sheets > limit) {
            return nt_refuse(error, "detail",
                             "at this detail the image spans %s sheets of the river lattice, and "
                             "its size allows %s; use a lower detail, or show less ground",
                             NT_NUMBER(sheets), NT_NUMBER(limit));
        }
        const nt_window cells = first_sheet(&under);
        nt_cost cost;
        if (!nt_field_estimate(&under.inputs, &cells, &cost, error)) {
            return false;
        }
        *work += sheets * NT_SHEET * NT_SHEET * fmax(cost.octaves, 1);
    }
    return true;
}

static nt_sheet_span span_at(const patch *under, int axis, int level)
{
    const int shift = under->level - level;
    return (nt_sheet_span){under->spans[axis].first >> shift, under->spans[axis].last >> shift};
}

static bool reaches(const patch *under, nt_sheet_address at)
{
    const nt_sheet_span columns = span_at(under, 0, at.level);
    const nt_sheet_span rows = span_at(under, 1, at.level);
    return at.x >= columns.first && at.x <= columns.last && at.y >= rows.first && at.y <= rows.last;
}

/* Whether this one must be built: it is absent, and the window or a missing child needs it. Adds it
 * and those below it to `count`. */
static bool is_missing(const patch *under, nt_sheet_address at, nt_shared_store *store,
                       int64_t *count)
{
    bool is_needed = at.level == under->level;
    for (int i = 0; i < 4 && at.level < under->level; i++) {
        const nt_sheet_address child = {at.level + 1, 2 * at.x + i % 2, 2 * at.y + i / 2};
        is_needed |= reaches(under, child) && is_missing(under, child, store, count);
    }
    const nt_store_key key = nt_sheet_key(&under->land, at);
    const bool missing = is_needed && !nt_store_has(store, &key);
    *count += missing;
    return missing;
}

static double sheet_time(const patch *under)
{
    const double cells = NT_DRAFT_SIDE * NT_DRAFT_SIDE;
    const nt_window sheet = first_sheet(under);
    return cells *
           (CELL_TIME + nt_window_time(&under->inputs, &sheet, false) / (4 * NT_SHEET * NT_SHEET));
}

static void add_missing(nt_missing_sheets *total, const patch *under, nt_shared_store *store)
{
    const nt_store_key root = nt_sheet_key(&under->land, (nt_sheet_address){0});
    const nt_sheet_span columns = span_at(under, 0, 0);
    const nt_sheet_span rows = span_at(under, 1, 0);
    int64_t count = 0;
    for (int64_t y = rows.first; y <= rows.last; y++) {
        for (int64_t x = columns.first; x <= columns.last; x++) {
            total->from_root |= is_missing(under, (nt_sheet_address){0, x, y}, store, &count) &&
                                !nt_store_has(store, &root);
        }
    }
    total->count += count;
    total->time += count > 0 ? (double)count * sheet_time(under) : 0;
}

nt_missing_sheets nt_find_missing_sheets(const nt_field *field, const nt_window *window,
                                         nt_shared_store *store)
{
    nt_missing_sheets total = {0};
    nt_drains drains;
    nt_find_drains(field, &drains);
    for (int i = 0; i < drains.count; i++) {
        const patch under = patch_under(field, drains.nodes[i], window);
        if (count_sheets(&under) > 0) {
            add_missing(&total, &under, store);
        }
    }
    return total;
}
