/* A pyramid as z/x/y.FORMAT files, and a tile.json that records what made them. */
#include "base/number.h"
#include "draft.h"
#include "tilejson_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ROOT_LENGTH = PATH_MAX - 64 };

typedef struct {
    const nt_spec *spec;
    const nt_format *format;
    char root[MAX_ROOT_LENGTH];
    char tilejson_path[PATH_MAX];
    int fd;          /* of the root, which holds the lock; or -1 */
    cJSON *tilejson; /* NULL until there is one */
} folder;

/* ---- Tiles ---- */

static char *tile_path(const folder *tiles, const nt_window *tile, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%d/%d/%d.%s", tiles->root, (int)tile->z, (int)tile->x,
             (int)tile->y, tiles->format->name);
    return path;
}

static bool is_whole(const folder *tiles, int fd)
{
    struct stat file;
    if (fstat(fd, &file) != 0) {
        return false;
    }
    if (file.st_size == 0) {
        return tiles->format->takes == NT_FEATURES; /* a tile with no features */
    }
    uint8_t tail[NT_TAIL_SIZE];
    off_t start = file.st_size > NT_TAIL_SIZE ? file.st_size - NT_TAIL_SIZE : 0;
    ssize_t size = pread(fd, tail, sizeof tail, start);
    nt_image_shape shape = nt_spec_shape(tiles->spec);
    return size > 0 &&
           tiles->format->is_whole(&shape, (size_t)file.st_size, (nt_bytes){tail, (size_t)size});
}

/* A power failure or an interrupted copy can leave a file cut short. */
static bool has_tile(void *store, const nt_window *tile)
{
    char path[PATH_MAX];
    int fd = open(tile_path(store, tile, path), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    bool whole = is_whole(store, fd);
    close(fd);
    return whole;
}

/* Vector tiles are synced, since one that a power failure emptied would pass for whole. */
static bool put_tile(void *store, const nt_window *tile, nt_bytes file, nt_error *error)
{
    const folder *tiles = store;
    char path[PATH_MAX];
    return nt_make_parents(tile_path(tiles, tile, path), error) &&
           nt_save_file(path, file, tiles->format->takes == NT_FEATURES && file.size > 0, error);
}

/* ---- Listing ---- */

enum { ZOOM_LEVEL, COLUMN_LEVEL, ROW_LEVEL };

typedef struct {
    const folder *tiles;
    nt_tile_visitor *visit;
    void *context;
    int64_t numbers[3]; /* z, x and y of the entry at hand */
} listing;

/* Whether `name` is a zoom's folder, a column's, or a tile's file, as befits its level. */
static bool read_name(listing *walk, int level, const char *name)
{
    long long number = strtoll(name, NULL, 10);
    char expected[64];
    snprintf(expected, sizeof expected, "%lld%s%s", number, level == ROW_LEVEL ? "." : "",
             level == ROW_LEVEL ? walk->tiles->format->name : "");
    walk->numbers[level] = number;
    return strcmp(name, expected) == 0 && number >= 0 &&
           (level != ZOOM_LEVEL || number <= NT_MAX_EXPORT_ZOOM);
}

/* Also removes the drafts that a kill left behind. */
static bool list_level(listing *walk, int parent, const char *name, int level, nt_error *error)
{
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *entries = fd >= 0 ? fdopendir(fd) : NULL;
    if (!entries) {
        bool ok = errno == ENOTDIR || nt_fail_errno(error, "cannot list %s", walk->tiles->root);
        close(fd);
        return ok;
    }
    const char *drafts =
        level == ZOOM_LEVEL ? "tile.json*" NT_DRAFT_ENDING : "[0-9]*" NT_DRAFT_ENDING;
    const int64_t *at = walk->numbers;
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(entries));) {
        if (!read_name(walk, level, entry->d_name)) {
            if (fnmatch(drafts, entry->d_name, 0) == 0) {
                unlinkat(fd, entry->d_name, 0);
            }
        } else if (level == ROW_LEVEL) {
            walk->visit(walk->context, &(nt_window){.z = at[0], .x = at[1], .y = at[2]});
        } else {
            ok = list_level(walk, fd, entry->d_name, level + 1, error);
        }
    }
    closedir(entries);
    return ok;
}

static bool list_tiles(void *store, nt_tile_visitor *visit, void *context, nt_error *error)
{
    listing walk = {.tiles = store, .visit = visit, .context = context};
    return list_level(&walk, walk.tiles->fd, ".", ZOOM_LEVEL, error);
}

/* ---- The folder ---- */

static bool write_metadata(void *store, const nt_extent *extent, nt_error *error)
{
    folder *tiles = store;
    if (!tiles->tilejson) {
        char relative_url[32];
        snprintf(relative_url, sizeof relative_url, NT_TILE_TEMPLATE ".%s", tiles->format->name);
        nt_pyramid pyramid = extent->pyramid;
        pyramid.url = relative_url;
        tiles->tilejson = nt_tilejson_create(tiles->spec, &pyramid, error);
    }
    return tiles->tilejson &&
           nt_tilejson_write(tiles->tilejson_path, tiles->tilejson, extent, error);
}

static bool read_metadata(folder *tiles, nt_metadata *found, nt_error *error)
{
    if (access(tiles->tilejson_path, F_OK) == 0) {
        tiles->tilejson = nt_tilejson_read(tiles->tilejson_path, found, error);
        return tiles->tilejson != NULL;
    }
    for (int zoom = 0; zoom <= NT_MAX_EXPORT_ZOOM; zoom++) {
        if (faccessat(tiles->fd, NT_NUMBER(zoom), F_OK, 0) == 0) {
            return nt_refuse(error, NULL, "%s holds tiles, but no tile.json to say what made them",
                             tiles->root);
        }
    }
    return true;
}

/* Some network file systems cannot lock a folder; the export then goes ahead without. */
static bool lock(const folder *tiles, nt_error *error)
{
    return flock(tiles->fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           nt_fail(error, NT_FAULT_SYSTEM, "another export is writing to %s", tiles->root);
}

static bool set_paths(folder *tiles, const char *path, nt_error *error)
{
    int length = snprintf(tiles->root, sizeof tiles->root, "%s", path);
    if (length >= MAX_ROOT_LENGTH) {
        return nt_refuse(error, NULL, "the folder's path is longer than %d bytes", MAX_ROOT_LENGTH);
    }
    while (length > 1 && tiles->root[length - 1] == '/') {
        tiles->root[--length] = '\0';
    }
    snprintf(tiles->tilejson_path, sizeof tiles->tilejson_path, "%s/tile.json", tiles->root);
    return true;
}

static bool open_folder(void *store, const nt_export *request, bool writing, nt_metadata *found,
                        nt_error *error)
{
    folder *tiles = store;
    tiles->spec = &request->spec;
    tiles->format = nt_format_of(request->spec.format);
    tiles->fd = -1;
    if (!set_paths(tiles, request->path, error) ||
        (writing && !nt_make_parents(tiles->tilejson_path, error))) {
        return false;
    }
    tiles->fd = open(tiles->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (tiles->fd < 0) {
        return (!writing && errno == ENOENT) || nt_fail_errno(error, "cannot open %s", tiles->root);
    }
    return (!writing || lock(tiles, error)) && read_metadata(tiles, found, error);
}

static void close_folder(void *store)
{
    folder *tiles = store;
    cJSON_Delete(tiles->tilejson);
    close(tiles->fd);
}

const nt_tile_store_kind nt_folder_store = {
    .scheme = "",
    .is_hosted = true,
    .size = sizeof(folder),
    .open = open_folder,
    .close = close_folder,
    .has = has_tile,
    .put = put_tile,
    .list = list_tiles,
    .write_metadata = write_metadata,
};
