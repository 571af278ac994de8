#include "file.h"

#include <stdio.h>
#include <stdlib.h>

static bool read_all(FILE *file, const char *path, size_t limit, nt_bytes *contents,
                     nt_error *error)
{
    contents->size = fread(contents->data, 1, limit + 1, file);
    if (ferror(file)) {
        return nt_fail_errno(error, "cannot read %s", path);
    }
    if (contents->size > limit) {
        return nt_refuse(error, NULL, "%s: the file is larger than %zu bytes", path, limit);
    }
    contents->data[contents->size] = '\0';
    return true;
}

bool nt_read_file(const char *path, size_t limit, nt_bytes *contents, nt_error *error)
{
    *contents = (nt_bytes){0};
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return nt_fail_errno(error, "cannot open %s", path);
    }
    contents->data = malloc(limit + 1);
    bool ok = contents->data ? read_all(file, path, limit, contents, error) : nt_fail_memory(error);
    fclose(file);
    if (!ok) {
        free(contents->data);
        *contents = (nt_bytes){0};
    }
    return ok;
}

bool nt_read_file_numbers(const char *path, double numbers[2])
{
    char line[64] = "", *rest;
    FILE *file = fopen(path, "re");
    bool opened = file != NULL;
    if (opened) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    numbers[0] = (double)strtoll(line, &rest, 10);
    numbers[1] = (double)strtoll(rest, NULL, 10);
    return opened;
}
