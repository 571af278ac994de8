#include "pyramid.h"

#include "geo/mercator.h"
#include "parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WEST, SOUTH, EAST, NORTH };

/* ---- Which tiles ---- */

typedef struct {
    int64_t first, count;
} span;

/* One zoom's tiles. The columns may run past the antimeridian. */
typedef struct {
    int zoom;
    span columns, rows;
} level;

/* The tiles that overlap [low, high]. A bound on a tile's border, give or take its rounding,
 * doesn't bring in the tile beyond. */
static span span_of(double low, double high, int zoom)
{
    const double rounding = 1e-6;
    double tiles = ldexp(1, zoom);
    double first = fmin(fmax(floor(low * tiles + rounding), 0), tiles - 1);
    double count = fmin(fmax(ceil(high * tiles - rounding) - first, 1), tiles);
    return (span){(int64_t)first, (int64_t)count};
}

static level level_at(const nt_pyramid *pyramid, int zoom)
{
    const double *bounds = pyramid->bounds;
    double east = nt_mercator_u(bounds[EAST]) + (bounds[WEST] > bounds[EAST]);
    return (level){zoom, span_of(nt_mercator_u(bounds[WEST]), east, zoom),
                   span_of(nt_mercator_v(bounds[NORTH]), nt_mercator_v(bounds[SOUTH]), zoom)};
}

static uint64_t count_of(const level *tiles)
{
    return (uint64_t)(tiles->columns.count * tiles->rows.count);
}

uint64_t nt_export_count(const nt_pyramid *pyramid)
{
    uint64_t count = 0;
    for (int zoom = pyramid->min_zoom; zoom <= pyramid->max_zoom; zoom++) {
        level tiles = level_at(pyramid, zoom);
        count += count_of(&tiles);
    }
    return count;
}

/* Row by row, so that threads at work on successive tiles write to different folders. */
static nt_spec tile_of(const nt_spec *spec, const level *tiles, uint64_t index)
{
    nt_spec tile = *spec;
    int64_t column = (int64_t)index % tiles->columns.count;
    tile.window.z = tiles->zoom;
    tile.window.x = (tiles->columns.first + column) % ((int64_t)1 << tiles->zoom);
    tile.window.y = tiles->rows.first + (int64_t)index / tiles->columns.count;
    return tile;
}

static bool render(const nt_spec *tile, const nt_worker *worker, nt_bytes *png, nt_error *error)
{
    nt_limits limits = nt_no_limits(NULL);
    double work;
    if (!nt_spec_admit(tile, &limits, &work, error)) {
        return nt_fail_within(error, "zoom %d", (int)tile->window.z);
    }
    return nt_render_tile(worker->renderer, tile, worker->stopping, png, error);
}

/* ---- Estimating ---- */

enum { MAX_SAMPLES = 8, TILES_PER_SAMPLE = 32 };

typedef struct {
    const nt_spec *spec;
    const nt_pyramid *pyramid;
    double bytes[(NT_MAX_EXPORT_ZOOM + 1) * MAX_SAMPLES]; /* that each sample stands for */
} size_estimate;

static nt_task_outcome sample_tile(void *context, const nt_worker *worker, uint64_t index,
                                   nt_error *error)
{
    size_estimate *work = context;
    level tiles = level_at(work->pyramid, work->pyramid->min_zoom + (int)(index / MAX_SAMPLES));
    double samples = fmin(ceil((double)count_of(&tiles) / TILES_PER_SAMPLE), MAX_SAMPLES);
    double sample = (double)(index % MAX_SAMPLES);
    if (sample >= samples) {
        return NT_TASK_SKIPPED;
    }
    /* Evenly down the rows, and across the columns in steps of the golden ratio. */
    int64_t row = (int64_t)((sample + 0.5) / samples * (double)tiles.rows.count);
    int64_t column = (int64_t)(fmod(0.5 + 0.618 * sample, 1) * (double)tiles.columns.count);
    nt_spec tile = tile_of(work->spec, &tiles, (uint64_t)(row * tiles.columns.count + column));
    nt_bytes png = {0};
    if (!render(&tile, worker, &png, error)) {
        return NT_TASK_FAILED;
    }
    work->bytes[index] = (double)png.size * (double)count_of(&tiles) / samples;
    free(png.data);
    return NT_TASK_DONE;
}

bool nt_export_estimate(const nt_spec *spec, const nt_pyramid *pyramid,
                        const nt_run_options *options, double *bytes, nt_error *error)
{
    size_estimate work = {.spec = spec, .pyramid = pyramid};
    size_t count = (size_t)(pyramid->max_zoom - pyramid->min_zoom + 1) * MAX_SAMPLES;
    nt_run_options unwatched = *options;
    unwatched.report = NULL;
    bool ok = nt_run_tasks(&unwatched, count, sample_tile, &work, error);
    *bytes = 0;
    for (size_t i = 0; i < count; i++) {
        *bytes += work.bytes[i];
    }
    return ok;
}

/* ---- Filling ---- */

typedef struct {
    const nt_spec *spec;
    const nt_store *store;
    level levels[NT_MAX_EXPORT_ZOOM + 1];
} filling;

static nt_task_outcome fill_tile(void *context, const nt_worker *worker, uint64_t index,
                                 nt_error *error)
{
    const filling *work = context;
    const level *tiles = work->levels;
    for (; index >= count_of(tiles); tiles++) {
        index -= count_of(tiles);
    }
    nt_spec tile = tile_of(work->spec, tiles, index);
    if (work->store->has(work->store->context, &tile.window)) {
        return NT_TASK_SKIPPED;
    }
    nt_bytes png = {0};
    bool stored = render(&tile, worker, &png, error) &&
                  work->store->put(work->store->context, &tile.window, png, error);
    free(png.data);
    return stored ? NT_TASK_DONE : NT_TASK_FAILED;
}

bool nt_pyramid_fill(const nt_spec *spec, const nt_pyramid *pyramid, const nt_store *store,
                     const nt_run_options *options, nt_error *error)
{
    filling work = {.spec = spec, .store = store};
    for (int zoom = pyramid->min_zoom; zoom <= pyramid->max_zoom; zoom++) {
        work.levels[zoom - pyramid->min_zoom] = level_at(pyramid, zoom);
    }
    return nt_run_tasks(options, nt_export_count(pyramid), fill_tile, &work, error);
}

/* ---- Metadata ---- */

nt_pyramid nt_pyramid_unwrapped(const nt_pyramid *pyramid)
{
    nt_pyramid stated = *pyramid;
    if (stated.bounds[WEST] > stated.bounds[EAST]) {
        stated.bounds[WEST] = -180;
        stated.bounds[EAST] = 180;
    }
    return stated;
}

static const char *or_defaults(const char *query)
{
    return query[0] ? query : "the defaults";
}

bool nt_pyramid_join(nt_pyramid *stated, const nt_spec *spec, const nt_pyramid *earlier,
                     const char *query, const char *path, nt_error *error)
{
    char ours[NT_QUERY_SIZE];
    nt_spec_pyramid_query(spec, ours);
    if (strcmp(query, ours) != 0) {
        return nt_refuse(error, NULL,
                         "%s was made with other parameters (%s, not %s): repeat those, or export "
                         "somewhere else",
                         path, or_defaults(query), or_defaults(ours));
    }
    stated->min_zoom = (int)fmin(stated->min_zoom, earlier->min_zoom);
    stated->max_zoom = (int)fmax(stated->max_zoom, earlier->max_zoom);
    for (int side = WEST; side <= NORTH; side++) {
        double (*outermost)(double, double) = side == WEST || side == SOUTH ? fmin : fmax;
        stated->bounds[side] = outermost(stated->bounds[side], earlier->bounds[side]);
    }
    return true;
}
