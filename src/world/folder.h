/* A folder of world files. These failures do not name the file: the caller does. */
#ifndef NOISETILE_WORLD_FOLDER_H
#define NOISETILE_WORLD_FOLDER_H

#include "world.h"

#include <dirent.h>
#include <limits.h>

enum { NT_MAX_WORLD_FILES = 256, NT_PATH_SIZE = 2 * PATH_MAX };

/* Returns `path`. */
const char *nt_path_in(const char *folder, const char *file, char path[NT_PATH_SIZE]);

/* The folder's world files, in the order of their names. */
typedef struct {
    struct dirent **files;
    size_t count;
} nt_listing;

/* `folder` may be NULL, for none. Clear the listing after a failure too. */
bool nt_list_worlds(nt_listing *listing, const char *folder, nt_error *error);
void nt_listing_clear(nt_listing *listing);

/* A world is named after its file, in lower case. Refuses a name that a URL could not hold as it
 * is, and leaves `name` empty. */
bool nt_world_name_of(const char *file, char name[NT_WORLD_NAME_SIZE], nt_error *error);

/* As nt_world_parse, from a file. Adds the name of each picture that it looks for, found or not,
 * and a NUL, to `picture_names`. */
bool nt_world_load(nt_world *world, const char *name, const char *folder, const char *file,
                   nt_bytes *picture_names, nt_error *error);

#endif
