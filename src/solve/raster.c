#include "raster.h"
#include "simd/loops.h"

#include <math.h>

float nt_interpolate(nt_raster raster, const float *values, float x, float y)
{
    const int right = (int)(x + 0.5F);
    const int below = (int)(y + 0.5F);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = nt_between(values[nt_cell_at(raster, right - 1, below - 1 + i)],
                             values[nt_cell_at(raster, right, below - 1 + i)],
                             x + 0.5F - (float)right);
    }
    return nt_between(rows[0], rows[1], y + 0.5F - (float)below);
}

/* Three passes of a box, which may end part of the way through a cell. */
static void blur_ring(float *ring, int count, double deviation)
{
    const double radius = fmin(sqrt(deviation * deviation + 0.25), 0.5 * (count - 1));
    const int whole = (int)(radius - 0.5);
    const float part = (float)(radius - 0.5 - whole);
    float laps[6 * NT_MAX_RASTER_SIDE];
    const float *middle = &laps[count];
    for (int pass = 0; pass < 3; pass++) {
        for (int lap = 0; lap < 3; lap++) {
            memcpy(&laps[lap * count], ring, (size_t)count * sizeof *ring);
        }
        double sum = 0;
        for (int i = -whole; i <= whole; i++) {
            sum += middle[i];
        }
        for (int i = 0; i < count; i++) {
            const float entering = middle[i + whole + 1];
            ring[i] = (float)((sum + part * (middle[i - whole - 1] + entering)) * (0.5 / radius));
            sum += (double)entering - middle[i - whole];
        }
    }
}

/* A line of cells, there and back: by way of the line `back`, or by its own mirror image. */
static void blur_line(float *there, float *back, int count, int stride, double deviation)
{
    float ring[2 * NT_MAX_RASTER_SIDE];
    for (int i = 0; i < count; i++) {
        ring[i] = there[i * stride];
        ring[2 * count - 1 - i] = back[i * stride];
    }
    blur_ring(ring, 2 * count, deviation);
    for (int i = 0; i < count; i++) {
        back[i * stride] = ring[2 * count - 1 - i];
        there[i * stride] = ring[i];
    }
}

void nt_blur(nt_raster raster, float *values, float east_west, float north_south)
{
    const int opposite = raster.is_sphere ? raster.columns / 2 : 0;
    for (int column = 0; north_south > 0 && column < raster.columns - opposite; column++) {
        blur_line(&values[column], &values[column + opposite], raster.rows, raster.columns,
                  north_south);
    }
    for (int row = 0; east_west > 0 && row < raster.rows; row++) {
        float *line = &values[row * raster.columns];
        if (raster.is_sphere) {
            blur_ring(line, raster.columns, east_west / nt_row_latitude(raster, row).cosine);
        } else {
            blur_line(line, line, raster.columns, 1, east_west);
        }
    }
}
