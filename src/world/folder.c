#include "folder.h"
#include "base/c_locale.h"
#include "base/file.h"
#include "picture/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *nt_path_in(const char *folder, const char *file, char path[NT_PATH_SIZE])
{
    bool separated = *folder == '\0' || folder[strlen(folder) - 1] == '/';
    snprintf(path, NT_PATH_SIZE, "%s%s%s", folder, separated ? "" : "/", file);
    return path;
}

/* Hidden files are editors' locks and the like. */
static bool is_world_file(const char *file)
{
    const char *dot = strrchr(file, '.');
    return file[0] != '.' && dot != NULL && strcasecmp(dot, ".json") == 0;
}

static int is_world_entry(const struct dirent *entry)
{
    return is_world_file(entry->d_name);
}

bool nt_list_worlds(nt_listing *listing, const char *folder, nt_error *error)
{
    NT_USE_C_LOCALE();
    *listing = (nt_listing){0};
    int count = folder != NULL ? scandir(folder, &listing->files, is_world_entry, alphasort) : 0;
    if (count < 0) {
        return nt_fail_errno(error, "cannot list the worlds in %s", folder);
    }
    listing->count = (size_t)count;
    return count <= NT_MAX_WORLD_FILES ||
           nt_refuse(error, NULL, "%s: more than %d world files", folder, NT_MAX_WORLD_FILES);
}

void nt_listing_clear(nt_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->files[i]);
    }
    free(listing->files);
    *listing = (nt_listing){0};
}

bool nt_world_name_of(const char *file, char name[NT_WORLD_NAME_SIZE], nt_error *error)
{
    NT_USE_C_LOCALE();
    name[0] = '\0';
    if (!is_world_file(file)) {
        return nt_refuse(error, NULL, "a world's file must be called NAME.json; rename the file");
    }
    size_t length = (size_t)(strrchr(file, '.') - file);
    snprintf(name, NT_WORLD_NAME_SIZE, "%.*s", (int)length, file);
    for (char *c = name; *c != '\0'; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    if (strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") != length) {
        name[0] = '\0';
        return nt_refuse(error, NULL,
                         "a world's name must be at most %d of a-z, 0-9, _ and -; rename the file",
                         NT_WORLD_NAME_SIZE - 1);
    }
    return true;
}

typedef struct {
    const char *folder;
    nt_bytes *names;
} picture_folder;

static bool add_name(nt_bytes *names, const char *name, nt_error *error)
{
    const size_t size = strlen(name) + 1;
    uint8_t *grown = realloc(names->data, names->size + size);
    if (grown == NULL) {
        return nt_fail_memory(error);
    }
    memcpy(grown + names->size, name, size);
    *names = (nt_bytes){grown, names->size + size};
    return true;
}

static bool read_picture(void *context, const char *name, nt_bytes *file, nt_error *error)
{
    const picture_folder *from = context;
    return nt_check_picture_name(name, error) && add_name(from->names, name, error) &&
           nt_read_picture_file(from->folder, name, file, error);
}

bool nt_world_load(nt_world *world, const char *name, const char *folder, const char *file,
                   nt_bytes *picture_names, nt_error *error)
{
    const nt_picture_source pictures = {read_picture, &(picture_folder){folder, picture_names}};
    char path[NT_PATH_SIZE];
    nt_bytes contents;
    if (!nt_read_regular_file(nt_path_in(folder, file, path), NT_MAX_WORLD_FILE_SIZE, &contents,
                              error)) {
        return false;
    }
    bool ok = nt_world_parse_with(world, name, (nt_text){(char *)contents.data, contents.size},
                                  &pictures, error);
    free(contents.data);
    snprintf(world->file, sizeof world->file, "%s", file);
    return ok;
}
