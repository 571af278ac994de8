/* Which sheets a part of the map needs, and what the store calls them. */
#ifndef NOISETILE_DRAINAGE_COVERAGE_H
#define NOISETILE_DRAINAGE_COVERAGE_H

#include "landform.h"
#include "sheets.h"

/* The lattice fades into the ground over this much of the map: outside the plane's square, and
 * inside the sphere's. */
#define NT_LATTICE_MARGIN (1.0 / 64)

/* The last level whose cells are at least this many metres wide, in a world of the usual scale. */
static inline int nt_last_level(double width, float cell_size)
{
    int level = 0;
    while (ldexp(width / NT_SHEET, -level - 1) >= cell_size * nt_landform_scale(width) * 0.999) {
        level++;
    }
    return level;
}

/* The first whose cells are no larger than about a pixel. */
static inline int nt_level_for(const nt_land *land, double detail)
{
    const int last = nt_last_level(land->ground.width, NT_FINEST_CELL);
    int level = 0;
    while (level < last && ldexp(NT_SHEET, level) * 1.25 < detail) {
        level++;
    }
    return level;
}

static inline int nt_zoom_in_blocks(int level)
{
    _Static_assert(NT_SHEET == NT_BLOCK << 2, "a sheet is four blocks wide");
    return level + 2;
}

static inline nt_sheet_address nt_wrap_sheet(const nt_land *land, nt_sheet_address at)
{
    at.x &= land->ground.surface == NT_SPHERE ? (INT64_C(1) << at.level) - 1 : -1;
    return at;
}

static inline nt_store_key nt_sheet_key(const nt_land *land, nt_sheet_address at)
{
    return (nt_store_key){{land->identity, land->stream, (uint64_t)land->seed,
                           (uint64_t)at.level << 1 | land->ground.surface,
                           (uint64_t)nt_wrap_sheet(land, at).x, (uint64_t)at.y}};
}

/* Some columns or rows of sheets. There are none if `last` is less than `first`. */
typedef struct {
    int64_t first, last;
} nt_sheet_span;

/* Those of a level from one u or v to another. On the sphere they may pass the antimeridian. */
static inline nt_sheet_span nt_sheets_between(const nt_land *land, int level, int axis, double from,
                                              double to)
{
    const double margin = land->ground.surface == NT_SPHERE ? 0 : NT_LATTICE_MARGIN;
    if (land->ground.surface == NT_SPHERE && axis == 1) {
        to = fmin(to, nextafter(1, 0));
    }
    if (to < -margin || from > 1 + margin) {
        return (nt_sheet_span){0, -1};
    }
    return (nt_sheet_span){(int64_t)floor(ldexp(fmax(from, -margin), level)),
                           (int64_t)floor(ldexp(fmin(to, 1 + margin), level))};
}

#endif
