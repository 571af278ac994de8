#include "raster_reader.h"
#include "place.h"
#include "solve/spline.h"

/* Where a row of pixels lies along one of a raster's axes. */
typedef struct {
    _Alignas(64) int32_t cells[NT_BLOCK]; /* counting from the border's start */
    float fractions[NT_BLOCK];
    float slopes[2][NT_BLOCK]; /* in cells, along the block's axes */
} positions;

/* `x` is in degrees on the sphere's raster, and else in world units. */
NT_INLINE void put(nt_raster raster, int axis, nt_precise x, int column, positions *at)
{
    const double side = axis == 0 ? raster.columns : raster.rows;
    if (raster.is_sphere) {
        x = nt_precise_affine(x, axis == 0 ? 1.0 / 360 : -1.0 / 180, 0.5);
        x.value -= axis == 0 ? nt_floor_doubles(x.value) : (nt_doubles){0};
    }
    const nt_doubles cells = nt_clamp_doubles(x.value, 0, 1) * side + (double)NT_RASTER_BORDER;
    const nt_doubles whole = nt_floor_doubles(cells);
    NT_UNROLL
    for (int lane = 0; lane < NT_LANES / 2; lane++) {
        at->cells[column + lane] = (int32_t)whole[lane];
    }
    nt_store_as_floats(&at->fractions[column], cells - whole);
    NT_EACH_AXIS(way, 2) {
        nt_store_as_floats(&at->slopes[way][column],
                           side *
                               nt_clamp_doubles(x.slope[way], -STEEPEST_STRETCH, STEEPEST_STRETCH));
    }
}

/* On the map's own grid, one axis follows the block's columns alone, and the other its rows. */
static void locate_on_grid(nt_raster raster, const nt_block *block, positions along[2])
{
    for (int i = 0; i < NT_BLOCK; i += NT_LANES / 2) {
        NT_EACH_AXIS(axis, 2) {
            const double *centre = block->centre[axis];
            nt_precise x = {0};
            for (int lane = 0; lane < NT_LANES / 2; lane++) {
                x.value[lane] =
                    centre[0] + (centre[1] + (i + lane - NT_BLOCK_CENTRE) / block->resolution);
            }
            x.slope[axis] += 1;
            if (raster.is_sphere) {
                x = axis == 0 ? nt_mercator_longitudes(x) : nt_mercator_latitudes(x);
            }
            put(raster, axis, x, i, &along[axis]);
        }
    }
}

static void repeat_along_row(const positions *rows, int row, positions *at)
{
    NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
        at->cells[i] = rows->cells[row];
        at->fractions[i] = rows->fractions[row];
        at->slopes[0][i] = 0;
        at->slopes[1][i] = rows->slopes[1][row];
    }
}

NT_INLINE void locate_row(nt_raster raster, const place_reader *places, int row, int axes,
                          positions along[2])
{
    for (int i = 0; i < NT_BLOCK; i += NT_LANES / 2) {
        NT_EACH_AXIS(axis, 2) {
            const int pixel = row * NT_BLOCK + i;
            put(raster, axis,
                raster.is_sphere ? degrees_along(places, axis, pixel, axes)
                                 : position_along(places, axis, pixel, axes),
                i, &along[axis]);
        }
    }
}

NT_INLINE void read_pixel(const float *values, int stride, int cell, const positions along[2],
                          int i, int axes, float *const out[3])
{
    const nt_sloped found =
        nt_spline_at(values, cell, stride, along[0].fractions[i], along[1].fractions[i], 1);
    out[0][i] = found.value;
    NT_EACH_AXIS(way, axes) {
        out[1 + way][i] = found.du * along[0].slopes[way][i] + found.dv * along[1].slopes[way][i];
    }
}

/* From zoom 9 or so, most rows lie in one cell, and need no gathering. */
NT_INLINE void read_row(const float *values, int stride, const positions along[2], int row,
                        int axes, nt_samples *samples)
{
    nt_channel *channels = samples->channels;
    float *const out[] = {&channels[0].at[row * NT_BLOCK], &channels[1].at[row * NT_BLOCK],
                          &channels[2].at[row * NT_BLOCK]};
    _Alignas(64) int32_t cells[NT_BLOCK];
    NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
        cells[i] = along[0].cells[i] + stride * along[1].cells[i];
    }
    if (memcmp(cells, cells + 1, sizeof cells - sizeof *cells) == 0) {
        const int cell = cells[0];
        NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
            read_pixel(values, stride, cell, along, i, axes, out);
        }
    } else {
        NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
            read_pixel(values, stride, cells[i], along, i, axes, out);
        }
    }
}

const nt_samples *NT_ISA_NAME(nt_read_raster)(const void *settings, const nt_evaluation *node,
                                              nt_samples *out)
{
    (void)settings;
    const nt_kept_rasters *kept = node->solution(node);
    if (kept == NULL) {
        return memset(out, 0, sizeof *out); /* later steps still read it */
    }
    const bool is_on_grid = node->block->points == NULL && !node->locate(node)->is_moved;
    positions along[2], each_row;
    place_reader places = {0};
    if (is_on_grid) {
        locate_on_grid(kept->raster, node->block, along);
        each_row = along[1];
    } else {
        places = read_places(node);
    }
    WITH_OR_WITHOUT_SLOPES(
        node->block, for (int row = rows.first; row < rows.end; row++) {
            if (is_on_grid) {
                repeat_along_row(&each_row, row, &along[1]);
            } else {
                locate_row(kept->raster, &places, row, axes, along);
            }
            read_row(&kept->values[node->quantity * kept->area], kept->stride, along, row, axes,
                     out);
        });
    return out;
}
