#include "store.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

typedef struct record {
    TAILQ_ENTRY(record) link;
    nt_store_key key;
    size_t size;
    size_t holders;
    bool built;
    bool only_for_guests;
} record;

/* An entry lies after its record, with the record's address just before it. aligned_alloc would
 * not do: glibc's cannot reuse a freed block of the same size, so the heap would keep growing. */
enum { ENTRY_ALIGNMENT = 64, ENTRY_HEADROOM = sizeof(record *) + ENTRY_ALIGNMENT };

static void *entry_of(record *item)
{
    char *latest = (char *)(item + 1) + ENTRY_HEADROOM;
    return latest - (uintptr_t)latest % ENTRY_ALIGNMENT;
}

static record **owner_of(const void *entry)
{
    return (record **)entry - 1;
}

/* Entries take megabytes each, so there are few, and a list serves as the index. */
struct nt_shared_store {
    pthread_mutex_t lock;
    pthread_cond_t build_ended;
    TAILQ_HEAD(record_list, record) records; /* the most recently used first */
    nt_store_stats stats;
    size_t guest_bytes;
    nt_store_listener *listener;
    void *listener_context;
};

nt_shared_store *nt_store_create(size_t budget)
{
    nt_shared_store *store = malloc(sizeof *store);
    if (store != NULL) {
        *store = (nt_shared_store){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                                   .stats.budget = budget};
        TAILQ_INIT(&store->records);
    }
    return store;
}

void nt_store_listen(nt_shared_store *store, nt_store_listener *listener, void *context)
{
    store->listener = listener;
    store->listener_context = context;
}

static bool is_guest(nt_store_user user)
{
    return user.errand != NULL && user.errand->is_guest;
}

static void mark_for_guests(nt_shared_store *store, record *item, bool only_for_guests)
{
    store->guest_bytes -= item->only_for_guests ? item->size : 0;
    store->guest_bytes += only_for_guests ? item->size : 0;
    item->only_for_guests = only_for_guests;
}

static void discard(nt_shared_store *store, record *item)
{
    mark_for_guests(store, item, false);
    TAILQ_REMOVE(&store->records, item, link);
    store->stats.bytes -= item->size;
    store->stats.entries--;
    free(item);
}

static void evict(nt_shared_store *store, size_t room, bool guests_alone)
{
    record *item = TAILQ_LAST(&store->records, record_list);
    while (item != NULL && store->stats.bytes + room > store->stats.budget) {
        record *newer = TAILQ_PREV(item, record_list, link);
        const bool is_surplus =
            item->only_for_guests && store->guest_bytes + room > store->stats.budget / 2;
        if (item->holders == 0 && (is_surplus || !guests_alone)) {
            discard(store, item);
            store->stats.evictions++;
        }
        item = newer;
    }
}

/* Evicts until `room` more bytes fit, or all that is left is held. */
static void make_room(nt_shared_store *store, size_t room)
{
    evict(store, room, true);
    evict(store, room, false);
}

void nt_store_destroy(nt_shared_store *store)
{
    if (store != NULL) {
        store->stats.budget = 0;
        make_room(store, 1);
        pthread_cond_destroy(&store->build_ended);
        pthread_mutex_destroy(&store->lock);
        free(store);
    }
}

static record *look_up(const nt_shared_store *store, const nt_store_key *key)
{
    record *item = TAILQ_FIRST(&store->records);
    while (item != NULL && memcmp(&item->key, key, sizeof *key) != 0) {
        item = TAILQ_NEXT(item, link);
    }
    return item;
}

static void make_newest(nt_shared_store *store, record *item)
{
    TAILQ_REMOVE(&store->records, item, link);
    TAILQ_INSERT_HEAD(&store->records, item, link);
}

void nt_store_touch(nt_shared_store *store, const nt_store_key *key)
{
    pthread_mutex_lock(&store->lock);
    record *item = look_up(store, key);
    if (item != NULL) {
        make_newest(store, item);
    }
    pthread_mutex_unlock(&store->lock);
}

/* With the lock held. */
static bool hold_built(nt_store_user user, const nt_store_key *key, record **found, nt_error *error)
{
    nt_shared_store *store = user.store;
    while ((*found = look_up(store, key)) != NULL && !(*found)->built) {
        if (!user.waits && !user.errand->insists) {
            user.errand->awaited = *key;
            store->stats.deferrals++;
            *found = NULL;
            return nt_fail(error, NT_FAULT_BUSY, "another thread is building it");
        }
        pthread_cond_wait(&store->build_ended, &store->lock);
    }
    if (*found != NULL) {
        (*found)->holders++;
        mark_for_guests(store, *found, (*found)->only_for_guests && is_guest(user));
        make_newest(store, *found);
    }
    return true;
}

bool nt_store_find(nt_store_user user, const nt_store_key *key, const void **entry, nt_error *error)
{
    record *found;
    pthread_mutex_lock(&user.store->lock);
    const bool ok = hold_built(user, key, &found, error);
    pthread_mutex_unlock(&user.store->lock);
    *entry = found != NULL ? entry_of(found) : NULL;
    return ok;
}

const void *nt_store_peek(nt_shared_store *store, const nt_store_key *key)
{
    pthread_mutex_lock(&store->lock);
    record *item = look_up(store, key);
    const bool is_built = item != NULL && item->built;
    if (is_built) {
        item->holders++;
    }
    pthread_mutex_unlock(&store->lock);
    return is_built ? entry_of(item) : NULL;
}

/* With the lock held. NULL without memory. */
static record *add_unbuilt(nt_store_user user, const nt_store_key *key, size_t size)
{
    nt_shared_store *store = user.store;
    make_room(store, size);
    record *item = malloc(sizeof *item + ENTRY_HEADROOM + size);
    if (item != NULL) {
        *item = (record){.key = *key, .size = size, .holders = 1};
        *owner_of(entry_of(item)) = item;
        mark_for_guests(store, item, is_guest(user));
        TAILQ_INSERT_HEAD(&store->records, item, link);
        store->stats.bytes += size;
        store->stats.entries++;
    }
    return item;
}

static void end_build(nt_shared_store *store, record *item, bool built)
{
    pthread_mutex_lock(&store->lock);
    item->built = built;
    if (!built) {
        discard(store, item);
    }
    store->stats.builds_ended++;
    pthread_cond_broadcast(&store->build_ended);
    pthread_mutex_unlock(&store->lock);
}

const void *nt_store_build(nt_store_user user, const nt_store_key *key, size_t size,
                           nt_store_builder *build, void *context, nt_error *error)
{
    record *found;
    pthread_mutex_lock(&user.store->lock);
    const bool is_absent = hold_built(user, key, &found, error) && found == NULL;
    record *added = is_absent ? add_unbuilt(user, key, size) : NULL;
    pthread_mutex_unlock(&user.store->lock);
    if (!is_absent) {
        return found != NULL ? entry_of(found) : NULL;
    }
    if (added == NULL) {
        nt_fail_memory(error);
        return NULL;
    }
    const bool built = build(context, entry_of(added), error);
    end_build(user.store, added, built);
    if (user.store->listener != NULL) {
        user.store->listener(user.store->listener_context, key);
    }
    return built ? entry_of(added) : NULL;
}

void nt_store_release(nt_shared_store *store, const void *entry)
{
    if (entry != NULL) {
        record *item = *owner_of(entry);
        pthread_mutex_lock(&store->lock);
        item->holders--;
        make_room(store, 0);
        pthread_mutex_unlock(&store->lock);
    }
}

bool nt_store_has(nt_shared_store *store, const nt_store_key *key)
{
    pthread_mutex_lock(&store->lock);
    const bool has = look_up(store, key) != NULL;
    pthread_mutex_unlock(&store->lock);
    return has;
}

bool nt_store_is_building(nt_shared_store *store, const nt_store_key *key)
{
    pthread_mutex_lock(&store->lock);
    const record *item = look_up(store, key);
    const bool is_building = item != NULL && !item->built;
    pthread_mutex_unlock(&store->lock);
    return is_building;
}

nt_store_stats nt_store_report(nt_shared_store *store)
{
    pthread_mutex_lock(&store->lock);
    const nt_store_stats stats = store->stats;
    pthread_mutex_unlock(&store->lock);
    return stats;
}
