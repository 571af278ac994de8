#include "file.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool read_regular(int file, size_t limit, nt_bytes *contents, nt_error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return nt_refuse(error, NULL, "not a regular file");
    }
    const size_t size = (size_t)status.st_size;
    if (size > limit) {
        return nt_refuse(error, NULL, "the file is larger than %zu bytes", limit);
    }
    uint8_t *data = malloc(size + 1);
    if (data == NULL) {
        return nt_fail_memory(error);
    }
    const ssize_t got = read(file, data, size);
    if (got < 0) {
        nt_fail_errno(error, "cannot read the file");
        free(data);
        return false;
    }
    data[got] = '\0';
    *contents = (nt_bytes){data, (size_t)got};
    return true;
}

bool nt_read_regular_file(const char *path, size_t limit, nt_bytes *contents, nt_error *error)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        return nt_fail_errno(error, "cannot open the file");
    }
    bool ok = read_regular(file, limit, contents, error);
    close(file);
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
