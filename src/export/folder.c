/* A pyramid as z/x/y.png files. Its TileJSON is written first, and records what made it. */
#include "base/file.h"
#include "base/json.h"
#include "base/number.h"
#include "draft.h"
#include "pyramid.h"

#include <cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_TILEJSON_SIZE = 1 << 20, MAX_ROOT_LENGTH = PATH_MAX - 64 };

/* Only the holder of the folder's lock writes, so one suffix serves, and a resumed export writes
 * over the drafts that a kill left behind. */
static bool save(const char *path, nt_bytes bytes, nt_error *error)
{
    nt_draft file;
    return nt_draft_open(&file, path, error) &&
           nt_draft_close(&file, nt_draft_write(&file, bytes, error), error);
}

/* Makes the folders that lead to `path`, whose text it borrows. */
static bool make_parents(char *path, nt_error *error)
{
    char *slash = strrchr(path, '/');
    if (!slash || slash == path) {
        return true;
    }
    *slash = '\0';
    bool made = access(path, F_OK) == 0 ||
                (make_parents(path, error) && (mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ||
                                               nt_fail_errno(error, "cannot create %s", path)));
    *slash = '/';
    return made;
}

static char *tile_path(const char *root, const nt_window *tile, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%d/%d/%d.png", root, (int)tile->z, (int)tile->x, (int)tile->y);
    return path;
}

/* A power failure can leave a new file empty. */
static bool has_tile(void *root, const nt_window *tile)
{
    char path[PATH_MAX];
    struct stat file;
    return stat(tile_path(root, tile, path), &file) == 0 && S_ISREG(file.st_mode) &&
           file.st_size > 0;
}

static bool put_tile(void *root, const nt_window *tile, nt_bytes png, nt_error *error)
{
    char path[PATH_MAX];
    return make_parents(tile_path(root, tile, path), error) && save(path, png, error);
}

static bool holds_tiles(int folder)
{
    for (int zoom = 0; zoom <= NT_MAX_EXPORT_ZOOM; zoom++) {
        if (faccessat(folder, NT_NUMBER(zoom), F_OK, 0) == 0) {
            return true;
        }
    }
    return false;
}

static cJSON *read_tilejson(const char *path, nt_error *error)
{
    nt_bytes text;
    if (!nt_read_file(path, MAX_TILEJSON_SIZE, &text, error)) {
        return NULL;
    }
    cJSON *document = nt_json_parse((nt_text){(char *)text.data, text.size}, error);
    if (!document) {
        nt_fail_within(error, "%s", path);
    }
    free(text.data);
    return document;
}

static bool join_tilejson(nt_pyramid *stated, const nt_spec *spec, const cJSON *document,
                          const char *root, nt_error *error)
{
    const char *query = cJSON_GetStringValue(cJSON_GetObjectItem(document, "query"));
    const cJSON *min_zoom = cJSON_GetObjectItem(document, "minzoom");
    const cJSON *max_zoom = cJSON_GetObjectItem(document, "maxzoom");
    if (!query || !min_zoom || !max_zoom) {
        return nt_refuse(error, NULL, "%s has a tile.json that is not from a noisetile export",
                         root);
    }
    nt_pyramid earlier = {.min_zoom = min_zoom->valueint, .max_zoom = max_zoom->valueint};
    for (int side = 0; side < 4; side++) {
        earlier.bounds[side] =
            cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(document, "bounds"), side));
    }
    return nt_pyramid_join(stated, spec, &earlier, query, root, error);
}

static bool write_tilejson(const char *path, const nt_spec *spec, nt_pyramid stated,
                           nt_error *error)
{
    stated.url = stated.url ? stated.url : "{z}/{x}/{y}.png";
    nt_bytes text = {0};
    bool written = nt_describe_pyramid(spec, &stated, &text, error) && save(path, text, error);
    free(text.data);
    return written;
}

/* cJSON would print them without their last digits. */
static bool spell_numbers(cJSON *value)
{
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        value->type = cJSON_Raw;
        value->valuestring = strdup(NT_NUMBER(value->valuedouble));
        return value->valuestring != NULL;
    }
    bool spelled = true;
    for (cJSON *child = value->child; spelled && child; child = child->next) {
        spelled = spell_numbers(child);
    }
    return spelled;
}

/* Takes over `value`, which is NULL if there was no memory for it. */
static bool set_member(cJSON *object, const char *name, cJSON *value)
{
    bool set =
        value && (cJSON_HasObjectItem(object, name) ? cJSON_ReplaceItemInObject(object, name, value)
                                                    : cJSON_AddItemToObject(object, name, value));
    if (!set) {
        cJSON_Delete(value);
    }
    return set;
}

/* All else stays as it is, since the user may have added a name or an attribution. */
static bool amend_tilejson(const char *path, cJSON *document, const nt_pyramid *stated,
                           nt_error *error)
{
    bool amended =
        set_member(document, "minzoom", cJSON_CreateNumber(stated->min_zoom)) &&
        set_member(document, "maxzoom", cJSON_CreateNumber(stated->max_zoom)) &&
        set_member(document, "bounds", cJSON_CreateDoubleArray(stated->bounds, 4)) &&
        (!stated->url || set_member(document, "tiles", cJSON_CreateStringArray(&stated->url, 1)));
    char *text = amended && spell_numbers(document) ? cJSON_Print(document) : NULL;
    bool written =
        text ? save(path, (nt_bytes){(uint8_t *)text, strlen(text)}, error) : nt_fail_memory(error);
    free(text);
    return written;
}

static bool update_tilejson(int folder, const char *root, const char *path, const nt_spec *spec,
                            const nt_pyramid *pyramid, nt_error *error)
{
    nt_pyramid stated = nt_pyramid_unwrapped(pyramid);
    if (access(path, F_OK) != 0) {
        if (holds_tiles(folder)) {
            return nt_refuse(error, NULL, "%s holds tiles, but no tile.json to say what made them",
                             root);
        }
        return write_tilejson(path, spec, stated, error);
    }
    cJSON *earlier = read_tilejson(path, error);
    bool updated = earlier && join_tilejson(&stated, spec, earlier, root, error) &&
                   amend_tilejson(path, earlier, &stated, error);
    cJSON_Delete(earlier);
    return updated;
}

/* Some network file systems cannot lock a folder; the export then goes ahead without. */
static bool lock(int folder, const char *root, nt_error *error)
{
    return flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           nt_fail(error, NT_FAULT_SYSTEM, "another export is writing to %s", root);
}

bool nt_export_folder(const nt_spec *spec, const nt_pyramid *pyramid, const char *path,
                      const nt_run_options *options, nt_error *error)
{
    char root[MAX_ROOT_LENGTH];
    int length = snprintf(root, sizeof root, "%s", path);
    if (length >= MAX_ROOT_LENGTH) {
        return nt_refuse(error, NULL, "the folder's path is longer than %d bytes", MAX_ROOT_LENGTH);
    }
    while (length > 1 && root[length - 1] == '/') {
        root[--length] = '\0';
    }
    char tilejson[PATH_MAX];
    snprintf(tilejson, sizeof tilejson, "%s/tile.json", root);
    if (!make_parents(tilejson, error)) {
        return false;
    }
    int folder = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return nt_fail_errno(error, "cannot open %s", root);
    }
    bool filled =
        lock(folder, root, error) &&
        update_tilejson(folder, root, tilejson, spec, pyramid, error) &&
        nt_pyramid_fill(spec, pyramid, &(nt_store){has_tile, put_tile, root}, options, error);
    close(folder);
    return filled;
}
