#include "watch.h"
#include "folder.h"

#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

/* A file system's clock may tick as seldom as every 2 s, so a second save within a tick can leave
 * a file's stamp as it was. One more load, once the tick is surely over, catches that. */
enum { POLLS_TO_SETTLE = 2500 / NT_WATCH_INTERVAL_MS };

static uint64_t stamp_file(const char *folder, const char *file, uint64_t stamp)
{
    char path[NT_PATH_SIZE];
    struct stat status;
    if (stat(nt_path_in(folder, file, path), &status) != 0) {
        status = (struct stat){0};
    }
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return XXH3_64bits_withSeed(facts, sizeof facts,
                                XXH3_64bits_withSeed(file, strlen(file), stamp));
}

static uint64_t stamp_files(const nt_watch *watch)
{
    nt_listing listing;
    nt_error ignored;
    uint64_t stamp = nt_list_worlds(&listing, watch->folder, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        stamp = stamp_file(watch->folder, listing.files[i]->d_name, stamp);
    }
    nt_listing_clear(&listing);
    const nt_text names = watch->catalog ? nt_catalog_picture_names(watch->catalog) : (nt_text){0};
    for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1) {
        stamp = stamp_file(watch->folder, names.data + at, stamp);
    }
    return stamp;
}

static bool same_world(const nt_world *a, const nt_world *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->revision, b->revision) == 0 &&
           a->built_in == b->built_in;
}

static bool same_problem(const nt_world_problem *a, const nt_world_problem *b)
{
    return strcmp(a->file, b->file) == 0 && a->error.line == b->error.line &&
           strcmp(a->error.detail, b->error.detail) == 0;
}

static bool same_catalog(const nt_catalog *a, const nt_catalog *b)
{
    bool same = nt_catalog_count(a) == nt_catalog_count(b) &&
                nt_catalog_problem_count(a) == nt_catalog_problem_count(b);
    for (size_t i = 0; same && i < nt_catalog_count(a); i++) {
        same = same_world(nt_catalog_at(a, i), nt_catalog_at(b, i));
    }
    for (size_t i = 0; same && i < nt_catalog_problem_count(a); i++) {
        same = same_problem(nt_catalog_problem_at(a, i), nt_catalog_problem_at(b, i));
    }
    return same;
}

bool nt_watch_start(nt_watch *watch, const char *folder, nt_error *error)
{
    *watch = (nt_watch){folder, .polls_to_load = POLLS_TO_SETTLE};
    watch->stamp = stamp_files(watch);
    watch->catalog = nt_catalog_load_leniently(folder, NULL, error);
    if (watch->catalog != NULL) {
        nt_catalog_log_problems(watch->catalog, folder);
    }
    return watch->catalog != NULL;
}

void nt_watch_stop(nt_watch *watch)
{
    nt_catalog_release(watch->catalog);
    watch->catalog = NULL;
}

static bool reload(nt_watch *watch)
{
    nt_error error;
    nt_catalog *catalog = nt_catalog_load_leniently(watch->folder, watch->catalog, &error);
    if (catalog == NULL && !watch->folder_failed) {
        nt_log("keeping the old worlds: %s", error.detail);
    }
    watch->folder_failed = catalog == NULL;
    if (catalog == NULL) {
        return false;
    }
    bool changed = !same_catalog(catalog, watch->catalog);
    nt_catalog_release(watch->catalog);
    watch->catalog = catalog;
    if (changed) {
        nt_catalog_log_problems(catalog, watch->folder);
    }
    return changed;
}

void nt_watch_hurry(nt_watch *watch)
{
    watch->changing = true;
    watch->polls_to_load = 1;
}

bool nt_watch_poll(nt_watch *watch)
{
    const uint64_t stamp = stamp_files(watch);
    if (stamp != watch->stamp && !watch->changing) {
        nt_watch_hurry(watch); /* not at once: an editor may be half-way through a save */
        return false;
    }
    if (watch->polls_to_load == 0 || --watch->polls_to_load > 0) {
        return false;
    }
    watch->stamp = stamp;
    watch->polls_to_load = watch->changing ? POLLS_TO_SETTLE : 0;
    watch->changing = false;
    return reload(watch);
}
