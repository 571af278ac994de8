/* A pyramid of tiles: estimating its size, and adding what a store lacks of it. */
#include "pyramid.h"

#include "extent.h"
#include "map_files.h"
#include "parallel.h"
#include "shard.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

uint64_t nt_export_count(const nt_pyramid *pyramid)
{
    uint64_t count = 0;
    for (int zoom = pyramid->min_zoom; zoom <= pyramid->max_zoom; zoom++) {
        nt_tile_range range = nt_tile_range_of(pyramid->bounds, zoom);
        count += nt_tile_range_count(&range);
    }
    return count;
}

uint64_t nt_export_shard_count(const nt_export *request)
{
    uint64_t counts[NT_MAX_SHARDS];
    nt_split_count(nt_split_of(&request->pyramid, request->shard.count), counts);
    return counts[request->shard.index];
}

static bool admit(const nt_spec *tile, nt_error *error)
{
    nt_limits limits = nt_no_limits(NULL);
    return nt_spec_admit(tile, &limits, error) ||
           nt_fail_within(error, "zoom %d", (int)tile->window.z);
}

bool nt_export_check_zoom(const nt_export *request, nt_error *error)
{
    const nt_tile_range range =
        nt_tile_range_of(request->pyramid.bounds, request->pyramid.max_zoom);
    nt_spec tile = request->spec;
    nt_tile_range_at(&range, nt_tile_range_count(&range) - 1, &tile.window); /* the farthest */
    return admit(&tile, error);
}

static bool render(const nt_spec *tile, const nt_worker *worker, nt_bytes *file, nt_error *error)
{
    return admit(tile, error) && nt_render_tile(worker->renderer, tile, file, error);
}

/* ---- Estimating ---- */

enum { MAX_SAMPLES = 8, TILES_PER_SAMPLE = 32 };

typedef struct {
    const nt_export *request;
    double bytes[(NT_MAX_EXPORT_ZOOM + 1) * MAX_SAMPLES]; /* that each sample stands for */
} size_estimate;

static nt_task_outcome sample_tile(void *context, const nt_worker *worker, uint64_t index,
                                   nt_error *error)
{
    size_estimate *estimate = context;
    const nt_pyramid *pyramid = &estimate->request->pyramid;
    nt_tile_range range =
        nt_tile_range_of(pyramid->bounds, pyramid->min_zoom + (int)(index / MAX_SAMPLES));
    double tiles = (double)nt_tile_range_count(&range);
    double samples = fmin(ceil(tiles / TILES_PER_SAMPLE), MAX_SAMPLES);
    double sample = (double)(index % MAX_SAMPLES);
    if (sample >= samples) {
        return NT_TASK_SKIPPED;
    }
    /* Evenly down the rows, and across the columns in steps of the golden ratio. */
    int64_t row = (int64_t)((sample + 0.5) / samples * (double)range.rows.count);
    int64_t column = (int64_t)(fmod(0.5 + 0.618 * sample, 1) * (double)range.columns.count);
    nt_spec tile = nt_stored_spec(estimate->request);
    nt_tile_range_at(&range, (uint64_t)(row * range.columns.count + column), &tile.window);
    nt_bytes file = {0};
    if (!render(&tile, worker, &file, error)) {
        return NT_TASK_FAILED;
    }
    estimate->bytes[index] = (double)file.size * tiles / samples;
    free(file.data);
    return NT_TASK_DONE;
}

bool nt_export_estimate(const nt_export *request, const nt_run_options *options, double *bytes,
                        nt_error *error)
{
    size_estimate estimate = {.request = request};
    const nt_pyramid *pyramid = &request->pyramid;
    size_t count = (size_t)(pyramid->max_zoom - pyramid->min_zoom + 1) * MAX_SAMPLES;
    nt_run_options unreported = *options;
    unreported.report = NULL;
    bool ok = nt_run_tasks(&unreported, count, sample_tile, &estimate, error);
    *bytes = 0;
    for (size_t i = 0; i < count; i++) {
        *bytes += estimate.bytes[i];
    }
    return ok;
}

/* ---- Writing ---- */

typedef struct {
    const nt_export *request;
    const nt_tile_store *store;
    const nt_run_options *options;
    nt_spec spec;
    nt_tile_range ranges[NT_MAX_EXPORT_ZOOM + 1]; /* lowest zoom first */
    /* For a shard: */
    pthread_mutex_t lock;
    nt_split split;
    nt_subtree *subtrees; /* one for each thread */
} tile_list;

/* Zoom by zoom, so that a stopped export has whole ones. */
static void find_tile(const tile_list *tiles, uint64_t index, nt_window *tile)
{
    const nt_tile_range *range = tiles->ranges;
    for (; index >= nt_tile_range_count(range); range++) {
        index -= nt_tile_range_count(range);
    }
    nt_tile_range_in_bands(range, index, tile);
}

/* Each thread has a subtree of its own, so that it never waits for another to solve a parent. Once
 * all are dealt, it helps with the others'. */
static void take_shard_tile(tile_list *tiles, size_t thread, nt_window *tile)
{
    pthread_mutex_lock(&tiles->lock);
    while (!nt_subtree_next(&tiles->split, &tiles->subtrees[thread], tile)) {
        nt_subtree next;
        if (!nt_split_deal(&tiles->split, &next)) {
            thread = (thread + 1) % tiles->options->threads;
        } else if (next.shard == tiles->request->shard.index) {
            tiles->subtrees[thread] = next;
        }
    }
    pthread_mutex_unlock(&tiles->lock);
}

static nt_task_outcome add_tile(void *context, const nt_worker *worker, uint64_t index,
                                nt_error *error)
{
    tile_list *tiles = context;
    const nt_tile_store *store = tiles->store;
    nt_spec tile = tiles->spec;
    if (tiles->subtrees) {
        take_shard_tile(tiles, worker->number, &tile.window);
    } else {
        find_tile(tiles, index, &tile.window);
    }
    if (store->kind->has(store->state, &tile.window)) {
        return NT_TASK_SKIPPED;
    }
    nt_bytes file = {0};
    bool stored = render(&tile, worker, &file, error) &&
                  store->kind->put(store->state, &tile.window, file, error);
    free(file.data);
    return stored ? NT_TASK_DONE : NT_TASK_FAILED;
}

static bool add_tiles(void *context, nt_error *error)
{
    tile_list *tiles = context;
    const nt_pyramid *pyramid = &tiles->request->pyramid;
    for (int zoom = pyramid->min_zoom; zoom <= pyramid->max_zoom; zoom++) {
        tiles->ranges[zoom - pyramid->min_zoom] = nt_tile_range_of(pyramid->bounds, zoom);
    }
    return nt_run_tasks(tiles->options, nt_export_count(pyramid), add_tile, tiles, error);
}

static bool add_shard_tiles(void *context, nt_error *error)
{
    tile_list *tiles = context;
    const nt_export *request = tiles->request;
    tiles->split = nt_split_of(&request->pyramid, request->shard.count);
    tiles->subtrees = calloc(tiles->options->threads, sizeof *tiles->subtrees);
    const bool ok =
        (tiles->subtrees || nt_fail_memory(error)) &&
        nt_run_tasks(tiles->options, nt_export_shard_count(request), add_tile, tiles, error);
    free(tiles->subtrees);
    return ok;
}

static bool finish_store(const nt_tile_store *store, const nt_extent *extent,
                         const nt_run_options *options, nt_error *error)
{
    return !store->kind->finish ||
           store->kind->finish(store->state, extent, options->cancelled, error);
}

bool nt_fill_store(const nt_tile_store *store, const nt_export *request, nt_tile_adder *add,
                   void *context, const nt_run_options *options, nt_error *error)
{
    char base_url[NT_BASE_URL_SIZE + 1];
    nt_find_base_url(request->pyramid.url ? request->pyramid.url : store->found.extent.pyramid.url,
                     base_url);

    /* The metadata identifies the terrain, so it is there before any tile. */
    nt_extent extent = nt_first_extent(request);
    if (!store->found.exists && !store->kind->write_metadata(store->state, &extent, error)) {
        return false;
    }
    bool finished = add(context, error);

    /* What was done before a failure is kept and described too, if it can be. */
    nt_error *later_error = finished ? error : &(nt_error){0};
    return nt_measure_extent(store, request, &extent, later_error) &&
           store->kind->write_metadata(store->state, &extent, later_error) && finished &&
           finish_store(store, &extent, options, error) &&
           nt_save_map_files(store->kind, request, &extent, base_url, options, error);
}

bool nt_export_check(const nt_export *request, const nt_run_options *options, nt_error *error)
{
    nt_tile_store store;
    bool ok = nt_tile_store_open(&store, request, false, error);
    if (ok && store.kind->advise) {
        store.kind->advise(request, options);
    }
    nt_tile_store_close(&store);
    return ok;
}

bool nt_export_pyramid(const nt_export *request, const nt_run_options *options, nt_error *error)
{
    nt_tile_store store;
    tile_list tiles = {request, &store, options, nt_stored_spec(request),
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = nt_tile_store_open(&store, request, true, error) &&
              nt_fill_store(&store, request, request->shard.count > 0 ? add_shard_tiles : add_tiles,
                            &tiles, options, error);
    nt_tile_store_close(&store);
    return ok;
}
