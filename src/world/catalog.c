#include "catalog.h"
#include "base/c_locale.h"
#include "base/file.h"

#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* config/make/worlds.mk defines NT_BUILT_IN_WORLDS as WORLD(name) for each file. */
#define WORLD(name) NT_EMBED(nt_world_file_##name, "config/worlds/" #name ".json");
NT_BUILT_IN_WORLDS
#undef WORLD

#define WORLD(name) {#name, nt_world_file_##name},
static const struct {
    const char *name, *text;
} built_in[] = {NT_BUILT_IN_WORLDS{NULL, NULL}};

enum { MAX_USER_WORLDS = 256 };

static const char extension[] = ".json";

struct nt_catalog {
    atomic_size_t references;
    size_t count;
    nt_world worlds[];
};

static bool add_built_in(nt_catalog *catalog, nt_error *error)
{
    for (size_t i = 0; built_in[i].name != NULL; i++) {
        nt_world *world = &catalog->worlds[catalog->count];
        if (!nt_world_parse(world, built_in[i].name, nt_text_of(built_in[i].text), error)) {
            return nt_fail_within(error, "built-in world %s", built_in[i].name);
        }
        world->built_in = true;
        catalog->count++;
    }
    return true;
}

/* Hidden files are editors' locks and the like. */
static int is_world_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot != NULL && strcasecmp(dot, extension) == 0;
}

/* A world is named after its file, in lower case. */
static bool choose_name(const nt_catalog *catalog, const char *file, char name[NT_WORLD_NAME_SIZE],
                        nt_error *error)
{
    size_t length = strlen(file) - strlen(extension);
    snprintf(name, NT_WORLD_NAME_SIZE, "%.*s", (int)length, file);
    for (char *c = name; *c != '\0'; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    if (strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") != length) {
        return nt_refuse(error, NULL,
                         "a world's name must be at most %d of a-z, 0-9, _ and -; rename the file",
                         NT_WORLD_NAME_SIZE - 1);
    }
    const nt_world *other = nt_catalog_find(catalog, name);
    return other == NULL || nt_refuse(error, NULL, "%s world is named \"%s\"; rename the file",
                                      other->built_in ? "a built-in" : "another", name);
}

static bool add_file(nt_catalog *catalog, const char *folder, const char *file, nt_error *error)
{
    char path[PATH_MAX + NAME_MAX + 2];
    snprintf(path, sizeof path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
             file);
    char name[NT_WORLD_NAME_SIZE];
    if (!choose_name(catalog, file, name, error)) {
        return nt_fail_within(error, "%s", path);
    }
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) { /* a pipe would hang the load */
        return nt_refuse(error, NULL, "%s: not a regular file", path);
    }
    nt_bytes contents;
    if (!nt_read_file(path, NT_MAX_WORLD_FILE_SIZE, &contents, error)) {
        return false;
    }
    nt_text text = {(const char *)contents.data, contents.size};
    bool ok = nt_world_parse(&catalog->worlds[catalog->count], name, text, error);
    free(contents.data);
    catalog->count += ok;
    return ok || nt_fail_within(error, "%s", path);
}

static nt_catalog *load_files(const char *folder, struct dirent **files, size_t count,
                              nt_error *error)
{
    if (count > MAX_USER_WORLDS) {
        nt_refuse(error, NULL, "%s: more than %d world files", folder, MAX_USER_WORLDS);
        return NULL;
    }
    nt_catalog *catalog = malloc(sizeof *catalog + (NT_COUNT(built_in) + count) * sizeof(nt_world));
    if (catalog == NULL) {
        nt_fail_memory(error);
        return NULL;
    }
    atomic_init(&catalog->references, 1);
    catalog->count = 0;
    bool ok = add_built_in(catalog, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_file(catalog, folder, files[i]->d_name, error);
    }
    if (!ok) {
        nt_catalog_release(catalog);
        return NULL;
    }
    return catalog;
}

nt_catalog *nt_catalog_load(const char *folder, nt_error *error)
{
    NT_USE_C_LOCALE();
    struct dirent **files = NULL;
    int count = folder != NULL ? scandir(folder, &files, is_world_file, alphasort) : 0;
    if (count < 0) {
        nt_fail_errno(error, "cannot list the worlds in %s", folder);
        return NULL;
    }
    nt_catalog *catalog = load_files(folder, files, (size_t)count, error);
    for (int i = 0; i < count; i++) {
        free(files[i]);
    }
    free(files);
    return catalog;
}

nt_catalog *nt_catalog_retain(nt_catalog *catalog)
{
    atomic_fetch_add(&catalog->references, 1);
    return catalog;
}

void nt_catalog_release(nt_catalog *catalog)
{
    if (catalog == NULL || atomic_fetch_sub(&catalog->references, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < catalog->count; i++) {
        nt_world_clear(&catalog->worlds[i]);
    }
    free(catalog);
}

size_t nt_catalog_count(const nt_catalog *catalog)
{
    return catalog->count;
}

const nt_world *nt_catalog_at(const nt_catalog *catalog, size_t index)
{
    return &catalog->worlds[index];
}

const nt_world *nt_catalog_find(const nt_catalog *catalog, const char *name)
{
    for (size_t i = 0; i < catalog->count; i++) {
        if (nt_text_is(nt_text_of(name), catalog->worlds[i].name)) {
            return &catalog->worlds[i];
        }
    }
    return NULL;
}
