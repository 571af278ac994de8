/* Follows a folder of worlds while an author edits it. It polls with stat, which sees through
 * renames, symbolic links and the mounts of containers, as inotify does not. */
#ifndef NOISETILE_WORLD_WATCH_H
#define NOISETILE_WORLD_WATCH_H

#include "catalog.h"

enum { NT_WATCH_INTERVAL_MS = 100 };

typedef struct {
    const char *folder;
    nt_catalog *catalog; /* the latest, which is lenient */
    uint64_t stamp;      /* of the files, before it was loaded */
    int polls_to_load;   /* 0 if no load is due */
    bool changing;       /* the load that is due is for a change */
    bool folder_failed;
} nt_watch;

/* Loads the folder, which must outlive the watch. Like nt_watch_poll, it logs the problems. */
bool nt_watch_start(nt_watch *watch, const char *folder, nt_error *error);
void nt_watch_stop(nt_watch *watch);

/* Call it every NT_WATCH_INTERVAL_MS. True if the catalog now has other worlds or problems. */
bool nt_watch_poll(nt_watch *watch);

/* Makes the next poll load the files, changed or not. */
void nt_watch_hurry(nt_watch *watch);

#endif
