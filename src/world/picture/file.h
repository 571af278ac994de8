/* A picture's file, which must lie within its world's folder. */
#ifndef NOISETILE_WORLD_PICTURE_FILE_H
#define NOISETILE_WORLD_PICTURE_FILE_H

#include "base/error.h"

enum { NT_MAX_PICTURE_FILE_SIZE = 1 << 28 };

/* Refuses a name that leads out of the folder as it is written. */
bool nt_check_picture_name(const char *name, nt_error *error);

/* Refuses one that does so through a symbolic link. Its failures name neither folder nor file. */
bool nt_read_picture_file(const char *folder, const char *name, nt_bytes *file, nt_error *error);

#endif
