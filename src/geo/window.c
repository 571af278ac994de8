#include "window.h"

#include <math.h>

int64_t nt_window_stride(const nt_window *window)
{
    return window->edge == NT_EDGE_SHARED ? window->size - 1 : window->size;
}

double nt_window_resolution(const nt_window *window)
{
    return ldexp((double)nt_window_stride(window), (int)window->z);
}

double nt_window_detail(const nt_window *window)
{
    return window->detail > 0 ? window->detail : nt_window_resolution(window);
}

int64_t nt_window_pixel(const nt_window *window, int axis, size_t index)
{
    return (axis == 0 ? window->x : window->y) * nt_window_stride(window) + (int64_t)index;
}

void nt_window_position(const nt_window *window, int64_t pixel, double position[2])
{
    double pixels = (double)pixel + (window->edge == NT_EDGE_CENTER ? 0.5 : 0);
    double resolution = nt_window_resolution(window);
    position[0] = pixels / resolution;
    position[1] = fma(-position[0], resolution, pixels) / resolution; /* the exact remainder */
}

double nt_window_v(const nt_window *window, size_t row)
{
    double position[2];
    nt_window_position(window, nt_window_pixel(window, 1, row), position);
    return position[0];
}
