/* Which part of the map an image shows, and where its pixels lie among all those of their pitch. */
#ifndef NOISETILE_GEO_WINDOW_H
#define NOISETILE_GEO_WINDOW_H

#include <stddef.h>
#include <stdint.h>

typedef enum { NT_EDGE_CENTER, NT_EDGE_SHARED } nt_edge;

/* A tile's pixels. On the sphere, `y` must lie on the map. */
typedef struct {
    int64_t z, x, y, size;
    nt_edge edge;
    double detail; /* in pixels per unit of u, or 0 for that of its own pixels */
} nt_window;

/* Pixels from one tile to the next. */
int64_t nt_window_stride(const nt_window *window);

/* Pixels per unit of u. */
double nt_window_resolution(const nt_window *window);

/* The resolution whose detail the window shows. */
double nt_window_detail(const nt_window *window);

/* The v of a row of the tile's pixels. */
double nt_window_v(const nt_window *window, size_t row);

/* The number, counted from the origin, of a column (axis 0) or row (axis 1) of the tile. */
int64_t nt_window_pixel(const nt_window *window, int axis, size_t index);

/* The u or v of such a number, as the sum of two doubles. */
void nt_window_position(const nt_window *window, int64_t pixel, double position[2]);

#endif
