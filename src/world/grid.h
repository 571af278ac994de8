/* A tile's pixels among all the world's pixels of their pitch. */
#ifndef NOISETILE_WORLD_GRID_H
#define NOISETILE_WORLD_GRID_H

#include <noisetile/world.h>

/* The number, counted from the origin, of a column (axis 0) or row (axis 1) of the tile. */
int64_t nt_grid_pixel(const nt_grid *grid, int axis, size_t index);

/* The u or v of such a number, as the sum of two doubles. */
void nt_grid_position(const nt_grid *grid, int64_t pixel, double position[2]);

#endif
