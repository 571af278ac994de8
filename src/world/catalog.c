#include "catalog.h"
#include "built_in.h"
#include "folder.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Counted, since a world's last good version passes from one catalog to the next. */
typedef struct entry {
    nt_world world; /* first, so that its address is the entry's */
    atomic_size_t references;
    struct entry *original; /* of which it is a variation; or NULL */
} entry;

enum { KEPT_VARIATIONS = 32 };

struct nt_catalog {
    atomic_size_t references;
    bool lenient;
    size_t count, problem_count;
    nt_world_problem *problems;
    nt_bytes picture_names;
    entry *variations[KEPT_VARIATIONS]; /* the last used first */
    entry *entries[];
};

/* ---- Entries ---- */

static entry *retain_entry(entry *kept)
{
    atomic_fetch_add(&kept->references, 1);
    return kept;
}

static void release_entry(entry *dropped)
{
    if (dropped != NULL && atomic_fetch_sub(&dropped->references, 1) == 1) {
        nt_world_clear(&dropped->world);
        release_entry(dropped->original);
        free(dropped);
    }
}

void nt_world_retain(const nt_world *world)
{
    if (world != NULL) {
        retain_entry((entry *)world);
    }
}

void nt_world_release(const nt_world *world)
{
    release_entry((entry *)world);
}

/* Takes the world, and clears it after a failure. */
static entry *create_entry(nt_world *world, nt_error *error)
{
    entry *created = malloc(sizeof *created);
    if (created == NULL) {
        nt_world_clear(world);
        nt_fail_memory(error);
        return NULL;
    }
    *created = (entry){*world, .references = 1};
    return created;
}

static bool add_world(nt_catalog *catalog, nt_world *world, nt_error *error)
{
    entry *added = catalog->entries[catalog->count] = create_entry(world, error);
    catalog->count += added != NULL;
    return added != NULL;
}

static entry *find_entry(const nt_catalog *catalog, nt_text name)
{
    for (size_t i = 0; i < catalog->count; i++) {
        if (nt_text_is(name, catalog->entries[i]->world.name)) {
            return catalog->entries[i];
        }
    }
    return NULL;
}

/* ---- Loading ---- */

/* Which files to load. */
typedef struct {
    const char *folder;
    const char *files[NT_MAX_WORLD_FILES];
    size_t count;
    const nt_catalog *previous; /* or NULL */
} selection;

static bool is_file_of(const char *file, nt_text world)
{
    char name[NT_WORLD_NAME_SIZE];
    nt_error ignored;
    return nt_world_name_of(file, name, &ignored) && nt_text_is(world, name);
}

/* Whether one of the first `count` files has this world's name. */
static bool has_file_of(const selection *chosen, size_t count, const char *world)
{
    for (size_t i = 0; i < count; i++) {
        if (is_file_of(chosen->files[i], nt_text_of(world))) {
            return true;
        }
    }
    return false;
}

/* A user's world takes the place of any built-in one of its name. */
static bool add_built_in(nt_catalog *catalog, const selection *chosen, nt_error *error)
{
    const char *name;
    for (size_t i = 0; (name = nt_built_in_world_name(i)) != NULL; i++) {
        if (has_file_of(chosen, chosen->count, name)) {
            continue;
        }
        nt_world world;
        if (!nt_world_parse(&world, name, nt_text_of(nt_built_in_world_file(nt_text_of(name))),
                            error)) {
            return nt_fail_in_file(error, name);
        }
        world.built_in = true;
        if (!add_world(catalog, &world, error)) {
            return false;
        }
    }
    return true;
}

static bool check_name(const selection *chosen, size_t index, const char *name, nt_error *error)
{
    return !has_file_of(chosen, index, name) ||
           nt_refuse(error, NULL, "another world is named \"%s\"; rename the file", name);
}

static void keep_last_good(nt_catalog *catalog, const nt_catalog *previous, const char *name)
{
    entry *last = previous != NULL ? find_entry(previous, nt_text_of(name)) : NULL;
    if (last != NULL && !last->world.built_in) {
        catalog->entries[catalog->count++] = retain_entry(last);
    }
}

/* Adds a world, or a problem. */
static void add_file(nt_catalog *catalog, const selection *chosen, size_t index)
{
    nt_world_problem *problem = &catalog->problems[catalog->problem_count];
    const char *file = chosen->files[index];
    char *name = problem->world;
    nt_error *error = &problem->error;
    if (nt_world_name_of(file, name, error) && check_name(chosen, index, name, error)) {
        nt_world world;
        if (nt_world_load(&world, name, chosen->folder, file, &catalog->picture_names, error) &&
            add_world(catalog, &world, error)) {
            return;
        }
        keep_last_good(catalog, chosen->previous, name);
    }
    nt_text_printable(nt_text_of(file), problem->file, sizeof problem->file);
    catalog->problem_count++;
}

static nt_catalog *load(const selection *chosen, nt_error *error)
{
    size_t most = chosen->count;
    while (nt_built_in_world_name(most - chosen->count) != NULL) {
        most++;
    }
    nt_catalog *catalog = calloc(1, sizeof *catalog + most * sizeof(entry *));
    if (catalog == NULL) {
        nt_fail_memory(error);
        return NULL;
    }
    atomic_init(&catalog->references, 1);
    catalog->lenient = true;
    catalog->problems = malloc((chosen->count + 1) * sizeof *catalog->problems);
    if (!(catalog->problems ? add_built_in(catalog, chosen, error) : nt_fail_memory(error))) {
        nt_catalog_release(catalog);
        return NULL;
    }
    for (size_t i = 0; i < chosen->count; i++) {
        add_file(catalog, chosen, i);
    }
    return catalog;
}

/* Loads the files of the world `only`, or all of them if that is NULL. */
static nt_catalog *load_folder(selection chosen, const nt_text *only, nt_error *error)
{
    nt_listing listing;
    bool listed = nt_list_worlds(&listing, chosen.folder, error);
    for (size_t i = 0; listed && i < listing.count; i++) {
        if (only == NULL || is_file_of(listing.files[i]->d_name, *only)) {
            chosen.files[chosen.count++] = listing.files[i]->d_name;
        }
    }
    nt_catalog *catalog = listed ? load(&chosen, error) : NULL;
    nt_listing_clear(&listing);
    return catalog;
}

/* Turns the first problem into a failure. */
static nt_catalog *make_strict(nt_catalog *catalog, const char *folder, nt_error *error)
{
    if (catalog != NULL && catalog->problem_count > 0) {
        char path[NT_PATH_SIZE];
        *error = catalog->problems[0].error;
        nt_fail_in_file(error, nt_path_in(folder, catalog->problems[0].file, path));
        nt_catalog_release(catalog);
        return NULL;
    }
    if (catalog != NULL) {
        catalog->lenient = false;
    }
    return catalog;
}

nt_catalog *nt_catalog_load_leniently(const char *folder, const nt_catalog *previous,
                                      nt_error *error)
{
    return load_folder((selection){folder, .previous = previous}, NULL, error);
}

nt_catalog *nt_catalog_load_file(const char *folder, const char *file, nt_error *error)
{
    return load(&(selection){folder, {file}, .count = 1}, error);
}

nt_catalog *nt_catalog_load(const char *folder, nt_error *error)
{
    return make_strict(nt_catalog_load_leniently(folder, NULL, error), folder, error);
}

nt_catalog *nt_catalog_load_for(const char *folder, nt_text name, nt_error *error)
{
    nt_catalog *catalog =
        make_strict(load_folder((selection){.folder = folder}, &name, error), folder, error);
    if (catalog == NULL || name.size == 0 || find_entry(catalog, name) != NULL) {
        return catalog;
    }
    nt_catalog_release(catalog); /* so that the refusal of the name can offer the others */
    return nt_catalog_load_leniently(folder, NULL, error);
}

/* ---- Using ---- */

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
        release_entry(catalog->entries[i]);
    }
    for (size_t i = 0; i < KEPT_VARIATIONS; i++) {
        release_entry(catalog->variations[i]);
    }
    free(catalog->problems);
    free(catalog->picture_names.data);
    free(catalog);
}

size_t nt_catalog_count(const nt_catalog *catalog)
{
    return catalog->count;
}

const nt_world *nt_catalog_at(const nt_catalog *catalog, size_t index)
{
    return &catalog->entries[index]->world;
}

const nt_world *nt_catalog_find(const nt_catalog *catalog, const char *name)
{
    const entry *found = find_entry(catalog, nt_text_of(name));
    return found != NULL ? &found->world : NULL;
}

static entry *create_variation(const nt_world *original, const nt_knobs *knobs, nt_error *error)
{
    nt_world world;
    entry *varied =
        nt_world_vary(&world, original, knobs, error) ? create_entry(&world, error) : NULL;
    if (varied != NULL) {
        varied->original = retain_entry((entry *)original);
    }
    return varied;
}

static const nt_world *find_variation(entry **kept, const nt_world *world, const nt_knobs *knobs,
                                      nt_error *error)
{
    size_t i = 0;
    while (i < KEPT_VARIATIONS && kept[i] != NULL &&
           (&kept[i]->original->world != world ||
            strcmp(kept[i]->world.knobs.settings, knobs->settings) != 0)) {
        i++;
    }
    entry *found = i < KEPT_VARIATIONS ? kept[i] : NULL;
    if (found == NULL && (found = create_variation(world, knobs, error)) == NULL) {
        return NULL;
    }
    if (i == KEPT_VARIATIONS) {
        release_entry(kept[--i]);
    }
    memmove(&kept[1], &kept[0], i * sizeof(entry *));
    kept[0] = found;
    return &found->world;
}

const nt_world *nt_catalog_vary(const nt_catalog *catalog, const nt_world *world, nt_text settings,
                                const nt_world **held, nt_error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    nt_knobs knobs = world->knobs;
    if (!nt_knobs_turn(&knobs, settings, error)) {
        return NULL;
    }
    if (knobs.settings[0] == '\0') {
        return world;
    }
    pthread_mutex_lock(&lock);
    const nt_world *varied =
        find_variation(((nt_catalog *)catalog)->variations, world, &knobs, error);
    if (held != NULL) {
        nt_world_retain(varied);
        nt_world_release(*held);
        *held = varied;
    }
    pthread_mutex_unlock(&lock);
    return varied;
}

nt_text nt_catalog_picture_names(const nt_catalog *catalog)
{
    return (nt_text){(const char *)catalog->picture_names.data, catalog->picture_names.size};
}

bool nt_catalog_is_lenient(const nt_catalog *catalog)
{
    return catalog->lenient;
}

size_t nt_catalog_problem_count(const nt_catalog *catalog)
{
    return catalog->problem_count;
}

const nt_world_problem *nt_catalog_problem_at(const nt_catalog *catalog, size_t index)
{
    return &catalog->problems[index];
}

void nt_catalog_log_problems(const nt_catalog *catalog, const char *folder)
{
    for (size_t i = 0; i < catalog->problem_count; i++) {
        char path[NT_PATH_SIZE];
        nt_log_in_file(nt_path_in(folder, catalog->problems[i].file, path),
                       &catalog->problems[i].error);
    }
}
