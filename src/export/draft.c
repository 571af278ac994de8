#include "draft.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NONCE_DIGITS = 8 };

static bool cannot_write(const nt_draft *draft, nt_error *error)
{
    return nt_fail_errno(error, "cannot write %s", draft->path);
}

/* The name is random, since two containers that share a folder may also share a process id. */
static int create_temporary(nt_draft *draft, mode_t mode)
{
    uint32_t nonce;
    if (getentropy(&nonce, sizeof nonce) != 0) {
        return -1;
    }
    if (snprintf(draft->temporary, PATH_MAX, "%s.%0*" PRIx32 NT_DRAFT_ENDING, draft->path,
                 NONCE_DIGITS, nonce) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return open(draft->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

/* As far as it is allowed: only root may give a file away, though others may choose its group, and
 * some file systems have no permissions. */
static bool copy_ownership(int fd, const struct stat *old)
{
    bool owned =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    return fchmod(fd, old->st_mode & ACCESSPERMS) == 0 && owned;
}

static int create_replacement(nt_draft *draft, const char *path, const struct stat *old)
{
    draft->must_sync = true;
    bool writable = eaccess(path, W_OK) == 0 && realpath(path, draft->path);
    int fd = writable ? create_temporary(draft, old->st_mode & ACCESSPERMS) : -1;
    if (fd >= 0) {
        copy_ownership(fd, old);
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

bool nt_draft_open(nt_draft *draft, const char *path, nt_error *error)
{
    snprintf(draft->path, PATH_MAX, "%s", path ? path : "standard output");
    draft->temporary[0] = '\0';
    draft->must_sync = false;
    struct stat old;
    if (!path || is_standard_output(path)) {
        draft->fd = dup(STDOUT_FILENO);
    } else if (lstat(path, &old) != 0) {
        draft->fd = create_temporary(draft, DEFFILEMODE);
    } else if (stat(path, &old) == 0 && S_ISREG(old.st_mode)) {
        draft->fd = create_replacement(draft, path, &old);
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

bool nt_draft_seek(nt_draft *draft, uint64_t offset, nt_error *error)
{
    return lseek(draft->fd, (off_t)offset, SEEK_SET) >= 0 || cannot_write(draft, error);
}

bool nt_draft_close(nt_draft *draft, bool complete, nt_error *error)
{
    if (complete && draft->must_sync && fsync(draft->fd) != 0) {
        complete = cannot_write(draft, error);
    }
    if (close(draft->fd) != 0 && complete) {
        complete = cannot_write(draft, error);
    }
    if (nt_draft_is_stream(draft)) {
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

bool nt_save_file(const char *path, nt_bytes bytes, bool sync, nt_error *error)
{
    nt_draft draft;
    if (!nt_draft_open(&draft, path, error)) {
        return false;
    }
    draft.must_sync |= sync;
    return nt_draft_close(&draft, nt_draft_write(&draft, bytes, error), error);
}

void nt_remove_drafts(const char *path)
{
    char target[PATH_MAX], pattern[2 * PATH_MAX + 128];
    nt_writer writer = nt_writer_on(pattern, sizeof pattern);
    for (const char *c = realpath(path, target) ? target : path; *c; c++) {
        nt_write(&writer, strchr("*?[\\", *c) ? "\\" : "");
        nt_write(&writer, (char[]){*c, '\0'});
    }
    nt_write(&writer, ".");
    for (int digit = 0; digit < NONCE_DIGITS; digit++) {
        nt_write(&writer, "[0-9a-f]");
    }
    nt_write(&writer, NT_DRAFT_ENDING);
    glob_t drafts;
    if (glob(pattern, GLOB_NOSORT, NULL, &drafts) == 0) {
        for (size_t i = 0; i < drafts.gl_pathc; i++) {
            unlink(drafts.gl_pathv[i]);
        }
        globfree(&drafts);
    }
}

bool nt_make_parents(char *path, nt_error *error)
{
    char *slash = strrchr(path, '/');
    if (!slash || slash == path) {
        return true;
    }
    *slash = '\0';
    bool made = access(path, F_OK) == 0 || (nt_make_parents(path, error) &&
                                            (mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ||
                                             nt_fail_errno(error, "cannot create %s", path)));
    *slash = '/';
    return made;
}
