/* A pyramid as a PMTiles 3 archive. That format cannot be added to, so new tiles are staged in an
 * MBTiles file beside it, which survives a stop and holds the lock. When all are there, they and
 * the old ones are packed into a new archive. */
#include "pmtiles.h"

#include "export/extent.h"
#include "export/mbtiles.h"
#include "export/parallel.h"
#include "export/tilejson_file.h"
#include "reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STAGING_ENDING ".staging"

/* Its ids must fit a JavaScript number. */
enum { DEEPEST_BROWSER_ZOOM = 26 };

typedef struct {
    const nt_export *request;
    nt_pmtiles_reader archive; /* as it was found */
    char staging_path[PATH_MAX + sizeof STAGING_ENDING];
    nt_export staging_request;
    nt_tile_store staging;
    atomic_bool staging_is_spare; /* this run has its lock, and no tile is there alone */
    const atomic_bool *cancelled; /* while it finishes; or NULL */
} pmtiles;

/* ---- Tiles ---- */

static nt_pmtiles_directory old_tiles(const pmtiles *store)
{
    return nt_pmtiles_directory_in(&store->archive.entries);
}

static bool is_archived(const pmtiles *store, const nt_window *tile)
{
    return nt_pmtiles_find(old_tiles(store), nt_pmtiles_id(tile)) != NULL;
}

static bool has_tile(void *context, const nt_window *tile)
{
    const pmtiles *store = context;
    return is_archived(store, tile) || nt_mbtiles_store.has(store->staging.state, tile);
}

static bool put_tile(void *context, const nt_window *tile, nt_bytes file, nt_error *error)
{
    pmtiles *store = context;
    store->staging_is_spare = false;
    return nt_mbtiles_store.put(store->staging.state, tile, file, error);
}

typedef struct {
    const pmtiles *store;
    nt_tile_visitor *visit;
    void *context;
} new_tile_filter;

/* A kill just after packing leaves tiles in both files. */
static void visit_if_new(void *context, const nt_window *tile)
{
    const new_tile_filter *filter = context;
    if (!is_archived(filter->store, tile)) {
        filter->visit(filter->context, tile);
    }
}

static bool list_new_tiles(const pmtiles *store, nt_tile_visitor *visit, void *context,
                           nt_error *error)
{
    new_tile_filter filter = {store, visit, context};
    return nt_mbtiles_store.list(store->staging.state, visit_if_new, &filter, error);
}

static bool list_tiles(void *store, nt_tile_visitor *visit, void *context, nt_error *error)
{
    const nt_pmtiles_directory old = old_tiles(store);
    for (size_t i = 0; i < old.count; i++) {
        for (uint32_t along = 0; along < old.entries[i].run; along++) {
            const nt_window tile = nt_pmtiles_tile(old.entries[i].id + along);
            visit(context, &tile);
        }
    }
    return list_new_tiles(store, visit, context, error);
}

static bool write_metadata(void *context, const nt_extent *extent, nt_error *error)
{
    const pmtiles *store = context;
    return nt_mbtiles_store.write_metadata(store->staging.state, extent, error);
}

/* ---- Packing ---- */

static void append_id(void *ids, const nt_window *tile)
{
    nt_append(ids, &(uint64_t){nt_pmtiles_id(tile)}, sizeof(uint64_t));
}

static int compare_ids(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static bool copy_tile(const pmtiles *store, uint64_t id, nt_pmtiles_writer *writer, nt_error *error)
{
    const nt_pmtiles_entry *old = nt_pmtiles_find(old_tiles(store), id);
    const nt_window tile = nt_pmtiles_tile(id);
    nt_bytes file = {0};
    if (old ? nt_pmtiles_read_tile(&store->archive, old, &file, error)
            : nt_mbtiles_read(store->staging.state, &tile, &file, error)) {
        return nt_pmtiles_add(writer, id, file, error);
    }
    free(file.data);
    return false;
}

static bool copy_tiles(void *context, nt_pmtiles_writer *writer, nt_error *error)
{
    pmtiles *store = context;
    const atomic_bool *cancelled = store->cancelled;
    nt_buffer list = {0};
    bool ok = list_tiles(store, append_id, &list, error) && (!list.failed || nt_fail_memory(error));
    uint64_t *ids = (void *)list.data;
    const size_t count = list.size / sizeof *ids;
    if (ok && count > 0) {
        qsort(ids, count, sizeof *ids, compare_ids);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = cancelled && *cancelled ? nt_fail(error, NT_FAULT_CANCELLED, "interrupted")
                                     : copy_tile(store, ids[i], writer, error);
    }
    free(ids);
    return ok;
}

/* TileJSON, without what the header holds or a server adds. An old archive's is kept as it is. */
static bool print_metadata(pmtiles *store, const nt_extent *extent, nt_bytes *text, nt_error *error)
{
    static const char *const left_out[] = {"tilejson", "tiles",  "scheme", "minzoom",
                                           "maxzoom",  "bounds", "center"};
    cJSON **metadata = &store->archive.metadata;
    if (!*metadata) {
        nt_pyramid pyramid = extent->pyramid;
        pyramid.url = "";
        *metadata = nt_tilejson_create(&store->request->spec, &pyramid, error);
        for (size_t i = 0; i < NT_COUNT(left_out); i++) {
            cJSON_DeleteItemFromObject(*metadata, left_out[i]);
        }
    }
    return *metadata && nt_tilejson_print(*metadata, text, error);
}

bool nt_pmtiles_pack(void *store, const nt_extent *extent, nt_pmtiles_feeder *feed, void *context,
                     nt_error *error)
{
    const nt_export *request = ((const pmtiles *)store)->request;
    nt_pmtiles_writer writer;
    if (!nt_pmtiles_begin(&writer, request->path, nt_format_of(request->spec.format),
                          nt_pmtiles_pack_extent(extent), error)) {
        return false;
    }
    nt_bytes metadata = {0};
    bool complete = feed(context, &writer, error) &&
                    print_metadata(store, extent, &metadata, error) &&
                    nt_pmtiles_write_index(&writer, metadata, error);
    free(metadata.data);
    return nt_pmtiles_end(&writer, complete, error);
}

static bool finish(void *context, const nt_extent *extent, const atomic_bool *cancelled,
                   nt_error *error)
{
    pmtiles *store = context;
    const nt_pmtiles_extent stated = nt_pmtiles_pack_extent(extent);
    const bool is_unchanged = store->staging_is_spare &&
                              memcmp(&stated, &store->archive.header.extent, sizeof stated) == 0;
    store->cancelled = cancelled;
    if (!is_unchanged && !nt_pmtiles_pack(store, extent, copy_tiles, store, error)) {
        return false;
    }
    store->staging_is_spare = true;
    return true;
}

/* ---- The two files ---- */

static bool open_staging(pmtiles *store, bool writing, nt_error *error)
{
    const char *path = store->request->path;
    snprintf(store->staging_path, sizeof store->staging_path, "%s" STAGING_ENDING, path);
    store->staging_request = *store->request;
    store->staging_request.path = store->staging_path;
    if (eaccess(path, W_OK) != 0 && errno != ENOENT) {
        return nt_fail_errno(error, "cannot write %s", path);
    }
    if (!nt_tile_store_open_as(&store->staging, &nt_mbtiles_store, &store->staging_request, writing,
                               error)) {
        return false;
    }
    store->staging_is_spare = writing && !store->staging.found.exists;
    return true;
}

static bool open_files(void *context, const nt_export *request, bool writing, nt_metadata *found,
                       nt_error *error)
{
    pmtiles *store = context;
    store->request = request;
    if (!open_staging(store, writing, error) ||
        !nt_pmtiles_open(&store->archive, request->path, found, error)) {
        return false;
    }
    if (writing) {
        nt_remove_drafts(request->path);
    }
    const nt_metadata *staged = &store->staging.found;
    if (staged->exists && !found->exists) {
        *found = *staged;
    } else if (staged->exists) {
        found->extent = staged->extent; /* the later of the two */
    }
    return !store->staging_is_spare || !found->exists ||
           write_metadata(store, &found->extent, error);
}

/* The staging file goes while it is still locked. */
static void close_files(void *context)
{
    pmtiles *store = context;
    if (store->staging_is_spare) {
        unlink(store->staging_path);
    }
    nt_tile_store_close(&store->staging);
    nt_pmtiles_close(&store->archive);
}

static void advise(const nt_export *request, const nt_run_options *options)
{
    if (request->pyramid.max_zoom > DEEPEST_BROWSER_ZOOM) {
        nt_run_warn(options, "browsers cannot read PMTiles past zoom %d", DEEPEST_BROWSER_ZOOM);
    }
}

const nt_tile_store_kind nt_pmtiles_store = {
    .ending = ".pmtiles",
    .name = "PMTiles",
    .scheme = "pmtiles://",
    .is_hosted = true,
    .size = sizeof(pmtiles),
    .open = open_files,
    .close = close_files,
    .advise = advise,
    .has = has_tile,
    .put = put_tile,
    .list = list_tiles,
    .write_metadata = write_metadata,
    .finish = finish,
};
