#include "draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const nt_draft *draft, nt_error *error)
{
    return nt_fail_errno(error, "cannot write %s", draft->path);
}

static int create_temporary(nt_draft *draft, const char *suffix, mode_t mode)
{
    if (snprintf(draft->temporary, PATH_MAX, "%s%s", draft->path, suffix) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return open(draft->temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
}

/* The umask would take away permissions that the old file has. */
static int create_replacement(nt_draft *draft, const char *path, const char *suffix, mode_t mode)
{
    draft->replaces = true;
    bool writable = access(path, W_OK) == 0 && realpath(path, draft->path);
    int fd = writable ? create_temporary(draft, suffix, mode) : -1;
    if (fd >= 0) {
        fchmod(fd, mode); /* a file system without permissions may refuse */
    }
    return fd;
}

/* As /dev/stdout is. Replacing it would lose what `>>` meant to keep. */
static bool is_standard_output(const char *path)
{
    struct stat named, output;
    return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
           named.st_dev == output.st_dev && named.st_ino == output.st_ino && S_ISREG(named.st_mode);
}

bool nt_draft_open(nt_draft *draft, const char *path, const char *suffix, nt_error *error)
{
    snprintf(draft->path, PATH_MAX, "%s", path ? path : "standard output");
    draft->temporary[0] = '\0';
    draft->replaces = false;
    struct stat old;
    if (!path || is_standard_output(path)) {
        draft->fd = dup(STDOUT_FILENO);
    } else if (lstat(path, &old) != 0) {
        draft->fd = create_temporary(draft, suffix, DEFFILEMODE);
    } else if (stat(path, &old) == 0 && S_ISREG(old.st_mode)) {
        draft->fd = create_replacement(draft, path, suffix, old.st_mode & ACCESSPERMS);
    } else {
        draft->fd = open(path, O_WRONLY | O_CLOEXEC);
    }
    return draft->fd >= 0 || cannot_write(draft, error);
}

bool nt_draft_write(nt_draft *draft, nt_bytes bytes, nt_error *error)
{
    for (size_t at = 0; at < bytes.size;) {
        ssize_t written = write(draft->fd, bytes.data + at, bytes.size - at);
        if (written < 0) {
            return cannot_write(draft, error);
        }
        at += (size_t)written;
    }
    return true;
}

bool nt_draft_close(nt_draft *draft, bool complete, nt_error *error)
{
    /* An old file gives way only to one that is on the disk, in case the power fails. */
    if (complete && draft->replaces && fsync(draft->fd) != 0) {
        complete = cannot_write(draft, error);
    }
    if (close(draft->fd) != 0 && complete) {
        complete = cannot_write(draft, error);
    }
    if (draft->temporary[0] == '\0') {
        return complete;
    }
    if (complete && rename(draft->temporary, draft->path) != 0) {
        complete = cannot_write(draft, error);
    }
    if (!complete) {
        unlink(draft->temporary);
    }
    return complete;
}
