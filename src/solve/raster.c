#include "raster.h"
#include "simd/loops.h"

#include <math.h>
#include <stdlib.h>

float nt_interpolate(nt_raster raster, const float *values, float x, float y)
{
    const int right = (int)(x + 0.5F);
    const int below = (int)(y + 0.5F);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] =
            nt_between(values[nt_cell_at(raster, right - 1, below - 1 + i)],
                       values[nt_cell_at(raster, right, below - 1 + i)], x + 0.5F - (float)right);
    }
    return nt_between(rows[0], rows[1], y + 0.5F - (float)below);
}

/* Three passes of a box, which may end part of the way through a cell. */
void nt_blur_ring(float *ring, int count, double deviation)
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
    nt_blur_ring(ring, 2 * count, deviation);
    for (int i = 0; i < count; i++) {
        back[i * stride] = ring[2 * count - 1 - i];
        there[i * stride] = ring[i];
    }
}

/* Rows come last, so that the meridians agree where they meet. That flattens a pole a little. */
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
            nt_blur_ring(line, raster.columns, east_west / nt_row_latitude(raster, row).cosine);
        } else {
            blur_line(line, line, raster.columns, 1, east_west);
        }
    }
}

nt_block nt_raster_block(nt_raster raster, int left, int top, bool slopes, nt_isa isa,
                         nt_ground_points *points)
{
    const double across = raster.columns;
    if (raster.is_sphere) {
        nt_grid_lines lines;
        for (int i = 0; i < NT_BLOCK; i++) {
            lines.along[0][i] = (left + i + 0.5) / across - 0.5;
            lines.along[1][i] = (top + i + 0.5) / across - 0.25;
        }
        points->with_axes = slopes;
        points->follows_latitude = points->scattered = false;
        nt_ground_kernels_for(isa)->lay_grid(&(nt_area){.crs = NT_CRS_GEOGRAPHIC}, &lines, points);
    }
    return (nt_block){.projection = nt_tile_projection(raster.is_sphere ? NT_SPHERE : NT_PLANE),
                      .centre = {{(left + NT_BLOCK_CENTRE + 0.5) / across},
                                 {(top + NT_BLOCK_CENTRE + 0.5) / across}},
                      .resolution = across,
                      .detail = across,
                      .rows = {0, NT_BLOCK},
                      .slopes = slopes,
                      .columns = {0, NT_BLOCK},
                      .points = raster.is_sphere ? points : NULL};
}

/* Puts a ring of cells on the plane that fits it best: its mean and its first harmonic. */
static void flatten_ring(float *ring, int count)
{
    double mean = 0;
    nt_circle_point tilt = {0};
    for (int i = 0; i < count; i++) {
        const nt_circle_point at = nt_turn((double)i / count);
        mean += (double)ring[i] / count;
        tilt.cosine += 2 * ring[i] * at.cosine / count;
        tilt.sine += 2 * ring[i] * at.sine / count;
    }
    float least = ring[0];
    float most = ring[0];
    for (int i = 0; i < count; i++) {
        least = nt_smaller(least, ring[i]);
        most = nt_larger(most, ring[i]);
    }
    /* It must stay within the values that were there. */
    const double rise = sqrt(tilt.cosine * tilt.cosine + tilt.sine * tilt.sine);
    const double room = fmax(fmin(most - mean, mean - least), 0);
    for (int i = 0; i < count; i++) {
        const nt_circle_point at = nt_turn((double)i / count);
        ring[i] = (float)(mean + (rise > room ? room / rise : 1) *
                                     (tilt.cosine * at.cosine + tilt.sine * at.sine));
    }
}

nt_kept_rasters *nt_keep_rasters(nt_raster raster, float *const quantities[], int count,
                                 size_t *size)
{
    const int stride = raster.columns + 2 * NT_RASTER_BORDER;
    const int area = stride * (raster.rows + 2 * NT_RASTER_BORDER);
    *size = sizeof(nt_kept_rasters) + (size_t)(count * area) * sizeof(float);
    nt_kept_rasters *kept = malloc(*size);
    if (kept == NULL) {
        return NULL;
    }
    *kept = (nt_kept_rasters){raster, stride, area};
    float *next = kept->values;
    for (int i = 0; i < count; i++) {
        if (raster.is_sphere) {
            flatten_ring(quantities[i], raster.columns);
            flatten_ring(&quantities[i][nt_cell_count(raster) - raster.columns], raster.columns);
        }
        for (int row = -NT_RASTER_BORDER; row < raster.rows + NT_RASTER_BORDER; row++) {
            for (int column = -NT_RASTER_BORDER; column < stride - NT_RASTER_BORDER; column++) {
                *next++ = quantities[i][nt_cell_at(raster, column, row)];
            }
        }
    }
    return kept;
}
