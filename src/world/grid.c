#include "grid.h"

#include <math.h>

/* Pixels from one tile to the next. */
static int64_t stride(const nt_grid *grid)
{
    return grid->edge == NT_EDGE_SHARED ? grid->size - 1 : grid->size;
}

double nt_grid_resolution(const nt_grid *grid)
{
    return ldexp((double)stride(grid), (int)grid->z);
}

int64_t nt_grid_pixel(const nt_grid *grid, int axis, size_t index)
{
    return (axis == 0 ? grid->x : grid->y) * stride(grid) + (int64_t)index;
}

void nt_grid_position(const nt_grid *grid, int64_t pixel, double position[2])
{
    double pixels = (double)pixel + (grid->edge == NT_EDGE_CENTER ? 0.5 : 0);
    double resolution = nt_grid_resolution(grid);
    position[0] = pixels / resolution;
    position[1] = fma(-position[0], resolution, pixels) / resolution; /* the exact remainder */
}

double nt_grid_v(const nt_grid *grid, size_t row)
{
    double position[2];
    nt_grid_position(grid, nt_grid_pixel(grid, 1, row), position);
    return position[0];
}
