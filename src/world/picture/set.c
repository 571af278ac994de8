#include "set.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

const nt_picture *nt_picture_set_add(nt_picture_set *set, const nt_picture_source *source,
                                     const char *name, nt_picture_layout layout, nt_error *error)
{
    if (source == NULL) {
        nt_refuse(error, NULL, "this world was given no pictures");
        return NULL;
    }
    nt_bytes file;
    if (!source->read(source->context, name, &file, error)) {
        return NULL;
    }
    const nt_picture *picture = nt_picture_acquire(file, layout, error);
    if (picture != NULL) {
        set->held[set->count++] = picture;
        set->hash += XXH3_64bits_withSeed(file.data, file.size, XXH3_64bits(name, strlen(name)));
    }
    free(file.data);
    return picture;
}

void nt_picture_set_clear(nt_picture_set *set)
{
    while (set->count > 0) {
        nt_picture_release(set->held[--set->count]);
    }
    set->hash = 0;
}
