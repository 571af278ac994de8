/* The worlds on offer. */
#ifndef NOISETILE_WORLD_CATALOG_H
#define NOISETILE_WORLD_CATALOG_H

#include "world.h"

/* The built-in worlds, and then those in a folder, which may be NULL. Immutable and counted, so
 * that a reload can replace it while renders still use it. Retain and release are thread-safe. */
typedef struct nt_catalog nt_catalog;

/* One bad file fails the load, by file, line and cause. */
nt_catalog *nt_catalog_load(const char *folder, nt_error *error);

/* For a program that needs only the world `name`, or none if that is empty. No other file can fail
 * the load. */
nt_catalog *nt_catalog_load_for(const char *folder, nt_text name, nt_error *error);

/* A bad file becomes a problem, and its world stays as it was in `previous`, which may be NULL. */
nt_catalog *nt_catalog_load_leniently(const char *folder, const nt_catalog *previous,
                                      nt_error *error);

/* The same for one file of the folder. */
nt_catalog *nt_catalog_load_file(const char *folder, const char *file, nt_error *error);

nt_catalog *nt_catalog_retain(nt_catalog *catalog);
void nt_catalog_release(nt_catalog *catalog);
size_t nt_catalog_count(const nt_catalog *catalog);
const nt_world *nt_catalog_at(const nt_catalog *catalog, size_t index);
const nt_world *nt_catalog_find(const nt_catalog *catalog, const char *name); /* or NULL */

/* One of its worlds, with knobs set as in `knobs=`. The catalog keeps the last few such variations,
 * so the result lasts only until the next call. Where threads share a catalog, each gives a `held`
 * of its own: the variation is retained in that, in place of the one before. */
const nt_world *nt_catalog_vary(const nt_catalog *catalog, const nt_world *world, nt_text settings,
                                const nt_world **held, nt_error *error);

/* For a world of any catalog, or NULL. */
void nt_world_retain(const nt_world *world);
void nt_world_release(const nt_world *world);

/* The pictures and other files that the worlds named, found or not. A NUL follows each name. */
nt_text nt_catalog_picture_names(const nt_catalog *catalog);

/* The first mistake in a file. */
typedef struct {
    char world[NT_WORLD_NAME_SIZE]; /* empty if the file's name is no world's */
    char file[256];                 /* without its folder */
    nt_error error;
} nt_world_problem;

bool nt_catalog_is_lenient(const nt_catalog *catalog);
size_t nt_catalog_problem_count(const nt_catalog *catalog);
const nt_world_problem *nt_catalog_problem_at(const nt_catalog *catalog, size_t index);

/* Logs each problem as FILE:LINE: cause. */
void nt_catalog_log_problems(const nt_catalog *catalog, const char *folder);

#endif
