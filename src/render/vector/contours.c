/* Contours: one feature for each elevation, with the higher ground on the right of its lines. */
#include "interval.h"
#include "layers.h"
#include "simplify.h"

#include <math.h>

enum { INDEX_CONTOUR = 5 }; /* every fifth */

/* They bound a tile's time and size, whatever the terrain. */
enum { MOST_LEVELS = 400, MOST_VERTICES = 200000 };

/* What a grid's heights span, and how far they rise and fall along all its rows and columns. */
typedef struct {
    float lowest, highest;
    double climb;
} relief;

static relief measure_relief(const nt_grid *grid)
{
    relief found = {INFINITY, -INFINITY, 0};
    for (int y = 1; y < NT_GRID_SIDE; y++) {
        for (int x = 1; x < NT_GRID_SIDE; x++) {
            const float height = grid->at[y][x];
            found.lowest = height < found.lowest ? height : found.lowest;
            found.highest = height > found.highest ? height : found.highest;
            found.climb += fabsf(height - grid->at[y][x - 1]) + fabsf(height - grid->at[y - 1][x]);
        }
    }
    return found;
}

/* How many intervals lie between the contours that are drawn. As on a printed map, ground that is
 * too steep for all keeps the index contours, and failing that every other one of those. */
static int64_t choose_stride(relief ground, double step)
{
    const double least =
        fmax((ground.highest - ground.lowest) / MOST_LEVELS, ground.climb / MOST_VERTICES) / step;
    int64_t stride = 1;
    while ((double)stride < least) {
        stride *= stride == 1 ? INDEX_CONTOUR : 2;
    }
    return stride;
}

static void add_line(nt_vector_tile *tile, nt_mvt_point *points, size_t count)
{
    if (count >= 2) {
        nt_mvt_add_path(&tile->mvt, points, nt_simplify_outline(points, count));
    }
}

/* A ring that runs along the rim falls into the lines between. */
static void add_ring(nt_vector_tile *tile, nt_ring *ring)
{
    size_t start = 0;
    while (start < ring->count && !nt_is_on_rim(ring->points[start])) {
        start++;
    }
    if (start == ring->count) {
        add_line(tile, ring->points, ring->count);
        return;
    }
    size_t count = 0;
    for (size_t i = 1; i < ring->count; i++) {
        const nt_mvt_point point = ring->points[(start + i) % (ring->count - 1)];
        if (nt_is_on_rim(point)) {
            add_line(tile, tile->line, count);
            count = 0;
        } else {
            tile->line[count++] = point;
        }
    }
}

static void add_contour(nt_vector_tile *tile, double metres, bool is_index)
{
    nt_outlines *outlines = &tile->outlines;
    nt_trace(outlines, &tile->grids.heights, NT_AT_OR_ABOVE, nt_height_at(tile->spec, metres));
    for (nt_ring *ring = outlines->rings; ring < outlines->rings + outlines->ring_count; ring++) {
        if (!nt_is_speck(ring)) {
            add_ring(tile, ring);
        }
    }
    nt_mvt_end_feature(&tile->mvt, (nt_mvt_value[]){{.number = metres}, {.number = is_index}});
}

static bool add_contours(nt_vector_tile *tile, nt_error *error)
{
    (void)error;
    const nt_spec *spec = tile->spec;
    const nt_interval interval = nt_contour_interval(spec);
    const double step = nt_interval_times(interval, 1);
    const relief ground = measure_relief(&tile->grids.heights);
    const int64_t stride = choose_stride(ground, step / (spec->elevation[1] - spec->elevation[0]));
    const double gap = step * (double)stride;
    const double first = floor(nt_metres_at(spec, ground.lowest) / gap);
    const int count = (int)(ceil(nt_metres_at(spec, ground.highest) / gap) - first);
    for (int i = 0; i <= count; i++) {
        const double number = (first + i) * (double)stride;
        add_contour(tile, nt_interval_times(interval, number), fmod(number, INDEX_CONTOUR) == 0);
    }
    return true;
}

const nt_vector_kind nt_contour_features = {
    {"contour",
     "Contours in metres, at an interval that suits the zoom; every fifth is an index contour",
     NT_MVT_LINE,
     2,
     {{"elevation", NT_MVT_NUMBER}, {"index", NT_MVT_BOOLEAN}}},
    add_contours,
};
