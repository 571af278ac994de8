/* Merging parts: an export whose tiles are read rather than rendered. */
#include "extent.h"
#include "map_files.h"
#include "mbtiles.h"
#include "parallel.h"
#include "parts.h"
#include "pmtiles/pmtiles.h"
#include "pyramid.h"

#include <stdlib.h>

typedef struct {
    nt_parts parts;
    uint64_t count;
    nt_run_options options; /* with one thread, so that tiles stay in order */
    nt_tile_store store;
    nt_pmtiles_writer *writer; /* that takes the tiles in the store's place; or NULL */
} merger;

static nt_task_outcome copy_tile(void *context, const nt_worker *worker, uint64_t index,
                                 nt_error *error)
{
    (void)worker;
    (void)index;
    merger *merge = context;
    const nt_tile_store *store = &merge->store;
    nt_window tile = {0};
    void *part = nt_parts_next(&merge->parts, &tile);
    if (!merge->writer && store->kind->has(store->state, &tile)) {
        return NT_TASK_SKIPPED;
    }
    nt_bytes file;
    if (!nt_mbtiles_read(part, &tile, &file, error)) {
        return NT_TASK_FAILED;
    }
    if (merge->writer) {
        return nt_pmtiles_add(merge->writer, nt_pmtiles_id(&tile), file, error) ? NT_TASK_DONE
                                                                                : NT_TASK_FAILED;
    }
    const bool stored = store->kind->put(store->state, &tile, file, error);
    free(file.data);
    return stored ? NT_TASK_DONE : NT_TASK_FAILED;
}

static bool copy_tiles(void *context, nt_error *error)
{
    merger *merge = context;
    return nt_run_tasks(&merge->options, merge->count, copy_tile, merge, error);
}

static bool feed_writer(void *context, nt_pmtiles_writer *writer, nt_error *error)
{
    ((merger *)context)->writer = writer;
    return copy_tiles(context, error);
}

/* A new archive needs no staging file, since the parts outlast a stop. */
static bool write_new_archive(merger *merge, const nt_export *request, nt_error *error)
{
    const nt_tile_store all = nt_parts_as_store(&merge->parts);
    char base_url[NT_BASE_URL_SIZE + 1];
    nt_find_base_url(request->pyramid.url, base_url);
    nt_extent extent;
    return nt_measure_extent(&all, request, &extent, error) &&
           nt_pmtiles_pack(merge->store.state, &extent, feed_writer, merge, error) &&
           nt_save_map_files(merge->store.kind, request, &extent, base_url, &merge->options, error);
}

static bool write_output(merger *merge, const nt_export *request, nt_error *error)
{
    nt_tile_store *store = &merge->store;
    const bool ok =
        nt_tile_store_open(store, request, true, error) &&
        (store->kind == &nt_pmtiles_store && !store->found.exists
             ? write_new_archive(merge, request, error)
             : nt_fill_store(store, request, copy_tiles, merge, &merge->options, error));
    nt_tile_store_close(store);
    return ok;
}

bool nt_export_merge(const nt_export *request, const nt_part_list *parts,
                     const nt_run_options *options, nt_error *error)
{
    const nt_tile_store_kind *kind = nt_tile_store_kind_of(request->path, error);
    if (!kind || !kind->ending) {
        return nt_refuse(error, "output", "-o must name a FILE.mbtiles or a FILE.pmtiles");
    }
    nt_export job = *request;
    merger merge = {.count = nt_export_count(&request->pyramid), .options = *options};
    merge.options.threads = 1;
    const bool ok = nt_parts_open(&merge.parts, request, parts, error) &&
                    nt_parts_complete_spec(&merge.parts, &job.spec, error) &&
                    nt_export_check(&job, options, error) && write_output(&merge, &job, error);
    nt_parts_close(&merge.parts);
    return ok;
}
