/* A pyramid as an MBTiles 1.3 file. Transactions keep it whole, whatever stops the export. */
#include "base/number.h"
#include "pyramid.h"

#include <limits.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Either ends a transaction, so they bound what a kill loses. */
enum { BATCH_TILES = 1024, BATCH_SECONDS = 2 };

typedef struct {
    const char *path;
    sqlite3 *db;
    sqlite3_stmt *find, *insert;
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
    if (system_error == 0) { /* a failed commit leaves it with the file alone */
        sqlite3_file_control(file->db, "main", SQLITE_FCNTL_LAST_ERRNO, &system_error);
    }
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_error != 0) {
        cause = strerror(system_error);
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

/* ---- Metadata ---- */

/* False if the file has no such entry, or no metadata at all. */
static bool read_entry(const mbtiles *file, const char *name, char value[NT_QUERY_SIZE])
{
    sqlite3_stmt *select = NULL;
    sqlite3_prepare_v2(file->db, "SELECT value FROM metadata WHERE name = ? AND value NOT NULL", -1,
                       &select, NULL);
    sqlite3_bind_text(select, 1, name, -1, SQLITE_STATIC);
    bool found = sqlite3_step(select) == SQLITE_ROW;
    snprintf(value, NT_QUERY_SIZE, "%s", found ? (const char *)sqlite3_column_text(select, 0) : "");
    sqlite3_finalize(select);
    return found;
}

static bool read_zoom(const mbtiles *file, const char *name, int *zoom)
{
    char text[NT_QUERY_SIZE];
    return read_entry(file, name, text) && sscanf(text, "%2d", zoom) == 1;
}

static bool read_bounds(const mbtiles *file, double sides[4])
{
    char text[NT_QUERY_SIZE];
    return read_entry(file, "bounds", text) &&
           sscanf(text, "%lf,%lf,%lf,%lf", &sides[0], &sides[1], &sides[2], &sides[3]) == 4;
}

static bool join_earlier(const mbtiles *file, const nt_spec *spec, nt_pyramid *stated,
                         nt_error *error)
{
    char query[NT_QUERY_SIZE];
    nt_pyramid earlier = {0};
    if (!read_entry(file, "query", query) || !read_zoom(file, "minzoom", &earlier.min_zoom) ||
        !read_zoom(file, "maxzoom", &earlier.max_zoom) || !read_bounds(file, earlier.bounds)) {
        return nt_refuse(error, NULL, "%s exists, and is not from a noisetile export", file->path);
    }
    return nt_pyramid_join(stated, spec, &earlier, query, file->path, error);
}

/* Leaves out an entry whose value is NULL. */
static bool write_entry(const mbtiles *file, const char *verb, const char *name, const char *value,
                        nt_error *error)
{
    char *sql = sqlite3_mprintf("%s INTO metadata VALUES (%Q, %Q)", verb, name, value);
    bool written = !value || (sql ? execute(file, sql, error) : nt_fail_memory(error));
    sqlite3_free(sql);
    return written;
}

static bool write_metadata(const mbtiles *file, const nt_spec *spec, const nt_pyramid *stated,
                           nt_error *error)
{
    const double *sides = stated->bounds;
    char query[NT_QUERY_SIZE];
    char bounds[4 * NT_NUMBER_SIZE];
    char center[3 * NT_NUMBER_SIZE];
    nt_spec_pyramid_query(spec, query);
    snprintf(bounds, sizeof bounds, "%s,%s,%s,%s", NT_NUMBER(sides[0]), NT_NUMBER(sides[1]),
             NT_NUMBER(sides[2]), NT_NUMBER(sides[3]));
    snprintf(center, sizeof center, "%s,%s,%d", NT_NUMBER((sides[0] + sides[2]) / 2),
             NT_NUMBER((sides[1] + sides[3]) / 2), stated->min_zoom);
    nt_bytes parameters = {0};
    bool ok = nt_describe_parameters(spec, &parameters, error);
    const char *entries[][2] = {
        {"format", "png"},
        {"bounds", bounds},
        {"minzoom", NT_NUMBER(stated->min_zoom)},
        {"maxzoom", NT_NUMBER(stated->max_zoom)},
        {"tileSize", NT_NUMBER((double)spec->window.size)},
        {"encoding", nt_spec_layer(spec)->encoding.name},
        {"parameters", (const char *)parameters.data},
        {"query", query},
    };
    for (size_t i = 0; ok && i < NT_COUNT(entries); i++) {
        ok = write_entry(file, "REPLACE", entries[i][0], entries[i][1], error);
    }
    free(parameters.data);
    /* The user may have chosen better ones since. The bounds only grow, so a centre stays valid. */
    const char *name = spec->world ? spec->world->title : "noisetile";
    return ok && write_entry(file, "INSERT OR IGNORE", "name", name, error) &&
           write_entry(file, "INSERT OR IGNORE", "center", center, error);
}

/* ---- Tiles ---- */

/* MBTiles counts rows from the south. */
static void bind_tile(sqlite3_stmt *statement, const nt_window *tile)
{
    sqlite3_bind_int64(statement, 1, tile->z);
    sqlite3_bind_int64(statement, 2, tile->x);
    sqlite3_bind_int64(statement, 3, ((int64_t)1 << tile->z) - 1 - tile->y);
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

static bool begin_batch(mbtiles *file, nt_error *error)
{
    file->batch_tiles = 0;
    file->batch_start = time(NULL);
    return execute(file, "COMMIT; BEGIN", error);
}

static bool put_tile(void *context, const nt_window *tile, nt_bytes png, nt_error *error)
{
    mbtiles *file = context;
    pthread_mutex_lock(&file->lock);
    bind_tile(file->insert, tile);
    sqlite3_bind_blob64(file->insert, 4, png.data, png.size, SQLITE_STATIC);
    bool ok = sqlite3_step(file->insert) == SQLITE_DONE || fail(file, error);
    sqlite3_reset(file->insert);
    if (ok &&
        (++file->batch_tiles == BATCH_TILES || time(NULL) - file->batch_start >= BATCH_SECONDS)) {
        ok = begin_batch(file, error);
    }
    pthread_mutex_unlock(&file->lock);
    return ok;
}

/* ---- The file ---- */

static const char schema[] =
    "PRAGMA application_id = 0x4d504258;" /* "MPBX" */
    "CREATE TABLE metadata (name text, value text);"
    "CREATE UNIQUE INDEX name ON metadata (name);"
    "CREATE TABLE tiles (zoom_level integer, tile_column integer, tile_row integer, tile_data "
    "blob);"
    "CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row)";

/* Holds the file's lock until it is closed. */
static bool open_file(mbtiles *file, nt_error *error)
{
    char name[PATH_MAX + 2]; /* the prefix keeps SQLite from reading "file:..." as a URI */
    snprintf(name, sizeof name, "%s%s", file->path[0] == '/' ? "" : "./", file->path);
    return (sqlite3_open(name, &file->db) == SQLITE_OK || fail(file, error)) &&
           execute(file,
                   "PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 16384; BEGIN EXCLUSIVE",
                   error);
}

static bool is_blank(const mbtiles *file)
{
    sqlite3_stmt *select = NULL;
    sqlite3_prepare_v2(file->db, "SELECT 1 FROM sqlite_master", -1, &select, NULL);
    bool blank = sqlite3_step(select) == SQLITE_DONE;
    sqlite3_finalize(select);
    return blank;
}

static bool set_up(mbtiles *file, const nt_spec *spec, const nt_pyramid *pyramid, nt_error *error)
{
    nt_pyramid stated = nt_pyramid_unwrapped(pyramid);
    return (is_blank(file) ? execute(file, schema, error)
                           : join_earlier(file, spec, &stated, error)) &&
           write_metadata(file, spec, &stated, error) && begin_batch(file, error) &&
           prepare(file,
                   "SELECT 1 FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?",
                   &file->find, error) &&
           prepare(file, "INSERT INTO tiles VALUES (?, ?, ?, ?)", &file->insert, error);
}

bool nt_export_mbtiles(const nt_spec *spec, const nt_pyramid *pyramid, const char *path,
                       const nt_run_options *options, nt_error *error)
{
    mbtiles file = {.path = path, .lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = open_file(&file, error) && set_up(&file, spec, pyramid, error);
    if (ok) {
        /* What was finished before a failure is kept too, if it can be. */
        ok = nt_pyramid_fill(spec, pyramid, &(nt_store){has_tile, put_tile, &file}, options, error);
        ok = execute(&file, "COMMIT", ok ? error : &(nt_error){0}) && ok;
    }
    sqlite3_finalize(file.find);
    sqlite3_finalize(file.insert);
    sqlite3_close(file.db);
    return ok;
}
