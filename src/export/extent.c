/* TileJSON and MBTiles both want bounds that every zoom covers. So of the area that a store had
 * and the one just asked for, the one whose tiles go deeper is stated; at equal depths, their
 * union. Depths come from the tiles, because a run may have stopped short of what it was asked. */
#include "extent.h"

#include "tile_range.h"

#include <math.h>
#include <string.h>

enum { ZOOMS = NT_MAX_EXPORT_ZOOM + 1, ALL_SIDES = (1 << NT_SIDES) - 1 };

/* The tiles that an area has at one zoom. */
typedef struct {
    nt_tile_range range;
    uint64_t count;
    int sides_reached; /* a bit for each side of the range that one of them lies on */
} coverage;

typedef struct {
    double bounds[NT_SIDES];
    coverage zooms[ZOOMS];
} area;

typedef struct {
    area earlier, requested, both;
    uint64_t count;
} census;

/* Stated bounds may not cross the antimeridian, so those that do go all the way round. */
static void unwrap(const double bounds[NT_SIDES], double stated[NT_SIDES])
{
    memcpy(stated, bounds, NT_SIDES * sizeof *bounds);
    if (bounds[NT_WEST] > bounds[NT_EAST]) {
        stated[NT_WEST] = bounds[NT_EAST] == -180 ? bounds[NT_WEST] : -180;
        stated[NT_EAST] = 180;
    }
}

nt_extent nt_first_extent(const nt_export *request)
{
    nt_extent extent = {request->pyramid, {NAN, NAN, NAN}};
    extent.pyramid.max_zoom = extent.pyramid.min_zoom;
    unwrap(request->pyramid.bounds, extent.pyramid.bounds);
    return extent;
}

/* ---- Counting ---- */

static void begin_area(area *region, const double bounds[NT_SIDES])
{
    unwrap(bounds, region->bounds);
    for (int zoom = 0; zoom < ZOOMS; zoom++) {
        region->zooms[zoom] = (coverage){.range = nt_tile_range_of(region->bounds, zoom)};
    }
}

static void begin_census(census *tiles, const double earlier[NT_SIDES],
                         const double requested[NT_SIDES])
{
    bool is_known = isfinite(earlier[0] + earlier[1] + earlier[2] + earlier[3]);
    begin_area(&tiles->earlier, is_known ? earlier : requested);
    begin_area(&tiles->requested, requested);
    double both[NT_SIDES];
    for (int side = 0; side < NT_SIDES; side++) {
        double (*outermost)(double, double) = side == NT_WEST || side == NT_SOUTH ? fmin : fmax;
        both[side] = outermost(tiles->earlier.bounds[side], tiles->requested.bounds[side]);
    }
    begin_area(&tiles->both, both);
    tiles->count = 0;
}

static void count_in_area(area *region, const nt_window *tile)
{
    coverage *zoom = &region->zooms[tile->z];
    int64_t column = tile->x - zoom->range.columns.first;
    int64_t row = tile->y - zoom->range.rows.first;
    int64_t last_column = zoom->range.columns.count - 1;
    int64_t last_row = zoom->range.rows.count - 1;
    if (column >= 0 && column <= last_column && row >= 0 && row <= last_row) {
        zoom->count++;
        zoom->sides_reached |= (column == 0) << NT_WEST | (column == last_column) << NT_EAST |
                               (row == 0) << NT_NORTH | (row == last_row) << NT_SOUTH;
    }
}

static void count_tile(void *context, const nt_window *tile)
{
    census *tiles = context;
    count_in_area(&tiles->earlier, tile);
    count_in_area(&tiles->requested, tile);
    count_in_area(&tiles->both, tile);
    tiles->count++;
}

/* ---- Zooms and bounds ---- */

/* The deepest zoom, up to `limit`, whose tiles reach every side of the area; or -1. They need not
 * fill it, since it may be the union of boxes that lie apart. */
static int depth_of(const area *region, int limit)
{
    int zoom = limit;
    while (zoom >= 0 && region->zooms[zoom].sides_reached != ALL_SIDES) {
        zoom--;
    }
    return zoom;
}

static const area *choose_area(const census *tiles, const nt_pyramid *request, nt_pyramid *stated)
{
    int earlier = depth_of(&tiles->earlier, NT_MAX_EXPORT_ZOOM);
    int requested = depth_of(&tiles->requested, request->max_zoom);
    const area *chosen = earlier > requested   ? &tiles->earlier
                         : requested > earlier ? &tiles->requested
                                               : &tiles->both;
    int depth = earlier > requested ? earlier : requested;
    stated->max_zoom = depth >= 0 ? depth : request->min_zoom;
    stated->min_zoom = 0;
    while (stated->min_zoom < stated->max_zoom && chosen->zooms[stated->min_zoom].count == 0) {
        stated->min_zoom++;
    }
    memcpy(stated->bounds, chosen->bounds, sizeof stated->bounds);
    return chosen;
}

static nt_misfit misfit_of(const census *tiles, const area *chosen, const nt_pyramid *stated)
{
    nt_misfit misfit = {.outside = tiles->count};
    for (int zoom = stated->max_zoom; zoom >= stated->min_zoom; zoom--) {
        const coverage *found = &chosen->zooms[zoom];
        uint64_t missing = nt_tile_range_count(&found->range) - found->count;
        misfit.missing += missing;
        misfit.first_missing_zoom = missing > 0 ? zoom : misfit.first_missing_zoom;
        misfit.outside -= found->count;
    }
    return misfit;
}

/* ---- The centre ---- */

static void find_middle(const nt_pyramid *pyramid, double center[3])
{
    const double *bounds = pyramid->bounds;
    double east = bounds[NT_EAST] + (bounds[NT_WEST] > bounds[NT_EAST] ? 360 : 0);
    center[0] = remainder((bounds[NT_WEST] + east) / 2, 360);
    center[1] = (bounds[NT_SOUTH] + bounds[NT_NORTH]) / 2;
    center[2] = pyramid->min_zoom;
}

static bool lies_on_a_tile(const nt_tile_store *store, const nt_pyramid *stated,
                           const double center[3])
{
    const double *bounds = stated->bounds;
    double lon = center[0], lat = center[1];
    if (!(lon >= bounds[NT_WEST] && lon <= bounds[NT_EAST] && lat >= bounds[NT_SOUTH] &&
          lat <= bounds[NT_NORTH])) {
        return false;
    }
    nt_tile_range range = nt_tile_range_of((double[]){lon, lat, lon, lat}, stated->max_zoom);
    nt_window tile = {0};
    nt_tile_range_at(&range, 0, &tile);
    return store->kind->has(store->state, &tile);
}

/* The store's own comes first, since the user may have chosen it. */
static void choose_center(const nt_tile_store *store, const nt_export *request, nt_extent *extent)
{
    const nt_pyramid *stated = &extent->pyramid;
    const nt_world *world = request->spec.world;
    double view[3] = {NAN, NAN, NAN}, middle[3];
    if (world) {
        memcpy(view, (double[]){world->view.lon, world->view.lat, round(world->view.zoom)},
               sizeof view);
    }
    find_middle(&request->pyramid, middle);
    const double *candidates[] = {store->found.extent.center, view, middle};
    find_middle(stated, extent->center);
    for (size_t i = 0; i < NT_COUNT(candidates); i++) {
        if (lies_on_a_tile(store, stated, candidates[i])) {
            memcpy(extent->center, candidates[i], sizeof extent->center);
            break;
        }
    }
    extent->center[2] = fmin(fmax(extent->center[2], stated->min_zoom), stated->max_zoom);
}

bool nt_measure_extent(const nt_tile_store *store, const nt_export *request, nt_extent *extent,
                       nt_misfit *misfit, nt_error *error)
{
    census tiles;
    begin_census(&tiles, store->found.extent.pyramid.bounds, request->pyramid.bounds);
    if (!store->kind->list(store->state, count_tile, &tiles, error)) {
        return false;
    }
    extent->pyramid.url = request->pyramid.url;
    const area *chosen = choose_area(&tiles, &request->pyramid, &extent->pyramid);
    *misfit = misfit_of(&tiles, chosen, &extent->pyramid);
    choose_center(store, request, extent);
    return true;
}
