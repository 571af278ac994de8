/* From the rain map to pixels, through a quadratic B-spline. */
#include "drainage/spline.h"
#include "rain_map.h"

/* In cells from the border's start. The outermost cell of that is only ever a neighbour. */
NT_INLINE double cells_along(double at)
{
    const double cells = at * NT_RAIN_SIDE + NT_RAIN_BORDER;
    const double near = cells < NT_RAIN_STRIDE - 1.5 ? cells : NT_RAIN_STRIDE - 1.5;
    return near > 1 ? near : 1;
}

/* Finds each pixel's cell, and how far across that it lies. */
static void locate_row(const nt_map_points *map, int first, bool wraps, int32_t cells[NT_BLOCK],
                       float fractions[2][NT_BLOCK])
{
    const double period = wraps;
    NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
        const double u = map->at[0][first + i];
        const double turns = (u - 0.5 + NT_DOUBLE_ROUNDER) - NT_DOUBLE_ROUNDER;
        const double x = cells_along(u - period * turns);
        const double y = cells_along(map->at[1][first + i]);
        cells[i] = (int32_t)y * NT_RAIN_STRIDE + (int32_t)x;
        fractions[0][i] = (float)(x - (int32_t)x);
        fractions[1][i] = (float)(y - (int32_t)y);
    }
}

NT_INLINE void read_pixel(const nt_rain_map *rain, int cell, float x, float y,
                          const nt_map_points *map, int pixel, nt_samples *out)
{
    const nt_sloped found = nt_turn_to_block(
        map, pixel, nt_spline_at(rain->at, cell, NT_RAIN_STRIDE, x, y, NT_RAIN_SIDE));
    out->channels[0].at[pixel] = found.value;
    out->channels[1].at[pixel] = found.du;
    out->channels[2].at[pixel] = found.dv;
}

/* From zoom 7 or so, most rows lie in one cell, and need no gathering. */
static void read_row(const nt_rain_map *rain, const nt_map_points *map, int first, bool wraps,
                     nt_samples *out)
{
    int32_t cells[NT_BLOCK];
    float fractions[2][NT_BLOCK];
    locate_row(map, first, wraps, cells, fractions);
    if (memcmp(cells, cells + 1, sizeof cells - sizeof *cells) == 0) {
        const int cell = cells[0];
        NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
            read_pixel(rain, cell, fractions[0][i], fractions[1][i], map, first + i, out);
        }
    } else {
        NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
            read_pixel(rain, cells[i], fractions[0][i], fractions[1][i], map, first + i, out);
        }
    }
}

const nt_rain_reader NT_ISA_NAME(nt_read_rain) = read_row;
