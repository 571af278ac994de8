/* Values in cells over the whole surface, for solvers that work on all of it at once. */
#ifndef NOISETILE_SOLVE_RASTER_H
#define NOISETILE_SOLVE_RASTER_H

#include "noise/noise.h"
#include "simd/elementary.h"

enum { NT_MAX_RASTER_SIDE = 1024 };

/* On the plane, the map's square. On the sphere, twice as many columns as rows, of equal degrees
 * from 180° W and the north pole. Values lie row by row. */
typedef struct {
    int columns, rows;
    bool is_sphere;
} nt_raster;

static inline int nt_cell_count(nt_raster raster)
{
    return raster.columns * raster.rows;
}

/* The latitude of a row of the sphere. Its cosine is a cell's width, as a share of its height. */
static inline nt_circle_point nt_row_latitude(nt_raster raster, int row)
{
    return nt_turn(0.25 - 0.5 * (row + 0.5) / raster.rows);
}

/* The index of a cell that may lie off the raster by up to half of it: round the sphere or over a
 * pole; or on the plane, the nearest. */
static inline int nt_cell_at(nt_raster raster, int column, int row)
{
    if (row < 0 || row >= raster.rows) {
        const int edge = row < 0 ? 0 : raster.rows - 1;
        row = raster.is_sphere ? 2 * edge - row + (row < 0 ? -1 : 1) : edge;
        column += !raster.is_sphere ? 0 : column < raster.rows ? raster.rows : -raster.rows;
    }
    if (column < 0) {
        column = raster.is_sphere ? column + raster.columns : 0;
    } else if (column >= raster.columns) {
        column = raster.is_sphere ? column - raster.columns : raster.columns - 1;
    }
    return row * raster.columns + column;
}

/* Bilinear, at (x, y) cells from the raster's corner. */
float nt_interpolate(nt_raster raster, const float *values, float x, float y);

/* Nearly a Gaussian blur, over the ground. Each standard deviation is in heights of a cell. */
void nt_blur(nt_raster raster, float *values, float east_west, float north_south);
void nt_blur_ring(float *ring, int count,
                  double deviation); /* whose ends join; of up to two sides */

/* For sampling: the block that starts at a cell. A raster is a whole number of blocks each way. On
 * the sphere this sets `points`, to which the block refers. */
nt_block nt_raster_block(nt_raster raster, int left, int top, bool slopes, nt_isa isa,
                         nt_ground_points *points);

/* ---- A solution that is read at pixels ---- */

enum { NT_RASTER_BORDER = 2 };

/* Several quantities, each with a border of the cells that nt_cell_at gives there. */
typedef struct {
    nt_raster raster;
    int stride, area; /* from one row to the next, and from one quantity to the next */
    float values[];
} nt_kept_rasters;

/* The result takes `size` bytes, and is the caller's to free(). NULL without memory. It first
 * smooths the rows round the poles, so that a spline through them has one height and slope there.
 */
nt_kept_rasters *nt_keep_rasters(nt_raster raster, float *const quantities[], int count,
                                 size_t *size);

#endif
