/* A pyramid as an MBTiles 1.3 file. Transactions keep it whole, whatever stops the export. */
#include "mbtiles.h"

#include "base/buffer.h"
#include "base/number.h"
#include "parallel.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Tiles are committed in batches of at most this size and age, which bounds what a kill loses. */
enum { BATCH_TILES = 1024, BATCH_SECONDS = 2 };

typedef struct {
    const nt_export *request; /* NULL for a part that is only read */
    const char *path;
    sqlite3 *db;
    sqlite3_stmt *find, *read, *insert;
    pthread_mutex_t lock;
    size_t batch_tiles;
    time_t batch_start;
} mbtiles;

static bool fail(const mbtiles *file, nt_error *error)
{
    int code = sqlite3_errcode(file->db);
    const char *cause =
        code == SQLITE_BUSY ? "another program is using it" : sqlite3_errmsg(file->db);
    int system_error = sqlite3_system_errno(file->db);
    if (system_error == 0) { /* after a failed commit, only the file remembers it */
        sqlite3_file_control(file->db, "main", SQLITE_FCNTL_LAST_ERRNO, &system_error);
    }
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_error != 0) {
        cause = strerror(system_error);
    }
    if (!file->request) {
        return nt_fail(
            error, code == SQLITE_IOERR || code == SQLITE_NOMEM ? NT_FAULT_SYSTEM : NT_FAULT_INPUT,
            "cannot read %s: %s", file->path,
            code == SQLITE_DONE ? "it lacks a tile of its shard" : cause);
    }
    return nt_fail(error, NT_FAULT_SYSTEM, "cannot write %s: %s", file->path, cause);
}

static bool execute(const mbtiles *file, const char *sql, nt_error *error)
{
    return sqlite3_exec(file->db, sql, NULL, NULL, NULL) == SQLITE_OK || fail(file, error);
}

static bool prepare(const mbtiles *file, const char *sql, sqlite3_stmt **statement, nt_error *error)
{
    return sqlite3_prepare_v2(file->db, sql, -1, statement, NULL) == SQLITE_OK || fail(file, error);
}

/* These two do nothing if it is done already: a full disk makes SQLite end a transaction. */
static bool begin(mbtiles *file, nt_error *error)
{
    if (!sqlite3_get_autocommit(file->db)) {
        return true;
    }
    file->batch_tiles = 0;
    file->batch_start = time(NULL);
    return execute(file, "BEGIN", error);
}

static bool commit(const mbtiles *file, nt_error *error)
{
    return sqlite3_get_autocommit(file->db) || execute(file, "COMMIT", error);
}

/* ---- Metadata ---- */

bool nt_mbtiles_read_entry(const void *store, const char *name, char value[NT_QUERY_SIZE])
{
    const mbtiles *file = store;
    sqlite3_stmt *select = NULL;
    sqlite3_prepare_v2(file->db, "SELECT value FROM metadata WHERE name = ? AND value NOT NULL", -1,
                       &select, NULL);
    sqlite3_bind_text(select, 1, name, -1, SQLITE_STATIC);
    bool found = sqlite3_step(select) == SQLITE_ROW;
    snprintf(value, NT_QUERY_SIZE, "%s", found ? (const char *)sqlite3_column_text(select, 0) : "");
    sqlite3_finalize(select);
    return found;
}

static void read_numbers(const mbtiles *file, const char *name, double *numbers, size_t count)
{
    char text[NT_QUERY_SIZE];
    char *rest = nt_mbtiles_read_entry(file, name, text) ? text : NULL;
    for (size_t i = 0; i < count; i++) {
        if (!rest || !nt_number_parse(nt_text_of(strsep(&rest, ",")), &numbers[i])) {
            numbers[i] = NAN;
        }
    }
}

static bool read_metadata(const mbtiles *file, nt_metadata *found, nt_error *error)
{
    char shard[NT_QUERY_SIZE];
    nt_mbtiles_read_entry(file, "shard", shard);
    snprintf(found->shard, sizeof found->shard, "%.*s", NT_SHARD_FLAGS_SIZE - 1, shard);
    found->exists = true;
    read_numbers(file, "bounds", found->extent.pyramid.bounds, 4);
    read_numbers(file, "center", found->extent.center, 3);
    return nt_mbtiles_read_entry(file, "query", found->query) ||
           nt_refuse(error, NULL, "%s exists, and is not from a noisetile export", file->path);
}

/* Runs and frees what sqlite3_mprintf made. */
static bool execute_formatted(const mbtiles *file, char *sql, nt_error *error)
{
    bool ok = sql ? execute(file, sql, error) : nt_fail_memory(error);
    sqlite3_free(sql);
    return ok;
}

static bool write_entry(const mbtiles *file, const char *name, const char *value, nt_error *error)
{
    char *sql = sqlite3_mprintf("REPLACE INTO metadata VALUES (%Q, %Q)", name, value);
    return execute_formatted(file, sql, error);
}

/* Readers take every plain row that MBTiles does not define as text, and let it override the
 * `json` row. MapLibre needs a number, so the plain row that version 1.0 wrote must go. */
static bool write_tile_size(const mbtiles *file, nt_error *error)
{
    char *sql = sqlite3_mprintf("DELETE FROM metadata WHERE name = 'tileSize';"
                                "INSERT OR IGNORE INTO metadata VALUES ('json', '{}');"
                                "UPDATE metadata SET value = json_set(value, '$.tileSize', %d)"
                                " WHERE name = 'json'",
                                (int)file->request->spec.window.size);
    return execute_formatted(file, sql, error);
}

static bool write_vector_layers(const mbtiles *file, nt_error *error)
{
    nt_bytes layers = {0};
    const bool ok =
        nt_describe_vector_layers(&layers, error) &&
        execute_formatted(
            file,
            sqlite3_mprintf("INSERT OR IGNORE INTO metadata VALUES ('json', %Q)", layers.data),
            error);
    free(layers.data);
    return ok;
}

/* The user may have chosen a better one since. */
static bool write_name(const mbtiles *file, nt_error *error)
{
    const nt_world *world = file->request->spec.world;
    char *sql = sqlite3_mprintf("INSERT OR IGNORE INTO metadata VALUES ('name', %Q)",
                                world ? world->title : "noisetile");
    return execute_formatted(file, sql, error);
}

static bool write_metadata(void *store, const nt_extent *extent, nt_error *error)
{
    mbtiles *file = store;
    const nt_spec *spec = &file->request->spec;
    const double *sides = extent->pyramid.bounds;
    char query[NT_QUERY_SIZE];
    char bounds[4 * NT_NUMBER_SIZE];
    char center[3 * NT_NUMBER_SIZE];
    char shard[NT_SHARD_FLAGS_SIZE];
    nt_spec_pyramid_query(spec, query);
    snprintf(bounds, sizeof bounds, "%s,%s,%s,%s", NT_NUMBER(sides[0]), NT_NUMBER(sides[1]),
             NT_NUMBER(sides[2]), NT_NUMBER(sides[3]));
    bool has_center = !isnan(extent->center[0]);
    if (has_center) {
        snprintf(center, sizeof center, "%s,%s,%s", NT_NUMBER(extent->center[0]),
                 NT_NUMBER(extent->center[1]), NT_NUMBER(extent->center[2]));
    }
    nt_bytes parameters = {0};
    bool ok = nt_describe_parameters(spec, &parameters, error) && begin(file, error);
    const nt_format *format = nt_format_of(spec->format);
    const char *entries[][2] = {
        {"format", format->takes == NT_FEATURES ? NT_VECTOR_FORMAT : format->name},
        {"bounds", bounds},
        {"center", has_center ? center : NULL},
        {"minzoom", NT_NUMBER(extent->pyramid.min_zoom)},
        {"maxzoom", NT_NUMBER(extent->pyramid.max_zoom)},
        {"encoding", nt_spec_layer(spec)->encoding.name},
        {"parameters", (const char *)parameters.data},
        {"query", query},
        {"shard", *nt_shard_flags(file->request, shard) ? shard : NULL},
    };
    for (size_t i = 0; ok && i < NT_COUNT(entries); i++) {
        const char *name = entries[i][0], *value = entries[i][1];
        ok = !value || write_entry(file, name, value, error);
    }
    free(parameters.data);
    return ok && write_name(file, error) &&
           (format->takes == NT_FEATURES ? write_vector_layers : write_tile_size)(file, error) &&
           commit(file, error);
}

/* ---- Tiles ---- */

/* MBTiles counts rows from the south. This converts either way. */
static int64_t flip_row(int64_t zoom, int64_t row)
{
    return ((int64_t)1 << zoom) - 1 - row;
}

#define FROM_ONE_TILE " FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?"

static void bind_tile(sqlite3_stmt *statement, const nt_window *tile)
{
    sqlite3_bind_int64(statement, 1, tile->z);
    sqlite3_bind_int64(statement, 2, tile->x);
    sqlite3_bind_int64(statement, 3, flip_row(tile->z, tile->y));
}

static bool has_tile(void *context, const nt_window *tile)
{
    mbtiles *file = context;
    pthread_mutex_lock(&file->lock);
    bind_tile(file->find, tile);
    bool found = sqlite3_step(file->find) == SQLITE_ROW;
    sqlite3_reset(file->find);
    pthread_mutex_unlock(&file->lock);
    return found;
}

bool nt_mbtiles_read(void *store, const nt_window *tile, nt_bytes *data, nt_error *error)
{
    const mbtiles *file = store;
    nt_buffer copy = {0};
    bind_tile(file->read, tile);
    const bool found = sqlite3_step(file->read) == SQLITE_ROW || fail(file, error);
    if (found) {
        const void *blob = sqlite3_column_blob(file->read, 0);
        copy.failed = blob == NULL;
        nt_append(&copy, blob, (size_t)sqlite3_column_bytes(file->read, 0));
    }
    sqlite3_reset(file->read);
    return found && nt_buffer_finish(&copy, data, error);
}

static bool put_tile(void *context, const nt_window *tile, nt_bytes data, nt_error *error)
{
    mbtiles *file = context;
    pthread_mutex_lock(&file->lock);
    bind_tile(file->insert, tile);
    sqlite3_bind_blob64(file->insert, 4, data.data, data.size, SQLITE_STATIC);
    bool ok =
        begin(file, error) && (sqlite3_step(file->insert) == SQLITE_DONE || fail(file, error));
    sqlite3_reset(file->insert);
    if (ok &&
        (++file->batch_tiles >= BATCH_TILES || time(NULL) - file->batch_start >= BATCH_SECONDS)) {
        ok = commit(file, error);
    }
    pthread_mutex_unlock(&file->lock);
    return ok;
}

static bool list_tiles(void *store, nt_tile_visitor *visit, void *context, nt_error *error)
{
    const mbtiles *file = store;
    sqlite3_stmt *select;
    if (!commit(file, error) || !prepare(file,
                                         "SELECT zoom_level, tile_column, tile_row FROM tiles"
                                         " WHERE zoom_level BETWEEN 0 AND ?",
                                         &select, error)) {
        return false;
    }
    sqlite3_bind_int(select, 1, NT_MAX_EXPORT_ZOOM);
    int status;
    while ((status = sqlite3_step(select)) == SQLITE_ROW) {
        nt_window tile = {.z = sqlite3_column_int(select, 0), .x = sqlite3_column_int(select, 1)};
        tile.y = flip_row(tile.z, sqlite3_column_int(select, 2));
        visit(context, &tile);
    }
    bool ok = status == SQLITE_DONE || fail(file, error);
    sqlite3_finalize(select);
    return ok;
}

/* ---- The file ---- */

static const char schema[] =
    "PRAGMA application_id = 0x4d504258;" /* "MPBX" */
    "CREATE TABLE metadata (name text, value text);"
    "CREATE UNIQUE INDEX name ON metadata (name);"
    "CREATE TABLE tiles (zoom_level integer, tile_column integer, tile_row integer,"
    " tile_data blob);"
    "CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row)";

/* SQLite would misname the cause: it reports the failure of its second, read-only attempt. It needs
 * the folder as well as the file, for its journal. */
static bool check_writable(const char *path, nt_error *error)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return (eaccess(dirname(copy), W_OK) == 0 && (eaccess(path, W_OK) == 0 || errno == ENOENT)) ||
           nt_fail_errno(error, "cannot write %s", path);
}

/* A writer holds the file's lock until it is closed. A reader needs to write too, if a kill has
 * left a journal to roll back. */
static bool connect_to_file(mbtiles *file, bool writing, nt_error *error)
{
    char name[PATH_MAX + 2]; /* the prefix keeps SQLite from reading "file:..." as a URI */
    snprintf(name, sizeof name, "%s%s", file->path[0] == '/' ? "" : "./", file->path);
    const char *start =
        writing ? "PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 16384; BEGIN EXCLUSIVE"
                : "BEGIN; SELECT count(*) FROM sqlite_master";
    return (sqlite3_open(name, &file->db) == SQLITE_OK || fail(file, error)) &&
           execute(file, start, error);
}

static bool is_blank(const mbtiles *file)
{
    sqlite3_stmt *select = NULL;
    sqlite3_prepare_v2(file->db, "SELECT 1 FROM sqlite_master", -1, &select, NULL);
    bool blank = sqlite3_step(select) == SQLITE_DONE;
    sqlite3_finalize(select);
    return blank;
}

static bool prepare_to_write(mbtiles *file, bool is_new, nt_error *error)
{
    file->batch_start = time(NULL);
    return (!is_new || execute(file, schema, error)) &&
           prepare(file, "SELECT 1" FROM_ONE_TILE, &file->find, error) &&
           prepare(file, "SELECT tile_data" FROM_ONE_TILE, &file->read, error) &&
           prepare(file, "INSERT INTO tiles VALUES (?, ?, ?, ?)", &file->insert, error);
}

static bool open_file(void *store, const nt_export *request, bool writing, nt_metadata *found,
                      nt_error *error)
{
    mbtiles *file = store;
    *file = (mbtiles){request, request->path, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!check_writable(file->path, error)) {
        return false;
    }
    if (!writing && access(file->path, F_OK) != 0) {
        return true;
    }
    return connect_to_file(file, writing, error) &&
           (is_blank(file) || read_metadata(file, found, error)) &&
           (!writing || prepare_to_write(file, !found->exists, error));
}

static void close_file(void *store)
{
    mbtiles *file = store;
    sqlite3_finalize(file->find);
    sqlite3_finalize(file->read);
    sqlite3_finalize(file->insert);
    sqlite3_close(file->db);
}

void *nt_mbtiles_open_part(const char *path, nt_metadata *found, nt_error *error)
{
    /* Hundreds may be open, and each tile is read once, so they keep only a few pages. */
    static const char keep_lock[] = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = 8";
    *found = NT_NO_METADATA;
    mbtiles *file = malloc(sizeof *file);
    if (!file) {
        nt_fail_memory(error);
        return NULL;
    }
    *file = (mbtiles){.path = path, .lock = PTHREAD_MUTEX_INITIALIZER};
    const bool ok =
        (eaccess(path, R_OK) == 0 ||
         nt_refuse(error, NULL, "cannot read %s: %s", path, strerror(errno))) &&
        connect_to_file(file, false, error) && execute(file, keep_lock, error) &&
        (!is_blank(file) || nt_refuse(error, NULL, "%s is unfinished: it is empty", path)) &&
        read_metadata(file, found, error) &&
        (*found->shard || nt_refuse(error, NULL, "%s was made without --shard", path)) &&
        prepare(file, "SELECT tile_data" FROM_ONE_TILE, &file->read, error);
    if (!ok) {
        nt_mbtiles_close_part(file);
    }
    return ok ? file : NULL;
}

void nt_mbtiles_close_part(void *store)
{
    if (store) {
        close_file(store);
        free(store);
    }
}

static void advise(const nt_export *request, const nt_run_options *options)
{
    if (request->spec.depth == 16 && request->shard.count == 0) {
        nt_run_warn(options, "GDAL and QGIS cannot read 16-bit MBTiles; for them, use "
                             "layer=terrain-rgb, layer=terrarium or depth=8");
    }
    if (request->pyramid.url) {
        nt_run_warn(options, "--base-url has no effect on MBTiles");
    }
}

const nt_tile_store_kind nt_mbtiles_store = {
    .ending = ".mbtiles",
    .name = "MBTiles",
    .scheme = "mbtiles://",
    .size = sizeof(mbtiles),
    .open = open_file,
    .close = close_file,
    .advise = advise,
    .has = has_tile,
    .put = put_tile,
    .list = list_tiles,
    .write_metadata = write_metadata,
};
