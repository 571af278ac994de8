#include "tile_range.h"

#include "geo/mercator.h"

#include <math.h>
#include <sys/param.h>

/* The columns or rows that overlap [low, high] of the unit square. A bound on a tile's border, give
 * or take its rounding, doesn't bring in the tile beyond. */
static nt_index_range overlapping(double low, double high, int zoom)
{
    const double rounding = 1e-6;
    double tiles = ldexp(1, zoom);
    double first = fmin(fmax(floor(low * tiles + rounding), 0), tiles - 1);
    double count = fmin(fmax(ceil(high * tiles - rounding) - first, 1), tiles);
    return (nt_index_range){(int64_t)first, (int64_t)count};
}

nt_tile_range nt_tile_range_of(const double bounds[NT_SIDES], int zoom)
{
    double east = nt_mercator_u(bounds[NT_EAST]) + (bounds[NT_WEST] > bounds[NT_EAST]);
    return (nt_tile_range){
        zoom, overlapping(nt_mercator_u(bounds[NT_WEST]), east, zoom),
        overlapping(nt_mercator_v(bounds[NT_NORTH]), nt_mercator_v(bounds[NT_SOUTH]), zoom)};
}

uint64_t nt_tile_range_count(const nt_tile_range *range)
{
    return (uint64_t)(range->columns.count * range->rows.count);
}

static int64_t overlap(nt_index_range range, int64_t first, int64_t count)
{
    const int64_t start = first > range.first ? first : range.first;
    const int64_t end = first + count, range_end = range.first + range.count;
    const int64_t shared = (end < range_end ? end : range_end) - start;
    return shared > 0 ? shared : 0;
}

uint64_t nt_tile_range_count_under(const nt_tile_range *range, const nt_window *tile)
{
    const int64_t side = INT64_C(1) << (range->zoom - tile->z), map = INT64_C(1) << range->zoom;
    const int64_t columns = overlap(range->columns, tile->x * side, side) +
                            overlap(range->columns, tile->x * side + map, side);
    return (uint64_t)(columns * overlap(range->rows, tile->y * side, side));
}

void nt_tile_range_at(const nt_tile_range *range, uint64_t index, nt_window *tile)
{
    int64_t column = (int64_t)index % range->columns.count;
    tile->z = range->zoom;
    tile->x = (range->columns.first + column) % ((int64_t)1 << range->zoom);
    tile->y = range->rows.first + (int64_t)index / range->columns.count;
}

void nt_tile_range_in_bands(const nt_tile_range *range, uint64_t index, nt_window *tile)
{
    enum { BAND_ROWS = 4 };
    const int64_t width = range->columns.count;
    const int64_t y = range->rows.first + (int64_t)index / width;
    const int64_t top = overlap(range->rows, 0, y - y % BAND_ROWS); /* the rows above its band */
    const int64_t to_next_band = BAND_ROWS - (range->rows.first + top) % BAND_ROWS;
    const int64_t height = MIN(to_next_band, range->rows.count - top);
    const int64_t in_band = (int64_t)index - top * width;
    nt_tile_range_at(range, (uint64_t)((top + in_band % height) * width + in_band / height), tile);
}
