/* The pictures that one world uses. */
#ifndef NOISETILE_WORLD_PICTURE_SET_H
#define NOISETILE_WORLD_PICTURE_SET_H

#include "graph/capacity.h"
#include "graph/picture.h"

/* Where a world's pictures come from. `read` gives the bytes of the PNG file that a node names. */
typedef struct {
    bool (*read)(void *context, const char *name, nt_bytes *file, nt_error *error);
    void *context;
} nt_picture_source;

/* Starts zeroed. */
typedef struct {
    size_t count;
    const nt_picture *held[NT_MAX_NODES];
    uint64_t hash; /* of their names and bytes, in any order; 0 for none */
} nt_picture_set;

/* `source` may be NULL, for a world that can have no pictures. */
const nt_picture *nt_picture_set_add(nt_picture_set *set, const nt_picture_source *source,
                                     const char *name, nt_picture_layout layout, nt_error *error);
void nt_picture_set_clear(nt_picture_set *set);

#endif
