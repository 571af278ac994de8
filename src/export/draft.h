/* A file that takes its name only once it is whole. */
#ifndef NOISETILE_EXPORT_DRAFT_H
#define NOISETILE_EXPORT_DRAFT_H

#include "base/error.h"

#include <limits.h>

#define NT_DRAFT_ENDING ".part"

typedef struct {
    int fd;
    bool must_sync;           /* reach the disk before taking the name; set if an old file has it */
    char path[PATH_MAX];      /* for a stream, what messages call it */
    char temporary[PATH_MAX]; /* empty for a stream, which is written directly */
} nt_draft;

/* Writes to a new file beside `path`. A device or a pipe is written directly, as is standard
 * output, for a NULL path. A file that is replaced keeps its owner and permissions. A symbolic link
 * stays, and its target changes. */
bool nt_draft_open(nt_draft *draft, const char *path, nt_error *error);
bool nt_draft_write(nt_draft *draft, nt_bytes bytes, nt_error *error);

static inline bool nt_draft_is_stream(const nt_draft *draft)
{
    return draft->temporary[0] == '\0';
}

/* Unless it is a stream, it can be moved in, and read through `fd`. */
bool nt_draft_seek(nt_draft *draft, uint64_t offset, nt_error *error);

/* Gives the file its name if it is `complete`, and else removes it. True if it was named. */
bool nt_draft_close(nt_draft *draft, bool complete, nt_error *error);

/* All three steps. With `sync`, even a new file is on the disk before it takes its name. */
bool nt_save_file(const char *path, nt_bytes bytes, bool sync, nt_error *error);

/* Removes the drafts of `path` that a kill left. Nobody else may be writing one. */
void nt_remove_drafts(const char *path);

/* Makes the folders that lead to `path`, which it changes and restores. */
bool nt_make_parents(char *path, nt_error *error);

#endif
