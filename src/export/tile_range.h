/* The tiles of one zoom that overlap an area. */
#ifndef NOISETILE_EXPORT_TILE_RANGE_H
#define NOISETILE_EXPORT_TILE_RANGE_H

#include "geo/window.h"

/* The order of an area's bounds, which are in degrees. */
enum { NT_WEST, NT_SOUTH, NT_EAST, NT_NORTH, NT_SIDES };

typedef struct {
    int64_t first, count;
} nt_index_range;

/* The columns may run past the antimeridian. */
typedef struct {
    int zoom;
    nt_index_range columns, rows;
} nt_tile_range;

/* It has at least one tile. */
nt_tile_range nt_tile_range_of(const double bounds[NT_SIDES], int zoom);

uint64_t nt_tile_range_count(const nt_tile_range *range);

/* Those of its tiles that lie within `tile`, whose zoom is no deeper. */
uint64_t nt_tile_range_count_under(const nt_tile_range *range, const nt_window *tile);

/* Sets z, x and y. The tiles are numbered row by row. */
void nt_tile_range_at(const nt_tile_range *range, uint64_t index, nt_window *tile);

/* The same, in bands of the rows that share grandparents, and down each column of a band. In that
 * order, a parent's rivers are seldom solved twice. */
void nt_tile_range_in_bands(const nt_tile_range *range, uint64_t index, nt_window *tile);

#endif
