/* In place of base/file.c, and of the C library's scandir and realpath. */
#include "folder.h"
#include "base/buffer.h"
#include "base/file.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const noisetile_picture *folder;
static size_t file_count;

void nt_mount_folder(const noisetile_picture *files, size_t count)
{
    folder = files;
    file_count = count;
}

static const char *without_dots(const char *path)
{
    while (strncmp(path, "./", 2) == 0) {
        path += 2;
    }
    return path;
}

bool nt_read_regular_file(const char *path, size_t limit, nt_bytes *contents, nt_error *error)
{
    for (const noisetile_picture *file = folder; file < folder + file_count; file++) {
        if (strcmp(without_dots(file->name), without_dots(path)) == 0) {
            return file->size <= limit
                       ? nt_copy_bytes(file->png, file->size, contents, error)
                       : nt_refuse(error, NULL, "the file is larger than %zu bytes", limit);
        }
    }
    return nt_refuse(error, NULL, "no file of this name was given");
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/* There are no links to resolve. */
char *realpath(const char *path, char *resolved)
{
    snprintf(resolved, PATH_MAX, "%s", path);
    return resolved;
}

int scandir(const char *path, struct dirent ***list, int (*is_wanted)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **))
{
    (void)path, (void)compare; /* the files keep their caller's order */
    int count = 0;
    *list = calloc(file_count + 1, sizeof(struct dirent *));
    for (size_t i = 0; *list != NULL && i < file_count; i++) {
        const size_t size = strlen(folder[i].name) + 1;
        struct dirent *entry = malloc(sizeof *entry + size);
        if (entry == NULL) {
            return -1;
        }
        memcpy(entry->d_name, folder[i].name, size);
        if (strchr(entry->d_name, '/') == NULL && is_wanted(entry)) {
            (*list)[count++] = entry;
        } else {
            free(entry);
        }
    }
    return *list != NULL ? count : -1;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
