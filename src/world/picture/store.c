#include "store.h"
#include "greys.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <xxhash.h>

typedef struct stored {
    nt_picture picture; /* first, so that it leads back here */
    XXH128_hash_t file_hash;
    size_t references, bytes;
    LIST_ENTRY(stored) link;
    float room[];
} stored;

static struct {
    pthread_mutex_t lock;
    LIST_HEAD(, stored) pictures;
    size_t bytes;
} store = {.lock = PTHREAD_MUTEX_INITIALIZER};

static stored *find(XXH128_hash_t file_hash, nt_picture_layout layout)
{
    for (stored *each = LIST_FIRST(&store.pictures); each != NULL; each = LIST_NEXT(each, link)) {
        const nt_picture_layout own = each->picture.layout;
        if (XXH128_isEqual(each->file_hash, file_hash) && own.aspect == layout.aspect &&
            own.wraps == layout.wraps) {
            return each;
        }
    }
    return NULL;
}

static stored *build(nt_greys *greys, bool coarse, nt_picture_layout layout, nt_error *error)
{
    nt_picture plan;
    const size_t bytes =
        sizeof(stored) + nt_plan_levels(&plan, greys->size, layout) * sizeof(float);
    if (store.bytes + bytes > NT_MAX_PICTURE_MEMORY) {
        nt_refuse(error, NULL, "with this one, the pictures in use would take more than %d MiB",
                  NT_MAX_PICTURE_MEMORY >> 20);
        return NULL;
    }
    if (coarse && !nt_remove_terraces(greys, layout.wraps, error)) {
        return NULL;
    }
    stored *built = malloc(bytes);
    if (built == NULL) {
        nt_fail_memory(error);
        return NULL;
    }
    *built = (stored){plan, .bytes = bytes};
    if (!nt_fill_levels(&built->picture, greys, built->room, error)) {
        free(built);
        return NULL;
    }
    return built;
}

static stored *add(nt_bytes file, XXH128_hash_t file_hash, nt_picture_layout layout,
                   nt_error *error)
{
    nt_greys greys;
    bool coarse;
    stored *added =
        nt_read_png(file, &greys, &coarse, error) ? build(&greys, coarse, layout, error) : NULL;
    free(greys.at);
    if (added != NULL) {
        added->file_hash = file_hash;
        store.bytes += added->bytes;
        LIST_INSERT_HEAD(&store.pictures, added, link);
    }
    return added;
}

/* Decoding holds the lock, so only one picture at a time needs working memory. */
const nt_picture *nt_picture_acquire(nt_bytes file, nt_picture_layout layout, nt_error *error)
{
    const XXH128_hash_t file_hash = XXH3_128bits(file.data, file.size);
    pthread_mutex_lock(&store.lock);
    stored *found = find(file_hash, layout);
    found = found != NULL ? found : add(file, file_hash, layout, error);
    if (found != NULL) {
        found->references++;
    }
    pthread_mutex_unlock(&store.lock);
    return found != NULL ? &found->picture : NULL;
}

void nt_picture_release(const nt_picture *picture)
{
    stored *released = (stored *)picture;
    pthread_mutex_lock(&store.lock);
    if (--released->references == 0) {
        store.bytes -= released->bytes;
        LIST_REMOVE(released, link);
        free(released);
    }
    pthread_mutex_unlock(&store.lock);
}
